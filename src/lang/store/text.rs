//! Strings. Each has a *form*, `Op::Str` or `Op::Code`: the two compare equal in `!eq`, but print
//! differently, so they are different values (code-literals.td).

use alloc::string::String;
use core::mem;

use super::{
    Node, Store, TypeId, ValueId,
    interner::{FreeKey, Hash},
    long::{self, LONG},
};
use crate::lang::{limits::Limit, op::Op};

/// The name of an anonymous record with a longer number is held like any other string.
const MOST_DIGITS: usize = 6;

impl Store {
    #[inline(always)]
    pub(in crate::lang) fn is_text(&self, id: ValueId) -> bool {
        matches!(self.op(id), Op::Str | Op::Code)
    }

    #[inline]
    pub(in crate::lang) fn as_text(&self, id: ValueId) -> Option<&[u8]> {
        self.is_text(id).then(|| self.text_of(id))
    }

    /// The text of a value that is a string or code. That of `?`, an absent name, is empty.
    #[inline(always)]
    pub(in crate::lang) fn text_of(&self, id: ValueId) -> &[u8] {
        let node = self.node(id);
        debug_assert!(matches!(node.op, Op::Str | Op::Code | Op::Unset));
        match self.text.as_slice() {
            [] => &self.checked_text.as_bytes()[node.range()],
            text => &text[node.range()],
        }
    }

    /// The same, with U+FFFD for what is not UTF-8.
    #[inline]
    pub(in crate::lang) fn str_of(&self, id: ValueId) -> &str {
        self.checked_text.get(self.node(id).range()).unwrap_or_else(|| self.check_text_of(id))
    }

    #[inline(never)]
    fn check_text_of(&self, id: ValueId) -> &str {
        str::from_utf8(self.text_of(id))
            .unwrap_or_else(|_| self.lossy.get(&id).map_or("", String::as_str))
    }

    /// Checks all text at once, which spares [`str_of`](Self::str_of) that. No value may be made
    /// after it.
    pub(in crate::lang) fn close(&mut self) {
        match String::from_utf8(mem::take(&mut self.text)) {
            Ok(text) => self.checked_text = text,
            Err(error) => self.text = error.into_bytes(),
        }
    }

    /// The string with this text, if the description has one.
    pub(in crate::lang) fn find_string(&self, text: &[u8]) -> Option<ValueId> {
        match anonymous_number(text) {
            Some(number) => {
                self.anonymous_texts.get(number).copied().filter(|&it| it != ValueId::UNSET)
            }
            None => self.find_text(text_hash(Op::Str, text), Op::Str, text).ok(),
        }
    }

    pub(in crate::lang) fn string(&mut self, text: &[u8]) -> ValueId {
        self.text_value(Op::Str, text)
    }

    /// The same, and quicker if the caller knows that the text is UTF-8.
    #[inline]
    pub(in crate::lang) fn trusted_string(&mut self, text: &[u8], is_utf8: bool) -> ValueId {
        let start = self.text.len();
        self.text.extend_from_slice(text);
        self.intern_text_from(start, Op::Str, is_utf8)
    }

    /// The name of the anonymous record with a number. Most records are anonymous, and `format!` would
    /// allocate for each.
    pub(in crate::lang) fn anonymous_text(&mut self, number: u32) -> ValueId {
        const PREFIX_LEN: usize = "anonymous_".len();
        let index = number as usize;
        if let Some(&known) = self.anonymous_texts.get(index)
            && !matches!(known, ValueId::UNSET)
        {
            return known;
        }
        let digits = number.checked_ilog10().unwrap_or(0) as usize + 1;
        let (mut text, mut rest, mut end) = (*b"anonymous_0000000000", number, PREFIX_LEN + digits);
        while rest > 0 {
            end -= 1;
            text[end] += (rest % 10) as u8;
            rest /= 10;
        }
        let start = self.text.len();
        self.text.extend_from_slice(&text[..PREFIX_LEN + digits]);
        if digits <= MOST_DIGITS && self.can_hold_text_from(start) {
            self.steps += 6;
            return self.intern_anonymous_from(start, index);
        }
        self.intern_text_from(start, Op::Str, true)
    }

    pub(in crate::lang) fn text_value(&mut self, form: Op, text: &[u8]) -> ValueId {
        let start = self.text.len();
        self.text.extend_from_slice(text);
        self.intern_text_from(start, form, false)
    }

    /// The same text in a given form.
    #[inline]
    pub(in crate::lang) fn in_form(&mut self, form: Op, text: ValueId) -> ValueId {
        if self.op(text) == form {
            return text;
        }
        let start = self.text.len();
        self.text.extend_from_within(self.node(text).range());
        self.intern_text_from(start, form, self.lossy.is_empty())
    }

    /// Texts joined, which are code if any is.
    pub(in crate::lang) fn concat_texts(&mut self, parts: &[ValueId]) -> ValueId {
        let (mut form, mut len) = (Op::Str, 0_usize);
        for &part in parts {
            let node = self.node(part);
            len = len.saturating_add(node.len());
            if node.op == Op::Code {
                form = Op::Code;
            }
        }
        if len > self.bounds.size {
            return self.refuse_text(Limit::Size);
        } else if len >= LONG {
            return self.concat_long_texts(form, parts, len);
        }
        let start = self.text.len();
        for &part in parts {
            self.text.extend_from_within(self.node(part).range());
        }
        self.intern_text_from(start, form, self.lossy.is_empty())
    }

    fn concat_long_texts(&mut self, form: Op, parts: &[ValueId], len: usize) -> ValueId {
        // A node holds its text's position in 32 bits, and the text may be given room to grow.
        if u32::try_from(self.text.len() + 2 * len).is_err() {
            return self.refuse_text(Limit::Memory);
        }
        let node = |bytes| Node::text(form, bytes);
        let id = self.join_long::<u8>((form, TypeId::STRING), parts, len, node);
        // Joining UTF-8 gives UTF-8, so the whole is read only if some part is not that.
        if parts.iter().any(|part| self.lossy.contains_key(part)) && !self.lossy.contains_key(&id) {
            self.steps += len as u64 / 8;
            self.keep_readable_form(id);
        }
        id
    }

    /// Makes a value of the bytes from `start` to the end of `self.text`. They are written there
    /// first, and taken back if the value is known, which spares a buffer. `is_utf8` may be false
    /// if that is not known.
    fn intern_text_from(&mut self, start: usize, form: Op, is_utf8: bool) -> ValueId {
        debug_assert!(matches!(form, Op::Str | Op::Code));
        let text = &self.text[start..];
        self.steps += 4 + text.len() as u64 / 8;
        if !self.can_hold_text_from(start) {
            let limit = if text.len() > self.bounds.size { Limit::Size } else { Limit::Memory };
            self.text.truncate(start);
            return self.refuse_text(limit);
        }
        if form == Op::Str
            && let Some(number) = anonymous_number(text)
        {
            return self.intern_anonymous_from(start, number);
        }
        let id = match self.find_text(text_hash(form, text), form, text) {
            Err(key) => self.add_to_table(key, Node::text(form, start..self.text.len())),
            Ok(known) => {
                self.text.truncate(start);
                return known;
            }
        };
        if !is_utf8 {
            self.keep_readable_form(id);
        }
        id
    }

    /// A node holds its text's position in 32 bits.
    #[inline(always)]
    fn can_hold_text_from(&self, start: usize) -> bool {
        let end = self.text.len();
        end - start <= self.bounds.size && end <= u32::MAX as usize
    }

    /// Many strings are the names of anonymous records. They come in order, so an array holds them
    /// at far less cost than the hash table would.
    fn intern_anonymous_from(&mut self, start: usize, number: usize) -> ValueId {
        if number >= self.anonymous_texts.len() {
            self.anonymous_texts.resize(number + 256, ValueId::UNSET);
        }
        let mut id = self.anonymous_texts[number];
        if matches!(id, ValueId::UNSET) {
            id = self.push(Node::text(Op::Str, start..self.text.len()));
            self.anonymous_texts[number] = id;
        } else {
            self.text.truncate(start);
        }
        id
    }

    #[inline(always)]
    fn find_text(&self, hash: Hash, form: Op, text: &[u8]) -> Result<ValueId, FreeKey> {
        self.interner.find(hash, |id| self.op(id) as u8 == form as u8 && self.text_of(id) == text)
    }

    /// Sees to it that [`str_of`](Self::str_of) has something to lend for a new string.
    #[inline]
    fn keep_readable_form(&mut self, id: ValueId) {
        let text = self.text_of(id);
        if str::from_utf8(text).is_err() {
            let readable = String::from_utf8_lossy(text).into_owned();
            self.loose_bytes += readable.len();
            self.lossy.insert(id, readable);
        }
    }

    /// A stand-in for a string that passes a limit. Evaluation stops before anything shows it.
    #[cold]
    fn refuse_text(&mut self, limit: Limit) -> ValueId {
        self.note_exceeded(limit);
        self.string(b"")
    }
}

/// The number in `anonymous_123`, if it is spelt as a record's would be, and is not too long.
#[inline(always)]
fn anonymous_number(text: &[u8]) -> Option<usize> {
    let [b'a', b'n', b'o', b'n', b'y', b'm', b'o', b'u', b's', b'_', digits @ ..] = text else {
        return None;
    };
    if !matches!(digits, [_] | [b'1'..=b'9', _, ..]) || digits.len() > MOST_DIGITS {
        return None;
    }
    let mut number = 0;
    for &digit in digits {
        number = 10 * number + char::from(digit).to_digit(10)? as usize;
    }
    Some(number)
}

#[inline(always)]
fn text_hash(form: Op, text: &[u8]) -> Hash {
    if text.len() >= LONG {
        long::hash(form, TypeId::STRING, text)
    } else {
        Hash::of_text(form, text)
    }
}
