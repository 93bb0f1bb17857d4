//! The socket's file: private from the start, and removed only when it is known to be ours or dead.

use std::fs;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use rustix::fs::{Mode, fchmod};
use rustix::io::Errno;
use rustix::net::{
    AddressFamily, SocketAddrUnix, SocketFlags, SocketType, bind, connect, listen, socket_with,
};

const BACKLOG: i32 = 128;

/// The process's socket, for when a library ends the process: Xlib does, once its server has gone.
static AT_EXIT: OnceLock<SocketFile> = OnceLock::new();

/// Removes the file when dropped or at exit, unless something else has taken its place.
pub(super) struct SocketFile {
    /// Absolute, for programs in other directories.
    pub path: PathBuf,
    /// Device and inode.
    identity: (u64, u64),
}

impl SocketFile {
    pub fn listen(path: &Path) -> Result<(Self, UnixListener)> {
        let absolute = std::path::absolute(path)?;
        let address = SocketAddrUnix::new(path).context("a socket's path holds at most 108 bytes")?;
        let socket = new_socket(SocketFlags::empty())?;
        // On Linux the file takes the socket's mode, so there is no moment at which others could connect.
        fchmod(&socket, Mode::RUSR | Mode::WUSR)?;
        match bind(&socket, &address) {
            Err(Errno::ADDRINUSE) => {
                remove_stale(path, &address)?;
                bind(&socket, &address)?;
            }
            outcome => outcome?,
        }
        listen(&socket, BACKLOG)?;
        let file = Self { identity: identity(path)?, path: absolute };
        AT_EXIT.get_or_init(|| {
            // SAFETY: the function takes nothing, and cannot unwind.
            unsafe { libc::atexit(remove_at_exit) };
            Self { path: file.path.clone(), identity: file.identity }
        });
        Ok((file, socket.into()))
    }

    fn remove(&self) {
        if identity(&self.path).is_ok_and(|present| present == self.identity) {
            // What stays behind is stale, and the next terminal replaces it.
            let _ = fs::remove_file(&self.path);
        }
    }
}

impl Drop for SocketFile {
    fn drop(&mut self) {
        self.remove();
    }
}

extern "C" fn remove_at_exit() {
    AT_EXIT.get().into_iter().for_each(SocketFile::remove);
}

fn new_socket(flags: SocketFlags) -> Result<OwnedFd> {
    Ok(socket_with(AddressFamily::UNIX, SocketType::STREAM, flags | SocketFlags::CLOEXEC, None)?)
}

fn identity(path: &Path) -> Result<(u64, u64)> {
    let metadata = path.symlink_metadata()?;
    Ok((metadata.dev(), metadata.ino()))
}

/// Removes a socket of this user's on which nobody listens.
fn remove_stale(path: &Path, address: &SocketAddrUnix) -> Result<()> {
    let metadata = path.symlink_metadata()?;
    ensure!(metadata.file_type().is_socket(), "it exists, and is not a socket");
    ensure!(metadata.uid() == rustix::process::geteuid().as_raw(), "it belongs to another user");
    let answer = connect(new_socket(SocketFlags::NONBLOCK)?, address);
    ensure!(answer == Err(Errno::CONNREFUSED), "another program is listening there");
    Ok(fs::remove_file(path)?)
}
