//! Syntax errors in the user's words, and going on after one.

use alloc::{format, string::String, vec::Vec};

use super::{
    lexer::Run,
    token::{KEYWORDS, kind, starts_statement},
    tree::{self, Mismatch, Rule},
};
use crate::{
    diag::{Diagnostic, Sources, Span, nearest},
    lang::codes::SYNTAX,
};

/// At most about `most` syntax errors of a run, each with the index of its token.
pub(super) fn find(run: &Run, sources: &Sources, most: usize) -> Vec<(usize, Diagnostic)> {
    let mut errors = Vec::new();
    let (mut rule, mut start) = (Rule::file, 0);
    while let Err(mismatch) = tree::parse(rule, &run.kinds[start..]) {
        let at = start + mismatch.token;
        // What stops at a bad token, or where reading stopped, has been reported as that.
        let is_echo = run.kinds.get(at).map_or(run.cut_short, |&kind| kind == kind::BAD);
        let lacks_semicolon = lacks_semicolon(run, at, &mismatch.expected, sources);
        if !is_echo {
            errors.push((at, describe(run, &Mismatch { token: at, ..mismatch }, sources)));
        }
        let resumes = |&next: &usize| {
            // A keyword in the middle of a statement is more likely meant as a name.
            let is_name =
                next == at && matches!(run.kinds.get(at + 1), Some(b';' | b'=' | b',' | b'>'));
            (starts_statement(run.kinds[next]) && !is_name)
                || if next > at { run.kinds[next - 1] == b';' } else { lacks_semicolon }
        };
        match (at.max(start + 1)..run.kinds.len()).find(resumes) {
            Some(next) if errors.len() <= most => (rule, start) = (Rule::salvage, next),
            _ => break,
        }
    }
    errors
}

/// Whether a line that could start something follows one that lacks only its `;`.
fn lacks_semicolon(run: &Run, at: usize, expected: &[Rule], sources: &Sources) -> bool {
    let Some([before, here]) = run.tokens.get(at.wrapping_sub(1)..at + 1) else { return false };
    let found = run.kinds[at];
    expected.contains(&Rule::want_semicolon)
        && (matches!(found, b'}' | kind::IDENTIFIER) || is_keyword(found))
        && sources.text(Span::new(before.span.end, here.span.start)).contains(&b'\n')
}

fn is_keyword(found: u8) -> bool {
    KEYWORDS.iter().any(|&(_, kind)| kind == found)
}

fn describe(run: &Run, mismatch: &Mismatch, sources: &Sources) -> Diagnostic {
    let (at, expected) = (mismatch.token, &mismatch.expected);
    let wants = |rule| expected.contains(&rule);
    let wanted = alternatives(expected);
    let text = |index: usize| String::from_utf8_lossy(sources.text(run.tokens[index].span));
    let before = at.checked_sub(1).map(|index| run.tokens[index].span);
    let after_previous = before.map(|span| Span::new(span.end, span.end)).unwrap_or_default();
    let Some(&found) = run.kinds.get(at) else {
        let diagnostic = Diagnostic::new(SYNTAX, format!("expected {wanted}, but the file ends"));
        return with_opener(diagnostic.at(after_previous), run, at);
    };
    let here = run.tokens[at].span;
    let is_keyword = is_keyword(found);
    let shown = match found {
        kind::STRING => "a string".into(),
        kind::CODE => "a code literal".into(),
        _ if is_keyword => format!("the keyword `{}`", text(at)),
        _ => format!("`{}`", text(at)),
    };
    let diagnostic = Diagnostic::new(SYNTAX, format!("expected {wanted}, found {shown}"));
    if lacks_semicolon(run, at, expected, sources) {
        return diagnostic.at_saying(after_previous, "add `;` here").label(here, "unexpected");
    }
    let diagnostic = diagnostic.at(here);
    let previous = at.checked_sub(1).map(|index| run.kinds[index]);
    let keywords = || KEYWORDS.iter().map(|(word, _)| *word);
    let wants_statement = wants(Rule::want_statement) || wants(Rule::block);
    match found {
        b';' if previous == Some(b'}') && wants_statement => {
            diagnostic.help("remove it: no `;` follows the `}` of a body")
        }
        b';' if wants(Rule::want_in) => {
            diagnostic.help("outside a record's body, `let` and `foreach` go on with `in` and a statement")
        }
        kind::IN if wants(Rule::want_semicolon) => {
            diagnostic.help("inside a record's body, write `let Field = value;`")
        }
        b'=' if wants(Rule::want_name) && previous == Some(kind::IDENTIFIER) => {
            diagnostic.help(format!("to set an inherited field, write `let {} = ...;`", text(at - 1)))
        }
        b'#' => diagnostic.help(
            "the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, each first on \
             its line; `include` has no `#`",
        ),
        kind::DAG_NAME if previous == Some(kind::IDENTIFIER) => {
            diagnostic.help(format!("put a colon between them: `{}:{}`", text(at - 1), text(at)))
        }
        kind::IDENTIFIER if wants(Rule::want_dag_name) => diagnostic.help(format!("write `${}`", text(at))),
        kind::IDENTIFIER if wants_statement || wants(Rule::want_in) || wants(Rule::want_then) => {
            match nearest(&text(at), keywords()) {
                Some(meant) => diagnostic.help(format!("did you mean `{meant}`?")),
                None => diagnostic,
            }
        }
        _ if is_keyword && (wants(Rule::want_name) || wants(Rule::name)) => {
            diagnostic.help("a keyword cannot be a name")
        }
        b';' | b')' | b']' | b'}' | b'>' | b'{' => with_opener(diagnostic, run, at),
        _ if starts_statement(found) => with_opener(diagnostic, run, at),
        _ => diagnostic,
    }
}

/// Shows the innermost bracket that is open at a token, if the message asks for its partner.
fn with_opener(diagnostic: Diagnostic, run: &Run, at: usize) -> Diagnostic {
    let mut closed = 0_usize;
    for index in (0..at).rev() {
        let partner = match run.kinds[index] {
            b'(' => "`)`",
            b'[' => "`]`",
            b'{' => "`}`",
            b'<' => "`>`",
            b')' | b']' | b'}' | b'>' => {
                closed += 1;
                continue;
            }
            _ => continue,
        };
        if closed == 0 {
            let wanted = diagnostic.message.split(", found").next().unwrap_or_default();
            return match wanted.contains(partner) {
                true => diagnostic.label(run.tokens[index].span, "this is still open"),
                false => diagnostic,
            };
        }
        closed -= 1;
    }
    diagnostic
}

fn alternatives(expected: &[Rule]) -> String {
    let mut phrases: Vec<&str> = Vec::new();
    for phrase in expected.iter().flat_map(|&rule| phrases_of(rule)) {
        if !phrases.contains(phrase) {
            phrases.push(phrase);
        }
    }
    match phrases.split_last() {
        None => "something else".into(),
        Some((only, [])) => (*only).into(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}

/// What a rule that failed at its first token could have started with.
fn phrases_of(rule: Rule) -> &'static [&'static str] {
    match rule {
        Rule::want_statement => &["a statement"],
        Rule::block => &["a statement", "`}`"],
        Rule::want_item => &["a field", "`let`"],
        Rule::want_name | Rule::name | Rule::def | Rule::defm => &["a name"],
        Rule::want_field | Rule::access => &["a field's name"],
        Rule::parent => &["the name of a class"],
        Rule::type_name | Rule::parameter => &["a type"],
        Rule::value | Rule::range | Rule::instance | Rule::list | Rule::bits | Rule::dag => {
            &["a value"]
        }
        Rule::want_dag_name => &["a `$name`"],
        Rule::want_width => &["the number of bits"],
        Rule::want_in => &["`in`"],
        Rule::want_then => &["`then`"],
        Rule::want_comma => &["`,`"],
        Rule::want_colon => &["`:`"],
        Rule::want_semicolon => &["`;`"],
        Rule::want_equals => &["`=`"],
        Rule::want_less => &["`<`"],
        Rule::want_greater => &["`>`"],
        Rule::want_open_paren => &["`(`"],
        Rule::want_close_paren => &["`)`"],
        Rule::want_open_brace => &["`{`"],
        Rule::want_close_brace => &["`}`"],
        Rule::want_close_bracket => &["`]`"],
        _ => &[],
    }
}
