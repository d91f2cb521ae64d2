//! Which convergence regions are open at each point.
//!
//! A token's def opens a region, and a use of it ends all that were opened since. So the open ones
//! are a stack, and at a join only those stay open that every forward edge brings.
//!
//! What lies below a region never changes, so all the stacks share one tree, and a stack is just
//! its top. Each node also has a longer link upwards, laid out as in Myers' random-access stack,
//! so that a search takes logarithmic time however deep the regions nest.

use crate::{
    machine::{
        ir::BlockIndex,
        verify::{Site, cfg::Cfg},
    },
    util::{
        ids::{IdVec, table_ids},
        keyed::KeyMap,
    },
};

table_ids! {
    struct Region;
}

/// The root of the tree, which stands for the empty stack.
const OUTSIDE: Region = Region(0);

pub(super) struct Regions<'a> {
    cfg: &'a Cfg,
    nodes: IdVec<Region, Node>,
    /// By the def of its token.
    by_token: KeyMap<Site, Region>,
    /// For each block, the innermost region that is open on all the edges into it so far.
    on_entry: IdVec<BlockIndex, Option<Region>>,
    innermost: Region,
}

#[derive(Clone, Copy)]
struct Node {
    depth: usize,
    parent: Region,
    /// Some ancestor.
    jump: Region,
}

impl<'a> Regions<'a> {
    pub(super) fn new(cfg: &'a Cfg) -> Self {
        Self {
            cfg,
            nodes: IdVec::filled(Node { depth: 0, parent: OUTSIDE, jump: OUTSIDE }, 1),
            by_token: KeyMap::default(),
            on_entry: IdVec::filled(None, cfg.num_blocks()),
            innermost: OUTSIDE,
        }
    }

    pub(super) fn start_block(&mut self, block: BlockIndex) {
        self.innermost = self.on_entry[block].unwrap_or(OUTSIDE);
    }

    pub(super) fn open(&mut self, token: Site) {
        let parent = self.nodes[self.innermost];
        let near = self.nodes[parent.jump];
        // Two jumps of one length merge into one that is twice as long.
        let merges = parent.depth - near.depth == near.depth - self.nodes[near.jump].depth;
        let jump = if merges { near.jump } else { self.innermost };
        let node = Node { depth: parent.depth + 1, parent: self.innermost, jump };
        self.innermost = self.nodes.push(node);
        self.by_token.or_insert(token, self.innermost);
    }

    /// Applies a use of a token. False if its region has ended.
    pub(super) fn close_those_within(&mut self, token: Site) -> bool {
        // A token that was made inside a bundle has no region.
        let Some(&region) = self.by_token.get(token) else { return true };
        let is_open = self.encloses(region, self.innermost);
        if is_open {
            self.innermost = region;
        }
        is_open
    }

    pub(super) fn end_block(&mut self, block: BlockIndex) {
        // This writes to the start of a loop too, but that has been walked, and is not read again.
        for &to in self.cfg.successors(block) {
            let common = match self.on_entry[to] {
                Some(other) => self.nearest(self.innermost, |region| self.encloses(region, other)),
                None => self.innermost,
            };
            self.on_entry[to] = Some(common);
        }
    }

    /// Whether `outer` is `inner` or one of its ancestors.
    fn encloses(&self, outer: Region, inner: Region) -> bool {
        let depth = self.nodes[outer].depth;
        self.nearest(inner, |region| self.nodes[region].depth <= depth) == outer
    }

    /// The first region on the way up that passes a test. All above such a one must pass too.
    fn nearest(&self, mut region: Region, passes: impl Fn(Region) -> bool) -> Region {
        debug_assert!(passes(OUTSIDE));
        while !passes(region) {
            let Node { parent, jump, .. } = self.nodes[region];
            region = if passes(jump) { parent } else { jump };
        }
        region
    }
}
