//! The numbers that stand for a target's instructions, registers and the rest.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// It belongs to one [`Target`](crate::Target), and is renumbered when that target's
        /// description changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// Its number, which suits an array or a bit set.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl crate::util::ids::TableId for $name {
            #[inline(always)]
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                Self::index(self)
            }
        }
    )*};
}

ids! {
    /// An instruction, numbered from 0. Generated tables name them in `op`.
    Opcode;
    /// A physical register, numbered from 1. Generated tables name them in `reg`.
    PhysReg;
    /// A register class, numbered from 0. Generated tables name them in `class`.
    RegClass;
    /// A way to pick a part of a register, numbered from 1. Generated tables name them in `subreg`.
    SubRegIndex;
    /// The registers that survive a call, numbered from 0. Generated tables name them in `mask`.
    RegMask;
    /// A register bank, numbered from 0. Generated tables name them in `bank`.
    RegBank;
    /// A relation between instructions, numbered from 0. Generated tables name them in `mapping`.
    Mapping;
    /// A hardware mode, numbered from 0. Generated tables name them in `mode`.
    HwMode;
    /// Code of the user's that encodings call, numbered from 0. Generated tables name them in `hook`.
    Hook;
}

impl HwMode {
    /// `DefaultMode`, which every target has.
    pub const DEFAULT: Self = Self(0);
}
