fn main() -> Result<(), tdgen::Error> {
    let description = tdgen::Compiler::new("../../tests/cases/strict/target.td");
    description.define("STRICT_FACTS").constructors().build()
}
