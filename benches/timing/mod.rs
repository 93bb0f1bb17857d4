//! Timing and printing, for the benchmarks that report milliseconds.

use std::time::{Duration, Instant};

/// How long `work` takes. What it returns is dropped outside the timing.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let _kept = work();
    start.elapsed()
}

/// The middle one of `rounds` results. Each round is told its number.
pub fn median<T: Ord>(rounds: usize, round: impl FnMut(usize) -> T) -> T {
    let mut results: Vec<_> = (0..rounds).map(round).collect();
    results.sort();
    results.swap_remove(rounds / 2)
}

/// Prints a line of the table: the time at the usual size, then any at ten times that.
pub fn report<const N: usize>(name: &str, times: [Duration; N]) {
    let columns = times.map(|time| format!("{:>10.3} ms", time.as_secs_f64() * 1000.0));
    println!("  {name:<48}{}", columns.concat());
}
