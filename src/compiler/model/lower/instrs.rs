//! The rows of instructions, their operands and their mappings.

use alloc::{vec, vec::Vec};

use super::{
    optional,
    pool::{Pool, SharedRows, set},
};
use crate::{
    compiler::model::{Holds, Memo, Model, Signature, instrs::Kind, mappings::Mapping},
    desc::{
        OperandFlag,
        rows::{InstrRow, MappingRow, OperandRow, ShapeRow},
        v1::Storage,
    },
    lang::Record,
};

pub(super) fn lower(model: &Model<'_>, pool: &mut Pool, tables: &mut Storage) {
    let instrs = &model.instrs;
    let mut operands = Operands { model, rows: SharedRows::default(), by_kind: Memo::default() };
    let mut shapes = SharedRows::default();
    // Filled in order of opcode, so that the tables do not depend on the order of the text.
    let mut operand_lists = vec![None; instrs.signatures.len()];
    let mut register_lists = vec![None; instrs.register_lists.len()];
    let mut rows = Vec::with_capacity(instrs.all.len() * InstrRow::WIDTH);
    for &position in &instrs.by_opcode {
        let instr = &instrs.all[position as usize];
        let mut registers = |list: u32| {
            *register_lists[list as usize].get_or_insert_with(|| {
                let regs = instrs.register_lists[list as usize].iter();
                pool.list_from_one(
                    &regs.map(|&reg| model.registers.number(reg)).collect::<Vec<_>>(),
                )
            })
        };
        let (uses, defs) = (registers(instr.uses), registers(instr.defs));
        let signature = &instrs.signatures[instr.signature as usize];
        let list = &mut operand_lists[instr.signature as usize];
        let shape = ShapeRow {
            operands: *list.get_or_insert_with(|| operands.list(signature, pool)),
            num_defs: signature.num_defs as u32,
            size: instr.size,
            flags_low: instr.flags as u32,
            flags_high: (instr.flags >> 32) as u32,
            ts_flags_low: instr.ts_flags as u32,
            ts_flags_high: (instr.ts_flags >> 32) as u32,
            uses,
            defs,
        };
        let (name, asm) = (pool.new_string(instr.name), pool.string(instr.asm));
        rows.extend_from_slice(&InstrRow { name, asm, shape: shapes.add(shape.words()) }.words());
    }
    tables.instrs = rows.into();
    tables.shapes = shapes.words.into();
    tables.operands = operands.rows.words.into();
    tables.instrs_by_name = instrs.by_name.clone().into();
    let mut rows = Vec::new();
    for each in &model.mappings {
        rows.extend_from_slice(&mapping(each, pool).words());
    }
    tables.mappings = rows.into();
}

struct Operands<'a, 'r> {
    model: &'r Model<'a>,
    rows: SharedRows,
    /// The rows of each def's slots, less what an instruction adds.
    by_kind: Memo<Vec<OperandRow>>,
}

impl<'a> Operands<'a, '_> {
    fn list(&mut self, signature: &Signature<'a>, pool: &mut Pool) -> u32 {
        let mut numbers = Vec::with_capacity(signature.slots.len());
        for operand in &signature.operands {
            let make = || part_rows(self.model, &operand.kind, pool);
            let parts = self.by_kind.get_or_make(operand.kind.def, make);
            let name = pool.string(operand.name);
            for (part, slot) in parts.iter().zip(&signature.slots[operand.slots.clone()]) {
                let (alias, flags) = (pool.string(slot.alias), part.flags | slot.flags);
                let row = OperandRow { name, alias, flags, tie: optional(slot.tie), ..*part };
                numbers.push(self.rows.add(row.words()));
            }
        }
        pool.list(&numbers)
    }
}

fn part_rows<'a>(model: &Model<'a>, kind: &Kind<'a>, pool: &mut Pool) -> Vec<OperandRow> {
    let class =
        |class: Option<Record<'a>>| optional(class.map(|def| model.registers.class_id(def)));
    let row = |((part_name, holds), part): (&(&str, Holds<'a>), u32)| {
        let (flag, class) = match holds {
            Holds::Register(def) => (0, class(Some(*def))),
            Holds::RegisterByMode(classes) => (
                OperandFlag::ClassByHwMode.bit(),
                pool.list(&classes.iter().map(|&def| class(def)).collect::<Vec<_>>()),
            ),
            Holds::Pointer(pointer_kind) => (OperandFlag::PointerClass.bit(), *pointer_kind),
            Holds::Immediate => (OperandFlag::Immediate.bit(), 0),
            Holds::Anything => (0, 0),
        };
        OperandRow {
            name: 0,
            part_name: pool.string(part_name),
            alias: 0,
            declared_as: pool.string(kind.def.name()),
            operand_type: pool.string(&kind.operand_type),
            flags: kind.flags | flag,
            class,
            tie: 0,
            part,
            num_parts: kind.parts.len() as u32,
        }
    };
    kind.parts.iter().zip(0..).map(row).collect()
}

fn mapping(mapping: &Mapping<'_>, pool: &mut Pool) -> MappingRow {
    let keys = set(&mapping.keys, 0);
    let (mut ranks, mut before) = (Vec::new(), 0);
    for word in keys.iter().skip(1) {
        ranks.push(before);
        before += word.count_ones();
    }
    let name = pool.string(mapping.record.name());
    let columns: Vec<u32> = mapping.columns.iter().map(|column| pool.string(column)).collect();
    MappingRow {
        name,
        columns: pool.list(&columns),
        ranks: pool.list(&ranks),
        keys: pool.list(&keys),
        cells: pool.list(&mapping.cells),
    }
}
