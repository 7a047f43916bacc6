//! What the charts and the feed show: samples of the counts, and notable events.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::console::Console;
use super::rate_limiter::RateLimiter;
use crate::experiment::{MeasureNames, Recorder, Retention};
use crate::sort::CollectTree;
use crate::tooling::{Lines, Sample, TimedEvent};
use crate::words::{clipped, number};
use crate::{Cause, Event, Simulation};

const MAX_SAMPLES: usize = 1024;
/// Ticks between samples, until a long run thins them.
const MIN_STRIDE: u64 = 4;
const MAX_NOTES: usize = 200;
/// Changes in smaller populations are too noisy to report.
const MIN_REPORTED: u64 = 10;

pub(crate) struct Note {
    pub tick: u64,
    pub text: String,
    pub is_fault: bool,
}

#[derive(Clone)]
pub(crate) struct RunLog {
    pub recorder: Recorder,
    /// The samples that came with a save, from before its tick.
    earlier: Arc<[Arc<Sample>]>,
    pub notes: Vec<Arc<Note>>,
    /// As at the furthest tick reached, so that the tree of life stays whole in a rewind.
    pub lines: Arc<Lines>,
    /// The number of species when `lines` was taken. A release renumbers them.
    pub lines_species: usize,
    pub console: Console,
    /// Each species' population when last reported.
    reported: BTreeMap<String, u64>,
    faults: Vec<String>,
    rate_limiter: RateLimiter,
}

impl RunLog {
    /// `shortfall` says who found no room at the start.
    pub(super) fn new(world: &Simulation, shortfall: Option<String>) -> Self {
        let recorder = Recorder::new(world, MIN_STRIDE, Retention::Thinned(MAX_SAMPLES));
        let mut log = Self {
            recorder,
            earlier: world.saved_history().into(),
            notes: Vec::new(),
            lines: Arc::clone(world.lines()),
            lines_species: world.censuses().count(),
            console: Console::new(world),
            reported: populations(world),
            faults: Vec::new(),
            rate_limiter: RateLimiter::default(),
        };
        let chart_warnings = MeasureNames::chart_warnings(world.scenario(), world.behaviours());
        let warnings = world.scenario().warnings.iter().cloned().chain(chart_warnings).chain(shortfall);
        warnings.for_each(|warning| log.note(warning, true));
        world.printed_at_load().for_each(|line| log.note(line, false));
        log.report_scripts(world);
        log
    }

    /// Oldest first, and never empty.
    pub fn samples(&self) -> Vec<Arc<Sample>> {
        [&self.earlier, self.recorder.samples()].concat()
    }

    pub fn first_tick(&self) -> u64 {
        self.earlier.first().unwrap_or(&self.recorder.samples()[0]).tick
    }

    /// Call after every tick and every jump.
    pub(super) fn record(&mut self, world: &Simulation) {
        if world.tick() > self.recorder.last_tick() {
            self.recorder.record(world);
            self.console.record(world);
            self.report_populations(world);
            self.report_events(world);
            self.report_scripts(world);
        } else if world.tick() < self.recorder.last_tick() {
            self.reported = populations(world);
        }
        let species = world.censuses().count();
        let has_changed = world.lines().shares.last() != self.lines.shares.last() || species != self.lines_species;
        if world.tick() >= self.recorder.last_tick() && has_changed {
            (self.lines, self.lines_species) = (Arc::clone(world.lines()), species);
        }
        if self.faults != world.faults() {
            self.faults = world.faults().to_vec();
        }
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.recorder.forget_after(tick);
        if self.lines.shares.last().is_some_and(|last| last.0 > tick) {
            self.lines = Arc::default();
        }
        self.notes.retain(|note| note.tick <= tick);
        self.console.forget_after(tick);
        self.rate_limiter = RateLimiter::default();
    }

    fn report_populations(&mut self, world: &Simulation) {
        for (name, census) in world.censuses() {
            let (before, now) = (self.reported.get(name).copied().unwrap_or(0), census.population());
            let text = match (before, now) {
                (1.., 0) => format!("{name} died out"),
                (0, 1..) => format!("{name} arrived"),
                _ if now >= MIN_REPORTED.max(2 * before) => format!("{name} rose from {before} to {now}"),
                _ if before >= MIN_REPORTED.max(2 * now) => format!("{name} fell from {before} to {now}"),
                _ => continue,
            };
            self.reported.insert(name.to_owned(), now);
            self.note(text, false);
        }
    }

    fn report_events(&mut self, world: &Simulation) {
        for timed in world.scenario().timed_events_at(world.tick()) {
            let text = match timed {
                TimedEvent::Introduce { species, count, .. } => {
                    format!("{count} × {} introduced", world.scenario().species[usize::from(species)].name)
                }
                TimedEvent::AddWall(_) => "A wall went up".to_owned(),
                TimedEvent::RemoveWall(_) => "A wall came down".to_owned(),
                TimedEvent::Drought { ticks, .. } => format!("A drought of {ticks} ticks began"),
                TimedEvent::Ground(patch) => {
                    format!("Ground turned to {}", world.scenario().ground_types[usize::from(patch.kind)].name)
                }
            };
            self.note(text, false);
        }
        for event in world.events() {
            if let Event::Warning { text, .. } = event {
                self.note(format!("But {text}"), true);
            }
        }
        for fault in world.faults() {
            if !self.faults.contains(fault) {
                self.note(fault.clone(), true);
            }
        }
    }

    /// Logs, named deaths, and what the world's script prints.
    fn report_scripts(&mut self, world: &Simulation) {
        let tick = world.tick();
        for event in world.events() {
            let text = match event {
                Event::Logged { id, species, name, other, other_species, amount, .. }
                    if self.rate_limiter.allows(&format!("{species} {name}"), tick) =>
                {
                    let other = other
                        .zip(other_species.as_ref())
                        .map(|(id, species)| format!(", with {species} {id}"))
                        .unwrap_or_default();
                    format!("{species} {id}: {name}{other}{}", in_brackets(*amount))
                }
                Event::WorldLogged { name, id, species, amount, .. } if self.rate_limiter.allows(name, tick) => {
                    let who = id.zip(species.as_ref()).map(|(id, species)| format!("{species} {id}: "));
                    format!("{}{name}{}", who.unwrap_or_default(), in_brackets(*amount))
                }
                Event::Died { id, species, cause: Cause::Named, cause_name: cause, .. }
                    if self.rate_limiter.allows(&format!("{species} deaths, {cause}"), tick) =>
                {
                    format!("{species} {id} died: {cause}")
                }
                Event::WorldPrinted { line } if self.rate_limiter.allows(&print_topic(line), tick) => {
                    clipped(line, 200).into_owned()
                }
                _ => continue,
            };
            self.note(text, false);
        }
        self.rate_limiter.summaries(tick, world.has_stopped()).into_iter().for_each(|text| self.note(text, false));
        if world.has_stopped() {
            self.note("The world's script ended the run".to_owned(), false);
        }
    }

    fn note(&mut self, text: String, is_fault: bool) {
        if self.notes.len() == MAX_NOTES {
            self.notes.remove(0);
        }
        self.notes.push(Arc::new(Note { tick: self.recorder.last_tick(), text, is_fault }));
    }
}

fn in_brackets(amount: Option<f64>) -> String {
    amount.map(|amount| format!(" ({})", number(amount))).unwrap_or_default()
}

/// Lines that differ only in their numbers are one topic.
fn print_topic(line: &str) -> String {
    let words = line
        .split_whitespace()
        .map(|word| if word.contains(|letter: char| letter.is_ascii_digit()) { "…" } else { word });
    format!("\"{}\"", clipped(&words.collect::<Vec<_>>().join(" "), 60))
}

fn populations(world: &Simulation) -> BTreeMap<String, u64> {
    world.censuses().map(|(name, census)| (name.to_owned(), census.population())).collect_tree()
}
