//! The live-ins that MIR must list, for a function that leaves them unsaid.
//!
//! A block that states none gets the registers that it or a later block needs. One that some
//! predecessor cannot supply is then left out, so that a fault in the function is one in its MIR.
//!
//! Each block is summarised once, and a worklist visits it again only when its set has changed. So
//! the time is linear in the function, whatever the order of its blocks.

use alloc::vec::Vec;

use super::{BlockIndex, Operand, RegSet, print::Listing, sub_regs_inclusive};
use crate::{
    desc::{PhysReg, RegDesc, Target},
    util::{bit_set::BitSet, ids::IdVec, keyed::KeyMap},
};

/// Fills in every block's `live_ins`. Physical parameters, and reserved registers that are in use,
/// are live-ins too.
pub(super) fn complete(
    target: &Target,
    blocks: &mut IdVec<BlockIndex, Listing>,
    is_reserved: &dyn Fn(PhysReg) -> bool,
) {
    let flow = Flow::new(target, blocks, is_reserved);
    let mut live_ins = flow.needed();
    flow.drop_unsupplied(&mut live_ins);
    for (block, regs) in blocks.iter_mut().zip(&live_ins) {
        block.live_ins = Some(regs.iter().collect());
    }
}

struct Flow<'a> {
    target: &'a Target,
    blocks: &'a IdVec<BlockIndex, Listing>,
    successors: IdVec<BlockIndex, Vec<BlockIndex>>,
    predecessors: IdVec<BlockIndex, Vec<BlockIndex>>,
    /// What is live into each block whatever the others do.
    given: IdVec<BlockIndex, RegSet>,
}

impl<'a> Flow<'a> {
    fn new(
        target: &'a Target,
        blocks: &'a IdVec<BlockIndex, Listing>,
        is_reserved: &dyn Fn(PhysReg) -> bool,
    ) -> Self {
        let mut positions = KeyMap::default();
        let mut reserved = RegSet::none_of(target);
        for (position, block) in blocks.entries() {
            positions.or_insert(block.id.index(), position);
            block.for_each_operand(&mut |_, _, operand| {
                if let Some(reg) = known_reg(target, operand)
                    && is_reserved(reg.id())
                {
                    reserved.insert(reg.id());
                }
            });
        }

        let no_edges = IdVec::filled(Vec::new(), blocks.len());
        let (mut successors, mut predecessors) = (no_edges.clone(), no_edges);
        let mut given = IdVec::filled(reserved, blocks.len());
        for (from, block) in blocks.entries() {
            for &to in block.successors.iter().filter_map(|id| positions.get(id.index())) {
                successors[from].push(to);
                predecessors[to].push(from);
            }
            let mut give =
                |operand| given[from].extend(known_reg(target, operand).map(RegDesc::id));
            for &param in &block.params {
                give(Operand::reg(param));
            }
            for &stated in block.live_ins.as_deref().unwrap_or_default() {
                give(Operand::reg(stated));
            }
        }
        Self { target, blocks, successors, predecessors, given }
    }

    fn is_inferred(&self, block: BlockIndex) -> bool {
        self.blocks[block].live_ins.is_none()
    }

    /// What each block, or one after it, reads before it is written.
    fn needed(&self) -> IdVec<BlockIndex, RegSet> {
        let mut needed = self.given.clone();
        let mut written = IdVec::default();
        for (block, listing) in self.blocks.entries() {
            let (uses, defs) = uses_and_defs(self.target, listing);
            if self.is_inferred(block) {
                needed[block].union_with(&uses);
            }
            written.push(defs);
        }

        let mut passing = RegSet::none_of(self.target);
        let mut worklist = Worklist::of_all(self.blocks);
        while let Some(to) = worklist.pop() {
            for &from in self.predecessors[to].iter().filter(|&&from| self.is_inferred(from)) {
                passing.copy_from(&needed[to]);
                passing.subtract(&written[from]);
                if needed[from].union_with(&passing) {
                    worklist.push(from);
                }
            }
        }
        needed
    }

    fn drop_unsupplied(&self, live_ins: &mut IdVec<BlockIndex, RegSet>) {
        let supplies: IdVec<BlockIndex, Supply> =
            self.blocks.ids().map(|block| self.supply(block, live_ins)).collect();

        let (mut supplied, mut kept) = (RegSet::none_of(self.target), RegSet::none_of(self.target));
        let mut worklist = Worklist::of_all(self.blocks);
        while let Some(from) = worklist.pop() {
            let Supply { defined, untouched } = &supplies[from];
            let is_live_in = |&reg: &PhysReg| {
                let desc = self.target.reg(reg);
                live_ins[from].contains(reg) || live_ins[from].iter().any(|it| desc.overlaps(it))
            };
            supplied.copy_from(defined);
            supplied.extend(untouched.iter().filter(is_live_in));
            for &to in self.successors[from].iter().filter(|&&to| self.is_inferred(to)) {
                kept.copy_from(&supplied);
                kept.union_with(&self.given[to]);
                if live_ins[to].intersect_with(&kept) {
                    worklist.push(to);
                }
            }
        }
    }

    fn supply(&self, block: BlockIndex, needed: &IdVec<BlockIndex, RegSet>) -> Supply {
        let none = RegSet::none_of(self.target);
        let mut wanted = none.clone();
        for &to in self.successors[block].iter().filter(|&&to| self.is_inferred(to)) {
            wanted.union_with(&needed[to]);
        }
        let mut supply = Supply { defined: none.clone(), untouched: none };
        for reg in wanted.iter() {
            match is_live_at_end(self.target, &self.blocks[block], reg) {
                Some(true) => supply.defined.insert(reg),
                Some(false) => {}
                None => supply.untouched.insert(reg),
            }
        }
        supply
    }
}

/// What a block does with the registers that its successors need. It ends the rest.
struct Supply {
    defined: RegSet,
    untouched: RegSet,
}

/// The blocks that are yet to be visited, each once.
struct Worklist {
    stack: Vec<BlockIndex>,
    members: BitSet<BlockIndex>,
}

impl Worklist {
    fn of_all(blocks: &IdVec<BlockIndex, Listing>) -> Self {
        Self { stack: blocks.ids().collect(), members: BitSet::full(blocks.len()) }
    }

    fn push(&mut self, block: BlockIndex) {
        if !self.members.contains(block) {
            self.members.insert(block);
            self.stack.push(block);
        }
    }

    fn pop(&mut self) -> Option<BlockIndex> {
        let block = self.stack.pop()?;
        self.members.remove(block);
        Some(block)
    }
}

/// An operand's physical register, if the target has it. Any function can be printed, however bad.
fn known_reg(target: &Target, operand: Operand) -> Option<RegDesc<'_>> {
    target.reg_at(operand.as_phys()?.index())
}

/// The registers that a block reads before it writes them, and those that it writes.
fn uses_and_defs(target: &Target, block: &Listing) -> (RegSet, RegSet) {
    let (mut uses, mut defs) = (RegSet::none_of(target), RegSet::none_of(target));
    for inst in &block.insts {
        for &operand in &inst.operands {
            if let Some(reg) = known_reg(target, operand)
                && operand.reads()
                && !defs.contains(reg.id())
            {
                uses.insert(reg.id());
            }
        }
        for &operand in &inst.operands {
            if let Some(reg) = known_reg(target, operand)
                && operand.is_def()
            {
                defs.extend(sub_regs_inclusive(reg));
            }
        }
    }
    (uses, defs)
}

/// Whether any of a register is live at the end of a block; `None` if the block leaves it alone.
fn is_live_at_end(target: &Target, block: &Listing, reg: PhysReg) -> Option<bool> {
    for inst in block.insts.iter().rev() {
        // An instruction's live defs take effect after its kills, its dead defs and its masks.
        let mut ends_it = false;
        for &operand in &inst.operands {
            if let Some(other) = known_reg(target, operand) {
                if operand.is_def() && !operand.is_dead() && other.overlaps(reg) {
                    return Some(true);
                }
                ends_it |= (operand.is_dead() || operand.is_killed()) && other.contains(reg);
            } else if let Some(mask) = operand.as_reg_mask() {
                ends_it |= target.mask_at(mask.index()).is_some_and(|mask| !mask.preserves(reg));
            }
        }
        if ends_it {
            return Some(false);
        }
    }
    None
}
