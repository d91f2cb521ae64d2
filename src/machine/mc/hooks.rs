//! The user's code for what a description cannot say.

use core::fmt;

use crate::{desc::Hook, machine::ir::Operand};

/// Code for the operands and instructions whose description has a `Hook`.
///
/// Each method gets the hook's id, which is a constant of the generated module `hook`, and by
/// default answers [`HookError::NeedsHook`]. A method must give the same answer each time that it
/// is asked. `values` has one item for each part of the operand.
///
/// ```
/// use tdgen::{Codec, Hook, HookError, Hooks, Operand};
///
/// /// A constant that is a power of two, of which the field holds the exponent.
/// struct Powers;
///
/// impl Hooks for Powers {
///     fn field_of(&self, _: Hook, values: &[Operand]) -> Result<u64, HookError> {
///         let value = values[0].as_imm().filter(|&value| value > 0 && value & (value - 1) == 0);
///         value.map(|value| value.ilog2().into()).ok_or(HookError::Illegal)
///     }
///
///     fn value_of(&self, _: Hook, field: u64, values: &mut [Operand]) -> Result<(), HookError> {
///         values[0] = Operand::imm(1 << field);
///         Ok(())
///     }
/// }
///
/// # let target = tdgen::Compiler::new("tests/cases/codec/toy.td").load()?;
/// let codec = Codec::new(&target)?;
/// assert_eq!(codec.parse("test r1, r2, 64").unwrap_err().code(), "needs-hook");
///
/// let codec = codec.hooks(&Powers);
/// assert_eq!(*codec.encode(&codec.parse("test r1, r2, 64")?)?, [0x26, 0x71]);
/// assert_eq!(codec.parse("test r1, r2, 65").unwrap_err().code(), "hook-refused");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(unused_variables, reason = "the names are for those who implement the methods")]
pub trait Hooks {
    /// The field of an operand's values. The codec refuses one that the instruction has no room for.
    ///
    /// # Errors
    /// `Illegal`, if the values have no field.
    fn field_of(&self, hook: Hook, values: &[Operand]) -> Result<u64, HookError> {
        Err(HookError::NeedsHook)
    }

    /// Sets an operand's values from its field.
    ///
    /// # Errors
    /// `Illegal`, if the field stands for none. Decoding then tries other instructions.
    fn value_of(&self, hook: Hook, field: u64, values: &mut [Operand]) -> Result<(), HookError> {
        Err(HookError::NeedsHook)
    }

    /// Writes an operand's text. Without this, an operand that has no `PrintMethod` is printed as
    /// if it had no hook.
    ///
    /// # Errors
    /// `Illegal`, if the values have no text.
    fn print(
        &self,
        hook: Hook,
        values: &[Operand],
        out: &mut dyn fmt::Write,
    ) -> Result<(), HookError> {
        Err(HookError::NeedsHook)
    }

    /// Reads an operand's values from the start of the rest of a line, and says how many bytes they
    /// took. Without this, an operand that has no `PrintMethod` is read as if it had no hook.
    ///
    /// # Errors
    /// `Illegal`, if the text does not start with such an operand. Other instructions are then tried.
    fn parse(&self, hook: Hook, text: &str, values: &mut [Operand]) -> Result<usize, HookError> {
        Err(HookError::NeedsHook)
    }

    /// Rewrites an instruction's `Inst` after encoding. It must keep the fixed bits, by which
    /// decoding knows the instruction.
    ///
    /// # Errors
    /// `Illegal`, if the operands do not go together.
    fn finish(&self, hook: Hook, word: u128) -> Result<u128, HookError> {
        Err(HookError::NeedsHook)
    }

    /// Undoes [`finish`](Self::finish), before the operands are decoded.
    ///
    /// # Errors
    /// `Illegal`, if the word is not this instruction after all. Others are then tried.
    fn prepare(&self, hook: Hook, word: u128) -> Result<u128, HookError> {
        Err(HookError::NeedsHook)
    }
}

/// Why a method of [`Hooks`] has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HookError {
    /// It has no code for this hook. The codec reports `needs-hook`.
    NeedsHook,
    /// What it was given is not legal.
    Illegal,
}

impl fmt::Display for HookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NeedsHook => "there is no code for the hook",
            Self::Illegal => "the hook refuses it",
        })
    }
}

impl core::error::Error for HookError {}

/// So that [`Hooks::print`] can use `?` on `write!`.
impl From<fmt::Error> for HookError {
    fn from(_: fmt::Error) -> Self {
        Self::Illegal
    }
}

pub(super) struct NoHooks;

impl Hooks for NoHooks {}
