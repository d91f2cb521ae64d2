fn main() -> Result<(), tdgen::Error> {
    tdgen::Compiler::new("../../td/AVR.td").build()
}
