//! Sense, think and route, for every animal at once. Each reads the snapshot and changes only itself.

use super::births::Birth;
use super::components::{Decision, Mind};
use super::contests::Claim;
use super::parallel::{self, CHUNK};
use super::turn::Thinker;
use super::{Event, Simulation, guard};
use crate::behaviour::Snapshot;
use crate::navigation::Nudge;
use crate::organism::{Animal, Id, Layer, Life};
use crate::random::{Purpose, StreamKey};

/// Ranks are drawn afresh this often, so that no animal always gives way.
const RANK_TICKS: u64 = 1024;

/// What animals want done to each other.
#[derive(Default)]
pub(super) struct Wishes {
    pub blows: Vec<Claim>,
    pub bites: Vec<Claim>,
    pub births: Vec<Birth>,
    pub nudges: Vec<(u32, Nudge)>,
    pub reports: Vec<(Id, Event)>,
}

impl Wishes {
    fn merge(mut self, mut other: Self) -> Self {
        self.blows.append(&mut other.blows);
        self.bites.append(&mut other.bites);
        self.births.append(&mut other.births);
        self.nudges.append(&mut other.nudges);
        self.reports.append(&mut other.reports);
        self
    }
}

impl Simulation {
    pub(super) fn with_snapshot<Answer>(&self, look: impl FnOnce(&Snapshot) -> Answer) -> Answer {
        let bodies = Layer::ALL.map(|layer| self.store.bodies(layer));
        look(&Snapshot {
            tick: self.tick,
            thoughts: self.key(Purpose::Thought),
            rules: self.scenario.rules(),
            species: &self.scenario.species,
            niches: &self.niches,
            terrain: &self.terrain,
            trails: &self.trails,
            bodies: [&bodies[0], &bodies[1], &bodies[2]],
            grids: &self.store.grids,
            has_fixed_animals: self.store.has_fixed_animals,
        })
    }

    pub(super) fn ranks(&self) -> StreamKey {
        StreamKey::new(self.scenario.seed(), self.tick / RANK_TICKS, Purpose::Rank)
    }

    pub(super) fn think(&mut self) -> Wishes {
        guard::install();
        let mut wishes = self.with_snapshot(|snapshot| self.think_in_parallel(snapshot));
        {
            let mut minds = self.store.animals_mut::<Mind>();
            wishes.nudges.drain(..).for_each(|(slot, nudge)| minds[slot as usize].journey.nudge(nudge));
        }
        wishes.reports.sort_by_key(|&(id, _)| id);
        wishes.reports.drain(..).for_each(|(_, event)| self.record(event));
        wishes
    }

    fn think_in_parallel(&self, snapshot: &Snapshot) -> Wishes {
        let (bodies, lives) = (snapshot.bodies[Layer::Animals as usize], &*self.store.column::<Life>(Layer::Animals));
        let (mut animals, mut minds, mut decisions) = (
            self.store.animals_mut::<Animal>(),
            self.store.animals_mut::<Mind>(),
            self.store.animals_mut::<Decision>(),
        );
        let pieces = parallel::starts()
            .zip(animals.chunks_mut(CHUNK))
            .zip(minds.chunks_mut(CHUNK))
            .zip(decisions.chunks_mut(CHUNK));
        let (behaviours, ranks) = (&*self.behaviours, self.ranks());
        let wishes = parallel::each(pieces, |(((start, animals), minds), decisions), wishes| {
            for (((slot, animal), mind), decision) in (start..).zip(animals).zip(minds).zip(decisions) {
                let mut thinker = Thinker { slot, body: &bodies[slot], life: &lives[slot], animal, mind };
                if let Some(behaviour) = &behaviours[usize::from(thinker.body.species)] {
                    *decision = thinker.take_turn(behaviour.as_ref(), snapshot, ranks, wishes);
                }
            }
        });
        wishes.into_iter().fold(Wishes::default(), Wishes::merge)
    }
}
