//! A round robin's results: how each entrant did against each rival, in each condition.

use std::collections::BTreeMap;

use super::{MatchResult, Tournament};
use crate::experiment::Stats;

const CONFIDENCE: f64 = 0.95;

/// One entrant's side of its matches against one rival in one condition.
pub(crate) struct Pairing<'a> {
    pub condition: &'static str,
    pub entrant: &'a str,
    pub rival: &'a str,
    pub matches: usize,
    pub score: f64,
    pub rival_score: f64,
    /// The confidence interval of the score difference. It needs two matches.
    pub lead: Option<[f64; 2]>,
}

impl Pairing<'_> {
    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        self.score / (self.score + self.rival_score)
    }

    /// `None` unless the difference is significant.
    pub fn winner(&self) -> Option<&str> {
        let [low, high] = self.lead?;
        (low > 0.0).then_some(self.entrant).or((high < 0.0).then_some(self.rival))
    }
}

impl Tournament {
    /// Both sides of every pairing that was played, by condition and then by name.
    pub fn pairings(&self, played: &[MatchResult]) -> Vec<Pairing<'_>> {
        let mut pairings = Vec::new();
        for condition in self.conditions {
            let mut scores: BTreeMap<[&str; 2], Vec<[f64; 2]>> = BTreeMap::new();
            for played in played.iter().filter(|played| self.condition(played.index).name == condition.name) {
                let names: Vec<&str> = self.line_up(played.index).map(|entrant| entrant.name.as_str()).collect();
                let [one, other] = names[..] else { continue };
                for sides in [[one, other], [other, one]] {
                    scores.entry(sides).or_default().push(sides.map(|name| played.outcome.species[name].mean));
                }
            }
            pairings.extend(scores.iter().map(|(&sides, scores)| pairing(condition.name, sides, scores)));
        }
        pairings
    }
}

fn pairing<'a>(condition: &'static str, [entrant, rival]: [&'a str; 2], scores: &[[f64; 2]]) -> Pairing<'a> {
    let [score, rival_score] = [0, 1].map(|side| Stats::from_iter(scores.iter().map(|pair| pair[side])).mean);
    let leads: Stats = scores.iter().map(|[own, rivals]| own - rivals).collect();
    let lead = leads.margin(CONFIDENCE).map(|margin| [leads.mean - margin, leads.mean + margin]);
    Pairing { condition, entrant, rival, matches: scores.len(), score, rival_score, lead }
}
