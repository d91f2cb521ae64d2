//! Putting one register in the place of another.

use alloc::vec::Vec;

use super::{EditError, Reason};
use crate::{
    desc::{PhysReg, SubRegIndex, Target},
    machine::ir::{Flag, InstBuf, Kind, Operand, Reg},
};

impl InstBuf {
    /// Replaces every mention of a register by another, or by one part of another. Returns how many
    /// operands changed.
    ///
    /// Indices compose: with `%wide.hi` for `%0`, `%0.lo` becomes the one index that picks both.
    /// A physical register takes no index, so the part is named instead, and is not `renamable`.
    /// Mentions of the parts of a physical `from` become the same parts of the new register.
    /// That a virtual register's class suits its new operands is for the caller to know.
    ///
    /// # Errors
    /// If the new register lacks a part that is needed, or the instruction would be invalid: for a
    /// class, a tie, an early clobber, or an implicit register that the descriptor fixes.
    pub fn substitute(
        &mut self,
        target: &Target,
        from: impl Into<Reg>,
        to: impl Into<Reg>,
        part: Option<SubRegIndex>,
    ) -> Result<usize, EditError> {
        let (from, to) = (from.into(), to.into());
        self.edit(target, |inst, _| {
            let (mut count, mut whole_defs) = (0, Vec::new());
            for operand in &mut inst.operands {
                let Some(inner) = mention(target, *operand, from) else { continue };
                count += 1;
                whole_defs.extend(replace(target, operand, inner, to, part)?);
            }
            inst.operands.extend(whole_defs);
            Ok(count)
        })
    }

    /// What [`map_regs`](Self::map_regs) does, compiled once.
    pub(super) fn replace_regs(
        &mut self,
        target: &Target,
        map: &mut dyn FnMut(Reg) -> Reg,
    ) -> Result<(), EditError> {
        self.edit(target, |inst, _| {
            let mut whole_defs = Vec::new();
            for operand in &mut inst.operands {
                let Some(from) = operand.as_reg() else { continue };
                let to = map(from);
                if to != from {
                    whole_defs.extend(replace(target, operand, operand.sub_reg(), to, None)?);
                }
            }
            inst.operands.extend(whole_defs);
            Ok(())
        })
    }
}

/// Makes an operand name the `inner` part of a `part` of a register. Returns the def that the
/// instruction must gain, if any.
fn replace(
    target: &Target,
    operand: &mut Operand,
    inner: Option<SubRegIndex>,
    to: Reg,
    part: Option<SubRegIndex>,
) -> Result<Option<Operand>, Reason> {
    *operand = operand.with(Flag::Renamable, false);
    match to {
        Reg::Phys(to) => {
            let whole = sub_reg_of(target, to, part)?;
            operand.set_kind(Kind::Reg(sub_reg_of(target, whole, inner)?.into(), None));
            if operand.is_def() && operand.is_undef() {
                // The other parts count as written from here on, as they did before.
                *operand = operand.with(Flag::Undef, false);
                return Ok(Some(
                    Operand::def(whole).implicit().with(Flag::Dead, operand.is_dead()),
                ));
            }
        }
        Reg::Virt(_) => {
            operand.set_kind(Kind::Reg(to, compose(target, part, inner)?));
            if part.is_some() {
                // These flags would now speak of the other parts too.
                let is_undef = operand.is_undef() && operand.is_use();
                *operand = operand.with(Flag::Kill, false).with(Flag::Dead, false);
                *operand = operand.with(Flag::Undef, is_undef);
            }
        }
    }
    Ok(None)
}

/// `None` if an operand does not name a register. Otherwise the part, unless it names the whole.
fn mention(target: &Target, operand: Operand, reg: Reg) -> Option<Option<SubRegIndex>> {
    match (operand.as_reg()?, reg) {
        (named, _) if named == reg => Some(operand.sub_reg()),
        (Reg::Phys(named), Reg::Phys(reg)) => target.reg_at(reg.index())?.index_of(named).map(Some),
        _ => None,
    }
}

fn sub_reg_of(target: &Target, reg: PhysReg, part: Option<SubRegIndex>) -> Result<PhysReg, Reason> {
    let Some(part) = part else { return Ok(reg) };
    target.reg_at(reg.index()).and_then(|reg| reg.sub_reg(part)).ok_or(Reason::NoSuchPart)
}

fn compose(
    target: &Target,
    outer: Option<SubRegIndex>,
    inner: Option<SubRegIndex>,
) -> Result<Option<SubRegIndex>, Reason> {
    let (Some(outer), Some(inner)) = (outer, inner) else { return Ok(outer.or(inner)) };
    let composed = target.sub_reg_index_at(outer.index()).and_then(|outer| outer.compose(inner));
    composed.map(Some).ok_or(Reason::NoSuchPart)
}
