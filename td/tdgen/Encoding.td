// What tdgen needs to know, beyond `Inst` and `AsmString`, to encode, decode, print and assemble.
//
//   def : TargetEncoding; // this opts in
//
//   def branch : Operand<OtherVT>, SImm<13> { let PCUnit = 1; }
//   def BEQ : Base<(outs), (ins GPR:$a, GPR:$b, branch:$to), "beq $a, $b, $to"> {
//     bits<5> a; bits<5> b; bits<13> to;
//     bits<32> Inst = {to{12}, to{10...5}, b, a, 0b000, to{4...1}, to{11}, 0b1100011};
//     let Size = 4;
//   }
//
// `Inst` is your own field, of up to 128 bits. Each is 0, 1, `?` (written as 0, and ignored in
// decoding), or a bit of a *field*: a `bits` member that is named after an operand, or after an
// alias in `(mem $base, $offset):$at`. A bit that is 1 in `SoftFail` is ignored in decoding too.
//
// A register's field holds its `HWEncoding`, less the high bits that `Inst` leaves out. A number's
// holds the number, unsigned. An operand needs no field if it is tied to one that has one, or if
// its class has one register. Anything else is said with an `OperandEncoding`.
//
// Names are strings, with the patterns of Facts.td: `*` stands for any text, `{A,B}` for either,
// and `{2..17}` for each of those numbers. A name that matches nothing is an error.
//
// This file needs no other, and suits LLVM's Target.td as well as the built-in one.

#ifndef TDGEN_ENCODING_TD
#define TDGEN_ENCODING_TD

// What holds for all instructions. Several defs are variants, such as one for each byte order.
class TargetEncoding {
  // The target triples that choose this variant, such as "bpfeb*". A def with none applies to the
  // triples that choose no other. Where no triple is given, it applies, or else the first def.
  list<string> Triples = [];

  // How `Inst` lies in memory. By default its lowest byte comes first.
  bit BigEndian = false;
  // A longer `Inst` is cut into words of this many bytes, and its highest word comes first.
  int WordSize = 0;
  // In place of BigEndian: which byte of `Inst`, or of a word, each byte in memory holds. The
  // pattern repeats, so [1, 0] puts the lowest 16 bits first, with their high byte leading.
  list<int> ByteOrder = [];

  // The values of `DecoderNamespace` that are decoded and assembled, in the order of trial.
  // "ALU32 if alu32" is tried only when that feature is named. None means "", then the rest by name.
  list<string> Namespaces = [];

  // Which arm of `{a|b}` in an `AsmString` is meant, from 0.
  int AsmVariant = 0;
  // Print a register by one of its `AltNames`, if it has that one: the name of a `RegAltNameIndex`,
  // or a position such as "0".
  string AltName = "";
  // What stands before each register, such as "%", and before each number, such as "#".
  string RegisterPrefix = "";
  string ImmediatePrefix = "";
}

// How an operand's value follows from the bits of its field, `f`, and how it is written.
//
// Mix it into the def of an operand or a register class, or make a def of its own that says what
// it applies to. Where several apply, each field comes from the last def that sets it.
class OperandEncoding {
  // It applies to the operands, and the parts of operands, that are declared with these defs,
  list<string> AppliesTo = [];
  // and to those whose `EncoderMethod`, `DecoderMethod` or `PrintMethod` is one of these.
  //
  // tdgen cannot run such a method, and so reports `needs-hook` unless a def stands in for it. One
  // that applies through `Methods` stands in for just those; any other, for all that the operand has.
  list<string> Methods = [];
  // If they are given, it applies only in these instructions, and only to this operand: "$name",
  // or "$name.part". `Slot` needs neither of the two lists above.
  list<string> Instructions = [];
  string Slot = ?;

  // value = f * Scale + Bias, where f has Width bits and is sign-extended if Signed. Width defaults
  // to the highest bit that `Inst` holds. The bits that it leaves out must be 0, which is how to
  // say that a value is aligned.
  bit Signed = ?;
  int Width = ?;
  int Scale = ?;
  int Bias = ?;

  // Which of those values are legal. [0] in Excluded says "not zero".
  int Min = ?;
  int Max = ?;
  list<int> Excluded = ?;
  // Encoding also takes the same bits read with the other sign, such as -40 for 216 in eight bits.
  bit EitherSign = ?;

  // In place of the formula, or of `HWEncoding`: the value or the register for each f, from 0.
  // `?` and "" are illegal, and "-" is no register. A table of one entry needs no field. An entry
  // such as "X1 R1" is decoded as its first register, and encodes each.
  list<int> Values = ?;
  list<string> Registers = ?;

  // For an operand with `MIOperandInfo`: an encoding for each part, or `?`,
  list<OperandEncoding> Parts = ?;
  // and if the parts share one field, the [high, low] bits of each in it, or [] for none.
  list<list<int>> Bits = ?;

  // The value is a distance, in units of this many bytes, from PCOffset bytes after the start of
  // the instruction. Such an operand takes a label.
  int PCUnit = ?;
  int PCOffset = ?;

  // The text for each f, from 0, where it is not `?`. It may be empty, as an optional suffix is,
  // and then takes away a comma that stands before the operand.
  list<string> Names = ?;
  // The text around the parts, which are $0, $1 and so on: "$1($0)". The default joins them by commas.
  string Format = ?;
  // A number is decimal for "d", has a sign even if it is positive for "+d", and is hex for "x".
  // "ux" is hex with no sign: -4 is 0xfffffffffffffffc.
  // A register with a Style is printed as the number f, and is read as that or by its name. With "-",
  // a value that `Names` leaves out has no text.
  string Style = ?;
  // In place of the target's RegisterPrefix or ImmediatePrefix.
  string Prefix = ?;
  // The number that is printed is value * TextScale + TextBias.
  int TextScale = ?;
  int TextBias = ?;

  // The name of a hook: Rust code that turns the operand's values into its field and back, and may
  // print and parse them. The generated module `hook` has a constant of this name.
  string Hook = ?;
}

class UImm<int width> : OperandEncoding {
  let Signed = false;
  let Width = width;
}

class SImm<int width> : OperandEncoding {
  let Signed = true;
  let Width = width;
}

// Stands in for the `DecoderMethod` or `PostEncoderMethod` of whole instructions. With no field
// set, it says that the method adds nothing to what `Inst` says.
class InstructionFacts {
  // It applies to these instructions, with all their methods, and to these methods anywhere.
  list<string> Instructions = [];
  list<string> Methods = [];

  // A `?` in `Inst` is written as 1.
  bit UnsetOnes = false;
  // The name of a hook that rewrites the whole word, after encoding and before decoding.
  string Hook = "";
}

#endif
