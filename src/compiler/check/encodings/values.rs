//! The rules on what an operand's bits can hold: each of its numbers, or each of its registers.

use alloc::{format, string::ToString, vec::Vec};

use super::{Encoded, Findings, Pass, Rule, Site, bit_ranges, rule::rules};
use crate::{
    compiler::model::{
        encodings::{Coding, Registers, Slot},
        name_list,
        place::Place,
    },
    desc::{OperandDesc, PhysReg, encodings::rows::FormulaRow},
    diag::Diagnostic,
};

rules! {
    OPERAND_BITS_MISSING = Deny("operand-bits-missing");
    RANGE_EXCEEDS_FIELD = Deny("range-exceeds-field");
    REGISTER_ENCODING_CLASH = Deny("register-encoding-clash");
    REGISTER_NOT_ENCODABLE = Warn("register-not-encodable");
}

/// An operand and its bits.
#[derive(Clone, Copy)]
struct Field<'a, 'm> {
    pass: &'m Pass<'a, 'm>,
    owner: Encoded<'a, 'm>,
    operand: OperandDesc<'a>,
    slot: &'m Slot,
}

fn check<'a>(pass: &Pass<'a, '_>, findings: &mut Findings<'a, '_>) {
    if !pass.makes_table() {
        return;
    }
    for owner in pass.sound() {
        for (operand, slot) in owner.slots() {
            let field = Field { pass, owner, operand, slot };
            match pass.coding(slot) {
                Coding::Formula { formula, .. } => check_number(field, *formula, findings),
                Coding::Registers(registers) => check_registers(field, registers, findings),
                _ => {}
            }
        }
    }
}

fn check_number<'a>(field: Field<'a, '_>, formula: FormulaRow, findings: &mut Findings<'a, '_>) {
    let Field { pass, owner, operand, slot } = field;
    let (name, statement) = (owner.subject.name, &pass.encodings.statements[slot.statement]);

    // Adding 1 clears the lowest run, which only says that the value is aligned.
    let missing = formula.missing & formula.missing.wrapping_add(1);
    if missing != 0 {
        return field.report(OPERAND_BITS_MISSING, findings, |site| {
            let (bits, held) = (bit_ranges(missing.into()), bit_ranges(slot.present().into()));
            let message = format!("`Inst` of `{name}` leaves out bits {bits} of `${operand}`");
            let diagnostic = site.labelled(message, format!("only bits {held} are encoded"));
            let diagnostic = field.with_fact(diagnostic, "Width");
            let diagnostic = diagnostic.note("encoding refuses each value that has a 1 there");
            match missing < slot.present() {
                true => {
                    diagnostic.help("put each bit of the field into `Inst`; one may be there twice")
                }
                false => diagnostic.help(format!(
                    "widen the field, or declare the operand with a `Width` of {}",
                    slot.present().ilog2() + 1
                )),
            }
        });
    }

    let is_excluded = |value| statement.excluded.as_ref().is_some_and(|all| all.contains(&value));
    let has_twin = |value| formula.other_sign().is_some_and(|(twins, _)| twins.contains(&value));
    let is_lost =
        |value| formula.field_of(value).is_none() && !is_excluded(value) && !has_twin(value);
    let mut ends = [("Min", statement.min), ("Max", statement.max)].into_iter();
    if let Some((end, Some(value))) = ends.find(|(_, value)| value.is_some_and(is_lost)) {
        field.report(RANGE_EXCEEDS_FIELD, findings, |site| {
            let message = format!("`${operand}` of `{name}` cannot hold its `{end}` of {value}");
            let legal = pass.coding(slot).legal().map(|it| it.to_string()).unwrap_or_default();
            let diagnostic = site.labelled(message, format!("this can only be {legal}"));
            field.with_fact(diagnostic, end).help(format!(
                "correct `{end}`, widen the field, or state its `Signed`, `Scale` or `Bias`"
            ))
        });
    }
}

fn check_registers<'a>(
    field: Field<'a, '_>,
    registers: &Registers,
    findings: &mut Findings<'a, '_>,
) {
    let Field { pass, owner, operand, slot } = field;
    let (name, reg) = (owner.subject.name, |id: PhysReg| pass.encodings.target.reg(id));
    let held = || format!("bits {} of `HWEncoding` are encoded", bit_ranges(slot.present().into()));

    if let Some(&(loser, holder)) = registers.clashes.first() {
        field.report(REGISTER_ENCODING_CLASH, findings, |site| {
            let losers = name_list(registers.clashes.iter().map(|&(loser, _)| reg(loser).name()));
            let (loser, holder) = (reg(loser), reg(holder));
            let (one, other) = (holder.name(), loser.name());
            let message =
                format!("`{one}` and `{other}` get the same bits in `${operand}` of `{name}`");
            let help = match (holder.encoding(), loser.encoding()) {
                (a, b) if a == b => format!("both have the `HWEncoding` {a}: give each its own"),
                (a, b) => format!("they are {a} and {b}: widen the field, or use a smaller class"),
            };
            site.labelled(message, held()).note(format!("encoding refuses {losers}")).help(help)
        });
    } else if let Some(&first) = registers.unencodable.first() {
        field.report(REGISTER_NOT_ENCODABLE, findings, |site| {
            let (lost, number) = (reg(first).name(), reg(first).encoding());
            let all: Vec<_> = registers.unencodable.iter().map(|&id| reg(id).name()).collect();
            let message =
                format!("`${operand}` of `{name}` cannot hold `{lost}`, which is number {number}");
            site.labelled(message, held())
                .note(format!("encoding refuses {}, which an allocator may choose", name_list(all)))
                .help("declare it with a class of just the registers that fit")
        });
    }
}

impl<'a> Field<'a, '_> {
    /// Instructions share a diagnostic if they declare the operand in one place and give it like bits.
    fn report(
        self,
        rule: Rule,
        findings: &mut Findings<'a, '_>,
        describe: impl FnOnce(Site<'a>) -> Diagnostic,
    ) {
        let detail = format!("{:?} {}", self.operand, self.slot.present());
        let place = (self.owner.declaration(self.operand), &*detail);
        self.pass.report(findings, rule, self.owner.subject.record, place, describe);
    }

    /// Adds a note on the def that states a fact, unless a profile does.
    fn with_fact(self, diagnostic: Diagnostic, fact: &'static str) -> Diagnostic {
        match self.pass.encodings.statements[self.slot.statement].origin_of(fact) {
            Some(def) => diagnostic
                .note_at(Place::Field(fact).locate(def), format!("`{fact}` is stated here")),
            None => diagnostic,
        }
    }
}
