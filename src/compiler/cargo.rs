//! A build script's dealings with Cargo: where tables go, and what Cargo is told.

use alloc::{format, string::String, vec::Vec};
use std::{
    env, io,
    path::{Path, PathBuf},
    println,
    sync::{Mutex, PoisonError},
};

use super::{
    Error, codes,
    output::{self, IfSame},
};
use crate::diag::{Diagnostic, Sources, render};

/// The file in `OUT_DIR` that `include_target!(name)` reads.
pub(super) fn destination(name: &str) -> Result<PathBuf, Error> {
    let refuse = |message: String| Err(Error::plain(codes::BAD_SETTING, message));
    if name.is_empty() || name.contains(|c: char| c.is_control() || "/\\:".contains(c)) {
        return refuse(format!("{name:?} cannot name a target, since it is to be a file's name"));
    }
    match env::var_os("OUT_DIR") {
        Some(folder) => Ok(Path::new(&folder).join(format!("{name}.tdgen.rs"))),
        None => refuse(
            "`build` is for a build script, but OUT_DIR is not set; elsewhere, use `load`".into(),
        ),
    }
}

/// Writes tables, unless they are there already or this script has written others of that name.
pub(super) fn write(
    name: &str,
    path: &Path,
    fill: &mut dyn FnMut(&mut (dyn io::Write + Send)) -> io::Result<()>,
) -> Result<(), Error> {
    static WRITTEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let mut written = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
    // Some file systems ignore case, and a crate should build the same on all.
    if written.iter().any(|other| other.as_os_str().eq_ignore_ascii_case(path)) {
        let message = format!(
            "this build script has already built a target named `{name}`; \
             give one of them another name with `.name(\"...\")`"
        );
        return Err(Error::plain(codes::BAD_SETTING, message));
    }
    output::write(path, IfSame::Keep, fill).map_err(|error| {
        Error::plain(codes::CANNOT_WRITE, format!("cannot write {}: {error}", path.display()))
    })?;
    written.push(path.into());
    Ok(())
}

/// Has Cargo show the diagnostics, and run the script again when one of the files changes.
pub(super) fn report(files: &[PathBuf], diagnostics: &[Diagnostic], sources: &Sources) {
    for file in files {
        // A line break would start another instruction. Cargo reruns the script for a file that
        // it cannot find, so changing the name is safe.
        println!("cargo::rerun-if-changed={}", file.to_string_lossy().replace(['\n', '\r'], "?"));
    }
    for diagnostic in diagnostics {
        for line in render(diagnostic, sources, false).lines() {
            println!("cargo::warning={line}");
        }
    }
}
