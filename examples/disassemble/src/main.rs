//! Lists the code of an ELF file for RV64IM or BPF. The `object` crate finds the code and its
//! symbols, and a `Codec` over a bundled target reads it.
//!
//! ```sh
//! cargo run -p disassemble -- disassemble/objects/riscv.o
//! ```

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs,
    io::{self, BufWriter, Write},
    path::Path,
    process::ExitCode,
};

use object::{
    Architecture, File, Object, ObjectSection, ObjectSymbol, RelocationTarget, Section,
    SectionKind, SymbolKind,
};
use tdgen::{Codec, Target, bundled};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [path] = &arguments[..] else {
        eprintln!("usage: disassemble FILE");
        return ExitCode::from(2);
    };
    match list_file(path.as_ref()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}: {error}", path.display());
            ExitCode::FAILURE
        }
    }
}

fn list_file(path: &Path) -> Result<()> {
    let bytes = fs::read(path)?;
    let file = File::parse(&*bytes)?;
    let machine = Machine::of(&file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut unknown = 0;
    for section in file.sections().filter(|it| it.kind() == SectionKind::Text && it.size() > 0) {
        writeln!(out, "section {}", section.name()?)?;
        unknown += list_section(&machine, &file, &section, &mut out)?;
    }
    out.flush()?;
    if unknown > 0 {
        return Err(format!("{unknown} instructions are not of {}", machine.name).into());
    }
    Ok(())
}

struct Machine {
    name: &'static str,
    target: &'static Target,
    /// The size of the instruction that starts with some byte, for stepping over an unknown one.
    size_of: fn(u8) -> usize,
}

impl Machine {
    fn of(file: &File<'_>) -> Result<Self> {
        match file.architecture() {
            _ if !file.is_little_endian() => Err("it is big-endian".into()),
            Architecture::Riscv64 => Ok(Self {
                name: "RV64IM",
                target: &bundled::riscv::TARGET,
                size_of: |first| if first & 0b11 == 0b11 { 4 } else { 2 },
            }),
            Architecture::Bpf => {
                Ok(Self { name: "BPF", target: &bundled::bpf::TARGET, size_of: |_| 8 })
            }
            other => Err(format!("it is for {other:?}, not for 64-bit RISC-V or BPF").into()),
        }
    }
}

/// Writes a line for each instruction, and says how many were unknown.
fn list_section(
    machine: &Machine,
    file: &File<'_>,
    section: &Section<'_, '_>,
    out: &mut impl Write,
) -> Result<usize> {
    let codec = Codec::new(machine.target)?;
    let (functions, relocations) = (functions(file, section)?, relocations(file, section)?);
    let (mut code, mut address, mut unknown) = (section.data()?, section.address(), 0);
    while let Some(&first) = code.first() {
        if let Some(name) = functions.get(&address) {
            writeln!(out, "\n{name}:")?;
        }
        write!(out, "{address:6x}:  ")?;
        let size = if let Ok(inst) = codec.decode(code) {
            write!(out, "{}", codec.display(&inst))?;
            // Where the linker has yet to fill in an operand, the bits say nothing of its target.
            if let Some(symbol) = relocations.get(&address) {
                write!(out, "  ; {symbol}")?;
            } else if let Some(target) = inst.branch_target(address) {
                write!(out, "  ; to {target:x}")?;
            }
            inst.size()
        } else {
            let size = (machine.size_of)(first).min(code.len());
            write!(out, "unknown {:02x?}", &code[..size])?;
            unknown += 1;
            size
        };
        writeln!(out)?;
        code = &code[size..];
        address = address.wrapping_add(size as u64);
    }
    Ok(unknown)
}

/// The names of a section's functions, by address.
fn functions<'a>(file: &File<'a>, section: &Section<'a, '_>) -> Result<BTreeMap<u64, &'a str>> {
    let mut names = BTreeMap::new();
    for symbol in file.symbols() {
        if symbol.kind() == SymbolKind::Text && symbol.section_index() == Some(section.index()) {
            names.insert(symbol.address(), symbol.name()?);
        }
    }
    Ok(names)
}

/// The names of the symbols that a section's instructions refer to, by the instruction's address.
fn relocations<'a>(file: &File<'a>, section: &Section<'a, '_>) -> Result<BTreeMap<u64, &'a str>> {
    let mut names = BTreeMap::new();
    for (offset, relocation) in section.relocations() {
        if let RelocationTarget::Symbol(index) = relocation.target() {
            let symbol = file.symbol_by_index(index)?;
            // The symbol of a whole section has no name but the section's.
            let name = match (symbol.kind(), symbol.section_index()) {
                (SymbolKind::Section, Some(index)) => file.section_by_index(index)?.name()?,
                _ => symbol.name()?,
            };
            names.insert(section.address().wrapping_add(offset), name);
        }
    }
    Ok(names)
}
