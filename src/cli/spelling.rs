//! Rewrites the spellings that llvm-tblgen takes into those that the argument parser knows.

use alloc::{format, string::String, vec::Vec};
use std::{ffi::OsString, fs, path::Path};

use super::{Stop, arguments};
use crate::diag::nearest;

/// Flags of llvm-tblgen that change nothing in what tdgen does. Build rules pass them to every
/// invocation.
const IGNORED: &[&str] = &[
    "gisel-coverage-file",
    "instrument-coverage",
    "instrument-gisel-coverage",
    "long-string-literals",
    "no-warn-on-unused-template-args",
    "omit-comments",
    "time-phases",
];

const OTHER_ACTIONS: &[&str] = &["print-detailed-records", "print-enums", "print-sets"];

/// The whole command line, with `@FILE` expanded and each flag in one spelling.
pub(super) fn normalize(mut words: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Stop> {
    let mut result: Vec<OsString> = words.next().into_iter().collect();
    let words: Vec<OsString> = words.collect();
    if let Some(first) = words.first().and_then(|word| word.to_str()) {
        if arguments::SUBCOMMANDS.contains(&first) {
            result.extend(words);
            return Ok(result);
        }
        if !first.contains(['-', '.'])
            && !Path::new(first).exists()
            && let Some(meant) = nearest(first, arguments::SUBCOMMANDS.iter().copied())
        {
            let message = format!("there is no command or file `{first}`; did you mean `{meant}`?");
            return Err(Stop::Usage(message));
        }
    }
    let mut words = words.into_iter().flat_map(expand_response_file);
    while let Some(word) = words.next() {
        match word.to_str() {
            Some("--") => result.extend([word].into_iter().chain(words.by_ref())),
            Some(flag) if flag.starts_with('-') => respell(flag, &mut words, &mut result)?,
            _ => result.push(word),
        }
    }
    Ok(result)
}

fn respell(
    flag: &str,
    rest: &mut dyn Iterator<Item = OsString>,
    result: &mut Vec<OsString>,
) -> Result<(), Stop> {
    let bare = flag.strip_prefix("--").unwrap_or(&flag[1..]);
    let (name, value) = bare.split_once('=').map_or((bare, None), |(n, v)| (n, Some(v)));
    match name {
        "I" | "D" | "o" | "d" => {
            result.push(format!("-{name}").into());
            result.extend(value.map(OsString::from).or_else(|| rest.next()));
        }
        "write-if-changed" if matches!(value, Some("0" | "false" | "FALSE" | "False")) => {}
        "write-if-changed" => result.push("--write-if-changed".into()),
        "color" if matches!(value, None | Some("1" | "true" | "TRUE" | "True")) => {
            result.push("--color=always".into());
        }
        "color" if matches!(value, Some("0" | "false" | "FALSE" | "False")) => {
            result.push("--color=never".into());
        }
        "print-records" | "dump-json" | "null-backend" | "help" | "version" | "color" | "limit"
        | "message-format" | "target" => result.push(format!("--{bare}").into()),
        _ if IGNORED.contains(&name) => {}
        _ if name.starts_with("gen-") => {
            return Err(Stop::Usage(format!(
                "tdgen writes no C++, so it has no `{flag}`\n\
                 `tdgen gen FILE -o OUT.rs` writes Rust tables, and `tdgen describe --json FILE` \
                 the same as JSON"
            )));
        }
        _ if OTHER_ACTIONS.contains(&name) => {
            return Err(Stop::Usage(format!(
                "tdgen has no `{flag}`; it has --print-records, --dump-json and --null-backend"
            )));
        }
        // `-Idir` and `-DNAME` are the only flags with a value attached.
        _ if bare.len() > 1 && !bare.starts_with(['I', 'D']) => {
            result.push(format!("--{bare}").into());
        }
        "" => result.push(flag.into()),
        _ => result.push(format!("-{bare}").into()),
    }
    Ok(())
}

/// The words in the file that `@FILE` names. Any other word stands for itself.
fn expand_response_file(word: OsString) -> Vec<OsString> {
    let path = word.to_str().and_then(|word| word.strip_prefix('@'));
    let Some(text) = path.and_then(|path| fs::read_to_string(path).ok()) else {
        return alloc::vec![word];
    };
    let mut words = Vec::new();
    let (mut word, mut quote) = (None::<String>, None);
    let mut characters = text.chars();
    while let Some(c) = characters.next() {
        match c {
            '\\' if !cfg!(windows) => word.get_or_insert_default().extend(characters.next()),
            _ if quote == Some(c) => quote = None,
            '"' | '\'' if quote.is_none() => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            _ if quote.is_none() && c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.into_iter().chain(word).map(OsString::from).collect()
}
