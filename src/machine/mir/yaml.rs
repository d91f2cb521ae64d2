//! The part of YAML that MIR files use: maps, sequences and scalars, in block and flow style.
//!
//! A YAML library would hand back copies of the scalars. Here each keeps its place in the file,
//! which a diagnostic inside a function's body needs.

use alloc::{borrow::Cow, vec::Vec};
use core::ops::Range;

/// How deep maps and sequences may nest. MIR needs five levels.
pub(super) const DEEPEST: usize = 32;

pub(super) struct Node<'a> {
    /// For a scalar, its text without any quotes.
    pub(super) range: Range<usize>,
    pub(super) value: Value<'a>,
}

pub(super) enum Value<'a> {
    Scalar(&'a str),
    Sequence(Vec<Node<'a>>),
    Map(Vec<(Node<'a>, Node<'a>)>),
}

impl<'a> Node<'a> {
    pub(super) fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.entries().iter().find(|(name, _)| name.text() == key).map(|(_, value)| value)
    }

    pub(super) fn entries(&self) -> &[(Node<'a>, Node<'a>)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub(super) fn items(&self) -> &[Node<'a>] {
        if let Value::Sequence(items) = &self.value { items } else { &[] }
    }

    /// A scalar as it was written, escapes and all. Empty for anything else.
    pub(super) fn text(&self) -> &'a str {
        if let Value::Scalar(text) = self.value { text } else { "" }
    }

    /// A scalar, with the doubled quotes of the single-quoted style made single.
    pub(super) fn unescaped(&self) -> Cow<'a, str> {
        let text = self.text();
        if text.contains("''") { text.replace("''", "'").into() } else { text.into() }
    }
}

/// Where, and what was expected.
pub(super) type Error = (usize, &'static str);

/// The text of each document, without its markers.
pub(super) fn documents(text: &str) -> Vec<Range<usize>> {
    let (mut all, mut start, mut at) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        let rest = line.strip_prefix("---").or_else(|| line.strip_prefix("..."));
        if rest.is_some_and(|rest| rest.bytes().next().is_none_or(|c| c.is_ascii_whitespace())) {
            all.push(start..at);
            start = at + 3;
        }
        at += line.len();
    }
    all.push(start..text.len());
    all
}

/// `None` for a document of nothing but comments. One that is a block of text gives a scalar.
pub(super) fn parse(text: &str, document: Range<usize>) -> Result<Option<Node<'_>>, Error> {
    let mut parser =
        Parser { text: &text[..document.end], at: document.start, line: document.start };
    if !parser.skip_blank() {
        return Ok(None);
    }
    if parser.peek() == b'|' {
        return Ok(Some(parser.scalar(parser.at..document.end)));
    }
    let node = parser.block(0, 0)?;
    if parser.skip_blank() {
        let message = match parser.byte(parser.line) {
            b'\t' => "YAML is indented with spaces, not tabs",
            _ => "this is indented neither like the keys above nor like the text of the last one",
        };
        return Err((parser.at, message));
    }
    Ok(Some(node))
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// Where the present line starts.
    line: usize,
}

impl<'a> Parser<'a> {
    /// A node that starts here, and whose further lines have at least some indentation.
    fn block(&mut self, least: usize, depth: usize) -> Result<Node<'a>, Error> {
        let (start, column) = (self.at, self.column());
        if depth > DEEPEST {
            return Err((start, "the nesting is deeper than the limit of 32"));
        }
        if self.is_at(b'-') {
            let mut items = Vec::new();
            while self.skip_blank() && self.column() == column && self.is_at(b'-') {
                self.at += 1;
                items.push(self.value(column + 1, false, depth)?);
            }
            return Ok(Node { range: start..start + 1, value: Value::Sequence(items) });
        }
        let mut key = self.inline(least, depth)?;
        if !self.take_colon() {
            return Ok(key);
        }
        let (range, mut entries) = (key.range.clone(), Vec::new());
        loop {
            entries.push((key, self.value(column + 1, true, depth)?));
            if !self.skip_blank() || self.column() != column {
                return Ok(Node { range, value: Value::Map(entries) });
            }
            key = self.inline(least, depth)?;
            if !self.take_colon() {
                return Err((self.at, "expected `:` after a key"));
            }
        }
    }

    /// What follows a key or a dash, on the same line or indented below.
    fn value(&mut self, least: usize, of_key: bool, depth: usize) -> Result<Node<'a>, Error> {
        let (end, line) = (self.at, self.line);
        let is_present = self.skip_blank()
            && (self.column() >= least || of_key && self.column() + 1 == least && self.is_at(b'-'));
        if !is_present {
            Ok(self.scalar(end..end))
        } else if of_key && self.line == line {
            self.inline(least, depth + 1)
        } else {
            self.block(least, depth + 1)
        }
    }

    fn inline(&mut self, least: usize, depth: usize) -> Result<Node<'a>, Error> {
        match self.peek() {
            b'|' | b'>' => Ok(self.block_scalar(least)),
            b'[' | b'{' | b'\'' | b'"' => self.flow(depth),
            _ => Ok(self.plain(false)),
        }
    }

    fn flow(&mut self, depth: usize) -> Result<Node<'a>, Error> {
        let start = self.at;
        let close = match self.peek() {
            b'[' => b']',
            b'{' => b'}',
            quote @ (b'\'' | b'"') => return self.quoted(quote),
            b'-' if self.is_at(b'-') && depth <= DEEPEST => return self.dashed_items(depth),
            _ => return Ok(self.plain(true)),
        };
        if depth > DEEPEST {
            return Err((start, "the nesting is deeper than the limit of 32"));
        }
        self.at += 1;
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        loop {
            if !self.skip_blank() {
                return Err((start, "this bracket is never closed"));
            }
            match self.peek() {
                b',' => self.at += 1,
                next if next == close => break,
                b']' | b'}' => return Err((self.at, "this does not match the opening bracket")),
                _ => {
                    let item = self.flow(depth + 1)?;
                    self.skip_blank();
                    if self.peek() == b':' {
                        self.at += 1;
                        self.skip_blank();
                        entries.push((item, self.flow(depth + 1)?));
                    } else {
                        items.push(item);
                    }
                }
            }
        }
        self.at += 1;
        let value = if close == b']' { Value::Sequence(items) } else { Value::Map(entries) };
        Ok(Node { range: start..self.at, value })
    }

    /// A block sequence within brackets, which is not YAML, but which llc accepts.
    fn dashed_items(&mut self, depth: usize) -> Result<Node<'a>, Error> {
        let (start, mut items) = (self.at, Vec::new());
        while self.skip_blank() && self.is_at(b'-') {
            self.at += 1;
            self.skip_blank();
            items.push(self.flow(depth + 1)?);
        }
        Ok(Node { range: start..start + 1, value: Value::Sequence(items) })
    }

    fn quoted(&mut self, quote: u8) -> Result<Node<'a>, Error> {
        let start = self.at;
        self.at += 1;
        while self.at < self.text.len() {
            match (self.peek(), self.byte(self.at + 1)) {
                (b'\\', _) if quote == b'"' => self.at += 2,
                (b'\'', b'\'') if quote == b'\'' => self.at += 2,
                (next, _) if next == quote => {
                    self.at += 1;
                    return Ok(self.scalar(start + 1..self.at - 1));
                }
                _ => self.at += 1,
            }
        }
        Err((start, "this quote is never closed"))
    }

    fn plain(&mut self, in_flow: bool) -> Node<'a> {
        let (start, mut end) = (self.at, self.at);
        while self.at < self.text.len() {
            match self.peek() {
                b'\n' => break,
                b',' | b']' | b'}' if in_flow => break,
                b':' if self.is_at(b':') => break,
                b'#' if end < self.at => break,
                b' ' | b'\t' | b'\r' => {}
                _ => end = self.at + 1,
            }
            self.at += 1;
        }
        self.scalar(start..end)
    }

    /// The lines below a `|`, as long as they are indented like the first.
    fn block_scalar(&mut self, least: usize) -> Node<'a> {
        let mut lines = self.text[self.at..].split_inclusive('\n');
        self.at += lines.next().map_or(0, str::len);
        let (start, mut indent) = (self.at, None);
        for line in lines {
            let depth = line.bytes().take_while(|&c| c == b' ').count();
            let is_blank = line[depth..].trim_ascii_start().is_empty();
            if !is_blank && depth < *indent.get_or_insert(depth.max(least)) {
                break;
            }
            self.at += line.len();
        }
        self.line = self.at;
        self.scalar(start..self.at)
    }

    /// Skips spaces, line ends and comments. False at the end of the document.
    fn skip_blank(&mut self) -> bool {
        while self.at < self.text.len() {
            match self.peek() {
                b' ' | b'\t' | b'\r' => self.at += 1,
                b'\n' => (self.at, self.line) = (self.at + 1, self.at + 1),
                b'#' => {
                    self.at += self.text[self.at..].find('\n').unwrap_or(self.text.len() - self.at)
                }
                _ => return true,
            }
        }
        false
    }

    fn take_colon(&mut self) -> bool {
        while matches!(self.peek(), b' ' | b'\t') {
            self.at += 1;
        }
        // After a block of text, the next line is not this node's.
        let is_there = self.at > self.line && self.is_at(b':');
        self.at += usize::from(is_there);
        is_there
    }

    /// Whether an indicator stands here, with white space after it.
    fn is_at(&self, indicator: u8) -> bool {
        self.peek() == indicator && self.byte(self.at + 1).is_ascii_whitespace()
    }

    fn scalar(&self, range: Range<usize>) -> Node<'a> {
        Node { value: Value::Scalar(&self.text[range.clone()]), range }
    }

    fn column(&self) -> usize {
        self.at - self.line
    }

    fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }
}
