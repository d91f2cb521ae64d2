//! `tdgen verify`: checks MIR files and dumps against a description.

use alloc::{format, string::String, vec::Vec};
use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::{Console, Failure, arguments, console, description, files};
use crate::{
    compiler::{bad_setting, check::Level},
    desc::Target,
    diag::{Code, Severity, nearest},
    machine::{
        mir::{MOST_SHOWN, MirFile, MirReport, Names, codes},
        verify::{Check, Ranges, Skipped, Verifier},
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
    let before = "Check that the one input is a right register allocation of this file";
    arguments::with_description(command, root)
        .arg(triple.help("Choose the variant of the target's facts [default: each file's own]"))
        .arg(list.help("List the checks that lack a fact, as is always done for a dump"))
        .arg(arguments::switch("strict", "Make the strict checks too, and every finding an error"))
        .arg(arguments::path("before", "BEFORE.mir", before).long("before"))
        .args(arguments::levels())
}

pub(super) fn run(matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    let mut levels = levels(matches)?;
    let inputs = arguments::values::<PathBuf>(matches, "inputs");
    let before = matches.get_one::<PathBuf>("before");
    if before.is_some() && inputs.len() > 1 {
        return Err(Failure::usage("with `--before` there can be only one file from after"));
    }
    // A limit that the user sets is for the whole run. Without one, each file has its own.
    let mut errors_left = arguments::error_limit(matches)?;
    let (target, ranges) = load(matches, console, &mut levels)?;
    let (names, mut verifier) = (Names::new(target), verifier(target, matches, &levels));
    verifier.ranges = ranges;
    let triple = matches.get_one::<String>("triple").map(String::as_str);
    let lists_all = matches.get_flag("list-skipped");

    let open = |path: &PathBuf, most_errors| {
        let path = files::named(Some(path));
        let name = path.map_or(files::STANDARD_INPUT.into(), |path| format!("{}", path.display()));
        let text =
            read(path).map_err(|cause| console::complain(&format!("cannot read {name}: {cause}")));
        Some((MirFile::read(&names, name.clone(), text.ok()?, triple, most_errors), name))
    };

    let most_errors = errors_left.unwrap_or(MOST_SHOWN);
    let before = before.map(|path| open(path, most_errors).ok_or(Failure::Reported)).transpose()?;
    if let Some((file, name)) = &before
        && file.report().has_errors()
    {
        show(console, file.report(), name, most_errors)?;
        return Err(Failure::Reported);
    }

    let (mut has_errors, mut skipped) = (false, Vec::new());
    for path in &inputs {
        let most_errors = errors_left.unwrap_or(MOST_SHOWN);
        let Some((file, name)) = open(path, most_errors) else {
            has_errors = true;
            continue;
        };
        let of_allocation =
            before.as_ref().map(|(before, _)| file.allocation_errors(before, &verifier));
        let grade = |code| severity(&levels, code, verifier.is_strict);
        let report = file.check(&verifier, of_allocation.unwrap_or_default(), &grade);
        has_errors |= report.has_errors();
        let errors_shown = show(console, &report, &name, most_errors)?;
        errors_left = errors_left.map(|left| left - errors_shown);
        file.for_each_skipped(&verifier, |check, is_dump| {
            if (lists_all || is_dump || check.is_noteworthy()) && !skipped.contains(&check) {
                skipped.push(check);
            }
        });
    }
    list_skipped(&skipped)?;
    if has_errors { Err(Failure::Reported) } else { Ok(()) }
}

/// Returns how many errors it has shown.
fn show(
    console: &Console,
    report: &MirReport,
    name: &str,
    most_errors: usize,
) -> Result<usize, Failure> {
    let (shown, notes) = report.shown(most_errors);
    match console.show(&shown, &report.sources) {
        Ok(()) | Err(Failure::Reported) => {}
        Err(failure) => return Err(failure),
    }
    notes.iter().try_for_each(|note| console::note(&format!("{name}: {note}")))?;
    Ok(shown.iter().filter(|diagnostic| diagnostic.is_error()).count())
}

/// The target, with the encodings of its profile if `immediate-range` is to be checked. On LLVM's
/// RISC-V llc makes that check too, so it gets the level of an error unless it has one.
fn load(
    matches: &ArgMatches,
    console: &Console,
    levels: &mut Vec<(Code, Level)>,
) -> Result<(&'static Target, Ranges), Failure> {
    let (target, description) = description::load(matches, console)?;
    let code = codes::of(Check::ImmediateRange);
    if matches.get_flag("strict") || levels.iter().any(|&(other, _)| other == code) {
        description.apply_encoding_profile(target);
    } else if target.name() == "RISCV" && description.apply_encoding_profile(target) {
        levels.push((code, Level::Deny));
        return Ok((target, Ranges::OfOwnTypes));
    }
    Ok((target, Ranges::All))
}

/// A check that is off is switched on by `--strict`, or by giving it a level.
fn verifier<'a>(
    target: &'a Target,
    matches: &ArgMatches,
    levels: &[(Code, Level)],
) -> Verifier<'a> {
    let mut verifier = Verifier::new(target);
    if matches.get_flag("strict") {
        verifier = verifier.strict();
    }
    for &(code, _) in levels {
        if let Some(check) = Check::from_code(code.name)
            && severity(levels, code, verifier.is_strict).is_some()
        {
            verifier = verifier.enable(check);
        }
    }
    verifier
}

/// What `--allow`, `--warn` and `--deny` say, in their order.
fn levels(matches: &ArgMatches) -> Result<Vec<(Code, Level)>, Failure> {
    let mut levels = Vec::new();
    for (name, level) in arguments::levels_in_order(matches) {
        let Some(code) = codes::with_levels().find(|code| code.name == name) else {
            let meant = nearest(&name, codes::with_levels().map(|code| code.name));
            let error = bad_setting(format!("the verifier has no check `{name}`"));
            return Err(Failure::command_line(error.suggest(None, meant)));
        };
        levels.push((code, level));
    }
    Ok(levels)
}

/// `None` if the code is allowed. The last flag that names it wins.
fn severity(levels: &[(Code, Level)], code: Code, is_strict: bool) -> Option<Severity> {
    match levels.iter().rfind(|(other, _)| *other == code) {
        Some((_, Level::Allow)) => None,
        Some((_, Level::Warn)) => Some(Severity::Warning),
        Some((_, Level::Deny)) => Some(Severity::Error),
        None => Some(codes::severity(code, is_strict)),
    }
}

/// The bytes of a file, or else of standard input.
fn read(path: Option<&Path>) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other("it is larger than the limit of 1 GiB");
    let input: &mut dyn Read = match path {
        Some(path) if path.metadata()?.len() > LARGEST_FILE => return Err(too_large()),
        Some(path) => &mut File::open(path)?,
        None => &mut io::stdin(),
    };
    // A pipe does not know its size, so it is read up to the limit.
    let (mut input, mut text) = (input.take(LARGEST_FILE + 1), Vec::new());
    input.read_to_end(&mut text)?;
    if input.limit() == 0 { Err(too_large()) } else { Ok(text) }
}

/// One note for each run of checks that lack the same thing.
fn list_skipped(skipped: &[Skipped]) -> Result<(), Failure> {
    for alike in skipped.chunk_by(|a, b| a.reason() == b.reason()) {
        let mut codes: Vec<&str> = alike.iter().map(|one| one.check().code()).collect();
        // A check may be noteworthy in one function and not in the next.
        codes.dedup();
        console::note(&format!("skipped {}: {}", codes.join(", "), alike[0].reason()))?;
    }
    Ok(())
}
