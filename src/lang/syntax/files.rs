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
        Input, Options,
        codes::{INCLUDE_NOT_FOUND, UNREADABLE_FILE},
        limits::Limit,
    },
    util::hash::HashMap,
};

pub(super) struct Files<'a> {
    options: &'a Options,
    pub(super) sources: Sources,
    pub(super) included: Vec<PathBuf>,
    by_name: HashMap<String, Arc<SourceFile>>,
    /// Bytes that may yet be read. A file counts each time that it is included.
    allowance: usize,
}

impl<'a> Files<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        Self {
            options,
            sources: Sources::default(),
            included: Vec::new(),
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

    /// The file that `include "NAME"` at `place` means.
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
        const LEAST_COST: usize = 1024;
        self.allowance = (self.allowance.checked_sub(file.text.len().max(LEAST_COST)))
            .ok_or_else(|| self.options.limits.exceeded(Limit::Memory).at(place))?;
        Ok(file)
    }

    fn search(&mut self, name: &str, place: Span) -> Result<Arc<SourceFile>, Diagnostic> {
        let mut obstacle = None;
        for path in self.candidates(name) {
            let shown = path.display().to_string();
            match self.read(&path) {
                Ok(text) => {
                    if !self.included.contains(&path) {
                        self.included.push(path);
                    }
                    return self.add(shown, text, Some(place));
                }
                Err(error) if !path.exists() => drop(error),
                Err(error) => obstacle = obstacle.or(Some(unreadable(&shown, &error.to_string()))),
            }
        }
        match (self.options.builtin)(name) {
            Some(text) => self.add(name.into(), text.into(), Some(place)),
            None => Err(obstacle.unwrap_or_else(|| self.not_found(name, place))),
        }
    }

    fn candidates(&self, name: &str) -> Vec<PathBuf> {
        let folders = self.options.include_dirs.iter();
        [PathBuf::from(name)].into_iter().chain(folders.map(|folder| folder.join(name))).collect()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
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
        let folders = self.options.include_dirs.iter();
        let searched: String = folders.map(|folder| format!(", {}", folder.display())).collect();
        let diagnostic = Diagnostic::new(INCLUDE_NOT_FOUND, format!("cannot find `{name}`"))
            .note(format!("searched the working folder{searched}"));
        let leaf = name.rsplit('/').next().unwrap_or(name);
        let neighbours: Vec<String> = (self.candidates(name).iter())
            .filter_map(|path| fs::read_dir(Path::new(".").join(path.parent()?)).ok())
            .flat_map(|entries| {
                entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            })
            .collect();
        let own_folder = self.sources.file(place).and_then(|file| Path::new(&file.name).parent());
        let how = "`-I`, or `Compiler::include_dir` in a build script";
        if let Some(folder) = own_folder.filter(|folder| folder.join(name).is_file()) {
            diagnostic.help(format!("it is in {}: add that folder with {how}", folder.display()))
        } else if let Some(meant) = nearest(leaf, neighbours.iter().map(String::as_str)) {
            diagnostic.help(format!("did you mean `{}{meant}`?", &name[..name.len() - leaf.len()]))
        } else if name == "llvm/Target/Target.td" {
            diagnostic.help(format!(
                "add LLVM's `include` folder with {how}; or include the built-in \"tdgen/Target.td\""
            ))
        } else {
            diagnostic.help(format!("add its folder with {how}"))
        }
    }
}

fn unreadable(name: &str, reason: &str) -> Diagnostic {
    Diagnostic::new(UNREADABLE_FILE, format!("cannot read {name}: {reason}"))
}
