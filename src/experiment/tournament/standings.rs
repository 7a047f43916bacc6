//! The leaderboard: herbivores against herbivores, and carnivores against carnivores.

use std::collections::BTreeMap;

use super::entrants::Entrant;
use super::{MatchResult, Tournament};
use crate::Kind;
use crate::experiment::Stats;
use crate::experiment::outcome::Tally;
use crate::sort::sort_by;
use crate::tooling::DIETS;

/// The family-wise error rate of a division's intervals.
const ALPHA: f64 = 0.05;

pub(crate) struct Division<'a> {
    pub diet: Kind,
    /// By rank, and within a rank by score.
    pub standings: Vec<Standing<'a>>,
}

pub(crate) struct Standing<'a> {
    pub name: &'a str,
    /// One more than the number of entrants whose intervals lie wholly above this one's.
    pub rank: usize,
    /// Its mean population, averaged over its matches.
    pub score: f64,
    pub low: f64,
    pub high: f64,
    pub matches: usize,
    /// The matches that it ended alive.
    pub survived: usize,
    pub faults: u64,
    pub best_match: usize,
}

impl Tournament {
    /// The divisions that have entrants. It takes two matches to give an interval.
    pub fn divisions(&self, played: &[MatchResult]) -> Vec<Division<'_>> {
        let divisions = DIETS.map(|diet| {
            let rivals: Vec<&Entrant> = self.entrants.playing.iter().filter(|entrant| entrant.diet == diet).collect();
            // Bonferroni correction.
            let confidence = 1.0 - ALPHA / rivals.len() as f64;
            let standings = rivals.iter().filter_map(|entrant| self.standing(&entrant.name, played, confidence));
            Division { diet, standings: ranked(standings.collect()) }
        });
        divisions.into_iter().filter(|division| !division.standings.is_empty()).collect()
    }

    fn standing<'a>(&self, name: &'a str, played: &[MatchResult], confidence: f64) -> Option<Standing<'a>> {
        let tallies: Vec<(usize, &Tally)> =
            played.iter().filter_map(|played| Some((played.index, played.outcome.species.get(name)?))).collect();
        let scores: Stats = tallies.iter().map(|(_, tally)| tally.mean).collect();
        let mut fixtures: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        tallies.iter().for_each(|(index, tally)| fixtures.entry(self.fixture(*index)).or_default().push(tally.mean));
        let margin = margin(&Vec::from_iter(fixtures.into_values()), confidence)?;
        Some(Standing {
            name,
            rank: 1,
            score: scores.mean,
            low: (scores.mean - margin).max(0.0),
            high: scores.mean + margin,
            matches: tallies.len(),
            survived: tallies.iter().filter(|(_, tally)| tally.end.population > 0).count(),
            faults: tallies.iter().map(|(_, tally)| tally.faults).sum(),
            best_match: tallies.iter().find(|(_, tally)| tally.mean == scores.max)?.0,
        })
    }
}

/// The confidence interval's half-width, from the variance pooled within fixtures. With no repeated fixture, it uses
/// the total variance.
fn margin(fixtures: &[Vec<f64>], confidence: f64) -> Option<f64> {
    let matches: usize = fixtures.iter().map(Vec::len).sum();
    if matches == fixtures.len() {
        return Stats::from_iter(fixtures.concat()).margin(confidence);
    }
    let mut residuals = Stats::default();
    for scores in fixtures {
        let usual = Stats::from_iter(scores.iter().copied()).mean;
        scores.iter().for_each(|score| residuals.add(score - usual));
    }
    // Each fixture's mean uses up a degree of freedom.
    residuals.count -= fixtures.len() - 1;
    Some(residuals.margin(confidence)? * (residuals.count as f64 / matches as f64).sqrt())
}

fn ranked(mut standings: Vec<Standing>) -> Vec<Standing> {
    let lows: Vec<f64> = standings.iter().map(|standing| standing.low).collect();
    for standing in &mut standings {
        standing.rank += lows.iter().filter(|&&low| low > standing.high).count();
    }
    sort_by(&mut standings, |a, b| a.rank.cmp(&b.rank).then(b.score.total_cmp(&a.score)));
    standings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_between_fixtures_is_not_taken_for_luck() {
        // A pooled deviation of 2, with 4 degrees of freedom and 6 matches: 2.776 * 2 / sqrt(6).
        let pooled = margin(&[vec![2.0, 4.0, 6.0], vec![102.0, 104.0, 106.0]], 0.95).unwrap();
        assert!((pooled - 2.267).abs() < 1e-3, "{pooled}");
        assert_eq!(margin(&[vec![2.0], vec![6.0]], 0.95), margin(&[vec![2.0, 6.0]], 0.95));
        assert_eq!(margin(&[vec![2.0]], 0.95), None);
    }
}
