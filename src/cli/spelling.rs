//! Rewrites the spellings that llvm-tblgen takes into those that the argument parser knows.

use alloc::{format, vec::Vec};
use std::{ffi::OsString, path::Path};

use super::{Failure, arguments};
use crate::{compiler::bad_setting, diag::nearest};

/// Flags of llvm-tblgen that change nothing in what tdgen does. Build rules pass them to every
/// invocation.
const IGNORED: &[&str] = &[
    "instrument-coverage",
    "instrument-gisel-coverage",
    "long-string-literals",
    "no-warn-on-unused-template-args",
    "omit-comments",
    "time-phases",
];

/// What llvm-tblgen can print besides C++, and tdgen cannot.
const OTHER_ACTIONS: &[&str] = &["print-detailed-records", "print-enums", "print-sets"];

/// The arguments, with each flag in one spelling. A subcommand has only one already.
pub(super) fn normalize(words: Vec<OsString>) -> Result<Vec<OsString>, Failure> {
    if let Some(first) = words.first().and_then(|word| word.to_str()) {
        if arguments::subcommand_names().any(|name| name == first) {
            return Ok(words);
        }
        refuse_misspelt_command(first)?;
    }
    let mut result = Vec::new();
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        match word.to_str() {
            Some("--") => result.extend([word].into_iter().chain(words.by_ref())),
            Some(flag) if flag.starts_with('-') => respell(flag, &mut words, &mut result)?,
            _ => result.push(word),
        }
    }
    Ok(result)
}

/// Such a word would otherwise be taken for a file that is missing.
fn refuse_misspelt_command(word: &str) -> Result<(), Failure> {
    let meant = nearest(word, arguments::subcommand_names());
    if meant.is_none() || word.contains(['-', '.']) || Path::new(word).exists() {
        return Ok(());
    }
    let diagnostic = bad_setting(format!("there is no command or file `{word}`"));
    Err(Failure::command_line(diagnostic.suggest(None, meant)))
}

/// Adds a flag to `result`, with its value if that is the next of the `rest`. To llvm-tblgen, one
/// dash and two are the same.
fn respell(
    flag: &str,
    rest: &mut dyn Iterator<Item = OsString>,
    result: &mut Vec<OsString>,
) -> Result<(), Failure> {
    let bare = flag.strip_prefix("--").unwrap_or(&flag[1..]);
    let (name, value) = match bare.split_once('=') {
        Some((name, value)) => (name, Some(value)),
        None => (bare, None),
    };
    let is_on = matches!(value, None | Some("1" | "true" | "TRUE" | "True"));
    let is_off = matches!(value, Some("0" | "false" | "FALSE" | "False"));
    match name {
        "I" | "D" | "o" | "d" => {
            result.push(format!("-{name}").into());
            result.extend(value.map(OsString::from).or_else(|| rest.next()));
        }
        "write-if-changed" if is_off => {}
        "write-if-changed" => result.push("--write-if-changed".into()),
        "color" if is_on => result.push("--color=always".into()),
        "color" if is_off => result.push("--color=never".into()),
        "print-records" | "dump-json" | "null-backend" | "help" | "version" | "color" | "limit"
        | "message-format" | "target" => result.push(format!("--{bare}").into()),
        // This is ignored too, but it has a value, which may be the next word.
        "gisel-coverage-file" if value.is_none() => drop(rest.next()),
        "gisel-coverage-file" => {}
        _ if IGNORED.contains(&name) => {}
        _ if name.starts_with("gen-") => {
            return Err(Failure::usage(format!(
                "tdgen writes no C++, so it has no `{flag}`\n\
                 `tdgen gen FILE -o OUT.rs` writes Rust tables, and `tdgen describe --json FILE` \
                 the same as JSON"
            )));
        }
        _ if OTHER_ACTIONS.contains(&name) => {
            return Err(Failure::usage(format!(
                "tdgen has no `{flag}`; it has --print-records, --dump-json and --null-backend"
            )));
        }
        // `-Idir` and `-DNAME` are the only flags with a value attached.
        _ if bare.len() > 1 && !bare.starts_with(['I', 'D']) => {
            result.push(format!("--{bare}").into());
        }
        // A lone dash names standard input.
        "" => result.push(flag.into()),
        _ => result.push(format!("-{bare}").into()),
    }
    Ok(())
}
