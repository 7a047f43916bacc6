//! Behaviours written in Rust.

use terrarium::{Behaviour, Intent, Point, Senses};

use super::*;

struct Clumsy;

impl Behaviour for Clumsy {
    fn think(&self, senses: &Senses, _: &mut Table) -> Intent {
        assert!(senses.tick().is_multiple_of(2), "tripped on tick {}", senses.tick());
        Intent::new().steer(Point::new(1.0, 0.0))
    }
}

#[test]
fn a_panic_costs_one_turn_and_is_kept_once() {
    for mut scenario in [lone(), herd()] {
        scenario["species"]["walker"]["behaviour"] = json!("clumsy");
        let scenario = Scenario::from_json(&scenario.to_string()).unwrap();
        let simulation = after(10, Simulation::new(&scenario, &Behaviours::new().with("clumsy", Clumsy)).unwrap());
        let census = simulation.census("walker").unwrap();
        assert_eq!(census.faults(), 5 * census.population());
        let [fault] = simulation.faults() else { panic!("{:?}", simulation.faults()) };
        assert_eq!(fault, "clumsy: tripped on tick 1");
        assert!(census.population() > 1 || walker(&simulation).position().x == 60.0);
    }
}
