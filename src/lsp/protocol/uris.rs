//! From URIs to paths and back, so that an answer has the editor's own spelling.

use alloc::{format, string::String, vec::Vec};
use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{lsp::files::Files, util::hash::HashMap};

/// All but RFC 3986's unreserved characters, the separator, and the colon of a drive.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/').remove(b':');

/// How the editor has spelt things, by their identities.
#[derive(Default)]
pub(super) struct Uris {
    /// The open files, each with its version.
    pub(super) documents: HashMap<PathBuf, (Uri, i32)>,
    pub(super) folders: Vec<(PathBuf, Uri)>,
}

impl Uris {
    pub(super) fn of(&self, identity: &Path) -> Uri {
        if let Some((uri, _)) = self.documents.get(identity) {
            return uri.clone();
        }
        if identity.is_relative() {
            return Uri(percent_decode_str(&identity.to_string_lossy()).decode_utf8_lossy().into());
        }
        let within = |(folder, uri): &(PathBuf, Uri)| {
            let rest = encode(identity.strip_prefix(folder).ok()?);
            Some(format!("{}/{rest}", uri.0.strip_suffix('/').unwrap_or(&uri.0)))
        };
        let whole = || format!("file:///{}", encode(identity).trim_start_matches('/'));
        Uri(self.folders.iter().find_map(within).unwrap_or_else(whole))
    }

    pub(super) fn version(&self, identity: &Path) -> Option<i32> {
        self.documents.get(identity).map(|&(_, version)| version)
    }
}

/// The path that a URI spells. One that names no file, such as `untitled:1`, is kept whole as a
/// relative path of one part.
pub(super) fn path(uri: &Uri) -> PathBuf {
    file_path(&uri.0).unwrap_or_else(|| uri.0.replace('%', "%25").replace('/', "%2F").into())
}

pub(super) fn identity(uri: &Uri) -> PathBuf {
    Files::identify(&path(uri))
}

fn file_path(uri: &str) -> Option<PathBuf> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let local = rest.strip_prefix("//localhost/").or_else(|| rest.strip_prefix("///"));
    let mut path = local.map_or_else(|| rest.clone().into_owned(), |local| format!("/{local}"));
    if cfg!(windows) && path.as_bytes().get(2) == Some(&b':') {
        // `/c:/` has a slash too many, and editors differ in the case of the letter.
        path.remove(0);
        path[..1].make_ascii_uppercase();
    }
    Some(PathBuf::from(path)).filter(|path| path.is_absolute())
}

fn encode(path: &Path) -> String {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    utf8_percent_encode(&text, ESCAPED).collect()
}
