//! The value types that a pattern spells out. None is inferred.

use alloc::{vec, vec::Vec};

use crate::{
    compiler::model::reader::{as_list_of, is_a},
    lang::{Record, Value},
};

/// Whether a class may hold a value of a type, in some hardware mode.
pub(crate) fn holds_type(class: Record<'_>, value_type: Record<'_>) -> bool {
    let Some(listed) = class.get(class.records().name("RegTypes")).and_then(Value::as_list) else {
        return true;
    };
    let listed = listed.filter_map(Value::as_def);
    if listed.clone().any(|it| it == value_type) {
        return true;
    }
    let wanted = in_each_mode(value_type);
    listed.flat_map(in_each_mode).any(|held| wanted.iter().any(|&it| may_be_same(held, it)))
}

fn in_each_mode(value_type: Record<'_>) -> Vec<Record<'_>> {
    let by_mode = value_type.get(value_type.records().name("Objects"));
    by_mode.and_then(|it| as_list_of(it, Value::as_def)).unwrap_or_else(|| vec![value_type])
}

fn may_be_same(one: Record<'_>, other: Record<'_>) -> bool {
    // In LLVM's prelude, several defs can stand for one machine type.
    let identity = |def: Record<'_>| {
        let mut fields = ["Value", "LLVMName"].into_iter();
        fields.find_map(|field| def.get(def.records().name(field))).map(Value::id)
    };
    // Only the back end knows how wide a pointer is.
    one == other
        || [one.name(), other.name()].contains(&"iPTR")
        || (identity(one).is_some() && identity(one) == identity(other))
}

/// The one value type of a type, a register class, an operand or a `ComplexPattern`.
pub(super) fn single_type(def: Record<'_>) -> Option<Record<'_>> {
    if is_a(def, "ValueType") {
        return Some(def);
    }
    let records = def.records();
    let def = def.get(records.name("RegClass")).and_then(Value::as_def).unwrap_or(def);
    let field = |name| def.get(records.name(name));
    match field("RegTypes").and_then(Value::as_list) {
        Some(mut types) if types.len() == 1 => types.next()?.as_def(),
        Some(_) => None,
        None => field("Ty").or_else(|| field("Type"))?.as_def(),
    }
}
