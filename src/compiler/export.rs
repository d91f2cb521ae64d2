//! Reads a field of the author's own from every instruction or register.

use alloc::{format, string::String, vec, vec::Vec};

use super::{FromValue, Record, Value};
use crate::{
    compiler::emit::{Cell, Export, FieldType, Owner},
    desc::Target,
    diag::Diagnostic,
    lang,
    util::hash::HashMap,
};

/// How many different mistakes are reported for one field.
const MOST_MISTAKES: usize = 10;

/// A field that the user wants in the tables.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) owner: Owner,
    pub(crate) field: String,
    pub(crate) kind: FieldType,
}

/// # Errors
/// Names a field that is asked for twice.
pub(crate) fn refuse_repeats(requests: &[Request]) -> Result<(), String> {
    for (at, it) in requests.iter().enumerate() {
        if requests[..at].iter().any(|other| (other.owner, &other.field) == (it.owner, &it.field)) {
            return Err(format!("the field `{}` is exported twice", it.field));
        }
    }
    Ok(())
}

/// The values of each field, which are incomplete if a diagnostic was added.
pub(super) fn run(
    records: &lang::Records,
    target: &Target,
    requests: &[Request],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Export> {
    let export = |request: &Request| {
        let def = |name| records.def(name).map(Record);
        let defs: Vec<Option<Record<'_>>> = match request.owner {
            Owner::Instruction => target.instrs().map(|instr| def(instr.name())).collect(),
            Owner::Register => {
                let defs = target.regs().map(|reg| def(reg.name()));
                let defs = defs.map(|def| def.filter(|def| def.is_a("Register")));
                [None].into_iter().chain(defs).collect()
            }
        };
        Column::new(request, &defs).read(&defs, diagnostics)
    };
    requests.iter().map(export).collect()
}

/// What makes two defs wrong in the same way.
#[derive(PartialEq)]
enum Mistake {
    Missing,
    WrongType,
    OutOfRange(i128),
}

impl Mistake {
    fn of(value: Option<Value<'_>>, kind: FieldType) -> Self {
        use FieldType::{Enum, EnumList, Str};
        match value.map(Value::integer) {
            None => Self::Missing,
            Some(Some(number)) if !matches!(kind, Str | Enum | EnumList) => {
                Self::OutOfRange(number)
            }
            Some(_) => Self::WrongType,
        }
    }
}

/// One field, while it is read.
struct Column<'a> {
    request: &'a Request,
    variants: Vec<Record<'a>>,
    positions: HashMap<Record<'a>, usize>,
}

impl<'a> Column<'a> {
    /// An enum starts with the named defs of the field's class, so that a variant does not vanish
    /// when its last user does.
    fn new(request: &'a Request, defs: &[Option<Record<'a>>]) -> Self {
        let mut column = Self { request, variants: Vec::new(), positions: HashMap::default() };
        let declared = |def: &Record<'a>| {
            let records = def.0.records();
            Some((records, def.0.field_type(records.name(&request.field))?))
        };
        if matches!(request.kind, FieldType::Enum | FieldType::EnumList)
            && let Some((records, kind)) = defs.iter().flatten().find_map(declared)
        {
            let class = records.class(kind.trim_start_matches("list<").trim_end_matches('>'));
            for def in records.defs_of(class).into_iter().filter(|def| !def.is_anonymous()) {
                column.variant(Record(def));
            }
        }
        column
    }

    fn read(mut self, defs: &[Option<Record<'a>>], diagnostics: &mut Vec<Diagnostic>) -> Export {
        let Request { owner, field, kind } = self.request.clone();
        let mut cells = vec![None; defs.len()];
        // The first mistake of each kind, and how many more there are.
        let mut mistakes: Vec<(Mistake, Diagnostic, usize)> = Vec::new();
        for (cell, def) in cells.iter_mut().zip(defs) {
            let Some(def) = *def else { continue };
            let value = def.get(&field);
            let wrong = match value {
                None if is_generic(def) => continue,
                None => None,
                Some(value) if value.0.is_unset() => continue,
                Some(value) => match self.cell(value) {
                    Ok(found) => {
                        *cell = Some(found);
                        continue;
                    }
                    Err(expected) => Some((value, expected)),
                },
            };
            let key = Mistake::of(value, kind);
            if let Some(mistake) = mistakes.iter_mut().find(|mistake| mistake.0 == key) {
                mistake.2 += 1;
            } else if mistakes.len() < MOST_MISTAKES {
                let diagnostic = match wrong {
                    Some((value, expected)) => def.unsuitable(&field, value, &expected),
                    None => def.missing(&field),
                };
                mistakes.push((key, diagnostic, 0));
            }
        }
        diagnostics.extend(mistakes.into_iter().map(|(_, diagnostic, more)| {
            let diagnostic = diagnostic.note(format!("`{field}` is exported as `{kind:?}`"));
            if more == 0 { diagnostic } else { diagnostic.note(format!("{more} more like this")) }
        }));
        let variants = self.variants.iter().map(|def| def.name().into()).collect();
        Export { owner, field, kind, variants, cells }
    }

    /// # Errors
    /// Says what the value should have been.
    fn cell(&mut self, value: Value<'a>) -> Result<Cell, String> {
        fn to<'a, T: FromValue<'a>>(value: Value<'a>) -> Result<T, String> {
            value.to().ok_or_else(T::expected)
        }
        Ok(match self.request.kind {
            FieldType::Bool => Cell::Bool(to(value)?),
            FieldType::U8 => Cell::Int(to::<u8>(value)?.into()),
            FieldType::U16 => Cell::Int(to::<u16>(value)?.into()),
            FieldType::U32 => Cell::Int(to::<u32>(value)?.into()),
            FieldType::U64 => Cell::Int(to::<u64>(value)?.into()),
            FieldType::I32 => Cell::Int(to::<i32>(value)?.into()),
            FieldType::I64 => Cell::Int(to::<i64>(value)?.into()),
            FieldType::Str => Cell::Str(to::<&str>(value)?.into()),
            FieldType::Enum => Cell::Variant(self.variant(to(value)?)),
            FieldType::EnumList => {
                let defs = to::<Vec<Record<'a>>>(value)?;
                Cell::Variants(defs.into_iter().map(|def| self.variant(def)).collect())
            }
        })
    }

    fn variant(&mut self, def: Record<'a>) -> usize {
        *self.positions.entry(def).or_insert_with(|| {
            self.variants.push(def);
            self.variants.len() - 1
        })
    }
}

/// Whether an instruction comes from the prelude, where the author can add no field.
fn is_generic(def: Record<'_>) -> bool {
    def.get("Namespace").and_then(Value::to) == Some("TargetOpcode")
}
