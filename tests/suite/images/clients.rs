//! What real programs send, as it is drawn in the window and by `quadrat replay`.

use super::{base64, command, png};
use crate::support::{
    BLUE, Color, Desktop, GREEN, Image, Point, QUADRAT, RED, Sandbox, WHITE, on_both_displays,
};

const MAGENTA: Color = [255, 0, 255];
/// Two cells of magenta on a new line.
const TEXT_AFTER: &str = r"printf '\n\033[48;2;255;0;255m  \033[m'";
const CLIENTS: [&str; 4] = [
    "chafa -f kitty -s 20x20 flag.png",
    "chafa -f sixel -s 20x20 flag.png",
    "chafa -f iterm -s 20x20 flag.png",
    "img2sixel flag.png",
];

fn flag() -> Vec<u8> {
    png("RG|BW", (90, 60))
}

/// The corners of the area that is nearly `color`, if it is a filled rectangle of some size.
fn patch(image: &Image, color: Color) -> Option<(Point, Point)> {
    let is_near = |pixel: Color| pixel.iter().zip(color).all(|(one, other)| one.abs_diff(other) < 24);
    let points = || (0..image.height as i32).flat_map(|y| (0..image.width as i32).map(move |x| (x, y)));
    // Strokes of text are never this thick.
    let is_inside = |&(x, y): &Point| {
        (x + 5 < image.width as i32 && y + 5 < image.height as i32)
            && (0..36).all(|index| is_near(image.pixel((x + index % 6, y + index / 6))))
    };
    let inside: Vec<_> = points().filter(is_inside).collect();
    let (first, last) = (*inside.first()?, *inside.last()?);
    let area = (last.0 - first.0 + 1) * (last.1 - first.1 + 1);
    (inside.len() as i32 == area).then_some((first, (last.0 + 6, last.1 + 6)))
}

/// Whether the flag's quarters are whole, with no seams, meet in the middle, and have the text below them.
fn shows_flag_then_text(image: &Image) -> bool {
    let [Some(red), Some(green), Some(blue), Some(white), Some(text)] =
        [RED, GREEN, BLUE, WHITE, MAGENTA].map(|color| patch(image, color))
    else {
        return false;
    };
    let middles = [(green.0.0, green.1.1), (blue.1.0, blue.0.1), white.0];
    let size = |(start, end): (Point, Point)| (end.0 - start.0, end.1 - start.1);
    let is_near = |one: Point, other: Point| one.0.abs_diff(other.0) < 8 && one.1.abs_diff(other.1) < 8;
    middles.iter().all(|middle| is_near(*middle, red.1))
        && is_near(size(red), size(white))
        && size(red).0 > 50
        && text.0.1 >= white.1.1
}

#[test]
fn clients_draw_in_the_window() {
    on_both_displays(|desktop| {
        desktop.write("flag.png", flag());
        let steps = CLIENTS.map(|client| format!("read _; {client}; {TEXT_AFTER}; read _; clear"));
        let window = desktop.shell(&(steps.join("; ") + "; cat"));
        desktop.move_pointer(window.cell(20, 70));
        for client in CLIENTS {
            desktop.type_text("\n");
            desktop.wait_for_pixels(client, shows_flag_then_text);
            desktop.type_text("\n");
            desktop.wait_for_pixels("a clear screen", |image| {
                patch(image, RED).is_none() && !image.contains(MAGENTA)
            });
        }
    });
}

#[test]
fn clients_draw_in_replay() {
    let sandbox = Sandbox::new();
    sandbox.write("flag.png", flag());
    for client in CLIENTS {
        let script = format!(r#"({client}; {TEXT_AFTER}; printf '\033[?25l') | "$0" replay --format png"#);
        let output = sandbox.command("sh").args(["-c", &script, QUADRAT]).output().unwrap();
        assert!(
            output.status.success() && shows_flag_then_text(&Image::from_png(&output.stdout)),
            "{client}"
        );
    }
}

#[test]
fn placeholders_draw_inside_tmux_and_move_with_its_panes() {
    let desktop = Desktop::x11();
    let chunks: String =
        flag().chunks(3072).map(|chunk| command(&format!("m=1;{}", base64(chunk)))).collect();
    let transfer = command("a=T,U=1,q=2,i=77,f=100,c=20,r=7,m=1") + &chunks + &command("m=0");
    let rows = ['\u{305}', '\u{30d}', '\u{30e}', '\u{310}', '\u{312}', '\u{33d}', '\u{33e}']
        .map(|row| format!("\u{10eeee}{row}{}", "\u{10eeee}".repeat(19)));
    desktop.write(
        "image",
        format!("\x1bPtmux;{}\x1b\\\x1b[38;5;77m{}", transfer.replace('\x1b', "\x1b\x1b"), rows.join("\n")),
    );
    desktop.write(
        "pane.sh",
        format!(
            "printf ready; read _; clear; cat image; {TEXT_AFTER}; read _; tmux split-window -hb cat; cat"
        ),
    );
    desktop.write("tmux.conf", "set -g allow-passthrough on; set -g status off; set -g destroy-unattached on; set -as terminal-features ',*:RGB'");
    let window = desktop.shell("exec tmux -u -S socket -f tmux.conf new-session 'sh pane.sh'");

    desktop.type_text("\n");
    desktop.wait_for_pixels("the flag", shows_flag_then_text);
    desktop.type_text("\n");
    desktop.wait_for_pixels("the flag in the right half", |image| {
        shows_flag_then_text(image)
            && patch(image, RED).is_some_and(|(start, _)| start.0 > window.cell(0, 40).0)
    });
}

#[test]
fn an_animation_plays_with_no_further_output() {
    let desktop = Desktop::x11();
    let frame = |keys, art| command(&format!("i=1,q=2,f=100,{keys};{}", base64(png(art, (40, 40)))));
    desktop.write("film", frame("a=T", "R") + &frame("a=f,z=400", "G") + &command("a=a,i=1,r=1,z=400,s=3"));
    let _window = desktop.shell("cat film; cat");
    for color in [RED, GREEN, RED] {
        desktop.wait_for_pixels("the next frame", |image| image.count(color) == 40 * 40);
    }
}
