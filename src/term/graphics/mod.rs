//! Images on the screen: three protocols, one store.
//!
//! A protocol decodes an image, gives it to the [`Gallery`] with a placement, and pins one strip of that on
//! each row that it covers. The grid then moves and erases strips with their rows, knowing nothing of images.
//! What shows is read back from the rows when a snapshot is taken, and what no row refers to is swept away
//! when new images arrive. Text therefore pays nothing for any of this.

mod gallery;
mod iterm;
mod kitty;
mod layout;
mod piece;
mod pin;
mod shown;
mod sixel;
mod sweep;

use gallery::Gallery;
pub(super) use iterm::OSC_PREFIX as ITERM_PREFIX;
pub use piece::{Area, IMAGE_PLACEHOLDER, ImageLayer, ImagePiece};
use sweep::Sweeper;

use super::{Event, Terminal};
use crate::image::{Budget, Error};

/// Which kind of control string is bringing an image.
#[derive(Clone, Copy, Debug)]
pub(super) enum Protocol {
    Kitty,
    Sixel,
    Iterm,
}

/// All the state that images need.
#[derive(Debug)]
pub(super) struct Graphics {
    gallery: Gallery,
    budget: Budget,
    sweeper: Sweeper,
    kitty: kitty::Receiver,
    sixel: sixel::Receiver,
    iterm: iterm::Receiver,
}

impl Graphics {
    pub fn new(quota_bytes: usize) -> Self {
        Self {
            gallery: Gallery::default(),
            budget: Budget::new(quota_bytes),
            sweeper: Sweeper::default(),
            kitty: kitty::Receiver::default(),
            sixel: sixel::Receiver::default(),
            iterm: iterm::Receiver::default(),
        }
    }

    pub fn set_quota(&mut self, bytes: usize) {
        self.budget.set_quota(bytes);
        self.gallery.evict(bytes);
    }
}

impl Terminal {
    /// The memory that stored images count for against the quota.
    pub fn image_bytes(&self) -> usize {
        self.graphics.gallery.store.bytes()
    }

    /// Takes more of a string. Images are decoded as they arrive, so their text is never held.
    pub(super) fn extend_image_string(&mut self, protocol: Protocol, data: &str) {
        let graphics = &mut self.graphics;
        graphics.budget.earn(data.len(), self.clock);
        match protocol {
            Protocol::Kitty => graphics.kitty.push(data, &mut graphics.budget),
            Protocol::Sixel => graphics.sixel.push(data),
            Protocol::Iterm => graphics.iterm.push(data, &mut graphics.budget),
        }
    }

    pub(super) fn close_image_string(&mut self, protocol: Protocol, cancelled: bool) {
        match protocol {
            Protocol::Kitty => self.close_kitty(cancelled),
            Protocol::Sixel => self.close_sixel(cancelled),
            Protocol::Iterm => self.close_iterm(cancelled),
        }
        self.tidy_images();
    }

    /// Forgets all but the images that history shows. The screens are to be clear already.
    pub(super) fn reset_graphics(&mut self) {
        self.sweep_images();
        let Graphics { gallery, kitty, sixel, iterm, .. } = &mut *self.graphics;
        gallery.remove_idle();
        (*kitty, *sixel, *iterm) = Default::default();
    }

    /// For the protocols that cannot tell the program.
    fn notify_refusal(&mut self, error: Error) {
        self.emit(Event::Notice(match error {
            Error::TooLarge => "An image was too large to show.",
            _ => "An image was damaged, or in a format that cannot be shown.",
        }));
    }
}
