//! What the charts and the feed show: samples of the counts, and notable events.

use std::sync::Arc;

use crate::organism::Traits;
use crate::scenario::TimedEvent;
use crate::simulation::{Census, Event, Simulation};

/// Past this, every other sample is dropped, so a run of any length takes the same memory.
const MOST_SAMPLES: usize = 1024;
const MOST_NOTES: usize = 200;
/// Smaller populations swing too freely for a swing to be news.
const LEAST_FOR_NEWS: u64 = 10;

/// Both lists are by species.
pub(in crate::viewer) struct Sample {
    pub tick: u64,
    pub censuses: Vec<Census>,
    pub traits: Vec<Option<Traits>>,
}

pub(in crate::viewer) struct Note {
    pub tick: u64,
    pub text: String,
    pub is_fault: bool,
}

#[derive(Clone)]
pub(in crate::viewer) struct Chronicle {
    pub samples: Vec<Arc<Sample>>,
    pub notes: Vec<Arc<Note>>,
    stride: u64,
    /// Ticks up to this one are on record, and replaying them adds nothing.
    recorded: u64,
    /// Each species' population when it was last in the news.
    reported: Vec<u64>,
    faults: Vec<String>,
}

impl Sample {
    pub fn of(world: &Simulation) -> Self {
        Self {
            tick: world.tick(),
            censuses: world.censuses().map(|(_, census)| census.clone()).collect(),
            traits: world.mean_traits(),
        }
    }
}

impl Chronicle {
    pub(super) fn new(world: &Simulation) -> Self {
        let samples = vec![Arc::new(Sample::of(world))];
        Self {
            samples,
            notes: Vec::new(),
            stride: 4,
            recorded: world.tick(),
            reported: populations(world),
            faults: Vec::new(),
        }
    }

    /// Call after every tick and every jump.
    pub(super) fn record(&mut self, world: &Simulation) {
        if world.tick() > self.recorded {
            self.recorded = world.tick();
            self.sample(world);
            self.report_populations(world);
            self.report_events(world);
        } else if world.tick() < self.recorded {
            self.reported = populations(world);
        }
        if self.faults != world.faults() {
            self.faults = world.faults().to_vec();
        }
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.samples.retain(|sample| sample.tick <= tick);
        self.notes.retain(|note| note.tick <= tick);
        self.recorded = self.recorded.min(tick);
        while self.stride > 4 && (tick - self.samples[0].tick) / self.stride < MOST_SAMPLES as u64 / 4 {
            self.stride /= 2;
        }
    }

    fn sample(&mut self, world: &Simulation) {
        if world.tick().is_multiple_of(self.stride) {
            self.samples.push(Arc::new(Sample::of(world)));
        }
        if self.samples.len() > MOST_SAMPLES {
            self.stride *= 2;
            let first = self.samples[0].tick;
            self.samples.retain(|sample| sample.tick == first || sample.tick.is_multiple_of(self.stride));
        }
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
        for event in world.events() {
            let Event::Timed(timed) = *event else { continue };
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
        self.notes.push(Arc::new(Note { tick: self.recorded, text, is_fault }));
    }
}

fn populations(world: &Simulation) -> Vec<u64> {
    world.censuses().map(|(_, census)| census.population()).collect()
}
