//! Finding and loading the files of a description.

use alloc::{
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{
    diag::{Diagnostic, SourceFile, Sources, Span, decode, nearest},
    lang::{
        Host, Input, Options,
        codes::{INCLUDE_NOT_FOUND, UNREADABLE_FILE},
        limits::Limit,
    },
    util::hash::{HashMap, HashSet},
};

pub(super) struct Files<'a> {
    options: &'a Options,
    host: &'a Host,
    pub(super) sources: Sources,
    pub(super) included: Vec<PathBuf>,
    /// The same paths, since two names may lead to one.
    opened: HashSet<PathBuf>,
    by_name: HashMap<String, Arc<SourceFile>>,
    /// Bytes that may yet be read. A file counts each time that it is included.
    allowance: usize,
}

impl<'a> Files<'a> {
    pub(super) fn new(options: &'a Options, host: &'a Host) -> Self {
        Self {
            options,
            host,
            sources: Sources::default(),
            included: Vec::new(),
            opened: HashSet::default(),
            by_name: HashMap::default(),
            allowance: options.limits.memory_bytes(),
        }
    }

    pub(super) fn root(&mut self, input: Input) -> Result<Arc<SourceFile>, Diagnostic> {
        match input {
            Input::Text { name, text } => self.add(name, text, None),
            Input::File(path) => {
                let name = path.display().to_string();
                let text =
                    self.read(&path).map_err(|error| unreadable(&name, &error.to_string()))?;
                self.add(name, text, None)
            }
        }
    }

    /// The file that `include "NAME"` means. `place` is that string, with its quotes.
    pub(super) fn include(
        &mut self,
        name: &[u8],
        place: Span,
    ) -> Result<Arc<SourceFile>, Diagnostic> {
        let name = String::from_utf8_lossy(name);
        let file = match self.by_name.get(&*name) {
            Some(file) => Arc::clone(file),
            None => self.search(&name, place).map_err(|error| error.at(place))?,
        };
        self.by_name.insert(name.into_owned(), Arc::clone(&file));
        // Even a tiny file costs something, or files that each include the next twice would take
        // all but for ever.
        const LEAST_COST: usize = 1024;
        let Some(left) = self.allowance.checked_sub(file.text.len().max(LEAST_COST)) else {
            return Err(self.options.limits.exceeded(Limit::Memory).at(place));
        };
        self.allowance = left;
        Ok(file)
    }

    fn search(&mut self, name: &str, place: Span) -> Result<Arc<SourceFile>, Diagnostic> {
        // A file that cannot be read is the error only if no later folder has one that can.
        let mut obstacle = None;
        for path in self.candidates(name) {
            let shown = path.display().to_string();
            match self.read(&path) {
                Ok(text) => {
                    if self.opened.insert(path.clone()) {
                        self.included.push(path);
                    }
                    return self.add(shown, text, Some(place));
                }
                Err(_) if !path.exists() => {}
                Err(error) => obstacle = obstacle.or(Some(unreadable(&shown, &error.to_string()))),
            }
        }
        match (self.options.builtin)(name) {
            Some(text) => self.add(name.into(), text.into(), Some(place)),
            None => Err(obstacle.unwrap_or_else(|| self.not_found(name, place))),
        }
    }

    /// The paths to try, in order: in the working folder, then in each include folder.
    fn candidates(&self, name: &str) -> Vec<PathBuf> {
        let folders = [&self.host.working_dir].into_iter().chain(&self.options.include_dirs);
        folders.map(|folder| folder.join(name)).collect()
    }

    /// Reads at most one byte more than is allowed, since a device or a pipe may never end.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(editor) = &self.host.editor
            && let Some(text) = editor.unsaved_text(path)?
        {
            return Ok(text);
        }
        let file = File::open(path)?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let most = self.allowance as u64 + 1;
        let mut text = Vec::with_capacity(size.min(most) as usize);
        file.take(most).read_to_end(&mut text)?;
        Ok(text)
    }

    fn add(
        &mut self,
        name: String,
        text: Vec<u8>,
        place: Option<Span>,
    ) -> Result<Arc<SourceFile>, Diagnostic> {
        let too_large =
            self.options.limits.exceeded(Limit::Memory).note(format!("while reading {name}"));
        if text.len() > self.allowance {
            return Err(too_large);
        }
        let text = decode(text).map_err(|reason| unreadable(&name, reason))?;
        self.sources.add(name, text, place).ok_or(too_large)
    }

    fn not_found(&self, name: &str, place: Span) -> Diagnostic {
        const HOW: &str = "`-I`, or `Compiler::include_dir` in a build script";
        let folders = self.options.include_dirs.iter();
        let searched: String = folders.map(|folder| format!(", {}", folder.display())).collect();
        let error = Diagnostic::new(INCLUDE_NOT_FOUND, format!("cannot find `{name}`"))
            .note(format!("searched the working folder{searched}"));

        // Unlike C, TableGen does not search the folder of the including file.
        let own_folder = self.sources.file(place).and_then(|file| Path::new(&file.name).parent());
        if let Some(folder) = own_folder.filter(|folder| folder.join(name).is_file()) {
            return error
                .help(format!("it is in {}: add that folder with {HOW}", folder.display()));
        }
        // A file may be named with a backslash or a quote, which a string would have to escape.
        let meant = self.similar_name(name);
        let is_plain = meant.as_ref().is_some_and(|meant| !meant.contains(['\\', '"']));
        let within_quotes = Span::new(place.start + 1, place.end - 1);
        let error = error.suggest(is_plain.then_some(within_quotes), meant.as_deref());
        if name == "llvm/Target/Target.td" {
            error.or_help(format!(
                "add LLVM's `include` folder with {HOW}; or include the built-in \
                 \"tdgen/Target.td\""
            ))
        } else {
            error.or_help(format!("add its folder with {HOW}"))
        }
    }

    /// A name that would be found, and differs from this one only slightly, after the last `/`.
    fn similar_name(&self, name: &str) -> Option<String> {
        let mut neighbours = Vec::new();
        for path in self.candidates(name) {
            // The parent of a bare name is empty, which `read_dir` does not take for `.`.
            let Some(folder) = path.parent().map(|folder| Path::new(".").join(folder)) else {
                continue;
            };
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            neighbours.extend(entries.filter_map(|entry| entry.file_name().into_string().ok()));
        }
        let (folder, leaf) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let meant = nearest(leaf, neighbours.iter().map(String::as_str))?;
        Some(format!("{folder}{meant}"))
    }
}

fn unreadable(name: &str, reason: &str) -> Diagnostic {
    Diagnostic::new(UNREADABLE_FILE, format!("cannot read {name}: {reason}"))
}
