// expect: ok
// run: records
// The default alone is read with no expected type, and then converted if it is known.

class Form<int key> {
  bit Known = !switch(key, 1 : 1, 0);
  bit Waiting = !switch(key, 1 : 1, key);
  bits<2> Wide = !switch(key, 1 : 1, 2);
  int Narrow = !switch(key, 1 : 0b01, 0b10);
  int Indexed = !switch(key, 1 : 1, [2, 3][0]);
}
def Made : Form<0>;
