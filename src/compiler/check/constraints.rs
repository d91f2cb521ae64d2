//! The rules on the names and early clobbers in `Constraints`, and on `DisableEncoding`.
//! An entry gets only the first of its errors.

use alloc::{format, string::String, vec, vec::Vec};
use core::ops::Range;

use super::{
    Findings, Subject,
    codes::{
        DUPLICATE_EARLYCLOBBER, EARLYCLOBBER_NON_REGISTER, EARLYCLOBBER_ON_INPUT,
        NEEDS_SUB_OPERAND, NOENCODE_UNTIED, UNKNOWN_OPERAND,
    },
    syntax, ties,
};
use crate::{
    compiler::model::{
        Signature, Unresolved, brief,
        constraints::{Entry, Form},
        name_list,
    },
    diag::{Diagnostic, Span, nearest},
};

/// What the entries so far say of one slot. Ranges are of `Constraints`.
#[derive(Clone, Default)]
pub(super) struct Usage {
    /// The first tie whose names resolve, whether or not it is sound.
    pub(super) tie: Option<Range<usize>>,
    pub(super) early_clobber: Option<Range<usize>>,
    /// An entry that was not understood names it, so it may have been meant to be tied.
    is_in_doubt: bool,
}

/// A piece of a string field of the instruction.
#[derive(Clone)]
pub(super) struct Piece<'a, 'm> {
    subject: Subject<'a, 'm>,
    field: &'static str,
    pub(super) text: &'a str,
    range: Range<usize>,
}

impl<'a, 'm> Piece<'a, 'm> {
    pub(super) fn of_constraints(subject: Subject<'a, 'm>, range: &Range<usize>) -> Self {
        let text = &subject.signature.constraints[range.clone()];
        Self { subject, field: "Constraints", text, range: range.clone() }
    }

    pub(super) fn locate(&self) -> Span {
        let field = self.subject.model.records.name(self.field);
        self.subject.record.locate_text(field, self.range.clone())
    }

    fn resolve(&self) -> Result<usize, Unresolved> {
        self.subject.signature.resolve(self.text.strip_prefix('$').ok_or(Unresolved::Unknown)?)
    }
}

/// Gives the usage of each slot.
pub(super) fn check<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) -> Vec<Usage> {
    let signature = subject.signature;
    let mut usage = vec![Usage::default(); signature.slots.len()];
    for entry in signature.entries.iter() {
        let names = entry.form.names().iter().map(|name| Piece::of_constraints(subject, name));
        match (&entry.form, resolve_all(&names.collect::<Vec<_>>(), findings).as_deref()) {
            (Form::Tie(_), Some(&[left, right])) => {
                ties::check(subject, entry, [left, right], &usage, findings);
                for slot in [left, right] {
                    usage[slot].tie.get_or_insert(entry.trimmed.clone());
                }
            }
            (Form::EarlyClobber(name), Some(&[slot])) => {
                early_clobber(Piece::of_constraints(subject, name), slot, &usage[slot], findings);
                usage[slot].early_clobber.get_or_insert(name.clone());
            }
            _ => {
                for slot in hinted_slots(signature, entry) {
                    usage[slot].is_in_doubt = true;
                }
            }
        }
        syntax::check(subject, entry, findings);
    }
    for range in signature.not_encoded_words() {
        let text = &signature.not_encoded[range.clone()];
        let name = [Piece { subject, field: "DisableEncoding", text, range }];
        if let Some(&[slot]) = resolve_all(&name, findings).as_deref()
            && usage[slot].tie.is_none()
            && !usage[slot].is_in_doubt
        {
            untied(&name[0], slot, &usage, findings);
        }
    }
    usage
}

/// The slots that an entry names or nearly names, whether or not it can be understood.
pub(super) fn hinted_slots(signature: &Signature<'_>, entry: &Entry) -> Vec<usize> {
    let text = &signature.constraints[entry.trimmed.clone()];
    let mut slots = Vec::new();
    for word in text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c)) {
        let meant = || nearest(word, signature.operands.iter().map(|operand| operand.name));
        slots.extend(signature.resolve(word).ok().or_else(|| signature.resolve(meant()?).ok()));
    }
    slots
}

/// The slot of each name, or else a finding for the first that has none.
fn resolve_all<'a>(names: &[Piece<'a, '_>], findings: &mut Findings<'a, '_>) -> Option<Vec<usize>> {
    if let Some(name) = names.iter().find(|name| matches!(name.resolve(), Err(Unresolved::Unknown)))
    {
        unknown(name, findings);
        return None;
    }
    let slot = |name: &Piece<'a, '_>| {
        let resolved = name.resolve();
        if let Err(Unresolved::Whole(operand)) = resolved {
            needs_part(name, operand, findings);
        }
        resolved.ok()
    };
    names.iter().map(slot).collect()
}

fn unknown<'a>(name: &Piece<'a, '_>, findings: &mut Findings<'a, '_>) {
    let subject = name.subject;
    let Subject { record, signature, instr, .. } = subject;
    let describe = |span| {
        let bare = name.text.trim_start_matches('$');
        let whole = bare.split_once('.').and_then(|(whole, _)| signature.operand_named(whole));
        let message = format!("`{}` has no operand `{}`", instr.name, brief(name.text));
        let mut diagnostic = Diagnostic::new(UNKNOWN_OPERAND, message).at(span);
        if signature.resolve(bare).is_ok() {
            return diagnostic.help(format!("write the name with one `$`: `${bare}`"));
        }
        if let Some(whole) = whole.filter(|whole| !whole.name.is_empty()) {
            let label = format!("`{}` has no part of that name", whole.kind.def.name());
            diagnostic = diagnostic.label(whole.locate(record), label);
        } else {
            diagnostic = subject.nearby(diagnostic, bare);
        }
        let names: Vec<String> =
            (0..signature.slots.len()).filter_map(|slot| signature.slot_name(slot)).collect();
        subject.suggest(diagnostic, bare, &names.iter().map(String::as_str).collect::<Vec<_>>())
    };
    findings.add_with_detail(record, UNKNOWN_OPERAND, name.text, || name.locate(), describe);
}

fn needs_part<'a>(name: &Piece<'a, '_>, operand: usize, findings: &mut Findings<'a, '_>) {
    let Subject { record, signature, instr, .. } = name.subject;
    let operand = &signature.operands[operand];
    let describe = |span| {
        let (count, kind) = (operand.slots.len(), operand.kind.def.name());
        let message = format!("`{}` of `{}` has {count} parts, so name one", name.text, instr.name);
        let parts = operand.slots.clone().filter(|&slot| !signature.holds(slot).is_immediate());
        let parts: Vec<_> =
            parts.filter_map(|slot| Some(format!("`${}`", signature.slot_name(slot)?))).collect();
        let help = match &parts[..] {
            [] => format!(
                "name the parts in `MIOperandInfo` of `{kind}`, and write `{}.PART`",
                name.text
            ),
            _ => format!("write {}", parts.join(" or ")),
        };
        let diagnostic = Diagnostic::new(NEEDS_SUB_OPERAND, message).at(span);
        name.subject.declared(diagnostic, operand).help(help)
    };
    findings.add(record, NEEDS_SUB_OPERAND, || name.locate(), describe);
}

fn early_clobber<'a>(
    name: Piece<'a, '_>,
    slot: usize,
    usage: &Usage,
    findings: &mut Findings<'a, '_>,
) {
    let subject = name.subject;
    let Subject { record, signature, instr, .. } = subject;
    let (operand, text, instr) = (signature.operand_of(slot), name.text, instr.name);
    let locate = || name.locate();
    if !operand.is_output {
        findings.add(record, EARLYCLOBBER_ON_INPUT, locate, |span| {
            let message =
                format!("`{text}` is an input of `{instr}`, so it cannot be early-clobbered");
            let tied_result =
                signature.slots[slot].tie.and_then(|tie| signature.slot_name(tie as usize));
            let help = match tied_result {
                Some(result) => {
                    format!("mark the result that it is tied to: `@earlyclobber ${result}`")
                }
                None if signature.holds(slot).is_immediate() => {
                    "nothing can overwrite an immediate: name a result, or delete the entry".into()
                }
                None => format!(
                    "to overwrite an input, add a result and tie it: `{text} = {}_wb`",
                    text.replace('.', "_")
                ),
            };
            subject
                .declared(Diagnostic::new(EARLYCLOBBER_ON_INPUT, message).at(span), operand)
                .help(help)
        });
    } else if signature.holds(slot).is_immediate() {
        findings.add(record, EARLYCLOBBER_NON_REGISTER, locate, |span| {
            let message =
                format!("`{text}` of `{instr}` is an immediate, so it cannot be early-clobbered");
            Diagnostic::new(EARLYCLOBBER_NON_REGISTER, message)
                .at(span)
                .label(operand.locate(record), "declared as an immediate here")
                .help("give the result a register class")
        });
    } else if let Some(first) = &usage.early_clobber {
        findings.add(record, DUPLICATE_EARLYCLOBBER, locate, |span| {
            let others = (0..signature.num_defs).filter(|&other| other != slot);
            let others: Vec<_> = others
                .filter_map(|other| Some(format!("${}", signature.slot_name(other)?)))
                .collect();
            let help = match &others[..] {
                [] => "delete the repeat".into(),
                [other] => format!("delete the repeat, or name the other result, `{other}`"),
                _ => format!("delete the repeat, or name another of {}", name_list(&others)),
            };
            Diagnostic::new(
                DUPLICATE_EARLYCLOBBER,
                format!("`{text}` of `{instr}` is early-clobbered twice"),
            )
            .at(span)
            .label(Piece::of_constraints(subject, first).locate(), "first here")
            .help(help)
        });
    }
}

/// An input without bits in the encoding and without a tie, that could share a result's register.
fn untied<'a>(name: &Piece<'a, '_>, slot: usize, usage: &[Usage], findings: &mut Findings<'a, '_>) {
    let Subject { model, record, signature, instr } = name.subject;
    let shares = |&result: &usize| {
        let mut classes = ties::classes(name.subject, [slot, result]);
        classes.any(|(_, [input, result])| input.meets(result))
    };
    let candidates = (0..signature.num_defs).filter(shares);
    let result = candidates.min_by_key(|&result| usage[result].tie.is_some());
    let Some(result) = result.filter(|_| slot >= signature.num_defs) else { return };
    let describe = |span| {
        let (text, result_name) = (name.text, signature.slot_name(result).unwrap_or_default());
        let message =
            format!("`{text}` of `{}` is not encoded, and is not tied to a result", instr.name);
        let diagnostic = Diagnostic::new(NOENCODE_UNTIED, message)
            .at_saying(span, "nothing says which register this is");
        let mut diagnostic = name.subject.declared(diagnostic, signature.operand_of(slot));
        if !signature.constraints.is_empty() {
            let note = format!(
                "`Constraints` is \"{}\"; an inner `let` replaces an outer one",
                brief(signature.constraints)
            );
            diagnostic =
                diagnostic.note_at(record.locate_field(model.records.name("Constraints")), note);
        }
        let tied_input =
            signature.slots[result].tie.and_then(|tie| signature.slot_name(tie as usize));
        diagnostic.help(match tied_input {
            Some(input) => format!("the input that is tied to `${result_name}` is `${input}`"),
            None => format!("add the tie to `Constraints`: `{text} = ${result_name}`"),
        })
    };
    findings.add(record, NOENCODE_UNTIED, || name.locate(), describe);
}
