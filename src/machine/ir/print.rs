//! Writing instructions and functions as MIR.

use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Display, Write};

use super::{
    Block, BlockIndex, Flag, Function, Given, Inst, InstBuf, Operand, Reg, VirtReg, live_ins,
    spelling::{Lower, MemOperandText, OperandText, RegName},
};
use crate::{
    desc::{PhysReg, RegClass, RegMask, Target},
    util::{ids::IdVec, keyed::KeyMap},
};

/// One instruction as a line of MIR, with what it leaves to its descriptor spelt out.
pub fn inst_to_mir(target: &Target, inst: &impl Inst) -> String {
    given_to_mir(target, &mut Given::of(inst))
}

pub(crate) fn given_to_mir(target: &Target, given: &mut Given) -> String {
    into_string(|out| write_inst(out, target, &spelt_out(target, given), BranchArgs::Shown))
}

/// A function as a MIR file, which `tdgen verify` reads.
///
/// What MIR cannot hold is written in the nearest form that it can. Block parameters become
/// `PHI`s, or in the entry block `IMPLICIT_DEF`s. Live-ins and classes that the function does not
/// state are worked out from its instructions, and the registers that it reserves are live-ins.
/// Symbol 3 is `&sym3`, and a stack slot has one byte.
pub fn to_mir(target: &Target, function: &impl Function) -> String {
    let blocks = function.blocks().map(|id| Listing {
        id,
        insts: function.insts(id).map(|inst| spelt_out(target, &mut Given::of(&inst))).collect(),
        successors: function.successors(id).collect(),
        params: function.block_params(id).collect(),
        live_ins: function.live_ins(id).map(Iterator::collect),
        is_landing_pad: function.is_landing_pad(id),
    });
    let mut blocks: IdVec<BlockIndex, Listing> = blocks.collect();
    live_ins::complete(target, &mut blocks, &|reg| function.is_reserved(reg));
    into_string(|out| {
        write_header(out, function.name(), function.is_ssa())?;
        if function.is_allocated() {
            out.push_str("noVRegs: true\n");
        }
        write_registers(out, target, &blocks, &|reg| function.reg_class(reg))?;
        write_frame(out, target, &blocks, function.callee_saved())?;
        write_body(out, target, &blocks)
    })
}

fn into_string(write: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    write(&mut text).expect("writing to a string cannot fail");
    text
}

/// One block, with its instructions spelt out.
pub(super) struct Listing {
    pub(super) id: Block,
    pub(super) insts: Vec<InstBuf>,
    pub(super) successors: Vec<Block>,
    pub(super) params: Vec<Reg>,
    pub(super) live_ins: Option<Vec<PhysReg>>,
    is_landing_pad: bool,
}

impl Listing {
    /// Visits each operand, after its instruction and its position there.
    pub(super) fn for_each_operand(&self, visit: &mut dyn FnMut(&InstBuf, usize, Operand)) {
        for inst in &self.insts {
            for (index, &operand) in inst.operands.iter().enumerate() {
                visit(inst, index, operand);
            }
        }
    }
}

fn spelt_out(target: &Target, given: &mut Given) -> InstBuf {
    if let Some(desc) = target.instr_at(given.opcode.index()) {
        given.spell_out(desc);
    }
    InstBuf {
        memory: given.memory.to_vec(),
        bundled: given.is_bundled,
        ..InstBuf::of(given.opcode, given.operands.to_vec())
    }
}

fn write_header(out: &mut String, name: &str, is_ssa: bool) -> fmt::Result {
    out.push_str("---\nname: '");
    for c in if name.is_empty() { "function" } else { name }.chars() {
        match c {
            '\'' => out.push_str("''"),
            _ => out.push(if c.is_control() { ' ' } else { c }),
        }
    }
    write!(out, "'\ntracksRegLiveness: true\n{}", if is_ssa { "isSSA: true\n" } else { "" })
}

fn write_registers(
    out: &mut String,
    target: &Target,
    blocks: &[Listing],
    stated_class: &dyn Fn(VirtReg) -> Option<RegClass>,
) -> fmt::Result {
    let classes = infer_classes(target, blocks);
    if classes.values().len() > 0 {
        out.push_str("registers:\n");
    }
    for &(reg, inferred) in classes.values() {
        let class = stated_class(reg).or(inferred).and_then(|id| target.class_at(id.index()));
        let name = Lower(class.map_or("_", |class| class.name()));
        writeln!(out, "  - {{ id: {}, class: {name} }}", reg.0)?;
    }
    Ok(())
}

/// Every virtual register, with the class that suits its operands if any of them has one.
fn infer_classes(
    target: &Target,
    blocks: &[Listing],
) -> KeyMap<usize, (VirtReg, Option<RegClass>)> {
    let mut classes = KeyMap::default();
    for block in blocks {
        for param in &block.params {
            if let Reg::Virt(reg) = *param {
                classes.or_insert(reg.index(), (reg, None));
            }
        }
        block.for_each_operand(&mut |inst, index, operand| {
            let Some(reg) = operand.as_virt() else { return };
            let (_, class) = classes.or_insert(reg.index(), (reg, None));
            let desc = target.instr_at(inst.opcode.index());
            let wanted = desc.and_then(|desc| desc.operand(index)?.reg_class());
            if let Some(wanted) = wanted.filter(|_| operand.sub_reg().is_none()) {
                // If no class suits both, the earlier stays, and the text fails to verify.
                let both = target.class(wanted).common_sub_class(class.unwrap_or(wanted));
                *class = both.or(*class);
            }
        });
    }
    classes
}

fn write_frame(
    out: &mut String,
    target: &Target,
    blocks: &[Listing],
    callee_saved: Option<RegMask>,
) -> fmt::Result {
    // A `Function` cannot state this, and without it any call frame would be a fault.
    out.push_str("frameInfo:\n  adjustsStack: true\n");
    if let Some(mask) = callee_saved.and_then(|mask| target.mask_at(mask.index())) {
        out.push_str("  isCalleeSavedInfoValid: true\ncalleeSavedRegisters: [");
        write_list(out, mask.saved().map(|reg| format!("'{}'", RegName(target, reg))))?;
        out.push_str(" ]\n");
    }
    let mut slots = KeyMap::default();
    for block in blocks {
        block.for_each_operand(&mut |_, _, operand| {
            if let Some(slot) = operand.as_frame_index() {
                slots.or_insert(slot as usize, slot);
            }
        });
    }
    if slots.values().len() > 0 {
        out.push_str("stack:\n");
    }
    for slot in slots.values() {
        writeln!(out, "  - {{ id: {slot}, size: 1 }}")?;
    }
    Ok(())
}

fn write_body(
    out: &mut String,
    target: &Target,
    blocks: &IdVec<BlockIndex, Listing>,
) -> fmt::Result {
    let phi_inputs = phi_inputs(blocks);
    out.push_str("body: |\n");
    for (position, block) in blocks.entries() {
        let pad = if block.is_landing_pad { " (landing-pad)" } else { "" };
        write!(out, "  bb.{}{pad}:\n    successors:", block.id.0)?;
        write_list(
            out,
            block.successors.iter().map(|&to| OperandText(target, Operand::block(to))),
        )?;
        if let Some(live @ [_, ..]) = block.live_ins.as_deref() {
            out.push_str("\n    liveins:");
            write_list(out, live.iter().map(|&reg| RegName(target, reg)))?;
        }
        for (nth, param) in block.params.iter().enumerate() {
            let Reg::Virt(param) = param else { continue };
            if position == BlockIndex::ENTRY {
                write!(out, "\n    %{} = IMPLICIT_DEF", param.0)?;
            } else {
                write!(out, "\n    %{} = PHI", param.0)?;
                if let Some(inputs) = phi_inputs.get((block.id.index(), nth)) {
                    write_list(out, inputs.iter().map(|&input| OperandText(target, input)))?;
                }
            }
        }
        write_insts(out, target, &block.insts)?;
        out.push('\n');
    }
    out.push_str("...\n");
    Ok(())
}

/// For each block, and each of its parameters, the inputs of the `PHI` that stands for that.
fn phi_inputs(blocks: &[Listing]) -> KeyMap<(usize, usize), Vec<Operand>> {
    let mut inputs = KeyMap::default();
    for from in blocks {
        let mut args_so_far = KeyMap::default();
        from.for_each_operand(&mut |_, _, arg| {
            let Some(to) = arg.passed_to() else { return };
            let nth = args_so_far.or_insert(to.index(), 0);
            let value = Operand::of(arg.kind()).with(Flag::Undef, arg.is_undef());
            let list = inputs.or_insert((to.index(), *nth), Vec::new());
            list.extend_from_slice(&[value, Operand::block(from.id)]);
            *nth += 1;
        });
    }
    inputs
}

fn write_insts(out: &mut String, target: &Target, insts: &[InstBuf]) -> fmt::Result {
    for (index, inst) in insts.iter().enumerate() {
        let is_in_braces = inst.bundled && index > 0;
        let bundle_goes_on = insts.get(index + 1).is_some_and(|next| next.bundled);
        out.push_str(if is_in_braces { "\n      " } else { "\n    " });
        write_inst(out, target, inst, BranchArgs::LeftToPhis)?;
        match (is_in_braces, bundle_goes_on) {
            (false, true) => out.push_str(" {"),
            (true, false) => out.push_str("\n    }"),
            _ => {}
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BranchArgs {
    Shown,
    LeftToPhis,
}

fn write_inst(out: &mut String, target: &Target, inst: &InstBuf, args: BranchArgs) -> fmt::Result {
    let desc = target.instr_at(inst.opcode.index());
    let is_result = |operand: &&Operand| operand.is_def() && !operand.is_implicit();
    let results = inst.operands.iter().take_while(is_result).count();
    for (index, &operand) in inst.operands[..results].iter().enumerate() {
        let after = if index + 1 == results { " = " } else { ", " };
        write!(out, "{}{after}", OperandText(target, operand.with(Flag::Def, false)))?;
    }
    match desc {
        Some(desc) => out.push_str(desc.name()),
        None => write!(out, "<opcode {}>", inst.opcode.0)?,
    }
    let rest = inst.operands.iter().enumerate().skip(results);
    let rest = rest.filter(|(_, operand)| args == BranchArgs::Shown || !operand.is_branch_arg());
    write_list(
        out,
        rest.map(|(index, &operand)| {
            let described = desc.and_then(|desc| desc.operand(index)?.tied_to());
            // MIR shows only the ties that the descriptor does not make.
            let shows_tie = operand.tied_to().is_some() && operand.tied_to() != described;
            OperandText(target, operand.with(Flag::Tied, shows_tie))
        }),
    )?;
    if !inst.memory.is_empty() {
        out.push_str(" ::");
    }
    write_list(out, inst.memory.iter().map(|&access| MemOperandText(access)))
}

fn write_list(out: &mut String, items: impl Iterator<Item = impl Display>) -> fmt::Result {
    let mut before = " ";
    for item in items {
        write!(out, "{}{item}", core::mem::replace(&mut before, ", "))?;
    }
    Ok(())
}
