// expect: error
// run: records
// An argument may be ? only if it is given by position.
class C<int n> { int v = n; }
def positional : C<?>;
def named : C<n = ?>; // <- here
