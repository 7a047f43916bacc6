//! One open world, and what each request does to it.

mod following;
mod saving;
mod scripts;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use super::frame::{Frame, histograms};
use super::messages::{Contents, Notice, Request};
use super::runs::{OtherRuns, Run};
use super::selected::Selected;
use super::timeline::Timeline;
use super::watched_files::{WatchedFiles, is_a_world};
use crate::picture::Stage;
use crate::scenario::{Files, Folder, Remodel};
use crate::simulation::{Edit, Origin, PHASES};
use crate::viewer::platform::{Instant, Shelf, files};
use crate::{Error, Scenario, Simulation};

/// The weight of the newest tick in the mean phase times.
const TIME_SMOOTHING: f64 = 0.03;

pub(super) struct OpenWorld {
    origin: Origin,
    /// The scenario's file, if it has one, and where new files are looked for.
    home: Option<PathBuf>,
    folder: Folder,
    run: Run,
    other_runs: OtherRuns,
    stage: Stage,
    selected: Option<Selected>,
    /// The gene or trait whose histogram the window has asked for.
    binned: Option<String>,
    seeking: Option<u64>,
    /// Why the next tick could not be run.
    failure: Option<String>,
    pauses_at_fault: bool,

    watched: WatchedFiles,
    /// Why each of these files could not be taken up.
    problems: BTreeMap<PathBuf, String>,
    /// The scripts and modules that have changed on disk and have not been taken up, with their names.
    stale_scripts: BTreeMap<PathBuf, String>,
    /// When to try a scenario that failed to reload again, since the mistake may be in a file that it newly names.
    retry: Option<(Instant, PathBuf)>,
    is_outdated: bool,

    shelf: Shelf,
    drafts: BTreeMap<String, String>,
    is_shelf_stale: bool,
    has_warned_of_shelf: bool,
    next_keeping: Instant,

    phase_times: [f64; PHASES.len()],
    timed_ticks: f64,
    opening: u64,
    notices: Sender<Notice>,
}

impl OpenWorld {
    pub fn new(world: Simulation, origin: Origin, shelf: Shelf, notices: Sender<Notice>) -> Self {
        Self {
            watched: WatchedFiles::of(&origin.name, world.scenario()),
            home: Some(origin.name.clone())
                .filter(|name| is_a_world(name) && !files::holds_a_save(name) && !files::is_zip(name)),
            folder: world.scenario().files.folder.clone(),
            origin,
            run: Run::new(world, true),
            other_runs: OtherRuns::default(),
            stage: Stage::default(),
            selected: None,
            binned: None,
            seeking: None,
            failure: None,
            pauses_at_fault: false,
            problems: BTreeMap::new(),
            stale_scripts: BTreeMap::new(),
            retry: None,
            is_outdated: false,
            shelf,
            drafts: BTreeMap::new(),
            is_shelf_stale: true,
            has_warned_of_shelf: false,
            next_keeping: Instant::now(),
            phase_times: Default::default(),
            timed_ticks: 0.0,
            opening: 0,
            notices,
        }
    }

    /// Call once a world has been opened, since a save runs its own scripts.
    pub fn warn_of_outdated_script(&self) {
        if let Some(name) = self.watched.outdated_script(self.world().scenario()) {
            self.tell(Notice::Done(format!("This world runs its own copy of {name}, until you next save that file.")));
        }
    }

    pub fn world(&self) -> &Simulation {
        self.run.timeline.world()
    }

    pub fn is_seeking(&self) -> bool {
        self.seeking.is_some()
    }

    /// Says whether play can go on.
    pub fn step(&mut self) -> bool {
        let had_stopped = self.world().has_stopped();
        self.failure = self.run.timeline.step().err().map(|failure| failure.to_string());
        if had_stopped || self.failure.is_some() {
            self.seeking = None;
            self.tell(Notice::Halted);
            return false;
        }
        self.timed_ticks += 1.0;
        let weight = TIME_SMOOTHING.max(1.0 / self.timed_ticks);
        for (mean, time) in self.phase_times.iter_mut().zip(self.run.timeline.world().phase_times()) {
            *mean += (time.as_secs_f64() - *mean) * weight;
        }
        let known = self.run.chronicle.console.faults.len();
        self.take_note();
        let new = self.run.chronicle.console.faults.get(known).filter(|_| self.pauses_at_fault).cloned();
        let Some(fault) = new else { return true };
        self.seeking = None;
        self.tell(Notice::Faulted(fault));
        false
    }

    fn take_note(&mut self) {
        let world = self.run.timeline.world();
        self.run.chronicle.record(world);
        self.stage.note(world);
        self.selected.iter_mut().for_each(|selected| selected.note(world));
        self.seeking.take_if(|tick| *tick <= world.tick());
    }

    pub fn answer(&mut self, request: Request) {
        self.is_shelf_stale |=
            !matches!(request, Request::Pace(_) | Request::Seek(_) | Request::Skip(_) | Request::Select(_));
        if let Err(error) = self.carry_out(request) {
            self.tell(Notice::Refused(error.to_string()));
        }
    }

    fn carry_out(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Pace(_) => {}
            Request::Seek(tick) => self.seek(tick),
            Request::Skip(ticks) => self.seek(self.seeking.unwrap_or(self.world().tick()).saturating_add_signed(ticks)),
            Request::Select(id) => self.selected = id.and_then(|id| Selected::of(id, self.world())),
            Request::See(lens) => self.stage.lens = lens,
            Request::Bin(name) => self.binned = name,
            Request::SaveChart(chart, tick, path) => {
                files::save_chart(*chart, self.world().scenario(), tick, &path)?;
                self.tell(Notice::Done(format!("Saved {}", path.display())));
            }
            Request::Change(label, edits) => self.change(label, edits)?,
            Request::Undo => self.rewrite(Timeline::undo, OtherRuns::undo),
            Request::Redo => self.rewrite(Timeline::redo, OtherRuns::redo),
            Request::Restart(remodel) => self.restart(&remodel)?,
            Request::Open(origin) => self.replace_world(origin)?,
            Request::Begin(scenario, name) => {
                let world = Simulation::new(&scenario, self.world().registry())?;
                self.begin(world, Origin { name, settings: Vec::new() }, true);
                (self.home, self.watched) = Default::default();
            }
            Request::Recover(abandoned) => self.recover(abandoned)?,
            Request::Apply { name, text, base } => self.apply_script(name, text, &base)?,
            Request::NewScript(species, text) => self.new_script(&species, &text)?,
            Request::Drafts(drafts) => self.drafts = drafts,
            Request::PauseAtFault(pauses) => self.pauses_at_fault = pauses,
            Request::Film(shoot) => self.film(shoot),
            #[cfg(target_family = "wasm")]
            Request::Share(name) => crate::viewer::platform::share(&self.blueprint()?, &name)?,
            Request::Close => std::mem::take(&mut self.shelf).clear(),
            Request::Save(path) => self.save_world(path)?,
            Request::SaveScenario(path, Contents::Blueprint) => self.save_blueprint(path)?,
            Request::SaveScenario(path, Contents::Everyone) => self.save_everyone(&path)?,
        }
        Ok(())
    }

    fn tell(&self, notice: Notice) {
        // If the window has gone, so will the session.
        let _ = self.notices.send(notice);
    }

    fn seek(&mut self, tick: u64) {
        let tick = tick.max(self.run.timeline.span()[0]);
        self.failure.take_if(|_| tick != self.run.timeline.world().tick());
        self.run.timeline.approach(tick);
        self.seeking = Some(tick);
        self.take_note();
    }

    fn change(&mut self, label: String, edits: Vec<Edit>) -> Result<(), Error> {
        let serial = self.run.last_serial(u64::MAX);
        self.run.timeline.change(label, edits)?;
        if serial != self.run.last_serial(u64::MAX) {
            self.other_runs.forget_undone();
        }
        (self.failure, self.is_shelf_stale) = (None, true);
        let world = self.run.timeline.world();
        self.run.chronicle.forget_after(world.tick());
        self.selected.iter_mut().for_each(|selected| selected.note(world));
        Ok(())
    }

    /// A change within this run, or else the restart that began or ended it.
    fn rewrite(&mut self, change: fn(&mut Timeline) -> Option<u64>, restart: fn(&mut OtherRuns, &mut Run) -> bool) {
        let newest = self.latest_files();
        if let Some(tick) = change(&mut self.run.timeline) {
            self.failure = None;
            self.run.chronicle.forget_after(tick);
            self.seek(tick);
        } else if restart(&mut self.other_runs, &mut self.run) {
            self.turn_to_another_run();
            if self.latest_files().texts != newest.texts {
                let label = "Took up the newest scripts".to_owned();
                self.take_scripts(label, newest).unwrap_or_else(|error| self.tell(Notice::Refused(error.to_string())));
                self.run.saved = None;
            }
        }
    }

    fn has_work_to_lose(&self) -> bool {
        self.run.is_unsaved() || !self.drafts.is_empty()
    }

    fn latest_files(&self) -> Files {
        let mut files = self.run.timeline.latest_files();
        files.folder = self.folder.clone();
        files
    }

    fn latest_scenario(&self) -> Scenario {
        Scenario { files: self.latest_files(), ..self.run.timeline.latest_scenario() }
    }

    fn blueprint(&self) -> Result<Scenario, Error> {
        self.run.timeline.blueprint(self.latest_files())
    }

    fn replace_world(&mut self, origin: Origin) -> Result<(), Error> {
        let is_another = origin.name != self.origin.name || !files::is_file(&origin.name);
        self.begin(files::open_world(&origin, self.world().registry())?, origin, is_another);
        Ok(())
    }

    fn begin(&mut self, world: Simulation, origin: Origin, is_another: bool) {
        let fresh = Self::new(world, origin, std::mem::take(&mut self.shelf), self.notices.clone());
        let old = std::mem::replace(self, fresh);
        (self.opening, self.pauses_at_fault) = (old.opening + u64::from(is_another), old.pauses_at_fault);
        self.has_warned_of_shelf = old.has_warned_of_shelf;
        if !is_another {
            (self.stage.lens, self.binned, self.drafts) = (old.stage.lens, old.binned, old.drafts);
        }
        self.tell(Notice::Begun);
        self.warn_of_outdated_script();
    }

    fn restart(&mut self, remodel: &Remodel) -> Result<(), Error> {
        let world = Simulation::new(&remodel.apply_to(&self.blueprint()?)?, self.world().registry())?;
        let is_in_a_file = !self.run.is_unsaved() && matches!(remodel, Remodel::Set(settings) if settings.is_empty());
        self.other_runs.follow(std::mem::replace(&mut self.run, Run::new(world, is_in_a_file)));
        self.turn_to_another_run();
        Ok(())
    }

    fn turn_to_another_run(&mut self) {
        self.stage = Stage::through(std::mem::take(&mut self.stage.lens));
        (self.selected, self.seeking, self.failure, self.timed_ticks) = (None, None, None, 0.0);
        self.tell(Notice::Begun);
    }

    pub fn frame(&mut self) -> Frame {
        let (unsaved, world) = (self.run.is_unsaved(), self.run.timeline.world());
        self.selected.iter_mut().for_each(|selected| selected.refresh(world));
        Frame {
            scene: self.stage.scene(world),
            scenario: world.scenario().clone(),
            origin: self.origin.clone(),
            home: self.home.clone(),
            files: self.latest_files(),
            behaviours: world.registry().clone(),
            trails: self.stage.trails(world),
            now: Arc::new(self.run.chronicle.recorder.sample(world.populations())),
            histograms: histograms(world, self.binned.as_deref()),
            chronicle: self.run.chronicle.clone(),
            selected: self.selected.clone(),
            span: self.run.timeline.span(),
            seeking: self.seeking,
            changes: self.run.timeline.changes().to_vec(),
            can_undo: self.run.last_serial(u64::MAX) > 0 || self.other_runs.can_undo(),
            can_redo: self.run.timeline.can_redo() || self.other_runs.can_redo(),
            is_outdated: self.is_outdated,
            unsaved,
            rewind_bytes: self.run.timeline.bytes(),
            problems: self.problems.values().cloned().collect(),
            failure: self.failure.clone(),
            has_stopped: world.has_stopped(),
            phase_times: self.phase_times,
            opening: self.opening,
            answered: 0,
            ticked: Instant::now(),
            period: Duration::ZERO,
        }
    }
}
