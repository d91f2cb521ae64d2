//! Turns the model into the rows of a [`Target`].

mod instrs;
mod pool;
mod registers;

use alloc::vec::Vec;

use self::pool::Pool;
use super::Model;
use crate::{
    desc::{Target, rows::HeaderRow, v1::Storage},
    diag::Diagnostic,
};

impl Model<'_> {
    /// The tables. The errors are those of the target facts.
    pub(crate) fn lower(&self) -> (Target, Vec<Diagnostic>) {
        let mut pool = Pool::new();
        let mut tables = Storage::default();
        instrs::lower(self, &mut pool, &mut tables);
        let num_units = registers::lower(&self.registers, &mut pool, &mut tables);
        let name = pool.string(self.target.name());
        let modes: Vec<u32> =
            (0..self.modes.count()).map(|mode| pool.string(self.modes.name(mode))).collect();
        let header = HeaderRow { name, hw_modes: pool.list(&modes), num_units };
        tables.header = header.words().to_vec().into();
        tables.text = pool.text.into();
        tables.strings = pool.strings.into();
        tables.lists = pool.lists.into();
        let mut target = Target { tables };
        let (facts, errors) = super::facts::lower(self.records, &target);
        target.tables.facts = facts.into();
        (target, errors)
    }
}

fn optional(number: Option<u32>) -> u32 {
    number.map_or(0, |number| number + 1)
}
