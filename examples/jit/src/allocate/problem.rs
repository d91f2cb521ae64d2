//! A whole function in regalloc2's terms, which wants slices of its own types.

use std::collections::BTreeMap;

use regalloc2::{Block, InstRange, Operand, PRegSet, RegClass as Bank, VReg};
use tdgen::{Function, FunctionBuf, Inst, InstBuf, InstrDesc, Reg, VirtReg};

use super::constraints;
use crate::x64::{TARGET, op};

pub struct Problem<'a> {
    blocks: Vec<BlockInfo>,
    steps: Vec<Step<'a>>,
    num_vregs: usize,
}

struct BlockInfo {
    steps: InstRange,
    params: Vec<VReg>,
    predecessors: Vec<Block>,
    successors: Vec<Block>,
    /// What it passes on. A block that passes anything has one successor.
    arguments: Vec<VReg>,
}

/// What regalloc2 takes for one instruction. A block's terminators are one step, so that it puts no
/// move between them. Only the last of them may have registers.
pub struct Step<'a> {
    pub leading: &'a [InstBuf],
    pub last: &'a InstBuf,
    operands: Vec<Operand>,
    clobbers: PRegSet,
}

impl<'a> Problem<'a> {
    pub fn new(function: &'a FunctionBuf) -> Self {
        // regalloc2 makes what moves it needs, so a copy is only another name for its source.
        let sources = sources_of_copies(function);
        let vreg = |reg: VirtReg| VReg::new(sources.get(&reg).unwrap_or(&reg).index(), Bank::Int);

        let (mut blocks, mut steps) = (Vec::new(), Vec::new());
        for block in function.blocks() {
            let (insts, first) = (function.block(block), regalloc2::Inst::new(steps.len()));
            let runs = insts.chunk_by(|inst, _| descriptor(inst).is_terminator());
            for (last, leading) in runs.filter_map(<[InstBuf]>::split_last) {
                if last.opcode() != op::COPY {
                    let operands = constraints::operands(last, vreg);
                    let clobbers = constraints::clobbers(last, &operands);
                    steps.push(Step { leading, last, operands, clobbers });
                }
            }
            let operands = insts.last().into_iter().flat_map(InstBuf::as_slice);
            let arguments =
                operands.filter(|it| it.passed_to().is_some()).filter_map(|it| it.as_reg());
            blocks.push(BlockInfo {
                steps: InstRange::new(first, regalloc2::Inst::new(steps.len())),
                params: function.block_params(block).map(virt).map(vreg).collect(),
                predecessors: Vec::new(),
                successors: function.successors(block).map(|to| Block::new(to.index())).collect(),
                arguments: arguments.map(virt).map(vreg).collect(),
            });
        }
        for from in function.blocks() {
            for to in function.successors(from) {
                blocks[to.index()].predecessors.push(Block::new(from.index()));
            }
        }
        let num_vregs = (0..).map_while(|number| function.reg_class(VirtReg::new(number))).count();
        Self { blocks, steps, num_vregs }
    }

    pub fn step(&self, at: regalloc2::Inst) -> &Step<'a> {
        &self.steps[at.index()]
    }
}

/// `select` never copies a copy, so one look-up leads to the value.
fn sources_of_copies(function: &FunctionBuf) -> BTreeMap<VirtReg, VirtReg> {
    let insts = function.blocks().flat_map(|block| function.block(block));
    let ends = |copy: &InstBuf| match copy.as_slice() {
        [to, from] => Some((virt(to.as_reg()?), virt(from.as_reg()?))),
        _ => None,
    };
    insts.filter(|inst| inst.opcode() == op::COPY).filter_map(ends).collect()
}

fn virt(reg: Reg) -> VirtReg {
    let Reg::Virt(reg) = reg else { unreachable!("`select` fixes a register by its class") };
    reg
}

fn descriptor(inst: &InstBuf) -> InstrDesc<'static> {
    TARGET.instr(inst.opcode())
}

impl regalloc2::Function for Problem<'_> {
    fn num_insts(&self) -> usize {
        self.steps.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn num_vregs(&self) -> usize {
        self.num_vregs
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        self.blocks[block.index()].steps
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

    fn branch_blockparams(&self, block: Block, _: regalloc2::Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }

    fn is_ret(&self, at: regalloc2::Inst) -> bool {
        descriptor(self.step(at).last).is_return()
    }

    fn is_branch(&self, at: regalloc2::Inst) -> bool {
        descriptor(self.step(at).last).is_branch()
    }

    fn inst_operands(&self, at: regalloc2::Inst) -> &[Operand] {
        &self.step(at).operands
    }

    fn inst_clobbers(&self, at: regalloc2::Inst) -> PRegSet {
        self.step(at).clobbers
    }

    fn spillslot_size(&self, _: Bank) -> usize {
        1
    }
}
