//! The text of one value.

use alloc::vec::Vec;
use std::io;

use crate::lang::{
    op::Op,
    store::{Store, TypeId, ValueId},
};

/// Takes what has been written so far out of the buffer.
pub(super) type Spill<'a> = &'a mut dyn FnMut(&mut Vec<u8>) -> io::Result<()>;

/// Writes into a buffer that it spills whenever it is full, even within a value.
pub(super) struct Printer<'a> {
    pub(super) store: &'a Store,
    pub(super) out: Vec<u8>,
    full: usize,
    levels_left: usize,
    spill: Spill<'a>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(store: &'a Store, full: usize, levels_left: usize, spill: Spill<'a>) -> Self {
        Self { store, out: Vec::new(), full, levels_left, spill }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, text: impl AsRef<[u8]>) {
        self.out.extend_from_slice(text.as_ref());
    }

    #[inline(always)]
    pub(super) fn text(&mut self, id: ValueId) {
        self.out.extend_from_slice(self.store.text_of(id));
    }

    pub(super) fn number(&mut self, number: i64) {
        if (0..10).contains(&number) {
            return self.out.push(b'0' + number as u8);
        } else if number < 0 {
            self.out.push(b'-');
        }
        let (mut digits, mut at, mut rest) = ([0; 20], 20, number.unsigned_abs());
        while rest > 0 {
            at -= 1;
            (digits[at], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        self.put(&digits[at..]);
    }

    #[inline(always)]
    pub(super) fn spill_if_full(&mut self) -> io::Result<()> {
        if self.out.len() > self.full { self.spill() } else { Ok(()) }
    }

    pub(super) fn spill(&mut self) -> io::Result<()> {
        (self.spill)(&mut self.out)
    }

    #[inline]
    pub(super) fn value(&mut self, id: ValueId) -> io::Result<()> {
        match id {
            ValueId::UNSET => self.out.push(b'?'),
            ValueId::ZERO_BIT => self.out.push(b'0'),
            ValueId::ONE_BIT => self.out.push(b'1'),
            _ => return self.other(id),
        }
        Ok(())
    }

    fn other(&mut self, id: ValueId) -> io::Result<()> {
        self.spill_if_full()?;
        let store = self.store;
        let node = store.node(id);
        match node.op {
            Op::Int => self.number(node.number()),
            Op::Str => {
                self.put("\"");
                self.text(id);
                self.put("\"");
            }
            Op::Code => {
                self.put("[{");
                self.text(id);
                self.put("}]");
            }
            Op::Def => self.unquoted(store.defs[node.start as usize].name)?,
            Op::Var => self.text(ValueId(node.start)),
            Op::Anonymous => {
                self.put("anonymous_");
                self.number(node.start.into());
            }
            Op::Failed => self.put("?"),
            _ if self.levels_left == 0 => return Err(io::ErrorKind::FileTooLarge.into()),
            op => {
                self.levels_left -= 1;
                self.compound(id, op, node.ty, store.operands_of(id))?;
                self.levels_left += 1;
            }
        }
        Ok(())
    }

    pub(super) fn unquoted(&mut self, id: ValueId) -> io::Result<()> {
        if !self.store.is_text(id) {
            return self.value(id);
        }
        self.text(id);
        Ok(())
    }

    /// Items between two brackets, with commas.
    #[inline(always)]
    pub(super) fn each<T>(
        &mut self,
        [open, comma, close]: [&str; 3],
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.put(open);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(comma);
            }
            print(self, item)?;
        }
        self.put(close);
        Ok(())
    }

    fn compound(
        &mut self,
        id: ValueId,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
    ) -> io::Result<()> {
        match (op, operands) {
            (Op::Bits, _) => {
                self.each(["{ ", ", ", " }"], operands.iter().rev().copied(), Self::value)
            }
            (Op::List, _) => self.each(["[", ", ", "]"], operands.iter().copied(), Self::value),
            (Op::Dag, _) => self.dag(id),
            (Op::BitOf, _) => self.each(["", "{", "}"], operands.iter().copied(), Self::value),
            (Op::Element | Op::Slice, _) => {
                self.each(["", "[", "]"], operands.iter().copied(), Self::value)
            }
            (Op::Span, _) => self.each(["", "...", ""], operands.iter().copied(), Self::value),
            (Op::Field, _) => self.each(["", ".", ""], operands.iter().copied(), Self::unquoted),
            (Op::Instance, [arguments @ .., names]) => self.instance(ty, arguments, *names),
            (Op::Cond, _) => {
                self.each(["!cond(", ", ", ")"], operands.chunks(2), |printer, arm| {
                    printer.each(["", ": ", ""], arm.iter().copied(), Self::value)
                })
            }
            _ => self.operator(op, ty, operands),
        }
    }

    fn dag(&mut self, id: ValueId) -> io::Result<()> {
        let Some(dag) = self.store.as_dag(id) else { return Ok(()) };
        let named = |printer: &mut Self, (&value, &name): (&ValueId, &ValueId)| {
            printer.value(value)?;
            if name != ValueId::UNSET {
                printer.put(":$");
                printer.text(name);
            }
            Ok(())
        };
        self.put("(");
        named(self, (&dag.operator, &dag.name))?;
        let open = if dag.arguments.is_empty() { "" } else { " " };
        self.each([open, ", ", ")"], dag.arguments.iter().zip(dag.names), named)
    }

    #[inline(never)]
    fn instance(&mut self, ty: TypeId, arguments: &[ValueId], names: ValueId) -> io::Result<()> {
        let names = self.store.as_list(names).unwrap_or_default();
        self.put(self.store.type_name(ty));
        self.each(["<", ", ", ">"], arguments.iter().enumerate(), |printer, (index, &argument)| {
            match names.get(index) {
                None | Some(&ValueId::UNSET) => printer.number(index as i64),
                Some(&name) => printer.value(name)?,
            }
            printer.put(": ");
            printer.value(argument)
        })
    }

    #[inline(never)]
    fn operator(&mut self, op: Op, ty: TypeId, mut operands: &[ValueId]) -> io::Result<()> {
        let store = self.store;
        self.put("!");
        self.put(op.name());
        let shown_type = match op {
            Op::Cast | Op::GetDagArg => Some(ty),
            Op::Instances => store.element_type(ty),
            Op::Isa | Op::Exists => {
                operands.split_off_last().map(|&wanted| TypeId(store.node(wanted).start))
            }
            _ => None,
        };
        if let Some(ty) = shown_type {
            self.put("<");
            self.put(store.type_name(ty));
            self.put(">");
        }
        self.each(
            ["(", ", ", ")"],
            operands.iter().enumerate(),
            |printer, (index, &operand)| match (op, index) {
                (Op::Foreach | Op::Filter, 0) | (Op::Foldl, 2 | 3) => printer.unquoted(operand),
                _ => printer.value(operand),
            },
        )
    }
}
