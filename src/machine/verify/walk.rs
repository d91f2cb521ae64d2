//! The one walk over a function, which hands each instruction to each family of checks.

use super::{
    Site,
    branches::Ends,
    bundles::Bundles,
    cfg::Cfg,
    classes::Classes,
    context::{Context, Current},
    convergence, flags,
    frames::{self, CallFrames},
    ids, operands,
    phis::Phis,
    physical::Physical,
    properties::Properties,
    results::{self, Unusable},
    special,
    subject::Item,
    ties,
    virtuals::Virtuals,
};

pub(super) fn one_inst(cx: &mut Context<'_>, item: Item<'_>) {
    if let Some(inst) = ids::resolve(cx, Site::default(), item) {
        check_alone(cx, &inst, &mut Classes::default());
        let mut bundles = Bundles::default();
        bundles.inst(cx, &inst);
        bundles.end_block(cx);
    }
}

fn check_alone(cx: &mut Context<'_>, inst: &Current<'_>, classes: &mut Classes) {
    flags::check(cx, inst);
    results::check_marked(cx, inst);
    let is_complete = operands::check_count(cx, inst);
    ties::check_stated(cx, inst);
    if is_complete {
        operands::check_each(cx, inst);
        ties::check(cx, inst);
        classes.check(cx, inst);
        special::check(cx, inst);
    }
}

pub(super) fn function(cx: &mut Context<'_>) {
    let Some(cfg) = Cfg::new(cx) else { return };
    let mut classes = Classes::default();
    let mut bundles = Bundles::default();
    let mut ends = Ends::default();
    let mut phis = Phis::new(&cfg);
    let mut virtuals = Virtuals::new(cx);
    let mut physical = Physical::new(cx);
    let mut unusable = Unusable::default();
    let mut frames = CallFrames::default();
    let mut properties = Properties::default();
    // An unknown id hides what its instruction does, and so makes noise of the flow of values.
    let mut is_understood = true;

    let body = cx.body;
    for block in 0..cfg.len() {
        virtuals.start_block(cx, block);
        physical.start_block(cx, block);
        let mut next = Site { block, inst: 0 };
        body.each_inst(block as usize, &mut |mut item| {
            let site = next;
            next.inst += 1;
            item.is_bundled &= site.inst > 0;
            let inst = ids::resolve(cx, site, item);
            let Some(inst) = inst.filter(|inst| ids::blocks_exist(cx, &cfg, inst)) else {
                is_understood = false;
                return;
            };
            check_alone(cx, &inst, &mut classes);
            if !is_understood {
                return;
            }
            if !item.is_bundled {
                virtuals.end_bundle();
                physical.end_bundle(cx);
            }
            properties.inst(cx, &inst);
            bundles.inst(cx, &inst);
            ends.inst(cx, &cfg, &inst);
            phis.inst(cx, &cfg, &inst, &mut virtuals);
            virtuals.inst(cx, &inst);
            physical.inst(cx, &inst);
            unusable.inst(cx, &inst);
            frames.inst(cx, &inst);
        });
        if is_understood {
            let last = bundles.end_block(cx);
            ends.end_block(cx, &cfg, block, last);
            phis.end_block(cx, &cfg, block);
            virtuals.end_block(block);
            physical.end_block(cx, block);
            unusable.end_block(cx, &cfg, block);
            frames.end_block(last);
        }
    }
    if !is_understood {
        return;
    }

    let form = properties.finish(cx, &virtuals);
    if properties.has_tokens {
        convergence::check(cx, &cfg, &virtuals);
    }
    virtuals.finish(cx, &cfg, form);
    physical.finish(cx, &cfg, form);
    frames.finish(cx, &cfg, form);
    frames::check_protector(cx);
}
