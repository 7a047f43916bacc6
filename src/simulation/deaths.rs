//! Taking away the dead. An animal leaves a carcass, which is not solid.

use super::pending::Death;
use super::{Cause, Event, Simulation};
use crate::geometry::Point;
use crate::navigation::Stance;
use crate::organism::{Animal, Body, Layer, Life};

impl Simulation {
    pub(super) fn bury(&mut self, deaths: Vec<Death>) {
        let row = |death: &Death| {
            (self.store.bodies(death.layer)[death.slot], self.store.column::<Life>(death.layer)[death.slot])
        };
        let mut dead: Vec<((Body, Life), &Death)> =
            deaths.iter().filter(|death| death.layer != Layer::Carcasses).map(|death| (row(death), death)).collect();
        dead.sort_unstable_by_key(|((body, _), _)| body.id);
        for ((body, life), &Death { layer, slot, cause }) in dead {
            let is_animal = layer == Layer::Animals;
            let killer = (is_animal && cause == Cause::Killed)
                .then(|| self.store.column::<Animal>(layer)[slot].feedback.attacker)
                .flatten();
            self.record(Event::Died { id: body.id, species: body.species, cause, killer, at: body.position });

            let numbers = &self.scenario.species[usize::from(body.species)].numbers;
            let size = body.radius / numbers.radius;
            let meat = numbers.meat * (size * size);
            if is_animal && cause != Cause::Removed && meat > 0.0 {
                let still = Body {
                    velocity: Point::ZERO,
                    health: 0.0,
                    concealment: 0.0,
                    signal: 0,
                    stance: Stance::Fixed,
                    ..body
                };
                self.store.add_carcass(Body { energy: meat, capacity: meat, ..still }, life);
            }
        }
        for layer in Layer::ALL {
            self.store
                .remove(layer, deaths.iter().filter(|death| death.layer == layer).map(|death| death.slot).collect());
        }
    }
}
