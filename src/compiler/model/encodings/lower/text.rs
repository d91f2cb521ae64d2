//! The pieces of an instruction's text: its `AsmString`, with each operand spelt out as its facts say.

use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;

use super::Lowerer;
use crate::{
    compiler::model::encodings::{
        Coding, CodingId, Form, Group, Statement, StatementId, Variant,
        facts::Style,
        slots::slots_named,
        template::{self, FormatPiece, Token},
    },
    desc::encodings::{
        low_bits,
        rows::{NamesRow, PieceRow, StyleRow, style},
        table::{List, Ref},
        text::{Piece, first_word},
    },
    util::hash::HashMap,
};

/// A piece counts those that follow it in a byte.
const MOST_PIECES: usize = 255;

/// By the statement with the names, and the codings of the slots that they are for.
pub(super) type NamesCache = HashMap<(StatementId, Vec<CodingId>), Ref<NamesRow>>;

pub(super) struct Lowered {
    /// Empty if the instruction has no text.
    pub(super) pieces: List<PieceRow>,
    /// The word with which it starts, in lower case, unless it has no text.
    pub(super) mnemonic: Option<String>,
    pub(super) needs_hook: bool,
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn text(&mut self, variant: &Variant<'a>, form: &Form<'a>) -> Lowered {
        let tokens =
            template::parse(form.instr.asm_string(), variant.asm_variant).unwrap_or_default();
        let mut speller = Speller { lowerer: self, variant, form };
        let pieces = speller.instruction(&tokens).filter(|pieces| pieces.len() <= MOST_PIECES);
        let pieces = pieces.unwrap_or_default();
        let mnemonic = match tokens.first() {
            _ if pieces.is_empty() => None,
            Some(Token::Text(text)) => {
                Some(first_word(text.trim_ascii_start()).to_ascii_lowercase())
            }
            _ => Some(String::new()),
        };
        let needs_hook =
            pieces.iter().any(|it| matches!(it, Piece::Hook { .. } | Piece::Unknown { .. }));
        let rows: Vec<_> = pieces.into_iter().map(Piece::pack).collect();
        Lowered { pieces: self.writer.list(&rows), mnemonic, needs_hook }
    }
}

struct Speller<'a, 'r, 's> {
    lowerer: &'s mut Lowerer<'a, 'r>,
    variant: &'s Variant<'a>,
    form: &'s Form<'a>,
}

impl<'a, 'r> Speller<'a, 'r, '_> {
    /// `None` if the text names what is no operand.
    fn instruction(&mut self, tokens: &[Token]) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        for token in tokens {
            match token {
                Token::Text(text) if tokens.len() == 1 && text.trim_ascii().is_empty() => {}
                Token::Text(text) => pieces.extend(self.literal(text)),
                Token::Operand(name) => {
                    let slots = slots_named(self.form.instr, name)?;
                    pieces.extend(match self.form.groups.iter().find(|it| it.slots == slots) {
                        Some(group) if slots.len() > 1 => self.compound(group)?,
                        _ => self.simple(slots.start)?,
                    });
                }
            }
        }
        Some(pieces)
    }

    fn compound(&mut self, group: &Group) -> Option<Vec<Piece>> {
        let (statement, slots) = (self.statement(group.statement), group.slots.clone());
        let mut pieces = Vec::new();
        if group.has_unknown_printer {
            pieces.push(Piece::Unknown { slot: slots.start.try_into().ok()? });
        } else if let Some(format) = &statement.format {
            for &piece in format.iter() {
                match piece {
                    FormatPiece::Text(text) => pieces.extend(self.literal(text)),
                    FormatPiece::Part(at) => pieces.extend(self.simple(slots.clone().nth(at)?)?),
                }
            }
        } else {
            for slot in slots.clone() {
                pieces.extend(self.literal(if slot > slots.start { ", " } else { "" }));
                pieces.extend(self.simple(slot)?);
            }
        }
        let pieces = self.with_names(group.statement, slots.clone(), pieces)?;
        self.with_hook(statement, slots, pieces)
    }

    fn simple(&mut self, index: usize) -> Option<Vec<Piece>> {
        let slot = &self.form.slots[index];
        let statement = self.statement(slot.statement);
        let plain = self.plain(index)?;
        let mut pieces = vec![plain];
        if !matches!(plain, Piece::Unknown { .. }) {
            let inner = self.with_names(slot.statement, index..index + 1, pieces)?;
            pieces = Vec::new();
            for &piece in statement.format.as_deref().unwrap_or(&[FormatPiece::Part(0)]) {
                match piece {
                    FormatPiece::Text(text) => pieces.extend(self.literal(text)),
                    FormatPiece::Part(_) => pieces.extend(&inner),
                }
            }
        }
        self.with_hook(statement, index..index + 1, pieces)
    }

    /// A slot as a register or a number.
    fn plain(&mut self, index: usize) -> Option<Piece> {
        let (own, slot) = (&self.form.slots[index], u8::try_from(index).ok()?);
        let (statement, operand) = (self.statement(own.statement), self.form.instr.operand(index)?);
        let is_register = match self.lowerer.model.codings[own.coding] {
            _ if own.has_unknown_printer || self.form.obstacle.is_some() => None,
            Coding::Unknown(_) => None,
            Coding::Registers(_) => Some(true),
            Coding::Formula { .. } | Coding::Values(_) => Some(false),
            Coding::Hook(_) | Coding::HookPart => {
                Some(operand.reg_class().is_some() || operand.pointer_kind().is_some())
            }
        };
        let Some(is_register) = is_register else { return Some(Piece::Unknown { slot }) };

        let (variant, writer) = (self.variant, &mut self.lowerer.writer);
        let usual = if is_register { variant.register_prefix } else { variant.immediate_prefix };
        let prefix = writer.text(statement.prefix.unwrap_or(usual));
        if is_register && statement.style.is_none() {
            return Some(Piece::Register { slot, prefix });
        }
        let style = writer.row(StyleRow {
            flags: match statement.style {
                None | Some(Style::Decimal) => 0,
                Some(Style::Signed) => style::PLUS,
                Some(Style::Hex) => style::HEX,
            },
            prefix,
            scale: statement.text_scale.unwrap_or(1),
            bias: statement.text_bias.unwrap_or(0),
        });
        Some(if is_register { Piece::Field { slot, style } } else { Piece::Number { slot, style } })
    }

    /// Puts a statement's `Names`, if it has any, before the pieces that serve for other values.
    fn with_names(
        &mut self,
        id: StatementId,
        slots: Range<usize>,
        mut fallback: Vec<Piece>,
    ) -> Option<Vec<Piece>> {
        if self.statement(id).names.is_none() || self.form.obstacle.is_some() {
            return Some(fallback);
        }
        let codings = self.form.slots[slots.clone()].iter().map(|slot| slot.coding).collect();
        let key = (id, codings);
        let names = match self.lowerer.names.get(&key) {
            Some(&known) => known,
            None => self.names(self.statement(id), &key.1)?,
        };
        self.lowerer.names.insert(key, names);
        let (slot, count) = (slots.start.try_into().ok()?, fallback.len().try_into().ok()?);
        fallback.insert(0, Piece::Names { slot, names, fallback: count });
        Some(fallback)
    }

    /// `None` for parts that no `Bits` join into one number.
    fn names(&mut self, statement: &Statement<'a>, codings: &[CodingId]) -> Option<Ref<NamesRow>> {
        let parts: Vec<Range<usize>> = match (&statement.bits, codings) {
            (_, [_]) => core::iter::once(0..64).collect(),
            (bits, _) => bits.as_ref().filter(|it| it.iter().all(|part| part.end <= 64))?.to_vec(),
        };
        let model = self.lowerer.model;
        let codings = codings.iter().map(|&coding| &model.codings[coding]);
        let is_legal = |number: u32| {
            let mut rest = u128::from(number);
            let has_parts = parts.iter().zip(codings.clone()).all(|(part, coding)| {
                let mask = low_bits(part.len());
                rest &= !(mask << part.start);
                coding.takes_field((u128::from(number) >> part.start & mask) as u64) == Some(true)
            });
            has_parts && rest == 0
        };

        let mut names = Vec::new();
        for (number, name) in (0..).zip(statement.names.as_deref()?) {
            if let Some(name) = name.filter(|_| is_legal(number)) {
                names.push((number, self.lowerer.writer.text(&with_single_blanks(name))));
            }
        }
        let legal =
            codings.clone().try_fold(1_usize, |all, it| all.checked_mul(it.count_fields()?));
        let parts: Vec<_> =
            parts.iter().map(|part| (part.start as u32, part.len() as u32)).collect();
        let writer = &mut self.lowerer.writer;
        let is_complete = legal == Some(names.len());
        let row = NamesRow { parts: writer.list(&parts), names: writer.list(&names), is_complete };
        Some(writer.row(row))
    }

    /// Puts a statement's hook, if it has one, before the pieces that serve if that does not print.
    fn with_hook(
        &mut self,
        statement: &Statement<'a>,
        slots: Range<usize>,
        mut fallback: Vec<Piece>,
    ) -> Option<Vec<Piece>> {
        let Some(name) = statement.hook() else { return Some(fallback) };
        if let [Piece::Unknown { .. }] = fallback[..] {
            fallback.clear();
        }
        let hook = Piece::Hook {
            slot: slots.start.try_into().ok()?,
            count: slots.len().try_into().ok()?,
            hook: self.lowerer.hook(name),
            fallback: fallback.len().try_into().ok()?,
        };
        fallback.insert(0, hook);
        Some(fallback)
    }

    fn literal(&mut self, text: &str) -> Option<Piece> {
        let piece = || Piece::Literal(self.lowerer.writer.text(&with_single_blanks(text)));
        (!text.is_empty()).then(piece)
    }

    fn statement(&self, id: StatementId) -> &'r Statement<'a> {
        &self.lowerer.model.statements[id]
    }
}

/// Replaces each run of blanks by one space.
fn with_single_blanks(text: &str) -> String {
    let mut single = String::with_capacity(text.len());
    for character in text.chars() {
        if !character.is_ascii_whitespace() {
            single.push(character);
        } else if !single.ends_with(' ') {
            single.push(' ');
        }
    }
    single
}
