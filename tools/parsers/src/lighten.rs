//! Rewrites pest's output so that it compiles faster, which every user's first build pays for.
//!
//! pest writes a closure for each step of a rule, and each closure instantiates a generic function
//! anew. Here the steps of a sequence or a choice become `match`es, and the other closures become
//! function pointers, which are all of one type.

use syn::{
    Expr, File, ItemMod, parse_quote,
    visit_mut::{self, VisitMut},
};

/// `skips` says whether the grammar has white space or comments to skip between steps.
pub fn lighten(file: &mut File, skips: bool) {
    Lightener { skips }.visit_file_mut(file);
}

struct Lightener {
    skips: bool,
}

impl VisitMut for Lightener {
    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        visit_mut::visit_item_mod_mut(self, module);
        if let Some((_, items)) = module.content.as_mut().filter(|_| module.ident == "rules") {
            items.push(parse_quote! {
                type State<'i> = ::alloc::boxed::Box<::pest::ParserState<'i, super::Rule>>;
            });
            items.push(parse_quote! {
                type Step<'i> = fn(State<'i>) -> ::pest::ParseResult<State<'i>>;
            });
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let Expr::MethodCall(call) = expr else { return visit_mut::visit_expr_mut(self, expr) };
        visit_mut::visit_expr_method_call_mut(self, call);
        let receiver = &call.receiver;
        let Some(last) = call.args.last_mut() else { return };
        let Expr::Closure(closure) = &*last else { return };
        let body = match &*closure.body {
            Expr::Block(inner) if inner.block.stmts.len() == 1 => {
                let only = &inner.block.stmts[0];
                parse_quote!(#only)
            }
            other => other.clone(),
        };
        match call.method.to_string().as_str() {
            "and_then" if !self.skips && body == parse_quote!(super::hidden::skip(state)) => {
                *expr = parse_quote!(#receiver);
            }
            "and_then" => {
                *expr = parse_quote!(match #receiver { Ok(state) => #body, failed => failed })
            }
            "or_else" => {
                *expr = parse_quote!(match #receiver { Err(state) => #body, matched => matched })
            }
            _ => *last = parse_quote!((#closure) as super::Step),
        }
    }
}
