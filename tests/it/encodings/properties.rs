//! What must hold of any bytes and any text.

use std::collections::BTreeMap;

use tdgen::{Codec, Inst, Operand};

use super::{Raw, machine, spelt, toy};
use crate::support::Random;

/// Asserts that if some bytes are an instruction, encoding and parsing give it back. Says if they were.
#[track_caller]
fn round_trip(codec: &Codec<'_>, bytes: &[u8]) -> bool {
    let Ok(found) = codec.decode(bytes) else { return false };
    let inst = spelt(codec.target(), &found);
    let encoded = codec.encode(&found).unwrap();
    assert_eq!(spelt(codec.target(), &codec.decode(&encoded).unwrap()), inst);

    // The assembler may choose a shorter form, which then prints as the same number.
    let parsed = codec.parse(&codec.text(&found).unwrap()).unwrap();
    let size = codec.encode(&parsed).unwrap().len();
    assert!(spelt(codec.target(), &parsed) == inst || size < encoded.len(), "{inst}");
    true
}

#[test]
fn decoding_and_printing_are_undone() {
    let (target, mut random) = (toy(), Random::new(1));
    let codec = Codec::new(&target).unwrap();
    let mut word = || [(); 4].map(|()| random.below(256) as u8);
    let valid = (0..5000).filter(|_| round_trip(&codec, &word())).count();
    assert!(valid > 1000, "{valid}");
}

#[test]
fn any_text_gets_an_answer_or_an_error() {
    let (target, mut random) = (toy(), Random::new(2));
    let codec = Codec::new(&target).unwrap();
    let lines =
        ["add r1, r2, sp", "load r1, 6(r15)", "li r1, -0x80", "beqz r1, .L1", "test r1, r2, 4"];
    let scraps =
        ["", " ", ",", "(", "-", "+", "0x", "9", "r", ".L", "é", "\u{1f980}", "\0", "\n", "$"];
    let mut legal = 0;
    for _ in 0..5000 {
        let mut line: Vec<String> = random.pick(&lines).chars().map(String::from).collect();
        for _ in 0..=random.below(3) {
            let at = random.below(line.len());
            line[at] = random.pick(&scraps).repeat(1 + random.below(2) * random.below(50));
        }
        match codec.parse(&line.concat()) {
            Ok(inst) => legal += usize::from(codec.parse(&codec.text(&inst).unwrap()).is_ok()),
            Err(error) => assert!(error.to_string().len() < 400, "{error}"),
        }
    }
    assert!(legal > 20, "{legal}");
}

/// The tree is checked against trying every instruction in turn, on patterns that overlap at random.
#[test]
fn decoding_finds_the_shortest_and_most_specific_match() {
    let mut random = Random::new(3);
    let mut defs = String::new();
    for number in 0..150 {
        let size = *random.pick(&[1, 2, 2, 2, 3, 3, 9]);
        // A short instruction with few fixed bits would hide all the longer ones.
        let choices: &[&str] = if size == 1 { &["0", "1"] } else { &["0", "1", "?"] };
        let bits: Vec<&str> = (0..8 * size).map(|_| *random.pick(choices)).collect();
        let (width, bits) = (bits.len(), bits.join(", "));
        defs += &format!(
            "def I{number} : Base<{size}, (ins), \"\"> {{ bits<{width}> Inst = {{{bits}}}; }}\n"
        );
    }
    let target = machine("tree", &defs);
    let codec = Codec::new(&target).unwrap();
    let mut patterns: Vec<_> =
        target.instrs().filter_map(|it| Some((it, it.fixed_bits()?))).collect();
    patterns.sort_by_key(|(instr, (mask, _))| (instr.size(), mask.count_zeros()));

    for _ in 0..5000 {
        let noise = u128::from_le_bytes([(); 16].map(|()| random.below(256) as u8));
        let (_, (mask, bits)) = random.pick(&patterns);
        let word = (noise & !mask | bits) ^ (random.below(2) as u128) << random.below(24);
        let length = random.below(12);
        let mut matching = patterns.iter().filter(|(_, (mask, bits))| word & mask == *bits);
        let expected =
            matching.find(|(instr, _)| instr.size() <= length).map(|(it, _)| it.opcode());
        let found = codec.decode(&word.to_le_bytes()[..length]).ok().map(|found| found.opcode());
        assert_eq!(found, expected, "{word:#x}, {length} bytes");
    }
}

/// The encoder has a quick way for each shape of field, and the decoder knows none of them.
#[test]
fn encoding_takes_just_the_numbers_that_decoding_gives() {
    let mut random = Random::new(4);
    let (mut defs, mut places) = (String::new(), Vec::new());
    for n in 0..120 {
        // The field lies in a few runs, in any order, anywhere after the opcode's byte.
        let (width, size) = (2 + random.below(9), *random.pick(&[4, 8, 12]));
        let (aligned, gap) = (random.below(2), random.below(2) * random.below(5));
        let start = 8 + random.below(8 * size - 8 - width - gap + 1);
        let mut place: Vec<usize> =
            (aligned..width).map(|bit| start + bit + gap * usize::from(bit > 2)).collect();
        let turn = random.below(2) * random.below(place.len());
        place.rotate_left(turn);
        if random.below(4) == 0 {
            place.reverse();
        }

        let (signed, bias) = (random.below(2), random.pick(&[0, 0, 1, -8]));
        let scale = random.pick(&[1, 1, 2, 4, 3, -1]);
        let limit = random.pick(&["", "", "let Excluded = [0];", "let Min = -4; let Max = 12;"]);
        let bits: String = (aligned..)
            .zip(&place)
            .map(|(bit, at)| format!("let Inst{{{at}}} = a{{{bit}}};"))
            .collect();
        defs += &format!(
            "def k{n} : Number, OperandEncoding {{
               let Width = {width}; let Signed = {signed}; let Scale = {scale}; let Bias = {bias}; {limit}
             }}
             def I{n} : Base<{size}, (ins k{n}:$a), \"i{n} $a\"> {{
               bits<{width}> a; bits<{}> Inst = {n}; {bits}
             }}\n",
            8 * size
        );
        places.push(place);
    }
    let target = machine("shapes", &defs);
    let codec = Codec::new(&target).unwrap();
    for (n, place) in (0..).zip(places) {
        let mut decoded = BTreeMap::new();
        for field in 0..1_u128 << place.len() {
            let word = (0..).zip(&place).fold(n, |word, (bit, at)| word | (field >> bit & 1) << at);
            if let Ok(found) = codec.decode(&word.to_le_bytes()) {
                let code = word.to_le_bytes()[..found.size()].to_vec();
                found.operands(|it| _ = decoded.insert(it.as_imm().unwrap(), code.clone()));
            }
        }
        let opcode = target.instr_named(&format!("I{n}")).unwrap().opcode();
        let near = decoded.keys().flat_map(|value| [value - 1, *value, value + 1]);
        for value in near.chain([i64::MIN, i64::MAX, 1 << 31, 1 << 32, -1 << 32, 0]) {
            let encoded = codec.encode(&Raw(opcode, vec![Operand::imm(value)])).ok();
            assert_eq!(encoded.as_deref(), decoded.get(&value).map(|it| &**it), "I{n} {value}");
        }
    }
}
