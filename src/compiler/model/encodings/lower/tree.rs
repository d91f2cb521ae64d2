//! Builds the decoder's tree, whose layout is in `desc::encodings::tree`.
//!
//! Each switch reads the run of bits that tells the most pairs of its candidates apart. A candidate
//! that does not fix one of those bits goes down both ways, so every leaf has all the instructions
//! that its words may be, in the order of trial. Equal sets of candidates share one branch.

use alloc::{vec, vec::Vec};
use core::iter::successors;

use crate::{
    desc::{Opcode, encodings::tree::Branch},
    util::{bit_set::positions, hash::HashMap},
};

/// An instruction's fixed bits in the low half of the word, which is all that the tree reads.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) opcode: Opcode,
    pub(super) mask: u64,
    pub(super) bits: u64,
}

/// The words of the tree over some candidates, which are in the order of trial.
pub(super) fn build(candidates: &[Candidate]) -> Vec<u32> {
    // Patterns that overlap at will could make the tree explode. Past this budget the leaves get
    // longer instead, and decoding only slower.
    let budget = 256 * candidates.len() + 4096;
    let mut builder = Builder { words: vec![0], known: HashMap::default(), budget };
    builder.words[0] = builder.branch(candidates).pack();
    builder.words
}

struct Builder {
    words: Vec<u32>,
    known: HashMap<Vec<Opcode>, Branch>,
    /// How many more candidates may be handed down to a switch's branches.
    budget: usize,
}

/// How many of some candidates have one bit 0, and how many have it 1.
#[derive(Clone, Copy, Default)]
struct Tally([u64; 2]);

impl Builder {
    /// Each level has fewer candidates and uses up a bit, so the recursion is at most 64 deep.
    fn branch(&mut self, candidates: &[Candidate]) -> Branch {
        if let [only] = candidates {
            return Branch::One(only.opcode);
        }
        let opcodes: Vec<Opcode> = candidates.iter().map(|candidate| candidate.opcode).collect();
        if let Some(&known) = self.known.get(&opcodes) {
            return known;
        }
        let has_room = self.budget > 0 && self.words.len() <= Branch::LAST_FIRST as usize;
        let branch = match best_run(candidates).filter(|_| has_room) {
            Some((shift, width)) => self.switch(candidates, shift, width),
            None => {
                let position = self.words.len() as u32;
                self.words.push(opcodes.len() as u32);
                self.words.extend(opcodes.iter().map(|&opcode| Branch::One(opcode).pack()));
                Branch::Several(position)
            }
        };
        self.known.insert(opcodes, branch);
        branch
    }

    fn switch(&mut self, candidates: &[Candidate], shift: u32, width: u32) -> Branch {
        let last_choice = (1 << width) - 1;
        // Each candidate goes down a way for every subset of the bits that it does not fix.
        let each_choice = |candidate: &Candidate, visit: &mut dyn FnMut(usize)| {
            let [mask, bits] = [candidate.mask, candidate.bits].map(|it| (it >> shift) as usize);
            let free = !mask & last_choice;
            for subset in successors(Some(free), |&it| Some(it.checked_sub(1)? & free)) {
                visit(bits & mask & last_choice | subset);
            }
        };
        // The ways lie one after another. Each end starts at its way's start, and moves as that fills.
        let mut ends = vec![0; last_choice + 1];
        candidates.iter().for_each(|it| each_choice(it, &mut |choice| ends[choice] += 1));
        let mut total = 0;
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        let mut ways = vec![candidates[0]; total];
        for candidate in candidates {
            each_choice(candidate, &mut |choice| {
                ways[ends[choice]] = *candidate;
                ends[choice] += 1;
            });
        }
        self.budget = self.budget.saturating_sub(total);

        let (first, mut start) = (self.words.len(), 0);
        self.words.resize(first + ends.len(), 0);
        for (choice, end) in ends.into_iter().enumerate() {
            self.words[first + choice] = self.branch(&ways[start..end]).pack();
            start = end;
        }
        Branch::Switch { shift, width, first: first as u32 }
    }
}

/// The lowest bit and the width of the run to switch on. `None` if no bit tells two candidates apart.
fn best_run(candidates: &[Candidate]) -> Option<(u32, u32)> {
    let mut tallies = [Tally::default(); 64];
    for candidate in candidates {
        for bit in positions(candidate.mask.into()) {
            tallies[bit].0[usize::from(candidate.bits >> bit & 1 != 0)] += 1;
        }
    }
    // A bit that few candidates fix would copy most of them down both ways, so the bits that most fix
    // go first.
    let useful = tallies.iter().filter(|tally| tally.pairs() > 0);
    let most_fixed = useful.map(|tally| tally.fixed()).max()?;
    let is_eligible = |tally: &Tally| tally.fixed() >= most_fixed - most_fixed / 16;

    // A table far larger than the set of candidates would be mostly empty.
    let widest = (candidates.len().ilog2() + 1).min(Branch::WIDEST);
    let mut best: Option<(u64, u32, u32)> = None;
    for (shift, first) in (0_u32..).zip(0..tallies.len()) {
        if tallies[first].pairs() == 0 {
            continue;
        }
        let run = tallies[first..].iter().take(widest as usize);
        let mut pairs = 0;
        for (width, tally) in (1..).zip(run.take_while(|tally| is_eligible(tally))) {
            pairs += tally.pairs();
            if best.is_none_or(|(most, ..)| pairs > most) {
                best = Some((pairs, shift, width));
            }
        }
    }
    best.map(|(_, shift, width)| (shift, width))
}

impl Tally {
    /// How many pairs of candidates the bit tells apart.
    fn pairs(self) -> u64 {
        self.0[0] * self.0[1]
    }

    fn fixed(self) -> u64 {
        self.0[0] + self.0[1]
    }
}
