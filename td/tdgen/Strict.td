// What the strict checks, the allocation checker and typed instructions need to know of a target.
//
//   def : StrictFacts {
//     let TakesNoReg = ["mem.index"];
//     let TakesFrameIndex = ["mem.base"];
//     let ZeroExtends = [["GR32", "GR64"]];
//     let Spills = ["MOV{32,64}mr", "PUSH"];
//     let Reloads = ["MOV{32,64}rm", "POP"];
//   }
//
// Names take the wildcards of Facts.td, and one that matches nothing is an error.
//
// This file needs no other, and suits LLVM's Target.td as well as the built-in one.

#ifndef TDGEN_STRICT_TD
#define TDGEN_STRICT_TD

// Several defs are variants. Where it is not known which applies, what any of them allows is
// allowed.
class StrictFacts {
  // The target triples that choose this variant, as in TargetFacts.
  list<string> Triples = [];

  // Slots, each as "OPERAND.part" or "INSTRUCTION.operand". A part without a name goes by its
  // position from 0, and one part in one instruction is "INSTRUCTION.operand.part".
  // These may hold `$noreg` in the place of a register.
  list<string> TakesNoReg = [];
  // These may hold a frame index in the place of a register or an immediate.
  list<string> TakesFrameIndex = [];

  // Pairs of classes. Writing a register of the first also writes the one of the second that
  // contains it.
  list<list<string>> ZeroExtends = [];

  // Plain stores and loads of their first register outside a compound operand. The other explicit
  // operands are the address. With none, they push and pop.
  list<string> Spills = [];
  list<string> Reloads = [];
}

#endif
