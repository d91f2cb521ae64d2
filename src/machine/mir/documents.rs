//! A MIR file: a document of IR, which may be absent, and then one for each function.

use alloc::string::String;

use super::{
    Contents, codes, header, keys,
    module::Module,
    names::Names,
    source::{Mistakes, Source},
    text::word_span,
    yaml::{Document, split_documents},
};
use crate::{
    diag::{Diagnostic, Span},
    util::hash::HashMap,
};

pub(super) fn read<'a>(
    file: &str,
    names: &Names<'a>,
    mistakes: &mut Mistakes,
    contents: &mut Contents<'a>,
) {
    // Every function has a name. Without one, to list what YAML makes of the text helps nobody.
    let may_be_mir = ["name:", "name\"", "name'", "name :"].iter().any(|key| file.contains(key));
    let mut module = Module::read("", file);
    let mut functions: HashMap<String, Span> = HashMap::default();
    for part in split_documents(file) {
        let document = match Document::parse(file, part) {
            Ok(document) => document,
            Err(_) if !may_be_mir => return mistakes.add(neither_mir_nor_dump(file)),
            Err(error) => {
                mistakes.add(*error);
                continue;
            }
        };
        for root in document.roots().filter(|root| !root.is_null()) {
            let mut source = Source { names, text: &document.text, mistakes };
            if root.is_scalar() && !root.is_plain() && functions.is_empty() {
                keys::check_ir(&mut source, root.text());
                module = Module::read(root.text(), file);
                contents.triple = contents.triple.take().or(module.triple.clone());
            } else if let Some(name) = root.get("name").filter(|name| !name.text().is_empty()) {
                let span = source.span(name.text());
                if let Some(first) = functions.insert(name.text().into(), span) {
                    source.duplicate(span, first, "this function");
                }
                keys::check_function(&mut source, root);
                let triple = contents.triple.as_deref();
                let function = header::read(source, &module, triple, name.text(), root);
                contents.add(function);
            } else if !may_be_mir && root.get("body").is_none() {
                return mistakes.add(neither_mir_nor_dump(file));
            } else {
                let message = "expected a function: a `name:`, and a `body: |` with its blocks";
                source.report(Diagnostic::new(codes::SYNTAX, message).at(root.span()));
            }
        }
    }
}

fn neither_mir_nor_dump(file: &str) -> Diagnostic {
    Diagnostic::new(codes::SYNTAX, "this is neither MIR nor a dump")
        .at(word_span(file, 0))
        .help("a MIR function has a `name:`, and its blocks below `body: |`")
        .help("a dump starts with `# Machine code for function`")
}
