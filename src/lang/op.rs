//! The kinds of value, the spelling of the bang operators, and the modes of `let`.

/// What a value is. The comments give the operands of those that have unusual ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Op {
    // Without operands.
    Unset,
    Bit,
    Int,
    Str,
    Code,
    Def,
    /// A template argument, field or loop variable that has yet to be replaced.
    Var,
    /// The name of an unnamed `def` or `defm`, until its record is finished.
    Anonymous,
    /// Stands for an arm of `!cond` whose evaluation failed. Taking the arm reports it.
    Failed,

    // With operands.
    /// Lowest bit first.
    Bits,
    List,
    /// The arguments, the operator, then the name of each in the same order, or `?`.
    Dag,
    /// `Class<...>`: the arguments, then a list with the name of each up to the last named one,
    /// or `?` if none is named. Its type tells the class.
    Instance,
    /// `value{n}`: the value, and `n`.
    BitOf,
    /// `value.name`: the value, and the name.
    Field,
    /// `list[n]`.
    Element,
    /// `list[a, b...c]`: the list, and a list of indices.
    Slice,
    /// `first...last` in a slice.
    IndexRange,
    /// A `!cast<int>` of an arm of `!cond`, whose bits are not all known, to the type of the other
    /// arms. Unlike a written one, a cast back undoes it (cond-mixes-number-and-operand-bits.td).
    ArmAsInt,

    // The bang operators.
    Add,
    And,
    Cast,
    Con,
    /// Conditions and values, alternating.
    Cond,
    MakeDag,
    Div,
    Empty,
    Eq,
    /// The name, and a `Store::type_operand`.
    Exists,
    /// The variable's name, the list, and the test.
    Filter,
    Find,
    /// The start, the list, the names of the two variables, and the step.
    Foldl,
    /// The variable's name, the list or dag, and the result.
    Foreach,
    Ge,
    GetDagArg,
    GetDagName,
    GetDagOperator,
    GetDagOpName,
    Gt,
    Head,
    If,
    Initialized,
    Instances,
    Interleave,
    /// The value, and a `Store::type_operand`.
    Isa,
    Le,
    ListConcat,
    ListFlatten,
    ListRemove,
    ListSplat,
    LogTwo,
    Lt,
    Match,
    Mul,
    Ne,
    Not,
    Or,
    Range,
    Repr,
    SetDagArg,
    SetDagName,
    SetDagOperator,
    SetDagOpName,
    Shl,
    Size,
    /// The variable's name, the list, and the key.
    Sort,
    Sra,
    Srl,
    StrConcat,
    Sub,
    Subst,
    Substr,
    /// No value is one: it becomes a `Cond` when it is read.
    Switch,
    Tail,
    ToLower,
    ToUpper,
    Xor,
}

/// Each operator's name, in byte order. `getop` and `setop` are older spellings.
pub(super) const OPERATORS: &[(&str, Op)] = &[
    ("add", Op::Add),
    ("and", Op::And),
    ("cast", Op::Cast),
    ("con", Op::Con),
    ("cond", Op::Cond),
    ("dag", Op::MakeDag),
    ("div", Op::Div),
    ("empty", Op::Empty),
    ("eq", Op::Eq),
    ("exists", Op::Exists),
    ("filter", Op::Filter),
    ("find", Op::Find),
    ("foldl", Op::Foldl),
    ("foreach", Op::Foreach),
    ("ge", Op::Ge),
    ("getdagarg", Op::GetDagArg),
    ("getdagname", Op::GetDagName),
    ("getdagop", Op::GetDagOperator),
    ("getdagopname", Op::GetDagOpName),
    ("getop", Op::GetDagOperator),
    ("gt", Op::Gt),
    ("head", Op::Head),
    ("if", Op::If),
    ("initialized", Op::Initialized),
    ("instances", Op::Instances),
    ("interleave", Op::Interleave),
    ("isa", Op::Isa),
    ("le", Op::Le),
    ("listconcat", Op::ListConcat),
    ("listflatten", Op::ListFlatten),
    ("listremove", Op::ListRemove),
    ("listsplat", Op::ListSplat),
    ("logtwo", Op::LogTwo),
    ("lt", Op::Lt),
    ("match", Op::Match),
    ("mul", Op::Mul),
    ("ne", Op::Ne),
    ("not", Op::Not),
    ("or", Op::Or),
    ("range", Op::Range),
    ("repr", Op::Repr),
    ("setdagarg", Op::SetDagArg),
    ("setdagname", Op::SetDagName),
    ("setdagop", Op::SetDagOperator),
    ("setdagopname", Op::SetDagOpName),
    ("setop", Op::SetDagOperator),
    ("shl", Op::Shl),
    ("size", Op::Size),
    ("sort", Op::Sort),
    ("sra", Op::Sra),
    ("srl", Op::Srl),
    ("strconcat", Op::StrConcat),
    ("sub", Op::Sub),
    ("subst", Op::Subst),
    ("substr", Op::Substr),
    ("switch", Op::Switch),
    ("tail", Op::Tail),
    ("tolower", Op::ToLower),
    ("toupper", Op::ToUpper),
    ("xor", Op::Xor),
];

impl Op {
    #[inline(always)]
    pub(super) fn has_operands(self) -> bool {
        self as u8 >= Self::Bits as u8
    }

    /// Whether it binds variables in its last operand.
    #[inline(always)]
    pub(super) fn is_binder(self) -> bool {
        matches!(self, Self::Foreach | Self::Filter | Self::Sort | Self::Foldl)
    }

    /// Which operands of a [binder](Self::is_binder) are the names of its variables.
    #[inline]
    pub(super) fn bound_names(self) -> core::ops::Range<usize> {
        match self {
            Self::Foreach | Self::Filter | Self::Sort => 0..1,
            Self::Foldl => 2..4,
            _ => 0..0,
        }
    }

    /// The name after the `!`. Empty for what is no bang operator.
    pub(super) fn name(self) -> &'static str {
        OPERATORS.iter().find(|(_, op)| *op == self).map_or("", |(name, _)| name)
    }
}

/// What a `let` does with the value that its field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LetMode {
    Replace,
    Append,
    Prepend,
}

impl LetMode {
    /// Those that are written. A `let` with neither replaces.
    pub(super) const WRITTEN: [Self; 2] = [Self::Append, Self::Prepend];

    /// The word after `let`.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Replace => "",
            Self::Append => "append",
            Self::Prepend => "prepend",
        }
    }
}
