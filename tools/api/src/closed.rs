//! The lists to which nothing may be added, because a user's code must name all of their entries.

use public_api::PublicApi;
use rustdoc_types::{Crate, Id, Item, ItemEnum, StructKind, VariantKind};

/// A line for each trait, with what an `impl` must supply, and for each type that can be matched
/// or built in full, with its parts.
pub fn lists(api: &PublicApi, docs: &Crate) -> Vec<String> {
    let items = api.items().filter_map(|public| Some((public, docs.index.get(&public.id())?)));
    let lines = items.filter_map(|(public, item)| {
        let names = entries(item, docs)?.into_iter().filter_map(|id| docs.index[&id].name.clone());
        let mut names: Vec<String> = names.collect();
        names.sort();
        Some(format!("{public} needs exactly {{{}}}", names.join(", ")))
    });
    lines.collect()
}

fn entries(item: &Item, docs: &Crate) -> Option<Vec<Id>> {
    if item.attrs.iter().any(|attribute| attribute.contains("non_exhaustive")) {
        return None;
    }
    match &item.inner {
        ItemEnum::Trait(it) => {
            Some(it.items.iter().copied().filter(|id| is_required(&docs.index[id])).collect())
        }
        ItemEnum::Enum(it) => Some(it.variants.clone()),
        ItemEnum::Struct(it) => match &it.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => Some(fields.clone()),
            _ => None,
        },
        ItemEnum::Variant(it) => match &it.kind {
            VariantKind::Struct { fields, .. } => Some(fields.clone()),
            _ => None,
        },
        _ => None,
    }
}

fn is_required(member: &Item) -> bool {
    matches!(&member.inner, ItemEnum::Function(function) if !function.has_body)
        || matches!(
            member.inner,
            ItemEnum::AssocConst { value: None, .. } | ItemEnum::AssocType { type_: None, .. }
        )
}
