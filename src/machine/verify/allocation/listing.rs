//! Each of the two functions, read once into arrays, with the role of each instruction. A [`Body`]
//! shows its instructions only by calling back, so two of them cannot be walked in step.
//!
//! [`Body`]: crate::machine::verify::subject::Body

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    opcodes::{Opcodes, Summary},
    slots::{StackSlots, View},
};
use crate::{
    desc::{Opcode, SubRegIndex, Target, facts::StrictFacts},
    machine::{
        ir::{BlockIndex, Generic, Given, Kind, ListIndex, Operand, Reg, RegSet},
        verify::{
            Site,
            cfg::Cfg,
            context::{Context, Current},
            ids,
            subject::{Item, Outline},
            transfers::{Move, SlotId, Slots, classify},
        },
    },
    util::ids::{IdVec, TableId},
};

/// A function in which every id stands for something.
pub(super) struct Listing<'a> {
    pub(super) outline: &'a Outline,
    pub(super) cfg: Cfg,
    blocks: IdVec<BlockIndex, Range<usize>>,
    pub(super) lines: Vec<Line>,
    pub(super) operands: Vec<Operand>,
    /// The branch arguments, each with the instruction that passes it. They are not among `operands`.
    pub(super) arguments: Vec<(Site, Operand)>,
    pub(super) has_virtual_regs: bool,
}

/// One instruction.
pub(super) struct Line {
    pub(super) site: Site,
    pub(super) opcode: Opcode,
    pub(super) role: Role,
    pub(super) is_bundled: bool,
    operands: Range<usize>,
}

/// What an instruction is to the checker, with the positions of the operands that matter.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// The other function must have it too.
    Paired,
    Phi,
    /// Debug information, which an allocator may move or drop.
    Debug,
    Copy {
        to: ListIndex,
        from: ListIndex,
    },
    Spill {
        reg: ListIndex,
        slot: View,
    },
    Reload {
        reg: ListIndex,
        slot: View,
    },
    /// With the opcode, the spelling of its inputs says which constant it is.
    Constant {
        inputs: SlotId,
    },
}

impl Line {
    #[inline]
    pub(super) fn is_paired(&self) -> bool {
        matches!(self.role, Role::Paired)
    }
}

impl Listing<'_> {
    pub(super) fn block(&self, block: BlockIndex) -> &[Line] {
        &self.lines[self.blocks[block].clone()]
    }

    #[inline]
    pub(super) fn operands_of(&self, line: &Line) -> &[Operand] {
        &self.operands[line.operands.clone()]
    }

    #[inline]
    fn add_line(&mut self, site: Site, item: &Item<'_>, mut role: Role) {
        let start = self.operands.len();
        // Any branch arguments follow the instruction's own operands.
        if item.operands.get(item.own).is_some_and(|next| next.is_branch_arg()) {
            for &operand in item.operands {
                match operand.is_branch_arg() {
                    true => self.arguments.push((site, operand)),
                    false => self.operands.push(operand),
                }
            }
        } else {
            self.operands.extend_from_slice(item.operands);
        }
        let is_bundled = item.is_bundled && site != Site::start_of(site.block);
        // A bundle acts as one instruction, which no allocator makes or takes apart.
        if is_bundled && let Some(previous) = self.lines.last_mut() {
            (previous.role, role) = (Role::Paired, Role::Paired);
        }
        let operands = start..self.operands.len();
        self.lines.push(Line { site, opcode: item.opcode, role, is_bundled, operands });
    }
}

/// Reads both functions, and gathers all that either names.
pub(super) struct Reader<'a> {
    facts: &'a StrictFacts,
    opcodes: Opcodes<'a>,
    num_regs: usize,
    pub(super) regs: RegSet,
    /// Those on operands, with repeats.
    pub(super) indices: Vec<SubRegIndex>,
    pub(super) slots: StackSlots,
    constants: Slots,
}

impl<'a> Reader<'a> {
    pub(super) fn new(target: &'a Target, facts: &'a StrictFacts) -> Self {
        Self {
            facts,
            opcodes: Opcodes::new(target, facts),
            num_regs: target.regs().len(),
            regs: RegSet::none_of(target),
            indices: Vec::new(),
            slots: StackSlots::new(),
            constants: Slots::default(),
        }
    }

    /// Reads `before`, or if that is given, `after`. `None` if there is a fatal fault.
    pub(super) fn read<'b>(
        &mut self,
        cx: &mut Context<'b>,
        before: Option<&Listing<'_>>,
    ) -> Option<Listing<'b>> {
        // Moves and spills can outnumber the instructions that they serve.
        let lines = before.map_or(8 * cx.outline.blocks.len(), |before| 3 * before.lines.len());
        let mut listing = Listing {
            outline: cx.outline,
            cfg: Cfg::new(cx)?,
            blocks: Vec::with_capacity(cx.outline.blocks.len()).into(),
            lines: Vec::with_capacity(lines),
            operands: Vec::with_capacity(3 * lines),
            arguments: Vec::new(),
            has_virtual_regs: false,
        };
        let (body, room, mut all_known) = (cx.body, &mut Given::room(), true);
        for (block, outline) in cx.outline.each_block() {
            for &param in &outline.params {
                self.note_reg(param, &mut listing);
            }
            let (first, mut next_site) = (listing.lines.len(), Site::start_of(block));
            body.for_each_given(block, room, &mut |given, marks| {
                let site = next_site;
                next_site = site.next();
                let Some(summary) = self.opcodes.summary(given.opcode) else {
                    // This reports it.
                    all_known &= ids::resolve(cx, site, Item::new(given, 0, marks)).is_some();
                    return;
                };
                let own = summary.spell_out_roles(given);
                let Summary { desc, generic, is_always_paired, .. } = summary;
                let item = Item::new(given, own, marks);
                let inst = || Current { site, desc, generic, item };
                if !self.note_operands(item.operands, &mut listing) {
                    all_known &= ids::operands_exist(cx, &inst())
                        && ids::blocks_exist(cx, &listing.cfg, &inst());
                }
                let is_paired = is_always_paired && item.transfer.is_none() || !all_known;
                let role = if is_paired { None } else { self.role(cx, &inst(), before) };
                listing.add_line(site, &item, role.unwrap_or(Role::Paired));
            });
            listing.blocks.push(first..listing.lines.len());
        }
        all_known.then_some(listing)
    }

    /// Returns whether they are only whole registers that exist, and numbers. Nothing about such
    /// operands is left to check.
    #[inline]
    fn note_operands(&mut self, operands: &[Operand], listing: &mut Listing<'_>) -> bool {
        let mut is_plain = true;
        for operand in operands {
            match operand.kind() {
                Kind::Reg(reg, part) => {
                    is_plain &= self.note_reg(reg, listing) && !operand.is_branch_arg();
                    if let Some(part) = part {
                        self.indices.push(part);
                        is_plain = false;
                    }
                }
                Kind::Imm(_) | Kind::NoReg | Kind::FrameIndex(_) => {}
                _ => is_plain = false,
            }
        }
        is_plain
    }

    /// Returns whether it exists.
    #[inline]
    fn note_reg(&mut self, reg: Reg, listing: &mut Listing<'_>) -> bool {
        match reg {
            Reg::Phys(reg) if (1..=self.num_regs).contains(&reg.index()) => self.regs.insert(reg),
            Reg::Phys(_) => return false,
            Reg::Virt(_) => listing.has_virtual_regs = true,
        }
        true
    }

    /// `None` if it is to be paired.
    #[inline]
    fn role(
        &mut self,
        cx: &Context<'_>,
        inst: &Current<'_>,
        before: Option<&Listing<'_>>,
    ) -> Option<Role> {
        if inst.generic == Generic::Phi {
            return Some(Role::Phi);
        }
        if inst.generic.is_debug() {
            return Some(Role::Debug);
        }
        let position = ListIndex::from_index;
        Some(match classify(cx, self.facts, inst)? {
            Move::Copy { to, from } => Role::Copy { to: position(to), from: position(from) },
            Move::Spill { reg } => {
                Role::Spill { reg: position(reg), slot: self.slots.view(cx, inst, reg, before)? }
            }
            Move::Reload { reg } => {
                Role::Reload { reg: position(reg), slot: self.slots.view(cx, inst, reg, before)? }
            }
            Move::Constant { to } => Role::Constant { inputs: self.constants.id(inst, to) },
            Move::Push { .. } | Move::Pop { .. } => return None,
        })
    }
}
