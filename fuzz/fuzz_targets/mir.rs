//! The readers of YAML and MIR, the verifier, the printer, and the rendering of findings. AVR has
//! register pairs, ties, early clobbers, conditional branches and call frames.

#![no_main]

use tdgen::{MirFile, Verifier, bundled::avr::TARGET, to_mir};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let verifier = Verifier::new(&TARGET);
    let outcome = MirFile::parse(&TARGET, "fuzz.mir", text).and_then(|file| {
        for function in file.functions() {
            let findings = verifier.verify(function).err().map(|findings| findings.to_string());
            let printed = MirFile::parse(&TARGET, "printed.mir", to_mir(&TARGET, function));
            if let (None, Err(report)) = (findings, printed) {
                panic!("the reader does not take back a valid function:\n{report}");
            }
        }
        file.verify(&verifier)
    });
    if let Err(report) = outcome {
        assert!(report.to_string().contains("fuzz.mir"), "the error names no file: {report}");
    }
});
