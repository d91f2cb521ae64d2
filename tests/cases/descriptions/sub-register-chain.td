// expect: error too-many-registers
// Each of very many registers is the only part of the next.
include "../constraints/toy.td"

def the_register_before_this_one_in_the_chain : SubRegIndex<32>;
def Q0 : Register<"q">;
foreach n = 1...5000 in let SubRegIndices = [the_register_before_this_one_in_the_chain] in
def Q#n : RegisterWithSubRegs<"q", [!cast<Register>("Q"#!sub(n, 1))]>; // <- here
