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

#[cfg(test)]
mod tests {
    use MouseAction::*;
    use MouseButton::*;

    use super::*;

    fn event(action: MouseAction) -> MouseEvent {
        MouseEvent { action, modifiers: Modifiers::empty(), column: 4, row: 9, x: 45, y: 190 }
    }

    fn modes(mouse_tracking: MouseTracking, mouse_encoding: MouseEncoding) -> InputModes {
        InputModes { mouse_tracking, mouse_encoding, ..InputModes::default() }
    }

    #[test]
    fn each_mode_reports_its_own_events() {
        let actions =
            [Press(Left), Release(Left), Press(WheelUp), Release(WheelUp), Move(Some(Left)), Move(None)];
        for (tracking, expected) in [
            (MouseTracking::Off, [false; 6]),
            (MouseTracking::X10, [true, false, false, false, false, false]),
            (MouseTracking::Normal, [true, true, true, false, false, false]),
            (MouseTracking::Button, [true, true, true, false, true, false]),
            (MouseTracking::Any, [true, true, true, false, true, true]),
        ] {
            let modes = modes(tracking, MouseEncoding::Sgr);
            assert_eq!(actions.map(|action| !encode_mouse(&event(action), &modes).is_empty()), expected);
        }
    }

    #[test]
    fn each_encoding() {
        let far = |column| MouseEvent { column, ..event(Press(Left)) };
        let modified = MouseEvent { modifiers: Modifiers::CTRL | Modifiers::ALT, ..event(Press(WheelDown)) };
        let table: [(_, _, &[u8]); 13] = [
            (MouseEncoding::Default, event(Press(Right)), b"\x1b[M\"%*"),
            (MouseEncoding::Default, event(Release(Right)), b"\x1b[M#%*"),
            (MouseEncoding::Default, far(222), b"\x1b[M \xff*"),
            (MouseEncoding::Default, far(223), b""),
            (MouseEncoding::Utf8, far(223), "\x1b[M \u{100}*".as_bytes()),
            (MouseEncoding::Utf8, far(2015), b""),
            (MouseEncoding::Urxvt, event(Release(Left)), b"\x1b[35;5;10M"),
            (MouseEncoding::Sgr, event(Release(Middle)), b"\x1b[<1;5;10m"),
            (MouseEncoding::Sgr, event(Move(Some(Right))), b"\x1b[<34;5;10M"),
            (MouseEncoding::Sgr, event(Move(None)), b"\x1b[<35;5;10M"),
            (MouseEncoding::Sgr, event(Press(Back)), b"\x1b[<128;5;10M"),
            (MouseEncoding::Sgr, modified, b"\x1b[<89;5;10M"),
            (MouseEncoding::SgrPixels, event(Press(Left)), b"\x1b[<0;46;191M"),
        ];
        for (encoding, event, expected) in table {
            assert_eq!(encode_mouse(&event, &modes(MouseTracking::Any, encoding)), expected, "{event:?}");
        }
        let control_click = MouseEvent { action: Press(Left), ..modified };
        assert_eq!(
            encode_mouse(&control_click, &modes(MouseTracking::X10, MouseEncoding::Default)),
            b"\x1b[M %*"
        );
    }

    #[test]
    fn the_wheel_sends_cursor_keys_only_to_a_full_screen_program() {
        let pager = InputModes { alternate_scroll: true, alternate_screen: true, ..InputModes::default() };
        assert_eq!(encode_alternate_scroll(2, &pager), b"\x1b[A\x1b[A");
        assert_eq!(encode_alternate_scroll(-1, &InputModes { application_cursor: true, ..pager }), b"\x1bOB");
        assert_eq!(encode_alternate_scroll(1, &InputModes { alternate_screen: false, ..pager }), b"");
        assert_eq!(
            encode_alternate_scroll(1, &InputModes { mouse_tracking: MouseTracking::Normal, ..pager }),
            b""
        );
    }
}
