//! A diagnostic as text, with its source lines. This module has never heard of any rule.

use alloc::{borrow::Cow, format, string::String, vec, vec::Vec};

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Severity, SourceFile, Sources, Span};

mod excerpt;

use excerpt::Excerpt;

/// How many steps of a chain of includes are shown.
const MOST_INCLUDES: usize = 8;
/// How many bytes of a message are shown.
const LONGEST_MESSAGE: usize = 4000;

/// Draws a diagnostic, with no final newline. The first place that it names is the primary label's.
pub(crate) fn render(diagnostic: &Diagnostic, sources: &Sources, color: bool) -> String {
    let mut groups = vec![main_group(diagnostic, sources)];
    // A note with a place gets a heading and a snippet of its own.
    for note in &diagnostic.notes {
        let Some(span) = note.span else { continue };
        let title = Level::NOTE.secondary_title(printable(&note.text, LONGEST_MESSAGE));
        let mark = Mark { span, text: "", primary: true };
        groups.push(Group::with_title(title).elements(snippets(vec![mark], sources)));
    }
    let renderer = if color { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&groups)
}

fn main_group<'a>(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Group<'a> {
    let (level, longest) = match diagnostic.severity {
        Severity::Error => (Level::ERROR, LONGEST_MESSAGE),
        Severity::Warning => (Level::WARNING, LONGEST_MESSAGE),
        // The user asked for the text of a `dump`, so all of it is shown.
        #[cfg(feature = "build")]
        Severity::Note => (Level::NOTE, usize::MAX),
    };
    let title =
        level.primary_title(printable(&diagnostic.message, longest)).id(diagnostic.code.name);
    let primary = diagnostic.primary.iter().map(|label| (label, true));
    let marks = primary
        .chain(diagnostic.secondary.iter().map(|label| (label, false)))
        .map(|(label, primary)| Mark { span: label.span, text: &label.text, primary })
        .collect();

    let mut group = Group::with_title(title).elements(snippets(marks, sources));
    if let Some(label) = &diagnostic.primary {
        for step in include_chain(label.span, sources) {
            group = group.element(Level::NOTE.message(step));
        }
    }
    for note in diagnostic.notes.iter().filter(|note| note.span.is_none()) {
        group = group.element(Level::NOTE.message(printable(&note.text, LONGEST_MESSAGE)));
    }
    for help in &diagnostic.help {
        group = group.element(Level::HELP.message(printable(help, LONGEST_MESSAGE)));
    }
    group
}

/// Something to underline.
#[derive(Clone, Copy)]
struct Mark<'a> {
    span: Span,
    text: &'a str,
    primary: bool,
}

/// One snippet for each run of marks that lie close together, that of the first mark first.
fn snippets<'a>(mut marks: Vec<Mark<'a>>, sources: &'a Sources) -> Vec<Element<'a>> {
    let mut elements = Vec::new();
    marks.retain(|mark| sources.file(mark.span).is_some());
    while let Some(&first) = marks.first() {
        let Some(file) = sources.file(first.span) else { break };
        let (near, far): (Vec<_>, _) = marks.into_iter().partition(|mark| {
            sources.file(mark.span).is_some_and(|other| other.base == file.base)
                && excerpt::are_close(file, first.span, mark.span)
        });
        draw(file, &near, &mut elements);
        marks = far;
    }
    elements
}

fn draw<'a>(file: &'a SourceFile, marks: &[Mark<'a>], elements: &mut Vec<Element<'a>>) {
    let spans: Vec<Span> = marks.iter().map(|mark| mark.span).collect();
    let excerpt = Excerpt::around(file, &spans);
    let name = printable(&file.name, LONGEST_MESSAGE);
    let mut snippet = Snippet::source(excerpt.text).line_start(excerpt.first_line);
    if excerpt.is_cut {
        // The library would count columns in the shortened line.
        let (line, column) = file.line_and_column(spans[0].start);
        elements.push(Origin::path(name).line(line).char_column(column).into());
    } else {
        snippet = snippet.path(name);
    }
    for (mark, range) in marks.iter().zip(excerpt.ranges) {
        let kind = if mark.primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        let label = (!mark.text.is_empty()).then(|| printable(mark.text, LONGEST_MESSAGE));
        snippet = snippet.annotation(kind.span(range).label(label));
    }
    elements.push(snippet.into());
}

/// A line for each `include` that led to a span, innermost first.
fn include_chain(span: Span, sources: &Sources) -> Vec<String> {
    let mut steps = Vec::new();
    let mut hidden = 0;
    let mut next = sources.file(span).and_then(|file| file.included_at);
    while let Some((span, file)) = next.and_then(|span| Some((span, sources.file(span)?))) {
        if steps.len() < MOST_INCLUDES {
            let (line, column) = file.line_and_column(span.start);
            let name = printable(&file.name, LONGEST_MESSAGE);
            steps.push(format!("included from {name}:{line}:{column}"));
        } else {
            hidden += 1;
        }
        next = file.included_at;
    }
    if hidden > 0 {
        steps.push(format!("and so on, through {hidden} more"));
    }
    steps
}

/// Text that cannot command a terminal, cut at about `longest` bytes.
pub(crate) fn printable(text: &str, longest: usize) -> Cow<'_, str> {
    let is_harmful = |c: char| c.is_control() && c != '\n' && c != '\t';
    if text.len() <= longest && !text.contains(is_harmful) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if shown.len() >= longest {
            shown.push_str("...");
            break;
        } else if is_harmful(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

#[cfg(test)]
mod tests;
