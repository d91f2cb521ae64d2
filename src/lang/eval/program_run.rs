//! Running a [compiled](super::program) body.
//!
//! A run gives up at the first value that is not closed, and the binder is then resolved in stages.
//! Any records that the run has made are those that the stages make first, and are found again.

use alloc::sync::Arc;

use super::{
    EvalResult, Evaluator, Owner, Raised,
    program::{Expr, Loop, MOST_VARIABLES, Program},
    resolver::Resolver,
};
use crate::{
    lang::{
        op::Op,
        store::{TypeId, ValueId},
    },
    util::hash::HashMap,
};

/// By the body and the first and last name that its binder binds.
pub(super) type Programs = HashMap<(ValueId, ValueId, ValueId), Compiled>;

pub(super) enum Compiled {
    /// Many bodies are made by one substitution and run once, and would not repay compiling.
    NotYet,
    Refused,
    Program(Arc<Program>),
}

/// Why a run has no result. It is as wide as a value: unoptimised code would write a result's
/// narrow tag and read the whole back at once, which stalls the processor.
#[repr(u32)]
enum Stop {
    GaveUp,
    Failed,
}

impl From<Raised> for Stop {
    fn from(Raised: Raised) -> Self {
        Self::Failed
    }
}

struct Frame {
    variables: [ValueId; MOST_VARIABLES],
    /// Where the values of the invariants start on the evaluator's stack.
    invariants: usize,
    owner: Owner,
    steps_for_item: u64,
}

impl Evaluator {
    /// The value of a binder whose other `operands` are resolved, if a program can find it.
    pub(super) fn run_compiled(
        &mut self,
        (op, ty): (Op, TypeId),
        operands: &[ValueId],
        body: ValueId,
        resolver: &Resolver,
    ) -> EvalResult<Option<ValueId>> {
        let (start, list) = (operands[0], operands[1]);
        // In an arm of `!cond`, a failure becomes a value, which only the stages can hold.
        if start.is_open() || list.is_open() || op == Op::Sort || self.reporter.is_deferring {
            return Ok(None);
        }
        let names = &operands[op.bound_names()];
        let Some(program) = self.program(op, body, names) else { return Ok(None) };
        let base = self.stack.len();
        let are_closed = self.within_body(body, names, resolver, |this, inner| {
            for &invariant in &program.invariants {
                let value = this.resolve(invariant, inner)?;
                if value.is_open() {
                    return Ok(false);
                }
                this.stack.push(value);
            }
            Ok(true)
        })?;
        let (variables, steps_for_item) = ([start; MOST_VARIABLES], 2 * program.size);
        let frame =
            &mut Frame { variables, invariants: base, owner: resolver.owner, steps_for_item };
        let outcome = match are_closed {
            true => self.run_items((op, ty), list, 0, &program.body, frame),
            false => Err(Stop::GaveUp),
        };
        self.stack.truncate(base);
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Stop::GaveUp) => Ok(None),
            Err(Stop::Failed) => Err(Raised),
        }
    }

    fn program(&mut self, op: Op, body: ValueId, names: &[ValueId]) -> Option<Arc<Program>> {
        /// About what an entry and its program take.
        const BYTES_FOR_PART: usize = 64;
        let key = (body, names[0], names[names.len() - 1]);
        let (compiled, parts) = match self.programs.get(&key) {
            Some(Compiled::Program(program)) => return Some(Arc::clone(program)),
            Some(Compiled::Refused) => return None,
            Some(Compiled::NotYet) => match Program::compile(&self.store, body, names) {
                // A body that depends on the item alone does better to recall its results.
                Some(program) if !program.invariants.is_empty() || op == Op::Foldl => {
                    let size = program.size;
                    (Compiled::Program(Arc::new(program)), size)
                }
                _ => (Compiled::Refused, 0),
            },
            None => (Compiled::NotYet, 1),
        };
        self.store.loose_bytes += parts as usize * BYTES_FOR_PART;
        self.programs.insert(key, compiled);
        None
    }

    /// Runs a body for each item. The start of a `!foldl` is in the frame, as its first variable.
    #[inline(never)]
    fn run_items(
        &mut self,
        (op, ty): (Op, TypeId),
        list: ValueId,
        variable: usize,
        body: &Expr,
        frame: &mut Frame,
    ) -> Result<ValueId, Stop> {
        let (items, base) = (*self.store.node(list), self.stack.len());
        if items.op != Op::List || op != Op::Foldl && self.store.element_type(ty).is_none() {
            return Err(Stop::GaveUp);
        }
        for index in 0..items.len() {
            self.spend(frame.steps_for_item)?;
            let item = self.store.operand(&items, index);
            frame.variables[variable + usize::from(matches!(op, Op::Foldl))] = item;
            let result = self.run(body, frame)?;
            match op {
                Op::Foldl => frame.variables[variable] = result,
                Op::Foreach => self.stack.push(result),
                _ if self.number(result)? != 0 => self.stack.push(item),
                _ => {}
            }
        }
        if op == Op::Foldl {
            return Ok(frame.variables[variable]);
        }
        Ok(self.pop_compound(Op::List, ty, base))
    }

    #[inline(always)]
    fn run(&mut self, expr: &Expr, frame: &mut Frame) -> Result<ValueId, Stop> {
        match *expr {
            Expr::Closed(value) => Ok(value),
            Expr::Variable(position) => Ok(frame.variables[position]),
            Expr::Invariant(position) => Ok(self.stack.as_slice()[frame.invariants + position]),
            _ => self.run_compound(expr, frame),
        }
    }

    fn run_compound(&mut self, expr: &Expr, frame: &mut Frame) -> Result<ValueId, Stop> {
        let value = match expr {
            Expr::Closed(_) | Expr::Variable(_) | Expr::Invariant(_) => {
                return self.run(expr, frame);
            }
            Expr::Field(record, name) => {
                let record = self.run(record, frame)?;
                self.closed_field(record, *name, frame.owner)
            }
            Expr::Isa(value, wanted) => {
                let value = self.run(value, frame)?;
                let answer = self.fold_isa(value, *wanted);
                self.as_int(answer)
            }
            Expr::If(parts) => {
                let [test, yes, no] = &**parts;
                let test = self.run(test, frame)?;
                return self.run(if self.number(test)? != 0 { yes } else { no }, frame);
            }
            &Expr::Binary(op, ty, ref parts) => {
                let left = self.run(&parts[0], frame)?;
                if let Some(result) = self.short_circuit(op, left) {
                    return Ok(result);
                }
                let right = self.run(&parts[1], frame)?;
                self.fold_binary(op, ty, [left, right], frame.owner)?
            }
            &Expr::Operator(op, ty, ref parts) => {
                let (mut operands, parts) = ([ValueId::UNSET; 3], parts.as_slice());
                for index in 0..parts.len() {
                    operands[index] = self.run(&parts[index], frame)?;
                }
                self.fold(op, ty, &operands[..parts.len()], frame.owner, false)?
            }
            Expr::Literal(written, parts) => Some(self.run_literal(*written, parts, frame)?),
            Expr::Loop(inner) => {
                let Loop { op, ty, ref start, ref list, variable, ref body } = **inner;
                let start = match start {
                    Some(start) => self.run(start, frame)?,
                    None => ValueId::UNSET,
                };
                let list = self.run(list, frame)?;
                frame.variables[variable] = start;
                return self.run_items((op, ty), list, variable, body, frame);
            }
        };
        match value {
            Some(value) if !value.is_open() => Ok(value),
            _ => Err(Stop::GaveUp),
        }
    }

    #[inline(never)]
    fn run_literal(
        &mut self,
        written: ValueId,
        parts: &[Expr],
        frame: &mut Frame,
    ) -> Result<ValueId, Stop> {
        let (node, base) = (*self.store.node(written), self.stack.len());
        for part in parts {
            let value = self.run(part, frame)?;
            self.stack.push(value);
        }
        let value = self.pop_compound(node.op, node.ty, base);
        if node.op == Op::List { Ok(value) } else { Ok(self.known_instance(value, written)?) }
    }

    #[inline(always)]
    fn number(&self, value: ValueId) -> Result<i64, Stop> {
        match self.store.to_number(value) {
            Some(number) => Ok(number),
            None => Err(Stop::GaveUp),
        }
    }
}
