//! The few things that the verifier needs from the LLVM IR at the top of a MIR file. The IR is
//! searched, not parsed, and is never itself judged.

use core::cell::OnceCell;

use crate::util::hash::{HashMap, HashSet};

/// Attributes under which a function saves more registers than its convention asks.
const SAVING_ATTRIBUTES: [&str; 3] = ["\"interrupt", "\"signal\"", "no_caller_saved_registers"];

/// The personalities whose handlers are funclets or scopes.
const FUNCLET_PERSONALITIES: [&str; 5] = [
    "__CxxFrameHandler",
    "__C_specific_handler",
    "_except_handler",
    "ProcessCLRException",
    "__gxx_wasm_personality",
];

#[derive(Default)]
pub(super) struct Module<'a> {
    pub(super) triple: Option<&'a str>,
    /// The head of each definition: the text before its name, and after.
    heads: HashMap<&'a str, (&'a str, &'a str)>,
    groups: HashMap<&'a str, &'a str>,
    has_definitions: bool,
    /// The function and the block of each `blockaddress` in the whole file.
    addresses: OnceCell<HashSet<(&'a str, &'a str)>>,
}

/// What is known of one IR function.
#[derive(Default)]
pub(super) struct IrFunction<'a> {
    pub(super) has_unusual_convention: bool,
    pub(super) has_debug_info: bool,
    pub(super) has_funclets: bool,
    pub(super) processor: Option<&'a str>,
    /// Its `target-features`, with commas between.
    pub(super) features: &'a str,
}

impl<'a> Module<'a> {
    pub(super) fn read(text: &'a str) -> Self {
        let (mut module, mut at) = (Self::default(), 0);
        for line in text.split_inclusive('\n') {
            let rest = &text[at..];
            at += line.len();
            let line = line.trim_ascii_start();
            if line.starts_with("define ") {
                // A head that was written by hand may go on over several lines.
                let more = rest.split_inclusive('\n').take(32);
                let length = more.scan(false, |ended, line| {
                    let is_last =
                        line.split(';').next().is_some_and(|l| l.trim_end().ends_with(['{', '}']));
                    (!core::mem::replace(ended, is_last)).then_some(line.len())
                });
                module.has_definitions = true;
                if let Some((before, after)) = rest[..length.sum()].split_once('@') {
                    module.heads.insert(name(after), (before, after));
                }
            } else if let Some(group) = line.strip_prefix("attributes #") {
                module.groups.insert(name(group), group);
            } else if line.starts_with("target triple") {
                module.triple = line.split('"').nth(1).filter(|triple| !triple.is_empty());
            }
        }
        module
    }

    pub(super) fn function(&self, name_in_mir: &str) -> IrFunction<'a> {
        let Some(&(before, after)) = self.heads.get(name_in_mir) else {
            // Its name may be spelt with escapes, so anything may be true of it.
            let is_doubtful = self.has_definitions;
            return IrFunction {
                has_unusual_convention: is_doubtful,
                has_funclets: is_doubtful,
                ..IrFunction::default()
            };
        };
        let groups = after.split('#').skip(1).take(8).filter_map(|id| self.groups.get(name(id)));
        let attributes = groups.copied().chain([after]);
        let is_convention = |word: &str| {
            word != "ccc" && word != "fastcc" && (word.ends_with("cc") || word.starts_with("cc"))
                || word.starts_with(|c: char| c.is_ascii_alphabetic())
                    && word.contains('_')
                    && !matches!(word.split('_').next(), Some("dso" | "linkonce" | "weak"))
        };
        let value = |key: &str| {
            attributes.clone().find_map(|text| text.split_once(key)?.1.split('"').next())
        };
        let saves_more = |text: &str| SAVING_ATTRIBUTES.iter().any(|word| text.contains(word));
        IrFunction {
            has_unusual_convention: before.split_whitespace().any(is_convention)
                || attributes.clone().any(saves_more),
            has_debug_info: after.split('{').next().is_some_and(|head| head.contains("!dbg")),
            has_funclets: FUNCLET_PERSONALITIES.iter().any(|word| after.contains(word)),
            processor: value("\"target-cpu\"=\""),
            features: value("\"target-features\"=\"").unwrap_or_default(),
        }
    }

    /// Whether a `blockaddress` anywhere in the file names a block, as `%ir-block.NAME` does.
    pub(super) fn takes_address(&self, file: &'a str, function: &str, block: &str) -> bool {
        let addresses = self.addresses.get_or_init(|| {
            let pairs = file.match_indices("blockaddress").filter_map(|(at, word)| {
                let text = file[at + word.len()..].trim_ascii_start().strip_prefix('(')?;
                let function = text.trim_ascii_start().strip_prefix('@')?;
                let after = function.split(['\n', '@']).next()?;
                Some((name(function), ir_block(after.split_once('%')?.1)))
            });
            pairs.collect()
        });
        !self.heads.contains_key(function) || addresses.contains(&(function, ir_block(&block[1..])))
    }
}

fn ir_block(text: &str) -> &str {
    name(text.strip_prefix("ir-block.").unwrap_or(text))
}

/// The name that some text starts with, without any quotes.
fn name(text: &str) -> &str {
    let first = match text.strip_prefix('"') {
        Some(rest) => rest.split('"').next(),
        None => text.split(|c: char| !c.is_ascii_alphanumeric() && !"._-$".contains(c)).next(),
    };
    first.unwrap_or(text)
}
