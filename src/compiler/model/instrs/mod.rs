//! Instructions: their numbers, operands and flags. Registers and classes are only records here.

mod fields;
mod fixed_opcodes;
mod operand_defs;
mod operands;
pub(super) mod properties;
mod signature;

use alloc::vec::Vec;

pub(super) use self::fixed_opcodes::{FixedOpcodes, Release};
use self::{fields::FieldReader, properties::Properties};
pub(crate) use self::{
    operand_defs::{OperandDef, SlotKind},
    signature::{Operand, Signature, SlotId, Unresolved},
};
use super::{modes::Modes, order, reader::Reader, target::TargetDef};
use crate::{
    desc::{InstrFlag, Opcode},
    lang::{ByDef, Record, Records},
    util::{
        ids::{IdVec, table_ids},
        sort,
    },
};

table_ids! {
    /// An instruction, in order of definition. Its opcode is known only once all have been read.
    pub(crate) struct InstrId;
    pub(crate) struct SignatureId;
    /// A value of `Uses` or `Defs`.
    pub(crate) struct RegListId;
}

pub(crate) struct Instrs<'a> {
    pub(crate) all: IdVec<InstrId, Instr<'a>>,
    pub(super) by_opcode: IdVec<Opcode, InstrId>,
    pub(super) opcodes: IdVec<InstrId, Opcode>,
    /// In byte order of their names.
    pub(super) by_name: Vec<InstrId>,
    pub(crate) signatures: IdVec<SignatureId, Signature<'a>>,
    pub(super) register_lists: IdVec<RegListId, Vec<Record<'a>>>,
}

pub(crate) struct Instr<'a> {
    pub(crate) name: &'a str,
    /// The def that describes it: its own, or one that overrides a fixed opcode.
    pub(crate) record: Record<'a>,
    /// `None` if its operands or constraints had an error.
    pub(crate) signature: Option<SignatureId>,
    pub(crate) asm_string: &'a str,
    /// Whether it is one of the opcodes that every target has.
    pub(crate) is_generic: bool,
    pub(super) size: u32,
    /// Bits numbered by `InstrFlag`.
    pub(super) flags: u64,
    pub(super) ts_flags: u64,
    pub(super) uses: RegListId,
    pub(super) defs: RegListId,
    pub(crate) properties: Properties<'a>,
}

impl Instr<'_> {
    pub(crate) fn has(&self, flag: InstrFlag) -> bool {
        self.flags & flag.bit() != 0
    }
}

impl<'a> Instrs<'a> {
    /// Reads all but the [properties](Self::add_properties).
    pub(super) fn read(
        reader: &mut Reader<'a>,
        modes: &Modes<'a>,
        target: &TargetDef<'a>,
        defs: &InstrDefs<'a>,
        fixed: &FixedOpcodes<'a>,
    ) -> Self {
        let mut fields = FieldReader::new(reader, modes, target);
        let both = defs.own.iter().zip(&defs.records);
        let all = both.map(|(own, &record)| fields.read(reader, own.name(), record)).collect();
        let (signatures, register_lists) = fields.finish();

        let by_name = name_order(&all);
        let fixed = fixed.in_order.iter().filter_map(|&def| defs.id(def)).collect();
        let by_opcode = opcode_order(&all, fixed, &by_name);
        let opcodes = order::new_ids(&by_opcode);
        Self { all, by_opcode: by_opcode.into(), opcodes, by_name, signatures, register_lists }
    }

    pub(super) fn add_properties(&mut self, all: IdVec<InstrId, Properties<'a>>) {
        debug_assert_eq!(all.len(), self.all.len());
        for (instr, properties) in self.all.iter_mut().zip(all) {
            instr.flags |= properties.flags();
            instr.properties = properties;
        }
    }
}

/// Byte order of the names.
fn name_order(all: &IdVec<InstrId, Instr<'_>>) -> Vec<InstrId> {
    let mut ids: Vec<InstrId> = all.ids().collect();
    sort::by_text(&mut ids, |&id| all[id].name.as_bytes());
    ids
}

/// The fixed opcodes, then the target's pseudo instructions by name, then the rest by name.
fn opcode_order(
    all: &IdVec<InstrId, Instr<'_>>,
    fixed: Vec<InstrId>,
    by_name: &[InstrId],
) -> Vec<InstrId> {
    let mut is_fixed = IdVec::filled(false, all.len());
    for &id in &fixed {
        is_fixed[id] = true;
    }
    let others = by_name.iter().filter(|&&id| !is_fixed[id]);
    let (pseudo, real): (Vec<_>, Vec<_>) = others.partition(|&&id| all[id].has(InstrFlag::Pseudo));
    [fixed, pseudo, real].concat()
}

/// The defs that get an opcode. Threads that read different fields share this numbering.
pub(super) struct InstrDefs<'a> {
    own: IdVec<InstrId, Record<'a>>,
    /// Each [`Instr::record`].
    records: IdVec<InstrId, Record<'a>>,
    ids: ByDef<InstrId>,
}

impl<'a> InstrDefs<'a> {
    pub(super) fn new(records: &Records, own: Vec<Record<'a>>, fixed: &FixedOpcodes<'a>) -> Self {
        let own = IdVec::<InstrId, _>::from(own);
        let mut ids = ByDef::new(records);
        for (id, &def) in own.entries() {
            ids.insert(def, id);
        }
        Self { records: own.iter().map(|&def| fixed.description_of(def)).collect(), own, ids }
    }

    /// `None` for a def that is no instruction.
    #[inline]
    pub(super) fn id(&self, def: Record<'a>) -> Option<InstrId> {
        self.ids.get(def).copied()
    }
}
