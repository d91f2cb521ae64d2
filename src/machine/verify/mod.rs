//! The machine-code verifier, with one file for each family of checks. It has never heard of
//! records, of MIR text, or of any target's name.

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
mod operands;
mod phis;
mod physical;
mod properties;
mod results;
mod skipped;
mod special;
pub(crate) mod subject;
mod ties;
mod traces;
mod virtuals;
mod walk;

use alloc::{string::String, vec::Vec};

pub use {
    check::Check,
    finding::{Finding, Findings, Skipped},
};
pub(crate) use {
    check::Checks,
    context::{BlockIndex, Fault, InstIndex, ListIndex, Place, Site},
    flags::is_dead_among,
};

use crate::{
    desc::{HwMode, Target, facts::Facts},
    machine::ir::{Function, Inst, inst_to_mir},
    util::numbers::{Map, sort_by},
};
use context::Context;
use subject::{Body, Foreign, Nowhere, Outline, Scratch};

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
    pub(crate) triple: Option<String>,
    allowed: Checks,
    hw_mode: Option<HwMode>,
}

impl<'a> Verifier<'a> {
    /// A verifier that makes every check for which the target has the facts.
    pub fn new(target: &'a Target) -> Self {
        Self { facts: Facts::of(target, None, None), ..Self::without_facts(target) }
    }

    /// One that costs nothing to make.
    pub(crate) fn without_facts(target: &'a Target) -> Self {
        Self {
            target,
            facts: Facts::default(),
            allowed: Checks::default(),
            triple: None,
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

    /// Chooses among the variants of the target's facts, by their `Triples`. Without this, only
    /// what is wrong in every variant is reported.
    #[must_use]
    pub fn triple(self, triple: &str) -> Self {
        Self {
            triple: Some(triple.into()),
            ..self.with_facts(Facts::of(self.target, Some(triple), None))
        }
    }

    pub(crate) fn with_facts(&self, mut facts: Facts) -> Self {
        if let Some(mode) = self.hw_mode {
            facts.hw_modes = alloc::vec![mode];
        }
        Self { facts, triple: self.triple.clone(), ..*self }
    }

    /// Chooses the hardware mode. Without this, only what is wrong in every mode that the facts
    /// allow is reported.
    #[must_use]
    pub fn hw_mode(mut self, mode: HwMode) -> Self {
        self.hw_mode = Some(mode);
        self.facts.hw_modes = alloc::vec![mode];
        self
    }

    /// Checks a whole function, in time about proportional to its size.
    ///
    /// # Errors
    /// Everything that is wrong with it.
    pub fn verify(&self, function: &impl Function) -> Result<(), Findings> {
        let foreign = Foreign::new(self.target, function);
        let faults = self.faults(&foreign.outline, &foreign);
        let (mut texts, blocks) = cited(&faults);
        for &block in blocks.keys() {
            let block = block as u32;
            let insts = function.insts(foreign.outline.blocks[block as usize].id);
            for (index, inst) in (0..).zip(insts) {
                if let Some(text) = texts.get_mut(Site { block, inst: index }.key()) {
                    *text = inst_to_mir(self.target, &inst);
                }
            }
        }
        let text = |place: Place| texts.get(place.site()?.key()).cloned();
        Findings::of(faults, function.name(), &foreign.outline, &text)
    }

    /// Checks one instruction on its own: its operands, ties, physical classes, flags and memory
    /// operands. This suits a JIT that emits code as it goes.
    ///
    /// # Errors
    /// Everything that is wrong with it.
    pub fn verify_inst(&self, inst: &impl Inst) -> Result<(), Findings> {
        let outline = Outline::default();
        let mut cx = self.context(&outline, &Nowhere);
        walk::one_inst(&mut cx, Scratch::default().item(self.target, inst));
        Findings::of(cx.faults, "", &outline, &|_| Some(inst_to_mir(self.target, inst)))
    }

    /// The checks that [`verify`](Self::verify) cannot make on a function, or not in full, because
    /// the target or the function does not state a fact.
    pub fn skipped(&self, function: &impl Function) -> Vec<Skipped> {
        let foreign = Foreign::new(self.target, function);
        self.skipped_in(&foreign.outline, &foreign)
    }

    pub(crate) fn faults(&self, outline: &Outline, body: &dyn Body) -> Vec<Fault> {
        let mut cx = self.context(outline, body);
        walk::function(&mut cx);
        sort_by(&mut cx.faults, &|fault| fault.place.site().map_or(0, |site| site.inst + 1));
        sort_by(&mut cx.faults, &|fault| fault.place.block().map_or(0, |block| block + 1));
        cx.faults
    }

    pub(crate) fn skipped_in(&self, outline: &Outline, body: &dyn Body) -> Vec<Skipped> {
        skipped::list(&self.context(outline, body))
    }

    fn context<'b>(&'b self, outline: &'b Outline, body: &'b dyn Body) -> Context<'b> {
        let Self { target, ref facts, allowed, .. } = *self;
        Context { target, facts, outline, body, allowed, faults: Vec::new() }
    }
}

/// Room for the text of each instruction that a fault points at, and the blocks that hold them.
fn cited(faults: &[Fault]) -> (Map<String>, Map<()>) {
    let (mut texts, mut blocks) = (Map::default(), Map::default());
    for fault in faults {
        for place in [fault.place, fault.related.map_or(fault.place, |(place, _)| place)] {
            if let Some(site) = place.site() {
                texts.insert(site.key(), String::new());
                blocks.insert(site.block.into(), ());
            }
        }
    }
    (texts, blocks)
}
