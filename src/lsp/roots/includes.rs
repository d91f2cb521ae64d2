//! Which files a root reaches, by a look at their `include` lines and nothing more.

use alloc::{rc::Rc, string::String, vec, vec::Vec};
use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    compiler::{prelude, settings::Root},
    diag::decode,
    lsp::{
        files::Files,
        prelude_copy,
        text::{find_word, is_word_char},
    },
    util::hash::{HashMap, HashSet},
};

/// What one file says of its place in a description.
#[derive(Default)]
struct Scan {
    includes: Vec<String>,
    defines_target: bool,
}

/// The scans of closed files, each with the time and the size that its file had. LLVM's database
/// names hundreds of roots, whose files are too many to read at each key.
#[derive(Default)]
pub(in crate::lsp) struct ScanCache(HashMap<PathBuf, ((SystemTime, u64), Rc<Scan>)>);

/// The includes of files that are taken not to change meanwhile.
pub(in crate::lsp) struct Includes<'a> {
    files: &'a Files,
    cache: &'a mut ScanCache,
    scans: HashMap<PathBuf, Rc<Scan>>,
    /// The identity of the file at each path that was tried, if there is one.
    tried: HashMap<PathBuf, Option<PathBuf>>,
    /// By a root's file and its search path.
    reached: HashMap<(PathBuf, Vec<PathBuf>), HashSet<PathBuf>>,
}

/// The folders in which the compiler seeks a root's included files, in order.
pub(in crate::lsp) fn search_path(root: &Root) -> Vec<PathBuf> {
    let own_folder = root.file.parent().filter(|folder| folder.is_absolute());
    let mut folders = vec![root.working_dir.clone()];
    folders.extend(root.include_dirs.iter().cloned().chain(own_folder.map(Path::to_path_buf)));
    folders
}

impl<'a> Includes<'a> {
    pub(in crate::lsp) fn new(files: &'a Files, cache: &'a mut ScanCache) -> Self {
        let (scans, tried, reached) = Default::default();
        Self { files, cache, scans, tried, reached }
    }

    /// Whether a file is the root's own, or is included by it at any depth.
    pub(in crate::lsp) fn reaches(&mut self, root: &Root, identity: &Path) -> bool {
        let key = (root.file.clone(), search_path(root));
        if let Some(reached) = self.reached.get(&key) {
            return reached.contains(identity);
        }
        let (mut reached, mut pending) = (HashSet::default(), vec![Files::identify(&root.file)]);
        while let Some(file) = pending.pop() {
            if reached.insert(file.clone()) {
                let scan = self.scan(&file);
                pending.extend(scan.includes.iter().filter_map(|name| self.resolve(&key.1, name)));
            }
        }
        self.reached.entry(key).or_insert(reached).contains(identity)
    }

    /// Whether a file itself has a def of the class `Target`.
    pub(super) fn defines_target(&mut self, path: &Path) -> bool {
        self.scan(&Files::identify(path)).defines_target
    }

    /// Whether a file includes one whose last part is among some names, in whatever folder.
    pub(super) fn includes_any(&mut self, path: &Path, names: &HashSet<OsString>) -> bool {
        let is_named =
            |name: &String| Path::new(name).file_name().is_some_and(|it| names.contains(it));
        self.scan(path).includes.iter().any(is_named)
    }

    /// The file that `include "NAME"` means.
    pub(in crate::lsp) fn resolve(
        &mut self,
        search_path: &[PathBuf],
        name: &str,
    ) -> Option<PathBuf> {
        let files = self.files;
        let found = search_path.iter().find_map(|folder| {
            let identity = self.tried.entry(folder.join(name)).or_insert_with_key(|path| {
                Some(Files::identify(path)).filter(|identity| files.exists(identity))
            });
            identity.clone()
        });
        found.or_else(|| prelude::file(name).map(|_| prelude_copy::path(name)))
    }

    fn scan(&mut self, identity: &Path) -> Rc<Scan> {
        if let Some(scan) = self.scans.get(identity) {
            return Rc::clone(scan);
        }
        let buffer = self.files.buffer(identity).map(|buffer| buffer.text.as_str());
        let scan = match prelude_copy::original(identity).or(buffer) {
            Some(text) => Rc::new(Scan::of(text)),
            None => self.scan_on_disk(identity).unwrap_or_default(),
        };
        self.scans.insert(identity.into(), Rc::clone(&scan));
        scan
    }

    fn scan_on_disk(&mut self, identity: &Path) -> Option<Rc<Scan>> {
        let metadata = fs::metadata(identity).ok()?;
        let stamp = (metadata.modified().ok()?, metadata.len());
        if let Some((_, scan)) = self.cache.0.get(identity).filter(|(known, _)| *known == stamp) {
            return Some(Rc::clone(scan));
        }
        let text = decode(self.files.bytes(identity)?).ok()?;
        let scan = Rc::new(Scan::of(&String::from_utf8_lossy(&text)));
        self.cache.0.insert(identity.into(), (stamp, Rc::clone(&scan)));
        Some(scan)
    }
}

impl Scan {
    /// It does not read tokens, since one stray quote or bracket changes all that follow.
    fn of(text: &str) -> Self {
        let included = |start: usize| {
            let rest = text[start + "include".len()..].trim_start().strip_prefix('"')?;
            let name = &rest[..rest.find(['"', '\n'])?];
            // `#include` is C++, within a code literal.
            (!text[..start].ends_with('#') && !is_in_comment(text, start)).then(|| name.into())
        };
        let is_parent_of_def = |&start: &usize| {
            let before = text[..start].trim_end().strip_suffix(':').unwrap_or_default();
            let before_name = before.trim_end().trim_end_matches(is_word_char).trim_end();
            before_name.ends_with("def") && !is_in_comment(text, start)
        };
        Self {
            includes: find_word(text, "include").filter_map(included).collect(),
            defines_target: find_word(text, "Target").any(|start| is_parent_of_def(&start)),
        }
    }
}

/// Whether an offset follows `//` on its line, or lies between a `/*` and its `*/`.
fn is_in_comment(text: &str, offset: usize) -> bool {
    let follows_slashes =
        |at: usize| text[..at].rsplit('\n').next().is_some_and(|it| it.contains("//"));
    let is_in_block = || {
        let opener = text[..offset].rfind("/*")?;
        let closer = opener + text[opener..].find("*/")?;
        Some(closer > offset && !follows_slashes(opener) && !text[offset..closer].contains("/*"))
    };
    follows_slashes(offset) || is_in_block() == Some(true)
}

#[cfg(test)]
mod tests {
    use super::Scan;

    #[test]
    fn comments_hide_an_include_and_mistakes_do_not() {
        let text = "// include \"no.td\"\n/* include \"no.td\"\n*/ include \"a.td\"\n\
                    def X { code c = [{ #include \"no.h\"\n \" /* \ninclude\n  \"b.td\" /* */";
        assert_eq!(Scan::of(text).includes, ["a.td", "b.td"]);
    }

    #[test]
    fn only_a_def_of_the_class_defines_a_target() {
        assert!(Scan::of("def AVR:Target {}").defines_target);
        let others = "class Target; class Mine : Target; // def A : Target\ndef B : TargetInfo;";
        assert!(!Scan::of(others).defines_target);
    }
}
