//! `tdgen check`.

use alloc::{format, vec::Vec};
use std::{env, fs, path::PathBuf};

use clap::{ArgMatches, Command};

use super::{Console, Failure, arguments, description};
use crate::compiler::{
    bad_setting,
    settings::{self, Fault, Root},
};

pub(super) fn command() -> Command {
    let command = Command::new("check")
        .about("Report the mistakes in a description")
        .override_usage("tdgen check [OPTIONS] [FILE | --target NAME]")
        .after_help(
            "Without a description, it checks each root of the nearest tdgen.toml.\n\
             It prints nothing if all is well. `tdgen explain` lists the rules.",
        );
    arguments::with_description(command, arguments::root_file())
        .mut_group("description", |either| either.required(false))
        .arg(arguments::encodings())
        .args(arguments::levels())
}

pub(super) fn run(matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    let levels = arguments::rule_levels(matches)?;
    if matches.contains_id("description") {
        return description::compile(matches, console, Some(&levels), &[]).map(drop);
    }
    // A wrong flag is the command line's fault, and not that of a root.
    arguments::options(matches)?;
    let mut outcome = Ok(());
    for root in roots(console)? {
        match check(root, matches, console) {
            Err(Failure::Reported) => outcome = Err(Failure::Reported),
            checked => checked?,
        }
    }
    outcome
}

/// The roots of the `tdgen.toml` in the working folder, or else in the nearest above it.
fn roots(console: &Console) -> Result<Vec<Root>, Failure> {
    // It is named by a relative path, so that diagnostics name files as the user would.
    let depth = env::current_dir().map_or(1, |folder| folder.ancestors().count());
    let above = |steps| core::iter::repeat_n("..", steps).collect::<PathBuf>();
    let mut paths = (0..depth).map(|steps| above(steps).join(settings::FILE_NAME));
    let Some(path) = paths.find(|path| path.exists()) else {
        return Err(Failure::usage(
            "give a FILE or --target NAME, or name the roots in a tdgen.toml",
        ));
    };
    let name = path.display();
    let fatal = |message| Failure::fatal(bad_setting(message));
    let bytes = fs::read(&path).map_err(|error| fatal(format!("cannot read {name}: {error}")))?;
    match settings::read(&path, bytes) {
        Ok(roots) if roots.is_empty() => Err(fatal(format!("{name} has no `[[root]]` to check"))),
        Ok(roots) => Ok(roots),
        Err(Fault { diagnostic, sources }) => {
            console.show(&[diagnostic], &sources).and(Err(Failure::Reported))
        }
    }
}

/// The flags come after the root's own settings.
fn check(mut root: Root, matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    root.include_dirs.extend(arguments::values(matches, "include"));
    root.defines.extend(arguments::values(matches, "define"));
    root.levels.extend(arguments::levels_in_order(matches));
    root.limits.extend(arguments::limit_settings(matches)?);
    root.wants_encodings |= matches.get_flag("encodings");
    let (mut description, levels) = root.read(None).map_err(Failure::command_line)?;
    let tables = description.compile(Some(&levels), &[]);
    console.show(&description.outcome.diagnostics, &description.outcome.sources)?;
    tables.map(drop).ok_or(Failure::Reported)
}
