//! The GL objects, and the one draw call.
//!
//! Every `unsafe` block here and below is a GL call. Their shared argument, "a GL call": the context is
//! current, as [`Renderer`](super::Renderer) requires, nothing else changes its bindings, and every name
//! passed was made on it.

mod program;
mod target;
mod textures;

use std::collections::hash_map::Entry;
use std::mem::offset_of;

use anyhow::{Error, Result, ensure};
use glow::HasContext;
use rustc_hash::FxHashMap;

use self::program::Program;
pub use self::target::Target;
use self::textures::Textures;
use super::atlas::Atlas;
use super::frame::Features;
use super::geometry::Rect;
use super::quad::Quad;
use super::tiles::Tiles;

/// What one frame paints.
pub struct Pass<'a> {
    pub window: Rect,
    pub features: Features,
    /// Done first, in order.
    pub clears: &'a [(Rect, [u8; 4])],
    /// The quads paint nothing outside this.
    pub scissor: Rect,
    pub quads: &'a [Quad],
}

pub struct Gpu {
    gl: glow::Context,
    programs: FxHashMap<Features, Program>,
    textures: Textures,
    buffer_bytes: usize,
    has_dual_source: bool,
    max_texture_side: i32,
    draw_calls: u64,
}

impl Gpu {
    pub fn new(gl: glow::Context) -> Result<Self> {
        let &glow::Version { major, minor, is_embedded, .. } = gl.version();
        let least = if is_embedded { (3, 0) } else { (3, 3) };
        ensure!(
            (major, minor) >= least,
            "OpenGL 3.3 or OpenGL ES 3.0 is needed, and this driver has {major}.{minor}"
        );
        let attributes = [
            (offset_of!(Quad, place), glow::SHORT, false),
            (offset_of!(Quad, source), glow::SHORT, false),
            (offset_of!(Quad, color), glow::UNSIGNED_BYTE, true),
            (offset_of!(Quad, kind), glow::UNSIGNED_BYTE, false),
        ];
        // SAFETY: GL calls. The offsets point into the bound buffer, not into our memory.
        let max_texture_side = unsafe {
            gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::msg)?));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer().map_err(Error::msg)?));
            for (location, (offset, kind, normalized)) in (0..).zip(attributes) {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(
                    location,
                    4,
                    kind,
                    normalized,
                    size_of::<Quad>() as i32,
                    offset as i32,
                );
                gl.vertex_attrib_divisor(location, 1);
            }
            gl.enable(glow::BLEND);
            gl.enable(glow::SCISSOR_TEST);
            gl.disable(glow::DITHER);
            gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE)
        };
        Ok(Self {
            has_dual_source: !is_embedded || gl.supported_extensions().contains("GL_EXT_blend_func_extended"),
            gl,
            programs: FxHashMap::default(),
            textures: Textures::default(),
            buffer_bytes: 0,
            max_texture_side,
            draw_calls: 0,
        })
    }

    pub fn description(&self) -> String {
        // SAFETY: GL calls.
        [glow::RENDERER, glow::VERSION].map(|name| unsafe { self.gl.get_parameter_string(name) }).join(", ")
    }

    /// Waits for the GPU, and reports any error since the last call.
    pub fn finish(&self) -> Result<()> {
        // SAFETY: GL calls.
        let error = unsafe {
            self.gl.finish();
            self.gl.get_error()
        };
        ensure!(error == glow::NO_ERROR, "drawing failed with GL error {error:#x}");
        Ok(())
    }

    pub fn has_dual_source(&self) -> bool {
        self.has_dual_source
    }

    pub fn max_texture_side(&self) -> i32 {
        self.max_texture_side
    }

    /// How many were ever made.
    pub fn draw_calls(&self) -> u64 {
        self.draw_calls
    }

    /// After a reset, every call on a robust context raises this error.
    pub fn is_lost(&self) -> bool {
        // SAFETY: a GL call.
        unsafe { self.gl.get_error() == glow::CONTEXT_LOST }
    }

    /// Brings the textures up to date.
    pub fn upload(&mut self, atlas: &mut Atlas, tiles: &mut Tiles) -> Result<()> {
        self.textures.upload_atlas(&self.gl, atlas)?;
        self.textures.upload_tiles(&self.gl, tiles)
    }

    pub fn draw(&mut self, pass: &Pass) -> Result<()> {
        let (gl, window, bytes) = (&self.gl, pass.window, bytemuck::cast_slice(pass.quads));
        let program = match self.programs.entry(pass.features) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Program::new(gl, pass.features)?),
        };
        textures::filter(gl, glow::TEXTURE_2D, pass.features.scaling);
        program.bind(gl, window, self.textures.atlas_side());
        // SAFETY: GL calls. The buffer holds every instance that the draw reads.
        unsafe {
            let scissor =
                |area: Rect| gl.scissor(area.x, window.height - area.bottom(), area.width, area.height);
            gl.viewport(0, 0, window.width, window.height);
            for &(area, color) in pass.clears {
                let [red, green, blue, alpha] = color.map(|channel| f32::from(channel) / 255.0);
                scissor(area);
                gl.clear_color(red, green, blue, alpha);
                gl.clear(glow::COLOR_BUFFER_BIT);
            }
            scissor(pass.scissor);
            if bytes.len() > self.buffer_bytes {
                self.buffer_bytes = bytes.len().next_power_of_two();
                gl.buffer_data_size(glow::ARRAY_BUFFER, self.buffer_bytes as i32, glow::STREAM_DRAW);
            }
            gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, 0, bytes);
            gl.blend_func(
                glow::ONE,
                if pass.features.lcd { glow::ONE_MINUS_SRC1_COLOR } else { glow::ONE_MINUS_SRC_ALPHA },
            );
            gl.draw_arrays_instanced(glow::TRIANGLES, 0, 6, pass.quads.len() as i32);
        }
        self.draw_calls += 1;
        Ok(())
    }
}
