//! The descriptors as JSON, schema 1, with one item to a line. docs/json.md lists the fields.

use alloc::format;
use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{
    HwMode, InstrDesc, InstrFlag, MappingDesc, OperandDesc, OperandFlag, PhysReg, RegBankDesc,
    RegClass, RegClassDesc, RegDesc, RegMaskDesc, SubRegIndexDesc, Target,
};
use crate::util::sort;

const SCHEMA: u32 = 1;

impl Target {
    /// Writes every descriptor as JSON, as `tdgen describe --json` does. Needs the feature `json`.
    ///
    /// # Errors
    /// Those of `out`, which need not be buffered.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        write(self, &[], &mut out)
    }
}

/// Streams the descriptors: all, or with `names` only those items. It does its own buffering.
pub(crate) fn write(target: &Target, names: &[&str], out: &mut dyn Write) -> io::Result<()> {
    write_with(target, names, &[], out)
}

/// The same, with `further` members at the end.
pub(crate) fn write_with(
    target: &Target,
    names: &[&str],
    further: &[(&str, serde_json::Value)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write!(out, "{{\n  \"schema\": {SCHEMA},\n  \"target\": ")?;
    serde_json::to_writer(&mut out, target.name())?;
    out.write_all(b",\n  \"hw_modes\": ")?;
    // `DefaultMode` comes first, and goes without saying.
    let modes = target.hw_modes().skip(1).map(|mode| target.hw_mode_name(mode));
    serde_json::to_writer(&mut out, &List(modes))?;

    let mut names = names.to_vec();
    sort::by(&mut names, Ord::cmp);
    let is_wanted = |name: &str| names.is_empty() || names.binary_search(&name).is_ok();
    macro_rules! sections {
        ($($key:literal: $all:ident,)*) => {$(
            let wanted = target.$all().filter(|it| is_wanted(it.name()));
            section(&mut out, $key, wanted.map(|item| Item(target, item)))?;
        )*};
    }
    sections! {
        "instructions": instrs,
        "registers": regs,
        "register_classes": classes,
        "sub_reg_indices": sub_reg_indices,
        "reg_masks": masks,
        "mappings": mappings,
        "register_banks": banks,
    }
    for (key, value) in further {
        write!(out, ",\n  \"{key}\": {value}")?;
    }
    out.write_all(b"\n}\n")?;
    out.flush()
}

fn section(
    out: &mut BufWriter<&mut dyn Write>,
    key: &str,
    items: impl Iterator<Item = impl Serialize>,
) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    let mut is_empty = true;
    for item in items {
        out.write_all(if is_empty { b"\n    " } else { b",\n    " })?;
        serde_json::to_writer(&mut *out, &item)?;
        is_empty = false;
    }
    out.write_all(if is_empty { b"]" } else { b"\n  ]" })
}

/// A descriptor, with the target that names what it refers to.
struct Item<'a, T>(&'a Target, T);

/// An array of what an iterator yields.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// An object of the pairs that an iterator yields.
struct Map<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// Makes each descriptor an object with these fields, in this order.
macro_rules! objects {
    ($($view:ident($target:pat, $it:ident) { $($key:literal: $value:expr,)* })*) => {$(
        impl Serialize for Item<'_, $view<'_>> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let &Item($target, $it) = self;
                let mut object = serializer.serialize_map(None)?;
                $(object.serialize_entry($key, &$value)?;)*
                object.end()
            }
        }
    )*};
}

objects! {
    InstrDesc(target, instr) {
        "name": instr.name(),
        "opcode": instr.opcode().index(),
        "size": instr.size(),
        "num_defs": instr.num_defs(),
        "flags": List(InstrFlag::names_of(instr.flags())),
        "ts_flags": format!("{:#x}", instr.ts_flags()),
        "implicit_uses": regs(target, instr.implicit_uses()),
        "implicit_defs": regs(target, instr.implicit_defs()),
        "operands": List(instr.operands().map(|operand| Item(target, operand))),
        "asm_string": instr.asm_string(),
    }
    OperandDesc(target, operand) {
        "name": format_args!("{operand}"),
        "reg_class": operand.reg_class().map(|class| target.class(class).name()),
        "pointer_kind": operand.pointer_kind(),
        "type": operand.operand_type(),
        "flags": List(OPERAND_FLAGS.iter().filter(|it| operand.has(it.0)).map(|it| it.1)),
        "tied_to": operand.tied_to().filter(|_| !operand.is_def()),
        "early_clobber": operand.is_early_clobber(),
        "reg_class_by_hw_mode": operand.has(OperandFlag::ClassByHwMode).then(|| {
            Map(target.hw_modes().map(|mode| {
                let class = operand.reg_class_in(mode).map(|class| target.class(class).name());
                (target.hw_mode_name(mode), class)
            }))
        }),
    }
    RegDesc(target, reg) {
        "name": reg.name(),
        "number": reg.id().index(),
        "encoding": reg.encoding(),
        "constant": reg.is_constant(),
        "sub_regs": Map(reg.sub_regs().map(|(index, sub)| {
            (target.sub_reg_index(index).name(), target.reg(sub).name())
        })),
        "units": List(reg.units()),
        "asm_name": reg.asm_name(),
    }
    RegClassDesc(target, class) {
        "name": class.name(),
        "id": class.id().index(),
        "members": regs(target, class.members()),
        "allocatable": class.is_allocatable(),
        "sub_classes": classes(target, class.sub_classes()),
        "size": class.size(),
        "spill_size": class.spill_size(),
        "spill_alignment": class.spill_alignment(),
        "by_hw_mode": by_hw_mode(target, |mode| [
            ("size", class.size_in(mode)),
            ("spill_size", class.spill_size_in(mode)),
            ("spill_alignment", class.spill_alignment_in(mode)),
        ]),
    }
    SubRegIndexDesc(target, index) {
        "name": index.name(),
        "number": index.id().index(),
        "offset": index.offset(),
        "size": index.size(),
        "by_hw_mode": by_hw_mode(target, |mode| [
            ("offset", index.offset_in(mode)),
            ("size", index.size_in(mode)),
        ]),
    }
    RegMaskDesc(target, mask) {
        "name": mask.name(),
        "saved": regs(target, mask.saved()),
        "preserved": regs(target, mask.preserved()),
    }
    MappingDesc(target, mapping) {
        "name": mapping.name(),
        "columns": List(mapping.columns()),
        "rows": Map(mapping.keys().map(|key| {
            let cell = move |column| Some(target.instr(mapping.get(key, column)?).name());
            (target.instr(key).name(), List((0..mapping.columns().len()).map(cell)))
        })),
    }
    RegBankDesc(target, bank) {
        "name": bank.name(),
        "label": bank.label(),
        "classes": classes(target, bank.classes()),
    }
}

const OPERAND_FLAGS: [(OperandFlag, &str); 5] = [
    (OperandFlag::PointerClass, "lookup_ptr_reg_class"),
    (OperandFlag::Predicate, "predicate"),
    (OperandFlag::OptionalDef, "optional_def"),
    (OperandFlag::BranchTarget, "branch_target"),
    (OperandFlag::ClassByHwMode, "lookup_reg_class_by_hw_mode"),
];

fn regs(target: &Target, ids: impl Iterator<Item = PhysReg> + Clone) -> impl Serialize {
    List(ids.map(move |id| target.reg(id).name()))
}

fn classes(target: &Target, ids: impl Iterator<Item = RegClass> + Clone) -> impl Serialize {
    List(ids.map(move |id| target.class(id).name()))
}

/// The fields in full, for just those modes where they differ from the default mode's.
fn by_hw_mode<T: Serialize + Clone + PartialEq, const N: usize>(
    target: &Target,
    fields: impl Fn(HwMode) -> [(&'static str, T); N] + Copy,
) -> impl Serialize {
    let differing = target.hw_modes().filter(move |&mode| fields(mode) != fields(HwMode::DEFAULT));
    Map(differing.map(move |mode| (target.hw_mode_name(mode), Map(fields(mode).into_iter()))))
}
