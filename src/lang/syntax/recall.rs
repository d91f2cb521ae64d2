//! Parsing each shape of statement once.
//!
//! pest sees only the kinds of tokens, so `def A : B<1>;` and `def C : D<2>;` are the same text to
//! it, and most of a description is a few thousand such shapes. The tree of each is kept. In a batch,
//! one character then stands for each statement of a known shape, and pest parses what is left.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use super::{
    token::{TokenId, kind},
    tree::{self, Graft, NodeData, NodeId, Rule},
};
use crate::util::{
    hash::HashMap,
    ids::{IdVec, TableId},
};

/// A longer statement is rarely met again.
const MOST_TOKENS: usize = 200;
/// No more trees are kept once they have this many nodes.
const MOST_NODES: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Shapes {
    /// By the kinds of a statement's tokens, where its tree is in `nodes`.
    known: HashMap<Box<[u8]>, Range<u32>>,
    nodes: Vec<NodeData>,
}

impl Shapes {
    /// The tree that [`tree::parse`] gives for a file, or `None` where that fails.
    pub(super) fn parse(&mut self, kinds: &[u8]) -> Option<IdVec<NodeId, NodeData>> {
        let (mut outline, mut grafts) = (Vec::with_capacity(kinds.len()), Vec::new());
        let mut position = 0;
        while position < kinds.len() {
            let kind = kinds[position];
            if matches!(kind, kind::DEF | kind::DEFM | kind::LET)
                && let Some(statement) = statement_at_start(&kinds[position..])
                && let Some(nodes) = self.tree_of(statement)
            {
                let tokens =
                    TokenId::from_index(position)..TokenId::from_index(position + statement.len());
                grafts.push(Graft { at: outline.len(), tokens, nodes });
                outline.push(if kind == kind::LET {
                    kind::KNOWN_ITEM
                } else {
                    kind::KNOWN_STATEMENT
                });
                position += statement.len();
            } else {
                outline.push(kind);
                position += 1;
            }
        }
        tree::parse_with_grafts(Rule::file, &outline, &grafts, &self.nodes).ok()
    }

    fn tree_of(&mut self, statement: &[u8]) -> Option<Range<u32>> {
        if let Some(nodes) = self.known.get(statement) {
            return Some(nodes.clone());
        } else if self.nodes.len() >= MOST_NODES {
            return None;
        }
        let rule = if statement[0] == kind::LET { Rule::lone_item } else { Rule::file };
        let start = self.nodes.len() as u32;
        self.nodes.extend_from_slice(&tree::parse(rule, statement).ok()?);
        self.known.insert(statement.into(), start..self.nodes.len() as u32);
        Some(start..self.nodes.len() as u32)
    }
}

/// The first tokens, if they may be a `def` or `defm` with no body, or a `let` of a body. Each of
/// those ends with its first `;`.
fn statement_at_start(kinds: &[u8]) -> Option<&[u8]> {
    let (may_have_braces, most) = (kinds[0] == kind::LET, kinds.len().min(MOST_TOKENS));
    let mut end = 1;
    while end < most {
        match kinds[end] {
            b';' => return Some(&kinds[..=end]),
            b'{' if !may_have_braces => break,
            kind::IN => break,
            _ => end += 1,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{Rule, Shapes, tree};

    #[test]
    fn known_shapes_give_the_tree_that_pest_gives_for_the_whole() {
        let mut shapes = Shapes::default();
        for kinds in [
            "Dx:x<1>;Dx:x<1>;Mx:x;",
            "Lx=1N{Dx;Dx;}Lx=1NDx;Dx;",
            "Dx:x{Lx{1_1}=x;ix;Lx={1,1};}Cx{Lx=1;}",
            "I1HDx;EDx;I1H{}E{Mx:x;}Kx{Dx;Fx=1_1NDx;}",
            // Each of these is a mistake, though every statement in it is known.
            "Lx=1;",
            "Cx{Dx;}",
            "Vx=Dx;",
            "Lx=1N{Dx;",
        ] {
            let whole = tree::parse(Rule::file, kinds.as_bytes()).ok();
            assert!(shapes.parse(kinds.as_bytes()) == whole, "{kinds}");
        }
        assert!(shapes.known.contains_key(&b"Lx{1_1}=x;"[..]));
    }
}
