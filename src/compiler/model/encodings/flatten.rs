//! Turns an `Inst` that is a dag, as LLVM writes encodings of variable length, into runs of bits.

use alloc::vec::Vec;

use crate::{
    compiler::model::reader::operator_of,
    lang::{BitKind, BitRun, Value},
};

/// The most bits to which a `dag` is flattened, and how deeply it may nest. Both are far past what
/// can be encoded, and only stop a runaway.
const MOST_FLATTENED: usize = 1024;
const DEEPEST: usize = 64;

pub(super) const DAG_FORMS: &str = "`bits`, or a dag of bits, `(ascend ...)`, `(descend ...)`, \
    `(operand \"$name\", width)` and `(slice \"$name\", high, low)`";

/// The bits of a dag, lowest first.
#[derive(Default)]
pub(super) struct Flattened<'a> {
    pub(super) runs: Vec<BitRun<'a>>,
    pub(super) width: usize,
    /// Each field that has a C++ method, and that method.
    pub(super) methods: Vec<(&'a str, &'a str)>,
}

impl<'a> Flattened<'a> {
    /// `None` unless a value is a dag of the [forms](DAG_FORMS) that have a meaning.
    pub(super) fn of(value: Value<'a>) -> Option<Self> {
        let mut flattened = Self::default();
        flattened.add(value.as_dag()?.as_value(), 0)?;
        Some(flattened)
    }

    fn push(&mut self, run: BitRun<'a>) {
        if run.len > 0 {
            self.width += run.len;
            self.runs.push(run);
        }
    }

    /// Puts the bits of a value above those so far. `None` if it is malformed.
    fn add(&mut self, value: Value<'a>, depth: usize) -> Option<()> {
        if depth > DEEPEST || self.width > MOST_FLATTENED {
            return None;
        }
        let Some(dag) = value.as_dag() else {
            match value.as_bit_runs() {
                Some(runs) => runs.for_each(|run| self.push(run)),
                None => self.push(BitRun { kind: BitKind::Known(value.as_bit()?.into()), len: 1 }),
            }
            return Some(());
        };
        let mut arguments = dag.args().map(|(argument, _)| argument);
        let number = |argument: Option<Value<'_>>| {
            usize::try_from(argument?.as_int()?).ok().filter(|&number| number <= MOST_FLATTENED)
        };
        let operator = operator_of(dag)?.name();
        match operator {
            "ascend" => return arguments.try_for_each(|part| self.add(part, depth + 1)),
            "descend" => return arguments.rev().try_for_each(|part| self.add(part, depth + 1)),
            _ => {}
        }

        let field = arguments.next()?.as_str()?.strip_prefix('$')?;
        let indices = match operator {
            "operand" => 0..number(arguments.next())?,
            "slice" => {
                let (one, other) = (number(arguments.next())?, number(arguments.next())?);
                one.min(other)..one.max(other) + 1
            }
            _ => return None,
        };
        let kind = BitKind::Of { field, first: indices.start, is_falling: false };
        self.push(BitRun { kind, len: indices.len() });
        // What remains is `(encoder "name")` and `(decoder "name")`, where the name may be empty.
        for argument in arguments {
            let (method, _) = argument.as_dag()?.arg(0)?;
            self.methods.extend(Some((field, method.as_str()?)).filter(|(_, it)| !it.is_empty()));
        }
        Some(())
    }
}
