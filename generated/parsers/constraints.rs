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
.sequence(|state| {
self::r#SOI(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#entry(state) })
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
.and_then(|state| { self::r#entry(state) })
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
.and_then(|state| { self::r#entry(state) })
})
})
})
})
})
})
})
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#EOI(state) })
})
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
|state| {
state
.sequence(|state| {
self::r#blanks(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#tie(state)
.or_else(|state| { self::r#early_clobber(state) })
})
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#blanks(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#end(state) })
})
.or_else(|state| { self::r#malformed(state) })
})
})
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
.rule(
Rule::r#tie,
|state| {
state
.sequence(|state| {
self::r#name(state)
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#blanks(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { state.match_string("=") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#blanks(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#name(state) })
})
},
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
|state| {
state
.sequence(|state| {
state
.match_string("@earlyclobber")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#blanks(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#name(state) })
})
},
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
|state| {
state
.sequence(|state| {
state
.sequence(|state| {
state
.lookahead(false, |state| { state.match_string(",") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#ANY(state) })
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
.lookahead(false, |state| { state.match_string(",") })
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
.lookahead(false, |state| { state.match_string(",") })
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
state
.match_string("$")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#word(state) })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.optional(|state| {
state
.sequence(|state| {
state
.match_string(".")
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| { self::r#word(state) })
})
})
})
})
},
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
.sequence(|state| {
self::r#ASCII_ALPHANUMERIC(state)
.or_else(|state| { state.match_string("_") })
.and_then(|state| { super::hidden::skip(state) })
.and_then(|state| {
state
.sequence(|state| {
state
.optional(|state| {
self::r#ASCII_ALPHANUMERIC(state)
.or_else(|state| { state.match_string("_") })
.and_then(|state| {
state
.repeat(|state| {
state
.sequence(|state| {
super::hidden::skip(state)
.and_then(|state| {
self::r#ASCII_ALPHANUMERIC(state)
.or_else(|state| { state.match_string("_") })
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
pub fn r#blanks(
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
.or_else(|state| { state.match_string("\r") })
.or_else(|state| { state.match_string("\n") })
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
.or_else(|state| { state.match_string("\r") })
.or_else(|state| { state.match_string("\n") })
})
})
})
})
})
})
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
.lookahead(true, |state| { state.match_string(",") })
.or_else(|state| {
state.lookahead(false, |state| { self::r#ANY(state) })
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
pub fn EOI(
state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
) -> ::pest::ParseResult<
::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
> {
state.rule(Rule::EOI, |state| state.end_of_input())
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
state
.match_range('a'..'z')
.or_else(|state| state.match_range('A'..'Z'))
.or_else(|state| state.match_range('0'..'9'))
}
}
pub use self::visible::*;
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
