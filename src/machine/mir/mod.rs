//! MIR files and llc's dumps, read into functions that remember their places. It has never heard
//! of records, and judges only the text: what the code means is for `verify`.

mod body;
pub(crate) mod codes;
mod dump;
mod function;
mod header;
mod inst;
mod module;
mod names;
mod report;
mod source;
mod syntax;
mod yaml;

use alloc::{format, string::String, vec::Vec};
use core::fmt;

pub(crate) use names::Names;
pub use report::MirReport;

use crate::{
    desc::{Target, facts::Facts},
    diag::{Code, Diagnostic, Severity, Sources, Span, decode, printable},
    machine::{
        ir::Function,
        verify::{Fault, Place, Skipped, Verifier},
    },
    util::{hash::HashMap, ids::TableId},
};
use function::MirFunction;
use module::Module;
use source::Source;

/// The functions of a MIR file, or of a dump such as `llc -print-after-all` writes.
///
/// ```
/// use tdgen::{MirFile, MirReport, Target, Verifier};
///
/// fn check(target: &Target, text: &str) -> Result<(), MirReport> {
///     let warnings = MirFile::parse(target, "test.mir", text)?.verify(&Verifier::new(target))?;
///     eprint!("{warnings}");
///     Ok(())
/// }
/// ```
pub struct MirFile<'a> {
    target: &'a Target,
    triple: Option<String>,
    functions: Vec<MirFunction<'a>>,
    /// What reading it gave. A function with an error here is not among the `functions`.
    report: MirReport,
    pub(crate) is_dump: bool,
}

impl<'a> MirFile<'a> {
    /// Reads some text. `name` is what diagnostics call it.
    ///
    /// # Errors
    /// If the text does not parse, or names something that does not exist.
    pub fn parse(
        target: &'a Target,
        name: &str,
        text: impl Into<Vec<u8>>,
    ) -> Result<Self, MirReport> {
        let file = Self::read(&Names::new(target), name.into(), text.into(), None);
        if file.report.has_errors() { Err(file.report) } else { Ok(file) }
    }

    /// The functions, less any that say `failedISel`. Virtual registers are renumbered from 0 as
    /// they first appear.
    pub fn functions(&self) -> impl Iterator<Item = &(impl Function + use<'a>)> {
        self.functions.iter()
    }

    /// Checks each function as `tdgen verify` does: as strictly as llc, with anything stricter a
    /// warning. The file's target triple, if it has one, takes the place of the verifier's.
    ///
    /// # Errors
    /// If anything is an error. Otherwise the report holds the warnings, which may be none.
    ///
    /// # Panics
    /// If the verifier is for another target.
    pub fn verify(&self, verifier: &Verifier<'_>) -> Result<MirReport, MirReport> {
        let is_same = core::ptr::eq(self.target, verifier.target) || self.target == verifier.target;
        assert!(is_same, "the verifier is for another target than the file");
        let report = self.check(verifier, &|code| Some(code.severity), None);
        if report.has_errors() { Err(report) } else { Ok(report) }
    }

    /// Reads what can be read. A `triple` overrides the file's.
    pub(crate) fn read(
        names: &Names<'a>,
        name: String,
        text: Vec<u8>,
        triple: Option<&str>,
    ) -> Self {
        let mut file = Self {
            target: names.target,
            triple: triple.map(String::from),
            functions: Vec::new(),
            report: MirReport { sources: Sources::default(), diagnostics: Vec::new() },
            is_dump: false,
        };
        let added = decode(text).and_then(|text| {
            file.report.sources.add(name.clone(), text, None).ok_or("it is larger than 4 GiB")
        });
        let added = match added {
            Ok(added) => added,
            Err(why) => {
                let error = Diagnostic::new(codes::SYNTAX, format!("cannot read {name}: {why}"));
                file.report.sources.add(name, Vec::new(), None);
                file.report.diagnostics.push(error.at(Span::default()));
                return file;
            }
        };
        let text = source::as_text(&added.text);
        let mut source = Source::new(names, &text);
        file.is_dump = dump::is_dump(&text);
        let count = if file.is_dump {
            dump::read(&mut source, triple, &mut file.functions)
        } else {
            file.read_documents(&mut source)
        };
        if count == 0 && source.errors == 0 {
            let warning = Diagnostic::new(codes::NO_FUNCTIONS, "there is no machine function here");
            source.report(warning.at(Span::default()));
        }
        file.report.diagnostics = source.diagnostics;
        file
    }

    /// Returns how many functions there are.
    fn read_documents(&mut self, source: &mut Source<'_, 'a>) -> usize {
        let (mut module, mut seen) = (Module::default(), HashMap::default());
        for document in yaml::documents(source.text) {
            match yaml::parse(source.text, document) {
                _ if source.is_full() => break,
                Ok(None) => {}
                Ok(Some(node)) if node.text().starts_with('|') && seen.is_empty() => {
                    module = Module::read(node.text());
                    self.triple = self.triple.take().or(module.triple.map(String::from));
                }
                Ok(Some(node)) => {
                    let triple = self.triple.as_deref();
                    self.functions.extend(header::read(source, &module, triple, &node, &mut seen));
                }
                Err(_) if seen.is_empty() && !source.text.contains("name:") => {
                    let error = Diagnostic::new(codes::SYNTAX, "this is neither MIR nor a dump")
                        .at(source.span(source.word_at(0)))
                        .help("a MIR function has a `name:`, and its blocks below `body: |`")
                        .help("a dump starts with `# Machine code for function`");
                    source.report(error);
                    break;
                }
                Err((at, message)) => source.syntax(source.word_at(at), message),
            }
        }
        seen.len()
    }

    /// Everything that is wrong with the file, and into `skipped`, what could not be checked.
    /// `severity` cannot lower an error that keeps a function from being verified.
    pub(crate) fn check(
        &self,
        verifier: &Verifier<'_>,
        severity: &dyn Fn(Code) -> Option<Severity>,
        mut skipped: Option<&mut Vec<Skipped>>,
    ) -> MirReport {
        let graded = |diagnostic: Diagnostic| {
            Some(Diagnostic { severity: severity(diagnostic.code)?, ..diagnostic })
        };
        let read = self.report.diagnostics.iter().cloned();
        let read = read.filter_map(|one| if one.is_error() { Some(one) } else { graded(one) });
        let mut report =
            MirReport { sources: self.report.sources.clone(), diagnostics: read.collect() };
        for functions in self.functions.chunk_by(|a, b| a.processor == b.processor) {
            let triple = self.triple.as_deref().or(verifier.triple.as_deref());
            let facts = Facts::of(self.target, triple, functions[0].processor.as_deref());
            let verifier = verifier.with_facts(facts);
            for function in functions {
                let faults = verifier.faults(&function.outline, function);
                for fault in faults {
                    let (is_fatal, found) = (fault.check.is_fatal(), diagnostic(function, fault));
                    report.diagnostics.extend(if is_fatal { Some(found) } else { graded(found) });
                }
                if let Some(skipped) = &mut skipped {
                    let mut new = verifier.skipped_in(&function.outline, function);
                    new.retain(|one| !skipped.contains(one));
                    skipped.append(&mut new);
                }
            }
        }
        report.diagnostics.sort_by_key(|one| one.primary.as_ref().map(|label| label.span.start));
        report
    }
}

impl fmt::Debug for MirFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.functions().map(Function::name).collect();
        f.debug_struct("MirFile").field("functions", &names).finish_non_exhaustive()
    }
}

fn diagnostic(function: &MirFunction<'_>, fault: Fault) -> Diagnostic {
    let mut place = format!("in `{}`", printable(&function.name, 400));
    if let Some(position) = fault.place.block() {
        place += &format!(", bb.{}", function.outline.block(position).id.0);
    }
    if let Some(site) = fault.place.site() {
        place += &format!(", instruction {}", site.inst.index());
    }
    if let Place::Operand(_, nth) = fault.place {
        place += &format!(", operand {}", nth.index());
    }
    let main = Diagnostic::new(codes::of(fault.check), fault.message);
    let main = main.at(function.span_of(fault.place)).note(place);
    match fault.related {
        Some((place, what)) => main.label(function.span_of(place), what),
        None => main,
    }
}
