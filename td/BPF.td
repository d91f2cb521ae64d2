// eBPF, the instruction set of the Linux kernel's virtual machine, up to version 4.
//
// Opcodes, registers and the order of operands are those of LLVM's BPF back end, so its MIR
// carries over.

include "tdgen/Target.td"
include "tdgen/MirOpcodes.td"

def BPFInstrInfo : InstrInfo;
def BPF : Target { let InstructionSet = BPFInstrInfo; }

//--- Registers ----------------------------------------------------------------------------------

// R0 holds a function's result and R1 to R5 its arguments. R10 is the frame pointer, which
// cannot be written. The machine has no R11: it stands for the stack pointer around calls.
// Each Wn is the low half of Rn.

def sub_32 : SubRegIndex<32>;

foreach n = 0...11 in let HWEncoding = n in {
  def W#n : Register<"w"#n>;
  def R#n : RegisterWithSubRegs<"r"#n, [!cast<Register>("W"#n)]> { let SubRegIndices = [sub_32]; }
}

def GPR   : RegisterClass<"BPF", [i64], 64, (add (sequence "R%u", 1, 9), R0, R11, R10)>;
def GPR32 : RegisterClass<"BPF", [i32], 64, (add (sequence "W%u", 1, 9), W0, W11, W10)>;

def CSR             : CalleeSavedRegs<(sequence "R%u", 6, 10)>;
def CSR_PreserveAll : CalleeSavedRegs<(sequence "R%u", 0, 10)>; // helpers that clobber nothing

//--- Operands -----------------------------------------------------------------------------------

def brtarget   : Operand<OtherVT>;
def calltarget : Operand<i64>;
def u64imm     : Operand<i64>; // a number or a symbol
def s16imm     : Operand<i16>;
def gpr_or_imm : Operand<i64>;

// The only addressing mode.
def MEMri : Operand<i64> {
  let MIOperandInfo = (ops GPR:$base, s16imm:$offset);
  let OperandType = "OPERAND_MEMORY";
}

//--- Instructions -------------------------------------------------------------------------------

class BPFInst<dag results, dag inputs, string text> : Instruction {
  let Namespace = "BPF";
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 8;
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;
}

class BPFPseudo<dag results, dag inputs, string text = ""> : BPFInst<results, inputs, text> {
  let isPseudo = true;
  let Size = 0;
}

//--- Arithmetic ---------------------------------------------------------------------------------

// Every operation overwrites its left operand. In SSA form the old value is an input of its own,
// which the tie puts in the result's register.
class Update<RegisterClass regs, dag right, string text>
    : BPFInst<(outs regs:$dst), !con((ins regs:$src2), right), text> {
  let Constraints = "$dst = $src2";
}

// The right operand is a register or an immediate. A 32-bit operation clears the upper half.
multiclass Alu<string op, bit commutes = false> {
  let isCommutable = commutes in {
    def _rr    : Update<GPR,   (ins GPR:$src),   "$dst "#op#" $src">;
    def _rr_32 : Update<GPR32, (ins GPR32:$src), "$dst "#op#" $src">;
  }
  def _ri    : Update<GPR,   (ins i64imm:$imm), "$dst "#op#" $imm">;
  def _ri_32 : Update<GPR32, (ins i32imm:$imm), "$dst "#op#" $imm">;
}

let isAsCheapAsAMove = true in {
  defm ADD : Alu<"+=", commutes = true>;
  defm SUB : Alu<"-=">;
  defm AND : Alu<"&=", commutes = true>;
  defm OR  : Alu<"|=", commutes = true>;
  defm XOR : Alu<"^=", commutes = true>;
  defm SLL : Alu<"<<=">;
  defm SRL : Alu<">>=">;
  defm SRA : Alu<"s>>=">;
}
defm MUL  : Alu<"*=", commutes = true>;
defm DIV  : Alu<"/=">;
defm MOD  : Alu<"%=">;
defm SDIV : Alu<"s/=">;
defm SMOD : Alu<"s%=">;

class InPlace<RegisterClass regs, string text> : BPFInst<(outs regs:$dst), (ins regs:$src), text> {
  let Constraints = "$dst = $src";
}

def NEG_64 : InPlace<GPR,   "$dst = -$src">;
def NEG_32 : InPlace<GPR32, "$dst = -$src">;

foreach width = [16, 32, 64] in {
  def BE#width    : InPlace<GPR, "$dst = be"#width#" $src">;    // to big-endian
  def LE#width    : InPlace<GPR, "$dst = le"#width#" $src">;    // to little-endian
  def BSWAP#width : InPlace<GPR, "$dst = bswap"#width#" $src">; // to the other order
}

//--- Moves --------------------------------------------------------------------------------------

let isAsCheapAsAMove = true, isReMaterializable = true in {
  def MOV_rr    : BPFInst<(outs GPR:$dst),   (ins GPR:$src),    "$dst = $src">;
  def MOV_ri    : BPFInst<(outs GPR:$dst),   (ins i64imm:$imm), "$dst = $imm">;
  def MOV_rr_32 : BPFInst<(outs GPR32:$dst), (ins GPR32:$src),  "$dst = $src">;
  def MOV_ri_32 : BPFInst<(outs GPR32:$dst), (ins i32imm:$imm), "$dst = $imm">;

  // Sign extension of the low `width` bits.
  foreach width = [8, 16, 32] in
    def MOVSX_rr_#width : BPFInst<(outs GPR:$dst), (ins GPR:$src), "$dst = (s"#width#")$src">;
  foreach width = [8, 16] in
    def MOVSX_rr_32_#width
        : BPFInst<(outs GPR32:$dst), (ins GPR32:$src), "$dst = (s"#width#")$src">;
}

// MOV_rr_32, seen as a zero extension.
def MOV_32_64 : BPFInst<(outs GPR:$dst), (ins GPR32:$src), "$dst = $src">;

// Unlike LLVM's, LD_imm64 and LD_pseudo state their true size: the immediate needs a second word.
let Size = 16 in {
  let isAsCheapAsAMove = true, isReMaterializable = true in
  def LD_imm64 : BPFInst<(outs GPR:$dst), (ins u64imm:$imm), "$dst = $imm ll">;

  // The loader replaces $imm, as $pseudo directs: a map's file descriptor by its address, say.
  let mayLoad = true, mayStore = true, hasSideEffects = true in
  def LD_pseudo : BPFInst<(outs GPR:$dst), (ins i64imm:$pseudo, u64imm:$imm),
                          "ld_pseudo $dst, $pseudo, $imm">;
}

// What LLVM 23 selects for an address, and at once expands to LD_imm64. It must be asked for, since
// its name could clash with one in a description that includes this file.
#ifdef TDGEN_LLVM_23
let isPseudo = true in
def LDIMM64 : BPFInst<(outs GPR:$dst), (ins u64imm:$address), "">;
#endif

def ADDR_SPACE_CAST : BPFInst<(outs GPR:$dst), (ins GPR:$src, i64imm:$dst_as, i64imm:$src_as),
                              "$dst = addr_space_cast($src, $dst_as, $src_as)">;

def NOP : BPFInst<(outs), (ins i32imm:$imm), "nop $imm">;

//--- Loads and stores ---------------------------------------------------------------------------

// The size of an access, and the letter that stands for it in an opcode.
class Access<string letter, int width> {
  string Letter = letter;
  int Width = width;
  string Unsigned = "(u"#width#" *)($addr)";
  string Signed = "(s"#width#" *)($addr)";
}
def Byte   : Access<"B", 8>;
def Half   : Access<"H", 16>;
def Word   : Access<"W", 32>;
def Double : Access<"D", 64>;

class Load<RegisterClass regs, string text> : BPFInst<(outs regs:$dst), (ins MEMri:$addr), text> {
  let mayLoad = true;
}
class Store<dag value, string text> : BPFInst<(outs), !con(value, (ins MEMri:$addr)), text> {
  let mayStore = true;
}

// LDB, STH, STW_imm and so on.
foreach a = [Byte, Half, Word, Double] in {
  def LD#a.Letter        : Load<GPR, "$dst = *"#a.Unsigned>;
  def ST#a.Letter        : Store<(ins GPR:$src),    "*"#a.Unsigned#" = $src">;
  def ST#a.Letter#"_imm" : Store<(ins i64imm:$imm), "*"#a.Unsigned#" = $imm">;
}

// The narrow sizes can also extend the sign (LDBSX), or use a 32-bit register (LDB32).
foreach a = [Byte, Half, Word] in {
  def LD#a.Letter#"SX" : Load<GPR,   "$dst = *"#a.Signed>;
  def LD#a.Letter#"32" : Load<GPR32, "$dst = *"#a.Unsigned>;
  def ST#a.Letter#"32" : Store<(ins GPR32:$src), "*"#a.Unsigned#" = $src">;
}

// Classic BPF's loads from the packet that R6 points to. They act like calls: the value arrives
// in R0, and the argument registers are lost.
let Uses = [R6], Defs = [R0, R1, R2, R3, R4, R5], mayLoad = true, hasSideEffects = true in
foreach a = [Byte, Half, Word] in {
  defvar text = "r0 = *(u"#a.Width#" *)skb";
  def LD_ABS_#a.Letter : BPFInst<(outs), (ins GPR:$skb, i64imm:$imm), text#"[$imm]">;
  def LD_IND_#a.Letter : BPFInst<(outs), (ins GPR:$skb, GPR:$val), text#"[$val]">;
}

//--- Atomics ------------------------------------------------------------------------------------

class Acquire<RegisterClass regs, Access a> : Load<regs, "$dst = load_acquire("#a.Unsigned#")">;
class Release<RegisterClass regs, Access a>
    : Store<(ins regs:$src), "store_release("#a.Unsigned#", $src)">;

def LDDACQ : Acquire<GPR, Double>;
def STDREL : Release<GPR, Double>;
foreach a = [Byte, Half, Word] in {
  def LD#a.Letter#"ACQ32" : Acquire<GPR32, a>;
  def ST#a.Letter#"REL32" : Release<GPR32, a>;
}

// A read-modify-write has one register field, so its result shares a register with $val.
class Atomic<RegisterClass regs, string text>
    : BPFInst<(outs regs:$dst), (ins MEMri:$addr, regs:$val), text> {
  let Constraints = "$dst = $val";
  let mayLoad = true;
  let mayStore = true;
}

// These fetch nothing, although they are described with a result. For the additions, the facts
// at the end of this file have the verifier refuse code that reads it.
multiclass Locked<string op> {
  def D   : Atomic<GPR,   "lock *(u64 *)($addr) "#op#" $val">;
  def W32 : Atomic<GPR32, "lock *(u32 *)($addr) "#op#" $val">;
}
defm XADD : Locked<"+=">;
defm XAND : Locked<"&=">;
defm XOR  : Locked<"|=">; // X, then OR
defm XXOR : Locked<"^=">;
def XADDW : Atomic<GPR, "lock *(u32 *)($addr) += $val">; // from before 32-bit registers

// These give the old value.
multiclass Fetch<string op> {
  def D   : Atomic<GPR,   "$dst = atomic_fetch_"#op#"((u64 *)($addr), $val)">;
  def W32 : Atomic<GPR32, "$dst = atomic_fetch_"#op#"((u32 *)($addr), $val)">;
}
defm XFADD : Fetch<"add">;
defm XFAND : Fetch<"and">;
defm XFOR  : Fetch<"or">;
defm XFXOR : Fetch<"xor">;
def XCHGD   : Atomic<GPR,   "$dst = xchg_64($addr, $val)">;
def XCHGW32 : Atomic<GPR32, "$dst = xchg32_32($addr, $val)">;

// Stores $new if memory equals the fixed register, which receives the old value either way.
class CompareExchange<RegisterClass regs, Register fixed, string name>
    : BPFInst<(outs), (ins MEMri:$addr, regs:$new),
              fixed.AsmName#" = "#name#"($addr, "#fixed.AsmName#", $new)"> {
  let Uses = [fixed];
  let Defs = [fixed];
  let mayLoad = true;
  let mayStore = true;
}
def CMPXCHGD   : CompareExchange<GPR,   R0, "cmpxchg_64">;
def CMPXCHGW32 : CompareExchange<GPR32, W0, "cmpxchg32_32">;

//--- Control flow -------------------------------------------------------------------------------

class Jump<dag inputs, string text> : BPFInst<(outs), !con(inputs, (ins brtarget:$BrDst)), text> {
  let isBranch = true;
  let isTerminator = true;
}

// $dst is the name of the encoding's field. A comparison only reads it.
multiclass JumpIf<string op> {
  def _rr    : Jump<(ins GPR:$dst,   GPR:$src),    "if $dst "#op#" $src goto $BrDst">;
  def _ri    : Jump<(ins GPR:$dst,   i64imm:$imm), "if $dst "#op#" $imm goto $BrDst">;
  def _rr_32 : Jump<(ins GPR32:$dst, GPR32:$src),  "if $dst "#op#" $src goto $BrDst">;
  def _ri_32 : Jump<(ins GPR32:$dst, i32imm:$imm), "if $dst "#op#" $imm goto $BrDst">;
}
defm JEQ  : JumpIf<"==">;
defm JNE  : JumpIf<"!=">;
defm JSET : JumpIf<"&">;
defm JULT : JumpIf<"<">;
defm JULE : JumpIf<"<=">;
defm JUGT : JumpIf<">">;
defm JUGE : JumpIf<">=">;
defm JSLT : JumpIf<"s<">;
defm JSLE : JumpIf<"s<=">;
defm JSGT : JumpIf<"s>">;
defm JSGE : JumpIf<"s>=">;

// Taken once the kernel finds that a loop has run for too long.
let hasSideEffects = true in
def JCOND : Jump<(ins), "may_goto $BrDst">;

let isBarrier = true in {
  def JMP  : Jump<(ins), "goto $BrDst">;  // with a 16-bit offset
  def JMPL : Jump<(ins), "gotol $BrDst">; // with a 32-bit offset
}

// What a call clobbers is not listed here: each call carries a register mask.
let isCall = true, Uses = [R11] in {
  def JAL  : BPFInst<(outs), (ins calltarget:$BrDst), "call $BrDst">;
  def JALX : BPFInst<(outs), (ins GPR:$BrDst), "callx $BrDst">;
}

let isReturn = true, isTerminator = true, isBarrier = true, isNotDuplicable = true in
def RET : BPFInst<(outs), (ins), "exit">;

//--- CO-RE ("compile once, run everywhere") -----------------------------------------------------

// Each stands for the instruction $opcode, with an $offset that the loader works out from the
// running kernel's types. Until then they are opaque, and carry no memory operand.
let hasSideEffects = true in {
  def CORE_LD64 : BPFInst<(outs GPR:$dst), (ins u64imm:$opcode, GPR:$src, u64imm:$offset),
                          "$dst = core_ld64($opcode, $src, $offset)">;
  def CORE_LD32 : BPFInst<(outs GPR32:$dst), (ins u64imm:$opcode, GPR:$src, u64imm:$offset),
                          "$dst = core_ld32($opcode, $src, $offset)">;

  // A store reads its value, so $src is in `ins`. In `outs` it would count as a second definition.
  def CORE_ST : BPFInst<(outs), (ins gpr_or_imm:$src, u64imm:$opcode, GPR:$ptr, u64imm:$offset),
                        "core_st($src, $opcode, $ptr, $offset)">;

  let Constraints = "$dst = $src" in
  def CORE_SHIFT : BPFInst<(outs GPR:$dst), (ins u64imm:$opcode, GPR:$src, u64imm:$offset),
                           "$dst = core_shift($opcode, $src, $offset)">;
}

//--- Pseudo-instructions ------------------------------------------------------------------------

// These two enclose a call and the set-up of its arguments.
let Uses = [R11], Defs = [R11] in {
  def ADJCALLSTACKDOWN : BPFPseudo<(outs), (ins i64imm:$amt1, i64imm:$amt2)>;
  def ADJCALLSTACKUP   : BPFPseudo<(outs), (ins i64imm:$amt1, i64imm:$amt2)>;
}

// The address of a stack slot.
def FI_ri : BPFPseudo<(outs GPR:$dst), (ins MEMri:$addr)>;

let usesCustomInserter = true, mayLoad = true, mayStore = true in
def MEMCPY
    : BPFPseudo<(outs), (ins GPR:$dst, GPR:$src, i64imm:$len, i64imm:$align, variable_ops)>;

// $dst = $lhs `condition $imm` $rhs ? $src : $src2, until it is expanded into a branch.
class Selection<RegisterClass compared, DAGOperand right, RegisterClass chosen>
    : BPFPseudo<(outs chosen:$dst),
                (ins compared:$lhs, right:$rhs, i64imm:$imm, chosen:$src, chosen:$src2)> {
  let usesCustomInserter = true;
}
def Select          : Selection<GPR,   GPR,    GPR>;
def Select_Ri       : Selection<GPR,   i64imm, GPR>;
def Select_64_32    : Selection<GPR,   GPR,    GPR32>;
def Select_Ri_64_32 : Selection<GPR,   i64imm, GPR32>;
def Select_32       : Selection<GPR32, GPR32,  GPR32>;
def Select_Ri_32    : Selection<GPR32, i32imm, GPR32>;
def Select_32_64    : Selection<GPR32, GPR32,  GPR>;
def Select_Ri_32_64 : Selection<GPR32, i32imm, GPR>;

//--- Facts for the verifier ---------------------------------------------------------------------

// No conditional branch is listed, so blocks that end in one are not compared with their
// successors. llc does not compare them either, and its verdicts are the ones to match.
def : TargetFacts {
  let ReservedWithOverlaps = ["R10", "R11"];
  let CalleeSaved = ["CSR"];
  let Jumps = ["JMP"];
  let UnreachedJumps = true;
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
  let DeadResults = ["XADDW", "XADDW32", "XADDD"];
}
