//! Tells how a set of registers overlaps every class, without building the intersections.
//!
//! A set is known by its [`Fingerprint`], a sum over its members, so that the fingerprint of a
//! union of disjoint sets is the sum of theirs.
//!
//! The registers hang in a tree. Each node lists some classes, and a register is in just the
//! classes on the way from the root to its node. Adding up a set's members by node, and then the
//! nodes towards the root, gives its intersection with all classes at once.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::ops::AddAssign;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{ClassId, RegId};
use crate::util::{
    hash::HashMap,
    ids::{IdVec, TableId, table_ids},
    sort,
};

/// Stands for a set of registers: their count, and the sum of a 128-bit hash of each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint {
    pub(super) count: usize,
    sum: u128,
}

impl Fingerprint {
    fn of(reg: RegId) -> Self {
        // The crate's fast hash is nearly linear, so different sets would have equal sums.
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let [low, high] = [0_u8, 1].map(|half| u128::from(hasher.hash_one((reg, half))));
        Self { count: 1, sum: high << 64 | low }
    }
}

impl AddAssign for Fingerprint {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.sum = self.sum.wrapping_add(other.sum);
    }
}

/// Adds up fingerprints by id, at a cost that depends only on the ids that are used.
pub(super) struct Sums<I> {
    by_id: IdVec<I, Fingerprint>,
    used: BinaryHeap<I>,
}

impl<I: TableId + Ord> Sums<I> {
    pub(super) fn new() -> Self {
        Self { by_id: IdVec::default(), used: BinaryHeap::new() }
    }

    #[inline]
    pub(super) fn add(&mut self, id: I, set: Fingerprint) {
        debug_assert!(set.count > 0, "an id counts as unused while its count is 0");
        if self.by_id.get(id).is_none() {
            self.by_id.as_vec_mut().resize(id.index() + 1, Fingerprint::default());
        }
        let sum = &mut self.by_id[id];
        if sum.count == 0 {
            self.used.push(id);
        }
        *sum += set;
    }

    /// The sums by rising id. Afterwards there are none.
    pub(super) fn take(&mut self) -> Vec<(I, Fingerprint)> {
        let mut ids: Vec<I> = self.used.drain().collect();
        sort::ids(&mut ids);
        ids.into_iter().map(|id| (id, core::mem::take(&mut self.by_id[id]))).collect()
    }

    /// Takes out the sum of the highest id.
    fn pop_last(&mut self) -> Option<(I, Fingerprint)> {
        let id = self.used.pop()?;
        Some((id, core::mem::take(&mut self.by_id[id])))
    }
}

table_ids! {
    /// A node's id is above its parent's.
    struct NodeId;
}

struct Node {
    parent: Option<NodeId>,
    /// In the order in which they were added, which is after all those of its parent.
    classes: Vec<ClassId>,
    /// How many registers hang at it or below it.
    size: usize,
}

/// Which registers are in which classes. It is smallest if a class is added before its subsets.
pub(super) struct ClassTree {
    pub(super) fingerprints: IdVec<RegId, Fingerprint>,
    nodes: IdVec<NodeId, Node>,
    node_of: IdVec<RegId, NodeId>,
    /// The highest class that holds each register.
    last_class: IdVec<RegId, Option<ClassId>>,
    by_node: Sums<NodeId>,
    by_class: Sums<ClassId>,
}

impl ClassTree {
    pub(super) fn new(reg_count: usize) -> Self {
        let mut nodes = IdVec::default();
        let root = nodes.push(Node { parent: None, classes: Vec::new(), size: reg_count });
        let node_of = IdVec::filled(root, reg_count);
        Self {
            fingerprints: node_of.ids().map(Fingerprint::of).collect(),
            nodes,
            node_of,
            last_class: IdVec::filled(None, reg_count),
            by_node: Sums::new(),
            by_class: Sums::new(),
        }
    }

    /// Adds a class, and gives its fingerprint.
    pub(super) fn add_class(&mut self, class: ClassId, members: &[RegId]) -> Fingerprint {
        let mut whole = Fingerprint::default();
        let mut children: HashMap<NodeId, NodeId> = HashMap::default();
        self.sum_by_node(members, members);
        for (node, inside) in self.by_node.take() {
            whole += inside;
            if inside.count == self.nodes[node].size {
                self.nodes[node].classes.push(class);
            } else {
                let child = Node { parent: Some(node), classes: vec![class], size: inside.count };
                children.insert(node, self.nodes.push(child));
            }
        }
        for &reg in members {
            self.last_class[reg] = self.last_class[reg].max(Some(class));
            if let Some(&child) = children.get(&self.node_of[reg]) {
                self.node_of[reg] = child;
            }
        }
        whole
    }

    /// For each class that has any of some registers, by rising id, those that it has.
    pub(super) fn intersections(&mut self, regs: &[RegId]) -> Vec<(ClassId, Fingerprint)> {
        self.preimages(regs, regs, ClassId(0))
    }

    /// For each class from `first` on, by rising id, the members whose image it holds, if there
    /// are any. `images` has a register for each member. Those classes must have been added after
    /// all others.
    pub(super) fn preimages(
        &mut self,
        members: &[RegId],
        images: &[RegId],
        first: ClassId,
    ) -> Vec<(ClassId, Fingerprint)> {
        if images.iter().all(|&image| self.last_class[image] < Some(first)) {
            return Vec::new();
        }
        self.sum_by_node(members, images);
        // Taken from the highest, each node comes after all that are below it.
        'nodes: while let Some((node, sum)) = self.by_node.pop_last() {
            let Node { parent, classes, .. } = &self.nodes[node];
            for &class in classes.iter().rev() {
                if class < first {
                    continue 'nodes;
                }
                self.by_class.add(class, sum);
            }
            if let Some(parent) = *parent {
                self.by_node.add(parent, sum);
            }
        }
        self.by_class.take()
    }

    /// Adds each member to `by_node`, at the node of its image.
    fn sum_by_node(&mut self, members: &[RegId], images: &[RegId]) {
        debug_assert_eq!(members.len(), images.len());
        for (&member, &image) in members.iter().zip(images) {
            self.by_node.add(self.node_of[image], self.fingerprints[member]);
        }
    }
}
