//! Mesa's wolf-sheep example, and a model like it in Rust and in Luau. Their rules differ, so no ratio is given.
//!
//! In one of Mesa's steps the sheep move and feed, and then the wolves do. Here that is two ticks: on the first the
//! sheep move, and on the second they graze as the wolves move. The wolves' blows land as the next begins. The model's
//! energy is in memory, and a newborn drinks "milk" once, since Terrarium's own energy pays for births.

use std::path::{Path, PathBuf};
use std::process::Command;

use terrarium::{Behaviours, Filter, Intent, Kind, Outcome as Came, Point, Scenario, Seen, Senses, Simulation, Table};

use crate::Outcome;
use crate::measure::{RUNS, animals, best_rate, on_threads, seconds};

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const STEPS: u32 = 10;
const CELL: f64 = 10.0;
const GROWN: f64 = 30.0;
const WAYS: [Point; 4] = [Point::new(CELL, 0.0), Point::new(0.0, CELL), Point::new(-CELL, 0.0), Point::new(0.0, -CELL)];

/// A bit for each neighbouring cell that holds one of this species.
fn ways_to(senses: &Senses, species: &str) -> u8 {
    let way = |other: Seen| {
        let Point { x, y, .. } = other.position() - senses.position();
        [x, y, -x, -y].iter().position(|&along| along > CELL / 2.0).map_or(0, |at| 1 << at)
    };
    senses.visible(Filter::Species(species)).map(way).fold(0, |ways, way| ways | way)
}

/// Steps into one of these cells at random.
fn step(intent: Intent, senses: &Senses, ways: u8) -> Intent {
    let chosen = (senses.random() * f64::from(ways.count_ones())) as usize;
    let middle = |along: f64| ((along / CELL).floor() + 0.5) * CELL;
    let here = Point::new(middle(senses.position().x), middle(senses.position().y));
    match (0..4).filter(|at| ways & 1 << at != 0).nth(chosen) {
        Some(at) => intent.move_to(here + WAYS[at]),
        None => intent,
    }
}

/// Ends a step in which it has had so many meals. `None` if it dies.
fn live(senses: &Senses, memory: &mut Table, meals: f64) -> Option<Intent> {
    let (gain, breeds) = (senses.params().number("gain")?, senses.params().number("breeds")?);
    let energy = memory.number("energy").unwrap_or_else(|| 2.0 * gain * senses.random()) - 1.0 + gain * meals;
    if energy < 0.0 {
        return None;
    }
    let is_breeding = senses.random() < breeds;
    memory.set("energy", if is_breeding { energy / 2.0 } else { energy });
    Some(if is_breeding { Intent::new().breed_with(memory.clone()) } else { Intent::new() })
}

fn sheep(senses: &Senses, memory: &mut Table) -> Option<Intent> {
    if senses.tick() % 2 == 1 {
        return Some(if senses.sense("grass") == GROWN { Intent::new().take("grass", GROWN) } else { Intent::new() });
    }
    let intent = if senses.tick() == 0 { Intent::new() } else { live(senses, memory, senses.taken() / GROWN)? };
    let safe = 15 - ways_to(senses, "wolf");
    let is_grassy =
        |&at: &usize| safe & 1 << at != 0 && senses.sense_at("grass", senses.position() + WAYS[at]) == Some(GROWN);
    let grassy: u8 = (0..4).filter(is_grassy).map(|at| 1 << at).sum();
    Some(step(intent, senses, if grassy > 0 { grassy } else { safe }))
}

fn wolf(senses: &Senses, memory: &mut Table) -> Option<Intent> {
    if senses.tick() % 2 == 1 {
        let intent = live(senses, memory, (senses.outcome() == Came::Attacked).into())?;
        let sheepish = ways_to(senses, "sheep");
        return Some(step(intent, senses, if sheepish > 0 { sheepish } else { 15 }));
    }
    let in_its_cell = |filter| senses.visible(filter).take_while(|other| other.distance() <= CELL / 2.0);
    let mut flock = Vec::from_iter(in_its_cell(Filter::Species("sheep")).filter(|_| senses.tick() > 0));
    flock.sort_by_key(Seen::id);
    // Wolves that share a cell take a sheep each, for as long as there are any.
    let elders = || in_its_cell(Filter::Kin).filter(|other| other.id() < senses.id()).count();
    Some(flock.first().and_then(|_| flock.get(elders())).map_or_else(Intent::new, |sheep| Intent::new().attack(sheep)))
}

fn think(senses: &Senses, memory: &mut Table) -> Intent {
    let intent = match senses.kind() {
        _ if senses.age() == 0 && senses.tick() > 0 => Some(Intent::new().graze("milk")),
        Kind::Herbivore => sheep(senses, memory),
        _ => wolf(senses, memory),
    };
    intent.unwrap_or_else(|| Intent::new().die("hunger"))
}

fn output(command: &mut Command) -> Result<String, Box<dyn std::error::Error>> {
    let done = command.output().map_err(|cause| format!("{command:?}: {cause}"))?;
    if !done.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&done.stderr)).into());
    }
    Ok(String::from_utf8(done.stdout)?)
}

/// A Python with Mesa in it, kept under `target`.
fn python() -> Result<PathBuf, Box<dyn std::error::Error>> {
    let folder = Path::new(HERE).join("target/mesa");
    let (system, python) =
        if cfg!(windows) { ("python", folder.join("Scripts/python")) } else { ("python3", folder.join("bin/python")) };
    if !folder.exists() {
        output(Command::new(system).args(["-m", "venv"]).arg(&folder))?;
    }
    output(Command::new(&python).args(["-m", "pip", "install", "--quiet", "mesa==3.3.1", "networkx"]))?;
    Ok(python)
}

/// Animal-steps a second, and the sheep and wolves at the end.
fn ours(start: &Simulation, threads: usize) -> (f64, Vec<u64>) {
    let mut ends = Vec::new();
    let rate = best_rate(|| {
        let (mut world, mut animal_steps, mut time) = (start.clone(), 0, 0.0);
        for _ in 0..STEPS {
            animal_steps += animals(&world);
            time += on_threads(threads, || seconds(|| (0..2).for_each(|_| world.step()))).0;
        }
        // The last blows have yet to land.
        world.step();
        ends = world.censuses().map(|(_, census)| census.population()).collect();
        animal_steps as f64 / time
    });
    (rate, ends)
}

pub fn run() -> Outcome {
    let (python, mut mesa, mut ends) = (python()?, 0.0_f64, String::new());
    for _ in 0..RUNS {
        let said = output(Command::new(&python).arg(Path::new(HERE).join("wolf_sheep.py")).arg(STEPS.to_string()))?;
        let (rate, rest) = said.trim().split_once(' ').ok_or("Mesa gave no populations")?;
        (mesa, ends) = (mesa.max(rate.parse()?), rest.to_owned());
    }
    println!("Mesa: {mesa:.0} animal-steps a second, ending with sheep and wolves {ends}");

    let in_luau = Scenario::load(Path::new(HERE).join("wolf_sheep.json"))?;
    let in_rust = in_luau.with("species.sheep.behaviour", "mesa")?.with("species.wolf.behaviour", "mesa")?;
    for (language, scenario) in [("Rust", in_rust), ("Luau", in_luau)] {
        let start = Simulation::new(&scenario, &Behaviours::new().with("mesa", think))?;
        for threads in [1, 2] {
            let (rate, ends) = ours(&start, threads);
            println!("  {language}, threads {threads}: {rate:.0}, ending with {ends:?}");
        }
    }
    Ok(())
}
