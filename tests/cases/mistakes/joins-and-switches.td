// expect: error
// run: records
class Inst { list<int> Uses = [1]; int Cost = 1; bits<4> Code = 0; }
def A : Inst { let apend Uses = [2]; } // <- here syntax
def B : Inst { let append Cost = 2; } // <- here type-mismatch
let prepend Code{0} = 1 in def C : Inst; // <- here type-mismatch
def D { int Log = !switch(4, 2); } // <- here bad-arguments
def E { int Log = !switch(4, 2 : 1); } // <- here bad-arguments
def F { int Log = !switch(4, 2 : 1, 4, 2); } // <- here bad-arguments
def G { int Log = !switch(4, "four" : 2, 0); } // <- here type-mismatch
def H { list<int> All = !sort(n, [1, 2], [n]); } // <- here unresolved-value
