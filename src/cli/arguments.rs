//! The commands, their flags and their help.

use alloc::{format, string::String, vec::Vec};
use std::{ffi::OsString, path::PathBuf};

use clap::{
    Arg, ArgAction, ArgGroup, ArgMatches, Command, ValueHint,
    builder::{OsStringValueParser, TypedValueParser},
    value_parser,
};

use super::{Failure, check, completions, describe, explain, generate, lsp, mc, verify};
use crate::{
    compiler::{
        check::{Level, Levels},
        stages,
    },
    lang::{self, Limits},
    util::sort,
};

type Build = fn() -> Command;

/// Each subcommand but `help`.
const SUBCOMMANDS: [(&str, Build); 9] = [
    ("check", check::command),
    ("gen", generate::command),
    ("describe", describe::command),
    ("verify", verify::command),
    ("asm", mc::asm::command),
    ("disasm", mc::disasm::command),
    ("lsp", lsp::command),
    ("explain", explain::command),
    ("completions", completions::command),
];

/// Of these, the last on a command line counts.
const ACTIONS: [&str; 3] = ["print-records", "dump-json", "null-backend"];

pub(super) fn subcommand_names() -> impl Iterator<Item = &'static str> {
    SUBCOMMANDS.iter().map(|&(name, _)| name).chain(["help"])
}

pub(super) fn command() -> Command {
    without_subcommands().subcommands(SUBCOMMANDS.map(|(_, build)| build()))
}

/// Reads a command line. Building every subcommand takes longer than reading a small description, so
/// that is left until there is help or an error to show.
pub(super) fn parse(words: &[OsString]) -> Result<ArgMatches, clap::Error> {
    let first = words.get(1).and_then(|word| word.to_str());
    let enough = match SUBCOMMANDS.iter().find(|&&(name, _)| Some(name) == first) {
        Some((_, build)) => without_subcommands().subcommand(build()),
        None if first == Some("help") => command(),
        None => without_subcommands(),
    };
    enough.try_get_matches_from(words).or_else(|_| command().try_get_matches_from(words))
}

fn without_subcommands() -> Command {
    let action = |name, help| switch(name, help).overrides_with_all(ACTIONS);
    Command::new("tdgen")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A TableGen compiler: Rust instruction tables, constraint errors and a verifier")
        .args_override_self(true)
        .args_conflicts_with_subcommands(true)
        .override_usage(
            "tdgen <COMMAND> ...\n       tdgen [OPTIONS] [FILE]    (as llvm-tblgen does)",
        )
        .after_help("Exit status: 0 no error, 1 an error in the input, 2 a wrong command line.")
        .arg(
            path("file", "FILE", "The description to read [default: standard input]")
                .conflicts_with("target"),
        )
        .arg(action(ACTIONS[0], "Print all classes and defs (the default)"))
        .arg(action(ACTIONS[1], "Print all defs as JSON"))
        .arg(action(ACTIONS[2], "Read the description and print nothing"))
        .args(outputs())
        .arg(switch("write-if-changed", "Leave the output file alone if its text is the same"))
        .args(reading())
}

/// Has a command take one description: as `file`, whose id is "file", or with `--target`.
pub(super) fn with_description(command: Command, file: Arg) -> Command {
    let either = ArgGroup::new("description").args(["file", "target"]).required(true);
    command.arg(file).args(reading()).group(either)
}

pub(super) fn root_file() -> Arg {
    path("file", "FILE", "The description's root file, or - for standard input")
}

/// The flags of every command that reads a description.
pub(super) fn reading() -> impl Iterator<Item = Arg> {
    let limits = format!("Change a limit: {}", Limits::NAMES.join(", "));
    let flags = [
        Arg::new("target")
            .long("target")
            .value_name("NAME")
            .value_parser(crate::compiler::prelude::TARGETS.to_vec())
            .help("Use a bundled description"),
        path("include", "DIR", "Search DIR for included files")
            .short('I')
            // An empty variable in a build rule gives an empty folder, which is the working one.
            .value_parser(OsStringValueParser::new().map(PathBuf::from))
            .value_hint(ValueHint::DirPath)
            .action(ArgAction::Append),
        repeated("define", "NAME").short('D').help("Define NAME for #ifdef"),
        repeated("limit", "NAME=VALUE").long("limit").help(limits),
    ];
    flags.into_iter().chain(messages())
}

/// The flag that `description::compile` reads, in the commands that have it.
pub(super) fn encodings() -> Arg {
    switch(
        "encodings",
        "Read the encodings even without a TargetEncoding, with a profile for LLVM's",
    )
}

/// The flags that `Destination` reads.
pub(super) fn outputs() -> [Arg; 2] {
    [
        path("output", "FILE", "Write to FILE instead of standard output").short('o'),
        path("depfile", "FILE", "List the included files in FILE, for Make or Ninja").short('d'),
    ]
}

const LEVELS: [(&str, Level, &str); 3] = [
    ("allow", Level::Allow, "Say nothing of CODE"),
    ("warn", Level::Warn, "Make CODE a warning"),
    ("deny", Level::Deny, "Make CODE an error"),
];

/// `--allow`, `--warn` and `--deny`.
pub(super) fn levels() -> [Arg; 3] {
    LEVELS.map(|(flag, _, help)| repeated(flag, "CODE").long(flag).help(help))
}

/// What those three flags say, in the order of the command line.
pub(super) fn levels_in_order(matches: &ArgMatches) -> Vec<(String, Level)> {
    let mut settings = Vec::new();
    for (flag, level, _) in LEVELS {
        let positions = matches.indices_of(flag).into_iter().flatten();
        settings.extend(positions.zip(values(matches, flag)).map(|(at, code)| (at, (code, level))));
    }
    sort::by_id(&mut settings, |&(at, _)| at);
    settings.into_iter().map(|(_, setting)| setting).collect()
}

/// The levels of the rules for descriptions.
pub(super) fn rule_levels(matches: &ArgMatches) -> Result<Levels, Failure> {
    stages::levels(&levels_in_order(matches)).map_err(Failure::command_line)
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

pub(super) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

pub(super) fn path(id: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(id).value_name(value).value_parser(value_parser!(PathBuf)).help(help)
}

pub(super) fn repeated(id: &'static str, value: &'static str) -> Arg {
    Arg::new(id).value_name(value).action(ArgAction::Append)
}

/// All values of a flag that may be repeated.
pub(super) fn values<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, id: &str) -> Vec<T> {
    matches.get_many(id).into_iter().flatten().cloned().collect()
}

/// What `-I`, `-D` and `--limit` ask for.
pub(super) fn options(matches: &ArgMatches) -> Result<lang::Options, Failure> {
    let mut limits = Limits::default();
    for (name, value) in limit_settings(matches)? {
        limits.set(&name, value).map_err(Failure::usage)?;
    }
    let mut defines = values(matches, "define");
    if matches.contains_id("target") {
        defines.push(crate::compiler::prelude::ENCODINGS_MACRO.into());
    }
    Ok(lang::Options {
        include_dirs: values(matches, "include"),
        defines,
        limits,
        builtin: crate::compiler::prelude::file,
    })
}

/// How many errors are to be shown, if `--limit` says.
pub(super) fn error_limit(matches: &ArgMatches) -> Result<Option<usize>, Failure> {
    let last = limit_settings(matches)?.into_iter().rfind(|(name, _)| name == "errors");
    Ok(last.map(|(_, most)| usize::try_from(most).unwrap_or(usize::MAX)))
}

/// Each `--limit`, in order.
pub(super) fn limit_settings(matches: &ArgMatches) -> Result<Vec<(String, u64)>, Failure> {
    let parse = |setting: String| {
        if let Some((name, value)) = setting.split_once('=')
            && let Ok(value) = value.parse()
        {
            return Ok((name.into(), value));
        }
        Err(Failure::usage(format!(
            "--limit takes a name, `=` and a whole number, not `{setting}`"
        )))
    };
    values(matches, "limit").into_iter().map(parse).collect()
}
