//! `tdgen gen`.

use alloc::{format, string::String, vec::Vec};

use clap::{Arg, ArgMatches, Command};

use super::{Console, Failure, arguments, description, destination::Destination};
use crate::compiler::{
    emit::{self, FieldType, Owner, RustOptions},
    export::{self, Request},
    output::IfSame,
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

pub(super) fn command() -> Command {
    let command = Command::new("gen")
        .about("Check a description, then write its tables as Rust")
        .override_usage("tdgen gen [OPTIONS] (FILE | --target NAME) -o OUT.rs")
        .after_help(format!(
            "TYPE is one of {}.\n\n\
             Use the file with `mod toy {{ include!(\"OUT.rs\"); }}` or as a module of its own, in \
             a crate that\ndepends on tdgen. A file that would not change is left alone.",
            type_names()
        ));
    let typed = arguments::repeated("typed", "PATTERN").long("typed");
    arguments::with_description(command, arguments::root_file())
        .args(arguments::outputs())
        .arg(arguments::switch("constructors", "Add a function that builds each instruction"))
        .arg(typed.help("Add typed forms of the instructions that match, such as '*'"))
        .arg(arguments::encodings())
        .arg(field("instr-field", "Add a look-up of an instruction's field"))
        .arg(field("reg-field", "Add a look-up of a register's field"))
        .args(arguments::levels())
}

pub(super) fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let destination = Destination::new(matches)?;
    let mut requests = Vec::new();
    for (flag, owner) in [("instr-field", Owner::Instruction), ("reg-field", Owner::Register)] {
        let fields = arguments::values::<(String, FieldType)>(matches, flag).into_iter();
        requests.extend(fields.map(|(field, kind)| Request { owner, field, kind }));
    }
    if let Some(repeat) = export::find_repeat(&requests) {
        return Err(Failure::command_line(repeat));
    }
    let levels = arguments::rule_levels(matches)?;
    let console = Console::new(matches).beside_output(destination.uses_standard_output());
    let (tables, included) = description::compile(matches, &console, Some(&levels), &requests)?;
    let constructors = matches.get_flag("constructors");
    let (patterns, limits) =
        (arguments::values(matches, "typed"), arguments::options(matches)?.limits);
    let typed = &emit::choose_typed(&tables.target, &patterns, &limits).map_err(Failure::fatal)?;
    let options = RustOptions { standalone: true, constructors, typed, exports: &tables.exports };
    destination.write(description::root(matches), included, IfSame::Keep, &mut |out| {
        emit::rust(&tables.target, &options, out)
    })
}

fn field(flag: &'static str, help: &'static str) -> Arg {
    let parse = |setting: &str| {
        let (field, kind) = setting.split_once(':').unwrap_or((setting, ""));
        match FIELD_TYPES.iter().find(|(name, _)| *name == kind) {
            Some(&(_, kind)) => Ok((String::from(field), kind)),
            None => Err(format!("write FIELD:TYPE, where TYPE is one of {}", type_names())),
        }
    };
    arguments::repeated(flag, "FIELD:TYPE").long(flag).value_parser(parse).help(help)
}

fn type_names() -> String {
    FIELD_TYPES.map(|(name, _)| name).join(", ")
}
