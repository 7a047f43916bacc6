//! Colouring and marking animals by line or founder.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::draw_list::Rgb;
use super::jitter::jitter;
use super::legend::{LegendEntry, LegendKey};
use super::scene::Actor;
use crate::sort::sort_by_key;
use crate::tooling::LineId;
use crate::{Id, Organism, Simulation};

/// The legend names only the commonest.
const MAX_NAMED: usize = 7;

/// Those in no named line keep their colours.
pub(super) fn by_line(actors: &mut [Actor], world: &Simulation) -> Vec<LegendEntry> {
    let mut counts = BTreeMap::new();
    for actor in actors {
        let id = world.line_of(actor.id);
        if let Some(line) = world.lines().get(id) {
            actor.colour = line.colour;
            // A line's population is counted only now and then, which keeps the legend steady.
            counts.entry((line.species, id)).or_insert_with(|| (line.population, line.name.to_string(), line.colour));
        }
    }
    legend("line", counts)
}

pub(super) fn by_founder(actors: &mut [Actor], animals: &[Organism]) -> Vec<LegendEntry> {
    let mut counts = BTreeMap::new();
    for (actor, animal) in actors.iter_mut().zip(animals) {
        let founder = animal.founder();
        actor.colour = colour_of(founder);
        counts.entry(founder).or_insert_with(|| (0, format!("{} {founder}", animal.species()), actor.colour)).0 += 1;
    }
    legend("founder", counts)
}

pub(super) fn mark_members(actors: &mut [Actor], world: &Simulation, (species, line): (usize, LineId)) {
    actors.iter_mut().for_each(|actor| actor.is_marked = actor.species == species && world.line_of(actor.id) == line);
}

/// Any hue but the ground's green, from vivid to pale.
fn colour_of(founder: Id) -> Rgb {
    let (hue, saturation) = (2.7 + 4.4 * jitter(founder.get(), 0), 0.35 + 0.55 * jitter(founder.get(), 1));
    [5.0, 3.0, 1.0].map(|phase: f64| {
        let sector = (phase + hue) % 6.0;
        (255.0 * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))) as u8
    })
}

/// The commonest, in the order of their keys.
fn legend<Key: Ord>(name: &str, counts: BTreeMap<Key, (u32, String, Rgb)>) -> Vec<LegendEntry> {
    let mut all = Vec::from_iter(counts.into_values().enumerate());
    sort_by_key(&mut all, |&(_, (count, ..))| Reverse(count));
    all.truncate(MAX_NAMED);
    sort_by_key(&mut all, |&(place, _)| place);
    let categories = Vec::from_iter(all.into_iter().map(|(_, (_, name, colour))| (name, colour)));
    Vec::from_iter(
        (!categories.is_empty()).then(|| LegendEntry { name: name.to_owned(), key: LegendKey::Categories(categories) }),
    )
}
