//! The answers that are lists: completions, symbols, links and semantic tokens.
//!
//! The kinds of item and symbol are among the protocol's first, which every editor knows.

#![expect(deprecated, reason = "the types of symbols have such a field, and no default")]

use alloc::{format, string::String, vec::Vec};

use gen_lsp_types::{
    self as lsp, BaseSymbolInformation, CompletionItem, CompletionItemKind, CompletionItemTextEdit,
    CompletionList, DocumentLink, DocumentSymbol, DocumentSymbolResponse, Position, SemanticToken,
    SemanticTokens, SymbolInformation, TextEdit, WorkspaceSymbolParams,
};

use super::{Answer, Server, client::Client};
use crate::{
    lang::SymbolKind,
    lsp::{
        analysis::Cancel,
        features::{
            Document,
            completion::{self, Offer, OfferKind},
            highlight::{self, Style},
            links,
            symbols::{self, Node},
        },
        text::Place,
    },
};

pub(super) const TOKEN_TYPES: [&str; 12] = [
    "class",
    "macro",
    "enumMember",
    "property",
    "parameter",
    "variable",
    "type",
    "keyword",
    "function",
    "number",
    "string",
    "comment",
];

pub(super) fn completion(
    client: &Client,
    document: &Document<'_>,
    offset: usize,
) -> Answer<CompletionList> {
    let Some(completions) = completion::complete(document, offset) else {
        return Ok(CompletionList::default());
    };
    let range = client.range(&completions.typed);
    let item = |(rank, offer): (usize, Offer)| CompletionItem {
        label: offer.text.trim_end().into(),
        kind: Some(match offer.kind {
            OfferKind::Name(SymbolKind::Class | SymbolKind::Type) => CompletionItemKind::Class,
            OfferKind::Name(SymbolKind::Multiclass) => CompletionItemKind::Constructor,
            OfferKind::Name(SymbolKind::Def | SymbolKind::Stem) => CompletionItemKind::Value,
            OfferKind::Name(SymbolKind::Field) => CompletionItemKind::Field,
            OfferKind::Name(SymbolKind::Parameter | SymbolKind::Variable) | OfferKind::Operand => {
                CompletionItemKind::Variable
            }
            OfferKind::Operator => CompletionItemKind::Function,
            OfferKind::Keyword => CompletionItemKind::Keyword,
            OfferKind::File => CompletionItemKind::File,
        }),
        detail: offer.detail,
        sort_text: Some(format!("{rank:04}")),
        text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: offer.text })),
        ..CompletionItem::default()
    };
    let items = completions.offers.into_iter().enumerate().map(item).collect();
    Ok(CompletionList {
        is_incomplete: completions.is_incomplete,
        items,
        ..CompletionList::default()
    })
}

pub(super) fn symbols(client: &Client, document: &Document<'_>) -> Answer<DocumentSymbolResponse> {
    let nodes = symbols::of_file(document);
    if client.abilities.symbol_trees {
        return Ok(DocumentSymbolResponse::DocumentSymbolList(tree(client, nodes)));
    }
    let mut list = Vec::new();
    flatten(client, nodes, None, &mut list);
    Ok(DocumentSymbolResponse::SymbolInformationList(list))
}

fn tree(client: &Client, nodes: Vec<Node>) -> Vec<DocumentSymbol> {
    let symbol = |node: Node| DocumentSymbol {
        name: node.name,
        detail: node.detail,
        kind: symbol_kind(node.kind),
        tags: None,
        deprecated: None,
        range: client.range(&node.whole),
        selection_range: client.range(&node.name_place),
        children: Some(tree(client, node.children)),
    };
    nodes.into_iter().map(symbol).collect()
}

fn flatten(
    client: &Client,
    nodes: Vec<Node>,
    container: Option<&str>,
    list: &mut Vec<SymbolInformation>,
) {
    for node in nodes {
        list.push(information(client, node.name.clone(), node.kind, &node.whole, container));
        flatten(client, node.children, Some(&node.name), list);
    }
}

impl Server {
    pub(super) fn workspace_symbols(
        &mut self,
        params: WorkspaceSymbolParams,
        cancel: &Cancel,
    ) -> Answer<Vec<SymbolInformation>> {
        let found = symbols::search(self.workspace.analyses(cancel)?, &params.query).into_iter();
        Ok(found.map(|it| information(&self.client, it.name, it.kind, &it.place, None)).collect())
    }
}

fn information(
    client: &Client,
    name: String,
    kind: SymbolKind,
    place: &Place,
    container: Option<&str>,
) -> SymbolInformation {
    let (kind, container_name) = (symbol_kind(kind), container.map(String::from));
    SymbolInformation {
        deprecated: None,
        location: client.location(place),
        base_symbol_information: BaseSymbolInformation { name, kind, tags: None, container_name },
    }
}

fn symbol_kind(kind: SymbolKind) -> lsp::SymbolKind {
    match kind {
        SymbolKind::Class => lsp::SymbolKind::Class,
        SymbolKind::Multiclass => lsp::SymbolKind::Constructor,
        SymbolKind::Def | SymbolKind::Stem => lsp::SymbolKind::Constant,
        SymbolKind::Field => lsp::SymbolKind::Field,
        SymbolKind::Parameter | SymbolKind::Variable => lsp::SymbolKind::Variable,
        SymbolKind::Type => lsp::SymbolKind::Interface,
    }
}

pub(super) fn links(client: &Client, document: &Document<'_>) -> Answer<Vec<DocumentLink>> {
    let mut links = Vec::new();
    for (place, target) in links::links(document) {
        let (range, target) = (client.range(&place), Some(client.uri(&target)));
        links.push(DocumentLink { range, target, ..DocumentLink::default() });
    }
    Ok(links)
}

/// Each token is cut at the ends of lines, and placed relative to the one before.
pub(super) fn tokens(client: &Client, document: &Document<'_>) -> Answer<SemanticTokens> {
    let (encoding, file) = (client.abilities.encoding, document.file);
    let (mut data, mut last) = (Vec::new(), Position::default());
    for (bytes, style) in highlight::highlight(document) {
        let place = Place::new(file, bytes);
        let mut start = place.bytes.start;
        for line in place.text().split(['\n', '\r']) {
            if !line.is_empty() {
                let at = encoding.position(file, start);
                data.push(SemanticToken {
                    delta_line: at.line - last.line,
                    delta_start: at.character
                        - if at.line == last.line { last.character } else { 0 },
                    length: encoding.width(line),
                    token_type: token_type(style),
                    token_modifiers_bitset: matches!(
                        style,
                        Style::Name { is_declaration: true, .. }
                    )
                    .into(),
                });
                last = at;
            }
            start += line.len() + 1;
        }
    }
    Ok(SemanticTokens { result_id: None, data })
}

fn token_type(style: Style) -> u32 {
    let name = match style {
        Style::Name { kind, .. } => match kind {
            SymbolKind::Class => "class",
            SymbolKind::Multiclass => "macro",
            SymbolKind::Def | SymbolKind::Stem => "enumMember",
            SymbolKind::Field => "property",
            SymbolKind::Parameter => "parameter",
            SymbolKind::Variable => "variable",
            SymbolKind::Type => "type",
        },
        Style::Operand => "variable",
        Style::Keyword | Style::Directive => "keyword",
        Style::Operator => "function",
        Style::Number => "number",
        Style::String => "string",
        Style::Comment => "comment",
    };
    let mut numbered = TOKEN_TYPES.into_iter().zip(0..);
    numbered.find(|&(known, _)| known == name).expect("the legend has every type").1
}
