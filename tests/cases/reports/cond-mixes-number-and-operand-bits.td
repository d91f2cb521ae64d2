// expect: ok
// run: records
// The first arm of the !cond holds bits of an operand field, which have no value
// until encoding, and the second is a number. The first must keep its bits, as it
// does when the two arms change places.

class Load<bit far> {
  bits<8> disp;
  bits<4> Mode = !cond(far : {1, 1, disp{7}, disp{6}}, !not(far) : 5);
}

def Near : Load<false>;
def Far : Load<true> {
  assert !eq(Mode{3...2}, 0b11), "the known bits";
}

assert !eq(Near.Mode, 5), "the number";

// So must a whole operand field, and it is still a number where one is needed.
class Move<bit given> {
  bits<4> reg;
  bits<4> Source = !cond(given : reg, true : 5);
  defvar sizes = [7, 8, 9];
  field int Element = sizes[!cond(given : reg, true : 0)];
}
def Open : Move<true>;
def Fixed : Move<true> { let reg = 2; }

assert !and(!eq(Fixed.Source, 2), !eq(Fixed.Element, 9)), "a field that is set later";
