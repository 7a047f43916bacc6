use terrarium::{Cause, Edit, Event};

use super::*;

fn meadow() -> Value {
    json!({ "world": { "width": 600, "height": 400 },
        "species": { "clover": { "kind": "plant", "count": 80 }, "rabbit": { "kind": "herbivore", "count": 25 } } })
}

#[test]
fn a_flood_drowns_plants_sets_animals_ashore_and_can_draw_back() {
    let mut scenario = meadow();
    let mut ebb = area("mud", [0.0, 0.0, 600.0, 400.0]);
    ebb["over"] = json!("water");
    scenario["events"] =
        json!([{ "tick": 5, "ground": area("water", [0.0, 0.0, 301.5, 400.0]) }, { "tick": 40, "ground": ebb }]);
    let mut world = run(&scenario, 5);
    assert!(
        world.events().iter().any(|event| matches!(event, Event::GroundChanged { area, .. } if area.max.x == 301.5))
    );
    assert_all_can_stand(&world);
    let removed = ["clover", "rabbit"].map(|name| world.census(name).unwrap().deaths(Cause::Removed));
    assert!(removed[0] > 20 && removed[1] == 0, "{removed:?}");
    let mut twin = resumed(&world);
    (0..60).for_each(|_| [&mut world, &mut twin].into_iter().for_each(Simulation::step));
    assert_eq!(world.digest(), twin.digest());
    assert_eq!(letters(&world, 200.0), ["mmg", "mmg"]);
}

#[test]
fn a_walker_takes_another_way_when_the_ground_ahead_changes() {
    let mut world = run(&lone(json!({})), 20);
    world.apply(&Edit::paint_area("mud", Rect::new(150.0, 80.0, 150.0, 40.0))).unwrap();
    for _ in 0..140 {
        world.step();
        assert_eq!(world.ground_at(world.organisms().next().unwrap().position()), Some("grass"));
    }
    assert_eq!(world.organisms().next().unwrap().position(), Point::new(350.0, 100.0));
    assert!(
        world
            .apply(&Edit::paint_area("mdu", Rect::new(0.0, 0.0, 9.0, 9.0)))
            .unwrap_err()
            .to_string()
            .contains("\"mud\"")
    );
}

#[test]
fn a_pace_can_be_set_in_a_living_world_but_not_where_the_ground_lies() {
    let mut scenario = meadow();
    scenario["ground"] = json!({ "areas": [area("mud", [0.0, 0.0, 300.0, 400.0])] });
    let mut world = run(&scenario, 3);
    world.apply(&Edit::set("ground.types.mud.pace", 0)).unwrap();
    assert!(world.organisms().filter(|one| one.species() == "rabbit").all(|rabbit| rabbit.position().x > 300.0));
    assert_eq!(world.census("rabbit").unwrap().population(), 25);
    assert!(world.apply(&Edit::set("ground.base", "sand")).unwrap_err().to_string().contains("how a world starts"));
}

#[test]
fn a_save_with_ground_and_pictures_still_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1-ground.save");
    let mut world = Simulation::load(path, &Behaviours::new()).unwrap();
    assert_eq!(letters(&world, 50.0), ["gw#b", "gwgb", "sssb"]);
    (0..400).for_each(|_| world.step());
    assert_eq!(world.organisms().next().unwrap().position(), Point::new(125.0, 75.0));
}
