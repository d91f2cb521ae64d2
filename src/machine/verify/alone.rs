//! The checks that need nothing but the instruction, within a function or without one.

use alloc::vec::Vec;

use super::{
    Check, Findings, Site,
    bundles::{self, Bundles},
    check::Checks,
    classes::Classes,
    context::{Context, Current},
    flags, ids,
    operands::{self, Count},
    results,
    screen::{Contents, screen},
    special, strict,
    subject::{NoFunction, Outline, Scratch},
    ties,
};
use crate::{
    desc::{InstrDesc, Opcode, Target, facts::InstFacts},
    machine::ir::{BlockIndex, Generic, Inst, InstBuf, Operand, Operands},
};

/// Checks an instruction that has no function.
#[inline]
pub(super) fn verify(cx: Context<'_>, inst: &impl Inst) -> Result<(), Findings> {
    let mut operands = Operands::default();
    inst.operands(|operand| operands.push(operand));
    if passes_at_once(&cx, inst, &operands) {
        debug_assert_eq!(verify_in_full(cx, inst), Ok(()), "the screen has passed a fault");
        return Ok(());
    }
    verify_in_full(cx, inst)
}

/// What `Verifier::new(target).verify_inst(inst)` gives, without the cost of making a verifier.
pub(crate) fn verify_edited(target: &Target, inst: &impl Inst) -> Result<(), Findings> {
    verify(context_of_edit(target), inst)
}

/// Whether the screen shows that [`verify_edited`] would find nothing. False proves nothing.
pub(crate) fn is_plainly_valid(target: &Target, inst: &InstBuf) -> bool {
    let passes = passes_at_once(&context_of_edit(target), inst, &inst.operands);
    debug_assert!(!passes || verify_in_full(context_of_edit(target), inst).is_ok());
    passes
}

#[inline]
fn context_of_edit(target: &Target) -> Context<'_> {
    Context::new(target, InstFacts::stored(target), Checks::STRICT, Outline::NONE, &NoFunction)
}

#[inline]
fn passes_at_once(cx: &Context<'_>, inst: &impl Inst, operands: &[Operand]) -> bool {
    let Some(desc) = settle(cx, inst.opcode(), operands, inst.lists_implicit_operands()) else {
        return false;
    };
    let mut are_allowed = true;
    inst.memory_operands(|access| are_allowed &= bundles::may_access(desc, access));
    are_allowed
}

/// The descriptor, if the screen leaves nothing to check but memory operands.
fn settle<'a>(
    cx: &Context<'a>,
    opcode: Opcode,
    operands: &[Operand],
    lists_implicit: bool,
) -> Option<InstrDesc<'a>> {
    let desc = cx.target.instr_at(opcode.index())?;
    let generic = Generic::of(desc);
    let contents = screen(cx, desc, generic, operands, lists_implicit)?;
    let is_judged_as_a_whole = cx.strict.is_some() && strict::concerns_whole(desc, generic);
    (!contents.early_clobber && !is_judged_as_a_whole).then_some(desc)
}

#[inline(never)]
fn verify_in_full(mut cx: Context<'_>, inst: &impl Inst) -> Result<(), Findings> {
    let (target, mut scratch) = (cx.target, Scratch::default());
    let (site, item) = (Site::start_of(BlockIndex::ENTRY), scratch.item(target, inst));
    if let Some(inst) = ids::resolve(&mut cx, site, item) {
        check_without_function(&mut cx, &inst);
    }
    if cx.faults.is_empty() { Ok(()) } else { Err(Findings::in_inst(target, inst, cx.faults)) }
}

fn check_without_function(cx: &mut Context<'_>, inst: &Current<'_>) {
    let contents = screen(cx, inst.desc, inst.generic, inst.item.operands, true);
    check(cx, inst, contents, &mut Classes::default());
    // Memory operands are judged by the bundle, of which this is the only member.
    if !inst.item.memory.is_empty() {
        let mut bundles = Bundles::default();
        bundles.inst(cx, inst);
        bundles.end_block(cx);
    }
}

/// `screened` is what the screen gave for the instruction.
#[inline]
pub(super) fn check(
    cx: &mut Context<'_>,
    inst: &Current<'_>,
    screened: Option<Contents>,
    classes: &mut Classes,
) {
    flags::check_marks(cx, inst);
    match screened {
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
    if ids::resolve(&mut trial, inst.site, inst.item).is_some() {
        check_operands(&mut trial, inst, classes);
    }
    trial.faults.iter().all(|fault| fault.check == Check::EarlyClobberOverlap)
}
