//! The written register classes and their sizes.

use alloc::{borrow::Cow, format, vec, vec::Vec};

use super::sets::Sets;
use crate::{
    compiler::model::{codes::BAD_FIELD, memo::Memo, modes::Modes, reader::Reader},
    lang::{Name, Record, Records},
};

pub(crate) struct Class<'a> {
    pub(crate) name: Cow<'a, str>,
    /// `None` if it was inferred.
    pub(crate) record: Option<Record<'a>>,
    /// In allocation order.
    pub(crate) members: Vec<u32>,
    /// The members, rising.
    pub(crate) sorted: Vec<u32>,
    /// By hardware mode.
    pub(crate) sizes: Vec<Sizes>,
    pub(crate) is_allocatable: bool,
    /// Rising, with the class itself.
    pub(crate) sub_classes: Vec<u32>,
}

/// In bits.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    pub(crate) register: u32,
    pub(crate) spill: u32,
    pub(crate) alignment: u32,
}

impl Class<'_> {
    #[inline]
    pub(crate) fn contains(&self, reg: u32) -> bool {
        self.sorted.binary_search(&reg).is_ok()
    }

    /// Bytes that sort as ids do: by rising sizes, by falling number of members, and by name.
    pub(super) fn sort_key(&self) -> Vec<u8> {
        let Sizes { register, spill, alignment } = self.sizes[0];
        let mut key = Vec::new();
        for word in [register, spill, alignment, !(self.sorted.len() as u32)] {
            key.extend_from_slice(&word.to_be_bytes());
        }
        key.extend_from_slice(self.name.as_bytes());
        key
    }

    /// Whether some register is in both classes.
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.sorted.iter().any(|&reg| other.contains(reg))
    }
}

impl Sizes {
    /// Whether a class of these sizes may be a sub-class of one with the sizes `outer`.
    pub(super) fn suit(self, outer: Self) -> bool {
        self.register >= outer.register
            && self.spill >= outer.spill
            && self.alignment.checked_rem(outer.alignment) == Some(0)
    }
}

/// The written classes, in natural order.
pub(super) fn read<'a>(sets: &mut Sets<'a, '_>, modes: &Modes<'a>) -> Vec<Class<'a>> {
    let defs = sets.reader.all("RegisterClass");
    let machine_types = MachineTypes::read(sets.reader.records);
    let class = |def: Record<'a>| {
        let members = sets.elements(def).to_vec();
        let mut sorted = members.clone();
        sorted.sort_unstable();
        let reader = &mut *sets.reader;
        Class {
            name: Cow::Borrowed(def.name()),
            record: Some(def),
            members,
            sorted,
            sizes: sizes(reader, def, modes, &machine_types),
            is_allocatable: reader.read(def, "isAllocatable", "0 or 1", |bit| bit.as_bit())
                != Some(false),
            sub_classes: Vec::new(),
        }
    };
    defs.into_iter().map(class).collect()
}

fn sizes<'a>(
    reader: &mut Reader<'a>,
    def: Record<'a>,
    modes: &Modes<'a>,
    machine_types: &MachineTypes<'a>,
) -> Vec<Sizes> {
    let types = match reader.defs(def, "RegTypes", "ValueType").first() {
        Some(&first) if first.is_a(reader.records.class("HwModeSelect")) => {
            modes.select(reader, first, "ValueType")
        }
        Some(&first) => vec![Some(first); modes.count()],
        None => {
            let message = format!("`{}` must have at least one value type", def.name());
            reader.reject(def, "RegTypes", BAD_FIELD, message);
            vec![None; modes.count()]
        }
    };
    let infos = modes.select_by_field(reader, def, "RegInfos", "RegInfo");
    let sizes = |(info, first_type): (Option<Record<'a>>, Option<Record<'a>>)| match info {
        Some(info) => Sizes {
            register: reader.amount(info, "RegSize"),
            spill: reader.amount(info, "SpillSize"),
            alignment: reader.amount(info, "SpillAlignment"),
        },
        None => {
            let size = match (reader.amount(def, "Size"), first_type) {
                (0, Some(first_type)) => reader.amount(machine_types.of(first_type), "Size"),
                (size, _) => size,
            };
            Sizes { register: size, spill: size, alignment: reader.amount(def, "Alignment") }
        }
    };
    infos.into_iter().zip(types).map(sizes).collect()
}

/// In LLVM's `Target.td`, a `ValueType` stands for the machine type that its `Value`, or since
/// release 22 its `LLVMName`, identifies, and has the width of that type's own def. SPIR-V has a
/// vector of two pointers that is thus 64 bits wide.
struct MachineTypes<'a> {
    identity: [Name; 2],
    first_defs: Memo<Record<'a>>,
}

impl<'a> MachineTypes<'a> {
    fn read(records: &'a Records) -> Self {
        let identity = ["Value", "LLVMName"].map(|field| records.name(field));
        let mut types = Self { identity, first_defs: Memo::default() };
        for def in records.defs_as_defined(records.class("ValueType")) {
            if let Some(id) = types.id(def) {
                types.first_defs.get_or_make(id, || def);
            }
        }
        types
    }

    fn id(&self, def: Record<'a>) -> Option<u32> {
        Some(self.identity.iter().find_map(|&field| def.get(field))?.id())
    }

    fn of(&self, def: Record<'a>) -> Record<'a> {
        self.id(def).map_or(def, |id| *self.first_defs.at(id))
    }
}
