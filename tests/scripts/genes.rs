//! Genes, mutation and two parents.

use super::*;

/// 400 pairs, apart from each other, who can breed once and at once. The second of each has `sire` as its genes.
fn pairs(genes: Json, dam: Json, sire: Json) -> Json {
    let mut scenario = costless();
    scenario["world"] = json!({ "width": 2100, "height": 2100 });
    let walker = &mut scenario["species"]["walker"];
    (walker["genes"], walker["start_energy"]) = (genes, json!(1));
    let one = |pair: u32, shift: u32, genes: &Json| {
        json!({ "species": "walker", "at": [50 + 100 * (pair % 20) + shift, 50 + 100 * (pair / 20)], "genes": genes, "age": 500 })
    };
    scenario["organisms"] = (0..400).flat_map(|pair| [one(pair, 0, &dam), one(pair, 11, &sire)]).collect();
    scenario
}

const DAMS_MATE: &str = "if me.id % 2 == 1 and me.can_breed then me:mate(me:nearest('kin')) end";

fn children<Read>(simulation: &Simulation, read: impl Fn(Organism) -> Read) -> Vec<Read> {
    simulation.organisms().filter(|organism| organism.age() < 100).map(read).collect()
}

#[test]
fn a_child_of_two_takes_each_gene_by_its_own_toss() {
    let either = json!({ "values": [0, 1] });
    let scenario = pairs(json!({ "a": either, "b": either }), json!({ "a": 0, "b": 0 }), json!({ "a": 1, "b": 1 }));
    let simulation = one_history(&scenario, &thinking(DAMS_MATE), 2);
    let kinds = children(&simulation, |child| child.gene("a").unwrap() + 2.0 * child.gene("b").unwrap());
    let counts = [0.0, 1.0, 2.0, 3.0].map(|kind| kinds.iter().filter(|&&own| own == kind).count());
    assert!(kinds.len() == 400 && counts.iter().all(|count| (70..=130).contains(count)), "{counts:?}");
    assert!(simulation.organisms().take(800).all(|parent| parent.energy() == if parent.id().get() % 2 == 1 { 0.7 } else { 1.0 }));
}

#[test]
fn mutation_has_its_stated_spread_or_chance() {
    let genes = json!({
        "free": { "start": 5, "mutation": 0.1 },
        "held": { "start": 1, "range": [0, 1], "mutation": 0.1 },
        "kind": { "start": 7, "values": [7, 8, 9], "mutation": 0.25 },
    });
    let simulation = run(&pairs(genes, json!({}), json!({})), "if me.can_breed then me:breed() end", 2);
    let of = |gene: &str| children(&simulation, |child| child.gene(gene).unwrap());
    let share = |gene: &str, value: f64| of(gene).iter().filter(|&&own| own == value).count() as f64 / 800.0;
    let spread = (of("free").iter().map(|free| (free - 5.0) * (free - 5.0)).sum::<f64>() / 800.0).sqrt();
    assert!((spread - 0.1).abs() < 0.01, "{spread}");
    assert!((share("held", 1.0) - 0.5).abs() < 0.06 && of("held").iter().all(|&held| held <= 1.0));
    assert!([8.0, 9.0].iter().all(|&other| (share("kind", other) - 0.125).abs() < 0.04));
}

#[test]
fn founders_are_drawn_evenly_and_the_engine_measures_them() {
    let mut scenario = herd();
    scenario["species"]["walker"]["genes"] = json!({ "a": { "start": [2, 4] }, "b": { "values": [0, 1] }, "c": { "range": [0, 1] }, "d": {} });
    let simulation = start(&scenario, &thinking("")).unwrap();
    for (gene, mean, deviation) in [("a", 3.0, 0.577), ("b", 0.5, 0.5), ("c", 0.5, 0.289), ("d", 0.0, 0.0)] {
        let [got, spread] = ["mean", "sd"].map(|what| measure(&simulation, &format!("walker.{gene}.{what}")));
        assert!((got - mean).abs() <= 0.15 * deviation && (spread - deviation).abs() <= 0.1 * deviation, "{gene}: {got}, {spread}");
    }
}

#[test]
fn mutation_may_name_its_traits() {
    let mut scenario = pairs(json!({}), json!({}), json!({}));
    scenario["species"]["walker"]["mutation"] = json!({ "Speed": "0.1" });
    let mut simulation = run(&scenario, DAMS_MATE, 1);
    assert!(children(&simulation, |child| child.speed() != 2.0 && child.sight() == 100.0) == [true; 400]);

    let digest = |simulation: &mut Simulation, settings: &[(&str, &str)]| {
        for (path, value) in settings {
            simulation.apply(&terrarium::Edit::set(&format!("species.walker.mutation{path}"), value)).unwrap();
        }
        simulation.digest()
    };
    let all_but_sight = "{ radius: 0.2, speed: 0.2, strength: 0.2, camouflage: 0.2 }";
    assert_eq!(digest(&mut simulation, &[("", "0.2"), (".sight", "0")]), digest(&mut simulation, &[("", all_but_sight)]));
    assert_eq!(digest(&mut simulation, &[(".sight", "0.2")]), digest(&mut simulation, &[("", "0.2")]));
}

#[test]
fn a_mate_is_an_adult_of_its_own_species_within_reach() {
    let refusal = |other: Json| {
        let mut scenario = costless();
        scenario["species"]["stranger"] = json!({ "kind": "herbivore", "behaviour": "traveller" });
        scenario["organisms"].as_array_mut().unwrap().push(other);
        memory(&run(&scenario, "me.memory.why = me.refusal me:mate(me:nearest())", 2)).text("why").unwrap().to_owned()
    };
    assert_eq!(refusal(json!({ "species": "walker", "at": [90, 100] })), "out_of_reach");
    assert_eq!(refusal(json!({ "species": "walker", "at": [59, 100], "age": 0 })), "not_a_mate");
    assert_eq!(refusal(json!({ "species": "stranger", "at": [61, 100] })), "not_a_mate");
    assert_eq!(refusal(json!({ "species": "walker", "at": [61, 100] })), "too_hungry");
}

#[test]
fn a_listed_animal_has_its_memory_and_genes_and_others_read_them() {
    let mut scenario = in_a_row(lone(), &[50.0, 80.0]);
    scenario["species"]["walker"]["genes"] = json!({ "size": { "start": 1 } });
    (scenario["organisms"][0]["memory"], scenario["organisms"][1]["genes"]) = (json!({ "sum": 100 }), json!({ "size": 2 }));
    let simulation = run(&scenario, "me.memory.sum = (me.memory.sum or 0) + me.genes.size + 10 * me:nearest().genes.size", 1);
    assert_eq!(memory(&simulation).number("sum"), Some(121.0));
}

#[test]
fn mistakes_in_genes_and_controls_are_named() {
    let mut scenario = lone();
    scenario["species"]["walker"] = json!({ "kind": "herbivore", "genes": { "shade": { "range": [0, 1] } } });
    scenario["params"] = json!({ "rate": 1 });
    let scenario = Scenario::from_json(&scenario.to_string()).unwrap();
    for (path, value, expected) in [
        ("species.walker.genes.shade.start", "2", "outside the gene's range"),
        ("species.walker.genes.shade.start", "[1, 0]", "the smaller first"),
        ("species.walker.genes.shade.start", "true", "a number, or two numbers"),
        ("species.walker.genes.shade.values", "[0]", "either"),
        ("species.walker.genes.shade", "{ values: [] }", "empty"),
        ("species.walker.genes.shade", "{ values: [0, 1], start: 0.5 }", "not among"),
        ("species.walker.genes.shade", "{ values: [0, 1], mutation: 2 }", "a chance"),
        ("species.walker.kind", "plant", "does not apply to a plant"),
        ("species.walker.mutation", "{ sped: 0.1 }", "did you mean \"speed\""),
        ("organisms.0.genes.shad", "1", "did you mean \"shade\""),
        ("organisms.0.genes.shade", "9", "outside the gene's range"),
        ("params.rtae", "2", "did you mean \"rate\""),
        ("controls", "[{ path: 'params.rtae', min: 0, max: 1 }]", "did you mean \"rate\""),
        ("controls", "[{ path: 'params.rate' }]", "needs a \"min\""),
        ("controls", "[{ path: 'species.walker.speed', min: -1, max: 1 }]", "too small"),
        ("controls", "[{ path: 'name' }]", "not a number or a flag"),
    ] {
        let error = scenario.with(path, value).unwrap_err().to_string();
        assert!(error.contains(expected), "{path}: {error}");
    }
}
