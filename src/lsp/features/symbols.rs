//! Lists of what is declared: in one file, as a tree, and in all descriptions, by name.

use alloc::{string::String, vec::Vec};

use super::{
    Document, matching,
    quote::{abridged, on_one_line},
};
use crate::{
    lang::SymbolKind,
    lsp::{analysis::Analysis, outline::ItemId, text::Place},
    util::{hash::HashSet, ids::IdVec},
};

const MOST_FOUND: usize = 256;

/// A declaration, with those within it.
pub(in crate::lsp) struct Node {
    pub(in crate::lsp) name: String,
    pub(in crate::lsp) kind: SymbolKind,
    /// Its type or its parents.
    pub(in crate::lsp) detail: Option<String>,
    pub(in crate::lsp) whole: Place,
    pub(in crate::lsp) name_place: Place,
    pub(in crate::lsp) children: Vec<Node>,
}

pub(in crate::lsp) struct Found {
    pub(in crate::lsp) name: String,
    pub(in crate::lsp) kind: SymbolKind,
    pub(in crate::lsp) place: Place,
}

/// What a `let`, an `if` or an unnamed record holds stands in its place.
pub(in crate::lsp) fn of_file(document: &Document<'_>) -> Vec<Node> {
    let outline = &document.outline;
    // From the last item to the first, so each has all its children, in reverse, when it is met.
    let mut children: IdVec<ItemId, Vec<Node>> = outline.items.iter().map(|_| Vec::new()).collect();
    let mut outermost = Vec::new();
    for (id, item) in outline.items.entries().rev() {
        let mut own = core::mem::take(&mut children[id]);
        let siblings = item.parent.map_or(&mut outermost, |parent| &mut children[parent]);
        let Some(symbol) = document.declared_by(item) else {
            siblings.append(&mut own);
            continue;
        };
        own.reverse();
        let name_place = outline.place(item.name.clone());
        let detail = match symbol.kind {
            SymbolKind::Field | SymbolKind::Parameter => {
                on_one_line(outline.place(item.tokens.start..item.name.start).text())
            }
            _ => item.parents.iter().map(|&it| outline.text(it)).collect::<Vec<_>>().join(", "),
        };
        siblings.push(Node {
            name: abridged(&on_one_line(name_place.text()), 100),
            kind: symbol.kind,
            detail: Some(detail).filter(|detail| !detail.is_empty()),
            whole: outline.place(item.tokens.clone()),
            name_place,
            children: own,
        });
    }
    outermost.reverse();
    outermost
}

/// What best fits a query, generated names too, in some descriptions.
pub(in crate::lsp) fn search(analyses: &[Analysis], query: &str) -> Vec<Found> {
    let mut candidates = Vec::new();
    for analysis in analyses {
        let Some(records) = analysis.records() else { continue };
        let defs = records.all_defs().filter(|def| !def.is_anonymous());
        let defs = matching::best(query, defs.map(|def| (def.name(), def)), MOST_FOUND);
        let globals =
            [SymbolKind::Class, SymbolKind::Multiclass, SymbolKind::Variable, SymbolKind::Type];
        let parts = records
            .declarations()
            .filter(|it| matches!(it.kind, SymbolKind::Stem | SymbolKind::Field));
        let symbols = globals.into_iter().flat_map(|kind| records.globals(kind)).chain(parts);
        let symbols = symbols.chain(defs.into_iter().map(|def| def.symbol()));
        candidates.extend(symbols.map(|symbol| (symbol.name, (analysis, symbol))));
    }
    // Two descriptions may read the same file.
    let mut seen = HashSet::default();
    let mut found = Vec::new();
    for (analysis, symbol) in matching::best(query, candidates, MOST_FOUND) {
        let place =
            analysis.place(symbol.declared).filter(|it| seen.insert((it.clone(), symbol.name)));
        found.extend(place.map(|place| Found {
            name: symbol.name.into(),
            kind: symbol.kind,
            place,
        }));
    }
    found
}
