//! Animation: adding, editing, composing and deleting frames, and playing them.

use super::{Data, Failure, Keys, NO_IMAGE};
use crate::image::{Animation, Blend, Budget, ImageKey, Pixels, Playback, Region, premultiplied};
use crate::term::Terminal;

const DEFAULT_GAP_MS: u64 = 40;

const NO_FRAME: Failure = Failure("ENOENT:there is no such frame");
const NO_ROOM: Failure = Failure("ENOSPC:the frame passes a limit");

impl Terminal {
    /// Returns the number of the frame that was made or edited.
    pub(super) fn load_frame(&mut self, image: ImageKey, keys: &Keys, data: Data) -> Result<u32, Failure> {
        let patch = self.load_pixels(keys, data)?;
        self.animate(image, |animation, budget| {
            let whole = animation.first().region();
            if patch.width() > whole.width || patch.height() > whole.height {
                return Err(Failure("EINVAL:the frame is larger than its image"));
            }
            let index = match keys.index(b'r').filter(|index| *index < animation.frame_count()) {
                Some(index) => index,
                None => add_frame(animation, keys, budget)?,
            };
            let frame = animation.frame_mut(index).ok_or(NO_FRAME)?;
            frame.compose((keys.size(b'x'), keys.size(b'y')), &patch, patch.region(), blend(keys.get(b'X')));
            set_gap(animation, index, keys);
            Ok(index as u32 + 1)
        })
    }

    pub(super) fn control_animation(&mut self, image: ImageKey, keys: &Keys) -> Result<(), Failure> {
        let now = self.clock;
        self.animate(image, |animation, _| {
            if let Some(index) = keys.index(b'r') {
                set_gap(animation, index, keys);
            }
            if let Some(index) = keys.index(b'c') {
                animation.seek(index, now);
            }
            if let Some(plays) = keys.index(b'v') {
                animation.set_plays((plays > 0).then_some(plays as u64));
            }
            match keys.get(b's') {
                1 => animation.set_playback(Playback::Stopped, now),
                2 => animation.set_playback(Playback::Loading, now),
                3 => animation.set_playback(Playback::Looping, now),
                _ => {}
            }
            Ok(())
        })
    }

    pub(super) fn compose_frames(&mut self, image: ImageKey, keys: &Keys) -> Result<(), Failure> {
        self.animate(image, |animation, budget| {
            let frame =
                |key| keys.index(key).filter(|index| *index < animation.frame_count()).ok_or(NO_FRAME);
            let (source, target, whole) = (frame(b'r')?, frame(b'c')?, animation.first().region());
            let (width, height) =
                (keys.given(b'w').unwrap_or(whole.width), keys.given(b'h').unwrap_or(whole.height));
            let (from, (x, y)) = (
                Region { x: keys.size(b'X'), y: keys.size(b'Y'), width, height },
                (keys.size(b'x'), keys.size(b'y')),
            );
            if x.max(from.x) + width > whole.width || y.max(from.y) + height > whole.height {
                return Err(Failure("EINVAL:a rectangle is outside the image"));
            } else if source == target && x.abs_diff(from.x) < width && y.abs_diff(from.y) < height {
                return Err(Failure("EINVAL:the rectangles overlap"));
            }
            budget.claim(width, height).map_err(|_| NO_ROOM)?;
            let patch = animation.frame(source).ok_or(NO_FRAME)?.cropped(from);
            animation.frame_mut(target).ok_or(NO_FRAME)?.compose(
                (x, y),
                &patch,
                patch.region(),
                blend(keys.get(b'C')),
            );
            Ok(())
        })
    }

    /// An image's only frame can go only with the image itself.
    pub(super) fn delete_frame(&mut self, image: ImageKey, keys: &Keys, free: bool) {
        let count = self.animate(image, |animation, _| {
            let count = animation.frame_count();
            animation.remove(keys.index(b'r').unwrap_or(0).min(count - 1));
            Ok(count)
        });
        if free && matches!(count, Ok(1)) {
            self.graphics.gallery.remove_image(image);
        }
    }

    fn animate<T>(
        &mut self,
        image: ImageKey,
        change: impl FnOnce(&mut Animation, &mut Budget) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let outcome = self.graphics.gallery.store.edit(image, |animation| {
            animation.catch_up(self.clock);
            change(animation, &mut self.graphics.budget)
        });
        outcome.ok_or(NO_IMAGE)?
    }
}

/// Adds a copy of another frame, or a frame of one colour, and returns its index.
fn add_frame(animation: &mut Animation, keys: &Keys, budget: &mut Budget) -> Result<usize, Failure> {
    animation.claim_frame(budget).map_err(|_| NO_ROOM)?;
    let first = animation.first();
    let canvas = match keys.index(b'c') {
        Some(base) => Pixels::clone(animation.frame(base).ok_or(NO_FRAME)?),
        None => {
            Pixels::new(first.width(), vec![premultiplied(keys.get(b'Y').to_be_bytes()); first.data().len()])
        }
    };
    animation.push(canvas, DEFAULT_GAP_MS);
    Ok(animation.frame_count() - 1)
}

/// Zero leaves the gap as it is, and a negative one has the frame skipped.
fn set_gap(animation: &mut Animation, index: usize, keys: &Keys) {
    if keys.signed(b'z') != 0 {
        animation.set_gap(index, keys.signed(b'z').try_into().unwrap_or(0));
    }
}

fn blend(mode: u32) -> Blend {
    if mode == 1 { Blend::Replace } else { Blend::Over }
}
