//! Turns the model into the rows of a [`Target`]. `desc::rows` has the layout.
//!
//! Here ids become the words of the tables. The order in which strings and lists are pooled decides
//! the bytes of a generated file, so it depends on nothing but the numbers of the items.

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
    /// The tables of a model that was read without an error. The errors are those of the facts.
    pub(crate) fn lower(&self) -> (Target, Vec<Diagnostic>) {
        debug_assert!(self.registers.is_complete);
        let mut pool = Pool::new(self.instrs.all.len() / 2);
        let mut tables = Storage::default();
        instrs::lower(self, &mut pool, &mut tables);
        registers::lower(&self.registers, &mut pool, &mut tables);
        let header = HeaderRow {
            name: pool.string(self.target.record.name()),
            hw_modes: pool.strings(self.modes.names.iter().copied()),
            num_units: word(self.registers.units.count),
        };
        tables.header = header.words().into_iter().collect();
        pool.finish(&mut tables);

        // The facts name items of the target, and so look them up in the finished tables.
        let mut target = Target { tables };
        let (facts, errors) = super::facts::lower(self.records, &target);
        target.tables.set_facts(facts.into());
        (target, errors)
    }
}

/// A count or a position as a word of a table.
fn word(number: usize) -> u32 {
    u32::try_from(number).expect("the limits keep every table below 2^32")
}

/// One more than the number, or 0.
fn optional(number: Option<u32>) -> u32 {
    number.map_or(0, |number| number + 1)
}
