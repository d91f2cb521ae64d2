//! Whether the two functions have the same blocks, edges and instructions, transfers aside.

use alloc::{format, string::String, vec::Vec};

use super::listing::{Line, Listing};
use crate::{
    machine::{
        ir::{BlockIndex, Kind, Operand, Reg, VirtReg, with_ids},
        verify::{
            Place,
            context::{Context, fault},
        },
    },
    util::{ids::IdVec, sort},
};

/// What each block of `after` is in `before`.
pub(super) type Pairing = IdVec<BlockIndex, Origin>;

#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// The block of the same number.
    Block(BlockIndex),
    /// None: it splits an edge to this block.
    EdgeTo(BlockIndex),
}

impl Origin {
    /// The block of `before` to which an edge to this one leads.
    pub(super) fn destination(self) -> BlockIndex {
        let (Self::Block(block) | Self::EdgeTo(block)) = self;
        block
    }
}

/// `None` if they differ, which has then been reported.
pub(super) fn pair(
    cx: &mut Context<'_>,
    before: &Listing<'_>,
    after: &Listing<'_>,
) -> Option<Pairing> {
    let origins = pair_blocks(cx, before, after)?;
    let comparison = Comparison { before, after, origins: &origins };
    let mut are_alike = has_only_physical_regs(cx, after) & has_same_entry(cx, before, after);
    for (block, &origin) in origins.entries() {
        are_alike &= match origin {
            Origin::Block(old) => {
                comparison.insts(cx, old, block) && comparison.edges(cx, old, block)
            }
            Origin::EdgeTo(_) => only_splits_edge(cx, after, block),
        };
    }
    are_alike.then_some(origins)
}

fn pair_blocks(cx: &mut Context<'_>, before: &Listing<'_>, after: &Listing<'_>) -> Option<Pairing> {
    let mut are_paired = true;
    for old in before.outline.blocks.iter().filter(|old| after.cfg.position(old.id).is_none()) {
        fault!(cx, AllocationMismatch, Place::Function, "`bb.{}` is gone", old.id.index());
        are_paired = false;
    }
    let original = |block| before.cfg.position(after.outline.block(block).id);
    let mut origins = IdVec::default();
    for block in after.cfg.blocks() {
        let split = match *after.cfg.successors(block) {
            [only] => original(only).map(Origin::EdgeTo),
            _ => None,
        };
        if let Some(origin) = original(block).map(Origin::Block).or(split) {
            origins.push(origin);
        } else {
            let name = cx.block_name(block);
            let rule = "it must split an edge, and have that edge's end as its one successor";
            fault!(cx, AllocationMismatch, Place::Block(block), "{name} is new, so {rule}");
            are_paired = false;
        }
    }
    are_paired.then_some(origins)
}

/// Reports the first virtual register of each instruction, and of each list of parameters.
fn has_only_physical_regs(cx: &mut Context<'_>, after: &Listing<'_>) -> bool {
    if !after.has_virtual_regs {
        return true;
    }
    let report = |cx: &mut Context<'_>, place, reg: VirtReg| {
        let name = cx.name(reg);
        fault!(cx, AllocationMismatch, place, "{name} has not been given a physical register");
    };
    for (position, block) in after.outline.each_block() {
        if let Some(reg) = block.params.iter().find_map(|&reg| Operand::reg(reg).as_virt()) {
            report(cx, Place::Block(position), reg);
        }
    }
    for line in &after.lines {
        let mut operands = after.operands_of(line).iter().enumerate();
        if let Some((at, reg)) = operands.find_map(|(at, it)| Some((at, it.as_virt()?))) {
            report(cx, line.site.operand(at), reg);
        }
    }
    for &(site, argument) in &after.arguments {
        if let Some(reg) = argument.as_virt() {
            report(cx, Place::Inst(site), reg);
        }
    }
    false
}

fn has_same_entry(cx: &mut Context<'_>, before: &Listing<'_>, after: &Listing<'_>) -> bool {
    let Some(new) = after.outline.blocks.first() else { return true };
    let place = Place::Block(BlockIndex::ENTRY);
    // Each block of `after` is one of `before` or leads to one, so `before` has a block too.
    let old = before.outline.block(BlockIndex::ENTRY);
    if old.id != new.id {
        let number = old.id.index();
        fault!(cx, AllocationMismatch, place, "before allocation, the entry is `bb.{number}`");
        return false;
    }
    let (had, has) = (old.params.len(), new.params.len());
    if had != has {
        let counts = format!("{had} before allocation, and {has} after");
        fault!(cx, AllocationMismatch, place, "the count of the function's parameters is {counts}");
    }
    had == has
}

/// Whether a new block has nothing but transfers, and perhaps a last jump to its successor.
fn only_splits_edge(cx: &mut Context<'_>, after: &Listing<'_>, block: BlockIndex) -> bool {
    let successor = after.outline.block(after.cfg.successors(block)[0]).id;
    let is_jump = |line: &Line| {
        let (desc, operands) = (cx.target.instr(line.opcode), after.operands_of(line));
        let targets = operands.iter().filter_map(|operand| operand.as_block());
        let writes = operands.iter().any(|it| it.is_def() && it.as_reg().is_some() || it.is_mask());
        desc.is_branch() && desc.is_barrier() && targets.eq([successor]) && !writes
    };
    let lines = match after.block(block) {
        [lines @ .., last] if is_jump(last) => lines,
        lines => lines,
    };
    let Some(other) = lines.iter().find(|line| line.is_paired()) else { return true };
    let (name, place) = (cx.block_name(block), Place::Inst(other.site));
    let rule = "it may hold only copies, spills, reloads, constants and a jump to its successor";
    fault!(cx, AllocationMismatch, place, "{name} splits an edge, so {rule}");
    false
}

struct Comparison<'a> {
    before: &'a Listing<'a>,
    after: &'a Listing<'a>,
    origins: &'a Pairing,
}

impl Comparison<'_> {
    /// Reports the first difference alone, since all that follow may be out of step.
    fn insts(&self, cx: &mut Context<'_>, old: BlockIndex, new: BlockIndex) -> bool {
        let is_paired = |line: &&Line| line.is_paired();
        let mut old_lines = self.before.block(old).iter().filter(is_paired);
        for line in self.after.block(new).iter().filter(is_paired) {
            let old_line = old_lines.next();
            if let Some((place, message)) = self.difference(cx, old_line, line) {
                fault!(cx, AllocationMismatch, place, "{message}");
                return false;
            }
        }
        let Some(missing) = old_lines.next() else { return true };
        let last = self.after.block(new).last();
        let place = last.map_or(Place::Block(new), |last| Place::Inst(last.site));
        let name = cx.target.instr(missing.opcode).name();
        fault!(cx, AllocationMismatch, place, "before allocation, the block goes on with `{name}`");
        false
    }

    fn difference(
        &self,
        cx: &Context<'_>,
        old: Option<&Line>,
        new: &Line,
    ) -> Option<(Place, String)> {
        let place = Place::Inst(new.site);
        let Some(old) = old.filter(|old| old.opcode == new.opcode) else {
            return Some((place, other_opcode(cx, old, new)));
        };
        if old.is_bundled != new.is_bundled {
            return Some((place, "before allocation, it is bundled otherwise".into()));
        }
        let mut old_operands = self.before.operands_of(old).iter();
        for (position, &operand) in self.after.operands_of(new).iter().enumerate() {
            let message = match old_operands.next() {
                Some(&was) if self.corresponds(was, operand) => continue,
                Some(&was) => {
                    format!("before allocation, this operand is {}", describe(cx, was))
                }
                None => "before allocation, the instruction lacks this operand".into(),
            };
            return Some((new.site.operand(position), message));
        }
        let &lost = old_operands.next()?;
        Some((
            place,
            format!("before allocation, it has a further operand: {}", describe(cx, lost)),
        ))
    }

    #[inline]
    fn corresponds(&self, old: Operand, new: Operand) -> bool {
        match (old.kind(), new.kind()) {
            // A virtual register in `after` has its own finding.
            (Kind::Reg(Reg::Virt(_), _), Kind::Reg(_, None) | Kind::Reg(Reg::Virt(_), _)) => {
                old.is_def() == new.is_def()
            }
            (Kind::Reg(..), Kind::Reg(..)) => old.has_role_of(new),
            (Kind::Block(old), Kind::Block(new)) => {
                let destination = |block| self.origins[block].destination();
                self.after.cfg.position(new).map(destination) == self.before.cfg.position(old)
            }
            #[cfg(feature = "mir")]
            (Kind::CustomMask(old), Kind::CustomMask(new)) => {
                let masks = [self.before, self.after].map(|it| &it.outline.custom_masks);
                masks[0][old as usize] == masks[1][new as usize]
            }
            (old, new) => old == new,
        }
    }

    fn edges(&self, cx: &mut Context<'_>, old: BlockIndex, new: BlockIndex) -> bool {
        let number = |block| self.before.outline.block(block).id.index();
        let destinations =
            self.after.cfg.successors(new).iter().map(|&it| self.origins[it].destination());
        if destinations.eq(self.before.cfg.successors(old).iter().copied()) {
            return true;
        }
        let mut reached = Vec::new();
        for (nth, &successor) in with_ids(&self.after.outline.block(new).successors) {
            let Some(successor) = self.after.cfg.position(successor) else { continue };
            let end = self.origins[successor].destination();
            if !self.before.cfg.has_edge(old, end) {
                let (place, end) = (Place::Successor(new, nth), number(end));
                fault!(cx, AllocationMismatch, place, "the edge to `bb.{end}` is new");
                return false;
            }
            reached.push(end);
        }
        sort::ids(&mut reached);
        let mut ends = self.before.cfg.successors(old).iter();
        let Some(&lost) = ends.find(|end| reached.binary_search(end).is_err()) else { return true };
        let end = number(lost);
        fault!(cx, AllocationMismatch, Place::Block(new), "the edge to `bb.{end}` is gone");
        false
    }
}

#[cold]
fn other_opcode(cx: &Context<'_>, old: Option<&Line>, new: &Line) -> String {
    let desc = cx.target.instr(new.opcode);
    let mut message = match old.map(|old| cx.target.instr(old.opcode).name()) {
        Some(name) => format!("before allocation, `{name}` stands here, and not `{}`", desc.name()),
        None => format!("before allocation, the block ends without this `{}`", desc.name()),
    };
    if desc.may_load() || desc.may_store() {
        message += "; a spill or reload must be among the `Spills` or `Reloads` of `StrictFacts`, \
                    at an address that the function does not use before allocation";
    }
    message
}

/// An operand of `before`. The numbers of its registers and symbols may not be those of its text.
#[cold]
fn describe(cx: &Context<'_>, operand: Operand) -> String {
    match operand.kind() {
        Kind::Reg(Reg::Virt(_), _) if operand.is_def() => "a register that is written".into(),
        Kind::Reg(Reg::Virt(_), _) => "a register that is read".into(),
        Kind::Reg(reg, _) if operand.is_def() => format!("a def of {}", cx.name(reg)),
        Kind::Reg(reg, _) => cx.name(reg),
        Kind::NoReg => "`$noreg`".into(),
        Kind::Imm(value) => format!("`{value}`"),
        Kind::Block(block) => format!("`bb.{}`", block.index()),
        Kind::Mask(mask) => format!("the mask `{}`", cx.target.mask(mask).name()),
        _ => "something else".into(),
    }
}
