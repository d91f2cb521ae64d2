//! Finds the sub-registers of each register at every depth, and an index for each.
//!
//! Registers are taken by number, each after its parts.
//!
//! 1. A register has its written parts, and *inherits* their sub-registers under the same indices.
//!    Where two want one index, the earlier wins.
//! 2. Each loser gets the index already known as the composition of its path, if that is free, or
//!    else a new `OUTER_then_INNER`.
//! 3. When all have done so, each covered register *adopts* the other covered registers whose parts
//!    it holds, under an index that joins those of the parts.
//!
//! The order of every loop decides which of two names an index gets, and is LLVM's.

use alloc::{format, string::String, vec, vec::Vec};

use super::{Indices, Reg};
use crate::{
    compiler::model::{
        codes::{BAD_SUB_REGISTERS, SUB_REGISTER_CYCLE, TOO_MANY_REGISTERS},
        memo::{Memo, Sequences},
        order,
        reader::Reader,
        tally::name_list,
    },
    diag::Code,
};

/// Each is at least ten times what AMDGPU needs.
const MOST_INDICES: usize = 5000;
const MOST_PAIRS: usize = 5_000_000;
const LONGEST_INDEX_NAME: usize = 16 * 1024;

const NONE: u32 = u32::MAX;

/// The sub-registers of every register.
pub(crate) struct SubRegs {
    /// By register, pairs of an index and a sub-register, by rising index.
    pairs: Vec<Vec<(u32, u32)>>,
    /// By register, its entry of `shapes`.
    shape_numbers: Vec<u32>,
    pub(crate) shapes: Vec<Shape>,
    parts_first: Vec<u32>,
}

/// The indices that many registers have in common.
pub(crate) struct Shape {
    /// Rising.
    pub(crate) indices: Vec<u32>,
    /// By index, one more than its position in `indices`, or 0. It may end early.
    pub(crate) positions: Vec<u32>,
}

impl SubRegs {
    /// `None` after an error.
    pub(super) fn infer<'a>(
        reader: &mut Reader<'a>,
        regs: &[Reg<'a>],
        indices: &mut Indices<'a>,
    ) -> Option<Self> {
        let parts_first = parts_first(reader, regs)?;
        let mut builder = Builder {
            regs,
            pairs: vec![Vec::new(); regs.len()],
            total: 0,
            shape_numbers: vec![0; regs.len()],
            shapes: vec![Shape::new(Vec::new())],
            known_shapes: Sequences::default(),
            last_adopted: Vec::new(),
            names_a_real_register: vec![false; indices.all.len()],
            by_index: vec![NONE; indices.all.len()],
            by_reg: vec![NONE; regs.len()],
            found: Vec::new(),
            indices,
        };
        let report = |reader: &mut Reader<'a>, (reg, code, message): Failure| {
            reader.reject(regs[reg as usize].origin, "SubRegs", code, message);
        };
        builder.inherit_all(&parts_first).map_err(|failure| report(reader, failure)).ok()?;
        builder.indices.flatten_parts(reader)?;
        builder.adopt_all().map_err(|failure| report(reader, failure)).ok()?;

        let Builder { pairs, shape_numbers, shapes, .. } = builder;
        Some(Self { pairs, shape_numbers, shapes, parts_first })
    }

    /// Pairs of an index and a sub-register, by rising index.
    #[inline]
    pub(crate) fn of(&self, reg: u32) -> &[(u32, u32)] {
        &self.pairs[reg as usize]
    }

    #[inline]
    pub(crate) fn shape_number(&self, reg: u32) -> usize {
        self.shape_numbers[reg as usize] as usize
    }

    #[inline]
    pub(super) fn get(&self, reg: u32, index: u32) -> Option<u32> {
        let position = self.shapes[self.shape_number(reg)].positions.get(index as usize)?;
        Some(self.of(reg)[position.checked_sub(1)? as usize].1)
    }

    /// Appends the sub-register of each of some registers, all of which have the index.
    pub(super) fn get_each(&self, regs: &[u32], index: u32, subs: &mut Vec<u32>) {
        let (mut shape, mut position) = (usize::MAX, 0);
        subs.extend(regs.iter().map(|&reg| {
            if self.shape_number(reg) != shape {
                shape = self.shape_number(reg);
                position = self.shapes[shape].positions[index as usize] as usize - 1;
            }
            self.of(reg)[position].1
        }));
    }

    /// All registers, each after its parts.
    pub(super) fn parts_first(&self) -> &[u32] {
        &self.parts_first
    }

    /// Teaches the indices every composition that some register shows.
    pub(super) fn add_compositions(&self, indices: &mut Indices<'_>) {
        let mut by_reg = vec![NONE; self.pairs.len()];
        // Registers whose sub-registers have the same shapes show the same compositions.
        let mut seen = Sequences::default();
        let mut structure = Vec::new();
        for (pairs, &shape) in self.pairs.iter().zip(&self.shape_numbers) {
            structure.clear();
            structure.push(shape);
            structure.extend(pairs.iter().map(|&(_, sub)| self.shape_numbers[sub as usize]));
            if !seen.number(&structure).1 {
                continue;
            }
            pairs.iter().for_each(|&(index, sub)| by_reg[sub as usize] = index);
            for &(outer, sub) in pairs {
                for &(inner, innermost) in self.of(sub) {
                    if by_reg[innermost as usize] != NONE {
                        indices.learn(outer, inner, by_reg[innermost as usize]);
                    }
                }
            }
            pairs.iter().for_each(|&(_, sub)| by_reg[sub as usize] = NONE);
        }
    }
}

impl Shape {
    fn new(indices: Vec<u32>) -> Self {
        let mut positions = vec![0; indices.last().map_or(0, |&last| last as usize + 1)];
        indices.iter().zip(1..).for_each(|(&index, position)| positions[index as usize] = position);
        Self { indices, positions }
    }
}

/// Orders the registers so that each follows its parts, and reports any cycle.
fn parts_first<'a>(reader: &mut Reader<'a>, regs: &[Reg<'a>]) -> Option<Vec<u32>> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        Open,
        Done,
    }
    let mut states = vec![State::New; regs.len()];
    let mut order = Vec::with_capacity(regs.len());
    let mut path = Vec::new();
    for root in 0..regs.len() {
        if states[root] == State::New {
            states[root] = State::Open;
            path.push((root, regs[root].parts.iter()));
        }
        while let Some((reg, parts)) = path.last_mut() {
            let reg = *reg;
            let Some(part) = parts.next().map(|&(_, part)| part as usize) else {
                states[reg] = State::Done;
                order.push(reg as u32);
                path.pop();
                continue;
            };
            if states[part] == State::New {
                states[part] = State::Open;
                path.push((part, regs[part].parts.iter()));
            } else if states[part] == State::Open {
                let cycle = path.iter().map(|(step, _)| *step).skip_while(|&step| step != part);
                let between = name_list(cycle.filter(|&step| step != reg).map(|at| &regs[at].name));
                let by_way = if part == reg { "" } else { ", by way of " };
                let name = &regs[reg].name;
                let message = format!("`{name}` is a sub-register of itself{by_way}{between}");
                reader.reject(regs[reg].origin, "SubRegs", SUB_REGISTER_CYCLE, message);
                return None;
            }
        }
    }
    Some(order)
}

/// The sub-registers of the register in hand that still need an index.
#[derive(Default)]
struct Losers {
    is_waiting: Memo<bool>,
    count: usize,
}

impl Losers {
    fn insert(&mut self, reg: u32) {
        self.count += usize::from(self.is_waiting.get(reg) != Some(&true));
        self.is_waiting.set(reg, true);
    }

    fn remove(&mut self, reg: u32) -> bool {
        let was_waiting = self.is_waiting.get(reg) == Some(&true);
        if was_waiting {
            self.count -= 1;
            self.is_waiting.set(reg, false);
        }
        was_waiting
    }
}

/// The register at fault, and what to say.
type Failure = (u32, Code, String);

struct Builder<'a, 'r> {
    regs: &'r [Reg<'a>],
    indices: &'r mut Indices<'a>,
    pairs: Vec<Vec<(u32, u32)>>,
    total: usize,
    shape_numbers: Vec<u32>,
    shapes: Vec<Shape>,
    /// The indices of each shape but the first, which has none.
    known_shapes: Sequences,
    /// By index, the shape of the register that was last adopted under it.
    last_adopted: Vec<u32>,
    /// By written index, whether it is yet known to pick a register that is not artificial.
    names_a_real_register: Vec<bool>,
    /// The pairs of the register in hand, as they were found, and both ways round.
    found: Vec<(u32, u32)>,
    by_index: Vec<u32>,
    by_reg: Vec<u32>,
}

impl Builder<'_, '_> {
    fn inherit_all(&mut self, parts_first: &[u32]) -> Result<(), Failure> {
        for &reg in parts_first.iter().filter(|&&reg| !self.regs[reg as usize].parts.is_empty()) {
            self.inherit(reg)?;
            self.note_covered_parts(reg);
            self.put_away(reg)?;
        }
        Ok(())
    }

    fn adopt_all(&mut self) -> Result<(), Failure> {
        // By register, the covered registers of several parts whose first part it is.
        let mut leads = vec![Vec::new(); self.regs.len()];
        for (reg, number) in self.regs.iter().zip(0..).filter(|(reg, _)| reg.is_covered) {
            if let [(_, first), _, ..] = reg.parts[..] {
                leads[first as usize].push(number);
            }
        }
        for (_, reg) in self.regs.iter().zip(0..).filter(|(reg, _)| reg.is_covered) {
            self.adopt(reg, &leads)?;
            self.put_away(reg)?;
        }
        Ok(())
    }

    fn inherit(&mut self, reg: u32) -> Result<(), Failure> {
        let parts = &self.regs[reg as usize].parts;
        for &(index, part) in parts {
            self.names_a_real_register[index as usize] |= !self.regs[part as usize].is_artificial;
            self.add(reg, index, part)?;
        }
        let mut losers = Losers::default();
        for &(_, part) in parts {
            for at in 0..self.pairs[part as usize].len() {
                let (index, sub) = self.pairs[part as usize][at];
                if self.is_free(index) {
                    self.add(reg, index, sub)?;
                } else {
                    losers.insert(sub);
                }
            }
        }

        let mut outers = parts.clone();
        let mut next = 0;
        while let Some(&(outer, part)) = outers.get(next).filter(|_| losers.count > 0) {
            next += 1;
            for at in 0..self.pairs[part as usize].len() {
                let (inner, sub) = self.pairs[part as usize][at];
                if let Some(index) = self.indices.compose(outer, inner)
                    && self.is_free(index)
                    && losers.remove(sub)
                {
                    self.add(reg, index, sub)?;
                    outers.push((index, sub));
                }
            }
        }
        while let Some((outer, part)) = outers.pop().filter(|_| losers.count > 0) {
            for at in 0..self.pairs[part as usize].len() {
                let (inner, sub) = self.pairs[part as usize][at];
                if losers.remove(sub) {
                    let index = self.indices.composition(outer, inner);
                    // Where one index is used at each of three levels, the part's own composed
                    // index is in the way. LLVM forgets that sub-register; here it moves down.
                    let deeper = &self.pairs[part as usize][at + 1..];
                    if let Ok(found) = deeper.binary_search_by_key(&index, |&(index, _)| index)
                        && self.by_index.get(index as usize) == Some(&deeper[found].1)
                    {
                        let displaced =
                            core::mem::replace(&mut self.by_index[index as usize], NONE);
                        self.by_reg[displaced as usize] = NONE;
                        losers.insert(displaced);
                    }
                    self.add(reg, index, sub)?;
                }
            }
        }
        self.found.retain(|&(index, sub)| self.by_index[index as usize] == sub);
        Ok(())
    }

    /// A covered part shows which indices make up its own.
    fn note_covered_parts(&mut self, reg: u32) {
        for &(index, part) in &self.regs[reg as usize].parts {
            let part = &self.regs[part as usize];
            let is_real = |&(index, _): &(u32, u32)| self.names_a_real_register[index as usize];
            let known = &mut self.indices.all[index as usize].parts;
            if known.is_empty()
                && part.is_covered
                && !part.is_artificial
                && part.parts.iter().all(is_real)
            {
                known.extend(part.parts.iter().map(|&(_, sub)| self.by_reg[sub as usize]));
            }
        }
    }

    fn adopt(&mut self, reg: u32, leads: &[Vec<u32>]) -> Result<(), Failure> {
        for (index, sub) in core::mem::take(&mut self.pairs[reg as usize]) {
            self.total -= 1;
            self.add(reg, index, sub)?;
        }
        let inherited = self.found.len();
        let mut innermost = Vec::new();
        let mut next = 0;
        while let Some(&(_, sub)) = self.found.get(next) {
            next += 1;
            for &candidate in &leads[sub as usize] {
                let parts = &self.regs[candidate as usize].parts;
                let holds = |other: u32| self.by_reg[other as usize] != NONE;
                if candidate == reg
                    || holds(candidate)
                    || !parts.iter().rev().all(|&(_, part)| holds(part))
                {
                    continue;
                }
                innermost.clear();
                for &(_, part) in parts {
                    let index = self.by_reg[part as usize];
                    match &self.indices.all[index as usize].parts[..] {
                        [] => innermost.push(index),
                        parts => innermost.extend(parts),
                    }
                }
                let index = self.indices.join(&innermost);
                if self.is_free(index) {
                    self.add(reg, index, candidate)?;
                }
            }
        }

        self.last_adopted.resize(self.indices.all.len(), NONE);
        for &(outer, adopted) in &self.found[inherited..] {
            // A second register of one shape shows the same compositions as the first.
            let shape = self.shape_numbers[adopted as usize];
            let is_repeat =
                core::mem::replace(&mut self.last_adopted[outer as usize], shape) == shape;
            if is_repeat && self.pairs[adopted as usize].len() < self.found.len() {
                continue;
            }
            for &(inner, sub) in &self.pairs[adopted as usize] {
                // Two registers with the same parts adopt each other.
                if self.by_reg[sub as usize] == NONE {
                    let name = |reg: u32| &self.regs[reg as usize].name;
                    let (reg_name, adopted) = (name(reg), name(adopted));
                    let message = format!("`{reg_name}` and `{adopted}` each cover the other");
                    return Err((reg, BAD_SUB_REGISTERS, message));
                }
                self.indices.learn(outer, inner, self.by_reg[sub as usize]);
            }
        }
        Ok(())
    }

    #[inline]
    fn is_free(&self, index: u32) -> bool {
        self.by_index.get(index as usize).is_none_or(|&sub| sub == NONE)
    }

    /// Gives the register in hand a sub-register. Each index and each sub-register is used once.
    #[inline]
    fn add(&mut self, reg: u32, index: u32, sub: u32) -> Result<(), Failure> {
        if index as usize >= self.by_index.len() {
            if index as usize >= MOST_INDICES {
                let message = format!("more than {MOST_INDICES} sub-register indices are needed");
                return Err((reg, TOO_MANY_REGISTERS, message));
            }
            if self.indices.name(index).len() > LONGEST_INDEX_NAME {
                let message =
                    format!("an inferred index has a name of over {LONGEST_INDEX_NAME} bytes");
                return Err((reg, TOO_MANY_REGISTERS, message));
            }
            self.by_index.resize(index as usize + 1, NONE);
        }
        if self.by_reg[sub as usize] == index {
            return Ok(());
        }
        if self.by_reg[sub as usize] != NONE || !self.is_free(index) {
            return Err(self.clash(reg, index, sub));
        }
        self.by_index[index as usize] = sub;
        self.by_reg[sub as usize] = index;
        self.found.push((index, sub));
        Ok(())
    }

    #[cold]
    fn clash(&self, reg: u32, index: u32, sub: u32) -> Failure {
        let name = |reg: u32| &self.regs[reg as usize].name;
        let (whole, part, second) = (name(reg), name(sub), self.indices.name(index));
        let message = match self.by_reg[sub as usize] {
            NONE => {
                let other = name(self.by_index[index as usize]);
                format!("`{second}` of `{whole}` would be both `{other}` and `{part}`")
            }
            first => {
                let first = self.indices.name(first);
                format!("`{whole}` holds `{part}` twice, as `{first}` and as `{second}`")
            }
        };
        (reg, BAD_SUB_REGISTERS, message)
    }

    /// Stores the pairs of the register in hand, and clears the way for the next.
    fn put_away(&mut self, reg: u32) -> Result<(), Failure> {
        for &(index, sub) in &self.found {
            self.by_index[index as usize] = NONE;
            self.by_reg[sub as usize] = NONE;
        }
        let positions = order::of_numbers(self.found.iter().map(|&(index, _)| index));
        let pairs: Vec<(u32, u32)> = positions.iter().map(|&at| self.found[at as usize]).collect();
        let indices: Vec<u32> = pairs.iter().map(|&(index, _)| index).collect();
        let (shape, is_new) = self.known_shapes.number(&indices);
        if is_new {
            self.shapes.push(Shape::new(indices));
        }
        self.shape_numbers[reg as usize] = shape as u32 + 1;
        self.total += pairs.len();
        self.pairs[reg as usize] = pairs;
        self.found.clear();
        if self.total > MOST_PAIRS {
            let message = format!("the registers have more than {MOST_PAIRS} sub-registers in all");
            return Err((reg, TOO_MANY_REGISTERS, message));
        }
        Ok(())
    }
}
