//! What an operand holds: as an enum to match on, and as the tag and the number that are stored.

use super::{Block, Reg, VirtReg};
use crate::desc::{PhysReg, RegMask, SubRegIndex, encodings::rows::takes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Reg(Reg, Option<SubRegIndex>),
    NoReg,
    Imm(i64),
    Block(Block),
    FrameIndex(u32),
    Symbol(u32),
    SubRegIndex(SubRegIndex),
    Mask(RegMask),
    /// A mask that MIR spells out, by its position among the function's.
    #[cfg(feature = "mir")]
    CustomMask(u32),
    /// Debug information, such as `!12`.
    Metadata,
    /// An assembler's label, which any instruction may carry.
    #[cfg(feature = "mir")]
    Label,
    /// Anything else that MIR can hold: a global, a constant, a jump table. It has a hash of its
    /// text, by which two files can be compared.
    #[cfg(feature = "mir")]
    Other(u64),
}

/// Which [`Kind`] a number stands for. Apart, the two leave room for an operand's flags within 16
/// bytes, and the encoder can read the number of a register or an immediate without a branch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Tag {
    Imm = takes::NUMBERS as isize,
    Phys = takes::REGISTERS as isize,
    /// A part has its sub-register index in the high half of the number.
    PhysPart,
    Virt,
    VirtPart,
    NoReg,
    Block,
    FrameIndex,
    Symbol,
    SubRegIndex,
    Mask,
    #[cfg(feature = "mir")]
    CustomMask,
    Metadata,
    #[cfg(feature = "mir")]
    Label,
    #[cfg(feature = "mir")]
    Other,
}

impl Kind {
    #[inline(always)]
    pub(super) fn pack(self) -> (Tag, i64) {
        let with_part = |reg: u32, part: SubRegIndex| i64::from(reg) | i64::from(part.0) << 32;
        match self {
            Self::Reg(Reg::Phys(reg), None) => (Tag::Phys, reg.0.into()),
            Self::Reg(Reg::Virt(reg), None) => (Tag::Virt, reg.0.into()),
            Self::Reg(Reg::Phys(reg), Some(part)) => (Tag::PhysPart, with_part(reg.0, part)),
            Self::Reg(Reg::Virt(reg), Some(part)) => (Tag::VirtPart, with_part(reg.0, part)),
            Self::NoReg => (Tag::NoReg, 0),
            Self::Imm(value) => (Tag::Imm, value),
            Self::Block(block) => (Tag::Block, block.0.into()),
            Self::FrameIndex(slot) => (Tag::FrameIndex, slot.into()),
            Self::Symbol(number) => (Tag::Symbol, number.into()),
            Self::SubRegIndex(index) => (Tag::SubRegIndex, index.0.into()),
            Self::Mask(mask) => (Tag::Mask, mask.0.into()),
            #[cfg(feature = "mir")]
            Self::CustomMask(position) => (Tag::CustomMask, position.into()),
            Self::Metadata => (Tag::Metadata, 0),
            #[cfg(feature = "mir")]
            Self::Label => (Tag::Label, 0),
            #[cfg(feature = "mir")]
            Self::Other(hash) => (Tag::Other, hash.cast_signed()),
        }
    }

    #[inline(always)]
    pub(crate) fn unpack(tag: Tag, number: i64) -> Self {
        let (low, part) = (number as u32, SubRegIndex((number >> 32) as u32));
        match tag {
            Tag::Phys => Self::Reg(Reg::Phys(PhysReg(low)), None),
            Tag::Virt => Self::Reg(Reg::Virt(VirtReg(low)), None),
            Tag::PhysPart => Self::Reg(Reg::Phys(PhysReg(low)), Some(part)),
            Tag::VirtPart => Self::Reg(Reg::Virt(VirtReg(low)), Some(part)),
            Tag::NoReg => Self::NoReg,
            Tag::Imm => Self::Imm(number),
            Tag::Block => Self::Block(Block(low)),
            Tag::FrameIndex => Self::FrameIndex(low),
            Tag::Symbol => Self::Symbol(low),
            Tag::SubRegIndex => Self::SubRegIndex(SubRegIndex(low)),
            Tag::Mask => Self::Mask(RegMask(low)),
            #[cfg(feature = "mir")]
            Tag::CustomMask => Self::CustomMask(low),
            Tag::Metadata => Self::Metadata,
            #[cfg(feature = "mir")]
            Tag::Label => Self::Label,
            #[cfg(feature = "mir")]
            Tag::Other => Self::Other(number.cast_unsigned()),
        }
    }
}
