//! What a function says of itself, against what its body shows.

use alloc::vec::Vec;

use super::{
    Place, Site,
    context::{Context, Current, fault},
    subject::Origin,
    virtuals::VirtRegs,
};
use crate::{
    machine::ir::{BlockIndex, Generic, InstIndex, with_ids},
    util::keyed::KeyMap,
};

/// The stage that a function has reached, as it states or else as its body shows.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub(super) is_ssa: bool,
    pub(super) has_phis: bool,
}

#[derive(Default)]
pub(super) struct Properties {
    pub(super) has_tokens: bool,
    first_phi: Option<Place>,
    first_fake_use: Option<Place>,
    /// The first instruction with each `debug-instr-number`.
    debug_numbers: KeyMap<usize, Place>,
    /// Where the calls are, in order, if the function states any call sites.
    calls: Vec<Site>,
}

impl Properties {
    /// A plain instruction that is no call shows nothing, and may be left out.
    pub(super) fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        self.has_tokens |= inst.generic.makes_token();
        if inst.desc.is_call() && !cx.outline.call_sites.is_empty() {
            self.calls.push(inst.site);
        }
        // For all that follows, llc does not look inside bundles.
        if inst.item.is_bundled {
            return;
        }
        match inst.generic {
            Generic::Phi => self.first_phi = self.first_phi.or(Some(inst.place())),
            Generic::FakeUse => self.first_fake_use = self.first_fake_use.or(Some(inst.place())),
            _ => {}
        }
        let number = inst.item.marks.debug_number;
        if number != 0
            && cx.outline.has_debug_info
            && let first = *self.debug_numbers.or_insert(number as usize, inst.place())
            && first != inst.place()
        {
            let first = Some((first, "also numbered so"));
            fault!(
                cx,
                DebugInstrNumber,
                inst.place(),
                also = first,
                "two instructions have the number {number}"
            );
        }
    }

    pub(super) fn finish(&self, cx: &mut Context<'_>, virt_regs: &VirtRegs<'_>) -> Form {
        let outline = cx.outline;
        if let Some(mask) = outline.unknown_mask {
            let (name, number) = (cx.target.name(), mask.index());
            fault!(cx, UndefinedReference, Place::Function, "{name} has no register mask {number}");
        }
        let no_vregs =
            if outline.origin == Origin::Library { "is_allocated" } else { "noVRegs: true" };
        let claims = [
            (outline.no_phis == Some(true), self.first_phi, "noPhis: true", "a `PHI`"),
            (outline.no_vregs == Some(true), virt_regs.first(), no_vregs, "a virtual register"),
            (
                outline.has_fake_uses == Some(false),
                self.first_fake_use,
                "hasFakeUses: false",
                "a `FAKE_USE`",
            ),
        ];
        for (is_claimed, place, claim, what) in claims {
            if let Some(place) = place.filter(|_| is_claimed) {
                fault!(cx, PropertyMismatch, place, "the function says `{claim}`, but has {what}");
            }
        }
        for (nth, &(block, inst)) in with_ids(&outline.call_sites) {
            let site = Site { block: BlockIndex(block), inst: InstIndex(inst) };
            if self.calls.binary_search(&site).is_ok() {
                continue;
            }
            let place = Place::CallSite(nth);
            fault!(
                cx,
                CallSiteNotCall,
                place,
                "there is no call at offset {inst} of block {block}"
            );
        }
        Form {
            is_ssa: outline.is_ssa.unwrap_or(virt_regs.is_ssa),
            has_phis: outline.no_phis.map_or(self.first_phi.is_some(), |none| !none),
        }
    }
}
