//! Verifies a function for AVR, then breaks it and shows what the verifier says.

mod ir;

/// The tables that `build.rs` made from the description.
mod avr {
    tdgen::include_target!("AVR");
}

use ir::{BasicBlock, Edge, Function, Inst};
use tdgen::{Block, Findings, Reg, Verifier};

fn main() -> Result<(), Findings> {
    let verifier = Verifier::new(&avr::TARGET);

    let function = sum_four_words();
    verifier.verify(&function)?;
    println!("This function is valid:\n\n{}", tdgen::to_mir(&avr::TARGET, &function));

    let findings = verifier.verify(&broken()).expect_err("the function is broken");
    println!("With two mistakes put in, it is not:\n\n{findings}");
    Ok(())
}

/// Adds up the four words that Z points to.
fn sum_four_words() -> Function {
    use avr::reg::{R19R18, R20, R25R24, R31R30};
    let [z, sum, word, count] = [R31R30, R25R24, R19R18, R20].map(Reg::from);
    let (body, exit) = (Block::new(1), Block::new(2));
    let edge = |to, args: &[Reg]| Edge { to, args: args.to_vec() };

    let blocks = vec![
        BasicBlock {
            params: vec![z],
            insts: vec![
                Inst::LoadWordAndStep { rd: sum, stepped: z, pointer: z },
                Inst::Constant { rd: count, value: 2 },
                Inst::Jump(edge(body, &[z, sum, count])),
            ],
        },
        BasicBlock {
            params: vec![z, sum, count],
            insts: vec![
                Inst::LoadWordAndStep { rd: word, stepped: z, pointer: z },
                Inst::AddWords { rd: sum, src: sum, rr: word },
                Inst::Decrement { rd: count, src: count },
                Inst::BranchIfNonZero(edge(body, &[z, sum, count])),
                Inst::Jump(edge(exit, &[z, sum])),
            ],
        },
        BasicBlock {
            params: vec![z, sum],
            insts: vec![
                Inst::LoadWord { rd: word, pointer: z },
                Inst::AddWords { rd: sum, src: sum, rr: word },
                Inst::Return { value: sum },
            ],
        },
    ];
    Function { name: "sum_four_words", blocks }
}

/// The same, as a careless register allocator might leave it.
fn broken() -> Function {
    use avr::reg::{R25R24, R31R30};
    let [z, sum] = [R31R30, R25R24].map(Reg::from);
    let mut function = sum_four_words();
    let last = &mut function.blocks[2].insts;
    // Z is not needed again, but loading the low byte into it spoils the high byte's address.
    last[0] = Inst::LoadWord { rd: z, pointer: z };
    // An addition overwrites its first source, which this one does not name as its result.
    last[1] = Inst::AddWords { rd: sum, src: z, rr: sum };
    function
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_word_load_has_an_early_clobber_result() {
        let load = avr::TARGET.instr(avr::op::LDWRdPtr);
        assert!(load.may_load() && load.num_defs() == 1);
        assert!(load.operand_named("reg").unwrap().is_early_clobber());
    }

    #[test]
    fn the_valid_function_is_accepted() {
        Verifier::new(&avr::TARGET).verify(&sum_four_words()).unwrap();
    }

    #[test]
    fn both_mistakes_are_found() {
        let findings = Verifier::new(&avr::TARGET).verify(&broken()).unwrap_err();
        let found: Vec<_> = findings.iter().map(|it| (it.code(), it.inst_index())).collect();
        assert_eq!(found, [("early-clobber-overlap", Some(0)), ("tied-registers-differ", Some(1))]);
    }
}
