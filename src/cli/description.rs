//! Finds and compiles the description that a command names, as a file or with `--target`.

use alloc::{boxed::Box, format, string::String};
use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::{Console, Failure, arguments, files};
use crate::{
    compiler::{
        check::Levels,
        export::Request,
        stages::{Description, Meanwhile, Tables},
    },
    desc::Target,
    lang::{Input, Options},
};

/// The root file, unless the description is bundled or comes from standard input.
pub(super) fn root(matches: &ArgMatches) -> Option<&Path> {
    files::named(matches.get_one::<PathBuf>("file")).filter(|_| bundled(matches).is_none())
}

/// The value of `--target`.
pub(super) fn bundled(matches: &ArgMatches) -> Option<&str> {
    matches.get_one::<String>("target").map(String::as_str)
}

pub(super) fn input(matches: &ArgMatches) -> Result<Input, Failure> {
    let Some(target) = bundled(matches) else { return files::input(root(matches)) };
    let name = format!("tdgen/{target}.td");
    match crate::compiler::prelude::file(&name) {
        Some(text) => Ok(Input::Text { name, text: text.into() }),
        None => Err(Failure::usage(format!("there is no bundled target `{target}`"))),
    }
}

/// The descriptors against which machine code is verified, and the description that they are of.
/// The rules are not applied.
pub(super) fn load(
    matches: &ArgMatches,
    console: &Console,
) -> Result<(&'static mut Target, &'static Description), Failure> {
    let mut options = arguments::options(matches)?;
    if bundled(matches).is_some() {
        // A MIR file may come from any release, so it needs even the instructions that are opt-in.
        options.defines.push("TDGEN_LLVM_23".into());
    }
    let (tables, description) = compile_with(options, matches, console, None, &[], &mut |_| {})?;
    Ok((&mut tables.target, description))
}

/// The tables and the files that were included, once the diagnostics have been shown. Without
/// `levels`, the rules are left out.
pub(super) fn compile(
    matches: &ArgMatches,
    console: &Console,
    levels: Option<&Levels>,
    exports: &[Request],
) -> Result<(&'static Tables, &'static [PathBuf]), Failure> {
    compile_and(matches, console, levels, exports, &mut |_| {})
}

/// The same, with some work meanwhile.
pub(super) fn compile_and(
    matches: &ArgMatches,
    console: &Console,
    levels: Option<&Levels>,
    exports: &[Request],
    meanwhile: Meanwhile<'_>,
) -> Result<(&'static Tables, &'static [PathBuf]), Failure> {
    let (tables, description) =
        compile_with(arguments::options(matches)?, matches, console, levels, exports, meanwhile)?;
    Ok((tables, &description.outcome.included))
}

fn compile_with(
    options: Options,
    matches: &ArgMatches,
    console: &Console,
    levels: Option<&Levels>,
    exports: &[Request],
    meanwhile: Meanwhile<'_>,
) -> Result<(&'static mut Tables, &'static Description), Failure> {
    // The process is about to end, which frees all this faster than dropping it would.
    let description = Box::leak(Box::new(Description::read(input(matches)?, options)));
    description.wants_encodings = matches!(matches.try_get_one("encodings"), Ok(Some(true)));
    description.is_last = true;
    let tables = description.compile_and(levels, exports, meanwhile);
    let outcome = &description.outcome;
    console.show(&outcome.diagnostics, &outcome.sources)?;
    Ok((Box::leak(Box::new(tables.ok_or(Failure::Reported)?)), description))
}
