//! What the fuzz targets share.

use std::{env, fs, process};

/// A compiler for a description, with limits that keep each run short. `None` if the text could
/// include a file, which might be any file at all.
pub fn compiler(trusted_start: &str, text: &[u8]) -> Option<tdgen::Compiler> {
    let letters: Vec<u8> = text.iter().copied().filter(|&byte| byte != 0).collect();
    if letters.windows(7).any(|word| word == b"include") {
        return None;
    }
    let path = env::temp_dir().join(format!("tdgen-fuzz-{}.td", process::id()));
    fs::write(&path, [trusted_start.as_bytes(), text].concat()).expect("cannot write the input");
    let limits = [("nesting", 100), ("recursion", 500), ("size", 100_000), ("work", 2)];
    Some(
        limits
            .into_iter()
            .fold(tdgen::Compiler::new(path), |compiler, (name, most)| compiler.limit(name, most)),
    )
}

/// A string literal of TableGen.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// Asserts that an error points into the file that [`compiler`] wrote.
pub fn assert_is_located(error: &tdgen::Error) {
    assert!(error.to_string().contains("tdgen-fuzz-"), "the error names no file: {error}");
}
