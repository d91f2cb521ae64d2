//! The statements of one file, from its tokens alone. Any text has an outline, however broken, so
//! this is what tells where the cursor is while the user types. It knows no name's meaning.

use alloc::{sync::Arc, vec::Vec};
use core::{iter, ops::Range};

use super::text::{File, Place};
use crate::{
    lang::{self, Token, TokenKind},
    util::ids::{IdVec, TableId, table_ids},
};

mod parse;
mod role;

pub(super) use role::Role;

table_ids! {
    /// Items are numbered as they start, so those within one follow it.
    pub(super) struct ItemId;
}

pub(super) struct Outline {
    pub(super) file: Arc<File>,
    /// What the grammar reads. A "position" is an index of these.
    pub(super) tokens: Vec<Token>,
    /// The rest: comments, directives and skipped text.
    pub(super) trivia: Vec<Token>,
    pub(super) items: IdVec<ItemId, Item>,
}

/// A statement, an item of a record's body, or a template argument.
pub(super) struct Item {
    pub(super) kind: ItemKind,
    pub(super) parent: Option<ItemId>,
    /// Its positions.
    pub(super) tokens: Range<usize>,
    /// The position of the `{`, `in` or `then` that opens its body, if it has one.
    pub(super) body_opener: Option<usize>,
    /// The positions of its name, which may be pasted from several. Empty if it has none.
    pub(super) name: Range<usize>,
    /// The position of the name of each class or multiclass from which it derives.
    pub(super) parents: Vec<usize>,
    /// Whether it lacks its end, so that what is typed after its last token goes on with it.
    pub(super) is_unfinished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    Class,
    Multiclass,
    Def,
    Defm,
    Defset,
    Deftype,
    Defvar,
    Foreach,
    If,
    /// `let ... in`
    Let,
    /// `assert` or `dump`
    Check,
    Parameter,
    Field,
    /// `let`, in a record's body.
    Assignment,
}

impl Outline {
    pub(super) fn new(file: Arc<File>, skipped: &[Range<usize>]) -> Self {
        let is_trivia = |token: &Token| {
            matches!(token.kind, TokenKind::Comment | TokenKind::Directive | TokenKind::Skipped)
        };
        let (trivia, tokens) = lang::tokens(&file.text, skipped).into_iter().partition(is_trivia);
        let mut outline = Self { file, tokens, trivia, items: IdVec::default() };
        outline.items = parse::items(&outline);
        outline
    }

    /// The text of the token at a position, which is empty past the last.
    pub(super) fn text(&self, position: usize) -> &str {
        let bytes = self.tokens.get(position).map(|token| token.bytes.clone());
        bytes.and_then(|bytes| self.file.text.get(bytes)).unwrap_or_default()
    }

    /// The text of the token before a position, which is empty before the first.
    pub(super) fn text_before(&self, position: usize) -> &str {
        position.checked_sub(1).map_or("", |previous| self.text(previous))
    }

    pub(super) fn is(&self, position: usize, kind: TokenKind) -> bool {
        self.tokens.get(position).is_some_and(|token| token.kind == kind)
    }

    /// The place of one or more tokens.
    pub(super) fn place(&self, positions: Range<usize>) -> Place {
        let tokens = &self.tokens[positions];
        Place::new(&self.file, tokens[0].bytes.start..tokens[tokens.len() - 1].bytes.end)
    }

    /// The position of the word or the literal that an offset is in or just after.
    pub(super) fn token_at(&self, offset: usize) -> Option<usize> {
        let after = self.tokens.partition_point(|token| token.bytes.start <= offset);
        let is_touched = |&position: &usize| {
            let token = &self.tokens[position];
            token.bytes.end >= offset && token.kind != TokenKind::Punctuation
        };
        (after.saturating_sub(2)..after).rfind(is_touched)
    }

    /// The position of the first token that starts at or after an offset.
    pub(super) fn position_from(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.bytes.start < offset)
    }

    /// The items that hold a token, the innermost first.
    pub(super) fn items_around(&self, position: usize) -> impl Iterator<Item = ItemId> + '_ {
        self.last_started(position + 1).filter(move |&id| position < self.items[id].tokens.end)
    }

    /// The items that a token would be within if it were put before the one at a position, the
    /// innermost first.
    pub(super) fn items_open_at(&self, position: usize) -> impl Iterator<Item = ItemId> + '_ {
        self.last_started(position).filter(move |&id| {
            let item = &self.items[id];
            position < item.tokens.end || (position == item.tokens.end && item.is_unfinished)
        })
    }

    /// The last item that starts before a position, and then those around it.
    fn last_started(&self, position: usize) -> impl Iterator<Item = ItemId> + '_ {
        let started = self.items.partition_point(|item| item.tokens.start < position);
        let last = started.checked_sub(1).map(ItemId::from_index);
        iter::successors(last, |&id| self.items[id].parent)
    }

    /// The items at any depth within one.
    pub(super) fn descendants(&self, id: ItemId) -> impl Iterator<Item = &Item> {
        let (end, later) = (self.items[id].tokens.end, self.items.iter().skip(id.index() + 1));

        later.take_while(move |item| item.tokens.start < end)
    }

    pub(super) fn children(&self, id: ItemId) -> impl Iterator<Item = &Item> {
        self.descendants(id).filter(move |item| item.parent == Some(id))
    }

    /// The item whose name starts at an offset.
    pub(super) fn item_named_at(&self, offset: usize) -> Option<ItemId> {
        let position = self.position_from(offset);
        self.items_around(position).next().filter(|&id| self.items[id].name.contains(&position))
    }

    /// An item without its body.
    pub(super) fn header(&self, item: &Item) -> Place {
        self.place(item.tokens.start..item.body_opener.unwrap_or(item.tokens.end))
    }
}
