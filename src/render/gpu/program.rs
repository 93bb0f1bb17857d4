//! The shaders, compiled for one set of features.

use anyhow::{Error, Result, bail};
use glow::HasContext;

use super::textures::IMAGE_UNIT;
use crate::render::frame::Features;
use crate::render::geometry::Rect;
use crate::render::quad::{ATLAS_STEPS, IMAGE_STEPS};
use crate::render::tiles::LAYER_SIDE;

const STAGES: [(u32, &str); 2] = [
    (glow::VERTEX_SHADER, include_str!("../../../shaders/quad.vert")),
    (glow::FRAGMENT_SHADER, include_str!("../../../shaders/quad.frag")),
];

pub struct Program {
    name: glow::Program,
    scales: Option<glow::UniformLocation>,
}

impl Program {
    pub fn new(gl: &glow::Context, features: Features) -> Result<Self> {
        let prelude = prelude(gl.version().is_embedded, features);
        // SAFETY: GL calls.
        unsafe {
            let name = gl.create_program().map_err(Error::msg)?;
            let mut shaders = Vec::new();
            for (stage, source) in STAGES {
                let shader = gl.create_shader(stage).map_err(Error::msg)?;
                gl.shader_source(shader, &format!("{prelude}{source}"));
                gl.compile_shader(shader);
                gl.attach_shader(name, shader);
                shaders.push(shader);
            }
            gl.link_program(name);
            if !gl.get_program_link_status(name) {
                let logs: String = shaders.iter().map(|shader| gl.get_shader_info_log(*shader)).collect();
                bail!("the GL driver refused the shaders: {logs}{}", gl.get_program_info_log(name));
            }
            for shader in shaders {
                gl.detach_shader(name, shader);
                gl.delete_shader(shader);
            }
            gl.use_program(Some(name));
            gl.uniform_1_i32(gl.get_uniform_location(name, "images").as_ref(), IMAGE_UNIT as i32);
            Ok(Self { name, scales: gl.get_uniform_location(name, "scales") })
        }
    }

    pub fn bind(&self, gl: &glow::Context, window: Rect, atlas_side: i32) {
        let [x, y, atlas, images] =
            [window.width, window.height, atlas_side * ATLAS_STEPS, LAYER_SIDE * IMAGE_STEPS]
                .map(|steps| 1.0 / steps as f32);
        // SAFETY: GL calls.
        unsafe {
            gl.use_program(Some(self.name));
            gl.uniform_4_f32(self.scales.as_ref(), x, y, atlas, images);
        }
    }
}

fn prelude(is_embedded: bool, Features { lcd, scaling, images }: Features) -> String {
    let version = match (is_embedded, lcd) {
        (false, _) => "#version 330 core",
        (true, false) => "#version 300 es",
        (true, true) => "#version 300 es\n#extension GL_EXT_blend_func_extended : enable",
    };
    let [lcd, scaling, images] = [lcd, scaling, images].map(u8::from);
    format!("{version}\n#define LCD {lcd}\n#define SCALING {scaling}\n#define IMAGES {images}\n")
}
