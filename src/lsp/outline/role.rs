//! What a word would be at some position, judged from the tokens before it.

use alloc::vec::Vec;

use super::{Item, ItemKind, Outline};
use crate::lang::TokenKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lsp) enum Role {
    /// The start of a statement.
    Statement,
    /// The start of an item of a record's body.
    BodyItem,
    /// What a statement or a declaration is about to define.
    NewName,
    Type,
    /// A class after `:`.
    Class,
    /// The first parent of a `defm`, or any of a multiclass.
    Multiclass,
    /// A later parent of a `defm`.
    ClassOrMulticlass,
    /// A field after `let`.
    FieldToSet,
    /// A field after `.`.
    Member,
    Value,
    /// What follows a whole value or name, such as `in`.
    Continuation,
}

/// A bracket that is open.
#[derive(Clone, Copy)]
pub(in crate::lsp) struct Bracket {
    pub(in crate::lsp) opener: usize,
    /// How many commas have come directly within it.
    pub(in crate::lsp) commas: usize,
    /// The position after the last of those, or after the opener.
    pub(in crate::lsp) element: usize,
}

impl Outline {
    /// The role of a word that is at a position, or that would be put before the token there.
    pub(in crate::lsp) fn role(&self, position: usize) -> Role {
        let Some(item) = self.items_open_at(position).next().map(|id| &self.items[id]) else {
            return Role::Statement;
        };
        if item.body_opener.is_some_and(|opener| opener < position) {
            let is_record = matches!(item.kind, ItemKind::Class | ItemKind::Def);
            return if is_record { Role::BodyItem } else { Role::Statement };
        }
        let previous = self.text_before(position);
        if previous == "." {
            return Role::Member;
        }
        let Some(bracket) = self.brackets(position).pop() else {
            return self.role_outside_brackets(item, position);
        };
        let before_opener = bracket.opener.saturating_sub(1);
        let takes_type = self.is(before_opener, TokenKind::Operator)
            || matches!(self.text(before_opener), "list" | "]")
            || (item.name.end == bracket.opener && !item.name.is_empty());
        if takes_type && self.text(bracket.opener) == "<" { Role::Type } else { Role::Value }
    }

    fn role_outside_brackets(&self, item: &Item, position: usize) -> Role {
        use ItemKind::{
            Assignment, Class, Def, Defm, Defset, Deftype, Field, Let, Multiclass, Parameter,
        };
        let previous = self.text_before(position);
        let is_second = position == item.tokens.start + 1;
        let follows_mode = matches!(previous, "append" | "prepend")
            && matches!(self.text_before(position - 1), "let" | ",");
        let has_equals = (item.tokens.start..position).any(|before| self.text(before) == "=");
        match (item.kind, previous) {
            (Class | Def, ":" | ",") => Role::Class,
            (Multiclass, ":" | ",") | (Defm, ":") => Role::Multiclass,
            (Defm, ",") => Role::ClassOrMulticlass,
            (Let | Assignment, "let" | ",") => Role::FieldToSet,
            (Let | Assignment, _) if follows_mode => Role::FieldToSet,
            (Defset, "defset") | (Deftype, "=") | (_, "field") => Role::Type,
            (Field | Parameter | Defset, _) if !has_equals => Role::NewName,
            (_, "=" | "#" | "," | "..." | "-" | "if" | "assert" | "dump") => Role::Value,
            _ if is_second => Role::NewName,
            _ => Role::Continuation,
        }
    }

    /// The brackets that are open before a position, within the innermost item, the outermost
    /// first.
    pub(in crate::lsp) fn brackets(&self, position: usize) -> Vec<Bracket> {
        let item = self.items_open_at(position).next().map(|id| &self.items[id]);
        let header = item.filter(|item| item.body_opener.is_none_or(|opener| position <= opener));
        let mut open: Vec<Bracket> = Vec::new();
        for at in header.map_or(position, |item| item.tokens.start)..position {
            match (self.text(at), open.last_mut()) {
                ("(" | "[" | "{" | "<", _) => {
                    open.push(Bracket { opener: at, commas: 0, element: at + 1 })
                }
                (")" | "]" | "}" | ">", _) => drop(open.pop()),
                (",", Some(bracket)) => {
                    (bracket.commas, bracket.element) = (bracket.commas + 1, at + 1)
                }
                _ => {}
            }
        }
        open
    }

    /// Whether a bracket holds the arguments of a class or a multiclass, whose name precedes it.
    pub(in crate::lsp) fn holds_arguments(&self, bracket: Bracket) -> bool {
        let Some(name) = bracket.opener.checked_sub(1) else { return false };
        self.text(bracket.opener) == "<"
            && self.is(name, TokenKind::Identifier)
            && !matches!(self.role(name), Role::NewName | Role::FieldToSet)
    }
}
