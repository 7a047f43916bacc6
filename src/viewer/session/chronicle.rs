//! What the charts and the feed show: samples of the counts, and notable events.

use std::sync::Arc;

use crate::scenario::TimedEvent;
use crate::simulation::{Event, Recorder, Retention, Simulation};

const MOST_SAMPLES: usize = 1024;
/// Ticks between samples, until a long run thins them.
const LEAST_STRIDE: u64 = 4;
const MOST_NOTES: usize = 200;
/// Smaller populations swing too freely for a swing to be news.
const LEAST_FOR_NEWS: u64 = 10;

pub(crate) struct Note {
    pub tick: u64,
    pub text: String,
    pub is_fault: bool,
}

#[derive(Clone)]
pub(crate) struct Chronicle {
    pub recorder: Recorder,
    pub notes: Vec<Arc<Note>>,
    /// Each species' population when it was last in the news.
    reported: Vec<u64>,
    faults: Vec<String>,
}

impl Chronicle {
    pub(super) fn new(world: &Simulation) -> Self {
        let recorder = Recorder::new(world.populations(), LEAST_STRIDE, Retention::Thinned(MOST_SAMPLES));
        let mut chronicle = Self { recorder, notes: Vec::new(), reported: populations(world), faults: Vec::new() };
        world.scenario().warnings.iter().for_each(|warning| chronicle.note(warning.clone(), true));
        world.printed_at_load().for_each(|line| chronicle.note(line, false));
        chronicle
    }

    /// Call after every tick and every jump.
    pub(super) fn record(&mut self, world: &Simulation) {
        if world.tick() > self.recorder.last_tick() {
            self.recorder.record(world.populations());
            self.report_populations(world);
            self.report_events(world);
        } else if world.tick() < self.recorder.last_tick() {
            self.reported = populations(world);
        }
        if self.faults != world.faults() {
            self.faults = world.faults().to_vec();
        }
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.recorder.forget_after(tick);
        self.notes.retain(|note| note.tick <= tick);
    }

    fn report_populations(&mut self, world: &Simulation) {
        for (species, (name, census)) in world.censuses().enumerate() {
            let (before, now) = (self.reported[species], census.population());
            let text = match (before, now) {
                (1.., 0) => format!("{name} died out"),
                (0, 1..) => format!("{name} arrived"),
                _ if now >= LEAST_FOR_NEWS.max(2 * before) => format!("{name} rose from {before} to {now}"),
                _ if before >= LEAST_FOR_NEWS.max(2 * now) => format!("{name} fell from {before} to {now}"),
                _ => continue,
            };
            self.reported[species] = now;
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

    fn note(&mut self, text: String, is_fault: bool) {
        if self.notes.len() == MOST_NOTES {
            self.notes.remove(0);
        }
        self.notes.push(Arc::new(Note { tick: self.recorder.last_tick(), text, is_fault }));
    }
}

fn populations(world: &Simulation) -> Vec<u64> {
    world.censuses().map(|(_, census)| census.population()).collect()
}
