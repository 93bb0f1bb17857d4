//! Box drawing.

use std::ops::Range;

use super::canvas::{Canvas, arc, polyline};

const LIGHT: u16 = 1;
const HEAVY: u16 = 2;
const DOUBLE: u16 = 3;

/// From U+2500, a hexadecimal digit for the weight of each arm: up, right, down and left.
/// Dashed lines have the arms of the solid ones; arcs and diagonals have none.
#[rustfmt::skip]
const ARMS: [u16; 128] = [
    0x0101, 0x0202, 0x1010, 0x2020, 0x0101, 0x0202, 0x1010, 0x2020, // ─━│┃┄┅┆┇
    0x0101, 0x0202, 0x1010, 0x2020, 0x0110, 0x0210, 0x0120, 0x0220, // ┈┉┊┋┌┍┎┏
    0x0011, 0x0012, 0x0021, 0x0022, 0x1100, 0x1200, 0x2100, 0x2200, // ┐┑┒┓└┕┖┗
    0x1001, 0x1002, 0x2001, 0x2002, 0x1110, 0x1210, 0x2110, 0x1120, // ┘┙┚┛├┝┞┟
    0x2120, 0x2210, 0x1220, 0x2220, 0x1011, 0x1012, 0x2011, 0x1021, // ┠┡┢┣┤┥┦┧
    0x2021, 0x2012, 0x1022, 0x2022, 0x0111, 0x0112, 0x0211, 0x0212, // ┨┩┪┫┬┭┮┯
    0x0121, 0x0122, 0x0221, 0x0222, 0x1101, 0x1102, 0x1201, 0x1202, // ┰┱┲┳┴┵┶┷
    0x2101, 0x2102, 0x2201, 0x2202, 0x1111, 0x1112, 0x1211, 0x1212, // ┸┹┺┻┼┽┾┿
    0x2111, 0x1121, 0x2121, 0x2112, 0x2211, 0x1122, 0x1221, 0x2212, // ╀╁╂╃╄╅╆╇
    0x1222, 0x2122, 0x2221, 0x2222, 0x0101, 0x0202, 0x1010, 0x2020, // ╈╉╊╋╌╍╎╏
    0x0303, 0x3030, 0x0310, 0x0130, 0x0330, 0x0013, 0x0031, 0x0033, // ═║╒╓╔╕╖╗
    0x1300, 0x3100, 0x3300, 0x1003, 0x3001, 0x3003, 0x1310, 0x3130, // ╘╙╚╛╜╝╞╟
    0x3330, 0x1013, 0x3031, 0x3033, 0x0313, 0x0131, 0x0333, 0x1303, // ╠╡╢╣╤╥╦╧
    0x3101, 0x3303, 0x1313, 0x3131, 0x3333, 0x0000, 0x0000, 0x0000, // ╨╩╪╫╬╭╮╯
    0x0000, 0x0000, 0x0000, 0x0000, 0x0001, 0x1000, 0x0100, 0x0010, // ╰╱╲╳╴╵╶╷
    0x0002, 0x2000, 0x0200, 0x0020, 0x0201, 0x1020, 0x0102, 0x2010, // ╸╹╺╻╼╽╾╿
];

pub fn box_drawing(canvas: &mut Canvas, code: u32) {
    let packed = ARMS[code as usize - 0x2500];
    arms(canvas, [12, 8, 4, 0].map(|shift| packed >> shift & 0xf));
    let (width, height) = canvas.size();
    let (rising, falling) =
        (polyline([(0.0, height), (width, 0.0)]), polyline([(0.0, 0.0), (width, height)]));
    let is_vertical = packed & 0x0f0f == 0;
    match code {
        0x2504..=0x2507 => cut_dashes(canvas, 3, is_vertical),
        0x2508..=0x250b => cut_dashes(canvas, 4, is_vertical),
        0x254c..=0x254f => cut_dashes(canvas, 2, is_vertical),
        0x256d => corner(canvas, 1.0, 1.0),
        0x256e => corner(canvas, -1.0, 1.0),
        0x256f => corner(canvas, -1.0, -1.0),
        0x2570 => corner(canvas, 1.0, -1.0),
        0x2571 => canvas.line(&rising),
        0x2572 => canvas.line(&falling),
        0x2573 => [rising, falling].iter().for_each(|diagonal| canvas.line(diagonal)),
        _ => {}
    }
}

/// The horizontal lines of DEC's graphics set, two above and two below `─`.
pub fn scan_line(canvas: &mut Canvas, code: u32) {
    let top = (canvas.height - canvas.stroke) * [0, 1, 3, 4][code as usize - 0x23ba] / 4;
    canvas.rect(0..canvas.width, top..top + canvas.stroke);
}

/// The pixels that a line of this weight takes across `extent`. All weights share one centre.
fn band(weight: u16, extent: i32, stroke: i32) -> Range<i32> {
    let extra = match weight {
        HEAVY => (stroke + 1) / 2,
        DOUBLE => stroke,
        _ => 0,
    };
    let start = (extent - stroke) / 2;
    start - extra..start + stroke + extra
}

fn arms(canvas: &mut Canvas, weights: [u16; 4]) {
    let stroke = canvas.stroke;
    // Paints from an arm's edge to the far side of a band across it, or with `near` to that band's near line.
    let mut paint = |arm: usize, weight: u16, across: u16, near: bool, coverage: u8| {
        let is_vertical = arm.is_multiple_of(2);
        let (length, breadth) =
            if is_vertical { (canvas.height, canvas.width) } else { (canvas.width, canvas.height) };
        let stop = band(across, length, stroke);
        let along = match (matches!(arm, 0 | 3), near) {
            (true, false) => 0..stop.end,
            (true, true) => 0..stop.start + stroke,
            (false, false) => stop.start..length,
            (false, true) => stop.end - stroke..length,
        };
        let side = band(weight, breadth, stroke);
        if is_vertical { canvas.shade(side, along, coverage) } else { canvas.shade(along, side, coverage) }
    };
    let crossing = |arm: usize| [weights[(arm + 1) % 4], weights[(arm + 3) % 4]];
    let widest = |arm: usize| crossing(arm)[0].max(crossing(arm)[1]);
    let with = |wanted: &'static [u16]| (0..4).filter(move |&arm| wanted.contains(&weights[arm]));

    // A double line is a solid one with its middle cut out, which makes every junction come out right.
    with(&[DOUBLE]).for_each(|arm| paint(arm, DOUBLE, widest(arm), false, u8::MAX));
    with(&[DOUBLE]).for_each(|arm| paint(arm, LIGHT, LIGHT, false, 0));
    for arm in with(&[LIGHT, HEAVY]) {
        let ends_on_double = crossing(arm) == [DOUBLE; 2] && weights[(arm + 2) % 4] == 0;
        paint(arm, weights[arm], widest(arm), ends_on_double, u8::MAX);
    }
}

/// Cuts a line into `count` dashes, spaced so that the next cell's carry on evenly.
fn cut_dashes(canvas: &mut Canvas, count: i32, is_vertical: bool) {
    let length = if is_vertical { canvas.height } else { canvas.width };
    let gap = (length / count / 3).max(1);
    for dash in 0..=count {
        let start = length * dash / count - (gap + 1) / 2;
        if is_vertical {
            canvas.shade(0..canvas.width, start..start + gap, 0);
        } else {
            canvas.shade(start..start + gap, 0..canvas.height, 0);
        }
    }
}

/// A rounded corner whose arms leave in the directions `right` and `down`, each 1 or -1.
fn corner(canvas: &mut Canvas, right: f32, down: f32) {
    let (width, height) = canvas.size();
    let middle = |extent| band(LIGHT, extent, canvas.stroke).start as f32 + canvas.stroke as f32 / 2.0;
    let (x, y) = (middle(canvas.width), middle(canvas.height));
    let radius = x.min(width - x).min(y).min(height - y);
    let centre = (x + right * radius, y + down * radius);
    let bend = arc(centre, (-right * radius, -down * radius), 0.0, 1.0);
    canvas.line(&polyline([(x, y + down * height)].into_iter().chain(bend).chain([(x + right * width, y)])));
}
