//! Fields, as animals and scenarios meet them.

use terrarium::{Edit, Point, Rect};

use super::*;

fn with_field(mut scenario: Json, field: Json) -> Json {
    scenario["fields"] = json!({ "grass": field });
    scenario
}

#[test]
fn takers_share_by_what_they_ask_and_then_deposits_are_made() {
    let scenario = with_field(in_a_row(lone(), &[20.0, 50.0]), json!({ "cell": 400, "start": 9 }));
    let body =
        "me.memory[me.tick + 1] = me.taken if me.tick == 0 then me:take('grass', 6 * me.id):deposit('grass', 1) end";
    let simulation = run(&scenario, body, 3);
    let taken: Vec<Table> = simulation.organisms().map(|taker| taker.memory()).collect();
    assert_eq!(taken, [[0, 3, 0], [0, 6, 0]].map(Table::from_iter));
    assert_eq!(measure(&simulation, "grass.sum"), 2.0);
}

#[test]
fn a_deposit_lands_where_the_tick_began() {
    let simulation = run(&with_field(lone(), json!({ "cell": 1 })), "me:steer(1, 0):deposit('grass', 4)", 1);
    assert_eq!(
        [50.0, 52.0, -1.0].map(|x| simulation.sense("Grass", Point::new(x, 100.0)).unwrap()),
        [Some(4.0), Some(0.0), None]
    );
    assert!(simulation.sense("gras", Point::ZERO).unwrap_err().to_string().contains("did you mean \"grass\""));
}

#[test]
fn grazing_moves_energy_and_says_why_it_cannot() {
    let grazed = |eats: Json, start: f64, ticks| {
        let mut scenario = with_field(costless(), json!({ "cell": 400, "start": start }));
        scenario["species"]["walker"]["eats"] = eats;
        let simulation = run(&scenario, "me.memory.last = me.refusal or me.outcome me:graze('grass')", ticks);
        let [energy, grass] =
            ["walker.energy.sum", "grass.sum"].map(|name| (1e6 * measure(&simulation, name)).round() / 1e6);
        format!("{} {energy} {grass}", memory(&simulation).text("last").unwrap())
    };
    assert_eq!(grazed(json!(["grass"]), 90.0, 2), "ate 51.6 88.4");
    assert_eq!(grazed(json!(["Grass"]), 90.0, 99), "full 100 40");
    assert_eq!(grazed(json!(["grass"]), 1.0, 9), "nothing_left 51 0");
    assert_eq!(grazed(json!([]), 90.0, 2), "not_food 50 90");
}

#[test]
fn the_built_in_grazer_and_its_script_live_alike_on_a_field() {
    let mut scenario = with_field(lone(), json!({ "start": 3, "growth": 0.01, "most": 3 }));
    (scenario["rules"], scenario["species"]["walker"]["eats"]) = (json!({}), json!(["grass"]));
    let scripted = after(900, start(&scenario, include_str!("../../scenarios/grazer.luau")).unwrap());
    scenario["species"]["walker"]["behaviour"] = json!("grazer");
    let native = after(900, start(&scenario, "").unwrap());
    assert!(native.census("walker").unwrap().births() > 2);
    assert_eq!(native.measures(), scripted.measures());
}

#[test]
fn a_field_is_sensed_only_within_sight() {
    let mut scenario = with_field(lone(), json!({ "start": 2 }));
    scenario["obstacles"] = json!([{ "x": 0, "y": 140, "width": 400, "height": 10 }]);
    let body = r#"me.memory.all = `{me:sense("grass")} {me:sense("grass", 150, 100)} {me:sense("grass", point(151, 100))} ` ..
        `{me:sense("grass", 50, 160)} {me:sense("grass", -1, 100)}`"#;
    assert_eq!(memory(&run(&scenario, body, 1)).text("all"), Some("2 2 nil nil nil"));
}

#[test]
fn a_field_follows_walls_and_settings_across_a_save() {
    let mut simulation = run(&with_field(lone(), json!({ "start": 1 })), "", 1);
    let wall = Rect::new(200.0, 0.0, 100.0, 200.0);
    simulation.apply(&Edit::add_wall(wall)).unwrap();
    simulation.apply(&Edit::set("fields.grass.growth", 1)).unwrap();
    let mut simulation = after(1, resumed(&simulation));
    assert_eq!(measure(&simulation, "grass.sum"), 2.0 * 600.0);
    simulation.apply(&Edit::remove_wall(wall)).unwrap();
    assert_eq!(measure(&after(1, simulation.clone()), "grass.sum"), 3.0 * 600.0 + 200.0);
    assert_eq!(measure(&simulation, "grass.sum"), 2.0 * 600.0, "a clone has cells of its own");
    for (path, value) in [
        ("fields.grass.cell", "5"),
        ("fields.grass.start", "5"),
        ("fields.moss", "{}"),
        ("species.walker.solid", "false"),
    ] {
        assert!(
            simulation.apply(&Edit::set(path, value)).unwrap_err().to_string().contains("decides how a world starts")
        );
    }
}

#[test]
fn a_crowd_on_fields_has_one_history() {
    let mut scenario = with_field(herd(), json!({ "cell": 100, "start": 30, "growth": 0.1 }));
    scenario["fields"]["scent"] = json!({ "cell": 5, "diffuse": 0.3, "decay": 0.02 });
    let body = "me:steer(me:gradient('scent'):unit() + point(math.random(), 0.1)):deposit('scent', math.random())
        me:take('grass', math.random()):record('got', me.taken):show('got', me.taken)";
    assert!(measure(&one_history(&scenario, &thinking(body), 30), "walker.got.mean") > 0.1);
}

#[test]
fn mistakes_in_fields_are_named() {
    for (fields, expected) in [
        (json!({ "dust": { "cell": 0.05 } }), "fields.dust.cell: 8000 by 4000 cells would pass the limit"),
        (json!({ "a": { "cell": 0.09 }, "b": { "cell": 0.09 } }), "fields.b.cell"),
        (json!({ "walker.energy": {} }), "begins as a species' measures do"),
        (json!({ "Walker": {} }), "a species has this name too"),
        (json!({ "dust": { "difuse": 1 } }), "did you mean \"diffuse\""),
        (json!({ "dust": { "colour": "gren" } }), "did you mean \"green\""),
        ((0..65).map(|at| (format!("f{at}"), json!({}))).collect(), "limit of 64"),
    ] {
        let mut scenario = lone();
        scenario["fields"] = fields;
        let error = start(&scenario, "").unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    for call in ["sense('gras')", "gradient('gras')", "deposit('gras', 1)", "take('gras', 1)", "graze('gras')"] {
        let simulation = after(1, start(&with_field(lone(), json!({})), &thinking(&format!("me:{call}"))).unwrap());
        assert_eq!(simulation.faults(), ["mind.luau:2: unknown field \"gras\"; did you mean \"grass\"?"]);
    }
}

#[test]
fn a_thin_wall_stops_a_field_from_when_it_is_built_until_it_is_erased() {
    let wall = json!({ "x": 198, "y": 0, "width": 4, "height": 200 });
    let source = json!({ "diffuse": 1, "patches": [{ "along": [[175, 100]], "radius": 8, "value": 100 }] });
    let mut scenario = with_field(lone(), source);
    scenario["events"] = json!([{ "tick": 1, "add_wall": wall }, { "tick": 41, "remove_wall": wall }]);
    let beyond = |simulation: &Simulation| simulation.sense("grass", Point::new(205.0, 100.0)).unwrap().unwrap();
    let sealed = after(20, resumed(&run(&scenario, "", 20)));
    assert_eq!(beyond(&sealed), 0.0);
    assert!(beyond(&after(1, sealed)) > 0.1);
}
