//! A run of instructions, with labels and symbols.

use alloc::{
    collections::{BTreeMap, BinaryHeap},
    format,
    vec::Vec,
};
use core::cmp::Reverse;

use super::{
    Codec, CodecError, Fault, Slot,
    encode::{Unresolved, can_wait},
    operands::{LABEL_PREFIX, Operands},
};
use crate::{
    desc::{Opcode, encodings::SlotCode},
    machine::ir::{Block, Inst, Kind},
};

/// Collects the bytes of instructions, and fills in the distances to labels.
///
/// A label is a [`Block`], with a number of your choosing, in an operand that
/// [is PC-relative](crate::OperandDesc::is_pc_relative). A [symbol](crate::Operand::symbol) is
/// written as 0 and becomes a [`Relocation`]. No branch is rewritten to reach further, and nothing
/// is made executable.
///
/// ```
/// use tdgen::{Block, CodeBuffer, Codec};
///
/// # let target = tdgen::Compiler::new("tests/cases/codec/toy.td").load()?;
/// let codec = Codec::new(&target)?;
/// let (top, done) = (Block::new(0), Block::new(1));
///
/// let mut code = CodeBuffer::new(&codec);
/// code.bind(top)?;
/// code.push(&codec.parse("beqz r1, .L1")?)?; // or build::BEQZ(reg::R1, done)
/// code.push(&codec.parse("add r1, r1, r2")?)?;
/// code.push(&codec.parse("beqz r0, .L0")?)?;
/// code.bind(done)?;
///
/// let code = code.finish()?;
/// assert_eq!(code.offset_of(done), Some(6));
/// assert_eq!(codec.decode(code.bytes())?.branch_target(0x1000), Some(0x1006));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CodeBuffer<'a> {
    codec: &'a Codec<'a>,
    code: Code,
    /// The uses of labels that were not bound at the time, in order.
    forward: Vec<(Slot, Block)>,
    /// The last offset that each of those can reach. The soonest is always of an unbound label.
    deadlines: BinaryHeap<Reverse<(usize, Block)>>,
}

/// What a [`CodeBuffer`] has made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    bytes: Vec<u8>,
    /// The offset of each label, by its number. A map of this type is compiled anyway.
    labels: BTreeMap<u128, usize>,
    relocations: Vec<Relocation>,
}

/// An operand that held a symbol, and is 0 until it is [patched](Codec::patch).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relocation {
    symbol: u32,
    slot: Slot,
}

impl<'a> CodeBuffer<'a> {
    /// An empty buffer.
    pub fn new(codec: &'a Codec<'a>) -> Self {
        Self { codec, code: Code::default(), forward: Vec::new(), deadlines: BinaryHeap::new() }
    }

    /// Where the next instruction will start.
    #[inline]
    pub fn offset(&self) -> usize {
        self.code.bytes.len()
    }

    /// Adds an instruction. After an error the buffer is as it was.
    ///
    /// # Errors
    /// As for [`Codec::encode`], and if a label that is bound is out of reach. The error has the
    /// instruction's [offset](CodecError::offset).
    #[inline]
    pub fn push(&mut self, inst: &impl Inst) -> Result<(), CodecError> {
        let bytes = &mut self.code.bytes;
        // A whole word is quicker to copy than a slice of unknown length.
        let append = |word: u64, size: u8| {
            let end = bytes.len() + usize::from(size);
            bytes.extend_from_slice(&word.to_le_bytes());
            bytes.truncate(end);
        };
        match self.codec.encode_plain(inst, append) {
            Some(()) => Ok(()),
            None => self.push_carefully(inst.opcode(), &Operands::of(inst)),
        }
    }

    /// Adds data, or an instruction that is already encoded.
    #[inline]
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        self.code.bytes.extend_from_slice(bytes);
    }

    /// Puts a label at the current [offset](Self::offset).
    ///
    /// # Errors
    /// `label-bound-twice`, if it already has a place.
    pub fn bind(&mut self, label: Block) -> Result<(), CodecError> {
        let offset = self.offset();
        if let Some(earlier) = self.code.offset_of(label) {
            let number = label.index();
            let message = format!("{LABEL_PREFIX}{number} is already bound, at offset {earlier}");
            return Err(CodecError::new(Fault::LabelBoundTwice, message).at_offset(offset));
        }
        self.code.labels.insert(label.0.into(), offset);
        while let Some(Reverse((_, soonest))) = self.deadlines.peek()
            && self.code.offset_of(*soonest).is_some()
        {
            self.deadlines.pop();
        }
        Ok(())
    }

    /// The last offset at which every label that has been used, and is not yet bound, is still in
    /// reach. `None` if none limits it.
    ///
    /// Before passing it, a JIT binds such a label to a longer jump of its own: a veneer.
    #[inline]
    pub fn deadline(&self) -> Option<usize> {
        self.deadlines.peek().map(|&Reverse((offset, _))| offset)
    }

    /// Fills in the labels that were used before they were bound.
    ///
    /// # Errors
    /// If one was never bound, or is out of reach. The error has the [offset](CodecError::offset) of
    /// the first such instruction.
    pub fn finish(mut self) -> Result<Code, CodecError> {
        for &(slot, label) in &self.forward {
            let Some(target) = self.code.offset_of(label) else {
                let instr = self.codec.target.instr(slot.opcode());
                let rest = format!("is {LABEL_PREFIX}{}, which is never bound", label.index());
                let error =
                    CodecError::of_operand(Fault::UnboundLabel, instr, slot.operand(), rest);
                return Err(error.at_offset(slot.offset()));
            };
            self.codec.patch_distance(&mut self.code.bytes, slot, distance(slot, target))?;
        }
        Ok(self.code)
    }

    fn push_carefully(&mut self, opcode: Opcode, operands: &Operands) -> Result<(), CodecError> {
        let offset = self.offset();
        let encoded = self.codec.encode_carefully(opcode, operands, Unresolved::Defer);
        self.push_bytes(&encoded.map_err(|error| error.at_offset(offset))?);

        let form = self.codec.form(opcode)?;
        let waiting = form.slots().zip(operands.as_slice()).enumerate();
        let waiting =
            waiting.filter(|&(index, (_, &operand))| can_wait(&form, index, operand)).map(
                |(index, (code, operand))| (Slot::new(offset, opcode, index), code, operand.kind()),
            );

        // All that can fail comes first, so that only the bytes need be taken back.
        for (slot, _, kind) in waiting.clone() {
            if let Kind::Block(label) = kind
                && let Some(target) = self.code.offset_of(label)
            {
                let bytes = &mut self.code.bytes;
                let patched = self.codec.patch_distance(bytes, slot, distance(slot, target));
                patched.inspect_err(|_| bytes.truncate(offset))?;
            }
        }
        for (slot, code, kind) in waiting {
            match kind {
                Kind::Block(label) if self.code.offset_of(label).is_none() => {
                    self.forward.push((slot, label));
                    self.deadlines.extend(reach(code, offset).map(|last| Reverse((last, label))));
                }
                Kind::Symbol(symbol) => self.code.relocations.push(Relocation { symbol, slot }),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Code {
    /// The code.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The code alone, to keep or to [patch](Codec::patch).
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Where a label was bound, if it was.
    pub fn offset_of(&self, label: Block) -> Option<usize> {
        self.labels.get(&label.0.into()).copied()
    }

    /// The operands that held symbols, in order.
    pub fn relocations(&self) -> &[Relocation] {
        &self.relocations
    }
}

impl Relocation {
    /// The number that [`Operand::symbol`](crate::Operand::symbol) was given.
    pub fn symbol(self) -> u32 {
        self.symbol
    }

    /// The operand that held it.
    pub fn slot(self) -> Slot {
        self.slot
    }
}

/// From the start of a slot's instruction to an offset. A vector's length always fits an `i64`.
fn distance(slot: Slot, target: usize) -> i64 {
    target as i64 - slot.offset() as i64
}

/// The last offset that an operand reaches from an instruction at `offset`, unless only a hook knows.
fn reach(code: SlotCode<'_>, offset: usize) -> Option<usize> {
    let bytes = i128::from(code.greatest()?) * i128::from(code.row().pc_unit);
    let last = offset as i128 + i128::from(code.row().pc_offset) + bytes;
    Some(usize::try_from(last.max(0)).unwrap_or(usize::MAX))
}
