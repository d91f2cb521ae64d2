//! The pieces of an instruction's text: its `AsmString`, with each operand spelt out as its facts say.

use alloc::{string::String, vec, vec::Vec};
use core::{mem::take, ops::Range};

use super::Lowerer;
use crate::{
    compiler::model::encodings::{
        Coding, CodingId, Form, Group, Statement, StatementId, Variant,
        facts::Style,
        formats::FormatId,
        slots::slots_named,
        template::{FormatPiece, Template, Token},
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

/// By the statement with the names, the codings of the slots that they are for, and their comma.
pub(super) type NamesCache = HashMap<(StatementId, Vec<CodingId>, &'static str), Ref<NamesRow>>;

/// The pieces after a mnemonic: by the format, whether there is an obstacle, and their tokens.
pub(super) type TailCache = HashMap<(FormatId, bool, Template), Option<Vec<Piece>>>;

pub(super) struct Lowered {
    /// Empty if the instruction has no text.
    pub(super) pieces: List<PieceRow>,
    /// The word with which it starts, in lower case, unless it has no text.
    pub(super) mnemonic: Option<String>,
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn text(&mut self, variant: &Variant<'a>, form: &Form<'a>) -> Lowered {
        let template =
            Template::parse(form.instr.asm_string(), variant.asm_variant).unwrap_or_default();
        let mnemonic = match template.tokens().next() {
            Some(Token::Text(text)) => first_word(text.trim_ascii_start()).to_ascii_lowercase(),
            _ => String::new(),
        };
        let mut speller = Speller { lowerer: self, variant, form };
        let pieces = speller.instruction(template).filter(|pieces| pieces.len() <= MOST_PIECES);
        let pieces = pieces.unwrap_or_default();
        let mnemonic = Some(mnemonic).filter(|_| !pieces.is_empty());
        let rows: Vec<_> = pieces.into_iter().map(Piece::pack).collect();
        Lowered { pieces: self.writer.list(&rows), mnemonic }
    }
}

struct Speller<'a, 'r, 's> {
    lowerer: &'s mut Lowerer<'a, 'r>,
    variant: &'s Variant<'a>,
    form: &'s Form<'a>,
}

/// What an `AsmString` or a `Format` consists of.
enum Part<'t> {
    Text(&'t str),
    Slots(Range<usize>),
}

impl<'a, 'r, 's> Speller<'a, 'r, 's> {
    /// `None` if the text names what is no operand.
    fn instruction(&mut self, mut template: Template) -> Option<Vec<Piece>> {
        let (first, count) = (template.tokens().next(), template.tokens().len());
        let head = match first {
            Some(Token::Text(text)) if count == 1 && text.trim_ascii().is_empty() => return None,
            // A comma at its end may belong to the next operand.
            Some(Token::Text(text)) if !text.trim_ascii_end().ends_with(',') => self.literal(text),
            _ => return self.spell(&template),
        };
        template.remove_first();
        let key = (self.form.format.id, self.form.obstacle.is_some(), template);
        let with_head =
            |tail: &Option<Vec<Piece>>| Some([head.as_slice(), tail.as_ref()?].concat());
        if let Some(tail) = self.lowerer.tails.get(&key) {
            return with_head(tail);
        }
        let tail = self.spell(&key.2);
        with_head(self.lowerer.tails.entry(key).or_insert(tail))
    }

    fn spell(&mut self, template: &Template) -> Option<Vec<Piece>> {
        let parts = template.tokens().map(|token| match token {
            Token::Text(text) => Some(Part::Text(text)),
            Token::Operand(name) => slots_named(self.form.instr, name).map(Part::Slots),
        });
        self.sequence(&parts.collect::<Option<Vec<_>>>()?)
    }

    fn sequence(&mut self, parts: &[Part<'_>]) -> Option<Vec<Piece>> {
        let (mut pieces, mut has_comma) = (Vec::new(), false);
        for (position, part) in parts.iter().enumerate() {
            match part {
                Part::Text(text) => {
                    // The comma before an operand that may print as nothing belongs to that operand.
                    let next_may_vanish = matches!(parts.get(position + 1), Some(Part::Slots(next)) if self.may_vanish(next));
                    let shortened =
                        text.trim_ascii_end().strip_suffix(',').filter(|_| next_may_vanish);
                    pieces.extend(self.literal(shortened.unwrap_or(text)));
                    has_comma = shortened.is_some();
                }
                Part::Slots(slots) => {
                    let comma = if take(&mut has_comma) { ", " } else { "" };
                    pieces.extend(match self.group(slots) {
                        Some(group) => self.compound(group, comma)?,
                        None => self.simple(slots.start, comma)?,
                    });
                }
            }
        }
        Some(pieces)
    }

    /// The operand that has just these slots, if they are several.
    fn group(&self, slots: &Range<usize>) -> Option<&'s Group> {
        self.form.format.groups.iter().find(|group| group.slots == *slots && slots.len() > 1)
    }

    /// Whether one of the names of some slots is empty, with nothing around it.
    fn may_vanish(&self, slots: &Range<usize>) -> bool {
        let group = self.group(slots);
        let statement = self.statement(
            group.map_or(self.form.format.slots[slots.start].statement, |it| it.statement),
        );
        let is_bare = statement.hook().is_none() && (group.is_some() || statement.format.is_none());
        is_bare && statement.names.as_ref().is_some_and(|names| names.contains(&Some("")))
    }

    /// `comma` stands before the operand, unless that prints as nothing.
    fn compound(&mut self, group: &Group, comma: &'static str) -> Option<Vec<Piece>> {
        let (statement, slots) = (self.statement(group.statement), group.slots.clone());
        let one = |slot: usize| Part::Slots(slot..slot + 1);
        let pieces = if group.has_unknown_printer || statement.style == Some(Style::OnlyNames) {
            vec![Piece::Unknown { slot: slots.start.try_into().ok()? }]
        } else if let Some(format) = &statement.format {
            let parts = format.iter().map(|&piece| match piece {
                FormatPiece::Text(text) => Some(Part::Text(text)),
                FormatPiece::Part(position) => slots.clone().nth(position).map(one),
            });
            self.sequence(&parts.collect::<Option<Vec<_>>>()?)?
        } else {
            let parts = slots.clone().flat_map(|slot| [Part::Text(", "), one(slot)]);
            self.sequence(&parts.skip(1).collect::<Vec<_>>())?
        };
        let pieces = self.with_names(group.statement, slots.clone(), comma, pieces)?;
        self.with_hook(statement, slots, pieces)
    }

    fn simple(&mut self, index: usize, comma: &'static str) -> Option<Vec<Piece>> {
        let id = self.form.format.slots[index].statement;
        let (statement, plain) = (self.statement(id), vec![self.plain(index)?]);
        let mut pieces = self.with_names(id, index..index + 1, comma, plain)?;
        if let Some(format) = &statement.format
            && !matches!(pieces[..], [Piece::Unknown { .. }])
        {
            let inner = take(&mut pieces);
            for &piece in format.iter() {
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
        let (own, slot) = (&self.form.format.slots[index], u8::try_from(index).ok()?);
        let (statement, operand) = (self.statement(own.statement), self.form.instr.operand(index)?);
        let is_register = match self.lowerer.model.codings[own.coding] {
            _ if own.has_unknown_printer || self.form.obstacle.is_some() => None,
            _ if statement.style == Some(Style::OnlyNames) => None,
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
                None | Some(Style::Decimal | Style::OnlyNames) => 0,
                Some(Style::Signed) => style::PLUS,
                Some(Style::Hex) => style::HEX,
                Some(Style::UnsignedHex) => style::HEX | style::UNSIGNED,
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
        comma: &'static str,
        mut fallback: Vec<Piece>,
    ) -> Option<Vec<Piece>> {
        fallback.splice(..0, self.literal(comma));
        if self.statement(id).names.is_none() || self.form.obstacle.is_some() {
            return Some(fallback);
        }
        let codings =
            self.form.format.slots[slots.clone()].iter().map(|slot| slot.coding).collect();
        let key = (id, codings, comma);
        let names = match self.lowerer.names.get(&key) {
            Some(&known) => known,
            None => self.names(self.statement(id), &key.1, comma)?,
        };
        self.lowerer.names.insert(key, names);
        let (slot, count) = (slots.start.try_into().ok()?, fallback.len().try_into().ok()?);
        fallback.insert(0, Piece::Names { slot, names, fallback: count });
        Some(fallback)
    }

    /// `None` for parts that no `Bits` join into one number.
    fn names(
        &mut self,
        statement: &Statement<'a>,
        codings: &[CodingId],
        comma: &str,
    ) -> Option<Ref<NamesRow>> {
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
                let comma = if name.is_empty() { "" } else { comma };
                names.push((number, self.lowerer.writer.text(&with_single_blanks(&[comma, name]))));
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
        let piece = || Piece::Literal(self.lowerer.writer.text(&with_single_blanks(&[text])));
        (!text.is_empty()).then(piece)
    }

    fn statement(&self, id: StatementId) -> &'r Statement<'a> {
        &self.lowerer.model.statements[id]
    }
}

/// Joins some texts, with one space for each run of blanks.
fn with_single_blanks(texts: &[&str]) -> String {
    let mut single = String::with_capacity(texts.iter().map(|text| text.len()).sum());
    for character in texts.iter().flat_map(|text| text.chars()) {
        if !character.is_ascii_whitespace() {
            single.push(character);
        } else if !single.ends_with(' ') {
            single.push(' ');
        }
    }
    single
}
