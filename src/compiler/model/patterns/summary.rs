//! All that matters of a pattern's tree, in a few words, and how those of its parts combine.

use alloc::vec::Vec;

use super::{Effects, Kinds, roles::Node};
use crate::lang::Record;

/// A tree as it would be with each fragment expanded to its first alternative that is not void.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary<'a> {
    /// It expands to nothing, as it holds `null_frag` or a fragment with no alternative left.
    pub(super) is_void: bool,
    /// As it was written, fragments aside, it holds `null_frag`.
    pub(super) mentions_null_frag: bool,
    pub(super) effects: Effects,
    /// The effects and the kinds of node of all alternatives.
    pub(super) possible_effects: Effects,
    pub(super) kinds: Kinds,
    /// The effects that it would have if `null_frag` were a node like any other.
    pub(super) written_effects: Effects,
    /// One of the instructions that it holds, and whether there are more.
    instr: Option<Record<'a>>,
    has_several_instrs: bool,
    /// By [`Parameter::bit`], the parameters that it uses, and those that it uses more than once.
    used: u64,
    reused: u64,
    pub(super) root: Root,
    pub(super) root_instr: Option<Record<'a>>,
    /// The def that gives a type to the root, and to the operand of a root that is a bit cast.
    pub(super) typed_by: Option<Record<'a>>,
    pub(super) operand_typed_by: Option<Record<'a>>,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Root {
    /// A leaf, which may be a parameter.
    Leaf(Option<Parameter>),
    /// A bit cast of a leaf.
    Bitcast(Option<Parameter>),
    #[default]
    Other,
}

/// One of the `Operands` of the fragment that a tree belongs to.
#[derive(Clone, Copy)]
pub(super) struct Parameter(u8);

impl Parameter {
    /// All from the 64th on count as one, which can only add effects.
    pub(super) fn at(position: usize) -> Self {
        Self(position.min(63) as u8)
    }

    fn bit(self) -> u64 {
        1 << self.0
    }
}

impl<'a> Summary<'a> {
    pub(super) fn leaf(def: Option<Record<'a>>, effects: Effects, kinds: Kinds) -> Self {
        Self { root: Root::Leaf(None), typed_by: def, ..Self::node(Node { effects, kinds }) }
    }

    pub(super) fn parameter(parameter: Parameter) -> Self {
        Self { used: parameter.bit(), root: Root::Leaf(Some(parameter)), ..Self::default() }
    }

    /// An `SDNode` or an intrinsic, without its arguments.
    pub(super) fn node(Node { effects, kinds }: Node) -> Self {
        Self {
            effects,
            possible_effects: effects,
            written_effects: effects,
            kinds,
            ..Self::default()
        }
    }

    /// An instruction, without its arguments.
    pub(super) fn instruction(def: Record<'a>) -> Self {
        Self { instr: Some(def), root_instr: Some(def), ..Self::default() }
    }

    pub(super) fn null_frag() -> Self {
        Self { is_void: true, mentions_null_frag: true, ..Self::default() }
    }

    /// The same tree within a type cast, as in `(i32 TREE)`.
    pub(super) fn cast_to(self, value_type: Record<'a>) -> Self {
        Self { typed_by: Some(value_type), ..self }
    }

    /// An operator over its arguments.
    pub(super) fn over(mut self, args: &[Self]) -> Self {
        for arg in args {
            self.absorb(arg);
            self.add_written(arg);
        }
        self
    }

    /// Notes that the root is `ISD::BITCAST`, which matters only over a single leaf.
    pub(super) fn as_bitcast_of(mut self, args: &[Self]) -> Self {
        if let [Self { root: Root::Leaf(parameter), typed_by, .. }] = *args {
            (self.root, self.operand_typed_by) = (Root::Bitcast(parameter), typed_by);
        }
        self
    }

    pub(super) fn sole_instruction(&self) -> Option<Record<'a>> {
        self.instr.filter(|_| !self.has_several_instrs)
    }

    /// Adds what is written in an argument, whether or not its operator uses that.
    fn add_written(&mut self, arg: &Self) {
        self.mentions_null_frag |= arg.mentions_null_frag;
        self.written_effects |= arg.written_effects;
    }

    /// Adds what another alternative, or a subtree, may hold.
    fn add_possible(&mut self, other: &Self) {
        self.possible_effects |= other.possible_effects;
        self.kinds |= other.kinds;
    }

    /// Adds one occurrence of a subtree.
    fn absorb(&mut self, part: &Self) {
        self.is_void |= part.is_void;
        self.effects |= part.effects;
        self.add_possible(part);
        self.has_several_instrs |=
            part.has_several_instrs || (self.instr.is_some() && part.instr.is_some());
        self.instr = self.instr.or(part.instr);
        self.reused |= part.reused | (self.used & part.used);
        self.used |= part.used;
    }

    /// This alternative of a fragment, with arguments in place of its parameters.
    fn substitute(&self, args: &[Self]) -> Self {
        let mut result = Self { used: 0, reused: 0, ..*self };
        for (position, arg) in args.iter().enumerate() {
            // A third use would change nothing that a second has not.
            for uses in [self.used, self.reused] {
                if uses & Parameter::at(position).bit() != 0 {
                    result.absorb(arg);
                }
            }
        }
        let arg =
            |Parameter(position)| args.get(usize::from(position)).copied().unwrap_or_default();
        match self.root {
            Root::Leaf(Some(parameter)) => {
                let arg = arg(parameter);
                (result.root, result.operand_typed_by) = (arg.root, arg.operand_typed_by);
                result.root_instr = arg.root_instr;
                result.typed_by = self.typed_by.or(arg.typed_by);
            }
            Root::Bitcast(Some(parameter)) => {
                let arg = arg(parameter);
                result.root = match arg.root {
                    Root::Leaf(parameter) => Root::Bitcast(parameter),
                    _ => Root::Other,
                };
                result.operand_typed_by = self.operand_typed_by.or(arg.typed_by);
            }
            _ => {}
        }
        result
    }
}

/// A `PatFrags`, as the summaries of its alternatives.
pub(super) struct Fragment<'a> {
    alternatives: Vec<Summary<'a>>,
}

impl<'a> Fragment<'a> {
    pub(super) fn new(written: &[Summary<'a>]) -> Self {
        let mut alternatives: Vec<Summary<'a>> = Vec::new();
        for next in written.iter().filter(|alternative| !alternative.is_void) {
            // Two that use the same parameters are void for the same arguments. So the later is
            // never the first that is left, and adds only what it may hold.
            match alternatives.iter_mut().find(|earlier| earlier.used == next.used) {
                Some(earlier) => earlier.add_possible(next),
                None => alternatives.push(*next),
            }
        }
        Self { alternatives }
    }

    /// The fragment over its arguments.
    pub(super) fn over(&self, args: &[Summary<'a>]) -> Summary<'a> {
        let expanded = self.alternatives.iter().map(|alternative| alternative.substitute(args));
        let mut left = expanded.filter(|alternative| !alternative.is_void);
        let mut first = left.next().unwrap_or(Summary { is_void: true, ..Summary::default() });
        for later in left {
            first.add_possible(&later);
        }
        (first.mentions_null_frag, first.written_effects) = (false, Effects::NONE);
        for alternative in &self.alternatives {
            first.written_effects |= alternative.possible_effects;
        }
        args.iter().for_each(|arg| first.add_written(arg));
        first
    }
}
