//! From an instruction to its bytes.
//!
//! The plain case is one pass over the operands, which only notes whether anything was unusual.
//! Hooks, labels, long instructions and every error are left to a second, careful pass.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, ops::Deref};

use super::{
    Codec, CodecError, Fault, HookError,
    error::operand_name,
    operands::{Operands, Shown, as_operand, field_of},
};
use crate::{
    desc::{
        Hook, InstrDesc, Opcode,
        encodings::{
            Form, SlotCode, Value, Word, low_bits,
            rows::{
                MOST_BYTES,
                form::{HOOKED, NEVER_ENCODED, WIDE},
                kind,
                slot::TIED,
                takes,
            },
            write_choices,
        },
    },
    machine::ir::{Inst, Kind, Operand, Reg, Tag},
};

/// The bytes of one instruction, in memory order. It derefs to `[u8]`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoded {
    /// Those past `size` are 0.
    bytes: [u8; MOST_BYTES],
    size: u8,
}

impl Encoded {
    #[inline(always)]
    pub(super) fn new(word: u128, form: &Form<'_>) -> Self {
        Self { bytes: word.to_le_bytes(), size: form.size() as u8 }
    }
}

impl Deref for Encoded {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..usize::from(self.size)]
    }
}

impl AsRef<[u8]> for Encoded {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Encoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02x?}", &**self)
    }
}

/// What becomes of a label or a symbol, whose value is not yet known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unresolved {
    Refuse,
    /// Its field is left 0.
    Defer,
}

impl Codec<'_> {
    /// The bytes of an instruction. It allocates only to word an error.
    ///
    /// Implicit operands, register masks and the arguments of a branch are ignored. A label or a
    /// symbol needs a [`CodeBuffer`](super::CodeBuffer).
    ///
    /// # Errors
    /// If the instruction has no bits, or lacks a feature; or if an operand is missing, of the wrong
    /// kind or class, out of range, or unlike the one that it is tied to.
    #[inline]
    pub fn encode(&self, inst: &impl Inst) -> Result<Encoded, CodecError> {
        let carefully =
            || self.encode_carefully(inst.opcode(), &Operands::of(inst), Unresolved::Refuse);
        // The two ways meet as numbers, in registers. As bytes in memory they would be written in
        // halves and read whole, for which a processor waits.
        let as_numbers = |it: Encoded| (u128::from_le_bytes(it.bytes), it.size);
        let (word, size) = match self.encode_plain(inst, |word, size| (word.into(), size)) {
            Some(numbers) => numbers,
            None => as_numbers(carefully()?),
        };
        Ok(Encoded { bytes: word.to_le_bytes(), size })
    }

    /// Hands on the word and the size of an instruction that is legal, has at most 8 bytes, and has
    /// only registers and numbers.
    ///
    /// As `take` has a type for each caller, each has an [`Inst::operands`] of its own to inline.
    #[inline(always)]
    pub(super) fn encode_plain<T>(
        &self,
        inst: &impl Inst,
        take: impl FnOnce(u64, u8) -> T,
    ) -> Option<T> {
        let form = self.variant.form(inst.opcode())?;
        if form.has(WIDE | HOOKED | NEVER_ENCODED) || !self.features.allow(&form) {
            return None;
        }
        let (heap, mut rows) = (form.heap, form.quick_rows());
        let (mut word, mut is_plain) = (form.row.low_bits, true);
        inst.operands(
            #[inline(always)]
            |operand| {
                if operand.is_implicit() {
                    return;
                }
                let Some(quick) = rows.next() else {
                    is_plain &= operand.as_reg_mask().is_some();
                    return;
                };
                let (tag, number) = operand.packed();
                if tag as u32 == quick.takes
                    && let Some(fuller) = quick.add(heap, word, number)
                {
                    word = fuller;
                } else if let Some(fuller) =
                    self.with_operand(word, form.opcode, rows.len(), tag, number)
                {
                    word = fuller;
                } else {
                    is_plain = false;
                }
            },
        );
        (is_plain && rows.len() == 0).then(|| take(word, form.size() as u8))
    }

    /// A word with the field of an operand that its quick row does not place, if that is legal.
    /// `later` slots follow its own. All is passed in registers, and the rest is looked up again.
    #[cold]
    #[inline(never)]
    fn with_operand(
        &self,
        mut word: u64,
        opcode: Opcode,
        later: usize,
        tag: Tag,
        number: i64,
    ) -> Option<u64> {
        let form = self.variant.form(opcode)?;
        let index = form.slot_list().len() - 1 - later;
        let (slot, quick) = (form.slot(index)?, form.quick_rows().nth(index)?);
        let is_split = tag == Tag::Imm && quick.takes == takes::SPLIT_NUMBERS;
        let field = match is_split.then(|| quick.bits_of(form.heap, number)) {
            Some(Some(field)) => field,
            _ => field_of(slot, Operand::of(Kind::unpack(tag, number)))?,
        };
        put(&mut word, slot, field).then_some(word)
    }

    pub(super) fn encode_carefully(
        &self,
        opcode: Opcode,
        operands: &Operands,
        unresolved: Unresolved,
    ) -> Result<Encoded, CodecError> {
        let form = self.form(opcode)?;
        self.check_features(opcode, &form)?;
        let instr = self.target.instr(opcode);
        // Where C++ makes the bits, it also decides which operands it needs.
        self.check_obstacle(instr, &form)?;
        self.check_count(instr, &form, operands.count)?;
        self.encode_operands(instr, &form, operands.as_slice(), unresolved)
    }

    /// There must be no obstacle, and one operand for each slot. Features are not checked.
    pub(super) fn encode_operands(
        &self,
        instr: InstrDesc<'_>,
        form: &Form<'_>,
        operands: &[Operand],
        unresolved: Unresolved,
    ) -> Result<Encoded, CodecError> {
        let mut word = form.bits();
        for (index, (slot, &operand)) in form.slots().zip(operands).enumerate() {
            // An unknown slot that is no obstacle is one that `DisableEncoding` names.
            let has_no_field = matches!(slot.row().kind, kind::HOOK_PART | kind::UNKNOWN);
            if has_no_field || unresolved == Unresolved::Defer && can_wait(form, index, operand) {
                continue;
            }
            let values = &operands[index..][..parts_of(form, index)];
            if !put(&mut word, slot, self.field(instr, index, slot, values)?) {
                return Err(self.tie_error(
                    instr,
                    index,
                    operand,
                    operands[other_end(instr, index)],
                ));
            }
        }
        Ok(Encoded::new(self.finish(instr, form, word)?, form))
    }

    pub(super) fn check_count(
        &self,
        instr: InstrDesc<'_>,
        form: &Form<'_>,
        count: usize,
    ) -> Result<(), CodecError> {
        let (name, wanted) = (instr.name(), form.slots().len());
        let (fault, message) = if count == wanted {
            return Ok(());
        } else if count > wanted && instr.is_variadic() {
            (Fault::NeedsHook, format!("`{name}` has no bits for the operands of `variable_ops`"))
        } else {
            let noun = if wanted == 1 { "operand" } else { "operands" };
            (Fault::OperandCount, format!("`{name}` takes {wanted} {noun}, not {count}"))
        };
        Err(CodecError::new(fault, message).of(instr.opcode()))
    }

    /// Fails if the description does not say how to encode an instruction.
    pub(super) fn check_obstacle(
        &self,
        instr: InstrDesc<'_>,
        form: &Form<'_>,
    ) -> Result<(), CodecError> {
        if !form.has(NEVER_ENCODED) {
            return Ok(());
        }
        let obstacle = self.target.text(form.rest().obstacle);
        let message = format!("`{}` cannot be encoded, since {obstacle}", instr.name());
        Err(CodecError::new(Fault::NeedsHook, message).of(instr.opcode()))
    }

    /// The field of a slot, from its value and those of the parts that share its hook.
    pub(super) fn field(
        &self,
        instr: InstrDesc<'_>,
        index: usize,
        slot: SlotCode<'_>,
        values: &[Operand],
    ) -> Result<u64, CodecError> {
        let Some(hook) = slot.hook() else {
            let refusal = || self.operand_error(instr, index, slot, values[0]);
            return field_of(slot, values[0]).ok_or_else(refusal);
        };
        let (fault, rest) = match self.hooks.field_of(hook, values) {
            Ok(field) if slot.gather(slot.scatter::<u128>(field)) == field => return Ok(field),
            Ok(field) => {
                let name = self.hook_name(hook);
                (Fault::HookRefused, format!("has no room for {field:#x}, from the hook `{name}`"))
            }
            Err(error) => self.hook_failure(hook, error),
        };
        Err(CodecError::of_operand(fault, instr, index, rest))
    }

    /// Has the instruction's own hook, if there is one, rewrite its word.
    pub(super) fn finish(
        &self,
        instr: InstrDesc<'_>,
        form: &Form<'_>,
        word: u128,
    ) -> Result<u128, CodecError> {
        let Some(hook) = form.rest().hook else { return Ok(word) };
        let size = form.size();
        let finished = self.hooks.finish(hook, self.variant.to_inst(word, size));
        let (fault, rest) = match finished {
            Ok(inst) if inst <= low_bits(8 * size) => return Ok(self.variant.to_word(inst, size)),
            Ok(inst) => {
                let name = self.hook_name(hook);
                (Fault::HookRefused, format!("has no room for {inst:#x}, from the hook `{name}`"))
            }
            Err(error) => self.hook_failure(hook, error),
        };
        Err(CodecError::new(fault, format!("`{}` {rest}", instr.name())).of(instr.opcode()))
    }

    /// The fault, and the words that follow the name of the operand or instruction.
    pub(super) fn hook_failure(&self, hook: Hook, error: HookError) -> (Fault, String) {
        let name = self.hook_name(hook);
        match error {
            HookError::NeedsHook => (Fault::NeedsHook, format!("needs the hook `{name}`")),
            HookError::Illegal => (Fault::HookRefused, format!("is refused by the hook `{name}`")),
        }
    }

    fn hook_name(&self, hook: Hook) -> &str {
        self.target.hook_names().nth(hook.index()).unwrap_or_default()
    }

    /// Why a slot does not take an operand.
    pub(super) fn operand_error(
        &self,
        instr: InstrDesc<'_>,
        index: usize,
        slot: SlotCode<'_>,
        operand: Operand,
    ) -> CodecError {
        let shown = Shown(self.target, operand);
        let (fault, rest) = match (slot.legal(), operand.kind()) {
            (Some(legal), Kind::Imm(_)) => {
                (Fault::ImmediateRange, format!("must be {legal}, not {shown}"))
            }
            (Some(_), Kind::Block(_)) if slot.row().pc_unit == 0 => {
                (Fault::OperandKind, "takes no label, since it has no `PCUnit`".into())
            }
            (Some(_), Kind::Block(_) | Kind::Symbol(_)) => (
                Fault::OperandKind,
                format!("must be a number, not {shown}, unless it goes through a `CodeBuffer`"),
            ),
            (Some(_), _) => (Fault::OperandKind, format!("must be a number, not {shown}")),
            (None, Kind::Reg(Reg::Phys(_), None) | Kind::NoReg) => {
                let show = |operand| Shown(self.target, operand).to_string();
                return self.register_error(instr, index, slot, operand, &show);
            }
            (None, _) => (Fault::OperandKind, format!("must be a physical register, not {shown}")),
        };
        CodecError::of_operand(fault, instr, index, rest)
    }

    /// Why a slot does not take a register. `show` names one.
    pub(super) fn register_error(
        &self,
        instr: InstrDesc<'_>,
        index: usize,
        slot: SlotCode<'_>,
        operand: Operand,
        show: &dyn Fn(Operand) -> String,
    ) -> CodecError {
        /// More are easier to take in by the name of their class.
        const MOST_LISTED: usize = 8;
        let takes = |reg| slot.field_of_register(Some(reg)).is_some();
        let class =
            instr.operand(index).and_then(|it| it.reg_class()).map(|it| self.target.class(it));
        let mut legal = String::new();
        match class.filter(|it| it.members().len() > MOST_LISTED && it.members().all(takes)) {
            Some(class) => legal = format!("a register of `{}`", class.name()),
            None if slot.registers().count() == 0 => legal += "a register that it has bits for",
            None => {
                let taken = slot.registers().map(|reg| show(as_operand(Value::Register(reg))));
                write_choices(&mut legal, taken.collect::<Vec<_>>().iter()).ok();
            }
        }
        let rest = format!("must be {legal}, not {}", show(operand));
        CodecError::of_operand(Fault::RegisterClass, instr, index, rest)
    }

    /// The later end of a tie was `given`, and the earlier `wanted`.
    pub(super) fn tie_error(
        &self,
        instr: InstrDesc<'_>,
        index: usize,
        given: Operand,
        wanted: Operand,
    ) -> CodecError {
        let [own, wanted] = [given, wanted].map(|operand| Shown(self.target, operand));
        let name = operand_name(instr, other_end(instr, index));
        let rest = format!("is tied to {name}, and so must be {wanted}, not {own}");
        CodecError::of_operand(Fault::TiedOperandsDiffer, instr, index, rest)
    }
}

/// The position of the operand that one is tied to.
fn other_end(instr: InstrDesc<'_>, index: usize) -> usize {
    instr.operand(index).and_then(|operand| operand.tied_to()).unwrap_or(index)
}

/// Writes a field. For the later end of a tie, it says instead whether that field is there already.
#[inline(always)]
fn put<W: Word>(word: &mut W, slot: SlotCode<'_>, field: u64) -> bool {
    if slot.has(TIED) {
        return slot.gather(*word) == field;
    }
    *word |= slot.scatter(field);
    true
}

/// How many slots, from this one on, share its field. Only a hook makes that more than one.
pub(super) fn parts_of(form: &Form<'_>, index: usize) -> usize {
    1 + form.slots().skip(index + 1).take_while(|slot| slot.row().kind == kind::HOOK_PART).count()
}

/// Whether an operand is a label or a symbol, in a slot that can be filled in later.
pub(super) fn can_wait(form: &Form<'_>, index: usize, operand: Operand) -> bool {
    match (operand.kind(), form.slot(index)) {
        (Kind::Block(_), Some(slot)) => slot.row().pc_unit != 0 && can_be_patched(form, index),
        (Kind::Symbol(_), _) => can_be_patched(form, index),
        _ => false,
    }
}

/// Whether a slot holds a number in a field of its own.
pub(super) fn can_be_patched(form: &Form<'_>, index: usize) -> bool {
    form.slot(index).is_some_and(|slot| {
        let is_number = matches!(slot.row().kind, kind::FORMULA | kind::VALUES | kind::HOOK);
        is_number && !slot.has(TIED) && parts_of(form, index) == 1
    })
}
