//! The limits that are checked before memory is taken for an image.

use super::{Error, Pixel};

/// The most pixels across or down.
pub(super) const MAX_SIDE: usize = 1 << 14;
/// The most pixels in one picture: a 64-megapixel photograph fits.
const MAX_PIXELS: usize = 1 << 26;
/// The most data that one image arrives as, after base64: an 8K frame of raw RGBA fits.
pub(super) const MAX_DATA_BYTES: usize = 128 << 20;

/// A few bytes can ask for a vast picture, or for a copy of one. So that time stays in proportion to input,
/// making pixels spends credit, which input and the passing of time earn. Only a bomb runs out: a picture of
/// one colour pays for itself, and time alone pays for 1080p at 120 frames a second.
const MAX_CREDIT_PIXELS: usize = 4 * MAX_PIXELS;
const PIXELS_A_BYTE: usize = 4 << 10;
const PIXELS_A_MILLISECOND: usize = 256 << 10;

/// How much may be decoded.
#[derive(Debug)]
pub struct Budget {
    quota_bytes: usize,
    credit: usize,
    clock: u64,
}

impl Budget {
    /// A budget in which no image is larger than `quota_bytes`.
    pub fn new(quota_bytes: usize) -> Self {
        Self { quota_bytes, credit: MAX_CREDIT_PIXELS, clock: 0 }
    }

    /// The memory that all images together may take.
    pub fn quota_bytes(&self) -> usize {
        self.quota_bytes
    }

    /// Changes the quota.
    pub fn set_quota(&mut self, bytes: usize) {
        self.quota_bytes = bytes;
    }

    /// Notes that `bytes` of input have arrived, and that the time is `clock`, in milliseconds.
    pub fn earn(&mut self, bytes: usize, clock: u64) {
        let elapsed = clock.saturating_sub(std::mem::replace(&mut self.clock, clock)) as usize;
        let earned =
            elapsed.saturating_mul(PIXELS_A_MILLISECOND).saturating_add(bytes.saturating_mul(PIXELS_A_BYTE));
        self.credit = self.credit.saturating_add(earned).min(MAX_CREDIT_PIXELS);
    }

    /// The most pixels that a picture begun now may have, for a decoder that learns the size as it goes.
    pub(super) fn available(&self) -> usize {
        self.credit.min(self.quota_bytes / size_of::<Pixel>())
    }

    /// Pays for pixels that were available.
    pub(super) fn spend(&mut self, pixels: usize) {
        self.credit = self.credit.saturating_sub(pixels);
    }

    /// The number of pixels in a picture of this size, if such a picture is allowed.
    pub fn check(&self, width: usize, height: usize) -> Result<usize, Error> {
        match width.saturating_mul(height) {
            0 => Err(Error::Malformed),
            pixels if width.max(height) > MAX_SIDE || pixels > MAX_PIXELS => Err(Error::TooLarge),
            pixels if pixels * size_of::<Pixel>() > self.quota_bytes => Err(Error::TooLarge),
            pixels => Ok(pixels),
        }
    }

    /// Like [`Self::check`], and pays for making those pixels.
    pub fn claim(&mut self, width: usize, height: usize) -> Result<usize, Error> {
        let pixels = self.check(width, height)?;
        self.credit = self.credit.checked_sub(pixels).ok_or(Error::TooLarge)?;
        Ok(pixels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_refuses() {
        let budget = Budget::new(usize::MAX);
        assert_eq!(budget.check(MAX_SIDE, 4096), Ok(MAX_PIXELS));
        assert_eq!(budget.check(MAX_SIDE, 4097), Err(Error::TooLarge));
        assert_eq!(budget.check(1, MAX_SIDE + 1), Err(Error::TooLarge));
        assert_eq!(budget.check(usize::MAX, usize::MAX), Err(Error::TooLarge));
        assert_eq!(budget.check(0, 5), Err(Error::Malformed));
        assert_eq!(Budget::new(399).check(10, 10), Err(Error::TooLarge));
    }

    #[test]
    fn credit_runs_out_and_comes_back_with_input_or_time() {
        let mut budget = Budget::new(usize::MAX);
        assert_eq!((0..9).filter(|_| budget.claim(8192, 8192).is_ok()).count(), 4);
        budget.earn(1, 0);
        assert_eq!((budget.claim(64, 64), budget.claim(1, 1)), (Ok(4096), Err(Error::TooLarge)));
        budget.earn(0, 8);
        assert!(budget.claim(1920, 1080).is_ok());
    }
}
