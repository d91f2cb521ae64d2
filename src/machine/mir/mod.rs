//! MIR files and llc's dumps, read into functions that remember their places. It has never heard
//! of records, and judges only the text: what the code means is for `verify`.
//!
//! ```text
//! a MIR file -> yaml -> documents -> header --.
//!                                              +-> body -> inst -> operand -> function
//! a log -----> dump ---------------------------'
//! ```

mod body;
pub(crate) mod codes;
mod documents;
mod dump;
mod function;
mod header;
mod inline_asm;
mod inst;
mod keys;
mod module;
mod names;
mod operand;
#[cfg(feature = "cli")]
mod pairs;
mod report;
mod source;
mod syntax;
mod text;
mod yaml;

use alloc::{format, string::String, vec::Vec};
use core::fmt;

pub use report::MirReport;
pub(crate) use {names::Names, report::MOST_SHOWN};

use crate::{
    desc::{Target, facts::Facts},
    diag::{Code, Diagnostic, Severity, Sources, Span, decode, printable},
    machine::{
        ir::Function,
        verify::{Fault, Place, Verifier},
    },
    util::{ids::TableId, sort},
};
use function::MirFunction;
use source::Mistakes;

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
    contents: Contents<'a>,
    /// What reading it gave. A function with an error here is not among the contents.
    report: MirReport,
}

/// What the readers find in a file.
#[derive(Default)]
struct Contents<'a> {
    triple: Option<String>,
    /// Those that are to be verified.
    functions: Vec<MirFunction<'a>>,
    /// Whether there was any function at all.
    has_functions: bool,
}

impl<'a> Contents<'a> {
    /// Notes a function that was read: `None` if it is not to be verified.
    fn add(&mut self, function: Option<MirFunction<'a>>) {
        self.has_functions = true;
        self.functions.extend(function);
    }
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
        let file = Self::read(&Names::new(target), name.into(), text.into(), None, MOST_SHOWN);
        if file.report.has_errors() { Err(file.report) } else { Ok(file) }
    }

    /// The functions, less any that say `failedISel`. Virtual registers are renumbered from 0 as
    /// they first appear, a symbol's number is a hash of its text, and the frame index of
    /// `%fixed-stack.N` is `!N`.
    pub fn functions(&self) -> impl Iterator<Item = &(impl Function + use<'a>)> {
        self.contents.functions.iter()
    }

    /// Checks each function as `tdgen verify` does: as strictly as llc, with anything stricter a
    /// warning, unless the verifier is [strict](Verifier::strict). The file's target triple, if it has one, takes the place of the verifier's.
    ///
    /// # Errors
    /// If anything is an error. Otherwise the report holds the warnings, which may be none.
    ///
    /// # Panics
    /// If the verifier is for another target.
    pub fn verify(&self, verifier: &Verifier<'_>) -> Result<MirReport, MirReport> {
        let is_same = core::ptr::eq(self.target, verifier.target) || self.target == verifier.target;
        assert!(is_same, "the verifier is for another target than the file");
        let report = self
            .check(verifier, Vec::new(), &|code| Some(codes::severity(code, verifier.is_strict)));
        if report.has_errors() { Err(report) } else { Ok(report) }
    }

    /// Reads what can be read. A `triple` overrides the file's. Errors beyond `most_errors` are
    /// only counted.
    pub(crate) fn read(
        names: &Names<'a>,
        name: String,
        bytes: Vec<u8>,
        triple: Option<&str>,
        most_errors: usize,
    ) -> Self {
        let (mut sources, mut mistakes) = (Sources::default(), Mistakes::new(most_errors));
        let mut contents = Contents { triple: triple.map(String::from), ..Contents::default() };
        let added = decode(bytes).and_then(|text| {
            sources.add(name.clone(), text, None).ok_or("it is larger than 4 GiB")
        });
        match added {
            Ok(file) => read_text(&file.text, names, &mut mistakes, &mut contents),
            Err(why) => {
                let error = Diagnostic::new(codes::SYNTAX, format!("cannot read {name}: {why}"));
                // An empty file of that name gives the error a place.
                sources.add(name, Vec::new(), None);
                mistakes.add(error.at(Span::default()));
            }
        }
        let dropped_errors = mistakes.dropped_errors();
        let Mistakes { mut diagnostics, remarks, .. } = mistakes;
        sort_by_place(&mut diagnostics);
        let report = MirReport { sources, diagnostics, dropped_errors, remarks };
        Self { target: names.target, contents, report }
    }

    /// Everything that is wrong with the file, with some `further` findings. `severity` cannot
    /// lower an error that keeps a function from being verified.
    pub(crate) fn check(
        &self,
        verifier: &Verifier<'_>,
        further: Vec<Diagnostic>,
        severity: &dyn Fn(Code) -> Option<Severity>,
    ) -> MirReport {
        let graded = |diagnostic: Diagnostic| {
            Some(Diagnostic { severity: severity(diagnostic.code)?, ..diagnostic })
        };
        let mut diagnostics = Vec::new();
        for read in self.report.diagnostics.iter().cloned() {
            diagnostics.extend(if read.is_error() { Some(read) } else { graded(read) });
        }
        self.for_each_function(verifier, |verifier, function| {
            for fault in verifier.faults(&function.outline, function) {
                let (is_fatal, found) = (fault.check.is_fatal(), diagnostic(function, fault));
                diagnostics.extend(if is_fatal { Some(found) } else { graded(found) });
            }
        });
        diagnostics.extend(further.into_iter().filter_map(graded));
        sort_by_place(&mut diagnostics);
        MirReport { diagnostics, ..self.report.clone() }
    }

    /// What reading it gave.
    #[cfg(feature = "cli")]
    pub(crate) fn report(&self) -> &MirReport {
        &self.report
    }

    /// Visits the checks that lack a fact, for each function, and says whether that is a dump.
    #[cfg(feature = "cli")]
    pub(crate) fn for_each_skipped(
        &self,
        verifier: &Verifier<'_>,
        mut visit: impl FnMut(crate::machine::verify::Skipped, bool),
    ) {
        self.for_each_function(verifier, |verifier, function| {
            for skipped in verifier.skipped_in(&function.outline, function) {
                visit(skipped, function.is_dump());
            }
        });
    }

    /// Visits each function, with a verifier that has the facts of its triple and processor.
    fn for_each_function(
        &self,
        verifier: &Verifier<'_>,
        mut visit: impl FnMut(&Verifier<'_>, &MirFunction<'a>),
    ) {
        let triple = self.contents.triple.as_deref().or(verifier.triple.as_deref());
        for alike in self.contents.functions.chunk_by(|a, b| a.processor == b.processor) {
            let facts = Facts::of(self.target, triple, alike[0].processor.as_deref());
            let verifier = verifier.with_facts(facts);
            alike.iter().for_each(|function| visit(&verifier, function));
        }
    }
}

impl fmt::Debug for MirFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.functions().map(Function::name).collect();
        f.debug_struct("MirFile").field("functions", &names).finish_non_exhaustive()
    }
}

fn read_text<'a>(
    bytes: &[u8],
    names: &Names<'a>,
    mistakes: &mut Mistakes,
    contents: &mut Contents<'a>,
) {
    let file = text::as_text(bytes);
    match dump::as_log(&file) {
        Some(log) => dump::read(&log, names, mistakes, contents),
        None => documents::read(&file, names, mistakes, contents),
    }
    if contents.has_functions {
        return;
    }
    if bytes.contains(&0) {
        let cause = "the file holds NUL bytes: it is binary, or in an encoding that is not read";
        mistakes.remarks.push(cause.into());
    }
    if mistakes.errors == 0 {
        let warning = Diagnostic::new(codes::NO_FUNCTIONS, "there is no machine function here");
        mistakes.add(warning.at(Span::default()));
    }
}

fn sort_by_place(diagnostics: &mut [Diagnostic]) {
    let start = |each: &Diagnostic| Some(each.primary.as_ref()?.span.start);
    sort::by(diagnostics, |a, b| start(a).cmp(&start(b)));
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
