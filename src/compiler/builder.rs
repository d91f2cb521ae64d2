//! [`Compiler`], the settings of one description.

use alloc::{string::String, vec::Vec};
use std::path::{Path, PathBuf};

use super::{
    Error, Records, bad_setting,
    cargo::{self, Inputs, TableFile},
    export::{self, Request},
    stages::{self, Description, Tables},
};
use crate::{
    compiler::{
        check::Level,
        emit::{self, FieldType, Owner, RustOptions},
    },
    desc::Target,
    lang::{Input, Limits, Options},
};

/// Compiles a description, usually in `build.rs`. Needs the feature `build`.
///
/// ```no_run
/// fn main() -> Result<(), tdgen::Error> {
///     tdgen::Compiler::new("td/AVR.td").include_dir("td/common").build()
/// }
/// ```
///
/// The crate then gets the tables with [`include_target!`](crate::include_target). A wrong
/// setting is reported by the method that reads the description.
#[derive(Clone, Debug)]
#[must_use = "a `Compiler` does nothing until `build` or `load` is called"]
pub struct Compiler {
    root: PathBuf,
    name: Option<String>,
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
    limits: Vec<(String, u64)>,
    levels: Vec<(String, Level)>,
    exports: Vec<Request>,
    constructors: bool,
    typed: Vec<String>,
    encodings: bool,
}

impl Compiler {
    /// Starts from a description's root file. In a build script, relative paths start from the
    /// folder of `Cargo.toml`.
    pub fn new(root: impl AsRef<Path>) -> Self {
        Self {
            root: root.as_ref().into(),
            name: None,
            include_dirs: Vec::new(),
            defines: Vec::new(),
            limits: Vec::new(),
            levels: Vec::new(),
            exports: Vec::new(),
            constructors: false,
            typed: Vec::new(),
            encodings: false,
        }
    }

    /// Adds a folder in which to seek included files, as `-I` does. The search goes through the
    /// working folder, these folders in order, the root file's folder, and the built-in files.
    pub fn include_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.include_dirs.push(folder.as_ref().into());
        self
    }

    /// Defines a name for `#ifdef`, as `-D` does.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.defines.push(name.into());
        self
    }

    /// Sets the name that `include_target!` takes, in place of the root file's stem.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Switches a rule off. Of several settings for one rule, the last counts.
    pub fn allow(self, code: impl Into<String>) -> Self {
        self.level(code.into(), Level::Allow)
    }

    /// Makes a rule a warning.
    pub fn warn(self, code: impl Into<String>) -> Self {
        self.level(code.into(), Level::Warn)
    }

    /// Makes a rule an error.
    pub fn deny(self, code: impl Into<String>) -> Self {
        self.level(code.into(), Level::Deny)
    }

    /// Changes one of the limits that stop a runaway description, as `--limit` does. The error
    /// for passing a limit gives its name.
    pub fn limit(mut self, name: impl Into<String>, value: u64) -> Self {
        self.limits.push((name.into(), value));
        self
    }

    /// Adds `instr_field::FIELD(Opcode) -> Option<T>` to the tables.
    ///
    /// It gives `None` where the field is `?`, and for a generic opcode such as `COPY` that lacks
    /// it. On any other instruction, a field that is missing or does not suit `kind` is an error.
    ///
    /// ```no_run
    /// use tdgen::{Compiler, FieldType};
    ///
    /// Compiler::new("td/Toy.td").export_instr_field("Latency", FieldType::U8).build()?;
    /// // In the crate: toy::instr_field::Latency(toy::op::MUL) == Some(3)
    /// # Ok::<(), tdgen::Error>(())
    /// ```
    pub fn export_instr_field(self, field: impl Into<String>, kind: FieldType) -> Self {
        self.export(Request { owner: Owner::Instruction, field: field.into(), kind })
    }

    /// Adds `reg_field::FIELD(PhysReg) -> Option<T>` to the tables.
    ///
    /// It gives `None` where the field is `?`, and for a tuple of a `RegisterTuples`. On any other
    /// register, a field that is missing or does not suit `kind` is an error.
    pub fn export_reg_field(self, field: impl Into<String>, kind: FieldType) -> Self {
        self.export(Request { owner: Owner::Register, field: field.into(), kind })
    }

    /// Adds the module `build` to the tables: a function for each instruction, with a parameter
    /// for each operand, so that a missing operand is a compile error.
    ///
    /// With encodings it also adds `emit`, whose functions give an instruction's bytes:
    /// `emit::ADDI(reg::X1, reg::X2, -5)` is a `Result<[u8; 4], EmitError>`. They are `const`, and
    /// several times faster than a [`Codec`](crate::Codec).
    pub fn constructors(mut self) -> Self {
        self.constructors = true;
        self
    }

    /// Adds the module `typed` to the tables, for the instructions whose names match a pattern: a
    /// type for each register class, an enum that implements [`Inst`](crate::Inst), and constructors
    /// with which a register of the wrong class is a compile error.
    ///
    /// In a pattern, `*` stands for any text and `{A,B}` for either. It is an error if one matches
    /// nothing, or if more instructions match than the [limit](Self::limit) `typed-instructions`.
    ///
    /// ```no_run
    /// tdgen::Compiler::new("td/Toy.td").typed(["*"]).build()?;
    /// # Ok::<(), tdgen::Error>(())
    /// ```
    pub fn typed(mut self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.typed.extend(patterns.into_iter().map(Into::into));
        self
    }

    /// Adds the tables that a [`Codec`](crate::Codec) reads, even though the description does not opt
    /// in with a `TargetEncoding`. One of LLVM's targets gets tdgen's profile of it, if there is one.
    /// Any other is read as if it had an empty `TargetEncoding`.
    pub fn encodings(mut self) -> Self {
        self.encodings = true;
        self
    }

    /// Checks the description and writes its tables to `OUT_DIR`, unless they are unchanged.
    /// Cargo is told to show the warnings, and to run the script again if a file on the include
    /// path changes. Tables that only an earlier run of the script built can then not be included.
    ///
    /// # Errors
    /// If the description or a setting has a mistake, if this is not a build script, or if the
    /// script has already built a target of the same [name](Self::name).
    pub fn build(&self) -> Result<(), Error> {
        self.build_and_load().map(drop)
    }

    /// [Builds](Self::build) the tables, and returns what they were made from, for a generator of
    /// your own.
    ///
    /// # Errors
    /// As for [`build`](Self::build).
    pub fn build_and_load(&self) -> Result<(Target, Records), Error> {
        let stem = || self.root.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = self.name.clone().unwrap_or_else(stem);
        let file = TableFile::new(&name)?;
        let (description, tables) = self.compile()?;
        // Cargo hears of the inputs even after an error, which the script may choose to survive.
        let inputs = self.inputs(&description);
        cargo::watch(&inputs)?;
        let (Tables { target, exports }, records) = finish(inputs, description, tables)?;
        cargo::warn(records.warnings())?;

        let typed = emit::choose_typed(&target, &self.typed, &self.limits()?);
        let typed = &typed.map_err(Error::unlocated)?;
        let options = RustOptions {
            standalone: false,
            constructors: self.constructors,
            typed,
            exports: &exports,
        };
        file.write(&mut |out| emit::rust(&target, &options, out))?;
        Ok((target, records))
    }

    /// Checks the description and returns its descriptors. It writes nothing and shows no
    /// warning, so it suits any program: [`load_with_records`](Self::load_with_records) returns
    /// the warnings.
    ///
    /// # Errors
    /// If the description or a setting has a mistake.
    pub fn load(&self) -> Result<Target, Error> {
        Ok(self.load_with_records()?.0)
    }

    /// [Loads](Self::load) the descriptors, and also returns the records, which have the
    /// [warnings](Records::warnings).
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_with_records(&self) -> Result<(Target, Records), Error> {
        let (description, tables) = self.compile()?;
        let (tables, records) = finish(self.inputs(&description), description, tables)?;
        Ok((tables.target, records))
    }

    /// Reads the records alone, so the description need not be of a target. It tells Cargo
    /// nothing: see [`Records::tell_cargo`].
    ///
    /// # Errors
    /// If the description is not valid TableGen, or a limit is set wrongly.
    pub fn records(&self) -> Result<Records, Error> {
        let description = self.read()?;
        Records::new(self.inputs(&description), description.outcome)
    }

    /// Fails only for a setting. A description with an error has no tables.
    fn compile(&self) -> Result<(Description, Option<Tables>), Error> {
        let levels = stages::levels(&self.levels).map_err(Error::unlocated)?;
        if let Some(repeat) = export::find_repeat(&self.exports) {
            return Err(Error::unlocated(repeat));
        }
        let mut description = self.read()?;
        description.wants_encodings = self.encodings;
        let tables = description.compile(Some(&levels), &self.exports);
        Ok((description, tables))
    }

    fn limits(&self) -> Result<Limits, Error> {
        let mut limits = Limits::default();
        for (name, value) in &self.limits {
            limits.set(name, *value).map_err(bad_setting).map_err(Error::unlocated)?;
        }
        Ok(limits)
    }

    fn read(&self) -> Result<Description, Error> {
        let options = Options {
            include_dirs: self.include_dirs.clone(),
            defines: self.defines.clone(),
            limits: self.limits()?,
            builtin: crate::compiler::prelude::file,
        };
        Ok(Description::read(Input::File(self.root.clone()), options))
    }

    fn inputs(&self, description: &Description) -> Inputs {
        Inputs::new(&self.root, &self.include_dirs, &description.outcome)
    }

    fn level(mut self, code: String, level: Level) -> Self {
        self.levels.push((code, level));
        self
    }

    fn export(mut self, request: Request) -> Self {
        self.exports.push(request);
        self
    }
}

/// The tables and the records, or else the errors for which there are no tables.
fn finish(
    inputs: Inputs,
    Description { outcome, .. }: Description,
    tables: Option<Tables>,
) -> Result<(Tables, Records), Error> {
    let tables = tables.ok_or_else(|| Error::new(&outcome.diagnostics, &outcome.sources))?;
    Ok((tables, Records::new(inputs, outcome)?))
}
