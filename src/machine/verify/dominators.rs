//! Dominance, by the algorithm of Lengauer and Tarjan with path compression. The simpler iterative
//! one is quadratic where many blocks of a chain share an exit.
//!
//! Within this file a block goes by its position in the depth-first preorder.

use alloc::{vec, vec::Vec};

use super::cfg::{Cfg, NONE};

/// For each block, the range that its subtree takes in a preorder of the dominator tree.
pub(super) struct Dominators(Vec<core::ops::Range<usize>>);

impl Dominators {
    pub(super) fn new(cfg: &Cfg) -> Self {
        let parents = immediate_dominators(cfg);
        let mut sizes = vec![1; parents.len()];
        (1..parents.len()).rev().for_each(|node| sizes[parents[node]] += sizes[node]);
        let mut ranges = vec![0..0; cfg.len() as usize];
        let mut next_free = vec![0; parents.len()];
        for (node, &(block, _)) in cfg.preorder.iter().enumerate() {
            let start = next_free[parents[node]];
            next_free[parents[node]] += sizes[node];
            next_free[node] = start + 1;
            ranges[block as usize] = start..start + sizes[node];
        }
        Self(ranges)
    }

    /// `block` must be reachable.
    pub(super) fn dominates(&self, above: u32, block: u32) -> bool {
        self.0[above as usize].contains(&self.0[block as usize].start)
    }
}

fn immediate_dominators(cfg: &Cfg) -> Vec<usize> {
    let count = cfg.preorder.len();
    let mut numbers = vec![NONE; cfg.len() as usize];
    (0..).zip(&cfg.preorder).for_each(|(number, &(block, _))| numbers[block as usize] = number);
    let mut forest = Forest {
        semi: (0..count).collect(),
        best: (0..count).collect(),
        ancestor: vec![None; count],
        path: Vec::new(),
    };
    let mut dominators = vec![0; count];
    // For each node, a linked list of those whose semidominator it is.
    let (mut first, mut next) = (vec![None; count], vec![None; count]);
    for (node, &(block, parent)) in cfg.preorder.iter().enumerate().skip(1).rev() {
        for &before in cfg.predecessors(block).iter().filter(|&&before| cfg.is_reachable(before)) {
            let least = forest.least_above(numbers[before as usize] as usize);
            forest.semi[node] = forest.semi[node].min(forest.semi[least]);
        }
        next[node] = first[forest.semi[node]].replace(node);
        let parent = numbers[parent as usize] as usize;
        forest.ancestor[node] = Some(parent);
        for waiting in core::iter::successors(first[parent].take(), |&waiting| next[waiting]) {
            let least = forest.least_above(waiting);
            let is_lower = forest.semi[least] < forest.semi[waiting];
            dominators[waiting] = if is_lower { least } else { parent };
        }
    }
    for node in 1..count {
        if dominators[node] != forest.semi[node] {
            dominators[node] = dominators[dominators[node]];
        }
    }
    dominators
}

struct Forest {
    semi: Vec<usize>,
    best: Vec<usize>,
    ancestor: Vec<Option<usize>>,
    path: Vec<(usize, usize)>,
}

impl Forest {
    /// The node with the least semidominator on the way up from `node`, short of the root.
    fn least_above(&mut self, node: usize) -> usize {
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
