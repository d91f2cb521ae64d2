//! Tells how a set of registers overlaps every class, without building the intersections.

use alloc::{vec, vec::Vec};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::classes::Sizes;

/// Stands for a set of registers: their count, and the sum of a 128-bit hash of each.
#[derive(Clone, Copy, Default)]
pub(super) struct Digest {
    pub(super) count: usize,
    sum: [u64; 2],
}

impl Digest {
    /// The digest and some sizes, as a key.
    pub(super) fn with(self, sizes: Sizes) -> [u32; 8] {
        let (count, [low, high]) = (self.count as u32, self.sum);
        let Sizes { register, spill, alignment } = sizes;
        let (above_low, above_high) = ((low >> 32) as u32, (high >> 32) as u32);
        [count, low as u32, above_low, high as u32, above_high, register, spill, alignment]
    }

    #[inline]
    fn of(reg: u32) -> Self {
        // The sums need a hash that is far from linear, which rules out the crate's fast one.
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        Self { count: 1, sum: [0, 1].map(|half| hasher.hash_one((reg, half))) }
    }

    #[inline]
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.sum = [self.sum[0].wrapping_add(other.sum[0]), self.sum[1].wrapping_add(other.sum[1])];
    }
}

/// Sums digests by a small key, at a cost that depends only on the keys used.
#[derive(Default)]
pub(super) struct Sums {
    by_key: Vec<Digest>,
    used: Vec<u32>,
}

impl Sums {
    #[inline]
    pub(super) fn add(&mut self, key: u32, digest: Digest) {
        if key as usize >= self.by_key.len() {
            self.by_key.resize(key as usize + 1, Digest::default());
        }
        let sum = &mut self.by_key[key as usize];
        if sum.count == 0 {
            self.used.push(key);
        }
        sum.add(digest);
    }

    /// The sums by rising key. Afterwards there are none.
    pub(super) fn take(&mut self) -> Vec<(usize, Digest)> {
        self.used.sort_unstable();
        let take = |key: u32| (key as usize, core::mem::take(&mut self.by_key[key as usize]));
        self.used.drain(..).map(take).collect()
    }
}

/// The registers, partitioned by the classes that hold them.
pub(super) struct Atoms {
    pub(super) digests: Vec<Digest>,
    /// By register.
    numbers: Vec<u32>,
    /// By register, one more than the last class that holds it.
    class_bounds: Vec<u32>,
    /// By atom, how many registers it has, and its classes, rising.
    atoms: Vec<(usize, Vec<u32>)>,
    by_atom: Sums,
    by_class: Sums,
}

impl Atoms {
    pub(super) fn new(regs: usize) -> Self {
        Self {
            digests: (0..regs as u32).map(Digest::of).collect(),
            numbers: vec![0; regs],
            class_bounds: vec![0; regs],
            atoms: vec![(regs, Vec::new())],
            by_atom: Sums::default(),
            by_class: Sums::default(),
        }
    }

    /// The members, by the atom of their image. `images` has one for each member.
    fn group(&mut self, members: &[u32], images: &[u32]) -> Vec<(usize, Digest)> {
        for (&reg, &image) in members.iter().zip(images) {
            self.by_atom.add(self.numbers[image as usize], self.digests[reg as usize]);
        }
        self.by_atom.take()
    }

    /// Whether no class from `first` on holds any of some registers.
    pub(super) fn are_outside(&self, regs: &[u32], first: usize) -> bool {
        regs.iter().all(|&reg| self.class_bounds[reg as usize] as usize <= first)
    }

    /// Splits the atoms that a new class cuts through, and gives the digest of the class.
    pub(super) fn add_class(&mut self, class: u32, members: &[u32]) -> Digest {
        let mut whole = Digest::default();
        let mut moves = Vec::new();
        for (atom, inside) in self.group(members, members) {
            whole.add(inside);
            let (count, classes) = &mut self.atoms[atom];
            if inside.count == *count {
                classes.push(class);
            } else {
                *count -= inside.count;
                let classes = [classes, &[class][..]].concat();
                moves.push((atom as u32, self.atoms.len() as u32));
                self.atoms.push((inside.count, classes));
            }
        }
        for &reg in members {
            self.class_bounds[reg as usize] = class + 1;
            let atom = &mut self.numbers[reg as usize];
            if let Ok(at) = moves.binary_search_by_key(atom, |&(from, _)| from) {
                *atom = moves[at].1;
            }
        }
        whole
    }

    /// For each class from `first` on, the members whose image it holds, if there are any.
    pub(super) fn overlaps(
        &mut self,
        members: &[u32],
        images: &[u32],
        first: usize,
    ) -> Vec<(usize, Digest)> {
        for (atom, digest) in self.group(members, images) {
            let classes = self.atoms[atom].1.iter().rev();
            for &class in classes.take_while(|&&class| class as usize >= first) {
                self.by_class.add(class, digest);
            }
        }
        self.by_class.take()
    }
}
