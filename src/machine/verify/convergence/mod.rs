//! Convergence tokens: where they are made, who may use them, that each dominates its uses, and
//! that their regions nest. It takes a second walk, which only a function with tokens pays for.

mod regions;

use self::regions::Regions;
use super::{
    Place, Site,
    cfg::Cfg,
    context::{AsmFlag, Context, Current, fault},
    virtuals::VirtRegs,
};
use crate::machine::ir::{BlockIndex, Generic};

pub(super) fn check(cx: &mut Context<'_>, cfg: &Cfg, virt_regs: &VirtRegs<'_>) {
    let (target, body) = (cx.target, cx.body);
    let mut regions = Regions::new(cfg);
    // In reverse post-order, so that the regions around a block are known when it starts.
    for &block in &cfg.by_rank {
        regions.start_block(block);
        let mut site = Site::start_of(block);
        let mut follows_convergent = false;
        body.for_each_inst(block, &mut |item| {
            // The first walk has found every opcode to be the target's.
            let desc = target.instr(item.opcode);
            let inst = Current { site, desc, generic: Generic::of(desc), item };
            site = site.next();
            let usage = Usage::of(&inst, virt_regs, follows_convergent);
            follows_convergent |= usage.is_convergent;
            // The head of a bundle repeats the operands of its members.
            if inst.generic == Generic::Bundle {
                return;
            }

            let mut why = misuse(cfg, virt_regs, &inst, usage);
            // llc follows the regions only through reachable blocks, and not into bundles.
            if cfg.is_reachable(block) && !item.is_bundled {
                if let (None, Some(token)) = (why, usage.token)
                    && !regions.close_those_within(token)
                {
                    why = Some("uses a token whose region the use of an outer token has ended");
                }
                if inst.generic.makes_token() {
                    regions.open(inst.site);
                }
            }
            if let Some(why) = why {
                fault!(cx, ConvergenceToken, inst.place(), "`{desc:?}` {why}");
            }
        });
        regions.end_block(block);
    }
}

/// What an instruction has to do with convergence.
#[derive(Clone, Copy)]
struct Usage {
    is_convergent: bool,
    /// Whether an earlier instruction of its block is convergent.
    follows_convergent: bool,
    /// The def of the first token that it uses.
    token: Option<Site>,
    has_second_token: bool,
}

impl Usage {
    fn of(inst: &Current<'_>, virt_regs: &VirtRegs<'_>, follows_convergent: bool) -> Self {
        let uses = inst.own().iter().filter(|operand| operand.is_use());
        let regs = uses.filter_map(|operand| virt_regs.get(operand.as_virt()?));
        let tokens = regs.filter(|reg| reg.is_token && reg.defs == 1);
        let mut defs = tokens.filter_map(|reg| reg.first_def.and_then(Place::site));
        Self {
            is_convergent: inst.has_asm_flag(AsmFlag::IsConvergent)
                || inst.desc.is_convergent() && !inst.item.marks.no_convergent,
            follows_convergent,
            token: defs.next(),
            has_second_token: defs.next().is_some(),
        }
    }
}

/// The first rule that an instruction breaks, other than that of nesting.
fn misuse(
    cfg: &Cfg,
    virt_regs: &VirtRegs<'_>,
    inst: &Current<'_>,
    usage: Usage,
) -> Option<&'static str> {
    let (site, generic) = (inst.site, inst.generic);
    let Usage { is_convergent, follows_convergent, token, has_second_token } = usage;
    let dominates = |def: Site| {
        if def.block == site.block {
            def.inst < site.inst
        } else {
            cfg.dominates(def.block, site.block)
        }
    };
    let result = inst.own().first().and_then(|operand| virt_regs.get(operand.as_virt()?));
    let has_implicit_def = || inst.own().iter().any(|it| it.is_def() && it.is_implicit());
    Some(match generic {
        _ if token.is_some() && !is_convergent => "is not convergent, so it cannot use a token",
        _ if has_second_token => "may use only one convergence token",
        Generic::ConvergenceEntry if site.block != BlockIndex::ENTRY => {
            "belongs in the entry block"
        }
        Generic::ConvergenceEntry | Generic::ConvergenceLoop if follows_convergent => {
            "must precede the other convergent instructions of its block"
        }
        Generic::ConvergenceEntry | Generic::ConvergenceAnchor if token.is_some() => {
            "cannot use a token"
        }
        Generic::ConvergenceLoop if token.is_none() => "needs a token",
        _ if generic.makes_token() && has_implicit_def() => "cannot have an implicit def",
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
