//! Which rules run, and at what level. The rules themselves have cases in `tests/cases/descriptions`.

use alloc::{format, string::String, vec::Vec};

use super::{Level, Levels};
use crate::{
    compiler::{prelude, stages::Description},
    lang::{Input, Limits, Options},
};

const TOY: &str = include_str!("../../../../tests/cases/descriptions/encoding-toy.td");

/// A duplicate, a number that is too wide, and an instruction that the table leaves out.
const MISTAKES: &str = r#"
def SUB : Binary<1, "sub">;
def ADDI : Binary<3, "addi", s8>;
def MUL : Binary<4, "mul"> { let Size = 0; }
"#;

fn found(opts_in: bool, is_wanted: bool, levels: Option<&Levels>) -> Vec<String> {
    let define = if opts_in { "" } else { "#define NO_ENCODINGS\n" };
    let text = format!("{define}{TOY}{MISTAKES}").into_bytes();
    let options = Options {
        include_dirs: Vec::new(),
        defines: Vec::new(),
        limits: Limits::default(),
        builtin: prelude::file,
    };
    let mut description = Description::read(Input::Text { name: "toy.td".into(), text }, options);
    description.wants_encodings = is_wanted;
    description.compile(levels, &[]);
    let all = description.outcome.diagnostics.iter();
    all.map(|it| format!("{} {}", if it.is_error() { "error" } else { "warning" }, it.code.name))
        .collect()
}

#[test]
fn the_rules_go_as_far_as_the_description_consents() {
    let levels = Some(&Levels::default());
    assert_eq!(found(false, false, levels), ["warning duplicate-encoding"]);
    assert_eq!(
        found(false, true, levels),
        ["warning duplicate-encoding", "warning operand-bits-missing", "warning encoding-size"]
    );
    assert_eq!(
        found(true, true, levels),
        ["error duplicate-encoding", "error operand-bits-missing", "error encoding-size"]
    );
}

#[test]
fn a_level_that_the_user_sets_holds_without_opting_in() {
    let mut levels = Levels::default();
    assert!(levels.set("duplicate-encoding", Level::Deny));
    assert_eq!(found(false, false, Some(&levels)), ["error duplicate-encoding"]);
}

#[test]
fn without_rules_only_what_the_table_leaves_out_is_reported() {
    assert_eq!(found(true, false, None), ["warning encoding-size"]);
    assert!(found(false, false, None).is_empty());
}
