//! Whether each id in an instruction stands for something. The other checks rely on it.

use super::{
    Place, Site,
    cfg::Cfg,
    context::{Context, Current, fault},
    subject::Item,
};
use crate::{
    desc::Opcode,
    machine::ir::{Block, Generic, Kind, Reg},
};

/// `None` if the instruction holds an id that is not the target's.
pub(super) fn resolve<'a: 'b, 'b>(
    cx: &mut Context<'a>,
    site: Site,
    item: Item<'b>,
) -> Option<Current<'b>> {
    let Some(desc) = cx.target.instr_at(item.opcode.index()) else {
        report_no_opcode(cx, site, item.opcode);
        return None;
    };
    let inst = Current { site, desc, generic: Generic::of(desc), item };
    operands_exist(cx, &inst).then_some(inst)
}

pub(super) fn report_no_opcode(cx: &mut Context<'_>, site: Site, opcode: Opcode) {
    let (name, number) = (cx.target.name(), opcode.index());
    fault!(cx, UnknownOpcode, Place::Inst(site), "{name} has no opcode {number}");
}

pub(super) fn operands_exist(cx: &mut Context<'_>, inst: &Current<'_>) -> bool {
    let (target, mut all_known) = (cx.target, true);
    for (place, operand) in inst.operands() {
        let index = match operand.kind() {
            Kind::SubRegIndex(index) => Some(index),
            _ => operand.sub_reg(),
        };
        if let Some(index) = index.filter(|index| target.sub_reg_index_at(index.index()).is_none())
        {
            let (name, number) = (target.name(), index.index());
            fault!(cx, UnknownSubregIndex, place, "{name} has no sub-register index {number}");
            all_known = false;
        }
        if let Some(mask) = operand.as_reg_mask().filter(|id| target.mask_at(id.index()).is_none())
        {
            let (name, number) = (target.name(), mask.index());
            fault!(cx, UndefinedReference, place, "{name} has no register mask {number}");
            all_known = false;
        }
        all_known &= operand.as_reg().is_none_or(|reg| reg_exists(cx, place, reg));
    }
    all_known
}

#[inline]
pub(super) fn reg_exists(cx: &mut Context<'_>, place: Place, reg: Reg) -> bool {
    let Reg::Phys(reg) = reg else { return true };
    let exists = cx.target.reg_at(reg.index()).is_some();
    if !exists {
        let (name, number) = (cx.target.name(), reg.index());
        fault!(cx, UnknownRegister, place, "{name} has no register {number}");
    }
    exists
}

/// Reports each block that an instruction names and the function lacks.
pub(super) fn blocks_exist(cx: &mut Context<'_>, cfg: &Cfg, inst: &Current<'_>) -> bool {
    let mut all_exist = true;
    for (place, operand) in inst.operands() {
        if let Some(block) = operand.as_block().or(operand.passed_to())
            && cfg.position(block).is_none()
        {
            report_no_block(cx, place, block);
            all_exist = false;
        }
    }
    all_exist
}

pub(super) fn report_no_block(cx: &mut Context<'_>, place: Place, block: Block) {
    fault!(cx, UndefinedReference, place, "the function has no block `bb.{}`", block.0);
}
