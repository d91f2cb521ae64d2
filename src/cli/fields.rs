//! `--instr-field` and `--reg-field`: asking for a field of the author's own, and showing it.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use clap::{Arg, ArgMatches};
use serde_json::{Map, Value};

use super::{Failure, arguments};
use crate::{
    compiler::{
        emit::{Cell, Export, FieldType, Owner},
        export::{self, Request},
    },
    desc::Target,
};

const FIELD_TYPES: [(&str, FieldType); 10] = [
    ("bool", FieldType::Bool),
    ("u8", FieldType::U8),
    ("u16", FieldType::U16),
    ("u32", FieldType::U32),
    ("u64", FieldType::U64),
    ("i32", FieldType::I32),
    ("i64", FieldType::I64),
    ("str", FieldType::Str),
    ("enum", FieldType::Enum),
    ("enum-list", FieldType::EnumList),
];

pub(super) fn flag(flag: &'static str, help: &'static str) -> Arg {
    let parse = |setting: &str| {
        let (field, kind) = setting.split_once(':').unwrap_or((setting, ""));
        match FIELD_TYPES.iter().find(|(name, _)| *name == kind) {
            Some(&(_, kind)) => Ok((String::from(field), kind)),
            None => Err(format!("write FIELD:TYPE, where TYPE is one of {}", type_names())),
        }
    };
    arguments::repeated(flag, "FIELD:TYPE").long(flag).value_parser(parse).help(help)
}

pub(super) fn type_names() -> String {
    FIELD_TYPES.map(|(name, _)| name).join(", ")
}

pub(super) fn requests(matches: &ArgMatches) -> Result<Vec<Request>, Failure> {
    let mut requests = Vec::new();
    for (flag, owner) in [("instr-field", Owner::Instruction), ("reg-field", Owner::Register)] {
        let fields = arguments::values::<(String, FieldType)>(matches, flag).into_iter();
        requests.extend(fields.map(|(field, kind)| Request { owner, field, kind }));
    }
    match export::find_repeat(&requests) {
        Some(repeat) => Err(Failure::command_line(repeat)),
        None => Ok(requests),
    }
}

/// One field of some items, or with no `names` of all, for people to read.
pub(super) fn table(target: &Target, export: &Export, names: &[&str]) -> String {
    let owner = if export.owner == Owner::Instruction { "instruction" } else { "register" };
    let mut text = format!("{owner} field {}\n", export.field);
    let values = values(target, export, names);
    let width = values.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    for (name, value) in values {
        let value = if value.is_null() { "?".into() } else { value.to_string() };
        text += &format!("  {name:width$}  {value}\n");
    }
    text
}

/// The members `instr_fields` and `reg_fields` of the JSON, if they have any field.
pub(super) fn json(
    target: &Target,
    exports: &[Export],
    names: &[&str],
) -> Vec<(&'static str, Value)> {
    let mut members = Vec::new();
    for (key, owner) in [("instr_fields", Owner::Instruction), ("reg_fields", Owner::Register)] {
        let mut fields = Map::new();
        for export in exports.iter().filter(|export| export.owner == owner) {
            fields
                .insert(export.field.clone(), values(target, export, names).into_iter().collect());
        }
        if !fields.is_empty() {
            members.push((key, fields.into()));
        }
    }
    members
}

fn values<'a>(target: &'a Target, export: &Export, names: &[&str]) -> Vec<(&'a str, Value)> {
    let items: Vec<(&str, usize)> = match export.owner {
        Owner::Instruction => target.instrs().map(|it| (it.name(), it.opcode().index())).collect(),
        Owner::Register => target.regs().map(|it| (it.name(), it.id().index())).collect(),
    };
    let value = |cell: &Cell| match cell {
        Cell::Bool(flag) => Value::from(*flag),
        // Its type is at most 64 bits wide, with a sign or without.
        Cell::Int(number) => {
            i64::try_from(*number).map_or(Value::from(*number as u64), Value::from)
        }
        Cell::Str(text) => Value::from(&**text),
        Cell::Variant(id) => Value::from(&*export.variants[*id]),
        Cell::Variants(ids) => ids.iter().map(|&id| &*export.variants[id]).collect(),
    };
    let chosen = items.into_iter().filter(|(name, _)| names.is_empty() || names.contains(name));
    chosen.map(|(name, at)| (name, export.cells[at].as_ref().map_or(Value::Null, value))).collect()
}
