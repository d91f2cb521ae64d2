//! Random TableGen programs, most of them valid. Few names are used, so that they often clash.

use crate::support::Random;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Bit,
    Int,
    Bits,
    Text,
    Dag,
    Record,
    Ints,
    Texts,
    Records,
}
use Type::*;

const TYPES: [(Type, &str, &str); 9] = [
    (Bit, "bit", "on"),
    (Int, "int", "n"),
    (Bits, "bits<4>", "enc"),
    (Text, "string", "s"),
    (Dag, "dag", "d"),
    (Record, "Base", "r"),
    (Ints, "list<int>", "ns"),
    (Texts, "list<string>", "ss"),
    (Records, "list<Base>", "rs"),
];

const PREAMBLE: &str = "\
def op;
class Base<int w = 1> { int width = w; string label = \"b\" # w; }
class Wide<int w> : Base<!add(w, 8)> { assert !lt(w, 1000000), \"too wide\"; }
def lo : Base<2>;
def hi : Wide<3>;
";

/// The forms of a value. `%` and a letter stand for a value of some type, `@` for one of the
/// same type, and `^` and a letter bind `^v` to such a value in what follows.
fn forms(ty: Type) -> (&'static [&'static str], &'static [&'static str]) {
    match ty {
        Bit => (
            &["!eq(0, 0)", "!ne(0, 0)"],
            &[
                "!eq(%i, %i)",
                "!lt(%i, %w)",
                "!ne(%t, %t)",
                "!ge(%t, %t)",
                "!eq(%r, %r)",
                "!match(%t, \"^[a-c]+[0-9]*$\")",
                "!cast<bit>(!not(%b))",
            ],
        ),
        Int => (
            &["0", "1", "2", "7", "-1", "0x10", "true"],
            &[
                "!add(%i, %i, %b)",
                "!sub(%i, %w)",
                "!mul(%i, %i)",
                "!div(%i, 3)",
                "!and(%i, %i)",
                "!or(%i, %i)",
                "!xor(%i, %b)",
                "!shl(%i, 2)",
                "!sra(%i, 1)",
                "!not(%i)",
                "!size(%I)",
                "!size(%d)",
                "!empty(%t)",
                "!find(%t, %t)",
                "!cast<int>(%w)",
                "!isa<Wide>(%r)",
                "!exists<Base>(%t)",
                "!initialized(%i)",
                "!head(!listconcat(%I, [5]))",
                "!cast<Base>(%r).width",
                "Wide<!and(%i, 3)>.width",
                "!foldl(%i, %I, total, ^i, !add(total, ^v, %i))",
                "!logtwo(!or(!and(%i, 255), 1))",
                "!getdagarg<int>((op %i:$x), \"x\")",
            ],
        ),
        Bits => (
            &["0b0101", "0b1000", "{1, 0, 0, 1}"],
            &[
                "{%b, %b, 0b01}",
                "!cast<bits<4>>(!and(%i, 15))",
                "!cast<bits<4>>(%w){0-3}",
                "{!cast<bits<4>>(%w){2...0}, %b}",
            ],
        ),
        Text => (
            &["\"\"", "\"a\"", "\"lo\"", "\"b\" \"c\"", "[{x y}]", "\"q\\\"\\n\""],
            &[
                "!strconcat(%t, %t, %t)",
                "!cast<string>(%t) # \"_\" # !cast<string>(%i)",
                "!cast<string>(%r)",
                "!toupper(%t)",
                "!subst(\"a\", %t, %t)",
                "!substr(%t, 0, 2)",
                "!interleave(%T, %t)",
                "!interleave(%I, \",\")",
                "!repr(%d)",
                "!cast<Base>(%r).label",
                "!foldl(%t, %T, total, ^t, total # ^v)",
            ],
        ),
        Dag => (
            &["(op)", "(op 1, $a)", "(op:$top lo:$b)"],
            &[
                "(op %i:$a, %t, %r:$c)",
                "(op %d, %I, %w)",
                "!con(%d, %d)",
                "!dag(op, [%i, %i], [%t, \"y\"])",
                "!setdagop(%d, op)",
                "!setdagarg((op 1, 2), 1, %t)",
                "!setdagname((op 1), 0, %t)",
                "!foreach(node, %d, !subst(lo, hi, node))",
            ],
        ),
        Record => (
            &["lo", "hi", "Base<>"],
            &[
                "Base<%i>",
                "Base<w = %i>",
                "Wide<!and(%i, 7)>",
                "!cast<Base>(\"lo\")",
                "!subst(lo, %r, %r)",
                "!head([%r, hi])",
            ],
        ),
        Ints => (
            &["[1, 2]", "[]<int>", "[3]"],
            &[
                "[%i, %i]",
                "!listconcat(%I, %I)",
                "!range(!and(%i, 3))",
                "!range(%T)",
                "!listsplat(%i, 2)",
                "!listremove(%I, %I)",
                "!foreach(^i, %I, !add(^v, %i))",
                "!filter(^i, %I, !lt(^v, %i))",
                "!foreach(^r, %R, ^v.width)",
                "!listflatten([%I, %I])",
                "!listconcat([4, 5, 6], %I)[2, 0...1]",
                "!tail(!listconcat([0], %I))",
            ],
        ),
        Texts => (
            &["[\"a\", \"b\"]", "[]<string>"],
            &["[%t, %t]", "!foreach(^i, %I, !strconcat(%t, \"v\" # ^v))", "[\"k\"] # %T"],
        ),
        Records => (
            &["[lo, hi]", "[]<Base>"],
            &[
                "[%r, %r]<Base>",
                "!foreach(^i, %I, Base<!add(^v, %i)>)",
                "!instances<Base>(\"^[hl]\")",
            ],
        ),
    }
}

/// The further forms of LLVM 23.
fn forms_of_23(ty: Type) -> &'static [&'static str] {
    match ty {
        Ints => &[
            "!sort(^i, %I, !mul(^v, %i))",
            "!sort(^i, %I, !strconcat(%t, \"\" # ^v))",
            "!sort(^i, %I, Base<!and(^v, %i)>.label)",
        ],
        Texts => &["!sort(^t, %T, ^v)", "!sort(^t, %T, !lt(^v, %t))"],
        Records => &["!sort(^r, %R, ^v.width)", "!sort(^r, %R, %w)"],
        // llvm-tblgen fails if an expected `int` converts the default, and the arm taken cannot be.
        Bit => &["!cast<bit>(!switch(%i, 1 : @, %w : @, @))"],
        Bits => &["!cast<bits<4>>(!switch(%b, true : @, @))"],
        _ => &["!switch(%i, 1 : @, %w : @, @)", "!switch(%t, %t : @, @)", "!switch(%r, lo : @, @)"],
    }
}

fn type_of_letter(letter: char) -> Type {
    TYPES["biwtdrITR".find(letter).unwrap()].0
}

fn can_join(ty: Type) -> bool {
    matches!(ty, Text | Dag | Ints | Texts | Records)
}

struct Template {
    name: String,
    parameters: Vec<Type>,
    required: usize,
    fields: Vec<usize>,
}

struct Writer<'a> {
    random: &'a mut Random,
    /// The release of LLVM whose language is written.
    release: u32,
    variables: Vec<(String, Type)>,
    /// The variables of operators, which cannot be bound twice.
    bound: Vec<&'static str>,
    classes: Vec<Template>,
    multiclasses: Vec<Template>,
    /// What a def's name must hold to be unique.
    suffix: String,
    count: usize,
}

pub fn program(random: &mut Random, release: u32) -> String {
    let (variables, bound, classes, multiclasses) = Default::default();
    let mut writer = Writer {
        random,
        release,
        variables,
        bound,
        classes,
        multiclasses,
        suffix: String::new(),
        count: 0,
    };
    let mut text = String::from(PREAMBLE);
    if release >= 23 {
        // tdgen follows that release's oddities only once it has met one of its forms.
        text += "defvar sorted = !sort(n, [2, 1], n);\n";
    }
    for _ in 0..8 {
        text += &match writer.random.below(5) {
            0 | 1 => writer.class(),
            2 => writer.multiclass(),
            _ => writer.statement(2),
        };
    }
    text + &writer.statement(1)
}

impl Writer<'_> {
    fn fresh(&mut self, prefix: &str) -> String {
        self.count += 1;
        format!("{prefix}{}", self.count)
    }

    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.variables.clone(), self.bound.clone(), self.suffix.clone());
        let result = write(self);
        (self.variables, self.bound, self.suffix) = before;
        result
    }

    fn declare(&mut self, name: &str, ty: Type) {
        self.variables.retain(|(known, _)| known != name);
        self.variables.push((name.into(), ty));
    }

    fn value(&mut self, ty: Type, depth: usize) -> String {
        let variables: Vec<_> = self.variables.iter().filter(|(_, own)| *own == ty).collect();
        let (literals, operators) = forms(ty);
        let form = match self.random.below(if depth == 0 { 4 } else { 12 }) {
            0..3 if !variables.is_empty() => return self.random.pick(&variables).0.clone(),
            0..4 => return self.random.pick(literals).to_string(),
            4 => "!if(%b, @, @)",
            5 => "!cond(%b : @, true : @)",
            6 | 7 if self.release >= 23 => *self.random.pick(forms_of_23(ty)),
            _ => *self.random.pick(operators),
        };
        let free: Vec<_> =
            ["i", "j", "k"].into_iter().filter(|name| !self.bound.contains(name)).collect();
        if (form.contains('^') && free.is_empty())
            || self.bound.iter().any(|name| name.len() > 1 && form.contains(name))
        {
            return self.value(ty, 0);
        }
        let variable = if free.is_empty() { "" } else { *self.random.pick(&free) };
        self.scoped(|this| this.fill(form, ty, variable, depth - 1))
    }

    fn fill(&mut self, form: &str, ty: Type, variable: &'static str, depth: usize) -> String {
        self.bound.extend(["total", "node"].into_iter().filter(|name| form.contains(name)));
        let (mut text, mut characters, mut pending) =
            (String::new(), form.chars().peekable(), None);
        while let Some(character) = characters.next() {
            match (character, characters.peek().copied()) {
                ('@', _) => text += &self.value(ty, depth),
                ('%', Some(letter)) => {
                    text += &self.value(type_of_letter(letter), depth);
                    pending.take().into_iter().for_each(|element| self.declare(variable, element));
                }
                ('^', Some(letter @ ('i' | 't' | 'r' | 'v'))) => {
                    text += variable;
                    self.bound.push(variable);
                    self.variables.retain(|(known, _)| letter == 'v' || known != variable);
                    pending = (letter != 'v').then(|| type_of_letter(letter));
                }
                _ => text.push(character),
            }
            characters.next_if(|_| {
                character == '%'
                    || (character == '^' && text.ends_with(variable) && !variable.is_empty())
            });
        }
        text
    }

    fn header(&mut self, keyword: &str, prefix: &str) -> (String, Template) {
        let (name, count) = (self.fresh(prefix), self.random.below(4));
        let mut template = Template {
            name,
            parameters: Vec::new(),
            required: self.random.below(count + 1),
            fields: Vec::new(),
        };
        let mut declarations = Vec::new();
        for index in 0..count {
            let (ty, spelling, _) = *self.random.pick(&TYPES);
            let default = if index < template.required {
                String::new()
            } else {
                format!(" = {}", self.value(ty, 1))
            };
            declarations.push(format!("{spelling} p{index}{default}"));
            self.declare(&format!("p{index}"), ty);
            template.parameters.push(ty);
        }
        self.declare("NAME", Text);
        let list =
            if count == 0 { String::new() } else { format!("<{}>", declarations.join(", ")) };
        (format!("{keyword} {}{list}", template.name), template)
    }

    /// A use of a class or a multiclass, and the fields that it gives.
    fn parent(&mut self, is_class: bool) -> Option<(String, Vec<usize>)> {
        let known = if is_class { &self.classes } else { &self.multiclasses };
        let template = known.get(self.random.below(known.len().max(1)))?;
        let (name, fields) = (template.name.clone(), template.fields.clone());
        let given = template.required
            + self.random.below(template.parameters.len() - template.required + 1);
        let types = template.parameters[..given].to_vec();
        let arguments: Vec<_> = types.into_iter().map(|ty| self.value(ty, 2)).collect();
        Some((format!("{name}<{}>", arguments.join(", ")), fields))
    }

    /// Parents and a body. A field sees only those before it in `TYPES`, so none is circular.
    fn record(&mut self) -> (String, Vec<usize>) {
        let parents: Vec<_> =
            (0..[0, 1, 1, 1, 2][self.random.below(5)]).filter_map(|_| self.parent(true)).collect();
        let mut fields: Vec<usize> =
            parents.iter().flat_map(|(_, fields)| fields.clone()).collect();
        let mut parents: Vec<_> = parents.into_iter().map(|(text, _)| text).collect();
        parents.dedup_by_key(|text| text.split('<').next().map(String::from));
        let mut text = if parents.is_empty() {
            " {\n".into()
        } else {
            format!(" : {} {{\n", parents.join(", "))
        };
        for (index, &(ty, spelling, name)) in TYPES.iter().enumerate() {
            let is_known = fields.contains(&index);
            match self.random.below(if is_known { 5 } else { 3 }) {
                0 if is_known && ty == Bits => {
                    text += &format!("  let enc{{2, 0}} = {{{}, 1}};\n", self.value(Bit, 2))
                }
                0 => {
                    text += &format!(
                        "  {} {name} = {};\n",
                        if is_known { "let" } else { spelling },
                        self.value(ty, 3)
                    )
                }
                1 | 2 if is_known && self.release >= 23 && can_join(ty) => {
                    text += &format!("  let {} {name} = {};\n", self.mode(), self.value(ty, 2))
                }
                _ if is_known => {}
                _ => continue,
            }
            fields.push(index);
            self.declare(name, ty);
        }
        (text + "}\n", fields)
    }

    fn mode(&mut self) -> &'static str {
        ["append", "prepend"][self.random.below(2)]
    }

    /// A `let` that joins onto a field of a `def`, or sets its bits.
    fn outer_let_of_23(&mut self) -> Option<String> {
        let (parent, fields) = self.parent(true)?;
        let (ty, _, field) = TYPES[*fields.get(self.random.below(fields.len().max(1)))?];
        let item = match ty {
            Bits => format!("enc{{3, 1}} = {{{}, 0}}", self.value(Bit, 2)),
            _ if can_join(ty) => format!("{} {field} = {}", self.mode(), self.value(ty, 2)),
            _ => return None,
        };
        Some(format!("let {item} in def {} : {parent};\n", self.name()))
    }

    fn class(&mut self) -> String {
        self.scoped(|this| {
            let ((header, template), (body, fields)) = (this.header("class", "C"), this.record());
            this.classes.push(Template { fields, ..template });
            header + &body
        })
    }

    fn multiclass(&mut self) -> String {
        self.scoped(|this| {
            let (mut text, template) = this.header("multiclass", "M");
            text.extend(
                this.parent(false)
                    .filter(|_| this.random.below(3) == 0)
                    .map(|(parent, _)| format!(" : {parent}")),
            );
            text += &this.block(2);
            this.multiclasses.push(template);
            text
        })
    }

    fn block(&mut self, depth: usize) -> String {
        self.scoped(|this| {
            format!(" {{\n{}{}}}\n", this.statement(depth), this.statement(depth.min(1)))
        })
    }

    fn name(&mut self) -> String {
        if self.random.below(4) == 0 { String::new() } else { self.fresh("x") + &self.suffix }
    }

    fn statement(&mut self, depth: usize) -> String {
        if self.release >= 23
            && self.random.below(4) == 0
            && let Some(text) = self.outer_let_of_23()
        {
            return text;
        }
        match self.random.below(if depth == 0 { 5 } else { 9 }) {
            0 => {
                let (name, (ty, ..)) = (self.fresh("v"), *self.random.pick(&TYPES));
                let text = format!("defvar {name} = {};\n", self.value(ty, 2));
                self.declare(&name, ty);
                text
            }
            1 | 2 if !self.multiclasses.is_empty() => {
                let class = self.parent(true).filter(|_| self.random.below(4) == 0);
                let class = class.map(|(class, _)| format!(", {class}")).unwrap_or_default();
                format!("defm {} : {}{class};\n", self.name(), self.parent(false).unwrap().0)
            }
            5 | 6 => self.scoped(|this| {
                let variable = *this.random.pick(&["i", "j", "a", "b"]);
                let range = ["0...1".into(), format!("!range({})", this.value(Texts, 1))];
                let text = format!("foreach {variable} = {} in", this.random.pick(&range));
                let copy = this.fresh("copy");
                this.declare(variable, Int);
                this.suffix += &format!(" # _ # {copy}");
                format!(
                    "{text} {{\ndefvar {copy} = {variable};\nif true then{}}}\n",
                    this.block(depth - 1)
                )
            }),
            7 => format!(
                "if {} then{}else{}",
                self.value(Bit, 2),
                self.block(depth - 1),
                self.block(0)
            ),
            8 => {
                let (value, name) = (self.value(Int, 2), self.name());
                format!("let width = {value} in def {name} : Base<{}>;\n", self.value(Int, 1))
            }
            _ => format!("def {}{}", self.name(), self.scoped(Self::record).0),
        }
    }
}
