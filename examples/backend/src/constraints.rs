//! An instruction's constraints in regalloc2's terms, from its descriptor. It suits any target.
//!
//! | Description | regalloc2 |
//! |---|---|
//! | a tie | a late def with `Reuse(i)`, where `i` counts register operands only |
//! | `@earlyclobber` | an early def |
//! | both on one result | a late `Reuse` def, and every other use late |
//! | a tie to a fixed register | `FixedReg` on both sides |
//! | `Defs`, and a call's register mask | clobbers, less the fixed defs |

use regalloc2::{
    Operand, OperandConstraint as Constraint, OperandKind as Kind, OperandPos as Pos, PRegSet, VReg,
};
use tdgen::{InstrDesc, OperandDesc, PhysReg, Reg};

use crate::{
    banks::{Banks, Unsupported},
    ir::{Arg, Inst},
};

/// One operand for each `Reg`, `Pass` and `Receive` of a verified instruction, in order.
///
/// # Errors
/// If regalloc2 cannot express one of them.
pub fn operands(inst: &Inst, banks: &Banks<'_>) -> Result<Vec<Operand>, Unsupported> {
    let desc = banks.target().instr(inst.opcode);
    let mut operands = Vec::new();
    for (position, &arg) in inst.args.iter().enumerate() {
        operands.push(match arg {
            Arg::Reg(reg) => described(reg, position, desc, banks)?,
            Arg::Pass(reg, at) => fixed(reg, at, Kind::Use, Pos::Early, banks)?,
            Arg::Receive(reg, at) => fixed(reg, at, Kind::Def, Pos::Late, banks)?,
            _ => continue,
        });
    }
    Ok(operands)
}

/// The registers that an instruction overwrites besides its `operands`.
pub fn clobbers(inst: &Inst, operands: &[Operand], banks: &Banks<'_>) -> PRegSet {
    let target = banks.target();
    let mut clobbers = PRegSet::empty();
    for reg in target.instr(inst.opcode).implicit_defs() {
        banks.overlapping(reg).for_each(|preg| clobbers.add(preg));
    }
    for arg in &inst.args {
        if let Arg::Mask(mask) = *arg {
            let lost = banks.registers().filter(|&(reg, _)| !target.mask(mask).preserves(reg));
            lost.for_each(|(_, preg)| clobbers.add(preg));
        }
    }
    for operand in operands {
        if let (Kind::Def, Constraint::FixedReg(preg)) = (operand.kind(), operand.constraint()) {
            clobbers.remove(preg);
        }
    }
    clobbers
}

fn described(
    reg: Reg,
    position: usize,
    desc: InstrDesc<'_>,
    banks: &Banks<'_>,
) -> Result<Operand, Unsupported> {
    let classless = || Unsupported(format!("operand {position} of `{}`: no class", desc.name()));
    let constraint_at = |position| {
        let class = desc.operand(position).and_then(OperandDesc::reg_class);
        banks.constraint(class.ok_or_else(classless)?)
    };
    let slot = desc.operand(position).ok_or_else(classless)?;
    let (bank, own) = constraint_at(position)?;

    let (constraint, pos) = match slot.tied_to() {
        Some(other) => {
            let constraint = match (own, constraint_at(other)?.1) {
                (fixed @ Constraint::FixedReg(_), _) | (_, fixed @ Constraint::FixedReg(_)) => {
                    fixed
                }
                _ if slot.is_def() => Constraint::Reuse(registers_before(desc, other)),
                _ => own,
            };
            (constraint, if slot.is_def() { Pos::Late } else { Pos::Early })
        }
        None if slot.is_def() => {
            (own, if slot.is_early_clobber() { Pos::Early } else { Pos::Late })
        }
        // An early def would clash with its own tied input, so the other inputs last longer instead.
        None if has_tied_early_clobber(desc) => (own, Pos::Late),
        None => (own, Pos::Early),
    };
    let kind = if slot.is_def() { Kind::Def } else { Kind::Use };
    Ok(Operand::new(VReg::new(number(reg)?, bank), constraint, kind, pos))
}

fn fixed(
    reg: Reg,
    at: PhysReg,
    kind: Kind,
    pos: Pos,
    banks: &Banks<'_>,
) -> Result<Operand, Unsupported> {
    let name = banks.target().reg(at).name();
    let preg = banks.preg(at).ok_or_else(|| Unsupported(format!("`{name}`: it is in no bank")))?;
    Ok(Operand::new(VReg::new(number(reg)?, preg.class()), Constraint::FixedReg(preg), kind, pos))
}

fn registers_before(desc: InstrDesc<'_>, position: usize) -> usize {
    desc.operands().take(position).filter(|slot| slot.reg_class().is_some()).count()
}

fn has_tied_early_clobber(desc: InstrDesc<'_>) -> bool {
    desc.operands().any(|slot| slot.is_early_clobber() && slot.tied_to().is_some())
}

fn number(reg: Reg) -> Result<usize, Unsupported> {
    match reg {
        Reg::Virt(reg) => Ok(reg.index()),
        Reg::Phys(_) => Err(Unsupported("an operand that already has its register".into())),
    }
}
