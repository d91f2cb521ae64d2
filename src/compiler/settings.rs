//! `tdgen.toml`, which names the descriptions of a project and how to read each.

#![expect(clippy::result_large_err, reason = "the settings are read once in a run")]

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::{
    bad_setting,
    check::{Level, Levels},
    prelude,
    stages::{self, Description},
};
use crate::{
    diag::{Diagnostic, Sources, Span, decode},
    lang::{Editor, Host, Input, Limits, Options},
};

pub(crate) const FILE_NAME: &str = "tdgen.toml";

/// A description's root file, and all else that `tdgen check` would be told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Root {
    pub(crate) file: PathBuf,
    /// Where included files are sought first.
    pub(crate) working_dir: PathBuf,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<String>,
    pub(crate) levels: Vec<(String, Level)>,
    pub(crate) limits: Vec<(String, u64)>,
    pub(crate) wants_encodings: bool,
}

impl Root {
    /// Reads the description, perhaps for an editor, and gives the levels to compile it with.
    ///
    /// # Errors
    /// Says which limit or rule does not exist.
    pub(crate) fn read(
        &self,
        editor: Option<Arc<dyn Editor>>,
    ) -> Result<(Description, Levels), Diagnostic> {
        let (options, levels) = self.options()?;
        let host = Host { working_dir: self.working_dir.clone(), editor };
        let mut description = Description::read_on(Input::File(self.file.clone()), options, &host);
        description.wants_encodings = self.wants_encodings;
        Ok((description, levels))
    }

    fn options(&self) -> Result<(Options, Levels), Diagnostic> {
        let mut limits = Limits::default();
        for (name, value) in &self.limits {
            limits.set(name, *value).map_err(bad_setting)?;
        }
        let options = Options {
            include_dirs: self.include_dirs.clone(),
            defines: self.defines.clone(),
            limits,
            builtin: prelude::file,
        };
        Ok((options, stages::levels(&self.levels)?))
    }
}

/// What is wrong with a `tdgen.toml`, and its text.
pub(crate) struct Fault {
    pub(crate) diagnostic: Diagnostic,
    pub(crate) sources: Sources,
}

/// The roots in the bytes of the `tdgen.toml` at a path. Their paths start as that one does.
///
/// # Errors
/// Gives the first fault.
pub(crate) fn read(path: &Path, bytes: Vec<u8>) -> Result<Vec<Root>, Fault> {
    let mut sources = Sources::default();
    let name = path.display().to_string();
    let text = decode(bytes).and_then(|text| String::from_utf8(text).or(Err("it is not UTF-8")));
    let roots = match text {
        Ok(text) => {
            let roots = parse(&text, path.parent().unwrap_or(path));
            sources.add(name, text.into_bytes(), None);
            roots
        }
        Err(reason) => Err(bad_setting(format!("cannot read {name}: {reason}"))),
    };
    roots.map_err(|diagnostic| Fault { diagnostic, sources })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    #[serde(default)]
    root: Vec<RootTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RootTable {
    file: Spanned<String>,
    #[serde(default)]
    include: Vec<String>,
    #[serde(default)]
    define: Vec<String>,
    #[serde(default)]
    allow: Vec<Spanned<String>>,
    #[serde(default)]
    warn: Vec<Spanned<String>>,
    #[serde(default)]
    deny: Vec<Spanned<String>>,
    #[serde(default)]
    limits: BTreeMap<Spanned<String>, u64>,
    #[serde(default)]
    encodings: bool,
}

fn parse(text: &str, folder: &Path) -> Result<Vec<Root>, Diagnostic> {
    let settings: Settings = toml::from_str(text).map_err(|error: toml::de::Error| {
        bad_setting(error.message()).at(span(error.span().unwrap_or_default()))
    })?;
    settings.root.into_iter().map(|table| root(table, folder)).collect()
}

fn root(table: RootTable, folder: &Path) -> Result<Root, Diagnostic> {
    let file = folder.join(table.file.get_ref());
    if !file.is_file() {
        let message = format!("there is no file {}", file.display());
        return Err(bad_setting(message).at(span(table.file.span())));
    }
    let mut root = Root {
        file,
        working_dir: folder.into(),
        include_dirs: table.include.iter().map(|dir| folder.join(dir)).collect(),
        defines: table.define,
        wants_encodings: table.encodings,
        ..Root::default()
    };
    // Each setting is tried as it is added, so that a fault has a place.
    let lists = [(table.allow, Level::Allow), (table.warn, Level::Warn), (table.deny, Level::Deny)];
    for (codes, level) in lists {
        for code in codes {
            root.levels.push((code.get_ref().clone(), level));
            root.options().map_err(|fault| fault.at(span(code.span())))?;
        }
    }
    for (name, value) in table.limits {
        root.limits.push((name.get_ref().clone(), value));
        root.options().map_err(|fault| fault.at(span(name.span())))?;
    }
    Ok(root)
}

/// The place of some bytes of the only source.
fn span(bytes: Range<usize>) -> Span {
    let offset = |at| u32::try_from(at).unwrap_or(u32::MAX);
    Span::new(offset(bytes.start), offset(bytes.end))
}
