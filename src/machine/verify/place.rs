//! Faults as the checks report them, and the places that they point at.

use alloc::string::String;

use super::Check;
use crate::{
    machine::ir::{BlockIndex, InstIndex, ListIndex, VirtReg},
    util::{ids::TableId, keyed::Key, sort},
};

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) check: Check,
    pub(crate) place: Place,
    pub(crate) message: String,
    /// Another place that explains it, and what happens there.
    pub(crate) related: Option<(Place, &'static str)>,
}

/// Puts faults in the order of the code: the function's own, then each block's, then its
/// instructions'.
pub(super) fn sort(faults: &mut [Fault]) {
    sort::by_id(faults, |fault| (fault.place.block(), fault.place.site().map(|site| site.inst)));
}

/// Where an instruction is. Sites are ordered as the layout is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    pub(crate) block: BlockIndex,
    pub(crate) inst: InstIndex,
}

impl Site {
    pub(super) fn start_of(block: BlockIndex) -> Self {
        Self { block, inst: InstIndex(0) }
    }

    pub(super) fn next(self) -> Self {
        Self { inst: InstIndex(self.inst.0 + 1), ..self }
    }

    pub(super) fn operand(self, index: usize) -> Place {
        Place::Operand(self, ListIndex::from_index(index))
    }
}

impl Key for Site {
    fn number(self) -> u128 {
        (self.block, self.inst).number()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The function as a whole.
    Function,
    /// Where a virtual register gets its class.
    Reg(VirtReg),
    CallSite(ListIndex),
    /// By the id that the function gives it.
    StackObject(u32),
    Block(BlockIndex),
    Successor(BlockIndex, ListIndex),
    LiveIn(BlockIndex, ListIndex),
    Inst(Site),
    Operand(Site, ListIndex),
    Memory(Site, ListIndex),
}

impl Place {
    pub(crate) fn site(self) -> Option<Site> {
        match self {
            Self::Inst(site) | Self::Operand(site, _) | Self::Memory(site, _) => Some(site),
            _ => None,
        }
    }

    pub(crate) fn block(self) -> Option<BlockIndex> {
        match self {
            Self::Block(block) | Self::Successor(block, _) | Self::LiveIn(block, _) => Some(block),
            _ => self.site().map(|site| site.block),
        }
    }
}
