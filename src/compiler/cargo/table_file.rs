//! The files in `OUT_DIR` that `include_target!` reads.
//!
//! Cargo never empties that folder, so a crate could go on with tables that its script has ceased
//! to build. A script's first target therefore sets all tables aside, and each target takes its own
//! back. Renaming keeps a file's time of change, so unchanged tables still count as untouched.

use alloc::{format, string::String, vec::Vec};
use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::compiler::{
    Error, bad_setting, cannot_write,
    output::{Draft, Fill, IfSame},
};

/// What `include_target!` puts after a target's name.
const SUFFIX: &str = ".tdgen.rs";

/// The file of one target.
pub(in crate::compiler) struct TableFile {
    name: String,
    path: PathBuf,
}

impl TableFile {
    pub(in crate::compiler) fn new(name: &str) -> Result<Self, Error> {
        if name.is_empty() || name.contains(|c: char| c.is_control() || "/\\:".contains(c)) {
            let message = format!("{name:?} cannot name a target, since it is to be a file's name");
            return Err(Error::unlocated(bad_setting(message)));
        }
        let Some(folder) = super::out_dir() else {
            let message =
                "`build` is for a build script, but OUT_DIR is not set; elsewhere, use `load`";
            return Err(Error::unlocated(bad_setting(message)));
        };
        let mut script = Script::lock();
        if !script.cleared.contains(&folder) {
            set_tables_aside(&folder)
                .map_err(|cause| Error::unlocated(cannot_write(folder.display(), &cause)))?;
            script.cleared.push(folder.clone());
        }
        Ok(Self { name: name.into(), path: folder.join(format!("{name}{SUFFIX}")) })
    }

    /// Writes the tables, unless they are unchanged or this script has written others of that name.
    pub(in crate::compiler) fn write(self, fill: Fill<'_>) -> Result<(), Error> {
        let Self { name, path } = self;
        let mut script = Script::lock();
        // Some file systems ignore case, and a crate should build the same on all.
        if script.written.iter().any(|other| other.as_os_str().eq_ignore_ascii_case(&path)) {
            let message = format!(
                "this build script has already built a target named `{name}`; \
                 give one of them another name with `.name(\"...\")`"
            );
            return Err(Error::unlocated(bad_setting(message)));
        }
        let aside = aside(&path);
        Draft::write(&aside, fill)
            .and_then(|draft| draft.commit(IfSame::Keep))
            .and_then(|()| fs::rename(&aside, &path))
            .map_err(|cause| Error::unlocated(cannot_write(path.display(), &cause)))?;
        script.written.push(path);
        Ok(())
    }
}

/// What this run of the script has done.
struct Script {
    /// The folders whose tables have been set aside.
    cleared: Vec<PathBuf>,
    written: Vec<PathBuf>,
}

impl Script {
    fn lock() -> MutexGuard<'static, Self> {
        static SCRIPT: Mutex<Script> =
            Mutex::new(Script { cleared: Vec::new(), written: Vec::new() });
        SCRIPT.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn set_tables_aside(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.as_os_str().as_encoded_bytes().ends_with(SUFFIX.as_bytes()) {
            fs::rename(&path, aside(&path))?;
        }
    }
    Ok(())
}

fn aside(tables: &Path) -> PathBuf {
    tables.with_extension("old")
}
