//! Who descends from whom, and the lines that they form.

use std::collections::BTreeMap;

use super::*;

fn warren(rabbit: Json) -> Json {
    let mut scenario = json!({
        "world": { "width": 600, "height": 600 },
        "species": {
            "clover": { "kind": "plant", "count": 150, "growth": 0.2 },
            "walker": { "kind": "herbivore", "count": 30, "maturity": 60, "breed_interval": 60, "lifespan": 400, "bite": 3 }
        }
    });
    rabbit.as_object().unwrap().iter().for_each(|(key, value)| scenario["species"]["walker"][key] = value.clone());
    scenario
}

fn saved_lines(world: &Simulation) -> Json {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    world.save(&file).unwrap();
    serde_json::from_str::<Json>(std::fs::read_to_string(file).unwrap().lines().nth(1).unwrap()).unwrap()["evolution"]
        .take()
}

#[test]
fn parents_generation_and_founder_agree_with_the_births_that_were_seen() {
    let mind = thinking(
        "local food = me:nearest('food', function(it) return it.energy > 0.1 end)
        local mate = me.can_breed and me:nearest('kin', function(it) return it.is_adult end)
        if mate then me:move_after(mate):mate(mate) elseif food then me:move_after(food):eat(food) end",
    );
    let (mut world, mut known) = (start(&warren(json!({ "behaviour": "mind.luau" })), &mind).unwrap(), BTreeMap::new());
    for _ in 0..1200 {
        for animal in world.animals() {
            let wanted = match animal.parents()[..] {
                [] => (0, animal.id()),
                [mother, father] if known.contains_key(&father) => {
                    let (generation, founder) = known[&mother];
                    (generation + 1, founder)
                }
                _ => panic!("{:?}", animal.parents()),
            };
            assert_eq!((animal.generation(), animal.founder()), wanted);
            known.insert(animal.id(), wanted);
        }
        world.step();
    }
    assert!(world.animals().any(|animal| animal.generation() > 3));
    let tree = world.family_tree();
    for animal in world.animals() {
        let label = animal.id().to_string();
        let has_it = |line: &&str| line.split(['(', ')', ',', ';']).any(|node| node.split(':').next() == Some(&label));
        assert!(tree.lines().find(has_it).unwrap().ends_with(&format!("{};", animal.founder())));
    }
}

#[test]
fn a_script_knows_its_ancestry() {
    let mut scenario = costless();
    scenario["species"]["walker"]["start_energy"] = json!(1);
    let body = "me.memory.told = `{table.concat(me.parents, ' ')}/{me.generation}/{me.founder}` me:breed()";
    let world = run(&scenario, body, 300);
    assert_eq!(
        Vec::from_iter(world.animals().map(|it| it.memory().text("told").unwrap().to_owned()))[..2],
        ["/0/1", "1/1/1"]
    );
}

#[test]
fn lines_and_their_story_are_the_same_across_saves_and_threads() {
    let scenario = warren(json!({ "mutation": 0.15 }));
    let on = |threads, world| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| after(730, world))
    };
    let half_way = on(1, start(&scenario, "").unwrap());
    let [resumed, straight] = [on(3, resumed(&half_way)), on(1, half_way)];
    assert_eq!((saved_lines(&resumed), resumed.family_tree()), (saved_lines(&straight), straight.family_tree()));
    assert!(saved_lines(&straight).to_string().contains("A new walker line"));

    let unchanging = after(1460, start(&warren(json!({})), "").unwrap());
    assert!(!saved_lines(&unchanging).to_string().contains("line,"));
}

#[test]
fn a_founders_clones_share_one_line_whatever_the_size_of_their_brains() {
    for hidden in [2, 32] {
        let brain = json!({ "inputs": 20, "hidden": [hidden], "mutation": 0 });
        let world = after(300, start(&warren(json!({ "behaviour": "grazer", "brain": brain })), "").unwrap());
        let evolution = saved_lines(&world);
        let line_of = |id: terrarium::Id| {
            evolution["tree"].as_array().unwrap().iter().find(|it| it[0] == id.get()).map(|it| &it[3])
        };
        let children = Vec::from_iter(world.animals().filter(|it| it.generation() > 0));
        assert!(children.len() > 20);
        assert!(
            children.iter().all(|it| line_of(it.id()) == line_of(it.founder()) && line_of(it.id()) != Some(&json!(0)))
        );
    }
}

#[test]
fn bodies_do_not_shrink_to_dust() {
    let world = after(8000, start(&warren(json!({ "mutation": 0.1 })), "").unwrap());
    let radii = Vec::from_iter(world.animals().filter(|it| it.is_adult()).map(|it| it.radius()));
    let mean = radii.iter().sum::<f64>() / radii.len() as f64;
    assert!((3.5..12.0).contains(&mean), "{mean}");
}
