//! What tracing needs to know of a statement, taken from its text once more.

use alloc::{sync::Arc, vec::Vec};

use crate::{
    diag::Span,
    lang::{
        op::{OPERATORS, Op},
        store::{Store, ValueId},
        syntax::{Batch, Node, Rule, kind},
    },
};

pub(super) struct Expr {
    pub(super) span: Span,
    pub(super) form: Form,
}

pub(super) enum Form {
    /// A string or code literal, which is one token.
    Text(ValueId),
    Name(ValueId),
    /// The operator, then the arguments.
    Dag(Vec<DagPart>),
    Instance(Arc<Call>),
    Access(Arc<Expr>, ValueId),
    Cast(Arc<Expr>),
    /// A variable, the list that it runs over, and the result.
    Map(ValueId, Arc<Expr>, Arc<Expr>),
    /// Anything else: the parts from which its value may be taken, in order.
    Parts(Vec<Arc<Expr>>),
}

pub(super) struct DagPart {
    pub(super) value: Option<Arc<Expr>>,
    pub(super) name: Option<(ValueId, Span)>,
    pub(super) span: Span,
}

/// A class or a multiclass with its arguments, each perhaps named.
pub(super) struct Call {
    pub(super) template: ValueId,
    pub(super) start: u32,
    pub(super) arguments: Vec<(Option<ValueId>, Arc<Expr>)>,
}

/// A template argument, a field, a `let` or a `defvar`.
pub(super) struct Setting {
    pub(super) name: ValueId,
    pub(super) span: Span,
    pub(super) value: Option<Arc<Expr>>,
}

#[derive(Default)]
pub(super) struct Statement {
    pub(super) is_defm: bool,
    /// Of a `def` or a `defm`.
    pub(super) name: Option<Arc<Expr>>,
    pub(super) parameters: Vec<Setting>,
    pub(super) parents: Vec<Arc<Call>>,
    pub(super) fields: Vec<Setting>,
    pub(super) defvars: Vec<Setting>,
}

pub(super) struct Reader<'a> {
    pub(super) store: &'a Store,
    pub(super) batch: &'a Batch,
}

impl Reader<'_> {
    fn symbol(&self, node: Node<'_>, token: i32) -> ValueId {
        self.store
            .find_string(self.batch.new_symbols.get(node.token(token).value as usize))
            .unwrap_or(ValueId::UNSET)
    }

    pub(super) fn statement(&self, node: Node<'_>) -> Statement {
        let mut statement =
            Statement { is_defm: node.rule() == Rule::defm, ..Statement::default() };
        if node.rule() == Rule::value {
            statement
                .parents
                .extend(node.children().next().map(|instance| self.call(instance, -2)));
            return statement;
        }
        for part in node.children() {
            match part.rule() {
                Rule::name => statement.name = Some(self.value(part)),
                Rule::parent => statement.parents.push(self.call(part, 0)),
                Rule::parameter => statement.parameters.push(self.setting(
                    part,
                    part.first(),
                    part.first().width(),
                )),
                Rule::field => {
                    statement.fields.push(self.setting(part, part.first(), part.first().width()))
                }
                Rule::let_field => statement.fields.push(self.setting(part, part, 0)),
                Rule::defvar => statement.defvars.push(self.setting(part, part, 0)),
                _ => {}
            }
        }
        statement
    }

    /// Its name is a token of `anchor`.
    fn setting(&self, node: Node<'_>, anchor: Node<'_>, token: i32) -> Setting {
        let value =
            node.children().find(|part| part.rule() == Rule::value).map(|value| self.value(value));
        let name = anchor.token(token).span;
        let end = value.as_ref().map_or(name.end, |value| value.span.end.max(name.end));
        Setting { name: self.symbol(anchor, token), span: Span::new(name.start, end), value }
    }

    fn call(&self, node: Node<'_>, name_token: i32) -> Arc<Call> {
        let argument = |part: Node<'_>| match part.rule() {
            Rule::named => (Some(self.symbol(part, -2)), self.value(part.first())),
            _ => (None, self.value(part)),
        };
        let (template, start) = (self.symbol(node, name_token), node.token(name_token).span.start);
        Arc::new(Call { template, start, arguments: node.children().map(argument).collect() })
    }

    pub(super) fn value(&self, node: Node<'_>) -> Arc<Expr> {
        const MOST_SUFFIXES: usize = 16;
        let (mut parts, span) = (node.children(), node.span());
        let text = |token| {
            Arc::new(Expr {
                span: node.token(token).span,
                form: Form::Text(self.symbol(node, token)),
            })
        };
        let mut form = match node.kind(0) {
            kind::IDENTIFIER if node.kind(1) != b'<' || node.width() == 1 => {
                Form::Name(self.symbol(node, 0))
            }
            kind::CODE => Form::Parts([text(0)].into()),
            kind::STRING => Form::Parts(
                (0..).take_while(|&token| node.kind(token) == kind::STRING).map(text).collect(),
            ),
            kind::INTEGER | kind::BOOLEAN | kind::BINARY | b'?' => Form::Parts(Vec::new()),
            _ => parts.next().map_or(Form::Parts(Vec::new()), |inner| self.bracketed(inner)),
        };
        for part in parts.take(MOST_SUFFIXES) {
            let so_far = Arc::new(Expr { span: node.token(0).span, form });
            form = match part.rule() {
                Rule::access => Form::Access(so_far, self.symbol(part, 0)),
                Rule::paste | Rule::name_paste => {
                    Form::Parts([so_far].into_iter().chain(self.values(part)).collect())
                }
                _ => Form::Parts([so_far].into()),
            };
        }
        Arc::new(Expr { span, form })
    }

    fn values(&self, node: Node<'_>) -> Vec<Arc<Expr>> {
        node.children()
            .filter(|part| matches!(part.rule(), Rule::value | Rule::name))
            .map(|part| self.value(part))
            .collect()
    }

    fn bracketed(&self, node: Node<'_>) -> Form {
        let mut parts = match node.rule() {
            Rule::instance => return Form::Instance(self.call(node, -2)),
            Rule::dag => {
                return Form::Dag(node.children().map(|part| self.dag_part(part)).collect());
            }
            Rule::cond => {
                return Form::Parts(self.values(node).into_iter().skip(1).step_by(2).collect());
            }
            Rule::operation => self.values(node),
            _ => return Form::Parts(self.values(node)),
        };
        match (OPERATORS[node.token(-1).value as usize].1, &parts[..]) {
            (Op::Foreach, [variable, list, result]) => {
                if let Form::Name(name) = variable.form {
                    return Form::Map(name, Arc::clone(list), Arc::clone(result));
                }
            }
            (Op::Cast, [value]) => return Form::Cast(Arc::clone(value)),
            (Op::If | Op::Subst, [_, _, _]) => drop(parts.remove(0)),
            (Op::Filter, [_, list, _]) => parts = [Arc::clone(list)].into(),
            _ => {}
        }
        Form::Parts(parts)
    }

    fn dag_part(&self, node: Node<'_>) -> DagPart {
        let is_bare = node.rule() == Rule::bare_name;
        let token = if is_bare {
            Some(-1)
        } else {
            (node.kind(node.width()) == b':').then(|| node.width() + 1)
        };
        let name = token.map(|token| (self.symbol(node, token), node.token(token).span));
        let start = if is_bare { node.token(-1).span } else { node.span() };
        let span =
            Span::new(start.start, name.map_or(start.end, |(_, name)| name.end.max(start.end)));
        DagPart { value: (!is_bare).then(|| self.value(node)), name, span }
    }
}
