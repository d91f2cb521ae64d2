//! From an instruction to its text.

use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Write};

use super::{
    Codec, CodecError, Fault, HookError,
    line::{Bytes, Line, Short},
    operands::{Operands, Shown, field_of},
};
use crate::{
    desc::{
        Hook, Opcode,
        encodings::{Form, rows::NamesRow, table::Text, text::Piece},
    },
    machine::ir::{Inst, Kind, Operand, Reg},
};

/// Clearing room for all the operands that an instruction may have would take as long as printing them.
const FEW_OPERANDS: usize = 6;

impl Codec<'_> {
    /// Shows an instruction as its `AsmString` says, with a branch as its offset and a label as `.L`
    /// and its number. It does not check that the operands are legal.
    ///
    /// Where [`text`](Self::text) would fail, it shows the names of the records instead, as in
    /// `PseudoCALL X1, 8`.
    pub fn display<'i>(&'i self, inst: &'i impl Inst) -> impl fmt::Display + 'i {
        Display { codec: self, inst }
    }

    /// What [`display`](Self::display) shows, if that is the description's own text.
    ///
    /// # Errors
    /// If the instruction has no encoding or no text, if it has too few or too many operands, or if
    /// one of them needs a hook.
    pub fn text(&self, inst: &impl Inst) -> Result<String, CodecError> {
        self.text_of(inst.opcode(), &Operands::of(inst))
    }

    fn text_of(&self, opcode: Opcode, operands: &Operands) -> Result<String, CodecError> {
        let form = self.form(opcode)?;
        let instr = self.target.instr(opcode);
        self.check_count(instr, &form, operands.count)?;
        if form.pieces().len() == 0 {
            let message = format!("`{}` has no `AsmString` that tdgen can print", instr.name());
            return Err(CodecError::new(Fault::NeedsHook, message).of(opcode));
        }
        let mut line = Line(Vec::new());
        let (slot, (fault, rest)) = match self.write(&form, operands.as_slice(), &mut line) {
            Ok(()) => return Ok(line.text().into()),
            Err(Stop::Hook(slot, hook, error)) => (slot, self.hook_failure(hook, error)),
            Err(Stop::Unknown(slot)) => {
                (slot, (Fault::NeedsHook, "has no text that the description states".into()))
            }
        };
        Err(CodecError::of_operand(fault, instr, slot.into(), rest))
    }

    /// Writes nearly any instruction, with no allocation and one call of the output. `None` for the rest.
    fn show_short(
        &self,
        opcode: Opcode,
        operands: &Operands<FEW_OPERANDS>,
        f: &mut fmt::Formatter<'_>,
    ) -> Option<fmt::Result> {
        let form = self.variant.form(opcode)?;
        if operands.count > FEW_OPERANDS || operands.count != form.slot_list().len() {
            return None;
        }
        let mut line = Line(Short::default());
        self.write(&form, operands.as_slice(), &mut line).ok()?;
        let text = line.text();
        (!text.is_empty()).then(|| f.pad(text))
    }

    fn show_any(
        &self,
        opcode: Opcode,
        operands: &Operands,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        if let Ok(text) = self.text_of(opcode, operands) {
            return f.pad(&text);
        }
        let instr = self.target.instr_at(opcode.index());
        let mut text = instr.map_or_else(|| format!("{opcode:?}"), |instr| instr.name().into());
        for (index, &operand) in operands.as_slice().iter().enumerate() {
            write!(text, "{} {}", if index > 0 { "," } else { "" }, Shown(self.target, operand))?;
        }
        if operands.count > operands.as_slice().len() {
            text += ", ...";
        }
        f.pad(&text)
    }

    /// There must be one operand for each slot.
    #[inline(always)]
    fn write(
        &self,
        form: &Form<'_>,
        operands: &[Operand],
        line: &mut Line<impl Bytes>,
    ) -> Result<(), Stop> {
        let strings = self.target.strings();
        let mut pieces = form.pieces().iter();
        while let Some(piece) = pieces.next() {
            // Every other piece is one of these, and a branch is easier to predict than a jump.
            if let Some(text) = Piece::literal(piece) {
                line.push_words(strings.get(text));
                continue;
            }
            match Piece::unpack(piece) {
                Piece::Literal(text) => line.push_words(strings.get(text)),
                Piece::Register { slot, prefix } => {
                    let operand = operands[usize::from(slot)];
                    match self.register_name(operand) {
                        Some(name) => {
                            line.push_prefix(strings, prefix);
                            line.0.push_start(strings.get(name));
                        }
                        None if operand.kind() == Kind::NoReg => {}
                        None => line.push_shown(Shown(self.target, operand)),
                    }
                }
                Piece::Number { slot, style } => match operands[usize::from(slot)].kind() {
                    Kind::Imm(value) => line.push_number(strings, form.heap.row(style), value),
                    _ => line.push_shown(Shown(self.target, operands[usize::from(slot)])),
                },
                Piece::Field { slot, style } => {
                    let operand = operands[usize::from(slot)];
                    match form.slot(slot.into()).and_then(|code| field_of(code, operand)) {
                        Some(field) => {
                            line.push_number(strings, form.heap.row(style), field.cast_signed())
                        }
                        None => line.push_shown(Shown(self.target, operand)),
                    }
                }
                Piece::Names { slot, names, fallback } => {
                    if let Some(name) = name_of(form, slot.into(), form.heap.row(names), operands) {
                        line.push_words(strings.get(name));
                        skip(&mut pieces, fallback);
                    }
                }
                Piece::Hook { slot, count, hook, fallback } => {
                    match self.hook_text(hook, &operands[slot.into()..][..count.into()]) {
                        Ok(text) => {
                            line.push_words((text.as_bytes(), text.len()));
                            skip(&mut pieces, fallback);
                        }
                        Err(HookError::NeedsHook) if fallback > 0 => {}
                        Err(error) => return Err(Stop::Hook(slot, hook, error)),
                    }
                }
                Piece::Unknown { slot } => return Err(Stop::Unknown(slot)),
            }
        }
        Ok(())
    }

    /// It gets a text of its own, since a hook that gives up may have written something.
    #[cold]
    fn hook_text(&self, hook: Hook, values: &[Operand]) -> Result<String, HookError> {
        let mut text = String::new();
        self.hooks.print(hook, values, &mut text).map(|()| text)
    }

    /// A register by the name that is printed, for a message.
    pub(super) fn register_text(&self, operand: Operand) -> String {
        match self.register_name(operand) {
            Some(name) => self.target.text(name).into(),
            None => format!("{}", Shown(self.target, operand)),
        }
    }

    #[inline(always)]
    fn register_name(&self, operand: Operand) -> Option<Text> {
        let Kind::Reg(Reg::Phys(reg), None) = operand.kind() else { return None };
        self.variant.heap.item(self.variant.row.register_names, reg.0.into())
    }
}

#[inline(always)]
fn skip(pieces: &mut impl Iterator, count: u8) {
    if let Some(last) = count.checked_sub(1) {
        pieces.nth(last.into());
    }
}

/// The name that the description gives to the values of some slots.
#[inline(always)]
fn name_of(form: &Form<'_>, first: usize, row: NamesRow, operands: &[Operand]) -> Option<Text> {
    let mut number = 0;
    for (index, (low, _)) in (first..).zip(form.heap.list(row.parts).iter()) {
        number |= field_of(form.slot(index)?, operands[index])? << low;
    }
    form.heap.list(row.names).find(number)
}

/// The slot at which printing ended early, and why.
enum Stop {
    Unknown(u8),
    Hook(u8, Hook, HookError),
}

struct Display<'a, I> {
    codec: &'a Codec<'a>,
    inst: &'a I,
}

impl<I: Inst> fmt::Display for Display<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { codec, inst } = *self;
        let mut operands = Operands::NONE;
        operands.take(inst);
        let short = codec.show_short(inst.opcode(), &operands, f);
        short.unwrap_or_else(|| codec.show_any(inst.opcode(), &Operands::of(inst), f))
    }
}
