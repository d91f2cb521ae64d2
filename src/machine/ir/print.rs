//! Writing instructions and functions as MIR.

use alloc::{string::String, vec::Vec};
use core::fmt::{self, Display, Formatter, Write};

use super::{
    Block, Flag, Function, Inst, InstBuf, Kind, MemOperand, Operand, Reg, VirtReg, decode, live_ins,
};
use crate::{
    desc::{PhysReg, RegClass, SubRegIndex, Target},
    util::numbers::{Map, sort_by, sort_unique},
};

/// One instruction as a line of MIR, with what it leaves to its descriptor spelt out.
pub fn inst_to_mir(target: &Target, inst: &impl Inst) -> String {
    let mut text = String::new();
    write_inst(&mut text, target, &spelt_out(target, inst), true).ok();
    text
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
        insts: function.insts(id).map(|inst| spelt_out(target, &inst)).collect(),
        successors: function.successors(id).collect(),
        params: function.block_params(id).collect(),
        live_ins: function.live_ins(id).map(Iterator::collect),
        is_landing_pad: function.is_landing_pad(id),
    });
    let (class, is_reserved) = (|reg| function.reg_class(reg), |reg| function.is_reserved(reg));
    let mut blocks: Vec<Listing> = blocks.collect();
    live_ins::complete(target, &mut blocks, &is_reserved);
    let mut text = String::new();
    write_header(&mut text, function.name(), function.is_ssa())
        .and_then(|()| write_declarations(&mut text, target, &blocks, &class))
        .and_then(|()| write_body(&mut text, target, &blocks))
        .ok();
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

fn spelt_out(target: &Target, inst: &impl Inst) -> InstBuf {
    let (mut operands, mut memory) = (Vec::new(), Vec::new());
    match target.instr_at(inst.opcode().index()) {
        Some(desc) => drop(decode(inst, desc, &mut operands)),
        None => inst.operands(|operand| operands.push(operand)),
    }
    inst.memory_operands(|access| memory.push(access));
    InstBuf { opcode: inst.opcode(), operands, memory, bundled: inst.is_bundled_with_previous() }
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

fn write_declarations(
    out: &mut String,
    target: &Target,
    blocks: &[Listing],
    stated_class: &dyn Fn(VirtReg) -> Option<RegClass>,
) -> fmt::Result {
    let (mut classes, mut slots) = (Map::default(), Vec::new());
    for param in blocks.iter().flat_map(|block| &block.params) {
        if let Reg::Virt(reg) = param {
            classes.insert(reg.0.into(), None);
        }
    }
    for inst in blocks.iter().flat_map(|block| &block.insts) {
        let desc = target.instr_at(inst.opcode.index());
        for (index, operand) in inst.operands.iter().enumerate() {
            slots.extend(operand.as_frame_index().map(u64::from));
            let Some(reg) = operand.as_virt() else { continue };
            let class: &mut Option<RegClass> = classes.entry(reg.0.into(), || None);
            let wanted = desc.and_then(|desc| desc.operand(index)?.reg_class());
            if let Some(wanted) = wanted.filter(|_| operand.sub_reg().is_none()) {
                let both = target.class(wanted).common_sub_class(class.unwrap_or(wanted));
                *class = both.or(*class);
            }
        }
    }
    let mut numbers = classes.keys().to_vec();
    sort_unique(&mut numbers);
    sort_unique(&mut slots);
    if !numbers.is_empty() {
        out.push_str("registers:\n");
    }
    for number in numbers {
        let (reg, inferred) = (VirtReg(number as u32), classes.get(number).copied().flatten());
        let class = stated_class(reg).or(inferred).and_then(|id| target.class_at(id.index()));
        let name = Lower(class.map_or("_", |class| class.name()));
        writeln!(out, "  - {{ id: {}, class: {name} }}", reg.0)?;
    }
    out.push_str("frameInfo:\n  adjustsStack: true\n");
    if !slots.is_empty() {
        out.push_str("stack:\n");
    }
    slots.into_iter().try_for_each(|slot| writeln!(out, "  - {{ id: {slot}, size: 1 }}"))
}

fn write_body(out: &mut String, target: &Target, blocks: &[Listing]) -> fmt::Result {
    // Each branch argument, after the block that it goes to and the one that it comes from.
    let mut passed: Vec<(Block, Block, Operand)> = Vec::new();
    for block in blocks {
        for inst in &block.insts {
            passed.extend(
                inst.operands.iter().filter_map(|&it| Some((it.passed_to()?, block.id, it))),
            );
        }
    }
    sort_by(&mut passed, &|(to, ..)| to.0);
    out.push_str("body: |\n");
    for (position, block) in blocks.iter().enumerate() {
        let pad = if block.is_landing_pad { " (landing-pad)" } else { "" };
        write!(out, "  bb.{}{pad}:\n    successors:", block.id.0)?;
        write_list(out, block.successors.iter().map(|&to| Shown(target, Operand::block(to))))?;
        if let Some(live @ [_, ..]) = block.live_ins.as_deref() {
            out.push_str("\n    liveins:");
            write_list(out, live.iter().map(|&reg| RegName(target, reg)))?;
        }
        for (nth, param) in block.params.iter().enumerate() {
            let Reg::Virt(param) = param else { continue };
            let opcode = if position == 0 { "IMPLICIT_DEF" } else { "PHI" };
            write!(out, "\n    %{} = {opcode}", param.0)?;
            let received = &passed[passed.partition_point(|it| it.0 < block.id)..];
            let received =
                &received[..received.partition_point(|it| it.0 == block.id && position > 0)];
            let mut inputs = Vec::new();
            for args in received.chunk_by(|a, b| a.1 == b.1) {
                let Some(&(_, from, arg)) = args.get(nth) else { continue };
                inputs.push(Operand::of(arg.kind).with(Flag::Undef, arg.is_undef()));
                inputs.push(Operand::block(from));
            }
            write_list(out, inputs.iter().map(|&operand| Shown(target, operand)))?;
        }
        for (index, inst) in block.insts.iter().enumerate() {
            let inside = inst.bundled && index > 0;
            out.push_str(if inside { "\n      " } else { "\n    " });
            write_inst(out, target, inst, false)?;
            match (inside, block.insts.get(index + 1).is_some_and(|next| next.bundled)) {
                (false, true) => out.push_str(" {"),
                (true, false) => out.push_str("\n    }"),
                _ => {}
            }
        }
        out.push('\n');
    }
    out.push_str("...\n");
    Ok(())
}

fn write_inst(out: &mut String, target: &Target, inst: &InstBuf, with_args: bool) -> fmt::Result {
    let desc = target.instr_at(inst.opcode.index());
    let is_result = |operand: &&Operand| operand.is_def() && !operand.is_implicit();
    let results = inst.operands.iter().take_while(is_result).count();
    for (index, &operand) in inst.operands[..results].iter().enumerate() {
        let after = if index + 1 == results { " = " } else { ", " };
        write!(out, "{}{after}", Shown(target, operand.with(Flag::Def, false)))?;
    }
    match desc {
        Some(desc) => out.push_str(desc.name()),
        None => write!(out, "<opcode {}>", inst.opcode.0)?,
    }
    let rest = inst.operands.iter().enumerate().skip(results);
    let rest = rest.filter(|(_, operand)| with_args || operand.passed_to().is_none());
    write_list(
        out,
        rest.map(|(index, &operand)| {
            let described = desc.and_then(|desc| desc.operand(index)?.tied_to());
            let is_news = operand.tied_to().is_some() && operand.tied_to() != described;
            Shown(target, operand.with(Flag::Tied, is_news))
        }),
    )?;
    if !inst.memory.is_empty() {
        out.push_str(" ::");
    }
    write_list(out, inst.memory.iter().map(|&access| Access(access)))
}

fn write_list(out: &mut String, items: impl Iterator<Item = impl Display>) -> fmt::Result {
    let mut before = " ";
    for item in items {
        write!(out, "{}{item}", core::mem::replace(&mut before, ", "))?;
    }
    Ok(())
}

struct Lower<'a>(&'a str);

impl Display for Lower<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| f.write_char(c.to_ascii_lowercase()))
    }
}

/// A physical register as MIR spells it.
pub(crate) struct RegName<'a>(pub(crate) &'a Target, pub(crate) PhysReg);

impl Display for RegName<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.reg_at(self.1.index()) {
            Some(reg) => write!(f, "${}", Lower(reg.name())),
            None => write!(f, "<register {}>", self.1.0),
        }
    }
}

struct Access(MemOperand);

impl Display for Access {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let load = if self.0.loads { "load " } else { "" };
        let store = if self.0.stores { "store " } else { "" };
        match self.0.size.filter(|&size| size > 0) {
            Some(size) => write!(f, "({load}{store}(s{}))", u64::from(size) * 8),
            None => write!(f, "({load}{store}unknown-size)"),
        }
    }
}

struct Shown<'a>(&'a Target, Operand);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(target, operand) = *self;
        let is_implicit = operand.is_implicit() && operand.passed_to().is_none();
        let flags = [
            (is_implicit && operand.is_def(), "implicit-def "),
            (is_implicit && !operand.is_def(), "implicit "),
            (!is_implicit && operand.is_def(), "def "),
            (operand.is_internal(), "internal "),
            (operand.is_dead(), "dead "),
            (operand.is_killed(), "killed "),
            (operand.is_undef(), "undef "),
            (operand.is_early_clobber(), "early-clobber "),
            (operand.is_renamable(), "renamable "),
        ];
        flags.iter().filter(|(on, _)| *on).try_for_each(|(_, word)| f.write_str(word))?;
        let index_name = |index: SubRegIndex| {
            Lower(target.sub_reg_index_at(index.index()).map_or("<unknown>", |index| index.name()))
        };
        match operand.kind {
            Kind::Reg(Reg::Phys(reg), _) => RegName(target, reg).fmt(f),
            Kind::Reg(Reg::Virt(reg), _) => write!(f, "%{}", reg.0),
            Kind::NoReg => f.write_str("$noreg"),
            Kind::Imm(value) => value.fmt(f),
            Kind::Block(block) => write!(f, "%bb.{}", block.0),
            Kind::FrameIndex(slot) => write!(f, "%stack.{slot}"),
            Kind::Symbol(number) => write!(f, "&sym{number}"),
            Kind::SubRegIndex(index) => write!(f, "%subreg.{}", index_name(index)),
            Kind::Mask(mask) => {
                Lower(target.mask_at(mask.index()).map_or("<mask>", |mask| mask.name())).fmt(f)
            }
            Kind::CustomMask(_) => f.write_str("CustomRegMask()"),
            Kind::Metadata => f.write_str("!DIExpression()"),
            Kind::Label => f.write_str("<mcsymbol >"),
            Kind::Other => f.write_str("@other"),
        }?;
        if let Some(index) = operand.sub_reg() {
            write!(f, ".{}", index_name(index))?;
        }
        if let Some(block) = operand.passed_to() {
            write!(f, " /* to bb.{} */", block.0)?;
        }
        operand.tied_to().map_or(Ok(()), |def| write!(f, "(tied-def {def})"))
    }
}
