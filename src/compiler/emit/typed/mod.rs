//! The module `typed`: a type for each register class and compound operand, an enum of the
//! instructions, and constructors with which a register of the wrong class does not compile.
//!
//! The description's names become types, variants and fields. So generated code names its own types
//! by paths, its structs have braces and so cannot be taken for patterns, and the few plain names
//! that it needs are claimed before the description's.

mod classes;
mod instrs;
mod types;

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use quote::quote;

use super::{layout::hole, names::identifiers, printer::Printer};
use crate::{
    compiler::bad_setting,
    desc::{InstrDesc, Opcode, Target, facts::pattern},
    diag::{Diagnostic, nearest},
    lang::Limits,
    util::sort,
};
use types::Types;

/// The instructions whose names match any of some patterns, by rising opcode.
///
/// # Errors
/// If a pattern matches none, or all of them match too many.
#[expect(clippy::result_large_err, reason = "it is called once in a run")]
pub(crate) fn choose_typed(
    target: &Target,
    patterns: &[String],
    limits: &Limits,
) -> Result<Vec<Opcode>, Diagnostic> {
    let mut chosen = Vec::new();
    for wanted in patterns {
        let count = chosen.len();
        let matching = target.instrs().filter(|instr| pattern::matches(wanted, instr.name()));
        chosen.extend(matching.map(InstrDesc::opcode));
        if chosen.len() == count {
            return Err(bad_setting(format!("no instruction matches `{wanted}`"))
                .suggest(None, nearest(wanted, target.instrs().map(InstrDesc::name)))
                .or_help("in a pattern, `*` stands for any text, and `{A,B}` for either"));
        }
    }
    sort::ids(&mut chosen);
    chosen.dedup();
    match limits.too_many_typed(chosen.len()) {
        Some(error) => Err(error),
        None => Ok(chosen),
    }
}

pub(super) fn write(target: &Target, chosen: &[Opcode], printer: &mut Printer<'_>) {
    let types = Types::of(target, chosen);
    let (hole, attributes) = (hole(), super::item_attributes());
    printer.blank_line();
    let tokens = quote! {
        /// Instructions whose operands have types, so that rustc checks their classes.
        #attributes
        pub mod typed {
            use super::__tdgen;
            use super::__tdgen::__v1 as v1;
            pub use super::__tdgen::OrFrame;
            pub use super::__tdgen::PcRelative;
            #hole
        }
    };
    printer.around(tokens, |printer| {
        classes::write(target, &types, printer);
        instrs::write(target, &types, printer);
    });
}

/// As [`identifiers`], in a scope that already has some names.
fn identifiers_beside<'a>(
    taken: &[&'a str],
    names: impl Iterator<Item = &'a str>,
) -> Vec<Cow<'a, str>> {
    identifiers(taken.iter().copied().chain(names)).split_off(taken.len())
}
