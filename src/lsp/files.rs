//! Files as the user sees them: the editor's buffers, and else the disk.

use alloc::{sync::Arc, vec::Vec};
use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use super::text::File;
use crate::util::{hash::HashMap, sort};

/// The open buffers. Cloning shares their text.
#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    buffers: HashMap<PathBuf, Arc<File>>,
}

impl Files {
    /// The one path of a file that links may give several. The file need not exist.
    pub(super) fn identify(path: &Path) -> PathBuf {
        if path.is_relative() {
            return path.into();
        }
        // On Windows a canonical path has a prefix that editors do not understand.
        if !cfg!(windows)
            && let Ok(canonical) = path.canonicalize()
        {
            return canonical;
        }
        match (path.parent(), path.components().next_back()) {
            (Some(parent), Some(Component::Normal(name))) => Self::identify(parent).join(name),
            (Some(parent), Some(Component::ParentDir)) => {
                let parent = Self::identify(parent);
                parent.parent().map_or(parent.clone(), Path::to_path_buf)
            }
            _ => path.into(),
        }
    }

    /// Opens a buffer, or replaces its text.
    pub(super) fn set(&mut self, file: Arc<File>) {
        self.buffers.insert(file.path.clone(), file);
    }

    pub(super) fn close(&mut self, identity: &Path) {
        self.buffers.remove(identity);
    }

    pub(super) fn buffer(&self, identity: &Path) -> Option<&Arc<File>> {
        self.buffers.get(identity)
    }

    pub(super) fn exists(&self, identity: &Path) -> bool {
        self.buffers.contains_key(identity) || identity.is_file()
    }

    /// The bytes of a buffer for the compiler, with every offset where the editor has it.
    pub(super) fn unsaved_bytes(&self, identity: &Path) -> Option<Vec<u8>> {
        const BYTE_ORDER_MARK: &str = "\u{FEFF}";
        let text = &self.buffer(identity)?.text;
        let mut bytes = text.as_bytes().to_vec();
        if text.starts_with(BYTE_ORDER_MARK) {
            bytes[..BYTE_ORDER_MARK.len()].fill(b' ');
        }
        Some(bytes)
    }

    /// The bytes of a buffer or of a plain file. A device or a pipe might never end.
    pub(super) fn bytes(&self, identity: &Path) -> Option<Vec<u8>> {
        /// More than any description, and less than would harm the machine.
        const MOST_BYTES: u64 = 1 << 30;
        self.unsaved_bytes(identity).or_else(|| {
            let metadata = fs::metadata(identity).ok()?;
            (metadata.is_file() && metadata.len() <= MOST_BYTES).then(|| fs::read(identity).ok())?
        })
    }
}

/// The entries of a folder, in order. One that cannot be read has none.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    sort::by(&mut paths, PathBuf::cmp);
    paths
}

pub(super) fn is_td(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "td")
}
