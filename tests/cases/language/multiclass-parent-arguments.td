// expect: ok
// run: records
// A defm converts its arguments, but a multiclass's parent takes them as they are.
class Flag<bit b> { bit set = b; }
multiclass Inner<bit b, bits<2> pair> { def x { Flag flag = Flag<b>; string shown = !repr(pair); } }
multiclass Outer : Inner<1, 1>;
defm inherited : Outer;
defm direct : Inner<1, 1>;
// It even takes a record for another type.
def nothing;
multiclass Pattern<dag operand> { def y { dag pattern = (nothing operand); } }
multiclass Empty : Pattern<nothing>;
defm empty : Empty;
