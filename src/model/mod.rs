//! Instructions, registers, patterns and mappings, read from records and lowered to `desc`.
//! It has never heard of pest.

use alloc::vec::Vec;
use std::path::{Path, PathBuf};

use crate::{desc::Target, diag::Diagnostic, lang::Records};

pub(crate) mod codes;

/// What a description means.
pub(crate) struct Model<'a>(&'a Records);

/// Whose field is exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Instruction,
    Register,
}

impl<'a> Model<'a> {
    /// Fails only where the description has no meaning.
    pub(crate) fn read(
        _records: &'a Records,
        _include_dirs: &[PathBuf],
    ) -> (Option<Self>, Vec<Diagnostic>) {
        unimplemented!()
    }

    /// The file that gave the order of the fixed opcodes, if one did.
    pub(crate) fn opcode_file(&self) -> Option<&Path> {
        unimplemented!()
    }

    /// The tables. The errors are those of the target facts.
    pub(crate) fn lower(&self) -> (Target, Vec<Diagnostic>) {
        unimplemented!()
    }

    /// The values of one of the author's fields, for `emit::rust`.
    pub(crate) fn export(&self, _owner: Owner, _field: &str) -> Result<Export, Vec<Diagnostic>> {
        unimplemented!()
    }
}

/// One field of every instruction or register.
pub(crate) struct Export {}
