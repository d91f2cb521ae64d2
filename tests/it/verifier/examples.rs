//! The examples of the page of diagnostics: a failing and a passing case for each code.

use tdgen::{Check, Verifier, bundled::riscv};

use super::{PAGE, TOY, as_file, load, report, with_facts};

/// The code, the words after the backticks, and the text of each example.
pub(super) fn all() -> Vec<(&'static str, &'static str, &'static str)> {
    let sections = PAGE.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    let examples = sections.flat_map(|(code, text)| {
        let fences = text.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'));
        fences.map(move |(info, example)| (code, info, example))
    });
    examples.collect()
}

/// What an example of MIR gives, with the check of its section switched on.
fn mir_codes(code: &str, example: &str) -> Vec<&'static str> {
    let (target, file) = match code {
        "immediate-range" => (&riscv::TARGET, as_file(&format!("bb.0:\n  {example}"))),
        _ => (&*TOY, as_file(example)),
    };
    let verifier = Check::from_code(code).into_iter().fold(Verifier::new(target), Verifier::enable);
    report(target, &verifier, file).codes().collect()
}

#[test]
fn wrong_examples_raise_only_their_code_and_right_ones_nothing() {
    let mut faults = Vec::new();
    for (code, info, example) in all() {
        let mut found = match info {
            "mir wrong" | "mir right" => mir_codes(code, example),
            _ => match load(&with_facts(example)) {
                Ok(_) => vec![],
                Err(error) => vec![if error.to_string().contains(code) { code } else { "another" }],
            },
        };
        found.dedup();
        if found != Vec::from_iter(info.ends_with("wrong").then_some(code)) {
            faults.push(format!("{code}, {info}: got {found:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_code_has_both_examples_and_names_its_check() {
    let examples = all();
    for pair in examples.chunks(2) {
        let [(code, wrong, _), (same, right, _)] = pair else { panic!("{pair:?} is alone") };
        assert!(code == same && wrong.ends_with("wrong") && right.ends_with("right"), "{code}");
        assert!(Check::from_code(code).is_none_or(|check| check.code() == *code));
    }
    assert!(examples.len() > 100);
}
