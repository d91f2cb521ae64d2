//! The built-in facts about the encodings of LLVM's targets, whose own descriptions leave them to C++.

use crate::{
    compiler::model::facts::{is_on_llvm, read_profile},
    lang::Records,
};

/// Each profile, by the name of the `Target` def that it is for.
const PROFILES: &[(&str, &str)] = &[
    ("AArch64", include_str!("../../../../td/encodings/AArch64.td")),
    ("BPF", include_str!("../../../../td/encodings/BPF.td")),
    ("LoongArch", include_str!("../../../../td/encodings/LoongArch.td")),
    ("PPC", include_str!("../../../../td/encodings/PPC.td")),
    ("RISCV", include_str!("../../../../td/encodings/RISCV.td")),
    ("SystemZ", include_str!("../../../../td/encodings/SystemZ.td")),
];

/// The records of the profile for a description, if it is one of LLVM's and there is one.
pub(crate) fn profile_for(records: &Records) -> Option<Records> {
    let target = *records.defs_as_defined(records.class("Target")).first()?;
    let (_, text) = PROFILES.iter().find(|(name, _)| *name == target.name())?;
    is_on_llvm(records).then(|| read_profile(text, "tdgen/Encoding.td"))?
}

#[cfg(test)]
mod tests {
    use alloc::{format, string::String, vec, vec::Vec};

    use super::{
        super::{
            Features,
            facts::{Facts, Source},
            variants,
        },
        PROFILES, read_profile,
    };
    use crate::{Compiler, compiler::model::reader::Reader, lang::Record};

    #[test]
    fn every_profile_has_a_variant_and_no_mistake() {
        // The names in a profile need not match, so any target will do.
        let target = Compiler::new("td/BPF.td").load().unwrap();
        for (name, text) in PROFILES {
            let records = read_profile(text, "tdgen/Encoding.td").expect(name);
            assert!(super::super::is_opted_in(&records), "{name}");
            let mut reader = Reader::new(&records);
            let features = Features::read(&mut reader);
            let source = &mut Source { reader: &mut reader, is_profile: true };
            Facts::new(&records, &target, &[]).add(source);
            variants::read(source, &records, &[], &features);
            let mistakes: Vec<_> = reader.finish().into_iter().map(|it| it.message).collect();
            assert!(mistakes.is_empty(), "{name}: {mistakes:#?}");
        }
    }

    /// The `Names` that AArch64's profile gives to an operand.
    fn aarch64_names(operand: &str) -> Vec<Option<String>> {
        let (_, text) = PROFILES.iter().find(|(name, _)| *name == "AArch64").unwrap();
        let records = read_profile(text, "tdgen/Encoding.td").unwrap();
        let texts = |def: Record<'_>, field| -> Option<Vec<_>> {
            let items = def.get(records.name(field))?.as_list()?;
            Some(items.map(|item| item.as_str().map(String::from)).collect())
        };
        let facts = records.defs_as_defined(records.class("OperandEncoding"));
        let applies =
            |&def: &Record<'_>| texts(def, "AppliesTo") == Some(vec![Some(operand.into())]);
        texts(facts.into_iter().find(applies).unwrap(), "Names").unwrap()
    }

    #[test]
    fn aarch64_names_each_bit_mask_once() {
        for (operand, width) in [("logical_imm32", 32), ("logical_imm64", 64)] {
            let mut expected = vec![None; 128 * width];
            for size in [2, 4, 8, 16, 32, 64].into_iter().filter(|&size| size <= width) {
                let mark = if size == 64 { 1 << 12 } else { 64 - 2 * size };
                for ones in 1..size {
                    for rotation in 0..size {
                        let set = (0..width).filter(|bit| (bit + rotation) % size < ones);
                        let mask: u64 = set.map(|bit| 1 << bit).sum();
                        expected[mark + 64 * rotation + ones - 1] = Some(format!("#{mask:#x}"));
                    }
                }
            }
            assert!(aarch64_names(operand) == expected, "{operand}");
        }
    }

    #[test]
    fn aarch64_names_each_float() {
        for (field, name) in (0_u64..).zip(aarch64_names("fpimm{8,16,32,64}")) {
            // As a double, the exponent's top bit is inverted and then repeated.
            let exponent = if field & 0x40 == 0 { 0x400 } else { 0x3fc };
            let float = f64::from_bits(field >> 7 << 63 | exponent << 52 | (field & 0x3f) << 48);
            assert_eq!(name, Some(format!("#{float:.8}")));
        }
    }
}
