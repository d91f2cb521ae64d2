//! Showing diagnostics, to people or to programs.

use alloc::{format, string::String};
use std::{
    env,
    io::{self, IsTerminal, Write},
};

use clap::ArgMatches;
use serde_json::{Value, json};

use super::{Failure, files};
use crate::diag::{Diagnostic, Severity, Sources, Span, printable, render};

const STANDARD_ERROR: &str = "standard error";

/// Where diagnostics go.
pub(super) struct Console {
    json: bool,
    color: bool,
    /// Whether standard output is to hold the command's result.
    shares_output: bool,
}

impl Console {
    pub(super) fn new(matches: &ArgMatches) -> Self {
        let choice = |id| matches.get_one::<String>(id).map(String::as_str);
        let color = match choice("color") {
            Some("always") => true,
            Some("never") => false,
            _ => {
                io::stderr().is_terminal()
                    && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                    // The old console of Windows sets no TERM, and shows no colour.
                    && env::var_os("TERM").map_or(!cfg!(windows), |name| name != "dumb")
            }
        };
        Self { json: choice("message-format") == Some("json"), color, shares_output: false }
    }

    /// Says whether the command's result goes to standard output, where JSON would spoil it.
    pub(super) fn beside_output(self, shares_output: bool) -> Self {
        Self { shares_output, ..self }
    }

    /// Shows diagnostics, and fails if one is an error or cannot be written. A reader that has gone
    /// away changes nothing: the exit status still tells.
    pub(super) fn show(
        &self,
        diagnostics: &[Diagnostic],
        sources: &Sources,
    ) -> Result<(), Failure> {
        let has_errors = diagnostics.iter().any(Diagnostic::is_error);
        let write_all = |out: &mut dyn Write| {
            let mut texts = diagnostics.iter().map(|diagnostic| self.text(diagnostic, sources));
            texts.try_for_each(|text| out.write_all(text.as_bytes()))
        };
        // After an error there is no result, so standard output is free.
        if self.json && (has_errors || !self.shares_output) {
            files::print(&mut |out| write_all(out))?;
        } else {
            files::judge_write(write_all(&mut io::stderr()), STANDARD_ERROR)?;
        }
        if has_errors { Err(Failure::Reported) } else { Ok(()) }
    }

    fn text(&self, diagnostic: &Diagnostic, sources: &Sources) -> String {
        if self.json {
            format!("{}\n", as_json(diagnostic, sources))
        } else {
            render(diagnostic, sources, self.color) + "\n\n"
        }
    }
}

/// Prints an error that has no place in an input.
pub(super) fn complain(message: &str) {
    let message = printable(message, usize::MAX).replace('\n', "\n       ");
    // There is nowhere else to say it, and the exit status tells of the failure.
    writeln!(io::stderr(), "error: {message}").ok();
}

/// Prints a remark that has no place in an input, and so goes to standard error in every format.
pub(super) fn note(message: &str) -> Result<(), Failure> {
    let outcome = writeln!(io::stderr(), "note: {}", printable(message, usize::MAX));
    files::judge_write(outcome, STANDARD_ERROR)
}

fn as_json(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let suggestions = diagnostic.suggestions.iter().map(|suggestion| {
        let mut edit = place_as_json(Some(suggestion.span), sources);
        edit["replacement"] = json!(suggestion.replacement);
        edit
    });
    let mut json = place_as_json(diagnostic.primary.as_ref().map(|label| label.span), sources);
    json["severity"] = json!(match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    });
    json["code"] = json!(diagnostic.code.name);
    json["message"] = json!(diagnostic.message);
    json["help"] = json!(diagnostic.help);
    json["suggestions"] = suggestions.collect();
    json["records"] = json!(diagnostic.records);
    json["rendered"] = json!(render(diagnostic, sources, false));
    json
}

fn place_as_json(span: Option<Span>, sources: &Sources) -> Value {
    let place = span.and_then(|span| Some((span, sources.file(span)?)));
    let start = place.map(|(span, file)| file.line_and_column(span.start));
    let end = place.map(|(span, file)| file.line_and_column(span.end.max(span.start)));
    json!({
        "file": place.map(|(_, file)| &file.name),
        "line": start.map(|(line, _)| line),
        "column": start.map(|(_, column)| column),
        "end_line": end.map(|(line, _)| line),
        "end_column": end.map(|(_, column)| column),
    })
}
