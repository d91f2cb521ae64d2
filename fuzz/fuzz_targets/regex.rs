//! The regular expressions of `!match`. The first line of the input is the pattern, and the second
//! the text.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (pattern, text) = input.split_once('\n').unwrap_or((input, ""));
    let Some(matches) = is_match(pattern, text) else { return };
    // A second copy of the pattern adds no match, and takes none away. Its groups have other
    // numbers, though, and a stray parenthesis would pair up with one of the first copy's.
    if !pattern.contains(['\\', ')']) {
        assert!(is_match(&format!("{pattern}|{pattern}"), text).is_none_or(|it| it == matches));
    }
});

/// `None` if the pattern is refused, or meets a limit.
fn is_match(pattern: &str, text: &str) -> Option<bool> {
    let [pattern, text] = [pattern, text].map(tdgen_fuzz::quoted);
    let description = format!("def a {{ bit found = !match({text}, {pattern}); }}");
    match tdgen_fuzz::compiler("", description.as_bytes())?.records() {
        Ok(records) => Some(records.def("a")?.field("found").expect("`!match` gives a bit")),
        Err(error) => {
            tdgen_fuzz::assert_is_located(&error);
            None
        }
    }
}
