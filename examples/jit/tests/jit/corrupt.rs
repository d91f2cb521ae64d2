//! Plants the mistakes of a register allocator. What the checks let pass is run, and must be harmless.

use fastrand::Rng;
use jit::{
    allocate::allocate,
    encode::encode,
    frame::add_frame,
    native::{CAN_RUN, Executable},
    select::select,
    x64::{
        TARGET, op,
        typed::{Instr, build, class::GR64, mem},
    },
};
use tdgen::{Block, Check, Function, FunctionBuf, Inst, InstBuf, Reg, Verifier};

use crate::{agrees, random, seeds};

/// `None` if it found nothing to change.
type Corruption = fn(&mut FunctionBuf, &mut Rng) -> Option<()>;

const CORRUPTIONS: [(&str, Corruption); 8] = [
    ("a register swapped", swap_register),
    ("a spill dropped", |function, rng| drop_one(function, rng, is_spill)),
    ("a reload dropped", |function, rng| drop_one(function, rng, is_reload)),
    ("a move dropped", |function, rng| drop_one(function, rng, |it| it.opcode() == op::MOVrr)),
    ("a move reversed", reverse_move),
    ("a slot shared", share_slot),
    ("another slot reloaded", reload_other_slot),
    ("two instructions exchanged", exchange_neighbours),
];

#[test]
fn each_corruption_that_changes_a_result_is_flagged() {
    let verifier = Verifier::new(&TARGET).strict();
    let (mut flagged, mut passed) = ([0; CORRUPTIONS.len()], 0);
    for seed in seeds(15) {
        let (program, rng) = (random::program(seed), &mut Rng::with_seed(seed));
        let before = select(&program);
        let allocated = allocate(&before).unwrap();
        for (&(name, corrupt), flagged) in CORRUPTIONS.iter().zip(&mut flagged) {
            let mut after = allocated.clone();
            if corrupt(&mut after.function, rng).is_none() {
                continue;
            }
            let framed = add_frame(after.clone());
            let verdict = verifier.verify_allocation(&before, &after.function);
            if verdict.and_then(|()| verifier.verify(&framed)).is_err() {
                *flagged += 1;
                continue;
            }
            passed += 1;
            if CAN_RUN {
                // SAFETY: the checks find it to be the same function. If they are wrong, a crash is
                // one more way for this test to fail.
                let executable = unsafe { Executable::new(&encode(&framed).unwrap()) }.unwrap();
                assert!(agrees(&executable, &program), "seed {seed}: {name}, and not flagged");
            }
        }
    }
    println!("flagged: {flagged:?}; passed, and harmless: {passed}");
    assert!(flagged.iter().all(|&count| count > 0) && passed > 0);
}

#[test]
fn a_forgotten_save_is_flagged() {
    let verifier = Verifier::new(&TARGET).strict();
    for seed in 0..10 {
        let mut function = add_frame(allocate(&select(&random::program(seed))).unwrap());
        let (block, at) =
            find(&function, &mut Rng::with_seed(seed), |it| it.opcode() == op::PUSH).unwrap();
        let Some(Instr::PUSH { value }) = Instr::from_inst(&function.block(block)[at]) else {
            unreachable!()
        };
        let forgotten = [build::PUSH(value), build::POP(value)].map(InstBuf::from);
        for block in function.blocks().collect::<Vec<_>>() {
            function.insts_mut(block).retain(|inst| !forgotten.contains(inst));
        }
        let findings = verifier.verify(&function).unwrap_err();
        assert!(findings.contains(Check::CalleeSavedClobbered), "seed {seed}: {findings}");
    }
}

/// Gives one operand, and any that is tied to it, another register that the allocator could choose.
fn swap_register(function: &mut FunctionBuf, rng: &mut Rng) -> Option<()> {
    let (block, at) = find(function, rng, |_| true)?;
    let inst = &mut function.insts_mut(block)[at];
    let (desc, mut operands) = (TARGET.instr(inst.opcode()), inst.as_slice().to_vec());
    let slot =
        rng.choice(desc.operands().filter(|it| it.reg_class().is_some()).collect::<Vec<_>>())?;
    let reserved: Vec<_> = Verifier::new(&TARGET).reserved().collect();
    let Reg::Phys(old) = operands[slot.index()].as_reg()? else { return None };
    let others = TARGET.class(slot.reg_class()?).members().filter(|&reg| reg != old);
    let new = rng.choice(others.filter(|reg| !reserved.contains(reg)).collect::<Vec<_>>())?;
    for index in [slot.index()].into_iter().chain(slot.tied_to()) {
        operands[index] = new.into();
    }
    *inst = InstBuf::new(desc, operands).ok()?;
    Some(())
}

fn drop_one(function: &mut FunctionBuf, rng: &mut Rng, test: fn(&InstBuf) -> bool) -> Option<()> {
    let (block, at) = find(function, rng, test)?;
    function.insts_mut(block).remove(at);
    Some(())
}

fn reverse_move(function: &mut FunctionBuf, rng: &mut Rng) -> Option<()> {
    let (block, at) = find(function, rng, |inst| inst.opcode() == op::MOVrr)?;
    let inst = &mut function.insts_mut(block)[at];
    let Instr::MOVrr { dst, src } = Instr::from_inst(inst)? else { return None };
    *inst = build::MOVrr(src, dst).into();
    Some(())
}

/// All that one slot held goes to another.
fn share_slot(function: &mut FunctionBuf, rng: &mut Rng) -> Option<()> {
    let (old, new) = (some_slot(function, rng)?, some_slot(function, rng)?);
    for block in function.blocks().collect::<Vec<_>>() {
        let insts = function.insts_mut(block).iter_mut();
        insts.filter(|inst| slot_of(inst) == Some(old)).for_each(|inst| set_slot(inst, new));
    }
    (old != new).then_some(())
}

fn reload_other_slot(function: &mut FunctionBuf, rng: &mut Rng) -> Option<()> {
    let ((block, at), new) = (find(function, rng, is_reload)?, some_slot(function, rng)?);
    let inst = &mut function.insts_mut(block)[at];
    let old = slot_of(inst)?;
    set_slot(inst, new);
    (old != new).then_some(())
}

fn exchange_neighbours(function: &mut FunctionBuf, rng: &mut Rng) -> Option<()> {
    let (block, at) = find(function, rng, |inst| !TARGET.instr(inst.opcode()).is_terminator())?;
    function.insts_mut(block).swap(at, at + 1);
    Some(())
}

/// The place of a random instruction that passes a test.
fn find(
    function: &FunctionBuf,
    rng: &mut Rng,
    test: fn(&InstBuf) -> bool,
) -> Option<(Block, usize)> {
    let mut places = Vec::new();
    for block in function.blocks() {
        let insts = function.block(block).iter().enumerate();
        places.extend(insts.filter(|(_, inst)| test(inst)).map(|(at, _)| (block, at)));
    }
    rng.choice(places)
}

fn some_slot(function: &FunctionBuf, rng: &mut Rng) -> Option<mem> {
    let (block, at) = find(function, rng, is_spill)?;
    slot_of(&function.block(block)[at])
}

fn is_spill(inst: &InstBuf) -> bool {
    inst.opcode() == op::STORE && slot_of(inst).is_some()
}

fn is_reload(inst: &InstBuf) -> bool {
    inst.opcode() == op::LOAD && slot_of(inst).is_some()
}

fn slot_of(inst: &InstBuf) -> Option<mem> {
    match Instr::from_inst(inst)? {
        Instr::LOAD { at, .. } | Instr::STORE { at, .. } if at.base == GR64::RSP => Some(at),
        _ => None,
    }
}

fn set_slot(inst: &mut InstBuf, slot: mem) {
    let position = TARGET.instr(inst.opcode()).operand_named("at.disp").unwrap().index();
    inst.set_operand(&TARGET, position, slot.disp.into()).unwrap();
}
