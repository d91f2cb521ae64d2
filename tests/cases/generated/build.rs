use renamed::{Compiler, Error, FieldType};

fn main() -> Result<(), Error> {
    let compiler = Compiler::new("awkward.td")
        .constructors()
        .export_instr_field("Latency", FieldType::U8)
        .export_instr_field("Form", FieldType::Enum)
        .export_instr_field("Predicates", FieldType::EnumList)
        .export_reg_field("Dwarf", FieldType::U16)
        .export_reg_field("Option", FieldType::Enum)
        .export_reg_field("str", FieldType::Enum)
        .export_reg_field("fn", FieldType::Enum)
        .export_reg_field("__hole", FieldType::Enum)
        .export_reg_field("bool", FieldType::Enum)
        .export_reg_field("isize", FieldType::Enum)
        .export_reg_field("Text", FieldType::Str)
        .export_reg_field("Big", FieldType::U64)
        .export_reg_field("Negative", FieldType::I32)
        .export_reg_field("Flag", FieldType::Bool);
    compiler.build()?;
    compiler.name("again").build()
}
