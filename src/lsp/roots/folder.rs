//! Roots that nothing names: the `.td` files in a file's folder and those above it.

use alloc::vec::Vec;
use std::path::{Path, PathBuf};

use super::{Includes, Root, Source};
use crate::{
    compiler::settings,
    lsp::files::{self, Files},
};

/// Of the files in some folders that reach one, those that define a `Target`, or else those that
/// no other includes.
pub(super) fn roots(includes: &mut Includes<'_>, folders: &[&Path], identity: &Path) -> Vec<Root> {
    let mut reaching = Vec::new();
    for folder in folders {
        let mut root = root_in(folder);
        for path in files::entries(folder).into_iter().filter(|path| files::is_td(path)) {
            root.settings.file = path;
            if includes.reaches(&root.settings, identity) {
                reaching.push(root.clone());
            }
        }
    }
    if reaching.iter().any(|root| includes.defines_target(&root.settings.file)) {
        reaching.retain(|root| includes.defines_target(&root.settings.file));
    }
    let mut is_included = |root: &Root| {
        let identity = Files::identify(&root.settings.file);
        let mut others = reaching.iter().filter(|&other| other != root);
        others.any(|other| includes.reaches(&other.settings, &identity))
    };
    let outermost: Vec<Root> = reaching.iter().filter(|root| !is_included(root)).cloned().collect();
    // Files that include each other are all included.
    if outermost.is_empty() { reaching.into_iter().take(1).collect() } else { outermost }
}

/// A root with no file yet, and with the include folders that its own folder suggests.
pub(super) fn root_in(folder: &Path) -> Root {
    let settings = settings::Root {
        working_dir: folder.into(),
        include_dirs: llvm_folders(folder),
        ..settings::Root::default()
    };
    Root { source: Source::Folder, settings }
}

/// What LLVM's build searches, if a folder is within a checkout of it.
fn llvm_folders(folder: &Path) -> Vec<PathBuf> {
    let is_checkout = |folder: &&Path| folder.join("llvm/include/llvm").is_dir();
    let Some(checkout) = folder.ancestors().find(is_checkout) else { return Vec::new() };
    let mut folders = Vec::from([checkout.join("llvm/include"), checkout.join("llvm/lib/Target")]);
    // MLIR and Clang each have an `include` of their own.
    let within = folder.ancestors().take_while(|folder| folder.starts_with(checkout));
    let nearest = within.map(|folder| folder.join("include")).find(|include| include.is_dir());
    folders.extend(nearest.filter(|nearest| *nearest != checkout.join("llvm/include")));
    folders
}
