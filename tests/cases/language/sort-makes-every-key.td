// expect: ok
// run: records
// Each key is worked out, and makes its record, even while another key must wait.
// Keys of mixed kinds never fold.

class Cost<int n> { int Value = n; }
class Order<int k> { list<int> Waiting = !sort(n, [1, k, 2], Cost<n>.Value); }
def Made : Order<0>;
def Mixed { field list<int> Never = !sort(n, [2] # ["a"], n); }
