// expect: ok
// run: records
// A bracket after a dag's operator takes an element of it, however long the text is.
def a; def b;
defvar both = [a, b];
def d { dag value = (both[!if(!eq(1, 2), !add(0, 0), !sub(2, 1))]); }
