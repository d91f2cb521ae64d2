fn main() -> Result<(), tdgen::Error> {
    tdgen::Compiler::new("td/Wren.td").build()
}
