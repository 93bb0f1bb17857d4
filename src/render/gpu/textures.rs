//! The atlas's texture and the images' array, kept equal to their plans on the CPU.

use anyhow::{Error, Result};
use glow::{HasContext, PixelUnpackData, RGBA, TEXTURE_2D, TEXTURE_2D_ARRAY, UNSIGNED_BYTE};

use crate::render::atlas::Atlas;
use crate::render::geometry::Rect;
use crate::render::tiles::{LAYER_SIDE, Slot, Tiles};

/// The atlas is on unit 0, which stays the active one.
pub const IMAGE_UNIT: u32 = 1;

/// Each stays bound to its unit.
#[derive(Default)]
pub struct Textures {
    /// With its side.
    atlas: Option<(glow::Texture, i32)>,
    /// With its number of layers.
    images: Option<(glow::Texture, usize)>,
}

impl Textures {
    pub fn atlas_side(&self) -> i32 {
        self.atlas.map_or(0, |(_, side)| side)
    }

    pub fn upload_atlas(&mut self, gl: &glow::Context, atlas: &mut Atlas) -> Result<()> {
        if atlas.side() != self.atlas_side() {
            self.resize_atlas(gl, atlas.side())?;
        }
        atlas.take_uploads(|Rect { x, y, width, height }, texels| {
            let data = PixelUnpackData::Slice(Some(texels.as_flattened()));
            // SAFETY: a GL call, which reads `width` times `height` texels. The atlas hands over that many.
            unsafe { gl.tex_sub_image_2d(TEXTURE_2D, 0, x, y, width, height, RGBA, UNSIGNED_BYTE, data) };
        });
        Ok(())
    }

    /// The old texels are copied on the GPU, so the CPU need not keep them.
    fn resize_atlas(&mut self, gl: &glow::Context, side: i32) -> Result<()> {
        let texture = bind_new(gl, TEXTURE_2D)?;
        // SAFETY: GL calls, none of which reads our memory.
        unsafe {
            let empty = PixelUnpackData::Slice(None);
            gl.tex_image_2d(TEXTURE_2D, 0, glow::RGBA8 as i32, side, side, 0, RGBA, UNSIGNED_BYTE, empty);
            let Some((old, old_side)) = self.atlas.replace((texture, side)) else { return Ok(()) };
            if old_side < side {
                let former = gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
                let reader = gl.create_framebuffer().map_err(Error::msg)?;
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(reader));
                gl.framebuffer_texture_2d(
                    glow::READ_FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    TEXTURE_2D,
                    Some(old),
                    0,
                );
                gl.copy_tex_sub_image_2d(TEXTURE_2D, 0, 0, 0, 0, 0, old_side, old_side);
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, former);
                gl.delete_framebuffer(reader);
            }
            gl.delete_texture(old);
        }
        Ok(())
    }

    pub fn upload_tiles(&mut self, gl: &glow::Context, tiles: &mut Tiles) -> Result<()> {
        let (needed, held) = (tiles.layers(), self.images.map_or(0, |(_, layers)| layers));
        if needed == 0 && held == 0 {
            return Ok(());
        }
        // SAFETY: a GL call.
        unsafe { gl.active_texture(glow::TEXTURE0 + IMAGE_UNIT) };
        let is_replaced = needed > held || needed * 4 < held;
        let replacement = if is_replaced { self.resize_array(gl, needed) } else { Ok(()) };
        tiles.take_uploads(is_replaced, |Slot { layer, texels: Rect { x, y, width, height } }, texels| {
            let (layer, data) = (layer.into(), PixelUnpackData::Slice(Some(texels.as_flattened())));
            // SAFETY: a GL call, which reads `width` times `height` texels. The tile has that many.
            unsafe {
                gl.tex_sub_image_3d(
                    TEXTURE_2D_ARRAY,
                    0,
                    x,
                    y,
                    layer,
                    width,
                    height,
                    1,
                    RGBA,
                    UNSIGNED_BYTE,
                    data,
                )
            };
        });
        // SAFETY: a GL call.
        unsafe { gl.active_texture(glow::TEXTURE0) };
        replacement
    }

    fn resize_array(&mut self, gl: &glow::Context, needed: usize) -> Result<()> {
        // SAFETY: GL calls, none of which reads our memory.
        unsafe {
            if let Some((old, _)) = self.images.take() {
                gl.delete_texture(old);
            }
            if needed > 0 {
                let (layers, side, empty) =
                    (needed.next_power_of_two(), LAYER_SIDE, PixelUnpackData::Slice(None));
                self.images = Some((bind_new(gl, TEXTURE_2D_ARRAY)?, layers));
                let (format, layers) = (glow::RGBA8 as i32, layers as i32);
                gl.tex_image_3d(
                    TEXTURE_2D_ARRAY,
                    0,
                    format,
                    side,
                    side,
                    layers,
                    0,
                    RGBA,
                    UNSIGNED_BYTE,
                    empty,
                );
            }
        }
        Ok(())
    }
}

fn bind_new(gl: &glow::Context, target: u32) -> Result<glow::Texture> {
    // SAFETY: GL calls.
    unsafe {
        let texture = gl.create_texture().map_err(Error::msg)?;
        gl.bind_texture(target, Some(texture));
        gl.tex_parameter_i32(target, glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE as i32);
        gl.tex_parameter_i32(target, glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE as i32);
        filter(gl, target, true);
        Ok(texture)
    }
}

/// Sets how the active unit's texture is read. The nearest texel is the cheaper for software GL.
pub fn filter(gl: &glow::Context, target: u32, is_bilinear: bool) {
    let filter = if is_bilinear { glow::LINEAR } else { glow::NEAREST } as i32;
    // SAFETY: GL calls.
    unsafe {
        gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, filter);
        gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, filter);
    }
}
