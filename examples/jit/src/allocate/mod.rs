//! Register allocation by regalloc2. Every constraint comes from the descriptors, so a new
//! instruction needs no change here.

mod constraints;
mod problem;
mod registers;
mod rewrite;

use regalloc2::RegallocOptions;
use tdgen::FunctionBuf;

use crate::Error;
use problem::Problem;

/// A function with physical registers, which has no stack frame yet.
#[derive(Clone)]
pub struct Allocated {
    pub function: FunctionBuf,
    /// How many words it spills to, from the stack pointer upwards.
    pub spill_slots: usize,
}

/// Takes a verified function in SSA form, with no critical edge.
///
/// # Errors
/// If regalloc2 finds no allocation, or one that is not valid.
pub fn allocate(function: &FunctionBuf) -> Result<Allocated, Error> {
    let problem = Problem::new(function);
    let solution =
        regalloc2::run(&problem, &registers::machine_env(), &RegallocOptions::default())?;
    let function = rewrite::apply(function, &problem, &solution)?;
    Ok(Allocated { function, spill_slots: solution.num_spillslots })
}
