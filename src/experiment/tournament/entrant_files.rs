//! Reading entrants from scripts, creature files and folders of them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::entrants::{Entrant, Entrants, MAX_ENTRANTS, Names, unused};
use crate::files::file_error;
use crate::sort::CollectTree;
use crate::tooling::{Build, Bundle, declarations, is_creature_file, is_script_name, read_lone_script, script_stem};
use crate::{Creature, Error, Table};

impl Entrants {
    /// Each of `named` is a script, a creature file or a folder of them. They play in order of path.
    pub fn read(named: &[PathBuf]) -> Result<Self, Error> {
        let mut paths = named.iter().map(|path| entrants_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
        if paths.len() > MAX_ENTRANTS {
            return Err(Error::refused(format!("{} entrants are more than the limit of {MAX_ENTRANTS}", paths.len())));
        }
        paths.sort();
        let scripts =
            Vec::from_iter(paths.iter().map(|path| (!is_creature_file(path)).then(|| read_lone_script(path))));
        let read =
            paths.iter().zip(&scripts).filter_map(|(path, script)| Some((path, script.as_ref()?.as_ref().ok()?)));
        let modules: HashSet<_> = read.flat_map(|(path, script)| paths_of(path, script).into_iter().skip(1)).collect();
        let (mut entrants, mut names, mut stems) = (Self::default(), Names::default(), HashSet::new());
        for (path, script) in paths.iter().zip(scripts) {
            let loaded = script.map(|script| script.and_then(|script| Ok((build_of(path, &script)?, script))));
            // A module may lie in a folder among the entrants that use it.
            if matches!(loaded, Some(Err(_))) && modules.contains(path) && !named.contains(path) {
                continue;
            }
            let name = names.unused(&name_of(path, &paths));
            let entrant = match loaded {
                Some(loaded) => loaded.map(|(build, script)| scripted(&name, path, &build, script, &mut stems)),
                None => creature_at(path).and_then(|creature| Entrant::of_creature(&name, &creature)),
            };
            entrants.add(&name, entrant);
        }
        Ok(entrants.with_colours())
    }
}

fn creature_at(path: &Path) -> Result<Creature, Error> {
    let creature = Creature::load(path)?;
    creature.check_script().map(|()| creature)
}

/// `stems` are those that earlier entrants' files have taken.
fn scripted(name: &str, path: &Path, build: &Build, script: Bundle, stems: &mut HashSet<String>) -> Entrant {
    let portable = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    let (paths, mut keys) = (paths_of(path, &script), build.species());
    let copy = copy_as(&unused(&portable, '-', stems), script).files;
    keys["behaviour"] = copy[0].name.as_str().into();
    let paths = copy.iter().map(|file| file.name.clone()).zip(paths).collect();
    Entrant { paths, ..Entrant::new(name, keys, copy.into_iter().map(|file| (file.name, file.text)).collect_tree()) }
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

fn entrants_at(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return if path.exists() {
            Ok(vec![path.to_owned()])
        } else {
            Err(file_error(path, "there is no such file or folder"))
        };
    }
    let entries =
        path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(|cause| file_error(path, cause))?;
    Ok(entries.iter().map(|entry| entry.path()).filter(|path| is_entrant(path)).collect())
}

/// Hidden files and editors' type definitions are not entrants.
fn is_entrant(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_script = script_stem(&name).is_some_and(|stem| !stem.ends_with(".d"));
    !name.starts_with('.') && path.is_file() && (is_script || is_creature_file(path))
}

fn stem_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let of_creature = || name.strip_suffix(".json").map(|stem| stem.trim_end_matches(".creature"));
    script_stem(&name).or_else(of_creature).unwrap_or(&name).to_owned()
}

/// The file's stem, prefixed by its folder if that is ambiguous.
fn name_of(path: &Path, all: &[PathBuf]) -> String {
    let stem = stem_of(path);
    let has_namesake = all.iter().any(|other| stem_of(other) == stem && other.parent() != path.parent());
    match path.parent().and_then(Path::file_name).filter(|_| has_namesake) {
        Some(folder) => format!("{}/{stem}", folder.to_string_lossy()),
        None => stem,
    }
}

pub(crate) fn declared_by(path: &Path, script: &Bundle) -> Result<Table, Error> {
    let mut shown = script.clone();
    shown.files.iter_mut().zip(paths_of(path, script)).for_each(|(file, path)| file.name = path.display().to_string());
    declarations(shown)
}

fn build_of(path: &Path, script: &Bundle) -> Result<Build, Error> {
    Build::declared(&declared_by(path, script)?).map_err(|cause| file_error(path, cause))
}
