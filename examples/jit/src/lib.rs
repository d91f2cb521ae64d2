//! A JIT for x86-64. Its instruction types, operand constraints, checks, bytes and text all come
//! from `td/X64.td`.
//!
//! | Module | Job |
//! |---|---|
//! | [`language`] | the programs that it compiles |
//! | [`interpret`] | what they mean |
//! | [`select`] | a program as typed instructions, in SSA form |
//! | [`allocate`] | physical registers, from regalloc2 |
//! | [`frame`] | the prologue and the epilogue |
//! | [`encode`] | bytes, and their listing |
//! | [`native`] | running the bytes |

pub mod allocate;
pub mod encode;
pub mod frame;
pub mod interpret;
pub mod language;
pub mod native;
pub mod select;

/// What `build.rs` made from `td/X64.td`.
pub mod x64 {
    tdgen::include_target!("X64");

    impl From<typed::Instr> for tdgen::InstBuf {
        /// Panics for what types cannot rule out, such as two registers at the ends of one tie.
        fn from(instr: typed::Instr) -> Self {
            Self::from_inst(&TARGET, &instr).unwrap()
        }
    }
}

use language::Program;
use native::Executable;
use tdgen::Verifier;

pub type Error = Box<dyn std::error::Error>;

/// Compiles a program, and makes it ready to call.
///
/// # Errors
/// As for [`compile`], and on a machine that cannot run the code.
pub fn load(program: &Program) -> Result<Executable, Error> {
    let code = compile(program)?;
    // SAFETY: `select` follows the calling convention, masks each index to the memory's size, and
    // divides only where that cannot trap. The later stages have been checked against it.
    unsafe { Executable::new(&code) }
}

/// The machine code of a program. Each stage is checked before the next one trusts it.
///
/// # Errors
/// If a stage has a bug.
pub fn compile(program: &Program) -> Result<Vec<u8>, Error> {
    let verifier = Verifier::new(&x64::TARGET).strict();

    let selected = select::select(program);
    verifier.verify(&selected)?;

    let allocated = allocate::allocate(&selected)?;
    verifier.verify_allocation(&selected, &allocated.function)?;

    // This comes after the allocation check, to which a push is an instruction that does not belong.
    let framed = frame::add_frame(allocated);
    verifier.verify(&framed)?;

    Ok(encode::encode(&framed)?)
}
