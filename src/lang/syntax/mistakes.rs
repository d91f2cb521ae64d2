//! Syntax errors in the user's words, and going on after one.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use super::{
    lexer::Lexed,
    token::{KEYWORDS, TokenId, Tokens, is_keyword, kind, starts_statement},
    tree::{self, Cause, Rule},
};
use crate::{
    diag::{Diagnostic, Sources, Span, nearest},
    lang::codes::{LIMIT_EXCEEDED, SYNTAX},
    util::ids::TableId,
};

/// The syntax errors of a batch, each with its token. It stops once there are more than `most`.
pub(super) fn find(lexed: &Lexed, sources: &Sources, most: usize) -> Vec<(TokenId, Diagnostic)> {
    let tokens = &lexed.tokens;
    let mut errors = Vec::new();
    let (mut rule, mut start) = (Rule::file, TokenId::FIRST);
    while let Err(failure) = tree::parse(rule, &tokens.kinds()[start.index()..]) {
        let at = TokenId::from_index(start.index() + failure.offset);
        let expected = match failure.cause {
            Cause::Expected(expected) => expected,
            Cause::Limit(cause) => {
                errors.push((at, stopped_by_pest(&cause)));
                break;
            }
        };
        let mistake = Mistake { tokens, sources, at, expected };
        let is_reported_by_lexer = match mistake.found() {
            kind::BAD => true,
            kind::END => lexed.is_cut_short,
            _ => false,
        };
        if !is_reported_by_lexer {
            errors.push((at, mistake.describe()));
        }
        // Each attempt starts later than the one before, so this ends.
        let mut later = tokens.ids().skip(at.max(start.next()).index());
        match later.find(|&token| mistake.can_resume_at(token)) {
            Some(token) if errors.len() <= most => (rule, start) = (Rule::salvage, token),
            _ => break,
        }
    }
    errors
}

/// It has no place, since nothing is known to be wrong with the text.
fn stopped_by_pest(cause: &str) -> Diagnostic {
    Diagnostic::new(LIMIT_EXCEEDED, format!("the parser library pest stopped: {cause}"))
        .note("the description may be right: `pest::set_call_limit` holds for a whole process")
        .help("call `pest::set_call_limit(None)` before tdgen runs")
}

/// A token that does not fit the grammar.
struct Mistake<'a> {
    tokens: &'a Tokens,
    sources: &'a Sources,
    /// It is past the last token if the text ends too soon.
    at: TokenId,
    expected: Vec<Rule>,
}

impl Mistake<'_> {
    fn found(&self) -> u8 {
        self.tokens.kind(self.at)
    }

    fn wants(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn follows(&self, kind: u8) -> bool {
        self.at.checked_previous().is_some_and(|previous| self.tokens.kind(previous) == kind)
    }

    fn text(&self, token: TokenId) -> Cow<'_, str> {
        String::from_utf8_lossy(self.sources.text(self.tokens.span(token)))
    }

    /// The empty place just after the last token that did fit.
    fn after_previous(&self) -> Span {
        let end = self.at.checked_previous().map_or(0, |token| self.tokens.span(token).end);
        Span::new(end, end)
    }

    /// Whether a line ends between the last token that did fit and this one.
    fn starts_line(&self) -> bool {
        let gap = Span::new(self.after_previous().end, self.tokens.span(self.at).start);
        self.sources.text(gap).contains(&b'\n')
    }

    /// Whether a statement or an item of a body is likely to start at a token.
    fn can_resume_at(&self, token: TokenId) -> bool {
        let is_statement_keyword = starts_statement(self.tokens.kind(token));
        if token > self.at {
            return is_statement_keyword || self.tokens.kind(token.previous()) == b';';
        }
        // A keyword in the middle of a statement is more likely meant as a name.
        let is_name = matches!(self.tokens.kind(token.next()), b';' | b'=' | b',' | b'>');
        (is_statement_keyword && !is_name) || self.lacks_semicolon()
    }

    /// Whether a line that could start something follows one that lacks only its `;`.
    fn lacks_semicolon(&self) -> bool {
        let could_start =
            matches!(self.found(), b'}' | kind::IDENTIFIER) || is_keyword(self.found());
        could_start
            && self.wants(Rule::want_semicolon)
            && self.at != TokenId::FIRST
            && self.starts_line()
    }

    fn describe(&self) -> Diagnostic {
        let wanted = alternatives(&self.phrases());
        let found = match self.found() {
            kind::END => {
                let error =
                    Diagnostic::new(SYNTAX, format!("expected {wanted}, but the file ends"));
                return self.with_open_bracket(error.at(self.after_previous()));
            }
            kind::STRING => "a string".into(),
            kind::CODE => "a code literal".into(),
            kind if is_keyword(kind) => format!("the keyword `{}`", self.text(self.at)),
            _ => format!("`{}`", self.text(self.at)),
        };
        let error = Diagnostic::new(SYNTAX, format!("expected {wanted}, found {found}"));
        let here = self.tokens.span(self.at);
        if self.lacks_semicolon() {
            let gap = self.after_previous();
            return error
                .at_saying(gap, "add `;` here")
                .label(here, "unexpected")
                .replace(gap, ";");
        }
        self.with_advice(error.at(here))
    }

    /// Adds what helps with the slips that people often make.
    fn with_advice(&self, error: Diagnostic) -> Diagnostic {
        let (here, text) = (self.tokens.span(self.at), self.text(self.at));
        let wants_statement = self.wants(Rule::want_statement) || self.wants(Rule::block);
        let wants_keyword =
            wants_statement || self.wants(Rule::want_in) || self.wants(Rule::want_then);
        let wants_name = self.wants(Rule::want_name) || self.wants(Rule::name);
        let wants_value =
            self.phrases().iter().any(|&phrase| phrase == A_VALUE || phrase == A_NAME);
        match self.found() {
            b';' if self.follows(b'}') && wants_statement => {
                error.help("remove it: no `;` follows the `}` of a body").replace(here, "")
            }
            b';' if self.wants(Rule::want_in) => error.help(
                "outside a record's body, `let` and `foreach` go on with `in` and a statement",
            ),
            kind::IN if self.wants(Rule::want_semicolon) => {
                error.help("inside a record's body, write `let Field = value;`")
            }
            b'=' if self.wants(Rule::want_name) && self.follows(kind::IDENTIFIER) => {
                let field = self.text(self.at.previous());
                error.help(format!("to set an inherited field, write `let {field} = ...;`"))
            }
            b'#' if self.follows(b'#') => error
                .help("`##` is the syntax of an old release of LLVM: paste with one `#`")
                .replace(here, ""),
            // At the start of a line it is more likely meant as a directive.
            b'#' if wants_value && !self.starts_line() => error
                .help("a leading `#` is the syntax of an old release of LLVM: write `#` only between two values")
                .replace(here, ""),
            b'#' => error.help(
                "the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, each \
                 first on its line; `include` has no `#`",
            ),
            kind::DAG_NAME if self.follows(kind::IDENTIFIER) => {
                let value = self.text(self.at.previous());
                error.help(format!("put a colon between them: `{value}:{text}`"))
            }
            kind::IDENTIFIER if self.wants(Rule::want_dag_name) => {
                error.help(format!("write `${text}`")).replace(here, format!("${text}"))
            }
            kind::IDENTIFIER if wants_keyword => {
                let keywords = KEYWORDS.iter().map(|&(keyword, _)| keyword);
                error.suggest(Some(here), nearest(&text, keywords))
            }
            kind if is_keyword(kind) && wants_name => error.help("a keyword cannot be a name"),
            b';' | b')' | b']' | b'}' | b'>' | b'{' => self.with_open_bracket(error),
            kind if starts_statement(kind) => self.with_open_bracket(error),
            _ => error,
        }
    }

    /// Shows the innermost bracket that is open, if its partner is among what was expected.
    fn with_open_bracket(&self, error: Diagnostic) -> Diagnostic {
        let mut closed = 0_usize;
        for token in self.tokens.ids().take(self.at.index()).rev() {
            let partner = match self.tokens.kind(token) {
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
            if closed > 0 {
                closed -= 1;
            } else if self.phrases().contains(&partner) {
                return error.label(self.tokens.span(token), "this is still open");
            } else {
                break;
            }
        }
        error
    }

    /// What was expected, each thing once.
    fn phrases(&self) -> Vec<&'static str> {
        let mut phrases = Vec::new();
        for &phrase in self.expected.iter().flat_map(|&rule| phrases_of(rule)) {
            if !phrases.contains(&phrase) {
                phrases.push(phrase);
            }
        }
        phrases
    }
}

fn alternatives(phrases: &[&str]) -> String {
    match phrases.split_last() {
        None => "something else".into(),
        Some((&only, [])) => only.into(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}

const A_NAME: &str = "a name";
const A_VALUE: &str = "a value";

/// What a rule that failed at its first token could have started with.
fn phrases_of(rule: Rule) -> &'static [&'static str] {
    match rule {
        Rule::want_statement => &["a statement"],
        Rule::block => &["a statement", "`}`"],
        Rule::want_item => &["a field", "`let`"],
        Rule::want_name | Rule::name | Rule::def | Rule::defm => &[A_NAME],
        Rule::want_field | Rule::access => &["a field's name"],
        Rule::parent => &["the name of a class"],
        Rule::type_name | Rule::parameter => &["a type"],
        Rule::value
        | Rule::range
        | Rule::instance
        | Rule::list
        | Rule::bits
        | Rule::dag
        | Rule::case => &[A_VALUE],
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
