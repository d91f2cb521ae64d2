//! A hash index over items that are stored elsewhere and known by number.

use alloc::{vec, vec::Vec};

/// Open addressing. A slot holds the high half of a hash above the item's number plus one.
#[derive(Clone)]
pub(super) struct Table {
    slots: Vec<u64>,
    len: usize,
    /// Brings the top bits of a hash down to a slot's index.
    shift: u32,
}

/// Where an item that was not found belongs, until the table next changes.
#[derive(Clone, Copy)]
pub(super) struct Vacancy {
    slot: usize,
    hash: u64,
}

const HASH_BITS: u64 = !0 << 32;

impl Default for Table {
    fn default() -> Self {
        Self { slots: vec![0; 256], len: 0, shift: 56 }
    }
}

impl Table {
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, mut is: impl FnMut(u32) -> bool) -> Result<u32, Vacancy> {
        let mut slot = (hash >> self.shift) as usize;
        loop {
            let entry = self.slots[slot];
            if entry == 0 {
                return Err(Vacancy { slot, hash });
            }
            if (entry ^ hash) & HASH_BITS == 0 && is(entry as u32 - 1) {
                return Ok(entry as u32 - 1);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub(super) fn fill(&mut self, vacancy: Vacancy, item: u32) {
        self.slots[vacancy.slot] = vacancy.hash & HASH_BITS | u64::from(item + 1);
        self.len += 1;
        if self.len * 4 > self.slots.len() * 3 {
            self.grow();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.len() * size_of::<u64>()
    }

    /// Slots are in the order of their hashes, so this reads and writes memory in sequence.
    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![0; self.slots.len() * 2];
        self.shift -= 1;
        for &entry in &self.slots {
            if entry != 0 {
                let mut slot = (entry >> self.shift) as usize;
                while slots[slot] != 0 {
                    slot = (slot + 1) & (slots.len() - 1);
                }
                slots[slot] = entry;
            }
        }
        self.slots = slots;
    }
}
