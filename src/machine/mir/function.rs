//! A function that has been read, with the place of each of its parts.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::names::Constraint;
use crate::{
    desc::{Opcode, PhysReg, RegClass, Target},
    diag::Span,
    machine::{
        ir::{Block, Function, Given, Inst, MemOperand, Operand, VirtReg},
        verify::{
            BlockIndex, ListIndex, Place, Site,
            subject::{Body, Item, Marks, Origin, Outline, VisitGiven},
        },
    },
    util::{
        hash::HashMap,
        ids::{IdVec, TableId},
    },
};

pub(super) struct MirFunction<'a> {
    pub(super) target: &'a Target,
    pub(super) name: String,
    pub(super) span: Span,
    /// The `target-cpu` of its IR function.
    pub(super) processor: Option<String>,
    pub(super) outline: Outline,
    /// In the order of the outline's.
    pub(super) blocks: IdVec<BlockIndex, BlockText>,
    pub(super) insts: Vec<InstText>,
    pub(super) operands: Vec<Operand>,
    pub(super) operand_spans: Vec<Span>,
    pub(super) memory: Vec<MemOperand>,
    pub(super) memory_spans: Vec<Span>,
    /// Virtual registers are numbered as they first appear.
    pub(super) regs: Vec<RegText>,
    /// The units of the registers that it says it reserves, rising.
    pub(super) reserved_units: Vec<usize>,
    pub(super) call_sites: Vec<Span>,
    /// By their `id`.
    pub(super) stack_objects: HashMap<u32, Span>,
    /// Each block's number and position, rising.
    pub(super) positions: Vec<(Block, BlockIndex)>,
}

#[derive(Default)]
pub(super) struct BlockText {
    pub(super) span: Span,
    pub(super) insts: Range<usize>,
    pub(super) lists_successors: bool,
    pub(super) successors: Vec<Span>,
    pub(super) live_ins: Vec<Span>,
}

pub(super) struct InstText {
    pub(super) opcode: Opcode,
    pub(super) span: Span,
    pub(super) operands: Range<usize>,
    pub(super) memory: Range<usize>,
    pub(super) is_bundled: bool,
    pub(super) marks: Marks,
}

pub(super) struct RegText {
    /// Without the `%`.
    pub(super) name: String,
    /// Where it got its constraint, or else first appeared.
    pub(super) span: Span,
    pub(super) constraint: Option<Constraint>,
}

impl<'a> MirFunction<'a> {
    pub(super) fn new(target: &'a Target, name: String, span: Span, outline: Outline) -> Self {
        Self {
            target,
            name,
            span,
            processor: None,
            outline,
            blocks: IdVec::default(),
            insts: Vec::new(),
            operands: Vec::new(),
            operand_spans: Vec::new(),
            memory: Vec::new(),
            memory_spans: Vec::new(),
            regs: Vec::new(),
            reserved_units: Vec::new(),
            call_sites: Vec::new(),
            stack_objects: HashMap::default(),
            positions: Vec::new(),
        }
    }

    pub(super) fn is_dump(&self) -> bool {
        self.outline.origin == Origin::Dump
    }

    /// The number that the next virtual register gets.
    pub(super) fn next_reg(&self) -> VirtReg {
        // A file has fewer than 2^32 bytes, and each register takes at least two.
        VirtReg(self.regs.len() as u32)
    }

    pub(super) fn span_of(&self, place: Place) -> Span {
        let block = |position: BlockIndex| &self.blocks[position];
        let inst = |site: Site| &self.insts[block(site.block).insts.start + site.inst.index()];
        // A successor that was not listed has no text of its own.
        let listed = |position, spans: &[Span], nth: ListIndex| {
            spans.get(nth.index()).copied().unwrap_or(block(position).span)
        };
        match place {
            Place::Function => self.span,
            Place::Reg(reg) => self.regs[reg.index()].span,
            Place::CallSite(nth) => self.call_sites[nth.index()],
            Place::StackObject(id) => self.stack_objects.get(&id).copied().unwrap_or(self.span),
            Place::Block(at) => block(at).span,
            Place::Successor(at, nth) => listed(at, &block(at).successors, nth),
            Place::LiveIn(at, nth) => listed(at, &block(at).live_ins, nth),
            Place::Inst(site) => inst(site).span,
            Place::Operand(site, nth) => {
                self.operand_spans[inst(site).operands.start + nth.index()]
            }
            Place::Memory(site, nth) => self.memory_spans[inst(site).memory.start + nth.index()],
        }
    }

    fn items(&self, position: BlockIndex) -> impl Iterator<Item = Item<'_>> {
        self.insts[self.blocks[position].insts.clone()].iter().map(|inst| Item {
            opcode: inst.opcode,
            operands: &self.operands[inst.operands.clone()],
            own: inst.operands.len(),
            memory: &self.memory[inst.memory.clone()],
            is_bundled: inst.is_bundled,
            transfer: None,
            marks: inst.marks,
        })
    }

    pub(super) fn position(&self, block: Block) -> Option<BlockIndex> {
        let at = self.positions.binary_search_by_key(&block, |&(id, _)| id).ok()?;
        Some(self.positions[at].1)
    }
}

impl Body for MirFunction<'_> {
    fn for_each_inst(&self, block: BlockIndex, visit: &mut dyn FnMut(Item<'_>)) {
        self.items(block).for_each(visit);
    }

    fn for_each_given(&self, block: BlockIndex, room: &mut Given, visit: &mut VisitGiven<'_>) {
        for item in self.items(block) {
            room.read(&item);
            visit(room, item.marks);
        }
    }

    fn class(&self, reg: VirtReg) -> Option<RegClass> {
        match self.regs.get(reg.index())?.constraint? {
            Constraint::Class(class) => Some(class),
            Constraint::Bank(_) | Constraint::Generic => None,
        }
    }

    fn is_reserved(&self, reg: PhysReg) -> bool {
        let reg = self.target.reg_at(reg.index()).filter(|_| !self.reserved_units.is_empty());
        reg.is_some_and(|reg| {
            reg.units().any(|unit| self.reserved_units.binary_search(&unit).is_ok())
        })
    }

    fn reg_name(&self, reg: VirtReg) -> String {
        format!("%{}", self.regs[reg.index()].name)
    }
}

impl Function for MirFunction<'_> {
    fn blocks(&self) -> impl Iterator<Item = Block> {
        self.outline.blocks.iter().map(|block| block.id)
    }

    fn insts(&self, block: Block) -> impl Iterator<Item = impl Inst> {
        self.position(block).into_iter().flat_map(|position| self.items(position))
    }

    fn successors(&self, block: Block) -> impl Iterator<Item = Block> {
        let outline = self.position(block).map(|position| self.outline.block(position));
        outline.into_iter().flat_map(|outline| outline.successors.iter().copied())
    }

    fn is_reserved(&self, reg: PhysReg) -> bool {
        Body::is_reserved(self, reg)
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn reg_class(&self, reg: VirtReg) -> Option<RegClass> {
        self.class(reg)
    }

    fn live_ins(&self, block: Block) -> Option<impl Iterator<Item = PhysReg>> {
        let stated = self.outline.block(self.position(block)?).live_ins.as_ref()?;
        self.outline.tracks_liveness.then(|| stated.iter().chain(&self.outline.unsaved).copied())
    }

    fn is_landing_pad(&self, block: Block) -> bool {
        self.position(block).is_some_and(|position| self.outline.block(position).is_landing_pad)
    }

    fn is_ssa(&self) -> bool {
        self.outline.is_ssa == Some(true)
    }
}

impl Inst for Item<'_> {
    fn opcode(&self) -> Opcode {
        self.opcode
    }

    fn operands(&self, visit: impl FnMut(Operand)) {
        self.operands.iter().copied().for_each(visit);
    }

    fn lists_implicit_operands(&self) -> bool {
        true
    }

    fn memory_operands(&self, visit: impl FnMut(MemOperand)) {
        self.memory.iter().copied().for_each(visit);
    }

    fn is_bundled_with_previous(&self) -> bool {
        self.is_bundled
    }
}
