//! The rule that `-d` writes, in the part of Make's syntax that Ninja reads too.

use alloc::{format, vec::Vec};
use core::iter;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::{compiler::codes::CANNOT_WRITE, diag::Diagnostic, util::sort};

/// The side of a rule's colon. Each has characters of its own that mean something to Make.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Target,
    Prerequisite,
}

/// A rule that has `output` depend on the included files.
pub(super) fn rule(output: &Path, included: &[PathBuf]) -> Result<Vec<u8>, Failure> {
    let mut prerequisites = Vec::new();
    for file in included {
        prerequisites.push(escape(file, Side::Prerequisite)?);
    }
    sort::by(&mut prerequisites, Vec::cmp);

    let mut rule = side_of_rule(&[escape(output, Side::Target)?]);
    rule.extend(if prerequisites.is_empty() { ":" } else { ": " }.bytes());
    rule.extend(side_of_rule(&prerequisites));
    rule.push(b'\n');
    Ok(rule)
}

fn side_of_rule(names: &[Vec<u8>]) -> Vec<u8> {
    // Make takes an `=` in the first word for an assignment, and has no escape for it. So `$ ` goes
    // first: to Make a variable with no value, and to Ninja nothing at all.
    let is_like_assignment = names.first().is_some_and(|name| name.contains(&b'='));
    let start: &[u8] = if is_like_assignment { b"$  " } else { b"" };
    [start, &names.join(&b' ')].concat()
}

fn escape(path: &Path, side: Side) -> Result<Vec<u8>, Failure> {
    // A name need not be UTF-8, and Make compares bytes.
    let name = path.as_os_str().as_encoded_bytes();
    let obstacle = if name.contains(&b'\n') || name.contains(&b'\r') {
        Some("a line break")
    } else if side == Side::Target && name.contains(&b'\t') {
        Some("a tab")
    } else {
        name.ends_with(b"\\").then_some("a final backslash")
    };
    if let Some(obstacle) = obstacle {
        let message =
            format!("cannot write the rule for -d: Make cannot read {obstacle}, as in {path:?}");
        return Err(Failure::fatal(Diagnostic::new(CANNOT_WRITE, message)));
    }
    let mut escaped = Vec::with_capacity(name.len());
    for (at, &byte) in name.iter().enumerate() {
        // Each time that Make reads over a character, it halves the backslashes before it.
        let readings = match byte {
            b' ' | b'\t' | b'#' => 1,
            // On Windows a colon follows the letter of a drive, which Make knows.
            b':' if !cfg!(windows) => 1,
            b'%' if side == Side::Target => 1,
            b'|' if side == Side::Prerequisite => 1,
            b';' => 2,
            _ => 0,
        };
        if readings > 0 {
            let own = name[..at].iter().rev().take_while(|&&before| before == b'\\').count();
            let wanted = ((own + 1) << readings) - 1;
            escaped.extend(iter::repeat_n(b'\\', wanted - own));
        } else if byte == b'$' {
            escaped.push(b'$');
        }
        escaped.push(byte);
    }
    Ok(escaped)
}
