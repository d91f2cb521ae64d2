//! Cutting tokens into items. It never fails: a keyword that starts a statement, or a `;`, ends
//! whatever is unfinished, since neither can stand within a value.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Item, ItemId, ItemKind, Outline};
use crate::{lang::TokenKind, util::ids::IdVec};

/// Deeper statements are taken for siblings, which keeps the recursion short.
const MOST_DEPTH: usize = 40;

pub(super) fn items(outline: &Outline) -> IdVec<ItemId, Item> {
    let mut parser = Parser { outline, at: 0, items: IdVec::default(), open: Vec::new() };
    while !parser.is_at_end() {
        if !parser.statement() {
            parser.at += 1;
        }
    }
    parser.items
}

fn statement_kind(keyword: &str) -> Option<ItemKind> {
    Some(match keyword {
        "class" => ItemKind::Class,
        "multiclass" => ItemKind::Multiclass,
        "def" => ItemKind::Def,
        "defm" => ItemKind::Defm,
        "defset" => ItemKind::Defset,
        "deftype" => ItemKind::Deftype,
        "defvar" => ItemKind::Defvar,
        "foreach" => ItemKind::Foreach,
        "if" => ItemKind::If,
        "let" => ItemKind::Let,
        "assert" | "dump" => ItemKind::Check,
        _ => return None,
    })
}

struct Parser<'a> {
    outline: &'a Outline,
    at: usize,
    items: IdVec<ItemId, Item>,
    /// The items that have started and not ended, the innermost last.
    open: Vec<ItemId>,
}

impl<'a> Parser<'a> {
    /// Reads a statement, if one starts here.
    fn statement(&mut self) -> bool {
        let Some(kind) = statement_kind(self.peek()) else { return false };
        self.item(kind, |this| {
            this.at += 1;
            match kind {
                ItemKind::Class | ItemKind::Multiclass | ItemKind::Def | ItemKind::Defm => {
                    this.record(kind)
                }
                ItemKind::Defset => {
                    this.skip_type();
                    this.name();
                    this.skip_until(&["{"]);
                    this.open_body("{") && this.block()
                }
                ItemKind::Foreach | ItemKind::Let => {
                    if kind == ItemKind::Foreach {
                        this.name();
                    }
                    this.skip_until(&[]);
                    this.open_body("in") && this.nested()
                }
                ItemKind::If => {
                    this.skip_until(&[]);
                    this.open_body("then") && this.nested() && (!this.eat("else") || this.nested())
                }
                _ => {
                    if kind != ItemKind::Check {
                        this.name();
                    }
                    this.finish_simple()
                }
            }
        });
        true
    }

    /// Adds an item for what `read` reads, which tells whether that has its end.
    fn item(&mut self, kind: ItemKind, read: impl FnOnce(&mut Self) -> bool) {
        let id = self.items.push(Item {
            kind,
            parent: self.open.last().copied(),
            tokens: self.at..self.at,
            body_opener: None,
            name: self.at..self.at,
            parents: Vec::new(),
            is_unfinished: false,
        });
        self.open.push(id);
        self.items[id].is_unfinished = !read(self);
        self.items[id].tokens.end = self.at;
        self.open.pop();
    }

    fn record(&mut self, kind: ItemKind) -> bool {
        if matches!(kind, ItemKind::Def | ItemKind::Defm) {
            let start = self.at;
            self.skip_until(&[":", "{"]);
            self.set_name(start..self.at);
        } else {
            self.name();
            self.parameters();
        }
        if self.eat(":") {
            self.parents();
        }
        self.skip_until(&["{"]);
        if !self.open_body("{") {
            return self.eat(";");
        }
        if kind == ItemKind::Multiclass { self.block() } else { self.body() }
    }

    fn parameters(&mut self) {
        let mut is_next = self.eat("<");
        while is_next {
            if self.is_at_type() {
                self.item(ItemKind::Parameter, |this| {
                    this.declaration();
                    this.skip_until(&[",", ":"]);
                    false
                });
            }
            is_next = self.eat(",");
        }
        self.eat(">");
    }

    fn parents(&mut self) {
        loop {
            if self.outline.is(self.at, TokenKind::Identifier) {
                let at = self.at;
                self.current().parents.push(at);
            }
            self.skip_until(&[",", "{"]);
            if !self.eat(",") {
                break;
            }
        }
    }

    /// The items of a class or a def, and its `}`.
    fn body(&mut self) -> bool {
        while !self.is_at_end() && self.peek() != "}" {
            match statement_kind(self.peek()) {
                Some(ItemKind::Let) => self.item(ItemKind::Assignment, |this| {
                    this.at += 1;
                    this.finish_simple()
                }),
                Some(ItemKind::Defvar | ItemKind::Check) => drop(self.statement()),
                Some(_) => return false,
                None if self.is_at_type() => self.item(ItemKind::Field, |this| {
                    this.declaration();
                    this.finish_simple()
                }),
                None => self.at += 1,
            }
        }
        self.eat("}")
    }

    /// What follows `in`, `then` or `else`.
    fn nested(&mut self) -> bool {
        if self.eat("{") {
            return self.block();
        }
        let first = self.items.next_id();
        self.open.len() < MOST_DEPTH && self.statement() && !self.items[first].is_unfinished
    }

    /// Statements, and the `}` after them.
    fn block(&mut self) -> bool {
        while !self.is_at_end() && self.peek() != "}" && self.open.len() < MOST_DEPTH {
            if !self.statement() {
                self.at += 1;
            }
        }
        self.eat("}")
    }

    fn declaration(&mut self) {
        self.eat("field");
        self.skip_type();
        self.name();
    }

    fn skip_type(&mut self) {
        let mut depth = 0;
        while self.is_at_type() || (depth > 0 && self.outline.is(self.at, TokenKind::Number)) {
            self.at += 1;
            if !self.eat("<") {
                break;
            }
            depth += 1;
        }
        while depth > 0 && self.eat(">") {
            depth -= 1;
        }
    }

    fn name(&mut self) {
        if self.outline.is(self.at, TokenKind::Identifier) {
            self.at += 1;
            self.set_name(self.at - 1..self.at);
        }
    }

    fn finish_simple(&mut self) -> bool {
        self.skip_until(&[]);
        self.eat(";")
    }

    /// Moves to one of some tokens outside any bracket, or to one that no value can hold.
    fn skip_until(&mut self, stops: &[&str]) {
        let mut brackets = Vec::new();
        while !self.is_at_end() {
            match self.peek() {
                ";" | "in" | "then" | "else" | "include" => return,
                keyword if statement_kind(keyword).is_some() => {
                    // So the last brace opened a body, within a bracket that is not closed.
                    self.at -= usize::from(brackets.last() == Some(&"{") && self.previous() == "{");
                    return;
                }
                stop if brackets.is_empty() && stops.contains(&stop) => return,
                opener @ ("(" | "[" | "{" | "<") => brackets.push(opener),
                "}" if !brackets.contains(&"{") => return,
                ")" | "]" | "}" | ">" if brackets.pop().is_none() => return,
                _ => {}
            }
            self.at += 1;
        }
    }

    fn open_body(&mut self, opener: &str) -> bool {
        let at = self.at;
        self.current().body_opener = (self.peek() == opener).then_some(at);
        self.eat(opener)
    }

    fn set_name(&mut self, positions: Range<usize>) {
        self.current().name = positions;
    }

    fn current(&mut self) -> &mut Item {
        &mut self.items[*self.open.last().expect("an item is being read")]
    }

    fn is_at_type(&self) -> bool {
        let types = ["bit", "bits", "code", "dag", "field", "int", "list", "string"];
        self.outline.is(self.at, TokenKind::Identifier) || types.contains(&self.peek())
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek() == text;
        self.at += usize::from(is_next);
        is_next
    }

    fn peek(&self) -> &'a str {
        self.outline.text(self.at)
    }

    fn previous(&self) -> &'a str {
        self.outline.text_before(self.at)
    }

    fn is_at_end(&self) -> bool {
        self.at >= self.outline.tokens.len()
    }
}
