//! On the bundled targets, encoding and decoding undo each other, and so do printing and parsing.
//! `tests/llvm/check-encoding` compares the bytes themselves with llvm-mc's.

use tdgen::{
    Codec, Inst, InstrDesc, Operand, OperandDesc, Target,
    bundled::{avr, bpf, ppc, riscv},
};

use super::{Raw, agree, hex, spelt};
use crate::support::{Project, Random};

const TARGETS: [&Target; 4] = [&avr::TARGET, &bpf::TARGET, &ppc::TARGET, &riscv::TARGET];

#[test]
fn every_instruction_of_the_machine_has_bits() {
    let instrs = TARGETS.iter().flat_map(|target| target.instrs());
    let odd = instrs.filter(|instr| instr.is_pseudo() == instr.fixed_bits().is_some());
    let names: Vec<_> = odd.map(|instr| instr.name()).collect();
    assert_eq!(names, ["CORE_LD32", "CORE_LD64", "CORE_SHIFT", "CORE_ST"]);
}

#[test]
fn decoding_undoes_encoding() {
    for_random_instructions(1, |codec, inst| {
        let (target, bytes) = (codec.target(), codec.encode(inst).unwrap());
        let found = codec.decode(&bytes).unwrap();
        let context = format!("{} as {}", spelt(target, inst), spelt(target, &found));
        // A twin or a special case has another opcode, and `BL8_NOP` is two instructions.
        assert_eq!(*codec.encode(&found).unwrap(), bytes[..found.size()], "{context}");
        if found.opcode() == inst.opcode() {
            let mut given = inst.1.iter();
            found.operands(|it| assert!(is_alike(it, *given.next().unwrap()), "{context}"));
            assert_eq!((given.len(), found.size()), (0, bytes.len()), "{context}");
        }
    });
}

#[test]
fn parsing_undoes_printing() {
    for_random_instructions(2, |codec, inst| {
        let (name, text) = (codec.target().instr(inst.opcode()).name(), codec.text(inst).unwrap());
        // Only the back end knows these, and no twin has their text.
        if matches!(name, "BL8_NOP" | "MOV_32_64") {
            return;
        }
        let parsed = codec.parse(&text).unwrap_or_else(|error| panic!("`{text}`: {error}"));
        assert_eq!(codec.text(&parsed).unwrap(), text);
        // Without the feature `tiny`, the text of a short `lds` or `sts` is taken for the long one.
        if !name.ends_with("Tiny") {
            assert_eq!(*codec.encode(&parsed).unwrap(), *codec.encode(inst).unwrap(), "{text}");
        }
    });
}

#[test]
fn whatever_is_decoded_is_encoded_and_parsed_again() {
    let mut random = Random::new(3);
    for_random_instructions(4, |codec, inst| {
        // Most random words are no instruction, so start from one and flip some bits.
        let mut bytes = codec.encode(inst).unwrap().to_vec();
        for _ in 0..=random.below(3) {
            let at = random.below(bytes.len());
            bytes[at] ^= 1 << random.below(8);
        }
        let Ok(found) = codec.decode(&bytes) else { return };
        let (target, context) = (codec.target(), hex(&bytes));
        let again = codec.decode(&codec.encode(&found).unwrap()).unwrap();
        assert_eq!(spelt(target, &again), spelt(target, &found), "{context}");
        let parsed = codec.parse(&codec.text(&found).unwrap()).unwrap();
        assert_eq!(parsed.opcode(), found.opcode(), "{context}");
        assert_eq!(*codec.encode(&parsed).unwrap(), *codec.encode(&found).unwrap(), "{context}");
    });
}

#[test]
fn each_target_has_its_machines_bytes() {
    let codec = |target| Codec::new(target).unwrap();
    agree(&codec(&riscv::TARGET), "e31eb5fe", "BNE X10 X11 -4", "bne x10, x11, -4");
    agree(&codec(&bpf::TARGET), "6313f8ff00000000", "STW32 W1 R3 -8", "*(u32 *)(r3 -8) = w1");
    agree(&codec(&avr::TARGET), "9aa9", "LDDRdPtrQ R25 R29R28 50", "ldd r25, Y+50");
    agree(&codec(&ppc::TARGET), "792e93e8", "LDU X4 X19 11896 X19", "ldu 4, 11896(19)");

    let big_endian = codec(&ppc::TARGET).triple("powerpc64-unknown-linux-gnu");
    agree(&big_endian, "41860008", "BCC 76 CR1 2", "bc 12, 6, .+8");
    let tiny = codec(&avr::TARGET).features(["tiny"]).unwrap();
    agree(&tiny, "10a2", "LDSRdKTiny R17 144", "lds r17, 144");
}

#[test]
fn an_including_description_gets_encodings_only_if_it_asks() {
    let project = Project::new("encodings-bundled");
    for name in ["avr", "bpf", "ppc", "riscv"] {
        let own = "class Code;\nclass Encoded;\nclass TargetEncoding;\n";
        project.write("plain.td", &format!("include \"tdgen/{name}.td\"\n{own}"));
        let plain = project.tdgen("describe --json plain.td").exits(0);
        let asked = project.tdgen(&format!("describe --json --target {name}")).exits(0);
        assert!(plain.stdout == asked.stdout, "the descriptors of {name} differ");
        assert!(!project.tdgen("plain.td").exits(0).stdout.contains(" Inst = "));
    }
}

/// Calls `check` with some legal instances of each instruction that has bits.
fn for_random_instructions(seed: u64, mut check: impl FnMut(&Codec<'_>, &Raw)) {
    let mut random = Random::new(seed);
    for target in TARGETS {
        let codec = Codec::new(target).unwrap();
        for instr in target.instrs().filter(|instr| instr.fixed_bits().is_some()) {
            // Not every register of a class has an encoding, nor every number within a range.
            let tries = (0..1000).map(|_| random_instruction(target, instr, &mut random));
            let legal: Vec<_> = tries.filter(|inst| codec.encode(inst).is_ok()).take(8).collect();
            assert_eq!(legal.len(), 8, "{} is seldom legal", instr.name());
            legal.iter().for_each(|inst| check(&codec, inst));
        }
    }
}

fn random_instruction(target: &Target, instr: InstrDesc<'_>, random: &mut Random) -> Raw {
    let mut operands = Vec::new();
    for operand in instr.operands() {
        let earlier = operand.tied_to().and_then(|other| operands.get(other).copied());
        operands.push(earlier.unwrap_or_else(|| random_operand(target, operand, random)));
    }
    Raw(instr.opcode(), operands)
}

fn random_operand(target: &Target, operand: OperandDesc<'_>, random: &mut Random) -> Operand {
    if let Some(class) = operand.reg_class() {
        let members: Vec<_> = target.class(class).members().collect();
        return Operand::reg(*random.pick(&members));
    }
    let (least, greatest) = operand.range().unwrap().into_inner();
    let width = usize::try_from(greatest.abs_diff(least)).unwrap_or(usize::MAX);
    let between = least.wrapping_add_unsigned(random.below(width.saturating_add(1)) as u64);
    Operand::imm(*random.pick(&[least, greatest, between, between]))
}

/// An operand with `EitherSign` is decoded with only one of them.
fn is_alike(found: Operand, given: Operand) -> bool {
    match (found.as_imm(), given.as_imm()) {
        (Some(found), Some(given)) => {
            [0, 1 << 8, 1 << 16, 1 << 32].contains(&found.abs_diff(given))
        }
        _ => found.as_reg() == given.as_reg(),
    }
}
