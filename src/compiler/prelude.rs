//! The description files that are built into the crate.

/// The names of the bundled targets. Each has its description in [`file`], as `tdgen/NAME.td`.
#[cfg(any(test, feature = "cli"))]
pub(crate) const TARGETS: &[&str] = &["avr", "bpf", "ppc", "riscv"];

/// The name under whose `#ifdef` the bundled targets have their encodings. Users include those files
/// too, and must get nothing new unless they define it.
#[cfg(any(test, feature = "cli"))]
pub(crate) const ENCODINGS_MACRO: &str = "TDGEN_ENCODINGS";

/// Each built-in file, under the name by which it is included.
const FILES: &[(&str, &str)] = &[
    ("tdgen/Target.td", include_str!("../../td/tdgen/Target.td")),
    ("tdgen/Encoding.td", include_str!("../../td/tdgen/Encoding.td")),
    ("tdgen/Facts.td", include_str!("../../td/tdgen/Facts.td")),
    ("tdgen/MirOpcodes.td", include_str!("../../td/tdgen/MirOpcodes.td")),
    ("tdgen/Strict.td", include_str!("../../td/tdgen/Strict.td")),
    ("tdgen/avr.td", include_str!("../../td/AVR.td")),
    ("tdgen/bpf.td", include_str!("../../td/BPF.td")),
    ("tdgen/ppc.td", include_str!("../../td/PPC.td")),
    ("tdgen/riscv.td", include_str!("../../td/RISCV.td")),
];

/// The text of the built-in file that `include "NAME"` asks for, if there is one.
pub(crate) fn file(name: &str) -> Option<&'static str> {
    FILES.iter().find(|&&(known, _)| known == name).map(|&(_, text)| text)
}

/// The name of each built-in file.
#[cfg(feature = "cli")]
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name)
}

#[cfg(test)]
mod tests {
    use alloc::{format, vec::Vec};
    use std::{env, fs, path::Path};

    use crate::{
        Compiler,
        compiler::emit::{self, RustOptions},
    };

    /// It leaves out the feature `bundled`, so it works even when the files do not compile.
    const UPDATE: &str =
        "TDGEN_UPDATE=1 cargo test --lib --no-default-features --features build bundled";

    #[test]
    fn the_bundled_tables_are_up_to_date() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        for name in super::TARGETS {
            let description = root.join(format!("td/{}.td", name.to_uppercase()));
            let target = Compiler::new(description).define(super::ENCODINGS_MACRO).load().unwrap();
            let options = RustOptions { constructors: true, ..RustOptions::default() };
            let mut tables = Vec::new();
            emit::rust(&target, &options, &mut tables).unwrap();

            let path = root.join(format!("generated/targets/{name}.rs"));
            if env::var_os("TDGEN_UPDATE").is_some() {
                fs::write(&path, &tables).unwrap();
            }
            let is_fresh = fs::read(&path).is_ok_and(|stored| stored == tables);
            assert!(is_fresh, "{} is stale. Run:\n{UPDATE}", path.display());
        }
    }
}
