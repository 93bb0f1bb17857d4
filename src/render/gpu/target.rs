//! A framebuffer in the GPU's memory, whose pixels can be read back.

use anyhow::{Error, Result, ensure};
use glow::{FRAMEBUFFER, HasContext, PixelPackData, RENDERBUFFER};

use super::Gpu;
use crate::render::picture::Picture;

/// Takes all drawing until it is released.
pub struct Target {
    pub size: (u32, u32),
    framebuffer: glow::Framebuffer,
    color: glow::Renderbuffer,
    former: Option<glow::Framebuffer>,
}

impl Target {
    pub fn bind(Gpu { gl, .. }: &Gpu, size @ (width, height): (u32, u32)) -> Result<Self> {
        // SAFETY: GL calls.
        unsafe {
            let most = gl.get_parameter_i32(glow::MAX_RENDERBUFFER_SIZE).min(i16::MAX.into()) as u32;
            let fits = [width, height].iter().all(|side| (1..=most).contains(side));
            ensure!(fits, "a picture of {width}x{height} pixels cannot be drawn: the limit is {most} a side");
            let former = gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING);
            let color = gl.create_renderbuffer().map_err(Error::msg)?;
            let framebuffer = gl.create_framebuffer().map_err(Error::msg)?;
            gl.bind_renderbuffer(RENDERBUFFER, Some(color));
            gl.renderbuffer_storage(RENDERBUFFER, glow::RGBA8, width as i32, height as i32);
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_renderbuffer(FRAMEBUFFER, glow::COLOR_ATTACHMENT0, RENDERBUFFER, Some(color));
            Ok(Self { size, framebuffer, color, former })
        }
    }

    pub fn read(&self, Gpu { gl, .. }: &Gpu) -> Picture {
        let (width, height) = self.size;
        let stride = width as usize * 4;
        let mut bottom_up = vec![0; stride * height as usize];
        let data = PixelPackData::Slice(Some(&mut bottom_up));
        // SAFETY: a GL call, and the slice has room for every pixel.
        unsafe { gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, data) };
        Picture { width, height, rgba: bottom_up.rchunks(stride).collect::<Vec<_>>().concat() }
    }

    /// Frees it, and binds what was bound before.
    pub fn release(self, Gpu { gl, .. }: &Gpu) {
        // SAFETY: GL calls.
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, self.former);
            gl.delete_framebuffer(self.framebuffer);
            gl.delete_renderbuffer(self.color);
        }
    }
}
