//! What the tests share: the `tdgen` command, folders to work in, and users' crates.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The folder of tdgen's own `Cargo.toml`.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The command under test.
pub fn tdgen() -> Command {
    Command::new(env!("CARGO_BIN_EXE_tdgen"))
}

/// An empty folder, which stays after the test for a look at what went wrong.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The files with some extension in a folder and all below it, in order.
pub fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// How a command ended.
#[derive(Debug)]
pub struct Run {
    /// `None` after a signal.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self { status: output.status.code(), stdout, stderr }
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error holds some text.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    /// The `code` of each line of `--message-format json`.
    pub fn codes(&self) -> Vec<String> {
        let parse = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
        self.stdout.lines().map(|line| parse(line)["code"].as_str().unwrap().into()).collect()
    }
}

/// A user's folder: descriptions, and perhaps a crate that depends on this checkout.
pub struct Project {
    pub folder: PathBuf,
    name: String,
}

impl Project {
    pub fn new(name: &str) -> Self {
        Self { folder: scratch(name), name: name.into() }
    }

    pub fn write(&self, path: &str, text: &str) -> &Self {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.folder.join(path)).unwrap()
    }

    /// Makes it a crate. `manifest` may leave out `[package]`, and asks for tdgen by version.
    pub fn manifest(&self, manifest: &str) -> &Self {
        let package = match manifest.contains("[package]") {
            true => String::new(),
            false => format!("[package]\nname = \"{}\"\nedition = \"2024\"\n", self.name),
        };
        let manifest = manifest.replace("version = \"0.1\"", &format!("path = {:?}", root()));
        fs::copy(root().join("Cargo.lock"), self.folder.join("Cargo.lock")).unwrap();
        self.write("Cargo.toml", &format!("{package}\n{manifest}\n[workspace]\n"))
    }

    /// Runs `tdgen` with the words of a line.
    pub fn tdgen(&self, line: &str) -> Run {
        Run::of(tdgen().args(line.split_whitespace()).current_dir(&self.folder))
    }

    /// Runs Cargo, offline and with one folder of results for all crates. A project without a
    /// manifest gets [`DEPENDENCIES`].
    pub fn cargo(&self, line: &str) -> Run {
        if !self.folder.join("Cargo.toml").exists() {
            self.manifest(DEPENDENCIES);
        }
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(line.split_whitespace()).current_dir(&self.folder);
        cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates"));
        cargo.envs([("CARGO_NET_OFFLINE", "true"), ("CARGO_TERM_COLOR", "never")]);
        Run::of(cargo.env("CARGO_PROFILE_DEV_DEBUG", "false"))
    }
}

/// What the README has users add to their `Cargo.toml`.
pub const DEPENDENCIES: &str = r#"[dependencies]
tdgen = { version = "0.1", default-features = false }

[build-dependencies]
tdgen = { version = "0.1", default-features = false, features = ["build"] }
"#;

/// Seeded numbers, by SplitMix64.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
