//! The verifier on users' own types: an enum, operand vectors, an arena, and single instructions.

use tdgen::{
    Block, Check, Findings, Function, FunctionBuf, Inst, MirFile, Opcode, Operand, PhysReg, Reg,
    RegClass, Verifier, VirtReg, to_mir,
};

use super::{TOY, class, codes, inst, mir_codes, op, reg};

fn v(number: u32) -> VirtReg {
    VirtReg::new(number)
}

fn verify(function: &impl Function) -> Result<(), Findings> {
    Verifier::new(&TOY).verify(function)
}

/// An enum of instructions, in blocks with parameters.
#[derive(Clone)]
enum Op {
    Const(u32, i64),
    Add(u32, u32, u32),
    Branch(u32, u32, Vec<u32>),
    Jump(u32, Vec<u32>),
    Return(u32),
}

impl Inst for Op {
    fn opcode(&self) -> Opcode {
        op(match self {
            Self::Const(..) => "LI",
            Self::Add(..) => "ADD",
            Self::Branch(..) => "JZ",
            Self::Jump(..) => "JMP",
            Self::Return(_) => "RET",
        })
    }

    fn operands(&self, mut visit: impl FnMut(Operand)) {
        match *self {
            Self::Const(d, n) => [v(d).into(), n.into()].into_iter().for_each(&mut visit),
            Self::Add(d, a, b) => [d, a, b].into_iter().for_each(|n| visit(v(n).into())),
            Self::Branch(a, ..) => visit(v(a).into()),
            Self::Return(a) => visit(Operand::reg(v(a)).implicit()),
            Self::Jump(..) => {}
        }
        if let Self::Branch(_, to, args) | Self::Jump(to, args) = self {
            visit(Block::new(*to).into());
            args.iter().for_each(|&arg| visit(Operand::branch_arg(Block::new(*to), v(arg))));
        }
    }
}

struct Enums(Vec<(Vec<u32>, Vec<Op>)>);

impl Function for Enums {
    fn blocks(&self) -> impl Iterator<Item = Block> {
        (0..self.0.len() as u32).map(Block::new)
    }

    fn insts(&self, block: Block) -> impl Iterator<Item = impl Inst> {
        self.0[block.index()].1.iter()
    }

    fn successors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.0[block.index()].1.iter().filter_map(|inst| match inst {
            Op::Branch(_, to, _) | Op::Jump(to, _) => Some(Block::new(*to)),
            _ => None,
        })
    }

    fn block_params(&self, block: Block) -> impl Iterator<Item = Reg> {
        self.0[block.index()].0.iter().map(|&number| v(number).into())
    }

    fn name(&self) -> &str {
        "count"
    }

    fn is_ssa(&self) -> bool {
        true
    }
}

fn counting_loop() -> Enums {
    Enums(vec![
        (vec![0], vec![Op::Const(1, -1), Op::Jump(1, vec![0])]),
        (vec![2], vec![Op::Add(3, 2, 1), Op::Branch(3, 2, vec![]), Op::Jump(1, vec![3])]),
        (vec![], vec![Op::Return(3)]),
    ])
}

#[test]
fn an_enum_with_block_parameters() {
    verify(&counting_loop()).unwrap();
    for (block, index, wrong, code) in [
        (0, 1, Op::Jump(1, vec![]), "phi-missing-input"),
        (0, 1, Op::Jump(1, vec![3]), "def-does-not-dominate"),
        (0, 1, Op::Jump(9, vec![0]), "undefined-reference"),
        (1, 0, Op::Add(3, 2, 7), "undefined-vreg"),
        (1, 0, Op::Add(3, 3, 1), "def-does-not-dominate"),
        (2, 0, Op::Const(1, 0), "not-ssa"),
    ] {
        let mut function = counting_loop();
        function.0[block].1[index] = wrong;
        assert_eq!(codes(verify(&function)), [code]);
    }
}

#[test]
fn a_finding_names_its_place_and_prints_the_instruction() {
    let mut function = counting_loop();
    function.0[1].1[0] = Op::Add(1, 2, 1);
    let findings = Verifier::new(&TOY).allow(Check::UndefinedVreg).verify(&function).unwrap_err();
    let finding = findings.iter().next().unwrap();
    let place = (finding.block(), finding.inst_index(), finding.operand_index());
    assert_eq!((finding.function(), place), ("count", (Some(Block::new(1)), Some(0), Some(0))));
    let error: Box<dyn std::error::Error + Send + Sync> = findings.into();
    let expected = "\
error[not-ssa]: the function is in SSA form, but `%1` has a second def
  --> `count`, bb.1, instruction 0, operand 0
      %1 = ADD %2, %1
  first defined: bb.0, instruction 0, operand 0
      %1 = LI -1";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn the_reader_takes_back_what_the_printer_writes() {
    let text = to_mir(&TOY, &counting_loop());
    assert!(text.contains("%2 = PHI %0, %bb.0, %3, %bb.1"), "{text}");
    assert!(mir_codes(&TOY, text).is_empty());

    let mut broken = counting_loop();
    broken.0[2].1[0] = Op::Return(8);
    assert_eq!(mir_codes(&TOY, to_mir(&TOY, &broken)), ["undefined-vreg"]);
}

#[test]
fn each_valid_example_prints_as_what_it_reads_as() {
    let reprint = |text: String| {
        let file = MirFile::parse(&TOY, "test.mir", text).unwrap();
        file.functions().map(|function| to_mir(&TOY, function)).collect::<String>()
    };
    let right = super::examples::all().into_iter().filter(|it| it.1 == "mir right");
    // That one's examples are for another target.
    for (code, _, example) in right.filter(|it| it.0 != "immediate-range") {
        let once = reprint(super::as_file(example));
        assert_eq!(reprint(once.clone()), once, "{code}");
    }
}

/// An opcode and a vector of operands.
struct Plain(Opcode, Vec<Operand>);

impl Inst for Plain {
    fn opcode(&self) -> Opcode {
        self.0
    }

    fn operands(&self, visit: impl FnMut(Operand)) {
        self.1.iter().copied().for_each(visit);
    }
}

fn plain(name: &str, regs: &[&str], more: &[Operand]) -> Plain {
    let regs = regs.iter().map(|name| Operand::reg(reg(name)));
    Plain(op(name), regs.chain(more.iter().copied()).collect())
}

/// Vectors in one block, after allocation.
struct Vectors(Vec<Plain>);

impl Function for Vectors {
    fn blocks(&self) -> impl Iterator<Item = Block> {
        [Block::new(u32::MAX)].into_iter()
    }

    fn insts(&self, _: Block) -> impl Iterator<Item = impl Inst> {
        self.0.iter()
    }

    fn successors(&self, _: Block) -> impl Iterator<Item = Block> {
        std::iter::empty()
    }

    fn live_ins(&self, _: Block) -> Option<impl Iterator<Item = PhysReg>> {
        Some([reg("R0")].into_iter())
    }

    fn is_reserved(&self, other: PhysReg) -> bool {
        other == reg("R2")
    }

    fn reg_class(&self, _: VirtReg) -> Option<RegClass> {
        Some(class("GPR"))
    }

    fn ties_rewritten(&self) -> bool {
        true
    }
}

#[test]
fn operand_vectors() {
    let call =
        || plain("CALL", &[], &[Operand::symbol(0), TOY.mask_named("CSR").unwrap().id().into()]);
    let compare = |a, b| plain("CMP", &[a, b], &[]);
    let big = Operand::reg(v(u32::MAX));
    for (insts, expected) in [
        (vec![compare("R0", "R2"), plain("COPY", &["R1", "FLAGS"], &[])], None),
        (vec![compare("R0", "R1")], Some("undefined-physreg")),
        (vec![call(), compare("R0", "SP")], Some("undefined-physreg")),
        (vec![plain("COPY", &["R3", "R0"], &[]), call(), compare("R3", "SP")], None),
        (
            vec![Plain(op("LI"), vec![big, 0.into()]), plain("LOAD", &["R1"], &[big, 0.into()])],
            Some("vreg-class"),
        ),
        (
            vec![Plain(op("LI"), vec![big, 0.into()]), plain("ADD", &["R1"], &[big, big])],
            Some("tied-registers-differ"),
        ),
    ] {
        assert_eq!(codes(verify(&Vectors(insts))), Vec::from_iter(expected));
    }
}

/// Instructions linked in an arena, with their operands in one pool, and reached through handles.
struct Arena {
    nodes: Vec<(Opcode, std::ops::Range<usize>, Option<usize>)>,
    pool: Vec<Operand>,
    /// Each block's number, first node and successors.
    blocks: Vec<(u32, usize, Vec<u32>)>,
    has_banks: bool,
}

struct Handle<'a>(&'a Arena, usize);

impl Inst for Handle<'_> {
    fn opcode(&self) -> Opcode {
        self.0.nodes[self.1].0
    }

    fn operands(&self, visit: impl FnMut(Operand)) {
        self.0.pool[self.0.nodes[self.1].1.clone()].iter().copied().for_each(visit);
    }
}

impl Arena {
    fn block(&self, block: Block) -> &(u32, usize, Vec<u32>) {
        self.blocks.iter().find(|(number, ..)| Block::new(*number) == block).unwrap()
    }
}

impl Function for Arena {
    fn blocks(&self) -> impl Iterator<Item = Block> {
        self.blocks.iter().map(|&(number, ..)| Block::new(number))
    }

    fn insts(&self, block: Block) -> impl Iterator<Item = impl Inst> {
        let nodes = std::iter::successors(Some(self.block(block).1), |&node| self.nodes[node].2);
        nodes.map(|node| Handle(self, node))
    }

    fn successors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.block(block).2.iter().copied().map(Block::new)
    }

    fn reg_class(&self, _: VirtReg) -> Option<RegClass> {
        Some(class("GPR"))
    }

    fn classes_are_banks(&self) -> bool {
        self.has_banks
    }
}

#[test]
fn an_arena_with_handles() {
    let (a, b) = (Operand::reg(v(40)), Operand::reg(v(7)));
    let arena = || Arena {
        nodes: vec![
            (op("RET"), 0..0, None),
            (op("JMP"), 5..6, None),
            (op("LOAD"), 2..5, Some(0)),
            (op("LI"), 0..2, Some(1)),
        ],
        pool: vec![a, 8.into(), b, a, 0.into(), Block::new(3).into()],
        blocks: vec![(900_000, 3, vec![3]), (3, 2, vec![])],
        has_banks: true,
    };
    verify(&arena()).unwrap();
    assert_eq!(codes(verify(&Arena { has_banks: false, ..arena() })), ["vreg-class"]);
    let mut unlinked = arena();
    unlinked.blocks[0].2.clear();
    assert_eq!(codes(verify(&unlinked)), ["branch-target-not-successor"]);
}

#[test]
fn one_instruction_at_a_time() {
    let verifier = Verifier::new(&TOY);
    for (inst, expected) in [
        (plain("ADD", &["R0", "R0", "R1"], &[]), None),
        (plain("CMP", &["R0", "R1"], &[]), None),
        (plain("CMP", &["R0"], &[]), Some("too-few-operands")),
        (plain("ADD", &["R0", "R2", "R1"], &[]), Some("tied-registers-differ")),
        (plain("LOAD2", &["P0", "R1"], &[]), Some("early-clobber-overlap")),
        (plain("LOAD", &["R0", "R3"], &[0.into()]), Some("physreg-class")),
        (plain("LI", &[], &[Operand::read(reg("R0")), 0.into()]), Some("def-marked-use")),
    ] {
        assert_eq!(codes(verifier.verify_inst(&inst)), Vec::from_iter(expected));
    }
}

#[test]
fn a_huge_instruction_gets_few_and_short_findings() {
    let operands = vec![Operand::def(reg("SP")).killed().renamable().implicit(); 5000];
    let findings = Verifier::new(&TOY).verify_inst(&Plain(op("NOP"), operands)).unwrap_err();
    for check in [Check::BadRegisterFlag, Check::RenamableReserved] {
        assert_eq!(findings.iter().filter(|finding| finding.check() == check).count(), 16);
    }
    assert!(findings.iter().all(|finding| finding.to_string().len() < 5000));
}

#[test]
fn ids_of_another_target_are_findings() {
    use tdgen::bundled::avr;
    let opcode = avr::TARGET.instrs().next_back().unwrap().opcode();
    let foreign = avr::TARGET.regs().next_back().unwrap().id();
    for (inst, code) in [
        (Plain(opcode, vec![foreign.into()]), "unknown-opcode"),
        (Plain(op("LI"), vec![foreign.into(), 0.into()]), "unknown-register"),
    ] {
        let verifier = Verifier::new(&TOY).allow(Check::from_code(code).unwrap());
        assert_eq!(codes(verifier.verify_inst(&inst)), [code]);
        assert_eq!(codes(verifier.verify(&Vectors(vec![inst]))), [code]);
    }
}

#[test]
fn live_ins_that_are_not_stated_are_what_every_predecessor_leaves() {
    for (written, expected) in [("R1", None), ("R2", Some("undefined-physreg"))] {
        let mut f = FunctionBuf::new("f");
        let [entry, left, right, join] = [(); 4].map(|()| f.add_block());
        f.set_live_ins(entry, [reg("R0")]);
        for (from, to) in [(entry, left), (entry, right), (left, join), (right, join), (join, join)]
        {
            f.add_successor(from, to);
        }
        f.push(entry, inst("JZ", [reg("R0").into(), right.into()]));
        f.push(left, inst("LI", [reg("R1").into(), 1.into()]));
        f.push(left, inst("JMP", [join.into()]));
        f.push(right, inst("LI", [reg(written).into(), 2.into()]));
        f.push(join, inst("ADD", [reg("R0").into(), reg("R0").into(), reg("R1").into()]));
        f.push(join, inst("JMP", [join.into()]));
        assert_eq!(codes(verify(&f)), Vec::from_iter(expected));
        assert_eq!(
            mir_codes(&TOY, to_mir(&TOY, &f)).is_empty(),
            expected.is_none(),
            "{}",
            to_mir(&TOY, &f)
        );
    }
}
