use alloc::{format, string::String, vec::Vec};

use super::render;
use crate::diag::{Code, Diagnostic, Sources, Span};

fn mistake() -> Diagnostic {
    Diagnostic::new(Code::error("some-rule"), "it is wrong")
}

fn one_file(text: impl Into<Vec<u8>>) -> Sources {
    let mut sources = Sources::default();
    sources.add("a.td".into(), text.into(), None);
    sources
}

#[test]
#[cfg(feature = "build")]
fn shows_labels_includes_notes_and_help() {
    let mut sources = one_file("include \"b.td\"\ndef x;\n");
    let text = b"class A;\ndef y : B;\n".to_vec();
    let base = sources.add("b.td".into(), text, Some(Span::new(8, 14))).unwrap().base;
    let diagnostic = mistake()
        .at_saying(Span::new(base + 17, base + 18), "here")
        .label(Span::new(base + 6, base + 7), "declared")
        .label(Span::new(19, 20), "elsewhere")
        .note_at(Span::new(15, 18), "on the way")
        .help("mend it");
    let expected = "\
error[some-rule]: it is wrong
 --> b.td:2:9
  |
1 | class A;
  |       - declared
2 | def y : B;
  |         ^ here
  |
 ::: a.td:2:5
  |
2 | def x;
  |     - elsewhere
  |
  = note: included from a.td:1:9
  = help: mend it
note: on the way
 --> a.td:2:1
  |
2 | def x;
  | ^^^";
    assert_eq!(render(&diagnostic, &sources, false), expected);
}

#[test]
fn a_long_line_is_cut_but_keeps_its_column() {
    let sources = one_file(format!("\n{0}oops{0}\n", "é".repeat(500_000)));
    let diagnostic = mistake().at(Span::new(1_000_001, 1_000_005)).label(Span::new(1, 3), "start");
    let text = render(&diagnostic, &sources, false);
    assert!(text.contains("--> a.td:2:500001\n") && text.contains("éoopsé"), "{text}");
    assert!(text.len() < 1000, "{text}");
}

#[test]
fn text_cannot_command_the_terminal() {
    let sources = one_file(b"\x1b[2J \xc2\x9b \xff x".to_vec());
    let diagnostic = mistake().at_saying(Span::new(10, 11), "\x1b").note("\x1b").help("\u{9b}");
    let text = render(&diagnostic, &sources, false);
    assert!(!text.contains(['\x1b', '\u{9b}']) && text.contains("a.td:1:10"), "{text}");
}

#[test]
fn every_span_of_an_awkward_file_is_drawn_at_its_place() {
    let long: String = "\t€".repeat(110);
    let bytes = [b"\r\n\n\xff\0a\xe2\x82\r\n", long.as_bytes(), b"\r\n\xe2\x82\xac\n"].concat();
    let size = bytes.len() as u32;
    let sources = one_file(bytes.clone());
    let file = sources.file(Span::default()).unwrap();
    for start in (0..20).chain(size - 14..=size) {
        for end in [0, start, start + 1, start + 3, size, size + 9] {
            let text = render(&mistake().at(Span::new(start, end)), &sources, false);
            let (line, _) = file.line_and_column(start);
            assert!(text.contains(&format!("a.td:{line}:")), "{start}..{end}: {text}");
        }
    }
}
