// expect: error
def a { string s = “z”; } // <- here bad-token
def b; // <- here bad-token
def c { int n = !ad(1, 2); } // <- here bad-token
def d { string s = "open; } // <- here bad-token
foreach i = 0..3 in def e#i; // <- here bad-token
def f { int n = 1 + 2; } // <- here bad-token
