//! Image data in a file or in shared memory, named by a program that may be remote.
//!
//! This is the only I/O beneath the terminal core, and it happens only where the user has allowed it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::fs::{Mode, OFlags};
use rustix::shm;

use super::{Error, MAX_DATA_BYTES};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// A file, which stays.
    File,
    /// A file that is deleted after reading, if its path shows that it was made for this.
    TemporaryFile,
    /// A POSIX shared memory object, which is unlinked after reading.
    SharedMemory,
}

/// Reads from `offset` to the end, or `len` bytes if that comes first.
pub fn read(medium: Medium, name: &[u8], offset: u64, len: Option<usize>) -> Result<Vec<u8>, Error> {
    let opened = match medium {
        Medium::SharedMemory => open_shared(name),
        _ => open_file(Path::new(OsStr::from_bytes(name)), medium == Medium::TemporaryFile),
    };
    opened.and_then(|file| read_part(file, offset, len)).map_err(|_| Error::Unreadable)
}

fn open_shared(name: &[u8]) -> io::Result<File> {
    // It is a file name underneath, and a FIFO there would block.
    let flags =
        shm::OFlags::RDONLY | shm::OFlags::from_bits_retain((OFlags::NONBLOCK | OFlags::NOFOLLOW).bits());
    let file = regular(shm::open(name, flags, Mode::empty())?.into())?;
    // An object that cannot be unlinked is no less readable.
    let _ = shm::unlink(name);
    Ok(file)
}

fn open_file(path: &Path, temporary: bool) -> io::Result<File> {
    let path = path.canonicalize()?;
    // Merely opening a device can act on it, and the kernel's own files can block or be used up by reading.
    let is_special =
        ["/proc", "/sys", "/dev"].iter().any(|root| path.starts_with(root)) && !path.starts_with("/dev/shm");
    if is_special || !path.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOFOLLOW | OFlags::NOCTTY | OFlags::CLOEXEC;
    let file = regular(rustix::fs::open(&path, flags, Mode::empty())?.into())?;
    if temporary && is_disposable(&path) {
        let _ = fs::remove_file(&path);
    }
    Ok(file)
}

/// Checks what was opened, which need not be what the name meant a moment before.
fn regular(file: File) -> io::Result<File> {
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::ErrorKind::InvalidInput.into()) }
}

fn is_disposable(path: &Path) -> bool {
    let folders = ["/tmp".into(), "/dev/shm".into(), std::env::temp_dir()];
    path.to_string_lossy().contains("tty-graphics-protocol")
        && folders
            .iter()
            .filter_map(|folder| folder.canonicalize().ok())
            .any(|folder| path.starts_with(folder))
}

fn read_part(mut file: File, offset: u64, len: Option<usize>) -> io::Result<Vec<u8>> {
    let len = file.metadata()?.len().saturating_sub(offset).min(len.map_or(u64::MAX, |len| len as u64));
    if len > MAX_DATA_BYTES as u64 {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut data = Vec::with_capacity(len as usize);
    file.seek(SeekFrom::Start(offset))?;
    file.take(len).read_to_end(&mut data)?;
    Ok(data)
}
