//! Numbers the instructions: the fixed, target-independent opcodes, then the target's pseudo
//! instructions, then the rest.

use alloc::{string::String, vec, vec::Vec};
use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Instrs, Roster};
use crate::{
    compiler::model::{Naming, memo::Memo, order, reader::Reader},
    desc::InstrFlag,
    lang::Record,
};

/// The `.td` files of LLVM say which opcodes are fixed, but only this header gives their order.
const ORDER_FILE: &str = "llvm/Support/TargetOpcodes.def";

pub(in crate::compiler::model) struct FixedOpcodes<'a> {
    /// By opcode.
    defs: Vec<Record<'a>>,
    /// Since LLVM 22, a target can describe a fixed opcode afresh in another def.
    overrides: Memo<Record<'a>>,
    /// The file that gave their order.
    pub(in crate::compiler::model) file: Option<PathBuf>,
}

impl<'a> FixedOpcodes<'a> {
    /// Finds the fixed opcodes among `defs`, and removes from it the defs that override one.
    pub(in crate::compiler::model) fn read(
        reader: &mut Reader<'a>,
        defs: &mut Vec<Record<'a>>,
        include_dirs: &[PathBuf],
    ) -> Self {
        let mut fixed = Self { defs: Vec::new(), overrides: Memo::default(), file: None };
        let namespace = reader.field("Namespace");
        let overriding = reader.records.class("TargetSpecializedStandardPseudoInstruction");
        defs.retain(|&def| {
            if def.is_a(overriding) {
                if let Some(original) = reader.def(def, "Instruction", "Instruction") {
                    fixed.overrides.set(original, def);
                }
                return false;
            }
            if reader.text(def, namespace) == "TargetOpcode" {
                fixed.defs.push(def);
            }
            true
        });
        fixed.put_in_order(include_dirs);
        fixed
    }

    pub(super) fn description_of(&self, def: Record<'a>) -> Record<'a> {
        self.overrides.get(def).copied().unwrap_or(def)
    }

    /// Nothing else in `Target.td` tells LLVM 20 from 21. Preludes other than LLVM's have far
    /// fewer fixed opcodes than any release.
    pub(in crate::compiler::model) fn naming(&self) -> Naming {
        const BEFORE_21: core::ops::Range<usize> = 200..314;
        if BEFORE_21.contains(&self.defs.len()) { Naming::Before21 } else { Naming::Since21 }
    }

    /// Uses the header beside the file that defines the opcodes, or else one on the include path,
    /// provided that every opcode that it lists is defined.
    fn put_in_order(&mut self, include_dirs: &[PathBuf]) {
        let Some(&first) = self.defs.first() else { return };
        let source = first.records().sources().file(first.span());
        let beside = source.and_then(|file| Path::new(&file.name).ancestors().nth(3));
        for dir in beside.into_iter().chain(include_dirs.iter().map(PathBuf::as_path)) {
            let path = dir.join(ORDER_FILE);
            let Some(Ok(bytes)) = path.is_file().then(|| fs::read(&path)) else { continue };
            if let Some(positions) = self.listed_order(&String::from_utf8_lossy(&bytes)) {
                self.defs = order::apply(core::mem::take(&mut self.defs), &positions);
                self.file = Some(path);
                return;
            }
        }
    }

    fn listed_order(&self, header: &str) -> Option<Vec<u32>> {
        let mut lines = vec![u32::MAX; self.defs.len()];
        for (name, line) in header.lines().filter_map(listed).zip(0..) {
            let def = self.defs[0].records().def(name)?;
            lines[self.defs.iter().position(|&fixed| fixed == def)?] = line;
        }
        lines.contains(&0).then(|| order::of_numbers(lines.into_iter()))
    }
}

fn listed(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix("HANDLE_TARGET_OPCODE(")?.split_once(')')?.0.trim())
}

pub(super) fn number<'a>(instrs: &mut Instrs<'a>, roster: &Roster<'a>, fixed: &FixedOpcodes<'a>) {
    let names: Vec<&[u8]> = instrs.all.iter().map(|instr| instr.name.as_bytes()).collect();
    let by_name = order::of_bytes(&names);

    let mut by_opcode = Vec::with_capacity(by_name.len());
    let mut is_numbered = vec![false; by_name.len()];
    for position in fixed.defs.iter().filter_map(|&def| roster.position(def)) {
        is_numbered[position] = true;
        by_opcode.push(position as u32);
    }
    let is_pseudo: Vec<bool> =
        instrs.all.iter().map(|instr| instr.has(InstrFlag::Pseudo)).collect();
    for pseudos in [true, false] {
        let is_next = |&&at: &&u32| !is_numbered[at as usize] && is_pseudo[at as usize] == pseudos;
        by_opcode.extend(by_name.iter().filter(is_next));
    }

    instrs.opcodes = order::ranks(&by_opcode);
    instrs.by_name = by_name.iter().map(|&at| instrs.opcodes[at as usize]).collect();
    instrs.by_opcode = by_opcode;
}
