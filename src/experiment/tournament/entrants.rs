//! Reading the entrants.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::points::Build;
use crate::Error;
use crate::files::{file_error, read_text};
use crate::organism::script_stem;
use crate::script::declarations;
use crate::words::{clipped, numbered};

/// The arena's own plant, herbivore and carnivore, whose names no entrant may take.
pub(super) const WILDLIFE: [&str; 3] = ["clover", "wild rabbit", "wild fox"];
const MOST_ENTRANTS: usize = 200;
const LONGEST_NAME: usize = 40;

pub(crate) struct Entrant {
    pub name: String,
    pub(super) path: PathBuf,
    /// What the arena calls its copy of the script: a name that any system can store.
    pub(super) file: String,
    pub(super) source: Arc<str>,
    pub(super) build: Build,
}

/// A script that cannot play.
pub(crate) struct Broken {
    pub name: String,
    pub error: Error,
}

/// Everyone who was entered, in order of path.
#[derive(Default)]
pub(crate) struct Entrants {
    pub playing: Vec<Entrant>,
    pub broken: Vec<Broken>,
}

impl Entrants {
    /// Each of `named` is a script, or a folder of them.
    pub fn read(named: &[PathBuf]) -> Result<Self, Error> {
        let mut paths = named.iter().map(|path| scripts_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
        if paths.len() > MOST_ENTRANTS {
            return Err(Error::refused(format!("{} entrants are more than the limit of {MOST_ENTRANTS}", paths.len())));
        }
        paths.sort();
        let mut entrants = Self::default();
        let (mut names, mut files) = (HashSet::from(WILDLIFE.map(String::from)), HashSet::new());
        for path in &paths {
            let name = unused(&name_of(path, &paths), ' ', &mut names);
            match load(path) {
                Ok((source, build)) => {
                    let portable = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
                    let file = unused(&portable, '-', &mut files) + ".luau";
                    entrants.playing.push(Entrant { name, path: path.clone(), file, source, build });
                }
                Err(error) => entrants.broken.push(Broken { name, error }),
            }
        }
        Ok(entrants)
    }

    /// A fault from a match, with the entrant's own file in place of the arena's copy.
    pub fn locate(&self, fault: &str) -> String {
        let own = self.playing.iter().find_map(|entrant| {
            let rest = fault.strip_prefix(&entrant.file).filter(|rest| rest.starts_with(':'))?;
            Some(format!("{}{rest}", clipped(&entrant.path.display().to_string(), 200)))
        });
        own.unwrap_or_else(|| fault.to_owned())
    }
}

fn scripts_at(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return if path.exists() {
            Ok(vec![path.to_owned()])
        } else {
            Err(file_error(path, "there is no such file or folder"))
        };
    }
    let entries =
        path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(|cause| file_error(path, cause))?;
    Ok(entries.iter().map(|entry| entry.path()).filter(|path| is_script(path)).collect())
}

/// Hidden files and editors' type definitions are not entrants.
fn is_script(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    script_stem(&name).is_some_and(|stem| !stem.ends_with(".d")) && !name.starts_with('.') && path.is_file()
}

fn stem_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    script_stem(&name).unwrap_or(&name).to_owned()
}

/// Its file's name, after its folder's if a file elsewhere has that name too.
fn name_of(path: &Path, all: &[PathBuf]) -> String {
    let stem = stem_of(path);
    let has_namesake = all.iter().any(|other| stem_of(other) == stem && other.parent() != path.parent());
    let name = match path.parent().and_then(Path::file_name).filter(|_| has_namesake) {
        Some(folder) => format!("{}/{stem}", folder.to_string_lossy()),
        None => stem,
    };
    match clipped(&name, LONGEST_NAME).trim() {
        "" => "entrant".to_owned(),
        name => name.to_owned(),
    }
}

/// `name`, numbered if it is taken. Case is ignored, as some file systems ignore it.
fn unused(name: &str, separator: char, taken: &mut HashSet<String>) -> String {
    numbered(name, separator).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

fn load(path: &Path) -> Result<(Arc<str>, Build), Error> {
    let source = read_text(path)?;
    let declared = declarations(&path.display().to_string(), &source)?;
    Ok((source.into(), Build::declared(&declared).map_err(|cause| file_error(path, cause))?))
}
