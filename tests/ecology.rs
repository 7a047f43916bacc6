//! The life cycle, through the public interface.

#[path = "common/worlds.rs"]
mod worlds;

use serde_json::{Value, json};
use terrarium::{
    Behaviour, Behaviours, Cause, Filter, Intent, Outcome, Point, Refusal, Scenario, Senses, Simulation, Table,
};
use worlds::{run, world_with};

fn field(species: Value) -> Value {
    json!({ "world": { "width": 900, "height": 700 }, "species": species })
}

fn pen(species: Value, organisms: &[(&str, [f64; 2])]) -> Value {
    let organisms: Value = organisms.iter().map(|(species, at)| json!({ "species": species, "at": at })).collect();
    json!({ "world": { "width": 400, "height": 200 }, "species": species, "organisms": organisms })
}

fn population(world: &Simulation, species: &str) -> u64 {
    world.census(species).unwrap().population()
}

/// A behaviour from a function.
struct Mind(fn(&Senses, &mut Table) -> Intent);

impl Behaviour for Mind {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        self.0(senses, memory)
    }
}

fn run_mind(scenario: &Value, mind: fn(&Senses, &mut Table) -> Intent, ticks: u64) -> Simulation {
    let mut world = world_with(scenario, &Behaviours::new().with("mind", Mind(mind)));
    (0..ticks).for_each(|_| world.step());
    world
}

fn first_memory(world: &Simulation) -> Table {
    world.organisms().next().unwrap().memory()
}

#[test]
fn the_meadow_lasts_and_its_populations_swing() {
    let mut world = Simulation::new(&Scenario::built_in("meadow").unwrap(), &Behaviours::new()).unwrap();
    let rabbits: Vec<u64> = (0..8000).map(|_| (world.step(), population(&world, "rabbit")).1).collect();
    assert!(world.censuses().all(|(_, census)| census.population() > 0 && census.births() > 0));
    assert!(*rabbits.iter().max().unwrap() > 2 * rabbits.iter().min().unwrap());
}

#[test]
fn food_limits_a_population_and_without_it_all_starve() {
    let rabbits = |plants: u32, growth: f64| {
        let world = run(
            &field(
                json!({ "clover": { "kind": "plant", "count": plants, "growth": growth }, "rabbit": { "kind": "herbivore", "count": 30 } }),
            ),
            3500,
        );
        assert!(world.census("rabbit").unwrap().deaths(Cause::Starved) > 0);
        population(&world, "rabbit")
    };
    assert_eq!(rabbits(0, 0.05), 0);
    assert!(rabbits(150, 0.06) > 2 * rabbits(150, 0.02));
}

#[test]
fn plants_spread_nearby_until_shade_stops_them() {
    let mut scenario = field(json!({ "clover": { "kind": "plant", "breed_interval": 50 } }));
    scenario["organisms"] = json!([{ "species": "clover", "at": [100, 100] }]);
    let early = run(&scenario, 280);
    assert!(
        population(&early, "clover") > 1
            && early.organisms().all(|plant| plant.position().distance(Point::new(100.0, 100.0)) <= 112.0)
    );
    assert!((200..450).contains(&population(&run(&scenario, 12_000), "clover")));
}

#[test]
fn a_drought_stops_growth_while_it_lasts() {
    let mut scenario = pen(
        json!({ "clover": { "kind": "plant", "start_energy": 0.3, "breed_interval": 1e9 } }),
        &[("clover", [50.0, 50.0])],
    );
    scenario["events"] = json!([{ "tick": 1, "drought": { "ticks": 100 } }]);
    let [start, dry, after] = [0, 100, 200].map(|ticks| run(&scenario, ticks).organisms().next().unwrap().energy());
    assert!(start == dry && after > dry);
}

#[test]
fn size_speed_and_sight_each_cost_energy() {
    let left = |key: &str, value: f64| {
        let scenario = pen(
            json!({ "idler": { "kind": "herbivore", "behaviour": "traveller", key: value } }),
            &[("idler", [50.0, 50.0])],
        );
        run(&scenario, 100).organisms().next().unwrap().energy()
    };
    for (key, small, large) in [
        ("radius", 5.0, 10.0),
        ("speed", 2.0, 4.0),
        ("sight", 90.0, 180.0),
        ("strength", 2.0, 9.0),
        ("camouflage", 0.0, 0.5),
    ] {
        assert!(left(key, large) < left(key, small), "{key}");
    }
}

#[test]
fn an_omnivore_eats_what_its_list_names_and_nothing_else() {
    let species = json!({
        "berry": { "kind": "plant", "growth": 0 }, "nettle": { "kind": "plant", "growth": 0 },
        "mouse": { "kind": "herbivore", "behaviour": "traveller" },
        "bear": { "kind": "carnivore", "eats": ["berry", "mouse"], "start_energy": 0.2 }
    });
    let world = run(
        &pen(
            species,
            &[("berry", [80.0, 100.0]), ("nettle", [50.0, 80.0]), ("mouse", [120.0, 100.0]), ("bear", [50.0, 100.0])],
        ),
        240,
    );
    let energy = |name| world.organisms().find(|organism| organism.species() == name).unwrap().energy();
    assert_eq!(world.census("mouse").unwrap().deaths(Cause::Killed), 1);
    assert!(energy("berry") < 0.1 && energy("nettle") > 0.5 && energy("bear") > 0.2);
}

#[test]
fn blows_land_together_and_defending_softens_them() {
    let fighters = json!({ "brawler": { "kind": "carnivore", "behaviour": "mind", "strength": 50, "healing": 0 } });
    let ring = pen(fighters, &[("brawler", [50.0, 50.0]), ("brawler", [66.0, 50.0])]);
    let brawl = run_mind(&ring, |senses, _| Intent::new().attack(&senses.nearest(Filter::Kin).unwrap()), 4);
    assert_eq!(brawl.census("brawler").unwrap().deaths(Cause::Killed), 2);
    let one_sided = run_mind(
        &ring,
        |senses, _| {
            if senses.id().get() == 1 {
                Intent::new().defend()
            } else {
                Intent::new().attack(&senses.nearest(Filter::Kin).unwrap())
            }
        },
        1,
    );
    assert!((one_sided.organisms().next().unwrap().health() - 0.9).abs() < 1e-9);
}

#[test]
fn rivals_share_the_last_of_a_plant_equally() {
    let species = json!({ "clover": { "kind": "plant", "start_energy": 0.17 }, "rabbit": { "kind": "herbivore", "behaviour": "mind" } });
    let scenario = pen(species, &[("rabbit", [38.0, 50.0]), ("rabbit", [62.0, 50.0]), ("clover", [50.0, 50.0])]);
    let world = run_mind(&scenario, |senses, _| Intent::new().eat(&senses.nearest(Filter::Food).unwrap()), 1);
    let energies: Vec<f64> = world.organisms().map(|organism| organism.energy()).collect();
    assert!(energies[0] == energies[1] && energies[0] > 0.7 && energies[2] < 1e-9, "{energies:?}");
}

#[test]
fn a_child_is_born_small_beside_its_parent_with_the_memory_it_was_handed() {
    let scenario = pen(
        json!({ "rabbit": { "kind": "herbivore", "behaviour": "mind", "start_energy": 1 } }),
        &[("rabbit", [50.0, 50.0])],
    );
    let mind = |senses: &Senses, memory: &mut Table| {
        memory.set("too_soon", senses.outcome() == Outcome::Refused(Refusal::TooSoon));
        let mut heirloom = Table::new();
        heirloom.set("mother", senses.id());
        Intent::new().breed_with(heirloom)
    };
    let world = run_mind(&scenario, mind, 3);
    let [mother, child] = world.organisms().collect::<Vec<_>>()[..] else { panic!("expected one child") };
    assert!(child.radius() < mother.radius() && child.position().distance(mother.position()) < 15.0);
    assert_eq!(child.memory().id("mother"), Some(mother.id()));
    assert!(first_memory(&world).flag("too_soon"));
    assert_eq!(run_mind(&scenario, mind, 300).organisms().nth(1).unwrap().radius(), 5.0);
}

#[test]
fn sight_is_nearest_first_and_stops_at_range_walls_and_camouflage() {
    let still = |camouflage| json!({ "kind": "herbivore", "behaviour": "traveller", "camouflage": camouflage });
    let species = json!({ "watcher": { "kind": "carnivore", "behaviour": "mind", "sight": 100 }, "plain": still(0.0), "hider": still(0.6) });
    let others = [
        ("plain", [290.0, 100.0]),
        ("plain", [200.0, 130.0]),
        ("plain", [330.0, 100.0]),
        ("plain", [140.0, 100.0]),
        ("hider", [200.0, 30.0]),
        ("hider", [235.0, 80.0]),
    ];
    let mut scenario = pen(species, &[&[("watcher", [200.0, 100.0])], &others[..]].concat());
    scenario["obstacles"] =
        json!([{ "x": 160, "y": 80, "width": 5, "height": 20 }, { "x": 160, "y": 100, "width": 5, "height": 20 }]);
    let mind = |senses: &Senses, memory: &mut Table| {
        memory
            .set("seen", format!("{:?}", senses.visible(Filter::Any).map(|seen| seen.id().get()).collect::<Vec<_>>()));
        Intent::new()
    };
    assert_eq!(first_memory(&run_mind(&scenario, mind, 1)).text("seen"), Some("[3, 7, 2]"));
}

#[test]
fn the_nearest_is_the_first_in_sight_among_ties_rocks_and_camouflage() {
    let on_a_lattice = (0..100).map(|at| json!({ "species": "watcher", "at": [20 + at % 10 * 12, 20 + at / 10 * 12] }));
    let scenario = json!({
        "world": { "width": 900, "height": 900 }, "rocks": { "count": 25 }, "rules": { "life_cycle": false },
        "species": {
            "watcher": { "kind": "herbivore", "count": 150, "behaviour": "mind", "sight": 150, "radius": 3 },
            "hider": { "kind": "carnivore", "count": 40, "behaviour": "traveller", "camouflage": 0.7 },
            "clover": { "kind": "plant", "count": 300 },
        },
        "organisms": Vec::from_iter(on_a_lattice),
    });
    let mind = |senses: &Senses, _: &mut Table| {
        for filter in [Filter::Any, Filter::Kin, Filter::Threat, Filter::Food] {
            let all = Vec::from_iter(senses.visible(filter));
            assert!(all.is_sorted_by_key(|seen| seen.distance()) && all.iter().all(|seen| seen.id() != senses.id()));
            assert_eq!(senses.nearest(filter).map(|seen| seen.id()), all.first().map(|seen| seen.id()));
        }
        Intent::new().steer(senses.position() - senses.world_size() / 2.0)
    };
    assert_eq!(run_mind(&scenario, mind, 10).faults(), [""; 0]);
}

#[test]
fn a_grazer_gives_up_on_food_behind_a_slit_and_eats_what_it_can_reach() {
    let species =
        json!({ "clover": { "kind": "plant", "growth": 0 }, "rabbit": { "kind": "herbivore", "start_energy": 0.3 } });
    let mut scenario =
        pen(species, &[("rabbit", [180.0, 100.0]), ("clover", [225.0, 100.0]), ("clover", [110.0, 100.0])]);
    scenario["obstacles"] =
        json!([{ "x": 200, "y": 0, "width": 5, "height": 98 }, { "x": 200, "y": 102, "width": 5, "height": 98 }]);
    let energies: Vec<f64> = run(&scenario, 120).organisms().map(|organism| organism.energy()).collect();
    assert!(energies[1] > 0.5 && energies[2] < 0.1, "{energies:?}");
}

#[test]
fn neither_name_nor_place_in_the_file_gives_an_edge() {
    let twin = json!({ "kind": "herbivore", "count": 6 });
    let leads = (0..60).map(|seed| {
        let rivals = json!({ "seed": seed, "world": { "width": 300, "height": 300 }, "species": { "clover": { "kind": "plant", "count": 30 }, "a": twin, "b": twin } });
        let world = run(&rivals, 700);
        let [a, b] = ["a", "b"].map(|name| world.organisms().filter(|organism| organism.species() == name).map(|animal| animal.energy()).sum::<f64>());
        a > b
    });
    assert!((19..=41).contains(&leads.filter(|&a_leads| a_leads).count()));
}

/// Everyone breeds on every tick, and starts full.
fn breeders(changes: Value) -> Value {
    let mut animal = json!({ "kind": "herbivore", "count": 200, "behaviour": "mind", "hunger": false, "solid": false,
        "start_energy": 1, "lifespan": 1e9, "maturity": 1000, "breed_energy": 0.9, "breed_interval": 1 });
    changes.as_object().unwrap().iter().for_each(|(key, value)| animal[key] = value.clone());
    field(json!({ "vole": animal }))
}

#[test]
fn a_parent_pays_what_its_child_gets_however_the_child_mutates() {
    let scenario = breeders(json!({ "mutation": 0.3, "breed_cost": 0.8 }));
    let [before, after] = [0, 3].map(|ticks| run_mind(&scenario, |_, _| Intent::new().breed(), ticks));
    assert!(population(&after, "vole") > 300);
    assert!((after.measures()["vole.energy.sum"] - before.measures()["vole.energy.sum"]).abs() < 1e-6);
}

#[test]
fn a_parent_gives_no_more_than_living_has_left_it() {
    let scenario = breeders(json!({ "count": 1, "breed_cost": 1, "energy": 100, "radius": 5, "metabolism": 30 }));
    let world = run_mind(&scenario, |_, _| Intent::new().breed(), 1);
    assert_eq!(Vec::from_iter(world.organisms().map(|vole| vole.energy())), [0.0, 0.7]);
}
