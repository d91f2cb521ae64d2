//! What flows between blocks: the verifier's short cuts against plain searches, and long chains.

use std::collections::BTreeSet;

use tdgen::{Block, Check, FunctionBuf, Operand, Verifier, to_mir};

use super::{TOY, class, codes, inst, reg};
use crate::support::Random;

/// What a block does with a register, in this order.
#[derive(Clone, Copy, Default)]
struct Touch {
    reads: bool,
    kills: bool,
    defines: bool,
}

/// Whether tracing the reads backwards meets a kill, and whether it meets the entry.
fn search(edges: &BTreeSet<(usize, usize)>, touches: &[Touch]) -> (bool, bool) {
    let mut needed: Vec<usize> = (0..touches.len()).filter(|&b| touches[b].reads).collect();
    let (mut seen, mut kill, mut entry) = (BTreeSet::new(), false, false);
    while let Some(block) = needed.pop() {
        for &(from, _) in edges.iter().filter(|&&(_, to)| to == block) {
            if !touches[from].defines && seen.insert(from) {
                kill |= touches[from].kills;
                entry |= from == 0;
                needed.extend((!touches[from].kills).then_some(from));
            }
        }
    }
    (kill, entry)
}

#[test]
fn the_verifier_agrees_with_a_plain_search() {
    let verifier = Verifier::new(&TOY).allow(Check::UnexpectedSuccessor);
    let mut outcomes = BTreeSet::new();
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let count = 2 + random.below(14);
        let mut edges = BTreeSet::new();
        for to in 1..count {
            let near = to - 1 - random.below(to.min(3));
            edges.extend((random.below(12) > 0).then_some((near, to)));
            edges.extend((random.below(4) == 0).then(|| (random.below(count), to)));
        }
        let mut f = FunctionBuf::new("f");
        let blocks: Vec<Block> = (0..count).map(|_| f.add_block()).collect();
        edges.iter().for_each(|&(from, to)| f.add_successor(blocks[from], blocks[to]));

        let mut expected = BTreeSet::new();
        for number in 0..if seed % 10 == 0 { 150 } else { 6 } {
            let (reg, mut touches) = (f.add_reg(class("GPR")), vec![Touch::default(); count]);
            let def = random.below(count) / 2;
            touches[def].defines = true;
            touches[(def + random.below(4)) % count].defines |= random.below(2) == 0;
            for _ in 0..=random.below(3) {
                let touch = &mut touches[(def + random.below(count - def)).max(1)];
                (touch.reads, touch.kills) = (true, random.below(2) == 0);
            }
            for (&block, touch) in blocks.iter().zip(&touches) {
                let read = if touch.kills { Operand::reg(reg).killed() } else { reg.into() };
                f.insts_mut(block).extend(touch.reads.then(|| inst("NOP", [read.implicit()])));
                f.insts_mut(block)
                    .extend(touch.defines.then(|| inst("LI", [reg.into(), 0.into()])));
            }
            let (kill, entry) = search(&edges, &touches);
            outcomes.insert((kill, entry));
            expected.extend(kill.then_some((number, "killed-but-live-out")));
            expected.extend(entry.then_some((number, "def-does-not-dominate")));
        }
        let findings = verifier.verify(&f).err();
        let found = findings.iter().flatten().map(|finding| {
            let name = finding.message().split(['%', '`']).nth(2).unwrap();
            (name.parse().unwrap(), finding.code())
        });
        assert_eq!(found.collect::<BTreeSet<_>>(), expected, "seed {seed}");
    }
    assert_eq!(outcomes.len(), 4);
}

#[test]
fn a_long_chain_of_blocks_needs_no_stack() {
    let mut f = FunctionBuf::new("f");
    let blocks: Vec<Block> = (0..50_000).map(|_| f.add_block()).collect();
    blocks.windows(2).for_each(|pair| f.add_successor(pair[0], pair[1]));
    let reg = f.add_reg(class("GPR"));
    f.push(blocks[1], inst("LI", [reg.into(), 0.into()]));
    f.push(blocks[49_999], inst("NOP", [Operand::reg(reg).implicit()]));
    let verifier = Verifier::new(&TOY).allow(Check::UnexpectedSuccessor);
    verifier.verify(&f).unwrap();
    f.add_successor(blocks[0], blocks[2]);
    assert!(verifier.verify(&f).unwrap_err().contains(Check::DefDoesNotDominate));
}

/// A pass over all blocks for each step backwards would take minutes here.
#[test]
fn live_ins_are_printed_for_a_long_chain_that_runs_against_its_layout() {
    let mut f = FunctionBuf::new("f");
    let mut blocks: Vec<Block> = (0..20_000).map(|_| f.add_block()).collect();
    blocks[1..].reverse();
    blocks.windows(2).for_each(|pair| f.add_successor(pair[0], pair[1]));
    f.set_live_ins(blocks[0], [reg("R1")]);
    f.push(blocks[19_999], inst("CMP", [reg("R1").into(), reg("R2").into()]));
    // Both are needed all the way back, but the entry supplies only one.
    assert_eq!(to_mir(&TOY, &f).matches("liveins: $r1\n").count(), 20_000);
}

#[test]
fn convergence_regions_nest_as_plain_stacks_show() {
    let verifier = Verifier::new(&TOY).allow(Check::UnexpectedSuccessor);
    let mut outcomes = BTreeSet::new();
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let mut f = FunctionBuf::new("f");
        let [entry, left, right, join] = [(); 4].map(|()| f.add_block());
        for (from, to) in [(entry, left), (entry, right), (left, join), (right, join)] {
            f.add_successor(from, to);
        }
        let tokens: Vec<_> = (0..1 + random.below(40)).map(|_| f.add_reg(class("GPR"))).collect();
        for &token in &tokens {
            f.push(entry, inst("CONVERGENCECTRL_ANCHOR", [token.into()]));
        }
        let used = [left, right, join].map(|block| {
            let depth = random.below(tokens.len());
            f.push(block, inst("SYNC", [Operand::reg(tokens[depth]).implicit()]));
            depth
        });
        // Each arm ends the regions within the one that it uses.
        let is_nested = used[2] <= used[0].min(used[1]);
        outcomes.insert(is_nested);
        let expected = Vec::from_iter((!is_nested).then_some("convergence-token"));
        assert_eq!(codes(verifier.verify(&f)), expected, "seed {seed}");
    }
    assert_eq!(outcomes.len(), 2);
}
