//! Results, as a table or as JSON.

use serde::Serialize;

/// A whole run.
#[derive(Serialize)]
pub struct Report {
    /// `terminal`, `engine` or `frames`.
    pub mode: &'static str,
    /// What was measured: the terminal, or the GL renderer.
    pub subject: String,
    pub columns: usize,
    pub rows: usize,
    pub results: Vec<Row>,
}

/// One workload or file.
#[derive(Serialize)]
pub struct Row {
    pub name: String,
    #[serde(skip)]
    pub description: &'static str,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Figures {
    Throughput {
        bytes: usize,
        seconds: f64,
        mb_per_second: f64,
        lines_per_second: f64,
    },
    Frames {
        frames: u32,
        median_ms: f64,
        p99_ms: f64,
        /// Drawing an unchanged screen again.
        repaint_ms: f64,
        one_cell_ms: f64,
        draw_calls_per_frame: f64,
    },
}

impl Figures {
    /// The heading and text of each column.
    fn cells(&self) -> Vec<(&'static str, String)> {
        match *self {
            Self::Throughput { mb_per_second, lines_per_second, .. } => {
                let lines =
                    if lines_per_second > 0.0 { format!("{lines_per_second:.0}") } else { "-".into() };
                vec![("MB/s", format!("{mb_per_second:.1}")), ("lines/s", lines)]
            }
            Self::Frames { median_ms, p99_ms, repaint_ms, one_cell_ms, draw_calls_per_frame, .. } => vec![
                ("median ms", format!("{median_ms:.2}")),
                ("p99 ms", format!("{p99_ms:.2}")),
                ("repaint ms", format!("{repaint_ms:.2}")),
                ("1 cell ms", format!("{one_cell_ms:.3}")),
                ("draws", format!("{draw_calls_per_frame:.1}")),
            ],
        }
    }

    fn headline(&self) -> f64 {
        match *self {
            Self::Throughput { mb_per_second, .. } => mb_per_second,
            Self::Frames { median_ms, .. } => median_ms,
        }
    }
}

const MEAN: &str = "geometric mean";

impl Report {
    /// The geometric mean of MB/s, or of the median frame times.
    fn mean(&self) -> f64 {
        let logarithms = self.results.iter().map(|row| row.figures.headline().ln());
        (logarithms.sum::<f64>() / self.results.len() as f64).exp()
    }

    pub fn json(&self) -> serde_json::Result<String> {
        let mut value = serde_json::to_value(self)?;
        value["geometric_mean"] = self.mean().into();
        Ok(format!("{value:#}\n"))
    }

    pub fn table(&self) -> String {
        let width = self.results.iter().map(|row| row.name.chars().count()).fold(MEAN.len(), usize::max);
        let line = |name: &str, cells: Vec<String>, note: &str| {
            let cells: String = cells.iter().map(|cell| format!("{cell:>11}")).collect();
            format!("{name:width$}{cells}   {note}").trim_end().to_owned() + "\n"
        };
        let mut text = format!("{}, {}x{} cells\n\n", self.subject, self.columns, self.rows);
        if let Some(first) = self.results.first() {
            text += &line("", first.figures.cells().iter().map(|cell| cell.0.into()).collect(), "");
        }
        for row in &self.results {
            text += &line(
                &row.name,
                row.figures.cells().into_iter().map(|cell| cell.1).collect(),
                row.description,
            );
        }
        if let [first, _, ..] = &self.results[..] {
            let decimals = if matches!(first.figures, Figures::Frames { .. }) { 2 } else { 1 };
            text += &line(MEAN, vec![format!("{:.decimals$}", self.mean())], "");
        }
        text
    }
}
