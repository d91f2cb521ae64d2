//! `tdgen verify`.

use std::fs;

use super::{as_file, description};
use crate::support::{Project, root};

fn project(name: &str) -> Project {
    let project = Project::new(name);
    project.write("Toy.td", description()).write("good.mir", &as_file("RET"));
    project.write("bad.mir", &as_file("$r0 = ADD $r1, $r2"));
    project.write("odd.mir", &as_file("$p0 = LOAD2 $r1"));
    project
}

#[test]
fn a_finding_underlines_its_operand() {
    let run = project("verify-shown").tdgen("verify --td Toy.td good.mir bad.mir").exits(1);
    let expected = "\
error[tied-registers-differ]: `GPR:$a` of `ADD` is tied to `$d`, but `$r1` is not `$r0`
 --> bad.mir:6:15
  |
6 |     $r0 = ADD $r1, $r2
  |     ---       ^^^
  |     |
  |     tied to this result
  |
  = note: in `f`, bb.0, instruction 0, operand 1

";
    assert_eq!(run.stderr, expected);
}

#[test]
fn levels_decide_the_exit_status() {
    let project = project("verify-levels");
    project.write("unread.mir", &as_file("JMP %bb.7"));
    for (words, status, count) in [
        ("good.mir", 0, 0),
        ("odd.mir", 0, 1),
        ("odd.mir --deny early-clobber-overlap", 1, 1),
        ("bad.mir --warn tied-registers-differ", 0, 1),
        ("bad.mir --allow tied-registers-differ", 0, 0),
        ("unread.mir --allow undefined-reference", 1, 1),
        ("absent.mir odd.mir", 1, 1),
        ("good.mir --allow no-such-check", 2, 0),
    ] {
        let run = project.tdgen(&format!("verify --td Toy.td --message-format json {words}"));
        assert_eq!((run.status, run.codes().len()), (Some(status), count), "{words}");
    }
}

#[test]
fn skipped_checks_are_listed_for_a_dump_and_on_request() {
    let project = project("verify-skipped");
    fs::copy(root().join("tests/cases/verifier/dump.txt"), project.folder.join("dump.txt"))
        .unwrap();
    project.tdgen("verify --td Toy.td dump.txt").exits(0).complains("skipped inline-asm-operands");
    project.write("untracked.mir", "name: f");
    assert_eq!(project.tdgen("verify --td Toy.td untracked.mir").exits(0).stderr, "");
    let run = project.tdgen("verify --td Toy.td --list-skipped untracked.mir");
    run.exits(0).complains("does not track liveness");
}

/// Faults that real back ends have had. Each `.bad` file is one edit away from its `.good` one.
#[test]
fn known_faults_on_the_bundled_targets() {
    let project = Project::new("verify-faults");
    for (name, code, status) in [
        ("avr-early-clobber-overlap", "early-clobber-overlap", 0),
        ("avr-write-back-missing", "too-few-operands", 1),
        ("avr-write-back-tie", "tied-registers-differ", 1),
        ("bpf-core-second-def", "not-ssa", 1),
        ("bpf-core-store-as-def", "def-marked-use", 1),
        ("bpf-xadd-dead-def-read", "undefined-physreg", 1),
        ("bpf-xadd-result-used", "result-must-be-dead", 0),
        ("ppc-fma-tie", "tied-registers-differ", 1),
        ("ppc-load-update-tie", "tied-registers-differ", 1),
    ] {
        let run = |kind| {
            let path = root().join(format!("tests/cases/verifier/faults/{name}.{kind}.mir"));
            project.write("f.mir", &fs::read_to_string(path).unwrap());
            project.tdgen(&format!("verify --target {} --message-format json f.mir", &name[..3]))
        };
        assert_eq!(run("good").exits(0).stdout, "", "{name}");
        assert!(run("bad").exits(status).codes().iter().any(|found| found == code), "{name}");
    }
}

#[test]
fn the_limit_on_errors_holds_for_the_run_and_the_rest_are_counted() {
    let project = project("verify-limit");
    project.write("many.mir", &as_file(&"BOGUS\n".repeat(150)));
    for (words, shown, note) in [
        ("many.mir", 100, "many.mir: 50 more errors are not shown"),
        ("many.mir --limit errors=149", 149, "many.mir: 1 more error is not shown"),
        ("bad.mir many.mir --limit errors=3", 3, "many.mir: 148 more errors are not shown"),
    ] {
        let run = project.tdgen(&format!("verify --td Toy.td --message-format json {words}"));
        assert_eq!(run.codes().len(), shown, "{words}");
        run.exits(1).complains(note);
    }
}

#[cfg(unix)]
#[test]
fn a_file_over_the_limit_is_refused_by_its_size() {
    let project = project("verify-huge");
    let path = project.folder.join("huge.mir");
    // The file is sparse, so it takes no room.
    fs::File::create(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    let run = project.tdgen("verify --td Toy.td huge.mir");
    fs::remove_file(path).unwrap();
    run.exits(1).complains("huge.mir: it is larger than the limit of 1 GiB");
}

#[test]
fn a_guess_at_a_name_is_an_exact_edit() {
    let project = project("verify-guess");
    project.write("slip.mir", "name: f\nbody: \"bb.0:\\n  $r0 = ADID $r1, 1\"");
    let run = project.tdgen("verify --td Toy.td --message-format json slip.mir").exits(1);
    let error: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let edit = &error["suggestions"][0];
    assert_eq!((&edit["column"], &edit["end_column"]), (&23.into(), &27.into()));
    assert_eq!(edit["replacement"], "ADD");
}
