//! The creature file. Every later release must open this version of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::needs::{Mention, Subject, Written, mentions};
use super::points::{Declares, declared_species};
use crate::organism::{is_script_name, script_stem};
use crate::scenario::module_path::normalised_path;
use crate::scenario::named_files::is_picture_name;
use crate::scenario::pretty::pretty;
use crate::scenario::reader::{Format, read_document};
use crate::scenario::species_spec::SpeciesSpec;
use crate::scenario::{Bundle, Files, Problems, ScenarioText, Shape, check_name, key_path};
use crate::sort::CollectTree;
use crate::words::{clipped, file_stem, numbered, quoted, same_key};
use crate::{Error, ErrorKind};

const VERSION: u32 = 1;
const VERSION_KEY: &str = "terrarium_creature";
pub(crate) const MAX_CREATURE_BYTES: u64 = 16 << 20;
const MAX_FILE_NAME_BYTES: usize = 200;

pub(super) type Texts = BTreeMap<String, Arc<str>>;

static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<CreatureFile>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CreatureFile {
    #[schemars(range(min = 1))]
    pub terrarium_creature: u32,
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    pub species: SpeciesSpec,
    /// Its script, its modules, and its picture in base64.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: Texts,
}

/// Whether the text has the version key in quotes. Inside a JSON string the quotes would be escaped.
pub(crate) fn is_creature_text(text: &str) -> bool {
    text.contains(&format!("\"{VERSION_KEY}\""))
}

impl CreatureFile {
    /// `source` names the text in errors. Checks that span a species' keys are left to the scenario that takes it.
    pub fn read(source: &str, text: &str) -> Result<Self, Error> {
        let refuse = |cause: String| Err(Error::in_file(ErrorKind::Damaged, source, cause));
        if text.len() as u64 > MAX_CREATURE_BYTES {
            return refuse(format!("a creature may be at most {} MB", MAX_CREATURE_BYTES >> 20));
        } else if !is_creature_text(text) {
            return refuse(format!("this is not a creature file, which has the key \"{VERSION_KEY}\""));
        }
        let source = ScenarioText { name: source.to_owned(), text: text.into(), overridden: Vec::new() };
        let format = Format { name: "creature", shape: &SHAPE, version_key: VERSION_KEY, newest: VERSION };
        let mut problems = Problems::default();
        let json = read_document(text, &format, &mut problems);
        for key in ["from", "eats", "area"].into_iter().filter(|&key| !json["species"][key].is_null()) {
            problems.add(key_path!("species", key), "this belongs to a scenario, and a creature cannot have it");
        }
        problems.check(&source)?;
        let file: Self = serde_json::from_value(json).map_err(|cause| source.error(key_path!(), cause.to_string()))?;
        check_name("a creature's", &file.name).map_err(|cause| source.error(key_path!("name"), cause))?;
        file.check_files().map_err(|cause| source.error(key_path!("files"), cause))?;
        Ok(Self { species: SpeciesSpec { count: 0, ..file.species }, ..file })
    }

    pub fn text(&self) -> String {
        let mut json = json!(self);
        json["species"].as_object_mut().map(|species| species.remove("count"));
        pretty(&json, 0) + "\n"
    }

    /// A species with those of `files` that it uses. Their names keep only the folders that tell them apart.
    pub fn gather(name: &str, mut species: SpeciesSpec, files: &Files) -> Self {
        let mut own = BTreeMap::new();
        if let Some(script) = species.script_name().and_then(|script| files.bundle(script)) {
            let script = script.with_short_names();
            species.behaviour = Some(script.files[0].name.clone());
            own.extend(script.files.into_iter().map(|file| (file.name, file.text)));
        }
        if let Some(picture) = species.picture_name().and_then(|picture| files.texts.get(picture)) {
            let name = format!("{}.png", file_stem(name));
            own.insert(species.sprite.insert(name).clone(), Arc::clone(picture));
        }
        let species = SpeciesSpec { from: None, inherited: None, count: 0, area: None, ..species };
        Self { terrarium_creature: VERSION, name: name.to_owned(), description: String::new(), species, files: own }
    }

    /// A script with the body that it declares, named after its file. `path` names it in errors.
    pub fn of_script(script: &Bundle, path: &Path) -> Result<Self, Error> {
        let declared = script.clone().declarations()?;
        let species = declared_species(&declared).map_err(|cause| Error::in_file(ErrorKind::Script, path, cause))?;
        let species = serde_json::from_value(species).expect("a declared body has only a species' keys");
        let file = &script.files[0].name;
        let stem = file.rsplit(['/', '\\']).next().and_then(script_stem).unwrap_or_default().trim();
        let name = clipped(if stem.is_empty() { "yours" } else { stem }, 40);
        let texts = script.files.iter().map(|file| (file.name.clone(), Arc::clone(&file.text))).collect_tree();
        let files = Files::holding(crate::scenario::Folder::Embedded, texts);
        Ok(Self::gather(&name, SpeciesSpec { behaviour: Some(file.clone()), ..species }, &files))
    }

    /// Its script with its modules, if it has one.
    pub fn script(&self) -> Option<Bundle> {
        let (name, held) = (self.species.script_name()?, |name: &str| self.files.get(name).cloned());
        Some(Bundle::gather(name, held(name)?, held, |_, _| "it is not among the creature's files".to_owned()))
    }

    /// Checks that it contains every file that it names. A missing one would be looked for on the recipient's disk.
    pub fn check_files(&self) -> Result<(), String> {
        let is_plain = |name: &str| {
            name.len() <= MAX_FILE_NAME_BYTES
                && normalised_path(name) == name
                && !name.contains(|mark: char| mark == ':' || mark.is_control())
                && name.split('/').all(|part| !part.trim_matches(['.', ' ']).is_empty())
        };
        if let Some(name) = self.files.keys().find(|name| !is_plain(name)) {
            return Err(format!("{} is not a plain name for a file inside a creature", quoted(name)));
        }
        let mut named = self.species.script_name().into_iter().chain(self.species.picture_name());
        if let Some(name) = named.find(|&name| !self.files.contains_key(name)) {
            return Err(format!("{} is not among the creature's files", quoted(name)));
        }
        self.script().map_or(Ok(()), |script| script.check_is_whole())
    }

    /// Also renames the species in its script, so that the script still recognises its own species.
    pub fn renamed(&self, name: &str) -> Self {
        let mut renamed = Self { name: name.to_owned(), ..self.clone() };
        let literal = format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""));
        for (file, text) in renamed.files.iter_mut().filter(|(file, _)| name != self.name && is_script_name(file)) {
            let (mut script, own) = (text.to_string(), self.own_mentions_in(file));
            for written in own.into_iter().rev() {
                match written {
                    Written::At(start, end) => script.replace_range(start..end, &literal),
                    Written::Param(key) => renamed.species.params[&key] = name.into(),
                }
            }
            *text = script.into();
        }
        renamed
    }

    /// How often its script names its own species.
    pub fn own_mentions(&self) -> usize {
        self.files.keys().filter(|file| is_script_name(file)).map(|file| self.own_mentions_in(file).len()).sum()
    }

    fn own_mentions_in(&self, file: &str) -> BTreeSet<Written> {
        let is_own =
            |it: &Mention| matches!(it.subject, Subject::Sought | Subject::Compared) && same_key(&it.name, &self.name);
        mentions(&self.files[file], &self.species.params).into_iter().filter(is_own).map(|it| it.written).collect()
    }

    /// Its keys and files as the species `name` of a scenario that has these types of ground. The files' folder is
    /// named after their contents, so they replace no others, and the names do not depend on what is on disk.
    pub fn settled(&self, name: &str, grounds: &[&str]) -> (Value, Texts) {
        self.settled_beside(&BTreeMap::new(), name, grounds)
    }

    /// As [`Self::settled`], but the folder is numbered if `held` has an edited copy of it.
    pub fn settled_beside(&self, held: &Texts, name: &str, grounds: &[&str]) -> (Value, Texts) {
        let own = self.renamed(name);
        let hash = xxh3_64(json!(own.files).to_string().as_bytes()) >> 40;
        let is_unedited = |folder: &String| {
            own.files.iter().all(|(file, text)| held.get(&format!("{folder}/{file}")).is_none_or(|it| it == text))
        };
        let folder = numbered(&format!("{}-{hash:06x}", file_stem(name)), '-').find(is_unedited).unwrap_or_default();
        let inside = |file: &str| format!("{folder}/{file}");
        let (mut species, mut files) = (own.species.clone(), BTreeMap::new());
        if let Some(script) = own.script() {
            species.behaviour = Some(inside(&script.files[0].name));
            files.extend(script.files.into_iter().map(|file| (inside(&file.name), file.text)));
        }
        if let Some((picture, text)) = own.species.picture_name().and_then(|name| own.files.get_key_value(name)) {
            files.insert(species.sprite.insert(inside(picture)).clone(), Arc::clone(text));
        }
        for table in [&mut species.pace, &mut species.cost, &mut species.fertility] {
            table.retain(|ground, _| grounds.iter().chain(&["other"]).any(|known| same_key(ground, known)));
        }
        let mut keys = json!(species);
        keys.as_object_mut().map(|keys| keys.remove("count"));
        (keys, files)
    }
}

impl SpeciesSpec {
    pub(in crate::scenario) fn script_name(&self) -> Option<&str> {
        self.behaviour.as_deref().map(str::trim).filter(|name| is_script_name(name))
    }

    pub(in crate::scenario) fn picture_name(&self) -> Option<&str> {
        self.sprite.as_deref().map(str::trim).filter(|name| is_picture_name(name))
    }
}
