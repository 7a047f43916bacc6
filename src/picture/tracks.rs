use std::collections::VecDeque;

use super::draw_list::{DrawList, tint};
use super::sprites;
use crate::tooling::Cover;
use crate::{Point, Simulation};

const TICKS_PER_PRINT: u64 = 4;
/// How long a print lasts, unless newer ones crowd it out.
const PRINT_TICKS: u64 = 360;
const MAX_PRINTS: usize = 8000;

#[derive(Clone, Copy)]
pub(super) struct Footprint {
    tick: u64,
    at: Point,
    facing: Point,
    radius: f64,
}

#[derive(Default)]
pub(super) struct Tracks(pub VecDeque<Footprint>);

impl Tracks {
    /// Call after every tick.
    pub fn observe(&mut self, world: &Simulation) {
        let (tick, scenario) = (world.tick(), world.scenario());
        while self.0.pop_back_if(|print| print.tick >= tick).is_some() {}
        while self.0.pop_front_if(|print| print.tick + PRINT_TICKS < tick).is_some() {}
        let Some(ground) = world.shared_ground().filter(|_| tick.is_multiple_of(TICKS_PER_PRINT)) else { return };
        let side = if tick.is_multiple_of(2 * TICKS_PER_PRINT) { 0.3 } else { -0.3 };
        for animal in world.animals().filter(|animal| animal.velocity() != Point::ZERO) {
            let (position, radius, facing) = (animal.position(), animal.radius(), animal.velocity().unit());
            if scenario.ground_types[usize::from(ground.kind_at(position))].cover == Cover::Snow
                && !sprites::flies(scenario.species[animal.species_index()].sprite)
            {
                self.0.push_back(Footprint {
                    tick,
                    at: position + facing.rightwards() * (side * radius),
                    facing,
                    radius,
                });
            }
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_PRINTS));
    }
}

pub(super) fn draw(list: &mut DrawList, prints: &[Footprint], time: f64) {
    for print in prints {
        let left = 1.0 - (time - print.tick as f64) / PRINT_TICKS as f64;
        if list.pixels(print.radius) > 1.5 {
            let half = Point::new(0.17, 0.27) * print.radius;
            list.stretched(sprites::DISC, print.at, print.facing, half, tint([112, 134, 170], 0.6 * left));
        }
    }
}
