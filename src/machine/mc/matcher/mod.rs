//! Matches a line against the text of one instruction.
//!
//! It goes through the pieces in order, and backtracks where an operand can be read in several ways,
//! as an optional suffix can. An operand that is well formed but illegal still matches, so that the
//! error is about its value and not about the syntax. The encoder has the last word.

pub(super) mod scan;
mod search;

use alloc::{format, string::String, vec, vec::Vec};

pub(super) use self::search::{Failure, Search};
use super::{
    Codec, CodecError, Fault, HookError,
    encode::Unresolved,
    error::operand_name,
    operands::{blank_operands, field_of, operand_of},
    parse::brief,
};
use crate::{
    desc::{
        Hook, InstrDesc,
        encodings::{
            Form, SlotCode, low_bits,
            rows::{NamesRow, PieceRow, StyleRow, kind, style},
            table::{Items, Text},
            text::Piece,
        },
    },
    machine::ir::Operand,
};

/// How many pieces one match may try. Many optional suffixes in a row could make that astronomical.
const MOST_STEPS: usize = 100_000;

/// An operand as it was read.
#[derive(Clone, Copy)]
struct Read {
    operand: Operand,
    column: usize,
    /// For a number that the slot does not take, where it ends and how it is scaled.
    illegal: Option<(usize, StyleRow)>,
}

pub(super) struct Matcher<'m, 'l> {
    codec: &'m Codec<'m>,
    instr: InstrDesc<'m>,
    form: Form<'m>,
    line: &'m str,
    search: &'m mut Search<'l>,
    /// By slot.
    read: Vec<Option<Read>>,
    steps: usize,
}

type Pieces<'a> = Items<'a, PieceRow>;
/// The operands of a legal instruction, or `None` to backtrack.
type Outcome = Option<Vec<Operand>>;

impl<'m, 'l> Matcher<'m, 'l> {
    pub(super) fn new(
        codec: &'m Codec<'m>,
        instr: InstrDesc<'m>,
        form: Form<'m>,
        line: &'m str,
        search: &'m mut Search<'l>,
    ) -> Self {
        let read = vec![None; form.slots().len()];
        Self { codec, instr, form, line, search, read, steps: 0 }
    }

    pub(super) fn run(mut self) -> Outcome {
        self.rest(self.form.pieces(), scan::after_blanks(self.line, 0))
    }

    /// Matches some pieces against the line from `at` to its end. A text has at most 255 pieces,
    /// which bounds the recursion.
    fn rest(&mut self, pieces: Pieces<'m>, at: usize) -> Outcome {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return None;
        }
        let Some(piece) = pieces.get(0) else { return self.end(at) };
        let (heap, next) = (self.form.heap, pieces.skip(1));
        match Piece::unpack(piece) {
            Piece::Literal(text) => {
                let end = self.literal(text, at)?;
                self.rest(next, end)
            }
            Piece::Register { slot, prefix } => self.register(slot.into(), prefix, next, at),
            Piece::Field { slot, style } => self.field(slot.into(), heap.row(style), next, at),
            Piece::Number { slot, style } => self.number(slot.into(), heap.row(style), next, at),
            Piece::Names { slot, names, fallback } => {
                let row = heap.row(names);
                let named = self.names(slot.into(), row, next.skip(fallback.into()), at);
                // A register's own name says less than a name such as `v0.4s` does, so that is a last resort.
                let is_register =
                    matches!(next.get(0).map(Piece::unpack), Some(Piece::Register { .. }));
                let has_other_spelling =
                    !row.is_complete || is_register && self.search.is_last_resort();
                if named.is_none() && has_other_spelling { self.rest(next, at) } else { named }
            }
            Piece::Hook { slot, count, hook, fallback } => {
                self.hook(slot.into(), count.into(), hook, fallback.into(), next, at)
            }
            Piece::Unknown { slot } => {
                self.fail_unknown(slot.into(), at, "has no text that the description states")
            }
        }
    }

    fn literal(&mut self, text: Text, at: usize) -> Option<usize> {
        let text = self.codec.target.text(text);
        let (column, matched) = match scan::literal(self.line, at, text) {
            Ok(end) => return Some(end),
            Err(mismatch) => mismatch,
        };
        self.search.expect(column, || match text[matched..].split_ascii_whitespace().next() {
            Some(word) if !text[matched..].starts_with(' ') => format!("`{word}`"),
            _ => "a blank".into(),
        });
        None
    }

    fn register(&mut self, slot: usize, prefix: Text, next: Pieces<'m>, at: usize) -> Outcome {
        let code = self.form.slot(slot)?;
        let column = scan::after_optional_blanks(self.line, at);
        let prefix = self.codec.target.text(prefix);
        let prefixed = scan::literal(self.line, column, prefix);
        let names =
            prefixed.ok().map(|start| self.search.registers_at(self.codec, self.line, start));
        for &(end, ref regs) in names.as_deref().unwrap_or_default() {
            // Registers of several classes may share a name. If the slot takes none, any will do.
            let own = regs.iter().find(|&&reg| code.field_of_register(Some(reg)).is_some());
            let stranger = regs.first().filter(|_| !scan::splits_word(self.line, end));
            if let Some(&reg) = own.or(stranger)
                && let found @ Some(_) = self.take(slot, &[Operand::reg(reg)], column, next, end)
            {
                return found;
            }
        }
        self.search.expect(column, || described("a register", prefix));
        // No register is written as nothing.
        code.field_of_register(None)?;
        self.take(slot, &[Operand::no_reg()], column, next, at)
    }

    /// A register that is written as the number in its field, or else by its name.
    fn field(&mut self, slot: usize, style: StyleRow, next: Pieces<'m>, at: usize) -> Outcome {
        let code = self.form.slot(slot)?;
        let column = scan::after_optional_blanks(self.line, at);
        if let Some((typed, end)) = self.prefixed_number(style, column)
            && let Some(field) = unscaled(typed, style).and_then(|value| value.try_into().ok())
            && let Some(operand) = operand_of(code, field)
            && let found @ Some(_) = self.take(slot, &[operand], column, next, end)
        {
            return found;
        }
        self.register(slot, style.prefix, next, at)
    }

    fn number(&mut self, slot: usize, style: StyleRow, next: Pieces<'m>, at: usize) -> Outcome {
        let code = self.form.slot(slot)?;
        let column = scan::after_optional_blanks(self.line, at);
        if let Some((typed, end)) = self.prefixed_number(style, column) {
            let value = unscaled(typed, style).and_then(|value| as_value(value, code));
            let is_legal =
                |&value: &i64| code.hook().is_some() || code.field_of_number(value).is_some();
            let operand = Operand::imm(value.unwrap_or(0));
            let illegal = value.filter(is_legal).is_none().then_some((end, style));
            return self.take_all(slot, &[Read { operand, column, illegal }], next, end);
        }
        let prefix = self.codec.target.text(style.prefix);
        let line = self.line;
        self.search.expect(column, || {
            let looks_octal = scan::literal(line, column, &format!("{prefix}0")).is_ok();
            described(if looks_octal { "a number with no leading 0" } else { "a number" }, prefix)
        });
        if code.row().pc_unit == 0 {
            return None;
        }
        self.search.expect(column, || "a label".into());
        let name = scan::label(&self.line[column..]);
        let end = column + name.len();
        // Else `jmp r1` could be a jump to a label of that name.
        let registers = self.search.registers_at(self.codec, self.line, column);
        if name.is_empty() || registers.iter().any(|&(last, _)| last == end) {
            return None;
        }
        let label = (self.search.labels)(name)?;
        self.take(slot, &[Operand::block(label)], column, next, end)
    }

    fn prefixed_number(&self, style: StyleRow, at: usize) -> Option<(i128, usize)> {
        let start = scan::literal(self.line, at, self.codec.target.text(style.prefix)).ok()?;
        let (typed, end) = scan::number(self.line, start)?;
        let wraps = style.flags & style::UNSIGNED != 0 && typed >> 63 == 1;
        Some((if wraps { typed - (1 << 64) } else { typed }, end))
    }

    fn names(&mut self, first: usize, row: NamesRow, next: Pieces<'m>, at: usize) -> Outcome {
        let (heap, column) = (self.form.heap, scan::after_blanks(self.line, at));
        for (number, name) in heap.list(row.names).iter() {
            let name = self.codec.target.text(name);
            let end = match scan::literal(self.line, at, name) {
                Ok(end) if name.is_empty() || !scan::splits_number(self.line, end) => end,
                _ => {
                    self.search.expect(column, || format!("`{}`", name.trim_ascii()));
                    continue;
                }
            };
            let parts = (first..).zip(heap.list(row.parts).iter());
            let values = parts.map(|(slot, (low, width))| {
                let field = u128::from(number) >> low & low_bits(width as usize);
                operand_of(self.form.slot(slot)?, field as u64)
            });
            if let Some(values) = values.collect::<Option<Vec<_>>>()
                && let found @ Some(_) = self.take(first, &values, column, next, end)
            {
                return found;
            }
        }
        None
    }

    fn hook(
        &mut self,
        first: usize,
        count: usize,
        hook: Hook,
        fallback: usize,
        next: Pieces<'m>,
        at: usize,
    ) -> Outcome {
        let column = scan::after_optional_blanks(self.line, at);
        let (rest, values) = (&self.line[column..], &mut blank_operands()[..count]);
        match self.codec.hooks.parse(hook, rest, values) {
            Ok(length) if rest.is_char_boundary(length) => {
                self.take(first, values, column, next.skip(fallback), column + length)
            }
            Err(HookError::NeedsHook) if fallback > 0 => self.rest(next, at),
            Err(HookError::NeedsHook) => {
                let (_, rest) = self.codec.hook_failure(hook, HookError::NeedsHook);
                self.fail_unknown(first, at, &rest)
            }
            _ => {
                let name = operand_name(self.instr, first);
                self.search.expect(column, || format!("a value of {name}"));
                None
            }
        }
    }

    /// Gives some slots their values, and goes on from `end`.
    fn take(
        &mut self,
        first: usize,
        values: &[Operand],
        column: usize,
        next: Pieces<'m>,
        end: usize,
    ) -> Outcome {
        let read = values.iter().map(|&operand| Read { operand, column, illegal: None });
        self.take_all(first, &read.collect::<Vec<_>>(), next, end)
    }

    fn take_all(&mut self, first: usize, values: &[Read], next: Pieces<'m>, end: usize) -> Outcome {
        let before = self.read.clone();
        for (own, &value) in self.read[first..].iter_mut().zip(values) {
            // A text may print an operand twice.
            if own.get_or_insert(value).operand != value.operand {
                self.read = before;
                self.search.expect(value.column, || "the same operand as before".into());
                return None;
            }
        }
        let outcome = self.rest(next, end);
        self.read = before;
        outcome
    }

    /// All pieces have matched.
    fn end(&mut self, at: usize) -> Outcome {
        let column = scan::after_blanks(self.line, at);
        if column < self.line.len() {
            self.search.expect(column, || "the end of the line".into());
            return None;
        }
        let error = match self.operands() {
            Ok(operands) => return Some(operands),
            Err(error) => error,
        };
        let slot = error.operand();
        let depth = Some((slot.unwrap_or(self.read.len()), self.form.size()));
        let read = slot.and_then(|slot| self.read[slot]);
        let start = read.map_or(scan::after_blanks(self.line, 0), |read| read.column);
        self.search.fail(column, depth, || error.at_column(start));
        None
    }

    /// The value of every slot, if they make a legal instruction.
    fn operands(&self) -> Result<Vec<Operand>, CodecError> {
        self.codec.check_obstacle(self.instr, &self.form)?;
        let values = self.form.slots().enumerate().map(|(slot, code)| self.value(slot, code));
        let operands = values.collect::<Result<Vec<_>, _>>()?;
        self.codec.encode_operands(self.instr, &self.form, &operands, Unresolved::Defer)?;
        self.codec.check_features(self.instr.opcode(), &self.form)?;
        Ok(operands)
    }

    /// What a slot was read as. One that the text leaves out may be tied, or have only one value.
    fn value(&self, slot: usize, code: SlotCode<'_>) -> Result<Operand, CodecError> {
        let refuse = |fault, rest: &str| CodecError::of_operand(fault, self.instr, slot, rest);
        let tied = || self.read[self.instr.operand(slot)?.tied_to()?];
        let Some(read) = self.read[slot].or_else(tied) else {
            let only = operand_of(code, 0).filter(|_| !code.has_bits());
            return only.ok_or_else(|| refuse(Fault::NeedsHook, "is not in its `AsmString`"));
        };
        let Some((end, style)) = read.illegal else {
            // The encoder would name the records, where a line of text has the names as they are written.
            if code.row().kind == kind::REGISTER && field_of(code, read.operand).is_none() {
                let show = |operand| self.codec.register_text(operand);
                return Err(self.codec.register_error(self.instr, slot, code, read.operand, &show));
            }
            return Ok(read.operand);
        };
        let typed = brief(&self.line[read.column..end]);
        Err(match code.legal() {
            Some(legal) => {
                let legal = legal.scaled(style.scale, style.bias);
                refuse(Fault::ImmediateRange, &format!("must be {legal}, not {typed}"))
            }
            None => refuse(Fault::ImmediateRange, &format!("cannot be {typed}")),
        })
    }

    /// Notes that the line may well be this instruction, but that nothing says how to read a slot.
    fn fail_unknown(&mut self, slot: usize, at: usize, rest: &str) -> Outcome {
        let column = scan::after_blanks(self.line, at);
        // An instruction that starts with such an operand would else take the blame for every line.
        let has_begun = column > scan::after_blanks(self.line, 0);
        if has_begun {
            let error = || CodecError::of_operand(Fault::NeedsHook, self.instr, slot, rest);
            self.search.fail(column, None, || error().at_column(column));
        }
        None
    }
}

/// "a number", or "a number after `#`".
fn described(noun: &str, prefix: &str) -> String {
    if prefix.is_empty() { noun.into() } else { format!("{noun} after `{prefix}`") }
}

/// The value that prints as a number, if there is one.
fn unscaled(typed: i128, style: StyleRow) -> Option<i128> {
    let (scaled, scale) = (typed.checked_sub(style.bias.into())?, i128::from(style.scale));
    (scaled.checked_rem(scale)? == 0).then(|| scaled / scale)
}

/// A number as an operand holds it. In a field of 64 bits, `0xffffffffffffffff` is -1.
fn as_value(number: i128, code: SlotCode<'_>) -> Option<i64> {
    let wrapped = u64::try_from(number).ok().filter(|_| code.takes_any_number());
    i64::try_from(number).ok().or(wrapped.map(u64::cast_signed))
}
