use super::Entrants;
use super::arena::Arena;
use super::conditions::{CONDITIONS, Condition};
use super::entrants::Entrant;
use crate::experiment::RunOutcome;
use crate::{Error, Scenario};

/// How long a match lasts, unless the user says otherwise.
pub(crate) const MATCH_TICKS: u64 = 4000;
/// The default number of seeds is the fewest whole rounds that give this many.
const ENOUGH_SEEDS: usize = 24;

/// Matches cycle through the line-ups, and each line-up through the conditions.
pub(crate) struct Tournament {
    pub entrants: Entrants,
    /// Those who play together, as positions in `entrants.playing`.
    line_ups: Vec<Vec<usize>>,
    pub(super) conditions: &'static [Condition],
    arena: Arena,
    first_seed: u64,
}

/// Matches are numbered from 0 here and from 1 for users.
pub(crate) struct MatchResult {
    pub index: usize,
    pub outcome: RunOutcome,
}

impl Tournament {
    /// Every entrant plays in every match.
    pub fn new(entrants: Entrants, first_seed: u64) -> Result<Self, Error> {
        match (entrants.playing.len(), entrants.broken.len()) {
            (0, 0) => Err(Error::refused("there are no entrants: no script or creature file is in that folder itself")),
            (0, _) => Err(Error::refused("no entrant can play")),
            (count, _) => {
                let (line_ups, arena) = (vec![(0..count).collect()], Arena::for_entrants(count));
                Ok(Self { entrants, line_ups, conditions: &CONDITIONS, arena, first_seed })
            }
        }
    }

    /// A round robin: each two entrants of one diet have the arena to themselves.
    pub fn in_pairs(self) -> Result<Self, Error> {
        let playing = &self.entrants.playing;
        let pairs = (0..playing.len()).flat_map(|one| (one + 1..playing.len()).map(move |other| vec![one, other]));
        let line_ups: Vec<_> = pairs.filter(|pair| playing[pair[0]].diet == playing[pair[1]].diet).collect();
        if let Some(alone) = (0..playing.len()).find(|one| !line_ups.iter().any(|pair| pair.contains(one))) {
            let (name, diet) = (&playing[alone].name, playing[alone].diet.name());
            return Err(Error::refused(format!("{name} is the only {diet}, so it has no rival for --pairs")));
        }
        Ok(Self { line_ups, arena: Arena::for_entrants(2), ..self })
    }

    pub fn only_in(self, condition: &'static Condition) -> Self {
        Self { conditions: std::slice::from_ref(condition), ..self }
    }

    /// The seeds that it takes for everyone to start once in every plot.
    pub fn round(&self) -> usize {
        self.arena.plots()
    }

    pub fn usual_seeds(&self) -> usize {
        ENOUGH_SEEDS.next_multiple_of(self.round())
    }

    /// How many matches it takes for every line-up to play on so many `seeds`.
    pub fn matches(&self, seeds: usize) -> usize {
        seeds * self.line_ups.len()
    }

    pub fn seed(&self, index: usize) -> u64 {
        self.first_seed.wrapping_add(index as u64)
    }

    /// How many matches this one's line-up has had before it.
    fn turn(&self, index: usize) -> usize {
        index / self.line_ups.len()
    }

    pub(super) fn line_up(&self, index: usize) -> impl Iterator<Item = &Entrant> {
        self.line_ups[index % self.line_ups.len()].iter().map(|&entrant| &self.entrants.playing[entrant])
    }

    pub fn condition(&self, index: usize) -> &'static Condition {
        &self.conditions[self.turn(index) % self.conditions.len()]
    }

    /// A number that matches share if they have the same line-up and condition.
    pub(super) fn fixture(&self, index: usize) -> usize {
        index % self.matches(self.conditions.len())
    }

    pub fn scenario(&self, index: usize) -> Result<Scenario, Error> {
        let (condition, line_up) = (self.condition(index), Vec::from_iter(self.line_up(index)));
        let name = format!("Match {}, {}", index + 1, condition.name);
        let places = self.arena.places(self.first_seed, self.turn(index));
        self.arena.scenario(&name, self.seed(index), condition, &line_up, &places)
    }
}
