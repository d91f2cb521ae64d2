//! Runs one case inside [`measured`], and prints how many machine instructions it handled. `count`
//! runs this under callgrind, and divides.

mod allocation;
#[path = "../../../examples/backend/tests/allocation/random.rs"]
mod random;

mod x64 {
    tdgen::include_target!("target");
}

use std::{env, hint::black_box, process::ExitCode};

use tdgen::{InstBuf, Operand, Verifier};
use x64::{TARGET, build, op, reg, typed};

const REPEATS: usize = 1000;

fn main() -> ExitCode {
    let case = env::args().nth(1).unwrap_or_default();
    let (target, (a, b)) = (black_box(&TARGET), (reg::RAX, reg::RCX));
    let (lax, strict) = (Verifier::new(target), Verifier::new(target).strict());
    let mut add = build::ADD64rr(a, a, b);
    let handled = match case.as_str() {
        "constructor" => repeat(|| {
            let (a, b) = black_box((a, b));
            black_box(&build::ADD64rr(a, a, b));
        }),
        "typed-constructor" => repeat(|| {
            let (a, b) = black_box((typed::class::GR64::RAX, typed::class::GR64::RCX));
            black_box(&typed::build::ADD64rr(a, a, b));
        }),
        "verify_inst" => repeat(|| lax.verify_inst(black_box(&add)).unwrap()),
        "verify_inst-strict" => repeat(|| strict.verify_inst(black_box(&add)).unwrap()),
        "new" => repeat(|| {
            let (desc, regs) = (target.instr(black_box(op::ADD64rr)), black_box([a, a, b]));
            black_box(&InstBuf::new(desc, regs.map(Operand::reg)).unwrap());
        }),
        "set_operand" => repeat(|| {
            black_box(&mut add).set_operand(target, black_box(2), black_box(b).into()).unwrap();
        }),
        "verify" => functions(&Verifier::new(&backend::wren::TARGET)),
        "verify-strict" => functions(&Verifier::new(&backend::wren::TARGET).strict()),
        "verify_allocation" => allocation::check_allocations(false),
        "regalloc2-checker" => allocation::check_allocations(true),
        _ => {
            eprintln!("there is no case `{case}`: run ./count for all of them");
            return ExitCode::FAILURE;
        }
    };
    println!("{handled}");
    ExitCode::SUCCESS
}

fn repeat(mut job: impl FnMut()) -> usize {
    measured(&mut || (0..REPEATS).for_each(|_| job()));
    REPEATS
}

/// Verifies the example's random functions 0 to 19, once allocated.
fn functions(verifier: &Verifier<'_>) -> usize {
    let allocate = |seed| backend::allocate(&random::function(seed)).unwrap();
    let functions: Vec<_> = (0..20).map(allocate).collect();
    measured(&mut || functions.iter().for_each(|function| verifier.verify(function).unwrap()));
    functions.iter().flat_map(|function| &function.blocks).map(|block| block.insts.len()).sum()
}

/// Callgrind counts only while this runs.
#[inline(never)]
fn measured(job: &mut dyn FnMut()) {
    black_box(job)();
}
