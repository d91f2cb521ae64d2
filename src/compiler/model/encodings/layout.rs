//! What each bit of an instruction is: its `Inst`, whether `bits` or a `dag`, with `Size` and
//! `SoftFail`. It has never heard of operands.

use alloc::vec::Vec;

use super::LaidOut;
pub(crate) use crate::lang::Bit;
use crate::{
    compiler::model::reader::{Field, Reader, operator_of},
    desc::{InstrDesc, encodings::rows::MOST_BYTES},
    lang::{Record, Value},
};

/// The most bits to which a `dag` is flattened, and how deeply it may nest. Both are far past what
/// can be encoded, and only stop a runaway.
const MOST_FLATTENED: usize = 1024;
const DEEPEST: usize = 64;

const DAG_FORMS: &str = "`bits`, or a dag of bits, `(ascend ...)`, `(descend ...)`, \
                         `(operand \"$name\", width)` and `(slice \"$name\", high, low)`";

pub(crate) struct Layout<'a> {
    /// All of `Inst`, lowest first, once `isLittleEndianEncoding` has reversed it. In a dag, a field
    /// may be named `operand.part`.
    pub(crate) bits: Vec<Bit<'a>>,
    /// In bytes: `Size`, or if that is 0, the length of a dag.
    pub(crate) size: usize,
    pub(crate) size_fault: Option<SizeFault>,
    /// The bits that reach memory and are 0, 1, `?` and an expression, as masks.
    pub(crate) zeros: u128,
    pub(crate) ones: u128,
    pub(crate) unset: u128,
    pub(crate) computed: u128,
    /// The bits that decoding ignores although they are set.
    pub(crate) soft_fail: u128,
    /// The C++ methods that a dag gives to its fields: the field, and the method.
    pub(crate) methods: Vec<(&'a str, &'a str)>,
}

/// Why a size does not suit an `Inst`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SizeFault {
    Zero,
    /// It is more than `Inst` holds.
    PastInst,
    /// It is more than `MOST_BYTES`.
    PastLimit,
    /// It leaves out a bit that is 1, or of a field.
    CutsOff,
}

impl<'a> Layout<'a> {
    /// The bits that reach memory, each with its position.
    pub(crate) fn kept_bits(&self) -> impl Iterator<Item = (u8, Bit<'a>)> {
        (0..).zip(self.bits.iter().copied().take(8 * self.size.min(MOST_BYTES)))
    }

    /// The name of each field that has a bit among those, once.
    pub(crate) fn fields(&self) -> Vec<&'a str> {
        let mut fields: Vec<&str> = Vec::new();
        for (_, bit) in self.kept_bits() {
            // Most bits are of the same field as the one before, whose name has the same address.
            if let Bit::Of(name, _) = bit
                && !fields.last().is_some_and(|&last| core::ptr::eq(last, name))
                && !fields.contains(&name)
            {
                fields.push(name);
            }
        }
        fields
    }

    /// The bits that decoding compares, as a mask.
    pub(crate) fn fixed_mask(&self) -> u128 {
        (self.zeros | self.ones) & !self.soft_fail
    }
}

/// Reads the layout of one instruction after another.
pub(crate) struct Layouts {
    inst: Field,
    soft_fail: Field,
    is_reversed: bool,
}

impl Layouts {
    pub(crate) fn new(reader: &mut Reader<'_>) -> Self {
        let target = reader.records.defs_as_defined(reader.records.class("Target")).pop();
        let set = target.and_then(|target| reader.def(target, "InstructionSet", "InstrInfo"));
        Self {
            inst: reader.field("Inst"),
            soft_fail: reader.field("SoftFail"),
            is_reversed: set.is_some_and(|set| reader.bit(set, "isLittleEndianEncoding")),
        }
    }

    /// `None` if it has no `Inst`, or has set no bit of it.
    pub(super) fn of<'a>(
        &self,
        reader: &mut Reader<'a>,
        instr: InstrDesc<'a>,
    ) -> Option<LaidOut<'a>> {
        let record = reader.records.def(instr.name())?;
        Some((instr, record, self.read(reader, record, instr.size())?))
    }

    fn read<'a>(
        &self,
        reader: &mut Reader<'a>,
        record: Record<'a>,
        mut size: usize,
    ) -> Option<Layout<'a>> {
        let inst = record.get(self.inst.name).filter(|inst| !inst.is_unset())?;
        let (mut bits, mut methods) = (Vec::new(), Vec::new());
        if let Some(listed) = inst.as_symbolic_bits() {
            bits.extend(listed);
        } else {
            let mut flattener = Flattener { bits: &mut bits, methods: &mut methods };
            reader.read(record, self.inst, DAG_FORMS, |dag| {
                flattener.add(dag.as_dag()?.as_value(), 0)
            })?;
            if size == 0 {
                size = bits.len().div_ceil(8);
            }
        }
        if bits.iter().all(|bit| matches!(bit, Bit::Unset)) {
            return None;
        }

        let mut ignored: Vec<bool> = Vec::new();
        if let Some(listed) = record.get(self.soft_fail.name).and_then(Value::as_bits) {
            ignored.extend(listed.map(|bit| bit == Some(true)));
        }
        if self.is_reversed {
            ignored.resize(bits.len(), false);
            ignored.reverse();
            bits.reverse();
        }
        // An `Inst` that ends within a byte is extended with zeros, as any number is.
        bits.resize(bits.len().next_multiple_of(8), Bit::Known(false));
        let ignored = ignored.iter().take(8 * MOST_BYTES).rev();
        let soft_fail = ignored.fold(0, |mask, &is_ignored| mask << 1 | u128::from(is_ignored));
        let ([mut zeros, mut ones, mut unset, mut computed], mut mask) = ([0; 4], 1);
        for bit in &bits[..bits.len().min(8 * size.min(MOST_BYTES))] {
            match bit {
                Bit::Known(false) => zeros |= mask,
                Bit::Known(true) => ones |= mask,
                Bit::Unset => unset |= mask,
                Bit::Computed => computed |= mask,
                Bit::Of(..) => {}
            }
            mask <<= 1;
        }
        let size_fault = size_fault(&bits, size);
        Some(Layout { bits, size, size_fault, zeros, ones, unset, computed, soft_fail, methods })
    }
}

fn size_fault(bits: &[Bit<'_>], size: usize) -> Option<SizeFault> {
    let is_lost = |bit: &Bit<'_>| !matches!(bit, Bit::Known(false) | Bit::Unset);
    match size {
        0 => Some(SizeFault::Zero),
        _ if size > bits.len() / 8 => Some(SizeFault::PastInst),
        _ if size > MOST_BYTES => Some(SizeFault::PastLimit),
        _ => bits.iter().skip(8 * size).any(is_lost).then_some(SizeFault::CutsOff),
    }
}

/// Turns LLVM's encodings of variable length into bits.
struct Flattener<'a, 'r> {
    bits: &'r mut Vec<Bit<'a>>,
    methods: &'r mut Vec<(&'a str, &'a str)>,
}

impl<'a> Flattener<'a, '_> {
    /// Puts the bits of a value above those so far. `None` if it is malformed.
    fn add(&mut self, value: Value<'a>, depth: usize) -> Option<()> {
        if depth > DEEPEST || self.bits.len() > MOST_FLATTENED {
            return None;
        }
        let Some(dag) = value.as_dag() else {
            match value.as_symbolic_bits() {
                Some(bits) => self.bits.extend(bits),
                None => self.bits.push(Bit::Known(value.as_bit()?)),
            }
            return Some(());
        };
        let mut arguments = dag.args().map(|(argument, _)| argument);
        let number = |argument: Option<Value<'_>>| {
            usize::try_from(argument?.as_int()?).ok().filter(|&number| number <= MOST_FLATTENED)
        };
        let operator = operator_of(dag)?.name();
        match operator {
            "ascend" => return arguments.try_for_each(|part| self.add(part, depth + 1)),
            "descend" => return arguments.rev().try_for_each(|part| self.add(part, depth + 1)),
            _ => {}
        }

        let field = arguments.next()?.as_str()?.strip_prefix('$')?;
        let indices = match operator {
            "operand" => 0..number(arguments.next())?,
            "slice" => {
                let (one, other) = (number(arguments.next())?, number(arguments.next())?);
                one.min(other)..one.max(other) + 1
            }
            _ => return None,
        };
        self.bits.extend(indices.map(|index| Bit::Of(field, index)));
        // What remains is `(encoder "name")` and `(decoder "name")`, where the name may be empty.
        for argument in arguments {
            let (method, _) = argument.as_dag()?.arg(0)?;
            self.methods.extend(Some((field, method.as_str()?)).filter(|(_, it)| !it.is_empty()));
        }
        Some(())
    }
}
