//! Finding the root files that a file belongs to. docs/editors.md gives the rules.
//!
//! A file belongs to a root that reaches it by `include`. That is decided from the `include` lines
//! alone, so that a mistake never detaches a file.

use alloc::{
    format,
    rc::Rc,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use std::path::{Path, PathBuf};

pub(super) use self::includes::{Includes, ScanCache, search_path};
use super::{files::Files, prelude_copy};
use crate::{
    compiler::{
        check::Level,
        settings::{self, Fault},
    },
    util::{hash::HashMap, sort},
};

mod build_script;
mod database;
mod folder;
mod includes;
mod readers;

/// What names a root, in order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Settings,
    BuildScript,
    Database,
    Folder,
    /// The file itself, since no root reads it: what includes it is switched off, or it is a
    /// built-in one. It is read for its names, and its mistakes may be none.
    Unread,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Root {
    pub(super) source: Source,
    pub(super) settings: settings::Root,
}

impl Root {
    /// The `tdgen check` command that reads the same.
    pub(super) fn command(&self) -> String {
        let settings = &self.settings;
        let mut words = vec![format!("cd {} && tdgen check", quoted(&settings.working_dir))];
        words.extend(settings.include_dirs.iter().map(|dir| format!("-I {}", quoted(dir))));
        words.extend(settings.defines.iter().map(|name| format!("-D {name}")));
        words.extend(settings.levels.iter().map(|(code, level)| match level {
            Level::Allow => format!("--allow {code}"),
            Level::Warn => format!("--warn {code}"),
            Level::Deny => format!("--deny {code}"),
        }));
        words.extend(settings.limits.iter().map(|(name, value)| format!("--limit {name}={value}")));
        words.extend(settings.wants_encodings.then(|| "--encodings".into()));
        words.push(quoted(&settings.file));
        words.join(" ")
    }
}

/// A path as a word of a POSIX shell.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|it| it.is_alphanumeric() || "/._-+:".contains(it));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// One search, during which the files are taken not to change.
pub(super) struct Finder<'a> {
    pub(super) includes: Includes<'a>,
    files: &'a Files,
    workspace_folders: &'a [PathBuf],
    named: HashMap<(Source, PathBuf), Rc<[Root]>>,
    /// What is wrong with each `tdgen.toml` that was met.
    pub(super) faults: Vec<String>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(files: &'a Files, folders: &'a [PathBuf], scans: &'a mut ScanCache) -> Self {
        Self {
            includes: Includes::new(files, scans),
            files,
            workspace_folders: folders,
            named: HashMap::default(),
            faults: Vec::new(),
        }
    }

    /// The roots of a file, the best first. `path` is spelt as the user opened it, since the
    /// folders around a link are not those around its target.
    pub(super) fn roots_of(&mut self, path: &Path) -> Vec<Root> {
        if path.is_relative() {
            return vec![self.alone(path)];
        }
        let identity = Files::identify(path);
        for source in [Source::Settings, Source::BuildScript, Source::Database] {
            for folder in path.ancestors().skip(1) {
                let named = self.named_in(source, folder);
                let reaches = |root: &&Root| self.includes.reaches(&root.settings, &identity);
                let mut roots: Vec<Root> = named.iter().filter(reaches).cloned().collect();
                // A database lists files in no useful order, and a target is the most to say.
                if source == Source::Database {
                    sort::by_key(&mut roots, |root| {
                        !self.includes.defines_target(&root.settings.file)
                    });
                }
                if !roots.is_empty() {
                    return roots;
                }
            }
        }
        let folders = self.folders_around(path);
        let inferred = folder::roots(&mut self.includes, &folders, &identity);
        if inferred.is_empty() { vec![self.alone(path)] } else { inferred }
    }

    /// Whether a root was chosen only for want of anything that says so.
    pub(super) fn is_guess(&mut self, root: &Root) -> bool {
        root.source == Source::Folder && !self.includes.defines_target(&root.settings.file)
    }

    fn alone(&self, path: &Path) -> Root {
        // A buffer that is no file has no folder, and the server's own must not stand in.
        let own = path.parent().filter(|_| path.is_absolute()).map(Path::to_path_buf);
        let folder = own.or_else(|| self.workspace_folders.first().cloned());
        let mut root = folder::root_in(&folder.unwrap_or_else(|| prelude_copy::path("")));
        root.settings.file = path.into();
        root
    }

    /// The folders of a file, from its own up to the workspace's. Outside every workspace it is
    /// up to that of a repository, or else its own and the next.
    fn folders_around<'p>(&self, path: &'p Path) -> Vec<&'p Path> {
        let mut folders: Vec<&Path> = path.ancestors().skip(1).collect();
        let is_workspace =
            |folder: &&Path| self.workspace_folders.contains(&Files::identify(folder));
        let outermost = folders.iter().rposition(is_workspace);
        let repository = || folders.iter().position(|folder| folder.join(".git").exists());
        folders.truncate(outermost.or_else(repository).unwrap_or(1) + 1);
        folders
    }

    /// The roots that one kind of source names in a folder.
    fn named_in(&mut self, source: Source, folder: &Path) -> Rc<[Root]> {
        let key = (source, folder.to_path_buf());
        if let Some(known) = self.named.get(&key) {
            return Rc::clone(known);
        }
        let found = match source {
            Source::Settings => self.in_settings(&folder.join(settings::FILE_NAME)),
            Source::BuildScript => build_script::roots(self.files, folder),
            _ => database::roots(self.files, folder),
        };
        let mut roots = Vec::new();
        for root in found.into_iter().map(|settings| Root { source, settings }) {
            // CMake lists a file again for each of its outputs.
            if !roots.contains(&root) {
                roots.push(root);
            }
        }
        Rc::clone(self.named.entry(key).or_insert(roots.into()))
    }

    fn in_settings(&mut self, path: &Path) -> Vec<settings::Root> {
        let Some(bytes) = self.files.bytes(&Files::identify(path)) else { return Vec::new() };
        settings::read(path, bytes).unwrap_or_else(|fault| {
            self.faults.push(describe(path, fault));
            Vec::new()
        })
    }
}

fn describe(path: &Path, Fault { diagnostic, sources }: Fault) -> String {
    let span = diagnostic.primary.map(|label| label.span);
    let line = span.and_then(|span| Some(sources.file(span)?.line_and_column(span.start).0));
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    let words = [vec![diagnostic.message], diagnostic.help].concat().join("; ");
    format!("{}{line} is ignored: {words}", path.display())
}
