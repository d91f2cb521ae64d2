//! The rows of instructions, their operands and their mappings.

use alloc::vec::Vec;

use super::{
    optional,
    pool::{Pool, SharedRows, bit_set},
    registers::reg_word,
    word,
};
use crate::{
    compiler::model::{
        Model, Signature,
        instrs::{OperandDef, RegListId, SlotKind},
        mappings::Mapping,
    },
    desc::{
        OperandFlag,
        rows::{InstrRow, MappingRow, OperandRow, ShapeRow},
        v1::Storage,
    },
    lang::Record,
    util::{hash::HashMap, ids::IdVec},
};

pub(super) fn lower<'m>(model: &'m Model<'_>, pool: &mut Pool<'m>, tables: &mut Storage) {
    let instrs = &model.instrs;
    let mut operands = Operands {
        model,
        rows: SharedRows::new(instrs.signatures.len()),
        by_def: HashMap::default(),
    };
    let mut shapes = SharedRows::new(instrs.all.len());
    // Each is pooled when an opcode first needs it, and not in the order of the text.
    let mut operand_lists = IdVec::filled(None, instrs.signatures.len());
    let mut register_lists = IdVec::filled(None, instrs.register_lists.len());
    let mut rows = Vec::with_capacity(instrs.all.len() * InstrRow::WIDTH);
    for &id in &instrs.by_opcode {
        let instr = &instrs.all[id];
        let mut register_list = |list: RegListId| {
            let regs = instrs.register_lists[list].iter().map(|def| model.registers.reg_ids[def]);
            *register_lists[list].get_or_insert_with(|| pool.list(regs.map(reg_word)))
        };
        let (uses, defs) = (register_list(instr.uses), register_list(instr.defs));
        let signature_id = instr.signature.expect("only a model without errors is lowered");
        let signature = &instrs.signatures[signature_id];
        let (flags_low, flags_high) = halves(instr.flags);
        let (ts_flags_low, ts_flags_high) = halves(instr.ts_flags);
        let shape = ShapeRow {
            operands: *operand_lists[signature_id]
                .get_or_insert_with(|| operands.list(signature, pool)),
            num_defs: word(signature.num_defs),
            size: instr.size,
            flags_low,
            flags_high,
            ts_flags_low,
            ts_flags_high,
            uses,
            defs,
        };
        let (name, asm) = (pool.unique_string(instr.name), pool.string(instr.asm_string));
        rows.extend_from_slice(&InstrRow { name, asm, shape: shapes.add(shape.words()) }.words());
    }
    tables.instrs = rows.into();
    tables.shapes = shapes.words.into();
    tables.operands = operands.rows.words.into();
    tables.instrs_by_name = instrs.by_name.iter().map(|&id| instrs.opcodes[id].0).collect();
    tables.mappings = model.mappings.iter().flat_map(|it| mapping_row(it, pool).words()).collect();
}

/// The low word and the high one.
fn halves(bits: u64) -> (u32, u32) {
    (bits as u32, (bits >> 32) as u32)
}

struct Operands<'a, 'm> {
    model: &'m Model<'a>,
    rows: SharedRows<{ OperandRow::WIDTH }>,
    /// The rows of each def's slots, less what an instruction adds.
    by_def: HashMap<Record<'a>, Vec<OperandRow>>,
}

impl<'a, 'm> Operands<'a, 'm> {
    fn list(&mut self, signature: &'m Signature<'a>, pool: &mut Pool<'m>) -> u32 {
        let mut numbers = Vec::with_capacity(signature.slots.len());
        for operand in &signature.operands {
            let parts = self.by_def.entry(operand.def.record);
            let parts = parts.or_insert_with(|| part_rows(self.model, &operand.def, pool));
            let name = pool.string(operand.name);
            for (part, slot) in parts.iter().zip(operand.slots()) {
                let slot = &signature.slots[slot];
                let mut row = OperandRow { name, alias: pool.string(slot.alias), ..*part };
                row.tie = optional(slot.tied_to.map(|other| other.0));
                if slot.is_early_clobber {
                    row.flags |= OperandFlag::EarlyClobber.bit();
                }
                if !slot.is_encoded {
                    row.flags |= OperandFlag::NotEncoded.bit();
                }
                numbers.push(self.rows.add(row.words()));
            }
        }
        pool.list(numbers)
    }
}

fn part_rows<'a, 'm>(
    model: &Model<'a>,
    def: &'m OperandDef<'a>,
    pool: &mut Pool<'m>,
) -> Vec<OperandRow> {
    let class_word =
        |class: Option<Record<'a>>| optional(class.map(|def| model.registers.class_ids[&def].0));
    let mut rows = Vec::with_capacity(def.parts.len());
    for (position, part) in def.parts.iter().enumerate() {
        let (flag, class) = match &part.kind {
            SlotKind::Register(class) => (0, class_word(Some(*class))),
            SlotKind::RegisterByMode(classes) => (
                OperandFlag::ClassByHwMode.bit(),
                pool.list(classes.iter().copied().map(class_word)),
            ),
            SlotKind::Pointer(pointer_kind) => (OperandFlag::PointerClass.bit(), *pointer_kind),
            SlotKind::Immediate => (OperandFlag::Immediate.bit(), 0),
            SlotKind::Anything => (0, 0),
        };
        rows.push(OperandRow {
            name: 0,
            part_name: pool.string(part.name),
            alias: 0,
            declared_as: pool.string(def.record.name()),
            operand_type: pool.string(&def.operand_type),
            flags: def.flags | flag,
            class,
            tie: 0,
            part: word(position),
            num_parts: word(def.parts.len()),
        });
    }
    rows
}

fn mapping_row<'m>(mapping: &'m Mapping<'_>, pool: &mut Pool<'m>) -> MappingRow {
    let keys = bit_set(mapping.keys.iter().map(|opcode| opcode.0));
    let (mut ranks, mut keys_before) = (Vec::new(), 0);
    // The first item of a set is no word of it.
    for bits in keys.iter().skip(1) {
        ranks.push(keys_before);
        keys_before += bits.count_ones();
    }
    MappingRow {
        name: pool.string(mapping.record.name()),
        columns: pool.strings(mapping.columns.iter().map(|column| &**column)),
        ranks: pool.list(ranks),
        keys: pool.list(keys),
        cells: pool.list(mapping.cells.iter().map(|cell| optional(cell.map(|opcode| opcode.0)))),
    }
}
