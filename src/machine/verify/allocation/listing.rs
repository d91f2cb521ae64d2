//! Each of the two functions, read once into arrays, with the role of each instruction. A [`Body`]
//! shows its instructions only by calling back, so two of them cannot be walked in step.
//!
//! [`Body`]: crate::machine::verify::subject::Body

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};
use core::ops::Range;

use crate::{
    desc::{Opcode, facts::StrictFacts},
    machine::{
        ir::{BlockIndex, Generic, Kind, Operand},
        verify::{
            Site,
            cfg::Cfg,
            context::{Context, Current},
            ids,
            subject::Outline,
            transfers::{Move, SlotId, Slots, classify},
        },
    },
    util::ids::IdVec,
};

/// A function in which every id stands for something.
pub(super) struct Listing<'a> {
    pub(super) outline: &'a Outline,
    pub(super) cfg: Cfg,
    blocks: IdVec<BlockIndex, Range<usize>>,
    pub(super) lines: Vec<Line>,
    pub(super) operands: Vec<Operand>,
}

/// One instruction.
pub(super) struct Line {
    pub(super) site: Site,
    pub(super) opcode: Opcode,
    pub(super) role: Role,
    pub(super) is_bundled: bool,
    operands: Range<usize>,
}

/// What an instruction is to the checker. The numbers are positions of operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The other function must have it too.
    Paired,
    Phi,
    /// Debug information, which an allocator may move or drop.
    Debug,
    Copy {
        to: usize,
        from: usize,
    },
    Spill {
        reg: usize,
        slot: Slot,
    },
    Reload {
        reg: usize,
        slot: Slot,
    },
    /// With the opcode, its inputs say which constant it is.
    Constant {
        inputs: SlotId,
    },
}

/// An access to a stack slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) id: SlotId,
    /// The bits that it moves, if that is known.
    pub(super) width: Option<u32>,
}

impl Listing<'_> {
    pub(super) fn block(&self, block: BlockIndex) -> &[Line] {
        &self.lines[self.blocks[block].clone()]
    }

    pub(super) fn operands_of(&self, line: &Line) -> &[Operand] {
        &self.operands[line.operands.clone()]
    }

    /// The operands that pair up, which are all but the branch arguments, with their positions.
    pub(super) fn paired_operands<'a>(
        &'a self,
        line: &Line,
    ) -> impl Iterator<Item = (usize, Operand)> + use<'a> {
        let all = self.operands_of(line).iter().copied().enumerate();
        all.filter(|(_, operand)| !operand.is_branch_arg())
    }
}

/// Reads both functions, so that a spelling has the same id in each.
pub(super) struct Reader<'a> {
    facts: &'a StrictFacts,
    addresses: Slots,
    constants: Slots,
    /// Whether `before` uses an address, for those that have been met.
    is_used: BTreeMap<SlotId, bool>,
    /// By length, each run of the operands of `before` that could be a stack slot's address.
    runs: BTreeMap<usize, BTreeSet<Vec<Kind>>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(facts: &'a StrictFacts) -> Self {
        Self {
            facts,
            addresses: Slots::default(),
            constants: Slots::default(),
            is_used: BTreeMap::new(),
            runs: BTreeMap::new(),
        }
    }

    /// `None` after a fatal fault.
    pub(super) fn before<'b>(&mut self, cx: &mut Context<'b>) -> Option<Listing<'b>> {
        self.read(cx, None)
    }

    /// `None` after a fatal fault.
    pub(super) fn after<'b>(
        &mut self,
        cx: &mut Context<'b>,
        before: &Listing<'_>,
    ) -> Option<Listing<'b>> {
        self.read(cx, Some(before))
    }

    fn read<'b>(
        &mut self,
        cx: &mut Context<'b>,
        before: Option<&Listing<'_>>,
    ) -> Option<Listing<'b>> {
        let cfg = Cfg::new(cx)?;
        let (mut blocks, mut lines, mut operands) = (IdVec::default(), Vec::new(), Vec::new());
        let (body, mut all_known) = (cx.body, true);
        for block in cfg.blocks() {
            let first = lines.len();
            let mut next_site = Site::start_of(block);
            body.for_each_inst(block, &mut |item| {
                let site = next_site;
                next_site = site.next();
                let inst = ids::resolve(cx, site, item);
                let Some(inst) = inst.filter(|inst| ids::blocks_exist(cx, &cfg, inst)) else {
                    all_known = false;
                    return;
                };
                let start = operands.len();
                operands.extend_from_slice(item.operands);
                let mut line = Line {
                    site,
                    opcode: item.opcode,
                    role: self.role(cx, &inst, before),
                    is_bundled: item.is_bundled && lines.len() > first,
                    operands: start..operands.len(),
                };
                // A bundle acts as one instruction, which no allocator makes or takes apart.
                if line.is_bundled
                    && let Some(Line { role: previous, .. }) = lines.last_mut()
                {
                    (*previous, line.role) = (Role::Paired, Role::Paired);
                }
                lines.push(line);
            });
            blocks.push(first..lines.len());
        }
        all_known.then_some(Listing { outline: cx.outline, cfg, blocks, lines, operands })
    }

    fn role(&mut self, cx: &Context<'_>, inst: &Current<'_>, before: Option<&Listing<'_>>) -> Role {
        if inst.generic == Generic::Phi {
            return Role::Phi;
        }
        if inst.generic.is_debug() {
            return Role::Debug;
        }
        let role = match classify(cx, self.facts, inst) {
            Some(Move::Copy { to, from }) => Some(Role::Copy { to, from }),
            Some(Move::Spill { reg }) => {
                self.slot(cx, inst, reg, before).map(|slot| Role::Spill { reg, slot })
            }
            Some(Move::Reload { reg }) => {
                self.slot(cx, inst, reg, before).map(|slot| Role::Reload { reg, slot })
            }
            Some(Move::Constant { to }) => {
                Some(Role::Constant { inputs: self.constants.id(inst, to) })
            }
            Some(Move::Push { .. } | Move::Pop { .. }) | None => None,
        };
        role.unwrap_or(Role::Paired)
    }

    /// `None` if the address is one that `before` uses: the function's own memory, which other
    /// instructions may change too.
    fn slot(
        &mut self,
        cx: &Context<'_>,
        inst: &Current<'_>,
        reg: usize,
        before: Option<&Listing<'_>>,
    ) -> Option<Slot> {
        let id = self.addresses.id(inst, reg);
        if inst.item.transfer.is_none() {
            let is_used = self.is_used.entry(id).or_insert_with(|| {
                let Some(before) = before else { return true };
                let address = address(inst, reg);
                let runs = self.runs.entry(address.len());
                runs.or_insert_with(|| runs_of(cx, before, address.len())).contains(&address)
            });
            if *is_used {
                return None;
            }
        }
        Some(Slot { id, width: width(cx, inst, reg) })
    }
}

/// The explicit operands of a spill or reload, less its register.
fn address(inst: &Current<'_>, reg: usize) -> Vec<Kind> {
    let others = inst.own().iter().enumerate().filter(|&(at, it)| at != reg && !it.is_implicit());
    others.map(|(_, operand)| operand.kind).collect()
}

/// Any instruction may use an address, as one that only computes it does.
fn runs_of(cx: &Context<'_>, function: &Listing<'_>, length: usize) -> BTreeSet<Vec<Kind>> {
    let may_be_in_address = |operand: &Operand| match operand.as_reg() {
        Some(_) => {
            operand.as_phys().is_some_and(|reg| cx.is_reserved(reg)) && !operand.is_implicit()
        }
        None => true,
    };
    let mut runs = BTreeSet::new();
    for line in &function.lines {
        for run in function.operands_of(line).windows(length.max(1)) {
            if run.iter().all(may_be_in_address) {
                runs.insert(run.iter().map(|operand| operand.kind).collect());
            }
        }
    }
    runs
}

/// The size of the class of a spill's or reload's register: as described, or else as it is.
fn width(cx: &Context<'_>, inst: &Current<'_>, reg: usize) -> Option<u32> {
    let mode = cx.hw_modes().next()?;
    let described = inst.desc.operand(reg).and_then(|slot| slot.reg_class_in(mode));
    let class = described.map(|class| cx.target.class(class)).or_else(|| {
        let reg = inst.own()[reg].as_phys()?;
        cx.target.classes().find(|class| class.contains(reg))
    });
    Some(class?.size_in(mode))
}
