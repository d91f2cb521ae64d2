//! The rules on a tie whose names resolve. It matches if it joins a result and an input, neither
//! is an immediate, and their classes, if both have one, have a register in common.

use alloc::{format, string::String};

use super::{
    Findings, Subject,
    codes::{
        TIE_CLASS_MISMATCH, TIE_NON_REGISTER, TIE_SAME_DIRECTION, TIE_SIZE_MISMATCH, TIED_TWICE,
    },
    constraints::{Piece, Usage},
};
use crate::{
    compiler::model::{Class, constraints::Entry, name_list},
    diag::Diagnostic,
};

/// `usage` is that of the earlier entries.
pub(super) fn check<'a>(
    subject: Subject<'a, '_>,
    entry: &Entry,
    slots: [usize; 2],
    usage: &[Usage],
    findings: &mut Findings<'a, '_>,
) {
    let Subject { record, signature, instr, .. } = subject;
    let names = [0, 1].map(|side| &signature.constraints[entry.form.names()[side].clone()]);
    let tie = Tie { subject, slots, names };
    let ([left, right], instr) = (names, instr.name);
    let operands = slots.map(|slot| signature.operand_of(slot));
    let locate = || Piece::of_constraints(subject, &entry.trimmed).locate();
    let side_where = |test: &dyn Fn(usize) -> bool| (0..2).find(|&side| test(slots[side]));

    let namesakes = signature.operands.iter().filter(|operand| operand.name == &left[1..]);
    if left == right && namesakes.count() > 1 {
        // Two operands were meant, and that they share a name has had its error.
    } else if operands[0].is_output == operands[1].is_output {
        findings.add(record, TIE_SAME_DIRECTION, locate, |span| {
            let both = if operands[0].is_output { "results" } else { "inputs" };
            let (message, count) = match slots[0] == slots[1] {
                true => (format!("`{left}` of `{instr}` is tied to itself"), 1),
                false => (format!("`{left}` and `{right}` are both {both} of `{instr}`, so they cannot be tied"), 2),
            };
            let diagnostic = Diagnostic::new(TIE_SAME_DIRECTION, message).at(span);
            let declared = |diagnostic, operand| subject.declared(diagnostic, operand);
            operands.into_iter().take(count).fold(diagnostic, declared).help("tie one result to one input")
        });
    } else if let Some(side) = side_where(&|slot| usage[slot].tie.is_some()) {
        findings.add(record, TIED_TWICE, locate, |span| {
            let message = format!("`{}` of `{instr}` is in more than one tie", names[side]);
            let mut diagnostic = Diagnostic::new(TIED_TWICE, message).at(span);
            if let Some(first) = &usage[slots[side]].tie {
                diagnostic = diagnostic
                    .label(Piece::of_constraints(subject, first).locate(), "first tied here");
            }
            diagnostic.help("keep one tie, or give each tied input a result of its own")
        });
    } else if let Some(side) = side_where(&|slot| signature.holds(slot).is_immediate()) {
        findings.add(record, TIE_NON_REGISTER, locate, |span| {
            let message =
                format!("`{}` of `{instr}` is an immediate, so it cannot be tied", names[side]);
            Diagnostic::new(TIE_NON_REGISTER, message)
                .at(span)
                .label(operands[side].locate(record), "declared here")
                .help(tie.registers_beside(side))
        });
    } else if let Some((mode, classes)) = classes(subject, slots).find(|(_, [a, b])| !a.meets(b)) {
        findings.add_with_detail(record, TIE_CLASS_MISMATCH, &detail(classes), locate, |span| {
            let [one, other] = classes.map(|class| &class.name);
            let message = format!(
                "`{left}` and `{right}` of `{instr}` are tied, but no register is in both `{one}` and `{other}`{}",
                tie.in_mode(mode, slots.iter().any(|&slot| signature.holds(slot).depends_on_mode()))
            );
            let labels = [one, other].map(|class| format!("is in `{class}`"));
            tie.with_declarations(Diagnostic::new(TIE_CLASS_MISMATCH, message).at(span), labels)
        });
    } else if let Some((mode, classes)) = classes(subject, slots)
        .find(|&(mode, [a, b])| a.sizes[mode].register != b.sizes[mode].register)
    {
        findings.add_with_detail(record, TIE_SIZE_MISMATCH, &detail(classes), locate, |span| {
            let in_mode = tie.in_mode(mode, mode != 0);
            let message = format!(
                "`{left}` and `{right}` of `{instr}` are tied, but differ in width{in_mode}"
            );
            let labels = classes.map(|class| {
                format!("has {} bits in `{}`", class.sizes[mode].register, class.name)
            });
            tie.with_declarations(Diagnostic::new(TIE_SIZE_MISMATCH, message).at(span), labels)
        });
    }
}

/// The classes of two slots, for each hardware mode in which both have one.
pub(super) fn classes<'a, 'm>(
    subject: Subject<'a, 'm>,
    slots: [usize; 2],
) -> impl Iterator<Item = (usize, [&'m Class<'a>; 2])> {
    (0..subject.model.modes.count()).filter_map(move |mode| {
        let [left, right] = slots.map(|slot| subject.signature.holds(slot).class(mode));
        Some((mode, [left?, right?].map(|def| subject.model.registers.class(def))))
    })
}

fn detail([one, other]: [&Class<'_>; 2]) -> String {
    format!("{} {}", one.name, other.name)
}

struct Tie<'a, 'm> {
    subject: Subject<'a, 'm>,
    slots: [usize; 2],
    names: [&'a str; 2],
}

impl Tie<'_, '_> {
    fn in_mode(&self, mode: usize, matters: bool) -> String {
        let name = self.subject.model.modes.name(mode);
        if matters { format!(" in the mode `{name}`") } else { String::new() }
    }

    fn with_declarations(&self, mut diagnostic: Diagnostic, labels: [String; 2]) -> Diagnostic {
        for ((slot, name), label) in self.slots.into_iter().zip(self.names).zip(labels) {
            let span = self.subject.signature.operand_of(slot).locate(self.subject.record);
            diagnostic = diagnostic.label(span, format!("`{name}` {label}"));
        }
        diagnostic.help("tied operands get the same register, so use one class on both sides")
    }

    /// Offers the registers that could stand on one side.
    fn registers_beside(&self, side: usize) -> String {
        let signature = self.subject.signature;
        let is_output = signature.operand_of(self.slots[side]).is_output;
        let fits = |&slot: &usize| {
            signature.operand_of(slot).is_output == is_output && signature.holds(slot).is_register()
        };
        let slots = (0..signature.slots.len()).filter(fits);
        match name_list(slots.filter_map(|slot| Some(format!("${}", signature.slot_name(slot)?)))) {
            names if names.is_empty() => {
                "only registers can be tied: give it a register class".into()
            }
            names => format!("name a register; on that side there is {names}"),
        }
    }
}
