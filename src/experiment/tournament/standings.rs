//! The leaderboard: herbivores against herbivores, and carnivores against carnivores.

use super::entrants::Entrant;
use super::points::DIETS;
use super::{Played, Tournament};
use crate::Kind;
use crate::experiment::Spread;
use crate::experiment::outcome::Tally;

/// The chance that some interval of a division misses its entrant's true score.
const DOUBT: f64 = 0.05;

pub(crate) struct Division<'a> {
    pub diet: Kind,
    /// By rank, and within a rank by score.
    pub standings: Vec<Standing<'a>>,
}

pub(crate) struct Standing<'a> {
    pub name: &'a str,
    /// One more than the number of entrants whose intervals lie wholly above this one's.
    pub rank: usize,
    /// Its mean population, averaged over the matches.
    pub score: f64,
    pub low: f64,
    pub high: f64,
    /// The matches that it ended alive.
    pub survived: usize,
    pub faults: u64,
    pub best_match: usize,
}

impl Tournament {
    /// The divisions that have entrants. It takes two matches to give an interval.
    pub fn divisions(&self, played: &[Played]) -> Vec<Division<'_>> {
        let divisions = DIETS.map(|diet| {
            let rivals: Vec<&Entrant> =
                self.entrants.playing.iter().filter(|entrant| entrant.build.diet == diet).collect();
            // Sharing the doubt out keeps a large class of equals from yielding a winner by luck.
            let confidence = 1.0 - DOUBT / rivals.len() as f64;
            let standings = rivals.iter().filter_map(|entrant| standing(&entrant.name, played, confidence));
            Division { diet, standings: ranked(standings.collect()) }
        });
        divisions.into_iter().filter(|division| !division.standings.is_empty()).collect()
    }
}

fn standing<'a>(name: &'a str, played: &[Played], confidence: f64) -> Option<Standing<'a>> {
    let tallies: Vec<(usize, &Tally)> =
        played.iter().map(|played| (played.index, &played.outcome.species[name])).collect();
    let scores: Spread = tallies.iter().map(|(_, tally)| tally.mean).collect();
    let margin = scores.margin(confidence)?;
    Some(Standing {
        name,
        rank: 1,
        score: scores.mean,
        low: (scores.mean - margin).max(0.0),
        high: scores.mean + margin,
        survived: tallies.iter().filter(|(_, tally)| tally.end.population > 0).count(),
        faults: tallies.iter().map(|(_, tally)| tally.faults).sum(),
        best_match: tallies.iter().find(|(_, tally)| tally.mean == scores.most)?.0,
    })
}

fn ranked(mut standings: Vec<Standing>) -> Vec<Standing> {
    let lows: Vec<f64> = standings.iter().map(|standing| standing.low).collect();
    for standing in &mut standings {
        standing.rank += lows.iter().filter(|&&low| low > standing.high).count();
    }
    standings.sort_by(|a, b| a.rank.cmp(&b.rank).then(b.score.total_cmp(&a.score)));
    standings
}
