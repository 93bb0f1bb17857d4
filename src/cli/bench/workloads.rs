//! Seeded imitations of what people pour into a terminal.
//!
//! Lines end in CR LF, as they do when they leave a PTY.

use std::fmt::{Result, Write};

use crate::grid::Size;

/// A kind of output.
pub struct Workload {
    /// Its name on the command line and in results.
    pub name: &'static str,
    /// What it imitates.
    pub description: &'static str,
    /// Appends a line or a frame.
    step: fn(&mut Generator) -> Result,
}

/// Every workload.
pub const ALL: &[Workload] = &[
    Workload { name: "log", description: "a server's log", step: log },
    Workload { name: "short-lines", description: "numbers and file names", step: short_lines },
    Workload { name: "long-lines", description: "JSON that wraps", step: long_lines },
    Workload { name: "color", description: "a compiler's coloured messages", step: color },
    Workload { name: "scripts", description: "nine scripts, and emoji", step: scripts },
    Workload { name: "editor", description: "paging through highlighted code", step: editor },
    Workload { name: "video", description: "24-bit half blocks", step: video },
    Workload { name: "region", description: "scrolling between fixed bars", step: region },
    Workload { name: "synchronized", description: "a dashboard's atomic redraws", step: synchronized },
];

impl Workload {
    /// At least `bytes` of output for a screen of `size`, in whole lines or frames. Equal arguments give equal output.
    pub fn generate(&self, size: Size, bytes: usize, seed: u64) -> Vec<u8> {
        let mut generator = Generator { out: String::with_capacity(bytes), size, state: seed, steps: 0 };
        while generator.out.len() < bytes {
            (self.step)(&mut generator).expect("writing to a string cannot fail");
            generator.steps += 1;
        }
        generator.out.into_bytes()
    }
}

const WORDS: &[&str] = &[
    "request",
    "cache",
    "worker",
    "index",
    "session",
    "buffer",
    "timeout",
    "retry",
    "a",
    "of",
    "to",
    "the",
    "for",
    "connection",
    "parse",
    "token",
    "queue",
    "shard",
    "commit",
    "value",
    "error",
    "configuration",
    "id",
    "user",
    "stream",
    "closed",
    "ready",
    "from",
    "with",
    "handler",
    "path",
    "node",
];

const PHRASES: &[&[&str]] = &[
    &["größer", "déjà", "mañana", "żółć", "tie\u{302}\u{301}ng", "and", "plain", "words"],
    &["привет", "терминал", "строка", "быстро", "и", "окно"],
    &["γειά", "κόσμε", "γραμμή", "παράθυρο"],
    &["终端模拟器", "你好", "世界", "正在编译", "文件已保存。"],
    &["こんにちは", "ターミナル", "の", "画面を", "更新します。"],
    &["안녕하세요", "터미널", "화면을", "그립니다"],
    &["مرحبا", "بالعالم", "نافذة", "سطر"],
    &["नमस्ते", "दुनिया", "पंक्ति", "खिड़की"],
    &["สวัสดี", "หน้าต่าง", "บรรทัด"],
    &["🚀", "✅", "🎉", "👍🏽", "❤\u{fe0f}", "🇯🇵", "👩\u{200d}💻", "done"],
];

struct Generator {
    out: String,
    size: Size,
    state: u64,
    steps: usize,
}

impl Generator {
    /// A number below `limit`, by SplitMix64.
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit.max(1) as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Words that fit in `width` columns, each after a space and one of `styles`.
    fn words(&mut self, mut width: usize, styles: &[&str]) -> Result {
        loop {
            let (word, style) = (self.pick(WORDS), self.pick(styles));
            let Some(left) = width.checked_sub(word.len() + 1) else { return Ok(()) };
            width = left;
            write!(self.out, " {style}{word}")?;
        }
    }

    fn prose(&mut self, least: usize, most: usize) -> Result {
        let width = least + self.below(most.saturating_sub(least));
        self.words(width, &[""])
    }
}

fn log(g: &mut Generator) -> Result {
    let (minute, second, millisecond) = (g.steps / 6000 % 60, g.steps / 100 % 60, g.steps % 100 * 10);
    let (level, module) = (g.pick(&["INFO ", "INFO ", "DEBUG", "WARN "]), g.pick(WORDS));
    write!(g.out, "2025-03-14T09:{minute:02}:{second:02}.{millisecond:03}Z {level} {module}:")?;
    g.prose(15, 70)?;
    let elapsed = g.below(900);
    write!(g.out, " elapsed={elapsed}ms\r\n")
}

fn short_lines(g: &mut Generator) -> Result {
    let (name, extension) = (g.pick(WORDS), g.pick(&["", ".c", ".rs", ".json"]));
    if g.steps % 2000 < 1000 {
        write!(g.out, "{}\r\n", g.steps)
    } else {
        write!(g.out, "{name}{extension}\r\n")
    }
}

fn long_lines(g: &mut Generator) -> Result {
    write!(g.out, "{{\"id\":{}", g.steps)?;
    for _ in 0..20 + g.below(200) {
        let (key, word, number) = (g.pick(WORDS), g.pick(WORDS), g.below(1 << 30));
        write!(g.out, ",\"{key}\":[\"{word}\",{number}]")?;
    }
    write!(g.out, "}}\r\n")
}

fn color(g: &mut Generator) -> Result {
    let (color, label) = g.pick(&[(32, "Compiling"), (32, "Checking"), (33, "warning"), (31, "error")]);
    let (file, line) = (g.pick(WORDS), g.below(999));
    write!(
        g.out,
        "\x1b[1m\x1b[{color}m{label:>12}\x1b[0m \x1b[38;5;12msrc/{file}.rs\x1b[0m:\x1b[2m{line}\x1b[22m"
    )?;
    let width = 10 + g.below(60);
    g.words(width, &["", "", "", "", "\x1b[m", "\x1b[1m", "\x1b[36m", "\x1b[0;4m"])?;
    write!(g.out, "\x1b[0m\r\n")
}

fn scripts(g: &mut Generator) -> Result {
    let phrases = g.pick(PHRASES);
    for _ in 0..3 + g.below(12) {
        let word = g.pick(phrases);
        write!(g.out, "{word} ")?;
    }
    write!(g.out, "\r\n")
}

fn editor(g: &mut Generator) -> Result {
    const SYNTAX: &[&str] =
        &["", "", "\x1b[m", "\x1b[38;5;176m", "\x1b[38;5;114m", "\x1b[1;34m", "\x1b[38;2;229;192;123m"];
    let Size { columns, rows } = g.size;
    write!(g.out, "\x1b[?25l")?;
    for row in 1..rows {
        let (number, indent) = ((g.steps * rows + row) % 10_000, 4 * g.below(4));
        write!(g.out, "\x1b[{row};1H\x1b[38;5;242m{number:4}\x1b[m{:indent$}", "")?;
        let width = g.below(columns.min(100).saturating_sub(4 + indent));
        g.words(width, SYNTAX)?;
        write!(g.out, "\x1b[m\x1b[K")?;
    }
    let (row, column) = (1 + g.below(rows), 1 + g.below(columns));
    let status = format!(" NORMAL {row}:{column}");
    write!(g.out, "\x1b[{rows};1H\x1b[7m{status:0$.0$}\x1b[m\x1b[{row};{column}H\x1b[?25h", columns - 1)
}

fn video(g: &mut Generator) -> Result {
    for row in 0..g.size.rows {
        write!(g.out, "\x1b[{};1H", row + 1)?;
        for x in 0..g.size.columns {
            for (layer, y) in [("\x1b[38", 2 * row), (";48", 2 * row + 1)] {
                // Moving gradients with grain, so that neighbours are seldom equal.
                let [r, green, b] =
                    [2 * x + g.steps, 3 * y + 2 * g.steps, x + y].map(|v| (v + g.below(9)) % 256);
                write!(g.out, "{layer};2;{r};{green};{b}")?;
            }
            write!(g.out, "m▀")?;
        }
    }
    write!(g.out, "\x1b[m")
}

fn region(g: &mut Generator) -> Result {
    let Size { columns, rows } = g.size;
    let (bottom, backwards) = (rows.max(4) - 1, g.below(4) == 0);
    write!(g.out, "\x1b[2;{bottom}r\x1b[{};1H", if backwards { 2 } else { bottom })?;
    for _ in 0..1 + g.below(40) {
        g.out.push_str(if backwards { "\r\x1bM" } else { "\r\n" });
        g.prose(0, columns.min(100))?;
    }
    write!(g.out, "\x1b[r\x1b[{rows};1H\x1b[30;42m {} \x1b[K\x1b[m", g.steps)
}

fn synchronized(g: &mut Generator) -> Result {
    let Size { columns, rows } = g.size;
    let bar = columns / 3;
    write!(g.out, "\x1b[?2026h\x1b[H╭{}╮", "─".repeat(columns.saturating_sub(2)))?;
    for row in 2..=rows {
        let (filled, color) = (g.below(bar + 1), 31 + g.below(6));
        let (full, empty) = ("█".repeat(filled), "░".repeat(bar - filled));
        write!(
            g.out,
            "\x1b[{row};1H\x1b[2K│ \x1b[{color}m{full}\x1b[90m{empty}\x1b[m{:4}%",
            100 * filled / bar.max(1)
        )?;
        g.prose(0, bar)?;
        write!(g.out, "\x1b[{columns}G│")?;
    }
    write!(g.out, "\x1b[?2026l")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_depends_on_the_seed_alone_at_any_size() {
        for workload in ALL {
            for size in [Size::new(1, 1), Size::new(120, 40)] {
                let [first, again, other] = [1, 1, 2].map(|seed| workload.generate(size, 20_000, seed));
                assert!(first.len() >= 20_000 && first == again, "{}", workload.name);
                assert!(first != other || size.rows == 1, "{}", workload.name);
            }
        }
    }
}
