//! `@FILE` on the command line, which stands for the words in that file, as for llvm-tblgen.

use alloc::{format, vec, vec::Vec};
use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{Failure, files::cannot_read};
use crate::diag::decode;

/// How many bytes of response files are read in all. A few files that each name the next twice
/// would otherwise never end.
const MOST_BYTES: u64 = 64 << 20;
/// What opening a file counts as, however short it is.
const LEAST_BYTES: u64 = 1 << 10;

/// The command line or a response file, while its words are being taken.
struct Source {
    /// Canonical. The command line has none, and nor has a pipe.
    path: Option<PathBuf>,
    words: vec::IntoIter<OsString>,
}

/// Replaces each `@FILE` by its words, among which may be more of the kind.
pub(super) fn expand(words: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Failure> {
    let mut open = vec![Source { path: None, words: Vec::from_iter(words).into_iter() }];
    let mut expanded = Vec::new();
    let mut allowance = MOST_BYTES;
    while let Some(source) = open.last_mut() {
        let Some(word) = source.words.next() else {
            open.pop();
            continue;
        };
        // A word that names no file stands for itself: it may be a folder such as `@scope`.
        let name = word.as_encoded_bytes().strip_prefix(b"@").map(|name| os_string(name.into()));
        let Some(name) = name.map(PathBuf::from).filter(|name| name.exists() && !name.is_dir())
        else {
            expanded.push(word);
            continue;
        };
        let path = fs::canonicalize(&name).ok();
        if path.is_some() && open.iter().any(|outer| outer.path == path) {
            let message = format!("the response file {} leads back to itself", name.display());
            return Err(Failure::usage(message));
        }
        let bytes =
            read(&name, &mut allowance).map_err(|error| cannot_read(name.display(), error))?;
        let text = decode(bytes).map_err(|cause| cannot_read(name.display(), cause))?;
        open.push(Source { path, words: split(&text).into_iter() });
    }
    Ok(expanded)
}

fn read(path: &Path, allowance: &mut u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut input = File::open(path)?.take(allowance.saturating_sub(LEAST_BYTES));
    input.read_to_end(&mut bytes)?;
    *allowance = input.limit();
    if *allowance == 0 {
        let mebibytes = MOST_BYTES >> 20;
        return Err(io::Error::other(format!("response files may hold at most {mebibytes} MiB")));
    }
    Ok(bytes)
}

/// The words of a text. Quotes of either kind hold blanks, and a word that is empty is dropped.
fn split(text: &[u8]) -> Vec<OsString> {
    let mut words = vec![Vec::new()];
    let mut quote = None;
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        let last = words.len() - 1;
        match byte {
            // On Windows a backslash parts the folders of a path.
            b'\\' if !cfg!(windows) => words[last].push(bytes.next().unwrap_or(byte)),
            _ if quote == Some(byte) => quote = None,
            _ if quote.is_some() => words[last].push(byte),
            b'"' | b'\'' => quote = Some(byte),
            b' ' | b'\t' | b'\r' | b'\n' if words[last].is_empty() => {}
            b' ' | b'\t' | b'\r' | b'\n' => words.push(Vec::new()),
            _ => words[last].push(byte),
        }
    }
    words.into_iter().filter(|word| !word.is_empty()).map(os_string).collect()
}

#[cfg(unix)]
fn os_string(bytes: Vec<u8>) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes)
}

#[cfg(not(unix))]
fn os_string(bytes: Vec<u8>) -> OsString {
    alloc::string::String::from_utf8_lossy(&bytes).into_owned().into()
}
