//! `quadrat fonts`: the monospace families, or the font that draws each cluster of a text.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::config::{Source, warn_of};
use crate::font::{self, FontStyle, Fonts};
use crate::unicode;

#[derive(clap::Args)]
pub struct Args {
    /// Say which font draws each character of this text, and list no families
    text: Option<String>,
    /// Look the text up in bold
    #[arg(long, requires = "text")]
    bold: bool,
    /// Look the text up in italics
    #[arg(long, requires = "text")]
    italic: bool,
    #[command(flatten)]
    source: Source,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    let Some(text) = args.text else {
        writeln!(out, "{} (built in)", font::BUILT_IN_FAMILY)?;
        for family in font::monospace_families() {
            writeln!(out, "{}", family.replace(char::is_control, ""))?;
        }
        return Ok(ExitCode::SUCCESS);
    };
    let loaded = args.source.load();
    let mut fonts = Fonts::new(&loaded.config.font, 1.0);
    warn_of(&loaded.problems);
    warn_of(fonts.problems());
    let style = FontStyle { bold: args.bold, italic: args.italic };
    for (cluster, width) in unicode::clusters(&text) {
        let mut glyphs = Vec::new();
        fonts.shape_text(cluster, style, &mut glyphs);
        let origin = glyphs.first().map_or_else(|| "blank".into(), |glyph| fonts.describe(glyph.key));
        let codes: Vec<_> =
            cluster.chars().map(|character| format!("U+{:04X}", u32::from(character))).collect();
        let (shown, width) = if cluster.contains(char::is_control) { ("", 0) } else { (cluster, width) };
        writeln!(out, "{shown}{:pad$}{:<8} {origin}", "", codes.join(" "), pad = 4 - width)?;
    }
    Ok(ExitCode::SUCCESS)
}
