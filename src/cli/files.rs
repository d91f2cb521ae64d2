//! A command's input and output, where `-` names the standard streams.

use alloc::{format, string::String, vec::Vec};
use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use clap::ArgMatches;

use super::Stop;
use crate::{
    compiler::output::{self, IfSame},
    lang::Input,
};

pub(super) const STANDARD_INPUT: &str = "<stdin>";

/// `None` if the path is absent or `-`.
pub(super) fn named(path: Option<&PathBuf>) -> Option<&Path> {
    path.map(PathBuf::as_path).filter(|path| path.as_os_str() != "-")
}

pub(super) fn input(path: Option<&Path>) -> Result<Input, Stop> {
    Ok(match path {
        Some(path) => Input::File(path.into()),
        None => Input::Text { name: STANDARD_INPUT.into(), text: read_standard_input()? },
    })
}

pub(super) fn read_standard_input() -> Result<Vec<u8>, Stop> {
    let mut text = Vec::new();
    match io::stdin().take(u32::MAX.into()).read_to_end(&mut text) {
        Ok(_) => Ok(text),
        Err(error) => Err(Stop::Failed(format!("cannot read standard input: {error}"))),
    }
}

/// Writes a file whole or not at all, or else standard output.
pub(super) fn write(
    path: Option<&Path>,
    if_same: IfSame,
    fill: &mut dyn FnMut(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Result<(), Stop> {
    let outcome = match path {
        Some(path) => output::write(path, if_same, fill),
        None => fill(&mut io::stdout()).and_then(|()| io::stdout().flush()),
    };
    outcome.map_err(|error| Stop::writing(path.unwrap_or(Path::new("standard output")), &error))
}

/// What `-o` and `-d` ask for.
pub(super) struct Destination<'a> {
    output: Option<&'a Path>,
    depfile: Option<&'a Path>,
}

impl<'a> Destination<'a> {
    pub(super) fn new(matches: &'a ArgMatches) -> Result<Self, Stop> {
        let [output, depfile] = ["output", "depfile"].map(|id| named(matches.get_one(id)));
        if depfile.is_some() && output.is_none() {
            let message = "-d needs -o, to name the file that depends on the others";
            return Err(Stop::Usage(message.into()));
        }
        if depfile.is_some() && depfile == output {
            return Err(Stop::Usage("-d and -o name the same file".into()));
        }
        Ok(Self { output, depfile })
    }

    /// Writes what was made from `root` and the files that it included.
    pub(super) fn write(
        &self,
        root: Option<&Path>,
        included: &[PathBuf],
        if_same: IfSame,
        fill: &mut dyn FnMut(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<(), Stop> {
        protect_inputs(self.output, root, included)?;
        protect_inputs(self.depfile, root, included)?;
        if let (Some(depfile), Some(output)) = (self.depfile, self.output) {
            write_depfile(depfile, output, included)?;
        }
        write(self.output, if_same, fill)
    }
}

/// Refuses an output that would replace one of the files that were read.
fn protect_inputs(
    output: Option<&Path>,
    root: Option<&Path>,
    included: &[PathBuf],
) -> Result<(), Stop> {
    let output = output.and_then(|path| fs::canonicalize(path).ok()).filter(|path| path.is_file());
    let Some(output) = output else { return Ok(()) };
    let mut inputs = root.into_iter().chain(included.iter().map(PathBuf::as_path));
    match inputs.find(|input| fs::canonicalize(input).is_ok_and(|input| input == output)) {
        Some(input) => {
            Err(Stop::Usage(format!("the output would replace the input {}", input.display())))
        }
        None => Ok(()),
    }
}

/// Writes a Make rule that has `output` depend on the included files.
fn write_depfile(path: &Path, output: &Path, included: &[PathBuf]) -> Result<(), Stop> {
    let escape = |path: &Path| {
        path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$")
    };
    let mut names: Vec<String> = included.iter().map(|path| escape(path)).collect();
    names.sort();
    names.insert(0, escape(output) + ":");
    let rule = names.join(" ") + "\n";
    write(Some(path), IfSame::Rewrite, &mut |out| out.write_all(rule.as_bytes()))
}
