//! What a YAML document holds that the reader would pass over: unknown and repeated keys, and code
//! that is outside the `body`.

use alloc::format;

use super::{codes, source::Source, yaml::Node};
use crate::{
    diag::{Diagnostic, nearest, printable},
    util::hash::HashMap,
};

/// The keys of a function in releases 16 to 23.
pub(super) const FUNCTION_KEYS: &[&str] = &[
    // These affect the checks.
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
    // These do not.
    "alignment",
    "calledGlobals",
    "callsEHReturn",
    "callsUnwindInit",
    "debugInstrRef",
    "debugValueSubstitutions",
    "entry_values",
    "exposesReturnsTwice",
    "failsVerification",
    "hasEHCatchret",
    "hasEHContTarget",
    "hasEHFunclets",
    "hasEHScopes",
    "hasWinCFI",
    "isOutlined",
    "legalized",
    "machineMetadataNodes",
    "prefetch-targets",
    "regBankSelected",
    "selected",
    "tracksDebugUserValues",
];

/// Under some keys of a function, the keys that affect the checks. The others there vary with the
/// release, so only a slip for one of these is reported. `callee-saved-restored` is here because it
/// would be taken for one.
const INNER_KEYS: [(&str, &[&str]); 6] = [
    (
        "frameInfo",
        &[
            "adjustsStack",
            "functionContext",
            "isCalleeSavedInfoValid",
            "restorePoint",
            "savePoint",
            "stackProtector",
            "stackSize",
        ],
    ),
    ("registers", &["class"]),
    ("liveins", &["reg", "virtual-reg"]),
    (
        "stack",
        &["callee-saved-register", "callee-saved-restored", "offset", "size", "stack-id", "type"],
    ),
    ("fixedStack", &["callee-saved-register", "callee-saved-restored"]),
    ("jumpTable", &["entries"]),
];

pub(super) fn check_function(source: &mut Source<'_, '_>, function: Node<'_>) {
    let nodes = function.descendants(function.get("body"));
    let mut has_repeats = false;
    for &map in &nodes {
        has_repeats |= check_repeats(source, map);
    }
    let hidden = nodes.iter().copied().find_map(block_label).or_else(|| misspelt_body(function));
    // Two functions that have run together need no word on the second one's body.
    if !has_repeats && let Some(code) = hidden {
        let error = Diagnostic::new(codes::SYNTAX, "this code is outside the function's `body`")
            .at(source.span(source.word_at(code)))
            .help("only what is indented below `body: |` is checked");
        source.report(error);
    }

    for (key, value) in function.entries() {
        if !FUNCTION_KEYS.contains(&key.text()) && !starts_like_label(key.text()) {
            ignored_key(source, key, nearest(key.text(), FUNCTION_KEYS.iter().copied()));
        }
        let Some((_, known)) = INNER_KEYS.iter().find(|(outer, _)| *outer == key.text()) else {
            continue;
        };
        for (key, _) in value.items().chain([value]).flat_map(Node::entries) {
            if !known.contains(&key.text())
                && let Some(meant) = nearest(key.text(), known.iter().copied())
            {
                ignored_key(source, key, Some(meant));
            }
        }
    }
}

/// Reports a function that has become part of the IR's text.
pub(super) fn check_ir(source: &mut Source<'_, '_>, ir: &str) {
    if let Some(line) = ir.lines().map(str::trim_ascii_start).find(|line| opens_body(line)) {
        let error = Diagnostic::new(codes::SYNTAX, "this function is inside the IR")
            .at(source.span(source.word_at(line)))
            .help("put a line of `---` before its `name:`, and do not indent its keys");
        source.report(error);
    }
}

/// Whether a line is the key `body` with a text as its value. In IR, `body:` is just a label.
pub(super) fn opens_body(line: &str) -> bool {
    let value = line.strip_prefix("body:").map(str::trim_ascii_start);
    value.is_some_and(|value| value.starts_with(['|', '>', '"', '\'', '&', '*', '!']))
}

/// Reports the first key that a map repeats, and returns whether there is one.
fn check_repeats(source: &mut Source<'_, '_>, map: Node<'_>) -> bool {
    let mut seen = HashMap::default();
    for (key, _) in map.entries().filter(|(key, _)| key.is_scalar()) {
        if let Some(first) = seen.insert(key.text(), key.span()) {
            let what = match key.text() {
                "name" => "with no `---` between two functions, this key",
                _ => "this key",
            };
            source.duplicate(key.span(), first, what);
            return true;
        }
    }
    false
}

/// The label of a block that YAML took for a key of this map, or for a line of this scalar.
fn block_label(node: Node<'_>) -> Option<&str> {
    let key = node.entries().map(|(key, _)| key.text()).find(|key| starts_like_label(key));
    let mut lines = node.text().lines().map(str::trim_ascii_start);
    key.or_else(|| lines.find(|line| starts_like_label(line) && line.contains(':')))
}

/// Instructions that have no label above them, under a slip for `body`.
fn misspelt_body(function: Node<'_>) -> Option<&str> {
    let slips = function.entries().filter(|(key, _)| nearest(key.text(), ["body"]).is_some());
    slips.map(|(_, value)| value.text().trim_ascii_start()).find(|text| text.contains(['$', '%']))
}

fn starts_like_label(text: &str) -> bool {
    text.strip_prefix("bb.").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn ignored_key(source: &mut Source<'_, '_>, key: Node<'_>, meant: Option<&str>) {
    let span = if key.is_scalar() { source.span(key.text()) } else { key.span() };
    let message = format!("the key `{}` is ignored", printable(key.text(), 80));
    source.report(Diagnostic::new(codes::UNKNOWN_KEY, message).at(span).suggest(Some(span), meant));
}
