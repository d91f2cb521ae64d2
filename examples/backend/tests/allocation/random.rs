//! Random functions in SSA form, with branches, loops, calls, and more values than registers.

use std::mem;

use backend::{
    ir::{Arg, Function},
    wren::{
        TARGET,
        class::{FPR, GPR},
        mask, op, reg,
    },
};
use fastrand::Rng;
use tdgen::{Block, Opcode, RegClass, VirtReg};

const COMPUTING: [Opcode; 11] = [
    op::LI,
    op::ITOF,
    op::FTOI,
    op::FADD,
    op::ADD,
    op::SUB,
    op::SHL,
    op::MUL,
    op::MAC,
    op::DIV,
    op::LOADINC,
];

pub fn function(seed: u64) -> Function {
    let mut function = Function { name: format!("seed_{seed}"), ..Function::default() };
    let block = function.new_block();
    let mut builder = Builder { rng: Rng::with_seed(seed), function, block, values: Vec::new() };
    let arguments = [(GPR, reg::R0), (GPR, reg::R1), (FPR, reg::F0)]
        .map(|(class, at)| Arg::Receive(builder.define(class).into(), at));
    builder.push(op::ENTER, arguments);
    builder.statements(30, 2);
    let result = Arg::Pass(builder.pick(GPR).into(), reg::R0);
    builder.push(op::RET, [result]);
    builder.function
}

struct Builder {
    rng: Rng,
    function: Function,
    block: Block,
    /// Those whose defs dominate the end of `block`.
    values: Vec<VirtReg>,
}

impl Builder {
    fn statements(&mut self, count: usize, depth: usize) {
        for _ in 0..count {
            match self.rng.u32(0..20) {
                0 if depth > 0 => self.diamond(depth - 1),
                1 if depth > 0 => self.repeat(depth - 1),
                2 | 3 => self.call(),
                _ => self.compute(),
            }
        }
    }

    /// Fills in an instruction from its descriptor.
    fn compute(&mut self) {
        let opcode = self.rng.choice(COMPUTING).unwrap();
        let mut args = Vec::new();
        // The inputs come first, or they could be the results.
        for slot in TARGET.instr(opcode).operands().rev() {
            args.push(match slot.reg_class() {
                Some(class) if slot.is_def() => self.define(class).into(),
                Some(class) => self.pick(class).into(),
                None => Arg::Imm(self.rng.i64(..)),
            });
        }
        self.push(opcode, args.into_iter().rev());
    }

    fn call(&mut self) {
        let mut args = vec![Arg::Callee(self.rng.u32(0..4)), Arg::Mask(mask::CSR)];
        let places = [(GPR, reg::R0), (GPR, reg::R1), (FPR, reg::F0), (GPR, reg::R2)];
        for (class, at) in places.into_iter().take(self.rng.usize(0..=places.len())) {
            args.push(Arg::Pass(self.pick(class).into(), at));
        }
        let (class, at) = if self.rng.bool() { (GPR, reg::R0) } else { (FPR, reg::F0) };
        args.push(Arg::Receive(self.define(class).into(), at));
        self.push(op::CALL, args);
    }

    fn diamond(&mut self, depth: usize) {
        let fork = self.branch();
        let dominating = self.values.clone();
        let ends = [(); 2].map(|()| {
            self.enter_arm(fork);
            self.statements(4, depth);
            (self.block, mem::replace(&mut self.values, dominating.clone()))
        });
        let (join, params) = self.block_with_params();
        for end in ends {
            (self.block, self.values) = end;
            self.jump(join);
        }
        (self.block, self.values) = (join, [dominating, params].concat());
    }

    fn repeat(&mut self, depth: usize) {
        let (head, params) = self.block_with_params();
        self.jump(head);
        self.block = head;
        self.values.extend(params);
        self.statements(6, depth);
        // regalloc2 needs a block on the back edge, to put moves in.
        let fork = self.branch();
        self.enter_arm(fork);
        self.jump(head);
        self.enter_arm(fork);
    }

    /// Ends the block with a branch, whose two targets are yet to come.
    fn branch(&mut self) -> Block {
        let tested = self.pick(GPR).into();
        self.push(op::BRZ, [tested]);
        self.block
    }

    /// Making each block this late keeps them in reverse post-order. In another order, regalloc2's
    /// checker raises false alarms.
    fn enter_arm(&mut self, fork: Block) {
        self.block = self.function.new_block();
        let branch = self.function.blocks[fork.index()].insts.last_mut().unwrap();
        branch.args.push(Arg::Block(self.block));
    }

    fn jump(&mut self, to: Block) {
        let mut args = vec![Arg::Block(to)];
        for param in self.function.blocks[to.index()].params.clone() {
            args.push(Arg::ToBlock(to, self.pick(self.function.classes[param.index()])));
        }
        self.push(op::JMP, args);
    }

    fn block_with_params(&mut self) -> (Block, Vec<VirtReg>) {
        let block = self.function.new_block();
        let classes = [GPR, FPR, GPR, GPR].into_iter().take(self.rng.usize(0..=4));
        (block, classes.map(|class| self.function.new_param(block, class)).collect())
    }

    fn define(&mut self, class: RegClass) -> VirtReg {
        let value = self.function.new_reg(bank(class));
        self.values.push(value);
        value
    }

    fn pick(&mut self, class: RegClass) -> VirtReg {
        let suits = |value: &VirtReg| self.function.classes[value.index()] == bank(class);
        let suitable: Vec<_> = self.values.iter().copied().filter(suits).collect();
        self.rng.choice(suitable).expect("the arguments include one of each bank")
    }

    fn push(&mut self, opcode: Opcode, args: impl IntoIterator<Item = Arg>) {
        self.function.push(self.block, opcode, args);
    }
}

fn bank(class: RegClass) -> RegClass {
    if class == FPR { FPR } else { GPR }
}
