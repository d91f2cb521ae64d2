//! The function under check, as every family of checks sees it: an outline of its blocks, and a
//! body that shows one instruction at a time.

use alloc::{format, string::String, vec::Vec};

use crate::{
    desc::{Opcode, PhysReg, RegClass, RegMask, Target},
    machine::ir::{
        Block, BlockIndex, Function, Given, MemOperand, Operand, Reg, Transfer, VirtReg, with_ids,
    },
    util::ids::TableId,
};

/// Where a function came from, which decides how much its silence means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The user's own types. Nothing needs to be as lax as llc.
    Library,
    /// A MIR file, in which an error must be one that llc finds too.
    #[cfg(feature = "mir")]
    Mir,
    /// The debugging output of llc, which omits much.
    Dump,
}

/// All that is known of a function besides its instructions. `None` means that it is not stated.
#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) origin: Origin,
    pub(crate) blocks: Vec<BlockOutline>,
    pub(crate) tracks_liveness: bool,
    pub(crate) is_ssa: Option<bool>,
    pub(crate) no_phis: Option<bool>,
    pub(crate) no_vregs: Option<bool>,
    pub(crate) has_fake_uses: Option<bool>,
    pub(crate) adjusts_stack: Option<bool>,
    pub(crate) ties_rewritten: bool,
    pub(crate) classes_are_banks: bool,
    pub(crate) has_debug_info: bool,
    pub(crate) has_funclets: bool,
    /// The registers that its attributes may put beyond its budget, where they are reserved.
    pub(crate) beyond_budget: Vec<PhysReg>,
    /// The virtual registers below this number exist, even if no instruction names them.
    pub(crate) declared_regs: u32,
    /// The callee-saved registers that the prologue left alone, which are live everywhere. A dump
    /// does not say which those are, and lists all that may be.
    pub(crate) unsaved: Vec<PhysReg>,
    /// Once the prologue is written, the registers that it must hand back unchanged.
    pub(crate) callee_saved: Option<Vec<PhysReg>>,
    /// The mask of its own convention, if the target has no such mask.
    pub(crate) unknown_mask: Option<RegMask>,
    /// The registers that it may reserve, besides those that any function may.
    pub(crate) maybe_reserved: Vec<PhysReg>,
    /// What each mask that is spelt out preserves; `None` for one that was cut short.
    #[cfg(feature = "mir")]
    pub(crate) custom_masks: Vec<Option<Vec<PhysReg>>>,
    /// The positions of a block and of an instruction in it.
    pub(crate) call_sites: Vec<(u32, u32)>,
    /// Once the frame is laid out: the stack protector, and the locals that it guards.
    pub(crate) protected: Option<(StackObject, Vec<StackObject>)>,
}

impl Default for Outline {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Outline {
    /// That of an instruction that has no function.
    pub(super) const NONE: &'static Self = &Self::EMPTY;

    const EMPTY: Self = Self {
        origin: Origin::Library,
        blocks: Vec::new(),
        tracks_liveness: false,
        is_ssa: None,
        no_phis: None,
        no_vregs: None,
        has_fake_uses: None,
        adjusts_stack: None,
        ties_rewritten: false,
        classes_are_banks: false,
        has_debug_info: false,
        has_funclets: false,
        beyond_budget: Vec::new(),
        declared_regs: 0,
        unsaved: Vec::new(),
        callee_saved: None,
        unknown_mask: None,
        maybe_reserved: Vec::new(),
        #[cfg(feature = "mir")]
        custom_masks: Vec::new(),
        call_sites: Vec::new(),
        protected: None,
    };

    /// Takes the registers that the mask of the function's own convention saves.
    fn set_convention(&mut self, target: &Target, mask: RegMask) {
        let Some(desc) = target.mask_at(mask.index()) else {
            self.unknown_mask = Some(mask);
            return;
        };
        // Which of them the prologue saves is not stated, so all count as holding a value.
        self.unsaved = desc.saved().collect();
        self.callee_saved = Some(self.unsaved.clone());
    }

    pub(crate) fn block(&self, block: BlockIndex) -> &BlockOutline {
        &self.blocks[block.index()]
    }

    pub(super) fn each_block(&self) -> impl Iterator<Item = (BlockIndex, &BlockOutline)> {
        with_ids(&self.blocks)
    }
}

#[derive(Debug)]
pub(crate) struct BlockOutline {
    pub(crate) id: Block,
    pub(crate) successors: Vec<Block>,
    pub(crate) params: Vec<Reg>,
    pub(crate) live_ins: Option<Vec<PhysReg>>,
    pub(crate) is_landing_pad: bool,
    /// Whether it is a label of `INLINEASM_BR`.
    pub(crate) is_asm_label: bool,
    /// Whether it claims that its address is taken, though nothing takes it.
    pub(crate) has_unused_address: bool,
    pub(crate) call_frame_size: Option<i64>,
}

impl BlockOutline {
    pub(crate) fn new(id: Block) -> Self {
        Self {
            id,
            successors: Vec::new(),
            params: Vec::new(),
            live_ins: None,
            is_landing_pad: false,
            is_asm_label: false,
            has_unused_address: false,
            call_frame_size: None,
        }
    }

    /// Its live-ins, or none if it does not state them.
    pub(super) fn stated_live_ins(&self) -> &[PhysReg] {
        self.live_ins.as_deref().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StackObject {
    pub(crate) id: u32,
    pub(crate) offset: i64,
    pub(crate) size: i64,
}

/// One instruction, with everything spelt out.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    pub(crate) opcode: Opcode,
    pub(crate) operands: &'a [Operand],
    /// How many of the operands take a position: not branch arguments, nor what was added for it.
    pub(crate) own: usize,
    pub(crate) memory: &'a [MemOperand],
    pub(crate) is_bundled: bool,
    pub(crate) transfer: Option<Transfer>,
    pub(crate) marks: Marks,
}

impl<'a> Item<'a> {
    pub(super) fn spelt_out(target: &Target, given: &'a mut Given) -> Self {
        // An unknown opcode is a fatal fault, and its operands are never looked at.
        let own = target.instr_at(given.opcode.index()).map_or(0, |desc| given.spell_out(desc));
        Self::new(given, own, Marks::default())
    }

    #[inline(always)]
    pub(super) fn new(given: &'a Given, own: usize, marks: Marks) -> Self {
        let Given { opcode, is_bundled, transfer, .. } = *given;
        let (operands, memory) = (&*given.operands, &*given.memory);
        Self { opcode, operands, own, memory, is_bundled, transfer, marks }
    }
}

/// What only text says of an instruction.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    pub(crate) no_convergent: bool,
    pub(crate) lacks_location: bool,
    pub(crate) opens_empty_bundle: bool,
    /// 0 for none.
    pub(crate) debug_number: u32,
}

impl Marks {
    /// Leaving aside the location, which only a debug instruction needs.
    #[inline]
    pub(super) fn are_any(self) -> bool {
        self.no_convergent | self.opens_empty_bundle | (self.debug_number != 0)
    }
}

/// A function's instructions and registers. It is an object, so that the checks are compiled once,
/// and not for each of the user's types.
pub(crate) trait Body {
    fn for_each_inst(&self, block: BlockIndex, visit: &mut dyn FnMut(Item<'_>));
    /// The same instructions, each copied into `room` and yet to be spelt out.
    fn for_each_given(&self, block: BlockIndex, room: &mut Given, visit: &mut VisitGiven<'_>);
    fn class(&self, reg: VirtReg) -> Option<RegClass>;
    fn is_reserved(&self, reg: PhysReg) -> bool;

    fn reg_name(&self, reg: VirtReg) -> String {
        format!("%{}", reg.0)
    }
}

pub(crate) type VisitGiven<'a> = dyn FnMut(&mut Given, Marks) + 'a;

/// The body of an instruction that has no function.
pub(super) struct NoFunction;

impl Body for NoFunction {
    fn for_each_inst(&self, _: BlockIndex, _: &mut dyn FnMut(Item<'_>)) {}

    fn for_each_given(&self, _: BlockIndex, _: &mut Given, _: &mut VisitGiven<'_>) {}

    fn class(&self, _: VirtReg) -> Option<RegClass> {
        None
    }

    fn is_reserved(&self, _: PhysReg) -> bool {
        false
    }
}

/// A user's function.
pub(super) struct UserFunction<'a, F> {
    target: &'a Target,
    function: &'a F,
    pub(super) outline: Outline,
}

impl<'a, F: Function> UserFunction<'a, F> {
    pub(super) fn new(target: &'a Target, function: &'a F) -> Self {
        let blocks = function.blocks().map(|id| BlockOutline {
            successors: function.successors(id).collect(),
            params: function.block_params(id).collect(),
            live_ins: function.live_ins(id).map(Iterator::collect),
            is_landing_pad: function.is_landing_pad(id),
            ..BlockOutline::new(id)
        });
        let mut outline = Outline {
            blocks: blocks.collect(),
            tracks_liveness: true,
            is_ssa: function.is_ssa().then_some(true),
            no_vregs: function.is_allocated().then_some(true),
            ties_rewritten: function.ties_rewritten(),
            classes_are_banks: function.classes_are_banks(),
            ..Outline::default()
        };
        if let Some(mask) = function.callee_saved() {
            outline.set_convention(target, mask);
        }
        Self { target, function, outline }
    }
}

impl<F: Function> Body for UserFunction<'_, F> {
    fn for_each_inst(&self, block: BlockIndex, visit: &mut dyn FnMut(Item<'_>)) {
        self.for_each_given(block, &mut Given::room(), &mut |given, _| {
            visit(Item::spelt_out(self.target, given));
        });
    }

    fn for_each_given(&self, block: BlockIndex, room: &mut Given, visit: &mut VisitGiven<'_>) {
        for inst in self.function.insts(self.outline.block(block).id) {
            room.read(&inst);
            visit(room, Marks::default());
        }
    }

    fn class(&self, reg: VirtReg) -> Option<RegClass> {
        self.function.reg_class(reg)
    }

    fn is_reserved(&self, reg: PhysReg) -> bool {
        self.function.is_reserved(reg)
    }
}
