//! What a name in the text stands for, and where else the same thing is named.
//!
//! The compiler's index is the authority. Where an error kept the compiler from some text, the
//! name is looked up in the [scope](super::scope) instead.

use alloc::vec::Vec;

use super::Document;
use crate::{
    lang::{Field, Symbol, SymbolKind, TokenKind},
    lsp::{
        outline::Role,
        text::{Place, sort_places},
    },
    util::hash::HashSet,
};

impl<'a> Document<'a> {
    /// The name at an offset, and what it stands for, which is at least one thing.
    pub(super) fn name_at(&self, offset: usize) -> Option<(Place, Vec<Symbol<'a>>)> {
        let position = self.outline.token_at(offset)?;
        let symbols = self.symbols_of_token(position);
        (!symbols.is_empty()).then(|| (self.token_place(position), symbols))
    }

    pub(super) fn symbols_of_token(&self, position: usize) -> Vec<Symbol<'a>> {
        let start = self.span(&self.token_place(position)).start;
        let mentions = self.records.mentions_in(start..start + 1);
        if mentions.is_empty() {
            return self.guess(position);
        }
        mentions.into_iter().map(|(_, symbol)| symbol).collect()
    }

    /// Every place that names one of some symbols, with all that it stands for.
    pub(super) fn mentions(&self, symbols: &[Symbol<'a>]) -> Vec<(Place, Symbol<'a>)> {
        let wanted: HashSet<Symbol<'a>> = symbols.iter().copied().collect();
        let names: Vec<&str> = symbols.iter().map(|symbol| symbol.name).collect();
        let mut namesakes = Vec::new();
        for (span, symbol) in self.records.mentions_of(&names) {
            namesakes.extend(self.analysis.place(span).map(|place| (place, symbol)));
        }
        if let (false, [first, ..]) = (self.analysis.is_sound, &names[..]) {
            let known: HashSet<Place> = namesakes.iter().map(|(place, _)| place.clone()).collect();
            namesakes.extend(self.guessed_mentions(first, &known));
        }
        let is_wanted = |(_, symbol): &&(Place, Symbol<'a>)| wanted.contains(symbol);
        let places: HashSet<Place> =
            namesakes.iter().filter(is_wanted).map(|it| it.0.clone()).collect();
        namesakes.retain(|(place, _)| places.contains(place));
        namesakes
    }

    /// The places that declare some symbols.
    pub(super) fn declarations(&self, symbols: &[Symbol<'a>]) -> Vec<Place> {
        let mut places = symbols.iter().filter_map(|it| self.analysis.place(it.declared)).collect();
        sort_places(&mut places);
        places
    }

    fn guessed_mentions(&self, name: &str, known: &HashSet<Place>) -> Vec<(Place, Symbol<'a>)> {
        let mut found = Vec::new();
        for file in self.analysis.files_with(name) {
            let Some(document) = Document::new(self.analysis, &file.path) else { continue };
            for position in
                (0..document.outline.tokens.len()).filter(|&it| document.word(it) == name)
            {
                let place = document.token_place(position);
                if !known.contains(&place) {
                    found
                        .extend(document.guess(position).into_iter().map(|it| (place.clone(), it)));
                }
            }
        }
        found
    }

    /// What a word means by its role and its scope. In a sound text, one that the index lacks
    /// means nothing: it is a part of a pasted name.
    fn guess(&self, position: usize) -> Vec<Symbol<'a>> {
        let (outline, name) = (&self.outline, self.word(position));
        if self.analysis.is_sound || !outline.is(position, TokenKind::Identifier) {
            return Vec::new();
        }
        let global = |kind| self.global(kind, name);
        let among = |fields: Vec<Field<'a>>| {
            Some(fields.into_iter().find(|field| field.name() == name)?.symbols())
        };
        let local = || self.locals(position).into_iter().find(|local| local.name == name);
        let symbol = match outline.role(position) {
            Role::Class | Role::Multiclass | Role::ClassOrMulticlass => self.template_at(position),
            Role::Type | Role::BodyItem => {
                global(SymbolKind::Class).or_else(|| global(SymbolKind::Type))
            }
            Role::NewName => {
                let id = outline.item_named_at(outline.tokens[position].bytes.start);
                id.and_then(|id| self.declared_by(&outline.items[id]))
            }
            Role::Member => {
                let fields = self.shape_before(position - 1).map(|shape| shape.fields());
                return fields.and_then(among).unwrap_or_default();
            }
            Role::FieldToSet => match among(self.settable_fields(position)) {
                Some(inherited) => return inherited,
                None => local(),
            },
            _ if outline.text(position + 1) == "<" => global(SymbolKind::Class),
            _ if outline.text(position + 1) == "=" => self.named_argument(position),
            _ => match (local(), among(self.inherited_fields(position))) {
                (Some(local), _) if local.kind != SymbolKind::Field => Some(local),
                (_, Some(inherited)) => return inherited,
                (local, None) => local
                    .or_else(|| global(SymbolKind::Variable))
                    .or_else(|| global(SymbolKind::Def))
                    .or_else(|| global(SymbolKind::Class)),
            },
        };
        symbol.into_iter().collect()
    }

    fn named_argument(&self, position: usize) -> Option<Symbol<'a>> {
        let bracket = self.outline.brackets(position).pop()?;
        let parameters = self.parameters_of(self.template_at(bracket.opener.checked_sub(1)?)?)?;
        parameters.into_iter().find(|parameter| parameter.name == self.word(position))
    }
}
