//! iTerm2's inline images, and the file formats that they come in.

use super::{CELL, answers, base64, iterm, png, shown, snapshot, terminal};
use crate::support::Sandbox;

#[test]
fn sizes_are_in_cells_pixels_or_percent() {
    for (arguments, expected) in [
        ("width=auto;name=eC5wbmc=", "RGx"),
        ("width=4", "RRGG|RRGGx"),
        ("height=12px", "RRGG|RRGGx"),
        ("width=50%", "RRGG|RRGGx"),
        ("width=6;height=25%", "RGx"),
        ("width=6;height=1;preserveAspectRatio=0", "RRRGGGx"),
        ("doNotMoveCursor=1", "xG"),
        ("inline=0", "x"),
    ] {
        assert_eq!(shown(&(iterm(arguments, &png("RG", CELL)) + "x")), expected, "{arguments}");
    }
}

#[test]
fn a_wide_image_shrinks_to_fit() {
    assert_eq!(shown(&format!("abcd{}x", iterm("", &png("RRGGBBWW|RRGGBBWW", CELL)))), "abcdRGBW|x");
}

#[test]
fn a_file_may_come_in_parts_of_any_length() {
    let text = base64(png("RG", CELL));
    let parts: String = text
        .as_bytes()
        .chunks(7)
        .map(|part| format!("\x1b]1337;FilePart={}\x07", str::from_utf8(part).unwrap()))
        .collect();
    let start = "\x1b]1337;MultipartFile=inline=1;width=4\x07";
    assert_eq!(shown(&format!("{start}{parts}")), "");
    assert_eq!(shown(&format!("{start}{parts}\x1b]1337;FileEnd\x1b\\")), "RRGG|RRGG");
    assert_eq!(shown(&format!("{parts}\x1b]1337;FileEnd\x07")), "");
}

#[test]
fn the_cell_size_is_reported() {
    assert_eq!(
        answers(&mut terminal(""), "\x1b]1337;ReportCellSize\x07"),
        "\x1b]1337;ReportCellSize=6.0;2.0\x1b\\"
    );
}

/// `art` as ImageMagick writes it, given its last `arguments`.
fn converted(art: &str, arguments: &str) -> Vec<u8> {
    let sandbox = Sandbox::new();
    let source = sandbox.write("source.png", png(art, (16, 48)));
    let output =
        sandbox.command("convert").arg(source).args(arguments.split(' ')).output().expect("ImageMagick runs");
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

#[test]
fn files_as_another_program_writes_them() {
    for (art, arguments) in [
        ("RG|BW", "jpeg:-"),
        ("RG|BW", "-interlace plane -sampling-factor 2x2 jpeg:-"),
        ("RG|BW", "-colorspace cmyk jpeg:-"),
        ("KW|WK", "-colorspace gray jpeg:-"),
        ("R.|BW", "png8:-"),
        ("R.|BW", "-interlace plane png64:-"),
        ("KW|WK", "-monochrome png:-"),
        ("K.|WK", "-define png:color-type=4 png:-"),
        ("R.|BW", "-interlace line gif:-"),
        (
            "R.|BW",
            "-type truecoloralpha -compress none -define tiff:rows-per-strip=7 -define tiff:endian=msb tiff:-",
        ),
    ] {
        assert_eq!(
            shown(&iterm("width=2", &converted(art, arguments))),
            art.replace(".|", "|"),
            "{arguments}"
        );
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    let plain = converted("RG|BW", "jpeg:-");
    for (orientation, expected) in
        (1..).zip(["RG|BW", "GR|WB", "WB|GR", "BW|RG", "RB|GW", "BR|WG", "WG|BR", "GW|RB"])
    {
        let exif = [
            b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
            &[orientation][..],
            &[0; 6],
        ];
        let output = iterm(
            "width=2;height=2;preserveAspectRatio=0",
            &[&plain[..2], &exif.concat(), &plain[2..]].concat(),
        );
        assert_eq!(shown(&output), expected, "{orientation}");
        assert_eq!(
            snapshot(&terminal(&output)).images[0].pixels.width(),
            if orientation < 5 { 32 } else { 96 }
        );
    }
}
