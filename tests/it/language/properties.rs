//! Seeded properties of generated programs and of mutated cases. `TDGEN_SEEDS=FIRST..END`
//! chooses other seeds, and `TDGEN_LLVM_TBLGEN` names an llvm-tblgen 22 or 23 to compare with.

use std::{env, ffi::OsStr, fs, ops::Range, process::Command};

use super::{cases, programs::program};
use crate::support::{Project, Random, Run};

const NEWEST_RELEASE: u32 = 23;

fn seeds(usual: u64) -> Range<u64> {
    let Ok(range) = env::var("TDGEN_SEEDS") else { return 0..usual };
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

/// The records, or a located error.
fn read(project: &Project, text: &str, flags: &str) -> Run {
    let run = project.write("input.td", text).tdgen(&format!("{flags} input.td"));
    let is_located = run.status == Some(1) && run.stderr.contains("input.td:");
    assert!(run.status == Some(0) || is_located, "{}\n{}", project.folder.display(), run.stderr);
    run
}

#[test]
fn generated_programs_give_the_same_bytes_in_any_layout() {
    let (project, mut accepted) = (Project::new("language-layout"), 0);
    for seed in seeds(60) {
        let mut random = Random::new(seed);
        let text = program(&mut random, NEWEST_RELEASE);
        let plain = read(&project, &text, "");
        accepted += usize::from(plain.status == Some(0));
        let again = read(&project, &text, "");
        assert_eq!((&plain.stdout, &plain.stderr), (&again.stdout, &again.stderr), "seed {seed}");

        let gaps = [
            " ",
            "\t",
            "\r\n",
            " /* a /* nested */ comment */ ",
            " // note\n",
            "\n#ifdef NO\n'\n#endif\n",
        ];
        let spread: String =
            text.split(", ").map(|piece| format!("{piece},{}", random.pick(&gaps))).collect();
        let spread = read(&project, &spread[..spread.rfind(',').unwrap()], "");
        assert_eq!((plain.status, plain.stdout), (spread.status, spread.stdout), "seed {seed}");
    }
    assert!(accepted * 2 > seeds(60).count(), "only {accepted} programs are valid");
}

#[test]
fn generated_programs_agree_with_llvm() {
    let Some(llvm) = env::var_os("TDGEN_LLVM_TBLGEN") else {
        return eprintln!("skipped: TDGEN_LLVM_TBLGEN is not set");
    };
    let release = release_of(&llvm);
    let (project, mut different) = (Project::new("language-llvm"), Vec::new());
    for seed in seeds(400) {
        let (text, flag) = (
            program(&mut Random::new(seed), release),
            if seed % 4 == 0 { "--dump-json" } else { "--print-records" },
        );
        let ours = read(&project, &text, flag);
        let mut command = Command::new(&llvm);
        command.args([flag, "input.td"]).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        let theirs = Run::of(command.current_dir(&project.folder));
        // After a crash there is nothing to compare with.
        if theirs.status.is_some() && (ours.status, &ours.stdout) != (theirs.status, &theirs.stdout)
        {
            project.write(&format!("{seed}.td"), &text);
            different.push(seed);
        }
    }
    assert!(different.is_empty(), "{different:?}, kept in {}", project.folder.display());
}

fn release_of(tblgen: &OsStr) -> u32 {
    let text = Run::of(Command::new(tblgen).arg("--version")).exits(0).stdout;
    let (_, version) = text.split_once("LLVM version ").unwrap();
    version.split('.').next().unwrap().parse().unwrap()
}

#[test]
fn mutated_cases_end_in_records_or_a_located_error() {
    let project = Project::new("language-mutated");
    let texts: Vec<String> =
        cases("language").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let words = |text: &'_ str| -> Vec<String> {
        text.split_inclusive([' ', ',', '(', '<', '\n']).map(String::from).collect()
    };
    for seed in seeds(400) {
        let mut random = Random::new(seed);
        let (mut own, other) =
            (words(random.pick(&texts).as_str()), words(random.pick(&texts).as_str()));
        for _ in 0..=random.below(3) {
            let at = random.below(own.len());
            own[at] = match random.below(4) {
                0 => String::new(),
                1 => random.pick(&other).clone(),
                2 => random.pick(&own).clone(),
                _ => random
                    .pick(&["?,", "[],", "-1 ", "{", "}", "\"", "NAME ", "# ", "9999999999,"])
                    .to_string(),
            };
        }
        read(&project, &own.concat(), "--limit work=20");
    }
}
