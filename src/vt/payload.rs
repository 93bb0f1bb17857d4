//! Collecting a control string under a cap.

/// A buffer that has grown past this is freed when its string ends.
const KEPT_CAPACITY: usize = 64 << 10;

/// The text of one control string. A string that passes the cap is dropped whole.
#[derive(Debug, Default)]
pub struct Payload {
    text: String,
    overflowed: bool,
}

impl Payload {
    /// Adds `data`, unless that would make more than `cap` bytes.
    pub fn push(&mut self, data: &str, cap: usize) {
        if self.text.len() + data.len() > cap {
            *self = Self { text: String::new(), overflowed: true };
        } else if !self.overflowed {
            self.text.push_str(data);
        }
    }

    /// The text so far, unless it passed its cap.
    pub fn text(&self) -> Option<&str> {
        (!self.overflowed).then_some(&self.text)
    }

    /// Makes ready for the next string.
    pub fn clear(&mut self) {
        self.text.clear();
        self.text.shrink_to(KEPT_CAPACITY);
        self.overflowed = false;
    }
}
