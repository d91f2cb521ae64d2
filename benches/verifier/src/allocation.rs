//! The allocation checker, beside regalloc2's own.

use backend::{problem::Problem, rewrite, wren_banks};
use regalloc2::{RegallocOptions, checker::Checker};
use tdgen::Verifier;

use crate::{measured, random};

mod wren {
    tdgen::include_target!("WrenFacts");
}

/// The example's random functions 0 to 19. Both checkers are charged by the allocated instructions.
pub fn check_allocations(uses_regalloc2: bool) -> usize {
    let (banks, verifier) = (wren_banks(), Verifier::new(&wren::TARGET));
    let env = banks.machine_env(backend::wren::mask::CSR);
    let mut handled = 0;
    for before in (0..20).map(random::function) {
        let problem = Problem::new(&before, &banks).unwrap();
        let solution = regalloc2::run(&problem, &env, &RegallocOptions::default()).unwrap();
        let after = rewrite::apply(&problem, &solution);
        measured(&mut || {
            if uses_regalloc2 {
                let mut checker = Checker::new(&problem, &env);
                checker.prepare(&solution);
                checker.run().unwrap();
            } else {
                verifier.verify_allocation(&before, &after).unwrap();
            }
        });
        handled += after.blocks.iter().map(|block| block.insts.len()).sum::<usize>();
    }
    handled
}
