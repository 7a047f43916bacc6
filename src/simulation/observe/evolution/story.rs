//! The story of the lines, in sentences: new ones, takeovers, extinctions and records.

use std::collections::BTreeMap;

use super::genome::differences;
use super::lines::{LineId, Lines, Share, Told};
use crate::organism::{Ancestry, Id, Species, Traits};
use crate::words::number;

const MAX_SENTENCES: usize = 200;
/// The share of its species at which a line has taken over.
const TAKEOVER: f64 = 2.0 / 3.0;
/// Shares and founders mean little among fewer than this.
const MIN_POPULATION: u32 = 10;
/// A record is reported once it beats the last, or the species' own number, by this factor.
const RECORD_STEP: f64 = 1.25;
const RECORDS: [(&str, &str); 4] =
    [("largest", "a radius"), ("fastest", "a speed"), ("keenest-eyed", "a sight"), ("strongest", "a strength")];

/// What stands out among the living of a species.
#[derive(Default)]
pub(super) struct Extremes {
    pub count: u32,
    /// The lowest and the highest id of their founders.
    founders: Option<[Id; 2]>,
    /// By trait, with who has it.
    highest: [Option<(f64, Id)>; RECORDS.len()],
    generation: u32,
}

impl Extremes {
    pub fn add(&mut self, id: Id, traits: &Traits, ancestry: Option<&Ancestry>) {
        let (founder, generation) = ancestry.map_or((id, 0), |it| (it.founder, it.generation));
        let [low, high] = self.founders.unwrap_or([founder; 2]);
        (self.count, self.founders, self.generation) =
            (self.count + 1, Some([low.min(founder), high.max(founder)]), self.generation.max(generation));
        for (highest, value) in self.highest.iter_mut().zip(traits.values()) {
            if Some((value, id)) > *highest {
                *highest = Some((value, id));
            }
        }
    }
}

/// Adds sentences on the lines that have just been named and have just ended, and on what is new in each species.
pub(super) fn tell(
    lines: &mut Lines,
    tick: u64,
    all: &[Species],
    [named, ended]: [&[LineId]; 2],
    shares: &[Share],
    extremes: &BTreeMap<u16, Extremes>,
) {
    let mut sentences = Vec::from_iter(named.iter().map(|&id| new_line(lines, id, all)));
    sentences.extend(ended.iter().map(|&id| end_of(lines, id, all)));
    for (&index, extremes) in extremes {
        let (species, mut told) = (&all[usize::from(index)], lines.told.remove(&index).unwrap_or_default());
        if extremes.count >= MIN_POPULATION {
            sentences.extend(takeover(
                lines,
                shares.iter().filter(|share| share.species == index),
                extremes,
                species,
                &mut told,
            ));
            sentences.extend(sole_founder(extremes, species, &mut told));
        }
        sentences.extend(records(extremes, species, &mut told));
        lines.told.insert(index, told);
    }
    lines.story.extend(sentences.into_iter().map(|sentence| (tick, sentence.into())));
    lines.story.drain(..lines.story.len().saturating_sub(MAX_SENTENCES));
}

fn new_line(lines: &Lines, id: LineId, all: &[Species]) -> String {
    let line = &lines.all[&id];
    let (parent, species) = (lines.named_ancestor(line.parent), &all[usize::from(line.species)].name);
    let from = lines.get(parent).map_or("the founders", |parent| &parent.name);
    let unlike = Some(differences(&line.origin, lines.origin(parent))).filter(|words| !words.is_empty());
    format!(
        "A new {species} line, {}, has branched from {from}{}",
        line.name,
        unlike.map(|words| format!(": {words}")).unwrap_or_default()
    )
}

fn end_of(lines: &Lines, id: LineId, all: &[Species]) -> String {
    let line = &lines.all[&id];
    let descends = |from: LineId| {
        std::iter::successors(Some(from), |&at| Some(lines.get(at)?.parent))
            .take_while(|&at| at >= id)
            .any(|at| at == id)
    };
    let heir = lines
        .named()
        .filter(|&(other, it, _)| it.population > 0 && descends(other))
        .max_by_key(|(_, it, _)| it.population);
    let (name, species) = (&line.name, &all[usize::from(line.species)].name);
    match heir {
        Some((_, heir, _)) => format!("The {species} line {name} has given way to its descendant {}", heir.name),
        None => format!("The {species} line {name} has died out. At its height it had {} members", line.peak),
    }
}

fn takeover<'a>(
    lines: &Lines,
    mut shares: impl Iterator<Item = &'a Share>,
    extremes: &Extremes,
    species: &Species,
    told: &mut Told,
) -> Option<String> {
    let &Share { line, count, .. } =
        shares.find(|share| f64::from(share.count) >= TAKEOVER * f64::from(extremes.count))?;
    let name = &lines.get(line).filter(|_| std::mem::replace(&mut told.leader, line) != line)?.name;
    Some(format!("The {} line {name} has taken over, with {count} of the {} alive", species.name, extremes.count))
}

fn sole_founder(extremes: &Extremes, species: &Species, told: &mut Told) -> Option<String> {
    let [founder, _] = extremes.founders.filter(|[low, high]| low == high)?;
    (told.sole_founder.replace(founder) != Some(founder))
        .then(|| format!("Every {0} alive descends from one founder, {0} {founder}", species.name))
}

fn records(extremes: &Extremes, species: &Species, told: &mut Told) -> Vec<String> {
    let (mut sentences, name) = (Vec::new(), &species.name);
    for (at, (superlative, what)) in RECORDS.into_iter().enumerate().filter(|&(at, _)| species.mutations[at] > 0.0) {
        let to_beat = RECORD_STEP * told.records[at].max(Traits::of(&species.numbers).values()[at]);
        if let Some((value, id)) = extremes.highest[at].filter(|&(value, _)| value > to_beat) {
            told.records[at] = value;
            sentences.push(format!("A record: {name} {id} is the {superlative} yet, with {what} of {}", number(value)));
        }
    }
    let milestones = (1..9).flat_map(|power| [1, 2, 5].map(|factor| factor * 10_u32.pow(power)));
    if let Some(reached) =
        milestones.take_while(|&it| it <= extremes.generation).last().filter(|&it| it > told.generation)
    {
        told.generation = reached;
        sentences.push(format!("Generation {reached} of {name} has been born"));
    }
    sentences
}
