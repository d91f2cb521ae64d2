// The prelude: the classes that a target description is made of.
//
// Classes, fields and template arguments are named and ordered as in LLVM's Target.td, so a
// description moves between the two by changing its include. It leaves out intrinsics,
// scheduling and calling conventions, which tdgen does not read.

#ifndef TDGEN_TARGET_TD
#define TDGEN_TARGET_TD

include "tdgen/Facts.td"

//--- The target ---------------------------------------------------------------------------------

class InstrInfo {
  // With false, an instruction that leaves mayLoad, mayStore or hasSideEffects unset and has no
  // pattern is an error. With true, it is taken to have side effects and to touch no memory.
  bit guessInstructionProperties = true;
}

// A description has exactly one def of this class, whose name is the target's.
class Target {
  InstrInfo InstructionSet;

  // With 1, passes may rename the physical registers that are marked `renamable`.
  int AllowRegisterRenaming = 0;
}

// A named condition, such as an extension of the instruction set. tdgen does not read the text.
class Predicate<string condition> { string CondString = condition; }
class Requires<list<Predicate> predicates> { list<Predicate> Predicates = predicates; }

//--- Value types --------------------------------------------------------------------------------

// Only the width in bits matters: it is the default width of a register class.
class ValueType<int width> { int Size = width; }

def i1 : ValueType<1>;
foreach width = [8, 16, 32, 64, 128] in def i#width : ValueType<width>;
foreach width = [16, 32, 64, 80, 128] in def f#width : ValueType<width>;
def bf16 : ValueType<16>;

// Vectors of 64, 128 and 256 bits: v8i8, v4i32, v2f64 and so on.
foreach lane = [i8, i16, i32, i64, f32, f64] in
  foreach width = [64, 128, 256] in
    def "v"#!div(width, lane.Size)#lane : ValueType<width>;

def untyped : ValueType<8>;
def iPTR    : ValueType<0>; // as wide as a pointer
def OtherVT : ValueType<0>; // not a value: a block, say

//--- Hardware modes -----------------------------------------------------------------------------

// A variant of the machine in which registers have other sizes, such as RV32 and RV64.
// The arguments tell LLVM when it applies. tdgen does not read them.
class HwMode<string features = "", list<Predicate> predicates = []> {
  string Features = features;
  list<Predicate> Predicates = predicates;
}
def DefaultMode : HwMode;

// Each ...ByHwMode class pairs a list of modes with a list of values. A mode that is left out
// has the value of DefaultMode.
class HwModeSelect<list<HwMode> modes, int values> {
  list<HwMode> Modes = modes;
  assert !eq(!size(modes), values), "give exactly one value for each hardware mode";
}

class ValueTypeByHwMode<list<HwMode> modes, list<ValueType> types>
    : HwModeSelect<modes, !size(types)>, ValueType<0> {
  list<ValueType> Objects = types;
}

// The sizes of a register class, in bits.
class RegInfo<int width, int spillSize, int spillAlignment> {
  int RegSize = width;
  int SpillSize = spillSize;
  int SpillAlignment = spillAlignment;
}
class RegInfoByHwMode<list<HwMode> modes = [], list<RegInfo> sizes = []>
    : HwModeSelect<modes, !size(sizes)> {
  list<RegInfo> Objects = sizes;
}

class SubRegRange<int width, int offset = 0> {
  int Size = width;
  int Offset = offset;
}
class SubRegRangeByHwMode<list<HwMode> modes = [], list<SubRegRange> ranges = []>
    : HwModeSelect<modes, !size(ranges)> {
  list<SubRegRange> Objects = ranges;
}

//--- Registers ----------------------------------------------------------------------------------

// The name of a part of a register: `width` bits, from bit `offset` up. -1 means unknown.
class SubRegIndex<int width, int offset = 0> {
  string Namespace = "";
  int Size = width;
  int Offset = offset;
  SubRegRangeByHwMode SubRegRanges;             // replaces Size and Offset
  list<SubRegIndex> ComposedOf = [];            // [outer, inner], for a part of a part
  list<SubRegIndex> CoveringSubRegIndices = []; // the parts that together make up this one
}

// Part `inner` of part `outer`.
class ComposedSubRegIndex<SubRegIndex outer, SubRegIndex inner> : SubRegIndex<inner.Size, -1> {
  let ComposedOf = [outer, inner];
  let Offset = !if(!and(!ge(outer.Offset, 0), !ge(inner.Offset, 0)),
                   !add(outer.Offset, inner.Offset), -1);
}

class Register<string asmName, list<string> altNames = []> {
  string Namespace = "";
  string AsmName = asmName;
  list<string> AltNames = altNames;
  bits<16> HWEncoding = 0;              // its number in machine code

  list<Register> SubRegs = [];          // its immediate parts,
  list<SubRegIndex> SubRegIndices = []; // and the name of each
  bit CoveredBySubRegs = false;         // the parts leave no bit over
  list<Register> Aliases = [];          // registers that overlap it in some other way

  bit isConstant = false;               // it always reads the same
  bit isArtificial = false;             // it stands for bits that no instruction can name
  int PositionOrder = 0;                // registers are numbered by this first, then by name

  list<string> AllowedRules = [];       // the codes of rules that are not applied to it
}

class RegisterWithSubRegs<string asmName, list<Register> parts> : Register<asmName> {
  let SubRegs = parts;
}

class DwarfRegNum<list<int> numbers> { list<int> DwarfNumbers = numbers; }

// Sets of registers keep their order. They are written with these three operators, and with
// add, sub, and, shl, trunc, rotl and rotr, which double as pattern nodes further down.
def sequence;   // (sequence "R%u", 0, 7): R0 to R7
def decimate;   // (decimate S, 2): every second member of S
def interleave; // (interleave S, T): one of S, one of T, and so on

// Makes a register of the first members of all the sets, another of the second, and so on.
class RegisterTuples<list<SubRegIndex> indices, list<dag> sets, list<string> asmNames = []> {
  list<SubRegIndex> SubRegIndices = indices;
  list<dag> SubRegs = sets;
  list<string> RegAsmNames = asmNames;
  int PositionOrder = 0;
}

// Whatever can stand in a list of operands. The methods are names for your own generators.
class DAGOperand {
  string OperandNamespace = "MCOI";
  string EncoderMethod = "";
  string DecoderMethod = "";
}
class RegisterClassLike : DAGOperand;

// The registers that an operand may hold, in the order in which to allocate them.
class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members>
    : RegisterClassLike {
  string Namespace = namespace;
  dag MemberList = members;
  bit isAllocatable = true;  // a virtual register may have this class
  int CopyCost = 1;

  list<ValueType> RegTypes = types;
  int Size = 0;              // in bits; 0 means the width of the first type
  int Alignment = alignment; // of a spill slot, in bits
  RegInfoByHwMode RegInfos;  // replaces Size and Alignment
}

class RegClassByHwMode<list<HwMode> modes, list<RegisterClass> classes>
    : HwModeSelect<modes, !size(classes)>, RegisterClassLike {
  list<RegisterClass> Objects = classes;
}

// A group of classes, which MIR can name in place of a class.
class RegisterBank<string label, list<RegisterClass> classes> {
  string Name = label;
  list<RegisterClass> RegisterClasses = classes;
}

// The registers that survive a call. Each def becomes a register mask.
class CalleeSavedRegs<dag saved> {
  dag SaveList = saved;
  dag OtherPreserved; // those that survive without being saved
}

//--- Operands -----------------------------------------------------------------------------------

def outs;         // (outs GPR:$sum): the results of an instruction
def ins;          // (ins GPR:$a, GPR:$b): its inputs
def ops;          // (ops GPR:$base, i32imm:$offset): the parts of an operand
def variable_ops; // last in a list: any number of further operands

// An operand that is not just a register.
class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
  // The verifier refuses a register for OPERAND_IMMEDIATE and OPERAND_PCREL, and demands one for
  // OPERAND_REGISTER. OPERAND_MEMORY marks an address. Any other text allows anything.
  string OperandType = "OPERAND_UNKNOWN";
  dag MIOperandInfo = (ops); // its parts, each an operand of the machine instruction
  string PrintMethod = "printOperand";
}

let OperandType = "OPERAND_IMMEDIATE" in
  foreach type = [i1, i8, i16, i32, i64, f32, f64] in
    def type#"imm" : Operand<type>; // i32imm and the like

// A register class under a name of its own, to which a target can add fields.
class RegisterOperand<RegisterClassLike registers, string printer = "printOperand"> : DAGOperand {
  RegisterClassLike RegClass = registers;
  string OperandType = "OPERAND_REGISTER";
  string PrintMethod = printer;
}

// A register whose class is chosen by the target's facts, by `kind`.
class PointerLikeRegClass<int kind> { int RegClassKind = kind; }
def ptr_rc : PointerLikeRegClass<0>;

// An operand that may hold anything.
class unknown_class;
def unknown : unknown_class;

def zero_reg; // no register, as a default value
class OperandWithDefaultOps<ValueType type, dag defaults> : Operand<type> {
  dag DefaultOps = defaults;
}

// The condition under which an instruction runs.
class PredicateOp;
class PredicateOperand<ValueType type, dag parts, dag always>
    : OperandWithDefaultOps<type, always>, PredicateOp {
  let MIOperandInfo = parts;
}

// An input slot that holds either a result or no register, like ARM's choice to set the flags.
class OptionalDefOperand<ValueType type, dag parts, dag defaults>
    : OperandWithDefaultOps<type, defaults> {
  let MIOperandInfo = parts;
}

//--- Instructions -------------------------------------------------------------------------------

class Instruction {
  string Namespace = "";

  // What it reads and writes.
  dag OutOperandList;
  dag InOperandList;
  list<Register> Uses = []; // read without being an operand
  list<Register> Defs = []; // written without being an operand

  // A list with commas. `$a = $b` puts a result and an input in one register. `@earlyclobber $a`
  // says that a result is written before the inputs have been read, so it cannot share with them.
  string Constraints = "";

  // How it is written and encoded.
  string AsmString = "";
  int Size = 0;                // in bytes
  string DisableEncoding = ""; // the operands that take no bits, such as a tied input
  bits<64> TSFlags = 0;        // for the target's own use
  list<Predicate> Predicates = [];
  string DecoderNamespace = "";

  // Its effects. Those left unset are worked out from Pattern.
  list<dag> Pattern;
  int AddedComplexity = 0;
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?; // effects that no operand or other flag shows
  bit mayRaiseFPException = false;

  // Control flow.
  bit isTerminator = false; // it belongs at the end of a block
  bit isBarrier = false;    // control never reaches the next instruction
  bit isBranch = false;
  bit isIndirectBranch = false;
  bit isCall = false;
  bit isReturn = false;
  bit isEHScopeReturn = false;
  bit isTrap = false;
  bit hasDelaySlot = false;

  // What it computes.
  bit isAdd = false;
  bit isCompare = false;
  bit isSelect = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isBitcast = false;
  bit isRegSequence = false;
  bit isExtractSubreg = false;
  bit isInsertSubreg = false;
  bit isAuthenticated = false;

  // What a pass may do with it.
  bit isCommutable = false;                // swap two of its sources
  bit isConvertibleToThreeAddress = false; // replace it by a form without the tie
  bit isReMaterializable = false;          // repeat it in place of a spill
  bit isAsCheapAsAMove = false;
  bit canFoldAsLoad = false;               // absorb it into the instruction that reads it
  bit isPredicable = false;                // make it conditional

  // What a pass may not do with it.
  bit isUnpredicable = false;
  bit isNotDuplicable = false;
  bit isConvergent = false;           // make it depend on more conditions
  bit hasExtraSrcRegAllocReq = false; // rename its sources
  bit hasExtraDefRegAllocReq = false; // rename its results

  // Instructions that the machine does not have.
  bit isPseudo = false;
  bit isMeta = false;             // it produces no code at all
  bit isCodeGenOnly = false;      // assemblers do not know it
  bit isAsmParserOnly = false;    // only assemblers know it
  bit isPreISelOpcode = false;    // instruction selection must replace it
  bit usesCustomInserter = false; // the back end expands it
  bit hasPostISelHook = false;    // the back end adjusts it after selection

  bit variadicOpsAreDefs = false; // the operands of variable_ops are results

  // The codes of the rules that tdgen is not to apply to it. LLVM has no such field.
  list<string> AllowedRules = [];
}

// A table from each instruction to its other forms. The defs of FilterClass that agree on
// RowFields make a row. The one whose ColFields equal KeyCol is the row's key, and each entry of
// ValueCols picks the instruction for one column.
class InstrMapping {
  string FilterClass;
  list<string> RowFields = [];
  list<string> ColFields = [];
  list<string> KeyCol = [];
  list<list<string>> ValueCols = [];
}

//--- Patterns -----------------------------------------------------------------------------------

// tdgen selects no instructions. It reads a pattern, such as [(set GPR:$v, (load GPR:$p))], for
// the instruction's effects and for the roles of its operands.

class SDNodeProperty;
def SDNPMayLoad : SDNodeProperty;
def SDNPMayStore : SDNodeProperty;
def SDNPSideEffect : SDNodeProperty;
def SDNPHasChain : SDNodeProperty;
def SDNPMemOperand : SDNodeProperty;
def SDNPCommutative : SDNodeProperty;
def SDNPAssociative : SDNodeProperty;
def SDNPVariadic : SDNodeProperty;
def SDNPInGlue : SDNodeProperty;
def SDNPOptInGlue : SDNodeProperty;
def SDNPOutGlue : SDNodeProperty;

class SDPatternOperator { list<SDNodeProperty> Properties = []; }

// Types in patterns are not checked, so these constraints have no effect.
class SDTypeConstraint;
class SDTCisInt<int operand> : SDTypeConstraint { int OperandNum = operand; }
class SDTCisFP<int operand> : SDTypeConstraint { int OperandNum = operand; }
class SDTCisPtrTy<int operand> : SDTypeConstraint { int OperandNum = operand; }
class SDTCisVT<int operand, ValueType type> : SDTypeConstraint {
  int OperandNum = operand;
  ValueType VT = type;
}
class SDTCisSameAs<int operand, int other> : SDTypeConstraint {
  int OperandNum = operand;
  int OtherOperandNum = other;
}

class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints = []> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}
def SDTNone     : SDTypeProfile<0, 0>;
def SDTIntLeaf  : SDTypeProfile<1, 0>;
def SDTUnaryOp  : SDTypeProfile<1, 1>;
def SDTIntBinOp : SDTypeProfile<1, 2>;
def SDTFPBinOp  : SDTypeProfile<1, 2>;

class SDNode<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = []>
    : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
  let Properties = properties;
}

def set;                           // (set RESULT, VALUE)
def node;                          // a parameter of a fragment
def null_frag : SDPatternOperator; // switches off the pattern that mentions it

foreach op = ["add", "sub", "mul", "sdiv", "udiv", "srem", "urem", "and", "or", "xor",
              "shl", "srl", "sra", "rotl", "rotr"] in
  def op : SDNode<"ISD::"#!toupper(op), SDTIntBinOp>;
foreach op = ["fadd", "fsub", "fmul", "fdiv"] in
  def op : SDNode<"ISD::"#!toupper(op), SDTFPBinOp>;

def imm        : SDNode<"ISD::Constant", SDTIntLeaf>;
def timm       : SDNode<"ISD::TargetConstant", SDTIntLeaf>;
def bb         : SDNode<"ISD::BasicBlock", SDTIntLeaf>;
def trunc      : SDNode<"ISD::TRUNCATE", SDTUnaryOp>;
def sext       : SDNode<"ISD::SIGN_EXTEND", SDTUnaryOp>;
def zext       : SDNode<"ISD::ZERO_EXTEND", SDTUnaryOp>;
def bitconvert : SDNode<"ISD::BITCAST", SDTUnaryOp>;
def fneg       : SDNode<"ISD::FNEG", SDTUnaryOp>;
def fma        : SDNode<"ISD::FMA", SDTypeProfile<1, 3>>;
def select     : SDNode<"ISD::SELECT", SDTypeProfile<1, 3>>;
def br         : SDNode<"ISD::BR", SDTypeProfile<0, 1>, [SDNPHasChain]>;
def brind      : SDNode<"ISD::BRIND", SDTypeProfile<0, 1>, [SDNPHasChain]>;
def brcond     : SDNode<"ISD::BRCOND", SDTypeProfile<0, 2>, [SDNPHasChain]>;
def load       : SDNode<"ISD::LOAD", SDTUnaryOp, [SDNPHasChain, SDNPMayLoad]>;
def store      : SDNode<"ISD::STORE", SDTypeProfile<0, 2>, [SDNPHasChain, SDNPMayStore]>;

// A pattern with parameters, (ops node:$a, ...), that stands for any of `alternatives`.
class PatFrags<dag parameters, list<dag> alternatives, code test = [{}]> : SDPatternOperator {
  dag Operands = parameters;
  list<dag> Fragments = alternatives;
  code PredicateCode = test;
}
class PatFrag<dag parameters, dag body, code test = [{}]> : PatFrags<parameters, [body], test>;
class PatLeaf<dag body, code test = [{}]> : PatFrag<(ops), body, test>;
class ImmLeaf<ValueType type, code test> : PatLeaf<(type imm), test>;

// Narrow accesses: zextloadi8, truncstorei16 and so on.
foreach width = [8, 16, 32] in {
  foreach extension = ["ext", "sext", "zext"] in
    def extension#"loadi"#width : PatFrag<(ops node:$ptr), (load node:$ptr)>;
  def truncstorei#width : PatFrag<(ops node:$val, node:$ptr), (store node:$val, node:$ptr)>;
}

// A leaf that a function of the back end matches, and splits into `parts` operands.
class ComplexPattern<ValueType type, int parts, string matcher, list<SDNode> roots = [],
                     list<SDNodeProperty> properties = []> {
  ValueType Ty = type;
  int NumOperands = parts;
  string SelectFunc = matcher;
  list<SDNode> RootNodes = roots;
  list<SDNodeProperty> Properties = properties;
}

// A pattern that is written apart from its instructions.
class Pattern<dag matched, list<dag> instructions> {
  dag PatternToMatch = matched;
  list<dag> ResultInstrs = instructions;
  int AddedComplexity = 0;
  list<Predicate> Predicates = [];
}
class Pat<dag matched, dag instruction> : Pattern<matched, [instruction]>;

//--- The opcodes that every target has ----------------------------------------------------------

class StandardPseudoInstruction<dag results = (outs), dag inputs = (ins variable_ops)>
    : Instruction {
  let Namespace = "TargetOpcode";
  let OutOperandList = results;
  let InOperandList = inputs;
  let isPseudo = true;
  let isCodeGenOnly = true;
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;
}

// Pairs of a value and the predecessor that it comes from.
def PHI : StandardPseudoInstruction<(outs unknown:$dst)>;

def INLINEASM : StandardPseudoInstruction;
let hasSideEffects = true in
def INLINEASM_BR : StandardPseudoInstruction;

let isMeta = true, isNotDuplicable = true in {
  def CFI_INSTRUCTION : StandardPseudoInstruction<(outs), (ins i32imm:$id)>;
  def EH_LABEL        : StandardPseudoInstruction<(outs), (ins i32imm:$id)>;
}

// Changes which registers are live, and nothing else.
let isMeta = true in
def KILL : StandardPseudoInstruction;

def EXTRACT_SUBREG
    : StandardPseudoInstruction<(outs unknown:$dst), (ins unknown:$supersrc, i32imm:$subidx)>;

let Constraints = "$supersrc = $dst" in
def INSERT_SUBREG : StandardPseudoInstruction<
    (outs unknown:$dst), (ins unknown:$supersrc, unknown:$subsrc, i32imm:$subidx)>;

// Defines a register without giving it a value.
let isMeta = true, isReMaterializable = true, isAsCheapAsAMove = true in
def IMPLICIT_DEF : StandardPseudoInstruction<(outs unknown:$dst), (ins)>;

// Widens $subsrc, on the promise that the other bits already hold $implsrc.
def SUBREG_TO_REG : StandardPseudoInstruction<
    (outs unknown:$dst), (ins unknown:$implsrc, unknown:$subsrc, i32imm:$subidx)>;

let isMeta = true in {
  def DBG_VALUE      : StandardPseudoInstruction;
  def DBG_VALUE_LIST : StandardPseudoInstruction;
  def DBG_LABEL      : StandardPseudoInstruction<(outs), (ins unknown:$label)>;
}

let isAsCheapAsAMove = true in {
  // Builds a register from pairs of a value and a sub-register index.
  def REG_SEQUENCE
      : StandardPseudoInstruction<(outs unknown:$dst), (ins unknown:$supersrc, variable_ops)>;
  def COPY : StandardPseudoInstruction<(outs unknown:$dst), (ins unknown:$src)>;
}

// Heads a group of instructions that stay together.
def BUNDLE : StandardPseudoInstruction;

#endif
