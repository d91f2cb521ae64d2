//! Read-only copies of the built-in files, since an editor can only jump into a file.

use alloc::format;
use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process,
    sync::LazyLock,
};

use super::files::Files;
use crate::compiler::prelude;

/// The folder of this release's copies, within the user's cache folder.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let in_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let cache = variable("XDG_CACHE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(variable("HOME")?.join(in_home)))
        .unwrap_or_else(env::temp_dir);
    Files::identify(&cache.join("tdgen").join(env!("CARGO_PKG_VERSION")))
});

/// Where the copy of what `include "NAME"` builds in belongs. It may not be there yet.
pub(super) fn path(name: &str) -> PathBuf {
    FOLDER.join(name)
}

/// The built-in text of which a path is the copy.
pub(super) fn original(path: &Path) -> Option<&'static str> {
    let name = path.strip_prefix(&*FOLDER).ok()?.to_str()?;
    prelude::file(&name.replace('\\', "/"))
}

/// Makes sure that the copy at a path is there and is true. Any other path is left alone.
pub(super) fn write(path: &Path) -> io::Result<()> {
    let (Some(text), Some(folder)) = (original(path), path.parent()) else { return Ok(()) };
    if fs::read(path).is_ok_and(|copy| copy == text.as_bytes()) {
        return Ok(());
    }
    // Another server may be doing the same, so the copy appears whole or not at all.
    fs::create_dir_all(folder)?;
    let temporary = path.with_extension(format!("{}.tmp", process::id()));
    fs::write(&temporary, text)?;
    let mut permissions = fs::metadata(&temporary)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&temporary, permissions)?;
    fs::rename(&temporary, path)
}
