//! What depends on Linux: looking into other processes, and starting them with a clean slate.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, io, thread};

use rustix::process::Pid;

/// How far descriptors are searched on kernels without `close_range`, which came in 5.11.
const DESCRIPTOR_SEARCH_LIMIT: libc::c_int = 4096;

/// The program in the foreground of a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Process {
    /// Its process id.
    pub id: u32,
    /// Its short name, as `ps` shows it.
    pub name: String,
    /// Its working directory, unless it belongs to another user or has been removed.
    pub directory: Option<PathBuf>,
    /// Whether it is the program that quadrat started, rather than a job of that program's.
    pub is_child: bool,
}

impl Process {
    pub(super) fn inspect(id: u32, is_child: bool) -> Option<Self> {
        let name = fs::read(format!("/proc/{id}/comm")).ok()?;
        Some(Self {
            id,
            name: String::from_utf8_lossy(name.trim_ascii_end()).into_owned(),
            directory: fs::read_link(format!("/proc/{id}/cwd")).ok().filter(|path| path.is_dir()),
            is_child,
        })
    }
}

/// The oldest descendant of `ancestor` that is in the process group `group`.
pub(super) fn descendant_in_group(ancestor: u32, group: u32) -> Option<u32> {
    let children = fs::read_to_string(format!("/proc/{ancestor}/task/{ancestor}/children")).ok()?;
    children.split_whitespace().filter_map(|id| id.parse::<u32>().ok()).find_map(|id| {
        let its_group = rustix::process::getpgid(Pid::from_raw(id.cast_signed())).ok()?.as_raw_pid();
        if its_group.cast_unsigned() == group { Some(id) } else { descendant_in_group(id, group) }
    })
}

/// Starts a program that has no terminal and may outlive quadrat, such as a browser, and reaps it.
pub fn spawn_detached(mut command: Command, input: Stdio) -> io::Result<()> {
    command.stdin(input).stdout(Stdio::null()).stderr(Stdio::null());
    // SAFETY: `reset_inheritance` only makes system calls, which is allowed between fork and exec.
    let mut process = unsafe { command.pre_exec(reset_inheritance) }.spawn()?;
    thread::Builder::new().name("reaper".into()).spawn(move || process.wait())?;
    Ok(())
}

/// Between fork and exec: starts a session, with default signals and only descriptors 0 to 2.
///
/// The others are marked rather than closed, because one of them carries the error of a failed exec.
pub(super) fn reset_inheritance() -> io::Result<()> {
    rustix::process::setsid()?;
    // SAFETY: all of these are async-signal-safe, and the pointers are to initialized locals of ample size.
    unsafe {
        // Straight to the kernel, because libc refuses two signals that its own `posix_spawn` leaves ignored.
        // All zeros is the default action, whatever the layout of the kernel's structure.
        let (default, signals) = ([0u64; 8], libc::SIGRTMAX());
        for signal in 1..=signals {
            libc::syscall(libc::SYS_rt_sigaction, signal, &default, 0usize, (signals as usize).div_ceil(8));
        }
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());

        if libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, libc::CLOSE_RANGE_CLOEXEC) != 0 {
            for descriptor in 3..DESCRIPTOR_SEARCH_LIMIT {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
        }
    }
    Ok(())
}
