// @generated from grammar/constraints.pest by tools/parsers. Do not edit.
// grammar checksum: 6b652118f9511e00
#[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Rule {
///End-of-input
EOI,
r#constraints,
r#entry,
r#tie,
r#early_clobber,
r#malformed,
r#name,
r#word,
r#blanks,
r#end,
}
impl Rule {
pub fn all_rules() -> &'static [Rule] {
&[
Rule::r#constraints,
Rule::r#entry,
Rule::r#tie,
Rule::r#early_clobber,
Rule::r#malformed,
Rule::r#name,
Rule::r#word,
Rule::r#blanks,
Rule::r#end,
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
pub fn r#constraints(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match match self::r#SOI(state) {
Ok(state) => self::r#entry(state),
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
Ok(state) => self::r#entry(state),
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
Ok(state) => self::r#entry(state),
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
Ok(state) => self::r#EOI(state),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#entry(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#entry,
(|state| {
state
.sequence(
(|state| {
match self::r#blanks(state) {
Ok(state) => {
match state
.sequence(
(|state| {
match match state
.optional(
(|state| {
match self::r#tie(state) {
Err(state) => self::r#early_clobber(state),
matched => matched,
}
}) as super::Step,
)
{
Ok(state) => self::r#blanks(state),
failed => failed,
} {
Ok(state) => self::r#end(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => self::r#malformed(state),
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
pub fn r#tie(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#tie,
(|state| {
state
.sequence(
(|state| {
match match match match self::r#name(state) {
Ok(state) => self::r#blanks(state),
failed => failed,
} {
Ok(state) => state.match_string("="),
failed => failed,
} {
Ok(state) => self::r#blanks(state),
failed => failed,
} {
Ok(state) => self::r#name(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#early_clobber(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#early_clobber,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("@earlyclobber") {
Ok(state) => self::r#blanks(state),
failed => failed,
} {
Ok(state) => self::r#name(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#malformed(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#malformed,
(|state| {
state
.sequence(
(|state| {
match state
.sequence(
(|state| {
match state
.lookahead(
false,
(|state| { state.match_string(",") }) as super::Step,
)
{
Ok(state) => self::r#ANY(state),
failed => failed,
}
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
match state
.sequence(
(|state| {
match state
.lookahead(
false,
(|state| { state.match_string(",") }) as super::Step,
)
{
Ok(state) => self::r#ANY(state),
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
match state
.lookahead(
false,
(|state| { state.match_string(",") }) as super::Step,
)
{
Ok(state) => self::r#ANY(state),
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
match match state.match_string("$") {
Ok(state) => self::r#word(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match state.match_string(".") {
Ok(state) => self::r#word(state),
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
pub fn r#word(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match self::r#ASCII_ALPHANUMERIC(state) {
Err(state) => state.match_string("_"),
matched => matched,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match match self::r#ASCII_ALPHANUMERIC(state) {
Err(state) => state.match_string("_"),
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
match self::r#ASCII_ALPHANUMERIC(state) {
Err(state) => state.match_string("_"),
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
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#blanks(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match match match match state.match_string(" ") {
Err(state) => state.match_string("\t"),
matched => matched,
} {
Err(state) => state.match_string("\r"),
matched => matched,
} {
Err(state) => state.match_string("\n"),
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
match match match state.match_string(" ") {
Err(state) => state.match_string("\t"),
matched => matched,
} {
Err(state) => state.match_string("\r"),
matched => matched,
} {
Err(state) => state.match_string("\n"),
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
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#end(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state
.lookahead(
true,
(|state| { state.match_string(",") }) as super::Step,
)
{
Err(state) => {
state
.lookahead(
false,
(|state| { self::r#ANY(state) }) as super::Step,
)
}
matched => matched,
}
}
#[inline]
#[allow(dead_code, non_snake_case, unused_variables)]
pub fn ANY(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.skip(1)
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
#[inline]
#[allow(dead_code, non_snake_case, unused_variables)]
pub fn SOI(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.start_of_input()
}
#[inline]
#[allow(dead_code, non_snake_case, unused_variables)]
pub fn ASCII_ALPHANUMERIC(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
match match state.match_range('a'..'z') {
Err(state) => state.match_range('A'..'Z'),
matched => matched,
} {
Err(state) => state.match_range('0'..'9'),
matched => matched,
}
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
Rule::r#constraints => rules::r#constraints(state),
Rule::r#entry => rules::r#entry(state),
Rule::r#tie => rules::r#tie(state),
Rule::r#early_clobber => rules::r#early_clobber(state),
Rule::r#malformed => rules::r#malformed(state),
Rule::r#name => rules::r#name(state),
Rule::r#word => rules::r#word(state),
Rule::r#blanks => rules::r#blanks(state),
Rule::r#end => rules::r#end(state),
Rule::EOI => rules::EOI(state),
}
},
)
}
}
