//! A TableGen compiler: instruction tables, constraint errors and a machine-code verifier.
//!
//! 1. Describe a machine's registers and instructions in a `.td` file.
//! 2. Compile it in `build.rs` with [`Compiler`], which refuses illegal operand constraints.
//! 3. Bring the tables in with [`include_target!`], and read them through [`Target`].
//! 4. Check machine code against them with [`Verifier`]: your own types through [`Inst`] and
//!    [`Function`], or the ready-made [`InstBuf`] and [`FunctionBuf`].
//! 5. If the description has encodings, turn instructions into bytes and text, and back, with
//!    [`Codec`] and [`CodeBuffer`].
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
// The docs link to the items of every feature.
#![cfg_attr(not(feature = "cli"), allow(rustdoc::broken_intra_doc_links))]

extern crate alloc;
#[cfg(any(test, feature = "build", feature = "mir", feature = "json"))]
extern crate std;

// Everywhere.
mod desc;
#[cfg(any(feature = "build", feature = "mir"))]
mod diag;
mod util;

// In a build script.
#[cfg(feature = "build")]
mod compiler;
#[cfg(feature = "build")]
mod lang;

// In the user's program.
mod machine;

// In the command.
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod lsp;

#[cfg(feature = "cli")]
pub use cli::run_command_line;
#[cfg(feature = "build")]
pub use compiler::{Compiler, Dag, Error, FieldType, FromValue, Record, Records, Value, Warning};
#[cfg(feature = "bundled")]
pub use desc::bundled;
pub use desc::{
    Hook, HwMode, InstrDesc, Mapping, MappingDesc, Opcode, OperandDesc, PhysReg, RegBank,
    RegBankDesc, RegClass, RegClassDesc, RegDesc, RegMask, RegMaskDesc, SubRegIndex,
    SubRegIndexDesc, Target,
};
#[cfg(feature = "mir")]
pub use machine::mir::{MirFile, MirReport};
pub use machine::{
    edit::{EditError, all_defs_dead},
    ir::{
        Block, Function, FunctionBuf, Inst, InstBuf, MemOperand, Operand, OrFrame, PcRelative, Reg,
        Transfer, TypedReg, VirtReg, inst_to_mir, to_mir,
    },
    mc::{
        Code, CodeBuffer, Codec, CodecError, Decoded, EmitError, Encoded, HookError, Hooks,
        Relocation, Slot,
    },
    verify::{Check, Finding, Findings, Skipped, Verifier},
};

/// All that generated files of format 1 call. Nothing here is ever changed or removed.
#[doc(hidden)]
pub mod __v1 {
    pub use alloc::vec::Vec;

    pub use crate::{
        desc::v1::*,
        machine::{
            ir::{
                typed::{Field, Unread, write_reg},
                v1::*,
            },
            mc::emit::{EmitSlot, Emitter},
        },
    };
}
