//! Results and diagnostics where writing is awkward: full disks, signals, links and odd names.

use std::{
    ffi::OsStr,
    fs::{self, File},
    os::unix::{ffi::OsStrExt, fs::symlink},
    process::Command,
};

use super::toy;
use crate::support::{Project, Run, tdgen};

fn command(project: &Project, line: &str) -> Command {
    let mut command = tdgen();
    command.args(line.split(' ')).current_dir(&project.folder);
    command
}

#[test]
fn json_stays_out_of_a_result() {
    let project = toy("cli-json-beside");
    project.write("dump.td", "include \"toy.td\"\ndump \"hello\";\n");
    for line in ["gen dump.td", "describe --json dump.td", "--dump-json dump.td"] {
        let run = project.tdgen(&format!("{line} --message-format json")).exits(0);
        assert_eq!(run.stdout, project.tdgen(line).stdout, "{line}");
        run.complains("\"severity\":\"note\"");
    }
    let codes = |line| project.tdgen(&format!("{line} --message-format json")).codes();
    assert_eq!(codes("gen odd.td -o out.rs"), ["constraint-spacing"]);
    assert_eq!(codes("gen bad.td"), ["earlyclobber-on-input"]);
}

#[test]
fn what_a_full_disk_loses_fails_the_run() {
    let project = toy("cli-full");
    let full = || File::options().write(true).open("/dev/full").unwrap();
    for line in ["check odd.td --message-format json", "gen toy.td", "explain", "--help"] {
        Run::of(command(&project, line).stdout(full())).exits(1).complains("No space left");
    }
    Run::of(command(&project, "check odd.td").stderr(full())).exits(1);
    Run::of(command(&project, "check toy.td").stdout(full()).stderr(full())).exits(0);

    project.tdgen("gen odd.td -o /dev/full -d out.d").exits(1).complains("/dev/full");
    project.tdgen("gen odd.td -o out.rs -d /dev/full").exits(1).complains("/dev/full");
    assert_eq!(fs::read_dir(&project.folder).unwrap().count(), 3, "something was left behind");
}

#[test]
fn the_next_run_removes_the_draft_of_a_killed_one() {
    let project = toy("cli-killed");
    let count = || fs::read_dir(&project.folder).unwrap().count();
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -c 0; ulimit -f 1; exec \"$0\" gen toy.td -o out.rs"]);
    let run = Run::of(limited.arg(tdgen().get_program()).current_dir(&project.folder));
    assert_ne!(run.status, Some(0));
    assert!(!project.folder.join("out.rs").exists());
    project.tdgen("gen toy.td -o out.rs").exits(0);
    assert_eq!(count(), 4);
}

#[test]
fn the_rule_cannot_replace_the_result_through_a_link() {
    let project = toy("cli-depfile-link");
    symlink("out.rs", project.folder.join("link.d")).unwrap();
    project.tdgen("gen odd.td -o out.rs -d link.d").exits(2).complains("the same file");
    assert_eq!(project.tdgen("gen odd.td -o out.rs -d -").exits(0).stdout, "out.rs: toy.td\n");
    project.tdgen("gen odd.td -o out.rs -d link.d").exits(2).complains("the same file");
}

#[test]
fn the_rule_spells_names_as_make_reads_them() {
    let project = Project::new("cli-depfile-names");
    project.write("root.td", "include \"x.td\"");
    let run_in = |folder: &[u8]| {
        let folder = OsStr::from_bytes(folder);
        fs::create_dir(project.folder.join(folder)).unwrap();
        fs::write(project.folder.join(folder).join("x.td"), "").unwrap();
        Run::of(command(&project, "root.td -o 5% -d out.d -I").arg(folder))
    };
    let spellings: [(&[u8], &[u8]); 6] = [
        (b"a b#$%", br"a\ b\#$$%"),
        (b"12:30|", br"12\:30\|"),
        (br"a\ b\c", br"a\\\ b\c"),
        (b"a;b", br"a\\\;b"),
        (b"os=linux", b"$  os=linux"),
        (b"caf\xe9", b"caf\xe9"),
    ];
    for (folder, spelt) in spellings {
        run_in(folder).exits(0);
        let rule = fs::read(project.folder.join("out.d")).unwrap();
        assert_eq!(rule, [br"5\%: ", spelt, b"/x.td\n"].concat());
    }
    run_in(b"two\nlines").exits(1).complains("line break");
}
