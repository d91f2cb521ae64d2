//! The template arguments of the class or multiclass whose brackets hold the cursor.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::{
    Document,
    quote::{self, on_one_line},
};
use crate::lsp::outline::ItemKind;

pub(in crate::lsp) struct Signature {
    /// `Name<int a, string b = "">`
    pub(in crate::lsp) label: String,
    /// The bytes of each template argument in the label.
    pub(in crate::lsp) parameters: Vec<Range<usize>>,
    /// The one that is being given, which is past the last if there are too many.
    pub(in crate::lsp) active: usize,
    pub(in crate::lsp) comment: Option<String>,
}

pub(in crate::lsp) fn signature(document: &Document<'_>, offset: usize) -> Option<Signature> {
    let outline = &document.outline;
    let brackets = outline.brackets(outline.position_from(offset));
    let bracket = brackets.into_iter().rfind(|&bracket| outline.holds_arguments(bracket))?;
    let template = document.template_at(bracket.opener - 1)?;
    let given_name =
        (outline.text(bracket.element + 1) == "=").then(|| outline.text(bracket.element));

    let (holder, offset) = document.holding(template.declared)?;
    let declaring = &holder.outline;
    let id = declaring.item_named_at(offset)?;
    let mut signature = Signature {
        label: format!("{}<", template.name),
        parameters: Vec::new(),
        active: bracket.commas,
        comment: quote::comment(declaring, &declaring.items[id]),
    };
    for parameter in declaring.children(id).filter(|child| child.kind == ItemKind::Parameter) {
        if given_name == Some(declaring.text(parameter.name.start)) {
            signature.active = signature.parameters.len();
        }
        if !signature.parameters.is_empty() {
            signature.label += ", ";
        }
        let start = signature.label.len();
        signature.label += &on_one_line(declaring.header(parameter).text());
        signature.parameters.push(start..signature.label.len());
    }
    signature.label.push('>');
    Some(signature)
}
