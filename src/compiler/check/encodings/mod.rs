//! The rules on encodings. They run once the descriptors are lowered, since [`Encodings`] stands on
//! those.
//!
//! A family here is declared as any other, but its `check` takes a [`Pass`], and reports through it.

mod bits;
mod conflicts;
mod pairs;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod witness;

use alloc::{format, string::String, vec::Vec};

use super::{
    Findings, Level, Levels, Rule,
    findings::Site,
    places::{Declaration, Locate},
    rule,
    subject::{Subject, target_subjects},
};
use crate::{
    compiler::model::{
        Model, Operand, SlotId,
        encodings::{Coding, Encodings, Form, Slot},
        place::Place,
        sort_by_place,
    },
    desc::{InstrFlag, OperandDesc, Target},
    diag::{Diagnostic, Span},
    lang::{Record, Records, Value},
    util::{hash::HashMap, ids::TableId},
};

const FAMILIES: &[Family] = &[bits::FAMILY, values::FAMILY, conflicts::FAMILY, text::FAMILY];

struct Family {
    rules: &'static [Rule],
    check: for<'a> fn(&Pass<'a, '_>, &mut Findings<'a, '_>),
}

/// How far a description stands behind its encodings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Consent {
    /// It has a `TargetEncoding`, so each rule has its own level.
    OptedIn,
    /// Only the user asked for encodings, so each rule is a warning.
    Requested,
    /// It gets no encodings. A few rules warn of what is wrong whoever reads `Inst`.
    None,
}

/// What the rules look at.
struct Pass<'a, 'm> {
    model: &'m Model<'a>,
    encodings: &'m Encodings<'a>,
    consent: Consent,
    /// In order of definition. A pseudo-instruction is not meant to be encoded, whatever bits it
    /// inherits, and is left out.
    all: Vec<Encoded<'a, 'm>>,
}

/// An instruction that has bits.
#[derive(Clone, Copy)]
struct Encoded<'a, 'm> {
    subject: Subject<'a, 'm>,
    form: &'m Form<'a>,
}

/// Every mistake, in the order of the text. Without `levels` there is only a warning for each
/// instruction that the table leaves out.
pub(crate) fn run<'a>(
    model: &Model<'a>,
    encodings: &Encodings<'a>,
    consent: Consent,
    levels: Option<&Levels>,
) -> Vec<Diagnostic> {
    let of_dropped = Levels::of_dropped_constraints();
    let mut findings = Findings::new(model.records, levels.unwrap_or(&of_dropped));
    let pass = Pass::new(model, encodings, consent);
    for family in FAMILIES {
        if family.rules.iter().any(|&rule| findings.is_wanted(rule)) {
            (family.check)(&pass, &mut findings);
        }
    }
    let found = findings.finish().into_iter();
    let mut found: Vec<_> = found.map(|each| with_its_def(model.records, each)).collect();
    sort_by_place(&mut found);
    found
}

/// The same for a description that gets no encodings.
pub(crate) fn run_on_suspects<'a>(
    model: &Model<'a>,
    target: &'a Target,
    levels: &Levels,
) -> Vec<Diagnostic> {
    let suspects = Encodings::of_suspects(model, target);
    suspects.map(|it| run(model, &it, Consent::None, Some(levels))).unwrap_or_default()
}

pub(super) fn all_rules() -> impl Iterator<Item = Rule> {
    FAMILIES.iter().flat_map(|family| family.rules).copied()
}

/// An encoding is pieced together from a format's class and the def that fills it in. Text that a
/// def only inherits is likely at fault if several share the mistake, and otherwise the def is.
fn with_its_def(records: &Records, mut diagnostic: Diagnostic) -> Diagnostic {
    let def = diagnostic.records.first().and_then(|name| records.def(name)).map(Record::span);
    let (Some(def), Some(primary)) = (def, diagnostic.primary.clone()) else { return diagnostic };
    let file_of = |span| records.sources().file(span).map(|file| file.base);
    if file_of(primary.span) == file_of(def) && primary.span.start >= def.start {
        diagnostic
    } else if diagnostic.records.len() > 1 {
        diagnostic.label(def, "in this instruction")
    } else {
        diagnostic.primary = None;
        diagnostic.at(def).label(primary.span, primary.text)
    }
}

impl<'a, 'm> Pass<'a, 'm> {
    fn new(model: &'m Model<'a>, encodings: &'m Encodings<'a>, consent: Consent) -> Self {
        let forms = encodings.forms.iter();
        let forms: HashMap<usize, _> = forms.map(|form| (form.record.index(), form)).collect();
        let real = target_subjects(model).filter(|subject| !subject.instr.has(InstrFlag::Pseudo));
        let with_form = |subject: Subject<'a, 'm>| {
            Some(Encoded { subject, form: forms.get(&subject.record.index()).copied()? })
        };
        Self { model, encodings, consent, all: real.filter_map(with_form).collect() }
    }

    /// Those of which each bit is known. Of any other, nothing is reported but that.
    fn sound(&self) -> impl Iterator<Item = Encoded<'a, 'm>> {
        self.all.iter().copied().filter(|it| it.form.is_usable() && it.form.layout.computed == 0)
    }

    /// Whether encodings are made, and so whether all the rules apply.
    fn makes_table(&self) -> bool {
        self.consent != Consent::None
    }

    fn coding(&self, slot: &Slot) -> &'m Coding<'a> {
        &self.encodings.codings[slot.coding]
    }

    /// As [`Findings::report_with_detail`], at the level that the description has consented to.
    fn report(
        &self,
        findings: &mut Findings<'a, '_>,
        rule: Rule,
        record: Record<'a>,
        (place, detail): (impl Locate<'a>, &str),
        describe: impl FnOnce(Site<'a>) -> Diagnostic,
    ) {
        let level = if self.consent == Consent::OptedIn { rule.level } else { Level::Warn };
        findings.report_with_detail(Rule { level, ..rule }, record, place, detail, describe);
    }
}

impl<'a, 'm> Encoded<'a, 'm> {
    /// Each slot with its bits. Both ends of a tie have the same, so the later is left out.
    fn slots(self) -> impl Iterator<Item = (OperandDesc<'a>, &'m Slot)> {
        let all = self.form.instr.operands().zip(&self.form.format.slots);
        all.filter(|(operand, _)| operand.tied_to().is_none_or(|other| other > operand.index()))
    }

    fn declaration(self, operand: OperandDesc<'_>) -> &'m Operand<'a> {
        self.subject.signature.operand_of(SlotId::from_index(operand.index()))
    }

    /// Whether it names a C++ method in a field.
    fn has_method(self, field: &str) -> bool {
        let record = self.subject.record;
        let method = record.get(record.records().name(field)).and_then(Value::as_str);
        method.is_some_and(|name| !name.is_empty())
    }
}

/// Where an operand is declared. The def that it is declared with may allow the rule.
impl<'a> Locate<'a> for &Operand<'a> {
    fn locate(&self, record: Record<'a>) -> Span {
        self.place().locate(record)
    }

    fn owner(&self) -> Option<Record<'a>> {
        Some(self.def.record)
    }
}

/// The last assignment to `Inst` or to some of its bits.
struct InstField;

impl<'a> Locate<'a> for InstField {
    fn locate(&self, record: Record<'a>) -> Span {
        let span = Place::Field("Inst").locate(record);
        // `Inst{15...12} = opcode` is traced on to the opcode, which has nothing to do with it.
        let is_assignment = record.records().sources().text(span).starts_with(b"Inst");
        if is_assignment { span } else { Declaration("Inst").locate(record) }
    }
}

/// The bits of a mask as TableGen selects them: `{11...8, 3}`.
fn bit_ranges(mut mask: u128) -> String {
    let mut ranges = Vec::new();
    while let Some(high) = mask.checked_ilog2() {
        let low = high + 1 - (mask << (127 - high)).leading_ones();
        ranges.push(if low == high { format!("{high}") } else { format!("{high}...{low}") });
        mask &= (1 << low) - 1;
    }
    format!("{{{}}}", ranges.join(", "))
}
