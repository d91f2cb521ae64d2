//! The macro that brings generated tables into a crate.

/// Includes the tables that `Compiler::build` wrote in the crate's build script.
///
/// The name is the stem of the description's root file, unless `Compiler::name` gave another.
/// Give each target a module of its own:
///
/// ```ignore
/// pub mod avr {
///     tdgen::include_target!("AVR");
/// }
///
/// let load = avr::TARGET.instr(avr::op::LDWRdPtr);
/// assert!(load.may_load());
/// ```
///
/// The module gets `TARGET`, which is a [`Target`](crate::Target), and these modules:
///
/// | Module | Holds |
/// |---|---|
/// | `op` | an [`Opcode`](crate::Opcode) for each instruction |
/// | `reg` | a [`PhysReg`](crate::PhysReg) for each register |
/// | `class` | a [`RegClass`](crate::RegClass) for each register class |
/// | `subreg` | a [`SubRegIndex`](crate::SubRegIndex) for each sub-register index |
/// | `mask` | a [`RegMask`](crate::RegMask) for each `CalleeSavedRegs` |
/// | `bank` | a [`RegBank`](crate::RegBank) for each `RegisterBank` |
/// | `mapping` | a [`Mapping`](crate::Mapping) for each `InstrMapping` |
/// | `mode` | a [`HwMode`](crate::HwMode) for each hardware mode |
/// | `hook` | a [`Hook`](crate::Hook) for each hook that the encodings name, if they name any |
/// | `instr_field`, `reg_field` | the exported fields, if there are any |
/// | `build` | a constructor for each instruction, on request |
/// | `emit` | beside `build`, if there are encodings: a `const fn` for each instruction's bytes |
/// | `typed` | instructions whose operands have types, on request |
///
/// The constants have the names of their records, and work in patterns. A Rust keyword becomes a
/// raw identifier (`r#loop`), a leading digit gets `_` before it, and any other character that
/// Rust refuses becomes `_`.
#[macro_export]
macro_rules! include_target {
    ($name:literal) => {
        use $crate as __tdgen;
        ::core::include!(::core::concat!(
            ::core::env!(
                "OUT_DIR",
                "`include_target!` needs a build.rs that calls `Compiler::build`"
            ),
            "/",
            $name,
            ".tdgen.rs"
        ));
    };
}
