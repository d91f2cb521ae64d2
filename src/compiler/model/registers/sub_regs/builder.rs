//! The sub-registers of one register while they are being found. It holds the invariant that each
//! has one index, and each index one sub-register.

use alloc::{format, string::String, vec::Vec};

use super::{IndexSetId, SubReg, SubRegs};
use crate::{
    compiler::model::{
        codes::{BAD_SUB_REGISTERS, TOO_MANY_REGISTERS},
        reader::Reader,
        registers::{
            IndexId, Indices, RegId, Register,
            limits::{LONGEST_INFERRED_NAME, MOST_INDICES, MOST_SUB_REGS},
        },
    },
    util::{
        hash::HashMap,
        ids::{IdVec, TableId},
        sort,
    },
};

/// What is wrong with the register in hand.
pub(super) enum Failure {
    /// Other registers can still be judged.
    Contradiction(String),
    Limit(String),
}

pub(super) struct Builder<'a, 'r> {
    pub(super) regs: &'r IdVec<RegId, Register<'a>>,
    pub(super) indices: &'r mut Indices<'a>,
    /// What has been stored so far.
    pub(super) done: SubRegs,
    index_set_ids: HashMap<Vec<IndexId>, IndexSetId>,
    stored_count: usize,

    /// The sub-registers of the register in hand, as they were found, and by each of their halves.
    pub(super) found: Vec<SubReg>,
    reg_by_index: IdVec<IndexId, Option<RegId>>,
    index_by_reg: IdVec<RegId, Option<IndexId>>,
}

impl<'a, 'r> Builder<'a, 'r> {
    pub(super) fn new(regs: &'r IdVec<RegId, Register<'a>>, indices: &'r mut Indices<'a>) -> Self {
        let mut done = SubRegs::default();
        let no_indices = done.index_sets.push(Vec::new());
        done.of_reg = IdVec::filled(Vec::new(), regs.len());
        done.index_set_of = IdVec::filled(no_indices, regs.len());
        Self {
            regs,
            done,
            index_set_ids: HashMap::from_iter([(Vec::new(), no_indices)]),
            stored_count: 0,
            found: Vec::new(),
            reg_by_index: IdVec::filled(None, indices.all.len()),
            index_by_reg: IdVec::filled(None, regs.len()),
            indices,
        }
    }

    /// The sub-register that an index picks from the register in hand.
    #[inline]
    pub(super) fn reg_at(&self, index: IndexId) -> Option<RegId> {
        *self.reg_by_index.get(index)?
    }

    /// The index under which the register in hand holds another.
    #[inline]
    pub(super) fn index_of(&self, reg: RegId) -> Option<IndexId> {
        self.index_by_reg[reg]
    }

    /// Gives the register in hand, `whole`, a sub-register.
    #[inline]
    pub(super) fn add(&mut self, whole: RegId, sub: SubReg) -> Result<(), Failure> {
        if self.reg_by_index.get(sub.index).is_none() {
            self.admit_inferred(sub.index)?;
        }
        match (self.index_by_reg[sub.reg], self.reg_by_index[sub.index]) {
            (None, None) => {
                self.reg_by_index[sub.index] = Some(sub.reg);
                self.index_by_reg[sub.reg] = Some(sub.index);
                self.found.push(sub);
                Ok(())
            }
            (Some(index), _) if index == sub.index => Ok(()),
            (Some(index), _) => Err(self.held_twice(whole, index, sub)),
            (None, Some(other)) => Err(self.index_taken(whole, other, sub)),
        }
    }

    /// Takes a sub-register away from the register in hand. It stays in `found` until
    /// [`forget_removed`](Self::forget_removed).
    pub(super) fn remove(&mut self, sub: SubReg) {
        self.reg_by_index[sub.index] = None;
        self.index_by_reg[sub.reg] = None;
    }

    pub(super) fn forget_removed(&mut self) {
        self.found.retain(|sub| self.reg_by_index[sub.index] == Some(sub.reg));
    }

    /// Takes in hand a register that has been stored.
    pub(super) fn reopen(&mut self, reg: RegId) -> Result<(), Failure> {
        let stored = core::mem::take(&mut self.done.of_reg[reg]);
        self.stored_count -= stored.len();
        stored.into_iter().try_for_each(|sub| self.add(reg, sub))
    }

    /// Stores the sub-registers of the register in hand, and clears the way for the next.
    pub(super) fn store(&mut self, reg: RegId) -> Result<(), Failure> {
        let subs = self.found_by_index();
        self.clear();
        debug_assert!(subs.is_sorted_by(|a, b| a.index < b.index), "each index is used once");
        let set = self.index_set_ids.entry(subs.iter().map(|sub| sub.index).collect());
        self.done.index_set_of[reg] =
            *set.or_insert_with_key(|set| self.done.index_sets.push(set.clone()));
        self.stored_count += subs.len();
        self.done.of_reg[reg] = subs;
        if self.stored_count > MOST_SUB_REGS {
            let message =
                format!("the registers have more than {MOST_SUB_REGS} sub-registers in all");
            return Err(Failure::Limit(message));
        }
        Ok(())
    }

    /// Reports a failure of the register in hand, and drops what was found of it. `None` if the
    /// work cannot go on.
    pub(super) fn report(
        &mut self,
        reader: &mut Reader<'a>,
        reg: RegId,
        failure: Failure,
    ) -> Option<()> {
        self.clear();
        let (code, message) = match failure {
            Failure::Contradiction(message) => (BAD_SUB_REGISTERS, message),
            Failure::Limit(message) => (TOO_MANY_REGISTERS, message),
        };
        reader.reject(self.regs[reg].origin, "SubRegs", code, message);
        (code != TOO_MANY_REGISTERS).then_some(())
    }

    fn found_by_index(&self) -> Vec<SubReg> {
        /// Going through all indices is quicker than sorting, unless fewer than one in so many is used.
        const SPARSE: usize = 32;
        let mut subs = Vec::with_capacity(self.found.len());
        if self.reg_by_index.len() > SPARSE * self.found.len() {
            subs.extend_from_slice(&self.found);
            sort::by_id(&mut subs, |sub| sub.index);
            return subs;
        }
        for (index, &reg) in self.reg_by_index.entries() {
            if let Some(reg) = reg {
                subs.push(SubReg { index, reg });
            }
        }
        subs
    }

    fn clear(&mut self) {
        for sub in self.found.drain(..) {
            self.reg_by_index[sub.index] = None;
            self.index_by_reg[sub.reg] = None;
        }
    }

    /// Makes room for an index that has just been inferred.
    #[cold]
    fn admit_inferred(&mut self, index: IndexId) -> Result<(), Failure> {
        if index.index() >= MOST_INDICES {
            return Err(Failure::Limit(format!(
                "more than {MOST_INDICES} sub-register indices are needed"
            )));
        }
        if self.indices.all[index].name.len() > LONGEST_INFERRED_NAME {
            let message =
                format!("an inferred index has a name of over {LONGEST_INFERRED_NAME} bytes");
            return Err(Failure::Limit(message));
        }
        self.reg_by_index.as_vec_mut().resize(index.index() + 1, None);
        Ok(())
    }

    #[cold]
    fn held_twice(&self, whole: RegId, first: IndexId, sub: SubReg) -> Failure {
        let [whole, part] = [whole, sub.reg].map(|reg| &self.regs[reg].name);
        let [first, second] = [first, sub.index].map(|index| &self.indices.all[index].name);
        Failure::Contradiction(format!(
            "`{whole}` holds `{part}` twice, as `{first}` and as `{second}`"
        ))
    }

    #[cold]
    fn index_taken(&self, whole: RegId, other: RegId, sub: SubReg) -> Failure {
        let [whole, other, part] = [whole, other, sub.reg].map(|reg| &self.regs[reg].name);
        let index = &self.indices.all[sub.index].name;
        Failure::Contradiction(format!(
            "`{index}` of `{whole}` would be both `{other}` and `{part}`"
        ))
    }
}
