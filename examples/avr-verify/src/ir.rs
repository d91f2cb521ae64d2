//! An IR that knows nothing of tdgen's buffers: an enum of instructions, and blocks with
//! parameters. Two traits let the verifier read it where it lies.

use tdgen::{Block, Opcode, Operand, PhysReg, Reg};

use crate::avr::op;

pub enum Inst {
    Constant { rd: Reg, value: u8 },
    Decrement { rd: Reg, src: Reg },
    AddWords { rd: Reg, src: Reg, rr: Reg },
    LoadWord { rd: Reg, pointer: Reg },
    LoadWordAndStep { rd: Reg, stepped: Reg, pointer: Reg },
    BranchIfNonZero(Edge),
    Jump(Edge),
    Return { value: Reg },
}

/// A way into a block, with the values for its parameters.
pub struct Edge {
    pub to: Block,
    pub args: Vec<Reg>,
}

pub struct BasicBlock {
    pub params: Vec<Reg>,
    pub insts: Vec<Inst>,
}

pub struct Function {
    pub name: &'static str,
    pub blocks: Vec<BasicBlock>,
}

impl tdgen::Inst for Inst {
    fn opcode(&self) -> Opcode {
        match self {
            Self::Constant { .. } => op::LDIRdK,
            Self::Decrement { .. } => op::DECRd,
            Self::AddWords { .. } => op::ADDWRdRr,
            Self::LoadWord { .. } => op::LDWRdPtr,
            Self::LoadWordAndStep { .. } => op::LDWRdPtrPi,
            Self::BranchIfNonZero(_) => op::BRNEk,
            Self::Jump(_) => op::RJMPk,
            Self::Return { .. } => op::RET,
        }
    }

    /// Only the order matters. Which are results, which are tied, and which instructions touch
    /// the flags, the verifier takes from the description.
    fn operands(&self, mut visit: impl FnMut(Operand)) {
        let mut regs = |regs: &[Reg]| regs.iter().for_each(|&reg| visit(Operand::reg(reg)));
        match *self {
            Self::Decrement { rd, src } => regs(&[rd, src]),
            Self::AddWords { rd, src, rr } => regs(&[rd, src, rr]),
            Self::LoadWord { rd, pointer } => regs(&[rd, pointer]),
            Self::LoadWordAndStep { rd, stepped, pointer } => regs(&[rd, stepped, pointer]),
            Self::Constant { rd, value } => {
                visit(Operand::reg(rd));
                visit(Operand::imm(value.into()));
            }
            Self::BranchIfNonZero(ref edge) | Self::Jump(ref edge) => {
                visit(Operand::block(edge.to));
                edge.args.iter().for_each(|&reg| visit(Operand::branch_arg(edge.to, reg)));
            }
            Self::Return { value } => visit(Operand::read(value).implicit()),
        }
    }
}

impl tdgen::Function for Function {
    fn blocks(&self) -> impl Iterator<Item = Block> {
        (0..self.blocks.len() as u32).map(Block::new)
    }

    fn insts(&self, block: Block) -> impl Iterator<Item = impl tdgen::Inst> {
        self.blocks[block.index()].insts.iter()
    }

    fn successors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.blocks[block.index()].insts.iter().filter_map(|inst| match inst {
            Inst::BranchIfNonZero(edge) | Inst::Jump(edge) => Some(edge.to),
            _ => None,
        })
    }

    fn block_params(&self, block: Block) -> impl Iterator<Item = Reg> {
        self.blocks[block.index()].params.iter().copied()
    }

    fn name(&self) -> &str {
        self.name
    }

    /// Nothing is live on entry but the parameters. Saying so has liveness checked.
    fn live_ins(&self, block: Block) -> Option<impl Iterator<Item = PhysReg>> {
        (block.index() == 0).then(std::iter::empty)
    }
}
