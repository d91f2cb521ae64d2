//! The compiler's diagnostics, at places that an editor can show, with their quick fixes.

use alloc::{format, string::String, vec, vec::Vec};

use crate::{
    diag::{Diagnostic, Severity, Span},
    lang::codes::INCLUDE_NOT_FOUND,
    lsp::{
        analysis::Analysis,
        files::Files,
        prelude_copy,
        text::{File, Place},
    },
    util::hash::HashMap,
};

pub(in crate::lsp) struct Report {
    pub(in crate::lsp) place: Place,
    pub(in crate::lsp) severity: Severity,
    pub(in crate::lsp) code: &'static str,
    /// With the help, and the notes that have no place.
    pub(in crate::lsp) message: String,
    pub(in crate::lsp) related: Vec<(Place, String)>,
    pub(in crate::lsp) fixes: Vec<Fix>,
}

pub(in crate::lsp) struct Fix {
    pub(in crate::lsp) title: String,
    pub(in crate::lsp) place: Place,
    pub(in crate::lsp) replacement: String,
}

/// The reports of some descriptions. One that several make is given once, at its gravest.
pub(in crate::lsp) fn reports(analyses: &[Analysis]) -> Vec<Report> {
    let mut reports: Vec<Report> = Vec::new();
    let mut positions = HashMap::default();
    for analysis in analyses {
        for diagnostic in &analysis.diagnostics {
            let report = report(analysis, diagnostic);
            let key = (report.place.clone(), report.code, &diagnostic.message);
            let position = *positions.entry(key).or_insert(reports.len());
            match reports.get_mut(position) {
                Some(known) if diagnostic.is_error() => known.severity = Severity::Error,
                Some(_) => {}
                None => reports.push(report),
            }
        }
    }
    reports
}

fn report(analysis: &Analysis, diagnostic: &Diagnostic) -> Report {
    let is_users = |place: &Place| prelude_copy::original(&place.file.path).is_none();
    let placed = |span: Span, text: &str| {
        let text = if text.is_empty() { &diagnostic.message } else { text };
        Some((analysis.place(span)?, text.into()))
    };
    let mut lines = vec![diagnostic.message.clone()];
    let mut related = Vec::new();

    let primary = diagnostic.primary.as_ref();
    lines.extend(primary.map(|label| label.text.clone()).filter(|text| !text.is_empty()));
    let place = primary.and_then(|label| analysis.place(label.span));
    let place = place.filter(is_users).unwrap_or_else(|| {
        related.extend(primary.and_then(|label| placed(label.span, "in this built-in file")));
        first_line(analysis)
    });
    related.extend(diagnostic.secondary.iter().filter_map(|label| placed(label.span, &label.text)));
    for note in &diagnostic.notes {
        match note.span {
            Some(span) => related.extend(placed(span, &note.text)),
            None => lines.push(format!("note: {}", note.text)),
        }
    }
    lines.extend(diagnostic.help.iter().map(|help| format!("help: {help}")));
    if diagnostic.code == INCLUDE_NOT_FOUND {
        lines.push("help: the editor takes a root and its folders from a `tdgen.toml`".into());
    }

    let mut fixes = Vec::new();
    for suggestion in &diagnostic.suggestions {
        let place = analysis.place(suggestion.span).filter(is_users);
        fixes.extend(place.map(|place| fix(place, &suggestion.replacement)));
    }
    let (severity, code) = (diagnostic.severity, diagnostic.code.name);
    Report { place, severity, code, message: lines.join("\n"), related, fixes }
}

fn first_line(analysis: &Analysis) -> Place {
    let identity = Files::identify(&analysis.root.settings.file);
    let file = analysis.file(&identity).cloned();
    let file = file.unwrap_or_else(|| File::new(identity, String::new()));
    Place::new(&file, 0..file.text.find(['\r', '\n']).unwrap_or(file.text.len()))
}

fn fix(place: Place, replacement: &str) -> Fix {
    let title = match (place.text(), replacement) {
        ("", new) => format!("Insert `{new}`"),
        (old, "") => format!("Remove `{old}`"),
        (_, new) => format!("Change to `{new}`"),
    };
    Fix { title, place, replacement: replacement.into() }
}
