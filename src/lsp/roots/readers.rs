//! Every root in the workspace that reads a file, which is whom a rename concerns.

use alloc::{vec, vec::Vec};
use std::path::{Path, PathBuf};

use super::{Finder, Root};
use crate::{
    lsp::files,
    util::{hash::HashSet, sort},
};

impl Finder<'_> {
    /// Unlike [`roots_of`](Self::roots_of), it also finds a root in a folder beside the file's,
    /// and one that is not the best.
    pub(in crate::lsp) fn readers_of(&mut self, identity: &Path) -> Vec<Root> {
        // By names alone, few files can lead to this one, and only they need their roots found.
        let mut others = descriptions_under(self.workspace_folders);
        let (mut leading, mut newest) = (Vec::new(), vec![identity.to_path_buf()]);
        while !newest.is_empty() {
            let names: HashSet<_> =
                newest.iter().filter_map(|it| Some(it.file_name()?.into())).collect();
            leading.append(&mut newest);
            newest.extend(others.extract_if(.., |path| self.includes.includes_any(path, &names)));
        }
        let mut readers = Vec::new();
        for path in leading {
            for root in self.roots_of(&path) {
                if !readers.contains(&root) && self.includes.reaches(&root.settings, identity) {
                    readers.push(root);
                }
            }
        }
        readers
    }
}

/// The `.td` files at any depth, but not in hidden folders, in Cargo's output, or behind a link
/// to a folder, which might lead in a circle.
fn descriptions_under(folders: &[PathBuf]) -> Vec<PathBuf> {
    let (mut found, mut pending) = (Vec::new(), folders.to_vec());
    while let Some(folder) = pending.pop() {
        if folder.join("CACHEDIR.TAG").exists() {
            continue;
        }
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.extend((!is_hidden).then(|| entry.path()));
            } else if files::is_td(&entry.path()) {
                found.push(entry.path());
            }
        }
    }
    sort::by(&mut found, PathBuf::cmp);
    found
}
