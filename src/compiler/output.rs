//! Writing a file whole or not at all.
//!
//! The text goes into a draft beside the file, which takes the file's place once it is complete.
//! A process that is killed cannot remove its draft, so the next to write that file does.

use alloc::{format, string::String};
use core::{
    hash::BuildHasher,
    sync::atomic::{AtomicUsize, Ordering},
};
use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Seek, Write},
    path::{Path, PathBuf},
    process,
};

use rustc_hash::FxBuildHasher;

/// Writes the text of a file.
pub(crate) type Fill<'a> = &'a mut dyn FnMut(&mut (dyn Write + Send)) -> io::Result<()>;

/// What to do with a file that already holds the new text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfSame {
    /// Replace it, so that Make finds it newer than its inputs.
    #[cfg(feature = "cli")]
    Rewrite,
    /// Leave it and its time of change alone.
    Keep,
}

/// The new text of a file, which is discarded unless it is committed.
#[must_use]
pub(crate) struct Draft {
    destination: PathBuf,
    /// Absent for a device or a pipe, which cannot be replaced and so has had the text already.
    temporary: Option<Temporary>,
}

impl Draft {
    /// Makes the draft of a file. If the path is a symbolic link, it will stay one.
    pub(crate) fn write(path: &Path, fill: Fill<'_>) -> io::Result<Self> {
        let Some(destination) = replaceable_file(path) else {
            fill(&mut File::options().append(true).open(path)?)?;
            return Ok(Self { destination: path.into(), temporary: None });
        };
        remove_abandoned_drafts(&destination);
        let mut temporary = Temporary::create(&destination)?;
        fill(&mut temporary.file)?;
        Ok(Self { destination, temporary: Some(temporary) })
    }

    /// Puts the text in the file's place.
    pub(crate) fn commit(self, if_same: IfSame) -> io::Result<()> {
        let Self { destination, temporary: Some(mut temporary) } = self else { return Ok(()) };
        if if_same == IfSame::Keep && has_same_text(&destination, &mut temporary.file)? {
            return Ok(());
        }
        loop {
            if let Ok(old) = fs::metadata(&destination) {
                temporary.file.set_permissions(old.permissions())?;
            }
            match fs::rename(&temporary.path, &destination) {
                // Another process that writes this file has taken the draft for abandoned. Each
                // does so only once, and the text is still there in the open file.
                Err(error)
                    if error.kind() == io::ErrorKind::NotFound && !temporary.path.exists() =>
                {
                    let mut copy = Temporary::create(&destination)?;
                    temporary.file.rewind()?;
                    io::copy(&mut temporary.file, &mut copy.file)?;
                    temporary = copy;
                }
                outcome => return outcome,
            }
        }
    }
}

/// The file that writing to a path would replace or create. `None` for what can only be written
/// in place, such as a device, a pipe or `/dev/stdout`, and for a cycle of links.
pub(crate) fn replaceable_file(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return None;
    }
    // `canonicalize` would fail on a link to a file that is yet to be made.
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return None;
        }
        let Ok(next) = fs::read_link(&path) else { return Some(path) };
        path = path.parent()?.join(next);
    }
    None
}

/// The folder of a file, in a spelling that can be opened.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file that is removed on the way out, unless it has been renamed.
struct Temporary {
    file: File,
    path: PathBuf,
}

impl Temporary {
    fn create(beside: &Path) -> io::Result<Self> {
        // No two drafts of one process share a name, even after the first has gone.
        static NEXT_NUMBER: AtomicUsize = AtomicUsize::new(0);
        loop {
            let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
            let name = format!("{}{}-{number}.tmp", draft_prefix(beside), process::id());
            let path = beside.with_file_name(name);
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return Ok(Self { file: created?, path }),
            }
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        // Should this fail, the next run tries again.
        fs::remove_file(&self.path).ok();
    }
}

/// How the names of one file's drafts start. Its own name might leave no room for the rest.
fn draft_prefix(file: &Path) -> String {
    format!(".tdgen-{:016x}-", FxBuildHasher.hash_one(file.file_name()))
}

/// Failures are ignored: a draft that stays does no harm to the file, and a folder may allow
/// writing but not listing.
fn remove_abandoned_drafts(file: &Path) {
    let prefix = draft_prefix(file);
    for entry in fs::read_dir(folder_of(file)).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// A file that cannot be opened counts as different.
fn has_same_text(old: &Path, new: &mut File) -> io::Result<bool> {
    const BUFFER_BYTES: usize = 1 << 16;
    let Ok(old) = File::open(old) else { return Ok(false) };
    if old.metadata()?.len() != new.metadata()?.len() {
        return Ok(false);
    }
    new.rewind()?;
    let mut old = BufReader::with_capacity(BUFFER_BYTES, old);
    let mut new = BufReader::with_capacity(BUFFER_BYTES, new);
    loop {
        let (left, right) = (old.fill_buf()?, new.fill_buf()?);
        let common = left.len().min(right.len());
        if common == 0 || left[..common] != right[..common] {
            return Ok(left.is_empty() && right.is_empty());
        }
        old.consume(common);
        new.consume(common);
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;
    use std::{env, fs, process};

    use super::{Draft, IfSame};

    #[test]
    fn two_writers_of_one_file_both_succeed() {
        let folder = env::temp_dir().join(format!("tdgen-drafts-{}", process::id()));
        fs::create_dir_all(&folder).unwrap();
        let path = folder.join("out");
        let draft = |text: &str| Draft::write(&path, &mut |out| out.write_all(text.as_bytes()));
        let (first, second) = (draft("first").unwrap(), draft("second").unwrap());
        for (draft, text) in [(second, "second"), (first, "first")] {
            draft.commit(IfSame::Keep).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        fs::remove_file(&path).unwrap();
        fs::remove_dir(&folder).expect("no draft remains");
    }
}
