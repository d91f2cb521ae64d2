//! What every family of checks shares: the facts, the instruction in hand, and the faults so far.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::{
    check::{Check, Checks},
    subject::{Body, Item, Outline},
};
use crate::{
    desc::{HwMode, InstrDesc, PhysReg, Target, facts::Facts},
    machine::ir::{Generic, Operand, Reg, RegName, VirtReg},
    util::numbers::pair,
};

/// After so many faults in one instruction, the rest say nothing new.
const MOST_FOR_ONE_INST: usize = 16;

pub(crate) type BlockIndex = u32;
pub(crate) type InstIndex = u32;
pub(crate) type ListIndex = u32;

impl crate::util::ids::TableId for u32 {
    fn from_index(index: usize) -> Self {
        index as u32
    }

    fn index(self) -> usize {
        self as usize
    }
}

/// An instruction, by the position of its block in the layout and its own in the block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Site {
    pub(crate) block: u32,
    pub(crate) inst: u32,
}

impl Site {
    pub(super) fn key(self) -> u64 {
        pair(self.block, self.inst)
    }

    pub(super) fn operand(self, index: usize) -> Place {
        Place::Operand(self, index as u32)
    }
}

/// What a fault points at. Blocks go by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Where a virtual register gets its class.
    Reg(VirtReg),
    CallSite(u32),
    StackObject(u32),
    Block(u32),
    Successor(u32, u32),
    LiveIn(u32, u32),
    Inst(Site),
    Operand(Site, u32),
    Memory(Site, u32),
}

impl Place {
    pub(crate) fn site(self) -> Option<Site> {
        match self {
            Self::Inst(site) | Self::Operand(site, _) | Self::Memory(site, _) => Some(site),
            _ => None,
        }
    }

    pub(crate) fn block(self) -> Option<u32> {
        match self {
            Self::Block(block) | Self::Successor(block, _) | Self::LiveIn(block, _) => Some(block),
            _ => self.site().map(|site| site.block),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) check: Check,
    pub(crate) place: Place,
    pub(crate) message: String,
    /// Another place that explains it, and what happens there.
    pub(crate) related: Option<(Place, &'static str)>,
}

/// The instruction in hand.
#[derive(Clone, Copy)]
pub(super) struct Current<'a> {
    pub(super) site: Site,
    pub(super) desc: InstrDesc<'a>,
    pub(super) generic: Generic,
    pub(super) item: Item<'a>,
}

impl<'a> Current<'a> {
    pub(super) fn place(&self) -> Place {
        Place::Inst(self.site)
    }

    /// The operands that take a position.
    pub(super) fn own(&self) -> &'a [Operand] {
        &self.item.operands[..self.item.own]
    }

    /// Every operand, with its place.
    pub(super) fn operands(&self) -> impl Iterator<Item = (Place, Operand)> + Clone + use<'a> {
        let (site, operands) = (self.site, self.item.operands.iter().enumerate());
        operands.map(move |(index, &operand)| (site.operand(index), operand))
    }

    pub(super) fn imm(&self, index: usize) -> Option<i64> {
        self.own().get(index)?.as_imm()
    }

    /// Whether inline assembly has a bit in its word of flags.
    pub(super) fn has_asm_flag(&self, bit: i64) -> bool {
        self.generic.is_inline_asm() && self.imm(1).is_some_and(|flags| flags & bit != 0)
    }
}

pub(super) struct Context<'a> {
    pub(super) target: &'a Target,
    pub(super) facts: &'a Facts,
    pub(super) outline: &'a Outline,
    pub(super) body: &'a dyn Body,
    pub(super) allowed: Checks,
    pub(super) faults: Vec<Fault>,
}

impl Context<'_> {
    pub(super) fn report(&mut self, check: Check, place: Place, message: fmt::Arguments<'_>) {
        self.report_with(check, place, None, message);
    }

    #[cold]
    pub(super) fn report_with(
        &mut self,
        check: Check,
        place: Place,
        related: Option<(Place, &'static str)>,
        message: fmt::Arguments<'_>,
    ) {
        let earlier = self.faults.iter().rev().take(MOST_FOR_ONE_INST);
        let alike =
            earlier.filter(|fault| fault.check == check && fault.place.site() == place.site());
        let is_noise = place.site().is_some() && alike.count() == MOST_FOR_ONE_INST;
        if !is_noise && (check.is_fatal() || !self.allowed.contains(check)) {
            self.faults.push(Fault { check, place, message: alloc::fmt::format(message), related });
        }
    }

    /// Whether a register is certainly reserved.
    pub(super) fn is_reserved(&self, reg: PhysReg) -> bool {
        self.facts.reserved.contains(reg)
            || self.target.reg(reg).is_constant()
            || self.body.is_reserved(reg)
    }

    /// The hardware modes that may apply.
    pub(super) fn hw_modes(&self) -> impl Iterator<Item = HwMode> + Clone {
        let stated = &self.facts.hw_modes;
        self.target.hw_modes().filter(move |mode| stated.is_empty() || stated.contains(mode))
    }

    pub(super) fn name(&self, reg: impl Into<Reg>) -> String {
        match reg.into() {
            Reg::Phys(reg) => format!("`{}`", RegName(self.target, reg)),
            Reg::Virt(reg) => format!("`{}`", self.body.reg_name(reg)),
        }
    }

    pub(super) fn block_name(&self, position: u32) -> String {
        format!("`bb.{}`", self.outline.blocks[position as usize].id.0)
    }
}

/// Reports a fault, with a message as `format!` takes it.
macro_rules! fault {
    ($cx:expr, $check:ident, $place:expr, also = $related:expr, $($message:tt)+) => {
        $cx.report_with($crate::machine::verify::Check::$check, $place, $related, format_args!($($message)+))
    };
    ($cx:expr, $check:ident, $place:expr, $($message:tt)+) => {
        $cx.report($crate::machine::verify::Check::$check, $place, format_args!($($message)+))
    };
}
pub(super) use fault;
