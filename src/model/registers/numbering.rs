//! Reads the registers, makes the tuples, and gives all of them their numbers.

use alloc::{borrow::Cow, format, vec, vec::Vec};

use super::{
    Indices, MOST_REGISTERS, Reg,
    sets::{Set, Sets, Tuple},
};
use crate::{
    diag::Diagnostic,
    hash::HashMap,
    lang::{Record, Value, natural_order},
    model::{
        codes::{BAD_FIELD, BAD_SUB_REGISTERS, DUPLICATE_REGISTER, TOO_MANY_REGISTERS},
        reader::{Reader, as_amount},
    },
};

/// Tuples of tuples double the length of a name at each level.
const LONGEST_TUPLE_NAME: usize = 2048;

/// The registers by number, and what each register or `RegisterTuples` def stands for.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    indices: &Indices<'a>,
) -> Option<(Vec<Reg<'a>>, HashMap<Record<'a>, Set>)> {
    let records = reader.records;
    let defs = records.defs_as_defined(records.class("Register"));
    if let Some(&extra) = defs.get(MOST_REGISTERS) {
        let message = format!("there are more than {MOST_REGISTERS} registers");
        reader.report(extra, || Diagnostic::new(TOO_MANY_REGISTERS, message).at(extra.span()));
        return None;
    }

    // Until they are sorted, registers are numbered as they arise.
    let named = defs.iter().zip(0..).map(|(&def, number)| (def, Set::from([number]))).collect();
    let mut sets = Sets::new(reader, named, defs.len());
    for origin in sets.reader.all("RegisterTuples") {
        sets.elements(origin);
    }
    let Sets { mut named, tuples, .. } = sets;
    let mut regs: Vec<_> = defs.iter().map(|&def| written(reader, def, indices, &named)).collect();
    let mut groups: Vec<Vec<u32>> = vec![(0..defs.len() as u32).collect()];
    for same_origin in tuples.chunk_by(|left, right| left.origin == right.origin) {
        groups.push((regs.len() as u32..).take(same_origin.len()).collect());
        add_tuples(reader, same_origin, indices, &mut regs)?;
    }
    let origin = |group: &[u32]| regs[group[0] as usize].origin.name();
    groups[1..].sort_by(|left, right| natural_order(origin(left), origin(right)));
    reject_duplicates(reader, &regs);

    // LLVM numbers X86's tuples among its registers, and knows that target by this class.
    if defs.first().is_some_and(|def| def.is_a(records.class("X86Reg"))) {
        groups = vec![groups.concat()];
    }
    for group in &mut groups {
        sort(group, &regs);
    }
    let mut numbers = vec![0; regs.len()];
    groups.iter().flatten().zip(0..).for_each(|(&old, new)| numbers[old as usize] = new);
    for set in named.values_mut() {
        *set = set.iter().map(|&old| numbers[old as usize]).collect();
    }
    let mut sorted: Vec<Option<Reg<'a>>> = regs.iter().map(|_| None).collect();
    for (mut reg, &number) in regs.into_iter().zip(&numbers) {
        let others = reg.parts.iter_mut().map(|(_, part)| part).chain(&mut reg.aliases);
        others.for_each(|other| *other = numbers[*other as usize]);
        sorted[number as usize] = Some(reg);
    }
    Some((sorted.into_iter().flatten().collect(), named))
}

fn written<'a>(
    reader: &mut Reader<'a>,
    def: Record<'a>,
    indices: &Indices<'a>,
    named: &HashMap<Record<'a>, Set>,
) -> Reg<'a> {
    let mut numbers = |field| -> Vec<u32> {
        reader.defs(def, field, "Register").iter().map(|reg| named[reg][0]).collect()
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

fn reject_duplicates<'a>(reader: &mut Reader<'a>, regs: &[Reg<'a>]) {
    let mut origins = HashMap::with_capacity_and_hasher(regs.len(), Default::default());
    for reg in regs {
        if let Some(earlier) = origins.insert(&*reg.name, reg.origin) {
            reader.report(reg.origin, || {
                let message =
                    format!("`{}` makes a second register named `{}`", reg.origin.name(), reg.name);
                Diagnostic::new(DUPLICATE_REGISTER, message)
                    .at(reg.origin.span())
                    .label(earlier.span(), "the first comes from here")
                    .help("a tuple is named after its parts, so make each tuple only once")
            });
        }
    }
}

/// Register order: by `PositionOrder`; then, with names cut into runs of digits and of other
/// characters, by the number of runs, by the text runs, and by the numbers.
fn sort(group: &mut [u32], regs: &[Reg<'_>]) {
    let key = |&number: &u32| {
        let reg = &regs[number as usize];
        let runs = reg.name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        // Text runs end in a zero and numbers start with their length, so bytes compare as runs do.
        let (mut count, mut texts, mut numbers) =
            (0, Vec::with_capacity(reg.name.len()), Vec::new());
        for run in runs {
            count += 1;
            if run[0].is_ascii_digit() {
                numbers.push(run.len().min(255) as u8);
                numbers.extend(run);
            } else {
                texts.extend(run);
                texts.push(0);
            }
        }
        (reg.position_order, count, texts, numbers)
    };
    group.sort_by_cached_key(key);
}
