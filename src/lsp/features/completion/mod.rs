//! What could be typed at the cursor. The place is judged from the tokens before it, since the
//! statement is rarely whole.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{Document, matching};
use crate::{
    lang::{self, SymbolKind, TokenKind},
    lsp::text::Place,
    util::{hash::HashSet, sort},
};

mod in_string;
mod words;

/// An editor shows a dozen, and asks again as the user types.
const MOST_OFFERS: usize = 200;

pub(in crate::lsp) struct Completions {
    /// What has been typed of the word, which an offer replaces.
    pub(in crate::lsp) typed: Place,
    /// The likeliest first.
    pub(in crate::lsp) offers: Vec<Offer>,
    pub(in crate::lsp) is_incomplete: bool,
}

pub(in crate::lsp) struct Offer {
    pub(in crate::lsp) text: String,
    pub(in crate::lsp) kind: OfferKind,
    /// A type, or a record's classes.
    pub(in crate::lsp) detail: Option<String>,
}

#[derive(Clone, Copy)]
pub(in crate::lsp) enum OfferKind {
    Name(SymbolKind),
    Operand,
    Operator,
    Keyword,
    File,
}

pub(in crate::lsp) fn complete(document: &Document<'_>, offset: usize) -> Option<Completions> {
    let outline = &document.outline;
    let is_inside = |token: &lang::Token| token.bytes.start < offset && offset <= token.bytes.end;
    if outline.trivia.iter().any(is_inside) {
        return None;
    }
    // The token that is being typed, if the cursor is not between two.
    let next = outline.position_from(offset);
    let current = next.checked_sub(1).filter(|&position| {
        is_inside(&outline.tokens[position]) && !outline.is(position, TokenKind::Punctuation)
    });
    let Some(position) = current else {
        return Some(rank(
            Place::new(document.file, offset..offset),
            words::offers(document, next, ""),
        ));
    };
    let typed = Place::new(document.file, outline.tokens[position].bytes.start..offset);
    let offers = match outline.tokens[position].kind {
        TokenKind::Identifier | TokenKind::Keyword => {
            words::offers(document, position, typed.text())
        }
        TokenKind::Operator => lang::operators()
            .map(|name| Offer::new(format!("!{name}"), OfferKind::Operator))
            .collect(),
        TokenKind::String | TokenKind::DagName => {
            let (typed, offers) = in_string::offers(document, position, typed)?;
            return Some(rank(typed, offers));
        }
        _ => return None,
    };
    Some(rank(typed, offers))
}

impl Offer {
    fn new(text: impl ToString, kind: OfferKind) -> Self {
        Self { text: text.to_string(), kind, detail: None }
    }

    fn with_detail(self, detail: Option<String>) -> Self {
        Self { detail, ..self }
    }
}

/// Keeps the offers that fit, the best first. Among equals, the nearer scope comes first.
fn rank(typed: Place, offers: Vec<Offer>) -> Completions {
    let mut seen = HashSet::default();
    let fitting = offers.into_iter().filter(|offer| seen.insert(offer.text.clone()));
    let mut fitting: Vec<_> =
        fitting.filter_map(|it| Some((matching::fit(typed.text(), &it.text)?, it))).collect();
    sort::by_key(&mut fitting, |&(fit, _)| fit);
    let is_incomplete = fitting.len() > MOST_OFFERS;
    let offers = fitting.into_iter().take(MOST_OFFERS).map(|(_, offer)| offer).collect();
    Completions { typed, offers, is_incomplete }
}
