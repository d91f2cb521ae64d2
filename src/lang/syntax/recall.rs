//! Parsing each shape of text once.
//!
//! pest sees only the kinds of tokens, so `def A : B<1>;` and `def C : D<2>;` are the same text to
//! it. A description is cut into pieces that are small enough to recur, and the tree of each is kept:
//!
//! - Statements, and the items of a body, are taken one at a time.
//! - In a long piece, a *hole* stands for the contents of each pair of brackets. The grammar tells by
//!   which rule those are then parsed, as a piece of their own.

use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;

use super::{
    token::{TokenId, kind, starts_statement},
    tree::{self, NodeData, NodeId, Rule},
};
use crate::util::{
    hash::HashMap,
    ids::{IdVec, TableId},
};

/// A piece of at most so many tokens has no holes.
const MOST_WHOLE: usize = 20;
/// Brackets around so few tokens get no hole, which would cost more than it saves.
const MOST_IN_BRACKETS: usize = 4;
/// A longer shape is rarely met again.
const MOST_KEPT: usize = 200;
/// No more trees are kept once they have this many nodes.
const MOST_NODES: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Shapes {
    /// By the kinds of a piece's tokens and then its rule, where its tree is in `nodes`.
    known: HashMap<Box<[u8]>, Range<usize>>,
    /// Each tree numbers its tokens and nodes from its own first.
    nodes: Vec<NodeData>,
}

impl Shapes {
    /// The tree that [`tree::parse`] gives for a file, or `None` where that fails.
    pub(super) fn parse(&mut self, kinds: &[u8]) -> Option<IdVec<NodeId, NodeData>> {
        let mut builder = Builder {
            shapes: self,
            kinds,
            ends: &group_ends(kinds)?,
            key: Vec::new(),
            nodes: Vec::with_capacity(kinds.len()),
        };
        builder.add_statements(0..kinds.len())?;
        Some(builder.nodes.into())
    }
}

/// For each token, the position after it or, if it opens a bracket, after the one that closes that.
/// Whether the two are of one kind is for the grammar to say.
fn group_ends(kinds: &[u8]) -> Option<Vec<u32>> {
    let (mut all, mut open) = (vec![0; kinds.len()], Vec::new());
    let (ends, mut position) = (all.as_mut_slice(), 0);
    while position < kinds.len() {
        let next = position + 1;
        ends[position] = next as u32;
        match kinds[position] {
            b'(' | b'[' | b'{' | b'<' => open.push(position),
            b')' | b']' | b'}' | b'>' => ends[open.pop()?] = next as u32,
            _ => {}
        }
        position = next;
    }
    open.is_empty().then_some(all)
}

/// Puts the tree of one batch together. Each of its methods gives `None` for text that is wrong.
struct Builder<'a> {
    shapes: &'a mut Shapes,
    kinds: &'a [u8],
    /// What [`group_ends`] gives.
    ends: &'a [u32],
    /// The shape of the piece in hand.
    key: Vec<u8>,
    nodes: Vec<NodeData>,
}

/// Where the tree of a shape is.
enum Found {
    Kept(Range<usize>),
    Own(Vec<NodeData>),
}

impl Builder<'_> {
    fn add_statements(&mut self, tokens: Range<usize>) -> Option<()> {
        let (mut start, mut end) = (tokens.start, tokens.start);
        while end < tokens.end {
            end = self.ends[end] as usize;
            // An `else` goes on with the same statement.
            if end == tokens.end
                || matches!(self.kinds[end - 1], b';' | b'}') && starts_statement(self.kinds[end])
            {
                self.add_piece(Rule::file, start..end)?;
                start = end;
            }
        }
        Some(())
    }

    fn add_items(&mut self, tokens: Range<usize>) -> Option<()> {
        let (mut start, mut end) = (tokens.start, tokens.start);
        while end < tokens.end {
            end = self.ends[end] as usize;
            if end == tokens.end || self.kinds[end - 1] == b';' {
                self.add_piece(Rule::lone_item, start..end)?;
                start = end;
            }
        }
        Some(())
    }

    fn add_piece(&mut self, rule: Rule, tokens: Range<usize>) -> Option<()> {
        if tokens.end - tokens.start > MOST_WHOLE {
            let starts = self.make_holes(tokens.clone());
            let outline = match self.tree_of_key(rule)? {
                Found::Kept(nodes) => self.shapes.nodes[nodes].to_vec(),
                Found::Own(nodes) => nodes,
            };
            return self.add_outline(&outline, 0..outline.len(), &starts);
        }
        self.key.clear();
        self.key.extend_from_slice(&self.kinds[tokens.clone()]);
        let first_node = self.nodes.len();
        match self.tree_of_key(rule)? {
            Found::Kept(nodes) => self.nodes.extend_from_slice(&self.shapes.nodes[nodes]),
            Found::Own(mut nodes) => self.nodes.append(&mut nodes),
        }
        let mut rest = &mut self.nodes[first_node..];
        while let [node, after @ ..] = rest {
            node.first_token.0 += tokens.start as u32;
            node.end_token.0 += tokens.start as u32;
            node.end_node.0 += first_node as u32;
            rest = after;
        }
        Some(())
    }

    /// Sets the key to a piece's shape with holes. Returns the token at which each of its characters
    /// starts, and then the piece's end.
    fn make_holes(&mut self, tokens: Range<usize>) -> Vec<TokenId> {
        self.key.clear();
        let (mut starts, mut position) = (Vec::with_capacity(2 * MOST_WHOLE), tokens.start);
        while position < tokens.end {
            self.key.push(self.kinds[position]);
            starts.push(TokenId::from_index(position));
            let end = self.ends[position] as usize;
            position += 1;
            if end - position > MOST_IN_BRACKETS + 1 {
                self.key.push(kind::HOLE);
                starts.push(TokenId::from_index(position));
                position = end;
            }
        }
        starts.push(TokenId::from_index(tokens.end));
        starts
    }

    fn tree_of_key(&mut self, rule: Rule) -> Option<Found> {
        let (Shapes { known, nodes: kept }, len) = (&mut *self.shapes, self.key.len());
        self.key.push(rule as u8);
        if let Some(nodes) = known.get(self.key.as_slice()) {
            return Some(Found::Kept(nodes.clone()));
        }
        let nodes: Vec<NodeData> = tree::parse(rule, &self.key[..len]).ok()?.into();
        if len <= MOST_KEPT && kept.len() < MOST_NODES {
            known.insert(self.key.as_slice().into(), kept.len()..kept.len() + nodes.len());
            kept.extend_from_slice(&nodes);
        }
        Some(Found::Own(nodes))
    }

    /// Adds some siblings of a tree with holes, and fills those.
    fn add_outline(
        &mut self,
        outline: &[NodeData],
        siblings: Range<usize>,
        starts: &[TokenId],
    ) -> Option<()> {
        let mut next = siblings.start;
        while next < siblings.end {
            let NodeData { rule, first_token, end_token, end_node } = outline[next];
            if let Some(rule) = contents_rule(rule) {
                // The node only marks the place after the hole.
                let hole = first_token.previous().index();
                self.fill_hole(rule, starts[hole].index()..starts[hole + 1].index())?;
            } else {
                let (first_token, end_token) =
                    (starts[first_token.index()], starts[end_token.index()]);
                let own = self.nodes.len();
                self.nodes.push(NodeData { rule, first_token, end_token, end_node });
                self.add_outline(outline, next + 1..end_node.index(), starts)?;
                self.nodes[own].end_node = NodeId::from_index(self.nodes.len());
            }
            next = end_node.index();
        }
        Some(())
    }

    /// The last of the tokens is a closing bracket, and the only one that closes none of the others.
    /// So a rule that matches has matched them all.
    fn fill_hole(&mut self, rule: Rule, tokens: Range<usize>) -> Option<()> {
        let closer = tokens.end - 1;
        match rule {
            Rule::block | Rule::items if self.kinds[closer] != b'}' => None,
            Rule::block => self.add_statements(tokens.start..closer),
            Rule::items => self.add_items(tokens.start..closer),
            _ => self.add_piece(rule, tokens),
        }
    }
}

/// For the mark after a hole, the rule of what the hole stands for.
fn contents_rule(mark: Rule) -> Option<Rule> {
    Some(match mark {
        Rule::later_statements => Rule::block,
        Rule::later_items => Rule::items,
        Rule::later_parameters => Rule::parameters,
        Rule::later_arguments => Rule::arguments,
        Rule::later_elements => Rule::elements,
        Rule::later_bits => Rule::bit_list,
        Rule::later_ranges => Rule::bit_ranges,
        Rule::later_indices => Rule::indices,
        Rule::later_angle_bits => Rule::angle_bits,
        Rule::later_type => Rule::inner_type,
        Rule::later_cases => Rule::cases,
        Rule::later_operands => Rule::operands,
        Rule::later_arms => Rule::arms,
        Rule::later_dag_parts => Rule::dag_parts,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use alloc::{format, string::String, vec::Vec};

    use super::{Rule, Shapes, tree};

    /// Short statements, and long ones with a hole of each kind.
    fn samples() -> Vec<String> {
        let values = "x,1,q,x.x,x<1>,[x],(xx:$,$),!(x,1),x#q,x{1_1},?";
        let mut samples: Vec<String> = [
            "Dx:x<1>;Dx:x<1>;Mx:x;",
            "Lx=1N{Dx;Dx;}Lx=1NDx;Dx;",
            "Dx:x{Lx{1_1}=x;ix;Lx={1,1};}Cx{Lx=1;}Dx:x{Lx{1_1}=x;ix;Lx={1,1};Vx=1;A1,q;Uq;}",
            "I1HDx;EDx;I1H{Dx;Dx;Dx;Dx;}E{Mx:x;Mx:x;}Kx<ix>:x{Dx;Fx=1_1NDx;I1H{Dx;}E{Dx;}}",
            "Cx<ix,l<l<l<l<x>>>>x=[],B<1>x={1,1,1,1},fsx=q>:x<x,x,x=1>;",
            "Vx=~(x:1,x:1,x:1,!(x,1):[x,x,x,x],1:x,);Vx=|(x,1:x,1:x,1:x,1:x,1:x,1:x,x);",
            "Lx<1,1,1,1>=x[1,1,1,1],x=x{1,1,1,1}N{Dx;Dx;Dx;}",
            "Fx={1,1,1,1}N{Dx;Dx;Dx;}Fx=[1,1,1,1]N{Dx;Dx;Dx;}",
            "Vx=(x[!(x,1),1,1,1,1,1,1,1,1,1]);Vx=(x{1,1,1,1,1,1,1,1,1,1,1}x<1,1,1,1>);",
            "Vx=[x,x,x,x,x,x,x,x,x]<l<l<x>>>#!<l<l<l<x>>>>(x);",
        ]
        .map(String::from)
        .into();
        for (open, close) in ["[]", "{}", "<>"].map(|pair| pair.split_at(1)) {
            samples
                .push(format!("Vx={}{open}{values}{close};", if open == "<" { "x" } else { "" }));
        }
        samples.push(format!("Dx:x<(x{values}),!<x>({values}),[{values},]<x>>{{gx=(x{values});}}"));
        samples
    }

    #[test]
    fn the_pieces_give_the_tree_that_pest_gives_for_the_whole() {
        let mut shapes = Shapes::default();
        for kinds in samples() {
            let whole = tree::parse(Rule::file, kinds.as_bytes()).ok();
            assert!(whole.is_some() && shapes.parse(kinds.as_bytes()) == whole, "{kinds}");
        }
    }

    #[test]
    fn they_agree_with_pest_after_any_slip_of_one_token() {
        let mut shapes = Shapes::default();
        for sample in samples() {
            for position in 0..sample.len() {
                for slip in ["", ";", ",", ")", "]", "}", ">", "{", "<", "(", "[", "D", "E", "x"] {
                    let kinds = format!("{}{slip}{}", &sample[..position], &sample[position + 1..]);
                    let whole = tree::parse(Rule::file, kinds.as_bytes()).ok();
                    assert!(shapes.parse(kinds.as_bytes()) == whole, "{kinds}");
                }
            }
        }
    }

    /// Mostly a value. Each bracket may start one or follow one, where it means something else.
    fn random_value(below: &mut dyn FnMut(usize) -> usize, depth: usize) -> String {
        let starts = ["x", "1", "q", "", "", "x", "!", "~", "|", "!<x>"];
        let start = starts[below(if depth == 0 { 3 } else { starts.len() })];
        let brackets = match start {
            _ if depth == 0 => return start.into(),
            "x" => ["[]", "{}", "<>"][below(3)],
            "1" | "q" => ["[]", "{}"][below(2)],
            "" => ["[]", "{}", "()"][below(3)],
            _ => "()",
        };
        let mut inside = random_value(below, depth - 1);
        for _ in 0..below(4) {
            inside += [",", ",", ",", ",", ",", ",", "", ":"][below(8)];
            let depth = below(depth);
            inside += &random_value(below, depth);
        }
        format!("{start}{}{inside}{}", &brackets[..1], &brackets[1..])
    }

    #[test]
    fn they_agree_with_pest_on_random_values() {
        let (mut shapes, mut state, mut long_and_right) = (Shapes::default(), 1_u64, 0);
        let below = &mut |bound: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % bound
        };
        for _ in 0..1000 {
            let value = random_value(below, 3);
            for kinds in
                [format!("Vx={value};"), format!("Vx=({value});"), format!("Fx={value}NDx;")]
            {
                let whole = tree::parse(Rule::file, kinds.as_bytes()).ok();
                assert!(shapes.parse(kinds.as_bytes()) == whole, "{kinds}");
                long_and_right += usize::from(whole.is_some() && kinds.len() > super::MOST_WHOLE);
            }
        }
        assert!(long_and_right > 200, "{long_and_right}");
    }
}
