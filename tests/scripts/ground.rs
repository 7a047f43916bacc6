//! The ground, as scripts sense and change it.

use terrarium::{Cause, Point};

use super::*;

fn by_a_river() -> Json {
    let mut scenario = lone();
    scenario["ground"] =
        json!({ "base": "sand", "areas": [{ "type": "water", "x": 70, "y": 0, "width": 40, "height": 200 }] });
    scenario
}

#[test]
fn it_is_sensed_within_sight_and_water_hides_nothing() {
    let body = r#"me.memory.all = `{me.ground} {me.pace} {me:ground_at(90, 100)} {me:pace_at(point(90, 100))} ` ..
        `{me:ground_at(151, 100)} {me:ground_at(-1, 100)} {me:nearest("kin").x}`"#;
    let simulation = run(&in_a_row(by_a_river(), &[50.0, 130.0]), body, 1);
    assert_eq!(memory(&simulation).text("all"), Some("sand 0.75 water 0 nil nil 130"));
    assert_eq!(remembered("me.memory.on = me.ground").text("on"), Some("grass"));
}

#[test]
fn the_worlds_script_can_spread_a_fire_and_repeats_across_a_save() {
    let mut scenario = lone();
    scenario["script"] = json!("world.luau");
    scenario["species"]["fern"] = json!({ "kind": "plant", "count": 60 });
    let fire = "return { step = function(world)
        world:paint('ash', point(200, 100), 4 * world.tick)
        assert(world:ground_at(200, 100) == 'ash' and world:ground_at(-1, 0) == nil)
        world:paint_area('water', point(0, 0), point(2 * world.tick, 200))
        assert(world.tick < 9 or not world:spawn('walker', point(6, 50)))
    end }";
    let started =
        start_with(&scenario, &[("world.luau", fire), ("mind.luau", &thinking("me:move_to(0, 100)"))]).unwrap();
    let (straight, resumed) = (after(40, started.clone()), after(20, resumed(&after(20, started))));
    assert!(straight.failure().is_none() && straight.digest() == resumed.digest());
    assert!(straight.census("fern").unwrap().deaths(Cause::Removed) > 40);
    assert!(walker(&straight).position().x >= 85.0);
    assert_eq!([300.0, 380.0].map(|x| straight.ground_at(Point::new(x, 100.0))), [Some("ash"), Some("grass")]);
}

#[test]
fn the_manuals_scenarios_open_and_its_fire_burns_one_wood() {
    let blocks = |language: &'static str| {
        include_str!("../../docs/ground.md").split(language).skip(1).filter_map(|rest| rest.split("```").next())
    };
    assert_eq!(blocks("```jsonc").filter(|text| Scenario::from_json(text).is_ok()).count(), 2);
    let scenario = json!({ "world": { "width": 1400, "height": 900 }, "ground": { "generate": { "seed": 14 } }, "script": "fire.luau" });
    let burnt = after(80, start_with(&scenario, &[("fire.luau", blocks("```lua").next().unwrap())]).unwrap());
    assert_eq!([[900.0, 180.0], [440.0, 680.0]].map(|at| burnt.ground_at(at.into())), [Some("ash"), Some("forest")]);
}

#[test]
fn paint_that_changes_the_type_too_often_is_refused() {
    let scenario =
        json!({ "world": { "width": 2100, "height": 1000 }, "ground": { "cell": 1 }, "script": "mind.luau" });
    let stripes = |count: u32| {
        let body = format!("for x = 1, {count} do world:paint_area('mud', 2 * x, 0, 2 * x + 1, 1000) end");
        start(&scenario, &format!("return {{ setup = function(world)\n{body} end }}"))
    };
    let error = stripes(1001).unwrap_err().to_string();
    assert!(error.starts_with("mind.luau:2: ") && error.contains("limit of 2000000"), "{error}");
    let edit = terrarium::Edit::paint_area("mud", terrarium::Rect::new(2050.0, 5.0, 1.0, 1.0));
    assert!(stripes(1000).unwrap().apply(&edit).unwrap_err().to_string().contains("limit of 2000000"));
}
