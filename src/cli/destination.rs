//! The files that `-o` and `-d` ask for.

use alloc::{format, vec::Vec};
use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::ArgMatches;

use super::{Failure, depfile, files};
use crate::compiler::{
    cannot_write,
    output::{self, Draft, Fill, IfSame},
};

/// Where a command's result goes.
pub(super) struct Destination<'a> {
    /// `None` for standard output.
    output: Option<&'a Path>,
    /// It may be `-`.
    depfile: Option<&'a PathBuf>,
    /// What [`prepare`](Self::prepare) has made.
    prepared: Option<Draft>,
}

impl<'a> Destination<'a> {
    pub(super) fn new(matches: &'a ArgMatches) -> Result<Self, Failure> {
        let (output, depfile) =
            (files::named(matches.get_one("output")), matches.get_one("depfile"));
        if depfile.is_some() && output.is_none() {
            return Err(Failure::usage("-d needs -o, to name the file that depends on the others"));
        }
        if let (Some(output), Some(depfile)) = (output, files::named(depfile))
            && (output == depfile
                || identity(output).is_some_and(|it| Some(it) == identity(depfile)))
        {
            return Err(Failure::usage("-d and -o name the same file"));
        }
        Ok(Self { output, depfile, prepared: None })
    }

    /// Whether the result or the rule for Make goes to standard output.
    pub(super) fn uses_standard_output(&self) -> bool {
        let is_standard =
            |path: &Path| ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path);
        self.output.is_none_or(is_standard) || self.depfile.is_some_and(|path| is_standard(path))
    }

    /// Makes the result ahead of [`write`](Self::write), if it can be done without a trace. A failure
    /// is left for that to meet again.
    pub(super) fn prepare(&mut self, fill: Fill<'_>) {
        let file = self.output.and_then(output::replaceable_file);
        self.prepared = file.and_then(|file| Draft::write(&file, fill).ok());
    }

    /// Writes what was made from `root` and the files that it included.
    pub(super) fn write(
        mut self,
        root: Option<&Path>,
        included: &[PathBuf],
        if_same: IfSame,
        fill: Fill<'_>,
    ) -> Result<(), Failure> {
        let Some(output) = self.output else { return files::print(fill) };
        let inputs: Vec<&Path> =
            root.into_iter().chain(included.iter().map(PathBuf::as_path)).collect();
        for path in [output].into_iter().chain(files::named(self.depfile)) {
            protect_inputs(path, &inputs)?;
        }
        let rule = self.depfile.map(|_| depfile::rule(output, included)).transpose()?;

        // A failure to make the result changes neither file. The rule then goes first, since Make
        // would trust a new result beside an old rule.
        let draft = match self.prepared.take().map_or_else(|| Draft::write(output, fill), Ok) {
            Ok(draft) => draft,
            Err(error) => return files::judge_write(Err(error), output.display()),
        };
        if let Some(rule) = rule {
            self.write_rule(&mut |out| out.write_all(&rule))?;
        }
        files::judge_write(draft.commit(if_same), output.display())
    }

    fn write_rule(&self, fill: Fill<'_>) -> Result<(), Failure> {
        let Some(path) = files::named(self.depfile) else { return files::print(fill) };
        let outcome = Draft::write(path, fill).and_then(|draft| draft.commit(IfSame::Rewrite));
        outcome.map_err(|error| Failure::fatal(cannot_write(path.display(), &error)))
    }
}

/// Refuses an output that would replace one of the files that were read.
fn protect_inputs(output: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let (Ok(existing), Some(output)) = (fs::metadata(output), identity(output)) else {
        return Ok(());
    };
    // The length rules out nearly all, and is far quicker to ask for.
    let is_output = |input: &Path| {
        fs::metadata(input).is_ok_and(|input| input.len() == existing.len())
            && fs::canonicalize(input).is_ok_and(|input| input == output)
    };
    match inputs.iter().find(|input| is_output(input)) {
        Some(input) => {
            Err(Failure::usage(format!("the output would replace the input {}", input.display())))
        }
        None => Ok(()),
    }
}

/// One spelling of the file that writing to a path would replace or create, if there is such a file.
fn identity(path: &Path) -> Option<PathBuf> {
    let file = output::replaceable_file(path)?;
    let unmade = || Some(fs::canonicalize(output::folder_of(&file)).ok()?.join(file.file_name()?));
    fs::canonicalize(&file).ok().or_else(unmade)
}
