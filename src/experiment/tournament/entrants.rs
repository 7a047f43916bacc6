use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::experiment::plot::{distinct_colours, named_colours};
use crate::experiment::points::Build;
use crate::files::file_error;
use crate::tooling::{Bundle, declarations, is_script_name, read_lone_script, script_stem};
use crate::words::{clipped, numbered};
use crate::{Error, Table};

/// The arena's own plant, herbivore and carnivores, whose names no entrant may take.
pub(super) const WILDLIFE: [&str; 4] = ["clover", "wild rabbit", "wild fox", "wild wolf"];
/// Their sprites' natural colours, whichever sprites the entrants wear.
pub(super) const WILD_COLOURS: [[u8; 3]; 4] =
    [[0x86, 0xd6, 0x5c], [0xf0, 0xe6, 0xd6], [0xe8, 0x6f, 0x28], [0x9c, 0xa6, 0xb8]];
const MAX_ENTRANTS: usize = 200;
const MAX_NAME_LENGTH: usize = 40;

pub(crate) struct Entrant {
    pub name: String,
    /// Its script and modules, renamed to be unique in the arena.
    pub(super) copy: Bundle,
    paths: Vec<PathBuf>,
    pub(super) build: Build,
    /// Its declared colour, unless that is too close to an earlier one.
    pub(super) colour: [u8; 3],
}

pub(crate) struct InvalidEntrant {
    pub name: String,
    pub error: Error,
}

/// Everyone who was entered, in order of path.
#[derive(Default)]
pub(crate) struct Entrants {
    pub playing: Vec<Entrant>,
    pub broken: Vec<InvalidEntrant>,
}

impl Entrants {
    /// Each of `named` is a script, or a folder of them.
    pub fn read(named: &[PathBuf]) -> Result<Self, Error> {
        let mut paths = named.iter().map(|path| scripts_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
        if paths.len() > MAX_ENTRANTS {
            return Err(Error::refused(format!("{} entrants are more than the limit of {MAX_ENTRANTS}", paths.len())));
        }
        paths.sort();
        let scripts: Vec<_> = paths.iter().map(|path| read_lone_script(path)).collect();
        let read = paths.iter().zip(&scripts).filter_map(|(path, script)| Some((path, script.as_ref().ok()?)));
        let modules: HashSet<_> = read.flat_map(|(path, script)| paths_of(path, script).into_iter().skip(1)).collect();
        let mut entrants = Self::default();
        let (mut names, mut files) = (HashSet::from(WILDLIFE.map(String::from)), HashSet::new());
        for (path, script) in paths.iter().zip(scripts) {
            let loaded = script.and_then(|script| Ok((build_of(path, &script)?, script)));
            // A module may lie in a folder among the entrants that use it.
            if loaded.is_err() && modules.contains(path) && !named.contains(path) {
                continue;
            }
            let name = unused(&name_of(path, &paths), ' ', &mut names);
            match loaded {
                Ok((build, script)) => {
                    let portable = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
                    let paths = paths_of(path, &script);
                    let copy = copy_as(&unused(&portable, '-', &mut files), script);
                    entrants.playing.push(Entrant { name, copy, paths, build, colour: [0; 3] });
                }
                Err(error) => entrants.broken.push(InvalidEntrant { name, error }),
            }
        }
        let preferences = WILD_COLOURS.map(Some).into_iter().chain(entrants.playing.iter().map(|it| it.build.colour()));
        let colours = distinct_colours(preferences, &named_colours()).split_off(WILD_COLOURS.len());
        entrants.playing.iter_mut().zip(colours).for_each(|(entrant, colour)| entrant.colour = colour);
        Ok(entrants)
    }

    /// Rewrites a fault to name the entrant's own file.
    pub fn locate(&self, fault: &str) -> String {
        let mut files = self.playing.iter().flat_map(|entrant| entrant.copy.files.iter().zip(&entrant.paths));
        let own = files.find_map(|(copy, path)| {
            let rest = fault.strip_prefix(&copy.name).filter(|rest| rest.starts_with(':'))?;
            Some(format!("{}{rest}", clipped(&path.display().to_string(), 200)))
        });
        own.unwrap_or_else(|| fault.to_owned())
    }
}

fn paths_of(path: &Path, script: &Bundle) -> Vec<PathBuf> {
    script.files.iter().map(|file| path.with_file_name(&file.name)).collect()
}

/// One file called `stem`, or a folder if it has modules.
fn copy_as(stem: &str, mut script: Bundle) -> Bundle {
    if let [only] = &mut script.files[..] {
        only.name = format!("{stem}.luau");
        return script;
    }
    if !is_script_name(&script.files[0].name) {
        // No module has this ending.
        script.files[0].name += ".lua.txt";
    }
    script.moved_into(stem)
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

/// The file's stem, prefixed by its folder if that is ambiguous.
fn name_of(path: &Path, all: &[PathBuf]) -> String {
    let stem = stem_of(path);
    let has_namesake = all.iter().any(|other| stem_of(other) == stem && other.parent() != path.parent());
    let name = match path.parent().and_then(Path::file_name).filter(|_| has_namesake) {
        Some(folder) => format!("{}/{stem}", folder.to_string_lossy()),
        None => stem,
    };
    match clipped(&name, MAX_NAME_LENGTH).trim() {
        "" => "entrant".to_owned(),
        name => name.to_owned(),
    }
}

/// `name`, numbered if it is taken. Case is ignored, as some file systems ignore it.
fn unused(name: &str, separator: char, taken: &mut HashSet<String>) -> String {
    numbered(name, separator).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

pub(crate) fn declared_by(path: &Path, script: &Bundle) -> Result<Table, Error> {
    let mut shown = script.clone();
    shown.files.iter_mut().zip(paths_of(path, script)).for_each(|(file, path)| file.name = path.display().to_string());
    declarations(shown)
}

fn build_of(path: &Path, script: &Bundle) -> Result<Build, Error> {
    Build::declared(&declared_by(path, script)?).map_err(|cause| file_error(path, cause))
}
