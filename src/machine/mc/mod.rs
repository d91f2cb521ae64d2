//! Instructions as bytes and as text: [`Codec`], and [`CodeBuffer`] for code with labels. It reads
//! the rows of `desc::encodings`, and has never heard of any target.

mod buffer;
mod decode;
pub(crate) mod emit;
mod encode;
mod error;
mod features;
mod hooks;
mod line;
mod matcher;
mod operands;
mod parse;
mod patch;
mod print;

use alloc::format;
use core::{fmt, ops::RangeInclusive};

pub use self::{
    buffer::{Code, CodeBuffer, Relocation},
    decode::Decoded,
    emit::EmitError,
    encode::Encoded,
    error::CodecError,
    hooks::{HookError, Hooks},
    patch::Slot,
};
use self::{error::Fault, features::Features};
#[cfg(feature = "cli")]
pub(crate) use self::{matcher::scan::label as label_at_start, parse::first_token};
use crate::desc::{
    Opcode, Target,
    encodings::{
        Form, Variant,
        rows::{HeaderRow, VariantRow},
    },
    facts::pattern,
};

/// Encodes, decodes, prints and assembles the instructions of one target.
///
/// The description opts in with a def of `TargetEncoding`, from `tdgen/Encoding.td`. A codec never
/// guesses or truncates: a value that does not fit is an error, and so is an operand that the
/// description does not account for. No bytes and no text make it panic.
///
/// It is cheap to make, and can be shared between threads.
///
/// ```
/// use tdgen::{Codec, Inst};
///
/// # let target = tdgen::Compiler::new("tests/cases/codec/toy.td").load()?;
/// let codec = Codec::new(&target)?; // &toy::TARGET, from generated tables
///
/// let inst = codec.parse("li r1, -5")?;
/// let bytes = codec.encode(&inst)?;
/// assert_eq!(*bytes, [0xfb, 0x21]);
///
/// let found = codec.decode(&bytes)?;
/// assert_eq!(found.opcode(), inst.opcode());
/// assert_eq!(codec.display(&found).to_string(), "li r1, -5");
///
/// let error = codec.parse("beqz r1, 300").unwrap_err();
/// assert_eq!(error.code(), "immediate-range");
/// assert_eq!(
///     error.to_string(),
///     "`$to` of `BEQZ` must be a multiple of 2 from -256 to 254, not 300"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Codec<'a> {
    target: &'a Target,
    header: HeaderRow,
    variant: Variant<'a>,
    features: Features,
    hooks: &'a (dyn Hooks + Sync),
    /// Why no variant applies. `variant` is then empty, so that no fast path has to ask.
    unusable: Option<CodecError>,
}

impl<'a> Codec<'a> {
    /// A codec that takes every instruction, whatever features it needs.
    ///
    /// # Errors
    /// `no-encodings`, if the description did not opt in.
    pub fn new(target: &'a Target) -> Result<Self, CodecError> {
        let (Some((_, header)), Some(variant)) = (target.encodings(), Variant::first(target))
        else {
            let message = format!(
                "the target {} has no encodings: its description must include \
                 \"tdgen/Encoding.td\" and have a def of `TargetEncoding`",
                target.name()
            );
            return Err(CodecError::new(Fault::NoEncodings, message));
        };
        let (features, hooks) = (Features::default(), &hooks::NoHooks);
        Ok(Self { target, header, variant, features, hooks, unusable: None })
    }

    /// Takes only the instructions that a machine with these features has.
    ///
    /// On the built-in prelude a feature is the name of a `Predicate`'s def. On LLVM's it is the
    /// `Name` of a `SubtargetFeature` or a processor, and brings those that it implies. A second
    /// call replaces the first.
    ///
    /// # Errors
    /// `unknown-feature`, if the target has none of some name.
    pub fn features(
        mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, CodecError> {
        self.name_features(names)?;
        Ok(self)
    }

    /// Chooses among several defs of `TargetEncoding` by their `Triples`. Until then the def with no
    /// `Triples` applies, or else the first.
    ///
    /// If no def applies to the triple, all that the codec is asked fails with `unknown-triple`.
    #[must_use]
    pub fn triple(mut self, triple: &str) -> Self {
        let heap = self.variant.heap;
        let variants = heap.list(self.header.variants);
        let is_named = |row: &VariantRow| {
            let mut patterns = heap.list(row.triples).iter();
            patterns.any(|text| pattern::matches(self.target.text(text), triple))
        };
        let default = || variants.iter().find(|row| row.triples.is_empty());
        if let Some(row) = variants.iter().find(is_named).or_else(default) {
            (self.variant, self.unusable) = (Variant::new(heap, row), None);
            self.tabulate_gates();
        } else {
            let name = self.target.name();
            let message = format!("the target {name} has no encoding for the triple `{triple}`");
            self.variant = self.variant.emptied();
            self.unusable = Some(CodecError::new(Fault::UnknownTriple, message));
        }
        self
    }

    /// Gives it the code that the description's `Hook` fields name.
    #[must_use]
    pub fn hooks(mut self, hooks: &'a (dyn Hooks + Sync)) -> Self {
        self.hooks = hooks;
        self
    }

    /// The target whose instructions it takes.
    pub fn target(&self) -> &'a Target {
        self.target
    }

    /// The bytes in the shortest and the longest instruction that decoding can find.
    pub(crate) fn sizes(&self) -> RangeInclusive<usize> {
        self.variant.row.shortest as usize..=self.variant.row.longest as usize
    }

    /// Fails if no variant applies to the triple.
    pub(crate) fn check_triple(&self) -> Result<(), CodecError> {
        self.unusable.clone().map_or(Ok(()), Err)
    }

    /// The encoding of an instruction, or why there is none.
    fn form(&self, opcode: Opcode) -> Result<Form<'a>, CodecError> {
        self.check_triple()?;
        self.variant.form(opcode).ok_or_else(|| {
            let message = match self.target.instr_at(opcode.index()) {
                Some(instr) => format!("`{}` has no encoding", instr.name()),
                None => format!("{opcode:?} is not of the target {}", self.target.name()),
            };
            CodecError::new(Fault::NotEncoded, message).of(opcode)
        })
    }
}

impl fmt::Debug for Codec<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Codec").field("target", &self.target.name()).finish_non_exhaustive()
    }
}
