// expect: ok
// run: records
// Inheriting folds the class's own defaults once more.
class Base;
class Alone<int n, int m = !and(0, n)>;
class Heir<int n, int m = !and(0, n)> : Base;
