//! Types, and which of them fit which.

use alloc::{boxed::Box, format, string::String, vec, vec::Vec};

use super::{ClassId, Store};
use crate::{lang::limits::Limit, util::hash::HashMap};

/// An interned type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lang) struct TypeId(pub(in crate::lang) u32);

impl TypeId {
    /// Of `?`, and for "any type" where one is expected.
    pub(in crate::lang) const NONE: Self = Self(0);
    pub(in crate::lang) const BIT: Self = Self(1);
    pub(in crate::lang) const INT: Self = Self(2);
    pub(in crate::lang) const STRING: Self = Self(3);
    pub(in crate::lang) const DAG: Self = Self(4);
    pub(in crate::lang) const ANY_RECORD: Self = Self(5);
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
    all: Vec<Type>,
    ids: HashMap<Type, TypeId>,
    /// By type, the type of its lists, if that has been made.
    lists: Vec<TypeId>,
    /// By type, how many lists deep it is.
    depths: Vec<u16>,
    narrow_bits: [TypeId; 257],
    pub(super) common: HashMap<(TypeId, TypeId), TypeId>,
}

impl Types {
    pub(super) fn new() -> Self {
        let mut types = Self {
            all: Vec::new(),
            ids: HashMap::default(),
            lists: Vec::new(),
            depths: Vec::new(),
            narrow_bits: [TypeId::NONE; 257],
            common: HashMap::default(),
        };
        for known in
            [Type::None, Type::Bit, Type::Int, Type::String, Type::Dag, Type::Record(Box::new([]))]
        {
            types.intern(known);
        }
        types
    }

    fn intern(&mut self, new: Type) -> TypeId {
        *self.ids.entry(new).or_insert_with_key(|new| {
            self.all.push(new.clone());
            self.lists.push(TypeId::NONE);
            self.depths.push(0);
            TypeId(self.all.len() as u32 - 1)
        })
    }
}

impl Store {
    #[inline(always)]
    pub(in crate::lang) fn type_data(&self, ty: TypeId) -> &Type {
        &self.types.all[ty.0 as usize]
    }

    #[inline]
    pub(in crate::lang) fn list_type(&mut self, element: TypeId) -> TypeId {
        if self.types.lists[element.0 as usize] == TypeId::NONE {
            let list = self.types.intern(Type::List(element));
            self.types.lists[element.0 as usize] = list;
            let depth = self.types.depths[element.0 as usize].saturating_add(1);
            self.types.depths[list.0 as usize] = depth;
            if depth > self.bounds.concrete_depth {
                self.note_exceeded(Limit::Nesting);
            }
        }
        self.types.lists[element.0 as usize]
    }

    #[inline]
    pub(in crate::lang) fn bits_type(&mut self, width: u32) -> TypeId {
        match self.types.narrow_bits.get(width as usize) {
            None => self.types.intern(Type::Bits(width)),
            Some(&TypeId::NONE) => {
                self.types.narrow_bits[width as usize] = self.types.intern(Type::Bits(width));
                self.types.narrow_bits[width as usize]
            }
            Some(&known) => known,
        }
    }

    pub(in crate::lang) fn record_type(&mut self, mut classes: Vec<ClassId>) -> TypeId {
        classes.sort_by_key(|&class| self.text_of(self.class(class).name));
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

    /// None, unless it is a record type.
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
        from == to
            || match (self.type_data(from), self.type_data(to)) {
                (Type::Record(_), Type::Record(wanted)) => {
                    wanted.iter().all(|&class| self.type_derives(from, class))
                }
                (&Type::List(from), &Type::List(to)) => self.is_a(from, to),
                _ => false,
            }
    }

    /// Whether some values of one type convert to the other.
    pub(in crate::lang) fn converts(&self, from: TypeId, to: TypeId) -> bool {
        match (self.type_data(from), self.type_data(to)) {
            (Type::Bit | Type::Bits(_), Type::Int)
            | (Type::Int, Type::Bit | Type::Bits(_))
            | (Type::Bit, Type::Bits(1))
            | (Type::Bits(1), Type::Bit) => true,
            (&Type::List(from), &Type::List(to)) => self.converts(from, to),
            _ => self.is_a(from, to),
        }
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
            let element =
                self.common_type(self.element_type(first)?, self.element_type(second)?)?;
            Some(self.list_type(element))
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
