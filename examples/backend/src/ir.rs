//! The back end's own instructions and functions. tdgen's verifier reads them in place.

use tdgen::{Block, Opcode, Operand, PhysReg, Reg, RegClass, RegMask, VirtReg};

/// An opcode, then the operands that its descriptor lists, then any that only this use of it has.
#[derive(Clone, Debug)]
pub struct Inst {
    pub opcode: Opcode,
    pub args: Vec<Arg>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arg {
    /// Whether it is read or written, tied or early-clobbered, is for the descriptor to say.
    Reg(Reg),
    Imm(i64),
    Block(Block),
    Slot(u32),
    Callee(u32),
    /// The registers that survive this call.
    Mask(RegMask),
    /// A value that the calling convention wants in a certain register.
    Pass(Reg, PhysReg),
    /// A value that the calling convention delivers in a certain register.
    Receive(Reg, PhysReg),
    /// The value for a successor's next parameter.
    ToBlock(Block, VirtReg),
}

impl From<VirtReg> for Arg {
    fn from(reg: VirtReg) -> Self {
        Self::Reg(reg.into())
    }
}

impl From<PhysReg> for Arg {
    fn from(reg: PhysReg) -> Self {
        Self::Reg(reg.into())
    }
}

impl Inst {
    pub fn new(opcode: Opcode, args: impl IntoIterator<Item = Arg>) -> Self {
        Self { opcode, args: args.into_iter().collect() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct BasicBlock {
    pub params: Vec<VirtReg>,
    pub insts: Vec<Inst>,
}

impl BasicBlock {
    /// The blocks that its last instruction names.
    pub fn successors(&self) -> impl Iterator<Item = Block> {
        let args = self.insts.last().into_iter().flat_map(|inst| &inst.args);
        args.filter_map(|arg| match *arg {
            Arg::Block(block) => Some(block),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    pub blocks: Vec<BasicBlock>,
    /// The class of each virtual register.
    pub classes: Vec<RegClass>,
    /// The physical registers that hold a value on entry.
    pub live_ins: Vec<PhysReg>,
}

impl Function {
    pub fn new_block(&mut self) -> Block {
        self.blocks.push(BasicBlock::default());
        Block::new(self.blocks.len() as u32 - 1)
    }

    pub fn new_reg(&mut self, class: RegClass) -> VirtReg {
        self.classes.push(class);
        VirtReg::new(self.classes.len() as u32 - 1)
    }

    pub fn new_param(&mut self, block: Block, class: RegClass) -> VirtReg {
        let reg = self.new_reg(class);
        self.blocks[block.index()].params.push(reg);
        reg
    }

    pub fn push(&mut self, block: Block, opcode: Opcode, args: impl IntoIterator<Item = Arg>) {
        self.blocks[block.index()].insts.push(Inst::new(opcode, args));
    }
}

impl tdgen::Inst for Inst {
    fn opcode(&self) -> Opcode {
        self.opcode
    }

    fn operands(&self, mut visit: impl FnMut(Operand)) {
        for &arg in &self.args {
            visit(match arg {
                Arg::Reg(reg) => Operand::reg(reg),
                Arg::Imm(value) => Operand::imm(value),
                Arg::Block(block) => Operand::block(block),
                Arg::Slot(slot) => Operand::frame_index(slot),
                Arg::Callee(number) => Operand::symbol(number),
                Arg::Mask(mask) => Operand::reg_mask(mask),
                Arg::Pass(reg, _) => Operand::read(reg).implicit(),
                Arg::Receive(reg, _) => Operand::def(reg).implicit(),
                Arg::ToBlock(block, reg) => Operand::branch_arg(block, reg),
            });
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
        self.blocks[block.index()].successors()
    }

    fn block_params(&self, block: Block) -> impl Iterator<Item = Reg> {
        self.blocks[block.index()].params.iter().map(|&reg| reg.into())
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn reg_class(&self, reg: VirtReg) -> Option<RegClass> {
        self.classes.get(reg.index()).copied()
    }

    /// Only the entry's are stated. The verifier works out the others.
    fn live_ins(&self, block: Block) -> Option<impl Iterator<Item = PhysReg>> {
        (block.index() == 0).then(|| self.live_ins.iter().copied())
    }

    /// Where an operand needs one fixed register of the bank, regalloc2 copies the value there.
    fn classes_are_banks(&self) -> bool {
        true
    }

    fn is_ssa(&self) -> bool {
        true
    }
}
