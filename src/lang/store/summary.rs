//! What a value with operands takes from them, and the bounds on that. It is worked out once, when
//! the value is made, so that no later question has to walk its parts.

use super::{Store, TypeId, ValueId, flag, mask, node::Summary};
use crate::lang::{Limits, limits::Limit, op::Op};

/// What a value with operands adds to their printed length.
const BRACKETS_LEN: u32 = 2;

/// The limits on one value.
pub(super) struct Bounds {
    pub(super) size: usize,
    printed_len: u32,
    /// For a concrete value, and a type.
    pub(super) nesting: u16,
    /// For an expression, which a `!foldl` over an unknown start makes as deep as its list is long.
    open_depth: u16,
}

impl Bounds {
    pub(super) fn new(limits: &Limits) -> Self {
        /// How much larger than a list a value may be when its shared parts are written out.
        const SHARING: usize = 50;
        // The measures saturate, so a bound must stay below their highest value.
        let depth = |limit| limits.get(limit).min(usize::from(u16::MAX - 1)) as u16;
        let size = limits.get(Limit::Size);
        Self {
            size,
            printed_len: size.saturating_mul(SHARING).min(u32::MAX as usize - 1) as u32,
            nesting: depth(Limit::Nesting),
            open_depth: depth(Limit::Recursion),
        }
    }
}

impl Store {
    #[inline(always)]
    pub(super) fn summarise(&self, op: Op, ty: TypeId, operands: &[ValueId]) -> Summary {
        let (mut in_all, mut in_any, mut depth, mut mask) = (!0, 0, 0, 0);
        let mut printed_len = BRACKETS_LEN;
        let mut rest = operands;
        while let [operand, after @ ..] = rest {
            rest = after;
            // `bits` are long, and mostly of these two.
            if matches!(*operand, ValueId::ZERO_BIT | ValueId::ONE_BIT) {
                printed_len = printed_len.saturating_add(1);
                continue;
            }
            let node = self.node(*operand);
            in_all &= node.flags;
            in_any |= node.flags;
            depth = if node.depth > depth { node.depth } else { depth };
            mask |= node.mask;
            printed_len = printed_len.saturating_add(node.printed_len());
        }
        // Which kinds are complete follows no rule but llvm-tblgen's. It decides whether an
        // argument whose default is such a value may be left out.
        let mut flags = match op {
            Op::Bits | Op::List | Op::Cond => in_all & (flag::CONCRETE | flag::COMPLETE),
            Op::Dag => in_all & flag::CONCRETE | flag::COMPLETE,
            Op::Foldl | Op::Isa | Op::Exists | Op::Instances => 0,
            _ if operands.len() == 3 && op != Op::Instance => in_all & flag::COMPLETE,
            _ => flag::COMPLETE,
        };
        flags |= in_any & (flag::BINDS | flag::FAILED);
        match op {
            Op::Foreach | Op::Filter | Op::Sort | Op::Foldl => flags |= flag::BINDS,
            Op::Cond => flags &= !flag::FAILED,
            // A record that is looked up by name may yet be defined.
            Op::Exists | Op::Instances => mask |= mask::FINAL,
            Op::Cast if self.is_record_type(ty) && self.type_of(operands[0]) == TypeId::STRING => {
                mask |= mask::FINAL;
            }
            // These short-circuit when they are resolved, but not when they are read.
            Op::And if self.to_number(operands[0]) == Some(0) => mask |= mask::EAGER,
            Op::Or if self.to_number(operands[0]) == Some(-1) => mask |= mask::EAGER,
            Op::Bits if flags & flag::CONCRETE == 0 => {
                if mask != 0 {
                    mask |= mask::BITS;
                }
                // Any resolver turns such a bit into `bit{0}`.
                if operands.iter().any(|&bit| !self.is_own_bit(bit)) {
                    mask |= mask::EAGER;
                }
            }
            _ => {}
        }
        Summary { flags, depth: depth.saturating_add(1), mask, printed_len }
    }

    /// The summary of a list with the elements of two others, without a look at those.
    pub(super) fn summarise_joined(&self, parts: [ValueId; 2]) -> Summary {
        let [left, right] = parts.map(|part| self.node(part));
        Summary {
            depth: left.depth.max(right.depth),
            printed_len: left.printed_len().saturating_add(right.printed_len() - BRACKETS_LEN),
            // A list of the two lists has the same flags and mask.
            ..self.summarise(Op::List, left.ty, &parts)
        }
    }

    /// Notes the limit, if any, that a value with `len` operands passes.
    #[inline(always)]
    pub(super) fn check_bounds(&mut self, summary: Summary, len: usize) {
        if len > self.bounds.size || summary.printed_len > self.bounds.printed_len {
            self.note_exceeded(Limit::Size);
        } else if summary.depth > self.bounds.nesting && summary.flags & flag::CONCRETE != 0 {
            self.note_exceeded(Limit::Nesting);
        } else if summary.depth > self.bounds.open_depth {
            self.note_exceeded(Limit::Recursion);
        }
    }
}
