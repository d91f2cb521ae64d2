//! A function's YAML document: its properties, registers and frame, around its body.

use alloc::{format, string::String, vec::Vec};

use super::{
    body::Builder,
    codes,
    function::MirFunction,
    module::Module,
    source::Source,
    syntax::Rule,
    yaml::{Node, Value},
};
use crate::{
    desc::{PhysReg, Target, facts::Facts},
    diag::{Diagnostic, Span, nearest},
    machine::{
        ir::Block,
        verify::{
            Check,
            subject::{Origin, Outline, StackObject},
        },
    },
    util::hash::HashMap,
};

/// The keys that affect the checks. Others are ignored, unless they look like a slip for one.
const KEYS: &[&str] = &[
    "name",
    "body",
    "tracksRegLiveness",
    "isSSA",
    "noPhis",
    "noVRegs",
    "hasFakeUses",
    "failedISel",
    "registers",
    "liveins",
    "calleeSavedRegisters",
    "frameInfo",
    "stack",
    "fixedStack",
    "constants",
    "jumpTable",
    "callSites",
    "machineFunctionInfo",
];

/// Reads a function. `None` if it has an error, or is not to be verified.
pub(super) fn read<'t, 'a>(
    source: &mut Source<'t, 'a>,
    module: &Module<'t>,
    triple: Option<&str>,
    document: &Node<'t>,
    seen: &mut HashMap<String, Span>,
) -> Option<MirFunction<'a>> {
    let Some(name) = document.get("name").filter(|name| !name.text().is_empty()) else {
        let start = source.word_at(document.range.start);
        source.syntax(start, "expected a function: a `name:`, and a `body: |` with its blocks");
        return None;
    };
    let (target, span) = (source.names.target, source.span(name.text()));
    if let Some(first) = seen.insert(name.text().into(), span) {
        source.duplicate(name.text(), first, "this function");
    }
    check_keys(source, document);

    let ir = module.function(&name.unescaped());
    let facts = Facts::of(target, triple, ir.processor);
    let mut function = MirFunction::new(target, name.unescaped().into(), span, Outline::default());
    function.processor = ir.processor.map(String::from);
    let mut header = Header { builder: Builder::new(source, function), document };
    header.builder.function.outline = Outline {
        origin: Origin::Mir,
        tracks_liveness: header.flag(document.get("tracksRegLiveness")) == Some(true),
        is_ssa: header.flag(document.get("isSSA")),
        no_phis: header.flag(document.get("noPhis")),
        no_vregs: header.flag(document.get("noVRegs")),
        has_fake_uses: header.flag(document.get("hasFakeUses")),
        adjusts_stack: header.flag(header.frame("adjustsStack")).or(Some(false)),
        has_debug_info: ir.has_debug_info,
        has_funclets: ir.has_funclets,
        ..Outline::default()
    };
    header.registers();
    header.reserved(&facts, ir.features);
    let saved = header.stack();
    header.unsaved(&saved, || callee_saved(target, &facts, ir.has_unusual_convention));
    header.body();
    header.jump_tables_and_calls();

    let is_exempt = header.flag(document.get("failedISel")) == Some(true);
    let Builder { source, function, addresses, .. } = &mut header.builder;
    for &(position, block) in &*addresses {
        let is_taken = module.takes_address(source.text, &function.name, block);
        function.outline.blocks[position].has_unused_address = !is_taken;
    }
    header.builder.finish().filter(|_| !is_exempt)
}

/// The registers that a function may have to save, each once.
pub(super) fn callee_saved(target: &Target, facts: &Facts, any_convention: bool) -> Vec<PhysReg> {
    let takes_all = any_convention || facts.callee_saved.is_empty();
    let masks = target.masks().filter(|mask| takes_all || facts.callee_saved.contains(&mask.id()));
    let mut regs: Vec<PhysReg> = masks.flat_map(|mask| mask.saved()).collect();
    regs.sort_unstable();
    regs.dedup();
    regs
}

fn check_keys(source: &mut Source<'_, '_>, document: &Node<'_>) {
    // A document has a few dozen keys, so only those can be slips.
    let entries = &document.entries()[..document.entries().len().min(100)];
    for (position, (key, _)) in entries.iter().enumerate() {
        let key = key.text();
        if key.starts_with("bb.") {
            return source.syntax(key, "this block is outside the `body`; indent it");
        } else if let Some((first, _)) =
            entries[..position].iter().find(|(other, _)| other.text() == key)
        {
            let what = if key == "name" {
                "with no `---` between two functions, this key"
            } else {
                "this key"
            };
            return source.duplicate(key, source.span(first.text()), what);
        }
        let is_like = |known: &&str| {
            known
                .as_bytes()
                .first()
                .zip(key.as_bytes().first())
                .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
                && known.len().abs_diff(key.len()) <= 1
        };
        if !KEYS.contains(&key)
            && let Some(known) = nearest(key, KEYS.iter().copied().filter(is_like))
        {
            let warning =
                Diagnostic::new(codes::UNKNOWN_KEY, format!("the key `{key}` is ignored"));
            source.report(warning.at(source.span(key)).help(format!("did you mean `{known}`?")));
        }
    }
}

struct Header<'s, 't, 'a, 'n> {
    builder: Builder<'s, 't, 'a>,
    document: &'n Node<'t>,
}

/// A scalar's text, unless it is absent or empty.
fn given<'t>(node: Option<&Node<'t>>) -> Option<&'t str> {
    node.map(Node::text).filter(|text| !text.is_empty())
}

fn items<'n, 't>(node: Option<&'n Node<'t>>) -> &'n [Node<'t>] {
    node.map_or(&[], Node::items)
}

impl<'t, 'n> Header<'_, 't, '_, 'n> {
    fn frame(&self, key: &str) -> Option<&'n Node<'t>> {
        self.document.get("frameInfo")?.get(key)
    }

    fn flag(&mut self, node: Option<&Node<'t>>) -> Option<bool> {
        let text = given(node)?;
        let is_among = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let is_true = is_among(["true", "yes", "on", "y"]);
        if !is_true && !is_among(["false", "no", "off", "n"]) {
            self.builder.source.syntax(text, "expected `true` or `false`");
        }
        Some(is_true)
    }

    fn integer(&mut self, node: Option<&Node<'t>>) -> i64 {
        let Some(text) = given(node) else { return 0 };
        let hex = text.strip_prefix("0x").map(|digits| u64::from_str_radix(digits, 16));
        let unsigned = hex.unwrap_or_else(|| text.parse());
        unsigned.map_or_else(|_| self.builder.source.number(text), u64::cast_signed)
    }

    /// The `id` of an entry, and its text.
    fn id(&mut self, entry: &Node<'t>) -> Option<(u32, &'t str)> {
        let source = &mut *self.builder.source;
        let Some(id) = given(entry.get("id")) else {
            source.syntax(source.word_at(entry.range.start), "expected an entry with an `id`");
            return None;
        };
        Some((source.number(id), id))
    }

    fn declare(&mut self, rule: Rule, entry: &Node<'t>, what: &str) -> Option<(u32, &'t str)> {
        let (id, text) = self.id(entry)?;
        let source = &mut *self.builder.source;
        if let Some(first) = self.builder.declared.insert((rule, id), source.span(text)) {
            source.duplicate(text, first, &format!("`%{what}{id}`"));
            return None;
        }
        Some((id, text))
    }

    fn physical(&mut self, node: Option<&Node<'t>>) -> Option<PhysReg> {
        self.builder.source.physical(given(node)?.trim())
    }

    /// The number in a reference such as `%bb.3` or `%stack.0.name`.
    fn reference(&mut self, node: Option<&Node<'t>>, prefix: &str) -> Option<(u32, &'t str)> {
        let text = given(node)?;
        let number =
            text.strip_prefix(prefix).and_then(|rest| rest.split('.').next()?.trim().parse().ok());
        if number.is_none() {
            self.builder.source.syntax(text, format!("expected a reference such as `{prefix}0`"));
        }
        Some((number?, text))
    }

    fn registers(&mut self) {
        for entry in items(self.document.get("registers")) {
            if let Some((_, id)) = self.declare(Rule::virtual_reg, entry, "") {
                let reg = self.builder.virtual_reg(id, id);
                if let Some(class) = given(entry.get("class")) {
                    self.builder.constrain(reg, class);
                }
            }
        }
        for entry in items(self.document.get("liveins")) {
            self.physical(entry.get("reg"));
            match given(entry.get("virtual-reg")).map(|text| (text, text.strip_prefix('%'))) {
                Some((text, Some(name))) => drop(self.builder.virtual_reg(name.trim(), text)),
                Some((text, None)) => {
                    self.builder.source.syntax(text, "expected a virtual register, such as `%0`");
                }
                None => {}
            }
        }
    }

    /// The registers that its features reserve, and those that its `machineFunctionInfo` does.
    fn reserved(&mut self, facts: &Facts, features: &str) {
        let names = self.builder.source.names;
        let by_feature =
            features.split(',').filter_map(|one| names.regs.get(one.strip_prefix("+reserve-")?));
        self.builder.function.outline.maybe_reserved = by_feature.copied().collect();

        let info = self.document.get("machineFunctionInfo");
        let nodes = facts.reserving_keys.iter().filter_map(|key| info?.get(key));
        let regs = nodes.flat_map(|node| node.items().iter().chain([node]));
        let regs = regs.filter_map(|node| self.physical(Some(node)));
        let mut units: Vec<usize> = regs.flat_map(|reg| names.target.reg(reg).units()).collect();
        units.sort_unstable();
        self.builder.function.reserved_units = units;
    }

    /// Declares the stack objects, and returns the registers that are saved in them.
    fn stack(&mut self) -> Vec<PhysReg> {
        let (mut saved, mut objects) = (Vec::new(), Vec::new());
        for entry in items(self.document.get("fixedStack")) {
            self.declare(Rule::fixed_stack, entry, "fixed-stack.");
            saved.extend(self.physical(entry.get("callee-saved-register")));
        }
        for entry in items(self.document.get("stack")) {
            saved.extend(self.physical(entry.get("callee-saved-register")));
            let Some((id, text)) = self.declare(Rule::stack, entry, "stack.") else { continue };
            let (offset, size) =
                (self.integer(entry.get("offset")), self.integer(entry.get("size")));
            let is_default = |key| matches!(given(entry.get(key)), None | Some("default"));
            let is_local = is_default("type") && is_default("stack-id") && size > 0;
            objects.push((StackObject { id, offset, size }, is_local));
            self.builder.function.stack_objects.push((id, self.builder.source.span(text)));
        }
        let [_, protector] = ["functionContext", "stackProtector"].map(|key| {
            let (id, text) = self.reference(self.frame(key), "%stack.")?;
            self.builder.require(Rule::stack, id, text);
            objects.iter().map(|&(object, _)| object).find(|object| object.id == id)
        });
        if let Some(guard) = protector.filter(|_| self.integer(self.frame("stackSize")) != 0) {
            let locals =
                objects.iter().filter(|(object, is_local)| *is_local && object.id != guard.id);
            let locals = locals.map(|&(object, _)| object).collect();
            self.builder.function.outline.protected = Some((guard, locals));
        }
        saved
    }

    /// Once the prologue is written, the callee-saved registers that it leaves alone are live.
    fn unsaved(&mut self, saved: &[PhysReg], usual: impl FnOnce() -> Vec<PhysReg>) {
        let stated = self.document.get("calleeSavedRegisters");
        let stated = stated.filter(|node| matches!(node.value, Value::Sequence(_))).map(|node| {
            node.items().iter().filter_map(|reg| self.physical(Some(reg))).collect::<Vec<_>>()
        });
        if self.flag(self.frame("isCalleeSavedInfoValid")) == Some(true) || !saved.is_empty() {
            let (target, mut saved) = (self.builder.function.target, saved.to_vec());
            let mut regs = stated.unwrap_or_else(usual);
            for list in [&mut regs, &mut saved] {
                list.sort_unstable();
                list.dedup();
            }
            regs.retain(|&reg| !saved.iter().any(|&whole| target.reg(whole).contains(reg)));
            self.builder.function.outline.unsaved = regs;
        }
    }

    fn tables(&self) -> &'n [Node<'t>] {
        items(self.document.get("jumpTable").and_then(|table| table.get("entries")))
    }

    fn body(&mut self) {
        for entry in items(self.document.get("constants")) {
            self.declare(Rule::constant, entry, "const.");
        }
        for entry in self.tables() {
            self.declare(Rule::jump_table, entry, "jump-table.");
        }
        match self.document.get("body") {
            Some(Node { value: Value::Scalar(text), .. }) => {
                text.lines().for_each(|line| self.builder.line(line));
            }
            Some(node) => {
                let source = &mut *self.builder.source;
                source.syntax(source.word_at(node.range.start), "expected `body: |` above this");
            }
            None => {}
        }
        self.builder.end();
    }

    fn jump_tables_and_calls(&mut self) {
        let targets = self.tables().iter().flat_map(|entry| items(entry.get("blocks")));
        let points = ["savePoint", "restorePoint"].map(|key| self.frame(key));
        for node in targets.chain(points.into_iter().flatten()) {
            if let Some((number, text)) = self.reference(Some(node), "%bb.")
                && self.builder.function.position(Block(number)).is_none()
            {
                let message = format!("the function has no block `bb.{number}`");
                self.builder.source.error(codes::of(Check::UndefinedReference), text, message);
            }
        }
        for site in items(self.document.get("callSites")) {
            let [block, offset] = ["bb", "offset"].map(|key| self.integer(site.get(key)) as u32);
            for argument in items(site.get("fwdArgRegs")) {
                self.physical(argument.get("reg"));
            }
            let function = &mut self.builder.function;
            function.outline.call_sites.push((block, offset));
            function.call_sites.push(Span::new(site.range.start as u32, site.range.end as u32));
        }
    }
}
