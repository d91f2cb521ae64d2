//! What every family of checks shares: the target, the instruction in hand, and the faults so far.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::{
    Fault, Place, Ranges, Site,
    check::{Check, Checks},
    subject::{Body, Item, Origin, Outline},
};
use crate::{
    desc::{
        HwMode, InstrDesc, PhysReg, RegClassDesc, Target,
        facts::{Facts, InstFacts},
    },
    machine::ir::{BlockIndex, Generic, Kind, Operand, Reg, RegName, VirtReg},
};

/// After so many faults of one check in one instruction, the rest say nothing new.
const MOST_FOR_ONE_INST: usize = 16;

pub(super) struct Context<'a> {
    pub(super) target: &'a Target,
    /// A family that spans instructions is given the whole of the facts when it is made.
    pub(super) facts: InstFacts<'a>,
    pub(super) outline: &'a Outline,
    pub(super) body: &'a dyn Body,
    pub(super) allowed: Checks,
    /// The facts again, if any strict check is on.
    pub(super) strict: Option<&'a Facts>,
    /// Whether what llc lets pass must pass, as in a file.
    pub(super) is_lax: bool,
    pub(super) ranges: Ranges,
    pub(super) faults: Vec<Fault>,
}

impl<'a> Context<'a> {
    #[inline]
    pub(super) fn new(
        target: &'a Target,
        facts: InstFacts<'a>,
        allowed: Checks,
        outline: &'a Outline,
        body: &'a dyn Body,
    ) -> Self {
        let strict = strict_facts(facts, allowed);
        let is_lax = outline.origin != Origin::Library;
        Self {
            target,
            facts,
            outline,
            body,
            allowed,
            strict,
            is_lax,
            ranges: Ranges::All,
            faults: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn is_on(&self, check: Check) -> bool {
        !self.allowed.contains(check)
    }

    /// What has been found wrong with the instruction in hand.
    pub(super) fn faults_of(&self, site: Site) -> impl Iterator<Item = &Fault> {
        self.faults.iter().rev().take_while(move |fault| fault.place.site() == Some(site))
    }

    /// Whether something has been found wrong with an operand of the instruction in hand.
    pub(super) fn has_fault_at(&self, place: Place) -> bool {
        place.site().is_some_and(|site| self.faults_of(site).any(|fault| fault.place == place))
    }

    /// Called through [`fault!`].
    #[cold]
    pub(super) fn report(
        &mut self,
        check: Check,
        place: Place,
        related: Option<(Place, &'static str)>,
        message: fmt::Arguments<'_>,
    ) {
        if self.allowed.contains(check) && !check.is_fatal() {
            return;
        }
        if let Some(site) = place.site() {
            let here = self.faults_of(site);
            if here.filter(|fault| fault.check == check).count() >= MOST_FOR_ONE_INST {
                return;
            }
        }
        self.faults.push(Fault { check, place, message: alloc::fmt::format(message), related });
    }

    /// Whether a register is certainly reserved.
    pub(super) fn is_reserved(&self, reg: PhysReg) -> bool {
        self.facts.reserves(reg) || self.target.reg(reg).is_constant() || self.body.is_reserved(reg)
    }

    /// Whether a register survives a mask of either kind.
    pub(super) fn preserves(&self, mask: Kind, reg: PhysReg) -> bool {
        match mask {
            Kind::Mask(id) => self.target.mask(id).preserves(reg),
            _ => self.custom_mask(mask).is_none_or(|preserved| preserved.contains(&reg)),
        }
    }

    /// What a mask that MIR spells out preserves. `None` for one that a dump has cut short, which
    /// counts as preserving everything.
    pub(super) fn custom_mask(&self, mask: Kind) -> Option<&'a [PhysReg]> {
        match mask {
            #[cfg(feature = "mir")]
            Kind::CustomMask(nth) => self.outline.custom_masks.get(nth as usize)?.as_deref(),
            _ => None,
        }
    }

    /// A virtual register's class, if the function states one and the target has it.
    pub(super) fn class_of(&self, reg: VirtReg) -> Option<RegClassDesc<'a>> {
        self.target.class_at(self.body.class(reg)?.index())
    }

    /// The hardware modes that may apply.
    pub(super) fn hw_modes(&self) -> impl Iterator<Item = HwMode> + use<'a> {
        let facts = self.facts;
        self.target.hw_modes().filter(move |&mode| facts.allows_hw_mode(mode))
    }

    /// A register for a message, in backticks.
    pub(super) fn name(&self, reg: impl Into<Reg>) -> String {
        match reg.into() {
            Reg::Phys(reg) => format!("`{}`", RegName(self.target, reg)),
            Reg::Virt(reg) => format!("`{}`", self.body.reg_name(reg)),
        }
    }

    /// A block for a message, in backticks.
    pub(super) fn block_name(&self, block: BlockIndex) -> String {
        format!("`bb.{}`", self.outline.block(block).id.0)
    }
}

/// The facts, if any strict check is on.
#[inline(always)]
pub(super) fn strict_facts(facts: InstFacts<'_>, allowed: Checks) -> Option<&Facts> {
    match facts {
        InstFacts::Merged(facts) if !allowed.includes(Checks::STRICT) => Some(facts),
        _ => None,
    }
}

/// Reports a fault of a check at a place, with a message as `format!` takes it. Before the message,
/// `also = RELATED` may give an `Option` of another place and what happens there.
macro_rules! fault {
    ($cx:expr, $check:ident, $place:expr, also = $related:expr, $($message:tt)+) => {{
        let check = $crate::machine::verify::Check::$check;
        $cx.report(check, $place, $related, format_args!($($message)+))
    }};
    ($cx:expr, $check:ident, $place:expr, $($message:tt)+) => {
        fault!($cx, $check, $place, also = None, $($message)+)
    };
}
pub(super) use fault;

/// The instruction in hand. Each id in it is one of the target's.
#[derive(Clone, Copy)]
pub(super) struct Current<'a> {
    pub(super) site: Site,
    pub(super) desc: InstrDesc<'a>,
    pub(super) generic: Generic,
    pub(super) item: Item<'a>,
}

/// Bits of the word of flags that is the second operand of inline assembly.
#[derive(Clone, Copy)]
pub(super) enum AsmFlag {
    MayLoad = 8,
    MayStore = 16,
    IsConvergent = 32,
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

    /// Whether it is inline assembly, and has a flag.
    pub(super) fn has_asm_flag(&self, flag: AsmFlag) -> bool {
        self.generic.is_inline_asm() && self.imm(1).is_some_and(|flags| flags & flag as i64 != 0)
    }
}
