// More target-independent opcodes, for a description that has to read llc's output. The prelude
// leaves them out because few other back ends need them. LLVM's Target.td has them already.

#ifndef TDGEN_MIR_OPCODES_TD
#define TDGEN_MIR_OPCODES_TD

include "tdgen/Target.td"

// Markers, which produce no code.
let isMeta = true in {
  def LIFETIME_START : StandardPseudoInstruction<(outs), (ins i32imm:$id)>;
  def LIFETIME_END   : StandardPseudoInstruction<(outs), (ins i32imm:$id)>;
  def FAKE_USE       : StandardPseudoInstruction;

  def DBG_INSTR_REF         : StandardPseudoInstruction;
  def DBG_PHI               : StandardPseudoInstruction;
  def JUMP_TABLE_DEBUG_INFO : StandardPseudoInstruction<(outs), (ins i64imm:$jti)>;

  // No memory access may be moved across the first, and no arithmetic across the second.
  let hasSideEffects = true in
  def MEMBARRIER : StandardPseudoInstruction<(outs), (ins)>;
  let Constraints = "$src = $dst" in
  def ARITH_FENCE : StandardPseudoInstruction<(outs unknown:$dst), (ins unknown:$src)>;
}

let isNotDuplicable = true in
def ANNOTATION_LABEL : StandardPseudoInstruction<(outs), (ins i32imm:$id)>;

// As IMPLICIT_DEF, but the result is given a register of its own.
def INIT_UNDEF : StandardPseudoInstruction<(outs unknown:$dst), (ins)>;

#endif
