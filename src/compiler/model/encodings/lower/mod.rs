//! Turns [`Encodings`] into the rows that `desc::encodings::rows` describes.

mod heap;
mod quick;
mod registers;
mod slots;
mod text;
mod tree;

use alloc::{format, string::String, vec, vec::Vec};
use core::ops::BitOr;

pub(crate) use self::heap::Table;
use self::{
    heap::Writer,
    slots::{ListCache, QuickCache, SlotCache},
    text::{NamesCache, TailCache},
    tree::Candidate,
};
use super::{Coding, Condition, ConditionId, Encodings, Form, Obstacle, Unknown, Variant};
use crate::{
    desc::{
        Hook, Opcode,
        encodings::{
            rows::{
                ConditionRow, FeatureRow, FormRow, GateRow, HeaderRow, MOST_BYTES, MnemonicRow,
                RestRow, VariantRow, form as flag, test,
            },
            table::{List, Ref},
        },
    },
    util::{
        hash::HashMap,
        ids::{IdVec, TableId},
        sort,
        threads::join,
    },
};

impl Encodings<'_> {
    /// The table, to be added to the target.
    pub(crate) fn lower(&self) -> Table {
        let mut lowerer = Lowerer {
            model: self,
            writer: Writer::new(self.target),
            gates: Vec::new(),
            known_gates: HashMap::default(),
            slots: SlotCache::default(),
            quick_rows: QuickCache::default(),
            names: NamesCache::default(),
            slot_lists: ListCache::default(),
            tails: TailCache::default(),
        };
        let variants: Vec<_> = self.variants.iter().map(|it| lowerer.variant(it)).collect();

        let Lowerer { mut writer, gates, .. } = lowerer;
        let mut features = Vec::new();
        for (name, implied) in &self.features.all {
            let implied: Vec<u32> = implied.iter().map(|feature| feature.0).collect();
            features.push(FeatureRow { name: writer.text(name), implies: writer.list(&implied) });
        }
        let header = HeaderRow {
            variants: writer.list(&variants),
            features: writer.list(&features),
            gates: writer.list(&gates),
            hooks: writer.texts(&self.hooks),
        };
        writer.finish(header)
    }
}

/// The row of an instruction with no bits.
const NO_FORM: FormRow = FormRow {
    low_bits: 0,
    low_mask: 0,
    head: u32::from_le_bytes([0, flag::ABSENT, 0, 0]),
    slots: Ref::NONE,
    pieces: Ref::NONE,
    rest: Ref::NONE,
};

struct Lowerer<'a, 'r> {
    model: &'r Encodings<'a>,
    writer: Writer,
    gates: Vec<GateRow>,
    /// By the condition, and the namespace's feature.
    known_gates: HashMap<(ConditionId, Option<u32>), u32>,
    slots: SlotCache,
    quick_rows: QuickCache,
    names: NamesCache,
    // These two hold for one variant.
    slot_lists: ListCache,
    tails: TailCache,
}

/// Where the bits of `Inst` lie in the word, for one size of instruction.
#[derive(Clone, Copy)]
struct Placement([u8; MOST_BYTES]);

/// An instruction in a namespace that is tried.
struct Entry {
    candidate: Candidate,
    size: usize,
    is_decoded: bool,
}

/// Those of a variant, in the order in which decoding tries them.
fn entries(model: &Encodings<'_>, variant: &Variant<'_>, placements: &[Placement]) -> Vec<Entry> {
    let mut keyed = Vec::new();
    for form in model.usable_forms() {
        let Some((namespace, _)) = variant.namespace(form.namespace) else { continue };
        let size = form.layout.size;
        let (bits, mask) = placements[size - 1].fixed_bits(form);
        let candidate =
            Candidate { opcode: form.instr.opcode(), mask: mask as u64, bits: bits as u64 };
        let entry = Entry { candidate, size, is_decoded: form.is_decodable() };
        keyed.push(((namespace, size, mask.count_zeros()), entry));
    }
    sort::by_id(&mut keyed, |&(key, _)| key);
    keyed.into_iter().map(|(_, entry)| entry).collect()
}

impl<'a> Lowerer<'a, '_> {
    fn variant(&mut self, variant: &Variant<'a>) -> VariantRow {
        (self.slot_lists, self.tails) = Default::default();
        let model = self.model;
        let orders: Vec<_> = (1..=MOST_BYTES).map(|size| variant.byte_order(size)).collect();
        let placements: Vec<_> = orders.iter().map(|order| Placement::new(order)).collect();
        let first_opcode = model.usable_forms().next().map_or(0, |form| form.instr.opcode().0);

        let make_tree = || {
            let entries = entries(model, variant, &placements);
            let decoded = entries.iter().filter(|entry| entry.is_decoded);
            (tree::build(&Vec::from_iter(decoded.map(|entry| entry.candidate))), entries)
        };
        let mut forms = Vec::new();
        let mut mnemonics = IdVec::filled(None, model.target.instrs().len());
        let ((tree, mut entries), ()) = join(make_tree, || {
            for form in model.usable_forms() {
                let (row, mnemonic) = self.form(variant, form, placements[form.layout.size - 1]);
                forms.resize((form.instr.opcode().0 - first_opcode) as usize, NO_FORM);
                forms.push(row);
                mnemonics[form.instr.opcode()] = mnemonic;
            }
        });
        let sizes = entries.iter().filter(|entry| entry.is_decoded).map(|entry| entry.size as u32);
        let (shortest, longest) = (sizes.clone().min().unwrap_or(1), sizes.max().unwrap_or(1));
        // The sort is stable, so a tie is settled by the order of decoding.
        sort::by_id(&mut entries, |entry| (entry.size, !entry.is_decoded));

        let padded = orders.iter().flat_map(|order| (0..MOST_BYTES).map(|at| order.get(at)));
        let byte_orders: Vec<u32> = padded.map(|place| place.map_or(0, |&it| it as u32)).collect();
        let names = registers::lower(model, variant, &mut self.writer);
        VariantRow {
            triples: self.writer.texts(&variant.triples),
            byte_orders: self.writer.list(&byte_orders),
            first_opcode,
            forms: self.writer.list(&forms),
            tree: self.writer.list(&tree),
            shortest,
            longest,
            register_names: names.printed,
            registers_by_name: names.by_name,
            longest_name: names.longest,
            mnemonics: self.mnemonics(&entries, &mnemonics),
        }
    }

    /// Its row, and the first word of its text if it is assembled.
    fn form(
        &mut self,
        variant: &Variant<'a>,
        form: &Form<'a>,
        placement: Placement,
    ) -> (FormRow, Option<String>) {
        let (layout, (bits, mask)) = (&form.layout, placement.fixed_bits(form));

        let namespace = variant.namespace(form.namespace);
        let requested_by = namespace.and_then(|(_, feature)| feature).map(|feature| feature.0);
        let is_decoded = namespace.is_some() && form.is_decodable();
        let (slots, is_checked) = self.slots(form, placement);
        let text = self.text(variant, form);
        let (obstacle, never) = self.obstacle(form);

        let has_hook = |coding| matches!(self.model.codings[coding], Coding::Hook(_));
        let is_hooked =
            form.hook.is_some() || form.format.slots.iter().any(|it| has_hook(it.coding));
        let gate = self.gate(form.condition, requested_by);
        let flags = flag_bits([
            (is_decoded, flag::DECODED),
            (requested_by.is_some(), flag::ON_REQUEST),
            (is_checked, flag::CHECKED),
            (layout.size > size_of::<u64>(), flag::WIDE),
            (is_hooked, flag::HOOKED),
        ]);
        let rest = RestRow {
            gate,
            high_bits: (bits >> 64) as u64,
            high_mask: (mask >> 64) as u64,
            hook: form.hook.map(|name| self.hook(name)),
            obstacle: self.writer.text(&obstacle),
        };
        // A usable form keeps each of these within a byte.
        let [size, num_slots, num_pieces] =
            [layout.size, slots.len(), text.pieces.len()].map(|it| it as u8);
        let row = FormRow {
            low_bits: bits as u64,
            low_mask: mask as u64,
            head: u32::from_le_bytes([size, flags | never, num_slots, num_pieces]),
            slots: slots.first(),
            pieces: text.pieces.first(),
            rest: self.writer.row(rest),
        };
        (row, text.mnemonic.filter(|_| !form.is_code_gen_only))
    }

    /// What keeps an instruction's operands from being known, as a clause, and the flags that follow.
    fn obstacle(&self, form: &Form<'a>) -> (String, u8) {
        let mut flags = 0;
        let mut clause = form.obstacle.map(|obstacle| match obstacle {
            Obstacle::Method(method) => format!("no fact stands in for its C++ method `{method}`"),
            Obstacle::StrayField(name) => {
                format!("the field `{name}` of its `Inst` names no operand")
            }
            Obstacle::Expression => "a bit of its `Inst` is computed from a field".into(),
        });
        for (operand, slot) in form.instr.operands().zip(&form.format.slots) {
            let Coding::Unknown(why) = self.model.codings[slot.coding] else { continue };
            flags |= flag::NEVER_DECODED;
            clause = clause.or(match why {
                Unknown::NotEncoded => None,
                Unknown::Method(method) => {
                    Some(format!("no fact stands in for the C++ method `{method}` of `${operand}`"))
                }
                Unknown::NoBits => Some(format!("`${operand}` has no bits in its `Inst`")),
                Unknown::SharedField => {
                    Some(format!("no `Bits` divide the field of `${}`", operand.name()))
                }
                Unknown::TooWide => Some(format!("`${operand}` needs more than 64 bits")),
                Unknown::NoClass => Some(format!("no fact gives the class of `${operand}`")),
                Unknown::UnsuitedFact => Some(format!("the facts on `${operand}` do not suit it")),
            });
        }
        match clause {
            Some(clause) => (clause, flag::NEVER_DECODED | flag::NEVER_ENCODED),
            None => (String::new(), flags),
        }
    }

    /// The entries are in the assembler's order.
    fn mnemonics(
        &mut self,
        entries: &[Entry],
        mnemonics: &IdVec<Opcode, Option<String>>,
    ) -> List<MnemonicRow> {
        let mut ranked = Vec::new();
        for (rank, entry) in (0..).zip(entries) {
            if let Some(start) = &mnemonics[entry.candidate.opcode] {
                ranked.push((start.as_str(), (rank, entry.candidate.opcode)));
            }
        }
        sort::by_text(&mut ranked, |&(start, _)| start.as_bytes());
        let mut rows = vec![];
        for alike in ranked.chunk_by(|a, b| a.0 == b.0) {
            let (start, opcodes) = (alike[0].0, Vec::from_iter(alike.iter().map(|it| it.1)));
            let (start, opcodes) = (self.writer.text(start), self.writer.list(&opcodes));
            rows.push(MnemonicRow { start, opcodes });
        }
        self.writer.list(&rows)
    }

    /// The position of a gate.
    fn gate(&mut self, id: ConditionId, namespace_feature: Option<u32>) -> u32 {
        if let Some(&known) = self.known_gates.get(&(id, namespace_feature)) {
            return known;
        }
        let condition = self.condition(&self.model.features.conditions[id]);
        let position = self.gates.len() as u32;
        self.gates.push(GateRow { condition, namespace_feature });
        self.known_gates.insert((id, namespace_feature), position);
        position
    }

    fn condition(&mut self, condition: &Condition) -> Ref<ConditionRow> {
        let (test, feature, parts) = match condition {
            Condition::Feature(feature) => (test::FEATURE, feature.0, &[][..]),
            Condition::All(parts) => (test::ALL, 0, &parts[..]),
            Condition::Any(parts) => (test::ANY, 0, &parts[..]),
            Condition::Not(parts) => (test::NONE, 0, &parts[..]),
        };
        let parts: Vec<_> = parts.iter().map(|part| self.condition(part)).collect();
        let parts = self.writer.list(&parts);
        self.writer.row(ConditionRow { test, feature, parts })
    }

    fn hook(&self, name: &str) -> Hook {
        Hook::from_index(self.model.hooks.partition_point(|&other| other < name))
    }
}

impl Placement {
    /// From the byte of `Inst` that each byte in memory holds.
    fn new(byte_order: &[usize]) -> Self {
        let mut places = [0; MOST_BYTES];
        (0..).zip(byte_order).for_each(|(in_memory, &in_inst)| places[in_inst] = in_memory);
        Self(places)
    }

    fn bit_of(self, in_inst: u8) -> u32 {
        u32::from(8 * self.0[usize::from(in_inst / 8)] + in_inst % 8)
    }

    /// What an instruction's word holds whatever its operands are, and the mask that decoding compares.
    fn fixed_bits(self, Form { layout, has_unset_ones, .. }: &Form<'_>) -> (u128, u128) {
        let unset = if *has_unset_ones { layout.unset } else { 0 };
        (self.word_of(layout.ones | unset), self.word_of(layout.fixed_mask()))
    }

    /// The bytes past the instruction's size must be 0.
    fn word_of(self, inst: u128) -> u128 {
        let bytes = inst.to_le_bytes().into_iter().zip(self.0);
        bytes.fold(0, |word, (byte, place)| word | u128::from(byte) << (8 * place))
    }
}

/// The flags whose conditions hold, together.
fn flag_bits<T: Copy + Default + BitOr<Output = T>>(
    flags: impl IntoIterator<Item = (bool, T)>,
) -> T {
    flags
        .into_iter()
        .filter(|&(is_set, _)| is_set)
        .fold(T::default(), |bits, (_, flag)| bits | flag)
}
