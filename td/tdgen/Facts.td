// What the verifier needs to know of a target beyond its instructions and registers.
//
//   def : TargetFacts {
//     let Reserved = ["ZERO", "SP"];
//     let Jumps = ["JMP"];
//     let ConditionalBranches = ["B{EQ,NE,LT,GE}"];
//   }
//
// A check whose fact is not stated is skipped. Names are strings, so that they can name tuples and
// inferred classes, which have no def. In a name, `*` stands for any text, `{A,B}` for either, and
// `{2..17}` for each of those numbers. A name that matches nothing is an error. Among registers,
// a class stands for its members.
//
// This file needs no other, and suits LLVM's Target.td as well as the built-in one.

#ifndef TDGEN_FACTS_TD
#define TDGEN_FACTS_TD

// One def is enough for most targets. Several defs are variants, such as a 32-bit and a 64-bit
// one. Where it is not known which applies, only what is wrong in all of them is reported.
// So defs do not add up: put what they share in a class of your own.
class TargetFacts {
  // The target triples that choose this variant, such as "riscv64*". A def with none applies
  // to the triples that choose no other.
  list<string> Triples = [];
  // The same for the processor that a MIR function's "target-cpu" names.
  list<string> Processors = [];
  // The hardware modes that it may be in. None means any.
  list<string> HwModes = [];

  // Registers that always hold a value and are never allocated. Constant ones need no mention.
  list<string> Reserved = [];
  // The same, together with every register that overlaps one of them.
  list<string> ReservedWithOverlaps = [];
  // Registers that only some functions reserve, such as a frame pointer. They, and all that
  // overlap them, get the benefit of the doubt in a MIR file.
  list<string> SometimesReserved = [];
  // The keys under a MIR function's `machineFunctionInfo` whose registers it reserves.
  list<string> ReservingKeys = [];
  // The CalleeSavedRegs of the usual calling convention. None means all of them.
  list<string> CalleeSaved = [];

  // The classes of PointerLikeRegClass operands, by kind from 0. Any match will do.
  list<string> PointerClasses = [];
  // Pairs of a class, and the classes of which an operand of that class really takes any one.
  list<list<string>> OperandClasses = [];
  // Whether an OPERAND_PCREL operand may be a register.
  bit PCRelativeRegisters = false;

  // Branches to a block: those that are always taken, and those that else fall through. A block
  // that ends in any other terminator is not compared with its successors.
  list<string> Jumps = [];
  list<string> ConditionalBranches = [];
  // Terminators that may precede a block's branches, and do not affect where it goes.
  list<string> NeutralTerminators = [];
  // Whether a block may hold more jumps after its first, which are never reached.
  bit UnreachedJumps = false;
  // Whether a block may have several landing pads among its successors.
  bit SeveralLandingPads = false;

  // The pseudo-instructions that open and close the frame of a call.
  list<string> CallFrameSetup = [];
  list<string> CallFrameDestroy = [];
  bit StackGrowsUp = false;

  // Instructions whose results nothing may read.
  list<string> DeadResults = [];
  // Terminators whose result cannot be spilled, and so may have only one use.
  list<string> UnspillableTerminators = [];

  // One more field is read where a def declares it. Each item is an attribute of an IR function,
  // and then the registers that such a function may reserve, which can be read without a def.
  //   list<list<string>> RegisterBudgets = [["amdgpu-num-vgpr", "VGPR_32"]];
}

#endif
