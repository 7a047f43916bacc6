//! One flocking rule on krabmaga's field and scheduler, and as a Terrarium behaviour.

use std::any::Any;
use std::hash::{Hash, Hasher};

use krabmaga::engine::agent::Agent;
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::field_2d::{Field2D, Location2D};
use krabmaga::engine::location::Real2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use terrarium::{Behaviour, Behaviours, Filter, Intent, Point, Senses, Table};

use crate::Outcome;
use crate::measure::{best_rate, rate, seconds, world};

const RANGE: f64 = 10.0;
const SPEED: f64 = 0.7;
const RADIUS: f64 = 0.5;
/// Ground for each bird, so that about six others are in range.
const GROUND: f64 = std::f64::consts::PI * RANGE * RANGE / 6.0;
const WARM_UP: u32 = 3;

/// Cohesion, alignment and separation. Each neighbour is an offset and a velocity.
fn heading(velocity: Point, noise: Point, neighbours: impl Iterator<Item = (Point, Point)>) -> Point {
    let (mut count, mut pull) = (0.0_f64, Point::ZERO);
    for (offset, its_velocity) in neighbours {
        pull += offset * 0.02 + its_velocity * 0.3 - offset * (1.5 / (offset.dot(offset) + 0.1));
        count += 1.0;
    }
    velocity + pull / count.max(1.0) + noise * 0.2
}

struct Flocker;

impl Behaviour for Flocker {
    fn think(&self, senses: &Senses, _: &mut Table) -> Intent {
        let neighbours =
            senses.visible(Filter::Kin).map(|other| (other.position() - senses.position(), other.velocity()));
        Intent::new().steer(heading(
            senses.velocity(),
            Point::new(senses.random() - 0.5, senses.random() - 0.5),
            neighbours,
        ))
    }
}

#[derive(Clone, Copy)]
struct Bird {
    id: u32,
    at: Real2D,
    velocity: Real2D,
}

struct Sky {
    field: Field2D<Bird>,
    side: f32,
    random: Xoshiro256PlusPlus,
    neighbours: u64,
}

fn point(real: Real2D) -> Point {
    Point::new(real.x.into(), real.y.into())
}

impl Agent for Bird {
    fn step(&mut self, state: &mut dyn State) {
        let sky: &mut Sky = state.as_any_mut().downcast_mut().expect("the state is a sky");
        // The relaxed search is the fast one, and the one that krabmaga's own flocking uses.
        let near = sky.field.get_neighbors_within_relax_distance(self.at, RANGE as f32);
        let others = near
            .iter()
            .filter(|other| other.id != self.id)
            .map(|other| (point(other.at) - point(self.at), point(other.velocity)));
        let in_range =
            others.filter(|(offset, _)| offset.dot(*offset) <= RANGE * RANGE).inspect(|_| sky.neighbours += 1);
        let noise = Point::new(sky.random.random::<f64>() - 0.5, sky.random.random::<f64>() - 0.5);
        let step = heading(point(self.velocity), noise, in_range).unit() * SPEED;
        self.velocity = Real2D { x: step.x as f32, y: step.y as f32 };
        let inside = |at: f32| at.clamp(0.0, sky.side - 0.01);
        self.at = Real2D { x: inside(self.at.x + self.velocity.x), y: inside(self.at.y + self.velocity.y) };
        sky.field.set_object_location(*self, self.at);
    }
}

impl Location2D<Real2D> for Bird {
    fn get_location(self) -> Real2D {
        self.at
    }

    fn set_location(&mut self, at: Real2D) {
        self.at = at;
    }
}

impl PartialEq for Bird {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Bird {}

impl Hash for Bird {
    fn hash<Into: Hasher>(&self, hasher: &mut Into) {
        self.id.hash(hasher);
    }
}

impl std::fmt::Display for Bird {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.id.fmt(formatter)
    }
}

impl State for Sky {
    fn init(&mut self, _: &mut Schedule) {}

    fn reset(&mut self) {}

    fn update(&mut self, _: u64) {
        self.field.lazy_update();
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }
}

/// Steps a second, and the mean number of neighbours.
fn krabmaga(count: u32, side: f32, ticks: u32) -> (f64, f64) {
    let field = Field2D::new(side, side, RANGE as f32 / 1.5, false);
    let (mut sky, mut schedule) =
        (Sky { field, side, random: Xoshiro256PlusPlus::seed_from_u64(1), neighbours: 0 }, Schedule::new());
    for id in 0..count {
        let at = Real2D { x: sky.random.random_range(0.0..side), y: sky.random.random_range(0.0..side) };
        let bird = Bird { id, at, velocity: Real2D { x: 0.0, y: 0.0 } };
        sky.field.set_object_location(bird, at);
        schedule.schedule_repeating(Box::new(bird), 0.0, 0);
    }
    (0..WARM_UP).for_each(|_| schedule.step(&mut sky));
    sky.neighbours = 0;
    let (time, ()) = seconds(|| (0..ticks).for_each(|_| schedule.step(&mut sky)));
    let steps = f64::from(count * ticks);
    (steps / time, sky.neighbours as f64 / steps)
}

/// Flocks as [`Flocker`] does, and adds up its neighbours. It is not timed.
struct Counter;

impl Behaviour for Counter {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        if senses.tick() >= u64::from(WARM_UP) {
            memory.set("seen", memory.number("seen").unwrap_or(0.0) + senses.visible(Filter::Kin).count() as f64);
        }
        Flocker.think(senses, memory)
    }
}

pub fn run() -> Outcome {
    for (count, ticks) in [(10_000, 20), (100_000, 20)] {
        let side = (f64::from(count) * GROUND).sqrt();
        let bird = json!({ "kind": "agent", "count": count, "behaviour": "flocker", "radius": RADIUS, "speed": SPEED, "sight": RANGE - RADIUS });
        let scenario = json!({ "world": { "width": side, "height": side }, "species": { "bird": bird } });
        let counted = world(&scenario, &Behaviours::new().with("flocker", Counter), WARM_UP + ticks)?;
        let sample = counted.organisms().step_by(count as usize / 1000).filter_map(|bird| bird.memory().number("seen"));
        let our_neighbours = sample.sum::<f64>() / 1000.0 / f64::from(ticks);

        let mut their_neighbours = 0.0;
        let theirs = best_rate(|| {
            let rate;
            (rate, their_neighbours) = krabmaga(count, side as f32, ticks);
            rate
        });
        println!(
            "{count} birds: krabmaga {:.2} million steps a second, {their_neighbours:.1} neighbours",
            theirs / 1e6
        );
        let start = world(&scenario, &Behaviours::new().with("flocker", Flocker), WARM_UP)?;
        for threads in [1, 2] {
            let ours = rate(&start, ticks, threads);
            println!(
                "  threads {threads}: {:.2} million, {our_neighbours:.1} neighbours: {:.2} times",
                ours / 1e6,
                ours / theirs
            );
        }
    }
    Ok(())
}
