//! Searches for a word that two instructions both decode, so that a conflict is reported only with
//! its proof.
//!
//! The fixed bits of both are given. Each operand that refuses some fields is a constraint on the
//! rest. Constraints that share no open bit are solved apart, and those that do by backtracking.

use alloc::{vec, vec::Vec};
use core::iter;

use super::{Encoded, pairs::Pattern};
use crate::{
    compiler::model::encodings::{Coding, CodingId, Encodings, Slot, Unknown},
    desc::encodings::rows::MOST_BYTES,
};

/// How many fields are tried for constraints that share bits. It covers any one table.
const MOST_TRIES: usize = 1 << 16;

/// An instruction, with its bytes in some order.
pub(super) struct Placed<'a, 'm> {
    pub(super) owner: Encoded<'a, 'm>,
    pub(super) pattern: Pattern,
    /// The byte of the word that holds each byte of `Inst`.
    bytes: [u8; MOST_BYTES],
}

/// One operand's demand on the word.
struct Constraint<'a, 'm> {
    id: CodingId,
    coding: &'m Coding<'a>,
    /// Each of its bits as a mask of the word, and as a mask of its field.
    places: Vec<(u128, u64)>,
    mask: u128,
}

impl<'a, 'm> Placed<'a, 'm> {
    /// `byte_order` has the byte of `Inst` that each byte of the word holds.
    pub(super) fn new(owner: Encoded<'a, 'm>, byte_order: &[usize]) -> Self {
        let mut bytes = [0; MOST_BYTES];
        (0..).zip(byte_order).for_each(|(in_word, &in_inst)| bytes[in_inst] = in_word);
        let word_of = |inst: u128| {
            let bytes = byte_order.iter().rev().map(|&in_inst| inst.to_le_bytes()[in_inst]);
            bytes.fold(0, |word, byte| word << 8 | u128::from(byte))
        };
        let layout = &owner.form.layout;
        let (mask, ones) = (layout.fixed_mask(), layout.ones);
        Self { owner, pattern: Pattern { mask: word_of(mask), bits: word_of(ones & mask) }, bytes }
    }

    fn constraints<'e>(&self, encodings: &'e Encodings<'a>) -> Vec<Constraint<'a, 'e>> {
        let in_word = |bit: u8| 1 << (8 * self.bytes[usize::from(bit / 8)] + bit % 8);
        let constraint = |slot: &Slot| {
            let places = slot.places.iter().filter(|place| place.in_field < 64);
            let places: Vec<_> = places.map(|it| (in_word(it.in_inst), 1 << it.in_field)).collect();
            let mask = places.iter().fold(0, |mask, (bit, _)| mask | bit);
            Constraint { id: slot.coding, coding: &encodings.codings[slot.coding], places, mask }
        };
        self.owner.slots().map(|(_, slot)| constraint(slot)).filter(|it| it.mask != 0).collect()
    }
}

/// A word whose operands are legal for both of two instructions whose patterns agree, if some
/// features allow both too. `None` also if only a hook or C++ could say.
pub(super) fn common_word<'a>(
    encodings: &Encodings<'a>,
    pair: [&Placed<'a, '_>; 2],
) -> Option<u128> {
    let [ours, theirs] = pair.map(|placed| placed.constraints(encodings));
    // Code that both run on the same bits cannot tell them apart.
    let is_known = |own: &[Constraint<'_, '_>], others: &[Constraint<'_, '_>]| {
        let mut opaque = own.iter().filter(|it| it.is_opaque());
        opaque.all(|it| others.iter().any(|other| (other.id, other.mask) == (it.id, it.mask)))
    };
    if !is_known(&ours, &theirs) || !is_known(&theirs, &ours) {
        return None;
    }

    let fixed = pair[0].pattern.union(pair[1].pattern);
    let mut word = fixed.bits;
    let mut rest: Vec<_> = ours.into_iter().chain(theirs).collect();
    while let Some(first) = rest.pop() {
        let (mut open, mut linked) = (first.mask & !fixed.mask, vec![first]);
        while let Some(at) = rest.iter().position(|it| it.mask & open != 0) {
            open |= rest[at].mask & !fixed.mask;
            linked.push(rest.swap_remove(at));
        }
        let ends = linked.iter().flat_map(Constraint::ends).collect();
        word = Search { ends, tries_left: MOST_TRIES }.solve(&linked, word, open)?;
    }
    encodings.features.can_both_hold(pair.map(|it| it.owner.form.condition)).then_some(word)
}

struct Search {
    /// The words of the least and the greatest value of each number. They are tried first, since
    /// counting would never reach a range that lies far from 0.
    ends: Vec<u128>,
    tries_left: usize,
}

impl Search {
    /// Fills in the `open` bits of a word. It recurses once for each operand of two instructions.
    fn solve(
        &mut self,
        constraints: &[Constraint<'_, '_>],
        word: u128,
        open: u128,
    ) -> Option<u128> {
        let Some((first, rest)) = constraints.split_first() else { return Some(word) };
        let own = first.mask & open;
        // This counts upwards in just the bits of `own`.
        let next = |&bits: &u128| (bits != own).then(|| bits.wrapping_sub(own) & own);
        let ends: Vec<_> = self.ends.iter().map(|end| end & own).filter(|&end| end != 0).collect();
        for bits in iter::once(0).chain(ends).chain(iter::successors(Some(0), next).skip(1)) {
            self.tries_left = self.tries_left.checked_sub(1)?;
            if first.admits(word | bits)
                && let Some(whole) = self.solve(rest, word | bits, open & !own)
            {
                return Some(whole);
            }
        }
        None
    }
}

impl Constraint<'_, '_> {
    fn is_opaque(&self) -> bool {
        matches!(self.coding, Coding::Hook(_) | Coding::Unknown(Unknown::Method(_)))
    }

    fn admits(&self, word: u128) -> bool {
        let ones = self.places.iter().filter(|(in_word, _)| word & in_word != 0);
        let field = ones.fold(0, |field, (_, in_field)| field | in_field);
        // The copies of a bit that the word holds twice must agree.
        self.word_of(field) == word & self.mask && self.coding.takes_field(field) != Some(false)
    }

    fn word_of(&self, field: u64) -> u128 {
        let ones = self.places.iter().filter(|(_, in_field)| field & in_field != 0);
        ones.fold(0, |word, (in_word, _)| word | in_word)
    }

    fn ends(&self) -> Vec<u128> {
        let Coding::Formula { formula, .. } = self.coding else { return Vec::new() };
        let fields = [formula.min, formula.max].into_iter().filter_map(|it| formula.field_of(it));
        fields.map(|field| self.word_of(field)).collect()
    }
}
