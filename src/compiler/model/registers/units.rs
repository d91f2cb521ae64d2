//! Register units: two registers overlap exactly when they share one.
//!
//! A register without parts has a unit to itself, each pair of `Aliases` shares one more, and a
//! register has all the units of its parts.

use alloc::{format, vec::Vec};

use super::{RegId, Register, SubRegs, limits::MOST_UNITS};
use crate::{
    compiler::model::{codes::TOO_MANY_REGISTERS, reader::Reader},
    util::{
        ids::{IdVec, TableId, table_ids},
        sort,
    },
};

table_ids! {
    pub(crate) struct UnitId;
}

#[derive(Default)]
pub(crate) struct Units {
    /// Rising.
    pub(crate) of_reg: IdVec<RegId, Vec<UnitId>>,
    pub(crate) count: usize,
}

impl Units {
    /// `None` after an error.
    pub(super) fn find<'a>(
        reader: &mut Reader<'a>,
        regs: &IdVec<RegId, Register<'a>>,
        sub_regs: &SubRegs,
    ) -> Option<Self> {
        let mut units = Self { of_reg: IdVec::filled(Vec::new(), regs.len()), count: 0 };
        for (id, reg) in regs.entries() {
            if reg.parts.is_empty() {
                units.add_unit(&[id]);
            }
            for &alias in &reg.aliases {
                units.add_unit(&[id, alias]);
            }
        }
        let mut total = 0;
        for &id in sub_regs.post_order() {
            let mut all = core::mem::take(&mut units.of_reg[id]);
            for part in &regs[id].parts {
                all.extend(&units.of_reg[part.reg]);
            }
            sort::ids(&mut all);
            all.dedup();
            total += all.len();
            if total > MOST_UNITS {
                let message = format!("the registers have more than {MOST_UNITS} units in all");
                reader.reject(regs[id].origin, "SubRegs", TOO_MANY_REGISTERS, message);
                return None;
            }
            units.of_reg[id] = all;
        }
        Some(units)
    }

    fn add_unit(&mut self, owners: &[RegId]) {
        for &owner in owners {
            self.of_reg[owner].push(UnitId::from_index(self.count));
        }
        self.count += 1;
    }
}
