//! Selection patterns: what each matches, and which instructions it selects. No types are inferred.
//!
//! | Part | Job |
//! |---|---|
//! | `roles`, `effects` | What a def means in a pattern, read once for each def |
//! | `tree` | A pattern as a [`Tree`], and how to look into one |
//! | `summary`, `walk` | What a tree holds, found without expanding its fragments |
//! | `read` | A [`Selection`] for each instruction's own `Pattern`, and for each `Pattern` def |
//! | `types` | The value types that are spelt out |
//!
//! LLVM expands every `PatFrags` into all its alternatives, which multiply. Here none is expanded.
//! Each alternative is reduced once to a summary that says how often it uses each parameter, and a
//! use of the fragment combines that with the summaries of its arguments.

mod effects;
mod read;
mod roles;
mod summary;
mod tree;
mod types;
mod walk;

use alloc::vec::Vec;
use core::ops::Range;

use self::walk::Walker;
pub(crate) use self::{
    effects::{Access, Effects},
    roles::{Kinds, Role},
    tree::{Tree, Usage, Visit},
    types::holds_type,
};
use super::{
    place::Place,
    reader::{Field, FieldName},
};
use crate::{
    diag::Span,
    lang::{ByDef, Record, Records, Value},
};

/// All the patterns of a description.
pub(crate) struct Patterns<'a> {
    /// It keeps the role of each def, and the summaries of the fragments.
    walker: Walker<'a>,
    fields: Fields,
    /// Once all are read, those of one instruction stand together.
    selections: Vec<Selection<'a>>,
    /// Where they do.
    ranges: ByDef<Range<usize>>,
    /// By instruction, the effects that are written in a `Pattern` which mentions `null_frag`.
    switched_off: ByDef<Effects>,
}

struct Fields {
    pattern: Field,
    pattern_to_match: Field,
    result_instrs: Field,
    operands: Field,
    fragments: Field,
}

/// A pattern that can match something: an instruction's own `Pattern`, or a def of that class.
pub(crate) struct Selection<'a> {
    /// The instruction, or the `Pattern` def.
    pub(crate) def: Record<'a>,
    /// The instruction at the root of its result, with fragments expanded.
    instr: Option<Record<'a>>,
    /// Both of any alternative of what it matches.
    pub(crate) effects: Effects,
    pub(crate) kinds: Kinds,
}

impl<'a> Patterns<'a> {
    /// None is read yet.
    pub(super) fn new(records: &Records) -> Self {
        let fields = Fields {
            pattern: "Pattern".resolve(records),
            pattern_to_match: "PatternToMatch".resolve(records),
            result_instrs: "ResultInstrs".resolve(records),
            operands: "Operands".resolve(records),
            fragments: "Fragments".resolve(records),
        };
        let (ranges, switched_off) = (ByDef::new(records), ByDef::new(records));
        Self { walker: Walker::new(records), fields, selections: Vec::new(), ranges, switched_off }
    }

    pub(crate) fn selections(&self) -> &[Selection<'a>] {
        &self.selections
    }

    /// An instruction's own pattern, and then the others whose result has it at the root.
    pub(crate) fn selecting(&self, instr: Record<'a>) -> &[Selection<'a>] {
        self.ranges.get(instr).map_or(&[], |range| &self.selections[range.clone()])
    }

    /// The dag, or the list of dags, that a pattern matches.
    pub(crate) fn matched(&self, selection: &Selection<'a>) -> Value<'a> {
        let Fields { pattern, pattern_to_match, .. } = self.fields;
        let field = if selection.is_own() { pattern } else { pattern_to_match };
        selection.def.get(field.name).expect("the selection was read from this field")
    }

    /// The list of dags that a `Pattern` def puts in place of what it matches.
    pub(crate) fn results(&self, selection: &Selection<'a>) -> Option<Value<'a>> {
        selection.def.get(self.fields.result_instrs.name).filter(|_| !selection.is_own())
    }

    /// What an instruction's `Pattern` would do, if it were not switched off by `null_frag`.
    pub(crate) fn switched_off_effects(&self, instr: Record<'a>) -> Effects {
        self.switched_off.get(instr).copied().unwrap_or_default()
    }

    /// Each instruction that is an operator in what was read, with how many arguments it gets there,
    /// perhaps more than once. Of a pattern's results, only the first was read.
    pub(crate) fn arities(&self) -> impl Iterator<Item = (Record<'a>, usize)> {
        self.walker.arities.iter().copied()
    }

    /// What a def that some pattern names means there.
    pub(crate) fn role(&self, def: Record<'a>) -> Role<'a> {
        self.walker.known_role(def)
    }
}

impl Selection<'_> {
    /// Whether it is an instruction's own `Pattern`.
    pub(crate) fn is_own(&self) -> bool {
        self.instr == Some(self.def)
    }

    /// Where it was written. For diagnostics only, since it may trace a field.
    pub(crate) fn span(&self) -> Span {
        if self.is_own() { Place::Field("Pattern").locate(self.def) } else { self.def.span() }
    }
}
