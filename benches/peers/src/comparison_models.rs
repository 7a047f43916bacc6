//! The three large cases of the ABM framework comparison, in Rust. `comparison/` has the same in Luau.

use terrarium::{
    Behaviours, Error, Filter, Intent, Point, Rect, Senses, Spawn, Table, WorldAccess, WorldResult, WorldScript,
};

pub fn behaviours() -> Behaviours {
    Behaviours::new()
        .with("flocking", flock)
        .with_world_script("schelling", Schelling)
        .with_world_script("wolves", Wolves)
}

fn flock(senses: &Senses, _: &mut Table) -> Intent {
    let (all, close) = (senses.survey(Filter::Kin, 15.0), senses.survey(Filter::Kin, 1.0));
    let push = 0.015 * close.count as f64 / all.count.max(1) as f64;
    Intent::new().steer(senses.heading() + all.offset * 0.03 - close.offset * push + all.velocity * 0.05)
}

fn below(world: &mut WorldAccess, count: u32) -> u32 {
    (world.random() * f64::from(count)) as u32
}

fn any_cell(world: &mut WorldAccess) -> Point {
    Point::new(f64::from(below(world, 100)) + 0.5, f64::from(below(world, 100)) + 0.5)
}

struct Schelling;

const GROUPS: [&str; 2] = ["blue", "red"];

fn empty_cell(world: &mut WorldAccess) -> Result<Point, Error> {
    loop {
        let cell = any_cell(world);
        if world.count_within(Rect::new(cell.x, cell.y, 0.0, 0.0), None)? == 0 {
            return Ok(cell);
        }
    }
}

impl WorldScript for Schelling {
    fn setup(&self, world: &mut WorldAccess) -> WorldResult {
        for index in 1..=8000 {
            let cell = empty_cell(world)?;
            world.spawn(GROUPS[index % 2], cell, Spawn::new())?;
        }
        Ok(())
    }

    fn step(&self, world: &mut WorldAccess) -> WorldResult {
        for id in world.shuffled(None)? {
            let (at, group) = world.locate(id).ok_or("no one leaves")?;
            if world.count_within(Rect::new(at.x - 2.0, at.y - 2.0, 4.0, 4.0), Some(group))? - 1 < 8 {
                let cell = empty_cell(world)?;
                world.move_organism(id, cell)?;
            }
        }
        Ok(())
    }
}

struct Wolves;

const GROWN: f64 = 10.0;
const WAYS: [[f64; 2]; 8] =
    [[-1.0, -1.0], [0.0, -1.0], [1.0, -1.0], [-1.0, 0.0], [1.0, 0.0], [-1.0, 1.0], [0.0, 1.0], [1.0, 1.0]];

struct Animal {
    species: &'static str,
    count: u32,
    gain: f64,
    breeds: f64,
    feed: fn(&mut WorldAccess, Point) -> Result<bool, Error>,
}

const ANIMALS: [Animal; 2] = [
    Animal { species: "sheep", count: 1000, gain: 5.0, breeds: 0.4, feed: graze },
    Animal { species: "wolf", count: 500, gain: 13.0, breeds: 0.2, feed: hunt },
];

fn graze(world: &mut WorldAccess, at: Point) -> Result<bool, Error> {
    let is_grown = world.sense("grass", at)? == GROWN;
    if is_grown {
        world.put("grass", at, 0.0)?;
    }
    Ok(is_grown)
}

fn hunt(world: &mut WorldAccess, at: Point) -> Result<bool, Error> {
    let Some(&sheep) = world.near(at, 0.0, Some("sheep"))?.first() else { return Ok(false) };
    world.remove(sheep, "killed").map(|()| true)
}

fn with_energy(energy: f64) -> Spawn {
    let mut memory = Table::new();
    memory.set("energy", energy);
    Spawn::new().memory(memory)
}

impl WorldScript for Wolves {
    fn setup(&self, world: &mut WorldAccess) -> WorldResult {
        world.update("grass", |world, _| if world.random() < 0.5 { GROWN } else { below(world, 10).into() })?;
        for animal in &ANIMALS {
            for _ in 0..animal.count {
                let (energy, cell) = (2.0 * animal.gain * world.random(), any_cell(world));
                world.spawn(animal.species, cell, with_energy(energy))?;
            }
        }
        Ok(())
    }

    fn step(&self, world: &mut WorldAccess) -> WorldResult {
        for animal in &ANIMALS {
            for id in world.shuffled(Some(animal.species))? {
                let way = Point::from(WAYS[below(world, 8) as usize]);
                let to = world.locate(id).ok_or("no one dies before its turn")?.0 + way;
                world.move_organism(id, to)?;
                let gain = if (animal.feed)(world, to)? { animal.gain } else { 0.0 };
                let energy = world.organism_memory_mut(id).and_then(|memory| memory.number("energy"));
                let mut energy = energy.ok_or("everyone has energy")? + (gain - 1.0);
                if energy < 0.0 {
                    world.remove(id, "starved")?;
                    continue;
                } else if world.random() < animal.breeds {
                    energy /= 2.0;
                    world.spawn(animal.species, to, with_energy(energy))?;
                }
                world.organism_memory_mut(id).ok_or("it is alive")?.set("energy", energy);
            }
        }
        Ok(())
    }
}
