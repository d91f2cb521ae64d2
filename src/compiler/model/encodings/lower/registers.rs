//! The names by which registers are printed and read.

use alloc::{vec, vec::Vec};

use super::Writer;
use crate::{
    compiler::model::{
        encodings::{Encodings, Variant, variants::AltName},
        reader::as_list_of,
    },
    desc::{
        PhysReg,
        encodings::table::{List, Text},
    },
    lang::{Record, Value},
    util::sort,
};

/// The columns of a `VariantRow` on registers.
pub(super) struct Names {
    pub(super) printed: List<Text>,
    pub(super) by_name: List<(Text, PhysReg)>,
    pub(super) longest: u32,
}

pub(super) fn lower(model: &Encodings<'_>, variant: &Variant<'_>, writer: &mut Writer) -> Names {
    // Registers are numbered from 1.
    let mut printed = vec![""];
    let mut all = Vec::new();
    for reg in model.target.regs() {
        // A tuple has no def, and often no `AsmName`.
        let def = model.records.def(reg.name());
        let alternatives =
            def.and_then(|def| list(def, "AltNames", Value::as_str)).unwrap_or_default();
        let position = match variant.alt_name {
            AltName::None => None,
            AltName::Position(position) => Some(position),
            AltName::Index(index) => {
                let indices = def.and_then(|def| list(def, "RegAltNameIndices", Value::as_def));
                indices.unwrap_or_default().iter().position(|&other| other == index)
            }
        };
        let chosen = position.and_then(|position| alternatives.get(position).copied());
        let names = [chosen.unwrap_or(""), reg.asm_name(), reg.name()];
        let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or("");
        printed.push(name);

        let readable = alternatives.iter().copied().chain([name, reg.asm_name()]);
        all.extend(
            readable.filter(|it| !it.is_empty()).map(|it| (it.to_ascii_lowercase(), reg.id())),
        );
    }
    let all = sort::distinct(all);
    let by_name: Vec<_> = all.iter().map(|(name, reg)| (writer.text(name), *reg)).collect();
    Names {
        printed: writer.texts(&printed),
        by_name: writer.list(&by_name),
        longest: all.iter().map(|(name, _)| name.len() as u32).max().unwrap_or(0),
    }
}

fn list<'a, T>(def: Record<'a>, field: &str, item: fn(Value<'a>) -> Option<T>) -> Option<Vec<T>> {
    as_list_of(def.get(def.records().name(field))?, item)
}
