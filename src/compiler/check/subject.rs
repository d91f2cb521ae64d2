//! The instruction that a rule looks at, and what several rules say about one.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::Findings;
use crate::{
    compiler::model::{
        Class, Instr, Model, Operand, Signature, SlotId, name_list,
        patterns::{Kinds, Selection, Visit},
        place::{self, Place},
    },
    desc::HwMode,
    diag::{Diagnostic, Span, nearest},
    lang::Record,
    util::ids::IdVec,
};

/// An instruction whose operands could be read.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a, 'm> {
    pub(super) model: &'m Model<'a>,
    pub(super) instr: &'m Instr<'a>,
    pub(super) name: &'a str,
    pub(super) record: Record<'a>,
    pub(super) signature: &'m Signature<'a>,
}

/// Every instruction whose operands could be read, in order of definition.
pub(super) fn subjects<'a, 'm>(model: &'m Model<'a>) -> impl Iterator<Item = Subject<'a, 'm>> {
    model.instrs.all.iter().filter_map(|instr| Subject::of(model, instr))
}

/// The same without the generic opcodes, which the author of a target cannot change.
pub(super) fn target_subjects<'a, 'm>(
    model: &'m Model<'a>,
) -> impl Iterator<Item = Subject<'a, 'm>> {
    subjects(model).filter(|subject| !subject.is_generic())
}

/// Runs a check that looks at nothing but an instruction's signature. Once one has passed, the
/// other instructions that have it are skipped.
pub(super) fn check_signatures<'a>(
    model: &Model<'a>,
    findings: &mut Findings<'a, '_>,
    check: fn(Subject<'a, '_>, &mut Findings<'a, '_>),
) {
    let mut has_passed = IdVec::filled(false, model.instrs.signatures.len());
    for instr in &model.instrs.all {
        if let Some(signature) = instr.signature
            && !has_passed[signature]
            && let Some(subject) = Subject::of(model, instr)
        {
            let before = findings.count();
            check(subject, findings);
            has_passed[signature] = findings.count() == before;
        }
    }
}

/// Some bytes of `Constraints`.
pub(super) fn in_constraints(bytes: &Range<usize>) -> Place<'static> {
    Place::Text("Constraints", bytes.clone())
}

impl<'a, 'm> Subject<'a, 'm> {
    /// `None` if its operands could not be read.
    pub(super) fn of(model: &'m Model<'a>, instr: &'m Instr<'a>) -> Option<Self> {
        let signature = &model.instrs.signatures[instr.signature?];
        Some(Self { model, instr, name: instr.name, record: instr.record, signature })
    }

    /// Whether it is one of the opcodes that every target has.
    pub(super) fn is_generic(self) -> bool {
        self.instr.is_generic
    }

    /// The first of its patterns, its own or a `Pat`, that has one of some kinds of node.
    pub(super) fn selected_for(self, kinds: Kinds) -> Option<&'m Selection<'a>> {
        self.model.patterns.selecting(self.record).iter().find(|it| it.kinds.has(kinds))
    }

    /// Its own `Pattern`, unless that is empty or switched off.
    pub(super) fn own_selection(self) -> Option<&'m Selection<'a>> {
        self.instr.properties.pattern?;
        self.model.patterns.selecting(self.record).first()
    }

    /// All that is written in that pattern, in printed order.
    pub(super) fn visit_pattern(self) -> impl Iterator<Item = Visit<'a>> {
        self.instr.properties.pattern.into_iter().flat_map(|dags| self.model.patterns.visit(dags))
    }

    pub(super) fn locate(self, place: Place<'_>) -> Span {
        place.locate(self.record)
    }

    /// The span of a place, if it holds just this text, so that an edit may replace it.
    pub(super) fn typed_as(self, place: Place<'_>, text: &str) -> Option<Span> {
        place::typed_at(self.model.records, self.locate(place), text)
    }

    /// Some bytes of `Constraints`.
    pub(super) fn constraint_text(self, bytes: &Range<usize>) -> &'a str {
        &self.signature.constraints[bytes.clone()]
    }

    /// The classes of two slots, for each hardware mode in which both have one that could be read.
    pub(super) fn classes(
        self,
        slots: [SlotId; 2],
    ) -> impl Iterator<Item = (HwMode, [&'m Class<'a>; 2])> {
        self.model.modes.ids().filter_map(move |mode| {
            let class = |slot| self.model.registers.class(self.signature.kind(slot).class(mode)?);
            Some((mode, [class(slots[0])?, class(slots[1])?]))
        })
    }

    /// The class of a slot, in each hardware mode in which it has one that could be read.
    pub(super) fn classes_of(self, slot: SlotId) -> impl Iterator<Item = &'m Class<'a>> {
        self.classes([slot, slot]).map(|(_, [class, _])| class)
    }

    /// What constraints would call those of some slots that they can name.
    pub(super) fn slot_names(self, slots: impl Iterator<Item = SlotId>) -> Vec<String> {
        slots.filter_map(|slot| self.signature.slot_name(slot)).collect()
    }

    /// The names and aliases of some operands, without the `$`.
    pub(super) fn operand_names(self, is_wanted: impl Fn(&Operand<'a>) -> bool) -> Vec<&'a str> {
        let operands = self.signature.operands.entries().filter(|(_, operand)| is_wanted(operand));
        operands.flat_map(|(id, _)| self.signature.names_of(id)).map(|name| name.text).collect()
    }

    /// Adds a label on an operand's declaration.
    pub(super) fn with_declaration(
        self,
        diagnostic: Diagnostic,
        operand: &Operand<'_>,
    ) -> Diagnostic {
        let role = if operand.is_output { "a result" } else { "an input" };
        diagnostic.label(self.locate(operand.place()), format!("declared as {role} here"))
    }

    /// Adds a label on the operand whose name is like `misspelt`, or else on the instruction.
    pub(super) fn with_similar(self, diagnostic: Diagnostic, misspelt: &str) -> Diagnostic {
        let names = self.signature.operands.iter().map(|operand| operand.name);
        match nearest(misspelt, names).and_then(|name| self.signature.operand_named(name)) {
            Some(similar) => {
                diagnostic.label(self.locate(similar.place()), "this has a similar name")
            }
            None => diagnostic.label(self.record.span(), "in this instruction"),
        }
    }

    /// The help that lists the names, given without their `$`, that could stand somewhere.
    pub(super) fn list_of_names(self, names: &[&str]) -> String {
        let listed = name_list(names.iter().map(|name| format!("${name}")));
        match names {
            [] => format!("`{}` has no named operands", self.name),
            [_] => format!("the only name is {listed}"),
            _ => format!("the names are {listed}"),
        }
    }
}

/// The one of some names that a misspelt one was likely meant to be. Only the result has a `$`,
/// which would make all short names look alike.
pub(super) fn guess(misspelt: &str, names: &[&str]) -> Option<String> {
    nearest(misspelt, names.iter().copied()).map(|meant| format!("${meant}"))
}
