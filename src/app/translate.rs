//! winit's events as a workspace's input.

use winit::event::{self, Ime, MouseScrollDelta, WindowEvent};

use super::keys::Keyboard;
use crate::input::MouseButton;
use crate::ui::{Input, Wheel};

/// `None` for an event that is not the user's doing, or means nothing to a terminal.
pub fn input(event: WindowEvent, keyboard: &mut Keyboard) -> Option<Input> {
    Some(match event {
        // Synthetic presses are of keys held while the focus arrives, such as the Tab of Alt+Tab.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            Input::Key(keyboard.translate(&event))
        }
        WindowEvent::ModifiersChanged(modifiers) => {
            Input::Modifiers(keyboard.set_modifiers(modifiers.state()))
        }
        WindowEvent::Ime(Ime::Preedit(text, cursor)) => {
            Input::Preedit { text, cursor: cursor.map(|(start, end)| start..end) }
        }
        WindowEvent::Ime(Ime::Disabled) => Input::Preedit { text: String::new(), cursor: None },
        WindowEvent::Ime(Ime::Commit(text)) => Input::Commit(text),
        WindowEvent::CursorMoved { position, .. } => {
            Input::PointerMoved { x: position.x as f32, y: position.y as f32 }
        }
        WindowEvent::CursorLeft { .. } => Input::PointerLeft,
        WindowEvent::MouseInput { state, button, .. } => {
            Input::Button { button: mouse_button(button)?, pressed: state.is_pressed() }
        }
        WindowEvent::MouseWheel { delta, .. } => Input::Wheel(match delta {
            MouseScrollDelta::LineDelta(x, y) => Wheel::Lines { x, y },
            MouseScrollDelta::PixelDelta(delta) => Wheel::Pixels { x: delta.x as f32, y: delta.y as f32 },
        }),
        WindowEvent::Focused(focused) => Input::Focus(focused),
        WindowEvent::DroppedFile(path) => Input::DroppedFile(path),
        WindowEvent::CloseRequested => Input::CloseRequested,
        _ => return None,
    })
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    match button {
        event::MouseButton::Left => Some(MouseButton::Left),
        event::MouseButton::Middle => Some(MouseButton::Middle),
        event::MouseButton::Right => Some(MouseButton::Right),
        event::MouseButton::Back => Some(MouseButton::Back),
        event::MouseButton::Forward => Some(MouseButton::Forward),
        event::MouseButton::Other(_) => None,
    }
}
