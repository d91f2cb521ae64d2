//! What a description means, in a form that a rename must leave the same.

use alloc::{format, string::String, vec::Vec};
use core::hash::Hasher;
use std::io;

use rustc_hash::FxHasher;

use super::subject::Subject;
use crate::{
    desc::json,
    diag::Severity,
    lang::SymbolKind,
    lsp::{analysis::Analysis, text::find_word},
    util::{hash::HashSet, sort},
};

pub(super) struct Meaning {
    /// The message of the first error of the language.
    error: Option<String>,
    /// How many places name the subject. The new name must take over no other's.
    mentions: usize,
    /// Each class and def: a hash of its text, and its name.
    records: Vec<(u64, String)>,
    /// A record that has both the old `$name` and the new.
    half_renamed: Option<String>,
    /// The code and severity of each diagnostic, and its message.
    diagnostics: Vec<((&'static str, Severity), String)>,
    /// A hash of the descriptors, which read some classes and fields by name.
    tables: u64,
}

impl Meaning {
    /// `names` are the old and the new, which count as the same word.
    pub(super) fn of(
        analysis: &Analysis,
        subject: &Subject,
        names: [&str; 2],
        mentions: usize,
    ) -> Self {
        let mut digest = Digest { names, ..Digest::default() };
        if let Some(records) = analysis.records().filter(|_| analysis.is_sound) {
            records.print(&mut digest).expect("a digest takes any text");
        }
        // The tables hold the names of defs and operands, and those of nothing else.
        let mut tables = Hashing::default();
        let is_read_by_name = matches!(subject.kind, Some(SymbolKind::Class | SymbolKind::Field));
        if let Some(target) = is_read_by_name.then(|| analysis.target()).flatten() {
            json::write(target, &[], &mut tables).expect("a hash takes any text");
        }
        let all = analysis.diagnostics.iter();
        let error = all.clone().find(|it| it.is_error()).map(|it| it.message.clone());
        Self {
            error: (!analysis.is_sound).then(|| error.unwrap_or_default()),
            mentions,
            records: digest.records,
            half_renamed: digest.half_renamed.filter(|_| subject.kind.is_none()),
            diagnostics: all.map(|it| ((it.code.name, it.severity), it.message.clone())).collect(),
            tables: tables.0.finish(),
        }
    }

    /// # Errors
    /// Says what differs afterwards.
    pub(super) fn compare(&self, after: &Self) -> Result<(), String> {
        if let Some(error) = &after.error {
            return Err(format!("there would be an error: {error}"));
        }
        for (left, right, how) in [(after, self, "would be said"), (self, after, "would go unsaid")]
        {
            let count = |of: &Self, key| of.diagnostics.iter().filter(|it| it.0 == key).count();
            let mut all = left.diagnostics.iter().rev();
            if let Some((_, message)) = all.find(|&&(key, _)| count(left, key) > count(right, key))
            {
                return Err(format!("this {how}: {message}"));
            }
        }
        let hashes: HashSet<u64> = after.records.iter().map(|&(hash, _)| hash).collect();
        if let Some((_, name)) = self.records.iter().find(|(hash, _)| !hashes.contains(hash)) {
            return Err(format!("`{name}` would change"));
        }
        if let Some(name) = &after.half_renamed {
            return Err(format!("`{name}` would still have the old one, where it is computed"));
        }
        if self.records.len() != after.records.len() {
            return Err("there would be other records".into());
        }
        if self.mentions != after.mentions {
            return Err("it would hide another of that name, or be hidden by one".into());
        }
        if self.tables != after.tables {
            return Err("the target's tables would change".into());
        }
        Ok(())
    }
}

/// Takes the text of `--print-records`, which may be hundreds of megabytes, a record at a time.
#[derive(Default)]
struct Digest<'a> {
    names: [&'a str; 2],
    /// The start of a record whose end is yet to come.
    pending: String,
    records: Vec<(u64, String)>,
    half_renamed: Option<String>,
}

impl Digest<'_> {
    fn add(&mut self, record: &str) {
        // The first class and the first def follow a heading, and a rename may reorder them.
        let mut record = record;
        while record.starts_with("---") {
            record = record.split_once('\n').map_or("", |(_, rest)| rest);
        }
        let words =
            |name| find_word(record, name).map(move |start| (start, start + str::len(name)));
        let mut places: Vec<(usize, usize)> = self.names.into_iter().flat_map(words).collect();
        sort::ids(&mut places);
        let (mut hasher, mut done) = (FxHasher::default(), 0);
        for (start, end) in places {
            hasher.write(&record.as_bytes()[done..start]);
            done = end;
        }
        hasher.write(&record.as_bytes()[done..]);

        let name = record.split([' ', '<']).nth(1).unwrap_or_default();
        let is_operand =
            |(start, _): (usize, usize)| record[..start].trim_end_matches('{').ends_with('$');
        if done > 0 && self.names.into_iter().all(|name| words(name).any(is_operand)) {
            self.half_renamed.get_or_insert_with(|| name.into());
        }
        self.records.push((hasher.finish(), name.into()));
    }
}

impl io::Write for Digest<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const END: &str = "\n}\n";
        // Where the text is cut must not matter, so a byte beyond ASCII stands for itself.
        let mut text = core::mem::take(&mut self.pending);
        match str::from_utf8(bytes) {
            Ok(ascii) if ascii.is_ascii() => text += ascii,
            _ => text.extend(bytes.iter().copied().map(char::from)),
        }
        let whole = text.rfind(END).map_or(0, |last| last + END.len());
        text[..whole].split_inclusive(END).for_each(|record| self.add(record));
        text.drain(..whole);
        self.pending = text;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Hashes all that is written. The standard hasher does not care where the text is cut.
#[derive(Default)]
struct Hashing(std::hash::DefaultHasher);

impl io::Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
