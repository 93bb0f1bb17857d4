//! Where a command's result goes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Has `write` fill the file at `path`, or standard output if there is none or it is `-`.
pub fn write_to(
    path: Option<&Path>,
    write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> Result<()> {
    let fill = |sink: &mut dyn Write| {
        let mut out = BufWriter::new(sink);
        write(&mut out)?;
        out.flush()
    };
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => File::create(path)
            .and_then(|mut file| fill(&mut file))
            .with_context(|| format!("cannot write {}", path.display())),
        None => Ok(fill(&mut io::stdout().lock())?),
    }
}
