//! Finding other programs.

use std::env;
use std::path::{Path, PathBuf};

/// Where Debian puts XBoard and the engines. It is often not on the `PATH`.
const GAMES_FOLDER: &str = "/usr/games";

/// The folders in which to look for a program: those of the `PATH`, then the games'. None, unless its name is bare.
pub fn folders_for(program: &Path) -> Vec<PathBuf> {
    let (path, is_bare) = (env::var_os("PATH").unwrap_or_default(), program.components().count() == 1);
    env::split_paths(&path).chain([GAMES_FOLDER.into()]).filter(|folder| is_bare && folder.is_absolute()).collect()
}

/// The file of that name in one of those folders, or else the name as it is.
pub fn locate(program: &Path) -> PathBuf {
    let mut files = folders_for(program).into_iter().map(|folder| folder.join(program));
    files.find(|file| file.is_file()).unwrap_or_else(|| program.to_owned())
}
