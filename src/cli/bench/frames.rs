//! The renderer's frame times, with no window. Each runs from taking the snapshot until the GPU is done.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::report::Figures;
use crate::config::{Appearance, Config};
use crate::font::Fonts;
use crate::grid::Size;
use crate::render::{Offscreen, Scene};
use crate::term::{Snapshot, Terminal};

/// Output between two frames, for each cell: enough to replace the screen even in 24-bit colour.
const BYTES_A_CELL: usize = 40;
/// Of the time, the part for each of the two smaller measures.
const SHARE: f32 = 0.15;

struct Bench {
    offscreen: Offscreen,
    fonts: Fonts,
    terminal: Terminal,
    snapshot: Snapshot,
    padding: u32,
    draws: u32,
    draw_calls: u64,
}

/// The GL driver's description, and its figures for `output`.
pub fn measure(config: &Config, size: Size, output: &[u8], budget: Duration) -> Result<(String, Figures)> {
    let mut bench = Bench {
        offscreen: Offscreen::new(config)?,
        fonts: Fonts::new(&config.font, 1.0),
        terminal: Terminal::new(size, config.terminal_options(Appearance::Dark)),
        snapshot: Snapshot::default(),
        padding: config.window.padding.round() as u32,
        draws: 0,
        draw_calls: 0,
    };
    let metrics = bench.fonts.metrics();
    bench.terminal.set_cell_size(metrics.cell_width as usize, metrics.cell_height as usize);
    // The first frame compiles the shaders.
    bench.time(Duration::ZERO, |_| {})?;

    let mut slices = output.chunks(size.columns * size.rows * BYTES_A_CELL).cycle();
    let full = bench.time(budget.mul_f32(1.0 - 2.0 * SHARE), |bench| {
        bench.terminal.feed(slices.next().unwrap_or_default());
        drop((bench.terminal.take_replies(), bench.terminal.take_events()));
        bench.offscreen.renderer().invalidate();
    })?;
    let repaint = bench.time(budget.mul_f32(SHARE), |bench| bench.offscreen.renderer().invalidate())?;
    // CAN ends any sequence that the last slice cut.
    let mut letters = [b"\x18\x1b[m\x1b[Ha", b"\x18\x1b[m\x1b[Hb"].into_iter().cycle();
    let one_cell =
        bench.time(budget.mul_f32(SHARE), |bench| bench.terminal.feed(letters.next().expect("it cycles")))?;

    let milliseconds =
        |times: &[Duration], percentile: usize| times[times.len() * percentile / 100].as_secs_f64() * 1000.0;
    let figures = Figures::Frames {
        frames: full.len() as u32,
        median_ms: milliseconds(&full, 50),
        p99_ms: milliseconds(&full, 99),
        repaint_ms: milliseconds(&repaint, 50),
        one_cell_ms: milliseconds(&one_cell, 50),
        draw_calls_per_frame: bench.draw_calls as f64 / f64::from(bench.draws),
    };
    Ok((bench.offscreen.description()?, figures))
}

impl Bench {
    /// Draws a frame after each `change`, at least once and until `budget` is spent. The times are sorted.
    fn time(&mut self, budget: Duration, mut change: impl FnMut(&mut Self)) -> Result<Vec<Duration>> {
        let (deadline, mut times) = (Instant::now() + budget, Vec::new());
        while times.is_empty() || Instant::now() < deadline {
            change(self);
            let start = Instant::now();
            self.terminal.capture(&mut self.snapshot);
            let scene = Scene::around(&self.snapshot, &self.fonts, self.padding);
            let painted = self.offscreen.draw(&scene, &mut self.fonts)?;
            times.push(start.elapsed());
            if !painted.is_empty() {
                self.draws += 1;
                self.draw_calls += self.offscreen.renderer().stats().draw_calls;
            }
        }
        times.sort_unstable();
        Ok(times)
    }
}
