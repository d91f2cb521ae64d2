//! Runs the program on the files in `objects/`. llvm-objdump finds the same instructions there.

use std::process::Command;

/// The exit status, the listing and the errors.
fn disassemble(name: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_disassemble"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/objects"));
    let run = command.arg(name).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (run.status.code(), text(run.stdout), text(run.stderr))
}

#[test]
fn lists_riscv_with_branch_targets_and_symbols() {
    let expected = "\
section .text

checksum:
     0:  beq x11, x0, 48  ; to 30
     4:  addi x12, x10, 0
     8:  addi x10, x0, 0
     c:  add x11, x12, x11
    10:  lbu x13, 0(x12)
    14:  slli x14, x10, 5
    18:  sub x10, x14, x10
    1c:  addi x14, x12, 1
    20:  add x10, x10, x13
    24:  addi x12, x14, 0
    28:  bne x14, x11, -24  ; to 10
    2c:  jalr x0, 0(x1)
    30:  addi x10, x0, 0
    34:  jalr x0, 0(x1)

record:
    38:  lui x11, 0  ; total
    3c:  ld x12, 0(x11)  ; total
    40:  add x10, x12, x10
    44:  sd x10, 0(x11)  ; total
    48:  jalr x0, 0(x1)
";
    assert_eq!(disassemble("riscv.o"), (Some(0), expected.into(), String::new()));
}

#[test]
fn lists_bpf_with_an_instruction_of_two_words() {
    let expected = "\
section .text

checksum:
     0:  r0 = 0
     8:  if r2 == 0 goto +6  ; to 40
    10:  r0 *= 31
    18:  w3 = *(u8 *)(r1 +0)
    20:  r0 += r3
    28:  r1 += 1
    30:  r2 += -1
    38:  if r2 != 0 goto -6  ; to 10
    40:  exit

record:
    48:  r2 = 0 ll  ; total
    58:  r3 = *(u64 *)(r2 +0)
    60:  r3 += r1
    68:  *(u64 *)(r2 +0) = r3
    70:  exit
";
    assert_eq!(disassemble("bpf.o"), (Some(0), expected.into(), String::new()));
}

#[test]
fn steps_over_compressed_instructions_and_then_fails() {
    let (status, listing, errors) = disassemble("riscv-compressed.o");
    assert_eq!(status, Some(1));
    assert!(listing.contains("checksum:\n     0:  unknown ["), "{listing}");
    assert!(listing.contains("lbu x13, 0(x12)\n"), "{listing}");
    assert!(errors.ends_with("instructions are not of RV64IM\n"), "{errors}");
}

#[test]
fn refuses_what_is_no_object_file() {
    let (status, listing, errors) = disassemble("checksum.c");
    assert_eq!((status, listing.as_str()), (Some(1), ""));
    assert!(errors.starts_with("error: checksum.c: "), "{errors}");
}
