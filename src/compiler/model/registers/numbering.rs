//! Reads the registers, makes the tuples, and gives all of them their numbers.

use alloc::{borrow::Cow, format, vec::Vec};

use super::{
    Indices, MOST_REGISTERS, Reg,
    sets::{Set, Sets, Tuple},
};
use crate::{
    compiler::model::{
        codes::{BAD_FIELD, BAD_SUB_REGISTERS, DUPLICATE_REGISTER, TOO_MANY_REGISTERS},
        memo::Memo,
        order,
        reader::{Reader, as_amount},
    },
    diag::Diagnostic,
    lang::{Record, Value},
};

/// Tuples of tuples double the length of a name at each level.
const LONGEST_TUPLE_NAME: usize = 2048;

/// The registers by number, and what each register or `RegisterTuples` def stands for.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    indices: &Indices<'a>,
) -> Option<(Vec<Reg<'a>>, Memo<Set>)> {
    let records = reader.records;
    let defs = records.defs_as_defined(records.class("Register"));
    if let Some(&extra) = defs.get(MOST_REGISTERS) {
        let message = format!("there are more than {MOST_REGISTERS} registers");
        reader.report(extra, || Diagnostic::new(TOO_MANY_REGISTERS, message).at(extra.span()));
        return None;
    }

    // Until they are sorted, registers are numbered as they arise.
    let mut named = Memo::default();
    for (&def, number) in defs.iter().zip(0..) {
        named.set(def, Set::from([number]));
    }
    let mut sets = Sets::new(reader, named, defs.len());
    // LLVM numbers X86's tuples among its registers, and knows that target by this class.
    let mixes_tuples_in = defs.first().is_some_and(|def| def.is_a(records.class("X86Reg")));
    let mut groups = Memo::default();
    for (origin, group) in sets.reader.all("RegisterTuples").into_iter().zip(1..) {
        sets.elements(origin);
        groups.set(origin, if mixes_tuples_in { 0 } else { group });
    }
    let Sets { named, tuples, .. } = sets;
    let mut regs: Vec<_> = defs.iter().map(|&def| written(reader, def, indices, &named)).collect();
    for same_origin in tuples.chunk_by(|left, right| left.origin == right.origin) {
        add_tuples(reader, same_origin, indices, &mut regs)?;
    }

    let key = |reg: &Reg<'a>| sort_key(if reg.is_tuple { *groups.at(reg.origin) } else { 0 }, reg);
    let keys: Vec<Vec<u8>> = regs.iter().map(key).collect();
    let positions = order::of_bytes(&keys.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let numbers = order::ranks(&positions);
    let named = named.map(|set| set.iter().map(|&old| numbers[old as usize]).collect());
    for reg in &mut regs {
        reg.parts.iter_mut().for_each(|(_, part)| *part = numbers[*part as usize]);
        reg.aliases.iter_mut().for_each(|alias| *alias = numbers[*alias as usize]);
    }
    Some((order::apply(regs, &positions), named))
}

fn written<'a>(
    reader: &mut Reader<'a>,
    def: Record<'a>,
    indices: &Indices<'a>,
    named: &Memo<Set>,
) -> Reg<'a> {
    let mut numbers = |field| -> Vec<u32> {
        reader.defs(def, field, "Register").iter().map(|&reg| named.at(reg)[0]).collect()
    };
    let (parts, aliases) = (numbers("SubRegs"), numbers("Aliases"));
    let part_indices = part_indices(reader, def, indices, parts.len());
    Reg {
        name: Cow::Borrowed(def.name()),
        origin: def,
        is_tuple: false,
        asm_name: reader.text(def, "AsmName"),
        encoding: reader.read(def, "HWEncoding", "at most 32 bits", encoding).unwrap_or(0),
        is_constant: reader.bit(def, "isConstant"),
        is_artificial: reader.bit(def, "isArtificial"),
        is_covered: reader.bit(def, "CoveredBySubRegs"),
        position_order: reader.int(def, "PositionOrder"),
        parts: part_indices.into_iter().zip(parts).collect(),
        aliases,
    }
}

fn encoding(value: Value<'_>) -> Option<u32> {
    let Some(bits) = value.as_bits() else { return as_amount(value) };
    let mut ones = bits.zip(0..).filter(|&(bit, _)| bit == Some(true));
    ones.try_fold(0, |number, (_, at)| Some(number | 1u32.checked_shl(at)?))
}

/// `SubRegIndices`, which must have a different index for each of `count` parts.
fn part_indices<'a>(
    reader: &mut Reader<'a>,
    def: Record<'a>,
    indices: &Indices<'a>,
    count: usize,
) -> Vec<u32> {
    let listed = reader.defs(def, "SubRegIndices", "SubRegIndex");
    let numbers: Vec<u32> = listed.iter().map(|&index| indices.number(index)).collect();
    let mut sorted = numbers.clone();
    sorted.sort_unstable();
    if listed.len() != count {
        reader.report(def, || {
            let field = if listed.is_empty() { "SubRegs" } else { "SubRegIndices" };
            let message = format!(
                "`{}` lists {count} in `SubRegs` but {} in `SubRegIndices`",
                def.name(),
                listed.len()
            );
            Diagnostic::new(BAD_SUB_REGISTERS, message)
                .at(def.locate_field(def.records().name(field)))
                .help("give one index for each sub-register, in the same order")
        });
    } else if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        let index = &indices.all[pair[0] as usize].name;
        let message = format!("`{}` uses the index `{index}` for two sub-registers", def.name());
        reader.reject(def, "SubRegIndices", BAD_SUB_REGISTERS, message);
    }
    numbers
}

/// Appends the tuples of one `RegisterTuples`. Each takes after its first part.
fn add_tuples<'a>(
    reader: &mut Reader<'a>,
    tuples: &[Tuple<'a>],
    indices: &Indices<'a>,
    regs: &mut Vec<Reg<'a>>,
) -> Option<()> {
    let origin = tuples[0].origin;
    let part_indices = part_indices(reader, origin, indices, tuples[0].parts.len());
    let asm_names = reader.texts(origin, "RegAsmNames");
    if (1..tuples.len()).contains(&asm_names.len()) {
        let (name, count, names) = (origin.name(), tuples.len(), asm_names.len());
        let message = format!("`{name}` makes {count} tuples, but `RegAsmNames` has only {names}");
        reader.reject(origin, "RegAsmNames", BAD_FIELD, message);
    }
    for tuple in tuples {
        let names: Vec<&str> = tuple.parts.iter().map(|&part| &*regs[part as usize].name).collect();
        if names.iter().map(|name| name.len()).sum::<usize>() > LONGEST_TUPLE_NAME {
            let message = format!("a tuple's name is longer than {LONGEST_TUPLE_NAME} bytes");
            reader.reject(origin, "SubRegs", TOO_MANY_REGISTERS, message);
            return None;
        }
        regs.push(Reg {
            name: Cow::Owned(names.join("_")),
            origin,
            is_tuple: true,
            asm_name: asm_names.get(tuple.position).copied().unwrap_or(""),
            is_covered: true,
            parts: part_indices.iter().copied().zip(tuple.parts.iter().copied()).collect(),
            aliases: Vec::new(),
            ..regs[tuple.parts[0] as usize]
        });
    }
    Some(())
}

/// The registers in byte order of their names, which must differ.
pub(super) fn by_name<'a>(reader: &mut Reader<'a>, regs: &[Reg<'a>]) -> Vec<u32> {
    let sorted = order::of_bytes(&regs.iter().map(|reg| reg.name.as_bytes()).collect::<Vec<_>>());
    for pair in sorted.windows(2) {
        let (earlier, reg) = (&regs[pair[0] as usize], &regs[pair[1] as usize]);
        if earlier.name == reg.name {
            reader.report(reg.origin, || {
                let message =
                    format!("`{}` makes a second register named `{}`", reg.origin.name(), reg.name);
                Diagnostic::new(DUPLICATE_REGISTER, message)
                    .at(reg.origin.span())
                    .label(earlier.origin.span(), "the other comes from here")
                    .help("a tuple is named after its parts, so make each tuple only once")
            });
        }
    }
    sorted
}

/// Bytes that sort as registers do. The written ones are a group, and so are the tuples of each
/// `RegisterTuples`. Within a group they go by `PositionOrder`; then, with names cut into runs of
/// digits and of other characters, by the number of runs, by the text runs, and by the numbers.
fn sort_key(group: u32, reg: &Reg<'_>) -> Vec<u8> {
    let runs = || reg.name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut key = Vec::with_capacity(16 + 2 * reg.name.len());
    key.extend_from_slice(&group.to_be_bytes());
    key.extend_from_slice(&(reg.position_order ^ i64::MIN).to_be_bytes());
    key.extend_from_slice(&(runs().count() as u32).to_be_bytes());
    for run in runs().filter(|run| !run[0].is_ascii_digit()) {
        key.extend_from_slice(run);
        key.push(0);
    }
    for run in runs().filter(|run| run[0].is_ascii_digit()) {
        key.push(run.len().min(255) as u8);
        key.extend_from_slice(run);
    }
    key
}
