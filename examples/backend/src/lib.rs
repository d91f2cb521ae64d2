//! The last stage of a compiler for an imaginary machine: verify, allocate registers, verify again.
//!
//! | Module | Job |
//! |---|---|
//! | [`ir`] | the back end's own instructions, and how tdgen's verifier reads them |
//! | [`banks`] | tdgen's registers and classes in regalloc2's terms |
//! | [`constraints`] | tdgen's operand descriptors in regalloc2's terms |
//! | [`problem`] | a whole function in regalloc2's terms |
//! | [`rewrite`] | regalloc2's answer, applied to the function |
//!
//! Only [`rewrite`] names an opcode. A new instruction needs nothing but a line in `td/Wren.td`.

pub mod banks;
pub mod constraints;
pub mod ir;
pub mod problem;
pub mod rewrite;

/// The tables that `build.rs` made from `td/Wren.td`.
pub mod wren {
    tdgen::include_target!("Wren");
}

use std::error::Error;

use banks::Banks;
use problem::Problem;

/// Gives a function in SSA form its physical registers.
///
/// # Errors
/// If the function is not valid before or after, or cannot be allocated.
pub fn allocate(function: &ir::Function) -> Result<ir::Function, Box<dyn Error>> {
    let verifier = tdgen::Verifier::new(&wren::TARGET);
    verifier.verify(function)?;

    let banks = wren_banks();
    let problem = Problem::new(function, &banks)?;
    let options = regalloc2::RegallocOptions::default();
    let solution = regalloc2::run(&problem, &banks.machine_env(wren::mask::CSR), &options)?;
    let allocated = rewrite::apply(&problem, &solution);

    verifier.verify(&allocated)?;
    Ok(allocated)
}

/// Wren's two banks of registers.
pub fn wren_banks() -> Banks<'static> {
    Banks::new(&wren::TARGET, &[wren::class::GPR, wren::class::FPR])
        .expect("GPR and FPR are small and share no register")
}
