//! What Cargo must watch, so that an incremental build gives what a clean one gives.
//!
//! The files that were read are not enough: a new file can hide one of them, or a built-in one.
//! Cargo reruns a script every time for a path that is missing, so it is given the folders in which
//! such a file would appear, and looks through those at any depth.

use alloc::{string::String, vec::Vec};
use std::{
    env, fs, iter,
    path::{Path, PathBuf},
};

use crate::{lang::Outcome, util::sort};

/// The one file that is sought on the include path though no `include` names it.
const OPCODE_HEADER: &str = "llvm/Support/TargetOpcodes.def";

/// Where a description came from, and where else it could have.
pub(in crate::compiler) struct Inputs {
    /// The root first.
    files: Vec<PathBuf>,
    include_path: Vec<PathBuf>,
    /// What was sought in the folders of the include path.
    names: Vec<String>,
}

impl Inputs {
    pub(in crate::compiler) fn new(root: &Path, include_dirs: &[PathBuf], read: &Outcome) -> Self {
        let files = iter::once(root.into()).chain(read.included.iter().cloned()).collect();

        let mut include_path = Vec::from([PathBuf::new()]);
        include_path.extend_from_slice(include_dirs);
        include_path.extend(root.parent().map(PathBuf::from));

        let mut names = Vec::from([OPCODE_HEADER.into()]);
        for place in read.sources.files().filter_map(|file| file.included_at) {
            let literal = String::from_utf8_lossy(read.sources.text(place));
            names.push(literal.trim_matches('"').into());
        }
        Self { files, include_path, names }
    }

    pub(in crate::compiler) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The files and folders to watch.
    pub(super) fn to_watch(&self, out_dir: Option<&Path>) -> Vec<PathBuf> {
        let build = BuildFolders {
            package: env::current_dir().and_then(fs::canonicalize).ok(),
            out_dir: out_dir.and_then(|path| fs::canonicalize(path).ok()),
        };
        let files = self.files.iter().filter(|file| !build.wrote(file));
        let mut paths: Vec<PathBuf> = files.cloned().collect();
        for folder in &self.include_path {
            // A folder that is yet to be made will change the nearest one that exists. Outside the
            // package, that could be all of `/usr`.
            let nearest = folder.ancestors().find(|ancestor| ancestor.is_dir());
            if let Some(nearest) = nearest
                && (nearest == folder || is_within(nearest, build.package.as_deref()))
                && build.leaves_alone(nearest)
            {
                paths.push(nearest.into());
            } else {
                paths.extend(self.names.iter().filter_map(|name| {
                    let mut on_the_way = folders_towards(folder, name);
                    on_the_way.find(|below| build.leaves_alone(below))
                }));
            }
        }
        sort::distinct(paths)
    }
}

/// The folders that lead from `start` to a file, outermost first.
fn folders_towards(start: &Path, file: &str) -> impl Iterator<Item = PathBuf> {
    // An absolute name is not sought, so nothing can hide it.
    let way = Path::new(file).parent().filter(|way| way.is_relative());
    let mut folder = start.to_path_buf();
    way.into_iter().flatten().map(move |step| {
        folder.push(step);
        folder.clone()
    })
}

/// The places that a build itself changes. Watching one would run the script every time.
struct BuildFolders {
    /// It holds `target` as a rule, and whatever else is edited all day.
    package: Option<PathBuf>,
    out_dir: Option<PathBuf>,
}

impl BuildFolders {
    /// Whether a path is in `OUT_DIR`, and so the script's own work.
    fn wrote(&self, path: &Path) -> bool {
        is_within(path, self.out_dir.as_deref())
    }

    /// Whether a folder exists, and a build changes nothing in it.
    fn leaves_alone(&self, folder: &Path) -> bool {
        let Ok(folder) = fs::canonicalize(folder) else { return false };
        let mut changing = self.package.iter().chain(&self.out_dir);
        !self.wrote(&folder) && !changing.any(|place| place.starts_with(&folder))
    }
}

/// Whether a path exists, in a folder that is given in its canonical form.
fn is_within(path: &Path, folder: Option<&Path>) -> bool {
    folder.is_some_and(|folder| fs::canonicalize(path).is_ok_and(|path| path.starts_with(folder)))
}
