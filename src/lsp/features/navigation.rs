//! From a name to its declaration, and to its uses.

use alloc::{vec, vec::Vec};

use super::Document;
use crate::{
    lang::{Symbol, SymbolKind},
    lsp::text::{Place, sort_places},
};

pub(in crate::lsp) fn definition(document: &Document<'_>, offset: usize) -> Vec<Place> {
    if let Some(name) = document.operand_at(offset) {
        let mut declared: Vec<Place> = document.trace(&name).flat_map(|it| it.declared).collect();
        sort_places(&mut declared);
        if declared.is_empty() {
            declared.extend(document.namesakes(&name).into_iter().next());
        }
        return declared;
    }
    let symbols = document.name_at(offset).map(|(_, symbols)| symbols);
    document.declarations(&symbols.unwrap_or_default())
}

pub(in crate::lsp) fn references(
    document: &Document<'_>,
    offset: usize,
    includes_declaration: bool,
) -> Vec<Place> {
    let (mut places, declared) = match (document.operand_at(offset), document.name_at(offset)) {
        (Some(name), _) => of_operand(document, &name),
        (None, Some((_, symbols))) => of_symbols(document, symbols),
        (None, None) => return Vec::new(),
    };
    // A generated name is declared by a whole `a#b`, of which only `a` is a mention.
    let starts_alike = |left: &Place, right: &Place| {
        left.bytes.start == right.bytes.start && left.file.path == right.file.path
    };
    places.retain(|place| !declared.iter().any(|it| starts_alike(it, place)));
    if includes_declaration {
        places.extend(declared);
    }
    sort_places(&mut places);
    places
}

/// All places, and those that declare.
fn of_operand(document: &Document<'_>, name: &Place) -> (Vec<Place>, Vec<Place>) {
    let traced = document.trace_all(name, false);
    if traced.is_empty() {
        let places = document.namesakes(name);
        let declared = places.first().cloned();
        return (places, declared.into_iter().collect());
    }
    let (mut places, mut declared) = (vec![], vec![]);
    for each in traced {
        places.extend(each.places);
        declared.extend(each.declared);
    }
    sort_places(&mut declared);
    (places, declared)
}

/// The same. The uses of a `defm` are those of its records.
fn of_symbols<'a>(
    document: &Document<'a>,
    mut symbols: Vec<Symbol<'a>>,
) -> (Vec<Place>, Vec<Place>) {
    let declared = document.declarations(&symbols);
    if let [Symbol { kind: SymbolKind::Stem, declared, .. }] = symbols[..]
        && let Some((holder, offset)) = document.holding(declared)
        && let Some(id) = holder.outline.item_named_at(offset)
    {
        symbols.extend(holder.made_by(id).into_iter().map(|def| def.symbol()));
    }
    (document.mentions(&symbols).into_iter().map(|(place, _)| place).collect(), declared)
}
