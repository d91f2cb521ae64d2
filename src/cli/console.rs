//! Showing diagnostics, to people or to programs.

use alloc::{format, string::String};
use std::{
    env,
    io::{self, IsTerminal, Write},
};

use clap::ArgMatches;
use serde_json::{Value, json};

use super::Stop;
use crate::diag::{Diagnostic, Severity, Sources, Span, printable, render};

/// Where diagnostics go.
pub(super) struct Console {
    json: bool,
    color: bool,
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
                    && env::var_os("TERM").map_or(!cfg!(windows), |name| name != "dumb")
            }
        };
        Self { json: choice("message-format") == Some("json"), color }
    }

    /// Shows diagnostics, and stops the command if one is an error. A reader that has gone away
    /// changes nothing: the exit status still tells.
    pub(super) fn show(&self, diagnostics: &[Diagnostic], sources: &Sources) -> Result<(), Stop> {
        for diagnostic in diagnostics {
            let written = if self.json {
                let line = format!("{}\n", as_json(diagnostic, sources));
                io::stdout().write_all(line.as_bytes())
            } else {
                let text = render(diagnostic, sources, self.color) + "\n\n";
                io::stderr().write_all(text.as_bytes())
            };
            if written.is_err() {
                break;
            }
        }
        if diagnostics.iter().any(Diagnostic::is_error) { Err(Stop::Reported) } else { Ok(()) }
    }
}

/// Prints an error that has no place in an input.
pub(super) fn complain(message: &str) {
    let message = printable(message, usize::MAX).replace('\n', "\n       ");
    writeln!(io::stderr(), "error: {message}").ok();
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
