use super::*;

const RIVER: [f64; 4] = [180.0, 0.0, 40.0, 160.0];

#[test]
fn a_step_is_the_speed_times_the_pace_and_a_species_has_the_last_word() {
    let mut scenario = lone(json!({ "base": "bog", "types": { "bog": { "pace": 0.25 } } }));
    assert_eq!(walk(&scenario).len() - 1, 600);
    scenario["species"]["walker"]["pace"] = json!({ "Bog": 0.5 });
    assert_eq!(walk(&scenario).len() - 1, 300);
    scenario["species"]["walker"]["pace"] = json!({ "other": 1 });
    assert_eq!(walk(&scenario).len() - 1, 150);
    (scenario["ground"], scenario["species"]["walker"]["pace"]) = (Value::Null, json!({ "grass": 0.5 }));
    assert_eq!(walk(&scenario).len() - 1, 300);
}

#[test]
fn water_bars_the_whole_body_of_one_that_cannot_swim() {
    let mut scenario = lone(json!({ "areas": [area("water", RIVER)] }));
    let is_dry = |at: &Point| (at.x - 200.0).abs() > 25.0 - 1e-6 || at.y > 165.0 - 1e-6;
    assert!(walk(&scenario).iter().all(is_dry));
    scenario["species"]["walker"]["pace"] = json!({ "water": 1 });
    assert_eq!(walk(&scenario).len() - 1, 150);
}

#[test]
fn plants_grow_by_the_fertility_and_never_where_it_is_0() {
    let gain = |fertility: f64| {
        let scenario = json!({ "world": { "width": 99, "height": 99 }, "ground": { "types": { "grass": { "fertility": fertility } } },
            "species": { "fern": { "kind": "plant", "count": 1, "start_energy": 0.05 } } });
        run(&scenario, 10).measures()["fern.energy.sum"] - 1.5
    };
    assert!((gain(0.5) - 0.25).abs() < 1e-9 && (gain(2.0) - 1.0).abs() < 1e-9);

    let pond = json!({ "world": { "width": 800, "height": 400 }, "ground": { "areas": [area("water", [400.0, 0.0, 400.0, 400.0])] },
        "species": { "fern": { "kind": "plant", "count": 15 }, "lily": { "kind": "plant", "count": 15, "fertility": { "water": 1, "other": 0 } } } });
    let world = run(&pond, 1500);
    assert!(world.censuses().all(|(_, census)| census.births() > 10));
    assert!(world.organisms().all(|plant| (plant.species() == "lily") == (plant.position().x >= 400.0)));
}

#[test]
fn rows_read_the_same_as_people_type_them() {
    let of = |ground: Value| letters(&run(&json!({ "ground": ground }), 0), 16.0);
    let plain = of(json!({ "rows": ["..~~", "#%~&"] }));
    assert_eq!(plain, ["ggww", "#mwf"]);
    assert_eq!(
        of(
            json!({ "rows": ["", "..Ww ", "xmwf", ""], "marks": { "w": "Water", "m": "mud", "f": "forest", "X": "wall" } })
        ),
        plain
    );
    let fitted = json!({ "world": { "width": 400, "height": 300 }, "ground": { "base": "sand", "rows": [".~", "~,"], "areas": [area("mud", [0.0, 0.0, 60.0, 60.0])] } });
    assert_eq!(letters(&run(&fitted, 0), 100.0), ["mwws", "wggs", "wggs"]);
}

#[test]
fn a_mistake_is_named() {
    for (ground, cause) in [
        (json!({ "base": "snad" }), "did you mean \"sand\""),
        (json!({ "rows": ["..", "..."] }), "ground.rows.1: this row has 3 cells"),
        (json!({ "rows": [".?"] }), "the mark \"?\" has no meaning"),
        (json!({ "rows": ["."], "marks": { "ab": "mud" } }), "one character"),
        (json!({ "rows": ["."], "generate": {} }), "only one of"),
        (json!({ "cell": 0.01 }), "more than the limit"),
        (json!({ "types": { "wall": {} } }), "a meaning of its own"),
        (json!({ "types": { "mud": { "pace": 2 } } }), "the maximum is 1"),
        (json!({ "areas": [area("lava", RIVER)] }), "ground.areas.0.type"),
        (json!({ "base": "water" }), "is on ground where its pace is 0"),
    ] {
        let said = refusal(&lone(ground));
        assert!(said.contains(cause), "{said}");
    }
    let mut scenario = lone(json!({}));
    scenario["species"]["walker"]["pace"] = json!({ "watr": 1 });
    assert!(
        refusal(&scenario)
            .contains("species.walker.pace.watr: unknown type of ground \"watr\"; did you mean \"water\"")
    );
}

#[test]
fn the_terrain_of_a_world_that_wraps_refuses_paces() {
    let world = run(&json!({ "world": { "width": 400, "height": 200, "wrap": true } }), 0);
    let bog = Rect::new(10.0, 10.0, 50.0, 50.0);
    for result in [world.terrain().with_paces([(bog, 0.0)]), world.terrain().with_pace_grid(10.0, |_, _| 0.5)] {
        assert!(result.err().unwrap().to_string().contains("wraps"));
    }
}
