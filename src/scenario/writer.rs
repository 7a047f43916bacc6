//! Writing a scenario back to a file that opens anywhere.

use std::path::{Component, Path};

use serde_json::Value;

use super::Scenario;
use super::bundle::{Bundle, ScriptFile};
use super::named_files::is_picture_name;
use crate::Error;
use crate::files::{LARGEST_TEXT, file_error, make_folder, read_bytes, read_text, write_whole};
use crate::organism::{is_script_name, script_stem};
use crate::words::numbered;

/// Objects and lists that fit in this many characters stay on one line.
const LINE_WIDTH: usize = 110;
const MOST_FOLDERS_TRIED: usize = 1000;
/// These keys come first and last, in the order that people write them. The rest go by the alphabet.
const FIRST_KEYS: [&str; 15] = [
    "$schema",
    "version",
    "name",
    "description",
    "seed",
    "world",
    "species",
    "kind",
    "type",
    "count",
    "x",
    "y",
    "width",
    "from",
    "to",
];
const LAST_KEYS: [&str; 2] = ["obstacles", "organisms"];

impl Scenario {
    /// Writes the scenario to `path`, and the files that it names beside it. A different file that
    /// already has such a name is left alone, and the scenario names a numbered copy.
    pub(crate) fn write(&self, path: &Path) -> Result<(), Error> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut spec = (*self.spec).clone();
        let scripts = spec.species.values_mut().filter_map(|species| species.behaviour.as_mut());
        for name in scripts.chain(spec.script.as_mut()).chain(spec.map.as_mut().and_then(|map| map.file.as_mut())) {
            let bundle = self.files.bundle(name.trim()).filter(|it| is_script_name(name.trim()) && it.files.len() > 1);
            if let Some(bundle) = bundle {
                *name = put_bundle_beside(folder, &bundle)?;
            } else if let Some(text) = self.files.texts.get(name.trim()) {
                *name = put_beside(folder, name.trim(), text.as_bytes(), |path| Some(read_text(path).ok()?.into()))?;
            }
        }
        let sprites = spec.species.values_mut().filter_map(|species| species.sprite.as_mut());
        let pictures = sprites.chain(spec.ground.as_mut().and_then(|ground| ground.image.as_mut()));
        for name in pictures.filter(|name| is_picture_name(name.trim())) {
            let bytes = self.files.clone().picture(name.trim())?;
            *name = put_beside(folder, name.trim(), &bytes, |path| read_bytes(path, LARGEST_TEXT).ok())?;
        }
        for spare in self.spare_scripts().filter_map(|name| self.files.bundle(name)) {
            put_bundle_beside(folder, &spare)?;
        }
        let mut text = String::new();
        lay_out(&serde_json::json!(spec), 0, &mut text);
        write_whole(path, (text + "\n").as_bytes())
    }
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
    let name = names.find(|name| holds_it(name) || !folder.join(name).exists()).unwrap_or_default();
    if !holds_it(&name) {
        write_whole(&folder.join(&name), bytes)?;
    }
    Ok(name)
}

/// As [`put_beside`], and gives the script's name. Modules cannot be renamed, so if any of them has no
/// place, they all go into a folder named after the script.
fn put_bundle_beside(folder: &Path, bundle: &Bundle) -> Result<String, Error> {
    let path = |file: &ScriptFile| folder.join(file.name.replace('\\', "/"));
    let is_there = |file: &ScriptFile| path(file).is_file() && read_text(&path(file)).is_ok_and(|it| it == *file.text);
    let has_place = |file: &ScriptFile| {
        let (name, path) = (file.name.replace('\\', "/"), path(file));
        let is_inside =
            Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let is_free = path.symlink_metadata().is_err() && !path.ancestors().any(Path::is_file);
        is_there(file) || (is_inside && is_free)
    };
    let bare = bundle.files[0].name.rsplit(['/', '\\']).next().and_then(script_stem).unwrap_or_default();
    let stem = Some(bare.trim_matches('.')).filter(|stem| !stem.is_empty()).unwrap_or("script");
    let moved = numbered(stem, '-').take(MOST_FOLDERS_TRIED).map(|inner| bundle.moved_into(&inner));
    let placed = [bundle.clone()].into_iter().chain(moved).find(|bundle| bundle.files.iter().all(has_place));
    let placed =
        placed.ok_or_else(|| file_error(folder, format!("there is no place here for the modules of {stem}")))?;
    for file in placed.files.iter().filter(|file| !is_there(file)) {
        make_folder(path(file).parent().unwrap_or(folder))?;
        write_whole(&path(file), file.text.as_bytes())?;
    }
    Ok(placed.files[0].name.clone())
}

fn place_of(key: &str) -> usize {
    let place_in = |keys: &[&str]| keys.iter().position(|&held| held == key);
    place_in(&FIRST_KEYS).unwrap_or(FIRST_KEYS.len() + place_in(&LAST_KEYS).map_or(0, |place| place + 1))
}

/// One entry a line, but short ones whole: a listed organism takes one line, not nine.
fn lay_out(value: &Value, depth: usize, text: &mut String) {
    let (entries, brackets): (Vec<(String, &Value)>, _) = match value {
        Value::Object(object) => {
            let mut fields: Vec<_> = object.iter().collect();
            fields.sort_by_key(|(key, _)| place_of(key));
            let labelled = fields.into_iter().map(|(key, inner)| (format!("{}: ", Value::from(key.as_str())), inner));
            (labelled.collect(), ['{', '}'])
        }
        Value::Array(list) => (list.iter().map(|inner| (String::new(), inner)).collect(), ['[', ']']),
        _ => return text.push_str(&value.to_string()),
    };
    let on_one_line = depth > 0 && entries.len() < 10 && value.to_string().len() <= LINE_WIDTH;
    let line_break = |depth: usize| if on_one_line { String::new() } else { format!("\n{}", "  ".repeat(depth)) };
    text.push(brackets[0]);
    for (index, (key, inner)) in entries.iter().enumerate() {
        if index > 0 {
            text.push_str(if on_one_line { ", " } else { "," });
        }
        text.push_str(&line_break(depth + 1));
        text.push_str(key);
        lay_out(inner, depth + 1, text);
    }
    text.push_str(&line_break(depth));
    text.push(brackets[1]);
}
