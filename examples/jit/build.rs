fn main() -> Result<(), tdgen::Error> {
    tdgen::Compiler::new("td/X64.td").typed(["*"]).build()
}
