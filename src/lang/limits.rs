//! The limits that turn a runaway description into an error. docs/limits.md describes them.

use alloc::{format, string::String, vec::Vec};

use super::codes::LIMIT_EXCEEDED;
use crate::{diag::Diagnostic, util::threads::StackEnd};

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
    /// Instructions that get a typed form, each of which rustc must compile.
    TypedInstructions,
}

struct Definition {
    limit: Limit,
    name: &'static str,
    default: usize,
    /// What the representation can bear.
    highest: usize,
    /// The error's words before and after the number.
    message: [&'static str; 2],
}

/// In the order of [`Limit`].
const DEFINITIONS: [Definition; 8] = [
    Definition {
        limit: Limit::Nesting,
        name: "nesting",
        default: 1000,
        highest: 30_000,
        message: ["this nests more than", "levels deep"],
    },
    Definition {
        limit: Limit::Recursion,
        name: "recursion",
        default: 20_000,
        highest: 1_000_000,
        message: ["evaluating this recurses more than", "levels deep"],
    },
    Definition {
        limit: Limit::Size,
        name: "size",
        default: 10_000_000,
        highest: 1 << 30,
        message: ["this makes a value of more than", "elements or bytes"],
    },
    Definition {
        limit: Limit::Records,
        name: "records",
        default: 4_000_000,
        highest: 1 << 28,
        message: ["the description makes more than", "records"],
    },
    Definition {
        limit: Limit::Memory,
        name: "memory",
        default: 512,
        highest: 8192,
        message: ["the description needs more than", "MiB of memory"],
    },
    Definition {
        limit: Limit::Work,
        name: "work",
        default: 1000,
        highest: 20_000,
        message: ["the description takes more than", "million steps"],
    },
    Definition {
        limit: Limit::Errors,
        name: "errors",
        default: 25,
        highest: 1 << 30,
        message: ["stopped after", "errors"],
    },
    Definition {
        limit: Limit::TypedInstructions,
        name: "typed-instructions",
        default: 2000,
        highest: 1 << 30,
        message: ["more than", "instructions are to be typed"],
    },
];

/// How far a description may go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits([usize; DEFINITIONS.len()]);

impl Default for Limits {
    fn default() -> Self {
        Self(DEFINITIONS.map(|definition| definition.default))
    }
}

impl Limits {
    /// The names that [`set`](Self::set) takes.
    pub(crate) const NAMES: &[&str] = &{
        let (mut names, mut index) = ([""; DEFINITIONS.len()], 0);
        while index < names.len() {
            assert!(DEFINITIONS[index].limit as usize == index);
            names[index] = DEFINITIONS[index].name;
            index += 1;
        }
        names
    };

    /// Changes one limit.
    ///
    /// # Errors
    /// Says what is wrong with the name or the value, in a sentence for the user.
    pub(crate) fn set(&mut self, name: &str, value: u64) -> Result<(), String> {
        let Some(&Definition { limit, highest, .. }) =
            DEFINITIONS.iter().find(|definition| definition.name == name)
        else {
            return Err(format!("`{name}` is not a limit; they are {}", Self::NAMES.join(", ")));
        };
        match usize::try_from(value) {
            Ok(value) if (1..=highest).contains(&value) => self.0[limit as usize] = value,
            _ => return Err(format!("the limit `{name}` must be from 1 to {highest}")),
        }
        Ok(())
    }

    /// Replaces all from the first error past the limit by one error that says so, at its place.
    pub(crate) fn cut_errors(&self, diagnostics: &mut Vec<Diagnostic>) {
        let shown = self.shown(diagnostics.iter());
        if let Some(first_cut) = diagnostics.split_off(shown).into_iter().next() {
            let stopped = self.exceeded(Limit::Errors);
            diagnostics.push(match first_cut.primary {
                Some(label) => stopped.at(label.span),
                None => stopped,
            });
        }
    }

    /// The error for asking for typed forms of so many instructions, if that is too many.
    pub(crate) fn too_many_typed(&self, count: usize) -> Option<Diagnostic> {
        let limit = Limit::TypedInstructions;
        (count > self.get(limit)).then(|| {
            let mut error = self.exceeded(limit);
            let advice =
                format!("{count} match, which rustc is slow to compile: use a narrower pattern");
            error.help.insert(0, advice);
            error
        })
    }

    /// How many diagnostics come before the first error past the limit.
    pub(super) fn shown<'a>(&self, diagnostics: impl Iterator<Item = &'a Diagnostic>) -> usize {
        let mut errors = 0;
        let is_shown = |diagnostic: &&Diagnostic| {
            errors += usize::from(diagnostic.is_error());
            errors <= self.get(Limit::Errors)
        };
        diagnostics.take_while(is_shown).count()
    }

    pub(super) fn get(&self, limit: Limit) -> usize {
        self.0[limit as usize]
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.get(Limit::Memory).saturating_mul(1 << 20)
    }

    pub(super) fn steps(&self) -> u64 {
        self.get(Limit::Work) as u64 * 1_000_000
    }

    /// The stack of a thread that walks the syntax. Pages that are never touched cost nothing.
    pub(super) fn stack_bytes(&self) -> usize {
        /// Several times what a level takes in an unoptimised build, whose frames are largest.
        /// The margin is for pest, which cannot look at its stack as the evaluator does.
        const BYTES_PER_LEVEL: usize = 32 << 10;
        let levels = self.get(Limit::Nesting).saturating_mul(BYTES_PER_LEVEL);
        levels.saturating_add(4 * StackEnd::RESERVE_BYTES)
    }

    /// The error for passing a limit. The caller adds the place.
    pub(super) fn exceeded(&self, limit: Limit) -> Diagnostic {
        let Definition { name, message: [before, after], .. } = DEFINITIONS[limit as usize];
        let mut diagnostic =
            Diagnostic::new(LIMIT_EXCEEDED, format!("{before} {} {after}", self.get(limit)));
        if limit == Limit::Recursion {
            diagnostic = diagnostic.help(
                "a class that uses itself needs a base case, tested in the condition of an `!if`; \
                 `!cond` and `!switch` evaluate every arm",
            );
        }
        diagnostic.help(format!(
            "to go further, raise the limit `{name}`: `--limit {name}=N`, or `Compiler::limit` \
             in a build script"
        ))
    }
}
