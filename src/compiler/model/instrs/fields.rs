//! Reads the fields of one instruction after another. A large target has tens of thousands, which
//! share most of their values, so each different value is read once.

use alloc::vec::Vec;

use super::{
    Instr, RegListId, Signature, SignatureId, operands::SignatureReader, properties::Properties,
};
use crate::{
    compiler::model::{
        modes::Modes,
        reader::{Field, Reader},
        target::TargetDef,
    },
    desc::InstrFlag,
    lang::{Record, Value},
    util::{bit_set::positions, hash::HashMap, ids::IdVec},
};

/// The flags that copy a field.
const COPIED_FLAGS: [(&str, InstrFlag); 36] = [
    ("isPreISelOpcode", InstrFlag::PreIselOpcode),
    ("isPseudo", InstrFlag::Pseudo),
    ("isMeta", InstrFlag::Meta),
    ("isReturn", InstrFlag::Return),
    ("isEHScopeReturn", InstrFlag::EhScopeReturn),
    ("isCall", InstrFlag::Call),
    ("isBarrier", InstrFlag::Barrier),
    ("isTerminator", InstrFlag::Terminator),
    ("isBranch", InstrFlag::Branch),
    ("isIndirectBranch", InstrFlag::IndirectBranch),
    ("isCompare", InstrFlag::Compare),
    ("isMoveImm", InstrFlag::MoveImm),
    ("isMoveReg", InstrFlag::MoveReg),
    ("isBitcast", InstrFlag::Bitcast),
    ("isSelect", InstrFlag::Select),
    ("hasDelaySlot", InstrFlag::DelaySlot),
    ("canFoldAsLoad", InstrFlag::FoldableAsLoad),
    ("mayRaiseFPException", InstrFlag::MayRaiseFpException),
    ("isPredicable", InstrFlag::Predicable),
    ("isNotDuplicable", InstrFlag::NotDuplicable),
    ("isCommutable", InstrFlag::Commutable),
    ("isConvertibleToThreeAddress", InstrFlag::ConvertibleTo3Addr),
    ("usesCustomInserter", InstrFlag::UsesCustomInserter),
    ("hasPostISelHook", InstrFlag::HasPostIselHook),
    ("isReMaterializable", InstrFlag::Rematerializable),
    ("isAsCheapAsAMove", InstrFlag::CheapAsAMove),
    ("hasExtraSrcRegAllocReq", InstrFlag::ExtraSrcRegAllocReq),
    ("hasExtraDefRegAllocReq", InstrFlag::ExtraDefRegAllocReq),
    ("isRegSequence", InstrFlag::RegSequence),
    ("isExtractSubreg", InstrFlag::ExtractSubreg),
    ("isInsertSubreg", InstrFlag::InsertSubreg),
    ("isConvergent", InstrFlag::Convergent),
    ("isAdd", InstrFlag::Add),
    ("isTrap", InstrFlag::Trap),
    ("variadicOpsAreDefs", InstrFlag::VariadicOpsAreDefs),
    ("isAuthenticated", InstrFlag::Authenticated),
];

pub(super) struct FieldReader<'a, 'm> {
    signatures: SignatureReader<'a, 'm>,
    register_lists: IdVec<RegListId, Vec<Record<'a>>>,
    /// The flags that every instruction of this target has.
    common_flags: u64,

    copied_flags: [(Field, InstrFlag); COPIED_FLAGS.len()],
    is_unpredicable: Field,
    namespace: Field,
    asm_string: Field,
    size: Field,
    ts_flags: Field,
    uses: Field,
    defs: Field,

    /// By the layout of a record, the copied flags that it has a field for.
    flag_fields: HashMap<u64, FlagFields>,
    /// Both by the id of a value.
    register_list_ids: HashMap<u32, RegListId>,
    known_ts_flags: HashMap<u32, u64>,
}

#[derive(Default)]
struct FlagFields {
    slots: Vec<usize>,
    /// What is in each of those.
    flags: Vec<(Field, InstrFlag)>,
}

/// The first register list, which is empty.
const NO_REGISTERS: RegListId = RegListId(0);

impl<'a, 'm> FieldReader<'a, 'm> {
    pub(super) fn new(reader: &Reader<'a>, modes: &'m Modes<'a>, target: &TargetDef<'a>) -> Self {
        let not_renamed =
            InstrFlag::ExtraSrcRegAllocReq.bit() | InstrFlag::ExtraDefRegAllocReq.bit();
        Self {
            signatures: SignatureReader::new(reader, modes),
            register_lists: IdVec::filled(Vec::new(), 1),
            common_flags: if target.allows_register_renaming { 0 } else { not_renamed },
            copied_flags: COPIED_FLAGS.map(|(text, flag)| (reader.field(text), flag)),
            is_unpredicable: reader.field("isUnpredicable"),
            namespace: reader.field("Namespace"),
            asm_string: reader.field("AsmString"),
            size: reader.field("Size"),
            ts_flags: reader.field("TSFlags"),
            uses: reader.field("Uses"),
            defs: reader.field("Defs"),
            flag_fields: HashMap::default(),
            register_list_ids: HashMap::default(),
            known_ts_flags: HashMap::default(),
        }
    }

    /// Reads all of an instruction but its [`Properties`].
    pub(super) fn read(
        &mut self,
        reader: &mut Reader<'a>,
        name: &'a str,
        record: Record<'a>,
    ) -> Instr<'a> {
        let signature = self.signatures.read(reader, record);
        let mut flags = self.common_flags | self.copied_flags(reader, record);
        flags |= signature.map_or(0, |id| self.signatures.all[id].flags);
        if flags & InstrFlag::Predicable.bit() != 0 && reader.bit(record, self.is_unpredicable) {
            flags &= !InstrFlag::Predicable.bit();
        }
        let namespace = || record.get(self.namespace.name).and_then(Value::as_str);
        Instr {
            is_generic: flags & InstrFlag::Pseudo.bit() != 0 && namespace() == Some("TargetOpcode"),
            name,
            record,
            signature,
            asm_string: reader.assembly_text(record, self.asm_string),
            size: reader.amount(record, self.size),
            flags,
            ts_flags: self.ts_flags(reader, record),
            uses: self.register_list(reader, record, self.uses),
            defs: self.register_list(reader, record, self.defs),
            properties: Properties::default(),
        }
    }

    /// The tables that the instructions refer to.
    pub(super) fn finish(
        self,
    ) -> (IdVec<SignatureId, Signature<'a>>, IdVec<RegListId, Vec<Record<'a>>>) {
        (self.signatures.all, self.register_lists)
    }

    fn copied_flags(&mut self, reader: &mut Reader<'a>, record: Record<'a>) -> u64 {
        let fields = self.flag_fields.entry(record.layout_id()).or_insert_with(|| {
            let mut fields = FlagFields::default();
            for (field, flag) in &self.copied_flags {
                if let Some(slot) = record.slot(field.name) {
                    fields.slots.push(slot);
                    fields.flags.push((*field, *flag));
                }
            }
            fields
        });
        let mut flags = 0;
        // Nearly all are 0. The others are read again, by the reader that reports mistakes.
        for position in positions(record.other_than_zero(&fields.slots).into()) {
            let (field, flag) = fields.flags[position];
            if reader.bit(record, field) {
                flags |= flag.bit();
            }
        }
        flags
    }

    fn ts_flags(&mut self, reader: &mut Reader<'a>, record: Record<'a>) -> u64 {
        let convert = |value: Value<'a>| {
            if let Some(&known) = self.known_ts_flags.get(&value.id()) {
                return Some(known);
            }
            let word = value.as_word()?;
            self.known_ts_flags.insert(value.id(), word);
            Some(word)
        };
        reader.read(record, self.ts_flags, "at most 64 bits, all of them set", convert).unwrap_or(0)
    }

    fn register_list(
        &mut self,
        reader: &mut Reader<'a>,
        record: Record<'a>,
        field: Field,
    ) -> RegListId {
        let Some(value) = record.get(field.name) else { return NO_REGISTERS };
        if let Some(&id) = self.register_list_ids.get(&value.id()) {
            return id;
        }
        let errors = reader.error_count();
        let registers = reader.defs(record, field, "Register");
        // A wrong value is not remembered, so that each instruction that has it is reported.
        if reader.error_count() > errors {
            return NO_REGISTERS;
        }
        let id = self.register_lists.push(registers);
        self.register_list_ids.insert(value.id(), id);
        id
    }
}
