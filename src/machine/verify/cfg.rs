//! The control-flow graph, with blocks by their position in the layout.

use alloc::{vec, vec::Vec};
use core::cell::OnceCell;

use super::{
    Place,
    context::{Context, fault},
    dominators::Dominators,
    ids,
};
use crate::{
    machine::ir::{Block, Reg},
    util::numbers::{Numbering, sort_by},
};

pub(super) const NONE: u32 = u32::MAX;

pub(super) struct Cfg {
    positions: Numbering,
    /// Each list is rising, and has no repeats.
    successors: Lists,
    predecessors: Lists,
    /// The reachable blocks as a depth-first search finds them, each with the one that led to it.
    pub(super) preorder: Vec<(u32, u32)>,
    /// The reachable blocks in reverse post-order, and then the rest.
    pub(super) order: Vec<u32>,
    /// Each block's position in `order`.
    pub(super) rank: Vec<u32>,
    dominators: OnceCell<Dominators>,
}

impl Cfg {
    /// `None` if the outline names a block or a register that does not exist.
    pub(super) fn new(cx: &mut Context<'_>) -> Option<Self> {
        let blocks = &cx.outline.blocks;
        let mut cfg = Self {
            positions: Numbering::default(),
            successors: Lists::default(),
            predecessors: Lists::default(),
            preorder: Vec::new(),
            order: Vec::new(),
            rank: vec![NONE; blocks.len()],
            dominators: OnceCell::new(),
        };
        for (position, block) in (0..).zip(blocks) {
            if let Some(first) = cfg.positions.get(block.id.0) {
                let (name, first) = (cx.block_name(first), (Place::Block(first), "first declared"));
                let place = Place::Block(position);
                fault!(
                    cx,
                    DuplicateDefinition,
                    place,
                    also = Some(first),
                    "{name} is declared twice"
                );
                return None;
            }
            cfg.positions.add(block.id.0);
        }

        let (mut edges, mut all_exist) = (Vec::new(), true);
        let mut listed_by = vec![NONE; blocks.len()];
        for (from, block) in (0..).zip(blocks) {
            for (nth, &to) in (0..).zip(&block.successors) {
                let place = Place::Successor(from, nth);
                let Some(to) = cfg.find(cx, place, to) else {
                    all_exist = false;
                    continue;
                };
                if core::mem::replace(&mut listed_by[to as usize], from) == from {
                    let (from, to) = (cx.block_name(from), cx.block_name(to));
                    fault!(cx, DuplicateSuccessor, place, "{from} lists its successor {to} twice");
                } else {
                    edges.push((from, to));
                }
            }
            let live_ins = block.live_ins.iter().flatten().map(|&reg| Reg::Phys(reg));
            for reg in live_ins.chain(block.params.iter().copied()) {
                all_exist &= ids::reg_exists(cx, Place::Block(from), reg);
            }
        }
        cfg.predecessors = Lists::new(blocks.len(), edges.iter().map(|&(from, to)| (to, from)));
        cfg.successors = Lists::new(blocks.len(), edges.iter().copied());
        cfg.search();
        // The search took the successors in their stated order; look-ups want them sorted.
        cfg.successors.sort_each();
        all_exist.then_some(cfg)
    }

    fn search(&mut self) {
        let mut seen = vec![false; self.rank.len()];
        let mut path = Vec::new();
        if let Some(entry) = seen.first_mut() {
            *entry = true;
            self.preorder.push((0, NONE));
            path.push((0, self.successors.of(0).iter()));
        }
        while let Some((block, rest)) = path.last_mut() {
            let block = *block;
            if let Some(&next) = rest.find(|&&next| !seen[next as usize]) {
                seen[next as usize] = true;
                self.preorder.push((next, block));
                path.push((next, self.successors.of(next).iter()));
            } else {
                self.order.push(block);
                path.pop();
            }
        }
        self.order.reverse();
        self.order.extend((0..).zip(seen).filter(|&(_, seen)| !seen).map(|(block, _)| block));
        for (rank, &block) in (0..).zip(&self.order) {
            self.rank[block as usize] = rank;
        }
    }

    pub(super) fn num_blocks(&self) -> usize {
        self.rank.len()
    }

    pub(super) fn len(&self) -> u32 {
        self.rank.len() as u32
    }

    pub(super) fn position(&self, block: Block) -> Option<u32> {
        self.positions.get(block.0)
    }

    /// [`position`](Self::position), with a fault if there is none.
    pub(super) fn find(&self, cx: &mut Context<'_>, place: Place, block: Block) -> Option<u32> {
        let position = self.position(block);
        if position.is_none() {
            fault!(cx, UndefinedReference, place, "the function has no block `bb.{}`", block.0);
        }
        position
    }

    pub(super) fn successors(&self, block: u32) -> &[u32] {
        self.successors.of(block)
    }

    pub(super) fn predecessors(&self, block: u32) -> &[u32] {
        self.predecessors.of(block)
    }

    pub(super) fn has_edge(&self, from: u32, to: u32) -> bool {
        self.successors(from).binary_search(&to).is_ok()
    }

    pub(super) fn is_reachable(&self, block: u32) -> bool {
        (self.rank[block as usize] as usize) < self.preorder.len()
    }

    /// Whether every path from the entry to `block` passes `above`, as is so if there is none.
    pub(super) fn dominates(&self, above: u32, block: u32) -> bool {
        above == block
            || !self.is_reachable(block)
            || self.dominators.get_or_init(|| Dominators::new(self)).dominates(above, block)
    }
}

/// A list of blocks for each block.
#[derive(Default)]
struct Lists {
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl Lists {
    /// Keeps the order of the pairs within each list.
    fn new(len: usize, pairs: impl DoubleEndedIterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; len + 1];
        pairs.clone().for_each(|(owner, _)| starts[owner as usize] += 1);
        (1..=len).for_each(|index| starts[index] += starts[index - 1]);
        let mut items = vec![0; starts[len]];
        for (owner, item) in pairs.rev() {
            starts[owner as usize] -= 1;
            items[starts[owner as usize]] = item;
        }
        Self { starts, items }
    }

    fn sort_each(&mut self) {
        self.starts
            .windows(2)
            .for_each(|ends| sort_by(&mut self.items[ends[0]..ends[1]], &|&block| block));
    }

    fn of(&self, owner: u32) -> &[u32] {
        &self.items[self.starts[owner as usize]..self.starts[owner as usize + 1]]
    }
}
