//! The commands, their flags and their help.

use alloc::{format, string::String, vec::Vec};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use super::Stop;
use crate::lang::{self, Limits};

pub(super) const SUBCOMMANDS: &[&str] =
    &["check", "gen", "describe", "verify", "explain", "completions", "help"];

const ACTIONS: [&str; 3] = ["print-records", "dump-json", "null-backend"];

pub(super) fn command() -> Command {
    let action = |name, help| switch(name, help).overrides_with_all(ACTIONS);
    Command::new("tdgen")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A TableGen compiler: Rust instruction tables, constraint errors and a verifier")
        .args_override_self(true)
        .args_conflicts_with_subcommands(true)
        .arg(path("file", "FILE", "The description to read [default: standard input]"))
        .arg(action(ACTIONS[0], "Print all classes and defs (the default)"))
        .arg(action(ACTIONS[1], "Print all defs as JSON"))
        .arg(action(ACTIONS[2], "Read the description and print nothing"))
        .arg(path("output", "FILE", "Write to FILE instead of standard output").short('o'))
        .arg(
            path("depfile", "FILE", "List the included files in FILE, for Make or Ninja")
                .short('d'),
        )
        .arg(switch("write-if-changed", "Leave the output file alone if its text is the same"))
        .args(reading())
        .args(messages())
}

/// The flags of every command that reads a description.
fn reading() -> [Arg; 3] {
    let limits = format!("Change a limit: {}", Limits::NAMES.join(", "));
    [
        path("include", "DIR", "Search DIR for included files")
            .short('I')
            .value_hint(ValueHint::DirPath)
            .action(ArgAction::Append),
        repeated("define", "NAME").short('D').help("Define NAME for #ifdef"),
        repeated("limit", "NAME=VALUE").long("limit").help(limits),
    ]
}

/// The flags of every command that prints diagnostics.
fn messages() -> [Arg; 2] {
    [
        Arg::new("message-format")
            .long("message-format")
            .value_name("FORMAT")
            .value_parser(["human", "json"])
            .help("With json, print one diagnostic a line on standard output"),
        Arg::new("color")
            .long("color")
            .value_name("WHEN")
            .value_parser(["auto", "always", "never"])
            .help("Colour the diagnostics"),
    ]
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn path(id: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(id).value_name(value).value_parser(value_parser!(PathBuf)).help(help)
}

fn repeated(id: &'static str, value: &'static str) -> Arg {
    Arg::new(id).value_name(value).action(ArgAction::Append)
}

/// All values of a flag that may be repeated.
pub(super) fn values<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, id: &str) -> Vec<T> {
    matches.get_many(id).into_iter().flatten().cloned().collect()
}

/// What `-I`, `-D` and `--limit` ask for.
pub(super) fn options(matches: &ArgMatches) -> Result<lang::Options, Stop> {
    let mut limits = Limits::default();
    for setting in values::<String>(matches, "limit") {
        let parts = setting.split_once('=').and_then(|(name, n)| Some((name, n.parse().ok()?)));
        let Some((name, value)) = parts else {
            let message = format!("--limit takes a name, `=` and a whole number, not `{setting}`");
            return Err(Stop::Usage(message));
        };
        limits.set(name, value).map_err(Stop::Usage)?;
    }
    Ok(lang::Options {
        include_dirs: values(matches, "include"),
        defines: values(matches, "define"),
        limits,
        builtin: crate::prelude::file,
    })
}
