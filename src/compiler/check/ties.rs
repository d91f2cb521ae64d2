//! The rules on a tie whose names resolve. It matches if it joins a result and an input, neither
//! is an immediate, and their classes, if both have one, have a register in common. A tie gets only
//! the first of its errors.

use alloc::{format, string::String};
use core::ops::Range;

use super::{
    Findings,
    findings::{Site, Topic},
    rule::rules,
    subject::{Subject, check_signatures, in_constraints},
};
use crate::{
    compiler::model::{Class, Model, SlotId, name_list},
    desc::HwMode,
    diag::Diagnostic,
    util::hash::HashMap,
};

rules! {
    TIE_SAME_DIRECTION = Deny("tie-same-direction").dropping_a_constraint();
    TIED_TWICE = Deny("tied-twice").dropping_a_constraint();
    TIE_NON_REGISTER = Deny("tie-non-register");
    TIE_CLASS_MISMATCH = Deny("tie-class-mismatch");
    TIE_SIZE_MISMATCH = Warn("tie-size-mismatch");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    check_signatures(model, findings, |subject, findings| {
        let mut first_ties = HashMap::default();
        for entry in subject.signature.entries.iter() {
            let Some(slots) = subject.signature.tied_slots(entry) else { continue };
            let side = |at: usize| Side {
                slot: slots[at],
                name: subject.constraint_text(&entry.form.names()[at]),
            };
            Tie { subject, sides: [side(0), side(1)] }.check(&entry.trimmed, &first_ties, findings);
            // It counts as a tie from here on, even if it was flagged.
            for slot in slots {
                first_ties.entry(slot).or_insert(&entry.trimmed);
            }
        }
    });
}

struct Tie<'a, 'm> {
    subject: Subject<'a, 'm>,
    /// As they were written.
    sides: [Side<'a>; 2],
}

#[derive(Clone, Copy)]
struct Side<'a> {
    slot: SlotId,
    /// With its `$`.
    name: &'a str,
}

impl<'a> Tie<'a, '_> {
    /// `bytes` are its own, and `first_ties` has those of the earlier tie of each slot.
    fn check(
        &self,
        bytes: &Range<usize>,
        first_ties: &HashMap<SlotId, &Range<usize>>,
        findings: &mut Findings<'a, '_>,
    ) {
        let Self { subject, sides: sides @ [left, right] } = *self;
        let Subject { name, record, signature, .. } = subject;
        let place = in_constraints(bytes);
        let classes = || subject.classes([left.slot, right.slot]);
        let class_names = |[one, other]: [&Class<'_>; 2]| format!("{} {}", one.name, other.name);

        if left.name == right.name && signature.declarations(&left.name[1..]).nth(1).is_some() {
            // Two operands were meant, and that they share a name has had its error.
        } else if signature.is_result(left.slot) == signature.is_result(right.slot) {
            findings.report(TIE_SAME_DIRECTION, record, place, |site| self.same_direction(site));
        } else if let Some(side) = sides.iter().find(|side| first_ties.contains_key(&side.slot)) {
            findings.report(TIED_TWICE, record, place, |site| {
                site.diagnostic(format!("`{}` of `{name}` is in more than one tie", side.name))
                    .label(
                        subject.locate(in_constraints(first_ties[&side.slot])),
                        "first tied here",
                    )
                    .help("keep one tie, or give each tied input a result of its own")
            });
        } else if let Some(&side) =
            sides.iter().find(|side| signature.kind(side.slot).is_immediate())
        {
            findings.report(TIE_NON_REGISTER, record, place, |site| self.non_register(site, side));
        } else if let Some((mode, classes)) = classes().find(|(_, [a, b])| !a.overlaps(b)) {
            for side in sides {
                findings.claim(TIE_CLASS_MISMATCH, record, Topic::Class(side.slot));
            }
            findings.report_with_detail(
                TIE_CLASS_MISMATCH,
                record,
                place,
                &class_names(classes),
                |site| self.class_mismatch(site, mode, classes),
            );
        } else if let Some((mode, classes)) =
            classes().find(|&(mode, [a, b])| a.sizes[mode].register != b.sizes[mode].register)
        {
            findings.report_with_detail(
                TIE_SIZE_MISMATCH,
                record,
                place,
                &class_names(classes),
                |site| self.size_mismatch(site, mode, classes),
            );
        }
    }

    fn same_direction(&self, site: Site<'_>) -> Diagnostic {
        let Self { subject, sides: [left, right] } = *self;
        let Subject { name, signature, .. } = subject;
        let declared = |diagnostic, side: Side<'_>| {
            subject.with_declaration(diagnostic, signature.operand_of(side.slot))
        };
        let diagnostic = if left.slot == right.slot {
            declared(
                site.diagnostic(format!("`{}` of `{name}` is tied to itself", left.name)),
                left,
            )
        } else {
            let both = if signature.is_result(left.slot) { "results" } else { "inputs" };
            let message =
                format!("{} are both {both} of `{name}`, so they cannot be tied", self.names());
            declared(declared(site.diagnostic(message), left), right)
        };
        diagnostic.help("tie one result to one input")
    }

    fn non_register(&self, site: Site<'_>, side: Side<'_>) -> Diagnostic {
        let Subject { name, signature, .. } = self.subject;
        let could_stand_there = |&slot: &SlotId| {
            signature.is_result(slot) == signature.is_result(side.slot)
                && signature.kind(slot).is_register()
        };
        let registers = self.subject.slot_names(signature.slots.ids().filter(could_stand_there));
        let help = match &registers[..] {
            [] => "only registers can be tied: give it a register class".into(),
            names => format!("name a register; on that side there is {}", name_list(names)),
        };
        site.diagnostic(format!(
            "`{}` of `{name}` is an immediate, so it cannot be tied",
            side.name
        ))
        .label(self.subject.locate(signature.operand_of(side.slot).place()), "declared here")
        .help(help)
    }

    fn class_mismatch(&self, site: Site<'_>, mode: HwMode, classes: [&Class<'_>; 2]) -> Diagnostic {
        let [one, other] = classes.map(|class| &class.name);
        let mut message = format!(
            "{} of `{}` are tied, but no register is in both `{one}` and `{other}`",
            self.names(),
            self.subject.name
        );
        if self.sides.iter().any(|side| self.subject.signature.kind(side.slot).depends_on_mode()) {
            message += &self.in_mode(mode);
        }
        self.with_classes(
            site.diagnostic(message),
            [one, other].map(|class| format!("is in `{class}`")),
        )
    }

    fn size_mismatch(&self, site: Site<'_>, mode: HwMode, classes: [&Class<'_>; 2]) -> Diagnostic {
        let mut message =
            format!("{} of `{}` are tied, but differ in width", self.names(), self.subject.name);
        if mode != HwMode::DEFAULT {
            message += &self.in_mode(mode);
        }
        let labels = classes
            .map(|class| format!("has {} bits in `{}`", class.sizes[mode].register, class.name));
        self.with_classes(site.diagnostic(message), labels)
    }

    /// Adds a label on the declaration of each side, and the help for classes that differ.
    fn with_classes(&self, mut diagnostic: Diagnostic, labels: [String; 2]) -> Diagnostic {
        for (side, label) in self.sides.into_iter().zip(labels) {
            let span = self.subject.locate(self.subject.signature.operand_of(side.slot).place());
            diagnostic = diagnostic.label(span, format!("`{}` {label}", side.name));
        }
        diagnostic.help("tied operands get the same register, so use one class on both sides")
    }

    fn names(&self) -> String {
        name_list(self.sides.map(|side| side.name))
    }

    fn in_mode(&self, mode: HwMode) -> String {
        format!(" in the mode `{}`", self.subject.model.modes.names[mode])
    }
}
