//! How fast the engine takes a stream of photograph-like frames in each protocol, and what it then holds.
//!
//! `cargo bench --bench images -- FOLDER` also saves the streams there, to `cat` in any terminal.

use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use quadrat::grid::Size;
use quadrat::term::{Options, Terminal};

const WIDTH: usize = 1024;
const HEIGHT: usize = 576;
const DISTINCT_FRAMES: usize = 4;
const FRAMES: usize = 60;
/// What a PTY hands over at once.
const READ_BYTES: usize = 4096;

type Encoder = fn(&[u8]) -> String;

fn main() -> std::io::Result<()> {
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let encoders: [(&str, Encoder); 5] = [
        ("kitty_rgb", |rgb| kitty("f=24", rgb)),
        ("kitty_zlib", |rgb| kitty("f=24,o=z", &miniz_oxide::deflate::compress_to_vec_zlib(rgb, 6))),
        ("kitty_png", |rgb| kitty("f=100", &png(rgb))),
        ("iterm_png", |rgb| format!("\x1b]1337;File=inline=1:{}\x07", STANDARD.encode(png(rgb)))),
        ("sixel", sixel),
    ];
    println!("{:<12}{:>8}{:>10}{:>9}", "", "MB/s", "frames/s", "MB held");
    for (name, encode) in encoders {
        let frames = (0..DISTINCT_FRAMES).map(|frame| format!("\x1b[H{}", encode(&photograph(frame))));
        let stream = frames.collect::<String>().repeat(FRAMES / DISTINCT_FRAMES);
        if let Some(folder) = &folder {
            std::fs::write(Path::new(folder).join(name), &stream)?;
        }
        let mut terminal = Terminal::new(Size::new(120, 40), Options::default());
        let start = Instant::now();
        stream.as_bytes().chunks(READ_BYTES).for_each(|bytes| terminal.feed(bytes));
        let (seconds, held) = (start.elapsed().as_secs_f64(), terminal.image_bytes());
        assert!(held >= WIDTH * HEIGHT * 4, "{name} showed no image");
        let (megabytes, frames) = (stream.len() as f64 / 1e6, FRAMES as f64);
        println!(
            "{name:<12}{:>8.0}{:>10.0}{:>9.1}",
            megabytes / seconds,
            frames / seconds,
            held as f64 / 1e6
        );
    }
    Ok(())
}

/// RGB with smooth shapes and a sensor's noise, which compresses about as badly as a photograph.
fn photograph(frame: usize) -> Vec<u8> {
    let mut noise = frame as u64 + 1;
    let sample = |index: usize| {
        let (x, y, channel) =
            ((index / 3 % WIDTH + 9 * frame) as f32, (index / 3 / WIDTH) as f32, (index % 3) as f32);
        noise = noise.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let shapes =
            (x / 97.0 + channel).sin() * (y / 61.0 - channel).cos() * 85.0 + (x * y / 4000.0).sin() * 30.0;
        (124.0 + shapes) as u8 + (noise >> 61) as u8
    };
    (0..WIDTH * HEIGHT * 3).map(sample).collect()
}

fn png(rgb: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(rgb)).expect("the size is right");
    file
}

fn kitty(format: &str, data: &[u8]) -> String {
    let chunks: String =
        data.chunks(3072).map(|chunk| format!("\x1b_Gm=1;{}\x1b\\", STANDARD.encode(chunk))).collect();
    format!("\x1b_Ga=T,q=2,C=1,s={WIDTH},v={HEIGHT},{format},m=1\x1b\\{chunks}\x1b_Gm=0\x1b\\")
}

/// In a cube of 216 colours.
fn sixel(rgb: &[u8]) -> String {
    let mut out = format!("\x1bPq\"1;1;{WIDTH};{HEIGHT}");
    for color in 0..216 {
        let _ = write!(out, "#{color};2;{};{};{}", color / 36 * 20, color / 6 % 6 * 20, color % 6 * 20);
    }
    for band in rgb.chunks(6 * WIDTH * 3) {
        let mut passes = vec![[0u8; WIDTH]; 216];
        for (index, pixel) in band.chunks(3).enumerate() {
            let color = pixel.iter().fold(0, |color, channel| color * 6 + usize::from(*channel) * 6 / 256);
            passes[color][index % WIDTH] |= 1 << (index / WIDTH);
        }
        for (color, pass) in passes.iter().enumerate().filter(|(_, pass)| **pass != [0; WIDTH]) {
            let _ = write!(out, "$#{color}");
            for run in pass.chunk_by(u8::eq) {
                match (run.len(), char::from(b'?' + run[0])) {
                    (count @ ..4, sixel) => out.extend(std::iter::repeat_n(sixel, count)),
                    (count, sixel) => out += &format!("!{count}{sixel}"),
                }
            }
        }
        out.push('-');
    }
    out + "\x1b\\"
}
