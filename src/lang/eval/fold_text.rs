//! Folding the operators on strings (op-strings.td). They count bytes, and not characters.
//!
//! `!substr` keeps a text's form as code, while `!subst`, `!tolower` and `!toupper` lose it.

use alloc::{format, string::ToString, sync::Arc, vec::Vec};

use super::{EvalResult, Evaluator, fold::Folded, regex::Regex};
use crate::lang::{
    codes::BAD_OPERATION,
    limits::Limit,
    op::Op,
    output::represent,
    store::{TypeId, ValueId, flag},
};

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_text(&mut self, op: Op, ty: TypeId, operands: &[ValueId]) -> Folded {
        let store = &mut self.store;
        match (op, operands) {
            (Op::Subst, &[old, new, within]) => self.subst(old, new, within, ty),
            (Op::Interleave, &[list, separator]) => self.interleave(list, separator),
            (Op::ToLower | Op::ToUpper, &[text]) if store.is_text(text) => {
                let text = store.text_of(text);
                let changed = if op == Op::ToLower {
                    text.to_ascii_lowercase()
                } else {
                    text.to_ascii_uppercase()
                };
                Ok(Some(store.string(&changed)))
            }
            (Op::Substr, &[text, start, len]) if store.is_text(text) => {
                let (Some(start), Some(len)) = (store.as_int(start), store.as_int(len)) else {
                    return Ok(None);
                };
                let start = self.position(op, text, start)?;
                if len < 0 {
                    return Err(
                        self.fail(BAD_OPERATION, format!("`!substr` cannot take {len} characters"))
                    );
                }
                let rest = &self.store.text_of(text)[start..];
                let part = rest
                    [..usize::try_from(len).map_or(rest.len(), |len| len.min(rest.len()))]
                    .to_vec();
                Ok(Some(self.store.text_value(self.store.op(text), &part)))
            }
            (Op::Find, &[text, wanted, start]) if store.is_text(text) && store.is_text(wanted) => {
                let Some(start) = store.as_int(start) else { return Ok(None) };
                let start = self.position(op, text, start)?;
                let found = self.find(text, wanted, start)?;
                Ok(Some(self.store.int(found.map_or(-1, |at| at as i64))))
            }
            (Op::Match, &[text, pattern]) if store.is_text(text) && store.is_text(pattern) => {
                let regex = self.regex(pattern)?;
                Ok(Some(ValueId::bit(self.matches(&regex, text)?)))
            }
            (Op::Repr, &[value]) if store.has(value, flag::CONCRETE) => {
                match represent(store, value, self.limits.get(Limit::Size)) {
                    Some(text) => Ok(Some(store.string(&text))),
                    None => Err(self.exceed(Limit::Size)),
                }
            }
            _ => Ok(None),
        }
    }

    /// A start within a text, which may be at its very end.
    fn position(&mut self, op: Op, text: ValueId, start: i64) -> EvalResult<usize> {
        let len = self.store.text_of(text).len();
        usize::try_from(start).ok().filter(|&start| start <= len).ok_or_else(|| {
            let (op, text) = (op.name(), self.show(text));
            self.fail(
                BAD_OPERATION,
                format!("`!{op}` starts at {start}, which is outside 0...{len}, in {text}"),
            )
        })
    }

    /// The first place of `wanted` from `start` on. It counts its steps as it goes, since a text
    /// and a near miss can take the product of their lengths.
    fn find(&mut self, text: ValueId, wanted: ValueId, start: usize) -> EvalResult<Option<usize>> {
        let (len, width) = (self.store.text_of(text).len(), self.store.text_of(wanted).len());
        if width == 0 {
            return Ok(Some(start));
        }
        let mut at = start;
        while at + width <= len {
            let (text, wanted) = (self.store.text_of(text), self.store.text_of(wanted));
            let (from, ends) = (at, (wanted[0], wanted[width - 1]));
            while at + width <= len && (text[at] != ends.0 || text[at + width - 1] != ends.1) {
                at += 1;
            }
            let (skipped, is_found) = (at - from, text[at..].starts_with(wanted));
            self.spend(1 + (skipped + width / 8) as u64 / 4)?;
            if is_found {
                return Ok(Some(at));
            }
            at += 1;
        }
        Ok(None)
    }

    /// Replaces a def, a variable or each occurrence of a string (op-subst.td).
    fn subst(&mut self, old: ValueId, new: ValueId, within: ValueId, ty: TypeId) -> Folded {
        let store = &mut self.store;
        match [store.op(old), store.op(new), store.op(within)] {
            [Op::Def, Op::Def, Op::Def] => {
                return Ok(Some(if within == old { new } else { within }));
            }
            // llvm-tblgen compares three variables by name, without waiting for their values.
            [Op::Var, Op::Var, Op::Var] => {
                let [old, new, within] =
                    [old, new, within].map(|id| store.node(id).variable_name());
                return Ok(Some(store.variable(if within == old { new } else { within }, ty)));
            }
            [Op::Str | Op::Code, Op::Str | Op::Code, Op::Str | Op::Code] => {}
            _ => return Ok(None),
        }
        if store.text_of(old).is_empty() {
            return Err(self.fail(BAD_OPERATION, "`!subst` cannot replace an empty string".into()));
        }
        let (mut result, mut done) = (Vec::new(), 0);
        while let Some(at) = self.find(within, old, done)? {
            result.extend(&self.store.text_of(within)[done..at]);
            result.extend(self.store.text_of(new));
            self.checked_len(result.len() as u128)?;
            done = at + self.store.text_of(old).len();
        }
        if done == 0 {
            return Ok(Some(self.store.in_form(Op::Str, within)));
        }
        result.extend(&self.store.text_of(within)[done..]);
        Ok(Some(self.store.string(&result)))
    }

    /// The result is code if any element but the first is (op-interleave.td).
    fn interleave(&mut self, list: ValueId, separator: ValueId) -> Folded {
        let store = &self.store;
        let (Some(items), Some(separator)) = (store.as_list(list), store.as_text(separator)) else {
            return Ok(None);
        };
        let holds_text = store.element_type(store.type_of(list)) == Some(TypeId::STRING);
        let (mut result, mut form) = (Vec::new(), Op::Str);
        for (index, &item) in items.iter().enumerate() {
            if index > 0 {
                result.extend(separator);
            }
            match (store.as_text(item), store.to_number(item)) {
                (Some(text), _) if holds_text => result.extend(text),
                (_, Some(number)) if !holds_text => result.extend(number.to_string().bytes()),
                _ => return Ok(None),
            }
            if index > 0 && store.op(item) == Op::Code {
                form = Op::Code;
            }
            if result.len() > self.limits.get(Limit::Size) {
                return Err(self.exceed(Limit::Size));
            }
        }
        self.store.steps += items.len() as u64;
        Ok(Some(self.store.text_value(form, &result)))
    }

    /// A pattern, compiled once.
    pub(super) fn regex(&mut self, pattern: ValueId) -> EvalResult<Arc<Regex>> {
        if let Some(known) = self.regexes.get(&pattern) {
            return Ok(Arc::clone(known));
        }
        let regex = Regex::new(self.store.text_of(pattern)).map_err(|reason| {
            self.fail(
                BAD_OPERATION,
                format!("{} is not a regular expression: {reason}", self.show(pattern)),
            )
        })?;
        self.store.loose_bytes += regex.bytes();
        self.spend(regex.bytes() as u64)?;
        Ok(Arc::clone(self.regexes.entry(pattern).or_insert(Arc::new(regex))))
    }

    /// A match may take all the steps that are left.
    pub(super) fn matches(&mut self, regex: &Regex, text: ValueId) -> EvalResult<bool> {
        let allowed = self.limits.steps().saturating_sub(self.store.steps);
        let mut left = allowed;
        let found = regex.is_match(self.store.text_of(text), &mut left);
        self.spend(8 + allowed - left)?;
        found.ok_or_else(|| self.exceed(Limit::Work))
    }
}
