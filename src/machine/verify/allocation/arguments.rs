//! What the edges of `before` pass on, whether it has `PHI`s or block parameters.

use alloc::vec::Vec;

use super::listing::{Listing, Role};
use crate::{
    machine::{
        ir::{BlockIndex, Operand},
        verify::Site,
    },
    util::{ids::IdVec, sort},
};

/// A value that an edge of `before` gives to a `PHI` or a parameter.
pub(super) struct Argument {
    pub(super) edge: (BlockIndex, BlockIndex),
    pub(super) to: Operand,
    pub(super) from: Operand,
}

/// In the order of their edges.
pub(super) fn arguments(before: &Listing<'_>) -> Vec<Argument> {
    let position = |block: Option<_>| before.cfg.position(block?);
    let mut arguments = Vec::with_capacity(before.arguments.len());
    for line in before.lines.iter().filter(|line| matches!(line.role, Role::Phi)) {
        let Some((&to, inputs)) = before.operands_of(line).split_first() else { continue };
        for &[from, block] in inputs.as_chunks().0 {
            let edge = position(block.as_block()).map(|source| (source, line.site.block));
            arguments.extend(edge.map(|edge| Argument { edge, to, from }));
        }
    }
    // For each block: the last block that passed something to it, and how much.
    let mut passed = IdVec::filled((BlockIndex::ENTRY, 0), before.cfg.num_blocks());
    for &(Site { block: here, .. }, from) in &before.arguments {
        let Some(end) = position(from.passed_to()) else { continue };
        let nth = if passed[end].0 == here { passed[end].1 } else { 0 };
        passed[end] = (here, nth + 1);
        if let Some(&param) = before.outline.block(end).params.get(nth) {
            arguments.push(Argument { edge: (here, end), to: Operand::def(param), from });
        }
    }
    sort::by_id(&mut arguments, |argument| argument.edge);
    arguments
}
