//! The codec over generated tables, in a user's crate that has no feature of tdgen.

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
    let test = toy::build::TEST(toy::reg::R1, toy::reg::R2, 64);
    println!("{valid} valid, {allocations} allocations, {}", hooked.display(&test));
}
"#;

#[test]
fn encoding_and_decoding_allocate_nothing() {
    let project = Project::new("encodings-generated");
    project.write("toy.td", &fs::read_to_string(root().join("tests/cases/codec/toy.td")).unwrap());
    project.tdgen("gen toy.td --constructors -o toy.rs").exits(0);
    project.manifest("[dependencies]\ntdgen = { version = \"0.1\", default-features = false }");
    let printed = project.write("src/main.rs", PROGRAM).cargo("run -q").exits(0).stdout;
    // Five opcodes take all of their words, `PUSH` eight, and `TEST` all once it has its hook.
    let valid = 2 * (5 * 4096 + 8) + 4096;
    assert_eq!(printed, format!("{valid} valid, 0 allocations, test r1, r2, 64\n"));
}
