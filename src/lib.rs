//! A TableGen compiler: instruction tables, constraint errors and a machine-code verifier.
//!
//! 1. Describe a machine's registers and instructions in a `.td` file.
//! 2. Compile it in `build.rs` with [`Compiler`], which refuses illegal operand constraints.
//! 3. Bring the tables in with [`include_target!`], and read them through [`Target`].
//! 4. Check machine code against them with [`Verifier`]: your own types through [`Inst`] and
//!    [`Function`], or the ready-made [`InstBuf`] and [`FunctionBuf`].
//!
//! ```toml
//! [dependencies]
//! tdgen = { version = "0.1", default-features = false }
//!
//! [build-dependencies]
//! tdgen = { version = "0.1", default-features = false, features = ["build"] }
//! ```
//!
//! With no feature the crate is `no_std`, needs `alloc`, and has no dependency.
//!
//! | Feature | Adds |
//! |---|---|
//! | `build` | [`Compiler`], and [`Records`] for generators of your own |
//! | `mir` | the reader of MIR text |
//! | `json` | [`Target::write_json`] |
//! | `bundled` | the tables of AVR, BPF, PowerPC and RISC-V |
//! | `cli` (default) | the `tdgen` command, and all of the above |
//!
//! The README has a whole crate, and leads to the manual in `docs/`.

#![no_std]
// The stages share helpers, so only a build with every feature can tell what is unused.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, rustdoc::broken_intra_doc_links)
)]

extern crate alloc;
#[cfg(any(test, feature = "build", feature = "mir", feature = "json"))]
extern crate std;

mod diag;

#[cfg(any(feature = "build", feature = "mir"))]
mod hash;

#[cfg(feature = "build")]
mod lang;

#[cfg(feature = "build")]
mod prelude;

#[cfg(any(feature = "build", feature = "mir"))]
mod render;

#[cfg(feature = "build")]
mod compiler;
#[cfg(feature = "build")]
pub use {
    compiler::{Compiler, Dag, Error, FromValue, Record, Records, Value},
    emit::FieldType,
};

mod include;

#[cfg(feature = "bundled")]
pub mod bundled;
#[doc(hidden)]
pub use include::v1 as __v1;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub use cli::run_command_line;

mod desc;
pub use desc::{
    HwMode, InstrDesc, Mapping, MappingDesc, Opcode, OperandDesc, PhysReg, RegBank, RegBankDesc,
    RegClass, RegClassDesc, RegDesc, RegMask, RegMaskDesc, SubRegIndex, SubRegIndexDesc, Target,
};

#[cfg(feature = "build")]
mod check;
#[cfg(feature = "build")]
mod constraints;
#[cfg(any(feature = "build", feature = "json"))]
mod emit;
#[cfg(feature = "build")]
mod model;
#[cfg(feature = "build")]
mod threads;

mod edit;
mod facts;
mod ir;
mod numbers;
mod verify;
pub use {
    edit::{EditError, all_defs_dead},
    ir::{
        Block, Function, FunctionBuf, Inst, InstBuf, MemOperand, Operand, Reg, VirtReg,
        inst_to_mir, to_mir,
    },
    verify::{Check, Finding, Findings, Skipped, Verifier},
};

#[cfg(feature = "mir")]
mod mir;
#[cfg(feature = "mir")]
pub use mir::{MirFile, MirReport};
