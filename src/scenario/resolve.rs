//! The checks that span several keys, and the filling in of defaults.

use super::limits::{LONGEST_NAME, MOST_ORGANISMS, MOST_SPECIES};
use super::looks::{default_colour, parse_colour, spare_sprite, sprite_named_in};
use super::named_files::Files;
use super::problem::{KeyPath, Problems, key_path};
use super::spec::{EventSpec, OrganismSpec, Spec};
use super::species_spec::SpeciesSpec;
use crate::geometry::{Point, Rect};
use crate::organism::{Kind, Species, Sprite};
use crate::words::{find_name, unknown};

/// An organism that the scenario places itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub species: u16,
    pub at: Point,
    pub goal: Option<Point>,
    pub age: Option<u64>,
    pub start_energy: Option<f64>,
    pub bred_ago: Option<u64>,
}

impl Placed {
    /// An adult, with all else left to its species and to chance.
    pub fn new(species: u16, at: Point) -> Self {
        Self { species, at, goal: None, age: None, start_energy: None, bred_ago: None }
    }
}

/// Something that the scenario makes happen at a set tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TimedEvent {
    Introduce { species: u16, count: u32, area: Option<Rect> },
    AddWall(Rect),
    RemoveWall(Rect),
    Drought { ticks: u64, growth: f64 },
}

fn species_named(spec: &Spec, name: &str, path: impl FnOnce() -> KeyPath, problems: &mut Problems) -> Option<u16> {
    let names = spec.species.keys().map(String::as_str);
    let found = find_name(name, names.clone());
    if found.is_none() {
        problems.add_at(&path(), None, || unknown("species", name, names));
    }
    found.map(|index| index as u16)
}

/// Every species, sorted by name so that their order in the file means nothing.
pub(super) fn species(spec: &Spec, files: &mut Files, problems: &mut Problems) -> Vec<Species> {
    if spec.species.len() > MOST_SPECIES {
        problems.add(
            key_path!("species"),
            format!("{} species are more than the limit of {MOST_SPECIES}", spec.species.len()),
        );
        return Vec::new();
    }
    let total =
        spec.species.values().map(|species| u64::from(species.count)).sum::<u64>() + spec.organisms.len() as u64;
    if total > MOST_ORGANISMS {
        problems.add(
            key_path!("species"),
            format!("the counts add up to {total}, more than the limit of {MOST_ORGANISMS} organisms"),
        );
    }
    let sprites = sprites(spec);
    let mut resolved = Vec::new();
    for (index, (name, given)) in spec.species.iter().enumerate() {
        let earlier = sprites[..index].iter().filter(|&&sprite| sprite == sprites[index]).count();
        let colour = given.colour.as_deref().and_then(|text| {
            parse_colour(text).map_err(|cause| problems.add(key_path!("species", name, "colour"), cause)).ok()
        });
        let species = one_species(
            spec,
            name,
            given,
            (sprites[index], colour.unwrap_or(default_colour(sprites[index], earlier))),
            problems,
        );
        if let Some(Err(error)) = species.is_scripted().then(|| files.read_script(&species.behaviour)) {
            problems.add_error(key_path!("species", name, "behaviour"), error);
        }
        resolved.push(species);
    }
    resolved
}

fn sprites(spec: &Spec) -> Vec<Sprite> {
    let mut sprites: Vec<Option<Sprite>> =
        spec.species.iter().map(|(name, given)| given.sprite.or(sprite_named_in(name, given.kind))).collect();
    for (index, given) in spec.species.values().enumerate() {
        if sprites[index].is_none() {
            sprites[index] = Some(spare_sprite(given.kind, &sprites));
        }
    }
    sprites.into_iter().flatten().collect()
}

fn one_species(
    spec: &Spec,
    name: &str,
    given: &SpeciesSpec,
    (sprite, colour): (Sprite, [u8; 3]),
    problems: &mut Problems,
) -> Species {
    if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        problems.add(
            key_path!("species", name),
            format!("a species' name must have 1 to {LONGEST_NAME} printable characters"),
        );
    }
    let mut misplaced = |key: &str| {
        problems.add(key_path!("species", name, key), format!("this does not apply to a {}", given.kind.name()))
    };
    let numbers = given.numbers(&mut misplaced);
    let (usual_behaviour, usual_food) = match given.kind {
        Kind::Herbivore => ("grazer", Some(Kind::Plant)),
        Kind::Carnivore => ("hunter", Some(Kind::Herbivore)),
        Kind::Plant => {
            let keys = [
                ("behaviour", given.behaviour.is_some()),
                ("navigation", given.navigation.is_some()),
                ("eats", given.eats.is_some()),
                ("params", !given.params.is_empty()),
            ];
            keys.into_iter().filter(|&(_, is_given)| is_given).for_each(|(key, _)| misplaced(key));
            ("", None)
        }
    };
    let mut eats: Vec<bool> =
        spec.species.values().map(|other| given.eats.is_none() && Some(other.kind) == usual_food).collect();
    for (index, food) in given.eats.iter().flatten().enumerate().take(10 * MOST_SPECIES) {
        if let Some(food) = species_named(spec, food, || key_path!("species", name, "eats", index), problems) {
            eats[usize::from(food)] = true;
        }
    }
    Species {
        name: name.to_owned(),
        kind: given.kind,
        count: given.count,
        area: given.area.map(Rect::from),
        behaviour: given.behaviour.as_deref().map_or(usual_behaviour, str::trim).to_owned(),
        params: given.params.clone(),
        navigation: given.navigation.unwrap_or_default(),
        eats,
        colour,
        sprite,
        numbers,
    }
}

pub(super) fn organisms(spec: &Spec, problems: &mut Problems) -> Vec<Placed> {
    let mut placed = Vec::new();
    for (index, organism) in spec.organisms.iter().enumerate() {
        if problems.is_full() {
            break;
        }
        let species = species_named(spec, &organism.species, || key_path!("organisms", index, "species"), problems);
        let OrganismSpec { at, goal, age, start_energy, bred_ago, .. } = *organism;
        let is_plant =
            || species.and_then(|at| spec.species.values().nth(at.into())).is_some_and(|it| it.kind == Kind::Plant);
        for (key, is_given) in [("goal", goal.is_some()), ("bred_ago", bred_ago.is_some())] {
            if is_given && is_plant() {
                problems.add(key_path!("organisms", index, key), "this does not apply to a plant");
            }
        }
        placed.extend(species.map(|species| Placed { species, at, goal, age, start_energy, bred_ago }));
    }
    placed
}

/// What happens, sorted by tick, and within a tick in the order of the file.
pub(super) fn timed_events(spec: &Spec, problems: &mut Problems) -> Vec<(u64, TimedEvent)> {
    let mut timed_events = Vec::new();
    for (index, EventSpec { tick, introduce, add_wall, remove_wall, drought }) in spec.events.iter().enumerate() {
        if introduce.is_none() && add_wall.is_none() && remove_wall.is_none() && drought.is_none() {
            problems
                .add(key_path!("events", index), "nothing happens; add introduce, add_wall, remove_wall or drought");
        }
        let introduce = introduce.as_ref().and_then(|introduce| {
            let species = species_named(
                spec,
                &introduce.species,
                || key_path!("events", index, "introduce", "species"),
                problems,
            )?;
            Some(TimedEvent::Introduce { species, count: introduce.count, area: introduce.area.map(Rect::from) })
        });
        let events = [
            remove_wall.map(|area| TimedEvent::RemoveWall(area.into())),
            add_wall.map(|area| TimedEvent::AddWall(area.into())),
            introduce,
            drought.map(|drought| TimedEvent::Drought { ticks: drought.ticks, growth: drought.growth }),
        ];
        timed_events.extend(events.into_iter().flatten().map(|event| (*tick, event)));
    }
    timed_events.sort_by_key(|&(tick, _)| tick);
    timed_events
}
