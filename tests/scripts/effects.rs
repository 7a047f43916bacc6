//! Showing, measuring, logging, dying, spending and giving.

use terrarium::{Cause, Event};

use super::*;

fn energies(simulation: &Simulation) -> Vec<f64> {
    simulation.organisms().map(|organism| (1e8 * organism.energy()).round() / 1e6).collect()
}

#[test]
fn a_shown_value_is_read_from_the_next_tick_until_it_is_changed() {
    let body = r#"
        if me.id == 1 and me.tick == 1 then me:show("mood", "glad"):show("rank", 2) end
        if me.id == 1 and me.tick == 3 then me:show("mood", nil) end
        local shown = me:nearest("kin").shown
        me.memory.seen = (me.memory.seen or "") .. `{shown.mood}/{shown.rank} `"#;
    let simulation = run(&in_a_row(lone(), &[50.0, 80.0]), body, 5);
    let watcher = simulation.organisms().nth(1).unwrap().memory();
    assert_eq!(watcher.text("seen"), Some("nil/nil nil/nil glad/2 glad/2 nil/2 "));
    assert_eq!(walker(&simulation).shown().number("rank"), Some(2.0));
}

#[test]
fn a_failed_turn_has_no_effects() {
    let simulation =
        after(1, start(&costless(), &thinking("me:show('a', 1):count('n'):spend(9):die('x') error('no')")).unwrap());
    assert!(walker(&simulation).shown().is_empty());
    assert_eq!(simulation.measures().into_iter().collect::<Vec<_>>(), [("walker.energy.sum".to_owned(), 50.0)]);
}

#[test]
fn tints_and_drawings_change_no_history() {
    let script =
        thinking("if me.params.a > me.params.b then me:tint('red'):draw_circle(me, 9):draw_text(me, 5, '#fa0') end");
    let mut scenario = lone();
    scenario["params"] = json!({ "a": 1, "b": 0 });
    let mut painted = after(2, start(&scenario, &script).unwrap());
    scenario["params"]["b"] = json!(2);
    painted.apply(&terrarium::Edit::set("params.b", 2)).unwrap();
    assert_eq!((painted.digest(), painted.faults()), (after(2, start(&scenario, &script).unwrap()).digest(), &[][..]));
}

#[test]
fn records_are_of_one_tick_and_counts_run_on() {
    let body = r#"
        me:record("x", 0):record("x", me.x):record("is_first", me.id == 1):count("turns"):count("turns", 0.5)
        if me.tick == 0 then me:record("early", 7) end"#;
    let simulation = run(&in_a_row(lone(), &[50.0, 80.0]), body, 3);
    let expected = [
        ("early.sum", 0.0),
        ("energy.sum", 200.0),
        ("is_first.mean", 0.5),
        ("is_first.sum", 1.0),
        ("turns", 9.0),
        ("x.mean", 65.0),
        ("x.sum", 130.0),
    ];
    assert_eq!(simulation.measures(), expected.map(|(name, value)| (format!("walker.{name}"), value)).into());
}

#[test]
fn a_log_names_the_other_and_the_amount() {
    let simulation = run(&in_a_row(lone(), &[50.0, 80.0]), "if me.id == 2 then me:log('met', me:nearest(), 3) end", 1);
    let [Event::Logged { id, name, other: Some(other), other_species: Some(species), amount, at, .. }] =
        simulation.events()
    else {
        panic!("{:?}", simulation.events())
    };
    assert_eq!((id.get(), &**name, other.get(), &**species, *amount, at.x), (2, "met", 1, "walker", Some(3.0), 80.0));
}

#[test]
fn a_chosen_death_is_counted_once_under_its_own_name() {
    let body = "me:spend(1000):die(if me.id == 1 then 'plague' else 'old_age')";
    for scenario in [lone(), costless()] {
        let simulation = resumed(&run(&in_a_row(scenario, &[50.0, 80.0]), body, 2));
        let census = simulation.census("walker").unwrap();
        assert_eq!(census.named_deaths().collect::<Vec<_>>(), [("plague", 1)]);
        assert_eq!([Cause::Named, Cause::OldAge, Cause::Starved].map(|cause| census.deaths(cause)), [1, 1, 0]);
        assert_eq!((census.population(), simulation.organisms().count()), (0, 0));
    }
}

#[test]
fn causes_past_the_limit_count_as_other_with_one_warning() {
    let simulation = run(&herd(), "me:die('cause ' .. me.id)", 1);
    let census = simulation.census("walker").unwrap();
    assert_eq!((census.named_deaths().count(), census.named_deaths().last()), (101, Some(("other", 501))));
    assert_eq!(simulation.events().iter().filter(|event| matches!(event, Event::Warning { .. })).count(), 1);
}

#[test]
fn a_gift_is_no_more_than_the_giver_has_or_the_other_has_room_for() {
    let row = in_a_row(costless(), &[50.0, 61.0, 72.0]);
    let give = |body: &str| energies(&run(&row, &format!("local other = me:nearest('kin') {body}"), 1));
    assert_eq!(give("if me.id == 1 then me:spend(10):give(other, 15) end"), [25.0, 65.0, 50.0]);
    assert_eq!(give("if me.id ~= 2 then me:give(other, if me.id == 1 then 15 else 45) end"), [37.5, 100.0, 12.5]);
    assert_eq!(give("if me.id == 1 then me:spend(30):give(other, 45) end"), [70.0, 50.0], "it starves");
}

#[test]
fn gifts_in_a_crowd_neither_make_nor_lose_energy() {
    let mut crowd = costless();
    crowd["species"]["walker"]["count"] = json!(600);
    crowd["species"]["walker"]["solid"] = json!(false);
    let body = "local other = me:nearest('kin') me:move_after(other):give(other, 90 * math.random()):record('gave', me.outcome == 'gave')";
    let simulation = one_history(&crowd, &thinking(body), 4);
    assert!((measure(&simulation, "walker.energy.sum") - 601.0 * 50.0).abs() < 1e-6);
    assert!(measure(&simulation, "walker.gave.sum") > 100.0);
}

#[test]
fn what_is_spent_cannot_also_go_to_a_child() {
    let mut scenario = costless();
    scenario["species"]["walker"]["start_energy"] = json!(1);
    assert_eq!(energies(&run(&scenario, "me:breed():spend(60)", 1)), [10.0, 30.0]);
    assert_eq!(energies(&run(&scenario, "me:breed():spend(90)", 1)), [10.0]);
}

#[test]
fn energy_needs_the_life_cycle() {
    for call in ["me:spend(5)", "me:give(me:nearest(), 5)", "me:mate(me:nearest())"] {
        let simulation = run(&in_a_row(lone(), &[50.0, 61.0]), &format!("me.memory.why = me.refusal {call}"), 2);
        assert_eq!((memory(&simulation).text("why"), energies(&simulation)), (Some("no_life_cycle"), vec![100.0; 2]));
    }
}

#[test]
fn what_makes_no_sense_is_a_fault_with_its_line() {
    for (body, expected) in [
        ("me:spend(-1)", "spend was given -1"),
        ("me:show('a', {})", "a number, a boolean or text"),
        ("me:show('a')", "a number, a boolean or text"),
        ("me:show('a', 0 / 0)", "must be finite"),
        ("me:show('a', ('x'):rep(81))", "limit of 80"),
        ("me:show('', 1)", "1 to 100 printable"),
        ("for i = 1, 17 do me:show('v' .. i, i) end", "limit of 16"),
        ("for i = 1, 33 do me:draw_circle(me, i) end", "limit of 32"),
        ("for i = 1, 257 do me:log('x') end", "limit of 256"),
        ("me:record('a', 'text')", "a number or a boolean"),
        ("me:record('a', 1e19)", "within 1e18"),
        ("me:record('energy', 1)", "the engine measures energy"),
        ("me:count('a.sum')", "belongs to recorded"),
        ("me:tint('rde')", "did you mean \"red\""),
        ("me:draw_line(1, 2, 3)", "a point"),
        ("me:draw_circle(me, -1)", "radius"),
        ("me:die()", "die needs text"),
        ("me.shown.a = 1", "cannot change"),
    ] {
        assert_fault(body, expected);
    }
}

#[test]
fn names_of_measures_are_bounded_alike_on_any_threads() {
    let simulation = one_history(&herd(), &thinking("me:count('a' .. me.id):count('b' .. me.id)"), 4);
    assert_eq!(simulation.measures().len(), 1001);
    assert_eq!(measure(&simulation, "walker.b500"), 4.0);
    assert!(simulation.faults()[1].starts_with("mind.luau:2: the measure \"a501\" is past the limit of 1000"));
}

#[test]
fn bodies_that_are_not_solid_share_ground_with_any_but_not_with_walls() {
    let mut scenario = in_a_row(lone(), &[50.0, 50.0]);
    scenario["species"]["walker"]["solid"] = json!(false);
    scenario["species"]["bush"] = json!({ "kind": "plant", "radius": 40 });
    scenario["organisms"].as_array_mut().unwrap().push(json!({ "species": "bush", "at": [100, 100] }));
    scenario["obstacles"] = json!([{ "x": 200, "y": 0, "width": 10, "height": 200 }]);
    let places = |ticks| {
        run(&scenario, "me:move_to(199, 100)", ticks)
            .organisms()
            .map(|it| (it.position().x, it.position().y))
            .collect::<Vec<_>>()
    };
    assert_eq!(places(25), [(100.0, 100.0); 3]);
    assert_eq!(places(100)[..2], [(195.0, 100.0); 2]);
}

#[test]
fn a_species_own_params_win_over_the_worlds() {
    let mut scenario = lone();
    scenario["params"] = json!({ "pace": 1, "size": 2 });
    scenario["species"]["walker"]["params"] = json!({ "size": 3 });
    let mut simulation = run(&scenario, "me:record('both', 10 * me.params.pace + me.params.size)", 1);
    assert_eq!(measure(&simulation, "walker.both.sum"), 13.0);
    let earlier = simulation.clone();
    simulation.apply(&terrarium::Edit::set("params.pace", 5)).unwrap();
    assert_eq!([simulation, earlier].map(|world| measure(&after(1, world), "walker.both.sum")), [53.0, 13.0]);
}

#[test]
fn a_full_show_takes_new_values_and_a_swap_but_not_one_more() {
    let then = |body: &str| {
        let body = format!("for i = 1, 16 do me:show('v' .. i, me.tick) end if me.tick == 1 then {body} end");
        after(2, start(&lone(), &thinking(&body)).unwrap())
    };
    for fits in ["", "me:show('v1', nil):show('v1', 5)", "me:show('v1', nil):show('new', 1):show('new', 2)"] {
        let simulation = then(fits);
        let shown = walker(&simulation).shown();
        assert_eq!((simulation.faults(), shown.named().count(), shown.number("v16")), (&[][..], 16, Some(1.0)));
    }
    assert!(then("me:show('new', 1)").faults()[0].contains(r#""new" is past the limit"#));
    assert!(then("me:show('v1', nil):show('new', 1):show('v1', 1)").faults()[0].contains(r#""v1" is past the limit"#));
}

#[test]
fn many_names_given_twice_each_keep_one_place() {
    let body = "for round = 1, 2 do for i = 1, 125 do me:record('m' .. i, round * i):count('m' .. i, i) end end";
    let simulation = run(&lone(), body, 1);
    for i in 1..=125 {
        let both = [".sum", ""].map(|ending| measure(&simulation, &format!("walker.m{i}{ending}")));
        assert_eq!(both, [f64::from(2 * i); 2]);
    }
}
