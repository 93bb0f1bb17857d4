//! kitty's graphics protocol: `APC G keys ; base64 ST`. This file carries out a command and answers it.

mod delete;
mod frames;
mod keys;
mod load;
mod place;
mod placeholder;
mod receive;

use keys::Keys;
use load::Data;
pub(super) use placeholder::placeholder_spans;
pub(super) use receive::Receiver;

use super::gallery::Label;
use crate::image::{Error, ImageKey};
use crate::term::Terminal;
use crate::term::reply::Part;

/// Why a command failed, as the program is told it.
#[derive(Clone, Copy, Debug)]
struct Failure(&'static str);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::TooLarge => "EFBIG:the image passes a limit",
            Error::Malformed => "EINVAL:the image is damaged or has no size",
            Error::Incomplete => "ENODATA:the image has too little data",
            Error::Unreadable => "EBADF:no image could be read from there",
        })
    }
}

const NO_IMAGE: Failure = Failure("ENOENT:there is no such image");

/// What an answer says besides its outcome. Zeros are left out.
#[derive(Clone, Copy, Debug)]
struct Subject {
    id: u32,
    number: u32,
    placement: u32,
    frame: u32,
}

impl Terminal {
    pub(super) fn close_kitty(&mut self, cancelled: bool) {
        let Some((keys, data)) = self.graphics.kitty.close(cancelled, &self.graphics.budget) else {
            return;
        };
        let mut subject =
            Subject { id: keys.get(b'i'), number: keys.get(b'I'), placement: keys.get(b'p'), frame: 0 };
        let outcome = self.run_kitty(&keys, data, &mut subject);
        let quietness = keys.get(b'q');
        match outcome {
            _ if subject.id == 0 && subject.number == 0 => {}
            Ok(()) if quietness == 0 && !matches!(keys.action(), b'd' | b'a') => self.answer(subject, "OK"),
            Err(Failure(message)) if quietness < 2 => self.answer(subject, message),
            _ => {}
        }
    }

    fn run_kitty(&mut self, keys: &Keys, data: Data, subject: &mut Subject) -> Result<(), Failure> {
        if keys.is_malformed() {
            return Err(Failure("EINVAL:the keys are malformed"));
        }
        if subject.id != 0 && subject.number != 0 {
            return Err(Failure("EINVAL:an image has an id or a number, not both"));
        }
        match keys.action() {
            b'q' => self.load_pixels(keys, data).map(drop),
            action @ (b't' | b'T') => {
                let pixels = self.load_pixels(keys, data)?;
                let gallery = &mut self.graphics.gallery;
                if subject.number != 0 {
                    subject.id = gallery.unused_id(self.alternate);
                }
                let label = Label {
                    alternate: self.alternate,
                    id: subject.id,
                    number: subject.number,
                    ..Label::default()
                };
                let image = gallery.add_image(pixels.into(), label);
                let outcome = if action == b'T' { self.place_image(image, keys) } else { Ok(()) };
                if subject.id == 0 {
                    self.graphics.gallery.remove_if_unplaced(image);
                }
                outcome
            }
            b'd' => self.delete_images(keys),
            action @ (b'p' | b'f' | b'a' | b'c') => {
                let image = self.named_image(keys).ok_or(NO_IMAGE)?;
                subject.id = self.graphics.gallery.id_of(image);
                match action {
                    b'p' => self.place_image(image, keys),
                    b'f' => self.load_frame(image, keys, data).map(|frame| subject.frame = frame),
                    b'a' => self.control_animation(image, keys),
                    _ => self.compose_frames(image, keys),
                }
            }
            _ => Err(Failure("EINVAL:there is no such action")),
        }
    }

    /// The image that a command names by id or by number.
    fn named_image(&self, keys: &Keys) -> Option<ImageKey> {
        match keys.get(b'I') {
            0 => self.graphics.gallery.with_id(self.alternate, keys.get(b'i')),
            number => self.graphics.gallery.with_number(self.alternate, number),
        }
    }

    fn answer(&mut self, subject: Subject, outcome: &'static str) {
        let fields =
            [("i=", subject.id), ("I=", subject.number), ("p=", subject.placement), ("r=", subject.frame)];
        let mut parts = Vec::new();
        for (key, value) in fields.into_iter().filter(|(_, value)| *value != 0) {
            let before = if parts.is_empty() { "\x1b_G" } else { "," };
            parts.extend([before.into(), key.into(), Part::Number(value as usize)]);
        }
        parts.extend([";", outcome, "\x1b\\"].map(Part::from));
        self.replies.send(&parts);
    }
}
