//! What tracing needs to know of a statement, taken from its text once more.

use alloc::{sync::Arc, vec, vec::Vec};

use crate::{
    diag::Span,
    lang::{
        op::{LetMode, Op},
        store::{Store, ValueId},
        syntax::{
            self, Batch, Symbol,
            ast::{self, BodyItem, SimpleValue, Suffix},
        },
    },
    util::ids::IdVec,
};

/// A `def`, `defm`, `class` or `multiclass`.
#[derive(Default)]
pub(super) struct Statement {
    pub(super) is_defm: bool,
    /// Of a `def` or a `defm`.
    pub(super) name: Option<Arc<Expr>>,
    pub(super) parameters: Vec<Setting>,
    pub(super) parents: Vec<Arc<TemplateRef>>,
    /// The declarations and `let`s of its body, in order.
    pub(super) fields: Vec<Setting>,
    pub(super) defvars: Vec<Setting>,
}

/// A template argument, a field, a `let` or a `defvar`.
pub(super) struct Setting {
    pub(super) name: ValueId,
    /// Only a `let` has any but `Replace`.
    pub(super) mode: LetMode,
    /// From the name to the end of the value.
    pub(super) span: Span,
    pub(super) value: Option<Arc<Expr>>,
}

/// A class or a multiclass with its arguments, each perhaps named.
pub(super) struct TemplateRef {
    pub(super) name: ValueId,
    pub(super) span: Span,
    pub(super) arguments: Vec<(Option<ValueId>, Arc<Expr>)>,
}

pub(super) struct Expr {
    pub(super) span: Span,
    pub(super) kind: ExprKind,
}

pub(super) enum ExprKind {
    /// One string or code literal.
    Text(ValueId),
    Name(ValueId),
    /// The operator, then the arguments.
    Dag(Vec<DagPart>),
    Instance(Arc<TemplateRef>),
    /// `record.a.b`, with the fields in that order.
    Access {
        record: Arc<Expr>,
        fields: Vec<ValueId>,
    },
    Cast(Arc<Expr>),
    Foreach {
        variable: ValueId,
        list: Arc<Expr>,
        body: Arc<Expr>,
    },
    /// Anything else: the parts from which its value may be taken, in order.
    Parts(Vec<Arc<Expr>>),
}

pub(super) struct DagPart {
    pub(super) value: Option<Arc<Expr>>,
    pub(super) name: Option<(ValueId, Span)>,
    pub(super) span: Span,
}

/// Makes outlines of the syntax in one batch.
pub(super) struct Outliner {
    /// A text that the store never met is `?`, which equals no name.
    strings: IdVec<Symbol, ValueId>,
}

impl Outliner {
    pub(super) fn new(store: &Store, batch: &Batch) -> Self {
        let find = |text| store.find_string(text).unwrap_or(ValueId::UNSET);
        Self { strings: batch.new_symbols().map(find).collect() }
    }

    /// `None` for a statement that is no site of a record.
    pub(super) fn statement(&self, written: ast::Statement<'_>) -> Option<Arc<Statement>> {
        let mut outline = Statement::default();
        let parameter = |written| self.declaration(written);
        let parent = |written| self.template_ref(written);
        match written {
            ast::Statement::Def(def) => {
                outline.name = def.name().map(|name| self.value(name));
                outline.parents = def.parents().map(parent).collect();
                def.body().for_each(|item| self.add_item(item, &mut outline));
            }
            ast::Statement::Defm(defm) => {
                outline.is_defm = true;
                outline.name = defm.name().map(|name| self.value(name));
                outline.parents = defm.parents().map(parent).collect();
            }
            ast::Statement::Class(class) => {
                outline.parameters = class.parameters().map(parameter).collect();
                outline.parents = class.parents().map(parent).collect();
                class.body().for_each(|item| self.add_item(item, &mut outline));
            }
            ast::Statement::Multiclass(multiclass) => {
                outline.parameters = multiclass.parameters().map(parameter).collect();
                outline.parents = multiclass.parents().map(parent).collect();
            }
            _ => return None,
        }
        Some(Arc::new(outline))
    }

    /// `Class<...>`, as a def that has only that parent.
    pub(super) fn instance_as_statement(&self, written: ast::Value<'_>) -> Option<Arc<Statement>> {
        let SimpleValue::Instance(instance) = written.simple() else { return None };
        let parents = vec![self.template_ref(instance)];
        Some(Arc::new(Statement { parents, ..Statement::default() }))
    }

    fn add_item(&self, item: BodyItem<'_>, outline: &mut Statement) {
        match item {
            BodyItem::Field(field) => outline.fields.push(self.declaration(field)),
            BodyItem::Let(set) => {
                let mode = set.mode().unwrap_or(LetMode::Replace);
                outline
                    .fields
                    .push(Setting { mode, ..self.setting(set.name(), Some(set.value())) });
            }
            BodyItem::Defvar(defvar) => {
                outline.defvars.push(self.setting(defvar.name(), Some(defvar.value())));
            }
            BodyItem::Assert(_) | BodyItem::Dump(_) => {}
        }
    }

    fn declaration(&self, written: ast::Declaration<'_>) -> Setting {
        self.setting(written.name(), written.value())
    }

    fn setting(&self, name: ast::Name, value: Option<ast::Value<'_>>) -> Setting {
        Setting {
            name: self.name(name),
            mode: LetMode::Replace,
            span: value.map_or(name.span, |value| syntax::join(name.span, value.span())),
            value: value.map(|value| self.value(value)),
        }
    }

    fn template_ref(&self, written: ast::TemplateRef<'_>) -> Arc<TemplateRef> {
        let arguments = written.arguments().map(|argument| {
            (argument.name().map(|name| self.name(name)), self.value(argument.value()))
        });
        let (name, span) = (self.name(written.name()), written.span());
        Arc::new(TemplateRef { name, span, arguments: arguments.collect() })
    }

    /// However many suffixes there are, they add at most two levels. So an outline, which is
    /// dropped by recursion, is about as shallow as its brackets.
    pub(super) fn value(&self, written: ast::Value<'_>) -> Arc<Expr> {
        let expr = |kind| Arc::new(Expr { span: written.span(), kind });
        let (mut fields, mut pasted, mut has_suffix) = (Vec::new(), None, false);
        for suffix in written.suffixes() {
            has_suffix = true;
            match suffix {
                Suffix::Field(name) => fields.push(self.name(name)),
                Suffix::Paste(right) => pasted = right.map(|right| self.value(right)),
                // Any element may be the one that is taken.
                Suffix::ListSlice(_) | Suffix::BitSlice(_) => {}
            }
        }
        let simple = expr(self.simple(written.simple()));
        let left = match has_suffix {
            false => return simple,
            true if fields.is_empty() => simple,
            true => expr(ExprKind::Access { record: simple, fields }),
        };
        expr(ExprKind::Parts([left].into_iter().chain(pasted).collect()))
    }

    fn simple(&self, written: SimpleValue<'_>) -> ExprKind {
        match written {
            SimpleValue::Identifier(name) => ExprKind::Name(self.name(name)),
            SimpleValue::String(strings) => {
                ExprKind::Parts(strings.pieces().map(|piece| self.text(piece)).collect())
            }
            SimpleValue::Code(code) => ExprKind::Parts(vec![self.text(code)]),
            SimpleValue::Integer(_) | SimpleValue::Binary { .. } | SimpleValue::Unset => {
                ExprKind::Parts(Vec::new())
            }
            SimpleValue::Instance(instance) => ExprKind::Instance(self.template_ref(instance)),
            SimpleValue::Dag(dag) => {
                ExprKind::Dag(dag.parts().map(|part| self.dag_part(part)).collect())
            }
            SimpleValue::List(list) => self.parts(list.elements()),
            SimpleValue::Bits(bits) => self.parts(bits.elements()),
            SimpleValue::Operation(call) => self.operation(call),
            SimpleValue::Cond(cond) => self.parts(cond.arms().map(|arm| arm.value)),
            SimpleValue::Switch(switch) => self.parts(switch.cases().map(ast::Case::value)),
        }
    }

    /// An operator's result may hold any of its operands, except those that only steer it.
    fn operation(&self, call: ast::Operation<'_>) -> ExprKind {
        let operands: Vec<_> = call.operands().collect();
        match (call.op(), &operands[..]) {
            (Op::Foreach, &[variable, list, body]) => match variable.as_name() {
                Some(variable) => ExprKind::Foreach {
                    variable: self.name(variable),
                    list: self.value(list),
                    body: self.value(body),
                },
                None => self.parts([list, body]),
            },
            (Op::Cast, &[value]) => ExprKind::Cast(self.value(value)),
            (Op::If | Op::Subst, &[_, second, third]) => self.parts([second, third]),
            (Op::Filter | Op::Sort, &[_, list, _]) => self.parts([list]),
            _ => self.parts(operands),
        }
    }

    fn parts<'t>(&self, values: impl IntoIterator<Item = ast::Value<'t>>) -> ExprKind {
        ExprKind::Parts(values.into_iter().map(|value| self.value(value)).collect())
    }

    fn dag_part(&self, written: ast::DagPart<'_>) -> DagPart {
        DagPart {
            value: written.value().map(|value| self.value(value)),
            name: written.name().map(|name| (self.name(name), name.span)),
            span: written.span(),
        }
    }

    fn text(&self, literal: ast::Text) -> Arc<Expr> {
        Arc::new(Expr { span: literal.span, kind: ExprKind::Text(self.strings[literal.symbol]) })
    }

    fn name(&self, name: ast::Name) -> ValueId {
        self.strings[name.symbol]
    }
}
