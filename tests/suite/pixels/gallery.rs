//! Scenes that hold a little of everything. They are saved, to be looked at and compared across GPUs.

use quadrat::config::{Config, Subpixel};
use quadrat::grid::Rgb;
use quadrat::render::{Api, Highlight, Label, Look, Preedit, Rect, Rgba, Scene, Shape};

use super::rig::{Inspect, Rig, assert_same, save};

const PAGE: &str = "\x1b]10;#d8dee9\x07\x1b]11;#1b1e26\x07\
    The quick brown fox \x1b[1mjumps\x1b[m \x1b[3mover\x1b[m \x1b[1;3mthe\x1b[m \x1b[2mlazy\x1b[m \x1b[7mdog\x1b[m\r\n\
    \x1b[4mone\x1b[4:2m two\x1b[4:3;58;5;9m curly\x1b[59;4:4m dotted\x1b[4:5m dashed\x1b[m \x1b[9mout\x1b[m \x1b[53mover\x1b[m\r\n\
    a != b -> c \x1b[91m=\x1b[92m=\x1b[94m=\x1b[m <=> 日本語 é́ 🦀 👩‍🚀 \u{f121} مرحبا नमस्ते\r\n\
    ╭──┬──╮ ░▒▓█ ⣿⠶ \x1b[44m main \x1b[34;42m\u{e0b0}\x1b[30m src \x1b[m\x1b[32m\u{e0b0}\x1b[m \x1b[97;101m white on red \x1b[m\r\n\
    ╰──┴──╯ \x1b[30;107m The quick brown fox jumps \x1b[m\r\n\
    \x1b_Ga=T,f=24,s=2,v=2,c=8,r=2,C=1;/wAAAP8AAAD/////\x1b\\\x1b[10C$ \x1b[?25h";

fn dress(scene: &mut Scene) {
    let look = Look::Colors { foreground: None, background: Rgb::from_hex(0x3b4a6b) };
    scene.panes[0].highlights.push(Highlight { row: 0, columns: 4..15, look });
    scene.panes[0].preedit = Some(Preedit { text: "にほん".into(), cursor: Some(6..6) });
    let area = Rect::new(250, scene.height as i32 - 40, 170, 30);
    let color = Rgba { rgb: Rgb::from_hex(0x5e81ac), alpha: 220 };
    let (text, white) = ("AVATAR, a tab's title".into(), Rgb::from_hex(0xffffff));
    let label = Label { text, x: area.x + 8, y: area.y + 5, color: white, bold: false, clip: area };
    scene.shapes = vec![Shape::Rect { area, color, radius: 8 }, Shape::Label(label)];
}

#[test]
fn gl_and_gl_es_draw_the_same_pixels() {
    type Variant = (&'static str, fn(&mut Config), f32);
    let variants: [Variant; 4] = [
        ("plain", |_| {}, 1.0),
        ("lcd", |config| config.font.subpixel = Subpixel::Rgb, 1.0),
        ("zoomed", |_| {}, 1.37),
        ("outlined", |config| (config.window.opacity, config.font.outline.width) = (0.5, 1.5), 1.0),
    ];
    for (name, configure, zoom) in variants {
        let [gl, gles] = [Api::Gl, Api::Gles].map(|api| {
            Rig::with(api, 50, 7, configure).feed(PAGE).draw_with(|scene| {
                dress(scene);
                scene.zoom = zoom;
            })
        });
        save(&gl, name);
        assert!(gl.count(gl.whole(), gl.at(0, 0)) < gl.rgba.len() / 4 * 3 / 4, "{name} is nearly empty");
        assert_same(&gles, &gl, name);
    }
}
