//! An image's frames, and which of them shows at a given time. Times are in milliseconds.

use std::sync::Arc;

use super::{Budget, Error, Pixels};

const MAX_FRAMES: usize = 4096;
/// What a frame is counted as at least, so that a host of tiny ones stays within the quota too.
const MIN_FRAME_BYTES: usize = 256;

/// Whether frames follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    /// The current frame stays.
    Stopped,
    /// The last frame stays until there is another.
    Loading,
    /// The first frame follows the last.
    Looping,
}

#[derive(Debug)]
struct Frame {
    pixels: Arc<Pixels>,
    /// How long it shows. A frame with no gap is skipped.
    gap: u64,
}

/// Where playback has got to.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    frame: usize,
    /// When that frame came up.
    since: u64,
    /// How often the first frame has followed the last.
    laps: u64,
}

/// One or more frames of one size. What shows is worked out from the time, so nothing runs while it is hidden.
#[derive(Debug)]
pub struct Animation {
    frames: Vec<Frame>,
    playback: Playback,
    /// How often to play all frames; endlessly if absent.
    plays: Option<u64>,
    progress: Progress,
}

impl From<Pixels> for Animation {
    /// A still image.
    fn from(pixels: Pixels) -> Self {
        let frames = vec![Frame { pixels: Arc::new(pixels), gap: 0 }];
        Self { frames, playback: Playback::Stopped, plays: None, progress: Progress::default() }
    }
}

impl Animation {
    /// The memory that it counts for.
    pub fn bytes(&self) -> usize {
        self.frames.len() * self.frame_bytes()
    }

    fn frame_bytes(&self) -> usize {
        size_of_val(self.first().data()).max(MIN_FRAME_BYTES)
    }

    /// How many frames there are.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// The first frame, whose size all have.
    pub fn first(&self) -> &Arc<Pixels> {
        &self.frames[0].pixels
    }

    /// A frame, counted from zero.
    pub fn frame(&self, index: usize) -> Option<&Arc<Pixels>> {
        self.frames.get(index).map(|frame| &frame.pixels)
    }

    /// A frame to change. It is copied first if anything else holds it.
    pub fn frame_mut(&mut self, index: usize) -> Option<&mut Pixels> {
        self.frames.get_mut(index).map(|frame| Arc::make_mut(&mut frame.pixels))
    }

    /// Pays for one more frame, if there is room for it.
    pub fn claim_frame(&self, budget: &mut Budget) -> Result<(), Error> {
        if self.frames.len() == MAX_FRAMES || self.bytes() + self.frame_bytes() > budget.quota_bytes() {
            return Err(Error::TooLarge);
        }
        budget.claim(self.first().width(), self.first().height()).map(drop)
    }

    /// Adds a frame of the same size, after [`Self::claim_frame`].
    pub fn push(&mut self, pixels: Pixels, gap: u64) {
        debug_assert_eq!(pixels.region(), self.first().region());
        self.frames.push(Frame { pixels: Arc::new(pixels), gap });
    }

    /// Removes a frame, unless it is the only one.
    pub fn remove(&mut self, index: usize) {
        if self.frames.len() > 1 && index < self.frames.len() {
            self.frames.remove(index);
            let current = self.progress.frame;
            self.progress.frame = (current - usize::from(current > index)).min(self.frames.len() - 1);
        }
    }

    /// Sets how long a frame shows.
    pub fn set_gap(&mut self, index: usize, gap: u64) {
        if let Some(frame) = self.frames.get_mut(index) {
            frame.gap = gap;
        }
    }

    /// Sets how often all frames are played; endlessly if absent.
    pub fn set_plays(&mut self, plays: Option<u64>) {
        self.plays = plays;
    }

    /// Starts or stops playing, and counts plays afresh.
    pub fn set_playback(&mut self, playback: Playback, now: u64) {
        if std::mem::replace(&mut self.playback, playback) == Playback::Stopped {
            self.progress.since = now;
        }
        self.progress.laps = 0;
    }

    /// Goes to a frame.
    pub fn seek(&mut self, index: usize, now: u64) {
        if index < self.frames.len() {
            (self.progress.frame, self.progress.since) = (index, now);
        }
    }

    /// Fixes what has been played so far. Call it before a change, which would otherwise rewrite the past.
    pub fn catch_up(&mut self, now: u64) {
        self.progress = self.progress_at(now).0;
    }

    /// The frame that shows at `now`, and how long until another does.
    pub fn shown(&self, now: u64) -> (&Arc<Pixels>, Option<u64>) {
        let (progress, wait) = self.progress_at(now);
        (&self.frames[progress.frame].pixels, wait)
    }

    fn progress_at(&self, now: u64) -> (Progress, Option<u64>) {
        let Progress { frame, since, laps } = self.progress;
        if self.playback == Playback::Stopped {
            return (self.progress, None);
        }
        let Some(last) = self.frames.iter().rposition(|frame| frame.gap > 0) else {
            return (Progress { since: now, ..self.progress }, None);
        };
        let duration = |frames: &[Frame]| frames.iter().map(|frame| frame.gap).sum::<u64>();
        let (lap, played) =
            (duration(&self.frames), duration(&self.frames[..frame]) + now.saturating_sub(since));
        let spare_laps = match self.playback {
            Playback::Looping => self.plays.map_or(u64::MAX, |plays| plays.saturating_sub(laps + 1)),
            _ => 0,
        };
        let new_laps = (played / lap).min(spare_laps);
        let (mut frame, mut into) = (0, played - new_laps * lap);
        while frame < last && into >= self.frames[frame].gap {
            into -= self.frames[frame].gap;
            frame += 1;
        }
        // Time spent waiting at the end does not count towards frames that come later.
        let (gap, into) = (self.frames[frame].gap, into.min(self.frames[frame].gap));
        let goes_on = frame < last || (new_laps < spare_laps && gap < lap);
        (
            Progress { frame, since: now.saturating_sub(into), laps: laps + new_laps },
            goes_on.then_some(gap - into),
        )
    }
}
