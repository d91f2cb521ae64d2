// expect: error bad-sub-registers
// expect: error bad-sub-registers
// The prelude sets `ComposedOf`, but the defs that gave it the indices are at fault.
include "../constraints/toy.td"

def first : ComposedSubRegIndex<pair_hi, half_lo>;
def second : ComposedSubRegIndex<pair_hi, half_lo>; // <- here `second`
def third : ComposedSubRegIndex<pair_hi, half_lo>; // <- here `third`
