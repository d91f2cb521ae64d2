//! The reader of dumps: finding them in a log, their prefixes and their operands. It also holds
//! that a log's time stamps change nothing.

#![no_main]

use tdgen::{MirFile, Verifier, bundled::avr::TARGET};

const START: &str = "# Machine code for function f: NoPHIs, TracksLiveness, NoVRegs";
const END: &str = "# End machine code for function f.";

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    codes(text);

    // The same text as the inside of a dump, if it cannot end that or pass for a prefix.
    let Ok(lines) = std::str::from_utf8(text) else { return };
    if lines.contains("achine code") || lines.contains(|c: char| c.is_control() && c != '\n') {
        return;
    }
    let dump = format!("{START}\nbb.0:\n{lines}\n{END}\n");
    let stamped = dump.lines().enumerate().map(|(time, line)| format!("[00:{time}] {line}\n"));
    assert_eq!(codes(dump.as_bytes()), codes(stamped.collect::<String>().as_bytes()));
});

fn codes(text: &[u8]) -> Vec<&'static str> {
    let file = MirFile::parse(&TARGET, "fuzz.txt", text);
    let (Ok(report) | Err(report)) = file.and_then(|file| file.verify(&Verifier::new(&TARGET)));
    let codes: Vec<_> = report.codes().collect();
    assert!(codes.is_empty() || report.to_string().contains("fuzz.txt"), "no file is named");
    codes
}
