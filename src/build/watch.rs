//! Waits until something that the specs were loaded from has changed.
//!
//! Folders are watched rather than files, as editors save by renaming a new file over the old.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, SystemTime},
};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::{
    find::{is_skipped, is_toml},
    names::real,
};
use crate::{
    cancel::Cancel,
    diagnostic::{Diagnostic, Result},
};

/// A save or a checkout is many events, and one load is to follow the last.
const QUIET: Duration = Duration::from_millis(100);
/// How far a file's time may lag behind the clock.
const LAG: Duration = Duration::from_millis(20);

/// What a load read, or looked for in vain.
pub(crate) struct Inputs {
    pub(super) files: BTreeSet<PathBuf>,
    /// Those that were searched for specs.
    pub(super) folders: BTreeSet<PathBuf>,
    pub(super) skipped: PathBuf,
    pub(super) read_from: SystemTime,
}

pub(crate) struct Watcher {
    alarm: Alarm,
    changes: Receiver<()>,
    running: Option<RecommendedWatcher>,
}

/// Tells of a change.
#[derive(Clone)]
struct Alarm {
    outdated: Cancel,
    sender: Sender<()>,
}

impl Alarm {
    /// In this order, so that a build is never cancelled without another to follow.
    fn raise(&self) {
        self.outdated.set();
        let _ = self.sender.send(());
    }
}

impl Watcher {
    pub fn new() -> Self {
        let (sender, changes) = mpsc::channel();
        Self { alarm: Alarm { outdated: Cancel::default(), sender }, changes, running: None }
    }

    /// Set from a change until [`Self::wait`] returns.
    pub fn outdated(&self) -> Cancel {
        self.alarm.outdated.clone()
    }

    /// Watches `inputs` in place of the earlier ones. Call it right after each load, before anything is written.
    pub fn follow(&mut self, inputs: &Inputs) -> Result<()> {
        let real = inputs.resolved();
        let holders = real.files.iter().filter_map(|file| file.ancestors().skip(1).find(|above| above.is_dir()));
        let folders: BTreeSet<_> = holders.map(Path::to_owned).chain(real.folders.iter().cloned()).collect();
        let alarm = self.alarm.clone();
        let on_event = move |event: notify::Result<Event>| {
            // After an error, events may have been lost.
            if !event.is_ok_and(|event| !real.are_touched_by(&event)) {
                alarm.raise();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).map_err(unwatchable)?;
        for folder in folders {
            match watcher.watch(&folder, RecursiveMode::NonRecursive) {
                // A folder that is gone or can't be read is for the load to report.
                Err(error) if folder.read_dir().is_ok() => return Err(unwatchable(error)),
                _ => {}
            }
        }
        // The earlier watcher ends only now, so no moment is unwatched.
        self.running = Some(watcher);
        if inputs.changed_while_read() {
            self.alarm.raise();
        }
        Ok(())
    }

    /// Returns once something has changed since the last call, and all has gone quiet.
    pub fn wait(&self) {
        let _ = self.changes.recv();
        while self.changes.recv_timeout(QUIET).is_ok() {}
        self.alarm.outdated.clear();
    }
}

impl Inputs {
    /// With paths as events give them. A link counts under its own name and its target's.
    fn resolved(&self) -> Self {
        let names = |file: &PathBuf| {
            let link = file.parent().zip(file.file_name()).map(|(folder, name)| real(folder).join(name));
            link.into_iter().chain([real(file)])
        };
        Self {
            files: self.files.iter().flat_map(names).collect(),
            folders: self.folders.iter().map(|folder| real(folder)).collect(),
            skipped: real(&self.skipped),
            read_from: self.read_from,
        }
    }

    fn are_touched_by(&self, event: &Event) -> bool {
        let leads_to = |all: &BTreeSet<PathBuf>, path: &PathBuf| {
            all.range::<PathBuf, _>(path..).next().is_some_and(|next| next.starts_with(path))
        };
        let may_bring_specs = |path: &PathBuf| {
            path.parent().is_some_and(|folder| self.folders.contains(folder))
                && !is_skipped(path)
                && (is_toml(path) || path.is_dir() && !self.skipped.starts_with(path))
        };
        let matters = |path| leads_to(&self.files, path) || leads_to(&self.folders, path) || may_bring_specs(path);
        // Windows reports a folder as modified whenever a file in it is, such as one that we write.
        let is_folder_only = matches!(event.kind, EventKind::Modify(notify::event::ModifyKind::Any))
            && event.paths.iter().all(|path| path.is_dir());
        event.need_rescan() || !event.kind.is_access() && !is_folder_only && event.paths.iter().any(matters)
    }

    /// A file that is new to the watcher may have changed before it was watched.
    fn changed_while_read(&self) -> bool {
        let reading = self.read_from - LAG..=SystemTime::now();
        let times = self.files.iter().chain(&self.folders).filter_map(|path| path.metadata().ok()?.modified().ok());
        times.into_iter().any(|time| reading.contains(&time))
    }
}

fn unwatchable(error: notify::Error) -> Diagnostic {
    Diagnostic::error(format!("can't watch for changes: {error}"))
        .help("name fewer folders, or on Linux raise the limits under /proc/sys/fs/inotify")
}
