//! The codec and the module `emit` over generated tables, in a user's crate that has no feature of tdgen.

use std::fs;

use crate::support::{Project, root};

/// It counts allocations, which needs the `unsafe` that tdgen's own crate forbids.
const PROGRAM: &str = r#"
use std::{alloc::{GlobalAlloc, Layout, System}, hint::black_box, sync::atomic::{AtomicUsize, Ordering}};
use tdgen::{Codec, Hook, HookError, Hooks, Inst, Operand};

mod toy { include!("../toy.rs"); }

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
struct Counter;
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}
#[global_allocator]
static COUNTER: Counter = Counter;

struct Powers;
impl Hooks for Powers {
    fn field_of(&self, _: Hook, values: &[Operand]) -> Result<u64, HookError> {
        Ok(values[0].as_imm().unwrap().ilog2().into())
    }
    fn value_of(&self, hook: Hook, field: u64, values: &mut [Operand]) -> Result<(), HookError> {
        assert!(matches!(hook, toy::hook::Power));
        values[0] = Operand::imm(1 << field);
        Ok(())
    }
}

/// Each function of `emit` gives what the codec gives, be that bytes or an error.
fn check_emit(codec: &Codec<'_>) {
    const AHEAD: Result<[u8; 2], tdgen::EmitError> = toy::emit::LI(toy::reg::R1, -5);
    assert_eq!(AHEAD, Ok([0xfb, 0x21]));
    macro_rules! check {
        ($($name:ident($($operand:expr),*);)*) => {$(
            let emitted = toy::emit::$name($($operand),*);
            let encoded = codec.encode(&toy::build::$name($($operand),*));
            assert_eq!(emitted.err().map(|it| it.code()), encoded.as_ref().err().map(|it| it.code()));
            assert_eq!(emitted.map(Vec::from).map_err(Into::into), encoded.map(|it| it.to_vec()));
        )*};
    }
    let numbers = (-20..40).chain([-32769, -32768, -258, -256, 127, 128, 254, 65535, 65536, i64::MIN]);
    for number in numbers {
        for reg in toy::TARGET.regs().map(|reg| reg.id()) {
            let other = toy::reg::R9;
            check! {
                NOP(); PUSH(reg); MAC(reg, other, other, reg); LI(reg, number); LIW(reg, number);
                LOAD(other, reg, number); BEQZ(reg, number); PICK(reg, number, number);
            }
        }
    }
    assert_eq!(toy::emit::MASK(None), Ok([1, 0xa0]));
    assert_eq!(toy::emit::MASK(Some(toy::reg::R1)).unwrap_err().code(), "register-class");
}

fn main() {
    let before = ALLOCATIONS.load(Ordering::Relaxed);
    let bare = Codec::new(&toy::TARGET).unwrap();
    let hooked = bare.clone().hooks(&Powers);
    let mut valid = 0;
    for word in 0..=u16::MAX {
        for codec in [&bare, &hooked] {
            if let Ok(found) = codec.decode(&word.to_le_bytes()) {
                found.operands(|operand| _ = black_box(operand));
                assert_eq!(*codec.encode(&found).unwrap(), word.to_le_bytes());
                valid += 1;
            }
        }
    }
    let allocations = ALLOCATIONS.load(Ordering::Relaxed) - before;
    check_emit(&bare);
    let test = toy::build::TEST(toy::reg::R1, toy::reg::R2, 64);
    println!("{valid} valid, {allocations} allocations, {}", hooked.display(&test));
}
"#;

/// The kinds of operand that the toy lacks. Decoding leaves these out.
const MORE: &str = r#"
def odd : RegisterOperand<GPR>, OperandEncoding { let Registers = ["R7", "R1", "", "R4"]; }
def sizes : Operand<i16>, OperandEncoding { let Values = [8, ?, 1, 32]; }
def falling : Operand<i16>, SImm<4> { let Scale = -3; let Bias = 1; let Excluded = [4]; }
def mask : RegisterOperand<GPR>, OperandEncoding { let Registers = ["R0", "-"]; }
let isCodeGenOnly = true in {
  def PICK : Word<9, (outs), (ins odd:$a, sizes:$b, falling:$c), "pick $a, $b, $c"> {
    bits<4> a; bits<4> b; bits<4> c;
    let Inst{11...0} = {c{1...0}, a, b, c{3...2}};
  }
  def MASK : Word<10, (outs), (ins mask:$a), "mask $a"> { bits<12> a; let Inst{11...0} = a; }
}
"#;

#[test]
fn the_codec_allocates_nothing_and_emit_agrees_with_it() {
    let project = Project::new("encodings-generated");
    let toy = fs::read_to_string(root().join("tests/cases/codec/toy.td")).unwrap();
    project.write("toy.td", &(toy + MORE));
    project.tdgen("gen toy.td --constructors -o toy.rs").exits(0);
    project.manifest("[dependencies]\ntdgen = { version = \"0.1\", default-features = false }");
    let printed = project.write("src/main.rs", PROGRAM).cargo("run -q").exits(0).stdout;
    // Five opcodes take all of their words, `PUSH` eight, and `TEST` all once it has its hook.
    let valid = 2 * (5 * 4096 + 8) + 4096;
    assert_eq!(printed, format!("{valid} valid, 0 allocations, test r1, r2, 64\n"));
}
