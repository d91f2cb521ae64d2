// @generated from grammar/tablegen.pest by tools/parsers. Do not edit.
// grammar checksum: 3cadab78b27def5a
#[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Rule {
///End-of-input
EOI,
r#file,
r#salvage,
r#lone_item,
r#later_statements,
r#later_items,
r#later_parameters,
r#later_arguments,
r#later_elements,
r#later_bits,
r#later_ranges,
r#later_indices,
r#later_angle_bits,
r#later_type,
r#later_cases,
r#later_operands,
r#later_arms,
r#later_dag_parts,
r#statement,
r#def,
r#defm,
r#class,
r#multiclass,
r#let_in,
r#let_item,
r#foreach,
r#if_then,
r#defset,
r#deftype,
r#defvar,
r#assert,
r#dump,
r#nested,
r#braced,
r#block,
r#parameters,
r#parameter,
r#heritage,
r#parents,
r#parent,
r#arguments,
r#argument,
r#named,
r#body,
r#items,
r#item,
r#let_field,
r#field,
r#type_name,
r#inner_type,
r#plain_type,
r#type_start,
r#value,
r#paste,
r#name,
r#name_paste,
r#value_end,
r#name_end,
r#simple,
r#instance,
r#list,
r#elements,
r#bits,
r#bit_list,
r#operation,
r#operands,
r#cond,
r#arms,
r#arm,
r#switch,
r#cases,
r#case,
r#values,
r#dag,
r#dag_parts,
r#dag_argument,
r#label,
r#bare_name,
r#suffix,
r#access,
r#list_slice,
r#indices,
r#bit_slice,
r#bit_ranges,
r#ranges,
r#angle_slice,
r#angle_bits,
r#range,
r#new_name,
r#equals,
r#end,
r#less,
r#greater,
r#open,
r#close,
r#want_statement,
r#want_item,
r#want_name,
r#want_field,
r#want_dag_name,
r#want_width,
r#want_in,
r#want_then,
r#want_comma,
r#want_colon,
r#want_semicolon,
r#want_equals,
r#want_less,
r#want_greater,
r#want_open_paren,
r#want_close_paren,
r#want_open_brace,
r#want_close_brace,
r#want_close_bracket,
r#no_token,
r#hole,
r#identifier,
r#integer,
r#binary,
r#boolean,
r#string,
r#code,
r#dag_name,
r#operator,
r#op_cond,
r#op_switch,
r#ellipsis,
r#kw_assert,
r#kw_bit,
r#kw_bits,
r#kw_class,
r#kw_code,
r#kw_dag,
r#kw_def,
r#kw_defm,
r#kw_defset,
r#kw_deftype,
r#kw_defvar,
r#kw_dump,
r#kw_else,
r#kw_field,
r#kw_foreach,
r#kw_if,
r#kw_in,
r#kw_int,
r#kw_let,
r#kw_list,
r#kw_multiclass,
r#kw_string,
r#kw_then,
}
impl Rule {
pub fn all_rules() -> &'static [Rule] {
&[
Rule::r#file,
Rule::r#salvage,
Rule::r#lone_item,
Rule::r#later_statements,
Rule::r#later_items,
Rule::r#later_parameters,
Rule::r#later_arguments,
Rule::r#later_elements,
Rule::r#later_bits,
Rule::r#later_ranges,
Rule::r#later_indices,
Rule::r#later_angle_bits,
Rule::r#later_type,
Rule::r#later_cases,
Rule::r#later_operands,
Rule::r#later_arms,
Rule::r#later_dag_parts,
Rule::r#statement,
Rule::r#def,
Rule::r#defm,
Rule::r#class,
Rule::r#multiclass,
Rule::r#let_in,
Rule::r#let_item,
Rule::r#foreach,
Rule::r#if_then,
Rule::r#defset,
Rule::r#deftype,
Rule::r#defvar,
Rule::r#assert,
Rule::r#dump,
Rule::r#nested,
Rule::r#braced,
Rule::r#block,
Rule::r#parameters,
Rule::r#parameter,
Rule::r#heritage,
Rule::r#parents,
Rule::r#parent,
Rule::r#arguments,
Rule::r#argument,
Rule::r#named,
Rule::r#body,
Rule::r#items,
Rule::r#item,
Rule::r#let_field,
Rule::r#field,
Rule::r#type_name,
Rule::r#inner_type,
Rule::r#plain_type,
Rule::r#type_start,
Rule::r#value,
Rule::r#paste,
Rule::r#name,
Rule::r#name_paste,
Rule::r#value_end,
Rule::r#name_end,
Rule::r#simple,
Rule::r#instance,
Rule::r#list,
Rule::r#elements,
Rule::r#bits,
Rule::r#bit_list,
Rule::r#operation,
Rule::r#operands,
Rule::r#cond,
Rule::r#arms,
Rule::r#arm,
Rule::r#switch,
Rule::r#cases,
Rule::r#case,
Rule::r#values,
Rule::r#dag,
Rule::r#dag_parts,
Rule::r#dag_argument,
Rule::r#label,
Rule::r#bare_name,
Rule::r#suffix,
Rule::r#access,
Rule::r#list_slice,
Rule::r#indices,
Rule::r#bit_slice,
Rule::r#bit_ranges,
Rule::r#ranges,
Rule::r#angle_slice,
Rule::r#angle_bits,
Rule::r#range,
Rule::r#new_name,
Rule::r#equals,
Rule::r#end,
Rule::r#less,
Rule::r#greater,
Rule::r#open,
Rule::r#close,
Rule::r#want_statement,
Rule::r#want_item,
Rule::r#want_name,
Rule::r#want_field,
Rule::r#want_dag_name,
Rule::r#want_width,
Rule::r#want_in,
Rule::r#want_then,
Rule::r#want_comma,
Rule::r#want_colon,
Rule::r#want_semicolon,
Rule::r#want_equals,
Rule::r#want_less,
Rule::r#want_greater,
Rule::r#want_open_paren,
Rule::r#want_close_paren,
Rule::r#want_open_brace,
Rule::r#want_close_brace,
Rule::r#want_close_bracket,
Rule::r#no_token,
Rule::r#hole,
Rule::r#identifier,
Rule::r#integer,
Rule::r#binary,
Rule::r#boolean,
Rule::r#string,
Rule::r#code,
Rule::r#dag_name,
Rule::r#operator,
Rule::r#op_cond,
Rule::r#op_switch,
Rule::r#ellipsis,
Rule::r#kw_assert,
Rule::r#kw_bit,
Rule::r#kw_bits,
Rule::r#kw_class,
Rule::r#kw_code,
Rule::r#kw_dag,
Rule::r#kw_def,
Rule::r#kw_defm,
Rule::r#kw_defset,
Rule::r#kw_deftype,
Rule::r#kw_defvar,
Rule::r#kw_dump,
Rule::r#kw_else,
Rule::r#kw_field,
Rule::r#kw_foreach,
Rule::r#kw_if,
Rule::r#kw_in,
Rule::r#kw_int,
Rule::r#kw_let,
Rule::r#kw_list,
Rule::r#kw_multiclass,
Rule::r#kw_string,
Rule::r#kw_then,
]
}
}
#[allow(clippy::all)]
impl ::pest::Parser<Rule> for Grammar {
fn parse<'i>(
rule: Rule,
input: &'i str,
) -> ::core::result::Result<
::pest::iterators::Pairs<'i, Rule>,
::pest::error::Error<Rule>,
> {
mod rules {
#![allow(clippy::upper_case_acronyms)]
pub mod hidden {
use super::super::Rule;
#[inline]
#[allow(dead_code, non_snake_case, unused_variables)]
pub fn skip(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
Ok(state)
}
}
pub mod visible {
use super::super::Rule;
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#file(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#statement(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#statement(state) })
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#EOI(state)
.or_else(|state| { self::r#want_statement(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#salvage(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#item(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#item(state) })
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#statement(state)
.or_else(|state| { state.match_string("}") })
.or_else(|state| { self::r#kw_else(state) })
.or_else(|state| { state.match_string("{") })
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
self::r#statement(state)
.or_else(|state| { state.match_string("}") })
.or_else(|state| { self::r#kw_else(state) })
.or_else(|state| { state.match_string("{") })
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#EOI(state)
.or_else(|state| { self::r#want_statement(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#lone_item(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#item(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#EOI(state) })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_statements(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#later_statements,
|state| { state.match_string("") },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_items(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#later_items, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_parameters(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#later_parameters,
|state| { state.match_string("") },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_arguments(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#later_arguments,
|state| { state.match_string("") },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_elements(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(Rule::r#later_elements, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_bits(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#later_bits, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_ranges(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#later_ranges, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_indices(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#later_indices, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_angle_bits(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#later_angle_bits,
|state| { state.match_string("") },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_type(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#later_type, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_cases(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#later_cases, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_operands(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(Rule::r#later_operands, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_arms(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#later_arms, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#later_dag_parts(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#later_dag_parts,
|state| { state.match_string("") },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#statement(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#kw_def(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#def(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_defm(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#defm(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_let(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#let_in(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_class(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#class(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_multiclass(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#multiclass(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_defvar(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#defvar(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_foreach(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#foreach(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_if(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#if_then(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_assert(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#assert(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_defset(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#defset(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_deftype(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#deftype(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_dump(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#dump(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#def(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#def,
|state| {
state
.sequence(|state| {
state
.lookahead(true, |state| { self::r#name_end(state) })
.or_else(|state| { self::r#name(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#heritage(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#body(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#defm(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#defm,
|state| {
state
.sequence(|state| {
state
.lookahead(true, |state| { self::r#name_end(state) })
.or_else(|state| { self::r#name(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(":")
.or_else(|state| { self::r#want_colon(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#parents(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(";")
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_semicolon(state) })
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#class(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#class,
|state| {
state
.sequence(|state| {
self::r#new_name(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("<")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#parameters(state) })
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#heritage(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#body(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#multiclass(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#multiclass,
|state| {
state
.sequence(|state| {
self::r#new_name(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("<")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#parameters(state) })
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(":")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#parents(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(";")
.or_else(|state| { self::r#braced(state) })
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_semicolon(state) })
})
})
.or_else(|state| { self::r#braced(state) })
.or_else(|state| { self::r#want_colon(state) })
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#let_in(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#let_in,
|state| {
state
.sequence(|state| {
self::r#let_item(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#let_item(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#let_item(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#kw_in(state)
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_in(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#nested(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#let_item(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#let_item,
|state| {
state
.sequence(|state| {
self::r#identifier(state)
.or_else(|state| { self::r#want_field(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string("=")
.or_else(|state| {
state
.sequence(|state| {
state
.optional(|state| { self::r#identifier(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("{")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#bit_slice(state) })
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("<")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#angle_slice(state) })
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#equals(state) })
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#foreach(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#foreach,
|state| {
state
.sequence(|state| {
self::r#new_name(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#equals(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.match_string("{")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#bit_slice(state) })
})
.or_else(|state| { self::r#range(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#kw_in(state)
.or_else(|state| { self::r#want_in(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#nested(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#if_then(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#if_then,
|state| {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#kw_then(state)
.or_else(|state| { self::r#want_then(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#nested(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#kw_else(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#nested(state) })
})
})
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#defset(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#defset,
|state| {
state
.sequence(|state| {
self::r#type_name(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#new_name(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#equals(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#braced(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#deftype(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#deftype,
|state| {
state
.sequence(|state| {
self::r#new_name(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#equals(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#type_name(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#end(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#defvar(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#defvar,
|state| {
state
.sequence(|state| {
self::r#new_name(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#equals(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#end(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#assert(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#assert,
|state| {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(",")
.or_else(|state| { self::r#want_comma(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#end(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#dump(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#dump,
|state| {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#end(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#nested(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
self::r#statement(state)
.or_else(|state| { self::r#braced(state) })
.or_else(|state| { self::r#want_statement(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#braced(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
state
.match_string("{")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#block(state) })
})
.or_else(|state| { self::r#want_open_brace(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#block(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#block,
|state| {
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_statements(state) })
})
.or_else(|state| {
state
.sequence(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#statement(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#statement(state) })
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string("}")
.or_else(|state| { self::r#want_statement(state) })
.or_else(|state| { self::r#want_close_brace(state) })
})
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#parameters(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_parameters(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#parameter(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#parameter(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#parameter(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(">")
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_greater(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#parameter(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#parameter,
|state| {
state
.sequence(|state| {
state
.optional(|state| { self::r#kw_field(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#type_name(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#new_name(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("=")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
})
})
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#heritage(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
state
.match_string(":")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#parents(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.lookahead(true, |state| { self::r#name_end(state) })
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_open_brace(state) })
.or_else(|state| { self::r#want_semicolon(state) })
})
})
.or_else(|state| {
state.lookahead(true, |state| { self::r#name_end(state) })
})
.or_else(|state| { self::r#want_colon(state) })
.or_else(|state| { self::r#want_open_brace(state) })
.or_else(|state| { self::r#want_semicolon(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#parents(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#parent(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#parent(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#parent(state) })
})
})
})
})
})
})
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#parent(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#parent,
|state| {
state
.sequence(|state| {
self::r#identifier(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("<")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#arguments(state) })
})
})
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#arguments(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string(">")
.or_else(|state| {
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_arguments(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#argument(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#argument(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#argument(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(">")
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_greater(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#argument(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#identifier(state)
.or_else(|state| { self::r#string(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string("=") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#named(state) })
})
.or_else(|state| { self::r#value(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#named(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#named, |state| { self::r#value(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#body(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string(";")
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("{")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#items(state) })
})
})
.or_else(|state| { self::r#want_open_brace(state) })
.or_else(|state| { self::r#want_semicolon(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#items(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_items(state) })
})
.or_else(|state| {
state
.sequence(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#item(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#item(state) })
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string("}")
.or_else(|state| { self::r#want_item(state) })
.or_else(|state| { self::r#want_close_brace(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#item(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#kw_let(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#let_field(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_defvar(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#defvar(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_assert(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#assert(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_dump(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#dump(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.lookahead(false, |state| { state.match_string("}") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.lookahead(
true,
|state| {
self::r#type_start(state)
.or_else(|state| { self::r#kw_field(state) })
},
)
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#field(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#let_field(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#let_field,
|state| {
state
.sequence(|state| {
self::r#identifier(state)
.or_else(|state| { self::r#want_field(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string("=")
.or_else(|state| {
state
.sequence(|state| {
state
.optional(|state| { self::r#identifier(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("{")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#bit_slice(state) })
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#equals(state) })
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#end(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#field(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#field,
|state| {
state
.sequence(|state| {
state
.optional(|state| { self::r#kw_field(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#type_name(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#new_name(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(";")
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("=")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#end(state) })
})
})
.or_else(|state| { self::r#want_equals(state) })
.or_else(|state| { self::r#want_semicolon(state) })
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#type_name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#type_name,
|state| {
self::r#plain_type(state)
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_list(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#less(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#inner_type(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#kw_bits(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#less(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#integer(state)
.or_else(|state| { self::r#want_width(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#greater(state) })
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#inner_type(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_type(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#type_name(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#greater(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#plain_type(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
self::r#identifier(state)
.or_else(|state| { self::r#kw_string(state) })
.or_else(|state| { self::r#kw_int(state) })
.or_else(|state| { self::r#kw_bit(state) })
.or_else(|state| { self::r#kw_dag(state) })
.or_else(|state| { self::r#kw_code(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#type_start(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
self::r#plain_type(state)
.or_else(|state| { self::r#kw_list(state) })
.or_else(|state| { self::r#kw_bits(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#value(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#value,
|state| {
state
.sequence(|state| {
self::r#simple(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.lookahead(true, |state| { self::r#value_end(state) })
.or_else(|state| {
state
.sequence(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#suffix(state)
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("{")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#bit_slice(state) })
})
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
self::r#suffix(state)
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("{")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#bit_slice(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("#")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#paste(state) })
})
})
})
})
})
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#paste(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#paste,
|state| {
state
.lookahead(true, |state| { self::r#name_end(state) })
.or_else(|state| { self::r#value(state) })
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#name,
|state| {
state
.sequence(|state| {
self::r#simple(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#suffix(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#suffix(state) })
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("#")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#name_paste(state) })
})
})
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#name_paste(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#name_paste,
|state| {
state
.lookahead(true, |state| { self::r#name_end(state) })
.or_else(|state| { self::r#name(state) })
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#value_end(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string(",")
.or_else(|state| { state.match_string(">") })
.or_else(|state| { state.match_string("]") })
.or_else(|state| { state.match_string(":") })
.or_else(|state| { state.match_string(")") })
.or_else(|state| { state.match_string(";") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#name_end(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string(":")
.or_else(|state| { state.match_string(";") })
.or_else(|state| { state.match_string("{") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#simple(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#identifier(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("<")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#instance(state) })
})
})
})
})
.or_else(|state| { self::r#integer(state) })
.or_else(|state| {
state
.sequence(|state| {
self::r#string(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#string(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#string(state) })
})
})
})
})
})
})
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("(")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#dag(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("[")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#list(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#operator(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#operation(state) })
})
})
.or_else(|state| { self::r#binary(state) })
.or_else(|state| { self::r#boolean(state) })
.or_else(|state| { self::r#code(state) })
.or_else(|state| { state.match_string("?") })
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("{")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#bits(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#op_cond(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#cond(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#op_switch(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#switch(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#instance(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#instance, |state| { self::r#arguments(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#list(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#list,
|state| {
state
.sequence(|state| {
self::r#elements(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("<")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#inner_type(state) })
})
})
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#elements(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string("]")
.or_else(|state| {
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_elements(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.lookahead(false, |state| { state.match_string("]") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.lookahead(false, |state| { state.match_string("]") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.optional(|state| { state.match_string(",") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string("]")
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_close_bracket(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#bits(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#bits, |state| { self::r#bit_list(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#bit_list(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string("}")
.or_else(|state| {
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_bits(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#values(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string("}")
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_close_brace(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#operation(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#operation,
|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("<")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#inner_type(state) })
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#open(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#operands(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#operands(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string(")")
.or_else(|state| {
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_operands(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#values(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#close(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#cond(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#cond,
|state| {
state
.sequence(|state| {
self::r#open(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#arms(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#arms(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_arms(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#arm(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.lookahead(false, |state| { state.match_string(")") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#arm(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.lookahead(false, |state| { state.match_string(")") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#arm(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.optional(|state| { state.match_string(",") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#close(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#arm(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(":")
.or_else(|state| { self::r#want_colon(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#switch(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#switch,
|state| {
state
.sequence(|state| {
self::r#open(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#cases(state) })
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#cases(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_cases(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#case(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#case(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#close(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#case(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#case,
|state| {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(":")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
})
})
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#values(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
})
})
})
})
})
})
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#dag(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#dag, |state| { self::r#dag_parts(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#dag_parts(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_dag_parts(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.optional(|state| { self::r#label(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(")")
.or_else(|state| {
state
.sequence(|state| {
self::r#dag_argument(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#dag_argument(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#dag_argument(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#close(state) })
})
})
.or_else(|state| { self::r#want_close_paren(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#dag_argument(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#dag_name(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#bare_name(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.optional(|state| { self::r#label(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#label(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
state
.match_string(":")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#dag_name(state)
.or_else(|state| { self::r#want_dag_name(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#bare_name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#bare_name, |state| { state.match_string("") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#suffix(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
state
.match_string(".")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#access(state) })
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("[")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#list_slice(state) })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#access(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#access, |state| { self::r#identifier(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#list_slice(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#list_slice, |state| { self::r#indices(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#indices(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_indices(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#range(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.lookahead(false, |state| { state.match_string("]") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#range(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.lookahead(false, |state| { state.match_string("]") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#range(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.optional(|state| { state.match_string(",") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string("]")
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_close_bracket(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#bit_slice(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#bit_slice, |state| { self::r#bit_ranges(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#bit_ranges(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_ranges(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#ranges(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string("}")
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_close_brace(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#ranges(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#range(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#range(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#range(state) })
})
})
})
})
})
})
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#angle_slice(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(Rule::r#angle_slice, |state| { self::r#angle_bits(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#angle_bits(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
self::r#hole(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#later_angle_bits(state) })
})
.or_else(|state| {
state
.sequence(|state| {
self::r#ranges(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string(">")
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_greater(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#range(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#range,
|state| {
state
.sequence(|state| {
self::r#value(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#ellipsis(state)
.or_else(|state| { state.match_string("-") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#value(state) })
})
.or_else(|state| { self::r#integer(state) })
})
})
})
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#new_name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
self::r#identifier(state)
.or_else(|state| { self::r#want_name(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#equals(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string("=")
.or_else(|state| { self::r#want_equals(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#end(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string(";")
.or_else(|state| { self::r#want_semicolon(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#less(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state.match_string("<").or_else(|state| { self::r#want_less(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#greater(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string(">")
.or_else(|state| { self::r#want_greater(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#open(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string("(")
.or_else(|state| { self::r#want_open_paren(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#close(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string(")")
.or_else(|state| { self::r#want_comma(state) })
.or_else(|state| { self::r#want_close_paren(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_statement(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_statement,
|state| { self::r#no_token(state) },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_item(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_item, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_name, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_field(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_field, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_dag_name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(Rule::r#want_dag_name, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_width(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_width, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_in(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_in, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_then(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_then, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_comma(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_comma, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_colon(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_colon, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_semicolon(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_semicolon,
|state| { self::r#no_token(state) },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_equals(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_equals, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_less(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_less, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_greater(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::r#want_greater, |state| { self::r#no_token(state) })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_open_paren(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_open_paren,
|state| { self::r#no_token(state) },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_close_paren(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_close_paren,
|state| { self::r#no_token(state) },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_open_brace(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_open_brace,
|state| { self::r#no_token(state) },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_close_brace(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_close_brace,
|state| { self::r#no_token(state) },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_close_bracket(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_close_bracket,
|state| { self::r#no_token(state) },
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#no_token(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string(" ")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#hole(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("*")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#identifier(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("x")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#integer(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("1")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#binary(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("0")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#boolean(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("t")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#string(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("q")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#code(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("Q")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#dag_name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("$")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#operator(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("!")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#op_cond(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("~")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#op_switch(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("|")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#ellipsis(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("_")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_assert(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("A")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_bit(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("b")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_bits(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("B")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_class(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("C")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_code(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("c")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_dag(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("g")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_def(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("D")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_defm(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("M")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_defset(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("S")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_deftype(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("T")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_defvar(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("V")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_dump(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("U")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_else(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("E")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_field(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("f")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_foreach(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("F")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_if(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("I")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_in(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("N")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_int(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("i")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_let(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("L")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_list(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("l")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_multiclass(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("K")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_string(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("s")
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#kw_then(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_string("H")
}
#[inline]
#[allow(dead_code, non_snake_case, unused_variables)]
pub fn EOI(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::EOI, |state| state.end_of_input())
}
}
pub use self::visible::*;
}
::pest::state(
input,
|state| {
match rule {
Rule::r#file => rules::r#file(state),
Rule::r#salvage => rules::r#salvage(state),
Rule::r#lone_item => rules::r#lone_item(state),
Rule::r#later_statements => rules::r#later_statements(state),
Rule::r#later_items => rules::r#later_items(state),
Rule::r#later_parameters => rules::r#later_parameters(state),
Rule::r#later_arguments => rules::r#later_arguments(state),
Rule::r#later_elements => rules::r#later_elements(state),
Rule::r#later_bits => rules::r#later_bits(state),
Rule::r#later_ranges => rules::r#later_ranges(state),
Rule::r#later_indices => rules::r#later_indices(state),
Rule::r#later_angle_bits => rules::r#later_angle_bits(state),
Rule::r#later_type => rules::r#later_type(state),
Rule::r#later_cases => rules::r#later_cases(state),
Rule::r#later_operands => rules::r#later_operands(state),
Rule::r#later_arms => rules::r#later_arms(state),
Rule::r#later_dag_parts => rules::r#later_dag_parts(state),
Rule::r#statement => rules::r#statement(state),
Rule::r#def => rules::r#def(state),
Rule::r#defm => rules::r#defm(state),
Rule::r#class => rules::r#class(state),
Rule::r#multiclass => rules::r#multiclass(state),
Rule::r#let_in => rules::r#let_in(state),
Rule::r#let_item => rules::r#let_item(state),
Rule::r#foreach => rules::r#foreach(state),
Rule::r#if_then => rules::r#if_then(state),
Rule::r#defset => rules::r#defset(state),
Rule::r#deftype => rules::r#deftype(state),
Rule::r#defvar => rules::r#defvar(state),
Rule::r#assert => rules::r#assert(state),
Rule::r#dump => rules::r#dump(state),
Rule::r#nested => rules::r#nested(state),
Rule::r#braced => rules::r#braced(state),
Rule::r#block => rules::r#block(state),
Rule::r#parameters => rules::r#parameters(state),
Rule::r#parameter => rules::r#parameter(state),
Rule::r#heritage => rules::r#heritage(state),
Rule::r#parents => rules::r#parents(state),
Rule::r#parent => rules::r#parent(state),
Rule::r#arguments => rules::r#arguments(state),
Rule::r#argument => rules::r#argument(state),
Rule::r#named => rules::r#named(state),
Rule::r#body => rules::r#body(state),
Rule::r#items => rules::r#items(state),
Rule::r#item => rules::r#item(state),
Rule::r#let_field => rules::r#let_field(state),
Rule::r#field => rules::r#field(state),
Rule::r#type_name => rules::r#type_name(state),
Rule::r#inner_type => rules::r#inner_type(state),
Rule::r#plain_type => rules::r#plain_type(state),
Rule::r#type_start => rules::r#type_start(state),
Rule::r#value => rules::r#value(state),
Rule::r#paste => rules::r#paste(state),
Rule::r#name => rules::r#name(state),
Rule::r#name_paste => rules::r#name_paste(state),
Rule::r#value_end => rules::r#value_end(state),
Rule::r#name_end => rules::r#name_end(state),
Rule::r#simple => rules::r#simple(state),
Rule::r#instance => rules::r#instance(state),
Rule::r#list => rules::r#list(state),
Rule::r#elements => rules::r#elements(state),
Rule::r#bits => rules::r#bits(state),
Rule::r#bit_list => rules::r#bit_list(state),
Rule::r#operation => rules::r#operation(state),
Rule::r#operands => rules::r#operands(state),
Rule::r#cond => rules::r#cond(state),
Rule::r#arms => rules::r#arms(state),
Rule::r#arm => rules::r#arm(state),
Rule::r#switch => rules::r#switch(state),
Rule::r#cases => rules::r#cases(state),
Rule::r#case => rules::r#case(state),
Rule::r#values => rules::r#values(state),
Rule::r#dag => rules::r#dag(state),
Rule::r#dag_parts => rules::r#dag_parts(state),
Rule::r#dag_argument => rules::r#dag_argument(state),
Rule::r#label => rules::r#label(state),
Rule::r#bare_name => rules::r#bare_name(state),
Rule::r#suffix => rules::r#suffix(state),
Rule::r#access => rules::r#access(state),
Rule::r#list_slice => rules::r#list_slice(state),
Rule::r#indices => rules::r#indices(state),
Rule::r#bit_slice => rules::r#bit_slice(state),
Rule::r#bit_ranges => rules::r#bit_ranges(state),
Rule::r#ranges => rules::r#ranges(state),
Rule::r#angle_slice => rules::r#angle_slice(state),
Rule::r#angle_bits => rules::r#angle_bits(state),
Rule::r#range => rules::r#range(state),
Rule::r#new_name => rules::r#new_name(state),
Rule::r#equals => rules::r#equals(state),
Rule::r#end => rules::r#end(state),
Rule::r#less => rules::r#less(state),
Rule::r#greater => rules::r#greater(state),
Rule::r#open => rules::r#open(state),
Rule::r#close => rules::r#close(state),
Rule::r#want_statement => rules::r#want_statement(state),
Rule::r#want_item => rules::r#want_item(state),
Rule::r#want_name => rules::r#want_name(state),
Rule::r#want_field => rules::r#want_field(state),
Rule::r#want_dag_name => rules::r#want_dag_name(state),
Rule::r#want_width => rules::r#want_width(state),
Rule::r#want_in => rules::r#want_in(state),
Rule::r#want_then => rules::r#want_then(state),
Rule::r#want_comma => rules::r#want_comma(state),
Rule::r#want_colon => rules::r#want_colon(state),
Rule::r#want_semicolon => rules::r#want_semicolon(state),
Rule::r#want_equals => rules::r#want_equals(state),
Rule::r#want_less => rules::r#want_less(state),
Rule::r#want_greater => rules::r#want_greater(state),
Rule::r#want_open_paren => rules::r#want_open_paren(state),
Rule::r#want_close_paren => rules::r#want_close_paren(state),
Rule::r#want_open_brace => rules::r#want_open_brace(state),
Rule::r#want_close_brace => rules::r#want_close_brace(state),
Rule::r#want_close_bracket => rules::r#want_close_bracket(state),
Rule::r#no_token => rules::r#no_token(state),
Rule::r#hole => rules::r#hole(state),
Rule::r#identifier => rules::r#identifier(state),
Rule::r#integer => rules::r#integer(state),
Rule::r#binary => rules::r#binary(state),
Rule::r#boolean => rules::r#boolean(state),
Rule::r#string => rules::r#string(state),
Rule::r#code => rules::r#code(state),
Rule::r#dag_name => rules::r#dag_name(state),
Rule::r#operator => rules::r#operator(state),
Rule::r#op_cond => rules::r#op_cond(state),
Rule::r#op_switch => rules::r#op_switch(state),
Rule::r#ellipsis => rules::r#ellipsis(state),
Rule::r#kw_assert => rules::r#kw_assert(state),
Rule::r#kw_bit => rules::r#kw_bit(state),
Rule::r#kw_bits => rules::r#kw_bits(state),
Rule::r#kw_class => rules::r#kw_class(state),
Rule::r#kw_code => rules::r#kw_code(state),
Rule::r#kw_dag => rules::r#kw_dag(state),
Rule::r#kw_def => rules::r#kw_def(state),
Rule::r#kw_defm => rules::r#kw_defm(state),
Rule::r#kw_defset => rules::r#kw_defset(state),
Rule::r#kw_deftype => rules::r#kw_deftype(state),
Rule::r#kw_defvar => rules::r#kw_defvar(state),
Rule::r#kw_dump => rules::r#kw_dump(state),
Rule::r#kw_else => rules::r#kw_else(state),
Rule::r#kw_field => rules::r#kw_field(state),
Rule::r#kw_foreach => rules::r#kw_foreach(state),
Rule::r#kw_if => rules::r#kw_if(state),
Rule::r#kw_in => rules::r#kw_in(state),
Rule::r#kw_int => rules::r#kw_int(state),
Rule::r#kw_let => rules::r#kw_let(state),
Rule::r#kw_list => rules::r#kw_list(state),
Rule::r#kw_multiclass => rules::r#kw_multiclass(state),
Rule::r#kw_string => rules::r#kw_string(state),
Rule::r#kw_then => rules::r#kw_then(state),
Rule::EOI => rules::EOI(state),
}
},
)
}
}
