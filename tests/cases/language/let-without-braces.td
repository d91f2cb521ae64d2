// expect: ok
// run: records
// A let opens a scope only if it has braces.
let unused = 0 in defvar outside = 1;
def d { int seen = outside; }
