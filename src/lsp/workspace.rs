//! The open files, their roots, and an up-to-date analysis of each root.

use alloc::{format, string::String, sync::Arc, vec, vec::Vec};
use core::mem;
use std::path::{Path, PathBuf};

use super::{
    analysis::{Analysis, Cancel, Cancelled},
    files::Files,
    prelude_copy,
    roots::{Finder, Root, ScanCache, Source},
    text::File,
};
use crate::compiler::settings;

/// A header of LLVM is read by every target in its database, and each takes a second and 100 MB.
const MOST_DATABASE_ROOTS: usize = 3;

#[derive(Default)]
pub(super) struct Workspace {
    pub(super) files: Files,
    /// The identities of the folders that the user has opened.
    pub(super) folders: Vec<PathBuf>,
    /// In the order in which they were opened.
    documents: Vec<Document>,
    analyses: Vec<Analysis>,
    scans: ScanCache,
    /// Whether nothing has happened since the roots were chosen and outdated analyses dropped.
    is_surveyed: bool,
    /// The faults in settings that the user has been told of, and that are still there.
    faults: Vec<String>,
    /// What the user has yet to be told.
    pub(super) news: Vec<News>,
}

struct Document {
    /// As the user opened it.
    path: PathBuf,
    identity: PathBuf,
    roots: Vec<Root>,
}

pub(super) enum News {
    /// Which roots a file has.
    Choice(String),
    /// What is wrong with a file of settings.
    Fault(String),
}

impl Workspace {
    /// `path` is how the user spells the file's.
    pub(super) fn open(&mut self, path: PathBuf, file: Arc<File>) {
        let is_setting = path.ends_with(settings::FILE_NAME) || path.ends_with("build.rs");
        if !is_setting && self.documents.iter().all(|open| open.identity != file.path) {
            self.documents.push(Document { path, identity: file.path.clone(), roots: Vec::new() });
        }
        self.edit(file);
    }

    pub(super) fn edit(&mut self, file: Arc<File>) {
        self.files.set(file);
        self.invalidate();
    }

    pub(super) fn close(&mut self, identity: &Path) {
        self.documents.retain(|open| open.identity != identity);
        self.files.close(identity);
        self.invalidate();
    }

    /// Notes that any file may have changed.
    pub(super) fn invalidate(&mut self) {
        self.is_surveyed = false;
    }

    /// The analyses of all roots of open files.
    pub(super) fn analyses(&mut self, cancel: &Cancel) -> Result<&[Analysis], Cancelled> {
        self.survey();
        for root in self.documents.iter().flat_map(|open| open.roots.clone()).collect::<Vec<_>>() {
            self.analyse(&root, cancel)?;
        }
        Ok(&self.analyses)
    }

    /// The analysis that answers questions about a file: that of its first root to read it.
    pub(super) fn analysis_of(
        &mut self,
        identity: &Path,
        cancel: &Cancel,
    ) -> Result<Option<&Analysis>, Cancelled> {
        self.survey();
        let (path, mut roots) = match self.documents.iter().find(|open| open.identity == identity) {
            Some(open) => (open.path.clone(), open.roots.clone()),
            None if identity.is_absolute() && identity.is_file() => {
                (identity.into(), self.finder().roots_of(identity))
            }
            None => return Ok(None),
        };
        roots.extend(roots.first().map(|first| unread(first, &path)));
        for root in roots {
            let position = self.analyse(&root, cancel)?;
            if self.analyses[position].reads(identity) {
                return Ok(Some(&self.analyses[position]));
            }
        }
        Ok(None)
    }

    /// A root's analysis, if one has been made since the last change.
    pub(super) fn known_analysis(&self, root: &Root) -> Option<&Analysis> {
        self.analyses.iter().find(|known| self.is_surveyed && known.root == *root)
    }

    /// A search for roots in the files as they are.
    pub(super) fn finder(&mut self) -> Finder<'_> {
        Finder::new(&self.files, &self.folders, &mut self.scans)
    }

    /// The position of a root's analysis, which is made if there is none.
    fn analyse(&mut self, root: &Root, cancel: &Cancel) -> Result<usize, Cancelled> {
        if let Some(position) = self.analyses.iter().position(|known| known.root == *root) {
            return Ok(position);
        }
        self.analyses.push(Analysis::run(root, &self.files, cancel)?);
        Ok(self.analyses.len() - 1)
    }

    /// Chooses the roots, and drops each analysis that is outdated or of no open file. That comes
    /// before the next run, so that the two are never in memory together.
    fn survey(&mut self) {
        if mem::replace(&mut self.is_surveyed, true) {
            return;
        }
        let mut finder = Finder::new(&self.files, &self.folders, &mut self.scans);
        let chosen = choose_roots(&mut finder, &self.documents);
        let new_faults = finder.faults.iter().filter(|fault| !self.faults.contains(fault));
        self.news.extend(new_faults.cloned().map(News::Fault));
        self.faults = finder.faults;

        for (document, roots) in self.documents.iter_mut().zip(chosen) {
            if document.roots != roots {
                let path = document.path.display();
                let choices =
                    roots.iter().map(|root| format!("{path} is read by: {}", root.command()));
                self.news.extend(choices.map(News::Choice));
                document.roots = roots;
            }
        }
        let is_wanted = |root: &Root| {
            let is_stand_in =
                |open: &Document| root.source == Source::Unread && root.settings.file == open.path;
            self.documents.iter().any(|open| open.roots.contains(root) || is_stand_in(open))
        };
        self.analyses.retain(|known| is_wanted(&known.root) && known.is_current(&self.files));
    }
}

/// The roots of each document.
fn choose_roots(finder: &mut Finder<'_>, documents: &[Document]) -> Vec<Vec<Root>> {
    let own: Vec<Vec<Root>> = documents.iter().map(|open| finder.roots_of(&open.path)).collect();
    // The roots that are beyond doubt in use: each is all that some open file has, or is named.
    let mut in_use: Vec<Root> = Vec::new();
    for roots in own.iter().filter(|roots| !is_crowd(roots)) {
        in_use.extend(
            roots.iter().filter(|root| !in_use.contains(root)).cloned().collect::<Vec<_>>(),
        );
    }

    let choose = |(document, mut roots): (&Document, Vec<Root>)| {
        // After a jump into a header, the description from which it came says more than a guess.
        if is_crowd(&roots) || roots.iter().all(|root| finder.is_guess(root)) {
            let mut reaches =
                |root: &Root, file: &Path| finder.includes.reaches(&root.settings, file);
            let mut readers = in_use.clone();
            readers.retain(|root| {
                let is_outer = |own: &Root| !reaches(own, &Files::identify(&root.settings.file));
                (is_crowd(&roots) || roots.iter().all(is_outer))
                    && reaches(root, &document.identity)
            });
            if !readers.is_empty() {
                return readers;
            }
        }
        if prelude_copy::original(&document.identity).is_some() {
            return vec![unread(&roots[0], &document.path)];
        }
        if is_crowd(&roots) {
            roots.truncate(MOST_DATABASE_ROOTS);
        }
        roots
    };
    documents.iter().zip(own).map(choose).collect()
}

fn is_crowd(roots: &[Root]) -> bool {
    roots.len() > MOST_DATABASE_ROOTS && roots[0].source == Source::Database
}

/// A file as its own root, with the settings of one that should have read it.
fn unread(root: &Root, path: &Path) -> Root {
    let mut settings = root.settings.clone();
    settings.include_dirs = super::roots::search_path(&settings);
    settings.file = path.into();
    Root { source: Source::Unread, settings }
}
