//! The limits that turn a runaway description into an error.

use alloc::{format, string::String};

use super::codes::LIMIT_EXCEEDED;
use crate::diag::Diagnostic;

/// One thing that is limited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    /// Levels of brackets, statements, includes, or values inside values.
    Nesting,
    /// Evaluations in progress, one inside another.
    Recursion,
    /// Elements of one list, bits of one `bits`, or bytes of one string.
    Size,
    /// Records that are made.
    Records,
    /// Mebibytes of sources, and of values and records.
    Memory,
    /// Millions of steps.
    Work,
    /// Errors shown before giving up.
    Errors,
}

const DEFAULTS: [u64; 7] = [1000, 20_000, 10_000_000, 4_000_000, 512, 1000, 25];
/// What the representation, or a thread's stack, can bear.
const HIGHEST: [u64; 7] = [30_000, 1_000_000, 1 << 30, 1 << 28, 8192, 20_000, 1 << 30];

/// How far a description may go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits([u64; 7]);

impl Default for Limits {
    fn default() -> Self {
        Self(DEFAULTS)
    }
}

impl Limits {
    /// The names that [`set`](Self::set) takes.
    pub(crate) const NAMES: &[&str] =
        &["nesting", "recursion", "size", "records", "memory", "work", "errors"];

    /// Changes one limit.
    ///
    /// # Errors
    /// Says what is wrong with the name or the value, in a sentence for the user.
    pub(crate) fn set(&mut self, name: &str, value: u64) -> Result<(), String> {
        let Some(index) = Self::NAMES.iter().position(|known| *known == name) else {
            return Err(format!("`{name}` is not a limit; they are {}", Self::NAMES.join(", ")));
        };
        if !(1..=HIGHEST[index]).contains(&value) {
            return Err(format!("the limit `{name}` must be from 1 to {}", HIGHEST[index]));
        }
        self.0[index] = value;
        Ok(())
    }

    pub(super) fn get(&self, limit: Limit) -> usize {
        usize::try_from(self.0[limit as usize]).unwrap_or(usize::MAX)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.get(Limit::Memory).saturating_mul(1 << 20)
    }

    /// The stack of a thread that walks syntax or values, but does not evaluate.
    pub(super) fn nesting_stack(&self) -> usize {
        self.get(Limit::Nesting).saturating_mul(24 << 10).saturating_add(1 << 20)
    }

    /// The stack of the evaluator. Both sizes suit an unoptimised build, whose frames are
    /// largest; pages that are never touched cost nothing.
    pub(super) fn evaluation_stack(&self) -> usize {
        self.get(Limit::Recursion).saturating_mul(4 << 10).saturating_add(self.nesting_stack())
    }

    /// The error for passing a limit. The caller adds the place.
    pub(super) fn exceeded(&self, limit: Limit) -> Diagnostic {
        let (name, most) = (Self::NAMES[limit as usize], self.get(limit));
        let message = match limit {
            Limit::Nesting => format!("this nests more than {most} levels deep"),
            Limit::Recursion => format!("evaluating this recurses more than {most} levels deep"),
            Limit::Size => format!("this makes a value of more than {most} elements or bytes"),
            Limit::Records => format!("the description makes more than {most} records"),
            Limit::Memory => format!("the description needs more than {most} MiB of memory"),
            Limit::Work => format!("the description takes more than {most} million steps"),
            Limit::Errors => format!("stopped after {most} errors"),
        };
        let mut diagnostic = Diagnostic::new(LIMIT_EXCEEDED, message);
        if limit == Limit::Recursion {
            diagnostic = diagnostic.help(
                "a class that uses itself needs a base case, tested in the condition of an `!if`; \
                 `!cond` evaluates every arm",
            );
        }
        diagnostic.help(format!(
            "to go further, raise the limit `{name}`: `--limit {name}=N`, or `Compiler::limit` \
             in a build script"
        ))
    }
}
