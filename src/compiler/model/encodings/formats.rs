//! What the instructions of one format share, so that it is worked out once: a target with
//! thousands of instructions has some hundreds of formats.

use alloc::{sync::Arc, vec::Vec};

use super::{Group, Layout, Slot, facts::FactId, layout::FieldRun, slots::SlotReader};
use crate::{
    compiler::model::reader::Reader,
    desc::InstrDesc,
    util::{
        hash::HashMap,
        ids::{TableId, table_ids},
    },
};

table_ids! {
    pub(crate) struct FormatId;
}

/// Some operands, joined to their bits.
pub(crate) struct Format<'a> {
    pub(crate) id: FormatId,
    /// One for each operand of the descriptor.
    pub(crate) slots: Vec<Slot>,
    /// One for each operand as it was declared.
    pub(crate) groups: Vec<Group>,
    /// The first field of `Inst` that names no operand.
    pub(super) stray_field: Option<&'a str>,
}

/// All that a [`Format`] follows from.
#[derive(PartialEq, Eq, Hash)]
struct Recipe<'a> {
    operands: u32,
    runs: Vec<FieldRun<'a>>,
    methods: Vec<(&'a str, &'a str)>,
    /// Those that apply to some instructions only.
    own_facts: Vec<FactId>,
}

#[derive(Default)]
pub(super) struct Formats<'a>(HashMap<Recipe<'a>, Arc<Format<'a>>>);

impl<'a> Formats<'a> {
    pub(super) fn of(
        &mut self,
        reader: &mut Reader<'a>,
        slot_reader: &mut SlotReader<'a>,
        instr: InstrDesc<'a>,
        layout: &Layout<'a>,
    ) -> Arc<Format<'a>> {
        let recipe = Recipe {
            operands: instr.operands_id(),
            runs: layout.runs.clone(),
            methods: layout.methods.clone(),
            own_facts: slot_reader.facts.singling_out(instr.opcode()),
        };
        let id = FormatId::from_index(self.0.len());
        let read = || Arc::new(slot_reader.read(reader, id, instr, layout));
        Arc::clone(self.0.entry(recipe).or_insert_with(read))
    }
}
