//! Keeps a paste in its place among the keys, although reading a clipboard takes a while.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::ui::Input;

/// How long later input waits for a clipboard. A slower one still pastes, but after that input.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct InputQueue {
    inputs: VecDeque<Input>,
    held_until: Option<Instant>,
}

impl InputQueue {
    pub fn push(&mut self, input: Input) {
        self.inputs.push_back(input);
    }

    pub fn hold_for_paste(&mut self, now: Instant) {
        self.held_until = Some(now + PATIENCE);
    }

    /// The clipboard has answered, perhaps with nothing.
    pub fn release(&mut self, text: String) {
        self.held_until = None;
        if !text.is_empty() {
            self.inputs.push_front(Input::Paste(text));
        }
    }

    pub fn pop(&mut self, now: Instant) -> Option<Input> {
        self.held_until.take_if(|until| *until <= now);
        if self.held_until.is_some() { None } else { self.inputs.pop_front() }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.held_until
    }
}
