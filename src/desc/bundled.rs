//! Ready-made tables for four instruction sets. Needs the feature `bundled`, and no build script.
//!
//! Each module holds what [`include_target!`](crate::include_target) gives, constructors included.
//! Names and the order of operands are LLVM's, so MIR carries over.
//!
//! ```
//! use tdgen::bundled::bpf::{TARGET, build, reg};
//!
//! // An addition overwrites its left operand.
//! let verifier = tdgen::Verifier::new(&TARGET);
//! assert!(verifier.verify_inst(&build::ADD_ri(reg::R1, reg::R1, 8)).is_ok());
//! assert!(verifier.verify_inst(&build::ADD_ri(reg::R1, reg::R2, 8)).is_err());
//! ```

/// AVR: the whole instruction set, with register pairs and the pseudo-instructions for words.
pub mod avr {
    use crate as __tdgen;
    include!("../../generated/targets/avr.rs");
}

/// eBPF up to version 4, with 32-bit sub-registers, atomics and CO-RE relocations.
pub mod bpf {
    use crate as __tdgen;
    include!("../../generated/targets/bpf.rs");
}

/// A part of 64-bit PowerPC: the loads and stores with their update forms, the VSX multiply-adds,
/// and enough besides to write a function.
pub mod ppc {
    use crate as __tdgen;
    include!("../../generated/targets/ppc.rs");
}

/// RISC-V: RV64IM, with the pseudo-instructions for calls, jumps and addresses.
pub mod riscv {
    use crate as __tdgen;
    include!("../../generated/targets/riscv.rs");
}
