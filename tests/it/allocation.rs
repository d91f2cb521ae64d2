//! The allocation checker, on the machine of `tests/cases/strict`. `examples/jit` also holds it to
//! what regalloc2 produces, and to corruptions of that.

use std::{fs, sync::LazyLock};

use tdgen::{
    Block, Compiler, Findings, FunctionBuf, InstBuf, MirFile, Operand, Target, Transfer, Verifier,
};

use crate::support::{files_under, root};

static X64: LazyLock<Target> = LazyLock::new(|| {
    let root = root().join("tests/cases/strict/target.td");
    Compiler::new(root).define("STRICT_FACTS").load().unwrap()
});

/// Takes whole files, bodies, or the instructions of one block. `;` may part them.
fn check(before: &str, after: &str) -> Result<(), Findings> {
    let [before, after] = [before, after].map(|text| {
        let mut file = text.to_owned();
        if !text.contains("name:") {
            file = "name: f\nstack: [{ id: 0 }, { id: 1 }]\nbody: |\n".into();
            file += if text.starts_with("bb.") { "" } else { "  bb.0:\n" };
            file.extend(text.split([';', '\n']).flat_map(|line| ["  ", line.trim(), "\n"]));
        }
        MirFile::parse(&X64, "test.mir", file).unwrap()
    });
    let [before, after] = [&before, &after].map(|file| file.functions().next().unwrap());
    Verifier::new(&X64).verify_allocation(before, after)
}

#[track_caller]
fn accepts(before: &str, after: &str) {
    check(before, after).unwrap();
}

/// There is one finding, and its text holds some words.
#[track_caller]
fn refuses(before: &str, after: &str, words: &str) {
    let findings = check(before, after).unwrap_err();
    assert!(findings.iter().len() == 1 && findings.to_string().contains(words), "{findings}");
}

#[test]
fn each_case_has_its_verdict() {
    let mut count = 0;
    for path in files_under(&root().join("tests/cases/strict"), "mir") {
        let Some(stem) = path.to_str().unwrap().strip_suffix(".before.mir") else { continue };
        let [before, good, bad] = ["before", "good", "bad"]
            .map(|kind| fs::read_to_string(format!("{stem}.{kind}.mir")).unwrap());
        accepts(&before, &good);
        let expected = bad.lines().next().unwrap().strip_prefix("# expect: ").unwrap();
        let findings = check(&before, &bad).expect_err(stem);
        assert!(findings.iter().all(|it| it.code() == expected), "{stem}: {findings}");
        let mut places: Vec<_> = findings.iter().map(|it| (it.block(), it.inst_index())).collect();
        places.dedup();
        assert_eq!(places.len(), bad.matches("<- here").count(), "{stem}: {findings}");
        count += 1;
    }
    assert!(count >= 9);
}

#[test]
fn the_manual_has_a_wrong_and_a_right_example_of_each_code() {
    let page = fs::read_to_string(root().join("docs/diagnostics/allocation.md")).unwrap();
    let sections: Vec<_> = page.split("\n## ").skip(1).collect();
    assert_eq!(sections.len(), 2);
    for section in sections {
        let [before, wrong, right] = ["before", "wrong", "right"].map(|kind| {
            let (_, rest) = section.split_once(&format!("```mir {kind}\n")).unwrap();
            rest.split_once("```").unwrap().0
        });
        refuses(before, wrong, section.lines().next().unwrap());
        accepts(before, right);
    }
}

#[test]
fn a_label_shows_where_the_value_was_lost() {
    let before = "%0:gr64 = LEA $rdi, 1, $noreg, 1; CALL &g, csr; RET implicit %0";
    let lost = |between: &str, words| {
        refuses(
            before,
            &format!("$rcx = LEA $rdi, 1, $noreg, 1; {between}; RET implicit $rax"),
            words,
        );
    };
    let (spill, reload) =
        ("MOV64mr %stack.0, 1, $noreg, 0, $rcx", "$rax = MOV64rm %stack.0, 1, $noreg, 0");
    lost("$rax = COPY $rcx; CALL &g, csr", "the value is overwritten here: bb.0, instruction 2");
    lost(
        &format!("CALL &g, csr; {reload}; {spill}"),
        "last copy of the value is overwritten here: bb.0, instruction 1",
    );
    lost("$rbx = COPY $rcx; CALL &g, csr; $rax = COPY $rbp", "which is in `$rbx`");
    lost(
        "$rbx = COPY $rcx; CALL &g, csr; $rax = COPY $rbp",
        "another value is written here: bb.0, instruction 3",
    );
    refuses("%0:gr64 = COPY $rdi; RET implicit %0", "RET implicit $rsi", "not there on entry");
}

#[test]
fn in_a_loop_the_label_is_on_the_first_mistake() {
    for (case, place) in [
        ("reloads-stale-value", "overwritten here: bb.1, instruction 0"),
        ("loses-swap", "overwritten here: bb.3, instruction 0"),
    ] {
        let path = |kind| root().join(format!("tests/cases/strict/allocation-{case}.{kind}.mir"));
        let [before, after] = ["before", "bad"].map(|kind| fs::read_to_string(path(kind)).unwrap());
        for finding in &check(&before, &after).unwrap_err() {
            assert!(finding.to_string().contains(place), "{finding}");
        }
    }
}

#[test]
fn parts_that_cover_a_register_make_up_its_value() {
    let before = "%0:gr16 = COPY $ax; %1:gr32 = MOVZX16 %0";
    accepts(before, "$cl = COPY $al; $ch = COPY $ah; $eax = MOVZX16 $cx");
    refuses(before, "$cl = COPY $ah; $ch = COPY $al; $eax = MOVZX16 $cx", "wrong-value");
    refuses(before, "$cl = COPY $al; $eax = MOVZX16 $cx", "wrong-value");
    // The upper half of `RCX` is in no part.
    refuses(
        "%0:gr64 = COPY $rax; RET implicit %0",
        "$ecx = COPY $eax; RET implicit $rcx",
        "wrong-value",
    );
}

#[test]
fn a_def_of_a_part_spares_only_the_parts_beside_it() {
    let before = "%0:gr16 = COPY $cx; %0.low8 = SETCC 4, implicit $flags; %1:gr32 = MOVZX16 %0";
    accepts(before, "$cl = SETCC 4, implicit $flags; $eax = MOVZX16 $cx");
    refuses(before, "$al = SETCC 4, implicit $flags; $eax = MOVZX16 $cx", "wrong-value");
    refuses(before, "$al = SETCC 4, implicit $flags; $eax = MOVZX16 $ax", "wrong-value");
}

#[test]
fn a_def_that_zero_extends_gives_the_wider_register_a_value() {
    for def in ["$eax = MOV32rr $edi", "$eax = MOV32ri 1", "$eax = MOVZX8 $cl"] {
        let function = format!("{def}; RET implicit $rax");
        accepts(&function, &function);
    }
    refuses("$eax = MOV32rr $eax; RET implicit $rax", "RET implicit $rax", "wrong-value");
}

#[test]
fn a_slot_holds_only_what_was_last_spilt_to_it() {
    let before = "%0:gr32 = COPY $edi; RET implicit %0";
    let (wide, narrow) =
        ("MOV64mr %stack.0, 1, $noreg, 0, $rdi", "MOV32mr %stack.0, 1, $noreg, 0, $esi");
    let reload = "$rax = MOV64rm %stack.0, 1, $noreg, 0; RET implicit $eax";
    accepts(before, &format!("{narrow}; {wide}; {reload}"));
    refuses(before, &format!("{wide}; {narrow}; {reload}"), "wrong-value");
}

#[test]
fn an_address_that_the_function_uses_is_no_stack_slot() {
    let before = "$rax = LEA %stack.0, 1, $noreg, 0; RET";
    let after = |slot| format!("MOV64mr %stack.{slot}, 1, $noreg, 0, $rdi; {before}");
    accepts(before, &after(1));
    refuses(before, &after(0), "an address that the function does not use");
}

#[test]
fn a_constant_may_be_made_again_in_any_block() {
    let before = "bb.0:; %0:gr64 = MOV64ri 7; bb.1:; CALL &g, csr; bb.2:; RET implicit %0";
    let after = |value| {
        format!("bb.0:; bb.1:; CALL &g, csr; bb.2:; $rax = MOV64ri {value}; RET implicit $rax")
    };
    accepts(before, &after(7));
    refuses(before, &after(8), "wrong-value");
}

#[test]
fn a_result_does_not_survive_in_a_register_that_its_instruction_clobbers() {
    let before = "%0:gr64 = LEA $rdi, 1, $noreg, 1, implicit-def $rdx; RET implicit %0";
    let after =
        |reg| format!("{reg} = LEA $rdi, 1, $noreg, 1, implicit-def $rdx; RET implicit {reg}");
    accepts(before, &after("$rax"));
    refuses(before, &after("$rdx"), "wrong-value");
}

#[test]
fn only_the_function_before_allocation_can_excuse_a_read() {
    accepts("RET implicit undef %0:gr64", "RET implicit $rax");
    refuses("%0:gr64 = COPY $rdi; RET implicit %0", "RET implicit undef $rax", "wrong-value");
    accepts("CALL &g, csr; RET implicit $rsp", "CALL &g, csr; RET implicit $rsp");
}

#[test]
fn a_bundle_reads_before_it_writes() {
    let before =
        "%0:gr64 = COPY $rdi; %1:gr64 = POP implicit-def $rsp, implicit $rsp {; RET implicit %0; }";
    let after = "$rdi = POP implicit-def $rsp, implicit $rsp {; RET implicit $rdi; }";
    accepts(before, after);
    refuses(before, &after.replace(['{', '}'], ""), "bundled otherwise");
}

#[test]
fn edges_may_be_split_and_no_more() {
    let before = "bb.0:; JCC %bb.2, 4, implicit $flags; bb.1:; RET; bb.2:; RET";
    let split = |body| {
        format!("bb.0:; JCC %bb.3, 4, implicit $flags; bb.1:; RET; bb.2:; RET; bb.3:; {body}")
    };
    accepts(before, &split("$rax = COPY $rdi; JMP %bb.2"));
    refuses(before, &split("JMP %bb.1"), "this operand is `bb.2`");
    refuses(before, &split("UD2; JMP %bb.2"), "`bb.3` splits an edge");
    refuses(before, &split("RET"), "`bb.3` is new");
    refuses(
        before,
        &before.replace("bb.0:;", "bb.0:; successors: %bb.2;"),
        "the edge to `bb.1` is gone",
    );
    refuses(&format!("{before}; bb.3:; RET"), before, "`bb.3` is gone");
    refuses("UD2; RET", "UD2", "the block goes on with `RET`");
}

fn inst<const N: usize>(name: &str, operands: [Operand; N]) -> InstBuf {
    InstBuf::new(X64.instr_named(name).unwrap(), operands).unwrap()
}

#[test]
fn parameters_pair_up_and_an_instruction_can_say_that_it_is_a_copy() {
    let [rax, rdi] = ["RAX", "RDI"].map(|name| X64.reg_named(name).unwrap().id());
    let mut before = FunctionBuf::new("f");
    let (entry, exit) = (before.add_block(), before.add_block());
    before.add_successor(entry, exit);
    let mut after = before.clone();

    let [argument, result] =
        [(); 2].map(|()| before.add_reg(X64.class_named("GR64").unwrap().id()));
    before.add_param(entry, argument);
    before.add_param(exit, result);
    before.push(entry, inst("JMP", [exit.into(), Operand::branch_arg(exit, argument)]));
    before.push(exit, inst("RET", [Operand::read(result).implicit()]));

    after.add_param(entry, rdi);
    after.push(entry, inst("LEA", [rax.into(), rdi.into(), 1.into(), Operand::no_reg(), 0.into()]));
    after.push(entry, inst("JMP", [exit.into()]));
    after.push(exit, inst("RET", [Operand::read(rax).implicit()]));

    let verifier = Verifier::new(&X64);
    let finding = verifier.verify_allocation(&before, &after).unwrap_err().to_string();
    assert!(finding.contains("`JMP` stands here, and not `LEA`"), "{finding}");
    after.insts_mut(entry)[0].set_transfer(Some(Transfer::Copy));
    verifier.verify_allocation(&before, &after).unwrap();
}

#[test]
fn a_function_that_makes_no_sense_is_a_finding() {
    let (empty, mut broken) = (FunctionBuf::new("f"), FunctionBuf::new("f"));
    let entry = broken.add_block();
    broken.add_successor(entry, Block::new(7));
    let verifier = Verifier::new(&X64);
    verifier.verify_allocation(&empty, &empty).unwrap();
    for (before, after, code) in
        [(&broken, &empty, "allocation-mismatch"), (&empty, &broken, "undefined-reference")]
    {
        let findings = verifier.verify_allocation(before, after).unwrap_err();
        assert!(findings.iter().map(|it| it.code()).eq([code]), "{findings}");
    }
}
