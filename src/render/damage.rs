//! Which pixels must be painted again, in a buffer of a given age.

use std::collections::VecDeque;

use super::geometry::Rect;

/// Swap chains are seldom longer.
const REMEMBERED_FRAMES: usize = 4;

/// What changed in the frame to come, and in the last few.
#[derive(Default)]
pub struct Damage {
    pending: Vec<Rect>,
    /// The newest first.
    past: VecDeque<Vec<Rect>>,
}

impl Damage {
    pub fn add(&mut self, area: Rect) {
        match self.pending.last_mut() {
            _ if area.is_empty() => {}
            Some(last) if share_a_band(*last, area) => *last = last.union(area),
            _ => self.pending.push(area),
        }
    }

    /// Whether the frame to come differs from the last. Keeps the list short while nothing is drawn.
    pub fn settle(&mut self) -> bool {
        merge_into_bands(&mut self.pending);
        !self.pending.is_empty()
    }

    /// Ends the frame. Gives what to paint in a buffer that is `age` frames old, or of unknown content at 0,
    /// as rectangles that do not overlap.
    pub fn take(&mut self, age: u32, window: Rect) -> Vec<Rect> {
        self.past.push_front(std::mem::take(&mut self.pending));
        self.past.truncate(REMEMBERED_FRAMES);
        if !(1..=self.past.len()).contains(&(age as usize)) {
            return vec![window];
        }
        let changed = self.past.iter().take(age as usize).flatten().map(|area| area.intersection(window));
        let mut bands: Vec<_> = changed.filter(|area| !area.is_empty()).collect();
        merge_into_bands(&mut bands);
        // Software GL clears a whole buffer ten times as fast as it fills a part with a quad.
        let pixels = |area: &Rect| i64::from(area.width) * i64::from(area.height);
        if bands.iter().map(pixels).sum::<i64>() * 2 > pixels(&window) { vec![window] } else { bands }
    }
}

fn share_a_band(one: Rect, other: Rect) -> bool {
    one.y <= other.bottom() && other.y <= one.bottom()
}

/// Leaves rectangles that lie one above the other.
fn merge_into_bands(areas: &mut Vec<Rect>) {
    areas.sort_unstable_by_key(|area| area.y);
    areas.dedup_by(|next, band| {
        let joins = share_a_band(*band, *next);
        if joins {
            *band = band.union(*next);
        }
        joins
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: Rect = Rect::new(0, 0, 100, 100);

    fn repainted_at(age: u32) -> Vec<Rect> {
        let mut damage = Damage::default();
        for earlier in [Rect::new(0, 90, 5, 20), Rect::new(10, 10, 5, 5)] {
            damage.add(earlier);
            damage.take(1, WINDOW);
        }
        damage.add(Rect::new(20, 12, 5, 5));
        damage.take(age, WINDOW)
    }

    #[test]
    fn an_older_buffer_also_gets_what_it_missed() {
        assert_eq!(repainted_at(1), [Rect::new(20, 12, 5, 5)]);
        assert_eq!(repainted_at(2), [Rect::new(10, 10, 15, 7)]);
        assert_eq!(repainted_at(3), [Rect::new(10, 10, 15, 7), Rect::new(0, 90, 5, 10)]);
    }

    #[test]
    fn a_buffer_of_unknown_or_forgotten_content_is_painted_whole() {
        assert_eq!([repainted_at(0), repainted_at(4)], [[WINDOW], [WINDOW]]);
    }
}
