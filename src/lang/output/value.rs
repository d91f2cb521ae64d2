//! The text of one value (class-unresolved-printing.td, class-unresolved-operators.td).

use std::io;

use super::printer::{Next, Printer, plain_bits};
use crate::lang::{
    op::Op,
    store::{DagParts, Node, ValueId},
};

impl Printer<'_> {
    #[inline]
    pub(super) fn value(&mut self, id: ValueId) -> io::Result<()> {
        match self.part(id)? {
            Next::Child(compound) => self.compound(compound),
            _ => self.flush_if_full(),
        }
    }

    fn compound(&mut self, id: ValueId) -> io::Result<()> {
        self.walk(id, Self::advance)
    }

    /// Writes a value at once, unless it has parts to walk.
    #[inline(always)]
    fn part(&mut self, id: ValueId) -> io::Result<Next> {
        match id {
            ValueId::UNSET | ValueId::ZERO_BIT | ValueId::ONE_BIT => {
                self.out.push(plain_bit(id));
                Ok(Next::Sibling)
            }
            _ => self.other_part(id),
        }
    }

    fn other_part(&mut self, id: ValueId) -> io::Result<Next> {
        let store = self.store;
        let node = store.node(id);
        match node.op {
            Op::Int => self.number(node.number())?,
            Op::Str => self.quoted("\"", id, "\""),
            Op::Code => self.quoted("[{", id, "}]"),
            Op::Var => self.text(node.variable_name()),
            Op::Def if store.is_text(store.def(node.def_id()).name) => {
                self.text(store.def(node.def_id()).name);
            }
            Op::Anonymous => {
                self.put("anonymous_");
                self.number(node.anonymous_number().into())?;
            }
            Op::Failed => self.put("?"),
            Op::Bits => {
                let Some(bits) = plain_bits(store, id) else { return Ok(Next::Child(id)) };
                self.each(["{ ", ", ", " }"], bits.iter().rev(), |printer, &bit| {
                    printer.out.push(plain_bit(bit));
                    Ok(())
                })?;
            }
            _ => return Ok(Next::Child(id)),
        }
        Ok(Next::Sibling)
    }

    /// Nothing is escaped (string-escapes.td).
    #[inline(always)]
    fn quoted(&mut self, open: &str, text: ValueId, close: &str) {
        self.put(open);
        self.text(text);
        self.put(close);
    }

    /// A string that is a name, and so has no quotes.
    fn name_part(&mut self, name: ValueId) -> Next {
        self.text(name);
        Next::Sibling
    }

    /// Writes a value as far as its part at `index`.
    #[inline(always)]
    fn advance(&mut self, id: ValueId, index: usize) -> io::Result<Next> {
        let store = self.store;
        let node = store.node(id);
        let count = node.len();
        let has_part = match node.op {
            // A def whose name is still an expression.
            Op::Def if index == 0 => return self.part(store.def(node.def_id()).name),
            Op::Def => false,
            Op::Dag => {
                let Some(dag) = store.as_dag(id) else { return Ok(Next::Parent) };
                return self.advance_dag(dag, index);
            }
            Op::Instance => return self.advance_instance(node, index),
            Op::Bits => self.punctuate(["{ ", ", ", " }"], index, count),
            Op::List => self.punctuate(["[", ", ", "]"], index, count),
            Op::BitOf => self.punctuate(["", "{", "}"], index, count),
            Op::Element | Op::Slice => self.punctuate(["", "[", "]"], index, count),
            Op::IndexRange => self.punctuate(["", "...", ""], index, count),
            Op::ArmAsInt => self.punctuate(["!cast<int>(", "", ")"], index, count),
            Op::Field => self.punctuate(["", ".", ""], index, count),
            Op::Cond if index % 2 == 1 => self.punctuate(["", ": ", ""], index, count),
            Op::Cond => self.punctuate(["!cond(", ", ", ")"], index, count),
            _ => return self.advance_operator(node, index),
        };
        match node.op {
            _ if !has_part => Ok(Next::Parent),
            Op::Bits => self.part(store.operand(node, count - 1 - index)),
            Op::Field if index == 1 => Ok(self.name_part(store.operand(node, index))),
            _ => self.part(store.operand(node, index)),
        }
    }

    /// The parts are the operator, and then the arguments. The `:$name` of each follows it.
    fn advance_dag(&mut self, dag: DagParts<'_>, index: usize) -> io::Result<Next> {
        if index == 0 {
            self.put("(");
            return self.part(dag.operator);
        }
        let previous_name = if index == 1 { dag.name } else { dag.names[index - 2] };
        if previous_name != ValueId::UNSET {
            self.quoted(":$", previous_name, "");
        }
        let Some(&argument) = dag.arguments.get(index - 1) else {
            self.put(")");
            return Ok(Next::Parent);
        };
        if index > 1 {
            self.put(",");
        }
        self.put(" ");
        self.part(argument)
    }

    /// `Class<0: positional, "Class:name": named>`.
    #[inline(never)]
    fn advance_instance(&mut self, node: &Node, index: usize) -> io::Result<Next> {
        let (store, count) = (self.store, node.len() - 1);
        if index == 0 {
            self.put(store.type_name(node.ty));
        }
        if !self.punctuate(["<", ", ", ">"], index, count) {
            return Ok(Next::Parent);
        }
        let names = store.as_list(store.operand(node, count)).unwrap_or_default();
        match names.get(index) {
            None | Some(&ValueId::UNSET) => self.number(index as i64)?,
            Some(&name) => self.quoted("\"", name, "\""),
        }
        self.put(": ");
        self.part(store.operand(node, index))
    }

    /// `!name<type>(operands)`.
    #[inline(never)]
    fn advance_operator(&mut self, node: &Node, index: usize) -> io::Result<Next> {
        let (store, mut count) = (self.store, node.len());
        // `!getdagop` loses its written type, as it does in llvm-tblgen.
        let written_type = match node.op {
            Op::Cast | Op::GetDagArg => Some(node.ty),
            Op::Instances => store.element_type(node.ty),
            Op::Isa | Op::Exists => {
                count -= 1;
                Some(store.operand_type(store.operand(node, count)))
            }
            _ => None,
        };
        if index == 0 {
            self.put("!");
            self.put(node.op.name());
            if let Some(ty) = written_type {
                self.put("<");
                self.put(store.type_name(ty));
                self.put(">");
            }
        }
        if !self.punctuate(["(", ", ", ")"], index, count) {
            Ok(Next::Parent)
        } else if node.op.bound_names().contains(&index) {
            Ok(self.name_part(store.operand(node, index)))
        } else {
            self.part(store.operand(node, index))
        }
    }
}

#[inline(always)]
fn plain_bit(bit: ValueId) -> u8 {
    match bit {
        ValueId::ZERO_BIT => b'0',
        ValueId::ONE_BIT => b'1',
        _ => b'?',
    }
}
