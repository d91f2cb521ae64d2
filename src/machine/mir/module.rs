//! The few things that the verifier needs from the LLVM IR at the top of a MIR file. The IR is
//! searched, not parsed, and is never itself judged.

use alloc::{borrow::ToOwned, string::String, vec::Vec};
use core::cell::OnceCell;

use super::text::offset_in;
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

/// How many lines the head of a definition may take, and how many `#N` in it are followed. These
/// keep the search linear in text that is not IR at all.
const MOST_LINES_OF_HEAD: usize = 32;
const MOST_GROUPS: usize = 8;

pub(super) struct Module<'f> {
    pub(super) triple: Option<String>,
    heads: HashMap<String, Head>,
    /// The attributes that each `#N` stands for.
    groups: HashMap<String, String>,
    has_definitions: bool,
    /// The function and the block of each `blockaddress` in the IR, and in the rest of the file,
    /// which is searched only if a block asks.
    addresses_in_ir: HashSet<(String, String)>,
    addresses_in_file: OnceCell<HashSet<(String, String)>>,
    file: &'f str,
}

/// The text of a definition before its body, on either side of the `@`.
struct Head {
    before_name: String,
    from_name: String,
}

/// What is known of one IR function.
#[derive(Default)]
pub(super) struct IrFunction<'m> {
    pub(super) has_unusual_convention: bool,
    pub(super) has_debug_info: bool,
    pub(super) has_funclets: bool,
    /// The texts that hold its attributes.
    attributes: Vec<&'m str>,
}

impl<'f> Module<'f> {
    pub(super) fn read(ir: &str, file: &'f str) -> Self {
        let mut module = Self {
            triple: None,
            heads: HashMap::default(),
            groups: HashMap::default(),
            has_definitions: false,
            addresses_in_ir: block_addresses(ir),
            addresses_in_file: OnceCell::new(),
            file,
        };
        for line in ir.lines().map(str::trim_ascii_start) {
            if line.starts_with("define ") {
                module.has_definitions = true;
                if let Some((before, after)) = head(&ir[offset_in(ir, line)..]).split_once('@') {
                    let head = Head { before_name: before.into(), from_name: after.into() };
                    module.heads.insert(name(after).into(), head);
                }
            } else if let Some(group) = line.strip_prefix("attributes #") {
                module.groups.insert(name(group).into(), group.into());
            } else if line.starts_with("target triple") {
                let triple = line.split('"').nth(1).filter(|triple| !triple.is_empty());
                module.triple = triple.map(String::from);
            }
        }
        module
    }

    pub(super) fn function(&self, name_in_mir: &str) -> IrFunction<'_> {
        let Some(Head { before_name, from_name }) = self.heads.get(name_in_mir) else {
            // Its name may be spelt with escapes, so anything may be true of it.
            let is_doubtful = self.has_definitions;
            return IrFunction {
                has_unusual_convention: is_doubtful,
                has_funclets: is_doubtful,
                ..IrFunction::default()
            };
        };
        let numbers = from_name.split('#').skip(1).take(MOST_GROUPS).map(name);
        let groups = numbers.filter_map(|number| self.groups.get(number));
        let attributes: Vec<&str> = groups.chain([from_name]).map(String::as_str).collect();
        let saves_more = |text: &&str| SAVING_ATTRIBUTES.iter().any(|word| text.contains(word));
        IrFunction {
            has_unusual_convention: before_name.split_whitespace().any(is_unusual_convention)
                || attributes.iter().any(saves_more),
            has_debug_info: from_name.split('{').next().is_some_and(|head| head.contains("!dbg")),
            has_funclets: FUNCLET_PERSONALITIES.iter().any(|word| from_name.contains(word)),
            attributes,
        }
    }

    /// Whether a `blockaddress` anywhere in the file may name a block, given as `%ir-block.NAME`.
    pub(super) fn takes_address(&self, function: &str, block: &str) -> bool {
        let address = (function.to_owned(), ir_block(block.trim_start_matches('%')).to_owned());
        !self.heads.contains_key(function)
            || self.addresses_in_ir.contains(&address)
            || self.addresses_in_file.get_or_init(|| block_addresses(self.file)).contains(&address)
    }
}

impl<'m> IrFunction<'m> {
    /// The value of a string attribute, which is empty if it has none.
    pub(super) fn attribute(&self, name: &str) -> Option<&'m str> {
        let quoted = ["\"", name, "\""].concat();
        let (_, rest) = self.attributes.iter().find_map(|text| text.split_once(&quoted))?;
        rest.strip_prefix("=\"").unwrap_or_default().split('"').next()
    }
}

/// The head of the definition that some text starts with. One that was written by hand may go on
/// over several lines.
fn head(text: &str) -> &str {
    let mut length = 0;
    for line in text.split_inclusive('\n').take(MOST_LINES_OF_HEAD) {
        length += line.len();
        let code = line.split_once(';').map_or(line, |(code, _comment)| code);
        if code.trim_end().ends_with(['{', '}']) {
            break;
        }
    }
    &text[..length]
}

/// Whether a word before a function's name is a calling convention other than C's. Those are spelt
/// `NAMEcc`, `ccN`, or with an underscore, which otherwise only a few linkages have.
fn is_unusual_convention(word: &str) -> bool {
    let is_linkage = matches!(word.split('_').next(), Some("dso" | "linkonce" | "weak"));
    let has_underscore = word.starts_with(|c: char| c.is_ascii_alphabetic()) && word.contains('_');
    let is_convention =
        word.ends_with("cc") || word.starts_with("cc") || has_underscore && !is_linkage;
    is_convention && word != "ccc" && word != "fastcc"
}

/// The function and the block of each `blockaddress(@function, %block)`.
fn block_addresses(text: &str) -> HashSet<(String, String)> {
    let address = |after_keyword: &str| {
        let arguments = after_keyword.trim_ascii_start().strip_prefix('(')?;
        let function = arguments.trim_ascii_start().strip_prefix('@')?;
        let (_, block) = function.split(['\n', '@']).next()?.split_once('%')?;
        Some((name(function).into(), ir_block(block).into()))
    };
    let keywords = text.match_indices("blockaddress");
    keywords.filter_map(|(at, keyword)| address(&text[at + keyword.len()..])).collect()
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
