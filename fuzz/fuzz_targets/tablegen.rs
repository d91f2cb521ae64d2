//! The lexer, the parser, the evaluator and the rendering of their errors. `!repr` and `dump`
//! reach the printer.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Some(Err(error)) = tdgen_fuzz::compiler("", text).map(|compiler| compiler.records()) {
        assert!(error.to_string().contains("tdgen-fuzz-"), "the error names no file: {error}");
    }
});
