// @generated from grammar/tablegen.pest by tools/parsers. Do not edit.
// grammar checksum: eed1f95b3d5dec57
#[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Rule {
///End-of-input
EOI,
r#file,
r#salvage,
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
r#item,
r#let_field,
r#field,
r#type_name,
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
r#bits,
r#operation,
r#cond,
r#arm,
r#values,
r#dag,
r#dag_argument,
r#label,
r#bare_name,
r#suffix,
r#access,
r#list_slice,
r#bit_slice,
r#ranges,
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
r#identifier,
r#integer,
r#binary,
r#boolean,
r#string,
r#code,
r#dag_name,
r#operator,
r#op_cond,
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
Rule::r#item,
Rule::r#let_field,
Rule::r#field,
Rule::r#type_name,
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
Rule::r#bits,
Rule::r#operation,
Rule::r#cond,
Rule::r#arm,
Rule::r#values,
Rule::r#dag,
Rule::r#dag_argument,
Rule::r#label,
Rule::r#bare_name,
Rule::r#suffix,
Rule::r#access,
Rule::r#list_slice,
Rule::r#bit_slice,
Rule::r#ranges,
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
Rule::r#identifier,
Rule::r#integer,
Rule::r#binary,
Rule::r#boolean,
Rule::r#string,
Rule::r#code,
Rule::r#dag_name,
Rule::r#operator,
Rule::r#op_cond,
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
.sequence(
(|state| {
match state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#statement(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#statement(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
{
Ok(state) => {
match self::r#EOI(state) {
Err(state) => self::r#want_statement(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#salvage(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#item(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#item(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
{
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match match match match self::r#statement(state) {
Err(state) => state.match_string("}"),
matched => matched,
} {
Err(state) => self::r#kw_else(state),
matched => matched,
} {
Err(state) => state.match_string("{"),
matched => matched,
} {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
match match match self::r#statement(state) {
Err(state) => state.match_string("}"),
matched => matched,
} {
Err(state) => self::r#kw_else(state),
matched => matched,
} {
Err(state) => state.match_string("{"),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
match self::r#EOI(state) {
Err(state) => self::r#want_statement(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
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
match match match match match match match match match match match state
.sequence(
(|state| {
match self::r#kw_def(state) {
Ok(state) => self::r#def(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_defm(state) {
Ok(state) => self::r#defm(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_let(state) {
Ok(state) => self::r#let_in(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_class(state) {
Ok(state) => self::r#class(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_multiclass(state) {
Ok(state) => self::r#multiclass(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_defvar(state) {
Ok(state) => self::r#defvar(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_foreach(state) {
Ok(state) => self::r#foreach(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_if(state) {
Ok(state) => self::r#if_then(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_assert(state) {
Ok(state) => self::r#assert(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_defset(state) {
Ok(state) => self::r#defset(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_deftype(state) {
Ok(state) => self::r#deftype(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_dump(state) {
Ok(state) => self::r#dump(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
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
(|state| {
state
.sequence(
(|state| {
match match match state
.lookahead(
true,
(|state| { self::r#name_end(state) }) as super::Step,
)
{
Err(state) => self::r#name(state),
matched => matched,
} {
Ok(state) => self::r#heritage(state),
failed => failed,
} {
Ok(state) => self::r#body(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match match state
.lookahead(
true,
(|state| { self::r#name_end(state) }) as super::Step,
)
{
Err(state) => self::r#name(state),
matched => matched,
} {
Ok(state) => {
match state.match_string(":") {
Err(state) => self::r#want_colon(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#parents(state),
failed => failed,
} {
Ok(state) => {
match match state.match_string(";") {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_semicolon(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match self::r#new_name(state) {
Ok(state) => {
state
.optional(
(|state| { self::r#parameters(state) }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#heritage(state),
failed => failed,
} {
Ok(state) => self::r#body(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match self::r#new_name(state) {
Ok(state) => {
state
.optional(
(|state| { self::r#parameters(state) }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
match match state
.sequence(
(|state| {
match match state.match_string(":") {
Ok(state) => self::r#parents(state),
failed => failed,
} {
Ok(state) => {
match match match state.match_string(";") {
Err(state) => self::r#braced(state),
matched => matched,
} {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_semicolon(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
{
Err(state) => self::r#braced(state),
matched => matched,
} {
Err(state) => self::r#want_colon(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match self::r#let_item(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#let_item(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#let_item(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
match match self::r#kw_in(state) {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_in(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#nested(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match match self::r#identifier(state) {
Err(state) => self::r#want_field(state),
matched => matched,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match match state.match_string("<") {
Ok(state) => self::r#ranges(state),
failed => failed,
} {
Ok(state) => {
match match state.match_string(">") {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_greater(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#equals(state),
failed => failed,
} {
Ok(state) => self::r#value(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match match self::r#new_name(state) {
Ok(state) => self::r#equals(state),
failed => failed,
} {
Ok(state) => {
match state
.sequence(
(|state| {
match state.match_string("{") {
Ok(state) => self::r#bit_slice(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => self::r#range(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => {
match self::r#kw_in(state) {
Err(state) => self::r#want_in(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#nested(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match self::r#value(state) {
Ok(state) => {
match self::r#kw_then(state) {
Err(state) => self::r#want_then(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#nested(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match self::r#kw_else(state) {
Ok(state) => self::r#nested(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match self::r#type_name(state) {
Ok(state) => self::r#new_name(state),
failed => failed,
} {
Ok(state) => self::r#equals(state),
failed => failed,
} {
Ok(state) => self::r#braced(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match self::r#new_name(state) {
Ok(state) => self::r#equals(state),
failed => failed,
} {
Ok(state) => self::r#type_name(state),
failed => failed,
} {
Ok(state) => self::r#end(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match self::r#new_name(state) {
Ok(state) => self::r#equals(state),
failed => failed,
} {
Ok(state) => self::r#value(state),
failed => failed,
} {
Ok(state) => self::r#end(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match self::r#value(state) {
Ok(state) => {
match state.match_string(",") {
Err(state) => self::r#want_comma(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#value(state),
failed => failed,
} {
Ok(state) => self::r#end(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match self::r#value(state) {
Ok(state) => self::r#end(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
match match self::r#statement(state) {
Err(state) => self::r#braced(state),
matched => matched,
} {
Err(state) => self::r#want_statement(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#braced(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state
.sequence(
(|state| {
match state.match_string("{") {
Ok(state) => self::r#block(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => self::r#want_open_brace(state),
matched => matched,
}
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
(|state| {
state
.sequence(
(|state| {
match state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#statement(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#statement(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
{
Ok(state) => {
match match state.match_string("}") {
Err(state) => self::r#want_statement(state),
matched => matched,
} {
Err(state) => self::r#want_close_brace(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#parameters(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match match state.match_string("<") {
Ok(state) => self::r#parameter(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#parameter(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#parameter(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
match match state.match_string(">") {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_greater(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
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
(|state| {
state
.sequence(
(|state| {
match match match state
.optional(
(|state| { self::r#kw_field(state) }) as super::Step,
)
{
Ok(state) => self::r#type_name(state),
failed => failed,
} {
Ok(state) => self::r#new_name(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match state.match_string("=") {
Ok(state) => self::r#value(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
match match match match state
.sequence(
(|state| {
match match state.match_string(":") {
Ok(state) => self::r#parents(state),
failed => failed,
} {
Ok(state) => {
match match match state
.lookahead(
true,
(|state| { self::r#name_end(state) }) as super::Step,
)
{
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_open_brace(state),
matched => matched,
} {
Err(state) => self::r#want_semicolon(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.lookahead(
true,
(|state| { self::r#name_end(state) }) as super::Step,
)
}
matched => matched,
} {
Err(state) => self::r#want_colon(state),
matched => matched,
} {
Err(state) => self::r#want_open_brace(state),
matched => matched,
} {
Err(state) => self::r#want_semicolon(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#parents(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match self::r#parent(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#parent(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#parent(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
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
(|state| {
state
.sequence(
(|state| {
match self::r#identifier(state) {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match state.match_string("<") {
Ok(state) => self::r#arguments(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
match state.match_string(">") {
Err(state) => {
state
.sequence(
(|state| {
match match self::r#argument(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#argument(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#argument(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
match match state.match_string(">") {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_greater(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#argument(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state
.sequence(
(|state| {
match match match self::r#identifier(state) {
Err(state) => self::r#string(state),
matched => matched,
} {
Ok(state) => state.match_string("="),
failed => failed,
} {
Ok(state) => self::r#named(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => self::r#value(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#named(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#named,
(|state| { self::r#value(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#body(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match state.match_string(";") {
Err(state) => {
state
.sequence(
(|state| {
match match state.match_string("{") {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#item(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#item(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
match match state.match_string("}") {
Err(state) => self::r#want_item(state),
matched => matched,
} {
Err(state) => self::r#want_close_brace(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => self::r#want_open_brace(state),
matched => matched,
} {
Err(state) => self::r#want_semicolon(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#item(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match state
.sequence(
(|state| {
match self::r#kw_let(state) {
Ok(state) => self::r#let_field(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_defvar(state) {
Ok(state) => self::r#defvar(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_assert(state) {
Ok(state) => self::r#assert(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#kw_dump(state) {
Ok(state) => self::r#dump(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match state
.lookahead(
false,
(|state| { state.match_string("}") }) as super::Step,
)
{
Ok(state) => {
state
.lookahead(
true,
(|state| {
match self::r#type_start(state) {
Err(state) => self::r#kw_field(state),
matched => matched,
}
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#field(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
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
(|state| {
state
.sequence(
(|state| {
match match match match match self::r#identifier(state) {
Err(state) => self::r#want_field(state),
matched => matched,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match state.match_string("{") {
Ok(state) => self::r#bit_slice(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#equals(state),
failed => failed,
} {
Ok(state) => self::r#value(state),
failed => failed,
} {
Ok(state) => self::r#end(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match match state
.optional(
(|state| { self::r#kw_field(state) }) as super::Step,
)
{
Ok(state) => self::r#type_name(state),
failed => failed,
} {
Ok(state) => self::r#new_name(state),
failed => failed,
} {
Ok(state) => {
match match match state.match_string(";") {
Err(state) => {
state
.sequence(
(|state| {
match match state.match_string("=") {
Ok(state) => self::r#value(state),
failed => failed,
} {
Ok(state) => self::r#end(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => self::r#want_equals(state),
matched => matched,
} {
Err(state) => self::r#want_semicolon(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
match match self::r#plain_type(state) {
Err(state) => {
state
.sequence(
(|state| {
match match match self::r#kw_list(state) {
Ok(state) => self::r#less(state),
failed => failed,
} {
Ok(state) => self::r#type_name(state),
failed => failed,
} {
Ok(state) => self::r#greater(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match match self::r#kw_bits(state) {
Ok(state) => self::r#less(state),
failed => failed,
} {
Ok(state) => {
match self::r#integer(state) {
Err(state) => self::r#want_width(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#greater(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#plain_type(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match match self::r#identifier(state) {
Err(state) => self::r#kw_string(state),
matched => matched,
} {
Err(state) => self::r#kw_int(state),
matched => matched,
} {
Err(state) => self::r#kw_bit(state),
matched => matched,
} {
Err(state) => self::r#kw_dag(state),
matched => matched,
} {
Err(state) => self::r#kw_code(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#type_start(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match self::r#plain_type(state) {
Err(state) => self::r#kw_list(state),
matched => matched,
} {
Err(state) => self::r#kw_bits(state),
matched => matched,
}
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
(|state| {
state
.sequence(
(|state| {
match self::r#simple(state) {
Ok(state) => {
match state
.lookahead(
true,
(|state| { self::r#value_end(state) }) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match state
.sequence(
(|state| {
state
.optional(
(|state| {
match match self::r#suffix(state) {
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("{") {
Ok(state) => self::r#bit_slice(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
match self::r#suffix(state) {
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("{") {
Ok(state) => self::r#bit_slice(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
{
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match state.match_string("#") {
Ok(state) => self::r#paste(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
match state
.lookahead(
true,
(|state| { self::r#name_end(state) }) as super::Step,
)
{
Err(state) => self::r#value(state),
matched => matched,
}
}) as super::Step,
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
(|state| {
state
.sequence(
(|state| {
match match self::r#simple(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#suffix(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#suffix(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match state.match_string("#") {
Ok(state) => self::r#name_paste(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
(|state| {
match state
.lookahead(
true,
(|state| { self::r#name_end(state) }) as super::Step,
)
{
Err(state) => self::r#name(state),
matched => matched,
}
}) as super::Step,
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
match match match match match state.match_string(",") {
Err(state) => state.match_string(">"),
matched => matched,
} {
Err(state) => state.match_string("]"),
matched => matched,
} {
Err(state) => state.match_string(":"),
matched => matched,
} {
Err(state) => state.match_string(")"),
matched => matched,
} {
Err(state) => state.match_string(";"),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#name_end(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match state.match_string(":") {
Err(state) => state.match_string(";"),
matched => matched,
} {
Err(state) => state.match_string("{"),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#simple(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match match match match match match match match state
.sequence(
(|state| {
match self::r#identifier(state) {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match state.match_string("<") {
Ok(state) => self::r#instance(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
{
Err(state) => self::r#integer(state),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#string(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#string(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#string(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("(") {
Ok(state) => self::r#dag(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("[") {
Ok(state) => self::r#list(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#operator(state) {
Ok(state) => self::r#operation(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => self::r#binary(state),
matched => matched,
} {
Err(state) => self::r#boolean(state),
matched => matched,
} {
Err(state) => self::r#code(state),
matched => matched,
} {
Err(state) => state.match_string("?"),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("{") {
Ok(state) => self::r#bits(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match self::r#op_cond(state) {
Ok(state) => self::r#cond(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#instance(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#instance,
(|state| { self::r#arguments(state) }) as super::Step,
)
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
(|state| {
state
.sequence(
(|state| {
match match state.match_string("]") {
Err(state) => {
state
.sequence(
(|state| {
match match match self::r#value(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match match state.match_string(",") {
Ok(state) => {
state
.lookahead(
false,
(|state| { state.match_string("]") }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#value(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match match state.match_string(",") {
Ok(state) => {
state
.lookahead(
false,
(|state| { state.match_string("]") }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#value(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| { state.match_string(",") }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
match match state.match_string("]") {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_close_bracket(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match match state.match_string("<") {
Ok(state) => self::r#type_name(state),
failed => failed,
} {
Ok(state) => self::r#greater(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#bits(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#bits,
(|state| {
match state.match_string("}") {
Err(state) => {
state
.sequence(
(|state| {
match self::r#values(state) {
Ok(state) => {
match match state.match_string("}") {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_close_brace(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}) as super::Step,
)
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
(|state| {
state
.sequence(
(|state| {
match match state
.optional(
(|state| {
state
.sequence(
(|state| {
match match state.match_string("<") {
Ok(state) => self::r#type_name(state),
failed => failed,
} {
Ok(state) => self::r#greater(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
{
Ok(state) => self::r#open(state),
failed => failed,
} {
Ok(state) => {
match state.match_string(")") {
Err(state) => {
state
.sequence(
(|state| {
match self::r#values(state) {
Ok(state) => self::r#close(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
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
(|state| {
state
.sequence(
(|state| {
match match match match self::r#open(state) {
Ok(state) => self::r#arm(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match match state.match_string(",") {
Ok(state) => {
state
.lookahead(
false,
(|state| { state.match_string(")") }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#arm(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match match state.match_string(",") {
Ok(state) => {
state
.lookahead(
false,
(|state| { state.match_string(")") }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#arm(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| { state.match_string(",") }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#close(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#arm(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match self::r#value(state) {
Ok(state) => {
match state.match_string(":") {
Err(state) => self::r#want_colon(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#value(state),
failed => failed,
}
}) as super::Step,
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
.sequence(
(|state| {
match self::r#value(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#value(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#value(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#dag(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#dag,
(|state| {
state
.sequence(
(|state| {
match match self::r#value(state) {
Ok(state) => {
state
.optional((|state| { self::r#label(state) }) as super::Step)
}
failed => failed,
} {
Ok(state) => {
match match state.match_string(")") {
Err(state) => {
state
.sequence(
(|state| {
match match self::r#dag_argument(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#dag_argument(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#dag_argument(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#close(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => self::r#want_close_paren(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#dag_argument(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state
.sequence(
(|state| {
match self::r#dag_name(state) {
Ok(state) => self::r#bare_name(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match self::r#value(state) {
Ok(state) => {
state
.optional((|state| { self::r#label(state) }) as super::Step)
}
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#label(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match state.match_string(":") {
Ok(state) => {
match self::r#dag_name(state) {
Err(state) => self::r#want_dag_name(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#bare_name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#bare_name,
(|state| { state.match_string("") }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#suffix(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state
.sequence(
(|state| {
match state.match_string(".") {
Ok(state) => self::r#access(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("[") {
Ok(state) => self::r#list_slice(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#access(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#access,
(|state| { self::r#identifier(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#list_slice(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#list_slice,
(|state| {
state
.sequence(
(|state| {
match match match self::r#range(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match match state.match_string(",") {
Ok(state) => {
state
.lookahead(
false,
(|state| { state.match_string("]") }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#range(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match match state.match_string(",") {
Ok(state) => {
state
.lookahead(
false,
(|state| { state.match_string("]") }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#range(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| { state.match_string(",") }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
match match state.match_string("]") {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_close_bracket(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#bit_slice(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#bit_slice,
(|state| {
state
.sequence(
(|state| {
match self::r#ranges(state) {
Ok(state) => {
match match state.match_string("}") {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_close_brace(state),
matched => matched,
}
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#ranges(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match self::r#range(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#range(state),
failed => failed,
}
}) as super::Step,
)
{
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => {
state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#range(state),
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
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
(|state| {
state
.sequence(
(|state| {
match self::r#value(state) {
Ok(state) => {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match match self::r#ellipsis(state) {
Err(state) => state.match_string("-"),
matched => matched,
} {
Ok(state) => self::r#value(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => self::r#integer(state),
matched => matched,
}
}) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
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
match self::r#identifier(state) {
Err(state) => self::r#want_name(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#equals(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state.match_string("=") {
Err(state) => self::r#want_equals(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#end(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state.match_string(";") {
Err(state) => self::r#want_semicolon(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#less(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state.match_string("<") {
Err(state) => self::r#want_less(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#greater(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state.match_string(">") {
Err(state) => self::r#want_greater(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#open(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state.match_string("(") {
Err(state) => self::r#want_open_paren(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#close(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match state.match_string(")") {
Err(state) => self::r#want_comma(state),
matched => matched,
} {
Err(state) => self::r#want_close_paren(state),
matched => matched,
}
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
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_item(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_item,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_name,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_field(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_field,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_dag_name(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_dag_name,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_width(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_width,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_in(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_in,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_then(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_then,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_comma(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_comma,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_colon(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_colon,
(|state| { self::r#no_token(state) }) as super::Step,
)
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
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_equals(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_equals,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_less(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_less,
(|state| { self::r#no_token(state) }) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#want_greater(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#want_greater,
(|state| { self::r#no_token(state) }) as super::Step,
)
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
(|state| { self::r#no_token(state) }) as super::Step,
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
(|state| { self::r#no_token(state) }) as super::Step,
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
(|state| { self::r#no_token(state) }) as super::Step,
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
(|state| { self::r#no_token(state) }) as super::Step,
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
(|state| { self::r#no_token(state) }) as super::Step,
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
state.rule(Rule::EOI, (|state| state.end_of_input()) as super::Step)
}
}
pub use self::visible::*;
type State<'i> = ::alloc::boxed::Box<::pest::ParserState<'i, super::Rule>>;
type Step<'i> = fn(State<'i>) -> ::pest::ParseResult<State<'i>>;
}
::pest::state(
input,
|state| {
match rule {
Rule::r#file => rules::r#file(state),
Rule::r#salvage => rules::r#salvage(state),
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
Rule::r#item => rules::r#item(state),
Rule::r#let_field => rules::r#let_field(state),
Rule::r#field => rules::r#field(state),
Rule::r#type_name => rules::r#type_name(state),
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
Rule::r#bits => rules::r#bits(state),
Rule::r#operation => rules::r#operation(state),
Rule::r#cond => rules::r#cond(state),
Rule::r#arm => rules::r#arm(state),
Rule::r#values => rules::r#values(state),
Rule::r#dag => rules::r#dag(state),
Rule::r#dag_argument => rules::r#dag_argument(state),
Rule::r#label => rules::r#label(state),
Rule::r#bare_name => rules::r#bare_name(state),
Rule::r#suffix => rules::r#suffix(state),
Rule::r#access => rules::r#access(state),
Rule::r#list_slice => rules::r#list_slice(state),
Rule::r#bit_slice => rules::r#bit_slice(state),
Rule::r#ranges => rules::r#ranges(state),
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
Rule::r#identifier => rules::r#identifier(state),
Rule::r#integer => rules::r#integer(state),
Rule::r#binary => rules::r#binary(state),
Rule::r#boolean => rules::r#boolean(state),
Rule::r#string => rules::r#string(state),
Rule::r#code => rules::r#code(state),
Rule::r#dag_name => rules::r#dag_name(state),
Rule::r#operator => rules::r#operator(state),
Rule::r#op_cond => rules::r#op_cond(state),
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
