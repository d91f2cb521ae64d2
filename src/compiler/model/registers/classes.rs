//! The written register classes and their sizes.

use alloc::{borrow::Cow, format, vec::Vec};

use super::{ClassId, RegId, sets::Sets};
use crate::{
    compiler::model::{
        codes::BAD_FIELD,
        modes::{ByMode, Modes},
        reader::{Reader, is_a},
    },
    desc::HwMode,
    lang::{Name, Record},
    util::{hash::HashMap, ids::IdVec, sort},
};

#[derive(Clone)]
pub(crate) struct Class<'a> {
    pub(crate) name: Cow<'a, str>,
    /// `None` if it was inferred.
    pub(crate) record: Option<Record<'a>>,
    /// Rising.
    pub(crate) members: Vec<RegId>,
    /// The same, in the order in which to allocate them.
    pub(crate) allocation_order: Vec<RegId>,
    pub(crate) sizes: ByMode<Sizes>,
    pub(crate) is_allocatable: bool,
    /// Rising, with the class itself.
    pub(crate) sub_classes: Vec<ClassId>,
}

/// In bits. The fields are in the order by which classes are numbered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sizes {
    pub(crate) register: u32,
    pub(crate) spill: u32,
    pub(crate) spill_alignment: u32,
}

impl Class<'_> {
    #[inline]
    pub(super) fn contains(&self, reg: RegId) -> bool {
        self.members.binary_search(&reg).is_ok()
    }

    /// Whether some register is in both classes.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let is_smaller = self.members.len() <= other.members.len();
        let (smaller, larger) = if is_smaller { (self, other) } else { (other, self) };
        smaller.members.iter().any(|&reg| larger.contains(reg))
    }

    /// As in LLVM, inference, numbers and sub-classes consult the default mode alone.
    pub(super) fn default_sizes(&self) -> Sizes {
        self.sizes[HwMode::DEFAULT]
    }
}

/// The written classes, in natural order, less those that have an error.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    sets: &mut Sets<'a, '_>,
    modes: &Modes<'a>,
) -> IdVec<ClassId, Class<'a>> {
    let machine_types = MachineTypes::read(reader);
    let mut classes = IdVec::default();
    for def in reader.all("RegisterClass") {
        let errors = reader.error_count();
        let elements = sets.elements(reader, def);
        let sizes = sizes(reader, def, modes, &machine_types);
        let is_allocatable = reader.bit_or(def, "isAllocatable", true);
        let Some(elements) = elements.filter(|_| reader.error_count() == errors) else { continue };
        let mut members = elements.to_vec();
        sort::ids(&mut members);
        classes.push(Class {
            name: Cow::Borrowed(def.name()),
            record: Some(def),
            members,
            allocation_order: elements.to_vec(),
            sizes,
            is_allocatable,
            sub_classes: Vec::new(),
        });
    }
    classes
}

/// From `RegInfos`, or else `Size`, or else the width of the first value type.
fn sizes<'a>(
    reader: &mut Reader<'a>,
    def: Record<'a>,
    modes: &Modes<'a>,
    machine_types: &MachineTypes<'a>,
) -> ByMode<Sizes> {
    let first_types = match reader.defs(def, "RegTypes", "ValueType").first() {
        Some(&first) if is_a(first, "HwModeSelect") => modes.select(reader, first, "ValueType"),
        Some(&first) => modes.each(Some(first)),
        None => {
            let message = format!("`{}` must have at least one value type", def.name());
            reader.reject(def, "RegTypes", BAD_FIELD, message);
            modes.each(None)
        }
    };
    let infos = modes.select_by_field(reader, def, "RegInfos", "RegInfo");
    let sizes_in = |mode: HwMode| match infos[mode] {
        Some(info) => Sizes {
            register: reader.amount(info, "RegSize"),
            spill: reader.amount(info, "SpillSize"),
            spill_alignment: reader.amount(info, "SpillAlignment"),
        },
        None => {
            let size = match (reader.amount(def, "Size"), first_types[mode]) {
                (0, Some(first_type)) => reader.amount(machine_types.of(first_type), "Size"),
                (size, _) => size,
            };
            Sizes { register: size, spill: size, spill_alignment: reader.amount(def, "Alignment") }
        }
    };
    modes.ids().map(sizes_in).collect()
}

/// In LLVM's `Target.td`, a `ValueType` stands for the machine type that its `Value`, or since
/// release 22 its `LLVMName`, identifies, and has the width of that type's own def. SPIR-V has a
/// vector of two pointers that is thus 64 bits wide.
struct MachineTypes<'a> {
    identifying_fields: [Name; 2],
    /// By the id of the identifying value.
    first_defs: HashMap<u32, Record<'a>>,
}

impl<'a> MachineTypes<'a> {
    fn read(reader: &Reader<'a>) -> Self {
        let identifying_fields = ["Value", "LLVMName"].map(|field| reader.records.name(field));
        let mut types = Self { identifying_fields, first_defs: HashMap::default() };
        for def in reader.all_as_defined("ValueType") {
            if let Some(identity) = types.identity(def) {
                types.first_defs.entry(identity).or_insert(def);
            }
        }
        types
    }

    fn identity(&self, def: Record<'a>) -> Option<u32> {
        Some(self.identifying_fields.iter().find_map(|&field| def.get(field))?.id())
    }

    fn of(&self, def: Record<'a>) -> Record<'a> {
        self.identity(def).map_or(def, |identity| self.first_defs[&identity])
    }
}
