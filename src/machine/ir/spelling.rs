//! How MIR spells registers and other operands. An id that the target lacks is shown as such.

use core::fmt::{self, Display, Formatter, Write};

use super::{Kind, MemOperand, Operand, Reg};
use crate::desc::{PhysReg, SubRegIndex, Target};

/// A name in lower case, as MIR spells all but opcodes.
pub(super) struct Lower<'a>(pub(super) &'a str);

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

pub(super) struct MemOperandText(pub(super) MemOperand);

impl Display for MemOperandText {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let load = if self.0.loads { "load " } else { "" };
        let store = if self.0.stores { "store " } else { "" };
        match self.0.size.filter(|&size| size > 0) {
            Some(size) => write!(f, "({load}{store}(s{}))", u64::from(size) * 8),
            None => write!(f, "({load}{store}unknown-size)"),
        }
    }
}

pub(super) struct OperandText<'a>(pub(super) &'a Target, pub(super) Operand);

impl Display for OperandText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(target, operand) = *self;
        let is_implicit = operand.is_implicit() && !operand.is_branch_arg();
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
        match operand.kind() {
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
            #[cfg(feature = "mir")]
            Kind::CustomMask(_) => f.write_str("CustomRegMask()"),
            Kind::Metadata => f.write_str("!DIExpression()"),
            #[cfg(feature = "mir")]
            Kind::Label => f.write_str("<mcsymbol >"),
            #[cfg(feature = "mir")]
            Kind::Other(_) => f.write_str("@other"),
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
