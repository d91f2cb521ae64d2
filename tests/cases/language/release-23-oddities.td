// expect: ok
// run: records
// After a form that only LLVM 23 reads, its other differences are followed too.

defvar sorted = !sort(n, [2, 1], n);

// No `{0}` is printed after these.
class Flags<bit on, list<bit> more> {
  bits<2> Both = {!cond(on : on, true : on), !foldl(on, more, last, next, next)};
}

// The arguments of a multiclass's parent are converted.
multiclass Forms<bits<4> mask, int size> { def rr { string Shown = !repr(mask) # !repr(size); } }
multiclass Short : Forms<3, 0b11>;
defm XOR : Short;
