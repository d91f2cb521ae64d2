//! A whole function in regalloc2's terms, which wants slices of its own types.

use regalloc2::{Block, InstRange, Operand, PRegSet, RegClass, VReg};
use tdgen::{InstrDesc, VirtReg};

use crate::{
    banks::{Banks, Unsupported},
    constraints,
    ir::{self, Arg},
};

/// What there is to allocate. Instructions are numbered through the whole function.
pub struct Problem<'a> {
    pub(crate) function: &'a ir::Function,
    pub(crate) banks: &'a Banks<'a>,
    blocks: Vec<BlockInfo>,
    insts: Vec<InstInfo<'a>>,
}

struct BlockInfo {
    insts: InstRange,
    params: Vec<VReg>,
    predecessors: Vec<Block>,
    successors: Vec<Block>,
    /// What it passes to each successor.
    arguments: Vec<Vec<VReg>>,
}

struct InstInfo<'a> {
    inst: &'a ir::Inst,
    operands: Vec<Operand>,
    clobbers: PRegSet,
}

impl<'a> Problem<'a> {
    /// The function must have been verified.
    ///
    /// # Errors
    /// If regalloc2 cannot express a class that it uses, or the way that it is entered.
    pub fn new(function: &'a ir::Function, banks: &'a Banks<'a>) -> Result<Self, Unsupported> {
        check_entry(function)?;
        let banks_of = function.classes.iter().map(|&class| Ok(banks.constraint(class)?.0));
        let banks_of = banks_of.collect::<Result<Vec<_>, Unsupported>>()?;
        let vreg = |reg: VirtReg| VReg::new(reg.index(), banks_of[reg.index()]);

        let mut problem = Self { function, banks, blocks: Vec::new(), insts: Vec::new() };
        for block in &function.blocks {
            let first = regalloc2::Inst::new(problem.insts.len());
            for inst in &block.insts {
                let operands = constraints::operands(inst, banks)?;
                let clobbers = constraints::clobbers(inst, &operands, banks);
                problem.insts.push(InstInfo { inst, operands, clobbers });
            }
            let passed_to = |successor| {
                let args = block.insts.last().into_iter().flat_map(|inst| &inst.args);
                args.filter_map(move |arg| match *arg {
                    Arg::ToBlock(to, reg) if to == successor => Some(vreg(reg)),
                    _ => None,
                })
            };
            problem.blocks.push(BlockInfo {
                insts: InstRange::new(first, regalloc2::Inst::new(problem.insts.len())),
                params: block.params.iter().copied().map(vreg).collect(),
                predecessors: Vec::new(),
                successors: block.successors().map(|to| Block::new(to.index())).collect(),
                arguments: block.successors().map(|to| passed_to(to).collect()).collect(),
            });
        }
        for (from, block) in function.blocks.iter().enumerate() {
            for to in block.successors() {
                problem.blocks[to.index()].predecessors.push(Block::new(from));
            }
        }
        Ok(problem)
    }

    /// The instruction of a number.
    pub fn inst(&self, inst: regalloc2::Inst) -> &'a ir::Inst {
        self.insts[inst.index()].inst
    }

    fn desc(&self, inst: regalloc2::Inst) -> InstrDesc<'a> {
        self.banks.target().instr(self.inst(inst).opcode)
    }
}

/// regalloc2 takes for granted that nothing is live into the entry block, and nothing leads to it.
fn check_entry(function: &ir::Function) -> Result<(), Unsupported> {
    let Some(entry) = function.blocks.first() else {
        return Err(Unsupported("a function with no blocks".into()));
    };
    if !entry.params.is_empty() {
        let repair = "let an instruction `Receive` each argument in its register";
        return Err(Unsupported(format!("parameters of the entry block: {repair}")));
    }
    if function.blocks.iter().flat_map(ir::BasicBlock::successors).any(|to| to.index() == 0) {
        return Err(Unsupported("a branch to the entry block: start with another block".into()));
    }
    Ok(())
}

impl regalloc2::Function for Problem<'_> {
    fn num_insts(&self) -> usize {
        self.insts.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn num_vregs(&self) -> usize {
        self.function.classes.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        self.blocks[block.index()].insts
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].params
    }

    fn branch_blockparams(&self, block: Block, _: regalloc2::Inst, successor: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments[successor]
    }

    fn is_ret(&self, inst: regalloc2::Inst) -> bool {
        self.desc(inst).is_return()
    }

    fn is_branch(&self, inst: regalloc2::Inst) -> bool {
        self.desc(inst).is_branch()
    }

    fn inst_operands(&self, inst: regalloc2::Inst) -> &[Operand] {
        &self.insts[inst.index()].operands
    }

    fn inst_clobbers(&self, inst: regalloc2::Inst) -> PRegSet {
        self.insts[inst.index()].clobbers
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
