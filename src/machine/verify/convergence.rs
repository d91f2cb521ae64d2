//! Convergence tokens: where they are made, who may use them, and that each dominates its uses.
//! It takes a second walk, which only a function with tokens pays for.

use super::{
    Place, Site,
    cfg::Cfg,
    context::{Context, Current, fault},
    virtuals::Virtuals,
};
use crate::machine::ir::Generic;

/// The bit among the flags of inline assembly.
const CONVERGENT: i64 = 32;

pub(super) fn check(cx: &mut Context<'_>, cfg: &Cfg, virtuals: &Virtuals) {
    let (target, body) = (cx.target, cx.body);
    for block in 0..cfg.len() {
        let mut site = Site { block, inst: 0 };
        let mut follows_convergent = false;
        body.each_inst(block as usize, &mut |item| {
            let Some(desc) = target.instr_at(item.opcode.index()) else { return };
            let inst = Current { site, desc, generic: Generic::of(desc), item };
            let is_convergent =
                inst.has_asm_flag(CONVERGENT) || desc.is_convergent() && !item.marks.no_convergent;
            if let Some(why) = fault_of(cx, cfg, virtuals, &inst, is_convergent, follows_convergent)
            {
                fault!(cx, ConvergenceToken, inst.place(), "`{desc:?}` {why}");
            }
            follows_convergent |= is_convergent;
            site.inst += 1;
        });
    }
}

fn fault_of(
    cx: &Context<'_>,
    cfg: &Cfg,
    virtuals: &Virtuals,
    inst: &Current<'_>,
    is_convergent: bool,
    follows_convergent: bool,
) -> Option<&'static str> {
    let mut tokens = inst.own().iter().filter(|operand| operand.is_use()).filter_map(|operand| {
        let reg = virtuals.get(operand.as_virt()?).filter(|reg| reg.defs == 1)?;
        let (place, opcode) = reg.first_def?;
        Place::site(place)
            .filter(|_| opcode.is_some_and(|op| Generic::of(cx.target.instr(op)).makes_token()))
    });
    let (token, another) = (tokens.next(), tokens.next());
    let site = inst.site;
    let dominates = |def: Site| {
        if def.block == site.block {
            def.inst < site.inst
        } else {
            cfg.dominates(def.block, site.block)
        }
    };
    let result = inst.own().first().and_then(|operand| virtuals.get(operand.as_virt()?));
    let generic = inst.generic;
    Some(match generic {
        // The first instruction of a bundle repeats the operands of the rest.
        _ if inst.desc.name() == "BUNDLE" => return None,
        _ if token.is_some() && !is_convergent => "is not convergent, so it cannot use a token",
        _ if another.is_some() => "may use only one convergence token",
        Generic::ConvergenceEntry if site.block != 0 => "belongs in the entry block",
        Generic::ConvergenceEntry | Generic::ConvergenceLoop if follows_convergent => {
            "must precede the other convergent instructions of its block"
        }
        Generic::ConvergenceEntry | Generic::ConvergenceAnchor if token.is_some() => {
            "cannot use a token"
        }
        Generic::ConvergenceLoop if token.is_none() => "needs a token",
        _ if generic.makes_token() && inst.own().iter().any(|o| o.is_def() && o.is_implicit()) => {
            "cannot have an implicit def"
        }
        _ if generic.makes_token() && result.is_none_or(|reg| reg.defs != 1) => {
            "must be the only def of a virtual register"
        }
        _ if is_convergent && token.is_none() && !generic.makes_token() => {
            "is convergent and uses no token, in a function that has tokens"
        }
        _ if token.is_some_and(|def| cfg.is_reachable(site.block) && !dominates(def)) => {
            "uses a token whose def does not dominate it"
        }
        _ => return None,
    })
}
