//! LLVM reads the bytes as it reads the text. `TDGEN_LLVM_MC` names its `llvm-mc`.

use std::{env, ffi::OsStr, fs, path::Path, process::Command};

use crate::{random, seeds};

#[test]
fn llvm_mc_disassembles_the_bytes_as_it_does_the_assembled_text() {
    let Some(llvm_mc) = env::var_os("TDGEN_LLVM_MC") else {
        return eprintln!("skipped: TDGEN_LLVM_MC is not set");
    };
    let code: Vec<u8> =
        seeds(20).flat_map(|it| jit::compile(&random::program(it)).unwrap()).collect();
    let listing = jit::encode::listing(&code).unwrap();
    let (branches, others): (Vec<_>, Vec<_>) = listing.iter().partition(|it| it.1.starts_with('j'));
    let disassemble_bytes = |lines: &[&(&[u8], String)]| {
        let bytes = lines.iter().flat_map(|(bytes, _)| *bytes);
        disassemble(&llvm_mc, &bytes.map(|byte| format!("{byte:#x}\n")).collect::<String>())
    };

    // An assembler would take a branch's distance for an address, so that text is compared as it is.
    assert_same(&disassemble_bytes(&branches), branches.iter().map(|(_, text)| text));

    // LLVM chooses shorter forms than the description has, so the bytes themselves differ.
    let text: String = others.iter().map(|(_, text)| format!("{text}\n")).collect();
    let assembled = run(&llvm_mc, "--show-encoding", &text);
    let encodings: Vec<_> =
        assembled.lines().filter_map(|it| it.split("encoding: ").nth(1)).collect();
    assert_same(&disassemble_bytes(&others), disassemble(&llvm_mc, &encodings.join("\n")).iter());
}

fn assert_same<'a>(of_bytes: &[String], of_text: impl ExactSizeIterator<Item = &'a String>) {
    assert!(!of_bytes.is_empty());
    assert_eq!(of_bytes.len(), of_text.len());
    of_bytes.iter().zip(of_text).for_each(|(bytes, text)| assert_eq!(bytes, text));
}

/// LLVM shows `%riz` only where the bytes could have done without it.
fn disassemble(llvm_mc: &OsStr, bytes: &str) -> Vec<String> {
    let text = run(llvm_mc, "--disassemble", bytes).replace(",%riz", "").replace('\t', " ");
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim());
    lines.filter(|line| !line.is_empty() && !line.starts_with('.')).map(String::from).collect()
}

fn run(llvm_mc: &OsStr, action: &str, input: &str) -> String {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("llvm-mc.txt");
    fs::write(&file, input).unwrap();
    let output =
        Command::new(llvm_mc).args(["--triple=x86_64", action]).arg(file).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{complaints}");
    String::from_utf8(output.stdout).unwrap()
}
