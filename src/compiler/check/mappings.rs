//! The rules on `InstrMapping`s, and on the instructions that they relate.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{Findings, places::Word, rule::rules, subject::Subject};
use crate::{
    compiler::model::{Implicit, Model, Signature, as_list_of, brief, name_list, place::Place},
    desc::InstrFlag,
    diag::nearest,
    lang::{Record, Value},
};

rules! {
    MAPPING_VALUE_UNKNOWN = Warn("mapping-value-unknown");
    MAPPED_FORMS_DIFFER = Allow("mapped-forms-differ");
}

const CONTROL_FLAGS: [(&str, InstrFlag); 5] = [
    ("isBranch", InstrFlag::Branch),
    ("isCall", InstrFlag::Call),
    ("isReturn", InstrFlag::Return),
    ("isTerminator", InstrFlag::Terminator),
    ("isBarrier", InstrFlag::Barrier),
];

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for mapping in model.mapping_defs() {
        check_values(mapping, findings);
    }
    if findings.is_wanted(MAPPED_FORMS_DIFFER) && model.registers.is_complete {
        for (mapping, pair) in model.mapped_pairs() {
            if let [Some(key), Some(form)] = pair.map(|instr| Subject::of(model, instr)) {
                check_form(mapping, key, form, findings);
            }
        }
    }
}

fn check_values<'a>(mapping: Record<'a>, findings: &mut Findings<'a, '_>) {
    let records = mapping.records();
    let get = |field| mapping.get(records.name(field));
    let texts = |value| as_list_of(value, Value::as_str);
    let (Some(class), Some(fields), Some(key), Some(columns)) = (
        get("FilterClass").and_then(Value::as_str),
        get("ColFields").and_then(texts),
        get("KeyCol").and_then(texts),
        get("ValueCols").and_then(|value| as_list_of(value, texts)),
    ) else {
        return;
    };
    let defs = records.defs_as_defined(records.class(class));
    if defs.is_empty() {
        return;
    }
    for (position, &field) in fields.iter().enumerate() {
        let known = printed_values(&defs, field);
        let in_columns = columns.iter().map(|column| ("ValueCols", column[position]));
        for (listed_in, text) in [("KeyCol", key[position])].into_iter().chain(in_columns) {
            if known.iter().any(|value| value == text) {
                continue;
            }
            let place = Word { field: listed_in, text, nth: 0 };
            findings.report_with_detail(MAPPING_VALUE_UNKNOWN, mapping, place, text, |site| {
                let risk = match listed_in {
                    "KeyCol" => "no instruction is a key, so the mapping is empty",
                    _ => "no instruction is in this column, so each lookup in it fails",
                };
                site.diagnostic(format!("no `{class}` has `{}` as its `{field}`", brief(text)))
                    .note(risk)
                    .suggest(site.word(text), nearest(text, known.iter().map(String::as_str)))
                    .help(format!("the values are {}", name_list(known.iter().map(brief))))
            });
        }
    }
}

/// Each value that some defs have in a field, as a mapping compares it.
fn printed_values(defs: &[Record<'_>], field: &str) -> Vec<String> {
    let records = defs[0].records();
    let values = records.column(defs, records.name(field)).distinct();
    values.map(|value| value.as_str().map_or_else(|| value.to_string(), String::from)).collect()
}

fn check_form<'a>(
    mapping: Record<'a>,
    key: Subject<'a, '_>,
    form: Subject<'a, '_>,
    findings: &mut Findings<'a, '_>,
) {
    // Forms with other operands differ on purpose.
    if form.is_generic() || !have_same_operands(key.signature, form.signature) {
        return;
    }
    let fields = differing_fields(key, form);
    if fields.is_empty() {
        return;
    }
    let fields = name_list(fields);
    let place = Place::Def(form.record);
    findings.report_with_detail(MAPPED_FORMS_DIFFER, form.record, place, &fields, |site| {
        site.diagnostic(format!("`{}` differs from `{}` in {fields}", form.name, key.name))
            .note_at(key.record.span(), format!("`{}` maps this to it", mapping.name()))
            .note("code that is right with the key may be wrong once that is replaced by this form")
            .help(format!("copy {fields} from `{}`", key.name))
    });
}

fn have_same_operands(one: &Signature<'_>, other: &Signature<'_>) -> bool {
    one.operands.len() == other.operands.len()
        && one.num_defs == other.num_defs
        && (one.operands.iter().zip(&other.operands))
            .all(|(a, b)| a.name == b.name && a.def.record == b.def.record)
}

fn differing_fields<'a>(key: Subject<'a, '_>, form: Subject<'a, '_>) -> Vec<&'static str> {
    let model = key.model;
    let mut fields = Vec::new();
    let mut slots = key.signature.slots.iter().zip(&form.signature.slots);
    if slots.any(|(one, other)| one.tied_to != other.tied_to) {
        fields.push("Constraints");
    }
    for (field, flag) in CONTROL_FLAGS {
        if key.instr.has(flag) != form.instr.has(flag) {
            fields.push(field);
        }
    }
    // A form may well add registers, as one that also sets the flags does.
    for list in Implicit::BOTH {
        let own = model.implicit(form.instr, list);
        if model.implicit(key.instr, list).iter().any(|&reg| !model.overlaps_any(reg, own)) {
            fields.push(list.field());
        }
    }
    fields
}
