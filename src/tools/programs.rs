//! Finding other programs.

use std::env;
use std::path::{Path, PathBuf};

/// Where Debian puts XBoard and the engines. It is often not on the `PATH`.
const GAMES_FOLDER: &str = "/usr/games";

/// A program's file, with or without the system's suffix: in `first_folder`, on the `PATH`, in Debian's folder for
/// games, or here. A name with a folder in it is not looked for in the second and third.
pub fn find(program: &Path, first_folder: Option<&Path>) -> Option<PathBuf> {
    let mut folders = Vec::from_iter(first_folder.map(Path::to_owned));
    if program.components().count() == 1 {
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(|path| path.is_absolute()));
        folders.push(GAMES_FOLDER.into());
    }
    folders.push(".".into());
    let mut suffixed = program.as_os_str().to_owned();
    suffixed.push(env::consts::EXE_SUFFIX);
    let mut files = folders.iter().flat_map(|folder| [folder.join(program), folder.join(&suffixed)]);
    std::path::absolute(files.find(|file| file.is_file())?).ok()
}

/// The file that [`find`] finds, or else the name as it is.
pub fn locate(program: &Path) -> PathBuf {
    find(program, None).unwrap_or_else(|| program.to_owned())
}
