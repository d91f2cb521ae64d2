//! Turns a program into typed instructions in SSA form. This file has the statements and the
//! blocks, and `expr` the expressions.
//!
//! Each arm of a branch gets a block of its own, so no edge is critical, as regalloc2 requires.

mod expr;

use std::collections::{BTreeMap, BTreeSet};

use tdgen::{Block, FunctionBuf, Operand, TypedReg};

use crate::{
    language::{Program, Stmt, Var},
    x64::typed::{
        Instr, build,
        class::{NoSP, OnlyRAX, OnlyRDI, OnlyRDX, OnlyRSI},
    },
};

/// A virtual register that may be given any register but the stack pointer.
type Value = NoSP;

/// The function `extern "C" fn(memory: &mut Memory, a: i64, b: i64) -> i64`.
pub fn select(program: &Program) -> FunctionBuf {
    let mut function = FunctionBuf::new("program");
    function.set_ssa(true);
    let block = function.add_block();
    // Stating the entry's live-ins has the verifier follow the flags.
    function.set_live_ins(block, []);

    let memory: OnlyRDI = function.add_typed_reg();
    let a: OnlyRSI = function.add_typed_reg();
    let b: OnlyRDX = function.add_typed_reg();
    function.push(block, build::ENTRY(memory, a, b).into());

    let variables = BTreeMap::from([(Var(0), a.into()), (Var(1), b.into())]);
    let mut selector = Selector { function, block, memory: memory.into(), variables };
    selector.statements(&program.body);
    let result = selector.expr(&program.result);
    let result: OnlyRAX = selector.copy(result);
    selector.push(build::RET(result, &[]));
    selector.function
}

struct Selector {
    function: FunctionBuf,
    /// Where the next instruction goes.
    block: Block,
    memory: Value,
    /// What each variable holds at this point, unless that is still 0.
    variables: BTreeMap<Var, Value>,
}

impl Selector {
    fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            match statement {
                Stmt::Set(var, value) => {
                    let value = self.expr(value);
                    self.variables.insert(*var, value);
                }
                Stmt::Store { index, value } => {
                    let (at, value) = (self.address(index), self.expr(value));
                    self.push(build::STORE(at, value));
                }
                Stmt::If { condition, then, otherwise } => {
                    let changed = changed_by(statement);
                    let when = self.condition(condition);
                    let arms = self.branch(when);
                    let (join, on_entry) = (self.function.add_block(), self.variables.clone());
                    for (block, body) in arms.into_iter().zip([then, otherwise]) {
                        self.block = block;
                        self.statements(body);
                        self.jump_with_variables(join, &changed);
                        self.variables.clone_from(&on_entry);
                    }
                    self.enter_with_variables(join, &changed);
                }
                Stmt::While { condition, body } => {
                    let (head, changed) = (self.function.add_block(), changed_by(statement));
                    self.jump_with_variables(head, &changed);
                    self.enter_with_variables(head, &changed);
                    let when = self.condition(condition);
                    let ([repeat, exit], at_head) = (self.branch(when), self.variables.clone());
                    self.block = repeat;
                    self.statements(body);
                    self.jump_with_variables(head, &changed);
                    (self.block, self.variables) = (exit, at_head);
                }
            }
        }
    }

    /// Ends the block with a test of the flags. Returns the blocks for true and for false.
    fn branch(&mut self, when: i64) -> [Block; 2] {
        let [taken, not_taken] = [(); 2].map(|()| self.function.add_block());
        self.push(build::JCC(when, taken, &[]));
        self.function.add_successor(self.block, taken);
        self.jump(not_taken, &[]);
        [taken, not_taken]
    }

    fn jump(&mut self, to: Block, arguments: &[Value]) {
        let arguments: Vec<_> = arguments.iter().map(|&it| Operand::branch_arg(to, it)).collect();
        self.push(build::JMP(to, &arguments));
        self.function.add_successor(self.block, to);
    }

    fn jump_with_variables(&mut self, to: Block, variables: &BTreeSet<Var>) {
        let arguments: Vec<_> = variables.iter().map(|&var| self.expr(&var.into())).collect();
        self.jump(to, &arguments);
    }

    fn enter_with_variables(&mut self, block: Block, variables: &BTreeSet<Var>) {
        self.block = block;
        for &var in variables {
            let value = self.parameter();
            self.variables.insert(var, value);
        }
    }

    fn parameter(&mut self) -> Value {
        let value: Value = self.function.add_typed_reg();
        self.function.add_param(self.block, value);
        value
    }

    /// Adds an instruction whose result is a new register, of the class that the caller wants.
    fn define<R: TypedReg>(&mut self, instr: impl FnOnce(R) -> Instr) -> R {
        let result = self.function.add_typed_reg();
        self.push(instr(result));
        result
    }

    /// The way into a class of one register.
    fn copy<R: TypedReg>(&mut self, value: Value) -> R {
        self.define(|copy| build::COPY(Operand::reg(copy), value))
    }

    fn push(&mut self, instr: Instr) {
        self.function.push(self.block, instr.into());
    }
}

/// The variables that a statement may set. Where paths join, they become parameters.
fn changed_by(statement: &Stmt) -> BTreeSet<Var> {
    match statement {
        Stmt::Set(var, _) => BTreeSet::from([*var]),
        Stmt::Store { .. } => BTreeSet::new(),
        Stmt::If { then, otherwise, .. } => {
            then.iter().chain(otherwise).flat_map(changed_by).collect()
        }
        Stmt::While { body, .. } => body.iter().flat_map(changed_by).collect(),
    }
}
