//! A pattern as a tree, and the two ways to look into it.
//!
//! Dags are interned, so they already are trees that share their equal parts. A [`Tree`] is a view
//! of one, and copies nothing. A fragment stays one node, whose alternatives are trees in turn.

use alloc::{vec, vec::Vec};

use super::{Patterns, Role, walk::MOST_DAGS_UNSHARED};
use crate::{
    lang::{Dag, Record, Value},
    util::hash::HashSet,
};

/// A node of a pattern, or a leaf.
#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    value: Value<'a>,
    /// The `$name` that follows it.
    pub(crate) name: Option<&'a str>,
}

impl<'a> Tree<'a> {
    /// The trees of a field that holds a dag or a list of dags.
    pub(crate) fn all_in(field: Value<'a>) -> impl DoubleEndedIterator<Item = Self> {
        let sole = field.as_dag().map(Dag::as_value);
        field.as_list().into_iter().flatten().chain(sole).map(|value| Self { value, name: None })
    }

    pub(crate) fn is_leaf(self) -> bool {
        self.value.as_dag().is_none()
    }

    /// The operator of a node, or what a leaf is. `None` for a literal or a bare `$name`.
    pub(crate) fn def(self) -> Option<Record<'a>> {
        self.value.as_dag().map_or(self.value, Dag::operator).as_def()
    }

    /// The `$name` of its operator, and then its own.
    pub(crate) fn names(self) -> impl Iterator<Item = &'a str> {
        self.value.as_dag().and_then(Dag::name).into_iter().chain(self.name)
    }

    pub(crate) fn arity(self) -> usize {
        self.value.as_dag().map_or(0, Dag::len)
    }

    /// `position` must be below the arity.
    fn child(self, position: usize) -> Self {
        let argument = self.value.as_dag().and_then(|dag| dag.arg(position));
        let (value, name) = argument.expect("the position is below the arity");
        Self { value, name }
    }

    fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..self.arity()).map(move |position| self.child(position))
    }

    /// The value of `(set DESTINATION..., VALUE)`.
    pub(crate) fn assigned_value(self) -> Option<Self> {
        self.children().next_back().filter(|_| self.def().is_some_and(|def| def.name() == "set"))
    }
}

/// A tree, and where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Visit<'a> {
    pub(crate) tree: Tree<'a>,
    pub(crate) role: Role<'a>,
    pub(crate) usage: Usage,
    /// The type in `(TYPE tree)`.
    pub(crate) cast: Option<Record<'a>>,
    /// The fragment in which it is written, if any.
    pub(crate) fragment: Option<Record<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Usage {
    Read,
    /// A destination of `set`, bare or inside a type cast.
    Set,
    /// An argument of `implicit`, which older descriptions list their written registers with.
    Implicit,
}

/// Visits each tree before its children, in printed order.
pub(crate) struct Visits<'a, 'p> {
    patterns: &'p Patterns<'a>,
    /// The trees that stand alone, in the field or in a fragment. The next is last.
    roots: Vec<(Tree<'a>, Option<Record<'a>>)>,
    /// The nodes above the next tree, the innermost last.
    open: Vec<OpenNode<'a>>,
    /// By [`Record::index`]. `None` if no fragment is to be entered.
    entered_fragments: Option<HashSet<usize>>,
    dags_visited: usize,
    seen_dags: HashSet<(u32, Usage)>,
}

/// A node that has children left to visit.
struct OpenNode<'a> {
    dag: Dag<'a>,
    next: usize,
    /// The usage of its children, but for the last.
    usage: Usage,
    last_usage: Usage,
    cast: Option<Record<'a>>,
    fragment: Option<Record<'a>>,
}

/// A node at the root of a tree whose fragments are expanded.
pub(crate) struct Operation<'a> {
    pub(crate) def: Record<'a>,
    /// The name of each argument that is, casts aside, a named leaf of the tree.
    pub(crate) arguments: Vec<Option<&'a str>>,
}

/// The parameters of a fragment, each with the name of its argument.
type Bindings<'a> = Vec<(&'a str, Option<&'a str>)>;

impl<'a> Patterns<'a> {
    /// All that is written in a field that holds a dag or a list of dags.
    pub(crate) fn visit(&self, field: Value<'a>) -> Visits<'a, '_> {
        let mut visits = Visits {
            patterns: self,
            roots: Vec::new(),
            open: Vec::new(),
            entered_fragments: None,
            dags_visited: 0,
            seen_dags: HashSet::default(),
        };
        visits.push_roots(field, None);
        visits
    }

    /// The same, and then all that is written in the fragments which it uses, each once.
    pub(crate) fn visit_with_fragments(&self, field: Value<'a>) -> Visits<'a, '_> {
        Visits { entered_fragments: Some(HashSet::default()), ..self.visit(field) }
    }

    /// The nodes that the root of a tree may expand to. Nothing below the root is expanded.
    pub(crate) fn operations(&self, tree: Tree<'a>) -> Vec<Operation<'a>> {
        /// Alternatives multiply, and a fragment that had an error may use itself.
        const MOST_STEPS: usize = 256;
        let mut operations = Vec::new();
        let mut pending: Vec<(Tree<'a>, Option<Bindings<'a>>)> = vec![(tree, None)];
        for _ in 0..MOST_STEPS {
            let Some((tree, bindings)) = pending.pop() else { break };
            let tree = self.without_casts(tree);
            let arguments = tree.children().map(|child| self.leaf_name(child, bindings.as_ref()));
            match (tree.def(), self.role_of(tree)) {
                (Some(def), Role::Node(_)) => {
                    operations.push(Operation { def, arguments: arguments.collect() });
                }
                (Some(def), Role::Fragment(_)) => {
                    let operands = def.get(self.fields.operands.name).and_then(Value::as_dag);
                    let parameters = operands.into_iter().flat_map(Dag::args);
                    let inner: Bindings<'a> =
                        parameters.map(|(_, name)| name.unwrap_or("")).zip(arguments).collect();
                    let alternatives = self.alternatives(def).into_iter().flat_map(Tree::all_in);
                    pending.extend(alternatives.map(|it| (it, Some(inner.clone()))));
                }
                _ => {}
            }
        }
        operations
    }

    fn leaf_name(&self, tree: Tree<'a>, bindings: Option<&Bindings<'a>>) -> Option<&'a str> {
        let leaf = self.without_casts(tree);
        let name = leaf.name.or(tree.name).filter(|_| leaf.is_leaf())?;
        match bindings {
            Some(bindings) => bindings.iter().find(|&&(parameter, _)| parameter == name)?.1,
            None => Some(name),
        }
    }

    fn without_casts(&self, mut tree: Tree<'a>) -> Tree<'a> {
        while tree.arity() == 1 && matches!(self.role_of(tree), Role::ValueType(_)) {
            tree = tree.child(0);
        }
        tree
    }

    fn role_of(&self, tree: Tree<'a>) -> Role<'a> {
        tree.def().map_or(Role::Other, |def| self.role(def))
    }

    fn alternatives(&self, fragment: Record<'a>) -> Option<Value<'a>> {
        fragment.get(self.fields.fragments.name)
    }
}

impl<'a> Iterator for Visits<'a, '_> {
    type Item = Visit<'a>;

    fn next(&mut self) -> Option<Visit<'a>> {
        let (tree, usage, cast, fragment) = match self.open.last_mut() {
            Some(node) => {
                let (value, name) = node.dag.arg(node.next).expect("an open node has one left");
                node.next += 1;
                let is_last = node.next == node.dag.len();
                let usage = if is_last { node.last_usage } else { node.usage };
                let next = (Tree { value, name }, usage, node.cast, node.fragment);
                if is_last {
                    self.open.pop();
                }
                next
            }
            None => {
                let (tree, fragment) = self.roots.pop()?;
                (tree, Usage::Read, None, fragment)
            }
        };
        let dag = tree.value.as_dag();
        let def = dag.map_or(tree.value, Dag::operator).as_def();
        let role = def.map_or(Role::Other, |def| self.patterns.role(def));
        let visit = Visit { tree, role, usage, cast, fragment };
        if let (Role::Fragment(_), Some(def)) = (role, def) {
            self.enter(def);
        }
        if let Some(dag) = dag.filter(|dag| dag.len() > 0) {
            self.open(&visit, dag);
        }
        Some(visit)
    }
}

impl<'a> Visits<'a, '_> {
    fn push_roots(&mut self, field: Value<'a>, fragment: Option<Record<'a>>) {
        for tree in Tree::all_in(field).rev() {
            self.roots.push((tree, fragment));
        }
    }

    fn enter(&mut self, fragment: Record<'a>) {
        if self.entered_fragments.as_mut().is_some_and(|entered| entered.insert(fragment.index()))
            && let Some(alternatives) = self.patterns.alternatives(fragment)
        {
            self.push_roots(alternatives, Some(fragment));
        }
    }

    fn open(&mut self, parent: &Visit<'a>, dag: Dag<'a>) {
        self.dags_visited += 1;
        if self.dags_visited > MOST_DAGS_UNSHARED
            && !self.seen_dags.insert((dag.as_value().id(), parent.usage))
        {
            return;
        }
        let keyword = || dag.operator().as_def().map(Record::name);
        let (usage, last_usage, cast) = match parent.role {
            Role::ValueType(def) => (parent.usage, parent.usage, Some(def)),
            Role::Other if keyword() == Some("set") => (Usage::Set, Usage::Read, None),
            Role::Other if keyword() == Some("implicit") => {
                (Usage::Implicit, Usage::Implicit, None)
            }
            _ => (Usage::Read, Usage::Read, None),
        };
        self.open.push(OpenNode {
            dag,
            next: 0,
            usage,
            last_usage,
            cast,
            fragment: parent.fragment,
        });
    }
}
