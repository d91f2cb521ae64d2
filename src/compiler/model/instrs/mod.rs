//! Instructions: their numbers, operands and flags. Registers and classes are only records here.

mod behaviour;
mod opcodes;
mod operands;
mod signature;

use alloc::{vec, vec::Vec};

pub(crate) use self::signature::{Holds, Kind, Operand, Signature, Unresolved};
use self::{behaviour::Behaviour, operands::Signatures};
pub(super) use self::{behaviour::behaviours, opcodes::FixedOpcodes};
use super::{
    Settings,
    memo::Memo,
    modes::Modes,
    reader::{Field, Reader},
};
use crate::{
    desc::InstrFlag,
    lang::{Record, Records},
};

pub(crate) struct Instrs<'a> {
    /// In order of definition.
    pub(crate) all: Vec<Instr<'a>>,
    /// By opcode, a position in `all`.
    pub(crate) by_opcode: Vec<u32>,
    /// The reverse.
    pub(super) opcodes: Vec<u32>,
    /// The opcodes, in byte order of their names.
    pub(crate) by_name: Vec<u32>,
    pub(crate) signatures: Vec<Signature<'a>>,
    /// The different values of `Uses` and `Defs`.
    pub(crate) register_lists: Vec<Vec<Record<'a>>>,
}

/// The instruction defs, in order of definition.
pub(super) struct Roster<'a> {
    /// Each def, and the def that describes it: itself, or one that overrides a fixed opcode.
    defs: Vec<(Record<'a>, Record<'a>)>,
    /// By record index, one more than a position in `defs`, or 0.
    positions: Vec<u32>,
}

pub(crate) struct Instr<'a> {
    pub(crate) name: &'a str,
    /// The def that describes it: its own, or one that overrides a fixed opcode.
    pub(crate) record: Record<'a>,

    /// A position in `signatures`.
    pub(crate) signature: u32,
    pub(crate) asm: &'a str,
    pub(crate) size: u32,
    /// Bits numbered by `InstrFlag`.
    pub(crate) flags: u64,
    pub(crate) ts_flags: u64,
    /// Positions in `register_lists`.
    pub(crate) uses: u32,
    pub(crate) defs: u32,
    pub(crate) behaviour: Behaviour<'a>,
}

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

impl Instr<'_> {
    pub(crate) fn has(&self, flag: InstrFlag) -> bool {
        self.flags & flag.bit() != 0
    }
}

impl<'a> Roster<'a> {
    pub(super) fn new(records: &Records, defs: &[Record<'a>], fixed: &FixedOpcodes<'a>) -> Self {
        let mut positions = vec![0; records.index_bound()];
        defs.iter().zip(1..).for_each(|(def, position)| positions[def.index()] = position);
        Self { defs: defs.iter().map(|&def| (def, fixed.description_of(def))).collect(), positions }
    }

    /// The position of a def, if it is an instruction. [`Instrs::all`] has the same order.
    #[inline]
    pub(super) fn position(&self, def: Record<'a>) -> Option<usize> {
        (self.positions[def.index()] as usize).checked_sub(1)
    }
}

impl<'a> Instrs<'a> {
    /// Reads all but the [behaviours](Self::add_behaviours).
    pub(super) fn read(
        reader: &mut Reader<'a>,
        modes: &Modes<'a>,
        settings: &Settings,
        roster: &Roster<'a>,
        fixed: &FixedOpcodes<'a>,
    ) -> Self {
        let mut fields = Fields::new(reader, modes, settings);
        let read =
            |&(def, description): &(Record<'a>, _)| fields.read(reader, def.name(), description);
        let mut instrs = Self {
            all: roster.defs.iter().map(read).collect(),
            by_opcode: Vec::new(),
            opcodes: Vec::new(),
            by_name: Vec::new(),
            signatures: fields.signatures.all,
            register_lists: fields.register_lists,
        };
        opcodes::number(&mut instrs, roster, fixed);
        instrs
    }

    pub(super) fn add_behaviours(&mut self, behaviours: Vec<Behaviour<'a>>) {
        for (instr, behaviour) in self.all.iter_mut().zip(behaviours) {
            instr.flags |= behaviour.flags();
            instr.behaviour = behaviour;
        }
    }
}

/// Reads the fields of one instruction after another.
struct Fields<'a, 'r> {
    copied_flags: [(Field, u64); COPIED_FLAGS.len()],
    /// By layout, the slot of each of those that records of that layout have.
    flag_slots: Memo<Vec<(u32, u8)>>,

    unpredicable: Field,
    asm: Field,
    size: Field,
    ts_flags: Field,
    uses: Field,
    defs: Field,

    /// The flags that every instruction of this target has.
    common_flags: u64,
    signatures: Signatures<'a, 'r>,
    register_lists: Vec<Vec<Record<'a>>>,
    /// By value id.
    list_numbers: Memo<u32>,
    known_ts_flags: Memo<u64>,
}

impl<'a, 'r> Fields<'a, 'r> {
    fn new(reader: &Reader<'a>, modes: &'r Modes<'a>, settings: &Settings) -> Self {
        let not_renamed =
            InstrFlag::ExtraSrcRegAllocReq.bit() | InstrFlag::ExtraDefRegAllocReq.bit();
        Self {
            copied_flags: COPIED_FLAGS.map(|(field, flag)| (reader.field(field), flag.bit())),
            flag_slots: Memo::default(),
            unpredicable: reader.field("isUnpredicable"),
            asm: reader.field("AsmString"),
            size: reader.field("Size"),
            ts_flags: reader.field("TSFlags"),
            uses: reader.field("Uses"),
            defs: reader.field("Defs"),

            common_flags: if settings.allows_renaming { 0 } else { not_renamed },
            signatures: Signatures::new(reader, modes),
            register_lists: Vec::from([Vec::new()]),
            list_numbers: Memo::default(),
            known_ts_flags: Memo::default(),
        }
    }

    fn read(&mut self, reader: &mut Reader<'a>, name: &'a str, record: Record<'a>) -> Instr<'a> {
        let signature = self.signatures.number(reader, record);
        let mut flags = self.common_flags | self.signatures.all[signature as usize].flags;
        flags |= self.copied_flags(reader, record);
        if flags & InstrFlag::Predicable.bit() != 0 && reader.bit(record, self.unpredicable) {
            flags &= !InstrFlag::Predicable.bit();
        }
        Instr {
            name,
            record,

            signature,
            asm: reader.text(record, self.asm),
            size: reader.amount(record, self.size),
            flags,
            ts_flags: self.ts_flags(reader, record),
            uses: self.register_list(reader, record, self.uses),
            defs: self.register_list(reader, record, self.defs),
            behaviour: Behaviour::default(),
        }
    }

    fn copied_flags(&mut self, reader: &mut Reader<'a>, record: Record<'a>) -> u64 {
        let slots = self.flag_slots.get_or_make(record.layout_id(), || {
            let fields = self.copied_flags.iter().zip(0..);
            fields
                .filter_map(|((field, _), at)| Some((record.slot(field.name)? as u32, at)))
                .collect()
        });
        let mut flags = 0;
        for &(slot, at) in slots {
            // Nearly all are 0. The others are read again, by the reader that reports mistakes.
            if record.at(slot as usize).as_bit() != Some(false) {
                let (field, bit) = self.copied_flags[usize::from(at)];
                flags |= if reader.bit(record, field) { bit } else { 0 };
            }
        }
        flags
    }

    fn ts_flags(&mut self, reader: &mut Reader<'a>, record: Record<'a>) -> u64 {
        let read =
            reader.read(record, self.ts_flags, "at most 64 bits, all of them set", |value| {
                if let Some(&known) = self.known_ts_flags.get(value.id()) {
                    return Some(known);
                }
                let number = match value.as_bits() {
                    Some(bits) => bits.zip(0..).try_fold(0, |number, (bit, at)| {
                        Some(if bit? { number | 1u64.checked_shl(at)? } else { number })
                    })?,
                    None => value.as_int()?.cast_unsigned(),
                };
                self.known_ts_flags.set(value.id(), number);
                Some(number)
            });
        read.unwrap_or(0)
    }

    fn register_list(&mut self, reader: &mut Reader<'a>, record: Record<'a>, field: Field) -> u32 {
        let Some(value) = record.get(field.name) else { return 0 };
        if let Some(&number) = self.list_numbers.get(value.id()) {
            return number;
        }
        let registers = reader.defs(record, field, "Register");
        let number = self.register_lists.len() as u32;
        if value.as_list().is_some_and(|items| items.len() == registers.len()) {
            self.list_numbers.set(value.id(), number);
        }
        self.register_lists.push(registers);
        number
    }
}
