//! Every built-in scenario, and two worlds that are driven from outside, under random edits. Each runs beside a twin
//! that is saved and resumed at random.

use rayon::prelude::*;

use super::{assert_snapshot_is_current, assert_valid, resumed};
use crate::geometry::Swath;
use crate::organism::is_script_name;
use crate::random::Random;
use crate::scenario::spec::LinkSpec;
use crate::simulation::edit::Paint;
use crate::{
    ACTIONS, Behaviours, Creature, Edit, Filter, Intent, Point, Rect, Scenario, Senses, Simulation, Spawn, Table,
    WorldAccess, WorldResult, WorldScript,
};

/// Each variant of `EditKind`, with each `Paint` in place of the brush. They are read from the source, so that a new one
/// cannot be forgotten.
fn kinds_of_edit() -> Vec<String> {
    let variants = |name: &str, source| {
        let found = syn::parse_file(source).unwrap().items.into_iter().find_map(|item| match item {
            syn::Item::Enum(item) if item.ident == name => Some(item.variants),
            _ => None,
        });
        Vec::from_iter(found.expect(name).iter().map(|variant| format!("{name}::{}", variant.ident)))
    };
    let all =
        [variants("EditKind", include_str!("../edit/kinds.rs")), variants("Paint", include_str!("../edit/brush.rs"))];
    all.concat().into_iter().filter(|kind| kind != "EditKind::Brush").collect()
}

fn any<Item>(items: impl IntoIterator<Item = Item>, random: &mut Random) -> Option<Item> {
    let mut items = Vec::from_iter(items);
    (!items.is_empty()).then(|| items.swap_remove(random.below(items.len())))
}

/// `None` if the world has nothing for such an edit to change.
fn random_edit(kind: &str, world: &Simulation, random: &mut Random) -> Option<Edit> {
    let (scenario, at) = (world.scenario(), random.point_in(world.terrain().bounds()));
    let area = Rect::new(at.x, at.y, random.between(1.0, 90.0), random.between(1.0, 90.0));
    let brush =
        |at, paint| Edit::brush(Swath { path: vec![at, at + area.max - area.min], radius: area.width() }, paint);
    let species = &any(&*scenario.species, random)?.name;
    let ground = any(["water", "mud", "snow", "grass"], random)?;
    let (someone, wall) = (any(world.organisms(), random), any(world.terrain().obstacles(), random));
    let script = any(scenario.files.texts.iter().filter(|(name, _)| is_script_name(name)), random);
    let script = script.map(|(name, text)| (name, format!("{text}\n-- changed")));
    Some(match kind {
        "EditKind::AddWall" => Edit::add_wall(area),
        "EditKind::RemoveWall" => Edit::remove_wall(Rect::around(wall?.centre(), area.width())),
        "EditKind::RemoveObstacle" => Edit::remove_obstacle(*wall?),
        "EditKind::Ground" => Edit::paint_area(ground, area),
        "EditKind::Place" => Edit::place(species, at),
        "EditKind::Release" if scenario.species.len() > 8 => return None,
        "EditKind::Release" => {
            let individuals = [2.0, 3.0].map(|radius| serde_json::json!({ "traits": { "radius": radius } }));
            let keys = serde_json::json!({ "kind": "herbivore", "brain": {}, "individuals": individuals });
            let guest = Creature::with_keys(any(["aphid", "locust", "zebra"], random)?, keys).unwrap();
            Edit::release(&guest, 3, (at.x < at.y).then_some(area))
        }
        "EditKind::Remove" => Edit::remove(someone?.id()),
        "EditKind::Set" => Edit::set(&format!("species.{species}.radius"), random.between(4.0, 9.0)),
        "EditKind::Trails" => {
            // It adds or moves a node of its own, since behaviours need the scenario's.
            let (mut trails, from) = (world.trails_spec().clone(), format!("soak {}", random.below(3)));
            trails.links.retain(|link| link.from != from);
            let to = any(trails.nodes.keys().filter(|&name| *name != from).cloned(), random);
            trails.links.extend(to.map(|to| LinkSpec { from: from.clone(), to, cost: None, one_way: false }));
            trails.nodes.insert(from, at);
            Edit::trails(trails)
        }
        "EditKind::SetField" => {
            let field = any(world.fields(), random)?;
            Edit::set_field(field.name(), &Vec::from_iter(field.values().iter().map(|value| value.max(0.0) + 1.0)))
        }
        "EditKind::GoOn" => Edit::go_on(),
        "EditKind::Script" => script.map(|(name, text)| Edit::script(name, &text))?,
        "EditKind::Reload" => script.map(|(name, text)| Edit::reload([(name.clone(), text.into())].into()))?,
        "EditKind::Goal" => Edit::goal(any(world.animals(), random)?.id(), at),
        "Paint::Ground" => brush(at, Paint::Ground(ground.to_owned())),
        "Paint::Wall" => brush(at, Paint::Wall),
        "Paint::NoWall" => brush(wall?.centre(), Paint::NoWall),
        "Paint::Field" => brush(at, Paint::Field(any(&*scenario.fields, random)?.name.clone(), area.height())),
        "Paint::Scatter" => brush(at, Paint::Scatter(species.clone())),
        "Paint::Clear" => {
            someone.map(|it| brush(it.position(), Paint::Clear((at.x < at.y).then(|| it.species().into()))))?
        }
        _ => panic!("the soak must make edits of the kind {kind}"),
    })
}

/// Runs a world and its twin, and returns the kind of each edit with whether it changed the world. Big worlds run for
/// fewer ticks, so that each gets about the same work at most.
fn soak_one<'a>(
    name: &str,
    mut steady: Simulation,
    kinds: &'a [String],
    ticks: u64,
    ticks_between_edits: usize,
    step: fn(&mut Simulation),
) -> Vec<(&'a String, bool)> {
    let mut changes = Vec::new();
    let seed = ticks + name.bytes().map(u64::from).sum::<u64>();
    let (mut stopping, mut random) = (steady.clone(), Random::for_test(seed));
    let ticks = ticks.min(ticks * 1000 / steady.organisms().count().max(200) as u64);
    for _ in 0..ticks {
        let kind = &kinds[random.below(kinds.len())];
        if random.below(ticks_between_edits) == 0
            && let Some(edit) = random_edit(kind, &steady, &mut random)
        {
            if edit == Edit::go_on() {
                (steady.world.script.has_stopped, stopping.world.script.has_stopped) = (true, true);
            }
            let before = steady.digest();
            assert_eq!(steady.apply(&edit).is_ok(), stopping.apply(&edit).is_ok(), "{name}: {edit:?}");
            assert_snapshot_is_current(&steady);
            changes.push((kind, steady.digest() != before));
        }
        if random.below(6 * ticks_between_edits) == 0 {
            stopping = resumed(&stopping);
            assert_eq!(stopping.digest(), steady.digest(), "{name} at tick {}, after {changes:?}", steady.tick());
            assert_same_ancestry(name, &steady, &stopping);
        }
        step(&mut steady);
        step(&mut stopping);
        assert_eq!(steady.failure(), None, "{name}");
        assert_valid(&steady);
        assert_snapshot_is_current(&steady);
        assert!(steady.world.entities.are_links_sound(), "{name} at tick {}", steady.tick());
        assert_eq!(steady.links().count(), steady.link_count(), "{name} at tick {}", steady.tick());
    }
    assert_eq!(stopping.digest(), steady.digest(), "{name}");
    assert_same_ancestry(name, &steady, &stopping);
    assert!(steady.faults().is_empty(), "{name}: {:?}", steady.faults());
    println!("{name} stayed sound for {ticks} ticks");
    changes
}

/// The digest leaves these out.
fn assert_same_ancestry(name: &str, one: &Simulation, other: &Simulation) {
    assert!(one.family_tree() == other.family_tree(), "{name} at tick {}: the family tree", one.tick());
    assert!(one.lines() == other.lines(), "{name} at tick {}: the lines of descent", one.tick());
}

fn soak(ticks: u64, ticks_between_edits: usize) {
    let kinds = kinds_of_edit();
    let changes =
        Scenario::built_in_names().collect::<Vec<_>>().into_par_iter().with_max_len(1).flat_map_iter(|name| {
            let world = Simulation::new(&Scenario::built_in(name).unwrap(), &Behaviours::new()).unwrap();
            soak_one(name, world, &kinds, ticks, ticks_between_edits, Simulation::step)
        });
    let changes: Vec<(&String, bool)> = changes.collect();
    for kind in &kinds {
        let [vain, effective] =
            [false, true].map(|changed| changes.iter().filter(|&&edit| edit == (kind, changed)).count());
        assert!(effective > vain.max(2), "{kind}: {effective} changed a world, {vain} did not");
    }
}

/// Keeps each species from dying out, and links, moves and removes organisms at random.
struct Meddler;

impl WorldScript for Meddler {
    fn step(&self, world: &mut WorldAccess) -> WorldResult {
        let size = world.world_size();
        let at = Point::new(world.random() * size.x, world.random() * size.y);
        for species in ["clover", "rabbit", "fox", "post", "walker"] {
            if world.population(species)? < 3 {
                world.spawn(species, at, Spawn::new())?;
            }
        }
        let living = world.shuffled(None)?;
        let [one, other, ..] = living[..] else { return Ok(()) };
        world.link(one, other, None)?;
        if world.tick().is_multiple_of(25) {
            world.remove(one, "culled")?;
        } else {
            world.move_organism(one, at)?;
        }
        Ok(())
    }
}

fn link_and_leave(senses: &Senses, _: &mut Table) -> Intent {
    match senses.nearest(Filter::Kin) {
        Some(kin) => Intent::new().flee(kin.position()).link(&kin, Some("met")),
        None => Intent::new().steer(Point::new(1.0, 0.5)),
    }
}

/// Gives a quarter of the animals random actions, and a quarter an intent to keep. It also releases creatures that
/// were taken from the world itself. Everything depends only on the world, so twins get the same.
fn step_from_outside(world: &mut Simulation) {
    let (tick, mut random) = (world.tick(), Random::for_test(world.tick()));
    if tick == 20 || tick == 60 {
        let creature = Creature::of_species(world, if tick == 20 { "post" } else { "rabbit" }).unwrap();
        world.apply(&Edit::release(&creature, 3, None)).unwrap();
    }
    let ids = Vec::from_iter(world.animals().map(|animal| animal.id()));
    let (mut actions, mut intents) = (Vec::new(), Vec::new());
    for (&id, senses) in ids.iter().zip(world.brain_senses(&ids)) {
        let Some(senses) = senses else { continue };
        assert!(senses.iter().all(|sense| sense.is_finite()), "tick {tick}: {id} senses {senses:?}");
        match (id.get() + tick / 10) % 4 {
            0 => actions.push((id, ACTIONS.map(|_| random.between(-1.5, 1.5) as f32))),
            1 => intents.push((id, Intent::new().move_to(random.point_in(world.terrain().bounds())).keep(5, &[]))),
            _ => {}
        }
    }
    world.step_with_actions(actions, intents).unwrap();
}

/// What no built-in scenario has: links, solid bodies in a world that wraps, and decisions from outside.
fn soak_driven(ticks: u64, ticks_between_edits: usize) {
    let kinds = kinds_of_edit();
    let behaviours = Behaviours::new().with("linker", link_and_leave).with_world_script("meddler", Meddler);
    for (name, wrap) in [("the driven world", false), ("the driven world that wraps", true)] {
        let scenario = serde_json::json!({
            "world": { "width": 700, "height": 500, "wrap": wrap },
            "script": "meddler",
            "species": {
                "clover": { "kind": "plant", "count": 100 },
                "rabbit": {
                    "kind": "herbivore", "count": 40, "maturity": 80, "breed_interval": 80,
                    "brain": { "mutation": 0.08 }, "mutation": { "radius": 0.03, "speed": 0.03 },
                    "genes": { "shade": { "start": [0, 0.3], "range": [0, 1], "mutation": 0.1 } },
                },
                "fox": { "kind": "carnivore", "count": 3 },
                "post": { "kind": "agent", "count": 20, "radius": 4 },
                "walker": { "kind": "agent", "count": 10, "radius": 4, "speed": 2, "sight": 60, "behaviour": "linker" },
            },
        });
        let world = Simulation::new(&Scenario::from_json(&scenario.to_string()).unwrap(), &behaviours).unwrap();
        soak_one(name, world, &kinds, ticks, ticks_between_edits, step_from_outside);
    }
}

#[test]
fn built_in_scenarios_stay_sound_and_repeatable() {
    soak(200, 5);
}

#[test]
#[ignore = "takes an hour or more; run with --release"]
fn built_in_scenarios_stay_sound_and_repeatable_for_50_000_ticks() {
    soak(50_000, 50);
}

#[test]
fn driven_worlds_stay_sound_and_repeatable() {
    soak_driven(200, 5);
}

#[test]
#[ignore = "takes minutes; run with --release"]
fn driven_worlds_stay_sound_and_repeatable_for_50_000_ticks() {
    soak_driven(50_000, 50);
}
