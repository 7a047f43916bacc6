//! One open world, and what each request does to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use super::chronicle::Chronicle;
use super::frame::{Frame, histograms};
use super::messages::{Notice, Request};
use super::selected::Selected;
use super::timeline::Timeline;
use super::watched_files::{Role, WatchedFiles};
use crate::picture::Stage;
use crate::scenario::Setting;
use crate::simulation::{Edit, Origin, PHASES};
use crate::viewer::platform::{Instant, files};
use crate::{Error, Simulation};

/// The weight of the newest tick in the mean phase times.
const TIME_SMOOTHING: f64 = 0.03;
const RETRY_AFTER: Duration = Duration::from_secs(2);

pub(super) struct OpenWorld {
    origin: Origin,
    timeline: Timeline,
    chronicle: Chronicle,
    stage: Stage,
    selected: Option<Selected>,
    /// The gene or trait whose histogram the window has asked for.
    binned: Option<String>,
    seeking: Option<u64>,
    /// Why the next tick could not be run.
    failure: Option<String>,
    /// The serial of the last change in the last save, or 0. `None` if settings have come
    /// unsaved through a restart.
    saved: Option<u64>,
    watched: WatchedFiles,
    /// Why each of these files could not be taken up.
    problems: BTreeMap<PathBuf, String>,
    /// The scripts and modules that have changed on disk and have not been taken up, with their names.
    stale_scripts: BTreeMap<PathBuf, String>,
    /// When to try a scenario that failed to reload again, since the mistake may be in a file that it newly names.
    retry: Option<(Instant, PathBuf)>,
    phase_times: [f64; PHASES.len()],
    timed_ticks: f64,
    opening: u64,
    notices: Sender<Notice>,
}

impl OpenWorld {
    pub fn new(world: Simulation, origin: Origin, notices: Sender<Notice>) -> Self {
        Self {
            watched: WatchedFiles::of(&origin.name, world.scenario()),
            origin,
            chronicle: Chronicle::new(&world),
            timeline: Timeline::new(world),
            stage: Stage::default(),
            selected: None,
            binned: None,
            seeking: None,
            failure: None,
            saved: Some(0),
            problems: BTreeMap::new(),
            stale_scripts: BTreeMap::new(),
            retry: None,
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
        self.timeline.world()
    }

    pub fn is_seeking(&self) -> bool {
        self.seeking.is_some()
    }

    /// Says whether the tick could be run.
    pub fn step(&mut self) -> bool {
        let had_stopped = self.world().has_stopped();
        self.failure = self.timeline.step().err().map(|failure| failure.to_string());
        if had_stopped || self.failure.is_some() {
            self.seeking = None;
            self.tell(Notice::Halted);
            return false;
        }
        self.timed_ticks += 1.0;
        let weight = TIME_SMOOTHING.max(1.0 / self.timed_ticks);
        for (mean, time) in self.phase_times.iter_mut().zip(self.timeline.world().phase_times()) {
            *mean += (time.as_secs_f64() - *mean) * weight;
        }
        self.take_note();
        true
    }

    fn take_note(&mut self) {
        let world = self.timeline.world();
        self.chronicle.record(world);
        self.stage.note(world);
        self.selected.iter_mut().for_each(|selected| selected.note(world));
        self.seeking.take_if(|tick| *tick <= world.tick());
    }

    pub fn answer(&mut self, request: Request) {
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
            Request::Undo => self.rewrite(Timeline::undo),
            Request::Redo => self.rewrite(Timeline::redo),
            Request::Restart(settings) => self.restart(&settings)?,
            Request::Open(origin) => self.replace_world(origin)?,
            Request::Save(path) => {
                files::save_world(self.world(), &path)?;
                self.mark_saved(&path);
                self.tell(Notice::Saved(path));
            }
            Request::SaveScenario(path) => {
                let (scenario, left_out) = self.world().to_scenario()?;
                files::save_scenario(&scenario, &path)?;
                self.mark_saved(&path);
                if !left_out.is_empty() {
                    let (path, left_out) = (path.display(), left_out.join(" and "));
                    self.tell(Notice::Refused(format!("Saved {path}, without {left_out}; a save keeps everything")));
                }
            }
        }
        Ok(())
    }

    fn tell(&self, notice: Notice) {
        // If the window has gone, so will the session.
        let _ = self.notices.send(notice);
    }

    fn seek(&mut self, tick: u64) {
        let tick = tick.max(self.timeline.span()[0]);
        self.failure.take_if(|_| tick != self.timeline.world().tick());
        self.timeline.approach(tick);
        self.seeking = Some(tick);
        self.take_note();
    }

    fn change(&mut self, label: String, edits: Vec<Edit>) -> Result<(), Error> {
        self.timeline.change(label, edits)?;
        self.failure = None;
        let world = self.timeline.world();
        self.chronicle.forget_after(world.tick());
        self.selected.iter_mut().for_each(|selected| selected.note(world));
        Ok(())
    }

    fn rewrite(&mut self, how: fn(&mut Timeline) -> Option<u64>) {
        if let Some(tick) = how(&mut self.timeline) {
            self.failure = None;
            self.chronicle.forget_after(tick);
            self.seek(tick);
        }
    }

    /// The serial of the user's last change up to `tick`, or 0.
    fn last_serial(&self, tick: u64) -> u64 {
        self.timeline
            .changes()
            .iter()
            .rev()
            .filter(|change| change.tick <= tick)
            .find_map(|change| change.serial)
            .unwrap_or(0)
    }

    fn is_unsaved(&self) -> bool {
        self.saved != Some(self.last_serial(u64::MAX))
    }

    fn mark_saved(&mut self, path: &Path) {
        self.saved = Some(self.last_serial(self.world().tick()));
        self.watched.accept(path);
        self.tell(Notice::Done(format!("Saved tick {} to {}", self.world().tick(), path.display())));
    }

    fn replace_world(&mut self, origin: Origin) -> Result<(), Error> {
        let world = files::open_world(&origin, self.world().registry())?;
        let is_another = origin.name != self.origin.name;
        let (opening, lens) = (self.opening + u64::from(is_another), std::mem::take(&mut self.stage.lens));
        *self = Self { opening, ..Self::new(world, origin, self.notices.clone()) };
        if !is_another {
            self.stage.lens = lens;
        }
        self.tell(Notice::Begun);
        self.warn_of_outdated_script();
        Ok(())
    }

    fn restart(&mut self, settings: &[Setting]) -> Result<(), Error> {
        let scenario = self.timeline.scenario_to_restart().with_all(settings)?;
        let world = Simulation::new(&scenario, self.world().registry())?;
        let is_tuned = self.timeline.changes().iter().any(|change| change.serial.is_some() && !change.is_drawn());
        let saved = (self.saved.is_some() && settings.is_empty() && !(is_tuned && self.is_unsaved())).then_some(0);
        let fresh = Self::new(world, self.origin.clone(), self.notices.clone());
        let old = std::mem::replace(self, fresh);
        (self.saved, self.opening, self.watched, self.problems) = (saved, old.opening, old.watched, old.problems);
        self.stage.lens = old.stage.lens;
        self.stale_scripts = old.stale_scripts;
        self.tell(Notice::Begun);
        Ok(())
    }

    /// Takes up the files that have changed on disk, and says whether any had.
    pub fn follow_files(&mut self) -> bool {
        let mut changed = self.watched.changed();
        changed.extend(
            self.retry
                .take_if(|(due, _)| *due <= Instant::now() && changed.is_empty())
                .map(|(_, path)| (path, Role::Start)),
        );
        for (path, role) in &changed {
            self.problems.remove(path);
            if let Role::Script(name) = role {
                self.stale_scripts.insert(path.clone(), name.clone());
            }
        }
        if changed.iter().any(|(_, role)| *role != Role::Start) {
            self.reload_stale_scripts();
        }
        for (path, _) in changed.iter().filter(|(_, role)| *role == Role::Start) {
            if let Err(error) = self.reload_scenario(path) {
                self.problems.insert(path.clone(), error.to_string());
            }
        }
        !changed.is_empty()
    }

    /// A script and its module may work only together, but a broken one must not hold up the others.
    fn reload_stale_scripts(&mut self) {
        let stale = Vec::from_iter(self.stale_scripts.clone());
        if stale.len() > 1 && self.reload_scripts(&stale).is_ok() {
            return;
        }
        for script in stale.chunks(1) {
            if let Err(error) = self.reload_scripts(script) {
                self.problems.insert(script[0].0.clone(), error.to_string());
            }
        }
        if !self.stale_scripts.is_empty() {
            self.forget_unused_modules();
        }
    }

    /// A module that was deleted along with its last `require` is no problem.
    fn forget_unused_modules(&mut self) {
        let scenario = self.timeline.latest_scenario();
        let bundles = scenario.script_names().filter_map(|script| scenario.files.bundle(script));
        let used: Vec<_> = bundles.flat_map(|bundle| bundle.files).map(|file| file.name).collect();
        for (path, _) in self.stale_scripts.extract_if(.., |_, name| !used.contains(name)) {
            self.problems.remove(&path);
        }
    }

    fn reload_scripts(&mut self, scripts: &[(PathBuf, String)]) -> Result<(), Error> {
        let mut scenario = self.timeline.latest_scenario();
        for (path, name) in scripts {
            for module in files::reread_script(&mut scenario, name, path)? {
                if let Some(path) = scenario.files.path(&module) {
                    self.watched.add_module(module, path);
                }
            }
        }
        let names: Vec<_> = scripts.iter().map(|(_, name)| name.as_str()).collect();
        let label = format!("Reloaded {}", names.join(" and "));
        self.change(label.clone(), vec![Edit::reload(scenario.files.texts)])?;
        for (path, _) in scripts {
            self.stale_scripts.remove(path);
            self.problems.remove(path);
        }
        self.tell(Notice::Done(label));
        Ok(())
    }

    fn reload_scenario(&mut self, changed: &Path) -> Result<(), Error> {
        let started = Instant::now();
        let outcome = self.reopen();
        self.retry = outcome.is_err().then(|| (started + RETRY_AFTER + 20 * started.elapsed(), changed.to_owned()));
        outcome
    }

    fn reopen(&mut self) -> Result<(), Error> {
        if self.is_unsaved() {
            files::check_world(&self.origin, self.world().registry())?;
            self.tell(Notice::Outdated);
        } else {
            self.replace_world(self.origin.clone())?;
            self.tell(Notice::Done(format!("Reloaded {}", self.origin.name.display())));
        }
        Ok(())
    }

    pub fn frame(&mut self) -> Frame {
        let (unsaved, world) = (self.is_unsaved(), self.timeline.world());
        self.selected.iter_mut().for_each(|selected| selected.refresh(world));
        Frame {
            scene: self.stage.scene(world),
            scenario: world.scenario().clone(),
            origin: self.origin.clone(),
            trails: self.stage.trails(world),
            now: Arc::new(self.chronicle.recorder.sample(world.populations())),
            histograms: histograms(world, self.binned.as_deref()),
            chronicle: self.chronicle.clone(),
            selected: self.selected.clone(),
            span: self.timeline.span(),
            seeking: self.seeking,
            changes: self.timeline.changes().to_vec(),
            can_redo: self.timeline.can_redo(),
            unsaved,
            rewind_bytes: self.timeline.bytes(),
            problems: self.problems.values().cloned().collect(),
            faults: world.faults().to_vec(),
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
