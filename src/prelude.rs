//! The description files that are built into the crate.

/// The text of the built-in file that `include "NAME"` asks for, if there is one.
pub(crate) fn file(name: &str) -> Option<&'static str> {
    match name {
        "tdgen/Target.td" => Some(include_str!("../td/tdgen/Target.td")),
        "tdgen/Facts.td" => Some(include_str!("../td/tdgen/Facts.td")),
        _ => None,
    }
}
