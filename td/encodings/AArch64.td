// What LLVM's AArch64 target leaves to C++ about its encodings.
//
// The text is Arm's syntax, not Apple's. Instructions are little-endian under every triple.

include "tdgen/Encoding.td"

def : TargetEncoding { let ImmediatePrefix = "#"; }

// The letter for each size of element, and its width in bits.
defvar letters = ["b", "h", "s", "d", "q"];
defvar widths = [8, 16, 32, 64, 128];

// An operand whose text is one of these, by its field.
class Named<list<string> operands, list<string> names> : OperandEncoding {
  let AppliesTo = operands;
  let Names = names;
}

//--- Registers ----------------------------------------------------------------------------------

// These find a register by its number, less the high bits that the field leaves out.
def : OperandEncoding {
  let Methods = ["DecodeSimpleRegisterClass<*>", "DecodeMatrixTile<*>", "DecodePNR_p8to15*",
                 "EncodePNR_p8to15", "encodeMatrixIndexGPR32*", "printMatrixTile",
                 "printMatrix<0>", "printSVERegOp<>", "printPredicateAsCounter<0>"];
}

// Where only every second or fourth register will do, the field counts those.
def : OperandEncoding {
  let AppliesTo = ["ZPR{8,16,32,64}Mul2_{Lo,Hi}", "ZZ_*mul_r*", "PP_*_mul_r"];
  let Scale = 2;
}
def : OperandEncoding { let AppliesTo = ["ZZZZ_*mul_r"]; let Scale = 4; }

def : OperandEncoding {
  let AppliesTo = ["ZK"];
  let Registers = ["Z20", "Z21", "Z22", "Z23", "Z28", "Z29", "Z30", "Z31"];
}

// A predicate is the same register whether it is a mask or a counter.
def : OperandEncoding {
  let AppliesTo = ["PPRorPNR"];
  let Registers = !foreach(n, !range(16), "P" # n # " PN" # n);
}

// A register that is written as another of the same number.
class Lettered<string printer, string letter> : OperandEncoding {
  let Methods = [printer];
  let Style = "d";
  let Prefix = letter;
}
def : Lettered<"printVRegOperand", "v">;
def : Lettered<"printGPR64x8", "x">;

foreach size = !range(letters) in {
  defvar letter = letters[size];
  defvar width = widths[size];
  def : Lettered<"printZPRasFPR<" # width # ">", letter>;

  // A scalable register is followed by the size of its elements.
  def : OperandEncoding {
    let Methods = ["printSVERegOp<'" # letter # "'>", "printPredicateAsCounter<" # width # ">",
                   "printMatrix<" # width # ">"];
    let Format = "$0." # letter;
  }
  def : OperandEncoding {
    let AppliesTo = ["ZPR" # width # "Mul2_{Lo,Hi}"];
    let Format = "$0." # letter;
  }

  // A row or a column of a tile.
  foreach way = ["H", "V"] in
    def : Named<["TileVectorOp" # way # width],
                !foreach(n, !range(16), "za" # n # !tolower(way) # "." # letter)>;
}

// Number 31 is the zero register.
defvar numbers = !foreach(n, !range(31), !cast<string>(n)) # ["zr"];
def : Named<["GPR64as32"], !foreach(n, numbers, "w" # n)>;

class Pairs<list<string> operands, string letter>
    : Named<operands, !foreach(n, !range(31),
                               !strconcat(letter, numbers[n], ", ", letter, numbers[!add(n, 1)]))>;
def : Pairs<["WSeqPairClassOperand"], "w">;
def : Pairs<["XSeqPairClassOperand", "MrrsMssrPairClassOperand"], "x">;
def : Named<["SyspXzrPairOperand"], ["xzr, xzr"]> { let Registers = ["XZR"]; }

// As an increment, the zero register stands for the number of bytes that were moved.
foreach bytes = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64] in
  def : Named<["GPR64pi" # bytes], !foreach(n, !range(32), !if(!eq(n, 31), "#" # bytes, ?))>;

//--- Lists of registers -------------------------------------------------------------------------

// For each field, `count` registers from the one in `firsts`, which wrap around after `total`.
class List<string operand, string letter, string suffix, int count, list<int> firsts,
           int stride = 1, int total = 32> : OperandEncoding {
  let AppliesTo = [operand];
  let Names = !foreach(first, firsts, "{ " #
      // Three or four scalable registers in a row are written as a range.
      !if(!and(!eq(letter, "z"), !gt(count, 2), !eq(stride, 1), !le(!add(first, count), total)),
          letter # first # suffix # " - " # letter # !add(first, count, -1) # suffix,
          !interleave(!foreach(n, !range(count),
              letter # !and(!add(first, !mul(n, stride)), !sub(total, 1)) # suffix), ", ")) # " }");
}

foreach count = 1...4 in {
  defvar word = ["", "One", "Two", "Three", "Four"][count];
  foreach lanes = ["8b", "16b", "4h", "8h", "2s", "4s", "1d", "2d", "b", "h", "s", "d"] in
    def : List<"VecList" # word # lanes, "v", "." # lanes, count, !range(32)>;
  foreach letter = letters in
    def : List<!substr("ZZZZ", 0, count) # "_" # letter, "z", "." # letter, count, !range(32)>;
}

// A strided list spreads over one half of the registers.
defvar stridedTwos = !range(0, 8) # !range(16, 24);
defvar stridedFours = !range(0, 4) # !range(16, 20);
class Strided<string operand, int count, int stride, list<int> firsts> : OperandEncoding {
  let AppliesTo = [operand];
  let Registers = !foreach(first, firsts,
      !interleave(!foreach(n, !range(count), "Z" # !add(first, !mul(n, stride))), "_"));
}
def : Strided<"ZZ_*_strided", 2, 8, stridedTwos>;
def : Strided<"ZZZZ_*_strided", 4, 4, stridedFours>;

foreach letter = letters in {
  defvar suffix = "." # letter;
  def : List<"ZZ_" # letter # "_mul_r{,_Lo}", "z", suffix, 2, !range(0, 32, 2)>;
  def : List<"ZZ_" # letter # "_mul_r_Hi", "z", suffix, 2, !range(16, 32, 2)>;
  def : List<"ZZZZ_" # letter # "_mul_r", "z", suffix, 4, !range(0, 32, 4)>;
  def : List<"ZZ_" # letter # "_strided", "z", suffix, 2, stridedTwos, 8>;
  def : List<"ZZZZ_" # letter # "_strided", "z", suffix, 4, stridedFours, 4>;
  def : List<"PP_" # letter, "p", suffix, 2, !range(16), total = 16>;
  def : List<"PP_" # letter # "_mul_r", "p", suffix, 2, !range(0, 16, 2), total = 16>;
}
def : List<"ZZ_mul_r", "z", "", 2, !range(0, 32, 2)>;

// Each bit names a tile of doublewords.
def : Named<["MatrixTileList"], !foreach(set, !range(256), "{" #
    !interleave(!foreach(n, !filter(n, !range(8), !ne(!and(set, !shl(1, n)), 0)), "za" # n # ".d"),
                ", ") # "}")>;

//--- Numbers ------------------------------------------------------------------------------------

def : OperandEncoding {
  let Methods = ["printImm", "printSImm<*>", "getMoveWideImmOpValue", "getLdStUImm12OpValue<*>",
                 "getVecShiftL*", "DecodeVecShiftL*"];
}
def : OperandEncoding { let Methods = ["printImmHex"]; let Style = "x"; }
def : OperandEncoding { let Methods = ["DecodeSImm<*>"]; let Signed = true; }

// An offset counts elements, and is written in bytes.
foreach bytes = [1, 2, 3, 4, 8, 16, 32] in
  def : OperandEncoding {
    let Methods = ["print{ImmScale,UImm12Offset}<" # bytes # ">"];
    let TextScale = bytes;
  }
def : SImm<7> { let AppliesTo = ["simm7s{4,8,16}"]; }

def : OperandEncoding { let AppliesTo = ["sve_incdec_imm"]; let Bias = 1; }
def : OperandEncoding { let AppliesTo = ["tbz_imm32_63"]; let Bias = 32; }

// A shift to the right, or a number of fraction bits, counts down from the element's width.
class CountsDown<list<string> operands, int width> : OperandEncoding {
  let AppliesTo = operands;
  let Scale = -1;
  let Bias = width;
}
foreach width = [8, 16, 32, 64] in
  def : CountsDown<["{,t}vecshiftR" # width, "vecshiftR" # !mul(width, 2) # "Narrow",
                    "fixedpoint_*_i" # width], width>;

// A rotation of complex numbers is written in degrees.
def : OperandEncoding { let AppliesTo = ["complexrotateop"]; let TextScale = 90; }
def : OperandEncoding {
  let AppliesTo = ["complexrotateopodd"];
  let TextScale = 180;
  let TextBias = 90;
}

//--- Labels -------------------------------------------------------------------------------------

def : OperandEncoding {
  let AppliesTo = ["am_{b_target,bl_target,brcond,brcmpcond,tbrcond,ldrlit,pauth_pcrel}"];
  let Signed = true;
  let PCUnit = 4;
  let TextScale = 4;
}

// The place where a return address was signed can only lie behind.
def : OperandEncoding { let AppliesTo = ["am_pauth_pcrel"]; let Signed = false; let Scale = -1; }

def : SImm<21> { let AppliesTo = ["adrlabel"]; let PCUnit = 1; }

// This counts pages from the instruction's page, which is no distance from the instruction.
def : SImm<21> { let AppliesTo = ["adrplabel"]; let TextScale = 4096; }

//--- Lanes and slices ---------------------------------------------------------------------------

def : OperandEncoding { let Methods = ["printVectorIndex"]; let Format = "[$0]"; let Prefix = ""; }
def : OperandEncoding { let Methods = ["printMatrixIndex{,<8>}"]; let Prefix = ""; }
def : OperandEncoding { let Methods = ["printMatrixIndex<8>"]; let TextScale = 8; }

// Two or four slices in a row, as `4:7`.
foreach count = [2, 4] in
  def : Named<["uimm{0..3}s" # count # "range"],
              !foreach(first, !range(0, !mul(count, 8), count),
                       first # ":" # !add(first, count, -1))>;

// An index that can have only one value has no bits.
class Only<list<string> operands, int value> : OperandEncoding {
  let AppliesTo = operands;
  let Values = [value];
}
def : Only<["VectorIndex0{,32b}{,_timm}", "sme_elm_idx0_0", "uimm0s{2,4}range"], 0>;
def : Only<["VectorIndex1"], 1>;

//--- Shifts and extensions ----------------------------------------------------------------------

// Each of these follows the operand that it modifies, and a shift left by 0 goes without saying.
defvar shiftsLeft = [""] # !foreach(amount, !range(1, 64), ", lsl #" # amount);

class ShiftLeft<int step, int most> : OperandEncoding {
  let Scale = step;
  let Max = most;
  let Names = !foreach(amount, !range(0, !add(most, 1), step), shiftsLeft[amount]);
}
def : ShiftLeft<1, 7> { let AppliesTo = ["lsl_imm3_shift_operand"]; }
def : ShiftLeft<1, 16> { let AppliesTo = ["movimm32_shift"]; }
def : ShiftLeft<1, 48> { let AppliesTo = ["movimm64_shift"]; }
def : ShiftLeft<8, 8> { let AppliesTo = ["logical_vec_hw_shift"]; }
def : ShiftLeft<8, 24> { let AppliesTo = ["logical_vec_shift"]; }

// This one shifts ones in. Its value has the kind of shift, 4, above six bits of amount.
def : Named<["move_vec_shift"], [", msl #8", ", msl #16"]> { let Values = [0x108, 0x110]; }

def : OperandEncoding {
  let Methods = ["print{Shifted,Extended}Register"];
  let Format = "$0$1";
}

// A register's shift has its kind above six bits of amount, which must be less than the register's
// width. Arithmetic cannot rotate.
class Shift<string operand, int kinds, int width> : OperandEncoding {
  let AppliesTo = [operand];
  let Max = !add(!mul(!sub(kinds, 1), 64), width, -1);
  let Names = shiftsLeft # !foreach(shift, !range(64, 256),
      ", " # ["lsl", "lsr", "asr", "ror"][!srl(shift, 6)] # " #" # !and(shift, 63));
  let Values = !if(!eq(width, 64), ?,
                   !foreach(shift, !range(256), !if(!lt(!and(shift, 63), width), shift, ?)));
}
foreach width = [32, 64] in {
  def : Shift<"arith_shift" # width, 3, width>;
  def : Shift<"logical_shift" # width, 4, width>;
}

// An extension has its kind above three bits of a shift left, which is at most 4.
defvar extensions = !foreach(f, !range(64),
    ", " # ["uxtb", "uxth", "uxtw", "uxtx", "sxtb", "sxth", "sxtw", "sxtx"][!srl(f, 3)] #
    !if(!eq(!and(f, 7), 0), "", " #" # !and(f, 7)));
defvar legalExtensions = !foreach(f, !range(64), !if(!le(!and(f, 7), 4), f, ?));
def : Named<["arith_extend{,64}"], extensions> { let Values = legalExtensions; }

// In 64 bits, `uxtx` and `sxtx` take an X register, and so belong to instructions of their own.
// There the two bits that all such kinds have are fixed.
defvar wholeRegister = 0b011000;
def : OperandEncoding {
  let AppliesTo = ["arith_extend{,64}"];
  let Instructions = ["{ADD,SUB}{,S}Xrx"];
  let Excluded = !filter(f, !range(64), !eq(!and(f, wholeRegister), wholeRegister));
}
def : OperandEncoding {
  let AppliesTo = ["arith_extendlsl64"];
  let Values = !foreach(f, !range(64), legalExtensions[!or(f, wholeRegister)]);
  let Names = !foreach(f, !range(64), extensions[!or(f, wholeRegister)]);
}

foreach size = !range(widths) in {
  defvar width = widths[size];
  defvar scaled = " #" # size;

  // An address says whether its index is signed, and whether it is scaled by the element's size.
  let Bits = [[1, 1], [0, 0]] in {
    def : Named<["ro_Wextend" # width], ["uxtw", "uxtw" # scaled, "sxtw", "sxtw" # scaled]>;
    def : Named<["ro_Xextend" # width], ["", "lsl" # scaled, "sxtx", "sxtx" # scaled]>;
  }

  // In a scalable address the opcode says both.
  foreach lanes = ["0", "'s'", "'d'"] in {
    defvar register = !if(!eq(lanes, "0"), "$0", "$0." # !substr(lanes, 1, 1));
    defvar amount = !if(!eq(size, 0), "", scaled);
    foreach way = [["false", "x", !if(!eq(size, 0), "", ", lsl")],
                   ["false", "w", ", uxtw"], ["true", "w", ", sxtw"]] in
      def : OperandEncoding {
        let Methods = ["printRegWithShiftExtend<" # way[0] # ", " # width # ", '" # way[1] #
                       "', " # lanes # ">"];
        let Format = register # way[2] # amount;
      }
  }
}

//--- Constants ----------------------------------------------------------------------------------

def : OperandEncoding {
  let AppliesTo = ["addsub_shifted_imm{32,64}"];
  let Parts = [UImm<12>, ShiftLeft<12, 12>];
  let Bits = [[11, 0], [13, 12]];
  let Format = "$0$1";
}

// A byte, which may be shifted left by 8 unless the elements are bytes too. The two are written as
// one number, except for a shifted 0. The operand holds the byte unsigned even where it is signed.
defvar signedBytes = !range(128) # !range(-128, 0);
def SignedByte : Named<[], !foreach(byte, signedBytes, "#" # byte)>;

class ShiftedByte<string operand, bit signed, int shift> : OperandEncoding {
  let AppliesTo = [operand];
  let Parts = [!if(signed, SignedByte, UImm<8>), ShiftLeft<8, shift>];
  let Bits = [[7, 0], [8, 8]];
  let Format = "$0$1";
  defvar bytes = !if(signed, signedBytes, !range(256));
  let Names = !foreach(f, !range(512), !if(!le(f, 256), ?, "#" # !mul(bytes[!and(f, 255)], 256)));
}
def : ShiftedByte<"addsub_imm8_opt_lsl_i8", false, 0>;
def : ShiftedByte<"addsub_imm8_opt_lsl_i{16,32,64}", false, 8>;
def : ShiftedByte<"cpy_imm8_opt_lsl_i8", true, 0>;
def : ShiftedByte<"cpy_imm8_opt_lsl_i{16,32,64}", true, 8>;

// Each bit fills a byte.
def : Named<["simdimmtype10"], ["#0000000000000000"] # !foreach(set, !range(1, 256),
    !foldl(!if(!and(set, 0x80), "#0xff", "#0x"), !range(6, -1, -1), text, n,
           text # !if(!and(set, !shl(1, n)), "ff", "00")))>;

// A float of eight bits is a sign, an exponent from -3 to 4, and 16 to 31 sixteenths. Times 10^8,
// which gives its eight decimals, that is a whole number.
defvar magnitudes = !foreach(f, !range(128),
    !shl(!mul(!add(16, !and(f, 15)), !div(100000000, 128)), !xor(!srl(f, 4), 4)));
defvar floats = !foreach(scaled, magnitudes,
    !div(scaled, 100000000) # "." #
    // The leading 1 keeps the fraction's zeros.
    !substr(!cast<string>(!sub(scaled, !mul(!sub(!div(scaled, 100000000), 1), 100000000))), 1));
def : Named<["fpimm{8,16,32,64}"],
            !foreach(float, floats, "#" # float) # !foreach(float, floats, "#-" # float)>;

def : Named<["sve_fpimm_half_one"], ["#0.5", "#1.0"]>;
def : Named<["sve_fpimm_half_two"], ["#0.5", "#2.0"]>;
def : Named<["sve_fpimm_zero_one"], ["#0.0", "#1.0"]>;

//--- Bit masks ----------------------------------------------------------------------------------

// A mask repeats an element of 2 to 64 bits, which is a run of ones rotated to the right. The
// operand holds the field as it is: one bit, six of rotation, and six more. All but the rotation
// are its *shape*: a mark of the element's size, and below it the length of the run less one.
defvar shapes = [!range(64), !range(64, 128)]; // by that first bit

// By shape, the size of the element. It is 0 for a reserved one, such as a run that fills it.
defvar sizes = !foreach(shape, !range(128), !foldl(0, [2, 4, 8, 16, 32, 64], found, size,
    !if(!and(!eq(!and(shape, !sub(0, size)), !if(!eq(size, 64), 64, !sub(64, !mul(size, 2)))),
             !ne(!and(shape, !sub(size, 1)), !sub(size, 1))), size, found)));

// By shape, the length of the run, and the mask before it is rotated.
defvar lengths = !foreach(shape, !range(128), !add(!and(shape, !sub(sizes[shape], 1), 63), 1));
defvar runs = !foreach(shape, !range(128), !foldl(
    !srl(-1, !sub(64, lengths[shape])), [2, 4, 8, 16, 32], mask, size,
    !if(!ge(size, sizes[shape]), !or(mask, !shl(mask, size)), mask)));

// By a rotation of 0 to 3 bits and by shape, the mask's 16 digits, twice. Rotating by four bits more
// is starting a digit earlier, so only these few numbers need to be turned into text.
defvar digits = !foreach(n, !range(16), !substr("0123456789abcdef", n, 1));
defvar hex = !foreach(n, !range(256), !strconcat(digits[!srl(n, 4)], digits[!and(n, 15)]));
defvar rings = !foreach(turn, !range(4),
    !foreach(mask, !foreach(run, runs, !or(!srl(run, turn), !shl(run, !and(!sub(0, turn), 63)))),
        !interleave(!listsplat(
            !interleave(!foreach(place, !range(56, -1, -8), hex[!and(!srl(mask, place), 255)]), ""),
            2), "")));

class BitMask<int width, list<int> firstBits> : OperandEncoding {
  let AppliesTo = ["logical_imm" # width];
  let Excluded = !listflatten(!foreach(first, firstBits, !listflatten(
      !foreach(shape, !filter(shape, shapes[first], !eq(sizes[shape], 0)),
          !range(!or(!shl(first, 12), !and(shape, 63)), !shl(!add(first, 1), 12), 64)))));
  let Style = "-";
  // The machine ignores the bits of a rotation that the element does not need, but no text says them.
  let Names = !listflatten(!foreach(first, firstBits, !listflatten(!foreach(turn, !range(64),
      !foreach(shape, shapes[first], !if(!ge(turn, sizes[shape]), ?, "#0x" # !substr(
          !substr(rings[!and(turn, 3)][shape], !sub(16, !srl(turn, 2)), !div(width, 4)),
          // Leading zeros are left out. There are none if the run wraps around.
          !if(!le(1, turn), !if(!le(turn, lengths[shape]), 0, !srl(!sub(turn, lengths[shape]), 2)),
              !srl(!sub(sizes[shape], lengths[shape]), 2)))))))));
}
def : BitMask<32, [0]>;
def : BitMask<64, [0, 1]>;

//--- Conditions, hints and system registers -----------------------------------------------------

def : Named<["ccode"], ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc",
                        "hi", "ls", "ge", "lt", "gt", "le", "al", "nv"]>;

// Which elements of a scalable vector count.
def : Named<["sve_pred_enum"], !foreach(f, !range(32),
    !cond(!eq(f, 0): "pow2", !le(f, 8): "vl" # f, !le(f, 13): "vl" # !shl(1, !and(!sub(f, 5), 15)),
          !eq(f, 29): "mul4", !eq(f, 30): "mul3", !eq(f, 31): "all", true: ?))>;
def : Named<["sve_vec_len_specifier_enum"], ["vlx2", "vlx4"]>;

// A prefetch has a purpose, a level of cache and a policy. The fourth level needs an extension to
// be named, and so stays a number.
class Prefetch<string operand, list<string> purposes>
    : Named<[operand], !foreach(f, !range(!mul(!size(purposes), 8)),
          !if(!eq(!and(f, 6), 6), ?, purposes[!srl(f, 3)] # "l" # !add(!and(!srl(f, 1), 3), 1) #
                                     !if(!and(f, 1), "strm", "keep")))>;
def : Prefetch<"prfop", ["pld", "pli", "pst"]>;
def : Prefetch<"sve_prfop", ["pld", "pst"]>;
def : Named<["rprfop"], ["pldkeep", "pstkeep", ?, ?, "pldstrm", "pststrm"]>;
def : Named<["phint_op"], ["keep", "strm"]>;

// With a register for its offset, the fourth purpose is the prefetch of a range.
def : OperandEncoding {
  let AppliesTo = ["prfop"];
  let Instructions = ["PRFMro{W,X}"];
  let Max = 23;
}

// A barrier has a domain, and orders loads, stores or both.
def : Named<["barrier_op"], [?, "oshld", "oshst", "osh", ?, "nshld", "nshst", "nsh",
                             ?, "ishld", "ishst", "ish", ?, "ld", "st", "sy"]>;
def : Named<["barrier_op"], !foreach(f, !range(16), !if(!eq(f, 15), "sy", ?))> {
  let Instructions = ["ISB"];
}
def : Named<["barrier_op"], ["csync"]> { let Instructions = ["TSB"]; let Values = [0]; }

// This one always orders both, so its field leaves out those two bits.
defvar domains = ["osh", "nsh", "ish", "sy"];
def : Named<["barrier_nxs_op"], !foreach(f, !range(16), domains[!srl(f, 2)] # "nxs")> {
  let Bias = 3;
}

def : OperandEncoding { let AppliesTo = ["sys_cr_op"]; let Prefix = "c"; }

// The fields of the processor's state that `msr` sets to a constant. Any other is a plain `msr`.
class StateFields<string operand, list<string> names> : Named<[operand], names> {
  let Values = !foreach(f, !range(names), !if(!initialized(names[f]), f, ?));
}
def : StateFields<"pstatefield4_op", !foreach(f, !range(32),
    !cond(!eq(f, 3): "uao", !eq(f, 4): "pan", !eq(f, 5): "spsel", !eq(f, 25): "ssbs",
          !eq(f, 26): "dit", !eq(f, 28): "tco", !eq(f, 30): "daifset", !eq(f, 31): "daifclr",
          true: ?))>;
def : StateFields<"pstatefield1_op",
                  !foreach(f, !range(73), !cond(!eq(f, 8): "allint", !eq(f, 72): "pm", true: ?))>;
def : StateFields<"svcr_op", [?, "svcrsm", "svcrza", "svcrsmza"]>;

// The system registers that any program may use have their names, and lie from 0xd800. Any other is
// written as its five numbers, which no fact can say, and so has no text.
defvar privileged = !listflatten(!listsplat([?]<string>, 0xd800));
class SystemRegisters<string operand, list<int> risingFields, list<string> names>
    : Named<[operand], privileged # !foldl([]<string>, !range(names), all, n, !listconcat(all,
          !listflatten(!listsplat([?]<string>, !sub(!sub(risingFields[n], 0xd800), !size(all)))),
          [names[n]]))> {
  let Style = "-";
}
def : SystemRegisters<"msr_sysreg_op", [0xda10, 0xda20, 0xda21, 0xde82],
                      ["NZCV", "FPCR", "FPSR", "TPIDR_EL0"]>;
def : SystemRegisters<"mrs_sysreg_op",
    [0xd801, 0xd807, 0xda10, 0xda20, 0xda21, 0xde82, 0xde83, 0xdf00, 0xdf01, 0xdf02],
    ["CTR_EL0", "DCZID_EL0", "NZCV", "FPCR", "FPSR", "TPIDR_EL0", "TPIDRRO_EL0", "CNTFRQ_EL0",
     "CNTPCT_EL0", "CNTVCT_EL0"]>;

//--- Whole instructions -------------------------------------------------------------------------

// These read the operands by hand, and refuse no more than the facts above do.
def : InstructionFacts {
  let Methods = [
    "DecodeAddSub{ImmShift,ERegInstruction}", "DecodeThreeAddrSRegInstruction",
    "Decode{,SVE}LogicalImmInstruction", "Decode{MoveImm,ModImm,ModImmTied,FMOVLane}Instruction",
    "Decode{Signed,Unsigned,Pair,Exclusive}LdStInstruction", "Decode{AuthLoad,PRFMReg}Instruction",
    "Decode{AdrInstruction,UnconditionalBranch,TestAndBranch}",
    "DecodeSystemPState*Instruction", "DecodeSyspXzrInstruction",
    "fixMOVZ", "fixOneOperandFPComparison",
  ];
}

// The field of a register that is not used holds 31.
def : InstructionFacts {
  let Methods = ["fixLoadStoreExclusive<*>", "fixMulHigh"];
  let UnsetOnes = true;
}

// The three registers of a block copy or fill must all differ, which no fact can say.
def : InstructionFacts {
  let Methods = ["Decode{CPY,SET}MemOpInstruction"];
  let Hook = "DistinctRegisters";
}
