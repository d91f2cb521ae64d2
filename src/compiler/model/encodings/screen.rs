//! Picks out the few instructions that the rules need to see of a description that gets no encodings.
//!
//! Every description pays for this, so it looks only at names and fixed bits. It may pick too many,
//! since the rules judge each.

use alloc::vec::Vec;

use super::{LaidOut, Layout, SizeFault, layout::Layouts};
use crate::{
    compiler::model::reader::Reader,
    desc::{InstrDesc, ShapeId, Target},
    lang::{Name, Record, Value},
    util::{hash::HashMap, sort},
};

/// A name by which `Inst` may refer to an operand.
struct OperandName<'a> {
    text: &'a str,
    field: Name,
}

/// Those with a wrong size, a field without an operand, an operand whose field is unused, or the
/// fixed bits of another. They are by rising opcode.
pub(super) fn suspects<'a>(reader: &mut Reader<'a>, target: &'a Target) -> Vec<LaidOut<'a>> {
    let (records, layouts) = (reader.records, Layouts::new(reader));
    let [namespace, code_gen_only, asm_parser_only] =
        ["DecoderNamespace", "isCodeGenOnly", "isAsmParserOnly"].map(|field| records.name(field));
    let mut names: HashMap<ShapeId, Vec<OperandName<'a>>> = HashMap::default();
    let (mut firsts, mut suspects) = (HashMap::default(), Vec::new());

    for instr in target.instrs().filter(|instr| !instr.is_pseudo() && instr.size() != 0) {
        let Some((_, record, layout)) = layouts.of(reader, instr) else { continue };
        let names = names.entry(instr.shape_id()).or_insert_with(|| operand_names(instr, record));
        let has_wrong_size =
            matches!(layout.size_fault, Some(SizeFault::PastInst | SizeFault::CutsOff));
        if has_wrong_size || !fields_match(record, &layout, names) {
            suspects.push(instr.opcode());
        }
        let is_set = |flag| record.get(flag).and_then(Value::as_bit) == Some(true);
        if !is_set(code_gen_only) && !is_set(asm_parser_only) {
            let ones = layout.ones & !layout.soft_fail;
            let key = (
                record.get(namespace).and_then(Value::as_str),
                layout.size,
                ones,
                layout.fixed_mask(),
            );
            let first = *firsts.entry(key).or_insert(instr.opcode());
            if first != instr.opcode() {
                suspects.extend([first, instr.opcode()]);
            }
        }
    }
    sort::ids(&mut suspects);
    suspects.dedup();
    suspects.into_iter().filter_map(|opcode| layouts.of(reader, target.instr(opcode))).collect()
}

fn operand_names<'a>(instr: InstrDesc<'a>, record: Record<'_>) -> Vec<OperandName<'a>> {
    let mut names = Vec::new();
    for operand in instr.operands() {
        for text in [operand.name()].into_iter().chain(operand.alias()) {
            names.push(OperandName { text, field: record.records().name(text) });
        }
    }
    names
}

/// Whether each field in `Inst` is an operand's, and each field that an operand has is in `Inst`.
fn fields_match(record: Record<'_>, layout: &Layout<'_>, names: &[OperandName<'_>]) -> bool {
    let fields = layout.fields();
    let is_forgotten =
        |name: &OperandName<'_>| !fields.contains(&name.text) && record.get(name.field).is_some();
    fields.iter().all(|&field| names.iter().any(|name| name.text == field))
        && !names.iter().any(is_forgotten)
}
