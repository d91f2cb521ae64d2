//! The control-flow graph, with blocks by their position in the layout.

use alloc::{vec, vec::Vec};
use core::{cell::OnceCell, ops::Range};

use super::{
    Place,
    context::{Context, fault},
    dominators::Dominators,
    ids,
    numbering::Numbering,
};
use crate::{
    machine::ir::{Block, BlockIndex, Reg, with_ids},
    util::{
        bit_set::BitSet,
        ids::{IdVec, TableId, table_ids},
        sort,
    },
};

table_ids! {
    /// A block's position in reverse post-order. The unreachable blocks follow all the others.
    pub(super) struct Rank;
}

impl Rank {
    pub(super) const ENTRY: Self = Self(0);
}

pub(super) struct Cfg {
    positions: Numbering<BlockIndex>,
    /// Each list is rising, and has no repeats.
    successors: Adjacency,
    predecessors: Adjacency,
    /// The reachable blocks as a depth-first search finds them, each with the one that led to it.
    pub(super) preorder: Vec<(BlockIndex, Option<BlockIndex>)>,
    pub(super) by_rank: IdVec<Rank, BlockIndex>,
    pub(super) rank: IdVec<BlockIndex, Rank>,
    /// Most functions never ask.
    dominators: OnceCell<Dominators>,
}

impl Cfg {
    /// `None` if a block is declared twice, or if the outline names a block or a register that does
    /// not exist. That has then been reported.
    pub(super) fn new(cx: &mut Context<'_>) -> Option<Self> {
        let count = cx.outline.blocks.len();
        let positions = number_blocks(cx)?;
        let edges = read_edges(cx, &positions)?;
        let mut cfg = Self {
            positions,
            successors: Adjacency::new(count, edges.iter().copied()),
            predecessors: Adjacency::new(count, edges.iter().map(|&(from, to)| (to, from))),
            preorder: Vec::with_capacity(count),
            by_rank: IdVec::default(),
            rank: IdVec::filled(Rank::ENTRY, count),
            dominators: OnceCell::new(),
        };
        // The search takes the successors in their stated order, as llc's does, since that decides
        // which end of an edge is blamed for a call frame. Look-ups then want them sorted.
        cfg.search();
        cfg.successors.sort_each();
        Some(cfg)
    }

    /// Fills in `preorder`, `by_rank` and `rank`. The path is a vector, so depth needs no stack.
    fn search(&mut self) {
        let mut seen = BitSet::empty(self.num_blocks());
        let (mut path, mut order) = (Vec::new(), Vec::with_capacity(self.num_blocks()));
        if self.num_blocks() > 0 {
            seen.insert(BlockIndex::ENTRY);
            self.preorder.push((BlockIndex::ENTRY, None));
            path.push((BlockIndex::ENTRY, self.successors.of(BlockIndex::ENTRY).iter()));
        }
        while let Some((block, untried)) = path.last_mut() {
            let block = *block;
            if let Some(&next) = untried.find(|&&next| !seen.contains(next)) {
                seen.insert(next);
                self.preorder.push((next, Some(block)));
                path.push((next, self.successors.of(next).iter()));
            } else {
                order.push(block);
                path.pop();
            }
        }
        order.reverse();
        order.extend(self.blocks().filter(|&block| !seen.contains(block)));
        self.by_rank = order.into();
        for (rank, &block) in self.by_rank.entries() {
            self.rank[block] = rank;
        }
    }

    pub(super) fn num_blocks(&self) -> usize {
        self.rank.len()
    }

    /// Every block, in the order of the layout.
    pub(super) fn blocks(&self) -> impl Iterator<Item = BlockIndex> + use<> {
        self.rank.ids()
    }

    /// The ranks of the reachable blocks, from one upwards.
    pub(super) fn reachable_from(&self, first: Rank) -> impl Iterator<Item = Rank> + use<> {
        (first.index()..self.preorder.len()).map(Rank::from_index)
    }

    pub(super) fn next_in_layout(&self, block: BlockIndex) -> Option<BlockIndex> {
        let next = block.index() + 1;
        (next < self.num_blocks()).then(|| BlockIndex::from_index(next))
    }

    pub(super) fn position(&self, block: Block) -> Option<BlockIndex> {
        self.positions.get(block.index())
    }

    pub(super) fn successors(&self, block: BlockIndex) -> &[BlockIndex] {
        self.successors.of(block)
    }

    pub(super) fn predecessors(&self, block: BlockIndex) -> &[BlockIndex] {
        self.predecessors.of(block)
    }

    pub(super) fn has_edge(&self, from: BlockIndex, to: BlockIndex) -> bool {
        self.successors(from).binary_search(&to).is_ok()
    }

    pub(super) fn is_reachable(&self, block: BlockIndex) -> bool {
        self.rank[block].index() < self.preorder.len()
    }

    /// Whether every path from the entry to `block` passes `above`, as is so if there is none.
    pub(super) fn dominates(&self, above: BlockIndex, block: BlockIndex) -> bool {
        above == block
            || !self.is_reachable(block)
            || self.dominators.get_or_init(|| Dominators::new(self)).dominates(above, block)
    }
}

fn number_blocks(cx: &mut Context<'_>) -> Option<Numbering<BlockIndex>> {
    let mut positions = Numbering::new();
    for (position, block) in cx.outline.each_block() {
        if let Some(first) = positions.get(block.id.index()) {
            let (name, place) = (cx.block_name(first), Place::Block(position));
            let first = Some((Place::Block(first), "first declared"));
            fault!(cx, DuplicateDefinition, place, also = first, "{name} is declared twice");
            return None;
        }
        positions.insert(block.id.index(), position);
    }
    Some(positions)
}

/// Each edge once, in the stated order.
fn read_edges(
    cx: &mut Context<'_>,
    positions: &Numbering<BlockIndex>,
) -> Option<Vec<(BlockIndex, BlockIndex)>> {
    let (mut edges, mut all_exist) = (Vec::new(), true);
    let mut last_listed_by = IdVec::filled(None, cx.outline.blocks.len());
    for (from, block) in cx.outline.each_block() {
        for (nth, &id) in with_ids(&block.successors) {
            let place = Place::Successor(from, nth);
            let Some(to) = positions.get(id.index()) else {
                ids::report_no_block(cx, place, id);
                all_exist = false;
                continue;
            };
            if last_listed_by[to] == Some(from) {
                let (from, to) = (cx.block_name(from), cx.block_name(to));
                fault!(cx, DuplicateSuccessor, place, "{from} lists its successor {to} twice");
            } else {
                last_listed_by[to] = Some(from);
                edges.push((from, to));
            }
        }
        for &reg in block.stated_live_ins() {
            all_exist &= ids::reg_exists(cx, Place::Block(from), Reg::Phys(reg));
        }
        for &reg in &block.params {
            all_exist &= ids::reg_exists(cx, Place::Block(from), reg);
        }
    }
    all_exist.then_some(edges)
}

/// A list of blocks for each block, all in one vector.
struct Adjacency {
    ranges: IdVec<BlockIndex, Range<usize>>,
    items: Vec<BlockIndex>,
}

impl Adjacency {
    /// From pairs of an owner and an item. Each list keeps the order of its pairs.
    fn new(count: usize, pairs: impl Iterator<Item = (BlockIndex, BlockIndex)> + Clone) -> Self {
        // A counting sort: measure each list, give it its start, and let it grow from there.
        let mut ranges: IdVec<BlockIndex, Range<usize>> = IdVec::filled(0..0, count);
        for (owner, _) in pairs.clone() {
            ranges[owner].end += 1;
        }
        let mut total = 0;
        for range in ranges.iter_mut() {
            let length = range.end;
            *range = total..total;
            total += length;
        }
        let mut items = vec![BlockIndex::ENTRY; total];
        for (owner, item) in pairs {
            items[ranges[owner].end] = item;
            ranges[owner].end += 1;
        }
        Self { ranges, items }
    }

    fn sort_each(&mut self) {
        for range in &self.ranges {
            sort::ids(&mut self.items[range.clone()]);
        }
    }

    fn of(&self, owner: BlockIndex) -> &[BlockIndex] {
        &self.items[self.ranges[owner].clone()]
    }
}
