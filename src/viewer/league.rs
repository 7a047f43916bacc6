//! A tournament that is played in the background, a match at a time.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::platform::in_slices;
use crate::experiment::tournament::{Entrants, MATCH_TICKS, MatchResult, Tournament};
use crate::experiment::{Recorder, Retention, RunOutcome};
use crate::{Behaviours, Creature, Error, Simulation};

/// Play stops when this is dropped.
pub(super) struct League {
    /// In the order of the tournament's entrants.
    pub creatures: Vec<Creature>,
    shared: Arc<Shared>,
}

struct Shared {
    tournament: Tournament,
    matches: usize,
    ticks: u64,
    ticks_played: AtomicU64,
    is_stopped: AtomicBool,
    results: Mutex<Results>,
}

#[derive(Default)]
pub(super) struct Results {
    pub played: Vec<MatchResult>,
    /// `None` while it is being played.
    pub end: Option<Result<(), Error>>,
}

impl League {
    /// Plays the same matches as the command line would.
    pub fn start(creatures: Vec<Creature>, behaviours: Behaviours) -> Result<Self, Error> {
        Self::start_with(creatures, behaviours, MATCH_TICKS)
    }

    fn start_with(mut creatures: Vec<Creature>, behaviours: Behaviours, ticks: u64) -> Result<Self, Error> {
        creatures.retain(|creature| creature.price().is_some());
        let tournament = Tournament::new(Entrants::of_creatures(&creatures), 1)?;
        let (matches, (ticks_played, is_stopped, results)) = (tournament.usual_seeds(), Default::default());
        let shared = Arc::new(Shared { tournament, matches, ticks, ticks_played, is_stopped, results });
        let (playing, ending, mut current) = (Arc::clone(&shared), Arc::clone(&shared), None);
        in_slices(move || playing.play_a_tick(&mut current, &behaviours), move |end| ending.results().end = Some(end));
        Ok(Self { creatures, shared })
    }

    pub fn tournament(&self) -> &Tournament {
        &self.shared.tournament
    }

    pub fn matches(&self) -> usize {
        self.shared.matches
    }

    pub fn results(&self) -> MutexGuard<'_, Results> {
        self.shared.results()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.shared.ticks_played.load(SeqCst) as f32 / (self.shared.ticks * self.matches() as u64) as f32
    }

    pub fn is_playing(&self) -> bool {
        self.results().end.is_none()
    }

    /// The matches that have been played still count.
    pub fn stop(&self) {
        self.shared.is_stopped.store(true, SeqCst);
    }
}

impl Drop for League {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Shared {
    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives `Some` when the league is over.
    fn play_a_tick(
        &self,
        current: &mut Option<(Simulation, Recorder)>,
        behaviours: &Behaviours,
    ) -> Result<Option<()>, Error> {
        let index = self.results().played.len();
        if index == self.matches || self.is_stopped.load(SeqCst) {
            return Ok(Some(()));
        }
        let (mut world, mut recorder) = match current.take() {
            Some(current) => current,
            None => {
                let world = Simulation::new(&self.tournament.scenario(index)?, behaviours)?;
                let recorder = Recorder::new(&world, u64::MAX, Retention::All);
                (world, recorder)
            }
        };
        world.try_step()?;
        recorder.record(&world);
        self.ticks_played.fetch_add(1, SeqCst);
        if world.tick() < self.ticks {
            *current = Some((world, recorder));
        } else {
            let outcome = RunOutcome::at_end(&world, recorder, false);
            self.results().played.push(MatchResult { index, outcome });
        }
        Ok(None)
    }
}

#[cfg(all(test, feature = "luau"))]
mod tests {
    use super::*;
    use crate::Scenario;
    use crate::experiment::digest_text;
    use crate::experiment::tournament::ladder;

    #[test]
    fn written_and_evolved_creatures_play_matches_that_can_be_watched_again() {
        let home = Simulation::new(&Scenario::built_in("origins").unwrap(), &Behaviours::new()).unwrap();
        let kept = ["rabbit", "clover", "rabbit"].map(|name| Creature::of_species(&home, name).unwrap());
        let creatures = kept.into_iter().chain([ladder().remove(0).creature]).collect();
        let league = League::start_with(creatures, Behaviours::new(), 20).unwrap();
        while league.is_playing() {
            std::hint::spin_loop();
        }
        let (results, entrants) = (league.results(), &league.tournament().entrants.playing);
        assert_eq!((&results.end, results.played.len(), league.progress()), (&Some(Ok(())), 24, 1.0));
        assert_eq!(Vec::from_iter(entrants.iter().map(|it| it.name.as_str())), ["rabbit", "rabbit 2", "dawdler"]);
        assert!(entrants[0].colour != entrants[1].colour && entrants[0].note.is_some() && entrants[2].note.is_none());

        let mut watched = Simulation::new(&league.tournament().scenario(5).unwrap(), &Behaviours::new()).unwrap();
        (0..20).for_each(|_| watched.step());
        assert_eq!(digest_text(&watched), results.played[5].outcome.digest);
    }
}
