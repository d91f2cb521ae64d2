//! The rules on one instruction's `Inst`: that it has one, of its size, and that each bit and each
//! operand is accounted for.

use alloc::{format, string::String, vec::Vec};

use super::{
    Declaration, Encoded, Findings, InstField, Pass, bit_ranges, rule::rules, target_subjects, text,
};
use crate::{
    compiler::model::{
        constraints,
        encodings::{Coding, Obstacle, SizeFault, Unknown, slots_named},
        place::Place,
    },
    desc::{
        InstrFlag, OperandDesc,
        encodings::rows::{MOST_BYTES, MOST_SLOTS},
    },
    diag::nearest,
    lang::Value,
    util::hash::HashSet,
};

rules! {
    ENCODING_SIZE = Deny("encoding-size").dropping_a_constraint();
    ENCODING_EXPRESSION = Deny("encoding-expression");
    ENCODING_UNKNOWN_OPERAND = Deny("encoding-unknown-operand");
    OPERAND_NOT_ENCODED = Deny("operand-not-encoded");
    UNSET_BITS = Warn("unset-bits");
    ENCODING_MISSING = Warn("encoding-missing");
}

fn check<'a>(pass: &Pass<'a, '_>, findings: &mut Findings<'a, '_>) {
    for &it in &pass.all {
        if it.form.is_usable() {
            check_expression(pass, it, findings);
        } else {
            check_size(pass, it, findings);
        }
    }
    for it in pass.sound() {
        // C++ that rewrites the word may fill in anything.
        let has_method = matches!(it.form.obstacle, Some(Obstacle::Method(_)));
        if !(has_method && it.has_method("PostEncoderMethod")) {
            check_fields(pass, it, findings);
        }
    }
    if pass.makes_table() {
        check_missing(pass, findings);
    }
}

fn check_size<'a>(pass: &Pass<'a, '_>, it: Encoded<'a, '_>, findings: &mut Findings<'a, '_>) {
    let (Encoded { subject, form }, layout) = (it, &it.form.layout);
    let is_contradiction =
        matches!(layout.size_fault, Some(SizeFault::PastInst | SizeFault::CutsOff));
    if !pass.makes_table() && (!is_contradiction || form.is_code_gen_only) {
        return;
    }
    let (name, size, bits) = (subject.name, layout.size, layout.width);
    let set_size = || format!("set `Size` to {}", bits / 8);
    let (fault, help) = match layout.size_fault {
        Some(SizeFault::Zero) => (format!("has {bits} bits, but its `Size` is 0"), set_size()),
        Some(SizeFault::PastInst) => (
            format!("has a `Size` of {size}, but only {bits} bits"),
            format!("{}, or widen `Inst`; `Size` counts bytes", set_size()),
        ),
        Some(SizeFault::CutsOff) => (
            format!("has a `Size` of {size}, but uses bits of `Inst` above bit {}", 8 * size - 1),
            format!("{}, or move those bits down", set_size()),
        ),
        Some(SizeFault::PastLimit) => (
            format!("has {size} bytes, and at most {MOST_BYTES} can be encoded"),
            "divide it, or set `isPseudo`".into(),
        ),
        None => (
            format!(
                "has {} operands, and at most {MOST_SLOTS} can be encoded",
                form.format.slots.len()
            ),
            "join some of them into one, or set `isPseudo`".into(),
        ),
    };
    let place = Place::Field(if layout.size_fault.is_some() { "Size" } else { "InOperandList" });
    pass.report(findings, ENCODING_SIZE, subject.record, (place, &fault), |site| {
        let effect = match pass.makes_table() {
            true => "it is left out of the encodings, and can be neither encoded nor decoded",
            false => "distances that are summed from `Size` will not be those of the code",
        };
        site.diagnostic(format!("`{name}` {fault}")).note(effect).help(help)
    });
}

fn check_expression<'a>(pass: &Pass<'a, '_>, it: Encoded<'a, '_>, findings: &mut Findings<'a, '_>) {
    let computed = it.form.layout.computed;
    if computed == 0 || !pass.makes_table() {
        return;
    }
    let (name, bits) = (it.subject.name, bit_ranges(computed));
    pass.report(findings, ENCODING_EXPRESSION, it.subject.record, (InstField, &bits), |site| {
        site.diagnostic(format!("`Inst{bits}` of `{name}` is computed from a field"))
            .note("a bit must be 0, 1, `?` or a bit of a field, so that decoding can undo it")
            .help("put the field in as it is, and give the operand `Values`, a `Bias` or a `Hook`")
    });
}

/// One misspelt name leaves a field, an operand and some bits astray, so only the first speaks.
fn check_fields<'a>(pass: &Pass<'a, '_>, it: Encoded<'a, '_>, findings: &mut Findings<'a, '_>) {
    let lacks_bits = |slot| matches!(pass.coding(slot), Coding::Unknown(Unknown::NoBits));
    let bare: Vec<_> = it.slots().filter(|(_, slot)| lacks_bits(slot)).map(|it| it.0).collect();
    let strays = stray_fields(it);
    for field in &strays {
        report_stray(pass, it, field, &bare, findings);
    }
    if !strays.is_empty() {
        return;
    }
    for &operand in bare.iter().filter(|&&operand| must_have_bits(pass, it, operand)) {
        report_bare(pass, it, operand, findings);
    }
    if bare.is_empty() && pass.makes_table() {
        check_unset(pass, it, findings);
    }
}

/// The fields of `Inst` that name no operand.
fn stray_fields<'a>(it: Encoded<'a, '_>) -> Vec<&'a str> {
    if it.form.obstacle.is_none() {
        return Vec::new();
    }
    let mut fields = it.form.layout.fields();
    fields.retain(|field| slots_named(it.form.instr, field).is_none());
    fields
}

fn report_stray<'a>(
    pass: &Pass<'a, '_>,
    Encoded { subject, form }: Encoded<'a, '_>,
    field: &str,
    bare: &[OperandDesc<'a>],
    findings: &mut Findings<'a, '_>,
) {
    let names = bare.iter().map(|operand| operand.alias().unwrap_or(operand.name()));
    let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
    let meant = if let [only] = names[..] { Some(only) } else { nearest(field, names) };
    let place = (Declaration(field), &*format!("{field} {}", meant.unwrap_or_default()));
    pass.report(findings, ENCODING_UNKNOWN_OPERAND, subject.record, place, |site| {
        let own = form.layout.runs.iter().filter(|run| run.field == field);
        let bits = bit_ranges(own.fold(0, |mask, run| mask | run.mask()));
        let message = format!("the field `{field}` of `{}` names no operand", subject.name);
        let diagnostic = site.labelled(message, format!("there is no `${field}`")).note(format!(
            "a field is filled from the operand of its name, so nothing fills `Inst{bits}`"
        ));
        match meant.and_then(|meant| Some((meant, subject.signature.operand_named(meant)?))) {
            Some((meant, operand)) => diagnostic
                .label(subject.locate(operand.place()), "this has no bits")
                .help(format!("give `${meant}` and the field `{field}` the same name")),
            None => diagnostic
                .help(format!("add an operand `${field}`, or fix the bits: `let {field} = 0;`")),
        }
    });
}

fn must_have_bits(pass: &Pass<'_, '_>, it: Encoded<'_, '_>, operand: OperandDesc<'_>) -> bool {
    // A constraint that was not understood has its own error, and may have been meant as its tie.
    let signature = it.subject.signature;
    let is_understood = |entry: &constraints::Entry| {
        signature.tied_slots(entry).is_some()
            || matches!(entry.form, constraints::Form::EarlyClobber(_))
    };
    if it.form.is_code_gen_only || !signature.entries.iter().all(is_understood) {
        return false;
    }
    // Where C++ does the encoding, only a field that was declared and then forgotten is telling.
    pass.makes_table()
        || has_open_field(it, operand)
            && !it.has_method("DecoderMethod")
            && text::is_printed(it.form, 0, operand.index())
}

/// Whether the instruction has a field of an operand's name, to which it gives no value.
fn has_open_field(it: Encoded<'_, '_>, operand: OperandDesc<'_>) -> bool {
    let record = it.subject.record;
    let field = record.get(record.records().name(operand.alias().unwrap_or(operand.name())));
    field.and_then(Value::as_bits).is_some_and(|mut bits| bits.all(|bit| bit.is_none()))
}

fn report_bare<'a>(
    pass: &Pass<'a, '_>,
    it: Encoded<'a, '_>,
    operand: OperandDesc<'a>,
    findings: &mut Findings<'a, '_>,
) {
    let place = (it.declaration(operand), "");
    pass.report(findings, OPERAND_NOT_ENCODED, it.subject.record, place, |site| {
        let field = operand.alias().unwrap_or(operand.name());
        let help: String = match (has_open_field(it, operand), operand.reg_class()) {
            (true, _) => format!("put the field `{field}` into `Inst`"),
            (false, Some(_)) => format!(
                "put a field `{field}` into `Inst`, tie the operand, or give it a class of one register"
            ),
            (false, None) => {
                format!("put a field `{field}` into `Inst`, or state its one value: `Values = [0]`")
            }
        };
        let message = format!("`${operand}` of `{}` has no bits in `Inst`", it.subject.name);
        site.labelled(message, "this is not encoded")
            .note("all its values would give the same bytes")
            .help(help)
    });
}

fn check_unset<'a>(pass: &Pass<'a, '_>, it: Encoded<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Encoded { subject, form } = it;
    let unset = form.layout.unset & !form.layout.soft_fail;
    if unset == 0 || form.has_unset_ones || form.hook.is_some() {
        return;
    }
    let bits = bit_ranges(unset);
    pass.report(findings, UNSET_BITS, subject.record, (InstField, &bits), |site| {
        site.diagnostic(format!("`Inst{bits}` of `{}` is never set", subject.name))
            .note("it is written as 0, but decoding takes any value there for this instruction")
            .help(format!("add `let Inst{bits} = 0;`, and `SoftFail` if the machine ignores it"))
    });
}

fn check_missing<'a>(pass: &Pass<'a, '_>, findings: &mut Findings<'a, '_>) {
    let encoded: HashSet<usize> = pass.all.iter().map(|it| it.subject.record.index()).collect();
    let flags = ["isCodeGenOnly", "isAsmParserOnly"].map(|flag| pass.model.records.name(flag));
    for subject in target_subjects(pass.model) {
        let record = subject.record;
        let is_excused = subject.instr.has(InstrFlag::Pseudo)
            || flags.iter().any(|&flag| record.get(flag).and_then(Value::as_bit) == Some(true));
        if !is_excused && !encoded.contains(&record.index()) {
            pass.report(findings, ENCODING_MISSING, record, (record.span(), ""), |site| {
                site.diagnostic(format!("`{}` has no encoding", subject.name))
                    .note("it can be neither encoded nor decoded")
                    .help("set the bits of a field `Inst`, or `isPseudo` if it is to have none")
            });
        }
    }
}
