//! [`Target::show`]: ids and operands by their names.

use core::fmt::{self, Display, Formatter};

use super::{Block, Operand, Reg, VirtReg, spelling::OperandText};
use crate::desc::{
    HwMode, Mapping, Opcode, PhysReg, RegBank, RegClass, RegMask, SubRegIndex, Target,
};

impl Target {
    /// An id by its name in the description, or an [`Operand`], a virtual register or a [`Block`]
    /// as MIR spells it. An id that the target lacks is shown as `Debug` shows it.
    ///
    /// ```
    /// use tdgen::{Operand, PhysReg, Target};
    ///
    /// fn trace(target: &Target, reg: PhysReg) {
    ///     // For example: RAX is read as killed $rax
    ///     println!("{} is read as {}", target.show(reg), target.show(Operand::reg(reg).killed()));
    /// }
    /// ```
    pub fn show<T: Show>(&self, item: T) -> impl Display + use<'_, T> {
        Shown(self, item)
    }
}

/// What [`Target::show`] takes. It has no public path, so only tdgen can implement it.
pub trait Show: Copy {
    fn fmt(self, target: &Target, f: &mut Formatter<'_>) -> fmt::Result;
}

struct Shown<'a, T>(&'a Target, T);

impl<T: Show> Display for Shown<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.1.fmt(self.0, f)
    }
}

fn name_or_id(name: Option<&str>, id: &dyn fmt::Debug, f: &mut Formatter<'_>) -> fmt::Result {
    match name {
        Some(name) => f.pad(name),
        None => id.fmt(f),
    }
}

macro_rules! by_name {
    ($($id:ident: $at:ident,)*) => {$(
        impl Show for $id {
            fn fmt(self, target: &Target, f: &mut Formatter<'_>) -> fmt::Result {
                name_or_id(target.$at(self.index()).map(|desc| desc.name()), &self, f)
            }
        }
    )*};
}

by_name! {
    Opcode: instr_at,
    PhysReg: reg_at,
    RegClass: class_at,
    SubRegIndex: sub_reg_index_at,
    RegMask: mask_at,
    RegBank: bank_at,
    Mapping: mapping_at,
}

impl Show for HwMode {
    fn fmt(self, target: &Target, f: &mut Formatter<'_>) -> fmt::Result {
        let is_known = self.index() < target.hw_modes().len();
        name_or_id(is_known.then(|| target.hw_mode_name(self)), &self, f)
    }
}

impl Show for Operand {
    fn fmt(self, target: &Target, f: &mut Formatter<'_>) -> fmt::Result {
        OperandText(target, self).fmt(f)
    }
}

impl Show for VirtReg {
    fn fmt(self, target: &Target, f: &mut Formatter<'_>) -> fmt::Result {
        Operand::reg(self).fmt(target, f)
    }
}

impl Show for Block {
    fn fmt(self, target: &Target, f: &mut Formatter<'_>) -> fmt::Result {
        Operand::block(self).fmt(target, f)
    }
}

impl Show for Reg {
    fn fmt(self, target: &Target, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phys(reg) => reg.fmt(target, f),
            Self::Virt(reg) => reg.fmt(target, f),
        }
    }
}
