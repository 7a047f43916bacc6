//! A scenario that has been read and checked, and the ways to get one.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::mem::discriminant;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::creature_file::{from_key, is_creature_text, lacks, unmet_needs};
use super::file_types::{hint_for_picture, hint_for_text, is_map, is_raster};
use super::ground::{self, BuiltGround};
use super::map::MapCells;
use super::module_path::normalised_path;
use super::new_params::check_new_params;
use super::sky::Sky;
use super::spec::{DEFAULT_SEED, MapSpec, Rules, Spec};
use super::species_spec::SpeciesSpec;
use super::tables::Tables;
use super::{
    Files, Folder, Placed, Problems, ScenarioText, Setting, TimedEvent, built_in, charts, controls, fields, key_path,
    landscape, listed, raster, raster_world, reader, references, resolve, setting,
};
use crate::field::FieldRules;
use crate::files::{file_error, read_text, with_plain_line_ends};
use crate::ground::GroundType;
use crate::navigation::{Terrain, Trails};
use crate::organism::{Species, is_script_name};
use crate::words::{closest, find_name, quoted, unknown};
use crate::{Error, ErrorKind};

/// A world's starting point, read and checked, with the maps and scripts that it names.
///
/// ```
/// use terrarium::Scenario;
///
/// let scenario = Scenario::from_json(r#"{
///     "world": { "width": 900, "height": 700 },
///     "species": { "clover": { "kind": "plant", "count": 150 } }
/// }"#)?;
/// let crowded = scenario.with("species.clover.count", 300)?.with("seed", 7)?;
/// assert_eq!(crowded.seed(), 7);
/// # Ok::<(), terrarium::Error>(())
/// ```
#[derive(Clone)]
pub struct Scenario {
    pub(crate) spec: Arc<Spec>,
    pub(crate) source: ScenarioText,
    pub(crate) files: Files,
    /// Sorted by name. Everything else refers to a species by its position here.
    pub(crate) species: Arc<[Species]>,
    /// Sorted by name, likewise.
    pub(crate) fields: Arc<[FieldRules]>,
    pub(crate) tables: Arc<Tables>,
    pub(crate) placed: Arc<[Placed]>,
    pub(crate) timed_events: Arc<[(u64, TimedEvent)]>,
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) ground: Option<BuiltGround>,
    /// The built-in types, and then the scenario's own, sorted by name.
    pub(crate) ground_types: Arc<[GroundType]>,
    pub(crate) trails: Arc<Trails>,
    /// Anything that is allowed, but may not be what was meant.
    pub(crate) warnings: Vec<String>,
}

impl Scenario {
    /// The sky after `tick` ticks.
    pub(crate) fn sky(&self, tick: u64) -> Sky {
        self.spec.sky.unwrap_or_default().at(tick)
    }

    /// Reads a scenario file. The files that it names are found relative to it.
    /// A Moving AI `.map` file gives that terrain, with nothing on it, and a raster gives a landscape whose one field is `height`.
    ///
    /// # Errors
    /// If a file cannot be read or has mistakes. The error shows where they are.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if is_raster(path) {
            let (spec, files) = raster_world::of(path)?;
            return Self::from_unwritten(path, spec, files);
        }
        let text =
            read_text(path).map_err(|error| hint_for_picture(path).map_or(error, |hint| file_error(path, hint)))?;
        match hint_for_text(&text) {
            None if is_creature_text(text.get(..200).unwrap_or(&text)) => {
                let hint = "this is a creature; release it with --release, or name it as a species' \"from\"";
                Err(Error::in_file(ErrorKind::Scenario, path, hint))
            }
            Some(hint) => Err(Error::in_file(ErrorKind::Scenario, path, hint)),
            None if is_map(&text) => Self::from_map(path, text),
            None => Self::from_file_text(path, &text),
        }
    }

    /// Reads a scenario from text. The files that it names are found relative to the working folder.
    ///
    /// # Errors
    /// As for [`Scenario::load`].
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::from_file_text(Path::new("scenario"), &with_plain_line_ends(text.trim_start_matches('\u{feff}')))
    }

    /// One of the scenarios that come with Terrarium, such as `meadow`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let found = find_name(name, built_in::names()).and_then(|index| built_in::names().nth(index));
        let name = found.ok_or_else(|| Error::refused(unknown("built-in scenario", name, built_in::names())))?;
        let text = with_plain_line_ends(built_in::file(&format!("{name}.json")).unwrap_or_default());
        Self::read(name.to_owned(), &text, Files::new(Folder::BuiltIn))
    }

    /// The names that [`Scenario::built_in`] takes. Those with scripts need the `luau` feature.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
        built_in::names()
    }

    /// A copy with one value changed, as by `--set`. `path` is dotted, as in `species.fox.count`,
    /// and `value` is JSON or bare text.
    ///
    /// # Errors
    /// If there is no such key, or the value does not suit it. A param keeps its type, and
    /// `params` gains a key only if a script names it. To give a behaviour in Rust params that the
    /// scenario lacks, set `species.NAME.params` as a whole.
    pub fn with(&self, path: &str, value: impl ToString) -> Result<Self, Error> {
        self.with_all(&[(path.to_owned(), value.to_string())])
    }

    /// The title: its `name`, or else its file's.
    pub fn name(&self) -> &str {
        let stem = || Path::new(&self.source.name).file_stem()?.to_str();
        self.spec.name.as_deref().or_else(stem).unwrap_or_default()
    }

    /// The seed of every random draw.
    pub fn seed(&self) -> u64 {
        self.spec.seed.unwrap_or(DEFAULT_SEED)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.spec.rules
    }

    /// The scripts that it names itself, and not their modules.
    pub(crate) fn script_names(&self) -> impl Iterator<Item = &str> {
        self.behaviour_names().filter(|name| is_script_name(name)).chain(self.assignable_scripts())
    }

    /// The scripts that are loaded because the world's script may assign them with `world:set`.
    pub(crate) fn assignable_scripts(&self) -> impl Iterator<Item = &str> {
        let named = self.spec.world_script().map(|script| self.files.assignable_by(script)).unwrap_or_default();
        self.files.texts.keys().map(String::as_str).filter(move |&held| named.contains(held))
    }

    /// Whether one is a clone of the other, by comparing pointers.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.files.texts.values().map(Arc::as_ptr));
        Arc::ptr_eq(&self.spec, &other.spec) && own.eq(others)
    }

    /// The species that run this script or module, and then the world if it does.
    pub(crate) fn users_of(&self, file: &str) -> Vec<String> {
        let names = self.species.iter().map(|species| species.name.as_str()).chain(["the world"]);
        let requires_it = |name| self.files.bundle(name).is_some_and(|it| it.files.iter().any(|own| own.name == file));
        let users = names.zip(self.behaviour_names()).filter(|&(_, script)| script == file || requires_it(script));
        users.map(|(name, _)| name.to_owned()).collect()
    }

    /// The name of each species' behaviour, and then of the world's script.
    pub(crate) fn behaviour_names(&self) -> impl Iterator<Item = &str> {
        self.species.iter().map(|species| species.behaviour.as_str()).chain(self.spec.world_script())
    }

    /// Replaces the text of a script or a module, however its name is spelt, and reads any modules that it
    /// now requires. Returns every module name that was tried.
    pub(crate) fn replace_script(&mut self, name: &str, text: &Arc<str>) -> BTreeSet<String> {
        let plain = normalised_path(name);
        let same = self.files.texts.iter_mut().filter(|(held, _)| normalised_path(held) == plain);
        same.for_each(|(_, held)| *held = Arc::clone(text));
        self.files.texts.insert(name.to_owned(), Arc::clone(text));
        self.spec.world_script().into_iter().for_each(|script| self.files.read_assignable(script));
        let scripts: BTreeSet<String> = self.script_names().map(str::to_owned).collect();
        scripts.iter().flat_map(|script| self.files.read_modules(script, false)).collect()
    }

    /// The events that happen at the start of this tick.
    pub(crate) fn timed_events_at(&self, tick: u64) -> impl Iterator<Item = TimedEvent> {
        let from_then = &self.timed_events[self.timed_events.partition_point(|&(due, _)| due < tick)..];
        from_then.iter().take_while(move |&&(due, _)| due == tick).map(|&(_, event)| event)
    }

    /// The scenario file at `name`, or else the built-in scenario of that name.
    pub(crate) fn open(name: &Path) -> Result<Self, Error> {
        use crate::files::{STARTER_FILE, exists, is_file, is_folder};

        let word = name.to_str().unwrap_or_default();
        if (!exists(name) || is_folder(name)) && find_name(word, built_in::names()).is_some() {
            return Self::built_in(word);
        }
        if let inside = name.join(STARTER_FILE)
            && is_file(&inside)
        {
            return Err(file_error(name, format!("this is a folder; did you mean {}?", inside.display())));
        }
        if is_script_name(word) {
            let hint = "name it in a scenario, as a species' \"behaviour\", or give it alone to try it in the window";
            return Err(file_error(name, format!("this is a script; {hint}")));
        }
        if exists(name) {
            return Self::load(name);
        }
        let stem = name.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let hint = match closest(stem, built_in::names()) {
            Some(built_in) => format!("did you mean the built-in scenario {}?", quoted(built_in)),
            None => "`terrarium list` names the built-in scenarios".to_owned(),
        };
        Err(file_error(name, format!("there is no such file; {hint}")))
    }

    fn from_file_text(path: &Path, text: &str) -> Result<Self, Error> {
        Self::read(path.display().to_string(), text, Files::new(Folder::beside(path)))
    }

    fn from_map(path: &Path, text: String) -> Result<Self, Error> {
        // Checked first, so that an error points into the map and not at a key that the user never wrote.
        MapCells::from_file(&text)
            .map_err(|(line, cause)| Error::on_line(ErrorKind::Scenario, path, line + 1, cause))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let files = Files::holding(Folder::beside(path), [(name.clone(), text.into())].into());
        let map = Some(MapSpec { file: Some(name), rows: None, cell: MapSpec::default_cell() });
        Self::from_unwritten(path, Spec { map, ..Spec::default() }, files)
    }

    fn from_unwritten(path: &Path, spec: Spec, files: Files) -> Result<Self, Error> {
        let source = ScenarioText { name: path.display().to_string(), ..ScenarioText::default() };
        Self::from_spec(spec, source, files, None, Problems::default())
    }

    /// Reads `text`, calling it `name` in errors. `files` may already hold some of what it names.
    pub(crate) fn read(name: String, text: &str, files: Files) -> Result<Self, Error> {
        let source = ScenarioText { name, text: text.into(), overridden: Vec::new() };
        let mut problems = Problems::default();
        let json = reader::read_scenario(text, &mut problems);
        problems.check(&source)?;
        Self::from_value(json, source, files, None)
    }

    /// Warnings about things that are allowed, but may be mistakes.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// As [`Self::with`] for several paths and values, which are checked together.
    ///
    /// # Errors
    /// As for [`Self::with`].
    pub fn with_all(&self, settings: &[(String, String)]) -> Result<Self, Error> {
        let changed = self.with_any_params(settings)?;
        check_new_params(&self.spec, &changed.spec, &changed.files, &changed.source).map(|()| changed)
    }

    /// As [`Self::with_all`], for the world's script, which may add any param since it names that itself.
    pub(crate) fn with_any_params(&self, settings: &[Setting]) -> Result<Self, Error> {
        if settings.is_empty() {
            return Ok(self.clone());
        }
        if let [setting] = settings
            && let Some(changed) = self.with_param(setting)
        {
            return Ok(changed);
        }
        let (mut json, mut set) = (self.spec_with_sources(), Vec::new());
        let (mut source, mut problems) = (self.source.clone(), Problems::default());
        for (path, value) in settings {
            let path = setting::apply(&mut json, path, value, &mut problems);
            source.overridden.retain(|earlier| *earlier != path);
            source.overridden.push(path.clone());
            set.push(path);
        }
        problems.check(&source)?;
        from_key::collapse(&mut json, &self.spec, &set);
        Self::from_value(json, source, self.files.clone(), Some(self))
    }

    /// A fast path for one of the world's params that stays a number, a flag or text, which a script may set every tick.
    fn with_param(&self, (path, text): &Setting) -> Option<Self> {
        let (mut json, mut problems) = (json!({ "params": self.spec.params }), Problems::default());
        let plain_kind = |json: &mut Value| {
            let setting::Target { path, value, .. } = setting::find(json, path).ok()?;
            (path.0[0] == "params" && (value.is_number() || value.is_boolean() || value.is_string()))
                .then(|| discriminant(value))
        };
        let before = plain_kind(&mut json)?;
        setting::apply(&mut json, path, text, &mut problems);
        plain_kind(&mut json).filter(|&after| after == before && problems.is_empty())?;
        let spec = Spec { params: json["params"].as_object()?.clone(), ..Spec::clone(&self.spec) };
        let species = resolve::species(&spec, &self.ground_types, &mut self.files.clone(), &mut problems).into();
        Some(Self { spec: Arc::new(spec), species, ..self.clone() })
    }

    /// Its JSON, with each species' `from` beside the keys that came from there.
    fn spec_with_sources(&self) -> Value {
        let mut json = json!(self.spec);
        for (name, from) in self.spec.species.iter().filter_map(|(name, it)| Some((name, it.from.as_deref()?))) {
            json["species"][name]["from"] = from.into();
        }
        json
    }

    /// The spec as a file should have it, without what its species take from other files.
    pub(crate) fn written_spec(&self) -> Value {
        let mut json = self.spec_with_sources();
        from_key::collapse(&mut json, &self.spec, &from_key::edited_behaviours(&self.spec, &self.files));
        json
    }

    /// A copy in which no species has a `from`. A save holds species that way, so a running world must too.
    pub(crate) fn without_sources(&self) -> Cow<'_, Self> {
        if self.spec.species.values().all(|species| species.from.is_none()) {
            return Cow::Borrowed(self);
        }
        let mut spec = Spec::clone(&self.spec);
        spec.species.values_mut().for_each(|species| (species.from, species.inherited) = (None, None));
        Cow::Owned(Self { spec: Arc::new(spec), ..self.clone() })
    }

    pub(super) fn from_value(
        mut json: Value,
        source: ScenarioText,
        mut files: Files,
        earlier: Option<&Self>,
    ) -> Result<Self, Error> {
        let mut problems = Problems::default();
        let mut inherited = from_key::expand(&mut json, earlier.map(|it| &*it.spec), &mut files, &mut problems);
        std::mem::take(&mut problems).check(&source)?;
        references::check(&mut json, &mut problems);
        // The reader has checked every value, so this fails only where settings left an object incomplete.
        let mut spec: Spec = serde_json::from_value(json)
            .map_err(|cause| source.error(source.overridden.last().cloned().unwrap_or_default(), cause.to_string()))?;
        spec.species.iter_mut().for_each(|(name, species)| species.inherited = inherited.remove(name));
        for (name, old) in
            earlier.iter().flat_map(|earlier| &earlier.spec.species).filter(|it| !it.1.individuals.is_empty())
        {
            if let Some(new) = spec.species.get_mut(name).filter(|new| new.individuals == old.individuals) {
                let [before, after] = [old, new].map(SpeciesSpec::numbers);
                new.individuals.iter_mut().for_each(|individual| individual.rescale(&before, &after));
            }
        }
        Self::from_spec(spec, source, files, earlier, problems)
    }

    /// Its built ground, if `spec` would build the same, so that it can be reused.
    fn ground_for(&self, spec: &Spec) -> Option<BuiltGround> {
        let is_alike = self.spec.ground.as_ref()?.has_same_cells(spec.ground.as_ref()?)
            && (self.spec.world, &self.spec.map, self.spec.land_seed()) == (spec.world, &spec.map, spec.land_seed())
            && raster::sizing_field(&self.spec) == raster::sizing_field(spec);
        self.ground.clone().filter(|_| is_alike)
    }

    /// Checks what spans several keys. Ranges, kinds and references must have been checked, with any errors in
    /// `problems`. An `earlier` scenario with the same files may save work.
    pub(super) fn from_spec(
        mut spec: Spec,
        source: ScenarioText,
        mut files: Files,
        earlier: Option<&Self>,
        mut problems: Problems,
    ) -> Result<Self, Error> {
        spec.read_organisms(&mut files, &mut problems);
        let raster_size = raster::read_all(&spec, &mut files, &mut problems);
        let tables =
            earlier.filter(|earlier| earlier.spec.tables == spec.tables).map(|earlier| Arc::clone(&earlier.tables));
        let tables = tables.unwrap_or_else(|| Arc::new(Tables::read(&spec.tables, &mut files, &mut problems)));
        problems.warnings.extend_from_slice(&tables.warnings);
        let types = ground::types(spec.ground.as_ref(), &mut problems);
        let species = resolve::species(&spec, &types, &mut files, &mut problems);
        for guest in species.iter().filter(|species| spec.species[&species.name].from.is_some()) {
            problems.warnings.extend(lacks(&guest.name, &unmet_needs(guest, files.bundle(&guest.behaviour), &spec)));
        }
        let placed = listed::organisms(&spec, &species, &mut problems);
        let timed_events = resolve::timed_events(&spec, &species, &types, &mut problems);
        let widest = species.iter().map(|species| species.numbers.radius).fold(0.0, f64::max);
        let built = earlier.and_then(|earlier| earlier.ground_for(&spec));
        let land = landscape::landscape(&spec, &types, built, widest, raster_size, &mut files, &mut problems);
        let (terrain, ground) = land.map(|land| (land.terrain, land.ground)).unzip();
        let trails = landscape::trails(&spec.trails, terrain.as_ref(), &mut problems);
        let fields = fields::fields(&spec, terrain.as_ref().map(|terrain| terrain.bounds().max), &files, &mut problems);
        controls::check(&spec, &mut problems);
        charts::check(&spec, &species, &mut problems);
        let script = spec.world_script().filter(|name| is_script_name(name));
        if let Some(Err(error)) = script.map(|name| files.read_script(name)) {
            problems.add_error(key_path!("script"), error);
        }
        spec.world_script().into_iter().for_each(|script| files.read_assignable(script));
        let Some(terrain) = terrain.filter(|_| problems.is_empty()) else { return Err(problems.into_error(&source)) };
        let scenario = Self {
            spec: Arc::new(spec),
            source,
            files,
            species: species.into(),
            fields: fields.into(),
            tables,
            placed: placed.into(),
            timed_events: timed_events.into(),
            terrain: Arc::new(terrain),
            ground: ground.flatten(),
            ground_types: types.into(),
            trails: Arc::new(trails),
            warnings: std::mem::take(&mut problems.warnings),
        };
        scenario.check_wrapping(&mut problems);
        problems.check(&scenario.source).map(|()| scenario)
    }
}

impl std::fmt::Debug for Scenario {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (name, seed) = (self.name(), self.seed());
        formatter.debug_struct("Scenario").field("name", &name).field("seed", &seed).finish_non_exhaustive()
    }
}
