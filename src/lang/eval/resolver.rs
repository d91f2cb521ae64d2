//! A resolver: what one substitution puts in place of each variable.
//!
//! There are two kinds. One binds names to values, for template arguments and the variables of
//! loops. The other finishes a def, and binds the names of its fields. With either, what a variable
//! stands for is itself resolved, once, when it is first needed. A variable that is met again on
//! the way there is left as it is, so a cycle ends in an unresolved value and not in a hang.

use alloc::vec::Vec;
use core::ops::Range;

use super::{EvalResult, Evaluator, Owner};
use crate::{
    lang::store::{ClassId, DefId, Fields, MemoKey, ValueId, mask},
    util::ids::TableId,
};

#[derive(Clone, Copy)]
pub(super) struct Resolver {
    /// It changes only values whose masks share a bit with this.
    pub(super) mask: u32,
    pub(super) key: MemoKey,
    source: Source,
    pub(super) owner: Owner,
    /// Whether what waits for the end of its record is decided now.
    pub(super) is_final: bool,
    /// Whether a bit that refers to an unset one stays as it is, so that an encoding still says
    /// `rd{1}` (bits-references.td).
    pub(super) keeps_unset_bits: bool,
    /// In `Resolvers::shadowed`, the names that an operator further in binds again.
    shadowed: Part,
    /// The key and the finality that it had before any name was shadowed, or it was varied.
    root_key: MemoKey,
    is_root_final: bool,
}

#[derive(Clone, Copy)]
enum Source {
    /// In `Resolvers::bindings`.
    Bindings(Part),
    /// A def's fields, whose states are in `Resolvers::fields` from `start`.
    Fields { fields: Fields, start: u32, rename: Option<Rename> },
}

/// An anonymous name that turned out to be taken, and the string that replaces it.
#[derive(Clone, Copy)]
pub(super) struct Rename {
    pub(super) old: ValueId,
    pub(super) new: ValueId,
}

/// A range that is small, and `Copy`.
#[derive(Clone, Copy)]
struct Part {
    start: u32,
    end: u32,
}

impl Part {
    const EMPTY: Self = Self { start: 0, end: 0 };

    #[inline(always)]
    fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.start == self.end
    }
}

#[derive(Clone, Copy)]
struct Binding {
    name: ValueId,
    value: ValueId,
    /// The last resolver to need the value, and how far that has got with it.
    key: MemoKey,
    state: State,
}

/// How far what a variable stands for has been resolved: the result, or one of two ids that no
/// value has. Each field of each def gets one, so it is kept to a word.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State(ValueId);

impl State {
    const NOT_STARTED: Self = Self(ValueId(u32::MAX));
    const IN_PROGRESS: Self = Self(ValueId(u32::MAX - 1));
}

/// The data of the resolvers that are in use. They nest, so each table is a stack.
#[derive(Default)]
pub(super) struct Resolvers {
    bindings: Vec<Binding>,
    fields: Vec<State>,
    /// As many of `State::NOT_STARTED` as any def has needed. Copying them is faster than a loop.
    fresh_fields: Vec<State>,
    shadowed: Vec<ValueId>,
    last_key: MemoKey,
    /// Counts the results that depended on more than a value and a resolver: on a cycle that was
    /// cut, or an error that was deferred. A result is memoised only if this stood still meanwhile.
    pub(super) unrepeatable: u32,
}

impl Resolvers {
    /// Where the next binding goes.
    pub(super) fn mark(&self) -> usize {
        self.bindings.len()
    }

    /// Binds a name for the next resolver. A later binding hides an earlier one.
    #[inline]
    pub(super) fn bind(&mut self, name: ValueId, value: ValueId) {
        let (key, state) = (MemoKey::default(), State::NOT_STARTED);
        self.bindings.push(Binding { name, value, key, state });
    }

    /// Declares that a resolver which was just made would not change the value of its first
    /// binding, and so need not look at it.
    pub(super) fn skip_first_binding(&mut self, resolver: &Resolver) {
        if let Source::Bindings(part) = resolver.source {
            let binding = &mut self.bindings[part.range().start];
            (binding.key, binding.state) = (resolver.root_key, State(binding.value));
        }
    }

    /// A resolver for the bindings since `mark`, whose names have the mask `names`.
    #[inline]
    pub(super) fn since(
        &mut self,
        mark: usize,
        names: u32,
        owner: Owner,
        is_final: bool,
    ) -> Resolver {
        let key = self.new_key();
        Resolver {
            mask: names | mask::EAGER | if is_final { mask::FINAL | mask::ANONYMOUS } else { 0 },
            key,
            source: Source::Bindings(Part::new(mark..self.bindings.len())),
            owner,
            is_final,
            keeps_unset_bits: false,
            shadowed: Part::EMPTY,
            root_key: key,
            is_root_final: is_final,
        }
    }

    /// Drops the bindings since `mark`.
    #[inline]
    pub(super) fn release(&mut self, mark: usize) {
        self.bindings.truncate(mark);
    }

    #[inline(always)]
    fn new_key(&mut self) -> MemoKey {
        self.last_key.0 += 1;
        self.last_key
    }

    /// The resolver without `keeps_unset_bits`, and perhaps not final, for a value with the mask
    /// `contents`.
    pub(super) fn vary(&mut self, resolver: &Resolver, contents: u32, is_final: bool) -> Resolver {
        let key = if contents & (mask::FINAL | mask::ANONYMOUS | mask::BITS) == 0 {
            // The difference cannot matter to this value, so the memoised results still hold.
            resolver.key
        } else if resolver.finishes_def() && resolver.shadowed.is_empty() {
            // `with_field_resolver` set these two aside.
            MemoKey(resolver.root_key.0 + if is_final { 1 } else { 2 })
        } else {
            self.new_key()
        };
        Resolver { key, is_final, keeps_unset_bits: false, ..*resolver }
    }
}

impl Resolver {
    fn finishes_def(&self) -> bool {
        matches!(self.source, Source::Fields { .. })
    }

    /// What a variable stands for was written outside any operator that shadows a name.
    fn root(&self) -> Self {
        Self {
            key: self.root_key,
            is_final: self.is_root_final,
            keeps_unset_bits: self.finishes_def(),
            shadowed: Part::EMPTY,
            ..*self
        }
    }
}

impl Evaluator {
    /// A value with some names replaced, whose mask is `names`.
    #[inline(always)]
    pub(super) fn substitute(
        &mut self,
        id: ValueId,
        bindings: &[(ValueId, ValueId)],
        names: u32,
        owner: Owner,
        is_final: bool,
    ) -> EvalResult<ValueId> {
        self.spend(8)?;
        let mark = self.resolvers.mark();
        for &(name, value) in bindings {
            self.resolvers.bind(name, value);
        }
        let resolver = self.resolvers.since(mark, names, owner, is_final);
        let result = self.resolve(id, &resolver);
        self.resolvers.release(mark);
        result
    }

    /// Notes what a class's variables become, where that is plain, so that no use has to search for
    /// it. They are bound from `mark` on.
    #[inline]
    pub(super) fn memoise_closed_arguments(
        &mut self,
        class: ClassId,
        mark: usize,
        resolver: &Resolver,
    ) {
        let (bindings, mut index) = (self.resolvers.bindings.as_slice(), 0);
        while let Some(parameter) = self.store.class(class).parameters.get(index) {
            let value = bindings[mark + index].value;
            if !value.is_open() {
                self.store.set_memo(parameter.variable, resolver.key, value);
            }
            index += 1;
        }
    }

    /// Replaces nothing, but folds what any resolver does and, if `is_final`, what waits for the
    /// end of a record.
    pub(in crate::lang) fn refold(
        &mut self,
        id: ValueId,
        owner: Owner,
        is_final: bool,
    ) -> EvalResult<ValueId> {
        self.substitute(id, &[], 0, owner, is_final)
    }

    /// Runs `run` with the resolver that finishes a def.
    #[inline]
    pub(super) fn with_field_resolver<T>(
        &mut self,
        def: DefId,
        fields: Fields,
        rename: Option<Rename>,
        run: impl FnOnce(&mut Self, &Resolver) -> T,
    ) -> T {
        let resolvers = &mut self.resolvers;
        let (start, count) = (resolvers.fields.len(), fields.layout.field_count());
        if resolvers.fresh_fields.len() < count {
            resolvers.fresh_fields.resize(count, State::NOT_STARTED);
        }
        resolvers.fields.extend_from_slice(&resolvers.fresh_fields[..count]);
        let resolver = Resolver {
            source: Source::Fields { fields, start: start as u32, rename },
            keeps_unset_bits: true,
            ..resolvers.since(0, !0, Owner::Finishing(def), true)
        };
        // The two keys after its own are for its variations, which all its fields then share.
        resolvers.last_key.0 += 2;
        let result = run(self, &resolver);
        self.resolvers.fields.truncate(start);
        result
    }

    /// Runs `run` with the resolver for the body of an operator that binds `names`, and so hides them.
    #[inline]
    pub(super) fn within_body<T>(
        &mut self,
        body: ValueId,
        names: &[ValueId],
        resolver: &Resolver,
        run: impl FnOnce(&mut Self, &Resolver) -> T,
    ) -> T {
        let mut inner = *resolver;
        // Within such a body llvm-tblgen replaces a reference to an unset bit like any other.
        if resolver.keeps_unset_bits {
            inner = self.resolvers.vary(resolver, self.store.node(body).mask, resolver.is_final);
        }
        let mark = self.resolvers.shadowed.len();
        if names.iter().any(|&name| self.binds(resolver, name)) {
            let resolvers = &mut self.resolvers;
            resolvers.shadowed.extend_from_within(resolver.shadowed.range());
            resolvers.shadowed.extend(names);
            inner.shadowed = Part::new(mark..resolvers.shadowed.len());
            inner.key = resolvers.new_key();
        }
        let resolved = run(self, &inner);
        self.resolvers.shadowed.truncate(mark);
        resolved
    }

    fn binds(&self, resolver: &Resolver, name: ValueId) -> bool {
        match resolver.source {
            Source::Bindings(part) => {
                self.resolvers.bindings[part.range()].iter().any(|binding| binding.name == name)
            }
            Source::Fields { fields, .. } => {
                self.store.slot_if_field(fields.layout, name).is_some()
            }
        }
    }

    #[inline(always)]
    pub(super) fn resolve_variable(
        &mut self,
        id: ValueId,
        name: ValueId,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let shadowed = resolver.shadowed;
        if !shadowed.is_empty() && self.resolvers.shadowed[shadowed.range()].contains(&name) {
            return Ok(id);
        }
        match resolver.source {
            Source::Bindings(part) => self.look_up_binding(id, name, part, resolver),
            Source::Fields { fields, start, .. } => {
                self.look_up_field(id, name, fields, start as usize, resolver)
            }
        }
    }

    #[inline(always)]
    fn look_up_binding(
        &mut self,
        id: ValueId,
        name: ValueId,
        part: Part,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let (bindings, Range { start, end }) = (self.resolvers.bindings.as_slice(), part.range());
        let mut after = end;
        while after > start && bindings[after - 1].name.0 != name.0 {
            after -= 1;
        }
        self.store.steps += (end - after) as u64 / 4;
        if after == start {
            return Ok(id);
        }
        let value = bindings[after - 1].value;
        // A lone binding has no other to be resolved against, and llvm-tblgen leaves it alone.
        if !value.is_open() || end - start == 1 || self.store.node(value).mask & resolver.mask == 0
        {
            return Ok(value);
        }
        self.resolve_binding(id, after - 1, resolver)
    }

    #[inline(never)]
    fn resolve_binding(
        &mut self,
        id: ValueId,
        index: usize,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let binding = &mut self.resolvers.bindings[index];
        if binding.key != resolver.root_key {
            (binding.key, binding.state) = (resolver.root_key, State::IN_PROGRESS);
            let value = binding.value;
            let resolved = self.resolve_meaning(value, resolver)?;
            self.resolvers.bindings[index].state = State(resolved);
        }
        Ok(self.result_of(id, self.resolvers.bindings[index].state))
    }

    #[inline(always)]
    fn look_up_field(
        &mut self,
        id: ValueId,
        name: ValueId,
        fields: Fields,
        first_state: usize,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let Some(slot) = self.store.layouts.recall_slot(fields.layout, name) else { return Ok(id) };
        let (value, index) = (self.store.value_at(fields, slot), first_state + slot.index());
        match (self.resolvers.fields.as_slice()[index], value) {
            // A reference to an unset field stays a reference, and does not become `?`.
            (State::NOT_STARTED, ValueId::UNSET) => Ok(id),
            (State::NOT_STARTED, _) if !value.is_open() => Ok(value),
            (State::NOT_STARTED, _) => self.resolve_field_early(value, index, resolver),
            (state, _) => Ok(self.result_of(id, state)),
        }
    }

    /// Resolves a field's value for the sake of a reference to it, and keeps the result as its state.
    #[inline(never)]
    fn resolve_field_early(
        &mut self,
        value: ValueId,
        index: usize,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        self.resolvers.fields.as_mut_slice()[index] = State::IN_PROGRESS;
        let resolved = self.resolve_meaning(value, resolver)?;
        self.resolvers.fields.as_mut_slice()[index] = State(resolved);
        Ok(resolved)
    }

    /// A variable that is met within what it stands for is left as it is.
    #[inline(always)]
    fn result_of(&mut self, variable: ValueId, state: State) -> ValueId {
        debug_assert!(!matches!(state, State::NOT_STARTED));
        if matches!(state, State::IN_PROGRESS) {
            self.resolvers.unrepeatable += 1;
            return variable;
        }
        state.0
    }

    /// Resolves what a variable stands for. Every use of the variable gets this result, whatever
    /// it met: so it is repeatable, and an error in it is not for an arm of `!cond` to defer.
    #[inline]
    fn resolve_meaning(&mut self, value: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let unrepeatable = self.resolvers.unrepeatable;
        let root = &resolver.root();
        let resolved =
            self.deferring(false, |this| this.recurse(1, move |this| this.resolve(value, root)))?;
        self.resolvers.unrepeatable = unrepeatable;
        Ok(resolved)
    }

    /// An unnamed record's name may yet change, until it is finished (anonymous-name-capture.td).
    #[inline(never)]
    pub(super) fn resolve_anonymous(&mut self, id: ValueId, resolver: &Resolver) -> ValueId {
        match resolver.source {
            Source::Fields { rename: Some(Rename { old, new }), .. } if old == id => new,
            _ if resolver.is_final => {
                self.store.anonymous_text(self.store.node(id).anonymous_number())
            }
            _ => id,
        }
    }
}
