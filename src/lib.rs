//! A TableGen compiler: instruction tables, constraint errors and a machine-code verifier.

#![no_std]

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

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub use cli::run_command_line;

mod desc;
#[doc(hidden)]
pub use desc::v1 as __v1;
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

mod edit;
mod facts;
mod ir;
mod verify;
pub use {
    edit::{EditError, all_defs_dead},
    ir::{
        Block, Function, FunctionBuf, Inst, InstBuf, MemOperand, Operand, Reg, VirtReg,
        inst_to_mir, to_mir,
    },
    verify::{Check, Finding, Findings, Skipped, Verifier},
};
