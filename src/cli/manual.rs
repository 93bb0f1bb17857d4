//! `quadrat generate`: manual pages and shell completions, made from the command line and the schema.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Inline, Roff, bold, line_break, roman};

use crate::config::reference;

const SOURCE: &str = concat!("quadrat ", env!("CARGO_PKG_VERSION"));

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Write the manual pages
    Man {
        /// Where to put man1 and man5, such as ~/.local/share/man
        directory: PathBuf,
    },
    /// Print a shell's completions
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// `program` is the whole command line.
pub fn run(args: Args, mut program: clap::Command) -> anyhow::Result<ExitCode> {
    match args.what {
        What::Man { directory } => {
            write_pages(program, &directory)
                .with_context(|| format!("cannot write to {}", directory.display()))?;
        }
        What::Completions { shell } => {
            // Given a closed pipe, the generator would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut program, "quadrat", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn write_pages(program: clap::Command, directory: &Path) -> io::Result<()> {
    let (commands, formats) = (directory.join("man1"), directory.join("man5"));
    fs::create_dir_all(&commands)?;
    fs::create_dir_all(&formats)?;
    let mut program = program.disable_help_subcommand(true);
    program.build();
    write_command_pages(&program, &commands)?;
    fs::write(formats.join("quadrat.toml.5"), configuration_page().render())
}

fn write_command_pages(command: &clap::Command, directory: &Path) -> io::Result<()> {
    let page = Man::new(command.clone()).source(SOURCE);
    let mut text = Vec::new();
    page.render(&mut text)?;
    let others =
        if command.get_name() == "quadrat" { "`quadrat.toml`(5)" } else { "`quadrat`(1), `quadrat.toml`(5)" };
    text.extend(Roff::new().control("SH", ["SEE ALSO"]).text(marked_up(others)).to_roff().bytes());
    fs::write(directory.join(page.get_filename()), text)?;
    let mut shown = command.get_subcommands().filter(|inner| !inner.is_hide_set());
    shown.try_for_each(|inner| write_command_pages(inner, directory))
}

/// Makes what is between backquotes bold.
fn marked_up(text: &str) -> Vec<Inline> {
    let pieces = text.split('`').enumerate().filter(|(_, piece)| !piece.is_empty());
    pieces.map(|(index, piece)| if index % 2 == 1 { bold(piece) } else { roman(piece) }).collect()
}

fn configuration_page() -> Roff {
    let mut page = Roff::new();
    page.control("TH", ["quadrat.toml", "5", " ", SOURCE]);
    page.control("SH", ["NAME"]).text([roman("quadrat.toml - the configuration of quadrat")]);
    page.control("SH", ["DESCRIPTION"]).text(marked_up(
        "quadrat reads `$XDG_CONFIG_HOME/quadrat/quadrat.toml`, which is usually \
         `~/.config/quadrat/quadrat.toml`, and applies it again whenever it is saved. \
         Every setting is optional. `quadrat config default` prints a file to start from, and \
         `quadrat config check` reports mistakes.",
    ));
    page.control("SH", ["SETTINGS"]);
    for table in reference::tables() {
        if !table.name.is_empty() {
            page.control("SS", [format!("[{}]", table.name).as_str()]).text(marked_up(&table.description));
        }
        for key in table.keys {
            let default = key.default.map_or(" (unset)".into(), |default| format!(" = {default}"));
            page.control("TP", []).text([bold(key.name), roman(default)]);
            page.text(marked_up(&format!("{} Takes {}.", key.description, key.takes)));
        }
    }
    page.control("SH", ["ACTIONS"]);
    for command in reference::commands() {
        let mut text = marked_up(command.description);
        if !command.chords.is_empty() {
            text.extend([line_break(), roman(format!("Keys: {}", command.chords.join("  ")))]);
        }
        page.control("TP", []).text([bold(command.usage)]).text(text);
    }
    page.control("SH", ["SEE ALSO"])
        .text(marked_up("`quadrat`(1), `quadrat-config`(1), `quadrat-themes`(1)"));
    page
}
