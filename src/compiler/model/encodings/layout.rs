//! What each bit of an instruction is: its `Inst`, whether `bits` or a `dag`, with `Size` and
//! `SoftFail`. It has never heard of operands.

use alloc::vec::Vec;
use core::{cell::Cell, mem};

use super::{
    LaidOut,
    flatten::{DAG_FORMS, Flattened},
};
use crate::{
    compiler::model::reader::{Field, Reader},
    desc::{
        InstrDesc,
        encodings::{low_bits, rows::MOST_BYTES},
    },
    lang::{BitKind, BitRun, Record},
    util::sort,
};

/// Bits are counted from the lowest, once `isLittleEndianEncoding` has reversed them.
#[derive(Default)]
pub(crate) struct Layout<'a> {
    /// How many bits `Inst` has. One that ends within a byte is extended with zeros, as any number is.
    pub(crate) width: usize,
    /// The bits of fields that reach memory, lowest first.
    pub(crate) runs: Vec<FieldRun<'a>>,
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

/// Neighbouring bits of `Inst` that are neighbours in a field too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FieldRun<'a> {
    /// In a dag, it may be `operand.part`.
    pub(crate) field: &'a str,
    /// The lowest of them in `Inst`, and the bit of the field that it holds.
    in_inst: u8,
    in_field: usize,
    len: u8,
    is_falling: bool,
}

/// A bit of `Inst`, and the bit of a field that it holds.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) in_inst: u8,
    pub(crate) in_field: usize,
}

impl FieldRun<'_> {
    pub(crate) fn places(self) -> impl Iterator<Item = Place> {
        let Self { in_inst, in_field, len, is_falling, .. } = self;
        (0..len).map(move |nth| Place {
            in_inst: in_inst + nth,
            in_field: if is_falling { in_field - nth as usize } else { in_field + nth as usize },
        })
    }

    /// Its bits of `Inst`.
    pub(crate) fn mask(self) -> u128 {
        low_bits(self.len.into()) << self.in_inst
    }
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
    /// The name of each field that has a run, once.
    pub(crate) fn fields(&self) -> Vec<&'a str> {
        let mut fields = Vec::new();
        for run in &self.runs {
            if !fields.contains(&run.field) {
                fields.push(run.field);
            }
        }
        fields
    }

    /// Adds a run from some bit up. Returns whether `size` cuts off a 1 or a bit of a field.
    #[inline(always)]
    fn add(&mut self, start: usize, BitRun { kind, len }: BitRun<'a>) -> bool {
        let kept = (8 * self.size.min(MOST_BYTES)).saturating_sub(start).min(len);
        if kept > 0 {
            let mask = || low_bits(kept) << start;
            match kind {
                BitKind::Known(number) => {
                    let own = u64::MAX >> (64 - kept);
                    self.ones |= u128::from(number & own) << start;
                    self.zeros |= u128::from(!number & own) << start;
                }
                BitKind::Unset => self.unset |= mask(),
                BitKind::Computed => self.computed |= mask(),
                BitKind::Of { field, first: in_field, is_falling } => {
                    let (in_inst, len) = (start as u8, kept as u8);
                    self.runs.push(FieldRun { field, in_inst, in_field, len, is_falling });
                }
            }
        }
        kept < len
            && match kind {
                BitKind::Known(number) => number >> kept != 0,
                BitKind::Unset => false,
                BitKind::Of { .. } | BitKind::Computed => true,
            }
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
    /// The id of a `SoftFail` and the width of its `Inst`, and the mask that they make.
    last_soft_fail: Cell<Option<((u32, usize), u128)>>,
}

impl Layouts {
    pub(crate) fn new(reader: &mut Reader<'_>) -> Self {
        let target = reader.records.defs_as_defined(reader.records.class("Target")).pop();
        let set = target.and_then(|target| reader.def(target, "InstructionSet", "InstrInfo"));
        Self {
            inst: reader.field("Inst"),
            soft_fail: reader.field("SoftFail"),
            is_reversed: set.is_some_and(|set| reader.bit(set, "isLittleEndianEncoding")),
            last_soft_fail: Cell::new(None),
        }
    }

    /// Those of some instructions that have set a bit of `Inst`. They are in order of definition, in
    /// which their records lie side by side.
    pub(super) fn of<'a>(
        &self,
        reader: &mut Reader<'a>,
        instrs: &mut dyn Iterator<Item = InstrDesc<'a>>,
    ) -> Vec<LaidOut<'a>> {
        let records = reader.records;
        let mut all = Vec::from_iter(instrs.filter_map(|it| Some((it, records.def(it.name())?))));
        sort::by_id(&mut all, |(_, record)| record.index());
        let read = |(instr, record): (InstrDesc<'a>, _)| {
            let mut layout = Layout::default();
            self.read_into(&mut layout, reader, record, instr.size())?;
            Some((instr, record, layout))
        };
        all.into_iter().filter_map(read).collect()
    }

    /// Reads one in place of another, whose room is used again. `None` if no bit of `Inst` is set.
    pub(super) fn read_into<'a>(
        &self,
        layout: &mut Layout<'a>,
        reader: &mut Reader<'a>,
        record: Record<'a>,
        size: usize,
    ) -> Option<()> {
        let inst = record.get(self.inst.name).filter(|inst| !inst.is_unset())?;
        layout.runs.clear();
        *layout = Layout { size, runs: mem::take(&mut layout.runs), ..Layout::default() };
        let is_cut_off = match inst.as_bit_runs() {
            Some(runs) => self.fill(layout, runs.width(), runs)?,
            None => {
                let flat = reader.read(record, self.inst, DAG_FORMS, Flattened::of)?;
                if size == 0 {
                    layout.size = flat.width.div_ceil(8);
                }
                layout.methods = flat.methods;
                self.fill(layout, flat.width, flat.runs.into_iter())?
            }
        };
        layout.soft_fail = self.soft_fail(record, layout.width);
        let padding = layout.width.next_multiple_of(8) - layout.width;
        if padding > 0 {
            layout.add(layout.width, BitRun { kind: BitKind::Known(0), len: padding });
            layout.width += padding;
        }
        layout.size_fault = match layout.size {
            0 => Some(SizeFault::Zero),
            size if size > layout.width / 8 => Some(SizeFault::PastInst),
            size if size > MOST_BYTES => Some(SizeFault::PastLimit),
            _ => is_cut_off.then_some(SizeFault::CutsOff),
        };
        Some(())
    }

    /// Adds all the runs of an `Inst`. `None` if no bit is set, and otherwise whether `size` cuts off
    /// one that matters.
    fn fill<'a>(
        &self,
        layout: &mut Layout<'a>,
        width: usize,
        runs: impl Iterator<Item = BitRun<'a>>,
    ) -> Option<bool> {
        let (mut start, mut is_set, mut is_cut_off) = (0, false, false);
        for run in runs {
            is_set |= !matches!(run.kind, BitKind::Unset);
            let (lowest, placed) = match self.is_reversed {
                true => (width - start - run.len, run.reversed()),
                false => (start, run),
            };
            is_cut_off |= layout.add(lowest, placed);
            start += run.len;
        }
        if self.is_reversed {
            layout.runs.reverse();
        }
        layout.width = width;
        is_set.then_some(is_cut_off)
    }

    /// For an `Inst` of so many bits.
    fn soft_fail(&self, record: Record<'_>, width: usize) -> u128 {
        let Some(value) = record.get(self.soft_fail.name) else { return 0 };
        let ones = || {
            let bits = value.as_bits().into_iter().flatten().enumerate();
            let ones = bits.filter(|&(_, bit)| bit == Some(true)).map(|(position, _)| position);
            let placed = ones.filter_map(|position| match self.is_reversed {
                true => width.checked_sub(position + 1),
                false => Some(position),
            });
            placed.filter(|&it| it < 8 * MOST_BYTES).fold(0, |mask, position| mask | 1 << position)
        };
        // One instruction after another has the same, which is mostly 0.
        match self.last_soft_fail.get() {
            Some((key, mask)) if key == (value.id(), width) => mask,
            _ => {
                let mask = ones();
                self.last_soft_fail.set(Some(((value.id(), width), mask)));
                mask
            }
        }
    }
}
