//! Where facts are read from: the description, or a profile.

use alloc::vec::Vec;

use crate::{
    compiler::model::{codes::BAD_FIELD, facts::unknown_name, reader::Reader},
    desc::facts::pattern,
    diag::Diagnostic,
    lang::Record,
};

pub(crate) struct Source<'a, 'r> {
    pub(crate) reader: &'r mut Reader<'a>,
    /// A profile serves every release of LLVM, and each lacks some of its names, so there a name may
    /// match nothing.
    pub(crate) is_profile: bool,
}

impl<'a> Source<'a, '_> {
    /// A def, if a diagnostic can point at it. The user has never seen the text of a profile.
    pub(crate) fn origin(&self, def: Record<'a>) -> Option<Record<'a>> {
        (!self.is_profile).then_some(def)
    }

    pub(crate) fn reject(&mut self, def: Record<'a>, field: &str, message: &str) {
        self.reader.reject(def, field, BAD_FIELD, message);
    }

    pub(crate) fn reject_def(&mut self, def: Record<'a>, message: &str) {
        self.reader.report(def, || Diagnostic::new(BAD_FIELD, message).at(def.span()));
    }

    /// Reports a name in a field that matches none of those that are known.
    pub(crate) fn unknown<'n>(
        &mut self,
        def: Record<'a>,
        field: &str,
        noun: &str,
        name: &str,
        known: impl Iterator<Item = &'n str>,
    ) {
        if !self.is_profile {
            self.reader.report(def, || unknown_name(def, field, noun, name, known));
        }
    }

    /// The patterns of a field, each of which must match one of some names.
    pub(super) fn patterns(
        &mut self,
        def: Record<'a>,
        field: &'static str,
        noun: &str,
        known: &[&str],
    ) -> Vec<&'a str> {
        let patterns = self.reader.texts(def, field);
        for name in &patterns {
            if !self.is_profile && !known.iter().any(|known| pattern::matches(name, known)) {
                self.unknown(def, field, noun, name, known.iter().copied());
            }
        }
        patterns
    }
}
