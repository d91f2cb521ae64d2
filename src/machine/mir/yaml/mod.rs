//! YAML documents as trees whose nodes know their places. The parsing is saphyr's.
//!
//! The nodes of a document lie in one table, and an alias is the id of the node that it names. So
//! nothing is copied, and nothing recurses.

mod dialect;
mod scalar;

use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use core::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError};

pub(super) use dialect::split_documents;

use super::{
    codes,
    text::{MappedText, first_word, span_of, word_span},
};
use crate::{
    diag::{Diagnostic, Span},
    util::{
        hash::{HashMap, HashSet},
        ids::{IdVec, table_ids},
    },
};

/// All that the aliases of a document stand for may be this many times as long as the document.
/// The readers visit a node once for each alias, so this bounds their work.
const MOST_EXPANSION: usize = 100;

table_ids! {
    struct NodeId;
}

#[derive(Default)]
pub(super) struct Document {
    /// The value of every scalar, each followed by a line end.
    pub(super) text: MappedText,
    nodes: IdVec<NodeId, NodeData>,
    /// More than one only if a lone carriage return hid a `---` from [`split_documents`].
    roots: Vec<NodeId>,
}

struct NodeData {
    value: Value,
    span: Span,
    /// About how long it would be with its aliases written out.
    expanded_length: usize,
}

enum Value {
    /// A range of the document's text.
    Scalar(Range<usize>, ScalarStyle),
    List(Vec<NodeId>),
    /// Keys and values by turns.
    Map(Vec<NodeId>),
}

impl Document {
    /// Parses the part of a file that [`split_documents`] gave.
    pub(super) fn parse(file: &str, part: Range<usize>) -> Result<Self, Box<Diagnostic>> {
        let (text, start) = (&file[part.clone()], part.start);
        let loaded =
            Loader::load(text, start).or_else(|error| match dialect::as_strict_yaml(text) {
                Some(strict) => Loader::load(&strict, start),
                None => Err(error),
            });
        loaded.map_err(|(offset, message)| {
            let error = Diagnostic::new(codes::SYNTAX, message).at(word_span(file, start + offset));
            dialect::explain(error, text, offset).into()
        })
    }

    pub(super) fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        self.roots.iter().map(|&id| Node { document: self, id })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'d> {
    document: &'d Document,
    id: NodeId,
}

impl<'d> Node<'d> {
    /// The value of a key, if this is a map that has it.
    pub(super) fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|(name, _)| name.text() == key).map(|(_, value)| value)
    }

    /// The keys and values of a map. Nothing for anything else.
    pub(super) fn entries(self) -> impl Iterator<Item = (Self, Self)> + use<'d> {
        let ids = if let Value::Map(ids) = self.value() { &ids[..] } else { &[] };
        let pairs = ids.as_chunks().0.iter();
        pairs.map(move |&[key, value]| (Self { id: key, ..self }, Self { id: value, ..self }))
    }

    /// The items of a list. Nothing for anything else.
    pub(super) fn items(self) -> impl Iterator<Item = Self> + use<'d> {
        self.children().take_while(move |_| self.is_list())
    }

    /// Itself and all that is inside it, each once and in the order of the text, but for one node.
    pub(super) fn descendants(self, left_out: Option<Self>) -> Vec<Self> {
        let mut seen: HashSet<NodeId> = left_out.map(|node| node.id).into_iter().collect();
        let (mut nodes, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            if seen.insert(node.id) {
                nodes.push(node);
                waiting.extend(node.children().rev());
            }
        }
        nodes
    }

    /// The items of a list, or the keys and values of a map by turns.
    fn children(self) -> impl DoubleEndedIterator<Item = Self> + use<'d> {
        let ids =
            if let Value::List(ids) | Value::Map(ids) = self.value() { &ids[..] } else { &[] };
        ids.iter().map(move |&id| Self { id, ..self })
    }

    /// The value of a scalar, as a slice of the document's text. Empty for anything else.
    pub(super) fn text(self) -> &'d str {
        let range = if let Value::Scalar(range, _) = self.value() { range.clone() } else { 0..0 };
        &self.document.text.as_str()[range]
    }

    /// Where to point at it.
    pub(super) fn span(self) -> Span {
        self.document.nodes[self.id].span
    }

    pub(super) fn is_map(self) -> bool {
        matches!(self.value(), Value::Map(_))
    }

    pub(super) fn is_list(self) -> bool {
        matches!(self.value(), Value::List(_))
    }

    pub(super) fn is_scalar(self) -> bool {
        matches!(self.value(), Value::Scalar(..))
    }

    /// Whether it is a scalar that is neither quoted nor a block of text.
    pub(super) fn is_plain(self) -> bool {
        matches!(self.value(), Value::Scalar(_, ScalarStyle::Plain))
    }

    /// Whether it is empty, or says that it is.
    pub(super) fn is_null(self) -> bool {
        self.is_scalar() && self.text().is_empty()
            || self.is_plain() && matches!(self.text(), "~" | "null" | "Null" | "NULL")
    }

    fn value(self) -> &'d Value {
        &self.document.nodes[self.id].value
    }
}

/// An offset in the text that was parsed, and what is wrong there.
type LoadError = (usize, String);

/// Builds a document from the parser's events.
struct Loader<'f> {
    text: &'f str,
    /// Where `text` starts in the file.
    start: usize,
    /// The last place that was looked up, in characters and in bytes.
    cursor: (usize, usize),
    document: Document,
    /// The lists and maps that have not ended, each with the parser's number for its anchor.
    open: Vec<(NodeId, usize)>,
    anchors: HashMap<usize, NodeId>,
    /// How much the aliases so far stand for.
    expansion: usize,
}

impl<'f> Loader<'f> {
    fn load(text: &'f str, start: usize) -> Result<Document, LoadError> {
        let mut loader = Self {
            text,
            start,
            cursor: (0, 0),
            document: Document::default(),
            open: Vec::new(),
            anchors: HashMap::default(),
            expansion: 0,
        };
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|error| loader.refusal(&error))?;
            let range = loader.offset(span.start)..loader.offset(span.end);
            loader.take(event, range)?;
        }
        Ok(loader.document)
    }

    fn take(&mut self, event: Event<'_>, range: Range<usize>) -> Result<(), LoadError> {
        match event {
            Event::Scalar(value, style, anchor, _) => {
                let id = self.scalar(&value, style, range);
                self.end_node(id, anchor);
            }
            Event::SequenceStart(anchor, _) => self.begin(Value::List(Vec::new()), anchor, range),
            Event::MappingStart(anchor, _) => self.begin(Value::Map(Vec::new()), anchor, range),
            Event::SequenceEnd | Event::MappingEnd => {
                let Some((id, anchor)) = self.open.pop() else { return Ok(()) };
                // One in brackets is underlined whole, and any other by its first word.
                if self.text[range.start..].starts_with([']', '}']) {
                    let end = self.start + range.start + 1;
                    self.document.nodes[id].span.end = span_of(end..end).end;
                }
                self.end_node(id, anchor);
            }
            Event::Alias(anchor) => self.alias(anchor, range.start)?,
            _ => {}
        }
        Ok(())
    }

    fn scalar(&mut self, value: &str, style: ScalarStyle, range: Range<usize>) -> NodeId {
        let text = &mut self.document.text;
        let first = text.as_str().len();
        let written = self.text.get(range.clone()).unwrap_or_default();
        scalar::push(text, value, style, written, self.start + range.start);
        let span = text.span(first_word(text.as_str()[first..][..value.len()].trim_ascii_start()));
        self.document.nodes.push(NodeData {
            value: Value::Scalar(first..first + value.len(), style),
            span,
            expanded_length: value.len() + 1,
        })
    }

    fn begin(&mut self, value: Value, anchor: usize, range: Range<usize>) {
        let start = self.start + range.start;
        let span = span_of(start..start + first_word(&self.text[range.start..]).len());
        let id = self.document.nodes.push(NodeData { value, span, expanded_length: 1 });
        self.open.push((id, anchor));
    }

    fn alias(&mut self, anchor: usize, offset: usize) -> Result<(), LoadError> {
        // An anchor is known once its node has ended, so no node comes to hold itself.
        let Some(&id) = self.anchors.get(&anchor) else {
            return Err((offset, "this alias is inside the node that it names".into()));
        };
        self.expansion = self.expansion.saturating_add(self.document.nodes[id].expanded_length);
        if self.expansion > self.text.len().saturating_mul(MOST_EXPANSION) {
            let message =
                format!("aliases grow this document past the limit of {MOST_EXPANSION} times");
            return Err((offset, message));
        }
        self.attach(id);
        Ok(())
    }

    fn end_node(&mut self, id: NodeId, anchor: usize) {
        // The parser numbers anchors from 1.
        if anchor != 0 {
            self.anchors.insert(anchor, id);
        }
        self.attach(id);
    }

    fn attach(&mut self, id: NodeId) {
        let Some(&(parent, _)) = self.open.last() else { return self.document.roots.push(id) };
        let length = self.document.nodes[id].expanded_length;
        let parent = &mut self.document.nodes[parent];
        parent.expanded_length = parent.expanded_length.saturating_add(length);
        if let Value::List(children) | Value::Map(children) = &mut parent.value {
            children.push(id);
        }
    }

    fn refusal(&mut self, error: &ScanError) -> LoadError {
        let message = match error.info() {
            info if info.contains("limit") => {
                "this nests deeper than the limit of YAML's parser".into()
            }
            info => format!("this is not valid YAML: {info}"),
        };
        (self.offset(*error.marker()), message)
    }

    /// The parser counts characters. Its places come nearly in order, so each is found by walking
    /// from the last.
    fn offset(&mut self, marker: Marker) -> usize {
        let (chars, bytes) = &mut self.cursor;
        while *chars < marker.index()
            && let Some(next) = self.text[*bytes..].chars().next()
        {
            (*chars, *bytes) = (*chars + 1, *bytes + next.len_utf8());
        }
        while *chars > marker.index()
            && let Some(previous) = self.text[..*bytes].chars().next_back()
        {
            (*chars, *bytes) = (*chars - 1, *bytes - previous.len_utf8());
        }
        *bytes
    }
}
