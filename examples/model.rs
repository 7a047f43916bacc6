//! A whole model in Rust: a field, a gene, two parents, measures and the world's own script.
//!
//! Fruit falls here and there, and its juice seeps away. Flies with a keener nose climb towards it, and leave
//! more children.
//!
//! ```text
//! cargo run --release --example model
//! ```

use terrarium::{
    Behaviours, Error, Filter, Intent, Point, Scenario, Senses, Simulation, Table, WorldAccess, WorldResult,
    WorldScript,
};

const ORCHARD: &str = r#"{
    "world": { "width": 600, "height": 600 },
    "script": "orchard",
    "params": { "fruit": 400 },
    "fields": { "juice": { "cell": 15, "diffuse": 0.1, "decay": 0.01 } },
    "species": { "fly": {
        "kind": "herbivore", "count": 100, "behaviour": "fly", "solid": false, "eats": ["juice"],
        "bite": 2, "reach": 30, "maturity": 50, "breed_interval": 50, "lifespan": 800, "meat": 0,
        "genes": { "nose": { "start": [0, 0.05], "range": [0, 1], "mutation": 0.02 } }
    } }
}"#;

fn fly(senses: &Senses, _memory: &mut Table) -> Intent {
    let whim = Point::from_angle(std::f64::consts::TAU * senses.random()) * 0.3;
    let way = senses.velocity().unit() + whim + senses.gradient("juice").unit() * senses.gene("nose");
    let intent = Intent::new().steer(way).record("meal", senses.taken());
    let mate = senses.can_breed().then(|| senses.visible(Filter::Kin).find(|other| other.is_adult())).flatten();
    match mate {
        Some(mate) if senses.can_reach(&mate) => intent.mate(&mate),
        _ => intent.graze("juice"),
    }
}

struct Orchard;

impl WorldScript for Orchard {
    fn step(&self, world: &mut WorldAccess) -> WorldResult {
        if world.tick().is_multiple_of(20) {
            let (size, fruit) = (world.world_size(), world.params().number("fruit").ok_or("params.fruit is missing")?);
            let at = Point::new(size.x * world.random(), size.y * world.random());
            world.deposit("juice", at, fruit)?;
        }
        if world.population("fly")? == 0 {
            world.stop();
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let behaviours = Behaviours::new().with("fly", fly).with_world_script("orchard", Orchard);
    let mut world = Simulation::new(&Scenario::from_json(ORCHARD)?, &behaviours)?;
    while world.tick() < 5000 && !world.has_stopped() {
        world.step();
        if let Some(failure) = world.failure() {
            return Err(failure.clone());
        }
        if world.tick().is_multiple_of(500)
            && let Some(nose) = world.measures().get("fly.nose.mean")
        {
            println!("tick {:>4}: {:>3} flies, with a mean nose of {nose:.2}", world.tick(), world.organisms().count());
        }
    }
    Ok(())
}
