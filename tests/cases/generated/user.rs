//! Uses everything in the tables of awkward.td.

#![deny(warnings, missing_docs, unreachable_pub, clippy::pedantic)]

/// The tables.
pub mod toy {
    renamed::include_target!("awkward");
}

/// The same tables under another name, none of them used.
mod unused {
    renamed::include_target!("again");
}

/// The same tables, where nothing has its usual meaning.
#[no_implicit_prelude]
#[allow(nonstandard_style, dead_code, clippy::upper_case_acronyms)]
mod hostile {
    mod core {}
    mod rustfmt {}
    mod clippy {}
    mod v1 {}
    struct str;
    struct u8;
    struct u32;
    struct usize;
    struct Option;
    struct Some;
    struct None;
    trait Into {}
    trait Clone {}
    const id: () = ();
    const dst: () = ();
    const TEXT: () = ();

    ::renamed::include_target!("again");
}

#[cfg(test)]
mod tests {
    use renamed::{Inst, Operand, Verifier};

    use crate::toy::{TARGET, build, class, instr_field, op, reg, reg_field};

    #[test]
    fn reads_back_as_described() {
        let mut json = Vec::new();
        TARGET.write_json(&mut json).unwrap();
        assert_eq!(String::from_utf8(json).unwrap(), include_str!("../described.json"));
    }

    #[test]
    fn names_lead_to_their_records() {
        let opcodes = [op::r#type, op::self_, op::_3DNow, op::a_b, op::a_b_3, op::TSTri, op::tSTRi];
        let names = ["type", "self", "3DNow", "a_b", "a.b", "TSTri", "tSTRi"];
        assert_eq!(opcodes.map(|opcode| TARGET.instr(opcode).name()), names);
        assert!(TARGET.class(class::r#match).contains(reg::r#loop));
        assert!(matches!(TARGET.reg_named("1st").unwrap().id(), reg::_1st));
    }

    #[test]
    fn exported_fields_have_their_values() {
        const LATENCY: Option<u8> = instr_field::Latency(op::MUL);
        assert_eq!([LATENCY, instr_field::Latency(op::COPY)], [Some(3), None]);
        assert_eq!(instr_field::Form(op::LOAD_POST), Some(instr_field::Form::Memory));
        assert_ne!(instr_field::Form(op::ADD), Some(instr_field::Form::Unused));
        let needs = instr_field::Predicates;
        assert_eq!(needs(op::MUL), Some(&[instr_field::Predicates::HasMul][..]));
        assert_eq!(needs(op::ADD), Some(&[][..]));
        assert_eq!([reg::SP, reg::FLAGS].map(reg_field::Dwarf), [Some(4), None]);
        assert_eq!(reg_field::Option(reg::R0), Some(reg_field::Option::r#move));
        assert_eq!(reg_field::r#fn(reg::R0), Some(reg_field::r#fn::r#move));
        assert_eq!(reg_field::__hole(reg::R0), Some(reg_field::__hole::r#move));
        assert_eq!(reg_field::Text(reg::R0), Some("\"\\\n*/"));
        assert_eq!(reg_field::Big(reg::R0), Some(u64::MAX));
        assert_eq!(reg_field::Negative(reg::R0), Some(-5));
        assert_eq!(reg_field::Flag(reg::R0), Some(true));
    }

    #[test]
    fn constructors_apply_the_descriptor() {
        let add = build::ADD(reg::R0, reg::R0, Operand::reg(reg::R1).killed());
        let [sum, tied, other, flags] = add.as_slice().try_into().unwrap();
        assert!(sum.is_def() && tied.tied_to() == Some(0) && other.is_killed());
        assert!(flags.is_def() && flags.as_reg() == Some(reg::FLAGS.into()));
        assert_eq!(add.opcode(), op::ADD);
        assert_eq!(build::RET(&[Operand::reg(reg::R0)]).as_slice().len(), 1);

        let verifier = Verifier::new(&TARGET);
        verifier.verify_inst(&build::LOAD_POST(reg::R0, reg::R1, reg::R1, 8)).unwrap();
        verifier.verify_inst(&build::LOAD_POST(reg::R0, reg::R1, reg::R2, 8)).unwrap_err();
    }
}
