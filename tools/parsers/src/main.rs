//! Writes `generated/parsers/NAME.rs` for each `grammar/NAME.pest`. With `--check`, only
//! reports the files that are stale.
//!
//! Each output defines `Rule` and implements `pest::Parser` for a `struct Grammar`, which the
//! module that includes it declares.

use std::{error::Error, fs, path::Path, process::ExitCode};

use quote::quote;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let check = std::env::args().any(|argument| argument == "--check");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut status = ExitCode::SUCCESS;
    for entry in fs::read_dir(root.join("grammar"))? {
        let path = entry?.path();
        let name = path.file_stem().ok_or("a grammar has no name")?.to_string_lossy();
        let code = generate(&name, &fs::read_to_string(&path)?)?;
        let output = format!("generated/parsers/{name}.rs");
        if fs::read_to_string(root.join(&output)).is_ok_and(|old| old == code) {
            continue;
        }
        if check {
            eprintln!("{output} is stale");
            status = ExitCode::FAILURE;
        } else {
            fs::write(root.join(&output), code)?;
            println!("wrote {output}");
        }
    }
    Ok(status)
}

fn generate(name: &str, grammar: &str) -> Result<String, Box<dyn Error>> {
    let input = quote! {
        #[grammar_inline = #grammar]
        struct Grammar;
    };
    let code = prettyplease::unparse(&syn::parse2(pest_generator::derive_parser(input, false))?);
    // The indentation of the nested closures would be most of the file.
    let lines: Vec<&str> = code.lines().map(str::trim_start).collect();
    Ok(format!(
        "// @generated from grammar/{name}.pest by tools/parsers. Do not edit.\n// grammar checksum: {:016x}\n{}\n",
        checksum(grammar),
        lines.join("\n")
    ))
}

/// FNV-1a, without carriage returns. It lets tdgen's own tests notice a stale parser.
fn checksum(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte != b'\r').fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
