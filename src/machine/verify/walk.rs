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
    screen::{Contents, screen},
    strict::{BlockEnds, CalleeSaved},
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
            let Some(inst) = &ids::opcode(cx, site, item) else {
                families = None;
                return;
            };
            let screened = screen(cx, inst.desc, inst.generic, item.operands, true);
            let contents = screened.unwrap_or(Contents::ANYTHING);
            let is_known = screened.is_some() || ids::operands_exist(cx, inst);
            if !is_known || contents.block && !ids::blocks_exist(cx, &cfg, inst) {
                families = None;
                return;
            }
            alone::check(cx, inst, screened, &mut classes);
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
        }
    }

    fn start_block(&mut self, cx: &mut Context<'_>, block: BlockIndex) {
        self.virt_regs.start_block(cx, block);
        if let Some(liveness) = &mut self.phys_liveness {
            liveness.start_block(cx, block);
        }
    }

    #[inline]
    fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>, contents: Contents) {
        self.properties.inst(cx, inst);
        self.bundles.inst(cx, inst);
        self.branches.inst(cx, inst, contents.block);
        self.phis.inst(cx, inst, contents.block, &mut self.virt_regs);
        self.virt_regs.inst(cx, inst, contents.virtual_reg);
        if let Some(liveness) = &mut self.phys_liveness {
            liveness.inst(cx, inst);
        }
        self.dead_results.inst(cx, inst);
        self.call_frames.inst(inst);
        if let Some(block_ends) = &mut self.block_ends {
            block_ends.inst(inst, contents.block);
        }
        if let Some(callee_saved) = &mut self.callee_saved {
            callee_saved.inst(cx, inst);
        }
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
