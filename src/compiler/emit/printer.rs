//! Streams the text of a generated file.
//!
//! Code is written with `quote!`. What repeats for each of 40,000 instructions is quoted and laid
//! out once, as a [`Template`], and only its [holes](super::layout::hole) are filled each time.

use alloc::{string::String, vec::Vec};
use std::io::{self, Write};

use proc_macro2::TokenStream;

use super::layout::{HOLE, INDENT, lay_out};
use crate::util::threads::join;

/// How many numbers a line holds, in an array that has no rows.
pub(super) const WORDS_IN_A_LINE: usize = 16;
/// How much text is collected before it is written.
const BUFFER: usize = 1 << 16;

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
    /// Without one, all text is kept.
    out: Option<&'a mut dyn Write>,
    status: io::Result<()>,
    /// What has not been written to `out` yet.
    pub(super) text: String,
    /// How many times a line is indented.
    depth: usize,
}

impl<'a> Printer<'a> {
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        Self { out: Some(out), status: Ok(()), text: String::with_capacity(2 * BUFFER), depth: 0 }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.flush();
        self.status
    }

    /// Has `first` write, while another thread has `second` write what follows that.
    pub(super) fn both(
        &mut self,
        mut first: impl FnMut(&mut Self),
        second: impl Fn(&mut Printer<'_>) + Sync,
    ) {
        let depth = self.depth;
        let aside = || {
            let mut printer = Printer { out: None, status: Ok(()), text: String::new(), depth };
            second(&mut printer);
            printer.text
        };
        let (text, ()) = join(aside, || first(self));
        self.flush();
        // It may be megabytes, which are better moved than copied.
        match self.text.is_empty() {
            true => self.text = text,
            false => self.text += &text,
        }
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
        self.flush_if_full();
    }

    /// Writes items that have one hole, and has `inside` write the lines that fill it.
    pub(super) fn around(&mut self, tokens: TokenStream, inside: impl FnOnce(&mut Self)) {
        let text = lay_out(tokens, self.depth);
        let (before, after) = text.split_once(HOLE).expect("the items have a hole");
        let line = before.rsplit_once('\n').map_or(before, |(_, line)| line);
        let line_depth = (line.len() - line.trim_start().len()) / INDENT.len();
        let outer_depth = self.depth;

        self.text += before.trim_end();
        self.text.push('\n');
        if line.trim_start().is_empty() {
            // The hole is a line of a block, and the new lines take its place.
            self.depth = line_depth;
            inside(self);
            self.text += after.strip_prefix('\n').unwrap_or(after);
        } else {
            // The hole is within a line, which is broken around the new ones.
            self.depth = line_depth + 1;
            inside(self);
            self.depth = line_depth;
            self.start_line();
            self.text += after;
        }
        self.depth = outer_depth;
    }

    pub(super) fn comment(&mut self, text: &str) {
        self.start_line();
        self.text.extend(["// ", text]);
        self.end_line();
    }

    /// One line of a doc comment. Text from a description must have come through `code_span`.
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

    pub(super) fn indentation(&self) -> String {
        INDENT.repeat(self.depth)
    }

    pub(super) fn start_line(&mut self) {
        for _ in 0..self.depth {
            self.text += INDENT;
        }
    }

    pub(super) fn end_line(&mut self) {
        self.text.push('\n');
        self.flush_if_full();
    }

    /// Several times as fast as `write!`, and most of a file is numbers.
    fn number(&mut self, number: usize) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.text.push(char::from(b'0' + (number % 10) as u8));
    }

    pub(super) fn flush_if_full(&mut self) {
        if self.text.len() >= BUFFER {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let Some(out) = &mut self.out else { return };
        if self.status.is_ok() {
            self.status = out.write_all(self.text.as_bytes());
        }
        self.text.clear();
    }
}
