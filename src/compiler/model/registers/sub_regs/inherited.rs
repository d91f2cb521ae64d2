//! Steps 1 and 2: a register's parts, and what it inherits from them.

use alloc::vec::Vec;

use super::{
    SubReg,
    builder::{Builder, Failure},
};
use crate::{
    compiler::model::{
        reader::Reader,
        registers::{IndexId, RegId},
    },
    util::{hash::HashSet, ids::IdVec},
};

/// `None` after an error.
pub(super) fn add_all<'a>(
    reader: &mut Reader<'a>,
    builder: &mut Builder<'a, '_>,
    post_order: &[RegId],
) -> Option<()> {
    let regs = builder.regs;
    let mut has_failed: HashSet<RegId> = HashSet::default();
    // It changes as registers are met, and LLVM consults it on the way.
    let mut picks_a_real_register = IdVec::filled(false, builder.indices.all.len());
    for &reg in post_order.iter().filter(|&&reg| !regs[reg].parts.is_empty()) {
        let parts = &regs[reg].parts;
        if parts.iter().any(|part| has_failed.contains(&part.reg)) {
            has_failed.insert(reg);
            continue;
        }
        for part in parts {
            picks_a_real_register[part.index] |= !regs[part.reg].is_artificial;
        }
        let outcome = inherit(builder, reg).and_then(|()| {
            note_concatenations(builder, reg, &picks_a_real_register);
            builder.store(reg)
        });
        if let Err(failure) = outcome {
            has_failed.insert(reg);
            builder.report(reader, reg, failure)?;
        }
    }
    has_failed.is_empty().then_some(())
}

fn inherit(builder: &mut Builder<'_, '_>, reg: RegId) -> Result<(), Failure> {
    let parts = &builder.regs[reg].parts;
    for &part in parts {
        builder.add(reg, part)?;
    }
    let mut orphans = HashSet::default();
    for part in parts {
        for position in 0..builder.done.of(part.reg).len() {
            let sub = builder.done.of(part.reg)[position];
            if builder.reg_at(sub.index).is_none() {
                builder.add(reg, sub)?;
            } else {
                orphans.insert(sub.reg);
            }
        }
    }
    if !orphans.is_empty() {
        let mut outers = parts.clone();
        use_known_compositions(builder, reg, &mut outers, &mut orphans)?;
        make_compositions(builder, reg, outers, &mut orphans)?;
        debug_assert!(orphans.is_empty(), "each orphan is below one of the parts");
    }
    Ok(())
}

/// Gives orphans the indices that are known for their paths. Each that gets one joins `outers`.
fn use_known_compositions(
    builder: &mut Builder<'_, '_>,
    reg: RegId,
    outers: &mut Vec<SubReg>,
    orphans: &mut HashSet<RegId>,
) -> Result<(), Failure> {
    let mut next = 0;
    while let Some(&outer) = outers.get(next)
        && !orphans.is_empty()
    {
        next += 1;
        for position in 0..builder.done.of(outer.reg).len() {
            let inner = builder.done.of(outer.reg)[position];
            if let Some(index) = builder.indices.compose(outer.index, inner.index)
                && builder.reg_at(index).is_none()
                && orphans.remove(&inner.reg)
            {
                let sub = SubReg { index, reg: inner.reg };
                builder.add(reg, sub)?;
                outers.push(sub);
            }
        }
    }
    Ok(())
}

/// Gives the remaining orphans new indices. LLVM tries the outer indices from last to first.
fn make_compositions(
    builder: &mut Builder<'_, '_>,
    reg: RegId,
    mut outers: Vec<SubReg>,
    orphans: &mut HashSet<RegId>,
) -> Result<(), Failure> {
    while let Some(outer) = outers.pop()
        && !orphans.is_empty()
    {
        for position in 0..builder.done.of(outer.reg).len() {
            let inner = builder.done.of(outer.reg)[position];
            if !orphans.remove(&inner.reg) {
                continue;
            }
            let index = builder.indices.composition(outer.index, inner.index);
            // Where one index is used at each of three levels, the part's own composed index is in
            // the way. LLVM forgets that sub-register; here it becomes an orphan, and moves down.
            // `one_index_can_be_used_at_every_level` pins this.
            let deeper = &builder.done.of(outer.reg)[position + 1..];
            if let Ok(found) = deeper.binary_search_by_key(&index, |sub| sub.index)
                && builder.reg_at(index) == Some(deeper[found].reg)
            {
                let displaced = deeper[found];
                builder.remove(displaced);
                orphans.insert(displaced.reg);
            }
            builder.add(reg, SubReg { index, reg: inner.reg })?;
        }
    }
    builder.forget_removed();
    Ok(())
}

/// A part that is covered by its own parts shows that its index is the concatenation of theirs.
fn note_concatenations(
    builder: &mut Builder<'_, '_>,
    reg: RegId,
    picks_a_real_register: &IdVec<IndexId, bool>,
) {
    for &SubReg { index, reg: part } in &builder.regs[reg].parts {
        let part = &builder.regs[part];
        if builder.indices.all[index].parts.is_empty()
            && part.is_covered_by_sub_regs
            && !part.is_artificial
            && part.parts.iter().all(|inner| picks_a_real_register[inner.index])
        {
            let index_of = |inner: &SubReg| builder.index_of(inner.reg).expect("it was inherited");
            builder.indices.all[index].parts = part.parts.iter().map(index_of).collect();
        }
    }
}
