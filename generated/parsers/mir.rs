// @generated from grammar/mir.pest by tools/parsers. Do not edit.
// grammar checksum: 0ea3a16e9ca49e6c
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
r#target_flags,
r#target_flag,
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
r#cfi_label,
r#asm_flags,
r#asm_flag,
r#asm_group,
r#asm_kind,
r#asm_constraint,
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
Rule::r#target_flags,
Rule::r#target_flag,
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
Rule::r#cfi_label,
Rule::r#asm_flags,
Rule::r#asm_flag,
Rule::r#asm_group,
Rule::r#asm_kind,
Rule::r#asm_constraint,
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
|state| {
state
.rule(
Rule::r#label,
|state| {
state
.sequence(|state| {
state
.match_string("bb.")
.and_then(|state| { self::r#number(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(".")
.and_then(|state| {
state.repeat(|state| { self::r#name_char(state) })
})
})
})
})
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state.optional(|state| { self::r#attributes(state) })
})
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { state.match_string(":") })
})
},
)
},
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
|state| {
state
.rule(
Rule::r#successors,
|state| {
state
.sequence(|state| {
state
.match_string("successors")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { state.match_string(":") })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#successor(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#comma(state)
.and_then(|state| { self::r#successor(state) })
})
})
})
})
})
})
})
},
)
},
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
|state| {
state
.rule(
Rule::r#live_ins,
|state| {
state
.sequence(|state| {
state
.match_string("liveins")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { state.match_string(":") })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#live_in(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#comma(state)
.and_then(|state| { self::r#live_in(state) })
})
})
})
})
})
})
})
},
)
},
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
|state| {
state
.rule(
Rule::r#instruction,
|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#register(state)
.and_then(|state| {
state
.match_string(" = ")
.or_else(|state| {
state
.sequence(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#comma(state)
.and_then(|state| { self::r#register(state) })
})
})
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { self::r#sp(state) })
})
})
})
.and_then(|state| { state.match_string("=") })
})
})
})
.and_then(|state| { self::r#sp(state) })
})
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#inst_flag(state)
.and_then(|state| { self::r#sp(state) })
})
})
})
.and_then(|state| { self::r#opcode(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#register(state)
.or_else(|state| { self::r#immediate(state) })
.and_then(|state| {
state
.match_string(", ")
.or_else(|state| {
state.lookahead(false, |state| { self::r#ANY(state) })
})
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| {
state.lookahead(false, |state| { self::r#stop(state) })
})
.and_then(|state| {
state
.restore_on_err(|state| self::r#note(state))
.or_else(|state| {
state
.restore_on_err(|state| {
state
.sequence(|state| {
self::r#operand(state)
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.lookahead(
true,
|state| {
state
.match_string(",")
.or_else(|state| { self::r#stop(state) })
},
)
})
})
})
})
.or_else(|state| {
state.restore_on_err(|state| self::r#loose(state))
})
})
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| {
state.repeat(|state| { state.match_string(" ") })
})
})
})
})
})
})
})
})
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("::")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
state
.restore_on_err(|state| self::r#access(state))
.or_else(|state| {
state.restore_on_err(|state| self::r#loose_access(state))
})
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { self::r#sp(state) })
})
.or_else(|state| {
state.lookahead(true, |state| { self::r#stop(state) })
})
})
})
})
})
})
})
})
})
},
)
},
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
|state| {
state
.rule(
Rule::r#leading_operand,
|state| { self::r#operand(state) },
)
},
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
.sequence(|state| {
state
.match_string("(")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#attribute(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
})
})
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
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#attribute(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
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
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#attribute(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(")") })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#attribute(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
self::r#landing_pad(state)
.or_else(|state| { self::r#asm_label(state) })
.or_else(|state| { self::r#address_taken(state) })
.or_else(|state| { self::r#frame_size(state) })
.or_else(|state| { self::r#other_attribute(state) })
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
|state| {
state
.rule(
Rule::r#landing_pad,
|state| { state.match_string("landing-pad") },
)
},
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
|state| {
state
.rule(
Rule::r#asm_label,
|state| {
state.match_string("inlineasm-br-indirect-target")
},
)
},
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
|state| {
state
.rule(
Rule::r#address_taken,
|state| {
state
.sequence(|state| {
state
.match_string("ir-block-address-taken")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#ir_block(state) })
})
},
)
},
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
|state| {
state
.rule(
Rule::r#frame_size,
|state| {
state
.sequence(|state| {
state
.match_string("call-frame-size")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#number(state) })
})
},
)
},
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
self::r#ir_block(state)
.or_else(|state| {
state
.sequence(|state| {
self::r#word(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#name_char(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#name_char(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#name_char(state) })
})
})
})
})
})
})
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
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#name_char(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#name_char(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#name_char(state) })
})
})
})
})
})
})
})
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
pub fn r#successor(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#block(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string("(") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#unsigned(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(")") })
})
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#live_in(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#physical(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(":") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#unsigned(state) })
})
})
})
})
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
self::r#letter(state)
.or_else(|state| { self::r#digit(state) })
.or_else(|state| { state.match_string("_") })
.and_then(|state| {
state.repeat(|state| { self::r#name_char(state) })
})
})
},
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.lookahead(true, |state| { state.match_range('a'..'z') })
.and_then(|state| {
state
.match_string("frame-setup")
.or_else(|state| { state.match_string("frame-destroy") })
.or_else(|state| { state.match_string("nnan") })
.or_else(|state| { state.match_string("ninf") })
.or_else(|state| { state.match_string("nsz") })
.or_else(|state| { state.match_string("arcp") })
.or_else(|state| { state.match_string("contract") })
.or_else(|state| { state.match_string("afn") })
.or_else(|state| { state.match_string("reassoc") })
.or_else(|state| { state.match_string("nuw") })
.or_else(|state| { state.match_string("nsw") })
.or_else(|state| { state.match_string("nusw") })
.or_else(|state| { state.match_string("exact") })
.or_else(|state| { state.match_string("nneg") })
.or_else(|state| { state.match_string("disjoint") })
.or_else(|state| { state.match_string("samesign") })
.or_else(|state| { state.match_string("inbounds") })
.or_else(|state| { state.match_string("nofpexcept") })
.or_else(|state| { state.match_string("unpredictable") })
.or_else(|state| { state.match_string("noconvergent") })
.or_else(|state| { state.match_string("lr-split") })
})
.and_then(|state| {
state.lookahead(false, |state| { self::r#name_char(state) })
})
})
},
)
},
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
.sequence(|state| {
state
.lookahead(
true,
|state| {
state
.match_string("d")
.or_else(|state| { state.match_string("p") })
.or_else(|state| { state.match_string("h") })
.or_else(|state| { state.match_string("c") })
.or_else(|state| { state.match_string("m") })
},
)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.restore_on_err(|state| self::r#location(state))
.or_else(|state| { self::r#debug_number(state) })
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("pre-instr-symbol")
.or_else(|state| {
state.match_string("post-instr-symbol")
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#mc_symbol(state) })
})
})
.or_else(|state| {
state
.restore_on_err(|state| {
state
.sequence(|state| {
state
.match_string("heap-alloc-marker")
.or_else(|state| { state.match_string("pcsections") })
.or_else(|state| { state.match_string("mmra") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#node(state) })
})
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("cfi-type")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#digit(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#digit(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#digit(state) })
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
.match_string("deactivation-symbol")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#global(state) })
})
})
})
})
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.match_string("debug-location")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#node(state) })
})
},
)
},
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
|state| {
state
.rule(
Rule::r#debug_number,
|state| {
state
.sequence(|state| {
state
.match_string("debug-instr-number")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#number(state) })
})
},
)
},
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
self::r#register(state)
.or_else(|state| { self::r#immediate(state) })
.or_else(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("target-flags")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#target_flags(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#block(state)
.or_else(|state| { self::r#stack(state) })
.or_else(|state| { self::r#fixed_stack(state) })
.or_else(|state| { self::r#constant(state) })
.or_else(|state| { self::r#jump_table(state) })
.or_else(|state| { self::r#sub_reg_index(state) })
.or_else(|state| { self::r#symbol(state) })
.or_else(|state| { self::r#label_symbol(state) })
.or_else(|state| {
state.restore_on_err(|state| self::r#metadata(state))
})
.or_else(|state| { self::r#mnemonic(state) })
.or_else(|state| { self::r#custom_mask(state) })
.or_else(|state| { self::r#other(state) })
.or_else(|state| { self::r#asm_flags(state) })
.or_else(|state| { self::r#asm_group(state) })
.or_else(|state| { self::r#mask(state) })
.or_else(|state| { self::r#register(state) })
.or_else(|state| { self::r#immediate(state) })
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#target_flags(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#open(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#target_flag(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#comma(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#target_flag(state) })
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
self::r#comma(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#target_flag(state) })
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
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#target_flag(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
self::r#word(state)
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("<unknown")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.lookahead(false, |state| { state.match_string(">") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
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
.lookahead(false, |state| { state.match_string(">") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(">") })
})
})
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
|state| {
state
.rule(
Rule::r#register,
|state| {
state
.sequence(|state| {
state
.optional(|state| { self::r#reg_flags(state) })
.and_then(|state| {
self::r#physical(state)
.or_else(|state| { self::r#virtual_reg(state) })
.or_else(|state| { self::r#no_register(state) })
})
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.lookahead(
false,
|state| {
state
.match_string(",")
.or_else(|state| { state.match_string(" =") })
.or_else(|state| {
state.lookahead(false, |state| { self::r#ANY(state) })
})
},
)
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { state.match_string(".") })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#part(state) })
})
})
})
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { state.match_string(":") })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#class(state) })
})
})
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { state.match_string("(") })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
self::r#tie(state)
.or_else(|state| { self::r#low_level_type(state) })
})
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { state.match_string(")") })
})
})
})
})
})
})
})
},
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.sequence(|state| {
state
.lookahead(true, |state| { state.match_range('d'..'u') })
.and_then(|state| { self::r#reg_flag(state) })
.and_then(|state| {
state.lookahead(false, |state| { self::r#name_char(state) })
})
.and_then(|state| { self::r#sp(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
state
.lookahead(true, |state| { state.match_range('d'..'u') })
.and_then(|state| { self::r#reg_flag(state) })
.and_then(|state| {
state.lookahead(false, |state| { self::r#name_char(state) })
})
.and_then(|state| { self::r#sp(state) })
})
})
})
})
},
)
},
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
state
.match_string("implicit-def")
.or_else(|state| { state.match_string("implicit") })
.or_else(|state| { state.match_string("renamable") })
.or_else(|state| { state.match_string("killed") })
.or_else(|state| { state.match_string("dead") })
.or_else(|state| { state.match_string("undef") })
.or_else(|state| { state.match_string("def") })
.or_else(|state| { state.match_string("internal") })
.or_else(|state| { state.match_string("early-clobber") })
.or_else(|state| { state.match_string("debug-use") })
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.match_string("$")
.and_then(|state| { self::r#reg_char(state) })
.and_then(|state| {
state.repeat(|state| { self::r#reg_char(state) })
})
})
},
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.match_string("_")
.and_then(|state| {
state.lookahead(false, |state| { self::r#name_char(state) })
})
})
},
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.match_string("%")
.and_then(|state| {
state
.sequence(|state| {
self::r#digit(state)
.and_then(|state| {
state.repeat(|state| { self::r#digit(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.lookahead(
false,
|state| { self::r#reserved_prefix(state) },
)
.and_then(|state| { self::r#reg_char(state) })
.and_then(|state| {
state.repeat(|state| { self::r#reg_char(state) })
})
})
})
})
})
},
)
},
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
state
.match_string("bb.")
.or_else(|state| { state.match_string("subreg.") })
.or_else(|state| { state.match_string("ir.") })
.or_else(|state| { state.match_string("ir-block.") })
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("stack.")
.or_else(|state| { state.match_string("fixed-stack.") })
.or_else(|state| { state.match_string("const.") })
.or_else(|state| { state.match_string("jump-table.") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#digit(state) })
})
})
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| { self::r#word(state) },
)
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
.atomic(
::pest::Atomicity::Atomic,
|state| { self::r#word(state) },
)
},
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
|state| {
state
.rule(
Rule::r#tie,
|state| {
state
.sequence(|state| {
state
.match_string("tied-def")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#number(state) })
})
},
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| { self::r#llt(state) },
)
},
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
self::r#scalar(state)
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("<")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("vscale")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string("x") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
self::r#digit(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#digit(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#digit(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string("x") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#scalar(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(">") })
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#scalar(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
state
.match_string("s")
.or_else(|state| { state.match_string("p") })
.or_else(|state| { state.match_string("i") })
.or_else(|state| { state.match_string("f") })
.or_else(|state| { state.match_string("bf") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#digit(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#digit(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#digit(state) })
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
pub fn r#immediate(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#immediate,
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| { self::r#integer(state) },
)
},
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
|state| {
state
.rule(
Rule::r#block,
|state| {
state
.sequence(|state| {
state
.match_string("%bb.")
.and_then(|state| { self::r#number(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(".")
.and_then(|state| {
state.repeat(|state| { self::r#name_char(state) })
})
})
})
})
})
},
)
},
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
|state| {
state
.rule(
Rule::r#stack,
|state| {
state
.sequence(|state| {
state
.match_string("%stack.")
.and_then(|state| { self::r#number(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(".")
.and_then(|state| {
state.repeat(|state| { self::r#name_char(state) })
})
})
})
})
})
},
)
},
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
|state| {
state
.rule(
Rule::r#fixed_stack,
|state| {
state
.sequence(|state| {
state
.match_string("%fixed-stack.")
.and_then(|state| { self::r#number(state) })
})
},
)
},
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
|state| {
state
.rule(
Rule::r#constant,
|state| {
state
.sequence(|state| {
state
.match_string("%const.")
.and_then(|state| { self::r#number(state) })
.and_then(|state| {
state.optional(|state| { self::r#offset(state) })
})
})
},
)
},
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
|state| {
state
.rule(
Rule::r#jump_table,
|state| {
state
.sequence(|state| {
state
.match_string("%jump-table.")
.and_then(|state| { self::r#number(state) })
})
},
)
},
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
|state| {
state
.rule(
Rule::r#sub_reg_index,
|state| {
state
.sequence(|state| {
state
.match_string("%subreg.")
.and_then(|state| { self::r#part(state) })
})
},
)
},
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
|state| {
state
.rule(
Rule::r#symbol,
|state| {
state
.sequence(|state| {
state
.match_string("&")
.and_then(|state| {
self::r#string(state)
.or_else(|state| {
state.repeat(|state| { self::r#name_char(state) })
})
})
.and_then(|state| {
state.optional(|state| { self::r#offset(state) })
})
})
},
)
},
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
|state| {
state
.rule(
Rule::r#label_symbol,
|state| {
state
.sequence(|state| {
self::r#mc_symbol(state)
.and_then(|state| {
state.optional(|state| { self::r#offset(state) })
})
})
},
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| { self::r#node(state) },
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.match_string(".")
.and_then(|state| { self::r#name_char(state) })
.and_then(|state| {
state.repeat(|state| { self::r#name_char(state) })
})
})
},
)
},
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
|state| {
state
.rule(
Rule::r#custom_mask,
|state| {
state
.sequence(|state| {
state
.match_string("CustomRegMask")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#registers(state) })
})
},
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.lookahead(
false,
|state| {
state
.sequence(|state| {
self::r#reg_flag(state)
.and_then(|state| {
state.lookahead(false, |state| { self::r#name_char(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("_")
.and_then(|state| {
state.lookahead(false, |state| { self::r#name_char(state) })
})
})
})
},
)
.and_then(|state| { self::r#word(state) })
})
},
)
},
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
|state| {
state
.rule(
Rule::r#other,
|state| {
state
.sequence(|state| {
self::r#global(state)
.and_then(|state| {
state.optional(|state| { self::r#offset(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("blockaddress")
.and_then(|state| { self::r#open(state) })
.and_then(|state| { self::r#global(state) })
.and_then(|state| { self::r#comma(state) })
.and_then(|state| { self::r#ir_block(state) })
.and_then(|state| { self::r#close(state) })
.and_then(|state| {
state.optional(|state| { self::r#offset(state) })
})
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("intrinsic")
.and_then(|state| { self::r#open(state) })
.and_then(|state| { self::r#global(state) })
.and_then(|state| { self::r#close(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("target-index")
.and_then(|state| { self::r#open(state) })
.and_then(|state| { self::r#word(state) })
.and_then(|state| { self::r#close(state) })
.and_then(|state| {
state.optional(|state| { self::r#offset(state) })
})
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("intpred")
.or_else(|state| { state.match_string("floatpred") })
.and_then(|state| { self::r#open(state) })
.and_then(|state| { self::r#word(state) })
.and_then(|state| { self::r#close(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("shufflemask")
.and_then(|state| { self::r#open(state) })
.and_then(|state| {
state
.match_string("undef")
.or_else(|state| { self::r#integer(state) })
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#comma(state)
.and_then(|state| {
state
.match_string("undef")
.or_else(|state| { self::r#integer(state) })
})
})
})
})
.and_then(|state| { self::r#close(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("dbg-instr-ref")
.and_then(|state| { self::r#open(state) })
.and_then(|state| {
state
.sequence(|state| {
self::r#digit(state)
.and_then(|state| {
state.repeat(|state| { self::r#digit(state) })
})
})
})
.and_then(|state| { self::r#comma(state) })
.and_then(|state| {
state
.sequence(|state| {
self::r#digit(state)
.and_then(|state| {
state.repeat(|state| { self::r#digit(state) })
})
})
})
.and_then(|state| { self::r#close(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("lanemask")
.and_then(|state| { self::r#open(state) })
.and_then(|state| { self::r#unsigned(state) })
.and_then(|state| { self::r#close(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("liveout")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#registers(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#scalar(state)
.and_then(|state| {
state.lookahead(false, |state| { self::r#name_char(state) })
})
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
self::r#integer(state)
.or_else(|state| { state.match_string("true") })
.or_else(|state| { state.match_string("false") })
})
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("half")
.or_else(|state| { state.match_string("bfloat") })
.or_else(|state| { state.match_string("float") })
.or_else(|state| { state.match_string("double") })
.or_else(|state| { state.match_string("x86_fp80") })
.or_else(|state| { state.match_string("fp128") })
.or_else(|state| { state.match_string("ppc_fp128") })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.match_string("-")
.or_else(|state| { self::r#digit(state) })
})
.and_then(|state| {
state
.repeat(|state| {
self::r#name_char(state)
.or_else(|state| { state.match_string("+") })
})
})
})
})
.or_else(|state| { self::r#frame_directive(state) })
},
)
},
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
state
.sequence(|state| {
state
.match_string("def_cfa_offset")
.or_else(|state| {
state.match_string("adjust_cfa_offset")
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#cfi_label(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#small(state) })
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("def_cfa_register")
.or_else(|state| { state.match_string("same_value") })
.or_else(|state| { state.match_string("undefined") })
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("restore")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.lookahead(false, |state| { state.match_string("_") })
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#cfi_label(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#physical(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("offset")
.or_else(|state| { state.match_string("rel_offset") })
.or_else(|state| { state.match_string("def_cfa") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#cfi_label(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#physical(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#comma(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#small(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("llvm_def_aspace_cfa")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#cfi_label(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#physical(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#comma(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#small(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#comma(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#digit(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#digit(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#digit(state) })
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
.match_string("llvm_register_pair")
.or_else(|state| {
state.match_string("llvm_vector_register_mask")
})
.or_else(|state| {
state.match_string("llvm_vector_registers")
})
.or_else(|state| {
state.match_string("llvm_vector_offset")
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#cfi_label(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#physical(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
self::r#comma(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#physical(state)
.or_else(|state| { self::r#small(state) })
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#comma(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#physical(state)
.or_else(|state| { self::r#small(state) })
})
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
self::r#comma(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#physical(state)
.or_else(|state| { self::r#small(state) })
})
})
})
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
.match_string("register")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#cfi_label(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#physical(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#comma(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#physical(state) })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("escape")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#cfi_label(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#unsigned(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#comma(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#unsigned(state) })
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
self::r#comma(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#unsigned(state) })
})
})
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
.match_string("remember_state")
.or_else(|state| { state.match_string("restore_state") })
.or_else(|state| { state.match_string("window_save") })
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("negate_ra_sign_state")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state.optional(|state| { state.match_string("_with_pc") })
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#mc_symbol(state) })
})
})
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#cfi_label(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#mc_symbol(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#asm_flags(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
|state| {
state
.rule(
Rule::r#asm_flags,
|state| {
state
.sequence(|state| {
self::r#asm_flag(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { self::r#asm_flag(state) })
})
})
})
})
},
)
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#asm_flag(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#asm_flag,
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.match_string("sideeffect")
.or_else(|state| { state.match_string("mayload") })
.or_else(|state| { state.match_string("maystore") })
.or_else(|state| { state.match_string("isconvergent") })
.or_else(|state| { state.match_string("alignstack") })
.or_else(|state| { state.match_string("unwind") })
.or_else(|state| { state.match_string("attdialect") })
.or_else(|state| { state.match_string("inteldialect") })
.and_then(|state| {
state.lookahead(false, |state| { self::r#name_char(state) })
})
})
},
)
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#asm_group(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
|state| {
state
.rule(
Rule::r#asm_group,
|state| {
state
.sequence(|state| {
self::r#asm_kind(state)
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(":")
.and_then(|state| { self::r#asm_constraint(state) })
})
})
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| {
state
.sequence(|state| {
state
.match_string("tiedto:$")
.and_then(|state| { self::r#digit(state) })
.and_then(|state| {
state.repeat(|state| { self::r#digit(state) })
})
})
.or_else(|state| { state.match_string("foldable") })
})
})
})
})
})
},
)
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#asm_kind(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#asm_kind,
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
state
.match_string("regdef-ec")
.or_else(|state| { state.match_string("regdef") })
.or_else(|state| { state.match_string("reguse") })
.or_else(|state| { state.match_string("clobber") })
.or_else(|state| { state.match_string("imm") })
.or_else(|state| { state.match_string("mem") })
.or_else(|state| { state.match_string("func") })
.and_then(|state| {
state.lookahead(false, |state| { self::r#name_char(state) })
})
})
},
)
},
)
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#asm_constraint(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.rule(
Rule::r#asm_constraint,
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
self::r#name_char(state)
.and_then(|state| {
state.repeat(|state| { self::r#name_char(state) })
})
})
},
)
},
)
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
self::r#string(state)
.or_else(|state| {
state.restore_on_err(|state| self::r#group(state))
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("[")
.and_then(|state| {
let strings = ["]"];
state.skip_until(&strings)
})
.and_then(|state| { state.match_string("]") })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.lookahead(
false,
|state| {
state
.match_string(",")
.or_else(|state| { self::r#stop(state) })
.or_else(|state| { state.match_string("\"") })
.or_else(|state| { state.match_string("(") })
.or_else(|state| { state.match_string("[") })
},
)
.and_then(|state| { self::r#ANY(state) })
})
})
.and_then(|state| {
state
.repeat(|state| {
self::r#string(state)
.or_else(|state| {
state.restore_on_err(|state| self::r#group(state))
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("[")
.and_then(|state| {
let strings = ["]"];
state.skip_until(&strings)
})
.and_then(|state| { state.match_string("]") })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.lookahead(
false,
|state| {
state
.match_string(",")
.or_else(|state| { self::r#stop(state) })
.or_else(|state| { state.match_string("\"") })
.or_else(|state| { state.match_string("(") })
.or_else(|state| { state.match_string("[") })
},
)
.and_then(|state| { self::r#ANY(state) })
})
})
})
})
})
},
)
},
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
|state| {
state
.rule(
Rule::r#access,
|state| {
state
.sequence(|state| {
state
.match_string("(")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#string(state)
.or_else(|state| { state.match_string("volatile") })
.or_else(|state| { state.match_string("non-temporal") })
.or_else(|state| { state.match_string("dereferenceable") })
.or_else(|state| { state.match_string("invariant") })
.and_then(|state| { self::r#sp(state) })
})
})
})
.and_then(|state| {
state
.sequence(|state| {
self::r#loads(state)
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#stores(state)
.and_then(|state| { self::r#sp(state) })
})
})
})
})
.or_else(|state| {
state
.sequence(|state| {
self::r#stores(state)
.and_then(|state| { self::r#sp(state) })
})
})
})
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("syncscope")
.and_then(|state| { self::r#open(state) })
.and_then(|state| { self::r#string(state) })
.and_then(|state| { self::r#close(state) })
.and_then(|state| { self::r#sp(state) })
})
})
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
self::r#ordering(state)
.and_then(|state| { self::r#sp(state) })
})
})
})
.and_then(|state| {
state
.sequence(|state| {
state
.match_string("(")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#bits(state) })
.and_then(|state| { self::r#close(state) })
})
.or_else(|state| { self::r#bytes(state) })
.or_else(|state| { state.match_string("unknown-size") })
})
.and_then(|state| { self::r#sp(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string("from")
.or_else(|state| { state.match_string("into") })
.or_else(|state| { state.match_string("on") })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#address(state) })
.and_then(|state| {
state.optional(|state| { self::r#offset(state) })
})
.and_then(|state| { self::r#sp(state) })
})
})
})
.and_then(|state| {
state
.repeat(|state| {
state
.restore_on_err(|state| {
state
.sequence(|state| {
state
.match_string(",")
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { self::r#detail(state) })
.and_then(|state| { self::r#sp(state) })
})
})
})
})
.and_then(|state| { state.match_string(")") })
})
},
)
},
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
|state| {
state
.rule(Rule::r#loads, |state| { state.match_string("load") })
},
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
|state| {
state
.rule(
Rule::r#stores,
|state| { state.match_string("store") },
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| { self::r#llt(state) },
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
self::r#digit(state)
.and_then(|state| {
state.repeat(|state| { self::r#digit(state) })
})
})
},
)
},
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
state
.match_string("unordered")
.or_else(|state| { state.match_string("monotonic") })
.or_else(|state| { state.match_string("acquire") })
.or_else(|state| { state.match_string("release") })
.or_else(|state| { state.match_string("acq_rel") })
.or_else(|state| { state.match_string("seq_cst") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#address(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
state
.match_string("%ir.")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#string(state)
.or_else(|state| {
state
.sequence(|state| {
self::r#name_char(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#name_char(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#name_char(state) })
})
})
})
})
})
})
})
})
})
})
.or_else(|state| { self::r#stack(state) })
.or_else(|state| { self::r#fixed_stack(state) })
.or_else(|state| { self::r#global(state) })
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("`")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.lookahead(false, |state| { state.match_string("`") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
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
.lookahead(false, |state| { state.match_string("`") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string("`") })
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("call-entry")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#global(state)
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("&")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#string(state)
.or_else(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#name_char(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#name_char(state) })
})
})
})
})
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
.match_string("custom")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#string(state) })
})
})
.or_else(|state| { state.match_string("stack") })
.or_else(|state| { state.match_string("got") })
.or_else(|state| { state.match_string("jump-table") })
.or_else(|state| { state.match_string("constant-pool") })
.or_else(|state| { state.match_string("unknown-address") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#detail(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
state
.match_string("align")
.or_else(|state| { state.match_string("basealign") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#alignment(state) })
})
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("addrspace")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#digit(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#digit(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#digit(state) })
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
.restore_on_err(|state| {
state
.sequence(|state| {
state
.match_string("!tbaa")
.or_else(|state| { state.match_string("!alias.scope") })
.or_else(|state| {
state.match_string("!noalias.addrspace")
})
.or_else(|state| { state.match_string("!noalias") })
.or_else(|state| { state.match_string("!range") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#node(state) })
})
})
})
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
self::r#digit(state)
.and_then(|state| {
state.repeat(|state| { self::r#digit(state) })
})
})
},
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| { self::r#group(state) },
)
},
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
.sequence(|state| {
state
.match_string("(")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#physical(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
})
})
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
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#physical(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
})
})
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
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
self::r#physical(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
})
})
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(")") })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#global(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
state
.match_string("@")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#string(state)
.or_else(|state| {
state
.sequence(|state| {
self::r#name_char(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#name_char(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#name_char(state) })
})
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
pub fn r#ir_block(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.atomic(
::pest::Atomicity::CompoundAtomic,
|state| {
state
.rule(
Rule::r#ir_block,
|state| {
state
.sequence(|state| {
state
.match_string("%ir-block.")
.and_then(|state| {
self::r#string(state)
.or_else(|state| {
state
.sequence(|state| {
self::r#name_char(state)
.and_then(|state| {
state.repeat(|state| { self::r#name_char(state) })
})
})
})
})
})
},
)
},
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
.sequence(|state| {
state
.match_string("<mcsymbol ")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
self::r#string(state)
.or_else(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#name_char(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#name_char(state) })
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(">") })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#node(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
state
.match_string("!")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#digit(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#digit(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#digit(state) })
})
})
})
})
})
})
})
.or_else(|state| {
state
.restore_on_err(|state| {
state
.sequence(|state| {
state
.match_string("DIExpression")
.or_else(|state| { state.match_string("DILocation") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#group(state) })
})
})
})
})
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#offset(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.match_string("+")
.or_else(|state| { state.match_string("-") })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#displacement(state) })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#group(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
state
.match_string("(")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#string(state)
.or_else(|state| {
state
.restore_on_err(|state| {
state.stack_push(|state| state.match_string("("))
})
})
.or_else(|state| {
state
.restore_on_err(|state| {
state
.sequence(|state| {
state
.match_string(")")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#DROP(state) })
})
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.lookahead(
false,
|state| {
state
.match_string(")")
.or_else(|state| { state.match_string("\"") })
},
)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
})
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
self::r#string(state)
.or_else(|state| {
state
.restore_on_err(|state| {
state.stack_push(|state| state.match_string("("))
})
})
.or_else(|state| {
state
.restore_on_err(|state| {
state
.sequence(|state| {
state
.match_string(")")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#DROP(state) })
})
})
})
.or_else(|state| {
state
.sequence(|state| {
state
.lookahead(
false,
|state| {
state
.match_string(")")
.or_else(|state| { state.match_string("\"") })
},
)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
})
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(")") })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#string(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
state
.match_string("\"")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.lookahead(false, |state| { state.match_string("\"") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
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
.lookahead(false, |state| { state.match_string("\"") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string("\"") })
})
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
self::r#digit(state)
.and_then(|state| {
state.repeat(|state| { self::r#digit(state) })
})
})
},
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| { self::r#integer(state) },
)
},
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
|state| {
state
.atomic(
::pest::Atomicity::Atomic,
|state| {
state
.sequence(|state| {
self::r#digit(state)
.and_then(|state| {
state.repeat(|state| { self::r#digit(state) })
})
})
},
)
},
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
.sequence(|state| {
state
.optional(|state| { state.match_string("-") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#digit(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#digit(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#digit(state) })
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
pub fn r#unsigned(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.sequence(|state| {
state
.match_insensitive("0x")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ASCII_HEX_DIGIT(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#ASCII_HEX_DIGIT(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#ASCII_HEX_DIGIT(state) })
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
self::r#digit(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#digit(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#digit(state) })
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
pub fn r#word(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#letter(state)
.or_else(|state| { state.match_string("_") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#name_char(state)
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| { self::r#name_char(state) })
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
pub fn r#name_char(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
self::r#reg_char(state).or_else(|state| { state.match_string(".") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#reg_char(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_range('a'..'z')
.or_else(|state| { self::r#digit(state) })
.or_else(|state| { state.match_string("_") })
.or_else(|state| { state.match_range('A'..'Z') })
.or_else(|state| { state.match_string("-") })
.or_else(|state| { state.match_string("$") })
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#letter(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_range('a'..'z')
.or_else(|state| { state.match_range('A'..'Z') })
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
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string("(") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#close(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(")") })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#comma(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
self::r#sp(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string(",") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#sp(state) })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#stop(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
let state = state.check_stack_limit()?;
state
.match_string("::")
.or_else(|state| { state.match_string(";") })
.or_else(|state| { state.match_string("{") })
.or_else(|state| {
state.lookahead(false, |state| { self::r#ANY(state) })
})
}
#[inline]
#[allow(non_snake_case, unused_variables)]
pub fn r#sp(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state
.sequence(|state| {
state
.optional(|state| {
state
.match_string(" ")
.or_else(|state| { state.match_string("\t") })
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("/*")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.lookahead(false, |state| { state.match_string("*/") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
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
.lookahead(false, |state| { state.match_string("*/") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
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
.match_string("*/")
.or_else(|state| {
state.lookahead(false, |state| { self::r#ANY(state) })
})
})
})
})
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
state
.match_string(" ")
.or_else(|state| { state.match_string("\t") })
.or_else(|state| {
state
.sequence(|state| {
state
.match_string("/*")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.lookahead(false, |state| { state.match_string("*/") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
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
.lookahead(false, |state| { state.match_string("*/") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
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
.match_string("*/")
.or_else(|state| {
state.lookahead(false, |state| { self::r#ANY(state) })
})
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
state
.match_range('0'..'9')
.or_else(|state| state.match_range('a'..'f'))
.or_else(|state| state.match_range('A'..'F'))
}
}
pub use self::visible::*;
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
Rule::r#target_flags => rules::r#target_flags(state),
Rule::r#target_flag => rules::r#target_flag(state),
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
Rule::r#cfi_label => rules::r#cfi_label(state),
Rule::r#asm_flags => rules::r#asm_flags(state),
Rule::r#asm_flag => rules::r#asm_flag(state),
Rule::r#asm_group => rules::r#asm_group(state),
Rule::r#asm_kind => rules::r#asm_kind(state),
Rule::r#asm_constraint => rules::r#asm_constraint(state),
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
