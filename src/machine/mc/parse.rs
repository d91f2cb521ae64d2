//! From a line of text to an instruction: which instructions to try, which of those that match
//! wins, and which failure to report. `matcher` matches one instruction's text.

use alloc::{format, string::String, vec::Vec};

use super::{
    Codec, CodecError, Fault,
    matcher::{Failure, Matcher, Search},
    operands::LABEL_PREFIX,
};
use crate::{
    desc::{
        Opcode,
        encodings::{
            Form,
            text::{Piece, first_word},
            write_choices,
        },
    },
    machine::ir::{Block, InstBuf, Operand, v1},
    util::sort,
};

/// The block that a label's name stands for, if it is one.
pub(crate) type Labels<'l> = dyn FnMut(&str) -> Option<Block> + 'l;

/// No instruction's name is longer, so a longer word need not be looked up whole.
const LONGEST_START: usize = 256;

impl Codec<'_> {
    /// The instruction that a line of text spells.
    ///
    /// Case does not matter, nor do blanks beside punctuation. A register may have any of its names,
    /// a number is decimal or hex, and a label is `.L` and the number of a [`Block`].
    ///
    /// The shortest instruction whose operands are legal wins, and then the first in
    /// [decoding](Self::decode)'s order. With a label, the one that reaches furthest wins. One that is
    /// `isCodeGenOnly` is never found.
    ///
    /// # Errors
    /// If there is no such instruction, the error is that of the one that came closest.
    pub fn parse(&self, text: &str) -> Result<InstBuf, CodecError> {
        self.parse_with_labels(text, &mut |name| {
            let digits = name.strip_prefix(LABEL_PREFIX)?;
            digits.parse().ok().map(Block::new)
        })
    }

    pub(crate) fn parse_with_labels<'l>(
        &self,
        text: &str,
        labels: &'l mut Labels<'l>,
    ) -> Result<InstBuf, CodecError> {
        self.check_triple()?;
        let (candidates, mut search) = (self.candidates(text), Search::new(labels));
        let attempt = |&(opcode, form): &(Opcode, Form<'_>), search: &mut Search<'l>| {
            let operands =
                Matcher::new(self, self.target.instr(opcode), form, text, search).run()?;
            Some((reach(&form, &operands), v1::inst(self.target, opcode, &operands, &[])))
        };

        let mut furthest: Option<(i128, InstBuf)> = None;
        for (reach, inst) in candidates.iter().filter_map(|it| attempt(it, &mut search)) {
            // A label's distance is not known yet, and only the longest reach is sure to serve.
            match reach {
                Some(reach) if furthest.as_ref().is_some_and(|(best, _)| *best >= reach) => {}
                Some(reach) => furthest = Some((reach, inst)),
                None => return Ok(inst),
            }
        }
        if let Some((_, inst)) = furthest {
            return Ok(inst);
        }

        // The second round words the failures, and takes a register's own name in place of one from
        // `Names`. That may be too vague to tell instructions apart, and then settles nothing.
        search.closest = Some(Failure::default());
        let vague: Vec<_> = candidates.iter().filter_map(|it| attempt(it, &mut search)).collect();
        match <[_; 1]>::try_from(vague) {
            Ok([(_, only)]) => Ok(only),
            Err(vague) if vague.is_empty() => {
                Err(refusal(text, search.closest.unwrap_or_default()))
            }
            Err(vague) => {
                let spellings: Vec<_> =
                    vague.iter().map(|(_, it)| format!("`{}`", self.display(it))).collect();
                let mut message = String::from("this could be ");
                write_choices(&mut message, spellings.iter()).ok();
                Err(CodecError::new(Fault::Syntax, message))
            }
        }
    }

    /// The first word of each instruction's text, in byte order.
    #[cfg(feature = "cli")]
    pub(crate) fn mnemonics(&self) -> impl Iterator<Item = &str> {
        let rows = self.variant.heap.list(self.variant.row.mnemonics);
        rows.iter().map(|row| self.target.text(row.start))
    }

    /// The instructions whose text may start as a line does, in the order of trial.
    fn candidates(&self, text: &str) -> Vec<(Opcode, Form<'_>)> {
        let heap = self.variant.heap;
        let word = first_word(text.trim_ascii_start()).to_ascii_lowercase();
        let mut ranked = Vec::new();
        // An operand may follow any part of the word, as in `b$cond`, or stand for all of it.
        for start in (0..=word.len().min(LONGEST_START)).filter_map(|end| word.get(..end)) {
            let rows = heap.list(self.variant.row.mnemonics);
            let row = rows.seek(|row| self.target.text(row.start) < start).get(0);
            if let Some(row) = row.filter(|row| self.target.text(row.start) == start) {
                ranked.extend(heap.list(row.opcodes).iter());
            }
        }
        sort::ids(&mut ranked);
        let forms = ranked.into_iter().filter_map(|(_, it)| Some((it, self.variant.form(it)?)));
        let mut forms: Vec<_> = forms.filter(|(_, form)| self.features.select(form)).collect();

        // A blank beside punctuation may be left out, but `b- 4` is not `b -4` if there is a `b-`.
        let first = text.split_ascii_whitespace().next().unwrap_or_default();
        let is_first = |name: &str| name.eq_ignore_ascii_case(first);
        if first.len() > word.len()
            && forms.iter().any(|(_, it)| self.name_of(it).is_some_and(is_first))
        {
            forms.retain(|(_, form)| self.name_of(form).is_none_or(is_first));
        }
        forms
    }

    /// An instruction's text up to its first blank, unless an operand comes before that.
    fn name_of(&self, form: &Form<'_>) -> Option<&str> {
        let Piece::Literal(text) = Piece::unpack(form.pieces().get(0)?) else { return None };
        Some(self.target.text(text).trim_ascii_start().split_once(' ')?.0)
    }
}

/// How many bytes forward an instruction can reach with the labels among its operands, if it has any.
fn reach(form: &Form<'_>, operands: &[Operand]) -> Option<i128> {
    let labelled = form.slots().zip(operands).filter(|(_, operand)| operand.as_block().is_some());
    let reaches = labelled
        .map(|(slot, _)| i128::from(slot.greatest().unwrap_or(0)) * i128::from(slot.row().pc_unit));
    reaches.min()
}

fn refusal(text: &str, closest: Failure) -> CodecError {
    let start = text.len() - text.trim_ascii_start().len();
    let first = text.split_ascii_whitespace().next().unwrap_or_default();
    let Failure { column, error, expected, .. } = closest;
    if let Some(error) = error {
        return error;
    }
    if first.is_empty() {
        return CodecError::new(Fault::Syntax, "there is no instruction").at_column(start);
    }
    // Failing within `fadd.x` means that the name is wrong, but within `f(x` that the rest is.
    let is_name_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    let name_length = first.bytes().take_while(is_name_byte).count();
    if expected.is_empty() || column < start + name_length {
        let name = brief(if name_length > 0 { &first[..name_length] } else { first });
        let message = format!("no instruction starts with `{name}`");
        return CodecError::new(Fault::UnknownInstruction, message).at_column(start);
    }
    let found = match text[column..].trim_ascii() {
        "" => "the end of the line".into(),
        rest => format!("`{}`", brief(first_token(rest))),
    };
    let mut choices = String::new();
    write_choices(&mut choices, expected.iter()).ok();
    CodecError::new(Fault::Syntax, format!("expected {choices}, not {found}")).at_column(column)
}

/// What a person would take for one operand or mark, at the start of some text.
pub(crate) fn first_token(text: &str) -> &str {
    let mut later = text.char_indices().skip(1);
    let end =
        later.find(|&(_, character)| character.is_whitespace() || ",()[]".contains(character));
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

/// Some text, cut short enough for a message.
pub(super) fn brief(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
