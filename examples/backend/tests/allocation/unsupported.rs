//! What regalloc2 cannot express is an error that names the class.

use backend::banks::Banks;
use tdgen::bundled::{avr, ppc};

fn refusal(class: tdgen::RegClass) -> String {
    let banks = Banks::new(&avr::TARGET, &[avr::class::GPR8]).unwrap();
    banks.constraint(class).unwrap_err().to_string()
}

#[test]
fn register_pairs() {
    let expected = "regalloc2 cannot express the class `DREGS`: its registers overlap others, \
                    as pairs do";
    assert_eq!(refusal(avr::class::DREGS), expected);
    let as_bank = Banks::new(&avr::TARGET, &[avr::class::GPR8, avr::class::DREGS]);
    assert_eq!(as_bank.err().unwrap().to_string(), expected);
}

#[test]
fn a_part_of_a_bank() {
    assert!(refusal(avr::class::LD8).contains("`LD8`: it is neither a whole bank nor one"));
}

#[test]
fn registers_outside_the_banks() {
    assert!(refusal(avr::class::CCR).contains("`CCR`: its registers are in no bank"));
}

#[test]
fn a_fourth_bank() {
    use ppc::class::{CRRC, F8RC, G8RC, VRRC};
    assert!(Banks::new(&ppc::TARGET, &[G8RC, F8RC, VRRC]).is_ok());
    let error = Banks::new(&ppc::TARGET, &[G8RC, F8RC, VRRC, CRRC]).err().unwrap();
    assert!(error.to_string().contains("`CRRC`: it would be a fourth bank"));
}
