//! Step 3: a covered register adopts the covered registers whose parts it holds. So the tuple
//! `R0_R1_R2` gets the sub-registers `R0_R1` and `R1_R2`.
//!
//! LLVM takes each sub-register in turn, and tries every *candidate* whose first part it is. That
//! is quadratic where many share their first part. Here a candidate is filed under its rarest part
//! instead, and joins the list of its first part only while the register in hand holds that one.
//! The candidates that succeed are the same, and are tried in the same order.

use alloc::{format, vec::Vec};

use super::{
    IndexSetId, SubReg,
    builder::{Builder, Failure},
};
use crate::{
    compiler::model::{
        reader::Reader,
        registers::{IndexId, RegId, Register},
    },
    util::{ids::IdVec, sort},
};

/// `None` after an error.
pub(super) fn add_all<'a>(reader: &mut Reader<'a>, builder: &mut Builder<'a, '_>) -> Option<()> {
    let regs = builder.regs;
    let errors = reader.error_count();
    let mut candidates = Candidates::new(regs);
    let mut last_adopted = IdVec::default();
    for reg in regs.ids().filter(|&reg| regs[reg].is_covered_by_sub_regs) {
        let outcome = builder.reopen(reg).and_then(|()| {
            let inherited = builder.found.len();
            adopt(builder, reg, &mut candidates)?;
            add_compositions(builder, reg, inherited, &mut last_adopted)?;
            builder.store(reg)
        });
        if let Err(failure) = outcome {
            builder.report(reader, reg, failure)?;
        }
    }
    (reader.error_count() == errors).then_some(())
}

/// The covered registers of two or more parts.
struct Candidates<'a, 'r> {
    regs: &'r IdVec<RegId, Register<'a>>,
    by_rarest_part: IdVec<RegId, Vec<RegId>>,
    /// Those whose rarest part the register in hand holds.
    by_first_part: IdVec<RegId, Vec<RegId>>,
    /// The lists of `by_first_part` that have been added to.
    in_use: Vec<RegId>,
}

impl<'a, 'r> Candidates<'a, 'r> {
    fn new(regs: &'r IdVec<RegId, Register<'a>>) -> Self {
        let all =
            regs.entries().filter(|(_, reg)| reg.is_covered_by_sub_regs && reg.parts.len() >= 2);
        let mut uses = IdVec::filled(0_usize, regs.len());
        for part in all.clone().flat_map(|(_, reg)| &reg.parts) {
            uses[part.reg] += 1;
        }
        let mut by_rarest_part = IdVec::filled(Vec::new(), regs.len());
        for (id, reg) in all {
            if let Some(rarest) = reg.parts.iter().min_by_key(|part| uses[part.reg]) {
                by_rarest_part[rarest.reg].push(id);
            }
        }
        let by_first_part = IdVec::filled(Vec::new(), regs.len());
        Self { regs, by_rarest_part, by_first_part, in_use: Vec::new() }
    }

    /// Starts on another register.
    fn reset(&mut self) {
        for first in self.in_use.drain(..) {
            self.by_first_part[first].clear();
        }
    }

    /// Notes that the register in hand holds a sub-register.
    fn note_held(&mut self, sub: RegId) {
        for &candidate in &self.by_rarest_part[sub] {
            let first = self.regs[candidate].parts[0].reg;
            if self.by_first_part[first].is_empty() {
                self.in_use.push(first);
            }
            self.by_first_part[first].push(candidate);
        }
    }

    /// Moves to `taken` those that start with a sub-register, by number.
    fn take_led_by(&mut self, first: RegId, taken: &mut Vec<RegId>) {
        taken.clear();
        taken.append(&mut self.by_first_part[first]);
        sort::ids(taken);
    }
}

fn adopt(
    builder: &mut Builder<'_, '_>,
    reg: RegId,
    candidates: &mut Candidates<'_, '_>,
) -> Result<(), Failure> {
    candidates.reset();
    for sub in &builder.found {
        candidates.note_held(sub.reg);
    }
    let (mut led, mut innermost) = (Vec::new(), Vec::new());
    // An adopted register may be the first part of another, so the list is walked as it grows.
    let mut next = 0;
    while let Some(sub) = builder.found.get(next) {
        next += 1;
        candidates.take_led_by(sub.reg, &mut led);
        for &candidate in &led {
            let parts = &builder.regs[candidate].parts;
            let holds = |other: RegId| builder.index_of(other).is_some();
            // The last part is the likeliest to be missing.
            if candidate == reg
                || holds(candidate)
                || !parts.iter().rev().all(|part| holds(part.reg))
            {
                continue;
            }
            innermost.clear();
            for index in parts.iter().filter_map(|part| builder.index_of(part.reg)) {
                match &builder.indices.all[index].parts[..] {
                    [] => innermost.push(index),
                    parts => innermost.extend(parts),
                }
            }
            let index = builder.indices.concatenation(&innermost);
            if builder.reg_at(index).is_none() {
                builder.add(reg, SubReg { index, reg: candidate })?;
                candidates.note_held(candidate);
            }
        }
    }
    Ok(())
}

/// Learns how the index of each adopted register composes with that register's own indices.
/// `last_adopted` has the indices of the register that was last adopted under each index.
fn add_compositions(
    builder: &mut Builder<'_, '_>,
    reg: RegId,
    inherited: usize,
    last_adopted: &mut IdVec<IndexId, Option<IndexSetId>>,
) -> Result<(), Failure> {
    last_adopted.as_vec_mut().resize(builder.indices.all.len(), None);
    for adopted in &builder.found[inherited..] {
        let inners = builder.done.of(adopted.reg);
        let inner_set = builder.done.index_set_of[adopted.reg];
        // A second register with the same indices shows the same compositions as the first. One
        // that is no smaller than its adopter is a mistake, which the loop below must see.
        let is_repeat = last_adopted[adopted.index].replace(inner_set) == Some(inner_set);
        if is_repeat && inners.len() < builder.found.len() {
            continue;
        }
        for inner in inners {
            // Two registers with the same parts adopt each other.
            let Some(result) = builder.index_of(inner.reg) else {
                let [one, other] = [reg, adopted.reg].map(|reg| &builder.regs[reg].name);
                return Err(Failure::Contradiction(format!(
                    "`{one}` and `{other}` each cover the other"
                )));
            };
            builder.indices.add_composition(adopted.index, inner.index, result);
        }
    }
    Ok(())
}
