//! Tables that an earlier release wrote must go on compiling, reading and verifying.

use serde_json::Value;
use tdgen::{FunctionBuf, InstBuf, Operand, Verifier};

mod format1 {
    include!("../../compat/format1.rs");
}
use format1::{TARGET, build, class, instr_field, mapping, op, reg, reg_field, subreg};

/// Whether `new` says all that `old` does. Objects may have gained fields.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, value)| keeps(value, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn old_tables_read_as_they_did() {
    let mut json = Vec::new();
    TARGET.write_json(&mut json).unwrap();
    let old = serde_json::from_str(include_str!("../../compat/format1.json")).unwrap();
    assert!(keeps(&old, &serde_json::from_slice(&json).unwrap()));

    assert_eq!(TARGET.instr_named("MUL").unwrap().opcode(), op::MUL);
    assert_eq!(TARGET.reg_named("S300").unwrap().id(), reg::S300);
    assert_eq!(TARGET.reg(reg::D1).sub_reg(subreg::sub_hi), Some(reg::R3));
    assert!(TARGET.reg(reg::D1).contains(reg::R3) && TARGET.class(class::Low).contains(reg::R1));
    assert_eq!(TARGET.mapping(mapping::withCarry).get(op::ADD, 0), Some(op::ADC));
    assert_eq!((instr_field::Latency(op::MUL), reg_field::Dwarf(reg::SP)), (Some(3), Some(4)));
}

#[test]
fn old_tables_verify_as_they_did() {
    let codes = |inst: InstBuf| {
        let mut function = FunctionBuf::new("f");
        let entry = function.add_block();
        function.set_live_ins(entry, [reg::R0, reg::R1]);
        function.push(entry, inst);
        function.push(entry, build::RET(&[Operand::reg(reg::R0)]));
        let findings = Verifier::new(&TARGET).verify(&function).err();
        findings.iter().flatten().map(|finding| finding.code()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(codes(build::MUL(reg::D1, reg::R0, reg::R1)), "");
    // Only the facts say that SP always holds a value.
    assert_eq!(codes(build::ADD(reg::R0, reg::R0, reg::SP)), "");
    assert_eq!(codes(build::ADD(reg::R0, reg::R0, reg::R2)), "undefined-physreg");
    assert_eq!(codes(build::ADD(reg::R0, reg::R1, reg::R1)), "tied-registers-differ");
    assert_eq!(codes(build::MOVI(reg::D0, 1)), "physreg-class");
    assert_eq!(
        codes(build::MUL(reg::D0, reg::R0, reg::R1)),
        ["early-clobber-overlap"; 2].join(" ")
    );
}
