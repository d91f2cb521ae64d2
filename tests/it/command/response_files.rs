//! `@FILE` on the command line.

use std::fs;

use super::RECORDS;
use crate::support::Project;

#[test]
fn are_read_however_they_were_saved() {
    let project = Project::new("cli-response-forms");
    for name in ["a.td", "a b.td", "a\u{a0}b.td"] {
        project.write(name, "#ifdef ON\ndef a;\n#endif\n");
    }
    project.write("common", "-DON");
    let utf16 = "\u{feff}-DON a.td\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        ["@common @common a.td", "\u{feff}-DON\r\na.td", "-DON '' a' 'b.td", "-DON a\u{a0}b.td"];
    for text in texts.map(Vec::from).into_iter().chain([utf16]) {
        fs::write(project.folder.join("words"), &text).unwrap();
        assert_eq!(project.tdgen("@words").exits(0).stdout, RECORDS, "{text:?}");
    }
    project.write("words", "--target bpf").tdgen("check @words").exits(0);
}

#[test]
fn a_bad_one_is_refused_with_its_cause() {
    let project = Project::new("cli-response-bad");
    project.write("one", "@two").write("two", "@./one");
    project.tdgen("@one").exits(2).complains("leads back to itself");
    project.tdgen("@absent").exits(1).complains("cannot read @absent");
    fs::write(project.folder.join("cut"), b"\xFF\xFE-\0D").unwrap();
    project.tdgen("@cut").exits(1).complains("UTF-16");

    // Each names the next twice, so the last is named 2^40 times.
    for level in 0..40 {
        project.write(&level.to_string(), &format!("@{0} @{0}", level + 1));
    }
    project.tdgen("@0").exits(1).complains("at most 64 MiB");
}
