//! Picks out the few instructions that the rules need to see of a description that gets no encodings.
//!
//! Every description pays for this, so it looks only at names and fixed bits. It may pick too many,
//! since the rules judge each.

use alloc::vec::Vec;
use core::{hash::BuildHasher, ptr};

use rustc_hash::FxBuildHasher;

use super::{LaidOut, Layout, SizeFault, layout::Layouts};
use crate::{
    compiler::model::{Instr, Model, reader::Reader},
    desc::{InstrDesc, InstrFlag, Target},
    lang::{Record, Value},
    util::{hash::HashMap, sort},
};

/// Those with a wrong size, a field without an operand, an operand whose field is unused, or the
/// fixed bits of another.
pub(super) fn suspects<'a>(
    reader: &mut Reader<'a>,
    model: &Model<'a>,
    target: &'a Target,
) -> Vec<LaidOut<'a>> {
    let (records, instrs, layouts) = (reader.records, &model.instrs, Layouts::new(reader));
    let [namespace, code_gen_only, asm_parser_only] =
        ["DecoderNamespace", "isCodeGenOnly", "isAsmParserOnly"].map(|field| records.name(field));
    // By the operands and the fields of a record, the last fields of `Inst` that matched them.
    let mut matched: HashMap<_, Vec<&str>> = HashMap::default();
    let (mut firsts, mut suspects, mut layout) =
        (HashMap::default(), Vec::new(), Layout::default());

    // In order of definition the records lie side by side.
    for (id, instr @ &Instr { record, size, signature, .. }) in instrs.all.entries() {
        if size == 0
            || instr.has(InstrFlag::Pseudo)
            || layouts.read_into(&mut layout, reader, record, size as usize).is_none()
        {
            continue;
        }
        let (opcode, key) = (instrs.opcodes[id], (signature, record.layout_id()));
        // Equal names have one address.
        let is_as_before = |fields: &Vec<&str>| {
            fields.len() == layout.runs.len()
                && fields.iter().zip(&layout.runs).all(|(&field, run)| ptr::eq(field, run.field))
        };
        if matches!(layout.size_fault, Some(SizeFault::PastInst | SizeFault::CutsOff)) {
            suspects.push(opcode);
        } else if !matched.get(&key).is_some_and(is_as_before) {
            match fields_match(target.instr(opcode), record, &layout) {
                true => _ = matched.insert(key, layout.runs.iter().map(|it| it.field).collect()),
                false => suspects.push(opcode),
            }
        }

        let is_set = |flag| record.get(flag).and_then(Value::as_bit) == Some(true);
        if !is_set(code_gen_only) && !is_set(asm_parser_only) {
            let namespace = record.get(namespace).and_then(Value::as_str);
            let fixed = (layout.size, layout.ones & !layout.soft_fail, layout.fixed_mask());
            let first = *firsts.entry(FxBuildHasher.hash_one((namespace, fixed))).or_insert(opcode);
            if first != opcode {
                suspects.extend([first, opcode]);
            }
        }
    }
    sort::ids(&mut suspects);
    suspects.dedup();
    layouts.of(reader, &mut suspects.into_iter().map(|opcode| target.instr(opcode)))
}

/// Whether each field in `Inst` is an operand's, and each field that an operand has is in `Inst`.
fn fields_match(instr: InstrDesc<'_>, record: Record<'_>, layout: &Layout<'_>) -> bool {
    // A bit for each run, of which there are no more than bits in an instruction.
    let mut named = 0_u128;
    for operand in instr.operands() {
        for name in [operand.name()].into_iter().chain(operand.alias()) {
            let mut own = 0;
            for (position, run) in layout.runs.iter().enumerate() {
                if run.field == name {
                    own |= 1 << position;
                }
            }
            if own == 0 && record.get(record.records().name(name)).is_some() {
                return false;
            }
            named |= own;
        }
    }
    named.count_ones() as usize == layout.runs.len()
}
