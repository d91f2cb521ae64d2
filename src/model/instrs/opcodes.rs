//! Numbers the instructions: the fixed, target-independent opcodes, then the target's pseudo
//! instructions, then the rest.

use alloc::{string::String, vec::Vec};
use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Instrs, Roster};
use crate::{
    desc::InstrFlag,
    hash::HashMap,
    lang::Record,
    model::{Naming, reader::Reader},
};

/// The `.td` files of LLVM say which opcodes are fixed, but only this header gives their order.
const ORDER_FILE: &str = "llvm/Support/TargetOpcodes.def";

pub(in crate::model) struct FixedOpcodes<'a> {
    /// By opcode.
    defs: Vec<Record<'a>>,
    /// Since LLVM 22, a target can describe a fixed opcode afresh in another def.
    overrides: HashMap<Record<'a>, Record<'a>>,
    /// The file that gave their order.
    pub(in crate::model) file: Option<PathBuf>,
}

impl<'a> FixedOpcodes<'a> {
    /// Finds the fixed opcodes among `defs`, and removes from it the defs that override one.
    pub(in crate::model) fn read(
        reader: &mut Reader<'a>,
        defs: &mut Vec<Record<'a>>,
        include_dirs: &[PathBuf],
    ) -> Self {
        let mut fixed = Self { defs: Vec::new(), overrides: HashMap::default(), file: None };
        let namespace = reader.field("Namespace");
        let overriding = reader.records.class("TargetSpecializedStandardPseudoInstruction");
        defs.retain(|&def| {
            if def.is_a(overriding) {
                let original = reader.def(def, "Instruction", "Instruction");
                fixed.overrides.extend(original.map(|original| (original, def)));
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
        self.overrides.get(&def).copied().unwrap_or(def)
    }

    /// Nothing else in `Target.td` tells LLVM 20 from 21. Preludes other than LLVM's have far
    /// fewer fixed opcodes than any release.
    pub(in crate::model) fn naming(&self) -> Naming {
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
            let text = String::from_utf8_lossy(&bytes);
            let listed: HashMap<&str, usize> = text.lines().filter_map(listed).zip(0..).collect();
            let known = self.defs.iter().filter(|def| listed.contains_key(def.name())).count();
            if known == listed.len() && known > 0 {
                self.defs.sort_by_key(|def| listed.get(def.name()).copied().unwrap_or(usize::MAX));
                self.file = Some(path);
                return;
            }
        }
    }
}

fn listed(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix("HANDLE_TARGET_OPCODE(")?.split_once(')')?.0.trim())
}

pub(super) fn number<'a>(instrs: &mut Instrs<'a>, roster: &Roster<'a>, fixed: &FixedOpcodes<'a>) {
    let mut by_name: Vec<(&str, u32)> =
        instrs.all.iter().map(|instr| instr.name).zip(0..).collect();
    by_name.sort_unstable_by_key(|&(name, _)| name);

    let mut by_opcode: Vec<u32> =
        fixed.defs.iter().filter_map(|&def| Some(roster.position(def)? as u32)).collect();
    let mut is_fixed = alloc::vec![false; instrs.all.len()];
    by_opcode.iter().for_each(|&position| is_fixed[position as usize] = true);
    let others = by_name.iter().map(|&(_, at)| at).filter(|&at| !is_fixed[at as usize]);
    let (pseudos, real): (Vec<u32>, Vec<u32>) =
        others.partition(|&at| instrs.all[at as usize].has(InstrFlag::Pseudo));
    by_opcode.extend(pseudos.into_iter().chain(real));

    by_opcode.iter().zip(0..).for_each(|(&at, opcode)| instrs.all[at as usize].opcode = opcode);
    instrs.by_name = by_name.iter().map(|&(_, at)| instrs.all[at as usize].opcode).collect();
    instrs.by_opcode = by_opcode;
}
