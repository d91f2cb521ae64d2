//! The line assembler and the code buffer, on each bundled target. It also holds that a line which
//! is taken can be encoded and printed, and that case and outer blanks change nothing.

#![no_main]

use tdgen::{Block, CodeBuffer, Codec, bundled};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let targets = [
        &bundled::avr::TARGET,
        &bundled::bpf::TARGET,
        &bundled::ppc::TARGET,
        &bundled::riscv::TARGET,
    ];
    for target in targets {
        let codec = Codec::new(target).unwrap();
        let mut code = CodeBuffer::new(&codec);
        for (number, line) in (0..).zip(text.lines().take(16)) {
            code.bind(Block::new(number)).unwrap();
            check(&codec, &mut code, line);
        }
        if let Err(error) = code.finish() {
            assert!(matches!(error.code(), "unbound-label" | "immediate-range"), "{error}");
        }
    }
});

fn check(codec: &Codec<'_>, code: &mut CodeBuffer<'_>, line: &str) {
    let inst = match codec.parse(line) {
        Ok(inst) => inst,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    // Upper case leaves a label's `.L` as it is.
    let respelt = format!(" {}\t", line.to_ascii_uppercase());
    assert_eq!(codec.parse(&respelt).as_ref(), Ok(&inst));
    codec.parse(&codec.text(&inst).unwrap()).unwrap();

    // Only the distance to a label can still be wrong.
    let before = code.offset();
    if let Err(error) = code.push(&inst) {
        assert!(line.contains(".L") && code.offset() == before, "{error}");
    }
}
