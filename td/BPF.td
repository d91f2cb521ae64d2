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

//--- Encodings ------------------------------------------------------------------------------------

// They must be asked for, since their names could clash with those of a description that includes
// this file. That is also why they are a table apart, where each instruction finds its row by name.
#ifdef TDGEN_ENCODINGS
include "tdgen/Encoding.td"

// Big-endian eBPF also swaps the two register fields, and so is not just another order of bytes.
def : TargetEncoding { let Triples = ["{bpf,bpfel}", "{bpf,bpfel}-*"]; }

def : SImm<32> { let AppliesTo = ["i32imm", "i64imm", "calltarget"]; }
def : SImm<64> { let AppliesTo = ["u64imm"]; }
def : SImm<16> { let AppliesTo = ["s16imm"]; let Style = "+d"; }
def : SImm<16> { let AppliesTo = ["brtarget"]; let Style = "+d"; let PCUnit = 8; let PCOffset = 8; }
def : OperandEncoding {
  let AppliesTo = ["MEMri"];
  let Bits = [[19, 16], [15, 0]];
  let Format = "$0 $1";
}

// Where the immediate is not extended to 64 bits, its sign does not matter.
def : OperandEncoding { let AppliesTo = ["i32imm"]; let EitherSign = true; }
def : OperandEncoding {
  let Instructions = ["ST{B,H,W}_imm"];
  let Slot = "$imm";
  let EitherSign = true;
}

def : SImm<32> { let Instructions = ["JMPL"];            let Slot = "$BrDst"; }
def : UImm<4>  { let Instructions = ["LD_pseudo"];       let Slot = "$pseudo"; }
def : UImm<16> { let Instructions = ["ADDR_SPACE_CAST"]; let AppliesTo = ["i64imm"]; }

// Operands that have no bits.
def : OperandEncoding { let Slot = "$skb"; let Registers = ["R6"]; }
def : OperandEncoding { let Instructions = ["NOP"]; let Slot = "$imm"; let Values = [0]; }

// The fields of a word after its opcode, as masks.
defvar DST    = 0x0000000000000f00;
defvar SRC    = 0x000000000000f000;
defvar OFFSET = 0x00000000ffff0000;
defvar IMM    = 0xffffffff00000000;

// Which fields hold operands. Those that mean nothing are written as 0, and ignored in decoding.
class Form<int unused = 0> { bits<64> Unused = unused; }
def AluReg     : Form<IMM>;
def AluImm     : Form<SRC>;
def AluUnary   : Form<!or(SRC, OFFSET)>;
def AluCast    : Form;
def WideImm    : Form;
def WidePseudo : Form;
def MemLoad    : Form;
def MemStore   : Form;
def MemImm     : Form<SRC>;
def MemAtomic  : Form;
def MemCompare : Form;
def PacketReg  : Form<!or(DST, OFFSET, IMM)>;
def PacketImm  : Form<!or(DST, SRC, OFFSET)>;
def JumpReg    : Form<IMM>;
def JumpImm    : Form<SRC>;
def JumpNear   : Form<!or(DST, SRC, IMM)>;
def JumpFar    : Form<!or(DST, SRC, OFFSET)>;
def CallReg    : Form<!or(SRC, OFFSET, IMM)>;
def Bare       : Form<!or(DST, SRC, OFFSET)>;
def NoBits     : Form;

// A row. The offset and the immediate extend the opcode, in a form that has no operand there. Only
// the lowest `immBits` of the immediate do so.
class Code<Form form, bits<8> opcode, bits<16> offset = 0, bits<32> imm = 0, int immBits = 32> {
  Form Shape = form;
  bits<8> Opcode = opcode;
  bits<16> Offset = offset;
  bits<32> Imm = imm;
  bits<64> Unused = !or(form.Unused, !shl(!shl(-1, immBits), 32));

  bit isCodeGenOnly = false;
  bit isAsmParserOnly = false;
  list<string> AllowedRules = [];
}
def NoCode : Code<NoBits, 0>;

// In a class of its own, `!exists` is answered early enough for `Inst` to be left unset.
class RowOf<string name> {
  Code Row = !if(!exists<Code>(name#"_code"), !cast<Code>(name#"_code"), NoCode);
}

// Gives `Inst` to the instruction NAME, from the row NAME_code.
class Encoded {
  defvar row = RowOf<NAME>.Row;
  defvar form = row.Shape;
  defvar opcode = row.Opcode{7...0};
  defvar rowOffset = row.Offset{15...0};
  defvar rowImm = row.Imm{31...0};

  // The fields, named after the operands.
  bits<4> dst; bits<4> src; bits<4> val; bits<4> new; bits<4> pseudo;
  bits<64> imm; bits<32> BrDst; bits<20> addr; bits<16> dst_as; bits<16> src_as;
  defvar base = addr{19...16};

  bits<128> Inst;
  let Inst{63...0} = !cond(
    //                      immediate       offset         source  destination
    !eq(form, AluReg):     {rowImm,         rowOffset,     src,    dst,          opcode},
    !eq(form, AluImm):     {imm{31...0},    rowOffset,     0b0000, dst,          opcode},
    !eq(form, AluUnary):   {rowImm,         rowOffset,     0b0000, dst,          opcode},
    !eq(form, AluCast):    {dst_as, src_as, rowOffset,     src,    dst,          opcode},
    !eq(form, WideImm):    {imm{31...0},    rowOffset,     0b0000, dst,          opcode},
    !eq(form, WidePseudo): {imm{31...0},    rowOffset,     pseudo, dst,          opcode},
    !eq(form, MemLoad):    {rowImm,         addr{15...0},  base,   dst,          opcode},
    !eq(form, MemStore):   {rowImm,         addr{15...0},  src,    base,         opcode},
    !eq(form, MemImm):     {imm{31...0},    addr{15...0},  0b0000, base,         opcode},
    !eq(form, MemAtomic):  {rowImm,         addr{15...0},  val,    base,         opcode},
    !eq(form, MemCompare): {rowImm,         addr{15...0},  new,    base,         opcode},
    !eq(form, PacketReg):  {rowImm,         rowOffset,     val,    0b0000,       opcode},
    !eq(form, PacketImm):  {imm{31...0},    rowOffset,     0b0000, 0b0000,       opcode},
    !eq(form, JumpReg):    {rowImm,         BrDst{15...0}, src,    dst,          opcode},
    !eq(form, JumpImm):    {imm{31...0},    BrDst{15...0}, 0b0000, dst,          opcode},
    !eq(form, JumpNear):   {rowImm,         BrDst{15...0}, 0b0000, 0b0000,       opcode},
    !eq(form, JumpFar):    {BrDst,          rowOffset,     0b0000, 0b0000,       opcode},
    !eq(form, CallReg):    {rowImm,         rowOffset,     0b0000, BrDst{3...0}, opcode},
    !eq(form, Bare):       {rowImm,         rowOffset,     0b0000, 0b0000,       opcode},
    !eq(form, NoBits):     ?);

  // A second word holds the upper half of a wide immediate, and nothing else.
  defvar isWide = !or(!eq(form, WideImm), !eq(form, WidePseudo));
  let Inst{127...96} = !if(isWide, imm{63...32}, ?);
  let Inst{95...64} = !if(isWide, rowImm, ?);
  bits<96> SoftFail = {0xffffffff{31...0}, row.Unused{63...0}};

  bit isCodeGenOnly = row.isCodeGenOnly;
  bit isAsmParserOnly = row.isAsmParserOnly;
  list<string> AllowedRules = row.AllowedRules;
}

// An opcode is an operation, whether its source is a register, and a class.
multiclass Operation<Form withReg, Form withImm, bits<3> class64, bits<3> class32, bits<4> op,
                     int offset = 0> {
  def _rr_code    : Code<withReg, {op, 1, class64}, offset>;
  def _ri_code    : Code<withImm, {op, 0, class64}, offset>;
  def _rr_32_code : Code<withReg, {op, 1, class32}, offset>;
  def _ri_32_code : Code<withImm, {op, 0, class32}, offset>;
}
multiclass AluCodes<bits<4> op, int offset = 0> : Operation<AluReg, AluImm, 7, 4, op, offset>;
multiclass JumpCodes<bits<4> op> : Operation<JumpReg, JumpImm, 5, 6, op>;

defm ADD  : AluCodes<0x0>;
defm SUB  : AluCodes<0x1>;
defm MUL  : AluCodes<0x2>;
defm DIV  : AluCodes<0x3>;
defm SDIV : AluCodes<0x3, offset = 1>;
defm OR   : AluCodes<0x4>;
defm AND  : AluCodes<0x5>;
defm SLL  : AluCodes<0x6>;
defm SRL  : AluCodes<0x7>;
defm MOD  : AluCodes<0x9>;
defm SMOD : AluCodes<0x9, offset = 1>;
defm XOR  : AluCodes<0xa>;
defm MOV  : AluCodes<0xb>;
defm SRA  : AluCodes<0xc>;

def NEG_64_code : Code<AluUnary, 0x87, immBits = 0>;
def NEG_32_code : Code<AluUnary, 0x84, immBits = 0>;
foreach width = [16, 32, 64] in {
  def LE#width#"_code"    : Code<AluUnary, 0xd4, imm = width>;
  def BE#width#"_code"    : Code<AluUnary, 0xdc, imm = width>;
  def BSWAP#width#"_code" : Code<AluUnary, 0xd7, imm = width>;
}
foreach width = [8, 16, 32] in def MOVSX_rr_#width#"_code"    : Code<AluReg, 0xbf, offset = width>;
foreach width = [8, 16] in     def MOVSX_rr_32_#width#"_code" : Code<AluReg, 0xbc, offset = width>;
def ADDR_SPACE_CAST_code : Code<AluCast, 0xbf, offset = 1>;
def LD_imm64_code        : Code<WideImm, 0x18>;
def LD_pseudo_code       : Code<WidePseudo, 0x18>;

defm JEQ  : JumpCodes<0x1>;
defm JUGT : JumpCodes<0x2>;
defm JUGE : JumpCodes<0x3>;
defm JSET : JumpCodes<0x4>;
defm JNE  : JumpCodes<0x5>;
defm JSGT : JumpCodes<0x6>;
defm JSGE : JumpCodes<0x7>;
defm JULT : JumpCodes<0xa>;
defm JULE : JumpCodes<0xb>;
defm JSLT : JumpCodes<0xc>;
defm JSLE : JumpCodes<0xd>;

def JMP_code   : Code<JumpNear, 0x05>;
def JMPL_code  : Code<JumpFar,  0x06>;
def JAL_code   : Code<JumpFar,  0x85>; // the source field, 1 in a local call, is not an operand
def JALX_code  : Code<CallReg,  0x8d>;
def RET_code   : Code<Bare,     0x95>;
def JCOND_code : Code<JumpNear, 0xe5>;

// For memory, an opcode is a mode, a size and a class. A narrow access has the same bits with
// either width of register. It is decoded with the narrow one.
foreach size = 0...3 in {
  defvar letter = ["W", "H", "B", "D"][size];
  defvar sized = !shl(size, 3);
  defvar isNarrow = !ne(letter, "D");
  defvar narrow = !if(isNarrow, "32", "");

  let isAsmParserOnly = isNarrow in {
    def LD#letter#"_code" : Code<MemLoad,  !or(0x61, sized), immBits = 0>;
    def ST#letter#"_code" : Code<MemStore, !or(0x63, sized), immBits = 0>;
  }
  def ST#letter#"_imm_code" : Code<MemImm, !or(0x62, sized)>;
  if isNarrow then {
    def LD#letter#"32_code"    : Code<MemLoad,   !or(0x61, sized), immBits = 0>;
    def ST#letter#"32_code"    : Code<MemStore,  !or(0x63, sized), immBits = 0>;
    def LD#letter#"SX_code"    : Code<MemLoad,   !or(0x81, sized), immBits = 0>;
    def LD_ABS_#letter#"_code" : Code<PacketImm, !or(0x20, sized)>;
    def LD_IND_#letter#"_code" : Code<PacketReg, !or(0x40, sized)>;
  }

  // Like LLVM, these look only at bits 4 to 8 of the immediate, and leave 0x101 to XFADD.
  let Unused = 0xfffffe0f00000000, AllowedRules = ["encoding-overlap"] in {
    def LD#letter#"ACQ"#narrow#"_code" : Code<MemLoad,  !or(0xc3, sized), imm = 0x100>;
    def ST#letter#"REL"#narrow#"_code" : Code<MemStore, !or(0xc3, sized), imm = 0x110>;
  }
}

// An atomic has its operation in the immediate, with 1 added if it gives the old value.
multiclass AtomicCodes<int op, Form form = MemAtomic> {
  let Unused = !if(!and(op, 1), 0xffffff0000000000, 0xffffff0f00000000) in {
    def D_code   : Code<form, 0xdb, imm = op>;
    def W32_code : Code<form, 0xc3, imm = op>;
  }
}
defm XADD    : AtomicCodes<0x00>;
defm XFADD   : AtomicCodes<0x01>;
defm XOR     : AtomicCodes<0x40>;
defm XFOR    : AtomicCodes<0x41>;
defm XAND    : AtomicCodes<0x50>;
defm XFAND   : AtomicCodes<0x51>;
defm XXOR    : AtomicCodes<0xa0>;
defm XFXOR   : AtomicCodes<0xa1>;
defm XCHG    : AtomicCodes<0xe1>;
defm CMPXCHG : AtomicCodes<0xf1, MemCompare>;

// Other views of XADDW32, of a jump to the next instruction, and of MOV_rr_32.
let isAsmParserOnly = true in {
  def XADDW_code : Code<MemAtomic, 0xc3>;
  def NOP_code   : Code<Bare, 0x05>;
}
let isCodeGenOnly = true in {
  def MOV_32_64_code : Code<AluReg, 0xbc>;

  // These have no bits until the back end has chosen the instruction that each stands for.
  foreach name = ["LD64", "LD32", "ST", "SHIFT"] in
    def CORE_#name#"_code" : Code<NoBits, 0>;
}
#endif

//--- Instructions -------------------------------------------------------------------------------

class BPFInst<dag results, dag inputs, string text> : Instruction
#ifdef TDGEN_ENCODINGS
    , Encoded
#endif
{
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
