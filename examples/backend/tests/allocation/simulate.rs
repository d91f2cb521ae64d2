//! Runs a function on symbolic values, before or after allocation.
//!
//! regalloc2's checker judges its answer, and tdgen's verifier the form of the rewritten code.
//! This judges the code's meaning. Each result is a hash of its opcode and inputs, so two runs
//! leave the same trace only if every instruction got the same values.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use backend::{
    ir::{Arg, Function, Inst},
    wren::{TARGET, mask, op},
};
use tdgen::{Block, Reg};

/// Enough for most functions to return, and an end to those that loop for ever.
const STEPS: usize = 500;

pub fn trace(function: &Function) -> Vec<u64> {
    let callers = || TARGET.mask(mask::CSR).saved().map(|reg| (Reg::from(reg), hash(reg)));
    let mut machine = Machine { regs: callers().collect(), ..Machine::default() };
    let mut next = Some(Block::new(0));
    while let Some(block) = next.filter(|_| machine.trace.len() < STEPS) {
        let insts = &function.blocks[block.index()].insts;
        insts.iter().for_each(|inst| machine.run(inst));
        next = machine.follow(function, block);
    }
    if next.is_none() {
        assert!(callers().all(|(reg, value)| machine.regs.get(&reg) == Some(&value)));
    }
    machine.trace
}

#[derive(Default)]
struct Machine {
    regs: HashMap<Reg, u64>,
    slots: HashMap<u32, u64>,
    trace: Vec<u64>,
}

impl Machine {
    fn run(&mut self, inst: &Inst) {
        match (inst.opcode, inst.args.as_slice()) {
            (op::MOV | op::FMOV, &[Arg::Reg(to), Arg::Reg(from)]) => {
                self.regs.insert(to, self.regs[&from]);
            }
            (op::SPILL | op::FSPILL, &[Arg::Reg(from), Arg::Slot(to)]) => {
                self.slots.insert(to, self.regs[&from]);
            }
            (op::RELOAD | op::FRELOAD, &[Arg::Reg(to), Arg::Slot(from)]) => {
                self.regs.insert(to, self.slots[&from]);
            }
            _ => self.compute(inst),
        }
    }

    fn compute(&mut self, inst: &Inst) {
        let desc = TARGET.instr(inst.opcode);
        let (mut inputs, mut results) = (Vec::new(), Vec::new());
        let mut lost: Vec<_> = desc.implicit_defs().collect();
        for (position, &arg) in inst.args.iter().enumerate() {
            match arg {
                Arg::Reg(reg) if position < desc.num_defs() => results.push(reg),
                Arg::Receive(reg @ Reg::Virt(_), _) => results.push(reg),
                Arg::Receive(_, at) => results.push(at.into()),
                Arg::Reg(reg) | Arg::Pass(reg @ Reg::Virt(_), _) => inputs.push(self.regs[&reg]),
                Arg::Pass(_, at) => inputs.push(self.regs[&at.into()]),
                Arg::Imm(value) => inputs.push(hash(value)),
                Arg::Mask(mask) => {
                    let all = TARGET.regs().map(|reg| reg.id());
                    lost.extend(all.filter(|&reg| !TARGET.mask(mask).preserves(reg)));
                }
                _ => {}
            }
        }
        let value = hash((inst.opcode, inputs, self.trace.len()));
        self.trace.push(value);
        for reg in lost {
            self.regs.remove(&reg.into());
        }
        self.regs.extend(results.into_iter().zip(0..).map(|(reg, n)| (reg, hash((value, n)))));
    }

    /// Picks the next block by the last value, and passes it its arguments.
    fn follow(&mut self, function: &Function, from: Block) -> Option<Block> {
        let from = &function.blocks[from.index()];
        let choice = self.trace.last()?.checked_rem(from.successors().count() as u64)?;
        let to = from.successors().nth(choice as usize)?;
        let passed = from.insts.last()?.args.iter().filter_map(|arg| match *arg {
            Arg::ToBlock(_, reg) => Some(self.regs[&reg.into()]),
            _ => None,
        });
        let passed: Vec<_> = passed.collect();
        let params = function.blocks[to.index()].params.iter().map(|&reg| Reg::from(reg));
        self.regs.extend(params.zip(passed));
        Some(to)
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
