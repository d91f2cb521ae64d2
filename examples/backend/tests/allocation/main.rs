//! Random functions under register pressure: three independent judges accept each allocation, and
//! tdgen's verifier refuses it once it has been corrupted.

mod corrupt;
mod entry;
mod random;
mod simulate;
mod unsupported;

use backend::{
    problem::Problem,
    rewrite,
    wren::{TARGET, class, mask, op},
    wren_banks,
};
use regalloc2::{RegallocOptions, checker::Checker};
use tdgen::Verifier;

const SEEDS: u64 = 200;

#[test]
fn allocations_satisfy_both_checkers_and_compute_the_same() {
    let (banks, verifier) = (wren_banks(), Verifier::new(&TARGET));
    let env = banks.machine_env(mask::CSR);
    let options = RegallocOptions { validate_ssa: true, ..RegallocOptions::default() };
    let mut spilling = 0;
    for seed in 0..SEEDS {
        let before = random::function(seed);
        verifier.verify(&before).unwrap_or_else(|findings| panic!("seed {seed}: {findings}"));

        let problem = Problem::new(&before, &banks).unwrap();
        let solution = regalloc2::run(&problem, &env, &options).unwrap();
        let mut checker = Checker::new(&problem, &env);
        checker.prepare(&solution);
        checker.run().unwrap_or_else(|errors| panic!("seed {seed}: {errors:?}"));

        let after = rewrite::apply(&problem, &solution);
        verifier.verify(&after).unwrap_or_else(|findings| panic!("seed {seed}: {findings}"));
        assert_eq!(simulate::trace(&before), simulate::trace(&after), "seed {seed}");
        spilling += u64::from(solution.num_spillslots > 0);
    }
    assert!(spilling > SEEDS * 9 / 10, "only {spilling} functions were under pressure");
}

#[test]
fn the_random_functions_use_every_kind_of_constraint() {
    let functions: Vec<_> = (0..10).map(random::function).collect();
    let insts = || functions.iter().flat_map(|f| &f.blocks).flat_map(|block| &block.insts);
    for opcode in [op::ADD, op::SHL, op::MUL, op::MAC, op::DIV, op::LOADINC, op::CALL, op::BRZ] {
        assert!(insts().any(|inst| inst.opcode == opcode), "no {:?}", TARGET.instr(opcode));
    }
}

#[test]
fn a_value_of_the_wrong_bank_is_refused_before_allocation() {
    let mut function = random::function(0);
    function.classes.fill(class::GPR);
    let error = backend::allocate(&function).unwrap_err().to_string();
    assert!(error.starts_with("error[vreg-class]"), "{error}");
}

#[test]
fn the_verifier_refuses_each_corrupted_allocation() {
    let verifier = Verifier::new(&TARGET);
    let allocated: Vec<_> =
        (0..SEEDS).map(|seed| backend::allocate(&random::function(seed)).unwrap()).collect();
    for (code, corruption) in corrupt::ALL {
        let mut tried = 0;
        for (seed, function) in (0..).zip(&allocated) {
            let Some((broken, block, index)) = corrupt::somewhere(function, corruption, seed)
            else {
                continue;
            };
            let Err(findings) = verifier.verify(&broken) else {
                panic!("seed {seed}: no {code} in\n{}", tdgen::to_mir(&TARGET, &broken));
            };
            let expected = (code, Some(block), Some(index));
            let mut found = findings.iter().map(|it| (it.code(), it.block(), it.inst_index()));
            assert!(found.any(|it| it == expected), "seed {seed}: no {expected:?} in {findings}");
            tried += 1;
        }
        assert!(tried > SEEDS / 2, "{code} was tried on only {tried} functions");
    }
}
