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
    shape::{LastClass, Notes},
    special, strict,
    subject::{Item, NoFunction, Outline},
    ties,
};
use crate::{
    desc::{InstrDesc, Target, facts::InstFacts},
    machine::ir::{BlockIndex, Generic, Given, Inst, Operand},
};

/// An instruction with more operands takes the longer way, so that the others need clear less room.
const FEW_OPERANDS: usize = 8;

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
    let (mut operands, mut count) = ([Operand::ZEROS; FEW_OPERANDS], 0);
    inst.operands(|operand| {
        operands[count % FEW_OPERANDS] = operand;
        count += 1;
    });
    if let Some(desc) = setting.target.instr_at(inst.opcode().index())
        && let Some(operands) = operands.get_mut(..count)
        && is_settled(setting, &desc, operands, inst.lists_implicit_operands())
    {
        let mut are_allowed = true;
        inst.memory_operands(|access| are_allowed &= may_access(desc, access));
        if are_allowed {
            return Ok(());
        }
    }
    verify_in_full(&setting.context(), inst)
}

#[inline(never)]
fn verify_in_full(cx: &Context<'_>, inst: &impl Inst) -> Result<(), Findings> {
    let faults = faults(cx, &mut Given::of(inst));
    if faults.is_empty() { Ok(()) } else { Err(Findings::in_inst(cx.target, inst, faults)) }
}

/// What `Verifier::new(target).verify_inst(inst)` gives, without the cost of making a verifier.
pub(crate) fn verify_edited(target: &Target, inst: &impl Inst) -> Result<(), Findings> {
    verify(Setting::of_edit(target), inst)
}

/// Whether the screen shows that [`verify_edited`] would find nothing wrong with some operands. If
/// so, it has completed them. False proves nothing.
#[inline(always)]
pub(crate) fn are_plainly_valid(
    desc: &InstrDesc<'_>,
    operands: &mut [Operand],
    lists_implicit: bool,
) -> bool {
    is_settled(Setting::of_edit(desc.target()), desc, operands, lists_implicit)
}

/// Whether the screen leaves nothing to check but memory operands.
#[inline(always)]
fn is_settled(
    setting: Setting<'_>,
    desc: &InstrDesc<'_>,
    operands: &mut [Operand],
    lists_implicit: bool,
) -> bool {
    let is_strict = strict_facts(setting.facts, setting.allowed).is_some();
    if is_strict && strict::concerns_whole(*desc, Generic::of(*desc)) {
        return false;
    }
    let (mut last_class, notes) = (LastClass::NONE, &mut Notes::default());
    let is_settled =
        screen::start(setting.facts, desc, operands, lists_implicit, &mut last_class, notes)
            && !notes.contents.early_clobber
            && (screen::is_finished(notes, is_strict)
                || screen::finish(&setting.context(), desc, operands, lists_implicit, notes));
    if cfg!(debug_assertions) && is_settled {
        let mut given = Given::room();
        (given.opcode, given.lists_implicit) = (desc.opcode(), lists_implicit);
        operands.iter().for_each(|&operand| given.operands.push(operand));
        assert!(faults(&setting.context(), &mut given).is_empty(), "the screen has passed a fault");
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
            debug_assert!(has_right_operands(cx, inst, classes), "the screen has passed a fault");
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
fn has_right_operands(cx: &Context<'_>, inst: &Current<'_>, classes: &mut Classes) -> bool {
    let mut trial = Context { faults: Vec::new(), ..*cx };
    if ids::operands_exist(&mut trial, inst) {
        check_operands(&mut trial, inst, classes);
    }
    trial.faults.iter().all(|fault| fault.check == Check::EarlyClobberOverlap)
}
