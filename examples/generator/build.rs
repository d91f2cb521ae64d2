//! Has tdgen write the tables, with three exported fields and the constructors. Then writes what
//! tdgen does not, a table of encodings, from the same records.

use std::{env, error::Error, fmt::Write, fs, path::Path};

use tdgen::{Compiler, Dag, FieldType, Record, Records};

fn main() -> Result<(), Box<dyn Error>> {
    let (_, records) = Compiler::new("td/Tiny.td")
        .export_instr_field("Latency", FieldType::U8)
        .export_instr_field("Extension", FieldType::Str)
        .export_reg_field("IsArgument", FieldType::Bool)
        .constructors()
        .build_and_load()?;

    let mut code = String::from("match opcode {\n");
    for inst in records.defs_of("TinyInst") {
        let (fixed, fields) = encoding(inst, &records)?;
        writeln!(code, "    op::{} => Some(({fixed:#010x}, &{fields:?})),", inst.name())?;
    }
    code.push_str("    _ => None,\n}\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("encodings.rs"), code)?)
}

/// The bits that never vary, and the lowest bit and the width of each operand.
fn encoding(inst: Record<'_>, records: &Records) -> Result<(u32, Vec<(u8, u8)>), tdgen::Error> {
    let mut fields = Vec::new();
    for list in ["OutOperandList", "InOperandList"] {
        for name in inst.field::<Dag<'_>>(list)?.args().filter_map(|(_, name)| name) {
            // An error of our own is shown as tdgen's are, on the line that caused it.
            let field = records.def(name).filter(|def| def.is_a("BitField")).ok_or_else(|| {
                inst.field_error(list, format!("no `BitField` says where to encode `${name}`"))
            })?;
            fields.push((field.field("Lowest")?, field.field("Width")?));
        }
    }
    Ok((inst.field("FixedBits")?, fields))
}
