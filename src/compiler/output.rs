//! Writing a file whole or not at all.

use alloc::format;
use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
};

/// What to do with a file that already holds the new text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfSame {
    Rewrite,
    /// Leave it and its time of change alone.
    Keep,
}

/// Streams text into a new file beside `path`, which takes its place once it is complete.
/// A symbolic link stays a link, and a device or a pipe is written directly.
pub(crate) fn write(
    path: &Path,
    if_same: IfSame,
    fill: &mut dyn FnMut(&mut (dyn Write + Send)) -> io::Result<()>,
) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let is_special = old.as_ref().is_some_and(|old| !old.is_file());
    let Some(path) = follow_links(path).filter(|_| !is_special) else {
        return fill(&mut File::options().append(true).open(path)?);
    };
    let (mut file, draft) = create_draft(&path)?;
    let outcome = fill(&mut file).and_then(|()| {
        if let Some(old) = old {
            if if_same == IfSame::Keep && old.len() == file.metadata()?.len() && same(&path, &draft)
            {
                return fs::remove_file(&draft);
            }
            file.set_permissions(old.permissions())?;
        }
        drop(file);
        fs::rename(&draft, &path)
    });
    if outcome.is_err() {
        fs::remove_file(&draft).ok();
    }
    outcome
}

/// The file that a path leads to, which need not exist. `None` for a cycle of links, and for a
/// name of an open file such as `/dev/stdout`, which must not be replaced.
fn follow_links(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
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

fn create_draft(beside: &Path) -> io::Result<(File, PathBuf)> {
    let mut attempt = 0_u32;
    loop {
        let draft = beside.with_file_name(format!(".tdgen-{}-{attempt}.tmp", std::process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            outcome => return Ok((outcome?, draft)),
        }
    }
}

/// Whether two files can be read and hold the same bytes.
fn same(one: &Path, other: &Path) -> bool {
    let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
    let (Ok(mut one), Ok(mut other)) = (open(one), open(other)) else { return false };
    while let (Ok(left), Ok(right)) = (one.fill_buf(), other.fill_buf()) {
        let common = left.len().min(right.len());
        if common == 0 || left[..common] != right[..common] {
            return left.is_empty() && right.is_empty();
        }
        one.consume(common);
        other.consume(common);
    }
    false
}
