//! Types, and which of them fit which.

use alloc::{boxed::Box, format, string::String, vec, vec::Vec};

use super::{ClassId, Store};
use crate::{
    lang::limits::Limit,
    util::{
        hash::HashMap,
        ids::{IdVec, table_ids},
        sort,
    },
};

table_ids! {
    /// An interned type.
    pub(in crate::lang) struct TypeId;
}

impl TypeId {
    /// Of `?`, and for "any type" where one is expected.
    pub(in crate::lang) const NONE: Self = Self(0);
    pub(in crate::lang) const BIT: Self = Self(1);
    pub(in crate::lang) const INT: Self = Self(2);
    pub(in crate::lang) const STRING: Self = Self(3);
    pub(in crate::lang) const DAG: Self = Self(4);
    pub(in crate::lang) const ANY_RECORD: Self = Self(5);

    /// Whether it has no width, element type or classes.
    #[inline(always)]
    pub(super) fn is_simple(self) -> bool {
        self.0 <= Self::DAG.0
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::lang) enum Type {
    None,
    Bit,
    Int,
    String,
    Dag,
    /// A def of all these classes, which are in the order of their names.
    Record(Box<[ClassId]>),
    Bits(u32),
    List(TypeId),
}

pub(super) struct Types {
    all: IdVec<TypeId, Entry>,
    ids: HashMap<Type, TypeId>,
    /// By width, the types `bits<0>` to `bits<256>` that have been made.
    narrow_bits: [Option<TypeId>; 257],
    /// What [`Store::common_classes`] has found, until some class gains a parent.
    pub(super) common: HashMap<(TypeId, TypeId), TypeId>,
}

struct Entry {
    data: Type,
    /// The type of its lists, if that has been made.
    list: Option<TypeId>,
    /// How many lists deep it is.
    depth: u16,
}

impl Types {
    pub(super) fn new() -> Self {
        let mut types = Self {
            all: IdVec::default(),
            ids: HashMap::default(),
            narrow_bits: [None; 257],
            common: HashMap::default(),
        };
        for (id, data) in [
            (TypeId::NONE, Type::None),
            (TypeId::BIT, Type::Bit),
            (TypeId::INT, Type::Int),
            (TypeId::STRING, Type::String),
            (TypeId::DAG, Type::Dag),
            (TypeId::ANY_RECORD, Type::Record(Box::new([]))),
        ] {
            let made = types.intern(data);
            debug_assert_eq!(made, id);
        }
        types
    }

    fn intern(&mut self, data: Type) -> TypeId {
        *self.ids.entry(data).or_insert_with_key(|data| {
            self.all.push(Entry { data: data.clone(), list: None, depth: 0 })
        })
    }
}

impl Store {
    #[inline(always)]
    pub(in crate::lang) fn type_data(&self, ty: TypeId) -> &Type {
        &self.types.all[ty].data
    }

    #[inline]
    pub(in crate::lang) fn list_type(&mut self, element: TypeId) -> TypeId {
        self.types.all[element].list.unwrap_or_else(|| self.new_list_type(element))
    }

    fn new_list_type(&mut self, element: TypeId) -> TypeId {
        let list = self.types.intern(Type::List(element));
        let depth = self.types.all[element].depth.saturating_add(1);
        self.types.all[element].list = Some(list);
        self.types.all[list].depth = depth;
        if depth > self.bounds.nesting {
            self.note_exceeded(Limit::Nesting);
        }
        list
    }

    #[inline]
    pub(in crate::lang) fn bits_type(&mut self, width: u32) -> TypeId {
        let index = width as usize;
        if let Some(&Some(known)) = self.types.narrow_bits.get(index) {
            return known;
        }
        let ty = self.types.intern(Type::Bits(width));
        if let Some(cached) = self.types.narrow_bits.get_mut(index) {
            *cached = Some(ty);
        }
        ty
    }

    pub(in crate::lang) fn record_type(&mut self, mut classes: Vec<ClassId>) -> TypeId {
        let name = |&class: &ClassId| self.text_of(self.class(class).name);
        if !classes.is_sorted_by_key(name) {
            sort::by_text(&mut classes, name);
        }
        // An entry, its key, and the classes in both.
        self.loose_bytes += 100 + 8 * classes.len();
        self.types.intern(Type::Record(classes.into()))
    }

    #[inline]
    pub(in crate::lang) fn element_type(&self, ty: TypeId) -> Option<TypeId> {
        if let Type::List(element) = *self.type_data(ty) { Some(element) } else { None }
    }

    #[inline]
    pub(in crate::lang) fn width(&self, ty: TypeId) -> Option<u32> {
        if let Type::Bits(width) = *self.type_data(ty) { Some(width) } else { None }
    }

    #[inline]
    pub(in crate::lang) fn is_record_type(&self, ty: TypeId) -> bool {
        matches!(self.type_data(ty), Type::Record(_))
    }

    /// Empty, unless it is a record type.
    #[inline]
    pub(in crate::lang) fn classes_of(&self, ty: TypeId) -> &[ClassId] {
        if let Type::Record(classes) = self.type_data(ty) { classes } else { &[] }
    }

    /// Whether a record of this type is of that class.
    #[inline]
    pub(in crate::lang) fn type_derives(&self, ty: TypeId, class: ClassId) -> bool {
        self.classes_of(ty).iter().any(|&own| self.derives(own, class))
    }

    /// Whether a value of one type serves as the other with no conversion.
    #[inline]
    pub(in crate::lang) fn is_a(&self, from: TypeId, to: TypeId) -> bool {
        from.0 == to.0 || self.is_narrower(from, to)
    }

    fn is_narrower(&self, from: TypeId, to: TypeId) -> bool {
        let (from, to, _) = self.strip_lists(from, to);
        match (self.type_data(from), self.type_data(to)) {
            (Type::Record(_), Type::Record(wanted)) => {
                wanted.iter().all(|&class| self.type_derives(from, class))
            }
            _ => false,
        }
    }

    /// Whether some values of one type convert to the other.
    #[inline]
    pub(in crate::lang) fn converts(&self, from: TypeId, to: TypeId) -> bool {
        if from == to {
            return true;
        }
        let (from, to, _) = self.strip_lists(from, to);
        match (self.type_data(from), self.type_data(to)) {
            (Type::Bit | Type::Bits(_), Type::Int)
            | (Type::Int, Type::Bit | Type::Bits(_))
            | (Type::Bit, Type::Bits(1))
            | (Type::Bits(1), Type::Bit) => true,
            _ => self.is_a(from, to),
        }
    }

    /// Two types without the `list<...>`s that both have around them, and how many those are.
    #[inline]
    fn strip_lists(&self, mut first: TypeId, mut second: TypeId) -> (TypeId, TypeId, usize) {
        let mut lists = 0;
        while let (&Type::List(a), &Type::List(b)) = (self.type_data(first), self.type_data(second))
        {
            (first, second, lists) = (a, b, lists + 1);
        }
        (first, second, lists)
    }

    /// A type that holds the values of both. Between numbers, the second wins.
    pub(in crate::lang) fn common_type(&mut self, first: TypeId, second: TypeId) -> Option<TypeId> {
        if first == second {
            Some(first)
        } else if self.is_record_type(first) && self.is_record_type(second) {
            Some(self.common_classes(first, second))
        } else if self.converts(first, second) {
            Some(second)
        } else if self.converts(second, first) {
            Some(first)
        } else {
            // All that is left to try is lists of records, of which neither derives from the other.
            let (first, second, lists) = self.strip_lists(first, second);
            if !self.is_record_type(first) || !self.is_record_type(second) {
                return None;
            }
            let element = self.common_classes(first, second);
            Some((0..lists).fold(element, |element, _| self.list_type(element)))
        }
    }

    /// The nearest ancestors of the first that the second has too, once for each path to them.
    fn common_classes(&mut self, first: TypeId, second: TypeId) -> TypeId {
        if let Some(&known) = self.types.common.get(&(first, second)) {
            return known;
        }
        let (mut shared, mut pending) = (vec![], self.classes_of(first).to_vec());
        while let Some(class) = pending.pop() {
            self.steps += 1;
            if self.type_derives(second, class) {
                shared.push(class);
            } else {
                pending.extend(self.parent_classes(self.class(class).body.parents));
            }
        }
        let common = self.record_type(shared);
        self.types.common.insert((first, second), common);
        common
    }

    /// As TableGen spells it.
    pub(in crate::lang) fn type_name(&self, mut ty: TypeId) -> String {
        let mut lists = 0;
        let name = |&class: &ClassId| self.str_of(self.class(class).name);
        let core = loop {
            break match self.type_data(ty) {
                Type::None => "?".into(),
                Type::Bit => "bit".into(),
                Type::Int => "int".into(),
                Type::String => "string".into(),
                Type::Dag => "dag".into(),
                Type::Bits(width) => format!("bits<{width}>"),
                Type::Record(classes) if classes.len() == 1 => name(&classes[0]).into(),
                Type::Record(classes) => {
                    format!("{{{}}}", classes.iter().map(name).collect::<Vec<_>>().join(", "))
                }
                Type::List(element) => {
                    (ty, lists) = (*element, lists + 1);
                    continue;
                }
            };
        };
        if lists == 0 {
            core
        } else {
            format!("{}{core}{}", "list<".repeat(lists), ">".repeat(lists))
        }
    }
}
