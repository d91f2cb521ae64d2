//! The view of a relation between instructions.

use super::{Mapping, Opcode, Target, rows::MappingRow, target::view};

view! {
    /// One `InstrMapping`: a table from key instructions to their other forms, with a column for
    /// each entry of `ValueCols`.
    MappingDesc, id: Mapping, mappings: MappingRow
}

impl<'a> MappingDesc<'a> {
    /// The form of `key` in a column, if it is a key and has one.
    #[inline]
    pub fn get(self, key: Opcode, column: usize) -> Option<Opcode> {
        let row = self.row();
        let width = self.target.list(row.columns).len();
        let (at, word) = self.target.set(row.keys).word(key.0)?;
        let bit = 1 << (key.0 % 32);
        if word & bit == 0 || column >= width {
            return None;
        }
        // Only keys have cells, so a key's row is the number of keys before it.
        let keys_before = self.target.list(row.ranks).at(at) + (word & (bit - 1)).count_ones();
        let cell = self.target.list(row.cells).at(keys_before as usize * width + column);
        cell.checked_sub(1).map(Opcode)
    }

    /// The instructions that have a form in some column, by rising number.
    pub fn keys(self) -> impl Iterator<Item = Opcode> + Clone + use<'a> {
        self.target.set(self.row().keys).iter().map(Opcode)
    }

    /// The entries of `ValueCols`, each with its values joined by commas.
    pub fn columns(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.target.list(self.row().columns).iter().map(move |name| self.target.string(name))
    }
}
