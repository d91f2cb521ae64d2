//! The defs of `TargetEncoding`: byte order, namespaces and the style of text.

use alloc::{vec, vec::Vec};

use super::{
    facts::Source,
    features::{FeatureId, Features},
};
use crate::{
    compiler::model::reader::as_list_of,
    desc::{encodings::rows::MOST_BYTES, facts::pattern},
    lang::{Record, Records, Value},
    util::sort,
};

/// One `TargetEncoding`.
#[derive(Default)]
pub(crate) struct Variant<'a> {
    pub(crate) triples: Vec<&'a str>,
    is_big_endian: bool,
    /// 0 if `Inst` is all one word.
    word_size: usize,
    /// A permutation, or empty.
    byte_pattern: Vec<usize>,
    /// In the order of trial, each with the feature that must be named for it to be tried.
    namespaces: Vec<(&'a str, Option<FeatureId>)>,
    pub(crate) asm_variant: usize,
    pub(crate) alt_name: AltName<'a>,
    pub(crate) register_prefix: &'a str,
    pub(crate) immediate_prefix: &'a str,
}

/// Which of its names a register is printed by.
#[derive(Clone, Copy, Default)]
pub(crate) enum AltName<'a> {
    #[default]
    None,
    Position(usize),
    /// A def of `RegAltNameIndex`.
    Index(Record<'a>),
}

impl Variant<'_> {
    /// Which byte of `Inst` each byte in memory holds, in an instruction of some size.
    pub(crate) fn byte_order(&self, size: usize) -> Vec<usize> {
        let all: Vec<usize> = (0..size).collect();
        let mut order = Vec::with_capacity(size);
        for word in all.rchunks(if self.word_size == 0 { MOST_BYTES } else { self.word_size }) {
            if !self.byte_pattern.is_empty() {
                for run in word.chunks(self.byte_pattern.len()) {
                    order.extend(self.byte_pattern.iter().filter_map(|&place| run.get(place)));
                }
            } else if self.is_big_endian {
                order.extend(word.iter().rev());
            } else {
                order.extend(word);
            }
        }
        order
    }

    /// A namespace's place in the order of trial, and the feature that it waits for. `None` if it is
    /// never tried.
    pub(crate) fn namespace(&self, name: &str) -> Option<(usize, Option<FeatureId>)> {
        let rank = self.namespaces.iter().position(|&(listed, _)| listed == name)?;
        Some((rank, self.namespaces[rank].1))
    }
}

/// The variants of a source, or if it has none, that of an empty `TargetEncoding`. `namespaces` are
/// those of the instructions, in byte order.
pub(super) fn read<'a>(
    source: &mut Source<'a, '_>,
    description: &'a Records,
    namespaces: &[&'a str],
    features: &Features<'_>,
) -> Vec<Variant<'a>> {
    let records = source.reader.records;
    let every_namespace = || namespaces.iter().map(|&name| (name, None)).collect();
    let mut variants = Vec::new();
    for def in super::defs_of(records, "TargetEncoding") {
        let listed = source.reader.texts(def, "Namespaces");
        let variant = Variant {
            triples: source.reader.texts(def, "Triples"),
            is_big_endian: source.reader.bit(def, "BigEndian"),
            word_size: source.reader.amount(def, "WordSize") as usize,
            byte_pattern: byte_pattern(source, def),
            namespaces: match listed.is_empty() {
                true => every_namespace(),
                false => listed_namespaces(source, def, &listed, namespaces, features),
            },
            asm_variant: source.reader.amount(def, "AsmVariant") as usize,
            alt_name: alt_name(source, def, description),
            register_prefix: source.reader.text(def, "RegisterPrefix"),
            immediate_prefix: source.reader.text(def, "ImmediatePrefix"),
        };
        if variant.is_big_endian && !variant.byte_pattern.is_empty() {
            source.reject(def, "ByteOrder", "`ByteOrder` stands in place of `BigEndian`: keep one");
        }
        if variants.iter().any(|earlier: &Variant<'_>| earlier.triples == variant.triples) {
            let message =
                "an earlier `TargetEncoding` has the same `Triples`, so none chooses this one";
            source.reject_def(def, message);
        }
        variants.push(variant);
    }
    if variants.is_empty() {
        return vec![Variant { namespaces: every_namespace(), ..Variant::default() }];
    }
    // The sort is stable, so that failing a def with no triples, the first stays first.
    sort::by_id(&mut variants, |variant| !variant.triples.is_empty());
    variants
}

fn byte_pattern<'a>(source: &mut Source<'a, '_>, def: Record<'a>) -> Vec<usize> {
    let permutation = |value| {
        let places = as_list_of(value, |place: Value<'_>| usize::try_from(place.as_int()?).ok())?;
        let has_each = || (0..places.len()).all(|place| places.contains(&place));
        (places.len() <= MOST_BYTES && has_each()).then_some(places)
    };
    let wanted = "the numbers from 0 up to at most 15, each once and in any order";
    source.reader.read(def, "ByteOrder", wanted, permutation).unwrap_or_default()
}

fn listed_namespaces<'a>(
    source: &mut Source<'a, '_>,
    def: Record<'a>,
    listed: &[&str],
    known: &[&'a str],
    features: &Features<'_>,
) -> Vec<(&'a str, Option<FeatureId>)> {
    const FIELD: &str = "Namespaces";
    let mut namespaces = Vec::new();
    for &entry in listed {
        // The namespace `""` may have a condition too.
        let condition = entry.split_once(" if ").or(entry.strip_prefix("if ").map(|it| ("", it)));
        let (name, feature) = match condition {
            None => (entry, None),
            Some((name, feature)) if features.named(feature).is_some() => {
                (name, features.named(feature))
            }
            Some((_, feature)) => {
                source.unknown(def, FIELD, "feature", feature, features.all.iter().map(|it| it.0));
                continue;
            }
        };
        let before = namespaces.len();
        let matching = known.iter().filter(|known| pattern::matches(name, known));
        namespaces.extend(matching.map(|&known| (known, feature)));
        if namespaces.len() == before {
            source.unknown(def, FIELD, "`DecoderNamespace`", name, known.iter().copied());
        }
    }
    namespaces
}

fn alt_name<'a>(
    source: &mut Source<'a, '_>,
    def: Record<'a>,
    description: &'a Records,
) -> AltName<'a> {
    let name = source.reader.text(def, "AltName");
    let indices = description.defs_as_defined(description.class("RegAltNameIndex"));
    if let Ok(position) = name.parse() {
        return AltName::Position(position);
    }
    if let Some(&index) = indices.iter().find(|index| index.name() == name) {
        return AltName::Index(index);
    }
    if !name.is_empty() {
        let names = indices.iter().map(|index| index.name());
        source.unknown(def, "AltName", "`RegAltNameIndex`", name, names);
    }
    AltName::None
}
