//! Labels, deadlines and relocations.

use tdgen::{Block, CodeBuffer, Codec, Operand, Slot};

use super::{Raw, hex, machine, raw, refusal, spelt, toy};

fn push(code: &mut CodeBuffer<'_>, codec: &Codec<'_>, text: &str) {
    code.push(&codec.parse(text).unwrap()).unwrap();
}

#[test]
fn labels_are_reached_backwards_and_forwards() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    let mut code = CodeBuffer::new(&codec);
    code.bind(Block::new(u32::MAX)).unwrap();
    push(&mut code, &codec, "beqz r1, .L7");
    code.push_bytes(&[0xaa, 0xbb]);
    push(&mut code, &codec, "beqz r2, .L4294967295");
    code.bind(Block::new(7)).unwrap();
    let done = code.finish().unwrap();
    assert_eq!(hex(done.bytes()), "0361aabbfe62");
    assert_eq!([7, 8].map(|it| done.offset_of(Block::new(it))), [Some(6), None]);
}

#[test]
fn the_deadline_is_the_last_offset_in_reach() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    let mut code = CodeBuffer::new(&codec);
    assert_eq!(code.deadline(), None);
    for label in [".L0", ".L1", ".L2"] {
        push(&mut code, &codec, &format!("beqz r1, {label}"));
    }
    code.bind(Block::new(1)).unwrap();
    assert_eq!(code.deadline(), Some(254));
    code.bind(Block::new(0)).unwrap();
    assert_eq!(code.deadline(), Some(258));

    code.push_bytes(&[0; 252]);
    let mut late = code.clone();
    code.bind(Block::new(2)).unwrap();
    assert_eq!(code.deadline(), None);
    code.finish().unwrap();

    push(&mut late, &codec, "nop");
    late.bind(Block::new(2)).unwrap();
    let error = late.finish().unwrap_err();
    let expected = "at offset 4: `$to` of `BEQZ` must be a multiple of 2 from -256 to 254, not 256";
    assert_eq!((error.offset(), error.to_string().as_str()), (Some(4), expected));
}

#[test]
fn an_error_gives_the_offset_and_changes_nothing() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    let mut code = CodeBuffer::new(&codec);
    code.bind(Block::new(0)).unwrap();
    code.push_bytes(&[0; 300]);
    let twice = "label-bound-twice: at offset 300: .L0 is already bound, at offset 0";
    assert_eq!(refusal(code.bind(Block::new(0))), twice);

    let Raw(load, operands) = raw(&target, "LI R1 0");
    let not_relative = Raw(load, vec![operands[0], Operand::block(Block::new(0))]);
    let errors = [
        code.push(&codec.parse("beqz r1, .L0").unwrap()),
        code.push(&raw(&target, "LI R1 999")),
        code.push(&not_relative),
    ];
    let found = errors.map(|outcome| outcome.map_err(|error| (error.code(), error.offset())));
    assert_eq!(
        found,
        ["immediate-range", "immediate-range", "operand-kind"].map(|it| Err((it, Some(300))))
    );
    assert_eq!(code.offset(), 300);

    push(&mut code, &codec, "beqz r1, .L5");
    let unbound = "unbound-label: at offset 300: `$to` of `BEQZ` is .L5, which is never bound";
    assert_eq!(refusal(code.finish()), unbound);
}

#[test]
fn a_symbol_is_zero_until_it_is_patched() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    let Raw(load, operands) = raw(&target, "LIW R2 0");
    let mut code = CodeBuffer::new(&codec);
    push(&mut code, &codec, "nop");
    code.push(&Raw(load, vec![operands[0], Operand::symbol(9)])).unwrap();
    let done = code.finish().unwrap();
    let &[relocation] = done.relocations() else { panic!("{done:?}") };
    let slot = relocation.slot();
    assert_eq!((relocation.symbol(), slot), (9, Slot::new(2, load, 1)));

    let mut bytes = done.into_bytes();
    assert_eq!(hex(&bytes), "001000820000");
    for value in [0xffff, 0x1234] {
        codec.patch(&mut bytes, slot, value).unwrap();
    }
    for (slot, value, code) in [
        (slot, 0x10000, "immediate-range"),
        (Slot::new(2, load, 0), 1, "operand-kind"),
        (Slot::new(2, load, 2), 1, "operand-kind"),
        (Slot::new(0, load, 1), 1, "invalid"),
        (Slot::new(4, load, 1), 1, "truncated"),
        (Slot::new(usize::MAX, load, 1), 1, "truncated"),
    ] {
        assert_eq!(codec.patch(&mut bytes, slot, value).unwrap_err().code(), code);
    }
    assert_eq!(codec.patch_distance(&mut bytes, slot, 2).unwrap_err().code(), "operand-kind");
    assert_eq!(hex(&bytes), "001000823412");
}

#[test]
fn a_distance_counts_units_from_its_origin() {
    let target = machine(
        "units",
        r#"def near : Number, SImm<4> { let PCUnit = 2; let PCOffset = 2; }
           def far : Number, SImm<12> { let PCUnit = 2; let PCOffset = 2; }
           def NEAR : Base<1, (ins near:$a), "jump $a"> { bits<4> a; bits<8> Inst = {0b1111, a}; }
           def FAR : One<1, far, "jump $a">;"#,
    );
    let codec = Codec::new(&target).unwrap();
    assert_eq!(spelt(&target, &codec.parse("jump 1").unwrap()), "NEAR 1");

    // With a label, only the long form is sure to reach.
    let mut code = CodeBuffer::new(&codec);
    push(&mut code, &codec, "jump .L0");
    assert_eq!(code.deadline(), Some(2 + 2 * 2047));
    code.push_bytes(&[0; 4]);
    let mut odd = code.clone();
    code.bind(Block::new(0)).unwrap();
    let done = code.finish().unwrap();
    let found = codec.decode(done.bytes()).unwrap();
    assert_eq!((spelt(&target, &found).as_str(), found.branch_target(0)), ("FAR 2", Some(6)));

    odd.push_bytes(&[0]);
    odd.bind(Block::new(0)).unwrap();
    assert!(refusal(odd.finish()).ends_with("counts in units of 2 bytes, and so cannot reach 7"));
}
