//! One run of the compiler on one root, and the way from its spans to the editor's files.

use alloc::{rc::Rc, string::String, sync::Arc, vec::Vec};
use core::{
    cell::{OnceCell, RefCell},
    ops::Range,
    sync::atomic::{AtomicBool, Ordering},
};
use std::{
    io,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use super::{
    files::Files,
    outline::Outline,
    prelude_copy,
    roots::{Root, Source},
    text::{File, Place},
};
use crate::{
    compiler::model::{Model, codes::MISSING_TARGET},
    desc::Target,
    diag::{Diagnostic, SourceFile, Sources, Span, decode},
    lang::{self, Records},
    util::{hash::HashMap, sort},
};

/// Set when the result of some work is not wanted any more.
pub(super) type Cancel = Arc<AtomicBool>;

/// The work was given up, as [`Cancel`] asked.
pub(super) struct Cancelled;

/// All that is known of a description at one moment.
pub(super) struct Analysis {
    pub(super) root: Root,
    /// What `tdgen check` would say.
    pub(super) diagnostics: Vec<Diagnostic>,
    /// All that could be made, whatever the errors.
    records: Option<Records>,
    /// Whether the language has no error, so that every name is known and every record made.
    pub(super) is_sound: bool,
    target: OnceCell<Option<Target>>,
    sources: Sources,
    /// Beside the files of `sources`.
    files: Vec<ReadFile>,
    /// The paths that were tried and gave no file.
    missing: Vec<PathBuf>,
    outlines: RefCell<HashMap<PathBuf, Rc<Outline>>>,
}

struct ReadFile {
    identity: PathBuf,
    source: Arc<SourceFile>,
    /// Made on demand, since most files are never looked at.
    file: OnceCell<Arc<File>>,
}

impl Analysis {
    pub(super) fn run(root: &Root, files: &Files, cancel: &Cancel) -> Result<Self, Cancelled> {
        let (files_now, tried) = (files.clone(), Mutex::default());
        let reader = Arc::new(Reader { files: files_now, cancel: Arc::clone(cancel), tried });
        // With a wrong setting there is still text to read.
        let mut faults = Vec::new();
        let (mut description, levels) =
            root.settings.read(Some(reader.clone())).unwrap_or_else(|fault| {
                faults.push(fault);
                let mut plain = root.settings.clone();
                plain.levels.clear();
                plain.limits.clear();
                plain.read(Some(reader.clone())).expect("only a level or a limit can be wrong")
            });
        let is_sound = description.outcome.records.is_some();
        let target = description.check(&levels, &|| cancel.load(Ordering::Relaxed));
        if cancel.load(Ordering::Relaxed) {
            return Err(Cancelled);
        }
        let outcome = description.outcome;
        let mut diagnostics = [faults, outcome.diagnostics].concat();
        match root.source {
            Source::Settings | Source::BuildScript => {}
            // It may be plain TableGen.
            Source::Database | Source::Folder => diagnostics.retain(|it| it.code != MISSING_TARGET),
            Source::Unread => diagnostics.clear(),
        }

        let read = read_files(&outcome.sources, files);
        let mut missing = reader.tried.lock().unwrap_or_else(PoisonError::into_inner).clone();
        missing.retain(|path| read.iter().all(|file| Path::new(&file.source.name) != path));
        Ok(Self {
            root: root.clone(),
            diagnostics,
            records: outcome.records.or(outcome.partial_records),
            is_sound,
            target: if is_sound { target.into() } else { OnceCell::new() },
            sources: outcome.sources,
            files: read,
            missing,
            outlines: RefCell::default(),
        })
    }

    /// Whether another run would read the same. It reads every file anew, since some editors
    /// watch none.
    pub(super) fn is_current(&self, files: &Files) -> bool {
        let is_same = |read: &ReadFile| {
            let text = || decode(files.bytes(&Files::identify(read.source.name.as_ref()))?).ok();
            prelude_copy::original(&read.identity).is_some()
                || text().is_some_and(|text| text == read.source.text)
        };
        // An edit is far more likely than a change on the disk, and cheaper to find.
        let (open, closed): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|read| files.buffer(&read.identity).is_some());
        open.into_iter().chain(closed).all(is_same)
            && !self.missing.iter().any(|path| files.exists(&Files::identify(path)))
    }

    /// `None` only if the compiler could not start.
    pub(super) fn records(&self) -> Option<&Records> {
        self.records.as_ref()
    }

    /// The descriptors, even if a rule is broken or some records could not be made.
    pub(super) fn target(&self) -> Option<&Target> {
        let lower = || {
            let (model, mistakes) = Model::read(self.records()?, &self.root.settings.include_dirs);
            let model = model.filter(|_| !mistakes.iter().any(Diagnostic::is_error))?;
            Some(model.lower().0)
        };
        self.target.get_or_init(lower).as_ref()
    }

    pub(super) fn reads(&self, identity: &Path) -> bool {
        self.files.iter().any(|read| read.identity == identity)
    }

    pub(super) fn file(&self, identity: &Path) -> Option<&Arc<File>> {
        self.files.iter().find(|read| read.identity == identity).map(ReadFile::file)
    }

    /// The identity of the file that `include "NAME"` gave.
    pub(super) fn included_as(&self, name: &str) -> Option<&Path> {
        let is_named = |read: &&ReadFile| {
            let string = read.source.included_at.map(|span| self.sources.text(span));
            string.and_then(|it| it.strip_prefix(b"\"")?.strip_suffix(b"\""))
                == Some(name.as_bytes())
        };
        Some(&self.files.iter().find(is_named)?.identity)
    }

    /// The files whose bytes hold a word, perhaps within a longer one.
    pub(super) fn files_with<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a Arc<File>> {
        let has_word =
            move |read: &&ReadFile| String::from_utf8_lossy(&read.source.text).contains(word);
        self.files.iter().filter(has_word).map(ReadFile::file)
    }

    pub(super) fn place(&self, span: Span) -> Option<Place> {
        let after = self.files.partition_point(|read| read.source.base <= span.start);
        let read = &self.files[after.checked_sub(1)?];
        let offset = |at: u32| at.saturating_sub(read.source.base) as usize;
        Some(Place::new(read.file(), offset(span.start)..offset(span.end)))
    }

    /// What a file's first byte is numbered in spans. One that is included by two names has the
    /// first's.
    pub(super) fn base_of(&self, identity: &Path) -> Option<u32> {
        Some(self.files.iter().find(|read| read.identity == identity)?.source.base)
    }

    /// Where a span comes in the order of reading: the offsets of the includes that lead to its
    /// file, and then its own.
    pub(super) fn reading_order(&self, span: Span) -> Vec<u32> {
        let includer = |&span: &Span| self.sources.file(span)?.included_at;
        let mut offsets: Vec<u32> =
            core::iter::successors(Some(span), includer).map(|span| span.start).collect();
        offsets.reverse();
        offsets
    }

    pub(super) fn outline(&self, file: &Arc<File>) -> Rc<Outline> {
        let mut outlines = self.outlines.borrow_mut();
        let outline = outlines
            .entry(file.path.clone())
            .or_insert_with(|| Rc::new(Outline::new(Arc::clone(file), &self.skipped(file))));
        Rc::clone(outline)
    }

    /// The lines of a file that are switched off each time that it is included, rising.
    pub(super) fn skipped(&self, file: &File) -> Vec<Range<usize>> {
        let mut directives = Vec::new();
        for read in self.files.iter().filter(|read| read.identity == file.path) {
            let all = self.records().map_or(&[][..], Records::directives).iter();
            let offset = |at: u32| Some(at.checked_sub(read.source.base)? as usize);
            let bytes = all.filter_map(|span| Some(offset(span.start)?..offset(span.end)?));
            directives.extend(bytes.filter(|bytes| bytes.end <= file.text.len()));
        }
        sort::by_id(&mut directives, |bytes| (bytes.start, bytes.end));
        directives.dedup();

        // Another inclusion read some of the text if it went on earlier, or met a directive there.
        let is_read = |bytes: &Range<usize>| {
            let is_within = |other: &Range<usize>| bytes.contains(&other.start) && other != bytes;
            directives
                .iter()
                .any(|it| is_within(it) && (it.start > bytes.start || it.end < bytes.end))
        };
        let between_directives = |bytes: &Range<usize>| {
            let text = file.text.get(bytes.clone())?;
            let (first_break, last_break) = (text.find('\n')?, text.rfind('\n')?);
            (first_break < last_break)
                .then(|| bytes.start + first_break + 1..bytes.start + last_break)
        };
        directives.iter().filter(|bytes| !is_read(bytes)).filter_map(between_directives).collect()
    }
}

fn read_files(sources: &Sources, files: &Files) -> Vec<ReadFile> {
    let read = |(position, source): (usize, &SourceFile)| {
        let path = Path::new(&source.name);
        // Every folder that is searched is absolute, so only a built-in file is included by a
        // relative path.
        let is_built_in = position > 0 && path.is_relative();
        let identity =
            if is_built_in { prelude_copy::path(&source.name) } else { Files::identify(path) };
        let buffer = files.buffer(&identity).filter(|_| !is_built_in);
        let file = buffer.map_or_else(OnceCell::new, |buffer| Arc::clone(buffer).into());
        let source = Arc::clone(sources.shared_file(Span::new(source.base, source.base))?);
        Some(ReadFile { identity, source, file })
    };
    sources.files().enumerate().filter_map(read).collect()
}

impl ReadFile {
    fn file(&self) -> &Arc<File> {
        self.file.get_or_init(|| File::from_bytes(self.identity.clone(), &self.source.text))
    }
}

/// The compiler's side of the editor.
#[derive(Debug)]
struct Reader {
    files: Files,
    cancel: Cancel,
    tried: Mutex<Vec<PathBuf>>,
}

impl lang::Editor for Reader {
    fn unsaved_text(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        self.tried.lock().unwrap_or_else(PoisonError::into_inner).push(path.into());
        let unsaved = self.files.unsaved_bytes(&Files::identify(path));
        // A pipe might never end, and standard input carries the editor's messages.
        if unsaved.is_none() && path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        Ok(unsaved)
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }
}
