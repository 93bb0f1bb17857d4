//! Fonts, through their public interface and `quadrat fonts`.

mod builder;
mod color;
mod command;
mod drawn;
mod loading;
mod pixel_fonts;
mod rasterizing;
mod shaping;
mod sheet;
