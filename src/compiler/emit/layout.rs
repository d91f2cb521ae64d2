//! Spaces tokens about as rustfmt would, for the few kinds of code that are generated.

use alloc::{
    format,
    string::{String, ToString},
};

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream, TokenTree};

pub(super) const INDENT: &str = "    ";
/// What a hole becomes in laid-out text, where no token has a control character.
pub(super) const HOLE: &str = "\0";
/// A hole among tokens, or in a quoted doc comment. It is no identifier, since a description can
/// bring any of those.
const HOLE_SIGN: char = '$';

/// A place in quoted code that is filled after it has been laid out.
pub(super) fn hole() -> Punct {
    Punct::new(HOLE_SIGN, Spacing::Alone)
}

/// Items or statements as whole lines, indented `depth` times.
pub(super) fn lay_out(tokens: TokenStream, depth: usize) -> String {
    let mut layout = Layout { text: String::new(), depth, allows_blank: false };
    layout.stream(tokens, true);
    layout.break_line();
    layout.text
}

struct Layout {
    text: String,
    depth: usize,
    /// Whether the last word allows a blank after it.
    allows_blank: bool,
}

/// The sides on which a word allows a blank. Two words are parted by one only if both allow it.
#[derive(Clone, Copy)]
enum Blanks {
    Neither,
    Before,
    After,
    Both,
}

impl Layout {
    /// `in_block` says that the stream is a run of items or statements, each on its own line.
    fn stream(&mut self, tokens: TokenStream, in_block: bool) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Ident(_) | TokenTree::Literal(_) => {
                    self.word(&token.to_string(), Blanks::Both);
                }
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    self.block(group.stream());
                    if !matches!(tokens.peek(), Some(TokenTree::Punct(it)) if it.as_char() == ';') {
                        self.break_line();
                    }
                }
                TokenTree::Group(group) => self.brackets(&group),
                TokenTree::Punct(punct) if punct.as_char() == HOLE_SIGN => {
                    self.word(HOLE, Blanks::Both);
                }
                TokenTree::Punct(punct) if punct.as_char() == '#' => {
                    let Some(TokenTree::Group(attribute)) = tokens.next() else {
                        unreachable!("only outer attributes are quoted")
                    };
                    self.attribute(attribute.stream());
                }
                TokenTree::Punct(mut punct) => {
                    // An operator such as `::` comes as a token for each character.
                    let mut operator = String::from(punct.as_char());
                    while punct.spacing() == Spacing::Joint
                        && let Some(TokenTree::Punct(next)) =
                            tokens.next_if(|next| matches!(next, TokenTree::Punct(_)))
                    {
                        operator.push(next.as_char());
                        punct = next;
                    }
                    self.operator(&operator, in_block);
                }
            }
        }
    }

    fn block(&mut self, tokens: TokenStream) {
        self.word("{", Blanks::Before);
        self.depth += 1;
        self.break_line();
        self.stream(tokens, true);
        self.depth -= 1;
        self.break_line();
        self.word("}", Blanks::After);
    }

    fn brackets(&mut self, group: &Group) {
        let is_round = group.delimiter() == Delimiter::Parenthesis;
        let (open, close) = if is_round { ("(", ")") } else { ("[", "]") };
        // Any others are a call or an index, and cling to what they follow.
        let stands_alone = self.follows(&[":", "=", ",", ">", "static"]);
        self.word(open, if stands_alone { Blanks::Before } else { Blanks::Neither });
        self.stream(group.stream(), false);
        self.word(close, Blanks::After);
    }

    fn operator(&mut self, operator: &str, in_block: bool) {
        let blanks = match operator {
            ";" | "," | ":" | ">" => Blanks::After,
            // It starts a path here, and anywhere else it continues one.
            "::" if self.follows(&[":", "=", ",", " as", "use", "'static", "->"]) => Blanks::Before,
            "::" if self.follows(&["impl", "&mut", " return"]) => Blanks::Before,
            "::" | "." | "<" | "!" => Blanks::Neither,
            "&" | "'" | "-" => Blanks::Before,
            _ => Blanks::Both,
        };
        self.word(operator, blanks);
        if in_block && matches!(operator, ";" | ",") {
            self.break_line();
        }
    }

    /// A doc comment in `quote!` is a raw string, which becomes a comment again.
    fn attribute(&mut self, tokens: TokenStream) {
        let last = tokens.clone().into_iter().last().map(|token| token.to_string());
        match last.as_deref().and_then(|text| text.strip_prefix("r\"")?.strip_suffix('"')) {
            Some(doc) => {
                self.word(&format!("///{}", doc.replace(HOLE_SIGN, HOLE)), Blanks::Neither)
            }
            None => {
                self.word("#[", Blanks::Neither);
                self.stream(tokens, false);
                self.word("]", Blanks::Neither);
            }
        }
        self.break_line();
    }

    fn word(&mut self, word: &str, blanks: Blanks) {
        if self.text.is_empty() || self.text.ends_with('\n') {
            self.text += &INDENT.repeat(self.depth);
        } else if self.allows_blank && matches!(blanks, Blanks::Before | Blanks::Both) {
            self.text.push(' ');
        }
        self.text += word;
        self.allows_blank = matches!(blanks, Blanks::After | Blanks::Both);
    }

    fn follows(&self, endings: &[&str]) -> bool {
        endings.iter().any(|ending| self.text.ends_with(ending))
    }

    fn break_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }
}
