//! Reads the registers, makes the tuples, and gives all of them their numbers.

use alloc::{borrow::Cow, format, vec::Vec};

use super::{
    IndexId, Indices, RegId, Register, SubReg,
    limits::{LONGEST_TUPLE_NAME, MOST_REGISTERS},
    sets::{NamedSets, Sets, Tuples},
};
use crate::{
    compiler::model::{
        codes::{BAD_FIELD, BAD_SUB_REGISTERS, DUPLICATE_REGISTER, TOO_MANY_REGISTERS},
        order,
        place::Place,
        reader::{Reader, as_amount, is_a},
    },
    diag::Diagnostic,
    lang::{Record, Value},
    util::{
        hash::HashMap,
        ids::{IdVec, TableId},
        sort,
    },
};

pub(super) struct Numbered<'a> {
    pub(super) regs: IdVec<RegId, Register<'a>>,
    /// By `Register` def.
    pub(super) reg_ids: HashMap<Record<'a>, RegId>,
    /// What each `RegisterTuples` stands for, and each set that one of them uses.
    pub(super) tuple_sets: NamedSets<'a>,
}

/// `None` after an error that leaves no registers.
pub(super) fn read<'a>(reader: &mut Reader<'a>, indices: &Indices<'a>) -> Option<Numbered<'a>> {
    let defs = reader.all_as_defined("Register");
    if let Some(&extra) = defs.get(MOST_REGISTERS) {
        let message = format!("there are more than {MOST_REGISTERS} registers");
        reader.report(extra, || Diagnostic::new(TOO_MANY_REGISTERS, message).at(extra.span()));
        return None;
    }

    // A tuple's number depends on its name, and so on its parts. Until all have been made,
    // registers are numbered as they arise.
    let reg_ids: HashMap<_, _> =
        defs.iter().enumerate().map(|(at, &def)| (def, RegId::from_index(at))).collect();
    let mut regs: IdVec<_, _> =
        defs.iter().map(|&def| written(reader, def, indices, &reg_ids)).collect();
    let tuple_defs = reader.all("RegisterTuples");
    let mut sets = Sets::new(&reg_ids, NamedSets::default());
    for &def in &tuple_defs {
        sets.elements(reader, def);
    }
    let (tuple_sets, made) = sets.finish();
    for tuples in made {
        add_tuples(reader, &tuples, indices, &mut regs)?;
    }

    // The tuples of each def follow all registers. LLVM makes an exception for X86, which it
    // knows by this class.
    let sorts_all_together = defs.first().is_some_and(|&def| is_a(def, "X86Reg"));
    let mut groups = HashMap::default();
    if !sorts_all_together {
        groups.extend(tuple_defs.into_iter().zip(1..));
    }
    let mut order: Vec<RegId> = regs.ids().collect();
    sort::by_key(&mut order, |&id| {
        let reg = &regs[id];
        SortKey::new(groups.get(&reg.origin).copied().filter(|_| reg.is_tuple).unwrap_or(0), reg)
    });
    Some(Numbered { regs, reg_ids, tuple_sets }.renumbered(&order))
}

impl Numbered<'_> {
    fn renumbered(mut self, order: &[RegId]) -> Self {
        let new_ids: IdVec<RegId, RegId> = order::new_ids(order);
        let renumber = |id: &mut RegId| *id = new_ids[*id];
        for reg in self.regs.iter_mut() {
            reg.parts.iter_mut().for_each(|part| renumber(&mut part.reg));
            reg.aliases.iter_mut().for_each(renumber);
        }
        self.reg_ids.values_mut().for_each(renumber);
        for set in self.tuple_sets.values_mut().flatten() {
            *set = set.iter().map(|&id| new_ids[id]).collect();
        }
        Self { regs: order::reordered(self.regs, order), ..self }
    }
}

/// LLVM's order of registers, as the order of these fields. A name is cut into runs of digits and
/// of other characters, so `SP` precedes `R0`, and `R31` precedes `R1R0`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey<'n> {
    /// 0 for the written registers, and another for the tuples of each `RegisterTuples`.
    group: usize,
    position_order: i64,
    run_count: usize,
    texts: Vec<&'n [u8]>,
    /// Each after its length, so that they compare as numbers, however long.
    numbers: Vec<(usize, &'n [u8])>,
}

impl<'n> SortKey<'n> {
    fn new(group: usize, reg: &'n Register<'_>) -> Self {
        let (mut texts, mut numbers) = (Vec::new(), Vec::new());
        for run in reg.name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            if run[0].is_ascii_digit() {
                numbers.push((run.len(), run));
            } else {
                texts.push(run);
            }
        }
        let run_count = texts.len() + numbers.len();
        Self { group, position_order: reg.position_order, run_count, texts, numbers }
    }
}

fn written<'a>(
    reader: &mut Reader<'a>,
    def: Record<'a>,
    indices: &Indices<'a>,
    reg_ids: &HashMap<Record<'a>, RegId>,
) -> Register<'a> {
    let [parts, aliases] = ["SubRegs", "Aliases"].map(|field| -> Vec<RegId> {
        reader.defs(def, field, "Register").iter().map(|reg| reg_ids[reg]).collect()
    });
    let part_indices = part_indices(reader, def, indices, parts.len());
    Register {
        name: Cow::Borrowed(def.name()),
        origin: def,
        is_tuple: false,
        asm_name: reader.assembly_text(def, "AsmName"),
        encoding: reader.read(def, "HWEncoding", "at most 32 bits", as_encoding).unwrap_or(0),
        is_constant: reader.bit(def, "isConstant"),
        is_artificial: reader.bit(def, "isArtificial"),
        is_covered_by_sub_regs: reader.bit(def, "CoveredBySubRegs"),
        position_order: reader.int(def, "PositionOrder"),
        parts: part_indices
            .into_iter()
            .zip(parts)
            .map(|(index, reg)| SubReg { index, reg })
            .collect(),
        aliases,
    }
}

/// As in LLVM, a bit that is unset counts as 0.
fn as_encoding(value: Value<'_>) -> Option<u32> {
    let Some(bits) = value.as_bits() else { return as_amount(value) };
    let mut encoding = 0;
    for (position, bit) in (0..).zip(bits) {
        if bit == Some(true) {
            encoding |= 1_u32.checked_shl(position)?;
        }
    }
    Some(encoding)
}

/// `SubRegIndices`, which must have a different index for each of `count` parts.
fn part_indices<'a>(
    reader: &mut Reader<'a>,
    def: Record<'a>,
    indices: &Indices<'a>,
    count: usize,
) -> Vec<IndexId> {
    let listed = indices.read_list(reader, def, "SubRegIndices");
    let mut sorted = listed.clone();
    sort::ids(&mut sorted);
    if listed.len() != count {
        reader.report(def, || {
            let (name, listed) = (def.name(), listed.len());
            let message =
                format!("`{name}` lists {count} in `SubRegs` but {listed} in `SubRegIndices`");
            let field = if listed == 0 { "SubRegs" } else { "SubRegIndices" };
            Diagnostic::new(BAD_SUB_REGISTERS, message)
                .at(Place::Field(field).locate(def))
                .help("give one index for each sub-register, in the same order")
        });
    } else if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        let index = &indices.all[pair[0]].name;
        let message = format!("`{}` uses the index `{index}` for two sub-registers", def.name());
        reader.reject(def, "SubRegIndices", BAD_SUB_REGISTERS, message);
    }
    listed
}

/// Appends the tuples of one `RegisterTuples`. Each takes after its first part.
fn add_tuples<'a>(
    reader: &mut Reader<'a>,
    tuples: &Tuples<'a>,
    indices: &Indices<'a>,
    regs: &mut IdVec<RegId, Register<'a>>,
) -> Option<()> {
    let Tuples { origin, first, count, ref lists } = *tuples;
    debug_assert!(first == regs.next_id(), "tuples are added in the order in which they were made");
    if count == 0 {
        return Some(());
    }
    let part_indices = part_indices(reader, origin, indices, lists.len());
    let asm_names = reader.texts(origin, "RegAsmNames");
    if !asm_names.is_empty() && asm_names.len() < count {
        let (name, names) = (origin.name(), asm_names.len());
        let message = format!("`{name}` makes {count} tuples, but `RegAsmNames` has only {names}");
        reader.reject(origin, "RegAsmNames", BAD_FIELD, message);
    }
    for position in 0..count {
        let parts = lists.iter().map(|list| list[position]);
        let names: Vec<&str> = parts.clone().map(|part| &*regs[part].name).collect();
        if names.iter().map(|name| name.len()).sum::<usize>() > LONGEST_TUPLE_NAME {
            let message = format!("a tuple's name is longer than {LONGEST_TUPLE_NAME} bytes");
            reader.reject(origin, "SubRegs", TOO_MANY_REGISTERS, message);
            return None;
        }
        regs.push(Register {
            name: Cow::Owned(names.join("_")),
            origin,
            is_tuple: true,
            asm_name: asm_names.get(position).copied().unwrap_or(""),
            is_covered_by_sub_regs: true,
            parts: part_indices
                .iter()
                .zip(parts)
                .map(|(&index, reg)| SubReg { index, reg })
                .collect(),
            aliases: Vec::new(),
            ..regs[lists[0][position]]
        });
    }
    Some(())
}

/// The registers in byte order of their names, which must differ.
pub(super) fn by_name<'a>(
    reader: &mut Reader<'a>,
    regs: &IdVec<RegId, Register<'a>>,
) -> Vec<RegId> {
    let mut sorted: Vec<(&str, RegId)> = regs.entries().map(|(id, reg)| (&*reg.name, id)).collect();
    sort::by_text(&mut sorted, |&(name, _)| name.as_bytes());
    for pair in sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let (earlier, later) = (&regs[pair[0].1], &regs[pair[1].1]);
        reader.report(later.origin, || {
            let (origin, name) = (later.origin.name(), &later.name);
            Diagnostic::new(
                DUPLICATE_REGISTER,
                format!("`{origin}` makes a second register named `{name}`"),
            )
            .at(later.origin.span())
            .label(earlier.origin.span(), "the other comes from here")
            .help("a tuple is named after its parts, so make each tuple only once")
        });
    }
    sorted.into_iter().map(|(_, id)| id).collect()
}
