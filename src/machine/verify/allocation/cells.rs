//! The rows and columns: a cell for each register, stack slot and constant that the two functions
//! name, and for each part of one.

use alloc::vec::Vec;

use super::{listing::Reader, slots::View};
use crate::{
    desc::{Opcode, PhysReg, SubRegIndex, Target, facts::StrictFacts},
    machine::{
        ir::{BlockIndex, RegSet, VirtReg, sub_regs_inclusive},
        verify::{numbering::Numbering, transfers::SlotId},
    },
    util::{
        bit_set::BitSet,
        ids::{IdVec, TableId, table_ids},
        keyed::KeyMap,
        sort,
    },
};

table_ids! {
    /// One row or column.
    pub(super) struct Cell;
    /// A physical register that either function names, or a part of one.
    pub(super) struct FixedId;
    struct VirtId;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellKind {
    Row,
    Column,
    /// It is never written, and counts as both a row and a column.
    Constant,
    /// Each block that reads it has written it first, so it is not kept between blocks.
    Local,
}

/// Something that holds a value, and may have parts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Location {
    /// A physical register. Each has a row and a column.
    Fixed(Side, FixedId),
    /// Anything else, or a part of it. Its shape is not known, so after the cell of the whole comes
    /// one for each sub-register index that the functions can tell apart.
    Loose(Cell, Option<SubRegIndex>),
}

pub(super) struct Fixed {
    pub(super) reg: PhysReg,
    pub(super) is_reserved: bool,
    pub(super) is_constant: bool,
    /// Whether it overlaps no other, and is not constant.
    is_plain: bool,
    /// Whether it has bits that are in none of its parts.
    pub(super) has_own_bits: bool,
    pub(super) parts: Vec<(SubRegIndex, FixedId)>,
    /// All else that overlaps it.
    neighbours: Vec<FixedId>,
    /// The wider register whose other bits a write to this one makes 0.
    pub(super) extends_to: Option<FixedId>,
}

pub(super) struct Cells<'a> {
    pub(super) target: &'a Target,
    pub(super) kinds: IdVec<Cell, CellKind>,
    pub(super) fixed: IdVec<FixedId, Fixed>,
    fixed_ids: Numbering<FixedId>,
    /// The parts of a loose location, rising.
    indices: Vec<SubRegIndex>,
    /// For each of those that an operand has, the others that may share bits with it.
    index_neighbours: Vec<Vec<SubRegIndex>>,
    /// With the one block that names it, while there is only one.
    virts: IdVec<VirtId, (Cell, Option<BlockIndex>)>,
    virt_ids: Numbering<VirtId>,
    /// For each side, where the cells of the stack slots start.
    first_slots: [usize; 2],
    constants: KeyMap<(Opcode, SlotId, usize), Location>,
    spares: Vec<Location>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(
        target: &'a Target,
        facts: &StrictFacts,
        named: &Reader<'_>,
        is_reserved: &dyn Fn(PhysReg) -> bool,
    ) -> Self {
        let mut regs = RegSet::none_of(target);
        for reg in named.regs.iter() {
            regs.extend(sub_regs_inclusive(target.reg(reg)));
        }
        let regs: Vec<PhysReg> = regs.iter().collect();
        let mut fixed_ids = Numbering::new();
        for (position, reg) in regs.iter().enumerate() {
            fixed_ids.insert(reg.index(), FixedId::from_index(position));
        }
        let id = |reg: PhysReg| fixed_ids.get(reg.index());
        let fixed = regs.iter().map(|&reg| {
            let desc = target.reg(reg);
            Fixed {
                reg,
                is_reserved: is_reserved(reg),
                is_constant: desc.is_constant(),
                is_plain: !desc.is_constant(),
                has_own_bits: facts.has_own_bits(desc, target),
                parts: desc.sub_regs().filter_map(|(index, it)| Some((index, id(it)?))).collect(),
                neighbours: Vec::new(),
                extends_to: Some(facts.written_by(reg)).filter(|&wide| wide != reg).and_then(id),
            }
        });
        let mut fixed: IdVec<FixedId, Fixed> = fixed.collect();
        find_neighbours(target, &mut fixed);

        let mut indices = BitSet::empty(target.sub_reg_indices().len() + 1);
        indices.extend(named.indices.iter().copied());
        let named_indices = indices.clone();
        for reg in &fixed {
            for &(index, _) in &reg.parts {
                indices.insert(index);
            }
        }
        let indices: Vec<SubRegIndex> = indices.iter().collect();
        let neighbours_of = |&index: &SubRegIndex| match named_indices.contains(index) {
            true => index_neighbours(target, &regs, &indices, index),
            false => Vec::new(),
        };

        let mut kinds = [CellKind::Row, CellKind::Column].repeat(regs.len());
        let first_slots = [CellKind::Row, CellKind::Column].map(|kind| {
            let first = kinds.len();
            kinds.resize(first + named.slots.num_views() * (1 + indices.len()), kind);
            first
        });
        Self {
            target,
            kinds: kinds.into(),
            fixed,
            fixed_ids,
            index_neighbours: indices.iter().map(neighbours_of).collect(),
            indices,
            virts: IdVec::default(),
            virt_ids: Numbering::new(),
            first_slots,
            constants: KeyMap::default(),
            spares: Vec::new(),
        }
    }

    fn add_loose(&mut self, kind: CellKind) -> Cell {
        let whole = self.kinds.next_id();
        self.kinds.as_vec_mut().resize(whole.index() + 1 + self.indices.len(), kind);
        whole
    }

    #[inline]
    pub(super) fn fixed_id(&self, reg: PhysReg) -> FixedId {
        self.fixed_ids.get(reg.index()).expect("each register that is named has its cells")
    }

    /// The cell of a virtual register that is named in a block, or with `None` is written on the way
    /// to one. `is_set` says that the whole of it is written.
    #[inline]
    pub(super) fn virt(&mut self, reg: VirtReg, block: Option<BlockIndex>, is_set: bool) -> Cell {
        let Some(id) = self.virt_ids.get(reg.index()) else {
            let home = block.filter(|_| is_set);
            let whole =
                self.add_loose(if home.is_some() { CellKind::Local } else { CellKind::Row });
            self.virt_ids.insert(reg.index(), self.virts.push((whole, home)));
            return whole;
        };
        let (whole, home) = self.virts[id];
        if home.is_some() && home != block {
            self.virts[id].1 = None;
            self.kinds.as_vec_mut()[whole.index()..][..=self.indices.len()].fill(CellKind::Row);
        }
        whole
    }

    #[inline]
    pub(super) fn slot(&self, side: Side, view: View) -> Location {
        let whole = self.first_slots[side as usize] + view.index() * (1 + self.indices.len());
        Location::Loose(Cell::from_index(whole), None)
    }

    /// Whether a write to it is a write to one cell, and no more.
    #[inline]
    pub(super) fn is_plain(&self, location: Location) -> bool {
        match location {
            Location::Fixed(_, id) => self.fixed[id].is_plain,
            Location::Loose(..) => self.indices.is_empty(),
        }
    }

    /// What an instruction with some inputs gives to its def at a position.
    pub(super) fn constant(&mut self, opcode: Opcode, inputs: SlotId, def: usize) -> Location {
        if let Some(&known) = self.constants.get((opcode, inputs, def)) {
            return known;
        }
        let location = Location::Loose(self.add_loose(CellKind::Constant), None);
        *self.constants.or_insert((opcode, inputs, def), location)
    }

    /// Room for a value on its way.
    pub(super) fn spare(&mut self, nth: usize) -> Location {
        while self.spares.len() <= nth {
            let whole = self.add_loose(CellKind::Local);
            self.spares.push(Location::Loose(whole, None));
        }
        self.spares[nth]
    }

    #[inline]
    pub(super) fn cell(&self, location: Location) -> Cell {
        match location {
            Location::Fixed(side, id) => fixed_cell(side, id),
            Location::Loose(whole, None) => whole,
            Location::Loose(whole, Some(index)) => {
                self.loose_part(whole, index).expect("each index that is named has its cells")
            }
        }
    }

    /// The cell of a part, if it has one.
    pub(super) fn part(&self, location: Location, index: SubRegIndex) -> Option<Cell> {
        match location {
            Location::Fixed(side, id) => {
                let parts = &self.fixed[id].parts;
                let position = parts.binary_search_by_key(&index, |&(index, _)| index).ok()?;
                Some(fixed_cell(side, parts[position].1))
            }
            Location::Loose(whole, None) => self.loose_part(whole, index),
            Location::Loose(whole, Some(outer)) => {
                self.loose_part(whole, self.target.sub_reg_index(outer).compose(index)?)
            }
        }
    }

    #[inline]
    pub(super) fn for_each_part(
        &self,
        location: Location,
        mut visit: impl FnMut(SubRegIndex, Cell),
    ) {
        if let Location::Fixed(side, id) = location {
            for &(index, part) in &self.fixed[id].parts {
                visit(index, fixed_cell(side, part));
            }
            return;
        }
        for &index in &self.indices {
            if let Some(part) = self.part(location, index) {
                visit(index, part);
            }
        }
    }

    /// Visits the cells, besides its own and perhaps its parts', that a write to it changes.
    #[inline]
    pub(super) fn for_each_neighbour(&self, location: Location, mut visit: impl FnMut(Cell)) {
        match location {
            Location::Fixed(side, id) => {
                self.fixed[id].neighbours.iter().for_each(|&other| visit(fixed_cell(side, other)));
            }
            Location::Loose(_, None) => {}
            Location::Loose(whole, Some(index)) => {
                visit(whole);
                let position = self.indices.partition_point(|&other| other < index);
                let others = self.index_neighbours[position].iter();
                others.filter_map(|&other| self.loose_part(whole, other)).for_each(visit);
            }
        }
    }

    /// Whether a write to one may change the other.
    #[inline]
    pub(super) fn may_overlap(&self, one: Location, other: Location) -> bool {
        match (one, other) {
            (Location::Fixed(_, one), Location::Fixed(_, other)) => {
                let Fixed { parts, neighbours, .. } = &self.fixed[one];
                one == other || neighbours.contains(&other) || parts.iter().any(|it| it.1 == other)
            }
            (Location::Loose(one, _), Location::Loose(other, _)) => one == other,
            _ => false,
        }
    }

    fn loose_part(&self, whole: Cell, index: SubRegIndex) -> Option<Cell> {
        let position = self.indices.binary_search(&index).ok()?;
        Some(Cell::from_index(whole.index() + 1 + position))
    }
}

/// The physical registers have the first cells: a row, and then a column.
#[inline]
pub(super) fn fixed_cell(side: Side, id: FixedId) -> Cell {
    Cell::from_index(2 * id.index() + side as usize)
}

/// Registers overlap where they share a unit.
fn find_neighbours(target: &Target, fixed: &mut IdVec<FixedId, Fixed>) {
    let mut units: Vec<(usize, FixedId)> = Vec::new();
    for (id, reg) in fixed.entries() {
        for unit in target.reg(reg.reg).units() {
            units.push((unit, id));
        }
    }
    sort::by_id(&mut units, |&(unit, _)| unit);
    for sharing in units.chunk_by(|a, b| a.0 == b.0) {
        for &(_, id) in sharing {
            for &(_, other) in sharing {
                if other != id {
                    fixed[id].neighbours.push(other);
                }
            }
        }
    }
    for Fixed { parts, neighbours, is_plain, .. } in fixed.iter_mut() {
        *is_plain &= neighbours.is_empty();
        sort::ids(neighbours);
        neighbours.dedup();
        neighbours.retain(|&other| parts.iter().all(|&(_, part)| part != other));
    }
}

/// Offsets are often unknown, so two indices count as apart only if some register shows that.
fn index_neighbours(
    target: &Target,
    regs: &[PhysReg],
    indices: &[SubRegIndex],
    index: SubRegIndex,
) -> Vec<SubRegIndex> {
    let with_part = |&reg: &PhysReg| Some((target.reg(reg), target.reg(reg).sub_reg(index)?));
    let witnesses: Vec<_> = regs.iter().filter_map(with_part).collect();
    let is_apart = |other| {
        let mut parts =
            witnesses.iter().filter_map(|(reg, part)| Some((part, reg.sub_reg(other)?)));
        parts.next().is_some_and(|(&ours, theirs)| !target.reg(ours).overlaps(theirs))
    };
    indices.iter().copied().filter(|&other| other != index && !is_apart(other)).collect()
}
