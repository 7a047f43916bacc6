//! Writing a scenario back to a file that opens anywhere.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde_json::Value;

use super::attributes::Reference;
use super::limits::MAX_RASTER_BYTES;
use super::named_files::is_binary_name;
use super::pretty::pretty;
use super::references::retain_references;
use super::revision::revised;
use super::{Bundle, Scenario, ScriptFile};
use crate::Error;
use crate::files::{file_error, is_file, is_taken, make_folder, read_bytes, read_text, read_text_up_to, write_whole};
use crate::organism::{is_script_name, script_stem};
use crate::words::numbered;

const MAX_FOLDERS_TRIED: usize = 1000;

/// Maps each script's or module's name in the scenario to the name that it was written under.
pub(crate) type NewNames = BTreeMap<String, String>;

fn write_readable(path: &Path, text: &str) -> Result<(), Error> {
    if text.len() as u64 > crate::files::MAX_TEXT_BYTES {
        let limit = crate::files::MAX_TEXT_BYTES >> 20;
        return Err(Error::refused(format!(
            "this scenario would be over the {limit} MB that can be read; a save holds more"
        )));
    }
    write_whole(path, text.as_bytes())
}

impl Scenario {
    /// Writes the scenario to `path`, and the files that it names beside it. A different file that
    /// already has such a name is left alone, and the scenario names a numbered copy.
    pub(crate) fn write(&self, path: &Path) -> Result<(), Error> {
        let (spec, _) = self.put_files_beside(path)?;
        write_readable(path, &(pretty(&spec, 0) + "\n"))
    }

    /// The same, but changing only what differs from the scenario that is at `path`, or else from this one's own text.
    pub(crate) fn write_over(&self, path: &Path) -> Result<NewNames, Error> {
        let (spec, names) = self.put_files_beside(path)?;
        let there = Some(path).filter(|path| is_file(path)).and_then(|path| read_text(path).ok());
        let text = there.and_then(|text| revised(&text, &spec)).or_else(|| revised(&self.source.text, &spec));
        let text = text.unwrap_or_else(|| pretty(&spec, 0) + "\n");
        write_readable(path, &text).map(|()| names)
    }

    fn put_files_beside(&self, path: &Path) -> Result<(Value, NewNames), Error> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let assignable = Vec::from_iter(self.assignable_scripts().filter_map(|name| self.files.bundle(name)));
        assignable.iter().try_for_each(|script| check_keeps_its_name(folder, script))?;
        let (mut spec, mut names, mut result) = (self.written_spec(), NewNames::new(), Ok(()));
        retain_references(&mut spec, |refers, name, _| {
            if result.is_ok() {
                result = self.put_file(folder, refers, name, &mut names);
            }
            true
        });
        result?;
        for script in assignable {
            put_bundle_beside(folder, &script, &mut names)?;
        }
        Ok((spec, names))
    }

    /// If `name` refers to a file, copies that into `folder` and updates the name.
    fn put_file(&self, folder: &Path, refers: Reference, name: &mut String, names: &mut NewNames) -> Result<(), Error> {
        let old = name.trim().to_owned();
        if refers == Reference::File && is_binary_name(&old) {
            let bytes = self.files.clone().bytes(&old, MAX_RASTER_BYTES)?;
            *name = put_beside(folder, &old, &bytes, |path| read_bytes(path, MAX_RASTER_BYTES).ok())?;
        } else if let (Reference::File, Some(text)) = (refers, self.files.texts.get(&old)) {
            if let Some(bundle) = self.files.bundle(&old).filter(|it| is_script_name(&old) && it.files.len() > 1) {
                *name = put_bundle_beside(folder, &bundle, names)?;
            } else {
                *name = put_beside(folder, &old, text.as_bytes(), |path| {
                    Some(read_text_up_to(path, MAX_RASTER_BYTES).ok()?.into())
                })?;
                names.insert(old, name.clone());
            }
        }
        Ok(())
    }
}

/// The world's script names an assignable script literally, so it would never find a numbered copy.
fn check_keeps_its_name(folder: &Path, script: &Bundle) -> Result<(), Error> {
    for file in &script.files {
        let path = folder.join(file.name.replace('\\', "/"));
        if is_file(&path) && !read_text(&path).is_ok_and(|held| held == *file.text) {
            let cause = "the world's script needs a different file of this name; move this one, or save elsewhere";
            return Err(file_error(&path, cause));
        }
    }
    Ok(())
}

/// Makes sure that `folder` has a file holding `bytes`, and gives its name.
fn put_beside(folder: &Path, name: &str, bytes: &[u8], read: fn(&Path) -> Option<Vec<u8>>) -> Result<String, Error> {
    let holds_it = |name: &str| read(&folder.join(name)).is_some_and(|held| held == bytes);
    if holds_it(name) {
        return Ok(name.to_owned());
    }
    let bare = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let (stem, extension) = bare.rsplit_once('.').unwrap_or((bare, "txt"));
    let mut names = numbered(stem, '-').map(|stem| format!("{stem}.{extension}"));
    let name = names.find(|name| holds_it(name) || !is_taken(&folder.join(name))).unwrap_or_default();
    if !holds_it(&name) {
        write_whole(&folder.join(&name), bytes)?;
    }
    Ok(name)
}

/// As [`put_beside`], and gives the script's name. Modules cannot be renamed, so if any of their names
/// is taken, they all go into a folder named after the script.
fn put_bundle_beside(folder: &Path, bundle: &Bundle, names: &mut NewNames) -> Result<String, Error> {
    let path = |file: &ScriptFile| folder.join(file.name.replace('\\', "/"));
    let is_there = |file: &ScriptFile| is_file(&path(file)) && read_text(&path(file)).is_ok_and(|it| it == *file.text);
    let has_place = |file: &ScriptFile| {
        let (name, path) = (file.name.replace('\\', "/"), path(file));
        let is_inside =
            Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let is_free = !is_taken(&path) && !path.ancestors().any(is_file);
        is_there(file) || (is_inside && is_free)
    };
    let is_ambiguous = |file: &ScriptFile| file.ambiguous_names().iter().any(|name| is_file(&folder.join(name)));
    let bare = bundle.files[0].name.rsplit(['/', '\\']).next().and_then(script_stem).unwrap_or_default();
    let stem = Some(bare.trim_matches('.')).filter(|stem| !stem.is_empty()).unwrap_or("script");
    let moved = numbered(stem, '-').take(MAX_FOLDERS_TRIED).map(|inner| bundle.moved_into(&inner));
    let fits = |bundle: &Bundle| bundle.files.iter().all(has_place) && !bundle.files[1..].iter().any(is_ambiguous);
    let placed = [bundle.clone()].into_iter().chain(moved).find(fits);
    let placed =
        placed.ok_or_else(|| file_error(folder, format!("there is no place here for the modules of {stem}")))?;
    for file in placed.files.iter().filter(|file| !is_there(file)) {
        make_folder(path(file).parent().unwrap_or(folder))?;
        write_whole(&path(file), file.text.as_bytes())?;
    }
    names.extend(bundle.files.iter().zip(&placed.files).map(|(old, new)| (old.name.clone(), new.name.clone())));
    Ok(placed.files[0].name.clone())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn another_file_is_never_taken_for_an_assignable_script() {
        let [home, away] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let put = |folder: &tempfile::TempDir, name, text| std::fs::write(folder.path().join(name), text).unwrap();
        put(&home, "a.json", r#"{ "world": { "width": 99, "height": 99 }, "script": "world.luau" }"#);
        put(&home, "world.luau", "return { step = function() print('spare.luau') end }");
        put(&home, "spare.luau", "return function() end");
        put(&away, "spare.luau", "return function(me) me:die() end");
        let scenario = Scenario::load(home.path().join("a.json")).unwrap();
        let refusal = scenario.write(&away.path().join("b.json")).unwrap_err().to_string();
        assert!(refusal.contains("spare.luau: the world's script needs"), "{refusal}");
        assert_eq!(std::fs::read_dir(away.path()).unwrap().count(), 1);
        scenario.write(&home.path().join("b.json")).unwrap();
    }

    #[test]
    fn modules_of_every_form_are_written_where_no_other_file_has_their_path() {
        let [home, away] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let put = |folder: &tempfile::TempDir, name, text| std::fs::write(folder.path().join(name), text).unwrap();
        std::fs::create_dir(home.path().join("kit")).unwrap();
        put(&home, "a.json", r#"{ "world": { "width": 99, "height": 99 }, "script": "world.luau" }"#);
        put(&home, "world.luau", "return require('./kit')");
        put(&home, "kit/init.lua", "return { step = require('@self/step'), setup = require('./setup') }");
        put(&home, "kit/step.lua", "return function() end");
        put(&home, "setup.luau", "return print");
        put(&away, "kit.luau", "error('not this one')");
        let digest =
            |scenario: &Scenario| crate::Simulation::new(scenario, &crate::Behaviours::new()).unwrap().digest();
        let scenario = Scenario::load(home.path().join("a.json")).unwrap();
        scenario.write(&away.path().join("b.json")).unwrap();
        assert_eq!(digest(&Scenario::load(away.path().join("b.json")).unwrap()), digest(&scenario));
    }

    #[test]
    fn a_link_that_leads_nowhere_is_not_written_through() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink("elsewhere", folder.path().join("mind.luau")).unwrap();
        let name = put_beside(folder.path(), "mind.luau", b"mine", |path| std::fs::read(path).ok()).unwrap();
        assert_eq!((name.as_str(), folder.path().join("elsewhere").exists()), ("mind-2.luau", false));
    }
}
