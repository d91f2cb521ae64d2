//! How deep the parser will recurse, known from the tokens before it runs.
//!
//! pest recurses for each level and cannot be stopped on the way, so text that nests too deeply
//! must never reach it. The same count tells where a top-level statement starts.

use alloc::vec::Vec;

use super::token::{kind, starts_statement};

/// Constructs that nest without a bracket, counted since the last bracket opened.
#[derive(Clone, Copy, Default)]
struct Unbracketed {
    /// Each `in` and `then` of a statement that has not ended.
    statements: usize,
    /// Each `#` of a value that has not ended.
    pastes: usize,
}

#[derive(Default)]
pub(super) struct Nesting {
    pub(super) depth: usize,
    current: Unbracketed,
    /// What `current` was when each open bracket was met.
    outer: Vec<Unbracketed>,
    previous: u8,
}

impl Nesting {
    /// Takes in the next token, and tells whether it starts a statement at the top level.
    #[inline(always)]
    pub(super) fn step(&mut self, token: u8) -> bool {
        let previous = core::mem::replace(&mut self.previous, token);
        match token {
            // The commonest token is let through first.
            kind::IDENTIFIER => {}
            b',' | b';' => {
                self.depth -= self.current.pastes;
                self.current.pastes = 0;
            }
            b'(' | b'[' | b'{' | b'<' => {
                self.outer.push(core::mem::take(&mut self.current));
                self.depth += 1;
            }
            b')' | b']' | b'}' | b'>' => {
                if let Some(outer) = self.outer.pop() {
                    self.depth -= self.current.statements + self.current.pastes + 1;
                    self.current = outer;
                }
            }
            b'#' => {
                self.current.pastes += 1;
                self.depth += 1;
            }
            kind::IN | kind::THEN => {
                self.current.statements += 1;
                self.depth += 1;
            }
            // After `in`, `then` or `else`, a keyword goes on with the same statement.
            _ if matches!(previous, b';' | b'}') && starts_statement(token) => {
                self.depth -= self.current.statements + self.current.pastes;
                self.current = Unbracketed::default();
                return self.outer.is_empty();
            }
            _ => {}
        }
        false
    }
}
