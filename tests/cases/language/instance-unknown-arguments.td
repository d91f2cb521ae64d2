// expect: ok
// run: records
// An instance waits if substitution meets an unknown value, whether or not that is still there.
class Width<int w> { int width = w; }
class Count<list<int> items> { field Width counted = Width<!size(items)>; }
class Folded<int n> : Count<[n, n]>;
class Skipped<int n> { Width never = Width<!and(0, n)>; }
class Chosen<bit first, int n> { int other = n; Width chosen = Width<!if(first, 1, other)>; }
def folded : Folded<1>;
def skipped : Skipped<2>;
def chosen : Chosen<true, 3>;
