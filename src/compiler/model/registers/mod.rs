//! Registers and all that follows from them: tuples, sub-registers, units, classes and masks.
//! It has never heard of instructions.
//!
//! Registers and sub-register indices are numbered from 0 here, and from 1 in the tables.

mod atoms;
mod classes;
mod indices;
mod inference;
mod masks;
mod numbering;
mod sets;
mod subregs;

use alloc::{borrow::Cow, vec, vec::Vec};

use self::sets::{Set, Sets};
pub(crate) use self::{classes::Class, indices::Indices, masks::Mask, subregs::SubRegs};
use super::{Naming, memo::Memo, modes::Modes, reader::Reader};
use crate::lang::Record;

/// Ten times as many as AMDGPU has.
const MOST_REGISTERS: usize = 100_000;
/// In all the sets that are written, and again in all classes.
const MOST_MEMBERS: usize = 20_000_000;

pub(crate) struct Registers<'a> {
    pub(crate) regs: Vec<Reg<'a>>,
    /// The registers, in byte order of their names.
    pub(crate) by_name: Vec<u32>,
    pub(crate) indices: Indices<'a>,
    pub(crate) subs: SubRegs,
    /// Written and inferred, by id.
    pub(crate) classes: Vec<Class<'a>>,
    pub(crate) masks: Vec<Mask<'a>>,
    pub(crate) banks: Vec<Bank<'a>>,
    named: Memo<Set>,
    class_ids: Memo<u32>,
}

/// A register or a tuple.
pub(crate) struct Reg<'a> {
    pub(crate) name: Cow<'a, str>,
    /// Its def, or that of the `RegisterTuples` that made it.
    pub(crate) origin: Record<'a>,
    pub(crate) is_tuple: bool,
    pub(crate) asm_name: &'a str,
    pub(crate) encoding: u32,
    pub(crate) is_constant: bool,
    is_artificial: bool,
    is_covered: bool,
    position_order: i64,
    /// Its written sub-registers: index and register.
    pub(crate) parts: Vec<(u32, u32)>,
    aliases: Vec<u32>,
}

pub(crate) struct Bank<'a> {
    pub(crate) record: Record<'a>,
    pub(crate) label: &'a str,
    pub(crate) classes: Vec<u32>,
}

impl<'a> Registers<'a> {
    /// `None` after an error.
    pub(super) fn read(reader: &mut Reader<'a>, modes: &Modes<'a>, naming: Naming) -> Option<Self> {
        let mut indices = Indices::read(reader, modes);
        let (regs, named) = numbering::read(reader, &indices)?;
        let by_name = numbering::by_name(reader, &regs);
        let mut sets = Sets::new(reader, named, regs.len());
        let written = classes::read(&mut sets, modes);
        let mut masks = masks::read(&mut sets);
        let named = sets.named;
        if reader.has_failed() {
            return None;
        }

        let subs = SubRegs::infer(reader, &regs, &mut indices)?;
        let classes = inference::complete(reader, written, &regs, &indices, &subs, naming)?;
        subs.add_compositions(&mut indices);
        masks::close(&mut masks, &regs, &subs);

        let mut class_ids = Memo::default();
        for (class, id) in classes.iter().zip(0..) {
            if let Some(record) = class.record {
                class_ids.set(record, id);
            }
        }
        let banks = reader.all("RegisterBank");
        let bank = |record| {
            let classes = reader.defs(record, "RegisterClasses", "RegisterClass");
            let classes = classes.iter().map(|&class| *class_ids.at(class)).collect();
            Bank { record, label: reader.text(record, "Name"), classes }
        };
        let banks = banks.into_iter().map(bank).collect();
        Some(Self { regs, by_name, indices, subs, classes, masks, banks, named, class_ids })
    }

    /// The number of a `Register` def.
    pub(crate) fn number(&self, def: Record<'a>) -> u32 {
        self.named.at(def)[0]
    }

    /// The id of a `RegisterClass` def.
    pub(crate) fn class_id(&self, def: Record<'a>) -> u32 {
        *self.class_ids.at(def)
    }

    /// The class of a `RegisterClass` def.
    pub(crate) fn class(&self, def: Record<'a>) -> &Class<'a> {
        &self.classes[self.class_id(def) as usize]
    }

    /// The units of each register, rising, and how many there are. A register without parts has a
    /// unit to itself, each pair of aliases shares one, and a register has those of its parts.
    pub(crate) fn units(&self) -> (Vec<Vec<u32>>, u32) {
        let mut units = vec![Vec::new(); self.regs.len()];
        let mut count = 0;
        for (number, reg) in self.regs.iter().enumerate() {
            let own = reg.parts.is_empty().then_some(number);
            for other in own.into_iter().chain(reg.aliases.iter().map(|&alias| alias as usize)) {
                units[number].push(count);
                units[other].push(count);
                count += 1;
            }
        }
        for &number in self.subs.parts_first() {
            let mut all = core::mem::take(&mut units[number as usize]);
            for &(_, part) in &self.regs[number as usize].parts {
                all.extend(&units[part as usize]);
            }
            all.sort_unstable();
            all.dedup();
            units[number as usize] = all;
        }
        (units, count)
    }
}
