// Times LLVM's MC layer on a file of instructions, and prints lines like those of src/main.rs.
//
//   llvm PASSES TRIPLE FEATURES FILE

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <memory>
#include <vector>

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

[[noreturn]] static void fail(const Twine &message) {
  errs() << "error: " << message << "\n";
  std::exit(1);
}

// Prints the CPU time for each instruction in the fastest pass.
template <typename Pass> static void measure(const char *job, int passes, size_t count, Pass pass) {
  auto best = std::numeric_limits<std::clock_t>::max();
  for (int number = 0; number < passes; number++) {
    auto start = std::clock();
    pass();
    best = std::min(best, std::clock() - start);
  }
  double nanoseconds = 1e9 * best / CLOCKS_PER_SEC;
  std::printf("  %-18s%-14s%7.1f ns\n", job, "LLVM", nanoseconds / count);
}

int main(int count, char **arguments) {
  if (count != 5)
    fail("usage: llvm PASSES TRIPLE FEATURES FILE");
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllDisassemblers();

  int passes = std::atoi(arguments[1]);
  Triple triple(arguments[2]);
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  if (!target)
    fail(error);
  auto file = MemoryBuffer::getFile(arguments[4]);
  if (!file)
    fail(Twine("cannot read ") + arguments[4]);
  ArrayRef<uint8_t> code = arrayRefFromStringRef((*file)->getBuffer());

  MCTargetOptions options;
  std::unique_ptr<MCRegisterInfo> registers(target->createMCRegInfo(triple));
  std::unique_ptr<MCAsmInfo> syntax(target->createMCAsmInfo(*registers, triple, options));
  std::unique_ptr<MCInstrInfo> instrs(target->createMCInstrInfo());
  std::unique_ptr<MCSubtargetInfo> machine(target->createMCSubtargetInfo(triple, "", arguments[3]));
  MCContext context(triple, syntax.get(), registers.get(), machine.get());
  std::unique_ptr<MCDisassembler> decoder(target->createMCDisassembler(*machine, context));
  std::unique_ptr<MCCodeEmitter> encoder(target->createMCCodeEmitter(*instrs, context));
  std::unique_ptr<MCInstPrinter> printer(
      target->createMCInstPrinter(triple, 0, *syntax, *instrs, *registers));
  // tdgen prints no aliases, so LLVM is spared the search for them.
  printer->applyTargetSpecificCLOption("no-aliases");

  auto for_each_decoded = [&](auto visit) {
    for (uint64_t offset = 0, size = 0; offset < code.size(); offset += size) {
      MCInst inst;
      if (!decoder->getInstruction(inst, size, code.slice(offset), offset, nulls()))
        fail("LLVM cannot decode the instruction at " + Twine(offset));
      visit(inst);
    }
  };
  std::vector<MCInst> insts;
  for_each_decoded([&](const MCInst &inst) { insts.push_back(inst); });

  measure("decode", passes, insts.size(), [&] { for_each_decoded([](const MCInst &) {}); });

  SmallString<128> text;
  raw_svector_ostream stream(text);
  measure("decode and print", passes, insts.size(), [&] {
    for_each_decoded([&](const MCInst &inst) {
      text.clear();
      printer->printInst(&inst, 0, "", *machine, stream);
    });
  });

  SmallVector<char, 0> bytes;
  SmallVector<MCFixup> fixups;
  measure("encode", passes, insts.size(), [&] {
    bytes.clear();
    for (const MCInst &inst : insts)
      encoder->encodeInstruction(inst, bytes, fixups, *machine);
  });
}
