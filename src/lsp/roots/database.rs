//! The roots in `tablegen_compile_commands.yml`, which LLVM's build writes.

use alloc::{string::String, vec::Vec};
use std::path::Path;

use saphyr_parser::{Event, Parser};

use crate::{
    compiler::settings::Root,
    lsp::files::{self, Files},
};

/// Those of the databases in a folder, and in the `build*` folders within it.
pub(super) fn roots(files: &Files, folder: &Path) -> Vec<Root> {
    let is_build = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"build"))
    };
    let builds = files::entries(folder).into_iter().filter(|path| is_build(path));
    let mut roots = Vec::new();
    for folder in [folder.to_path_buf()].into_iter().chain(builds) {
        if let Some(bytes) = files.bytes(&folder.join("tablegen_compile_commands.yml")) {
            roots.extend(parse(&String::from_utf8_lossy(&bytes), &folder));
        }
    }
    roots
}

/// Each document is one mapping of strings. A fault ends the reading, and keeps what came before.
fn parse(text: &str, folder: &Path) -> Vec<Root> {
    let (mut roots, mut scalars) = (Vec::new(), Vec::new());
    for (event, _) in Parser::new_from_str(text).map_while(Result::ok) {
        match event {
            Event::Scalar(text, ..) => scalars.push(text),
            Event::MappingEnd => {
                let pairs = || scalars.chunks_exact(2);
                let value = |key| pairs().find(|pair| pair[0] == key).map(|pair| &*pair[1]);
                let includes = value("includes").unwrap_or_default().split(';');
                let includes = includes.filter(|dir| !dir.is_empty()).map(|dir| folder.join(dir));
                roots.extend(value("filepath").map(|file| Root {
                    file: folder.join(file),
                    working_dir: folder.into(),
                    include_dirs: includes.collect(),
                    ..Root::default()
                }));
                scalars.clear();
            }
            _ => {}
        }
    }
    roots
}
