//! The checks that span several keys, and the filling in of defaults.

use std::collections::BTreeSet;

use super::appearance::{default_colour, parse_colour};
use super::brain::{self, BRAIN};
use super::genes::genes;
use super::ground::{by_ground, patch};
use super::limits::{MAX_FOUNDERS, MAX_SPECIES};
use super::model_spec::MutationSpec;
use super::spec::{EventSpec, Spec};
use super::species_spec::SpeciesSpec;
use super::sprites::sprites;
use super::{Files, KeyPath, Problems, SCENARIO, check_name, key_path};
use crate::geometry::Rect;
use crate::ground::{GroundType, Patch};
use crate::organism::{Kind, Species, Sprite, species_named};
use crate::sort::{CollectTree, sort_by_key};
use crate::words::{find_name, quoted};

/// Something that the scenario makes happen at a set tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TimedEvent {
    Introduce { species: u16, count: u32, area: Option<Rect> },
    AddWall(Rect),
    RemoveWall(Rect),
    Drought { ticks: u64, growth: f64 },
    Ground(Patch),
}

/// Every species, sorted by name so that their order in the file means nothing.
pub(super) fn species(spec: &Spec, types: &[GroundType], files: &mut Files, problems: &mut Problems) -> Vec<Species> {
    if spec.species.len() > MAX_SPECIES {
        let cause = format!("{} species are more than the limit of {MAX_SPECIES}", spec.species.len());
        problems.add(key_path!("species"), cause);
        return Vec::new();
    }
    let total =
        spec.species.values().map(|species| u64::from(species.count)).sum::<u64>() + spec.organisms.len() as u64;
    if total > MAX_FOUNDERS {
        let place = if cfg!(target_family = "wasm") { " in a browser" } else { "" };
        let cause = format!("the counts add up to {total}, more than the limit of {MAX_FOUNDERS} organisms{place}");
        problems.add(key_path!("species"), cause);
    }
    let sprites = sprites(spec, files, problems);
    let mut resolved = Vec::new();
    for (index, (name, given)) in spec.species.iter().enumerate() {
        let (sprite, art) = &sprites[index];
        let earlier = sprites[..index].iter().filter(|(used, art)| used == sprite && art.is_none()).count();
        let colour = given.colour.as_deref().and_then(|text| {
            parse_colour(text).map_err(|cause| problems.add(key_path!("species", name, "colour"), cause)).ok()
        });
        let colour = colour.or(art.as_ref().map(|art| art.mean_colour())).unwrap_or(default_colour(*sprite, earlier));
        let mut species =
            Species { art: art.clone(), ..one_species(spec, types, name, given, (*sprite, colour), problems) };
        let individuals = given.individuals.iter().enumerate().map(|(at, individual)| {
            let own = |keys: KeyPath| KeyPath([key_path!("species", name, "individuals", at).0, keys.0].concat());
            individual.resolved(&species, |keys, cause| problems.add(own(keys), cause))
        });
        species.individuals = individuals.collect();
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
    let (default_behaviour, default_food) = match given.kind {
        Kind::Herbivore => ("grazer", Some(Kind::Plant)),
        Kind::Carnivore => ("hunter", Some(Kind::Herbivore)),
        Kind::Plant | Kind::Agent => ("", None),
    };
    let (eats, grazes) = diet(spec, given, default_food);
    if let Some(((food, _), _)) =
        spec.species.iter().zip(&eats).find(|&((_, food), &is_eaten)| is_eaten && food.kind == Kind::Agent)
    {
        problems
            .add(key_path!("species", name, "eats"), format!("{} is an agent, which cannot be eaten", quoted(food)));
    }
    let (key, own_table, default): (_, _, fn(&GroundType) -> f64) = match given.kind {
        Kind::Plant => ("fertility", &given.fertility, |ground| ground.fertility),
        _ => ("pace", &given.pace, |ground| ground.pace),
    };
    let default_behaviour = if given.brain.is_some() { BRAIN } else { default_behaviour };
    let behaviour = given.behaviour.as_deref().map_or(default_behaviour, str::trim);
    let world_params = spec.params.iter().filter(|_| given.kind != Kind::Plant);
    Species {
        name: name.to_owned(),
        kind: given.kind,
        count: given.count,
        area: given.area.map(Rect::from),
        behaviour: behaviour.to_owned(),
        params: world_params.chain(&given.params).map(|(key, value)| (key.clone(), value.clone())).collect_tree(),
        navigation: given.navigation.unwrap_or_default(),
        shared_name: name.into(),
        eats,
        grazes,
        is_solid: given.solid.unwrap_or(given.kind != Kind::Agent),
        genes: genes(name, &given.genes, problems),
        brain: brain::design(name, given.brain.as_ref(), behaviour, given.count, problems),
        individuals: Vec::new(),
        mutations: given.mutation.as_ref().map(MutationSpec::rates).unwrap_or_default(),
        colour,
        sprite,
        art: None,
        by_ground: by_ground(types, own_table, default, key_path!("species", name, key), problems),
        ground_costs: by_ground(types, &given.cost, |_| 1.0, key_path!("species", name, "cost"), problems),
        numbers: given.numbers(),
    }
}

/// For each species whether `given` eats it, and the indices of the fields that it eats.
fn diet(spec: &Spec, given: &SpeciesSpec, default: Option<Kind>) -> (Vec<bool>, Vec<usize>) {
    let mut eats: Vec<bool> =
        spec.species.values().map(|other| given.eats.is_none() && Some(other.kind) == default).collect();
    let (mut grazes, names) = (BTreeSet::new(), spec.species.keys().chain(spec.fields.keys()).map(String::as_str));
    for at in given.eats.iter().flatten().take(10 * MAX_SPECIES).filter_map(|food| find_name(food, names.clone())) {
        match at.checked_sub(eats.len()) {
            None => eats[at] = true,
            Some(field) => _ = grazes.insert(field),
        }
    }
    (eats, grazes.into_iter().collect())
}

/// What happens, sorted by tick, and within a tick in the order of the file.
pub(super) fn timed_events(
    spec: &Spec,
    all: &[Species],
    types: &[GroundType],
    problems: &mut Problems,
) -> Vec<(u64, TimedEvent)> {
    let mut timed_events = Vec::new();
    for (index, EventSpec { tick, introduce, add_wall, remove_wall, drought, ground }) in spec.events.iter().enumerate()
    {
        if introduce.is_none() && add_wall.is_none() && remove_wall.is_none() && drought.is_none() && ground.is_none() {
            let effects = SCENARIO.keys_under("events").iter().filter(|key| !key.is_required).map(|key| &*key.name);
            let cause = format!("nothing happens; add one of {}", Vec::from_iter(effects).join(", "));
            problems.add(key_path!("events", index), cause);
        }
        let introduce = introduce.as_ref().and_then(|introduce| {
            let species = species_named(all, &introduce.species).ok()? as u16;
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
    sort_by_key(&mut timed_events, |&(tick, _)| tick);
    timed_events
}
