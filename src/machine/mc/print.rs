//! From an instruction to its text.

use alloc::{format, string::String};
use core::fmt::{self, Write};

use super::{
    Codec, CodecError, Fault, HookError,
    operands::{Operands, Shown, field_of},
};
use crate::{
    desc::{
        Hook, Opcode,
        encodings::{
            Form,
            rows::{NamesRow, StyleRow, format::TEXT_HOOKED, style},
            table::Text,
            text::Piece,
        },
    },
    machine::ir::{Inst, Kind, Operand, Reg},
};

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
        if form.row.text.is_empty() {
            let message = format!("`{}` has no `AsmString` that tdgen can print", instr.name());
            return Err(CodecError::new(Fault::NeedsHook, message).of(opcode));
        }
        let mut text = String::new();
        let (slot, (fault, rest)) = match self.write(&form, operands.as_slice(), &mut text) {
            // A `String` takes all that it is given.
            Ok(()) | Err(Stop::Output) => return Ok(text),
            Err(Stop::Hook(slot, hook, error)) => (slot, self.hook_failure(hook, error)),
            Err(Stop::Unknown(slot)) => {
                (slot, (Fault::NeedsHook, "has no text that the description states".into()))
            }
        };
        Err(CodecError::of_operand(fault, instr, slot.into(), rest))
    }

    fn show(&self, opcode: Opcode, operands: &Operands, out: &mut dyn Write) -> fmt::Result {
        // A text that cannot fail halfway goes straight to the output.
        if let Some(form) = self.variant.form(opcode)
            && !form.has(TEXT_HOOKED)
            && !form.row.text.is_empty()
            && form.slots().len() == operands.count
        {
            return self.write(&form, operands.as_slice(), out).map_err(|_| fmt::Error);
        }
        if let Ok(text) = self.text_of(opcode, operands) {
            return out.write_str(&text);
        }
        match self.target.instr_at(opcode.index()) {
            Some(instr) => out.write_str(instr.name())?,
            None => write!(out, "{opcode:?}")?,
        }
        for (index, &operand) in operands.as_slice().iter().enumerate() {
            write!(out, "{} {}", if index > 0 { "," } else { "" }, Shown(self.target, operand))?;
        }
        if operands.count > operands.as_slice().len() { out.write_str(", ...") } else { Ok(()) }
    }

    /// There must be one operand for each slot.
    fn write(
        &self,
        form: &Form<'_>,
        operands: &[Operand],
        out: &mut dyn Write,
    ) -> Result<(), Stop> {
        let mut line = Line { out, has_text: false, owes_blank: false };
        let mut pieces = form.heap.list(form.row.text).iter().map(Piece::unpack);
        while let Some(piece) = pieces.next() {
            let mut skipped = 0;
            match piece {
                Piece::Literal(text) => line.write_str(self.target.text(text))?,
                Piece::Register { slot, prefix } => {
                    self.write_register(prefix, operands[usize::from(slot)], &mut line)?;
                }
                Piece::Field { slot, style } => {
                    let operand = operands[usize::from(slot)];
                    match form.slot(slot.into()).and_then(|code| field_of(code, operand)) {
                        Some(field) => {
                            self.write_number(form.heap.row(style), field.into(), &mut line)?;
                        }
                        None => write!(line, "{}", Shown(self.target, operand))?,
                    }
                }
                Piece::Number { slot, style } => match operands[usize::from(slot)].kind {
                    Kind::Imm(value) => {
                        self.write_number(form.heap.row(style), value.into(), &mut line)?;
                    }
                    _ => write!(line, "{}", Shown(self.target, operands[usize::from(slot)]))?,
                },
                Piece::Names { slot, names, fallback } => {
                    if let Some(name) = name_of(form, slot.into(), form.heap.row(names), operands) {
                        line.write_str(self.target.text(name))?;
                        skipped = fallback;
                    }
                }
                Piece::Hook { slot, count, hook, fallback } => {
                    let values = &operands[slot.into()..][..count.into()];
                    // A hook that gives up may have written something.
                    let mut text = String::new();
                    match self.hooks.print(hook, values, &mut text) {
                        Ok(()) => {
                            line.write_str(&text)?;
                            skipped = fallback;
                        }
                        Err(HookError::NeedsHook) if fallback > 0 => {}
                        Err(error) => return Err(Stop::Hook(slot, hook, error)),
                    }
                }
                Piece::Unknown { slot } => return Err(Stop::Unknown(slot)),
            }
            pieces.by_ref().take(skipped.into()).for_each(drop);
        }
        Ok(())
    }

    /// A register by the name that is printed, for a message.
    pub(super) fn register_text(&self, operand: Operand) -> String {
        let names = self.variant.heap.list(self.variant.row.register_names);
        match operand.as_phys().and_then(|reg| names.get(reg.index())) {
            Some(name) => self.target.text(name).into(),
            None => format!("{}", Shown(self.target, operand)),
        }
    }

    fn write_register(&self, prefix: Text, operand: Operand, line: &mut Line<'_>) -> fmt::Result {
        let names = self.variant.heap.list(self.variant.row.register_names);
        let name = match operand.kind {
            Kind::Reg(Reg::Phys(reg), None) => names.get(reg.index()),
            Kind::NoReg => return Ok(()),
            _ => None,
        };
        let Some(name) = name else { return write!(line, "{}", Shown(self.target, operand)) };
        self.write_prefix(prefix, line)?;
        line.write_str(self.target.text(name))
    }

    /// The compiler keeps the scale and the bias small enough not to overflow.
    fn write_number(&self, style: StyleRow, value: i128, line: &mut Line<'_>) -> fmt::Result {
        let mut number = value * i128::from(style.scale) + i128::from(style.bias);
        if style.flags & style::UNSIGNED != 0 && (i64::MIN.into()..0).contains(&number) {
            number += 1 << 64;
        }
        self.write_prefix(style.prefix, line)?;
        if number < 0 {
            line.write_str("-")?;
        } else if style.flags & style::PLUS != 0 {
            line.write_str("+")?;
        }
        let size = number.unsigned_abs();
        match u64::try_from(size) {
            _ if style.flags & style::HEX != 0 => write!(line, "{size:#x}"),
            // It formats several times faster than a `u128`.
            Ok(size) => write!(line, "{size}"),
            Err(_) => write!(line, "{size}"),
        }
    }

    #[inline]
    fn write_prefix(&self, prefix: Text, line: &mut Line<'_>) -> fmt::Result {
        // String 0 is empty, and most targets have no prefix.
        if prefix.0 == 0 { Ok(()) } else { line.write_str(self.target.text(prefix)) }
    }
}

/// The name that the description gives to the values of some slots.
fn name_of(form: &Form<'_>, first: usize, row: NamesRow, operands: &[Operand]) -> Option<Text> {
    let mut number = 0;
    for (index, (low, _)) in (first..).zip(form.heap.list(row.parts).iter()) {
        number |= field_of(form.slot(index)?, operands[index])? << low;
    }
    form.heap.list(row.names).find(number)
}

/// Why printing ended early.
enum Stop {
    Output,
    /// The slot that has no text.
    Unknown(u8),
    Hook(u8, Hook, HookError),
}

impl From<fmt::Error> for Stop {
    fn from(_: fmt::Error) -> Self {
        Self::Output
    }
}

/// Holds a blank back until text follows it. An operand may print as nothing, and the blanks around
/// it must then become one, or none at the end of the line.
struct Line<'a> {
    out: &'a mut dyn Write,
    has_text: bool,
    owes_blank: bool,
}

impl Write for Line<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let unpadded = text.strip_prefix(' ').unwrap_or(text);
        self.owes_blank |= unpadded.len() < text.len();
        if unpadded.is_empty() {
            return Ok(());
        }
        if self.owes_blank && self.has_text {
            self.out.write_char(' ')?;
        }
        let words = unpadded.strip_suffix(' ').unwrap_or(unpadded);
        (self.has_text, self.owes_blank) = (true, words.len() < unpadded.len());
        self.out.write_str(words)
    }
}

struct Display<'a, I> {
    codec: &'a Codec<'a>,
    inst: &'a I,
}

impl<I: Inst> fmt::Display for Display<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (opcode, operands) = (self.inst.opcode(), Operands::of(self.inst));
        if f.width().is_none() && f.precision().is_none() {
            return self.codec.show(opcode, &operands, f);
        }
        // Padding needs the length of the whole.
        let mut text = String::new();
        self.codec.show(opcode, &operands, &mut text)?;
        f.pad(&text)
    }
}
