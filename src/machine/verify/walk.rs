//! The one walk over a function, which hands each instruction to each family of checks.

use super::{
    Check, Site, alone,
    branches::Branches,
    bundles::Bundles,
    cfg::Cfg,
    classes::Classes,
    context::{Context, Current},
    convergence,
    frames::{self, CallFrames},
    ids,
    phis::Phis,
    physical::PhysLiveness,
    properties::Properties,
    results::DeadResults,
    screen::{self, Contents},
    strict::{BlockEnds, CalleeSaved},
    subject::Item,
    usual::{self, LastClass},
    virtuals::VirtRegs,
};
use crate::{
    desc::{
        InstrDesc, InstrFlag,
        facts::{Facts, InstFacts},
    },
    machine::ir::{BlockIndex, Generic, Given, Operand, count_own},
};

pub(super) fn function(cx: &mut Context<'_>, facts: &Facts) {
    let Some(cfg) = Cfg::new(cx) else { return };
    let mut classes = Classes::default();
    // An unknown id hides what its instruction does, and so would make noise of the flow of values.
    // From the first, which is a fatal fault, instructions are checked only on their own.
    let mut families = Some(Families::new(cx, facts, &cfg));

    let (target, body, mut room) = (cx.target, cx.body, Given::room());
    let mut last_class = LastClass::NONE;
    for block in cfg.blocks() {
        if let Some(families) = &mut families {
            families.start_block(cx, block);
        }
        let mut next_site = Site::start_of(block);
        body.for_each_given(block, &mut room, &mut |given, marks| {
            let site = next_site;
            next_site = site.next();
            // A bundle cannot reach back into the block before.
            given.is_bundled &= site != Site::start_of(block);
            let Some(desc) = target.instr_at(given.opcode.index()) else {
                families = None;
                return ids::report_no_opcode(cx, site, given.opcode);
            };
            let (takes_numbers, lists) = (cx.strict.is_none(), given.lists_implicit);
            let (operands, last_class) = (&mut *given.operands, &mut last_class);
            let (own, plain) = if marks.are_any() {
                (given.spell_out(desc), None)
            } else if let Err(usual) = usual::check(
                InstFacts::Merged(facts),
                desc,
                operands,
                takes_numbers,
                lists,
                last_class,
            ) {
                screen_and_spell_out(cx, &desc, given, usual, last_class)
            } else {
                let own = operands.len();
                given.add_implicit(desc, own);
                if let Some(families) = &mut families
                    && families.are_at_rest
                    && is_routine(facts, desc, given)
                {
                    debug_assert!({
                        let item = Item::new(given, own, marks);
                        let inst = Current { site, desc, generic: Generic::of(desc), item };
                        alone::has_right_operands(cx, &inst, &mut classes)
                    });
                    return families.routine_inst(cx, site, desc, &given.operands);
                }
                (own, Some(Contents::default()))
            };
            let contents = plain.unwrap_or(Contents::ANYTHING);
            let item = Item::new(given, own, marks);
            let inst = &Current { site, desc, generic: Generic::of(desc), item };
            if plain.is_none() && !ids::operands_exist(cx, inst)
                || contents.block && !ids::blocks_exist(cx, &cfg, inst)
            {
                families = None;
                return;
            }
            alone::check(cx, inst, plain, &mut classes);
            if let Some(families) = &mut families {
                families.inst(cx, inst, contents);
            }
        });
        if let Some(families) = &mut families {
            families.end_block(cx, block);
        }
    }
    if let Some(families) = families {
        families.finish(cx);
    }
}

/// Returns the count of the instruction's own operands, and what it holds if it is plain.
#[inline(never)]
fn screen_and_spell_out<'a>(
    cx: &Context<'_>,
    desc: &InstrDesc<'a>,
    given: &mut Given,
    usual: usize,
    last_class: &mut LastClass<'a>,
) -> (usize, Option<Contents>) {
    let (operands, lists_implicit) = (&mut *given.operands, given.lists_implicit);
    let plain = screen::plain_contents(cx, desc, operands, usual, lists_implicit, last_class);
    let Some(contents) = plain else { return (given.spell_out(*desc), None) };
    let own = if contents.block { count_own(operands) } else { operands.len() };
    given.add_implicit(*desc, own);
    (own, plain)
}

/// Whether a usual instruction does no more than read and write its registers, as most do.
#[inline(always)]
fn is_routine(facts: &Facts, desc: InstrDesc<'_>, given: &Given) -> bool {
    desc.flags() & (InstrFlag::Terminator.bit() | InstrFlag::Call.bit()) == 0
        && !given.is_bundled
        && given.memory.is_empty()
        && !facts.call_frame_setup.contains(desc.opcode())
        && !facts.call_frame_destroy.contains(desc.opcode())
}

/// The families of checks that span instructions, with what each has gathered so far.
struct Families<'a> {
    facts: &'a Facts,
    cfg: &'a Cfg,
    properties: Properties,
    bundles: Bundles,
    branches: Branches<'a>,
    phis: Phis<'a>,
    virt_regs: VirtRegs<'a>,
    /// `None` if too little is known.
    phys_liveness: Option<PhysLiveness<'a>>,
    dead_results: DeadResults,
    call_frames: CallFrames<'a>,
    /// These two are strict, and `None` while they are off.
    block_ends: Option<BlockEnds<'a>>,
    callee_saved: Option<CalleeSaved<'a>>,
    /// Whether none waits for anything, so that a [routine](is_routine) instruction concerns only
    /// liveness.
    are_at_rest: bool,
}

impl<'a> Families<'a> {
    fn new(cx: &mut Context<'_>, facts: &'a Facts, cfg: &'a Cfg) -> Self {
        let phys_liveness = PhysLiveness::new(cx, facts);
        Self {
            facts,
            cfg,
            properties: Properties::default(),
            bundles: Bundles::default(),
            branches: Branches::new(facts, cfg),
            phis: Phis::new(cfg),
            virt_regs: VirtRegs::new(cx, facts),
            dead_results: DeadResults::new(phys_liveness.is_some()),
            phys_liveness,
            call_frames: CallFrames::new(facts),
            block_ends: cx.strict.map(|_| BlockEnds::new(cfg)),
            callee_saved: CalleeSaved::new(cx, facts)
                .filter(|_| cx.is_on(Check::CalleeSavedClobbered)),
            are_at_rest: false,
        }
    }

    fn start_block(&mut self, cx: &mut Context<'_>, block: BlockIndex) {
        self.virt_regs.start_block(cx, block);
        if let Some(liveness) = &mut self.phys_liveness {
            liveness.start_block(cx, block);
        }
        self.are_at_rest = false;
    }

    /// What [`inst`](Self::inst) does with a [routine](is_routine) instruction, while at rest.
    #[inline(always)]
    fn routine_inst(
        &mut self,
        cx: &Context<'_>,
        site: Site,
        desc: InstrDesc<'_>,
        operands: &[Operand],
    ) {
        self.bundles.open_alone(site, desc);
        if let Some(liveness) = &mut self.phys_liveness {
            liveness.end_bundle(cx);
            liveness.registers(cx, site, desc, operands);
        }
    }

    #[inline(always)]
    fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>, contents: Contents) {
        if contents.anything_else || inst.desc.is_call() {
            self.properties.inst(cx, inst);
        }
        self.bundles.inst(cx, inst, contents.anything_else);
        self.branches.inst(cx, inst, contents.block);
        self.phis.inst(cx, inst, contents.block, &mut self.virt_regs);
        self.virt_regs.inst(cx, inst, contents.virtual_reg);
        if let Some(liveness) = &mut self.phys_liveness {
            liveness.inst(cx, inst, contents.anything_else);
        }
        self.dead_results.inst(cx, inst, contents.anything_else);
        self.call_frames.inst(inst);
        if let Some(block_ends) = &mut self.block_ends {
            block_ends.inst(inst, contents.block);
        }
        if let Some(callee_saved) = &mut self.callee_saved {
            callee_saved.inst(cx, inst);
        }
        self.are_at_rest = cx.strict.is_none()
            && self.bundles.is_at_rest()
            && self.branches.is_at_rest()
            && self.phis.is_at_rest()
            && self.virt_regs.is_at_rest()
            && self.dead_results.is_at_rest();
    }

    fn end_block(&mut self, cx: &mut Context<'_>, block: BlockIndex) {
        let last_bundle = self.bundles.end_block(cx);
        let earlier_faults = cx.faults.len();
        self.branches.end_block(cx, block, last_bundle);
        if let Some(block_ends) = &mut self.block_ends {
            block_ends.end_block(cx, block, earlier_faults);
        }
        if let Some(callee_saved) = &mut self.callee_saved {
            callee_saved.end_block();
        }
        self.phis.end_block(cx, block);
        self.virt_regs.end_block(block);
        if let Some(liveness) = &mut self.phys_liveness {
            liveness.end_block(cx, block);
        }
        self.dead_results.end_block(cx, self.cfg, block);
        self.call_frames.end_block(block, last_bundle);
    }

    fn finish(self, cx: &mut Context<'_>) {
        let form = self.properties.finish(cx, &self.virt_regs);
        if self.properties.has_tokens {
            convergence::check(cx, self.cfg, &self.virt_regs);
        }
        self.virt_regs.finish(cx, self.cfg, form);
        if let Some(liveness) = self.phys_liveness {
            liveness.finish(cx, self.cfg, form);
        }
        self.call_frames.finish(cx, self.cfg, form);
        frames::check_protector(cx, self.facts);
        if let Some(callee_saved) = self.callee_saved {
            callee_saved.finish(cx, self.cfg);
        }
    }
}
