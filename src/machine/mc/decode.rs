//! From bytes to an instruction.
//!
//! Decoding finds the opcode, and checks only those operands that could be illegal. The result keeps
//! the word and takes its operands out when they are asked for, so it is small however many it has.

use core::fmt;

use super::{
    Codec, CodecError, Fault, HookError, Hooks,
    operands::{as_operand, blank_operands, operand_of},
};
use crate::{
    desc::{
        Opcode,
        encodings::{
            Form, SlotCode, low_bits,
            rows::{
                MOST_BYTES, SlotRow,
                form::{CHECKED, DECODED, HOOKED, NEVER_DECODED, WIDE},
                kind,
            },
            table::{Heap, List, Ref},
            tree,
        },
    },
    machine::ir::{Inst, Operand},
};

/// The flags of the instructions that are kept off the fast path.
const UNUSUAL: u8 = WIDE | HOOKED | NEVER_DECODED;

/// An instruction that was read from bytes.
///
/// As an [`Inst`] it has the descriptor's operands, with both ends of each tie, and with the values
/// that MIR would hold. So it can be printed, verified, or encoded again.
#[derive(Clone, Copy)]
pub struct Decoded<'a> {
    word: u128,
    heap: Heap<'a>,
    hooks: &'a (dyn Hooks + Sync),
    slots: List<Ref<SlotRow>>,
    opcode: Opcode,
    size: u8,
    is_unusual: bool,
}

impl<'a> Codec<'a> {
    /// The instruction with which some bytes start. It does not allocate.
    ///
    /// It tries the namespaces in order, then shorter instructions before longer ones, then those
    /// with more fixed bits. The first whose features and operands are all legal wins. One that is
    /// `isPseudo`, `isCodeGenOnly` or `isAsmParserOnly` is never found.
    ///
    /// # Errors
    /// `truncated` if more bytes could make an instruction, and `invalid` if none could. With
    /// `needs-hook`, the error has the instruction's [opcode](CodecError::opcode) and
    /// [size](CodecError::size).
    #[inline(always)]
    pub fn decode(&self, bytes: &[u8]) -> Result<Decoded<'a>, CodecError> {
        let low =
            bytes.first_chunk().map_or_else(|| load(bytes) as u64, |&it| u64::from_le_bytes(it));
        let (mut candidate, mut others) = tree::candidates(self.variant.tree, low);
        while let Some(opcode) = candidate {
            if let Some(form) = self.variant.form(opcode)
                && (low ^ form.row.low_bits) & form.row.low_mask == 0
                && form.size() <= bytes.len()
                && self.features.admit(&form)
            {
                if form.has(UNUSUAL) {
                    match self.check_unusual(opcode, bytes) {
                        Ok(word) => return Ok(self.decoded(opcode, &form, word)),
                        Err(HookError::NeedsHook) => {
                            return Err(self.opcode_only(opcode, form.size()));
                        }
                        Err(HookError::Illegal) => {}
                    }
                } else if !form.has(CHECKED) || are_legal(&form, low) {
                    return Ok(self.decoded(opcode, &form, low.into()));
                }
            }
            candidate = others.next();
        }
        Err(self.no_instruction(bytes))
    }

    #[inline(always)]
    fn decoded(&self, opcode: Opcode, form: &Form<'a>, word: u128) -> Decoded<'a> {
        Decoded {
            word,
            heap: form.heap,
            hooks: self.hooks,
            slots: form.slot_list(),
            opcode,
            size: form.size() as u8,
            is_unusual: form.has(UNUSUAL),
        }
    }

    /// The word from which an instruction's operands come, unless the bytes are not that instruction
    /// after all, or only a hook could say.
    #[inline(never)]
    fn check_unusual(&self, opcode: Opcode, bytes: &[u8]) -> Result<u128, HookError> {
        let word = load(bytes);
        let form = self.variant.form(opcode).filter(|form| form.mismatch(word) == 0);
        let form = form.ok_or(HookError::Illegal)?;
        let word = self.prepare(&form, word)?;
        // What is known to be illegal rules the instruction out, whatever else is unknown.
        if !form.slots().all(|slot| slot.is_legal(word)) {
            return Err(HookError::Illegal);
        }
        if form.has(HOOKED) {
            self.decoded(opcode, &form, word).visit_unusual(&mut |_| {})?;
        }
        if form.has(NEVER_DECODED) { Err(HookError::NeedsHook) } else { Ok(word) }
    }

    #[cold]
    fn opcode_only(&self, opcode: Opcode, size: usize) -> CodecError {
        CodecError::opcode_only(self.target.instr(opcode), size)
    }

    /// Has the instruction's own hook, if there is one, rewrite its word.
    pub(super) fn prepare(&self, form: &Form<'_>, word: u128) -> Result<u128, HookError> {
        let Some(hook) = form.rest().hook else { return Ok(word) };
        let inst = self.hooks.prepare(hook, self.variant.to_inst(word, form.size()))?;
        Ok(self.variant.to_word(inst, form.size()))
    }

    /// Why no instruction starts with some bytes.
    #[cold]
    fn no_instruction(&self, bytes: &[u8]) -> CodecError {
        let (word, length) = (load(bytes), bytes.len());
        if let Err(error) = self.check_triple() {
            return error;
        }
        // The tree has taken the missing bytes for zeros, so it cannot say what they might be.
        let could_follow = |form: Form<'_>| {
            let agrees = form.mismatch(word) & low_bits(8 * length) == 0;
            form.size() > length && form.has(DECODED) && agrees && self.features.admit(&form)
        };
        let (shortest, longest) = self.sizes().into_inner();
        if length < shortest || length < longest && self.variant.forms().any(could_follow) {
            CodecError::new(Fault::Truncated, "the bytes end within an instruction")
        } else {
            CodecError::new(Fault::Invalid, "the bytes are no instruction")
        }
    }
}

impl Decoded<'_> {
    /// How many bytes it took.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The address that its first [PC-relative](crate::OperandDesc::is_pc_relative) operand refers
    /// to, when the instruction is at `pc`. `None` if it has no such operand.
    pub fn branch_target(&self, pc: u64) -> Option<u64> {
        let (mut slots, mut target) = (self.slots(), None);
        self.operands(|operand| {
            if let Some(slot) = slots.next().filter(|slot| slot.row().pc_unit != 0)
                && let (None, Some(units)) = (target, operand.as_imm())
            {
                let origin = pc.wrapping_add_signed(slot.row().pc_offset.into());
                target =
                    Some(origin.wrapping_add_signed(units.wrapping_mul(slot.row().pc_unit.into())));
            }
        });
        target
    }

    #[inline(always)]
    fn slots(&self) -> impl Iterator<Item = SlotCode<'_>> + Clone {
        self.heap.list(self.slots).iter().map(|row| SlotCode::new(self.heap, row))
    }

    #[inline(never)]
    fn visit_unusual(self, visit: &mut dyn FnMut(Operand)) -> Result<(), HookError> {
        let mut slots = self.slots();
        while let Some(slot) = slots.next() {
            let field = slot.gather(self.word);
            let Some(hook) = slot.hook() else {
                operand_of(slot, field).into_iter().for_each(&mut *visit);
                continue;
            };
            let parts = slots.clone().take_while(|part| part.row().kind == kind::HOOK_PART);
            let values = &mut blank_operands()[..=parts.count()];
            self.hooks.value_of(hook, field, values)?;
            values.iter().copied().for_each(&mut *visit);
        }
        Ok(())
    }
}

impl Inst for Decoded<'_> {
    #[inline]
    fn opcode(&self) -> Opcode {
        self.opcode
    }

    #[inline(always)]
    fn operands(&self, mut visit: impl FnMut(Operand)) {
        if self.is_unusual {
            // Any hooks have already taken this word once.
            self.visit_unusual(&mut visit).ok();
            return;
        }
        for slot in self.slots() {
            if let Some(value) = slot.legal_value_of(slot.gather(self.word as u64)) {
                visit(as_operand(value));
            }
        }
    }
}

impl fmt::Debug for Decoded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("Decoded");
        tuple.field(&self.opcode);
        self.operands(|operand| _ = tuple.field(&operand));
        tuple.finish()
    }
}

/// Whether the operands of an instruction that is not `WIDE` are all legal.
#[inline(always)]
fn are_legal(form: &Form<'_>, low: u64) -> bool {
    // With `all`, the loop is a call that takes its state through memory.
    for slot in form.slots() {
        if !slot.is_legal(low) {
            return false;
        }
    }
    true
}

/// The first bytes as a word, with zeros for those that are missing.
#[inline(always)]
pub(super) fn load(bytes: &[u8]) -> u128 {
    match bytes.first_chunk::<MOST_BYTES>() {
        Some(&chunk) => u128::from_le_bytes(chunk),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u128::from(byte)),
    }
}
