//! One open world, and what each request does to it.

mod editing;
mod hot_reload;
mod saving;
mod scripts;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use super::frame::{Frame, histograms};
use super::messages::{Contents, Notice, Request};
use super::restarts::Restarts;
use super::run::{Run, UndoStep};
use super::selected::Selected;
use super::watched_files::{WatchedFiles, is_a_world};
use crate::picture::{SceneBuilder, ViewOptions};
use crate::tooling::{Files, Folder, Origin, PHASES, Start};
use crate::viewer::platform::{Instant, files};
use crate::words::clipped;
use crate::{Creature, Error, Id, Scenario, Simulation};

/// The weight of the newest tick in the mean phase times.
const TIME_SMOOTHING: f64 = 0.03;
/// A family tree is drawn for at most this many of the living.
const MAX_TRACED: usize = 1000;

pub(super) struct OpenWorld {
    origin: Origin,
    /// The scenario's file, if it has one, and where new files are looked for.
    home: Option<PathBuf>,
    folder: Folder,
    run: Run,
    restarts: Restarts,
    scenes: SceneBuilder,
    selected: Option<Selected>,
    /// The gene or trait whose histogram the window has asked for.
    binned: Option<String>,
    seeking: Option<u64>,
    /// Whom to select once a seek has reached this tick.
    visiting: Option<(u64, Id)>,
    /// The species whose family tree the window has asked for.
    traced: Option<usize>,
    /// Why the next tick could not be run.
    failure: Option<String>,
    pauses_at_fault: bool,

    watched: WatchedFiles,
    /// Each script as last read or written. A file that still matches is safe to overwrite.
    stored_scripts: BTreeMap<String, Arc<str>>,
    /// Each script's text in the last save or copy of the world, which leaves its own file alone.
    copied_scripts: BTreeMap<String, Arc<str>>,
    /// Errors from reloading files.
    problems: BTreeMap<PathBuf, String>,
    /// Scripts and modules that changed on disk and have not been reloaded.
    stale_scripts: BTreeMap<PathBuf, String>,
    /// When to try a scenario that failed to reload again, since the mistake may be in a file that it newly names.
    retry: Option<(Instant, PathBuf)>,
    is_outdated: bool,
    saves: u64,

    phase_times: [f64; PHASES.len()],
    timed_ticks: f64,
    opening: u64,
    notices: Sender<Notice>,
}

impl OpenWorld {
    pub fn new(start: Start, origin: Origin, is_in_a_file: bool, notices: Sender<Notice>) -> Self {
        let (scenario, shortfall) = (start.world.scenario(), start.shortfall());
        let options = ViewOptions::of(scenario);
        let open = Self {
            watched: WatchedFiles::of(&origin.name, scenario),
            stored_scripts: scenario.files.texts.clone(),
            home: Some(origin.name.clone())
                .filter(|name| {
                    is_a_world(name)
                        && !files::may_be_a_creature(name)
                        && !files::holds_a_save(name)
                        && !files::is_zip(name)
                })
                // Saving must not offer to replace a map or a raster that was opened by itself.
                .filter(|name| {
                    scenario.files.texts.keys().all(|file| scenario.files.path(file).as_ref() != Some(name))
                }),
            folder: scenario.files.folder.clone(),
            origin,
            run: Run::new(start, UndoStep::default(), is_in_a_file),
            restarts: Restarts::default(),
            scenes: SceneBuilder::new(options),
            selected: None,
            binned: None,
            seeking: None,
            visiting: None,
            traced: None,
            failure: None,
            pauses_at_fault: false,
            copied_scripts: BTreeMap::new(),
            problems: BTreeMap::new(),
            stale_scripts: BTreeMap::new(),
            retry: None,
            is_outdated: false,
            saves: 0,
            phase_times: Default::default(),
            timed_ticks: 0.0,
            opening: 0,
            notices,
        };
        if let Some(name) = open.watched.outdated_script(open.world().scenario()) {
            open.notify(Notice::Done(format!(
                "This world runs its own copy of {name}, until you next save that file."
            )));
        }
        open.notify_of_start(shortfall);
        open
    }

    fn notify_of_start(&self, shortfall: Option<String>) {
        shortfall.into_iter().for_each(|text| self.notify(Notice::Refused(text)));
        let scenario = self.world().scenario();
        if let Some((failure, script)) = self.run.failure.as_ref().zip(scenario.spec.world_script()) {
            let file = failure.location().file.as_deref().and_then(Path::to_str);
            let place = file.filter(|file| scenario.files.texts.contains_key(*file)).zip(failure.location().line);
            let (file, line) = place.unwrap_or((script, 1));
            self.notify(Notice::OpenScript(file.to_owned(), line));
        }
    }

    pub fn world(&self) -> &Simulation {
        self.run.timeline.world()
    }

    pub fn is_seeking(&self) -> bool {
        self.seeking.is_some()
    }

    /// Returns whether play can go on.
    pub fn step(&mut self) -> bool {
        let is_stuck = self.world().has_stopped() || self.run.failure.is_some();
        if !is_stuck {
            self.failure = self.run.timeline.step().err().map(|failure| failure.to_string());
        }
        if is_stuck || self.failure.is_some() {
            self.seeking = None;
            self.notify(Notice::Halted);
            return false;
        }
        self.timed_ticks += 1.0;
        let weight = TIME_SMOOTHING.max(1.0 / self.timed_ticks);
        for (mean, time) in self.phase_times.iter_mut().zip(self.run.timeline.world().phase_times()) {
            *mean += (time.as_secs_f64() - *mean) * weight;
        }
        let known = self.run.log.console.faults.len();
        self.observe();
        let new = self.run.log.console.faults.get(known).filter(|_| self.pauses_at_fault).cloned();
        let Some(fault) = new else { return true };
        self.seeking = None;
        self.notify(Notice::Faulted(fault));
        false
    }

    fn observe(&mut self) {
        let world = self.run.timeline.world();
        self.run.log.record(world);
        self.scenes.observe(world);
        self.selected.iter_mut().for_each(|selected| selected.observe(world));
        self.seeking.take_if(|tick| *tick <= world.tick());
        if let Some((_, id)) =
            self.visiting.take_if(|_| self.seeking.is_none()).filter(|&(tick, _)| tick == world.tick())
        {
            self.selected = Selected::of(id, world);
        }
    }

    pub fn answer(&mut self, request: Request) {
        if let Err(error) = self.execute(request) {
            self.notify(Notice::Refused(error.to_string()));
        }
    }

    fn execute(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Pace(_) => {}
            Request::Seek(tick) => self.seek(tick),
            Request::Skip(ticks) => self.seek(self.seeking.unwrap_or(self.world().tick()).saturating_add_signed(ticks)),
            Request::Select(id) => self.selected = id.and_then(|id| Selected::of(id, self.world())),
            Request::Visit(tick, id) => {
                self.visiting = Some((tick, id));
                self.seek(tick);
            }
            Request::Ancestors(species) => self.traced = species,
            Request::View(options) => self.scenes.options = options,
            Request::Bin(name) => self.binned = name,
            Request::SaveChart(chart, tick, path) => {
                files::save_chart(*chart, self.world().scenario(), tick, &path)?;
                self.notify(Notice::Done(files::saved_as(&path)));
            }
            Request::Change(label, edits) => self.change(UndoStep::in_memory(label), None, edits)?,
            Request::Undo => self.undo()?,
            Request::Redo => self.redo()?,
            Request::Restart(change) => self.restart(&change)?,
            Request::Open(origin) => self.begin(self.opened(&origin)?, origin, true),
            Request::Reload => self.reload()?,
            Request::Begin(scenario, name) => {
                let start = Start::new(&scenario, self.world().behaviours())?;
                self.begin(start, Origin { name, settings: Vec::new() }, true);
                (self.home, self.watched) = Default::default();
            }
            Request::Recover { work, is_in_a_file } => {
                let (scenario, origin) = work.restored()?;
                self.begin(Start::new(&scenario, self.world().behaviours())?, origin, is_in_a_file);
            }
            Request::Apply { name, text, base } => self.apply_script(name, text, &base)?,
            Request::NewScript(species, text) => self.new_script(species.as_deref(), &text)?,
            Request::Evaluate(animal, code) => {
                let evaluation = self.world().evaluate(animal, &code);
                self.notify(Notice::Evaluated(code, evaluation));
            }
            Request::Keep(Some(id), _) => self.as_shown(id).map(|creature| self.notify(Notice::Kept(creature)))?,
            Request::Keep(None, species) => self.notify(Notice::Kept(Creature::of_species(self.world(), &species)?)),
            Request::Receive(path) => self.notify(Notice::Received(path.clone(), files::read_creature(&path)?)),
            Request::SaveCreature(text, path) => {
                files::save_bytes(text.as_bytes(), &path)?;
                self.notify(Notice::Done(files::saved_as(&path)));
            }
            Request::PauseAtFault(pauses) => self.pauses_at_fault = pauses,
            Request::Record(recording) => self.record(recording),
            #[cfg(any(test, target_family = "wasm"))]
            Request::Share => self.share()?,
            Request::Save(path) => self.save_world(path)?,
            Request::SaveScenario(path, Contents::Document) => self.save_document(path)?,
            Request::SaveScenario(path, Contents::Everyone) => self.save_everyone(&path)?,
            Request::SaveKept(bytes, path) => self.save_kept(&bytes, &path)?,
        }
        Ok(())
    }

    /// Makes a creature of this organism, in the colour that it is drawn in and named after its line, if it has one.
    fn as_shown(&mut self, id: Id) -> Result<Creature, Error> {
        let world = self.run.timeline.world();
        let mut creature = Creature::of_organism(world, id)?;
        if let Some(line) = world.lines().get(world.line_of(id)) {
            creature = creature.renamed(&format!("{} {}", line.name, clipped(creature.name(), 60)))?;
        }
        let colour = self.scenes.scene(world).actor(id).map(|actor| actor.colour);
        colour.filter(|_| creature.species().art.is_none()).map_or(Ok(creature.clone()), |it| creature.with_colour(it))
    }

    fn notify(&self, notice: Notice) {
        // Sending fails only once the window has closed.
        let _ = self.notices.send(notice);
    }

    fn seek(&mut self, tick: u64) {
        let tick = tick.max(self.run.timeline.span()[0]);
        self.failure.take_if(|_| tick != self.run.timeline.world().tick());
        self.run.timeline.approach(tick);
        self.seeking = Some(tick);
        self.observe();
    }

    fn is_unsaved(&self) -> bool {
        self.run.is_unsaved() || self.unstored_scripts().any(|(name, text)| self.copied_scripts.get(name) != Some(text))
    }

    fn document(&self) -> Scenario {
        let mut scenario = self.run.document().scenario().clone();
        scenario.files.folder = self.folder.clone();
        scenario
    }

    fn opened(&self, origin: &Origin) -> Result<Start, Error> {
        files::open_world(origin, self.world().behaviours()).map(|world| Start::opened(world, &origin.settings))
    }

    /// Keeps `opening` and the view options, so that the window does not reset.
    fn reload(&mut self) -> Result<(), Error> {
        let start = self.opened(&self.origin)?;
        let kept = (self.opening, std::mem::take(&mut self.scenes.options), self.binned.take(), self.traced);
        self.begin(start, self.origin.clone(), true);
        (self.opening, self.scenes.options, self.binned, self.traced) = kept;
        Ok(())
    }

    fn begin(&mut self, start: Start, origin: Origin, is_in_a_file: bool) {
        self.notify(Notice::Begun);
        let fresh = Self::new(start, origin, is_in_a_file, self.notices.clone());
        *self = Self { opening: self.opening + 1, pauses_at_fault: self.pauses_at_fault, ..fresh };
    }

    pub fn frame(&mut self) -> Frame {
        let (unsaved, world) = (self.is_unsaved(), self.run.timeline.world());
        self.selected = self.selected.take().and_then(|selected| selected.refreshed(world));
        Frame {
            scene: self.scenes.scene(world),
            scenario: world.scenario().clone(),
            origin: self.origin.clone(),
            home: self.home.clone(),
            document: self.document(),
            behaviours: world.behaviours().clone(),
            trails: self.scenes.trails(world),
            now: Arc::new(self.run.log.recorder.sample(world)),
            histograms: histograms(world, self.binned.as_deref()),
            log: self.run.log.clone(),
            own_lines: Arc::clone(world.lines()),
            ancestors: self.traced.map_or_else(Vec::new, |species| world.ancestors(species, MAX_TRACED)),
            selected: self.selected.clone(),
            span: self.run.timeline.span(),
            seeking: self.seeking,
            changes: self.run.timeline.changes().to_vec(),
            can_undo: self.run.can_undo() || self.restarts.can_undo(),
            can_redo: self.run.can_redo() || self.restarts.can_redo(),
            is_outdated: self.is_outdated,
            unsaved,
            saves: self.saves,
            rewind_bytes: self.run.timeline.bytes(),
            problems: self.problems.values().cloned().collect(),
            failure: self.run.failure.as_ref().map(Error::to_string).or(self.failure.clone()),
            has_failed_setup: self.run.failure.is_some(),
            has_stopped: world.has_stopped(),
            phase_times: self.phase_times,
            opening: self.opening,
            answered: 0,
            ticked: Instant::now(),
            period: Duration::ZERO,
        }
    }
}

fn changed_texts(before: &Files, after: &Files) -> BTreeMap<String, Arc<str>> {
    let mut changed = after.texts.clone();
    changed.retain(|name, text| before.texts.get(name) != Some(text));
    changed
}
