// expect: error too-many-registers
// A few thousand registers, in a few thousand orders.
include "../constraints/toy.td"

foreach n = 0...3999 in def V#n : Register<"v">;
def All : RegisterClass<"Toy", [i32], 32, (sequence "V%u", 0, 3999)>;
def Many : RegisterClass<"Toy", [i32], 32,
                         !dag(add, !foreach(n, !range(3000), (rotl All, n)), ?)>; // <- here
