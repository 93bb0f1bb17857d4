//! Mouse reports, as xterm's "Mouse Tracking" describes them.

use super::chord::Chord;
use super::key::{Key, Modifiers, NamedKey};
use super::keyboard::encode_key;
use crate::term::{InputModes, MouseEncoding, MouseTracking};

/// A button, or one notch of a wheel. The values are xterm's button codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum MouseButton {
    Left = 0,
    Middle = 1,
    Right = 2,
    WheelUp = 64,
    WheelDown = 65,
    WheelLeft = 66,
    WheelRight = 67,
    Back = 128,
    Forward = 129,
}

/// What the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    /// A button went down, or the wheel turned a notch.
    Press(MouseButton),
    /// A button came up.
    Release(MouseButton),
    /// The pointer moved, with this button held. Send one for each new cell, or each new pixel in mode 1016.
    Move(Option<MouseButton>),
}

/// A mouse event in a pane. Positions count from 0 at the first cell, and the caller clamps them to the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MouseEvent {
    /// What happened.
    pub action: MouseAction,
    /// The modifiers held.
    pub modifiers: Modifiers,
    /// The cell's column.
    pub column: u32,
    /// The cell's row.
    pub row: u32,
    /// Pixels from the grid's left edge.
    pub x: u32,
    /// Pixels from the grid's top edge.
    pub y: u32,
}

const NO_BUTTON: u32 = 3;
const MOTION: u32 = 32;

/// The report of a mouse event; empty if the program did not ask for it, or its encoding cannot express it.
pub fn encode_mouse(event: &MouseEvent, modes: &InputModes) -> Vec<u8> {
    if !is_tracked(event.action, modes.mouse_tracking) {
        return Vec::new();
    }
    let is_sgr = matches!(modes.mouse_encoding, MouseEncoding::Sgr | MouseEncoding::SgrPixels);
    let mut code = match event.action {
        MouseAction::Release(_) if !is_sgr => NO_BUTTON,
        MouseAction::Press(button) | MouseAction::Release(button) => button as u32,
        MouseAction::Move(held) => MOTION + held.map_or(NO_BUTTON, |button| button as u32),
    };
    if modes.mouse_tracking != MouseTracking::X10 {
        code +=
            u32::from((event.modifiers & (Modifiers::SHIFT | Modifiers::ALT | Modifiers::CTRL)).bits()) << 2;
    }
    let (x, y) = match modes.mouse_encoding {
        MouseEncoding::SgrPixels => (event.x, event.y),
        _ => (event.column, event.row),
    };
    let (x, y) = (x.saturating_add(1), y.saturating_add(1));
    let printable = [code, x, y].map(|value| value.saturating_add(32));
    let report = match modes.mouse_encoding {
        MouseEncoding::Sgr | MouseEncoding::SgrPixels => {
            let last = if matches!(event.action, MouseAction::Release(_)) { 'm' } else { 'M' };
            Some(format!("\x1b[<{code};{x};{y}{last}").into_bytes())
        }
        MouseEncoding::Urxvt => Some(format!("\x1b[{};{x};{y}M", code + 32).into_bytes()),
        MouseEncoding::Utf8 => {
            let in_two_bytes = |value| char::from_u32(value).filter(|character| character.len_utf8() <= 2);
            "\x1b[M"
                .chars()
                .map(Some)
                .chain(printable.map(in_two_bytes))
                .collect::<Option<String>>()
                .map(Vec::from)
        }
        MouseEncoding::Default => {
            b"\x1b[M".map(Some).into_iter().chain(printable.map(|value| u8::try_from(value).ok())).collect()
        }
    };
    report.unwrap_or_default()
}

fn is_tracked(action: MouseAction, tracking: MouseTracking) -> bool {
    use MouseButton::*;
    match (tracking, action) {
        (MouseTracking::Off, _) => false,
        (MouseTracking::X10, _) => matches!(action, MouseAction::Press(Left | Middle | Right)),
        (_, MouseAction::Release(WheelUp | WheelDown | WheelLeft | WheelRight)) => false,
        (_, MouseAction::Press(_) | MouseAction::Release(_)) | (MouseTracking::Any, _) => true,
        (_, MouseAction::Move(held)) => tracking == MouseTracking::Button && held.is_some(),
    }
}

/// The cursor keys that stand in for the wheel on the alternate screen (mode 1007), for `rows` up if positive
/// and down if negative. Empty where the wheel should scroll history or be reported instead.
pub fn encode_alternate_scroll(rows: i32, modes: &InputModes) -> Vec<u8> {
    if !(modes.alternate_scroll && modes.alternate_screen && modes.mouse_tracking == MouseTracking::Off) {
        return Vec::new();
    }
    let key = Key::Named(if rows > 0 { NamedKey::Up } else { NamedKey::Down });
    let press = Chord { key, modifiers: Modifiers::empty() }.press();
    encode_key(&press, modes).repeat(rows.unsigned_abs() as usize)
}
