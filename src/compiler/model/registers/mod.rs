//! Registers and all that follows from them: tuples, sub-registers, units, classes and masks.
//! It has never heard of instructions.
//!
//! The tables must hold the names and numbers that llvm-tblgen gives, and many of those depend on
//! the order in which things are found. So the phases are those of LLVM's `CodeGenRegBank`:
//!
//! | Phase | Module |
//! |---|---|
//! | Read the written sub-register indices | `indices` |
//! | Read the registers, make the tuples, and number both | `numbering`, `sets` |
//! | Read the written classes and the masks | `classes`, `masks`, `sets` |
//! | Give each sub-register, at any depth, an index | `sub_regs` |
//! | Infer the classes that a register allocator needs | `inference`, `overlaps` |
//! | Number the classes and find their sub-classes | `hierarchy` |
//! | Find which registers overlap, and which survive a call | `units`, `masks` |
//!
//! Registers and sub-register indices are numbered from 0 here, and from 1 in the tables.

mod classes;
mod hierarchy;
mod indices;
mod inference;
mod limits;
mod masks;
mod numbering;
mod overlaps;
mod sets;
mod sub_regs;
mod units;

use alloc::{borrow::Cow, format, string::String, vec::Vec};

pub(crate) use self::{
    classes::Class,
    indices::{Index, Indices},
    masks::Mask,
    sub_regs::{SubReg, SubRegs},
    units::Units,
};
use self::{numbering::Numbered, sets::Sets};
use super::{instrs::Release, modes::Modes, reader::Reader};
use crate::{
    lang::Record,
    util::{
        hash::{HashMap, HashSet},
        ids::{IdVec, table_ids},
    },
};

table_ids! {
    /// A register or a tuple.
    pub(crate) struct RegId;
    /// A sub-register index.
    pub(crate) struct IndexId;
    pub(crate) struct ClassId;
}

#[derive(Default)]
pub(crate) struct Registers<'a> {
    pub(crate) regs: IdVec<RegId, Register<'a>>,
    /// In byte order of their names.
    pub(super) by_name: Vec<RegId>,
    pub(crate) indices: Indices<'a>,
    pub(crate) sub_regs: SubRegs,
    /// Written and inferred.
    pub(crate) classes: IdVec<ClassId, Class<'a>>,
    pub(super) units: Units,
    pub(super) masks: Vec<Mask<'a>>,
    pub(super) banks: Vec<Bank<'a>>,
    pub(super) reg_ids: HashMap<Record<'a>, RegId>,
    pub(super) class_ids: HashMap<Record<'a>, ClassId>,
    /// If not, an error stopped some phase. Only `regs` and the written classes that had no error
    /// can then be relied on.
    pub(crate) is_complete: bool,
}

/// A register or a tuple.
pub(crate) struct Register<'a> {
    pub(crate) name: Cow<'a, str>,
    /// Its def, or that of the `RegisterTuples` that made it.
    pub(crate) origin: Record<'a>,
    pub(crate) is_tuple: bool,
    pub(super) asm_name: &'a str,
    pub(super) encoding: u32,
    pub(super) is_constant: bool,
    is_artificial: bool,
    is_covered_by_sub_regs: bool,
    position_order: i64,
    /// The sub-registers that it lists itself.
    pub(crate) parts: Vec<SubReg>,
    aliases: Vec<RegId>,
}

pub(crate) struct Bank<'a> {
    pub(super) record: Record<'a>,
    /// Its name in MIR.
    pub(super) label: &'a str,
    pub(super) classes: Vec<Record<'a>>,
}

impl<'a> Registers<'a> {
    pub(super) fn read(reader: &mut Reader<'a>, modes: &Modes<'a>, release: Release) -> Self {
        let mut registers = Self { banks: banks(reader), ..Self::default() };
        registers.is_complete = registers.run_phases(reader, modes, release).is_some();
        let written =
            registers.classes.entries().filter_map(|(id, class)| Some((class.record?, id)));
        registers.class_ids = written.collect();
        registers
    }

    /// The class of a `RegisterClass` def, unless it had an error.
    pub(crate) fn class(&self, def: Record<'a>) -> Option<&Class<'a>> {
        Some(&self.classes[*self.class_ids.get(&def)?])
    }

    /// `None` after an error. Each phase runs if those that it builds on had none.
    fn run_phases(
        &mut self,
        reader: &mut Reader<'a>,
        modes: &Modes<'a>,
        release: Release,
    ) -> Option<()> {
        let errors = reader.error_count();
        self.indices = Indices::read(reader, modes);
        let Numbered { regs, reg_ids, tuple_sets } = numbering::read(reader, &self.indices)?;
        (self.regs, self.reg_ids) = (regs, reg_ids);
        self.by_name = numbering::by_name(reader, &self.regs);
        let registers_are_sound = reader.error_count() == errors;

        let mut sets = Sets::new(&self.reg_ids, tuple_sets);
        self.classes = classes::read(reader, &mut sets, modes);
        self.masks = masks::read(reader, &mut sets);
        drop(sets);
        if !registers_are_sound {
            return None;
        }
        self.sub_regs = SubRegs::infer(reader, &self.regs, &mut self.indices)?;
        if reader.error_count() > errors {
            return None;
        }

        self.classes = inference::complete(reader, self, release)?;
        // Only now, since the names of inferred classes depend on what was known until here.
        self.sub_regs.complete_compositions(&mut self.indices);
        self.units = Units::find(reader, &self.regs, &self.sub_regs)?;
        masks::find_preserved(&mut self.masks, &self.regs, &self.sub_regs);
        Some(())
    }
}

fn banks<'a>(reader: &mut Reader<'a>) -> Vec<Bank<'a>> {
    let defs = reader.all("RegisterBank");
    let bank = |record| Bank {
        record,
        label: reader.text(record, "Name"),
        classes: reader.defs(record, "RegisterClasses", "RegisterClass"),
    };
    defs.into_iter().map(bank).collect()
}

/// Takes the name for an inferred class or index, with a number after it if another has it. The
/// written ones keep theirs, since they are taken first.
fn claim_name(taken: &mut HashSet<String>, wanted: &str) -> String {
    let mut name = String::from(wanted);
    let mut number = 1;
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{wanted}_{number}");
    }
    name
}
