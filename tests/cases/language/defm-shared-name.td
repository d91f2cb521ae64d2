// expect: ok
// run: records
// Where a class and a multiclass share a name, the first parent is the multiclass.
class Both { int fromClass = 1; }
multiclass Both { def _x { int fromMulticlass = 2; } }
defm m : Both, Both;
