//! The verifier, the edits, and the reader and printer of MIR. Most tests use the small target of
//! `docs/diagnostics/verifier.md`.

mod buffers;
mod command;
mod edits;
mod examples;
mod facts;
mod liveness;
mod reader;
mod screen;
mod shapes;
mod strict;

use std::{
    fs,
    sync::{
        LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use tdgen::{
    Compiler, Findings, InstBuf, MirFile, MirReport, Opcode, Operand, PhysReg, RegClass,
    SubRegIndex, Target, Verifier,
};

use crate::support::{Project, root};

static PAGE: LazyLock<String> =
    LazyLock::new(|| fs::read_to_string(root().join("docs/diagnostics/verifier.md")).unwrap());

static TOY: LazyLock<Target> = LazyLock::new(|| load(description()).unwrap());

fn description() -> &'static str {
    PAGE.split_once("```td preamble\n").unwrap().1.split_once("```").unwrap().0
}

/// The same, but with other facts.
fn with_facts(facts: &str) -> String {
    format!("{}{facts}", description().split_once("def : TargetFacts").unwrap().0)
}

fn load(text: &str) -> Result<Target, tdgen::Error> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let project = Project::new(&format!("verifier-{}", COUNT.fetch_add(1, Ordering::Relaxed)));
    Compiler::new(project.write("Toy.td", text).folder.join("Toy.td")).load()
}

fn op(name: &str) -> Opcode {
    TOY.instr_named(name).unwrap().opcode()
}

fn reg(name: &str) -> PhysReg {
    TOY.reg_named(name).unwrap().id()
}

fn class(name: &str) -> RegClass {
    TOY.class_named(name).unwrap().id()
}

fn part(name: &str) -> SubRegIndex {
    TOY.sub_reg_index_named(name).unwrap().id()
}

#[track_caller]
fn inst<const N: usize>(name: &str, operands: [Operand; N]) -> InstBuf {
    InstBuf::new(TOY.instr(op(name)), operands).unwrap()
}

fn codes(outcome: Result<(), Findings>) -> Vec<&'static str> {
    outcome.err().iter().flatten().map(|finding| finding.code()).collect()
}

/// A whole file, from an example that may be only a body or only instructions.
fn as_file(example: &str) -> String {
    let indent = |text: &str| text.lines().flat_map(|line| ["  ", line, "\n"]).collect::<String>();
    if example.contains("name:") || example.starts_with("---") {
        example.into()
    } else if example.starts_with("bb.") {
        format!("name: f\ntracksRegLiveness: true\nbody: |\n{}", indent(example))
    } else {
        as_file(&format!("bb.0:\n  liveins: $r0, $r1, $r2, $r3\n{}", indent(example)))
    }
}

/// The errors and warnings of some MIR.
fn mir_codes(target: &Target, text: impl Into<Vec<u8>>) -> Vec<&'static str> {
    report(target, &Verifier::new(target), text).codes().collect()
}

fn report(target: &Target, verifier: &Verifier<'_>, text: impl Into<Vec<u8>>) -> MirReport {
    let file = MirFile::parse(target, "test.mir", text);
    let (Ok(report) | Err(report)) = file.and_then(|file| file.verify(verifier));
    report
}
