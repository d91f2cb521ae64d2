//! The machine-code verifier, with one file for each family of checks. It has never heard of
//! records, of MIR text, or of any target's name.

mod allocation;
mod alone;
mod branches;
mod bundles;
mod cfg;
mod check;
mod classes;
mod context;
mod convergence;
mod dominators;
mod finding;
mod flags;
mod frames;
mod ids;
mod numbering;
mod operands;
mod phis;
mod physical;
mod place;
mod properties;
mod results;
mod screen;
mod skipped;
mod special;
mod strict;
pub(crate) mod subject;
mod ties;
mod traces;
mod transfers;
mod usual;
mod virtuals;
mod walk;

#[cfg(feature = "mir")]
use alloc::string::String;
use alloc::vec::Vec;

pub(crate) use {
    alone::{are_plainly_valid, are_usual, verify_edited},
    bundles::may_access,
    flags::{can_rename, is_dead_among},
    place::{Fault, Place, Site},
};
pub use {
    check::Check,
    finding::{Finding, Findings, Skipped},
};

#[cfg(feature = "mir")]
pub(crate) use crate::machine::ir::{BlockIndex, ListIndex};
use crate::{
    desc::{
        HwMode, PhysReg, RegMask, Target,
        facts::{Facts, InstFacts},
    },
    machine::ir::{Function, Inst},
};
use alone::Setting;
use check::Checks;
use context::Context;
use subject::{Body, Outline, UserFunction};

/// Checks machine code against a target's descriptors and facts.
///
/// It reads the code in place, through [`Function`] or [`Inst`], and never panics on bad code.
///
/// ```
/// use tdgen::{Check, Findings, Function, Target, Verifier};
///
/// fn after_each_pass(target: &Target, function: &impl Function) -> Result<(), Findings> {
///     Verifier::new(target).allow(Check::ResultMustBeDead).verify(function)
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Verifier<'a> {
    pub(crate) target: &'a Target,
    facts: Facts,
    /// For a file that names none.
    #[cfg(feature = "mir")]
    pub(crate) triple: Option<String>,
    /// The checks that are off.
    allowed: Checks,
    /// Whether a file is judged as a `Function` is, with every finding an error.
    pub(crate) is_strict: bool,
    pub(crate) ranges: Ranges,
    hw_mode: Option<HwMode>,
}

/// The immediates that `immediate-range` judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranges {
    All,
    /// Those whose `OperandType` is in a namespace of the target's, since llc judges no others.
    #[cfg(feature = "cli")]
    OfOwnTypes,
}

impl<'a> Verifier<'a> {
    /// A verifier that makes every check for which the target has the facts, but for the
    /// [strict](Self::strict) ones.
    pub fn new(target: &'a Target) -> Self {
        Self {
            target,
            facts: Facts::of(target, None, None),
            #[cfg(feature = "mir")]
            triple: None,
            allowed: Checks::STRICT,
            is_strict: false,
            ranges: Ranges::All,
            hw_mode: None,
        }
    }

    /// Turns a check off. Those for ids and blocks that do not exist, or exist twice, stay on,
    /// since they keep the rest from being checked.
    #[must_use]
    pub fn allow(mut self, check: Check) -> Self {
        self.allowed = self.allowed.with(check);
        self
    }

    /// Turns a check on: a strict one, or one that has been [allowed](Self::allow).
    #[must_use]
    pub fn enable(mut self, check: Check) -> Self {
        self.allowed = self.allowed.without(Checks::of(check));
        self
    }

    /// Turns on every strict check, of which any release may add more. They find what llc lets
    /// pass, such as a read of a register of which only a part was written. Their facts are a def
    /// of `StrictFacts`, from `tdgen/Strict.td`.
    ///
    /// A MIR file is then judged as strictly as a [`Function`], and each finding is an error.
    #[must_use]
    pub fn strict(mut self) -> Self {
        self.allowed = self.allowed.without(Checks::STRICT);
        self.is_strict = true;
        self
    }

    /// Chooses among the variants of the target's facts, by their `Triples`. Without this, only
    /// what is wrong in every variant is reported.
    #[must_use]
    pub fn triple(self, triple: &str) -> Self {
        Self {
            #[cfg(feature = "mir")]
            triple: Some(triple.into()),
            ..self.with_facts(Facts::of(self.target, Some(triple), None))
        }
    }

    /// The same with the facts of other variants. A hardware mode that was chosen stays.
    pub(crate) fn with_facts(&self, mut facts: Facts) -> Self {
        if let Some(mode) = self.hw_mode {
            facts.hw_modes = alloc::vec![mode];
        }
        Self {
            facts,
            #[cfg(feature = "mir")]
            triple: self.triple.clone(),
            ..*self
        }
    }

    /// Chooses the hardware mode. Without this, only what is wrong in every mode that the facts
    /// allow is reported.
    #[must_use]
    pub fn hw_mode(mut self, mode: HwMode) -> Self {
        self.hw_mode = Some(mode);
        self.facts.hw_modes = alloc::vec![mode];
        self
    }

    /// The registers that the target's facts reserve, and the constant ones, by rising number. An
    /// allocator must leave them alone. Of several variants, all must reserve a register.
    pub fn reserved(&self) -> impl Iterator<Item = PhysReg> {
        let regs = self.target.regs();
        regs.filter(|reg| reg.is_constant() || self.facts.reserved.contains(reg.id()))
            .map(|reg| reg.id())
    }

    /// The masks of the usual calling convention: those that the target's facts name as
    /// `CalleeSaved`, or all if they name none.
    pub fn callee_saved(&self) -> impl Iterator<Item = RegMask> {
        self.facts.usual_masks(self.target).map(|mask| mask.id())
    }

    /// Checks a whole function, in time about proportional to its size.
    ///
    /// # Errors
    /// Everything that is wrong with it.
    pub fn verify(&self, function: &impl Function) -> Result<(), Findings> {
        let body = UserFunction::new(self.target, function);
        let faults = self.faults(&body.outline, &body);
        if faults.is_empty() {
            return Ok(());
        }
        Err(Findings::in_function(self.target, function.name(), &body.outline, &body, faults))
    }

    /// Checks one instruction on its own: its operands, ties, physical classes, flags and memory
    /// operands. This suits a JIT that emits code as it goes: for valid code of up to 16 operands,
    /// it allocates nothing.
    ///
    /// # Errors
    /// Everything that is wrong with it.
    pub fn verify_inst(&self, inst: &impl Inst) -> Result<(), Findings> {
        let Self { target, allowed, ranges, .. } = *self;
        alone::verify(
            Setting { target, facts: InstFacts::Merged(&self.facts), allowed, ranges },
            inst,
        )
    }

    /// The checks that [`verify`](Self::verify) cannot make on a function, or not in full, because
    /// the target or the function does not state a fact.
    pub fn skipped(&self, function: &impl Function) -> Vec<Skipped> {
        let body = UserFunction::new(self.target, function);
        self.skipped_in(&body.outline, &body)
    }

    /// What is wrong with a function, in the order of its code.
    pub(crate) fn faults(&self, outline: &Outline, body: &dyn Body) -> Vec<Fault> {
        let mut cx = self.context(outline, body);
        walk::function(&mut cx, &self.facts);
        place::sort(&mut cx.faults);
        cx.faults
    }

    pub(crate) fn skipped_in(&self, outline: &Outline, body: &dyn Body) -> Vec<Skipped> {
        skipped::list(&self.context(outline, body), &self.facts)
    }

    #[inline]
    fn context<'b>(&'b self, outline: &'b Outline, body: &'b dyn Body) -> Context<'b> {
        let facts = InstFacts::Merged(&self.facts);
        let mut cx = Context::new(self.target, facts, self.allowed, outline, body);
        cx.is_lax &= !self.is_strict;
        cx.ranges = self.ranges;
        cx
    }
}
