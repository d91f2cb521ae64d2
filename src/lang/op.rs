//! The kinds of value, and the spelling of the bang operators.

/// What a value is. The comments give the operands of those that have unusual ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    /// Lowest bit first.
    Bits,
    List,
    /// The arguments, the operator, then the name of each in the same order, or `?`.
    Dag,
    /// `Class<...>`: the arguments, then the name of each or `?`, then the class's name.
    Instance,
    /// `value{n}`: the value, and `n`.
    BitOf,
    /// `value.name`: the value, and the name.
    Field,
    Element,
    Slice,
    /// `first...last` in a slice.
    Span,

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
    /// The name, and the type as an integer.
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
    /// The value, and the type as an integer.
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
    Sra,
    Srl,
    StrConcat,
    Sub,
    Subst,
    Substr,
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
    ("sra", Op::Sra),
    ("srl", Op::Srl),
    ("strconcat", Op::StrConcat),
    ("sub", Op::Sub),
    ("subst", Op::Subst),
    ("substr", Op::Substr),
    ("tail", Op::Tail),
    ("tolower", Op::ToLower),
    ("toupper", Op::ToUpper),
    ("xor", Op::Xor),
];

impl Op {
    /// The name after the `!`. Empty for what is no bang operator.
    pub(super) fn name(self) -> &'static str {
        OPERATORS.iter().find(|(_, op)| *op == self).map_or("", |(name, _)| name)
    }
}
