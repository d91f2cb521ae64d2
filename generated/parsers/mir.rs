// @generated from grammar/mir.pest by tools/parsers. Do not edit.
// grammar checksum: f5023545cac1d89e
#[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Rule {
r#label,
r#successors,
r#live_ins,
r#instruction,
r#leading_operand,
r#attributes,
r#attribute,
r#landing_pad,
r#asm_label,
r#address_taken,
r#frame_size,
r#other_attribute,
r#successor,
r#live_in,
r#opcode,
r#inst_flag,
r#note,
r#location,
r#debug_number,
r#operand,
r#register,
r#reg_flags,
r#reg_flag,
r#physical,
r#no_register,
r#virtual_reg,
r#reserved_prefix,
r#part,
r#class,
r#tie,
r#low_level_type,
r#llt,
r#scalar,
r#immediate,
r#block,
r#stack,
r#fixed_stack,
r#constant,
r#jump_table,
r#sub_reg_index,
r#symbol,
r#label_symbol,
r#metadata,
r#mnemonic,
r#custom_mask,
r#mask,
r#other,
r#frame_directive,
r#loose,
r#access,
r#loads,
r#stores,
r#bits,
r#bytes,
r#ordering,
r#address,
r#detail,
r#alignment,
r#loose_access,
r#registers,
r#words,
r#global,
r#ir_block,
r#mc_symbol,
r#node,
r#offset,
r#group,
r#string,
r#number,
r#small,
r#displacement,
r#integer,
r#unsigned,
r#word,
r#name_char,
r#reg_char,
r#letter,
r#digit,
r#open,
r#close,
r#comma,
r#stop,
r#sp,
}
impl Rule {
pub fn all_rules() -> &'static [Rule] {
&[
Rule::r#label,
Rule::r#successors,
Rule::r#live_ins,
Rule::r#instruction,
Rule::r#leading_operand,
Rule::r#attributes,
Rule::r#attribute,
Rule::r#landing_pad,
Rule::r#asm_label,
Rule::r#address_taken,
Rule::r#frame_size,
Rule::r#other_attribute,
Rule::r#successor,
Rule::r#live_in,
Rule::r#opcode,
Rule::r#inst_flag,
Rule::r#note,
Rule::r#location,
Rule::r#debug_number,
Rule::r#operand,
Rule::r#register,
Rule::r#reg_flags,
Rule::r#reg_flag,
Rule::r#physical,
Rule::r#no_register,
Rule::r#virtual_reg,
Rule::r#reserved_prefix,
Rule::r#part,
Rule::r#class,
Rule::r#tie,
Rule::r#low_level_type,
Rule::r#llt,
Rule::r#scalar,
Rule::r#immediate,
Rule::r#block,
Rule::r#stack,
Rule::r#fixed_stack,
Rule::r#constant,
Rule::r#jump_table,
Rule::r#sub_reg_index,
Rule::r#symbol,
Rule::r#label_symbol,
Rule::r#metadata,
Rule::r#mnemonic,
Rule::r#custom_mask,
Rule::r#mask,
Rule::r#other,
Rule::r#frame_directive,
Rule::r#loose,
Rule::r#access,
Rule::r#loads,
Rule::r#stores,
Rule::r#bits,
Rule::r#bytes,
Rule::r#ordering,
Rule::r#address,
Rule::r#detail,
Rule::r#alignment,
Rule::r#loose_access,
Rule::r#registers,
Rule::r#words,
Rule::r#global,
Rule::r#ir_block,
Rule::r#mc_symbol,
Rule::r#node,
Rule::r#offset,
Rule::r#group,
Rule::r#string,
Rule::r#number,
Rule::r#small,
Rule::r#displacement,
Rule::r#integer,
Rule::r#unsigned,
Rule::r#word,
Rule::r#name_char,
Rule::r#reg_char,
Rule::r#letter,
Rule::r#digit,
Rule::r#open,
Rule::r#close,
Rule::r#comma,
Rule::r#stop,
Rule::r#sp,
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
pub fn r#label(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#label,
(|state| {
state
.sequence(
(|state| {
match match match match match match state
.match_string("bb.")
{
Ok(state) => self::r#number(state),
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
Ok(state) => {
state
.repeat(
(|state| { self::r#name_char(state) }) as super::Step,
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
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| { self::r#attributes(state) }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => state.match_string(":"),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#successors(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#successors,
(|state| {
state
.sequence(
(|state| {
match match match match state.match_string("successors") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => state.match_string(":"),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match self::r#successor(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match self::r#comma(state) {
Ok(state) => self::r#successor(state),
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
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#live_ins(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#live_ins,
(|state| {
state
.sequence(
(|state| {
match match match match state.match_string("liveins") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => state.match_string(":"),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match self::r#live_in(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match self::r#comma(state) {
Ok(state) => self::r#live_in(state),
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
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#instruction(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#instruction,
(|state| {
state
.sequence(
(|state| {
match match match match match match state
.optional(
(|state| {
state
.sequence(
(|state| {
match match self::r#register(state) {
Ok(state) => {
match state.match_string(" = ") {
Err(state) => {
state
.sequence(
(|state| {
match match match state
.repeat(
(|state| {
state
.sequence(
(|state| {
match self::r#comma(state) {
Ok(state) => self::r#register(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
{
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#sp(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => state.match_string("="),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
}
}) as super::Step,
)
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
match self::r#inst_flag(state) {
Ok(state) => self::r#sp(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#opcode(state),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.repeat(
(|state| {
match state
.sequence(
(|state| {
match match self::r#register(state) {
Err(state) => self::r#immediate(state),
matched => matched,
} {
Ok(state) => {
match state.match_string(", ") {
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
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match match match match self::r#sp(state) {
Ok(state) => {
state
.lookahead(
false,
(|state| { self::r#stop(state) }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => {
match match state
.restore_on_err(
(|state| self::r#note(state)) as super::Step,
)
{
Err(state) => {
state
.restore_on_err(
(|state| {
state
.sequence(
(|state| {
match match self::r#operand(state) {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.lookahead(
true,
(|state| {
match state.match_string(",") {
Err(state) => self::r#stop(state),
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
matched => matched,
} {
Err(state) => {
state
.restore_on_err(
(|state| self::r#loose(state)) as super::Step,
)
}
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => {
state
.repeat(
(|state| { state.match_string(" ") }) as super::Step,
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
}
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match match state.match_string("::") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match match match state
.restore_on_err(
(|state| self::r#access(state)) as super::Step,
)
{
Err(state) => {
state
.restore_on_err(
(|state| self::r#loose_access(state)) as super::Step,
)
}
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
match state
.sequence(
(|state| {
match state.match_string(",") {
Ok(state) => self::r#sp(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.lookahead(
true,
(|state| { self::r#stop(state) }) as super::Step,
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
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#leading_operand(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#leading_operand,
(|state| { self::r#operand(state) }) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#attributes(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match match match state.match_string("(") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match self::r#attribute(state) {
Ok(state) => self::r#sp(state),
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
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match match match state.match_string(",") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#attribute(state),
failed => failed,
} {
Ok(state) => self::r#sp(state),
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
match match match state.match_string(",") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#attribute(state),
failed => failed,
} {
Ok(state) => self::r#sp(state),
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
Ok(state) => state.match_string(")"),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#attribute(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match self::r#landing_pad(state) {
Err(state) => self::r#asm_label(state),
matched => matched,
} {
Err(state) => self::r#address_taken(state),
matched => matched,
} {
Err(state) => self::r#frame_size(state),
matched => matched,
} {
Err(state) => self::r#other_attribute(state),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#landing_pad(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#landing_pad,
(|state| { state.match_string("landing-pad") })
as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#asm_label(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#asm_label,
(|state| {
state.match_string("inlineasm-br-indirect-target")
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#address_taken(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#address_taken,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("ir-block-address-taken") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#ir_block(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#frame_size(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#frame_size,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("call-frame-size") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#number(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#other_attribute(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match self::r#ir_block(state) {
Err(state) => {
state
.sequence(
(|state| {
match self::r#word(state) {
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
match match self::r#sp(state) {
Ok(state) => self::r#name_char(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#name_char(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#name_char(state),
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
match match self::r#sp(state) {
Ok(state) => self::r#name_char(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#name_char(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#name_char(state),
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
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#successor(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match self::r#block(state) {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match match match match match self::r#sp(state) {
Ok(state) => state.match_string("("),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#unsigned(state),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => state.match_string(")"),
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
pub fn r#live_in(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match self::r#physical(state) {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match match match self::r#sp(state) {
Ok(state) => state.match_string(":"),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#unsigned(state),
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
pub fn r#opcode(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#opcode,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match match match self::r#letter(state) {
Err(state) => self::r#digit(state),
matched => matched,
} {
Err(state) => state.match_string("_"),
matched => matched,
} {
Ok(state) => {
state
.repeat(
(|state| { self::r#name_char(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#inst_flag(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#inst_flag,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match match state
.lookahead(
true,
(|state| { state.match_range('a'..'z') }) as super::Step,
)
{
Ok(state) => {
match match match match match match match match match match match match match match match match match match match state
.match_string("frame-setup")
{
Err(state) => state.match_string("frame-destroy"),
matched => matched,
} {
Err(state) => state.match_string("nnan"),
matched => matched,
} {
Err(state) => state.match_string("ninf"),
matched => matched,
} {
Err(state) => state.match_string("nsz"),
matched => matched,
} {
Err(state) => state.match_string("arcp"),
matched => matched,
} {
Err(state) => state.match_string("contract"),
matched => matched,
} {
Err(state) => state.match_string("afn"),
matched => matched,
} {
Err(state) => state.match_string("reassoc"),
matched => matched,
} {
Err(state) => state.match_string("nuw"),
matched => matched,
} {
Err(state) => state.match_string("nsw"),
matched => matched,
} {
Err(state) => state.match_string("nusw"),
matched => matched,
} {
Err(state) => state.match_string("exact"),
matched => matched,
} {
Err(state) => state.match_string("nneg"),
matched => matched,
} {
Err(state) => state.match_string("disjoint"),
matched => matched,
} {
Err(state) => state.match_string("samesign"),
matched => matched,
} {
Err(state) => state.match_string("inbounds"),
matched => matched,
} {
Err(state) => state.match_string("nofpexcept"),
matched => matched,
} {
Err(state) => state.match_string("unpredictable"),
matched => matched,
} {
Err(state) => state.match_string("noconvergent"),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => {
state
.lookahead(
false,
(|state| { self::r#name_char(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#note(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match state
.lookahead(
true,
(|state| {
match match match match state.match_string("d") {
Err(state) => state.match_string("p"),
matched => matched,
} {
Err(state) => state.match_string("h"),
matched => matched,
} {
Err(state) => state.match_string("c"),
matched => matched,
} {
Err(state) => state.match_string("m"),
matched => matched,
}
}) as super::Step,
)
{
Ok(state) => {
match match match match match state
.restore_on_err(
(|state| self::r#location(state)) as super::Step,
)
{
Err(state) => self::r#debug_number(state),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match match state.match_string("pre-instr-symbol") {
Err(state) => state.match_string("post-instr-symbol"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#mc_symbol(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.restore_on_err(
(|state| {
state
.sequence(
(|state| {
match match match match state
.match_string("heap-alloc-marker")
{
Err(state) => state.match_string("pcsections"),
matched => matched,
} {
Err(state) => state.match_string("mmra"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#node(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match match state.match_string("cfi-type") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#digit(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#digit(state),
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
match match state.match_string("deactivation-symbol") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#global(state),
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
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#location(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#location,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("debug-location") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#node(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#debug_number(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#debug_number,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("debug-instr-number") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#number(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#operand(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match self::r#register(state) {
Err(state) => self::r#immediate(state),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match state
.optional(
(|state| {
state
.sequence(
(|state| {
match match match state.match_string("target-flags") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#words(state),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
{
Ok(state) => {
match match match match match match match match match match match match match match self::r#block(
state,
) {
Err(state) => self::r#stack(state),
matched => matched,
} {
Err(state) => self::r#fixed_stack(state),
matched => matched,
} {
Err(state) => self::r#constant(state),
matched => matched,
} {
Err(state) => self::r#jump_table(state),
matched => matched,
} {
Err(state) => self::r#sub_reg_index(state),
matched => matched,
} {
Err(state) => self::r#symbol(state),
matched => matched,
} {
Err(state) => self::r#label_symbol(state),
matched => matched,
} {
Err(state) => {
state
.restore_on_err(
(|state| self::r#metadata(state)) as super::Step,
)
}
matched => matched,
} {
Err(state) => self::r#mnemonic(state),
matched => matched,
} {
Err(state) => self::r#custom_mask(state),
matched => matched,
} {
Err(state) => self::r#other(state),
matched => matched,
} {
Err(state) => self::r#mask(state),
matched => matched,
} {
Err(state) => self::r#register(state),
matched => matched,
} {
Err(state) => self::r#immediate(state),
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
pub fn r#register(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#register,
(|state| {
state
.sequence(
(|state| {
match match state
.optional(
(|state| { self::r#reg_flags(state) }) as super::Step,
)
{
Ok(state) => {
match match self::r#physical(state) {
Err(state) => self::r#virtual_reg(state),
matched => matched,
} {
Err(state) => self::r#no_register(state),
matched => matched,
}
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
match match match state
.lookahead(
false,
(|state| {
match match state.match_string(",") {
Err(state) => state.match_string(" ="),
matched => matched,
} {
Err(state) => {
state
.lookahead(
false,
(|state| { self::r#ANY(state) }) as super::Step,
)
}
matched => matched,
}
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
match match match self::r#sp(state) {
Ok(state) => state.match_string("."),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#part(state),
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
match match match self::r#sp(state) {
Ok(state) => state.match_string(":"),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#class(state),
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
.repeat(
(|state| {
state
.sequence(
(|state| {
match match match match match self::r#sp(state) {
Ok(state) => state.match_string("("),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
match self::r#tie(state) {
Err(state) => self::r#low_level_type(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => state.match_string(")"),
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
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#reg_flags(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#reg_flags,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match state
.sequence(
(|state| {
match match match state
.lookahead(
true,
(|state| { state.match_range('d'..'u') }) as super::Step,
)
{
Ok(state) => self::r#reg_flag(state),
failed => failed,
} {
Ok(state) => {
state
.lookahead(
false,
(|state| { self::r#name_char(state) }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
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
match match match state
.lookahead(
true,
(|state| { state.match_range('d'..'u') }) as super::Step,
)
{
Ok(state) => self::r#reg_flag(state),
failed => failed,
} {
Ok(state) => {
state
.lookahead(
false,
(|state| { self::r#name_char(state) }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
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
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#reg_flag(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match match match match match match state
.match_string("implicit-def")
{
Err(state) => state.match_string("implicit"),
matched => matched,
} {
Err(state) => state.match_string("renamable"),
matched => matched,
} {
Err(state) => state.match_string("killed"),
matched => matched,
} {
Err(state) => state.match_string("dead"),
matched => matched,
} {
Err(state) => state.match_string("undef"),
matched => matched,
} {
Err(state) => state.match_string("def"),
matched => matched,
} {
Err(state) => state.match_string("internal"),
matched => matched,
} {
Err(state) => state.match_string("early-clobber"),
matched => matched,
} {
Err(state) => state.match_string("debug-use"),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#physical(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#physical,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("$") {
Ok(state) => self::r#reg_char(state),
failed => failed,
} {
Ok(state) => {
state
.repeat(
(|state| { self::r#reg_char(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#no_register(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#no_register,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match state.match_string("_") {
Ok(state) => {
state
.lookahead(
false,
(|state| { self::r#name_char(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#virtual_reg(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#virtual_reg,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match state.match_string("%") {
Ok(state) => {
match state
.sequence(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat((|state| { self::r#digit(state) }) as super::Step)
}
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match match state
.lookahead(
false,
(|state| { self::r#reserved_prefix(state) }) as super::Step,
)
{
Ok(state) => self::r#reg_char(state),
failed => failed,
} {
Ok(state) => {
state
.repeat(
(|state| { self::r#reg_char(state) }) as super::Step,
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
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#reserved_prefix(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match state.match_string("bb.") {
Err(state) => state.match_string("subreg."),
matched => matched,
} {
Err(state) => state.match_string("ir."),
matched => matched,
} {
Err(state) => state.match_string("ir-block."),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match match match state.match_string("stack.") {
Err(state) => state.match_string("fixed-stack."),
matched => matched,
} {
Err(state) => state.match_string("const."),
matched => matched,
} {
Err(state) => state.match_string("jump-table."),
matched => matched,
} {
Ok(state) => self::r#digit(state),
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
pub fn r#part(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#part,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| { self::r#word(state) }) as super::Step,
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
.atomic(
::pest::Atomicity::Atomic,
(|state| { self::r#word(state) }) as super::Step,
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
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#tie,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("tied-def") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#number(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#low_level_type(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#low_level_type,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| { self::r#llt(state) }) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#llt(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match self::r#scalar(state) {
Err(state) => {
state
.sequence(
(|state| {
match match match match match match match match match state
.match_string("<")
{
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match match match state.match_string("vscale") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => state.match_string("x"),
failed => failed,
} {
Ok(state) => self::r#sp(state),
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
.sequence(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#digit(state),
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
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => state.match_string("x"),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#scalar(state),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => state.match_string(">"),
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
pub fn r#scalar(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match match state.match_string("s") {
Err(state) => state.match_string("p"),
matched => matched,
} {
Ok(state) => self::r#digit(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#digit(state),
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
pub fn r#immediate(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#immediate,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| { self::r#integer(state) }) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#block(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#block,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("%bb.") {
Ok(state) => self::r#number(state),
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
Ok(state) => {
state
.repeat(
(|state| { self::r#name_char(state) }) as super::Step,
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
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#stack(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#stack,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("%stack.") {
Ok(state) => self::r#number(state),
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
Ok(state) => {
state
.repeat(
(|state| { self::r#name_char(state) }) as super::Step,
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
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#fixed_stack(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#fixed_stack,
(|state| {
state
.sequence(
(|state| {
match state.match_string("%fixed-stack.") {
Ok(state) => self::r#number(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#constant(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#constant,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("%const.") {
Ok(state) => self::r#number(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| { self::r#offset(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#jump_table(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#jump_table,
(|state| {
state
.sequence(
(|state| {
match state.match_string("%jump-table.") {
Ok(state) => self::r#number(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#sub_reg_index(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#sub_reg_index,
(|state| {
state
.sequence(
(|state| {
match state.match_string("%subreg.") {
Ok(state) => self::r#part(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#symbol(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#symbol,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("&") {
Ok(state) => {
match self::r#string(state) {
Err(state) => {
state
.repeat(
(|state| { self::r#name_char(state) }) as super::Step,
)
}
matched => matched,
}
}
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| { self::r#offset(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#label_symbol(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#label_symbol,
(|state| {
state
.sequence(
(|state| {
match self::r#mc_symbol(state) {
Ok(state) => {
state
.optional(
(|state| { self::r#offset(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#metadata(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#metadata,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| { self::r#node(state) }) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#mnemonic(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#mnemonic,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match match state.match_string(".") {
Ok(state) => self::r#name_char(state),
failed => failed,
} {
Ok(state) => {
state
.repeat(
(|state| { self::r#name_char(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#custom_mask(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#custom_mask,
(|state| {
state
.sequence(
(|state| {
match match state.match_string("CustomRegMask") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#registers(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#mask(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#mask,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match state
.lookahead(
false,
(|state| {
match state
.sequence(
(|state| {
match self::r#reg_flag(state) {
Ok(state) => {
state
.lookahead(
false,
(|state| { self::r#name_char(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("_") {
Ok(state) => {
state
.lookahead(
false,
(|state| { self::r#name_char(state) }) as super::Step,
)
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
{
Ok(state) => self::r#word(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#other(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#other,
(|state| {
match match match match match match match match match match match state
.sequence(
(|state| {
match self::r#global(state) {
Ok(state) => {
state
.optional(
(|state| { self::r#offset(state) }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match match match match match match state
.match_string("blockaddress")
{
Ok(state) => self::r#open(state),
failed => failed,
} {
Ok(state) => self::r#global(state),
failed => failed,
} {
Ok(state) => self::r#comma(state),
failed => failed,
} {
Ok(state) => self::r#ir_block(state),
failed => failed,
} {
Ok(state) => self::r#close(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| { self::r#offset(state) }) as super::Step,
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
match match match state.match_string("intrinsic") {
Ok(state) => self::r#open(state),
failed => failed,
} {
Ok(state) => self::r#global(state),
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
Err(state) => {
state
.sequence(
(|state| {
match match match match state.match_string("target-index") {
Ok(state) => self::r#open(state),
failed => failed,
} {
Ok(state) => self::r#word(state),
failed => failed,
} {
Ok(state) => self::r#close(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| { self::r#offset(state) }) as super::Step,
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
match match match match state.match_string("intpred") {
Err(state) => state.match_string("floatpred"),
matched => matched,
} {
Ok(state) => self::r#open(state),
failed => failed,
} {
Ok(state) => self::r#word(state),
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
Err(state) => {
state
.sequence(
(|state| {
match match match match state.match_string("shufflemask") {
Ok(state) => self::r#open(state),
failed => failed,
} {
Ok(state) => {
match state.match_string("undef") {
Err(state) => self::r#integer(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match self::r#comma(state) {
Ok(state) => {
match state.match_string("undef") {
Err(state) => self::r#integer(state),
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
Ok(state) => self::r#close(state),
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
match match match match match state
.match_string("dbg-instr-ref")
{
Ok(state) => self::r#open(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat((|state| { self::r#digit(state) }) as super::Step)
}
failed => failed,
}
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#comma(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat((|state| { self::r#digit(state) }) as super::Step)
}
failed => failed,
}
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
Err(state) => {
state
.sequence(
(|state| {
match match match state.match_string("lanemask") {
Ok(state) => self::r#open(state),
failed => failed,
} {
Ok(state) => self::r#unsigned(state),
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
Err(state) => {
state
.sequence(
(|state| {
match match state.match_string("liveout") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#registers(state),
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
match match match self::r#scalar(state) {
Err(state) => {
state
.sequence(
(|state| {
match match state.match_string("i") {
Ok(state) => self::r#digit(state),
failed => failed,
} {
Ok(state) => {
state
.repeat((|state| { self::r#digit(state) }) as super::Step)
}
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
match match self::r#integer(state) {
Err(state) => state.match_string("true"),
matched => matched,
} {
Err(state) => state.match_string("false"),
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
Err(state) => {
state
.sequence(
(|state| {
match match match match match match match match match state
.match_string("half")
{
Err(state) => state.match_string("bfloat"),
matched => matched,
} {
Err(state) => state.match_string("float"),
matched => matched,
} {
Err(state) => state.match_string("double"),
matched => matched,
} {
Err(state) => state.match_string("x86_fp80"),
matched => matched,
} {
Err(state) => state.match_string("fp128"),
matched => matched,
} {
Err(state) => state.match_string("ppc_fp128"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
match state.match_string("-") {
Err(state) => self::r#digit(state),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => {
state
.repeat(
(|state| {
match self::r#name_char(state) {
Err(state) => state.match_string("+"),
matched => matched,
}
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
Err(state) => self::r#frame_directive(state),
matched => matched,
}
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#frame_directive(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match match match match match match state
.sequence(
(|state| {
match match match state.match_string("def_cfa_offset") {
Err(state) => state.match_string("adjust_cfa_offset"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#small(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match match match match match state
.match_string("def_cfa_register")
{
Err(state) => state.match_string("same_value"),
matched => matched,
} {
Err(state) => state.match_string("undefined"),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("restore") {
Ok(state) => {
state
.lookahead(
false,
(|state| { state.match_string("_") }) as super::Step,
)
}
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#physical(state),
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
match match match match match match state
.match_string("offset")
{
Err(state) => state.match_string("rel_offset"),
matched => matched,
} {
Err(state) => state.match_string("def_cfa"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#physical(state),
failed => failed,
} {
Ok(state) => self::r#comma(state),
failed => failed,
} {
Ok(state) => self::r#small(state),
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
match match match match match match match state
.match_string("llvm_def_aspace_cfa")
{
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#physical(state),
failed => failed,
} {
Ok(state) => self::r#comma(state),
failed => failed,
} {
Ok(state) => self::r#small(state),
failed => failed,
} {
Ok(state) => self::r#comma(state),
failed => failed,
} {
Ok(state) => self::r#digit(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#digit(state),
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
match match match match state.match_string("register") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#physical(state),
failed => failed,
} {
Ok(state) => self::r#comma(state),
failed => failed,
} {
Ok(state) => self::r#physical(state),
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
match match match state.match_string("escape") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#unsigned(state),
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
match self::r#comma(state) {
Ok(state) => self::r#unsigned(state),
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
match self::r#comma(state) {
Ok(state) => self::r#unsigned(state),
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
matched => matched,
} {
Err(state) => state.match_string("remember_state"),
matched => matched,
} {
Err(state) => state.match_string("restore_state"),
matched => matched,
} {
Err(state) => state.match_string("window_save"),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("negate_ra_sign_state") {
Ok(state) => {
state
.optional(
(|state| { state.match_string("_with_pc") }) as super::Step,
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
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#loose(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#loose,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match match match match self::r#string(state) {
Err(state) => {
state
.restore_on_err(
(|state| self::r#group(state)) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match state.match_string("[") {
Ok(state) => {
let strings = ["]"];
state.skip_until(&strings)
}
failed => failed,
} {
Ok(state) => state.match_string("]"),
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
match state
.lookahead(
false,
(|state| {
match match match match state.match_string(",") {
Err(state) => self::r#stop(state),
matched => matched,
} {
Err(state) => state.match_string("\""),
matched => matched,
} {
Err(state) => state.match_string("("),
matched => matched,
} {
Err(state) => state.match_string("["),
matched => matched,
}
}) as super::Step,
)
{
Ok(state) => self::r#ANY(state),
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
match match match self::r#string(state) {
Err(state) => {
state
.restore_on_err(
(|state| self::r#group(state)) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match state.match_string("[") {
Ok(state) => {
let strings = ["]"];
state.skip_until(&strings)
}
failed => failed,
} {
Ok(state) => state.match_string("]"),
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
match state
.lookahead(
false,
(|state| {
match match match match state.match_string(",") {
Err(state) => self::r#stop(state),
matched => matched,
} {
Err(state) => state.match_string("\""),
matched => matched,
} {
Err(state) => state.match_string("("),
matched => matched,
} {
Err(state) => state.match_string("["),
matched => matched,
}
}) as super::Step,
)
{
Ok(state) => self::r#ANY(state),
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
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#access(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#access,
(|state| {
state
.sequence(
(|state| {
match match match match match match match match match match state
.match_string("(")
{
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match match match match match self::r#string(state) {
Err(state) => state.match_string("volatile"),
matched => matched,
} {
Err(state) => state.match_string("non-temporal"),
matched => matched,
} {
Err(state) => state.match_string("dereferenceable"),
matched => matched,
} {
Err(state) => state.match_string("invariant"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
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
match state
.sequence(
(|state| {
match match self::r#loads(state) {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match self::r#stores(state) {
Ok(state) => self::r#sp(state),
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
Err(state) => {
state
.sequence(
(|state| {
match self::r#stores(state) {
Ok(state) => self::r#sp(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
}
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
match match match match state.match_string("syncscope") {
Ok(state) => self::r#open(state),
failed => failed,
} {
Ok(state) => self::r#string(state),
failed => failed,
} {
Ok(state) => self::r#close(state),
failed => failed,
} {
Ok(state) => self::r#sp(state),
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
.repeat(
(|state| {
state
.sequence(
(|state| {
match self::r#ordering(state) {
Ok(state) => self::r#sp(state),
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
match match state
.sequence(
(|state| {
match match match state.match_string("(") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#bits(state),
failed => failed,
} {
Ok(state) => self::r#close(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => self::r#bytes(state),
matched => matched,
} {
Err(state) => state.match_string("unknown-size"),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match match match match match match state
.match_string("from")
{
Err(state) => state.match_string("into"),
matched => matched,
} {
Err(state) => state.match_string("on"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#address(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| { self::r#offset(state) }) as super::Step,
)
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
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
.repeat(
(|state| {
state
.restore_on_err(
(|state| {
state
.sequence(
(|state| {
match match match state.match_string(",") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#detail(state),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
failed => failed,
} {
Ok(state) => state.match_string(")"),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#loads(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#loads,
(|state| { state.match_string("load") }) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#stores(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#stores,
(|state| { state.match_string("store") }) as super::Step,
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
state
.atomic(
::pest::Atomicity::Atomic,
(|state| { self::r#llt(state) }) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#bytes(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#bytes,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat((|state| { self::r#digit(state) }) as super::Step)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#ordering(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match match state.match_string("unordered") {
Err(state) => state.match_string("monotonic"),
matched => matched,
} {
Err(state) => state.match_string("acquire"),
matched => matched,
} {
Err(state) => state.match_string("release"),
matched => matched,
} {
Err(state) => state.match_string("acq_rel"),
matched => matched,
} {
Err(state) => state.match_string("seq_cst"),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#address(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match match match match match match match match state
.sequence(
(|state| {
match state.match_string("%ir.") {
Ok(state) => {
match self::r#string(state) {
Err(state) => {
state
.sequence(
(|state| {
match self::r#name_char(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#name_char(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#name_char(state),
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
}
}
failed => failed,
}
}) as super::Step,
)
{
Err(state) => self::r#stack(state),
matched => matched,
} {
Err(state) => self::r#fixed_stack(state),
matched => matched,
} {
Err(state) => self::r#global(state),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match state.match_string("`") {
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
(|state| { state.match_string("`") }) as super::Step,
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
(|state| { state.match_string("`") }) as super::Step,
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
} {
Ok(state) => state.match_string("`"),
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
match match state.match_string("call-entry") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
match self::r#global(state) {
Err(state) => {
state
.sequence(
(|state| {
match state.match_string("&") {
Ok(state) => {
match self::r#string(state) {
Err(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#name_char(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#name_char(state),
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
match match state.match_string("custom") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#string(state),
failed => failed,
}
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => state.match_string("stack"),
matched => matched,
} {
Err(state) => state.match_string("got"),
matched => matched,
} {
Err(state) => state.match_string("jump-table"),
matched => matched,
} {
Err(state) => state.match_string("constant-pool"),
matched => matched,
} {
Err(state) => state.match_string("unknown-address"),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#detail(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match state
.sequence(
(|state| {
match match match state.match_string("align") {
Err(state) => state.match_string("basealign"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#alignment(state),
failed => failed,
}
}) as super::Step,
)
{
Err(state) => {
state
.sequence(
(|state| {
match match match state.match_string("addrspace") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#digit(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#digit(state),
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
.restore_on_err(
(|state| {
state
.sequence(
(|state| {
match match match match match match state
.match_string("!tbaa")
{
Err(state) => state.match_string("!alias.scope"),
matched => matched,
} {
Err(state) => state.match_string("!noalias.addrspace"),
matched => matched,
} {
Err(state) => state.match_string("!noalias"),
matched => matched,
} {
Err(state) => state.match_string("!range"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#node(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#alignment(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#alignment,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat((|state| { self::r#digit(state) }) as super::Step)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#loose_access(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#loose_access,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| { self::r#group(state) }) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#registers(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match match match state.match_string("(") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match self::r#physical(state) {
Ok(state) => self::r#sp(state),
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
.sequence(
(|state| {
state
.optional(
(|state| {
match state
.sequence(
(|state| {
match match state.match_string(",") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match self::r#physical(state) {
Ok(state) => self::r#sp(state),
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
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => {
state
.optional(
(|state| {
state
.sequence(
(|state| {
match self::r#physical(state) {
Ok(state) => self::r#sp(state),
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
Ok(state) => state.match_string(")"),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#words(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match match match state.match_string("(") {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#word(state),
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
match self::r#comma(state) {
Ok(state) => self::r#word(state),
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
match self::r#comma(state) {
Ok(state) => self::r#word(state),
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
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#global(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match state.match_string("@") {
Ok(state) => {
match self::r#string(state) {
Err(state) => {
state
.sequence(
(|state| {
match self::r#name_char(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#name_char(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#name_char(state),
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
}
}
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#ir_block(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
(|state| {
state
.rule(
Rule::r#ir_block,
(|state| {
state
.sequence(
(|state| {
match state.match_string("%ir-block.") {
Ok(state) => {
match self::r#string(state) {
Err(state) => {
state
.sequence(
(|state| {
match self::r#name_char(state) {
Ok(state) => {
state
.repeat(
(|state| { self::r#name_char(state) }) as super::Step,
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
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#mc_symbol(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match state.match_string("<mcsymbol ") {
Ok(state) => {
match self::r#string(state) {
Err(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#name_char(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#name_char(state),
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
matched => matched,
}
}
failed => failed,
} {
Ok(state) => state.match_string(">"),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#node(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match state.match_string("!") {
Ok(state) => {
match state
.sequence(
(|state| {
match match self::r#sp(state) {
Ok(state) => self::r#digit(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#digit(state),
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
{
Err(state) => {
state
.restore_on_err(
(|state| {
state
.sequence(
(|state| {
match match match state.match_string("DIExpression") {
Err(state) => state.match_string("DILocation"),
matched => matched,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#group(state),
failed => failed,
}
}) as super::Step,
)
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
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#offset(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match match self::r#sp(state) {
Ok(state) => {
match state.match_string("+") {
Err(state) => state.match_string("-"),
matched => matched,
}
}
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
} {
Ok(state) => self::r#displacement(state),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#group(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match state.match_string("(") {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match match match match self::r#string(state) {
Err(state) => {
state
.restore_on_err(
(|state| {
state
.stack_push(
(|state| state.match_string("(")) as super::Step,
)
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.restore_on_err(
(|state| {
state
.sequence(
(|state| {
match state.match_string(")") {
Ok(state) => self::r#DROP(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match state
.lookahead(
false,
(|state| {
match state.match_string(")") {
Err(state) => state.match_string("\""),
matched => matched,
}
}) as super::Step,
)
{
Ok(state) => self::r#ANY(state),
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
match match match self::r#string(state) {
Err(state) => {
state
.restore_on_err(
(|state| {
state
.stack_push(
(|state| state.match_string("(")) as super::Step,
)
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.restore_on_err(
(|state| {
state
.sequence(
(|state| {
match state.match_string(")") {
Ok(state) => self::r#DROP(state),
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match state
.lookahead(
false,
(|state| {
match state.match_string(")") {
Err(state) => state.match_string("\""),
matched => matched,
}
}) as super::Step,
)
{
Ok(state) => self::r#ANY(state),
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
}
failed => failed,
} {
Ok(state) => state.match_string(")"),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#string(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match state.match_string("\"") {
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
(|state| { state.match_string("\"") }) as super::Step,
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
(|state| { state.match_string("\"") }) as super::Step,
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
} {
Ok(state) => state.match_string("\""),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#number(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#number,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat((|state| { self::r#digit(state) }) as super::Step)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#small(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#small,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| { self::r#integer(state) }) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#displacement(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#displacement,
(|state| {
state
.atomic(
::pest::Atomicity::Atomic,
(|state| {
state
.sequence(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat((|state| { self::r#digit(state) }) as super::Step)
}
failed => failed,
}
}) as super::Step,
)
}) as super::Step,
)
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#integer(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match state
.optional(
(|state| { state.match_string("-") }) as super::Step,
)
{
Ok(state) => self::r#digit(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#digit(state),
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
pub fn r#unsigned(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state
.sequence(
(|state| {
match match state.match_insensitive("0x") {
Ok(state) => self::r#ASCII_HEX_DIGIT(state),
failed => failed,
} {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#ASCII_HEX_DIGIT(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#ASCII_HEX_DIGIT(state),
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
{
Err(state) => {
state
.sequence(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.sequence(
(|state| {
state
.optional(
(|state| {
match self::r#digit(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#digit(state),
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
}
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
match match self::r#letter(state) {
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
match self::r#name_char(state) {
Ok(state) => {
state
.repeat(
(|state| {
state
.sequence(
(|state| {
match super::hidden::skip(state) {
Ok(state) => self::r#name_char(state),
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
pub fn r#name_char(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match self::r#reg_char(state) {
Err(state) => state.match_string("."),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#reg_char(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match match match state.match_range('a'..'z') {
Err(state) => self::r#digit(state),
matched => matched,
} {
Err(state) => state.match_string("_"),
matched => matched,
} {
Err(state) => state.match_range('A'..'Z'),
matched => matched,
} {
Err(state) => state.match_string("-"),
matched => matched,
} {
Err(state) => state.match_string("$"),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#letter(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match state.match_range('a'..'z') {
Err(state) => state.match_range('A'..'Z'),
matched => matched,
}
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#digit(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.match_range('0'..'9')
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#open(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match self::r#sp(state) {
Ok(state) => state.match_string("("),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#close(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match self::r#sp(state) {
Ok(state) => state.match_string(")"),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#comma(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(
(|state| {
match match self::r#sp(state) {
Ok(state) => state.match_string(","),
failed => failed,
} {
Ok(state) => self::r#sp(state),
failed => failed,
}
}) as super::Step,
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#stop(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
match match match state.match_string("::") {
Err(state) => state.match_string(";"),
matched => matched,
} {
Err(state) => state.match_string("{"),
matched => matched,
} {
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
#[allow(non_snake_case, unused_variables)]
pub fn r#sp(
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
match match match state.match_string(" ") {
Err(state) => state.match_string("\t"),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match state.match_string("/*") {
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
(|state| { state.match_string("*/") }) as super::Step,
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
(|state| { state.match_string("*/") }) as super::Step,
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
} {
Ok(state) => {
match state.match_string("*/") {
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
match match state.match_string(" ") {
Err(state) => state.match_string("\t"),
matched => matched,
} {
Err(state) => {
state
.sequence(
(|state| {
match match state.match_string("/*") {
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
(|state| { state.match_string("*/") }) as super::Step,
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
(|state| { state.match_string("*/") }) as super::Step,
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
} {
Ok(state) => {
match state.match_string("*/") {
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
pub fn DROP(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.stack_drop()
}
#[inline]
#[allow(dead_code, non_snake_case, unused_variables)]
pub fn ASCII_HEX_DIGIT(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
match match state.match_range('0'..'9') {
Err(state) => state.match_range('a'..'f'),
matched => matched,
} {
Err(state) => state.match_range('A'..'F'),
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
Rule::r#label => rules::r#label(state),
Rule::r#successors => rules::r#successors(state),
Rule::r#live_ins => rules::r#live_ins(state),
Rule::r#instruction => rules::r#instruction(state),
Rule::r#leading_operand => rules::r#leading_operand(state),
Rule::r#attributes => rules::r#attributes(state),
Rule::r#attribute => rules::r#attribute(state),
Rule::r#landing_pad => rules::r#landing_pad(state),
Rule::r#asm_label => rules::r#asm_label(state),
Rule::r#address_taken => rules::r#address_taken(state),
Rule::r#frame_size => rules::r#frame_size(state),
Rule::r#other_attribute => rules::r#other_attribute(state),
Rule::r#successor => rules::r#successor(state),
Rule::r#live_in => rules::r#live_in(state),
Rule::r#opcode => rules::r#opcode(state),
Rule::r#inst_flag => rules::r#inst_flag(state),
Rule::r#note => rules::r#note(state),
Rule::r#location => rules::r#location(state),
Rule::r#debug_number => rules::r#debug_number(state),
Rule::r#operand => rules::r#operand(state),
Rule::r#register => rules::r#register(state),
Rule::r#reg_flags => rules::r#reg_flags(state),
Rule::r#reg_flag => rules::r#reg_flag(state),
Rule::r#physical => rules::r#physical(state),
Rule::r#no_register => rules::r#no_register(state),
Rule::r#virtual_reg => rules::r#virtual_reg(state),
Rule::r#reserved_prefix => rules::r#reserved_prefix(state),
Rule::r#part => rules::r#part(state),
Rule::r#class => rules::r#class(state),
Rule::r#tie => rules::r#tie(state),
Rule::r#low_level_type => rules::r#low_level_type(state),
Rule::r#llt => rules::r#llt(state),
Rule::r#scalar => rules::r#scalar(state),
Rule::r#immediate => rules::r#immediate(state),
Rule::r#block => rules::r#block(state),
Rule::r#stack => rules::r#stack(state),
Rule::r#fixed_stack => rules::r#fixed_stack(state),
Rule::r#constant => rules::r#constant(state),
Rule::r#jump_table => rules::r#jump_table(state),
Rule::r#sub_reg_index => rules::r#sub_reg_index(state),
Rule::r#symbol => rules::r#symbol(state),
Rule::r#label_symbol => rules::r#label_symbol(state),
Rule::r#metadata => rules::r#metadata(state),
Rule::r#mnemonic => rules::r#mnemonic(state),
Rule::r#custom_mask => rules::r#custom_mask(state),
Rule::r#mask => rules::r#mask(state),
Rule::r#other => rules::r#other(state),
Rule::r#frame_directive => rules::r#frame_directive(state),
Rule::r#loose => rules::r#loose(state),
Rule::r#access => rules::r#access(state),
Rule::r#loads => rules::r#loads(state),
Rule::r#stores => rules::r#stores(state),
Rule::r#bits => rules::r#bits(state),
Rule::r#bytes => rules::r#bytes(state),
Rule::r#ordering => rules::r#ordering(state),
Rule::r#address => rules::r#address(state),
Rule::r#detail => rules::r#detail(state),
Rule::r#alignment => rules::r#alignment(state),
Rule::r#loose_access => rules::r#loose_access(state),
Rule::r#registers => rules::r#registers(state),
Rule::r#words => rules::r#words(state),
Rule::r#global => rules::r#global(state),
Rule::r#ir_block => rules::r#ir_block(state),
Rule::r#mc_symbol => rules::r#mc_symbol(state),
Rule::r#node => rules::r#node(state),
Rule::r#offset => rules::r#offset(state),
Rule::r#group => rules::r#group(state),
Rule::r#string => rules::r#string(state),
Rule::r#number => rules::r#number(state),
Rule::r#small => rules::r#small(state),
Rule::r#displacement => rules::r#displacement(state),
Rule::r#integer => rules::r#integer(state),
Rule::r#unsigned => rules::r#unsigned(state),
Rule::r#word => rules::r#word(state),
Rule::r#name_char => rules::r#name_char(state),
Rule::r#reg_char => rules::r#reg_char(state),
Rule::r#letter => rules::r#letter(state),
Rule::r#digit => rules::r#digit(state),
Rule::r#open => rules::r#open(state),
Rule::r#close => rules::r#close(state),
Rule::r#comma => rules::r#comma(state),
Rule::r#stop => rules::r#stop(state),
Rule::r#sp => rules::r#sp(state),
}
},
)
}
}
