//! The stages of compiling a description: read, model, check, lower, export.

use alloc::{format, string::String, vec::Vec};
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
    limits: Limits,
}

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
        let tables = self.later_stages(levels, fields, &|| false);
        tables.filter(|_| !self.outcome.diagnostics.iter().any(Diagnostic::is_error))
    }

    /// The same for an editor, which wants the descriptors even if a rule is broken, and may
    /// cease to want anything.
    #[cfg(feature = "cli")]
    pub(crate) fn check(
        &mut self,
        levels: &Levels,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Target> {
        Some(self.later_stages(Some(levels), &[], is_cancelled)?.target)
    }

    fn later_stages(
        &mut self,
        levels: Option<&Levels>,
        fields: &[Request],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Tables> {
        // Without records, reading has failed, and has kept to the limit on errors itself.
        self.outcome.records.as_ref().filter(|_| !is_cancelled())?;
        let tables = self.model_and_lower(levels, fields, is_cancelled);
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
        let can_be_lowered = !of_model.iter().any(Diagnostic::is_error);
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
            found.extend(add_encodings(&model, &mut target, consent, profile.as_ref(), levels));
            (target, found)
        };
        let (of_rules, (target, of_lowering)) = join(check, lower);
        diagnostics.extend(of_rules.into_iter().chain(of_lowering));

        let exports = export::run(records, &target, fields, diagnostics);
        Some(Tables { target, exports })
    }
}

/// Checks the encodings, and with some consent gives a target their table.
fn add_encodings(
    model: &Model<'_>,
    target: &mut Target,
    consent: Consent,
    profile: Option<&Records>,
    levels: Option<&Levels>,
) -> Vec<Diagnostic> {
    if consent == Consent::None {
        let suspects = levels.and_then(|_| Encodings::of_suspects(model, target));
        let check = |suspects| check::encodings::run(model, &suspects, consent, levels);
        return suspects.map(check).unwrap_or_default();
    }
    let (encodings, mut diagnostics) = Encodings::read(model.records, profile, target);
    // A fact that was refused is missing, and the rules would report what follows from that.
    let is_whole = !diagnostics.iter().any(Diagnostic::is_error);
    let check = || is_whole.then(|| check::encodings::run(model, &encodings, consent, levels));
    let (of_rules, lowered) = join(check, || encodings.lower());
    diagnostics.extend(of_rules.unwrap_or_default());
    lowered.add_to(target);
    diagnostics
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
