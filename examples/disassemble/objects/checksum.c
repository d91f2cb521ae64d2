// The source of the object files beside it:
//
//   flags="-O2 -fno-unroll-loops -fno-ident -fno-addrsig -c checksum.c"
//   clang-22 --target=riscv64 -march=rv64im -mabi=lp64 -mno-relax $flags -o riscv.o
//   clang-22 --target=riscv64 -march=rv64imc -mabi=lp64 -mno-relax $flags -o riscv-compressed.o
//   clang-22 --target=bpfel -mcpu=v3 $flags -o bpf.o

extern long total;

long checksum(const unsigned char *bytes, long count) {
  long sum = 0;
  while (count--) sum = sum * 31 + *bytes++;
  return sum;
}

void record(long sum) { total += sum; }
