//! The checks that span several keys, and the filling in of defaults.

use std::collections::BTreeSet;

use super::genes::genes;
use super::ground::{by_ground, patch};
use super::limits::{MAX_FOUNDERS, MAX_SPECIES};
use super::looks::{default_colour, parse_colour};
use super::model_spec::MutationSpec;
use super::named_files::Files;
use super::names::check_name;
use super::problem::{KeyPath, Problems, key_path};
use super::spec::{EventSpec, Spec};
use super::species_spec::SpeciesSpec;
use super::sprites::sprites;
use crate::geometry::Rect;
use crate::ground::{GroundType, Patch};
use crate::organism::{Kind, Species, Sprite};
use crate::words::{find_name, unknown};

/// Something that the scenario makes happen at a set tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TimedEvent {
    Introduce { species: u16, count: u32, area: Option<Rect> },
    AddWall(Rect),
    RemoveWall(Rect),
    Drought { ticks: u64, growth: f64 },
    Ground(Patch),
}

pub(super) fn species_named(
    spec: &Spec,
    name: &str,
    path: impl FnOnce() -> KeyPath,
    problems: &mut Problems,
) -> Option<u16> {
    let names = spec.species.keys().map(String::as_str);
    let found = find_name(name, names.clone());
    if found.is_none() {
        problems.add_at(&path(), None, || unknown("species", name, names));
    }
    found.map(|index| index as u16)
}

/// Every species, sorted by name so that their order in the file means nothing.
pub(super) fn species(spec: &Spec, types: &[GroundType], files: &mut Files, problems: &mut Problems) -> Vec<Species> {
    if spec.species.len() > MAX_SPECIES {
        problems.add(
            key_path!("species"),
            format!("{} species are more than the limit of {MAX_SPECIES}", spec.species.len()),
        );
        return Vec::new();
    }
    let total =
        spec.species.values().map(|species| u64::from(species.count)).sum::<u64>() + spec.organisms.len() as u64;
    if total > MAX_FOUNDERS {
        let place = if cfg!(target_family = "wasm") { " in a browser" } else { "" };
        problems.add(
            key_path!("species"),
            format!("the counts add up to {total}, more than the limit of {MAX_FOUNDERS} organisms{place}"),
        );
    }
    let sprites = sprites(spec, files, problems);
    let mut resolved = Vec::new();
    for (index, (name, given)) in spec.species.iter().enumerate() {
        let (sprite, art) = &sprites[index];
        let earlier = sprites[..index].iter().filter(|(worn, art)| worn == sprite && art.is_none()).count();
        let colour = given.colour.as_deref().and_then(|text| {
            parse_colour(text).map_err(|cause| problems.add(key_path!("species", name, "colour"), cause)).ok()
        });
        let colour = colour.or(art.as_ref().map(|art| art.mean_colour())).unwrap_or(default_colour(*sprite, earlier));
        let species =
            Species { art: art.clone(), ..one_species(spec, types, name, given, (*sprite, colour), problems) };
        if let Some(Err(error)) = species.is_scripted().then(|| files.read_script(&species.behaviour)) {
            problems.add_error(key_path!("species", name, "behaviour"), error);
        }
        resolved.push(species);
    }
    resolved
}

fn one_species(
    spec: &Spec,
    types: &[GroundType],
    name: &str,
    given: &SpeciesSpec,
    (sprite, colour): (Sprite, [u8; 3]),
    problems: &mut Problems,
) -> Species {
    if let Err(cause) = check_name("a species'", name) {
        problems.add(key_path!("species", name), cause);
    }
    let mut misplaced = |key: &str| {
        problems.add(key_path!("species", name, key), format!("this does not apply to a {}", given.kind.name()))
    };
    let numbers = given.numbers(&mut misplaced);
    if given.kind != Kind::Plant && !given.fertility.is_empty() {
        misplaced("fertility");
    }
    let (usual_behaviour, usual_food) = match given.kind {
        Kind::Herbivore => ("grazer", Some(Kind::Plant)),
        Kind::Carnivore => ("hunter", Some(Kind::Herbivore)),
        Kind::Plant => {
            let keys = [
                ("behaviour", given.behaviour.is_some()),
                ("navigation", given.navigation.is_some()),
                ("hunger", given.hunger.is_some()),
                ("eats", given.eats.is_some()),
                ("params", !given.params.is_empty()),
                ("pace", !given.pace.is_empty()),
                ("genes", !given.genes.is_empty()),
            ];
            keys.into_iter().filter(|&(_, is_given)| is_given).for_each(|(key, _)| misplaced(key));
            ("", None)
        }
    };
    let (eats, grazes) = diet(spec, name, given, usual_food, problems);
    let of_the_world = spec.params.iter().filter(|_| given.kind != Kind::Plant);
    Species {
        name: name.to_owned(),
        kind: given.kind,
        count: given.count,
        area: given.area.map(Rect::from),
        behaviour: given.behaviour.as_deref().map_or(usual_behaviour, str::trim).to_owned(),
        params: of_the_world.chain(&given.params).map(|(key, value)| (key.clone(), value.clone())).collect(),
        navigation: given.navigation.unwrap_or_default(),
        shared_name: name.into(),
        eats,
        grazes,
        is_solid: given.solid.unwrap_or(true),
        genes: genes(name, &given.genes, problems),
        mutations: given.mutation.as_ref().map(MutationSpec::rates).unwrap_or_default(),
        colour,
        sprite,
        art: None,
        by_ground: match given.kind {
            Kind::Plant => {
                by_ground(types, &given.fertility, |it| it.fertility, key_path!("species", name, "fertility"), problems)
            }
            _ => by_ground(types, &given.pace, |it| it.pace, key_path!("species", name, "pace"), problems),
        },
        numbers,
    }
}

/// For each species whether `given` eats it, and the fields that it does.
fn diet(
    spec: &Spec,
    name: &str,
    given: &SpeciesSpec,
    usual: Option<Kind>,
    problems: &mut Problems,
) -> (Vec<bool>, Vec<usize>) {
    let mut eats: Vec<bool> =
        spec.species.values().map(|other| given.eats.is_none() && Some(other.kind) == usual).collect();
    let (mut grazes, names) = (BTreeSet::new(), spec.species.keys().chain(spec.fields.keys()).map(String::as_str));
    for (index, food) in given.eats.iter().flatten().enumerate().take(10 * MAX_SPECIES) {
        match find_name(food, names.clone()) {
            Some(at) if at < eats.len() => eats[at] = true,
            Some(at) => _ = grazes.insert(at - eats.len()),
            None => problems.add_at(&key_path!("species", name, "eats", index), None, || {
                unknown(if spec.fields.is_empty() { "species" } else { "species or field" }, food, names.clone())
            }),
        }
    }
    (eats, grazes.into_iter().collect())
}

/// What happens, sorted by tick, and within a tick in the order of the file.
pub(super) fn timed_events(spec: &Spec, types: &[GroundType], problems: &mut Problems) -> Vec<(u64, TimedEvent)> {
    let mut timed_events = Vec::new();
    for (index, EventSpec { tick, introduce, add_wall, remove_wall, drought, ground }) in spec.events.iter().enumerate()
    {
        if introduce.is_none() && add_wall.is_none() && remove_wall.is_none() && drought.is_none() && ground.is_none() {
            problems.add(
                key_path!("events", index),
                "nothing happens; add introduce, add_wall, remove_wall, drought or ground",
            );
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
        let ground =
            ground.as_ref().and_then(|area| patch(area, types, key_path!("events", index, "ground"), problems));
        let events = [
            ground.map(TimedEvent::Ground),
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
