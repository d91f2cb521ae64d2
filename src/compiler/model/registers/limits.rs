//! The fixed limits behind `too-many-registers`. A few lines can imply exponentially many
//! registers, indices or classes. Each limit is several times what AMDGPU, LLVM's largest, needs.

/// Tuples included.
pub(super) const MOST_REGISTERS: usize = 100_000;
/// Pairs of a register and one of its sub-registers.
pub(super) const MOST_SUB_REGS: usize = 5_000_000;
/// Pairs of a register and one of its units.
pub(super) const MOST_UNITS: usize = 100_000_000;
/// No index is inferred beyond this many.
pub(super) const MOST_INDICES: usize = 5000;
pub(super) const MOST_INFERRED_CLASSES: usize = 8000;
/// Written classes that hold one register. Each is compared with all the others.
pub(super) const MOST_CLASSES_OF_A_REGISTER: usize = 10_000;
/// In all the sets that are written, and again in all classes.
pub(super) const MOST_MEMBERS: usize = 20_000_000;

/// Tuples of tuples double the length of a name at each level.
pub(super) const LONGEST_TUPLE_NAME: usize = 2048;
/// Of an index or a class.
pub(super) const LONGEST_INFERRED_NAME: usize = 16 * 1024;
