//! The description files that are built into the crate.

/// The names of the bundled targets. Each has its description in [`file`], as `tdgen/NAME.td`.
#[cfg(any(test, feature = "cli"))]
pub(crate) const TARGETS: &[&str] = &["avr", "bpf", "ppc", "riscv"];

/// The text of the built-in file that `include "NAME"` asks for, if there is one.
pub(crate) fn file(name: &str) -> Option<&'static str> {
    Some(match name {
        "tdgen/Target.td" => include_str!("../td/tdgen/Target.td"),
        "tdgen/Facts.td" => include_str!("../td/tdgen/Facts.td"),
        "tdgen/MirOpcodes.td" => include_str!("../td/tdgen/MirOpcodes.td"),
        "tdgen/avr.td" => include_str!("../td/AVR.td"),
        "tdgen/bpf.td" => include_str!("../td/BPF.td"),
        "tdgen/ppc.td" => include_str!("../td/PPC.td"),
        "tdgen/riscv.td" => include_str!("../td/RISCV.td"),
        _ => return None,
    })
}
