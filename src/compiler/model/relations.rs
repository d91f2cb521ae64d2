//! How the parts of a model refer to each other. They are read apart, so they do that by record.

use super::{Instr, Model, RegId};
use crate::lang::Record;

/// One of an instruction's two lists of implicit registers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Implicit {
    Defs,
    Uses,
}

impl Implicit {
    pub(crate) const BOTH: [Self; 2] = [Self::Defs, Self::Uses];

    pub(crate) fn field(self) -> &'static str {
        match self {
            Self::Defs => "Defs",
            Self::Uses => "Uses",
        }
    }

    /// What an instruction does to the registers in it.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Defs => "writes",
            Self::Uses => "reads",
        }
    }
}

impl<'a> Model<'a> {
    /// The registers of `Defs` or `Uses`, as they were listed.
    pub(crate) fn implicit(&self, instr: &Instr<'a>, list: Implicit) -> &[Record<'a>] {
        &self.instrs.register_lists[match list {
            Implicit::Defs => instr.defs,
            Implicit::Uses => instr.uses,
        }]
    }

    /// Whether a register shares some bits with any of a list. The registers must be complete.
    pub(crate) fn overlaps_any(&self, reg: Record<'a>, list: &[Record<'a>]) -> bool {
        let units = |reg| self.reg_id(reg).map_or(&[][..], |id| &self.registers.units.of_reg[id]);
        let own = units(reg);
        list.iter().flat_map(|&other| units(other)).any(|unit| own.binary_search(unit).is_ok())
    }

    fn reg_id(&self, reg: Record<'a>) -> Option<RegId> {
        debug_assert!(self.registers.is_complete);
        self.registers.reg_ids.get(&reg).copied()
    }

    /// The defs of `InstrMapping` that had no error.
    pub(crate) fn mapping_defs(&self) -> impl Iterator<Item = Record<'a>> {
        self.mappings.iter().map(|mapping| mapping.record)
    }

    /// Each of those, with each of its keys and each instruction that it maps that to.
    pub(crate) fn mapped_pairs(&self) -> impl Iterator<Item = (Record<'a>, [&Instr<'a>; 2])> {
        let instr = |opcode| &self.instrs.all[self.instrs.by_opcode[opcode]];
        self.mappings.iter().flat_map(move |mapping| {
            let rows = mapping.keys.iter().zip(mapping.cells.chunks(mapping.columns.len()));
            rows.flat_map(move |(&key, cells)| {
                cells.iter().flatten().map(move |&cell| (mapping.record, [instr(key), instr(cell)]))
            })
        })
    }
}
