//! A creature that has been checked, and how it joins a scenario.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::appearance::{colour_apart_from, hex, sprite_name};
use super::creature_file::{CreatureFile, Declares, MAX_CREATURE_BYTES, Price, is_creature_text, unmet_needs};
use super::individuals::IndividualSpec;
use super::limits::MAX_NAME_LENGTH;
use super::spec::Spec;
use super::species_spec::SpeciesSpec;
use super::{Bundle, Files, Folder, Scenario, ScenarioText, check_name, read_lone_script};
use crate::files::{first_bytes, has_extension, read_text_up_to, with_plain_line_ends, write_whole};
use crate::organism::{Kind, Numbers, Species, Traits, is_script_name};
use crate::words::{clipped, find_name, numbered, quoted, same_key};
use crate::{Error, ErrorKind};

/// A species that can be moved between worlds: its body, behaviour and look, with the traits, genes and weights of
/// some of its individuals. A clone is cheap.
///
/// ```
/// use terrarium::{Behaviours, Creature, Edit, Scenario, Simulation};
///
/// let home = Simulation::new(&Scenario::built_in("origins")?, &Behaviours::new())?;
/// let sent = Creature::of_species(&home, "rabbit")?.to_json();
///
/// let mut island = Simulation::new(&Scenario::built_in("island")?, &Behaviours::new())?;
/// island.apply(&Edit::release(&Creature::from_json(&sent)?, 10, None))?;
/// assert_eq!(island.census("rabbit 2").map(|guests| guests.population()), Some(10));
/// # Ok::<(), terrarium::Error>(())
/// ```
#[derive(Clone)]
pub struct Creature {
    file: Arc<CreatureFile>,
    /// The species, resolved as the only one in a world.
    species: Arc<Species>,
}

/// Whether a file is meant as a creature file, by its name or its start.
pub(crate) fn is_creature_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let starts_as_one = || first_bytes(path, 200).is_some_and(|it| is_creature_text(&encoding_rs::UTF_8.decode(&it).0));
    has_extension(path, "json") && (name.contains(".creature") || starts_as_one())
}

impl Creature {
    /// Reads a creature file, or a script with the body that it declares.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, is over 16 MB, is from a newer release or names a file outside itself.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, source) = (path.as_ref(), path.as_ref().display().to_string());
        if is_script_name(&source) {
            return Self::of_script(&read_lone_script(path)?, path);
        }
        Self::checked(CreatureFile::read(&source, &read_text_up_to(path, MAX_CREATURE_BYTES)?)?, &source)
    }

    /// Reads the text of a creature file.
    ///
    /// # Errors
    /// As for [`Creature::load`].
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let text = with_plain_line_ends(text.trim_start_matches('\u{feff}'));
        Self::checked(CreatureFile::read("creature", &text)?, "creature")
    }

    /// The text of its creature file.
    pub fn to_json(&self) -> String {
        self.file.text()
    }

    /// Writes its creature file, which is replaced whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        write_whole(path.as_ref(), self.to_json().as_bytes())
    }

    /// Its species' name. In a world that already has this name, a number is added.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// A copy under another name. Strings in its script that name its own species are updated.
    ///
    /// # Errors
    /// If the name is empty, is over 100 characters or has control characters, or if its script uses it for others.
    pub fn renamed(&self, name: &str) -> Result<Self, Error> {
        check_name("a creature's", name).map_err(Error::refused)?;
        let renamed = self.file.renamed(name.trim());
        if renamed.own_mentions() != self.file.own_mentions() {
            return Err(Error::refused(format!("its script uses {} for others, so choose another name", quoted(name))));
        }
        Self::checked(renamed, name)
    }

    /// The fields, species and trail nodes that its behaviour names and `world` lacks, each as in `the field "scent"`.
    /// It can be released all the same, and its behaviour then fails wherever it uses one.
    pub fn needs(&self, world: &Scenario) -> Vec<String> {
        let mut world = Spec { organisms: Default::default(), ..Spec::clone(&world.spec) };
        world.species.insert(self.file.name.clone(), self.file.species.clone());
        unmet_needs(&self.species, self.script(), &world)
    }

    pub(crate) fn of_script(script: &Bundle, path: &Path) -> Result<Self, Error> {
        script.check_is_whole().map_err(|cause| Error::in_file(ErrorKind::Script, path, cause))?;
        Self::checked(CreatureFile::of_script(script, path)?, &path.display().to_string())
    }

    /// A species with these keys, and no files.
    pub(crate) fn with_keys(name: &str, keys: Value) -> Result<Self, Error> {
        let species = serde_json::from_value(keys).map_err(|cause| Error::refused(cause.to_string()))?;
        Self::checked(CreatureFile::gather(name, species, &Files::new(Folder::Embedded)), name)
    }

    /// Exports the species at this index. If `individuals` is `None`, it keeps those that the scenario lists.
    pub(crate) fn leaving(
        home: &Scenario,
        index: usize,
        individuals: Option<Vec<IndividualSpec>>,
        description: String,
    ) -> Result<Self, Error> {
        let mut file = CreatureFile { description, ..home.creature_file(index) };
        file.species.eats = None;
        individuals.into_iter().for_each(|individuals| file.species.individuals = individuals);
        if file.species.individuals.iter().all(|individual| *individual == IndividualSpec::default()) {
            file.species.individuals.clear();
        }
        // Reading it back enforces the limits that apply when the file is opened elsewhere.
        Self::checked(CreatureFile::read(&file.name, &file.text())?, &file.name)
    }

    /// Copies the species at this index for use in the same world, so it keeps its `eats`.
    pub(crate) fn copy_of(home: &Scenario, index: usize) -> Result<Self, Error> {
        Self::checked(home.creature_file(index), &home.species[index].name)
    }

    /// Checks it as the only species of a world, and fixes its look, which would otherwise depend on the others.
    fn checked(mut file: CreatureFile, source: &str) -> Result<Self, Error> {
        let (mut keys, texts) = file.settled(&file.name, &[]);
        keys.as_object_mut().map(|keys| keys.remove("eats"));
        let json = json!({ "world": { "width": 1, "height": 1 }, "species": { &file.name: keys } });
        let source = ScenarioText { name: source.to_owned(), ..ScenarioText::default() };
        let species =
            Scenario::from_value(json, source, Files::holding(Folder::Embedded, texts), None)?.species[0].clone();
        file.species.sprite.get_or_insert_with(|| sprite_name(species.sprite));
        file.species.colour.get_or_insert_with(|| hex(species.colour));
        Ok(Self { file: Arc::new(file), species: Arc::new(species) })
    }

    /// Compiles any script, and runs its top level in the sandbox.
    pub(crate) fn check_script(&self) -> Result<(), Error> {
        self.script().map_or(Ok(()), |script| script.declarations().map(drop))
    }

    pub(crate) fn with_colour(&self, colour: [u8; 3]) -> Result<Self, Error> {
        let mut file = CreatureFile::clone(&self.file);
        file.species.colour = Some(hex(colour));
        Self::checked(file, self.name())
    }

    /// Whether it sets its own pace or fertility for any type of ground.
    pub(crate) fn depends_on_ground(&self) -> bool {
        !(self.file.species.pace.is_empty() && self.file.species.fertility.is_empty())
    }

    pub(crate) fn description(&self) -> &str {
        &self.file.description
    }

    pub(crate) fn species(&self) -> &Species {
        &self.species
    }

    pub(crate) fn script(&self) -> Option<Bundle> {
        self.file.script()
    }

    /// The means of its individuals' traits.
    pub(crate) fn traits(&self) -> Traits {
        let (species, count) = (&*self.species, self.species.individuals.len());
        let mean = |at: usize| {
            species.individuals.iter().map(|it| it.traits(species).values()[at]).sum::<f64>() / count as f64
        };
        if count == 0 { Traits::of(&species.numbers) } else { Traits::from_values(std::array::from_fn(mean)) }
    }

    /// A copy with at most `max` of its individuals, sampled evenly.
    #[cfg(any(test, fuzzing, target_family = "wasm"))]
    pub(super) fn thinned(&self, max: usize) -> Result<Self, Error> {
        let (mut file, all) = (CreatureFile::clone(&self.file), &self.file.species.individuals);
        file.species.individuals = all.iter().step_by(all.len().div_ceil(max).max(1)).cloned().collect();
        Self::checked(file, self.name())
    }

    /// `None` unless it is a herbivore or a carnivore.
    pub(crate) fn price(&self) -> Option<Price> {
        let Traits { speed, sight, strength, camouflage, .. } = self.traits();
        Price::of(self.species.kind, &Numbers { speed, sight, strength, camouflage, ..self.species.numbers.clone() })
    }

    /// Its keys and files as the tournament entrant `name`: its own behaviour and look, with a body within the budget.
    pub(crate) fn as_entrant(&self, name: &str) -> Option<(Value, Files)> {
        let ((own, texts), mut keys) = (self.file.settled(name, &[]), self.price()?.build().species());
        for key in ["behaviour", "params", "navigation", "genes", "brain", "individuals", "sprite", "colour"] {
            own.get(key).into_iter().for_each(|value| keys[key] = value.clone());
        }
        for individual in keys.get_mut("individuals").and_then(Value::as_array_mut).into_iter().flatten() {
            individual.as_object_mut().map(|own| own.remove("traits"));
        }
        Some((keys, Files::holding(Folder::Embedded, texts)))
    }
}

impl Scenario {
    /// The species at this index, with its look fixed and with the world's params, which its behaviour may read.
    fn creature_file(&self, index: usize) -> CreatureFile {
        let species = &self.species[index];
        let mut spec = SpeciesSpec { params: species.params.clone(), ..self.spec.species[&species.name].clone() };
        spec.sprite.get_or_insert_with(|| sprite_name(species.sprite));
        spec.colour = Some(hex(species.colour));
        CreatureFile::gather(&species.name, spec, &self.files)
    }

    /// `name`, numbered if a species or a field has it.
    pub(crate) fn free_name(&self, name: &str) -> String {
        let is_free =
            |name: &String| !self.spec.species.keys().chain(self.spec.fields.keys()).any(|it| same_key(it, name));
        let numbered = numbered(&clipped(name, MAX_NAME_LENGTH - 6), ' ').skip(1).find(is_free).unwrap_or_default();
        Some(name.to_owned()).filter(is_free).unwrap_or(numbered)
    }

    /// A copy with `creature` added as a species that starts with `count`. Also returns the new species' index.
    pub(crate) fn with_creature(&self, creature: &Creature, count: u32) -> Result<(Self, usize), Error> {
        let (name, kind) = (self.free_name(creature.name()), creature.species.kind);
        let grounds = Vec::from_iter(self.ground_types.iter().map(|kind| kind.name.as_str()));
        let (keys, texts) = creature.file.settled_beside(&self.files.texts, &name, &grounds);
        let mut guest = SpeciesSpec { count, ..serde_json::from_value(keys).expect("they are a species' keys") };
        guest.eats = guest.eats.or_else(|| self.diet_with_fields(kind));
        let alike = self.species.iter().filter(|host| host.sprite == creature.species.sprite && host.art.is_none());
        let alike = Vec::from_iter(alike.map(|host| host.colour));
        let colour = colour_apart_from(
            creature.species.colour,
            &alike,
            &Vec::from_iter(self.species.iter().map(|it| it.colour)),
        );
        guest.colour = Some(hex(if creature.species.art.is_some() { creature.species.colour } else { colour }));

        let (mut spec, mut files) = (Spec::clone(&self.spec), self.files.clone());
        let names = || self.species.iter().map(|host| host.name.as_str());
        for foods in spec.species.values_mut().filter_map(|host| host.eats.as_mut()) {
            if foods.iter().any(|food| find_name(food, names()).is_some_and(|at| self.species[at].kind == kind)) {
                foods.push(name.clone());
            }
        }
        texts.iter().for_each(|(name, text)| files.hold(name, text));
        let index = names().filter(|&host| host < name.as_str()).count();
        spec.species.insert(name, guest);
        Ok((Self { files, ..self.clone() }.with_looks_kept(spec, str::to_owned)?, index))
    }

    /// If this world's herbivores graze fields, a new herbivore's diet is those fields and every plant.
    fn diet_with_fields(&self, kind: Kind) -> Option<Vec<String>> {
        let is_grazed =
            |field: &usize| self.species.iter().any(|host| host.kind == kind && host.grazes.contains(field));
        let fields = Vec::from_iter((0..self.fields.len()).filter(is_grazed).map(|at| self.fields[at].name.clone()));
        let plants = self.species.iter().filter(|host| host.is_plant()).map(|plant| plant.name.clone());
        (kind == Kind::Herbivore && !fields.is_empty()).then(|| plants.chain(fields).collect())
    }
}

impl PartialEq for Creature {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file) || self.file == other.file
    }
}

impl std::fmt::Debug for Creature {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Creature").field("name", &self.name()).finish_non_exhaustive()
    }
}
