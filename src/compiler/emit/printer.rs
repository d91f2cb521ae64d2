//! Lays tokens out as readable source.
//!
//! Code is written with `quote!`. What repeats for each of 40,000 instructions is quoted and laid
//! out once, as a [`Template`], and only its holes are filled each time.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use std::io::{self, Write};

use proc_macro2::{Delimiter, Ident, Spacing, Span, TokenStream, TokenTree};

/// How many numbers a line holds, in an array that has no rows.
pub(super) const WORDS_IN_A_LINE: usize = 16;
const INDENT: &str = "    ";
/// Stands for a hole in laid-out text, where no token has a control character.
const HOLE: char = '\0';
const HOLE_NAME: &str = "__hole";
/// How much text is collected before it is written.
const BUFFER: usize = 1 << 16;

/// A place in a [`Template`] that is filled later.
pub(super) fn hole() -> Ident {
    Ident::new(HOLE_NAME, Span::call_site())
}

/// Laid-out items, cut at their holes.
pub(super) struct Template(Vec<String>);

/// What fills a hole: a number, or an identifier or other text that is known to be code.
#[derive(Clone, Copy)]
pub(super) enum Filling<'a> {
    Number(usize),
    Code(&'a str),
}

/// A stream of source. The first error in writing it is kept for [`finish`](Self::finish).
pub(super) struct Printer<'a> {
    out: &'a mut dyn Write,
    status: io::Result<()>,
    pub(super) text: String,
    depth: usize,
}

impl<'a> Printer<'a> {
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        Self { out, status: Ok(()), text: String::with_capacity(2 * BUFFER), depth: 0 }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.status.and_then(|()| self.out.write_all(self.text.as_bytes()))
    }

    pub(super) fn items(&mut self, tokens: TokenStream) {
        self.text += &lay_out(tokens, self.depth);
    }

    /// Lays out items for use at the present depth.
    pub(super) fn template(&self, tokens: TokenStream) -> Template {
        Template(lay_out(tokens, self.depth).split(HOLE).map(String::from).collect())
    }

    pub(super) fn fill(&mut self, template: &Template, fillings: &[Filling<'_>]) {
        debug_assert_eq!(template.0.len(), fillings.len() + 1);
        self.text += &template.0[0];
        for (filling, after) in fillings.iter().zip(&template.0[1..]) {
            match *filling {
                Filling::Number(number) => self.number(number),
                Filling::Code(code) => self.text += code,
            }
            self.text += after;
        }
        self.pass_on();
    }

    /// Writes items that have one hole, and has `inside` write the lines that fill it.
    pub(super) fn around(&mut self, tokens: TokenStream, inside: impl FnOnce(&mut Self)) {
        let text = lay_out(tokens, self.depth);
        let (before, after) = text.split_once(HOLE).unwrap_or((&text, ""));
        let line = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
        let depth = (line.len() - line.trim_start().len()) / INDENT.len();
        let has_own_line = line.trim_start().is_empty();
        self.text += before.trim_end();
        self.text.push('\n');
        let outer = core::mem::replace(&mut self.depth, depth + usize::from(!has_own_line));
        inside(self);
        self.depth = depth;
        if has_own_line {
            self.text += after.strip_prefix('\n').unwrap_or(after);
        } else {
            self.start_line();
            self.text += after;
        }
        self.depth = outer;
    }

    pub(super) fn comment(&mut self, text: &str) {
        self.start_line();
        self.text.extend(["// ", text]);
        self.end_line();
    }

    /// One line of a doc comment. Text from a description must have come through [`code_span`].
    pub(super) fn doc(&mut self, text: &str) {
        self.start_line();
        self.text.extend(["/// ", text]);
        self.end_line();
    }

    /// The items of an array, `width` to a line.
    pub(super) fn rows(&mut self, words: &[u32], width: usize) {
        for row in words.chunks(width) {
            self.start_line();
            for &word in row {
                self.number(word as usize);
                self.text += ", ";
            }
            self.text.pop();
            self.end_line();
        }
    }

    pub(super) fn blank_line(&mut self) {
        self.text.push('\n');
    }

    pub(super) fn start_line(&mut self) {
        for _ in 0..self.depth {
            self.text += INDENT;
        }
    }

    pub(super) fn end_line(&mut self) {
        self.text.push('\n');
        self.pass_on();
    }

    /// Several times as fast as `write!`, and most of a file is numbers.
    fn number(&mut self, number: usize) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.text.push(char::from(b'0' + (number % 10) as u8));
    }

    fn pass_on(&mut self) {
        if self.text.len() >= BUFFER {
            if self.status.is_ok() {
                self.status = self.out.write_all(self.text.as_bytes());
            }
            self.text.clear();
        }
    }
}

/// Appends text from a description to a line comment, which it can neither end nor disguise.
pub(super) fn push_comment_text(comment: &mut String, text: &str) {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return comment.push_str(text);
    }
    for c in text.chars() {
        match c {
            '\t' => comment.push(' '),
            ' '..='~' => comment.push(c),
            _ => comment.extend(c.escape_debug()),
        }
    }
}

/// Text from a description as a Markdown code span, for a doc comment.
pub(super) fn code_span(text: &str) -> String {
    let mut shown = String::new();
    push_comment_text(&mut shown, text);
    match shown.split(|c| c != '`').map(str::len).max() {
        Some(run @ 1..) => format!("{0} {shown} {0}", "`".repeat(run + 1)),
        _ if shown.is_empty() => "` `".into(),
        _ => format!("`{shown}`"),
    }
}

fn lay_out(tokens: TokenStream, depth: usize) -> String {
    let mut layout = Layout { text: String::new(), depth, blank_next: false };
    layout.stream(tokens, true);
    layout.break_line();
    layout.text
}

/// Spaces tokens about as rustfmt would, for the few kinds of code that are generated.
struct Layout {
    text: String,
    depth: usize,
    /// Whether a blank belongs after the last token.
    blank_next: bool,
}

impl Layout {
    /// `in_block` says that the stream is a run of items or statements, each on its own line.
    fn stream(&mut self, tokens: TokenStream, in_block: bool) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Ident(ident) if ident == HOLE_NAME => self.word("\0", true, true),
                TokenTree::Ident(ident) => self.word(&ident.to_string(), true, true),
                TokenTree::Literal(literal) => self.word(&literal.to_string(), true, true),
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    self.word("{", true, false);
                    self.depth += 1;
                    self.break_line();
                    self.stream(group.stream(), true);
                    self.depth -= 1;
                    self.break_line();
                    self.word("}", false, true);
                    if !matches!(tokens.peek(), Some(TokenTree::Punct(it)) if it.as_char() == ';') {
                        self.break_line();
                    }
                }
                TokenTree::Group(group) => {
                    let is_round = group.delimiter() == Delimiter::Parenthesis;
                    let follows_operator = self.text.ends_with([':', '=', ',', '>']);
                    let blank = follows_operator || self.text.ends_with("static");
                    self.word(if is_round { "(" } else { "[" }, blank, false);
                    self.stream(group.stream(), false);
                    self.word(if is_round { ")" } else { "]" }, false, true);
                }
                TokenTree::Punct(punct) if punct.as_char() == '#' => {
                    let Some(TokenTree::Group(attribute)) = tokens.next() else { continue };
                    self.attribute(attribute.stream());
                }
                TokenTree::Punct(mut punct) => {
                    let mut operator = String::from(punct.as_char());
                    while punct.spacing() == Spacing::Joint
                        && let Some(TokenTree::Punct(next)) =
                            tokens.next_if(|next| matches!(next, TokenTree::Punct(_)))
                    {
                        operator.push(next.as_char());
                        punct = next;
                    }
                    self.operator(&operator, in_block);
                }
            }
        }
    }

    fn operator(&mut self, operator: &str, in_block: bool) {
        match operator {
            ";" | "," if in_block => {
                self.word(operator, false, false);
                self.break_line();
            }
            ";" | "," | ":" | ">" => self.word(operator, false, true),
            "::" => {
                let starts_path = self.text.ends_with([':', '=', ','])
                    || [" as", "use", "'static", "->"].iter().any(|it| self.text.ends_with(it));
                self.word(operator, starts_path, false);
            }
            "." | "<" | "!" => self.word(operator, false, false),
            "&" | "'" | "-" => self.word(operator, true, false),
            _ => self.word(operator, true, true),
        }
    }

    /// A doc comment in `quote!` is a raw string, which becomes a comment again.
    fn attribute(&mut self, tokens: TokenStream) {
        let last = tokens.clone().into_iter().last().map(|token| token.to_string());
        match last.as_deref().and_then(|text| text.strip_prefix("r\"")?.strip_suffix('"')) {
            Some(doc) => self.word(&format!("///{}", doc.replace(HOLE_NAME, "\0")), false, false),
            None => {
                self.word("#[", false, false);
                self.stream(tokens, false);
                self.word("]", false, false);
            }
        }
        self.break_line();
    }

    fn word(&mut self, word: &str, blank_before: bool, blank_after: bool) {
        if self.text.is_empty() || self.text.ends_with('\n') {
            self.text += &INDENT.repeat(self.depth);
        } else if blank_before && self.blank_next {
            self.text.push(' ');
        }
        self.text += word;
        self.blank_next = blank_after;
    }

    fn break_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }
}
