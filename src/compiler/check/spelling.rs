//! The rules on names that TableGen cannot check, since any name would be valid in their place.

use alloc::{format, vec::Vec};

use super::{
    Findings, findings::Topic, places::Declaration, rule::rules, subject::target_subjects,
};
use crate::{
    compiler::model::{Model, place::Place},
    lang::{Name, Record, Records, Value},
    util::hash::HashMap,
};

rules! {
    MISSPELT_FLAG = Warn("misspelt-flag");
    MISSPELT_OPERAND_TYPE = Warn("misspelt-operand-type");
}

const OPERAND_TYPES: [&str; 5] =
    ["OPERAND_REGISTER", "OPERAND_IMMEDIATE", "OPERAND_PCREL", "OPERAND_MEMORY", "OPERAND_UNKNOWN"];

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    check_flags(model, findings);
    check_operand_types(model.records, findings);
}

fn check_flags<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let mut lookalikes = Lookalikes::new(model.records);
    for subject in target_subjects(model) {
        let record = subject.record;
        let is_set = |field| record.get(field).and_then(Value::as_bit) == Some(true);
        for &Lookalike { own: (own, own_field), flag: (flag, flag_field) } in lookalikes.of(record)
        {
            if is_set(own_field)
                && !is_set(flag_field)
                && findings.claim(MISSPELT_FLAG, record, Topic::Flag(flag))
            {
                findings.report(MISSPELT_FLAG, record, Declaration(own), |site| {
                    site.labelled(
                        format!("`{}` sets `{own}`, which is not the flag `{flag}`", subject.name),
                        "this declares a new field",
                    )
                    .note(format!("the tables do not read it, so it has no effect on `{flag}`"))
                    .help(format!("write `let {flag} = 1;` in its place"))
                });
            }
        }
    }
}

/// A `bit` of an instruction's own, and a `bit` of `Instruction` whose name is nearly the same.
#[derive(Clone, Copy)]
struct Lookalike<'a> {
    own: (&'a str, Name),
    flag: (&'a str, Name),
}

/// Thousands of instructions share a few layouts, and those share most of their names.
struct Lookalikes<'a> {
    standard_fields: Vec<&'a str>,
    by_name: HashMap<&'a str, Vec<&'a str>>,
    by_layout: HashMap<u64, Vec<Lookalike<'a>>>,
}

impl<'a> Lookalikes<'a> {
    fn new(records: &'a Records) -> Self {
        let standard_fields = records.fields_of_class("Instruction");
        let by_name = standard_fields.iter().map(|&name| (name, Vec::new())).collect();
        Self { standard_fields, by_name, by_layout: HashMap::default() }
    }

    fn of(&mut self, instr: Record<'a>) -> &[Lookalike<'a>] {
        let Self { standard_fields, by_name, by_layout } = self;
        by_layout.entry(instr.layout_id()).or_insert_with(|| {
            let as_bit = |text| {
                let name = instr.records().name(text);
                (instr.field_type(name)? == "bit").then_some((text, name))
            };
            let mut found = Vec::new();
            for (own, _) in instr.fields() {
                let similar = by_name.entry(own).or_insert_with(|| {
                    standard_fields.iter().copied().filter(|it| is_within(1, own, it)).collect()
                });
                let lookalike = |&flag| Some(Lookalike { own: as_bit(own)?, flag: as_bit(flag)? });
                found.extend(similar.iter().filter_map(lookalike));
            }
            found
        })
    }
}

fn check_operand_types<'a>(records: &'a Records, findings: &mut Findings<'a, '_>) {
    const FIELD: &str = "OperandType";
    let field = records.name(FIELD);
    let mut guesses: HashMap<&str, Option<&str>> = HashMap::default();
    for def in records.defs_as_defined(records.class("DAGOperand")) {
        let Some(written) = def.get(field).and_then(Value::as_str) else { continue };
        let guess = guesses.entry(written).or_insert_with(|| {
            let meant = OPERAND_TYPES.into_iter().find(|known| is_within(2, written, known));
            meant.filter(|&meant| meant != written)
        });
        if let Some(meant) = *guess {
            let place = Place::Text(FIELD, 0..written.len());
            findings.report(MISSPELT_OPERAND_TYPE, def, place, |site| {
                site.diagnostic(format!(
                    "the type of `{}` is `{written}`, not `{meant}`",
                    def.name()
                ))
                .note("an operand of an unknown type may hold anything, and is not verified")
                .suggest(site.typed_as(written), Some(meant))
            });
        }
    }
}

/// Whether so many insertions, deletions, replacements and swaps of neighbours make one name the
/// other, ignoring case.
fn is_within(edits: usize, one: &str, other: &str) -> bool {
    one.len().abs_diff(other.len()) <= edits
        && strsim::osa_distance(&one.to_ascii_lowercase(), &other.to_ascii_lowercase()) <= edits
}
