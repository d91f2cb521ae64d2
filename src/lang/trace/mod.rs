//! Finding where a value was typed, after something has turned out to be wrong with it.
//!
//! The statements that made the record are parsed again, and the one field is followed to the
//! literals that it may have come from. Those are then lined up with its final value.

use alloc::{rc::Rc, sync::Arc, vec, vec::Vec};
use core::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::{
    Records,
    store::{DefId, SiteId, ValueId},
    syntax::{self, Node, Rule},
};
use crate::{diag::Span, util::hash::HashMap};

mod follow;
mod outline;

use follow::{Follower, Leaf, Subject};
use outline::{Expr, Form, Reader, Statement};

type Cache<T> = Mutex<HashMap<Span, Option<Arc<T>>>>;

/// What has been parsed again so far.
#[derive(Default)]
pub(super) struct Outlines {
    statements: Cache<Statement>,
    expressions: Cache<Expr>,
}

impl Records {
    fn reread<T>(
        &self,
        cache: &Cache<T>,
        span: Span,
        rule: Rule,
        read: fn(&Reader<'_>, Node<'_>) -> Arc<T>,
    ) -> Option<Arc<T>> {
        let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
        let outline = cache.entry(span).or_insert_with(|| {
            let batch = syntax::reread(self.sources.shared_file(span)?, span, rule, &self.macros)?;
            Some(read(&Reader { store: &self.store, batch: &batch }, batch.tree.roots().next()?))
        });
        outline.clone()
    }

    fn statement(&self, site: SiteId) -> Option<Arc<Statement>> {
        let site = self.store.history.site(site);
        let rule = if site.span == site.focus { Rule::value } else { Rule::file };
        self.reread(&self.outlines.statements, site.span, rule, |reader, node| {
            Arc::new(reader.statement(node))
        })
    }

    fn expression(&self, span: Span) -> Option<Arc<Expr>> {
        self.reread(&self.outlines.expressions, span, Rule::value, |reader, node| {
            reader.value(node)
        })
    }

    fn subject(&self, def: DefId) -> Rc<Subject> {
        Rc::new(Subject::Made(self.path(def)))
    }

    pub(super) fn path(&self, def: DefId) -> Vec<SiteId> {
        self.store
            .history
            .path(self.store.def(def).origin)
            .into_iter()
            .map(|(site, _)| site)
            .collect()
    }

    /// The `field = value` that set a field last. If `follows_names` and the value is just the
    /// name of a template argument or a variable, it is where that was given its value.
    pub(super) fn trace_field(
        &self,
        path: Vec<SiteId>,
        field: ValueId,
        follows_names: bool,
    ) -> Option<Span> {
        const MOST_NAMES: usize = 64;
        let mut follower = Follower::new(self);
        let (mut span, mut value) = follower.assignment(&Rc::new(Subject::Made(path)), field)?;
        for _ in 0..if follows_names { MOST_NAMES } else { 0 } {
            let Some((Form::Name(name), context)) =
                value.as_ref().map(|(expr, context)| (&expr.form, context))
            else {
                break;
            };
            value = follower.meaning(*name, context);
            span = value.as_ref().map_or(span, |(expr, _)| expr.span);
        }
        Some(span)
    }

    fn leaves(&self, def: DefId, field: ValueId) -> Vec<Leaf> {
        let mut follower = Follower::new(self);
        if let Some((_, Some(value))) = follower.assignment(&self.subject(def), field) {
            follower.collect(&value, &[], 0);
        }
        follower.leaves
    }

    pub(super) fn trace_text(
        &self,
        def: DefId,
        field: ValueId,
        bytes: Range<usize>,
    ) -> Option<Span> {
        let text = |leaf| {
            if let Leaf::Text(text, span) = leaf {
                Some((self.store.str_of(text), span))
            } else {
                None
            }
        };
        let (pieces, spans): (Vec<&str>, Vec<Span>) =
            self.leaves(def, field).into_iter().filter_map(text).unzip();
        let whole = self.store.field_of(def, field).filter(|&value| self.store.is_text(value))?;
        let whole = self.store.str_of(whole);
        let shared = |&(piece, at): &(usize, usize)| {
            let (start, end) = (bytes.start.max(at), bytes.end.min(at + pieces[piece].len()));
            (start < end || (bytes.is_empty() && start == end))
                .then(|| (piece, start - at..end - at))
        };
        // Of a `$name` that was pasted together, the piece with most of it.
        let placed = line_up(whole.as_bytes(), &pieces)
            .iter()
            .rev()
            .filter_map(shared)
            .max_by_key(|(_, part)| part.len());
        let (piece, part) = placed.or_else(|| {
            let wanted = whole.get(bytes.clone())?;
            pieces.iter().enumerate().find_map(|(index, piece)| {
                piece.find(wanted).map(|at| (index, at..at + wanted.len()))
            })
        })?;
        Some(self.within_literal(spans[piece], part))
    }

    /// The place of some bytes of a literal's value, given its escapes.
    fn within_literal(&self, literal: Span, bytes: Range<usize>) -> Span {
        let source = self.sources.text(literal);
        let is_code = source.starts_with(b"[");
        let offset = |count: usize| {
            let step =
                |at: usize, _| at + if !is_code && source.get(at) == Some(&b'\\') { 2 } else { 1 };
            literal.start + (0..count).fold(1 + usize::from(is_code), step).min(source.len()) as u32
        };
        Span::new(offset(bytes.start), offset(bytes.end))
    }

    pub(super) fn trace_argument(&self, def: DefId, field: ValueId, index: usize) -> Option<Span> {
        let dag = self.store.as_dag(self.store.field_of(def, field)?)?;
        let name = Some(*dag.names.get(index)?).filter(|&name| name != ValueId::UNSET);
        let record = self.store.as_def(dag.arguments[index]).map(|def| self.store.def(def).name);
        let leaves = self.leaves(def, field);
        let named_alike = leaves.iter().filter_map(|leaf| match *leaf {
            Leaf::DagPart { depth: 1, word, name: own, span }
                if own.map(|(own, _)| own) == name =>
            {
                Some((word, span))
            }
            Leaf::Text(text, span) if Some(text) == name => Some((None, span)),
            _ => None,
        });
        let mut candidates: Vec<_> = named_alike.collect();
        let is_alike = |other: &usize| dag.names[*other] == dag.names[index];
        let mut earlier = (0..index).filter(is_alike).count();
        // With more candidates than arguments, some are in arms that were not taken.
        if candidates.len() > (0..dag.names.len()).filter(is_alike).count()
            && candidates.iter().any(|(word, _)| word.is_some() && *word == record)
        {
            candidates.retain(|(word, _)| *word == record);
            earlier = (0..index)
                .filter(is_alike)
                .filter(|&other| dag.arguments[other] == dag.arguments[index])
                .count();
        }
        candidates.get(earlier).or(candidates.last()).map(|&(_, span)| span)
    }

    pub(super) fn trace_dag_name(
        &self,
        def: DefId,
        field: ValueId,
        name: &str,
        nth: usize,
    ) -> Option<Span> {
        let name = self.store.find_string(name.as_bytes())?;
        let places = self.leaves(def, field).into_iter().filter_map(|leaf| match leaf {
            Leaf::DagPart { name: Some((own, span)), .. } | Leaf::Text(own, span)
                if own == name =>
            {
                Some(span)
            }
            _ => None,
        });
        places.take(nth + 1).last()
    }
}

/// Places pieces in a text, in order and apart, so that they cover most of it. Gives the index
/// and the offset of each that is placed.
fn line_up(text: &[u8], pieces: &[&str]) -> Vec<(usize, usize)> {
    const MOST_CELLS: usize = 1 << 22;
    let width = text.len() + 1;
    if (pieces.len() + 1).saturating_mul(width) > MOST_CELLS {
        return Vec::new();
    }
    // The score of `pieces[piece..]` in `text[at..]`. It prefers one long piece to two short.
    let mut best = vec![0_usize; (pieces.len() + 1) * width];
    let taken = |best: &[usize], piece: usize, at: usize| {
        let len = pieces[piece].len();
        (len > 0 && text[at..].starts_with(pieces[piece].as_bytes()))
            .then(|| 2 * len - 1 + best[(piece + 1) * width + at + len])
    };
    for piece in (0..pieces.len()).rev() {
        for at in (0..text.len()).rev() {
            let skipped = best[(piece + 1) * width + at].max(best[piece * width + at + 1]);
            best[piece * width + at] = skipped.max(taken(&best, piece, at).unwrap_or(0));
        }
    }
    let (mut placed, mut piece, mut at) = (Vec::new(), 0, 0);
    while piece < pieces.len() && at < text.len() {
        if taken(&best, piece, at) == Some(best[piece * width + at]) {
            placed.push((piece, at));
            (piece, at) = (piece + 1, at + pieces[piece].len());
        } else if best[piece * width + at] == best[(piece + 1) * width + at] {
            piece += 1;
        } else {
            at += 1;
        }
    }
    placed
}
