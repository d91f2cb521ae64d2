//! The checks that need nothing but the instruction, within a function or without one.

use alloc::vec::Vec;

use super::{
    Check, Fault, Findings, Ranges, Site,
    bundles::{Bundles, may_access},
    check::Checks,
    classes::Classes,
    context::{Context, Current, strict_facts},
    flags, ids,
    operands::{self, Count},
    results,
    screen::{self, Contents},
    special, strict,
    subject::{Item, NoFunction, Outline},
    ties,
    usual::{self, LastClass},
};
use crate::{
    desc::{InstrDesc, Target, facts::InstFacts},
    machine::ir::{BlockIndex, Generic, Given, Inst, Operand},
};

const WRONG_SCREEN: &str = "the screen has passed a fault";

/// All that varies in the context of an instruction that has no function. Making the context itself
/// is a good part of the cost of a plain instruction, so that waits until it is needed.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) target: &'a Target,
    pub(super) facts: InstFacts<'a>,
    pub(super) allowed: Checks,
    pub(super) ranges: Ranges,
}

impl<'a> Setting<'a> {
    #[inline(always)]
    fn of_edit(target: &'a Target) -> Self {
        let facts = InstFacts::stored(target);
        Self { target, facts, allowed: Checks::STRICT, ranges: Ranges::All }
    }

    #[inline(always)]
    fn context(self) -> Context<'a> {
        let mut cx =
            Context::new(self.target, self.facts, self.allowed, Outline::NONE, &NoFunction);
        cx.ranges = self.ranges;
        cx
    }
}

/// Checks an instruction that has no function.
#[inline(always)]
pub(super) fn verify(setting: Setting<'_>, inst: &impl Inst) -> Result<(), Findings> {
    if is_usual(setting, inst) {
        debug_assert!(
            faults(&setting.context(), &mut Given::of(inst)).is_empty(),
            "{WRONG_SCREEN}"
        );
        return Ok(());
    }
    verify_unusual(&setting.context(), inst)
}

#[inline(always)]
fn is_usual(setting: Setting<'_>, inst: &impl Inst) -> bool {
    let Some(desc) = setting.target.instr_at(inst.opcode().index()) else { return false };
    let is_strict = strict_facts(setting.facts, setting.allowed).is_some();
    if is_strict && strict::concerns_whole(desc, Generic::of(desc)) {
        return false;
    }
    let Some(mut pass) = usual::Pass::new(setting.facts, desc, !is_strict) else { return false };
    let (mut last_class, mut is_usual) = (LastClass::NONE, true);
    inst.operands(
        #[inline(always)]
        |mut operand| {
            if !pass.takes(&mut operand, &mut last_class) {
                is_usual = false;
            }
        },
    );
    inst.memory_operands(|access| is_usual &= may_access(desc, access));
    is_usual && pass.is_complete(inst.lists_implicit_operands())
}

#[inline(never)]
fn verify_unusual(cx: &Context<'_>, inst: &impl Inst) -> Result<(), Findings> {
    let mut given = Given::of(inst);
    if let Some(desc) = cx.target.instr_at(given.opcode.index())
        && given.memory.iter().all(|&access| may_access(desc, access))
        && is_settled(cx, &desc, &mut given.operands, given.lists_implicit)
    {
        return Ok(());
    }
    // The screen may have changed some of the copy.
    given.read(inst);
    let faults = faults(cx, &mut given);
    if faults.is_empty() {
        return Ok(());
    }
    given.read(inst);
    Err(Findings::in_inst(cx.target, &mut given, faults))
}

/// What `Verifier::new(target).verify_inst(inst)` gives, without the cost of making a verifier.
pub(crate) fn verify_edited(target: &Target, inst: &impl Inst) -> Result<(), Findings> {
    verify(Setting::of_edit(target), inst)
}

/// Whether the screen shows that [`verify_edited`] would find nothing wrong with some operands. If
/// so, it has completed them. False proves nothing.
pub(crate) fn are_plainly_valid(
    desc: &InstrDesc<'_>,
    operands: &mut [Operand],
    lists_implicit: bool,
) -> bool {
    is_settled(&Setting::of_edit(desc.target()).context(), desc, operands, lists_implicit)
}

/// The same by the first half of the screen alone.
#[inline(always)]
pub(crate) fn are_usual(
    desc: InstrDesc<'_>,
    operands: &mut [Operand],
    lists_implicit: bool,
) -> bool {
    let (facts, mut last_class) = (InstFacts::stored(desc.target()), LastClass::NONE);
    let outcome = usual::check(facts, desc, operands, true, lists_implicit, &mut last_class);
    debug_assert!(outcome.is_err() || are_plainly_valid(&desc, operands, lists_implicit));
    outcome.is_ok()
}

/// Whether the screen leaves nothing to check but memory operands.
#[inline(never)]
fn is_settled(
    cx: &Context<'_>,
    desc: &InstrDesc<'_>,
    operands: &mut [Operand],
    lists_implicit: bool,
) -> bool {
    if cx.strict.is_some() && strict::concerns_whole(*desc, Generic::of(*desc)) {
        return false;
    }
    let mut last_class = LastClass::NONE;
    let plain = screen::plain_contents(cx, desc, operands, 0, lists_implicit, &mut last_class);
    let is_settled = plain.is_some_and(|contents| !contents.early_clobber);
    if cfg!(debug_assertions) && is_settled {
        let mut given = Given::room();
        (given.opcode, given.lists_implicit) = (desc.opcode(), lists_implicit);
        operands.iter().for_each(|&operand| given.operands.push(operand));
        assert!(faults(cx, &mut given).is_empty(), "{WRONG_SCREEN}");
    }
    is_settled
}

fn faults(cx: &Context<'_>, given: &mut Given) -> Vec<Fault> {
    let mut cx = Context { faults: Vec::new(), ..*cx };
    let item = Item::spelt_out(cx.target, given);
    if let Some(inst) = &ids::resolve(&mut cx, Site::start_of(BlockIndex::ENTRY), item) {
        check(&mut cx, inst, None, &mut Classes::default());
        // Memory operands are judged by the bundle, of which this is the only member.
        let mut bundles = Bundles::default();
        bundles.inst(&mut cx, inst, false);
        bundles.end_block(&mut cx);
    }
    cx.faults
}

/// `plain` is what the instruction holds, if the screen has passed it.
#[inline(always)]
pub(super) fn check(
    cx: &mut Context<'_>,
    inst: &Current<'_>,
    plain: Option<Contents>,
    classes: &mut Classes,
) {
    match plain {
        Some(contents) => {
            debug_assert!(has_right_operands(cx, inst, classes), "{WRONG_SCREEN}");
            if contents.early_clobber {
                ties::check_early_clobbers(cx, inst);
            }
        }
        None => check_operands(cx, inst, classes),
    }
    if let Some(facts) = cx.strict
        && strict::concerns_whole(inst.desc, inst.generic)
    {
        strict::check_whole(cx, facts, inst);
    }
}

fn check_operands(cx: &mut Context<'_>, inst: &Current<'_>, classes: &mut Classes) {
    flags::check_marks(cx, inst);
    flags::check(cx, inst);
    results::check_marked_dead(cx, inst);
    let count = operands::check_count(cx, inst);
    ties::check_stated(cx, inst);
    match count {
        // Which is missing is not known, so positions mean nothing.
        Count::TooFew => {}
        Count::ShortSubregToReg => classes.check(cx, inst),
        Count::Enough => {
            operands::check_each(cx, inst);
            ties::check(cx, inst);
            classes.check(cx, inst);
            special::check(cx, inst);
            if let Some(facts) = cx.strict {
                strict::check_slots(cx, facts, inst);
            }
        }
    }
}

/// What the screen claims of a plain instruction.
pub(super) fn has_right_operands(
    cx: &Context<'_>,
    inst: &Current<'_>,
    classes: &mut Classes,
) -> bool {
    let mut trial = Context { faults: Vec::new(), ..*cx };
    if ids::operands_exist(&mut trial, inst) {
        check_operands(&mut trial, inst, classes);
    }
    trial.faults.iter().all(|fault| fault.check == Check::EarlyClobberOverlap)
}
