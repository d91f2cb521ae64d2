//! The rules on an instruction's text, which must say all that its bits do.

use alloc::{format, string::String, vec::Vec};

use super::{Encoded, Findings, Pass, conflicts::allows, rule::rules};
use crate::{
    compiler::model::{
        encodings::{Condition, Form, StatementId, Template, Token, slots_named},
        place::Place,
    },
    util::{hash::HashMap, sort},
};

rules! {
    OPERAND_NOT_PRINTED = Warn("operand-not-printed");
    DUPLICATE_SYNTAX = Warn("duplicate-syntax");
}

/// All that the assembler can tell an instruction by.
#[derive(PartialEq, Eq, Hash)]
struct Syntax<'a, 'm> {
    /// In lower case, with `$` for each operand, and blanks only between words.
    text: String,
    operands: Vec<Printed<'a>>,
    size: usize,
    namespace: &'a str,
    condition: &'m Condition,
}

/// A slot in the text.
#[derive(PartialEq, Eq, Hash)]
struct Printed<'a> {
    declared_as: &'a str,
    statement: StatementId,
    /// The position of an earlier one that it must equal.
    repeats: Option<usize>,
}

fn check<'a>(pass: &Pass<'a, '_>, findings: &mut Findings<'a, '_>) {
    if !pass.makes_table() {
        return;
    }
    let mut arms: Vec<_> = pass.encodings.variants.iter().map(|it| it.asm_variant).collect();
    sort::by(&mut arms, Ord::cmp);
    arms.dedup();
    for arm in arms {
        let mut firsts = HashMap::default();
        for it in pass.sound().filter(|it| !it.form.is_code_gen_only) {
            let Some(template) = template(it.form, arm) else { continue };
            // A name that is no operand's has its own error, and may be the one that is missing.
            let Some(printed) = slots_in(it.form, &template) else { continue };
            check_printed(pass, it, &printed, findings);
            if !allows(it, DUPLICATE_SYNTAX) {
                let first = *firsts.entry(syntax(pass, it.form, &template, &printed)).or_insert(it);
                check_twins(pass, first, it, findings);
            }
        }
    }
}

/// Whether an arm of the text shows a slot, or one that is tied to it.
pub(super) fn is_printed(form: &Form<'_>, arm: usize, slot: usize) -> bool {
    let printed = template(form, arm).and_then(|template| slots_in(form, &template));
    printed.is_some_and(|printed| printed.contains(&earlier_end(form, slot)))
}

/// `None` if it has no text that tdgen can print.
fn template(form: &Form<'_>, arm: usize) -> Option<Template> {
    let text = form.instr.asm_string().trim_ascii();
    Template::parse(text, arm).filter(|template| template.tokens().len() > 0)
}

/// The slots that some text shows, in its order, with a tie as its earlier end.
fn slots_in(form: &Form<'_>, template: &Template) -> Option<Vec<usize>> {
    let mut slots = Vec::with_capacity(form.format.slots.len());
    for token in template.tokens() {
        if let Token::Operand(name) = token {
            slots.extend(slots_named(form.instr, name)?.map(|slot| earlier_end(form, slot)));
        }
    }
    Some(slots)
}

fn earlier_end(form: &Form<'_>, slot: usize) -> usize {
    let other = form.instr.operand(slot).and_then(|operand| operand.tied_to());
    other.map_or(slot, |other| other.min(slot))
}

fn check_printed<'a>(
    pass: &Pass<'a, '_>,
    it: Encoded<'a, '_>,
    printed: &[usize],
    findings: &mut Findings<'a, '_>,
) {
    let Encoded { subject, form } = it;
    for (operand, slot) in it.slots().filter(|(operand, _)| !printed.contains(&operand.index())) {
        // A `PrintMethod` is handed the whole instruction, and some print the next operand too.
        let follows_method = operand.index().checked_sub(1).is_some_and(|before| {
            printed.contains(&before) && form.format.slots[before].has_unknown_printer
        });
        if slot.places.is_empty() || follows_method || pass.coding(slot).count_fields() == Some(1) {
            continue;
        }
        let place = (Place::Field("AsmString"), operand.name());
        pass.report(findings, OPERAND_NOT_PRINTED, subject.record, place, |site| {
            let message = format!("the text of `{}` leaves out `${operand}`", subject.name);
            subject
                .with_declaration(site.diagnostic(message), it.declaration(operand))
                .note("different bytes print alike, and the assembler cannot know its value")
                .help(format!("add `${operand}` to `AsmString`"))
        });
    }
}

fn syntax<'a, 'm>(
    pass: &Pass<'a, 'm>,
    form: &Form<'a>,
    template: &Template,
    printed: &[usize],
) -> Syntax<'a, 'm> {
    let is_of_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (mut text, mut follows_blank) =
        (String::with_capacity(form.instr.asm_string().len()), false);
    for token in template.tokens() {
        let piece = if let Token::Text(piece) = token { piece } else { "$" };
        for character in piece.chars() {
            if !character.is_ascii_whitespace() {
                if follows_blank && is_of_word(character) && text.ends_with(is_of_word) {
                    text.push(' ');
                }
                text.push(character.to_ascii_lowercase());
            }
            follows_blank = character.is_ascii_whitespace();
        }
    }
    let operands = printed.iter().enumerate().map(|(position, &slot)| Printed {
        declared_as: form.instr.operand(slot).map_or("", |operand| operand.declared_as()),
        statement: form.format.slots[slot].statement,
        repeats: printed[..position].iter().position(|&earlier| earlier == slot),
    });
    let (size, namespace) = (form.layout.size, form.namespace);
    let condition = &pass.encodings.features.conditions[form.condition];
    Syntax { text, operands: operands.collect(), size, namespace, condition }
}

/// Of two instructions with one syntax.
fn check_twins<'a>(
    pass: &Pass<'a, '_>,
    Encoded { subject: earlier, form: of_earlier }: Encoded<'a, '_>,
    Encoded { subject: later, form: of_later }: Encoded<'a, '_>,
    findings: &mut Findings<'a, '_>,
) {
    let ones = |form: &Form<'_>| form.layout.ones;
    if earlier.record == later.record || ones(of_earlier) == ones(of_later) {
        return;
    }
    pass.report(findings, DUPLICATE_SYNTAX, later.record, (later.record.span(), ""), |site| {
        let (name, other) = (later.name, earlier.name);
        site.diagnostic(format!("`{name}` is written just as `{other}` is, but has other bits"))
            .label(earlier.record.span(), "this has the same text and operands")
            .note("the text of one is assembled as the other")
            .help("correct an `AsmString`, or set `isCodeGenOnly` on the one not to be assembled")
    });
}
