//! The fixed, target-independent opcodes, such as `PHI` and `COPY`, which come before all others.
//!
//! The `.td` files of LLVM say which opcodes are fixed, but only a C header gives their order.
//! Without that header they keep their order of definition.

use alloc::{format, string::String, vec::Vec};
use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    compiler::{
        model::{codes::IGNORED_INPUT, reader::Reader},
        prelude,
    },
    diag::{Diagnostic, decode},
    lang::{Record, Value},
    util::{hash::HashMap, sort},
};

const HEADER: &str = "llvm/Support/TargetOpcodes.def";
/// Since LLVM 22, a def of this class describes a fixed opcode afresh for one target.
const OVERRIDE_CLASS: &str = "TargetSpecializedStandardPseudoInstruction";

pub(in crate::compiler::model) struct FixedOpcodes<'a> {
    pub(super) in_order: Vec<Record<'a>>,
    /// By the def that each overrides.
    overrides: HashMap<Record<'a>, Record<'a>>,
    /// The headers that were read for their order.
    pub(in crate::compiler::model) headers: Vec<PathBuf>,
}

/// The releases of LLVM between which the names of inferred register classes differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::compiler::model) enum Release {
    Before21,
    Since21,
}

impl<'a> FixedOpcodes<'a> {
    /// Finds them among `instrs`, and takes out of it the overrides, which get no opcode.
    pub(in crate::compiler::model) fn read(
        reader: &mut Reader<'a>,
        instrs: &mut Vec<Record<'a>>,
        include_dirs: &[PathBuf],
    ) -> Self {
        let mut fixed =
            Self { in_order: Vec::new(), overrides: HashMap::default(), headers: Vec::new() };
        let override_class = reader.records.class(OVERRIDE_CLASS);
        let namespace = reader.field("Namespace");
        for def in instrs.extract_if(.., |def| def.is_a(override_class)) {
            fixed.add_override(reader, def);
        }
        let namespaces = reader.records.column(instrs, namespace.name);
        for (position, &def) in instrs.iter().enumerate() {
            let text = namespaces.get(position).and_then(Value::as_str);
            // The reader reports one that is no string.
            if text.unwrap_or_else(|| reader.text(def, namespace)) == "TargetOpcode" {
                fixed.in_order.push(def);
            }
        }
        fixed.sort_by_header(reader, include_dirs);
        fixed
    }

    /// The def that describes an instruction: its own, or an override.
    pub(super) fn description_of(&self, def: Record<'a>) -> Record<'a> {
        self.overrides.get(&def).copied().unwrap_or(def)
    }

    /// Nothing else in `Target.td` tells LLVM 20 from 21. Preludes other than LLVM's have far
    /// fewer fixed opcodes than any release, and follow the newest.
    pub(in crate::compiler::model) fn release(&self) -> Release {
        match self.in_order.len() {
            200..314 => Release::Before21,
            _ => Release::Since21,
        }
    }

    fn add_override(&mut self, reader: &mut Reader<'a>, def: Record<'a>) {
        let Some(original) = reader.def(def, "Instruction", "Instruction") else { return };
        if let Some(earlier) = self.overrides.insert(original, def) {
            let message = format!("`{}` is overridden twice", original.name());
            let warning = Diagnostic::new(IGNORED_INPUT, message)
                .at_saying(earlier.span(), "this is ignored")
                .label(def.span(), "in favour of this")
                .help("keep one override");
            reader.warn(earlier, warning);
        }
    }

    /// Uses the header beside the file that defines the opcodes, or else one on the include path,
    /// provided that it is of the same release.
    fn sort_by_header(&mut self, reader: &mut Reader<'a>, include_dirs: &[PathBuf]) {
        let Some(&first) = self.in_order.first() else { return };
        let file = reader.records.sources().file(first.span()).map_or("", |file| &file.name);
        // That file is `llvm/Target/Target.td` below some folder.
        let beside = Path::new(file).ancestors().nth(3);
        let mut refused = None;
        for folder in beside.into_iter().chain(include_dirs.iter().map(PathBuf::as_path)) {
            let path = folder.join(HEADER);
            if !path.is_file() {
                continue;
            }
            self.headers.push(path.clone());
            match self.sort_by(&path) {
                Ok(()) => return,
                Err(reason) => refused = refused.or(Some((path, reason))),
            }
        }
        // The built-in prelude has an order of its own, whatever LLVM's folders hold.
        if let Some((path, reason)) = refused
            && prelude::file(file).is_none()
        {
            let message = format!("`{}` is ignored: {reason}", path.display());
            let warning = Diagnostic::new(IGNORED_INPUT, message)
                .at_saying(first.span(), "so the fixed opcodes are numbered as they are defined")
                .help("for LLVM's numbers, use the header of the same release as `Target.td`");
            reader.warn(first, warning);
        }
    }

    /// Puts first the opcodes that a header lists. The error is why it does not suit.
    fn sort_by(&mut self, header: &Path) -> Result<(), String> {
        let bytes = decode(fs::read(header).map_err(|error| format!("{error}"))?)?;
        let text = String::from_utf8_lossy(&bytes);
        let mut ranks: HashMap<&str, usize> =
            self.in_order.iter().map(|def| (def.name(), usize::MAX)).collect();
        let names: Vec<&str> = text.lines().filter_map(listed_opcode).collect();
        if names.is_empty() {
            return Err("it lists no opcode".into());
        }
        for (rank, name) in names.into_iter().enumerate() {
            let unknown = || format!("it lists `{name}`, which is not a fixed opcode here");
            *ranks.get_mut(name).ok_or_else(unknown)? = rank;
        }
        sort::by_id(&mut self.in_order, |def| ranks[def.name()]);
        Ok(())
    }
}

/// The name in a line `HANDLE_TARGET_OPCODE(NAME)`.
fn listed_opcode(line: &str) -> Option<&str> {
    let (name, _) = line.trim_start().strip_prefix("HANDLE_TARGET_OPCODE(")?.split_once(')')?;
    Some(name.trim())
}
