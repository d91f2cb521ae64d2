//! The syntax tree: pest's pairs, flattened into one array beside their tokens.

use alloc::vec::Vec;

use pest::{
    Parser,
    error::{ErrorVariant, InputLocation},
};

use super::token::Token;
use crate::diag::Span;

mod generated {
    #![allow(clippy::all, missing_docs, unused)]
    use alloc::boxed::Box;

    pub(super) struct Grammar;
    include!("../../../generated/parsers/tablegen.rs");
}
pub(in crate::lang) use generated::Rule;

/// Where the tokens stop fitting the grammar, and what would have fitted.
pub(super) struct Mismatch {
    pub(super) token: usize,
    pub(super) expected: Vec<Rule>,
}

/// One match of a rule. Its descendants follow it.
#[derive(Clone, Copy)]
pub(super) struct Item {
    rule: Rule,
    first_token: u32,
    end_token: u32,
    end_item: u32,
}

/// Matches a rule against the kinds of some tokens.
pub(super) fn parse(rule: Rule, kinds: &[u8]) -> Result<Vec<Item>, Mismatch> {
    let input = core::str::from_utf8(kinds).unwrap_or_default();
    let pairs = generated::Grammar::parse(rule, input).map_err(|error| {
        let (InputLocation::Pos(token) | InputLocation::Span((token, _))) = error.location;
        match error.variant {
            ErrorVariant::ParsingError { positives, .. } => Mismatch { token, expected: positives },
            ErrorVariant::CustomError { .. } => Mismatch { token, expected: Vec::new() },
        }
    })?;
    let events = pairs.tokens();
    let mut items = Vec::with_capacity(events.len() / 2);
    // While an item is open, `end_item` holds the open item around it.
    let mut open = 0;
    for event in events {
        match event {
            pest::Token::Start { rule: Rule::EOI, .. } => break,
            pest::Token::Start { rule, pos } => {
                items.push(Item {
                    rule,
                    first_token: pos.pos() as u32,
                    end_token: 0,
                    end_item: open,
                });
                open = items.len() as u32 - 1;
            }
            pest::Token::End { pos, .. } => {
                let end_item = items.len() as u32;
                let item = &mut items[open as usize];
                item.end_token = pos.pos() as u32;
                open = core::mem::replace(&mut item.end_item, end_item);
            }
        }
    }
    Ok(items)
}

#[derive(Default)]
pub(in crate::lang) struct Tree {
    pub(super) kinds: Vec<u8>,
    pub(super) tokens: Vec<Token>,
    pub(super) items: Vec<Item>,
}

impl Tree {
    pub(in crate::lang) fn roots(&self) -> Nodes<'_> {
        Nodes { tree: self, next: 0, end: self.items.len() as u32 }
    }
}

/// A match of a rule. Its tokens are numbered from 0; the one that announced it is -1.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Node<'t> {
    tree: &'t Tree,
    index: u32,
}

impl<'t> Node<'t> {
    #[inline(always)]
    fn item(self) -> &'t Item {
        &self.tree.items[self.index as usize]
    }

    #[inline(always)]
    pub(in crate::lang) fn rule(self) -> Rule {
        self.item().rule
    }

    #[inline(always)]
    pub(in crate::lang) fn children(self) -> Nodes<'t> {
        Nodes { tree: self.tree, next: self.index + 1, end: self.item().end_item }
    }

    /// The first child, of a rule that always has one.
    #[inline(always)]
    pub(in crate::lang) fn first(self) -> Self {
        Self { tree: self.tree, index: self.index + 1 }
    }

    /// The next sibling, where the grammar requires one.
    #[inline(always)]
    pub(in crate::lang) fn following(self) -> Self {
        Self { tree: self.tree, index: self.item().end_item }
    }

    /// How many tokens it has, which is also the number of the token after it.
    #[inline(always)]
    pub(in crate::lang) fn width(self) -> i32 {
        (self.item().end_token - self.item().first_token) as i32
    }

    /// The kind of a token, or 0 past the end.
    #[inline(always)]
    pub(in crate::lang) fn kind(self, token: i32) -> u8 {
        let index = self.item().first_token.wrapping_add(token as u32) as usize;
        if index < self.tree.kinds.len() { self.tree.kinds[index] } else { 0 }
    }

    #[inline(always)]
    pub(in crate::lang) fn token(self, token: i32) -> Token {
        self.tree.tokens[self.item().first_token.wrapping_add(token as u32) as usize]
    }

    /// From a token to its own last one, or that token alone if an include lies between.
    #[inline]
    pub(in crate::lang) fn span_from(self, token: i32) -> Span {
        let first = self.token(token).span;
        Span::new(first.start, self.token(self.width() - 1).span.end.max(first.end))
    }

    #[inline]
    pub(in crate::lang) fn span(self) -> Span {
        self.span_from(0)
    }
}

#[derive(Clone)]
pub(in crate::lang) struct Nodes<'t> {
    tree: &'t Tree,
    next: u32,
    end: u32,
}

impl<'t> Nodes<'t> {
    /// Splits off the next node.
    pub(in crate::lang) fn take_one(&mut self) -> Self {
        let next = self.next;
        self.next();
        Self { tree: self.tree, next, end: self.next }
    }

    /// The next node, if it is a match of this rule.
    #[inline(always)]
    pub(in crate::lang) fn next_if(&mut self, rule: Rule) -> Option<Node<'t>> {
        if self.next < self.end && self.tree.items[self.next as usize].rule == rule {
            self.next()
        } else {
            None
        }
    }
}

impl<'t> Iterator for Nodes<'t> {
    type Item = Node<'t>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'t>> {
        if self.next >= self.end {
            return None;
        }
        let node = Node { tree: self.tree, index: self.next };
        self.next = node.item().end_item;
        Some(node)
    }
}
