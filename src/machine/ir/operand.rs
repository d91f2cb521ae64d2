//! Operands, and the numbers that they hold.

use core::fmt;

use super::kind::{Kind, Tag};
use crate::{
    desc::{PhysReg, RegMask, SubRegIndex},
    util::keyed::Key,
};

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// The one with this number.
            #[inline]
            pub const fn new(number: u32) -> Self {
                Self(number)
            }

            /// Its number.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

impl Key for Block {
    #[inline]
    fn number(self) -> u128 {
        self.0.into()
    }
}

numbers! {
    /// A basic block, by a number of the function's own choosing.
    Block;
    /// A virtual register, by a number of the function's own choosing.
    VirtReg;
}

/// A register of either kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reg {
    /// A register of the machine.
    Phys(PhysReg),
    /// A register that is yet to be allocated.
    Virt(VirtReg),
}

impl From<PhysReg> for Reg {
    fn from(reg: PhysReg) -> Self {
        Self::Phys(reg)
    }
}

impl From<VirtReg> for Reg {
    fn from(reg: VirtReg) -> Self {
        Self::Virt(reg)
    }
}

/// One operand of an instruction.
///
/// A constructor says what it holds, and methods such as [`killed`](Self::killed) add the flags of
/// MIR to a register. On anything but a register they change nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operand {
    tag: Tag,
    number: i64,
    flags: u16,
    /// With `Tied`, the position of the def; with `BranchArg`, the block.
    link: u32,
}

const _: () = assert!(size_of::<Operand>() == 16, "four fill a cache line");

impl fmt::Debug for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Operand")
            .field("kind", &self.kind())
            .field("flags", &self.flags)
            .field("link", &self.link)
            .finish()
    }
}

/// The flags of MIR, by their bits. With neither `Def` nor `Use`, the descriptor gives the role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    Def,
    Use,
    Implicit,
    Kill,
    Dead,
    Undef,
    Internal,
    EarlyClobber,
    Debug,
    Renamable,
    Tied,
    BranchArg,
}

impl Flag {
    #[inline]
    pub(crate) const fn bit(self) -> u16 {
        1 << self as u16
    }

    pub(crate) const fn bits(flags: &[Self]) -> u16 {
        match flags {
            [] => 0,
            [first, rest @ ..] => first.bit() | Self::bits(rest),
        }
    }
}

macro_rules! flags {
    ($($(#[$doc:meta])* $flag:ident $set:ident $get:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $set(self) -> Self {
            self.with(Flag::$flag, true)
        }

        #[doc = concat!("Whether it is [`", stringify!($set), "`](Self::", stringify!($set), ").")]
        #[inline]
        pub fn $get(self) -> bool {
            self.has(Flag::$flag)
        }
    )*};
}

impl Operand {
    /// What fills unused room, at the least cost.
    pub(crate) const ZEROS: Self = Self { tag: Tag::Imm, number: 0, flags: 0, link: 0 };

    /// A register, which is read or written as the descriptor says of its position.
    #[inline]
    pub fn reg(reg: impl Into<Reg>) -> Self {
        // The optimiser does not see through `Kind` while the kind of register is unknown.
        match reg.into() {
            Reg::Phys(reg) => Self { tag: Tag::Phys, number: reg.0.into(), ..Self::ZEROS },
            Reg::Virt(reg) => Self { tag: Tag::Virt, number: reg.0.into(), ..Self::ZEROS },
        }
    }

    /// A register that is written, whatever the descriptor says.
    #[inline]
    pub fn def(reg: impl Into<Reg>) -> Self {
        Self::reg(reg).with(Flag::Def, true)
    }

    /// A register that is read, whatever the descriptor says.
    #[inline]
    pub fn read(reg: impl Into<Reg>) -> Self {
        Self::reg(reg).with(Flag::Use, true)
    }

    /// A register that a branch passes to the next [parameter](super::Function::block_params) of
    /// a block. It is read, takes no position of the descriptor's, and may be visited at any point.
    #[inline]
    pub fn branch_arg(to: Block, reg: impl Into<Reg>) -> Self {
        Self { link: to.0, ..Self::read(reg).implicit().with(Flag::BranchArg, true) }
    }

    /// `$noreg`: a place for a register that holds none.
    #[inline]
    pub fn no_reg() -> Self {
        Self::of(Kind::NoReg)
    }

    /// An integer.
    #[inline]
    pub fn imm(value: i64) -> Self {
        Self::of(Kind::Imm(value))
    }

    /// A block.
    #[inline]
    pub fn block(block: Block) -> Self {
        Self::of(Kind::Block(block))
    }

    /// A stack slot, which may stand where a register is expected.
    #[inline]
    pub fn frame_index(slot: u32) -> Self {
        Self::of(Kind::FrameIndex(slot))
    }

    /// A function, global, constant or other address, by a number of your own.
    #[inline]
    pub fn symbol(number: u32) -> Self {
        Self::of(Kind::Symbol(number))
    }

    /// A sub-register index, as `INSERT_SUBREG` and `REG_SEQUENCE` take.
    #[inline]
    pub fn sub_reg_index(index: SubRegIndex) -> Self {
        Self::of(Kind::SubRegIndex(index))
    }

    /// The registers that survive a call. Any instruction may have one after its other operands.
    #[inline]
    pub fn reg_mask(mask: RegMask) -> Self {
        Self::of(Kind::Mask(mask))
    }

    /// Only this part of a virtual register.
    #[inline]
    #[must_use]
    pub fn with_sub_reg(mut self, index: SubRegIndex) -> Self {
        if let Some(reg) = self.as_reg() {
            self.set_kind(Kind::Reg(reg, Some(index)));
        }
        self
    }

    /// Ties this input to the result at a position, where the descriptor does not.
    #[inline]
    #[must_use]
    pub fn with_tie(self, def: usize) -> Self {
        if !self.is_reg() || self.is_branch_arg() {
            return self;
        }
        Self { link: u32::try_from(def).unwrap_or(u32::MAX), ..self.with(Flag::Tied, true) }
    }

    flags! {
        /// Outside the described operands, as the arguments of a call are. It is read, unless it
        /// is a [`def`](Self::def).
        Implicit implicit is_implicit;
        /// The last read of the value.
        Kill killed is_killed;
        /// A result that nothing reads.
        Dead dead is_dead;
        /// An input whose value does not matter, or a def of a part that leaves the rest undefined.
        Undef undef is_undef;
        /// An input that an earlier instruction of the same bundle wrote.
        Internal internal is_internal;
        /// A result that is written before the inputs have been read.
        EarlyClobber early_clobber is_early_clobber;
        /// A physical register that the allocator chose, so that another would do.
        Renamable renamable is_renamable;
    }

    /// Whether it is stated to be written. In an [`InstBuf`](super::InstBuf), every role is stated.
    #[inline]
    pub fn is_def(self) -> bool {
        self.has(Flag::Def)
    }

    /// The position of the result that this input is stated to be tied to.
    #[inline]
    pub fn tied_to(self) -> Option<usize> {
        self.has(Flag::Tied).then_some(self.link as usize)
    }

    /// The register, if it holds one.
    #[inline]
    pub fn as_reg(self) -> Option<Reg> {
        self.as_phys().map(Reg::Phys).or(self.as_virt().map(Reg::Virt))
    }

    /// The part of its register that it means, unless that is the whole.
    #[inline]
    pub fn sub_reg(self) -> Option<SubRegIndex> {
        if let Kind::Reg(_, sub) = self.kind() { sub } else { None }
    }

    /// The integer, if it holds one. A sub-register index counts as its number.
    #[inline]
    pub fn as_imm(self) -> Option<i64> {
        match self.kind() {
            Kind::Imm(value) => Some(value),
            Kind::SubRegIndex(index) => Some(index.0.into()),
            _ => None,
        }
    }

    /// The block, if it holds one.
    #[inline]
    pub fn as_block(self) -> Option<Block> {
        if let Kind::Block(block) = self.kind() { Some(block) } else { None }
    }

    /// The stack slot, if it holds one.
    #[inline]
    pub fn as_frame_index(self) -> Option<u32> {
        if let Kind::FrameIndex(slot) = self.kind() { Some(slot) } else { None }
    }

    /// The number of the symbol, if it holds one.
    #[inline]
    pub fn as_symbol(self) -> Option<u32> {
        if let Kind::Symbol(number) = self.kind() { Some(number) } else { None }
    }

    /// The register mask, if it holds one of the target's.
    #[inline]
    pub fn as_reg_mask(self) -> Option<RegMask> {
        if let Kind::Mask(mask) = self.kind() { Some(mask) } else { None }
    }

    #[inline]
    pub(crate) fn of(kind: Kind) -> Self {
        let (tag, number) = kind.pack();
        Self { tag, number, flags: 0, link: 0 }
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> Kind {
        Kind::unpack(self.tag, self.number)
    }

    #[inline]
    pub(crate) fn set_kind(&mut self, kind: Kind) {
        (self.tag, self.number) = kind.pack();
    }

    /// Its kind as it is stored, which is quicker to compare.
    #[inline(always)]
    pub(crate) fn packed(self) -> (Tag, i64) {
        (self.tag, self.number)
    }

    /// Whether it is a register or `$noreg`.
    #[inline]
    pub(crate) fn is_reg(self) -> bool {
        matches!(self.tag, Tag::Phys | Tag::Virt | Tag::PhysPart | Tag::VirtPart | Tag::NoReg)
    }

    #[inline]
    pub(crate) fn is_use(self) -> bool {
        self.is_reg() && !self.is_def()
    }

    /// Whether it needs the register's earlier value, as a def of a part does.
    #[inline]
    pub(crate) fn reads(self) -> bool {
        (self.is_use() || self.sub_reg().is_some()) && !self.is_undef() && !self.is_internal()
    }

    #[inline]
    pub(crate) fn as_phys(self) -> Option<PhysReg> {
        matches!(self.tag, Tag::Phys | Tag::PhysPart).then_some(PhysReg(self.number as u32))
    }

    #[inline]
    pub(crate) fn as_virt(self) -> Option<VirtReg> {
        matches!(self.tag, Tag::Virt | Tag::VirtPart).then_some(VirtReg(self.number as u32))
    }

    /// Whether it holds the same as another operand, and both are written or neither is.
    #[inline]
    pub(crate) fn has_role_of(self, other: Self) -> bool {
        self.packed() == other.packed() && self.is_def() == other.is_def()
    }

    /// Whether it is a register mask: one of the target's, or one that MIR spells out.
    #[inline]
    pub(crate) fn is_mask(self) -> bool {
        match self.kind() {
            Kind::Mask(_) => true,
            #[cfg(feature = "mir")]
            Kind::CustomMask(_) => true,
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn is_branch_arg(self) -> bool {
        self.has(Flag::BranchArg)
    }

    /// The block that it is passed to, if it is a [branch argument](Self::branch_arg).
    #[inline]
    pub fn passed_to(self) -> Option<Block> {
        self.is_branch_arg().then_some(Block(self.link))
    }

    #[inline]
    pub(crate) fn has(self, flag: Flag) -> bool {
        self.flags & flag.bit() != 0
    }

    /// Whether it has no flag but some, which are given as [bits](Flag::bits).
    #[inline]
    pub(crate) fn has_only(self, flags: u16) -> bool {
        self.flags_among(!flags) == 0
    }

    #[inline]
    pub(crate) fn flags_among(self, flags: u16) -> u16 {
        self.flags & flags
    }

    /// Adds some flags to a register, and returns true, if it has none but the `allowed` ones.
    #[inline(always)]
    pub(crate) fn settle(&mut self, added: u16, allowed: u16) -> bool {
        let is_allowed = self.flags & !allowed == 0;
        if is_allowed {
            self.flags |= added;
        }
        is_allowed
    }

    /// The same for an input, which it also ties to the result at a position, unless it states
    /// another tie.
    #[inline(always)]
    pub(crate) fn settle_tied(&mut self, def: usize, allowed: u16) -> bool {
        const TIED_USE: u16 = Flag::bits(&[Flag::Use, Flag::Tied]);

        // A descriptor has far fewer operands.
        let def = def as u32;
        let allowed = if self.link == def { allowed | Flag::Tied.bit() } else { allowed };
        let is_allowed = self.settle(TIED_USE, allowed);
        if is_allowed {
            self.link = def;
        }
        is_allowed
    }

    /// For a register.
    #[inline]
    pub(super) fn add_flag(&mut self, flag: Flag) {
        self.flags |= flag.bit();
    }

    /// Makes a register a def or else a use, unless it states its role.
    #[inline]
    pub(crate) fn default_role(&mut self, is_def: bool) {
        if self.flags & (Flag::Def.bit() | Flag::Use.bit()) == 0 && self.is_reg() {
            self.add_flag(if is_def { Flag::Def } else { Flag::Use });
        }
    }

    /// Ties an explicit register to the result at a position, unless it is a def or states a tie.
    #[inline]
    pub(crate) fn default_tie(&mut self, def: usize) {
        if self.flags & (Flag::Def.bit() | Flag::Tied.bit()) == 0 {
            self.add_flag(Flag::Tied);
            // A descriptor has far fewer operands.
            self.link = def as u32;
        }
    }

    #[inline]
    pub(crate) fn with(mut self, flag: Flag, on: bool) -> Self {
        self.flags &= !flag.bit();
        self.flags |= u16::from(on && self.is_reg()) << flag as u16;
        // Operands compare by their fields, so a tie that is gone must leave no trace.
        if flag == Flag::Tied && !on && !self.is_branch_arg() {
            self.link = 0;
        }
        self
    }
}

macro_rules! conversions {
    ($($from:ty => $constructor:ident,)*) => {$(
        impl From<$from> for Operand {
            #[inline]
            fn from(value: $from) -> Self {
                Self::$constructor(value)
            }
        }
    )*};
}

// With `i32` among these, an argument of `1 << 31` would be one, and silently turn negative.
conversions! {
    PhysReg => reg,
    VirtReg => reg,
    Reg => reg,
    i64 => imm,
    Block => block,
    SubRegIndex => sub_reg_index,
    RegMask => reg_mask,
}

/// What is known of one access to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemOperand {
    pub(crate) loads: bool,
    pub(crate) stores: bool,
    pub(crate) size: Option<u32>,
}

impl MemOperand {
    /// A read of so many bytes.
    pub fn load(size: u32) -> Self {
        Self { loads: true, stores: false, size: Some(size) }
    }

    /// A write of so many bytes.
    pub fn store(size: u32) -> Self {
        Self { loads: false, stores: true, size: Some(size) }
    }

    /// A read and a write of the same bytes, as an atomic update makes.
    pub fn load_store(size: u32) -> Self {
        Self { loads: true, stores: true, size: Some(size) }
    }

    /// Whether it reads.
    pub fn is_load(self) -> bool {
        self.loads
    }

    /// Whether it writes.
    pub fn is_store(self) -> bool {
        self.stores
    }

    /// Its size in bytes, if that is known.
    pub fn size(self) -> Option<u32> {
        self.size
    }
}
