//! `tdgen verify`: checks MIR files and dumps against a description.

use alloc::{format, string::String, vec::Vec};
use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::{Console, Stop, arguments, console, description, files};
use crate::{
    compiler::check::Level,
    diag::{Code, Severity, nearest, printable},
    machine::{
        mir::{MirFile, Names, codes},
        verify::{Check, Verifier},
    },
};

const LARGEST_FILE: u64 = 1 << 30;

pub(super) fn command() -> Command {
    let inputs = arguments::path("inputs", "FILE.mir", "MIR files or dumps; - for standard input");
    let command = Command::new("verify")
        .about("Check machine code in MIR files, or in the dumps that llc prints")
        .arg(inputs.action(ArgAction::Append).required(true));
    let root = arguments::path("file", "FILE", "The description's root file").long("td");
    let triple = Arg::new("triple").long("triple").value_name("TRIPLE");
    let list = Arg::new("list-skipped").long("list-skipped").action(ArgAction::SetTrue);
    arguments::with_description(command, root)
        .arg(triple.help("Choose the variant of the target's facts [default: each file's own]"))
        .arg(list.help("List the checks that lack a fact, as is always done for a dump"))
        .args(arguments::levels())
}

pub(super) fn run(matches: &ArgMatches, console: &Console) -> Result<(), Stop> {
    let levels = levels(matches)?;
    let target = description::load(matches, console)?;
    let (names, verifier) = (Names::new(target), Verifier::new(target));
    let triple = matches.get_one::<String>("triple").map(String::as_str);
    let (mut outcome, mut skipped) = (Ok(()), Vec::new());
    for path in arguments::values::<PathBuf>(matches, "inputs") {
        let (name, text) = match read(files::named(Some(&path))) {
            Ok(input) => input,
            Err(message) => {
                console::complain(&message);
                outcome = Err(Stop::Reported);
                continue;
            }
        };
        let file = MirFile::read(&names, name.clone(), text, triple);
        let lists = file.is_dump || matches.get_flag("list-skipped");
        let severity = |code: Code| match levels.iter().rfind(|(other, _)| *other == code) {
            Some((_, Level::Allow)) => None,
            Some((_, Level::Warn)) => Some(Severity::Warning),
            Some((_, Level::Deny)) => Some(Severity::Error),
            None => Some(code.severity),
        };
        let report = file.check(&verifier, &severity, lists.then_some(&mut skipped));
        let (shown, hidden) = report.shown();
        outcome = console.show(&shown, &report.sources).and(outcome);
        if hidden > 0 {
            note(&format!("{name} has {hidden} more, which are not shown"));
        }
    }
    for alike in skipped.chunk_by(|a, b| a.reason() == b.reason()) {
        let codes: Vec<&str> = alike.iter().map(|one| one.check().code()).collect();
        note(&format!("skipped {}: {}", codes.join(", "), alike[0].reason()));
    }
    outcome
}

fn levels(matches: &ArgMatches) -> Result<Vec<(Code, Level)>, Stop> {
    let all = || Check::ALL.iter().map(|&check| codes::of(check)).chain(codes::ALL.iter().copied());
    let resolve = |(name, level): (String, Level)| match all().find(|code| code.name == name) {
        Some(code) => Ok((code, level)),
        None => {
            let other = nearest(&name, all().map(|code| code.name));
            let hint = other.map_or(String::new(), |other| format!("; did you mean `{other}`?"));
            Err(Stop::Usage(format!("the verifier has no check `{name}`{hint}")))
        }
    };
    arguments::levels_in_order(matches).into_iter().map(resolve).collect()
}

/// The name and the bytes of a file, or of standard input.
fn read(path: Option<&Path>) -> Result<(String, Vec<u8>), String> {
    let name = path.map_or(files::STANDARD_INPUT.into(), |path| format!("{}", path.display()));
    let mut text = Vec::new();
    let mut take = |input: &mut dyn Read| input.take(LARGEST_FILE + 1).read_to_end(&mut text);
    let length = match path {
        Some(path) => fs::File::open(path).and_then(|mut file| take(&mut file)),
        None => take(&mut io::stdin()),
    };
    match length {
        Ok(length) if length as u64 <= LARGEST_FILE => Ok((name, text)),
        Ok(_) => Err(format!("cannot read {name}: it is larger than the limit of 1 GiB")),
        Err(error) => Err(format!("cannot read {name}: {error}")),
    }
}

/// Remarks go to standard error in every format, since they have no place in an input.
fn note(message: &str) {
    writeln!(io::stderr(), "note: {}", printable(message, usize::MAX)).ok();
}
