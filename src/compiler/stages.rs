//! The stages of compiling a description: read, model, check, lower, export.

use alloc::{format, string::String, vec::Vec};
use std::path::{Path, PathBuf};

use super::export::{self, Request};
use crate::{
    compiler::{
        check::{self, Level, Levels},
        emit::Export,
        model::Model,
    },
    desc::Target,
    diag::{Diagnostic, nearest},
    lang::{self, Input, Options, Outcome},
    util::threads::both,
};

/// What `emit` needs.
pub(crate) struct Tables {
    pub(crate) target: Target,
    pub(crate) exports: Vec<Export>,
}

/// A description that has been read.
pub(crate) struct Description {
    pub(crate) outcome: Outcome,
    include_dirs: Vec<PathBuf>,
}

impl Description {
    /// The root file's own folder is the last in which included files are sought.
    pub(crate) fn read(input: Input, mut options: Options) -> Self {
        if let Input::File(root) = &input {
            let folder = root.parent().filter(|folder| !folder.as_os_str().is_empty());
            options.include_dirs.extend(folder.map(Path::to_path_buf));
        }
        Self { outcome: lang::read(input, &options), include_dirs: options.include_dirs }
    }

    /// Runs the later stages, and adds what they find to the outcome. `None` after an error.
    /// Without `levels`, the rules are left out.
    pub(crate) fn compile(
        &mut self,
        levels: Option<&Levels>,
        fields: &[Request],
    ) -> Option<Tables> {
        let Outcome { records, diagnostics, included, .. } = &mut self.outcome;
        let records = records.as_ref()?;

        let (model, found) = Model::read(records, &self.include_dirs);
        let is_whole = found.is_empty();
        diagnostics.extend(found);
        let model = model?;
        included.extend(model.opcode_file().map(Path::to_path_buf));

        let check = || levels.map_or_else(Vec::new, |levels| check::run(&model, levels));
        if !is_whole {
            diagnostics.extend(check());
            return None;
        }
        let (mistakes, (target, found)) = both(check, || model.lower());
        diagnostics.extend(mistakes.into_iter().chain(found));

        let exports = export::run(records, &target, fields, diagnostics);
        (!diagnostics.iter().any(Diagnostic::is_error)).then_some(Tables { target, exports })
    }
}

/// The levels that some settings ask for, of which the last for a rule wins.
///
/// # Errors
/// Says which of them names no rule.
pub(crate) fn levels(settings: &[(String, Level)]) -> Result<Levels, String> {
    let mut levels = Levels::default();
    for (code, level) in settings {
        if !levels.set(code, *level) {
            let rules = check::codes::RULES.iter().map(|rule| rule.name);
            return Err(match nearest(code, rules) {
                Some(meant) => format!("there is no rule `{code}`; did you mean `{meant}`?"),
                None => format!("`{code}` is not a rule whose level can be set"),
            });
        }
    }
    Ok(levels)
}
