//! A function's YAML document: its properties, registers and frame, around its body.

use alloc::{format, string::String, vec::Vec};

use super::{
    body::{Builder, Declared, VirtRegName},
    codes,
    function::MirFunction,
    module::Module,
    source::Source,
    yaml::Node,
};
use crate::{
    desc::{PhysReg, RegMaskDesc, Target, facts::Facts},
    diag::Diagnostic,
    machine::{
        ir::Block,
        verify::{
            Check,
            subject::{Origin, Outline, StackObject},
        },
    },
    util::{ids::TableId, sort},
};

/// Reads a function. `None` if it has an error, or is not to be verified.
pub(super) fn read<'t, 'a>(
    source: Source<'t, 'a>,
    module: &Module<'_>,
    triple: Option<&str>,
    name: &'t str,
    document: Node<'t>,
) -> Option<MirFunction<'a>> {
    let (target, ir) = (source.names.target, module.function(name));
    let processor = ir.attribute("target-cpu");
    let facts = Facts::of(target, triple, processor);
    let mut function = MirFunction::new(target, name.into(), source.span(name), Outline::default());
    function.processor = processor.map(String::from);

    let mut header = Header { builder: Builder::new(source, function), document, frame: None };
    header.frame = header.map(document.get("frameInfo"));
    header.builder.function.outline = Outline {
        origin: Origin::Mir,
        tracks_liveness: header.flag(document.get("tracksRegLiveness")) == Some(true),
        is_ssa: header.flag(document.get("isSSA")),
        no_phis: header.flag(document.get("noPhis")),
        no_vregs: header.flag(document.get("noVRegs")),
        has_fake_uses: header.flag(document.get("hasFakeUses")),
        adjusts_stack: header.flag(header.in_frame("adjustsStack")).or(Some(false)),
        has_debug_info: ir.has_debug_info,
        has_funclets: ir.has_funclets,
        beyond_budget: facts.beyond_budget(|name| ir.attribute(name).is_some()),
        ..Outline::default()
    };
    // The body names what these declare, and what comes after it names its blocks.
    header.registers();
    header.live_ins();
    header.reserved(&facts, ir.attribute("target-features").unwrap_or_default());
    let saved = header.stack();
    header.unsaved(saved, &conventions(target, &facts, ir.has_unusual_convention));
    let jump_targets = header.constants_and_jump_tables();
    header.body();
    header.block_references(jump_targets);
    header.call_sites();

    let has_failed = header.flag(document.get("failedISel")) == Some(true);
    let mut builder = header.builder;
    for &(position, block) in &builder.taken_addresses {
        let outline = &mut builder.function.outline.blocks[position.index()];
        outline.has_unused_address = !module.takes_address(name, block);
    }
    if has_failed {
        builder.source.mistakes.failed_isel(name);
    }
    builder.finish().filter(|_| !has_failed)
}

/// The registers that a function may have to save, each once.
pub(super) fn callee_saved(target: &Target, facts: &Facts, any_convention: bool) -> Vec<PhysReg> {
    saved_by_any(&conventions(target, facts, any_convention))
}

/// The masks of which a function may obey any one.
fn conventions<'a>(target: &'a Target, facts: &'a Facts, any: bool) -> Vec<RegMaskDesc<'a>> {
    if any { target.masks().collect() } else { facts.usual_masks(target).collect() }
}

fn saved_by_any(masks: &[RegMaskDesc<'_>]) -> Vec<PhysReg> {
    let mut regs: Vec<PhysReg> = masks.iter().flat_map(|mask| mask.saved()).collect();
    sort::ids(&mut regs);
    regs.dedup();
    regs
}

struct Header<'t, 'a> {
    builder: Builder<'t, 'a>,
    document: Node<'t>,
    /// Its `frameInfo`.
    frame: Option<Node<'t>>,
}

/// The parts of a function.
impl<'t> Header<'t, '_> {
    fn registers(&mut self) {
        for entry in self.list(self.document.get("registers")) {
            let Some((id, text)) = self.declare(Declared::Register, entry) else { continue };
            let reg = self.builder.virtual_reg(VirtRegName::Number(id), text);
            if let Some(class) = self.scalar(entry.get("class")) {
                self.builder.constrain(reg, class);
            }
        }
    }

    fn live_ins(&mut self) {
        for entry in self.list(self.document.get("liveins")) {
            let Some(entry) = self.map(Some(entry)) else { continue };
            self.physical(entry.get("reg"));
            let Some(text) = self.scalar(entry.get("virtual-reg")) else { continue };
            match text.strip_prefix('%') {
                Some(name) => drop(self.builder.virtual_reg(VirtRegName::of(name.trim()), text)),
                None => {
                    self.builder.source.syntax(text, "expected a virtual register, such as `%0`")
                }
            }
        }
    }

    /// The registers that its features reserve, and those that its `machineFunctionInfo` does.
    fn reserved(&mut self, facts: &Facts, features: &str) {
        let names = self.builder.source.names;
        let reserving = features.split(',').filter_map(|feature| feature.strip_prefix("+reserve-"));
        let by_feature = reserving.filter_map(|name| names.regs.get(name).copied());
        self.builder.function.outline.maybe_reserved = by_feature.collect();

        let Some(info) = self.map(self.document.get("machineFunctionInfo")) else { return };
        let mut regs = Vec::new();
        for (key, value) in info.entries() {
            if facts.reserving_keys.iter().any(|reserving| reserving == key.text()) {
                let one = Some(value).filter(|value| !value.is_list());
                regs.extend(value.items().chain(one).filter_map(|reg| self.physical(Some(reg))));
                continue;
            }
            // Only the target knows what its other keys mean, but a register must exist.
            for node in value.descendants(None) {
                if node.text().starts_with('$') {
                    self.physical(Some(node));
                }
            }
        }
        let mut units: Vec<_> =
            regs.iter().flat_map(|&reg| names.target.reg(reg).units()).collect();
        sort::ids(&mut units);
        self.builder.function.reserved_units = units;
    }

    /// Declares the stack objects, and returns the registers that are saved in them.
    fn stack(&mut self) -> Vec<PhysReg> {
        let (mut saved, mut objects, mut locals) = (Vec::new(), Vec::new(), Vec::new());
        for entry in self.list(self.document.get("fixedStack")) {
            self.declare(Declared::FixedStack, entry);
            self.debug_info(entry);
            saved.extend(self.physical(entry.get("callee-saved-register")));
        }
        for entry in self.list(self.document.get("stack")) {
            saved.extend(self.physical(entry.get("callee-saved-register")));
            self.debug_info(entry);
            let Some((id, text)) = self.declare(Declared::Stack, entry) else { continue };
            self.builder.function.stack_objects.insert(id, self.builder.source.span(text));
            let (offset, size) = (self.wide(entry.get("offset")), self.wide(entry.get("size")));
            let object = StackObject { id, offset, size };
            objects.push(object);
            let mut is_default =
                |key| matches!(self.scalar(entry.get(key)), None | Some("default"));
            if is_default("type") && is_default("stack-id") && size > 0 {
                locals.push(object);
            }
        }
        self.stack_reference("functionContext");
        let protector = self.stack_reference("stackProtector");
        // The offsets mean nothing until the frame is laid out, which gives it a size.
        if let Some(&guard) = objects.iter().find(|object| Some(object.id) == protector)
            && self.wide(self.in_frame("stackSize")) != 0
        {
            locals.retain(|local| local.id != guard.id);
            self.builder.function.outline.protected = Some((guard, locals));
        }
        saved
    }

    /// Checks that the variable of a stack object is given as metadata.
    fn debug_info(&mut self, object: Node<'t>) {
        for key in ["debug-info-variable", "debug-info-expression", "debug-info-location"] {
            if let Some(text) = self.scalar(object.get(key))
                && !text.trim_start().starts_with('!')
            {
                self.builder.source.syntax(text, "expected metadata, such as `!12`");
            }
        }
    }

    /// The stack object that a key of the frame names.
    fn stack_reference(&mut self, key: &str) -> Option<u32> {
        let (id, text) = self.reference(self.in_frame(key), "%stack.")?;
        self.builder.require(Declared::Stack, id, text);
        Some(id)
    }

    /// Once the prologue is written, the callee-saved registers that it leaves alone are live.
    fn unsaved(&mut self, mut saved: Vec<PhysReg>, conventions: &[RegMaskDesc<'_>]) {
        let list = self.document.get("calleeSavedRegisters");
        let listed = self.list(list).filter_map(|reg| self.physical(Some(reg))).collect();
        if self.flag(self.in_frame("isCalleeSavedInfoValid")) == Some(true) || !saved.is_empty() {
            let is_listed = list.is_some_and(Node::is_list);
            let mut regs: Vec<_> = if is_listed { listed } else { saved_by_any(conventions) };
            // Without repeats, both are no longer than the target has registers.
            for list in [&mut regs, &mut saved] {
                sort::ids(list);
                list.dedup();
            }
            // It need hand back only what every convention that may be its own demands.
            let is_owed =
                |&reg: &PhysReg| is_listed || conventions.iter().all(|it| it.preserves(reg));
            let owed: Vec<_> = regs.iter().copied().filter(is_owed).collect();
            let is_in_doubt = owed.is_empty() && !regs.is_empty();
            self.builder.function.outline.callee_saved = (!is_in_doubt).then_some(owed);

            let target = self.builder.function.target;
            regs.retain(|&reg| !saved.iter().any(|&whole| target.reg(whole).contains(reg)));
            self.builder.function.outline.unsaved = regs;
        }
    }

    /// Declares them, and returns the tables' targets.
    fn constants_and_jump_tables(&mut self) -> Vec<Node<'t>> {
        for entry in self.list(self.document.get("constants")) {
            self.declare(Declared::Constant, entry);
        }
        let tables = self.map(self.document.get("jumpTable"));
        let mut targets = Vec::new();
        for entry in self.list(tables.and_then(|tables| tables.get("entries"))) {
            self.declare(Declared::JumpTable, entry);
            targets.extend(self.list(entry.get("blocks")));
        }
        targets
    }

    fn body(&mut self) {
        match self.document.get("body") {
            Some(body) if body.is_scalar() => {
                body.text().lines().for_each(|line| self.builder.line(line))
            }
            Some(other) => self.misshapen(other, "`body: |` above this"),
            None => {}
        }
        self.builder.end();
    }

    /// Checks that the blocks exist which the jump tables and the frame name.
    fn block_references(&mut self, mut references: Vec<Node<'t>>) {
        for points in
            ["savePoint", "restorePoint"].map(|key| self.in_frame(key)).into_iter().flatten()
        {
            // It is one block up to release 21, and a list of entries from 22 on.
            if points.is_list() {
                references.extend(points.items().map(|entry| entry.get("point").unwrap_or(entry)));
            } else {
                references.push(points);
            }
        }
        for reference in references {
            if let Some((number, text)) = self.reference(Some(reference), "%bb.")
                && self.builder.function.position(Block(number)).is_none()
            {
                let message = format!("the function has no block `bb.{number}`");
                self.builder.source.error(codes::of(Check::UndefinedReference), text, message);
            }
        }
    }

    fn call_sites(&mut self) {
        for site in self.list(self.document.get("callSites")) {
            let Some(site) = self.map(Some(site)) else { continue };
            let position = (self.integer(site.get("bb")), self.integer(site.get("offset")));
            for argument in self.list(site.get("fwdArgRegs")) {
                self.physical(argument.get("reg"));
            }
            self.builder.function.outline.call_sites.push(position);
            self.builder.function.call_sites.push(site.span());
        }
    }
}

/// Values. One that is absent or null is `None`, empty or 0, and so is one that has been reported.
impl<'t> Header<'t, '_> {
    fn in_frame(&self, key: &str) -> Option<Node<'t>> {
        self.frame?.get(key)
    }

    fn shaped(
        &mut self,
        node: Option<Node<'t>>,
        has_shape: fn(Node<'t>) -> bool,
        shape: &str,
    ) -> Option<Node<'t>> {
        let node = node.filter(|node| !node.is_null())?;
        if !has_shape(node) {
            self.misshapen(node, shape);
        }
        has_shape(node).then_some(node)
    }

    fn misshapen(&mut self, node: Node<'t>, expected: &str) {
        let error = Diagnostic::new(codes::SYNTAX, format!("expected {expected}"));
        self.builder.source.report(error.at(node.span()));
    }

    fn map(&mut self, node: Option<Node<'t>>) -> Option<Node<'t>> {
        self.shaped(node, Node::is_map, "keys and their values")
    }

    fn list(&mut self, node: Option<Node<'t>>) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.shaped(node, Node::is_list, "a list").into_iter().flat_map(Node::items)
    }

    fn scalar(&mut self, node: Option<Node<'t>>) -> Option<&'t str> {
        self.shaped(node, Node::is_scalar, "a single value").map(Node::text)
    }

    fn flag(&mut self, node: Option<Node<'t>>) -> Option<bool> {
        let text = self.scalar(node)?;
        let is_among = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let is_true = is_among(["true", "yes", "on", "y"]);
        if !is_true && !is_among(["false", "no", "off", "n"]) {
            self.builder.source.syntax(text, "expected `true` or `false`");
        }
        Some(is_true)
    }

    fn integer<T: TryFrom<i128> + Default>(&mut self, node: Option<Node<'t>>) -> T {
        let Some(text) = self.scalar(node) else { return T::default() };
        let value = parse_integer(text).and_then(|value| T::try_from(value).ok());
        value.unwrap_or_else(|| self.builder.source.bad_number(text))
    }

    /// A number of 64 bits. llc writes some that are negative without their sign.
    fn wide(&mut self, node: Option<Node<'t>>) -> i64 {
        if node.is_some_and(|node| node.text().starts_with('-')) {
            self.integer(node)
        } else {
            self.integer::<u64>(node).cast_signed()
        }
    }

    fn physical(&mut self, node: Option<Node<'t>>) -> Option<PhysReg> {
        let text = self.scalar(node)?;
        self.builder.source.physical(text.trim())
    }

    /// The number in a reference such as `%bb.3` or `%stack.0.name`, and its text.
    fn reference(&mut self, node: Option<Node<'t>>, prefix: &str) -> Option<(u32, &'t str)> {
        let text = self.scalar(node)?;
        let digits = text.strip_prefix(prefix).and_then(|rest| rest.split('.').next());
        let number = digits.and_then(|digits| digits.trim().parse().ok());
        if number.is_none() {
            self.builder.source.syntax(text, format!("expected a reference such as `{prefix}0`"));
        }
        Some((number?, text))
    }

    /// Declares an entry of a list, and returns its `id` and the text of that.
    fn declare(&mut self, kind: Declared, entry: Node<'t>) -> Option<(u32, &'t str)> {
        let Some(node) = entry.get("id").filter(|id| id.is_scalar() && !id.is_null()) else {
            self.misshapen(entry, "an entry with an `id`");
            return None;
        };
        let id = self.integer(Some(node));
        if let Some(first) = self.builder.declared.insert((kind, id), node.span()) {
            self.builder.source.duplicate(node.span(), first, &format!("`{}{id}`", kind.prefix()));
            return None;
        }
        Some((id, node.text()))
    }
}

/// A number as llc reads one in YAML, where a leading zero means octal.
fn parse_integer(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (digits, radix) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&unsigned[2..], 16),
        [b'0', b'b' | b'B', ..] => (&unsigned[2..], 2),
        [b'0', b'o', ..] => (&unsigned[2..], 8),
        [b'0', _, ..] => (unsigned, 8),
        _ => (unsigned, 10),
    };
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}
