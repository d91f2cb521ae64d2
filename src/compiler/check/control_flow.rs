//! The rules on the flags that say where control goes: they must agree with each other, and with
//! the patterns that select the instruction.

use alloc::{format, vec::Vec};

use super::{
    Findings,
    findings::Topic,
    rule::rules,
    subject::{Subject, target_subjects},
};
use crate::{
    compiler::model::{
        Implicit, Model, name_list,
        patterns::{Kinds, Selection},
        place::Place,
    },
    desc::InstrFlag::{Barrier, Branch, Call, IndirectBranch, Predicable, Return, Terminator},
};

rules! {
    BRANCH_NOT_TERMINATOR = Warn("branch-not-terminator");
    JUMP_NOT_BARRIER = Warn("jump-not-barrier");
    CONDITIONAL_BRANCH_BARRIER = Warn("conditional-branch-barrier");
    TERMINATOR_IN_MID_BLOCK = Warn("terminator-in-mid-block");
    RETURN_NOT_BARRIER = Allow("return-not-barrier");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for subject in target_subjects(model) {
        check_branch(subject, findings);
        check_jump(subject, findings);
        check_barrier(subject, findings);
        check_terminator(subject, findings);
        check_return(subject, findings);
    }
}

fn check_branch<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { instr, name, record, .. } = subject;
    let (field, noun) = match instr {
        _ if instr.has(Terminator) => return,
        _ if instr.has(Return) => ("isReturn", "a return"),
        // A branch that is also a call comes back.
        _ if instr.has(Branch) && !instr.has(Call) => ("isBranch", "a branch"),
        _ => return,
    };
    findings.claim(BRANCH_NOT_TERMINATOR, record, Topic::Flag("isTerminator"));
    findings.report(BRANCH_NOT_TERMINATOR, record, Place::Field(field), |site| {
        let help = match subject.selected_for(Kinds::JUMP) {
            Some(_) if !instr.has(Barrier) => "set `isTerminator` and `isBarrier`",
            None if !instr.has(Return) => "set `isTerminator`, or `isCall` if control comes back",
            _ => "set `isTerminator`",
        };
        site.diagnostic(format!("`{name}` is {noun}, but not a terminator"))
            .note("copies and spills for the end of its block go after it, where they may not run")
            .help(help)
    });
}

fn check_jump<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { instr, name, record, .. } = subject;
    let Some(jump) = subject.selected_for(Kinds::JUMP) else { return };
    let mut needed = Vec::from([("isBranch", Branch), ("isTerminator", Terminator)]);
    // One whose condition can be "always" serves for both, and can still fall through.
    if subject.selected_for(Kinds::CONDITIONAL_BRANCH).is_none() {
        needed.push(("isBarrier", Barrier));
    }
    needed.retain(|&(_, flag)| !instr.has(flag));
    let missing: Vec<&str> = needed.iter().map(|&(field, _)| field).collect();
    let mut is_first = |field| findings.claim(JUMP_NOT_BARRIER, record, Topic::Flag(field));
    if !missing.is_empty() && missing.iter().all(|field| is_first(field)) {
        let fields = name_list(missing);
        findings.report_with_detail(JUMP_NOT_BARRIER, record, jump, &fields, |site| {
            site.labelled(format!("`{name}` always jumps, but lacks {fields}"), "this is a jump")
                .note("the code after it counts as reachable, and the next block as a successor")
                .help(format!("set {fields}"))
        });
    }
}

fn check_barrier<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { instr, name, record, .. } = subject;
    if !instr.has(Barrier) {
        return;
    }
    let conditional = subject.selected_for(Kinds::CONDITIONAL_BRANCH);
    let Some(selection) = conditional.or_else(|| branch_with_a_test(subject)) else { return };
    findings.report(CONDITIONAL_BRANCH_BARRIER, record, Place::Field("isBarrier"), |site| {
        site.diagnostic(format!("`{name}` is a barrier, but it branches on a condition"))
            .label(selection.span(), "it is selected here")
            .note("the block that it falls through to counts as unreachable, and may be moved away")
            .help("clear `isBarrier`")
    });
}

/// The pattern of a direct branch, if it names a block and another operand. The node may be the
/// target's own, of which nothing else is known.
fn branch_with_a_test<'a, 'm>(subject: Subject<'a, 'm>) -> Option<&'m Selection<'a>> {
    let Subject { model, instr, signature, .. } = subject;
    if !instr.has(Branch) || instr.has(IndirectBranch) {
        return None;
    }
    let own = subject.own_selection()?;
    let (mut has_block, mut has_other) = (false, false);
    for visit in model.patterns.visit(model.patterns.matched(own)) {
        if visit.tree.names().any(|name| signature.operand_named(name).is_some()) {
            let is_block = visit.role.is(Kinds::BLOCK);
            has_block |= is_block;
            has_other |= !is_block;
        }
    }
    (has_block && has_other).then_some(own)
}

fn check_terminator<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { instr, name, record, .. } = subject;
    if !instr.has(Terminator) {
        return;
    }
    let trap = subject.selected_for(Kinds::TRAP);
    let comes_back = instr.has(Call) && ![Return, Branch, Barrier].iter().any(|&it| instr.has(it));
    if trap.is_none() && !comes_back {
        return;
    }
    findings.report(TERMINATOR_IN_MID_BLOCK, record, Place::Field("isTerminator"), |site| {
        let diagnostic = match trap {
            Some(trap) => site
                .diagnostic(format!("`{name}` is a terminator, but a trap does not end its block"))
                .label(trap.span(), "it is selected for a trap here")
                .help("clear `isTerminator`"),
            None => site
                .diagnostic(format!("`{name}` is a terminator, but a call does not end its block"))
                .help("clear `isTerminator`, or for a tail call set `isReturn` and `isBarrier`"),
        };
        diagnostic.note("only terminators may follow one, so a block that goes on is malformed")
    });
}

fn check_return<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { model, instr, name, record, signature } = subject;
    // One that is no terminator has had its warning.
    if !instr.has(Return) || !instr.has(Terminator) || instr.has(Barrier) {
        return;
    }
    let may_have_a_condition = instr.has(Predicable)
        || signature.inputs().len() > 0
        || !model.implicit(instr, Implicit::Uses).is_empty();
    if !may_have_a_condition && findings.claim(RETURN_NOT_BARRIER, record, Topic::Flag("isBarrier"))
    {
        findings.report(RETURN_NOT_BARRIER, record, Place::Field("isReturn"), |site| {
            site.diagnostic(format!("the return `{name}` is no barrier, but reads no condition"))
                .note("the code after it counts as reachable")
                .help("set `isBarrier`, or list the register that it tests in `Uses`")
        });
    }
}
