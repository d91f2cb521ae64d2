//! Dominance, by the algorithm of Lengauer and Tarjan with path compression. The simpler iterative
//! one is quadratic where many blocks of a chain share an exit.

use alloc::vec::Vec;
use core::{iter, ops::Range};

use super::cfg::Cfg;
use crate::{
    machine::ir::BlockIndex,
    util::ids::{IdVec, TableId, table_ids},
};

table_ids! {
    /// A reachable block, by its position in the depth-first preorder.
    struct Node;
}

const ROOT: Node = Node(0);

/// For each block, the range that its subtree takes in a preorder of the dominator tree.
pub(super) struct Dominators(IdVec<BlockIndex, Range<usize>>);

impl Dominators {
    pub(super) fn new(cfg: &Cfg) -> Self {
        let idoms = immediate_dominators(cfg);
        // A node's dominator precedes it, so sizes add up backwards, and ranges divide forwards.
        let mut sizes: IdVec<Node, usize> = IdVec::filled(1, idoms.len());
        for node in idoms.ids().skip(1).rev() {
            sizes[idoms[node]] += sizes[node];
        }
        let mut ranges = IdVec::filled(0..0, cfg.num_blocks());
        let mut next_free: IdVec<Node, usize> = IdVec::filled(0, idoms.len());
        for (node, &(block, _)) in idoms.ids().zip(&cfg.preorder) {
            let start = next_free[idoms[node]];
            next_free[idoms[node]] += sizes[node];
            next_free[node] = start + 1;
            ranges[block] = start..start + sizes[node];
        }
        Self(ranges)
    }

    pub(super) fn dominates(&self, above: BlockIndex, block: BlockIndex) -> bool {
        debug_assert!(!self.0[block].is_empty(), "only a reachable block is in the tree");
        self.0[above].contains(&self.0[block].start)
    }
}

/// Each node's immediate dominator. The root is its own.
fn immediate_dominators(cfg: &Cfg) -> IdVec<Node, Node> {
    let count = cfg.preorder.len();
    let mut nodes: IdVec<BlockIndex, Option<Node>> = IdVec::filled(None, cfg.num_blocks());
    for (position, &(block, _)) in cfg.preorder.iter().enumerate() {
        nodes[block] = Some(Node::from_index(position));
    }
    let mut forest = Forest::new(count);
    let mut idoms = IdVec::filled(ROOT, count);
    // For each node, a linked list of those whose semidominator it is.
    let mut bucket: IdVec<Node, Option<Node>> = IdVec::filled(None, count);
    let mut next_in_bucket = bucket.clone();

    for (node, &(block, parent)) in idoms.ids().zip(&cfg.preorder).skip(1).rev() {
        let parent = parent.and_then(|it| nodes[it]).expect("all but the root have a parent");
        for predecessor in cfg.predecessors(block).iter().filter_map(|&from| nodes[from]) {
            let least = forest.eval(predecessor);
            forest.semi[node] = forest.semi[node].min(forest.semi[least]);
        }
        next_in_bucket[node] = bucket[forest.semi[node]].replace(node);
        forest.ancestor[node] = Some(parent);
        for waiting in iter::successors(bucket[parent].take(), |&one| next_in_bucket[one]) {
            let least = forest.eval(waiting);
            idoms[waiting] = if forest.semi[least] < forest.semi[waiting] { least } else { parent };
        }
    }
    // What is not a node's semidominator stands in for a node with the same immediate dominator.
    for node in idoms.ids().skip(1) {
        if idoms[node] != forest.semi[node] {
            idoms[node] = idoms[idoms[node]];
        }
    }
    idoms
}

/// The nodes that have been handled, each linked to an ancestor in the depth-first tree.
struct Forest {
    /// Each node's semidominator.
    semi: IdVec<Node, Node>,
    /// The node with the least semidominator on the path that a link to an ancestor skips.
    best: IdVec<Node, Node>,
    ancestor: IdVec<Node, Option<Node>>,
    /// Room for one path, in place of the paper's recursion.
    path: Vec<(Node, Node)>,
}

impl Forest {
    fn new(count: usize) -> Self {
        let each: IdVec<Node, Node> = (0..count).map(Node::from_index).collect();
        let ancestor = IdVec::filled(None, count);
        Self { semi: each.clone(), best: each, ancestor, path: Vec::new() }
    }

    /// The node with the least semidominator on the way up from `node`, short of its root.
    fn eval(&mut self, node: Node) -> Node {
        let mut at = node;
        while let Some(up) = self.ancestor[at].filter(|&up| self.ancestor[up].is_some()) {
            self.path.push((at, up));
            at = up;
        }
        while let Some((at, up)) = self.path.pop() {
            if self.semi[self.best[up]] < self.semi[self.best[at]] {
                self.best[at] = self.best[up];
            }
            self.ancestor[at] = self.ancestor[up];
        }
        self.best[node]
    }
}
