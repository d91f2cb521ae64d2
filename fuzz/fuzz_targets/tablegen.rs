//! The lexer, the parser, the evaluator and the rendering of their errors. `!repr` and `dump`
//! reach the printer.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Some(Err(error)) = tdgen_fuzz::compiler("", text).map(|compiler| compiler.records()) {
        tdgen_fuzz::assert_is_located(&error);
    }
});
