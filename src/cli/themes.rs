//! `quadrat themes`: preview colour themes, in 24-bit colour, without changing the terminal's own.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use crate::config::{BuiltInTheme, Theme};
use crate::grid::Rgb;

#[derive(clap::Args)]
pub struct Args {
    /// Themes to show at length, by name or path. Without any, each built-in theme gets a line
    #[arg(value_name = "THEME")]
    themes: Vec<String>,
    /// Print only the names, as when the output is not a terminal
    #[arg(long, conflicts_with = "themes")]
    names: bool,
    /// Show the colours even when the output is not a terminal
    #[arg(long, conflicts_with = "names")]
    color: bool,
}

const SAMPLE_WIDTH: usize = 56;
const RESET: &str = "\x1b[0m";

/// Lines of text, in pieces with a palette colour or the foreground.
const SAMPLE: &[&[(Option<usize>, &str)]] = &[
    &[],
    &[(Some(4), "~/quadrat "), (Some(5), "main "), (Some(2), "$ "), (None, "git diff")],
    &[(Some(6), "@@ -1,2 +1,2 @@ "), (None, "fn draw()")],
    &[(Some(1), "-    for cell in grid { draw(cell) }")],
    &[(Some(2), "+    draw_instanced(grid)")],
    &[(Some(3), "warning"), (None, ": unused import "), (Some(8), "// a comment")],
    &[],
];

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    for name in &args.themes {
        write!(out, "{}", sample(name, &load(name)?))?;
    }
    if args.themes.is_empty() {
        let in_color = args.color || (out.is_terminal() && !args.names);
        for theme in BuiltInTheme::ALL {
            let line = if in_color { summary(theme, &load(theme.name)?) } else { theme.name.into() };
            writeln!(out, "{line}")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn load(name: &str) -> anyhow::Result<Theme> {
    Theme::load(name).map_err(anyhow::Error::msg)
}

fn pen(foreground: Rgb, background: Rgb) -> String {
    let channels = |Rgb { r, g, b }| format!("2;{r};{g};{b}");
    format!("\x1b[38;{};48;{}m", channels(foreground), channels(background))
}

fn swatches(colors: &[Rgb], background: Rgb, swatch: &str) -> String {
    colors.iter().map(|&color| pen(color, background) + swatch).collect()
}

fn summary(built_in: &BuiltInTheme, Theme { palette, .. }: &Theme) -> String {
    let plain = pen(palette.foreground, palette.background);
    let colors = swatches(&palette.indexed[..16], palette.background, "■");
    format!("{plain} {:<21}{colors} {RESET} {}", built_in.name, built_in.credit())
}

fn sample(name: &str, Theme { palette, .. }: &Theme) -> String {
    let plain = pen(palette.foreground, palette.background);
    let line =
        |content: String, width: usize| format!("{plain}  {content}{:1$}{RESET}\n", "", SAMPLE_WIDTH - width);
    let mut text = match BuiltInTheme::find(name) {
        Some(theme) => format!("{}: {}\n", theme.name, theme.credit()),
        None => format!("{name}\n"),
    };
    for pieces in SAMPLE {
        let color = |index: Option<usize>| index.map_or(palette.foreground, |index| palette.indexed[index]);
        let painted = pieces.iter().map(|&(index, piece)| pen(color(index), palette.background) + piece);
        text += &line(painted.collect(), pieces.iter().map(|(_, piece)| piece.len()).sum());
    }
    for colors in palette.indexed[..16].chunks(8) {
        text += &line(swatches(colors, palette.background, "█████ "), 6 * colors.len());
    }
    text + &line(String::new(), 0)
}
