//! The decoder and the printer, on each bundled target. It also holds that whatever is decoded can
//! be encoded and printed, and that both give the same instruction back.

#![no_main]

use tdgen::{Codec, Inst, Operand, bundled};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let targets = [
        &bundled::avr::TARGET,
        &bundled::bpf::TARGET,
        &bundled::ppc::TARGET,
        &bundled::riscv::TARGET,
    ];
    for target in targets {
        let codec = Codec::new(target).unwrap();
        for start in 0..bytes.len().min(64) {
            check(&codec, &bytes[start..]);
        }
    }
});

fn check(codec: &Codec<'_>, bytes: &[u8]) {
    let found = match codec.decode(bytes) {
        Ok(found) => found,
        Err(error) => return assert!(matches!(error.code(), "invalid" | "truncated"), "{error}"),
    };
    let own = &bytes[..found.size()];
    assert_eq!(codec.decode(own).unwrap().opcode(), found.opcode(), "later bytes mattered");
    found.branch_target(u64::MAX);

    // The bytes may differ in the bits that decoding ignores.
    let encoded = codec.encode(&found).unwrap();
    let again = codec.decode(&encoded).unwrap();
    assert_eq!((again.opcode(), operands(&again)), (found.opcode(), operands(&found)));

    // Two instructions may have one text, so it is the text that must come back.
    let text = codec.text(&found).unwrap();
    assert_eq!(codec.text(&codec.parse(&text).unwrap()).unwrap(), text);
}

fn operands(inst: &impl Inst) -> Vec<Operand> {
    let mut operands = Vec::new();
    inst.operands(|operand| operands.push(operand));
    operands
}
