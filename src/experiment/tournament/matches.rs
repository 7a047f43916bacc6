//! A tournament's matches, and the scenario of each.

use super::Entrants;
use super::arena::Arena;
use crate::experiment::RunOutcome;
use crate::{Error, Scenario};

/// The default number of matches is the fewest whole rounds that give this many.
const ENOUGH_MATCHES: usize = 24;

/// Every entrant plays in every match.
pub(crate) struct Tournament {
    pub entrants: Entrants,
    arena: Arena,
    first_seed: u64,
}

/// A finished match. Matches are numbered from 0 here, and from 1 wherever users see them.
pub(crate) struct Played {
    pub index: usize,
    pub outcome: RunOutcome,
}

impl Tournament {
    pub fn new(entrants: Entrants, first_seed: u64) -> Result<Self, Error> {
        match (entrants.playing.len(), entrants.broken.len()) {
            (0, 0) => Err(Error::refused("there are no entrants: no .luau file is in that folder itself")),
            (0, _) => Err(Error::refused("no entrant can play")),
            (count, _) => Ok(Self { entrants, arena: Arena::for_entrants(count), first_seed }),
        }
    }

    /// The matches that it takes for everyone to start once in every plot.
    pub fn round(&self) -> usize {
        self.arena.plots()
    }

    pub fn usual_matches(&self) -> usize {
        ENOUGH_MATCHES.next_multiple_of(self.round())
    }

    pub fn seed(&self, index: usize) -> u64 {
        self.first_seed.wrapping_add(index as u64)
    }

    pub fn scenario(&self, index: usize) -> Result<Scenario, Error> {
        let places = self.arena.places(self.first_seed, index);
        self.arena.scenario(&format!("Match {}", index + 1), self.seed(index), &self.entrants.playing, &places)
    }
}
