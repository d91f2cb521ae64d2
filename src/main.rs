//! The `tdgen` command.

fn main() -> std::process::ExitCode {
    tdgen::run_command_line()
}
