// expect: error
// run: records
// A default that holds a ? is no default.
class C<list<int> l = [?]> { list<int> v = l; }
def d : C; // <- here
