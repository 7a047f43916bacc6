//! Days and years.

use super::*;

#[test]
fn daylight_season_and_sight_follow_the_sky() {
    let mut scenario = lone();
    let body = "me.memory.daylight, me.memory.season, me.memory.sight = me.daylight, me.season, me.sight";
    let at = |scenario: &Json, tick: u64| {
        let memory = memory(&run(scenario, body, tick + 1));
        ["daylight", "season", "sight"].map(|key| (memory.number(key).unwrap() * 1e6).round() / 1e6)
    };
    assert_eq!(at(&scenario, 20), [1.0, 0.0, 100.0]);
    scenario["sky"] = json!({ "day": 40, "year": 80 });
    scenario["species"]["walker"]["night_sight"] = json!(0.2);
    assert_eq!(
        [0, 10, 20, 80].map(|tick| at(&scenario, tick)),
        [[1.0, 0.0, 100.0], [0.5, 0.125, 60.0], [0.0, 0.25, 20.0], [1.0, 0.0, 100.0]]
    );
}

#[test]
fn what_is_seen_at_noon_is_hidden_at_midnight() {
    let mut scenario = in_a_row(lone(), &[50.0, 130.0]);
    scenario["sky"] = json!({ "day": 40 });
    let seen = |ticks| memory(&run(&scenario, "me.memory.seen = #me:visible('kin')", ticks)).number("seen");
    assert_eq!([1, 21, 41].map(seen), [1.0, 0.0, 1.0].map(Some));
}

#[test]
fn plants_grow_slowly_in_winter() {
    let scenario = json!({
        "world": { "width": 200, "height": 200 },
        "sky": { "year": 1000, "winter_growth": 0.2 },
        "species": { "clover": { "kind": "plant", "count": 1, "energy": 1000, "start_energy": 0.5, "lifespan": 100_000, "breed_interval": 1e9 } }
    });
    let energy = |tick| after(tick, start(&scenario, "").unwrap()).plants().next().unwrap().energy();
    let (winter, summer) = (energy(520) - energy(480), energy(1020) - energy(980));
    assert!((winter / summer - 0.2).abs() < 0.05, "{winter} and {summer}");
}
