//! Ready-made instructions and functions, for those who have no IR of their own.

use alloc::{string::String, vec::Vec};

use super::{
    Block, Function, Inst, MemOperand, Operand, Reg, Transfer, VirtReg,
    decode::{add_implicit, complete, count_own, put_in_order},
};
use crate::desc::{InstrDesc, Opcode, PhysReg, RegClass, RegMask};

/// An instruction that owns its operands, with every role, tie and implicit register spelt out.
///
/// It is made by [`new`](Self::new) or [`from_inst`](Self::from_inst), and changed only by edits
/// that keep its flags true.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InstBuf {
    pub(crate) opcode: Opcode,
    pub(crate) operands: Vec<Operand>,
    pub(crate) memory: Vec<MemOperand>,
    pub(crate) bundled: bool,
    pub(crate) transfer: Option<Transfer>,
}

impl InstBuf {
    /// Applies the descriptor to some operands, and checks nothing.
    pub(crate) fn unchecked(desc: InstrDesc<'_>, mut operands: Vec<Operand>) -> Self {
        complete(desc, &mut operands);
        Self::with_implicit(desc, operands)
    }

    /// Adds the implicit registers to some operands that are complete without them.
    pub(crate) fn with_implicit(desc: InstrDesc<'_>, mut operands: Vec<Operand>) -> Self {
        let (given, own) = (operands.len(), count_own(&operands));
        add_implicit(desc, &mut operands, own, Vec::push);
        // They were added last, but here they take positions like any other.
        if own < given {
            put_in_order(desc, &mut operands);
        }
        Self::of(desc.opcode(), operands)
    }

    /// The same, where there are just the described operands, so that none is listed yet.
    #[inline(always)]
    pub(crate) fn with_all_implicit(desc: InstrDesc<'_>, mut operands: Vec<Operand>) -> Self {
        for reg in desc.implicit_defs() {
            operands.push(Operand::def(reg).implicit());
        }
        if desc.may_have_implicit_uses() {
            operands.extend(desc.implicit_uses().map(|reg| Operand::read(reg).implicit()));
        }
        Self::of(desc.opcode(), operands)
    }

    #[inline]
    pub(super) fn of(opcode: Opcode, operands: Vec<Operand>) -> Self {
        Self { opcode, operands, memory: Vec::new(), bundled: false, transfer: None }
    }

    /// Room for so many operands, and for the implicit registers that a descriptor adds to them.
    #[inline(always)]
    pub(crate) fn room_for(desc: InstrDesc<'_>, count: usize) -> Vec<Operand> {
        Vec::with_capacity(count + desc.num_implicit())
    }

    /// The operands: the explicit ones in the descriptor's order, then the implicit ones.
    pub fn as_slice(&self) -> &[Operand] {
        &self.operands
    }
}

impl Inst for InstBuf {
    #[inline]
    fn opcode(&self) -> Opcode {
        self.opcode
    }

    #[inline(always)]
    fn operands(&self, mut visit: impl FnMut(Operand)) {
        for &operand in &self.operands {
            visit(operand);
        }
    }

    #[inline]
    fn lists_implicit_operands(&self) -> bool {
        true
    }

    #[inline]
    fn memory_operands(&self, visit: impl FnMut(MemOperand)) {
        self.memory.iter().copied().for_each(visit);
    }

    #[inline]
    fn is_bundled_with_previous(&self) -> bool {
        self.bundled
    }

    #[inline]
    fn transfer(&self) -> Option<Transfer> {
        self.transfer
    }
}

/// A function that owns its blocks and instructions.
///
/// A method that takes a [`Block`] panics if this function did not make it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FunctionBuf {
    name: String,
    /// By their numbers.
    blocks: Vec<BlockBuf>,
    layout: Vec<Block>,
    classes: Vec<RegClass>,
    is_ssa: bool,
    is_allocated: bool,
    callee_saved: Option<RegMask>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct BlockBuf {
    insts: Vec<InstBuf>,
    successors: Vec<Block>,
    params: Vec<Reg>,
    live_ins: Option<Vec<PhysReg>>,
}

impl FunctionBuf {
    /// A function with no blocks.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds an empty block at the end. The first is the entry.
    pub fn add_block(&mut self) -> Block {
        let block = Block(self.blocks.len() as u32);
        self.blocks.push(BlockBuf::default());
        self.layout.push(block);
        block
    }

    /// Adds an empty block to the layout, right before another. Every block keeps its number.
    pub fn insert_block(&mut self, before: Block) -> Block {
        let position = self.position(before);
        let block = self.add_block();
        self.layout[position..].rotate_right(1);
        block
    }

    /// Moves a block to right before another, or with `None` to the end of the layout. Every block
    /// keeps its number, and its edges.
    pub fn move_block(&mut self, block: Block, before: Option<Block>) {
        let from = self.position(block);
        let to = before.map_or(self.layout.len(), |before| self.position(before));
        if from < to {
            self.layout[from..to].rotate_left(1);
        } else {
            self.layout[to..=from].rotate_right(1);
        }
    }

    fn position(&self, block: Block) -> usize {
        let position = self.layout.iter().position(|&other| other == block);
        position.unwrap_or_else(|| panic!("{block:?} is not of this function"))
    }

    /// Makes a virtual register.
    pub fn add_reg(&mut self, class: RegClass) -> VirtReg {
        self.classes.push(class);
        VirtReg(self.classes.len() as u32 - 1)
    }

    /// Adds a [parameter](Function::block_params) to a block.
    pub fn add_param(&mut self, block: Block, reg: impl Into<Reg>) {
        self.blocks[block.index()].params.push(reg.into());
    }

    /// Adds an edge.
    pub fn add_successor(&mut self, block: Block, successor: Block) {
        self.blocks[block.index()].successors.push(successor);
    }

    /// Removes an edge, and returns whether there was one. The branch is the caller's to change.
    pub fn remove_successor(&mut self, block: Block, successor: Block) -> bool {
        let successors = &mut self.blocks[block.index()].successors;
        let position = successors.iter().position(|&other| other == successor);
        position.map(|position| successors.remove(position)).is_some()
    }

    /// States a block's [live-ins](Function::live_ins).
    pub fn set_live_ins(&mut self, block: Block, regs: impl IntoIterator<Item = PhysReg>) {
        self.blocks[block.index()].live_ins = Some(regs.into_iter().collect());
    }

    /// States whether it must be in [SSA form](Function::is_ssa).
    pub fn set_ssa(&mut self, is_ssa: bool) {
        self.is_ssa = is_ssa;
    }

    /// States whether its registers [have been allocated](Function::is_allocated).
    pub fn set_allocated(&mut self, is_allocated: bool) {
        self.is_allocated = is_allocated;
    }

    /// States that its prologue is written, and the [mask](Function::callee_saved) that it obeys.
    pub fn set_callee_saved(&mut self, mask: RegMask) {
        self.callee_saved = Some(mask);
    }

    /// Adds an instruction at the end of a block.
    pub fn push(&mut self, block: Block, inst: InstBuf) {
        self.insts_mut(block).push(inst);
    }

    /// A block's instructions.
    pub fn block(&self, block: Block) -> &[InstBuf] {
        &self.blocks[block.index()].insts
    }

    /// A block's instructions, to edit, insert or remove.
    pub fn insts_mut(&mut self, block: Block) -> &mut Vec<InstBuf> {
        &mut self.blocks[block.index()].insts
    }
}

impl Function for FunctionBuf {
    fn blocks(&self) -> impl Iterator<Item = Block> {
        self.layout.iter().copied()
    }

    fn insts(&self, block: Block) -> impl Iterator<Item = impl Inst> {
        self.blocks[block.index()].insts.iter()
    }

    fn successors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.blocks[block.index()].successors.iter().copied()
    }

    fn block_params(&self, block: Block) -> impl Iterator<Item = Reg> {
        self.blocks[block.index()].params.iter().copied()
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn reg_class(&self, reg: VirtReg) -> Option<RegClass> {
        self.classes.get(reg.index()).copied()
    }

    fn live_ins(&self, block: Block) -> Option<impl Iterator<Item = PhysReg>> {
        Some(self.blocks[block.index()].live_ins.as_ref()?.iter().copied())
    }

    fn is_ssa(&self) -> bool {
        self.is_ssa
    }

    fn is_allocated(&self) -> bool {
        self.is_allocated
    }

    fn callee_saved(&self) -> Option<RegMask> {
        self.callee_saved
    }
}
