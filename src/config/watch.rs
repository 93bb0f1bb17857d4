//! Reloading when a file is saved.
//!
//! Directories are watched, not files, because editors replace a file by renaming another over it.

use std::path::{Component, Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{fs, thread};

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::load::{Loaded, Source};

/// A save is several operations, between which the file may be missing or empty.
const SETTLE: Duration = Duration::from_millis(40);
/// As many as Linux follows.
const MAX_SYMLINKS: usize = 40;

enum Message {
    Changed,
    Stop,
}

/// Watches the configuration's files until it is dropped. No timer runs while they are left alone.
pub struct Watcher(Sender<Message>);

impl Watcher {
    /// Returns at once. From its own thread, calls `on_change` whenever loading gives something other than it
    /// last did, starting from `current`.
    pub fn spawn(source: Source, current: &Loaded, on_change: impl FnMut(Loaded) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let (current, events) = (current.clone(), sender.clone());
        let complain = |error| eprintln!("quadrat: the configuration will not reload by itself: {error}");
        let spawned = thread::Builder::new()
            .name("config".into())
            .spawn(move || run(&source, current, &events, &receiver, on_change).unwrap_or_else(complain));
        if let Err(error) = spawned {
            complain(error.into());
        }
        Self(sender)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        // The thread may have ended already.
        let _ = self.0.send(Message::Stop);
    }
}

fn run(
    source: &Source,
    mut current: Loaded,
    sender: &Sender<Message>,
    receiver: &Receiver<Message>,
    mut on_change: impl FnMut(Loaded),
) -> notify::Result<()> {
    // A pipe or a device cannot be read twice.
    let is_stream =
        |file: &PathBuf| fs::metadata(file).is_ok_and(|found| !found.is_file() && !found.is_dir());
    while !current.files.iter().any(is_stream) {
        // Watching starts before loading, so that no save falls between the two.
        let watched = entries_of(&current.files);
        let _watcher = watch(watched.clone(), sender.clone())?;
        let loaded = source.load();
        if loaded.config != current.config || loaded.problems != current.problems {
            on_change(loaded.clone());
        }
        current = loaded;
        if entries_of(&current.files) == watched && !wait_for_save(receiver) {
            break;
        }
    }
    Ok(())
}

/// Returns `false` when told to stop.
fn wait_for_save(receiver: &Receiver<Message>) -> bool {
    let mut message = receiver.recv().ok();
    while let Some(Message::Changed) = message {
        message = receiver.recv_timeout(SETTLE).ok();
    }
    message.is_none()
}

fn watch(entries: Vec<PathBuf>, sender: Sender<Message>) -> notify::Result<RecommendedWatcher> {
    let directories: Vec<_> = entries.iter().filter_map(|entry| entry.parent().map(PathBuf::from)).collect();
    let on_event = move |event: notify::Result<notify::Event>| {
        let matters = |path: &PathBuf| entries.iter().any(|entry| entry.starts_with(path));
        if event.is_ok_and(|event| event.need_rescan() || event.paths.iter().any(matters)) {
            let _ = sender.send(Message::Changed);
        }
    };
    // Reads, and each write to a log in the same directory, would wake the process for nothing.
    let kinds = EventKindMask::CREATE
        | EventKindMask::REMOVE
        | EventKindMask::MODIFY_NAME
        | EventKindMask::ACCESS_CLOSE;
    let mut watcher = RecommendedWatcher::new(on_event, notify::Config::default().with_event_kinds(kinds))?;
    for directory in directories {
        // One that cannot be read, or has just gone, is no reason to give up on the others.
        if let Err(error) = watcher.watch(&directory, RecursiveMode::NonRecursive)
            && matches!(error.kind, notify::ErrorKind::MaxFilesWatch)
        {
            return Err(error);
        }
    }
    Ok(watcher)
}

/// The directory entries that decide what the files hold: each symlink on the way to one, and then the file
/// itself or the first part of its path that is missing.
fn entries_of(files: &[PathBuf]) -> Vec<PathBuf> {
    let mut entries = Vec::new();
    for file in files {
        let mut links = Vec::new();
        let (Ok(end) | Err(end)) = resolve(PathBuf::new(), file, &mut links);
        entries.extend(links.into_iter().chain([end]));
    }
    entries
}

/// Follows `path` from `place` as the kernel would, noting symlinks. The error is the entry that is missing.
fn resolve(mut place: PathBuf, path: &Path, links: &mut Vec<PathBuf>) -> Result<PathBuf, PathBuf> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = place.pop(),
            _ => place.push(component),
        }
        match fs::read_link(&place) {
            Ok(target) if links.len() < MAX_SYMLINKS => {
                links.push(place.clone());
                place.pop();
                place = resolve(place, &target, links)?;
            }
            _ if place.exists() => {}
            _ => return Err(place),
        }
    }
    Ok(place)
}
