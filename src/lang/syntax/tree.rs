//! The untyped syntax tree: pest's pairs, flattened into one array beside their tokens.
//!
//! The rest of `lang` reads it only through the views in [`ast`](super::ast).

use alloc::{string::String, vec::Vec};

use pest::{
    Parser,
    error::{ErrorVariant, InputLocation},
};

use super::token::{Payload, TokenId, Tokens};
use crate::{
    diag::Span,
    util::ids::{IdVec, TableId, table_ids},
};

mod generated {
    #![allow(clippy::all, missing_docs, unused)]
    use alloc::boxed::Box;

    pub(super) struct Grammar;
    include!("../../../generated/parsers/tablegen.rs");
}
pub(super) use generated::Rule;

table_ids! {
    /// Nodes are numbered as they start, so a node's descendants follow it.
    pub(super) struct NodeId;
}

/// One match of a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct NodeData {
    pub(super) rule: Rule,
    pub(super) first_token: TokenId,
    /// The token after its last.
    pub(super) end_token: TokenId,
    /// The node after its last descendant.
    pub(super) end_node: NodeId,
}

/// Why tokens were not parsed.
pub(super) struct Failure {
    /// How many tokens did fit.
    pub(super) offset: usize,
    pub(super) cause: Cause,
}

pub(super) enum Cause {
    /// The next token does not fit the grammar. One of these rules would have.
    Expected(Vec<Rule>),
    /// Another user of pest has set a limit, which holds for the whole process. This is pest's
    /// message.
    Limit(String),
}

/// Matches a rule against the kinds of some tokens.
pub(super) fn parse(rule: Rule, kinds: &[u8]) -> Result<IdVec<NodeId, NodeData>, Failure> {
    let input = core::str::from_utf8(kinds).expect("the kinds of token are ASCII");
    let pairs = generated::Grammar::parse(rule, input).map_err(|error| {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let cause = match error.variant {
            ErrorVariant::ParsingError { positives, .. } => Cause::Expected(positives),
            ErrorVariant::CustomError { message } => Cause::Limit(message),
        };
        Failure { offset, cause }
    })?;
    let events = pairs.tokens();
    let mut nodes = IdVec::from(Vec::with_capacity(events.len() / 2));
    // Until a node ends, its `end_node` holds its parent. So the open nodes need no stack.
    let mut open = NodeId(0);
    for event in events {
        let (pest::Token::Start { pos, .. } | pest::Token::End { pos, .. }) = &event;
        let token = TokenId::from_index(pos.pos());
        match event {
            pest::Token::Start { rule: Rule::EOI, .. } => break,
            pest::Token::Start { rule, .. } => {
                open = nodes.push(NodeData {
                    rule,
                    first_token: token,
                    end_token: token,
                    end_node: open,
                });
            }
            pest::Token::End { .. } => {
                let end_node = nodes.next_id();
                let node = &mut nodes[open];
                node.end_token = token;
                open = core::mem::replace(&mut node.end_node, end_node);
            }
        }
    }
    Ok(nodes)
}

pub(super) struct Tree {
    pub(super) tokens: Tokens,
    pub(super) nodes: IdVec<NodeId, NodeData>,
}

impl Tree {
    pub(super) fn roots(&self) -> Nodes<'_> {
        Nodes { tree: self, next: NodeId(0), end: self.nodes.next_id() }
    }
}

/// A match of a rule, within its tree. Build scripts are not optimised, which is why the small
/// methods here and in the views are always inlined.
#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    tree: &'t Tree,
    id: NodeId,
}

impl<'t> Node<'t> {
    #[inline(always)]
    fn data(self) -> &'t NodeData {
        &self.tree.nodes[self.id]
    }

    #[inline(always)]
    pub(super) fn rule(self) -> Rule {
        self.data().rule
    }

    #[inline(always)]
    pub(super) fn children(self) -> Nodes<'t> {
        Nodes { tree: self.tree, next: NodeId(self.id.0 + 1), end: self.data().end_node }
    }

    /// The children that are matches of a rule.
    #[inline(always)]
    pub(super) fn children_with(self, rule: Rule) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.rule() == rule)
    }

    /// The first child that is a match of a rule.
    #[inline(always)]
    pub(super) fn child_with(self, rule: Rule) -> Option<Self> {
        self.children_with(rule).next()
    }

    /// The first child, if it is a match of a rule.
    #[inline(always)]
    pub(super) fn first_child_if(self, rule: Rule) -> Option<Self> {
        match self.children().next() {
            Some(child) if child.rule() as u8 == rule as u8 => Some(child),
            _ => None,
        }
    }

    /// The first child, of a rule that always has one.
    #[inline(always)]
    pub(super) fn first_child(self) -> Self {
        debug_assert!(self.children().next().is_some(), "a {:?} with no child", self.rule());
        Self { tree: self.tree, id: NodeId(self.id.0 + 1) }
    }

    /// The last child, of a rule that always has one.
    #[inline]
    pub(super) fn last_child(self) -> Self {
        self.children().last().expect("the grammar requires a child")
    }

    /// This node and none of its siblings.
    pub(super) fn alone(self) -> Nodes<'t> {
        Nodes { tree: self.tree, next: self.id, end: self.data().end_node }
    }

    /// The keyword, bracket or operator that announced the rule, and that the grammar leaves
    /// just outside it.
    #[inline(always)]
    pub(super) fn lead_token(self) -> TokenId {
        self.first_token().previous()
    }

    #[inline(always)]
    pub(super) fn first_token(self) -> TokenId {
        self.data().first_token
    }

    #[inline(always)]
    pub(super) fn last_token(self) -> TokenId {
        self.token_after().previous()
    }

    #[inline(always)]
    pub(super) fn token_after(self) -> TokenId {
        self.data().end_token
    }

    #[inline(always)]
    pub(super) fn is_one_token(self) -> bool {
        self.first_token().next() == self.token_after()
    }

    #[inline(always)]
    pub(super) fn kind_of(self, token: TokenId) -> u8 {
        self.tree.tokens.kind(token)
    }

    #[inline(always)]
    pub(super) fn span_of(self, token: TokenId) -> Span {
        self.tree.tokens.span(token)
    }

    #[inline(always)]
    pub(super) fn payload_of(self, token: TokenId) -> Payload {
        self.tree.tokens.payload(token)
    }

    /// From a token to the node's last.
    #[inline]
    pub(super) fn span_from(self, token: TokenId) -> Span {
        join(self.span_of(token), self.span_of(self.last_token()))
    }

    #[inline]
    pub(super) fn span(self) -> Span {
        self.span_from(self.first_token())
    }

    #[inline]
    pub(super) fn span_with_lead(self) -> Span {
        self.span_from(self.lead_token())
    }
}

/// From the start of one span to the end of another. If an included file ends between them, the
/// second may have the lower offsets, and the result is then the first alone.
#[inline(always)]
pub(in crate::lang) fn join(first: Span, last: Span) -> Span {
    Span::new(first.start, last.end.max(first.end))
}

/// Consecutive siblings.
pub(super) struct Nodes<'t> {
    tree: &'t Tree,
    next: NodeId,
    end: NodeId,
}

impl<'t> Iterator for Nodes<'t> {
    type Item = Node<'t>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'t>> {
        if self.next.0 >= self.end.0 {
            return None;
        }
        let node = Node { tree: self.tree, id: self.next };
        self.next = node.data().end_node;
        Some(node)
    }
}
