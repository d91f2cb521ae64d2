//! The stages of compiling a description: read, model, check, lower, export.

use alloc::{format, string::String, vec::Vec};
use core::mem;
use std::path::{Path, PathBuf};

use super::{
    bad_setting,
    check::{self, Level, Levels, encodings::Consent},
    emit::Export,
    export::{self, Request},
    model::{
        Model,
        encodings::{self, Encodings},
    },
};
use crate::{
    desc::Target,
    diag::{Diagnostic, nearest},
    lang::{self, Host, Input, Limits, Options, Outcome, Records},
    util::threads::join,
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
    /// Whether it is to get encodings even if it does not opt in, with a profile if there is one.
    pub(crate) wants_encodings: bool,
    /// Whether the process ends after it, and so frees what the stages leave faster than they could.
    pub(crate) is_last: bool,
    limits: Limits,
}

/// Work on the tables that starts while the rules still run. If one is then broken, it was in vain.
pub(crate) type Meanwhile<'a> = &'a mut dyn FnMut(&Tables);

impl Description {
    pub(crate) fn read(input: Input, options: Options) -> Self {
        Self::read_on(input, options, &Host::default())
    }

    /// The root file's own folder is the last in which included files are sought.
    pub(crate) fn read_on(input: Input, mut options: Options, host: &Host) -> Self {
        if let Input::File(root) = &input {
            let folder = root.parent().filter(|folder| !folder.as_os_str().is_empty());
            options.include_dirs.extend(folder.map(Path::to_path_buf));
        }
        let outcome = lang::read_on(input, &options, host);
        Self {
            outcome,
            include_dirs: options.include_dirs,
            wants_encodings: false,
            is_last: false,
            limits: options.limits,
        }
    }

    /// Runs the later stages, and adds what they find to the outcome. `None` after an error.
    ///
    /// Without `levels` no rule refuses the description, but there is a warning for each constraint
    /// that the tables leave out.
    pub(crate) fn compile(
        &mut self,
        levels: Option<&Levels>,
        fields: &[Request],
    ) -> Option<Tables> {
        self.compile_and(levels, fields, &mut |_| {})
    }

    /// The same, with some work meanwhile.
    pub(crate) fn compile_and(
        &mut self,
        levels: Option<&Levels>,
        fields: &[Request],
        meanwhile: Meanwhile<'_>,
    ) -> Option<Tables> {
        let tables = self.later_stages(levels, fields, &|| false, meanwhile);
        tables.filter(|_| !has_error(&self.outcome.diagnostics))
    }

    /// The same for an editor, which wants the descriptors even if a rule is broken, and may
    /// cease to want anything.
    #[cfg(feature = "cli")]
    pub(crate) fn check(
        &mut self,
        levels: &Levels,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Target> {
        Some(self.later_stages(Some(levels), &[], is_cancelled, &mut |_| {})?.target)
    }

    fn later_stages(
        &mut self,
        levels: Option<&Levels>,
        fields: &[Request],
        is_cancelled: &dyn Fn() -> bool,
        meanwhile: Meanwhile<'_>,
    ) -> Option<Tables> {
        // Without records, reading has failed, and has kept to the limit on errors itself.
        self.outcome.records.as_ref().filter(|_| !is_cancelled())?;
        let tables = self.model_and_lower(levels, fields, is_cancelled, meanwhile);
        self.limits.cut_errors(&mut self.outcome.diagnostics);
        tables
    }

    /// Gives a target without encodings those of its profile. Returns whether it has one.
    #[cfg(feature = "cli")]
    pub(crate) fn apply_encoding_profile(&self, target: &mut Target) -> bool {
        let Some(records) = self.outcome.records.as_ref() else { return false };
        if target.has_encodings() {
            return false;
        }
        let Some(profile) = encodings::profile_for(records) else { return false };
        Encodings::read(records, Some(&profile), target).0.lower().add_to(target);
        true
    }

    /// Goes on after an error as far as it can, so that one mistake does not hide another.
    fn model_and_lower(
        &mut self,
        levels: Option<&Levels>,
        fields: &[Request],
        is_cancelled: &dyn Fn() -> bool,
        meanwhile: Meanwhile<'_>,
    ) -> Option<Tables> {
        let Outcome { records, diagnostics, included, .. } = &mut self.outcome;
        let records = records.as_ref()?;

        let consent = match encodings::is_opted_in(records) {
            true => Consent::OptedIn,
            false if self.wants_encodings => Consent::Requested,
            false => Consent::None,
        };
        let read_model = || Model::read(records, &self.include_dirs);
        // A description that opts in speaks for itself.
        let (profile, (model, of_model)) = match consent {
            Consent::Requested => join(|| encodings::profile_for(records), read_model),
            _ => (None, read_model()),
        };
        let can_be_lowered = !has_error(&of_model);
        diagnostics.extend(of_model);
        let model = model.filter(|_| !is_cancelled())?;
        included.extend_from_slice(&model.opcode_headers);

        let check = || match levels {
            Some(levels) => check::run(&model, levels),
            None => check::dropped_constraints(&model),
        };
        if !can_be_lowered {
            diagnostics.extend(check());
            return None;
        }
        let lower = || {
            let (mut target, mut found) = model.lower();
            if consent != Consent::None {
                let facts = (consent, profile.as_ref());
                found.extend(add_encodings(&model, &mut target, facts, levels, self.is_last));
            }
            let mut of_exports = Vec::new();
            let exports = export::run(records, &target, fields, &mut of_exports);
            let tables = Tables { target, exports };
            let is_sound = !has_error(&found) && !has_error(&of_exports);
            let screen = || match levels {
                Some(levels) if consent == Consent::None => {
                    check::encodings::run_on_suspects(&model, &tables.target, levels)
                }
                _ => Vec::new(),
            };
            let (of_suspects, _) = join(screen, || is_sound.then(|| meanwhile(&tables)));
            (tables, [found, of_suspects, of_exports].concat())
        };
        let (of_rules, (tables, of_lowering)) = join(check, lower);
        diagnostics.extend(of_rules.into_iter().chain(of_lowering));
        discard(model, self.is_last);
        Some(tables)
    }
}

/// Checks the encodings, and gives a target their table.
fn add_encodings(
    model: &Model<'_>,
    target: &mut Target,
    (consent, profile): (Consent, Option<&Records>),
    levels: Option<&Levels>,
    is_last: bool,
) -> Vec<Diagnostic> {
    let (encodings, mut diagnostics) = Encodings::read(model.records, profile, target);
    // A fact that was refused is missing, and the rules would report what follows from that.
    let is_whole = !has_error(&diagnostics);
    let check = || is_whole.then(|| check::encodings::run(model, &encodings, consent, levels));
    let (of_rules, lowered) = join(check, || encodings.lower());
    diagnostics.extend(of_rules.unwrap_or_default());
    discard(encodings, is_last);
    lowered.add_to(target);
    diagnostics
}

fn has_error(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

/// Drops something, unless the process [is about to end](Description::is_last).
fn discard<T>(what_is_left: T, is_last: bool) {
    if is_last {
        mem::forget(what_is_left);
    }
}

/// The levels that some settings ask for, of which the last for a rule wins.
///
/// # Errors
/// Says which of them names no rule.
#[expect(clippy::result_large_err, reason = "it is called once in a run")]
pub(crate) fn levels(settings: &[(String, Level)]) -> Result<Levels, Diagnostic> {
    let mut levels = Levels::default();
    for (code, level) in settings {
        if !levels.set(code, *level) {
            return Err(bad_setting(format!("there is no rule `{code}`"))
                .suggest(None, nearest(code, check::rule_names()))
                .or_help("only a rule's level can be set, and not that of any other code"));
        }
    }
    Ok(levels)
}
