//! The built-in facts about the encodings of LLVM's targets, whose own descriptions leave them to C++.

use crate::{
    compiler::model::facts::{is_on_llvm, read_profile},
    desc::Target,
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
pub(crate) fn profile_for(records: &Records, target: &Target) -> Option<Records> {
    let (_, text) = PROFILES.iter().find(|(name, _)| *name == target.name())?;
    is_on_llvm(records).then(|| read_profile(text, "tdgen/Encoding.td"))?
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{
        super::{
            Features,
            facts::{Facts, Source},
            variants,
        },
        PROFILES, read_profile,
    };
    use crate::{Compiler, compiler::model::reader::Reader};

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
}
