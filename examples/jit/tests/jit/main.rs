//! Random programs with more live values than registers. `JIT_SEEDS` sets how many are tried.

mod corrupt;
mod llvm_mc;
mod random;

use std::{array, collections::BTreeSet, env, ops::Range};

use jit::{
    allocate::allocate,
    frame::add_frame,
    interpret::interpret,
    language::{MEMORY_WORDS, Memory, Op, Program, Var},
    native::{CAN_RUN, Executable},
    select::select,
    x64::{TARGET, op},
};
use tdgen::{Function, Inst};

fn seeds(usual: u64) -> Range<u64> {
    0..env::var("JIT_SEEDS").map_or(usual, |count| count.parse().expect("JIT_SEEDS is a number"))
}

/// Whether some code gives the interpreter's results, and leaves the same in memory.
fn agrees(executable: &Executable, program: &Program) -> bool {
    [(0, 0), (3, -1), (i64::MIN, 17), (0x1234_5678_9abc, -77)].into_iter().all(|(a, b)| {
        let mut memory: Memory = array::from_fn(|index| (index as i64 - 9).wrapping_pow(11));
        let mut expected = memory;
        executable.call(&mut memory, a, b) == interpret(program, &mut expected, a, b)
            && memory == expected
    })
}

/// Compiling runs the strict checks and the allocation checker, which must accept it all.
#[test]
fn random_programs_pass_every_check_and_agree_with_the_interpreter() {
    for seed in seeds(40) {
        let program = random::program(seed);
        if CAN_RUN {
            let executable = jit::load(&program).unwrap_or_else(|it| panic!("seed {seed}: {it}"));
            assert!(agrees(&executable, &program), "seed {seed}");
        } else {
            jit::compile(&program).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        }
    }
}

#[test]
fn the_random_programs_spill_and_use_every_kind_of_instruction() {
    let mut opcodes = BTreeSet::new();
    for seed in 0..10 {
        let allocated = allocate(&select(&random::program(seed))).unwrap();
        assert!(allocated.spill_slots > 0, "seed {seed}");
        let function = add_frame(allocated);
        opcodes.extend(function.blocks().flat_map(|it| function.block(it)).map(Inst::opcode));
    }
    let real = TARGET.instrs().filter(|instr| !instr.is_pseudo()).map(|instr| instr.opcode());
    assert!(real.filter(|opcode| !opcodes.contains(opcode)).eq([op::ORri, op::XORri]));
}

#[test]
fn a_division_never_traps_and_another_processor_is_told_so() {
    for (op, results) in [(Op::Div, [0, i64::MIN, -3]), (Op::Rem, [0, 0, -1])] {
        match jit::load(&Program { body: Vec::new(), result: op.of(Var(0), Var(1)) }) {
            Ok(executable) => {
                let run = |(a, b)| executable.call(&mut [0; MEMORY_WORDS], a, b);
                assert_eq!([(5, 0), (i64::MIN, -1), (-7, 2)].map(run), results);
            }
            Err(error) => assert!(!CAN_RUN && error.to_string().contains("cannot run"), "{error}"),
        }
    }
}
