//! Reads a field of the author's own from every instruction or register.

use alloc::{format, string::String, vec::Vec};

use super::{FromValue, Record, Value, bad_setting};
use crate::{
    compiler::emit::{Cell, Export, FieldType, Owner, VariantId},
    desc::Target,
    diag::Diagnostic,
    lang,
    util::{hash::HashMap, ids::IdVec},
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

/// The values of each field, which are incomplete if a diagnostic was added.
pub(super) fn run(
    records: &lang::Records,
    target: &Target,
    requests: &[Request],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Export> {
    let export = |request: &Request| {
        let defs = defs_by_number(records, target, request.owner);
        let mut reader = FieldReader::new(request, &defs);
        let cells = defs.iter().map(|&def| reader.read(def?)).collect();
        reader.finish(cells, diagnostics)
    };
    requests.iter().map(export).collect()
}

/// A field that is asked for twice, as an error.
pub(crate) fn find_repeat(requests: &[Request]) -> Option<Diagnostic> {
    let mut seen = Vec::new();
    for Request { owner, field, .. } in requests {
        if seen.contains(&(owner, field)) {
            return Some(bad_setting(format!("the field `{field}` is exported twice")));
        }
        seen.push((owner, field));
    }
    None
}

/// The def of each opcode or register number. Register 0 has none, and nor has a tuple, though
/// some other def may bear its name.
fn defs_by_number<'a>(
    records: &'a lang::Records,
    target: &Target,
    owner: Owner,
) -> Vec<Option<Record<'a>>> {
    let def = |name| records.def(name).map(Record);
    match owner {
        Owner::Instruction => target.instrs().map(|instr| def(instr.name())).collect(),
        Owner::Register => {
            let defs = target.regs().map(|reg| def(reg.name()).filter(|def| def.is_a("Register")));
            [None].into_iter().chain(defs).collect()
        }
    }
}

/// What makes two defs wrong in the same way.
#[derive(PartialEq)]
enum Mistake {
    Missing,
    WrongType,
    OutOfRange(i128),
}

/// The first def to make a mistake. One `let` can make thousands wrong, so the rest are counted.
struct Report {
    mistake: Mistake,
    diagnostic: Diagnostic,
    repeats: usize,
}

/// Reads one field from one def after another.
struct FieldReader<'a> {
    request: &'a Request,
    variants: IdVec<VariantId, Record<'a>>,
    variant_of: HashMap<Record<'a>, VariantId>,
    reports: Vec<Report>,
    /// How many defs are wrong in ways for which `reports` had no room.
    unreported: usize,
}

impl<'a> FieldReader<'a> {
    fn new(request: &'a Request, defs: &[Option<Record<'a>>]) -> Self {
        let mut reader = Self {
            request,
            variants: IdVec::default(),
            variant_of: HashMap::default(),
            reports: Vec::new(),
            unreported: 0,
        };
        if matches!(request.kind, FieldType::Enum | FieldType::EnumList) {
            reader.add_declared_variants(defs);
        }
        reader
    }

    /// An enum starts with the named defs of the field's class, so that a variant does not vanish
    /// when its last user does.
    fn add_declared_variants(&mut self, defs: &[Option<Record<'a>>]) {
        let declaration = defs.iter().flatten().find_map(|Record(def)| {
            let records = def.records();
            Some((records, def.field_type(records.name(&self.request.field))?))
        });
        let Some((records, field_type)) = declaration else { return };
        let class = records.class(field_type.trim_start_matches("list<").trim_end_matches('>'));
        for def in records.defs_of(class).into_iter().filter(|def| !def.is_anonymous()) {
            self.variant(Record(def));
        }
    }

    /// `None` if the def has no value for the field, or a wrong one.
    fn read(&mut self, def: Record<'a>) -> Option<Cell> {
        let Request { field, kind, .. } = self.request;
        let Some(value) = def.get(field) else {
            if !is_generic(def) {
                self.report(Mistake::Missing, || def.missing(field));
            }
            return None;
        };
        if value.0.is_unset() {
            return None;
        }
        let expected = match self.convert(value) {
            Ok(cell) => return Some(cell),
            Err(expected) => expected,
        };
        let takes_numbers = !matches!(kind, FieldType::Str | FieldType::Enum | FieldType::EnumList);
        let mistake = match value.integer() {
            Some(number) if takes_numbers => Mistake::OutOfRange(number),
            _ => Mistake::WrongType,
        };
        self.report(mistake, || def.unsuitable(field, value, &expected));
        None
    }

    /// # Errors
    /// Gives the words for what the value should have been.
    fn convert(&mut self, value: Value<'a>) -> Result<Cell, String> {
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

    fn variant(&mut self, def: Record<'a>) -> VariantId {
        *self.variant_of.entry(def).or_insert_with(|| self.variants.push(def))
    }

    /// `diagnose` traces the field through the source, so it runs only for what is shown.
    fn report(&mut self, mistake: Mistake, diagnose: impl FnOnce() -> Diagnostic) {
        if let Some(report) = self.reports.iter_mut().find(|report| report.mistake == mistake) {
            report.repeats += 1;
        } else if self.reports.len() < MOST_MISTAKES {
            self.reports.push(Report { mistake, diagnostic: diagnose(), repeats: 0 });
        } else {
            self.unreported += 1;
        }
    }

    fn finish(self, cells: Vec<Option<Cell>>, diagnostics: &mut Vec<Diagnostic>) -> Export {
        let Request { owner, field, kind } = self.request.clone();
        for (position, Report { diagnostic, repeats, .. }) in self.reports.into_iter().enumerate() {
            let mut diagnostic = diagnostic.note(format!("`{field}` is exported as `{kind:?}`"));
            if repeats > 0 {
                diagnostic = diagnostic.note(format!("{repeats} more like this"));
            }
            if position == MOST_MISTAKES - 1 && self.unreported > 0 {
                let count = self.unreported;
                diagnostic = diagnostic.note(format!("{count} more, wrong in other ways"));
            }
            diagnostics.push(diagnostic);
        }
        let variants = self.variants.iter().map(|def| def.name().into()).collect();
        Export { owner, field, kind, variants, cells }
    }
}

/// Whether an instruction comes from the prelude, where the author can add no field.
fn is_generic(def: Record<'_>) -> bool {
    def.get("Namespace").and_then(Value::to) == Some("TargetOpcode")
}
