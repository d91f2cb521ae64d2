//! `tdgen gen`.

use alloc::format;
use std::io::Write;

use clap::{ArgMatches, Command};

use super::{Console, Failure, arguments, description, destination::Destination, fields};
use crate::{
    compiler::{
        emit::{self, RustOptions},
        output::IfSame,
        stages::Tables,
    },
    desc::Opcode,
};

pub(super) fn command() -> Command {
    let command = Command::new("gen")
        .about("Check a description, then write its tables as Rust")
        .override_usage("tdgen gen [OPTIONS] (FILE | --target NAME) -o OUT.rs")
        .after_help(format!(
            "TYPE is one of {}.\n\n\
             Use the file with `mod toy {{ include!(\"OUT.rs\"); }}` or as a module of its own, in \
             a crate that\ndepends on tdgen. A file that would not change is left alone.",
            fields::type_names()
        ));
    let typed = arguments::repeated("typed", "PATTERN").long("typed");
    arguments::with_description(command, arguments::root_file())
        .args(arguments::outputs())
        .arg(arguments::switch("constructors", "Add a function that builds each instruction"))
        .arg(typed.help("Add typed forms of the instructions that match, such as '*'"))
        .arg(arguments::encodings())
        .arg(fields::flag("instr-field", "Add a look-up of an instruction's field"))
        .arg(fields::flag("reg-field", "Add a look-up of a register's field"))
        .args(arguments::levels())
}

pub(super) fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let mut destination = Destination::new(matches)?;
    let requests = fields::requests(matches)?;
    let levels = arguments::rule_levels(matches)?;
    let console = Console::new(matches).beside_output(destination.uses_standard_output());
    let (patterns, limits) =
        (arguments::values(matches, "typed"), arguments::options(matches)?.limits);
    let choose_typed = |tables: &Tables| {
        emit::choose_typed(&tables.target, &patterns, &limits).map_err(Failure::fatal)
    };
    let constructors = matches.get_flag("constructors");
    let write = |tables: &Tables, typed: &[Opcode], out: &mut dyn Write| {
        let exports = &tables.exports;
        let options = RustOptions { standalone: true, constructors, typed, exports };
        emit::rust(&tables.target, &options, out)
    };

    let prepare = &mut |tables: &Tables| {
        if let Ok(typed) = choose_typed(tables) {
            destination.prepare(&mut |out| write(tables, &typed, out));
        }
    };
    let (tables, included) =
        description::compile_and(matches, &console, Some(&levels), &requests, prepare)?;
    let (root, typed) = (description::root(matches), choose_typed(tables)?);
    destination.write(root, included, IfSame::Keep, &mut |out| write(tables, &typed, out))
}
