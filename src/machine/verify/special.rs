//! The generic opcodes whose operands have a grammar of their own.

use core::ops::Range;

use super::{
    context::{Context, Current, fault},
    subject::Origin,
};
use crate::{
    desc::HwMode,
    machine::ir::{Generic, Kind, Operand, Reg},
};

pub(super) fn check(cx: &mut Context<'_>, inst: &Current<'_>) {
    match inst.generic {
        Generic::RegSequence => reg_sequence(cx, inst),
        Generic::InsertSubreg => insert_subreg(cx, inst),
        // A dump prints the words of the groups without their counts.
        generic if generic.is_inline_asm() && cx.outline.origin != Origin::Dump => {
            inline_asm(cx, inst);
        }
        Generic::Statepoint => {
            if let Err(why) = statepoint(inst) {
                fault!(
                    cx,
                    StatepointOperands,
                    inst.place(),
                    "this `STATEPOINT` is malformed: {why}"
                );
            }
        }
        _ => {}
    }
}

fn reg_sequence(cx: &mut Context<'_>, inst: &Current<'_>) {
    let Some((result, inputs)) = inst.own().split_first() else { return };
    let (pairs, []) = inputs.as_chunks::<2>() else {
        return fault!(
            cx,
            RegSequence,
            inst.place(),
            "`REG_SEQUENCE` takes pairs of a register and an index, and one is incomplete"
        );
    };
    if result.as_phys().is_some() || result.sub_reg().is_some() {
        let place = inst.site.operand(0);
        fault!(
            cx,
            RegSequence,
            place,
            "the result of `REG_SEQUENCE` must be a whole virtual register"
        );
    }
    for (nth, [value, index]) in pairs.iter().enumerate() {
        if !value.is_reg() {
            let place = inst.site.operand(2 * nth + 1);
            fault!(cx, RegSequence, place, "`REG_SEQUENCE` needs a register here");
        }
        let number = index.as_imm().and_then(|number| usize::try_from(number).ok());
        if number.and_then(|number| cx.target.sub_reg_index_at(number)).is_none() {
            let place = inst.site.operand(2 * nth + 2);
            fault!(cx, RegSequence, place, "`REG_SEQUENCE` needs a sub-register index here");
        }
    }
}

fn insert_subreg(cx: &mut Context<'_>, inst: &Current<'_>) {
    let target = cx.target;
    let index = inst.imm(3).and_then(|n| target.sub_reg_index_at(usize::try_from(n).ok()?));
    let (Some(index), Some(&value)) = (index, inst.own().get(2)) else { return };
    let size_in = |mode: HwMode| match value.kind() {
        Kind::Reg(_, Some(part)) => target.sub_reg_index(part).size_in(mode),
        Kind::Reg(Reg::Virt(reg), None) => Some(cx.class_of(reg)?.size_in(mode)),
        Kind::Reg(Reg::Phys(reg), None) => {
            target.classes().filter(|class| class.contains(reg)).map(|c| c.size_in(mode)).min()
        }
        _ => None,
    };
    let excess = |mode| size_in(mode).zip(index.size_in(mode)).filter(|(size, room)| size > room);
    // It is a fault only if it is one in every mode that may apply.
    let first = cx.hw_modes().find_map(excess);
    if let Some((size, room)) = first.filter(|_| cx.hw_modes().all(|mode| excess(mode).is_some())) {
        let place = inst.site.operand(2);
        fault!(
            cx,
            InsertSubregSize,
            place,
            "this has {size} bits, but `{index:?}` has room for {room}"
        );
    }
}

/// After its text and its flags, inline assembly has groups of operands. Each starts with a word
/// whose bits 3 to 15 count those that follow.
fn inline_asm(cx: &mut Context<'_>, inst: &Current<'_>) {
    let operands = inst.own();
    let mut wrong = |at: Option<usize>, why: &str| {
        let place = at.map_or(inst.place(), |index| inst.site.operand(index));
        fault!(cx, InlineAsmOperands, place, "inline assembly {why}");
    };
    let [text, flags, ..] = operands else { return wrong(None, "needs its text and its flags") };
    if text.as_symbol().is_none() {
        wrong(Some(0), "starts with its text, as an external symbol");
    }
    if !matches!(flags.as_imm(), Some(0..64)) {
        wrong(Some(1), "needs its flags here, as a number from 0 to 63");
    }
    let mut at = 2;
    while let Some(word) = inst.imm(at) {
        let count = ((word >> 3) & 0x1fff) as usize;
        if at + count >= operands.len() {
            return wrong(Some(at), "ends before this group has all its operands");
        }
        at += 1 + count;
    }
    at += usize::from(operands.get(at).is_some_and(|operand| operand.kind() == Kind::Metadata));
    if let Some(stray) = (at..operands.len()).find(|&index| !operands[index].is_implicit()) {
        wrong(Some(stray), "has only metadata and implicit registers after its last group");
    }
}

/// After its results, a statepoint has an id, a size, a count of arguments, the callee and those
/// arguments. A stack map follows, with the parts that are read here in turn.
fn statepoint(inst: &Current<'_>) -> Result<(), &'static str> {
    let operands = inst.own();
    let is_result = |operand: &&Operand| operand.is_def() && !operand.is_implicit();
    let results = operands.iter().take_while(is_result).count();
    let (Some(_), Some(_), Some(arguments)) =
        (inst.imm(results), inst.imm(results + 1), inst.imm(results + 2))
    else {
        return Err("its id, size and count of arguments must be numbers");
    };
    let arguments = as_count(inst, arguments).ok_or("it has fewer arguments than it says")?;

    let mut map = StackMap { inst, at: results + 4 + arguments };
    let _calling_convention = map.constant()?;
    let _flags = map.constant()?;
    let _deopt_values = map.list()?;
    let gc_pointers = map.list()?;
    let _allocas = map.list()?;
    let _gc_map_length = map.constant()?;

    // A constant came after the pointers, so they are all within the operands.
    let is_tied = |operand: &&Operand| operand.tied_to().is_some_and(|def| def < results);
    if operands[gc_pointers].iter().filter(is_tied).count() < results {
        return Err("each result must be tied to a GC pointer");
    }
    Ok(())
}

/// A number of operands, unless the instruction cannot have so many.
fn as_count(inst: &Current<'_>, value: i64) -> Option<usize> {
    usize::try_from(value).ok().filter(|&count| count <= inst.item.own)
}

/// Reads a stack map's operands. Each value is a register, or a marker and its own operands.
struct StackMap<'a> {
    inst: &'a Current<'a>,
    at: usize,
}

impl StackMap<'_> {
    /// Before a register and an offset.
    const DIRECT: i64 = 0;
    /// Before a size, a register and an offset.
    const INDIRECT: i64 = 1;
    /// Before a number.
    const CONSTANT: i64 = 2;

    fn constant(&mut self) -> Result<i64, &'static str> {
        let has_marker = self.inst.imm(self.at) == Some(Self::CONSTANT);
        let value = self.inst.imm(self.at + 1).filter(|_| has_marker);
        self.at += 2;
        value.ok_or("a constant is missing, or lacks its marker")
    }

    /// Reads a constant, and passes over so many values. Returns the positions that they take.
    fn list(&mut self) -> Result<Range<usize>, &'static str> {
        let length = self.constant()?;
        let length = as_count(self.inst, length).ok_or("a list is shorter than its length")?;
        let start = self.at;
        for _ in 0..length {
            self.at += match self.inst.imm(self.at) {
                Some(Self::DIRECT) => 3,
                Some(Self::INDIRECT) => 4,
                Some(Self::CONSTANT) => 2,
                _ => 1,
            };
        }
        Ok(start..self.at)
    }
}
