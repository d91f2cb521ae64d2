//! What a log puts before each line: a time stamp, a job's name, a line number, or the mark of a
//! comment or a quotation.
//!
//! No format is known in advance. One line, on which the dump's own text is known, shows the shape:
//! its punctuation and its words stay the same, while its numbers and its spacing may change.

use alloc::vec::Vec;

pub(super) struct Prefix<'t> {
    tokens: Vec<&'t str>,
}

impl<'t> Prefix<'t> {
    pub(super) fn like(mut example: &'t str) -> Self {
        let mut tokens = Vec::new();
        while let Some((token, rest)) = split_token(example) {
            tokens.push(token);
            example = rest;
        }
        Self { tokens }
    }

    /// What follows the prefix, if a line has it.
    pub(super) fn strip<'l>(&self, line: &'l str) -> Option<&'l str> {
        let has_digit = |token: &str| token.contains(|c: char| c.is_ascii_digit());
        self.strip_if(line, |ours, theirs| ours == theirs || has_digit(ours) && has_digit(theirs))
    }

    /// The same, but any word may differ, as the name of a month or of a level does.
    pub(super) fn strip_loosely<'l>(&self, line: &'l str) -> Option<&'l str> {
        let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
        self.strip_if(line, |ours, theirs| ours == theirs || is_word(ours) && is_word(theirs))
    }

    fn strip_if<'l>(&self, line: &'l str, agree: impl Fn(&str, &str) -> bool) -> Option<&'l str> {
        self.tokens.iter().try_fold(line, |line, ours| {
            let (theirs, rest) = split_token(line)?;
            agree(ours, theirs).then_some(rest)
        })
    }
}

/// The first run of letters and digits, or else the first other character, and the rest.
fn split_token(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let word = text.len() - text.trim_start_matches(char::is_alphanumeric).len();
    Some(text.split_at(word.max(text.chars().next()?.len_utf8())))
}
