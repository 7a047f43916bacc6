//! Brains, as a whole mind and inside a script.

use super::*;

fn with_brain(mut scenario: Json, brain: Json) -> Json {
    scenario["species"]["walker"]["brain"] = brain;
    scenario
}

/// A default brain with no hidden layer, and these weights as (action, input), where input 0 is the bias.
fn wired(links: &[(usize, usize, f64)]) -> Json {
    let mut weights = vec![0.0; 7 * 21];
    links.iter().for_each(|&(action, input, weight)| weights[action * 21 + input] = weight);
    json!({ "hidden": [], "weights": weights })
}

#[test]
fn a_script_gets_what_the_weights_say() {
    let brain = json!({ "inputs": 2, "hidden": [1], "outputs": 2, "weights": [0.1, 0.5, -1, 0, 2, 0.3, -1] });
    let body = "me.memory.a, me.memory.b = unpack(me:brain({ 1, 0.25 }))";
    let (memory, hidden) = (memory(&run(&with_brain(lone(), brain), body, 1)), 0.35_f64.tanh());
    for (key, wanted) in [("a", (2.0 * hidden).tanh()), ("b", (0.3 - hidden).tanh())] {
        assert!((memory.number(key).unwrap() - wanted).abs() < 1e-4, "{memory:?}");
    }
}

#[test]
fn wrong_inputs_are_faults_that_name_the_cause() {
    assert_fault("me:brain({ 1 })", "has no brain");
    for (inputs, cause) in [("1", "takes 2 inputs, but was given 1"), ("1, 0 / 0", "finite")] {
        let script = thinking(&format!("me:brain({{ {inputs} }})"));
        let world = after(1, start(&with_brain(lone(), json!({ "inputs": 2 })), &script).unwrap());
        assert!(world.faults()[0].contains(cause), "{:?}", world.faults());
    }
}

#[test]
fn a_brain_past_a_limit_or_of_the_wrong_shape_is_refused() {
    let refusal = |scenario: Json| start(&scenario, &thinking("")).err().unwrap().to_string();
    for (brain, cause) in [
        (json!({ "hidden": [1025] }), "1024"),
        (json!({ "hidden": [0] }), "hidden"),
        (json!({ "hidden": [1, 1, 1, 1, 1, 1, 1, 1, 1] }), "hidden"),
        (json!({ "hidden": [400, 400] }), "limit of 100000"),
        (json!({ "inputs": 1, "hidden": [], "outputs": 1, "weights": [1, 2, 3] }), "need 2 weights"),
    ] {
        let said = refusal(with_brain(lone(), brain));
        assert!(said.contains(cause), "{said}");
    }
    let mut built_in = with_brain(lone(), json!({ "inputs": 3 }));
    built_in["species"]["walker"]["behaviour"] = json!("brain");
    assert!(refusal(built_in).contains("has 20 senses"));
    let mut many = with_brain(herd(), json!({ "hidden": [300, 300] }));
    many["species"]["walker"]["count"] = json!(6000);
    assert!(refusal(many).contains("weights in all"));
}

#[test]
fn founders_draw_their_own_weights_on_any_number_of_threads() {
    let script =
        thinking("local out = me:brain({ me.x / 2000, me.y / 2000 }) me:move_to(me.x + out[1], me.y + out[2])");
    let world = one_history(&with_brain(herd(), json!({ "inputs": 2, "outputs": 2 })), &script, 10);
    let firsts = std::collections::BTreeSet::from_iter(world.animals().map(|it| it.weights()[0].to_bits()));
    assert_eq!(firsts.len(), 601);
}

#[test]
fn a_brain_wired_to_turn_towards_food_outbreeds_one_wired_to_turn_away() {
    let young = |turn: f64| {
        let scenario = json!({
            "world": { "width": 700, "height": 700 },
            "species": {
                "clover": { "kind": "plant", "count": 40, "growth": 0.2 },
                "bug": { "kind": "herbivore", "count": 12, "brain": wired(&[(0, 2, turn), (2, 0, 1.0), (3, 0, 1.0)]) }
            }
        });
        after(1200, start(&scenario, "").unwrap()).census("bug").unwrap().births()
    };
    let [towards, away] = [4.0, -4.0].map(young);
    assert!(towards > 60 && towards > 2 * away, "{towards} and {away}");
}

#[test]
fn the_manuals_world_and_script_run() {
    let block = |language: &str| {
        include_str!("../../docs/evolution.md")
            .split(&format!("```{language}\n"))
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
    };
    let mut scenario: Json = serde_json::from_str(block("json")).unwrap();
    assert!(after(600, start(&scenario, "").unwrap()).census("bug").unwrap().births() > 0);

    scenario["species"]["fox"] = json!({ "kind": "carnivore", "count": 5 });
    scenario["species"]["bug"]["behaviour"] = json!("mind.luau");
    scenario["species"]["bug"]["brain"] = json!({ "inputs": 2, "hidden": [3], "outputs": 1 });
    assert_eq!(after(100, start(&scenario, block("lua")).unwrap()).faults(), [""; 0]);
}

#[test]
fn an_agent_that_never_thinks_keeps_its_brain_through_a_save() {
    let scenario = json!({ "world": { "width": 99, "height": 99 }, "species": { "seed": { "kind": "agent", "count": 3, "behaviour": "", "brain": {} } } });
    let world = resumed(&after(2, start(&scenario, "").unwrap()));
    assert_eq!(Vec::from_iter(world.organisms().map(|it| it.weights().len())), [231; 3]);
}

#[test]
fn a_running_world_says_why_it_cannot_be_given_a_brain() {
    let mut world = run(&lone(), "", 1);
    let said = world.apply(&terrarium::Edit::set("species.walker.behaviour", "brain")).unwrap_err().to_string();
    assert!(said.contains("add, remove or reshape a brain"), "{said}");
}
