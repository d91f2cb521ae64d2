//! The one walk over a function, which hands each instruction to each family of checks.

use super::{
    Site,
    branches::Branches,
    bundles::Bundles,
    cfg::Cfg,
    classes::Classes,
    context::{Context, Current},
    convergence, flags,
    frames::{self, CallFrames},
    ids,
    operands::{self, Count},
    phis::Phis,
    physical::PhysLiveness,
    properties::Properties,
    results::{self, DeadResults},
    special,
    subject::Item,
    ties,
    virtuals::VirtRegs,
};
use crate::{desc::facts::Facts, machine::ir::BlockIndex};

pub(super) fn function(cx: &mut Context<'_>, facts: &Facts) {
    let Some(cfg) = Cfg::new(cx) else { return };
    let mut classes = Classes::default();
    // An unknown id hides what its instruction does, and so would make noise of the flow of values.
    // From the first, which is a fatal fault, instructions are checked only on their own.
    let mut families = Some(Families::new(cx, facts, &cfg));

    let body = cx.body;
    for block in cfg.blocks() {
        if let Some(families) = &mut families {
            families.start_block(cx, block);
        }
        let mut next_site = Site::start_of(block);
        body.for_each_inst(block, &mut |mut item| {
            let site = next_site;
            next_site = site.next();
            // A bundle cannot reach back into the block before.
            item.is_bundled &= site != Site::start_of(block);
            let inst = ids::resolve(cx, site, item);
            let Some(inst) = inst.filter(|inst| ids::blocks_exist(cx, &cfg, inst)) else {
                families = None;
                return;
            };
            check_alone(cx, &inst, &mut classes);
            if let Some(families) = &mut families {
                families.inst(cx, &inst);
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

/// An instruction that has no function.
pub(super) fn one_inst(cx: &mut Context<'_>, item: Item<'_>) {
    let Some(inst) = ids::resolve(cx, Site::start_of(BlockIndex::ENTRY), item) else { return };
    check_alone(cx, &inst, &mut Classes::default());
    // Memory operands are judged by the bundle, of which this is the only member.
    if !item.memory.is_empty() {
        let mut bundles = Bundles::default();
        bundles.inst(cx, &inst);
        bundles.end_block(cx);
    }
}

/// The checks that need nothing but the instruction.
fn check_alone(cx: &mut Context<'_>, inst: &Current<'_>, classes: &mut Classes) {
    flags::check(cx, inst);
    results::check_marked_dead(cx, inst);
    let count = operands::check_count(cx, inst);
    ties::check_stated(cx, inst);
    match count {
        // Which is missing is not known, so positions mean nothing.
        Count::TooFew => {}
        Count::ShortSubregToReg => classes.check(cx, inst),
        Count::Enough => {
            operands::check_each(cx, inst);
            ties::check(cx, inst);
            classes.check(cx, inst);
            special::check(cx, inst);
        }
    }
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
        }
    }

    fn start_block(&mut self, cx: &mut Context<'_>, block: BlockIndex) {
        self.virt_regs.start_block(cx, block);
        if let Some(liveness) = &mut self.phys_liveness {
            liveness.start_block(cx, block);
        }
    }

    fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        self.properties.inst(cx, inst);
        self.bundles.inst(cx, inst);
        self.branches.inst(cx, inst);
        self.phis.inst(cx, inst, &mut self.virt_regs);
        self.virt_regs.inst(cx, inst);
        if let Some(liveness) = &mut self.phys_liveness {
            liveness.inst(cx, inst);
        }
        self.dead_results.inst(cx, inst);
        self.call_frames.inst(inst);
    }

    fn end_block(&mut self, cx: &mut Context<'_>, block: BlockIndex) {
        let last_bundle = self.bundles.end_block(cx);
        self.branches.end_block(cx, block, last_bundle);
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
    }
}
