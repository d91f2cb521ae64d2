fn main() -> Result<(), tdgen::Error> {
    tdgen::Compiler::new("WrenFacts.td").include_dir("../../examples/backend/td").build()?;
    let description = tdgen::Compiler::new("../../tests/cases/strict/target.td");
    description.define("STRICT_FACTS").constructors().typed(["ADD64rr"]).build()
}
