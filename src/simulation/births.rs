//! Births, seeds and growth. All need free ground, and rivals for the same ground draw lots.

use super::heredity::inherit;
use super::metabolism::{Changes, NEWBORN_SIZE, concealment};
use super::plants::light;
use super::room::{Bookings, Growth, Room};
use super::store::Mind;
use super::{Event, Simulation, parallel};
use crate::behaviour::{Animal, Body, Feedback, Layer, Life, Outcome, Table, Traits};
use crate::geometry::{Corner, Point, Square};
use crate::navigation::Stance;
use crate::random::{Purpose, Random};
use crate::scenario::spec::MOST_ORGANISMS;
use crate::scenario::{Numbers, Species};

/// An animal's wish for a child.
pub(super) struct Birth {
    pub parent: usize,
    pub memory: Table,
}

/// An organism that has room, but no id yet.
pub(super) struct Newcomer {
    pub species: u16,
    pub square: Square,
    pub traits: Traits,
    pub energy: f64,
    pub life: Life,
    pub goal: Option<Point>,
    pub bred_at: Option<u64>,
    pub memory: Table,
}

/// Ground that is vacant now, and what it is wanted for.
struct Bid {
    ticket: u64,
    layer: Layer,
    slot: usize,
    square: Square,
    /// `None` if the bidder itself is growing.
    child: Option<Newcomer>,
}

/// The most energy that an organism holds: its species', in proportion to its adult size.
pub(super) fn capacity(traits: &Traits, numbers: &Numbers) -> f64 {
    numbers.energy * traits.radius / numbers.radius
}

pub(super) fn longevity(random: &mut Random) -> f32 {
    random.between(0.75, 1.25) as f32
}

impl Simulation {
    /// Grows those who have room, and returns the children and seedlings who do.
    pub(super) fn grant_room(&mut self, births: Vec<Birth>, changes: &mut Changes) -> Vec<Newcomer> {
        let mut bids = self.with_room(changes.longest_step, |room| self.bids(&births, changes, room));
        bids.sort_unstable_by_key(|bid| bid.ticket);
        let (mut bookings, mut newborn) = (Bookings::default(), Vec::new());
        let places_left = (MOST_ORGANISMS as usize).saturating_sub(self.store.living());
        for bid in bids {
            match bid.child {
                Some(child) if newborn.len() < places_left && bookings.try_book(bid.square) => {
                    self.charge_parent(bid.layer, bid.slot, child.energy);
                    newborn.push(child);
                }
                None if bookings.try_book(bid.square) => self.resize(bid.layer, bid.slot, bid.square.radius),
                _ => {}
            }
        }
        newborn
    }

    fn bids(&self, births: &[Birth], changes: &Changes, room: &Room) -> Vec<Bid> {
        let lives = [Layer::Plants, Layer::Animals].map(|layer| self.store.column::<Life>(layer));
        let (lives, animals) = ([&*lives[0], &*lives[1]], &*self.store.column::<Animal>(Layer::Animals));
        let (species, lottery, breeding) =
            (&*self.scenario.species, self.key(Purpose::Room), self.key(Purpose::Breeding));
        let bid = |layer: Layer, slot: usize, square, child: Option<Newcomer>| {
            let ticket = lottery.of(room.bodies[layer as usize][slot].id.get()).of(u64::from(child.is_some())).ticket();
            Bid { ticket, layer, slot, square, child }
        };
        let parent = |layer: Layer, slot: usize| {
            let body = &room.bodies[layer as usize][slot];
            Parent {
                body,
                life: &lives[layer as usize][slot],
                species: &species[usize::from(body.species)],
                random: breeding.of(body.id.get()).stream(),
            }
        };

        let mut bids = parallel::filter_map(&changes.growth, |&Growth { layer, slot, radius }| {
            let body = &room.bodies[layer as usize][slot];
            let square = Square { centre: body.position, radius };
            room.is_vacant(square, Some(body)).then(|| bid(layer, slot, square, None))
        });
        bids.extend(parallel::filter_map(&changes.seeders, |&slot| {
            let seedling = parent(Layer::Plants, slot).seed(room)?;
            Some(bid(Layer::Plants, slot, seedling.square, Some(seedling)))
        }));
        bids.extend(parallel::filter_map(births, |birth| {
            let child = parent(Layer::Animals, birth.parent).bear(animals[birth.parent].traits, room)?;
            Some(bid(
                Layer::Animals,
                birth.parent,
                child.square,
                Some(Newcomer { memory: birth.memory.clone(), ..child }),
            ))
        }));
        bids
    }

    fn resize(&mut self, layer: Layer, slot: usize, radius: f64) {
        self.store.column_mut::<Body>(layer)[slot].radius = radius;
        if layer == Layer::Animals {
            self.store.animals_mut::<Mind>()[slot].journey.forget_way();
        }
        self.store.touch(layer);
    }

    fn charge_parent(&mut self, layer: Layer, slot: usize, energy: f64) {
        self.store.column_mut::<Body>(layer)[slot].energy -= energy;
        if layer == Layer::Animals {
            let animal = &mut self.store.animals_mut::<Animal>()[slot];
            animal.bred_at = Some(self.store.column::<Life>(layer)[slot].age);
            animal.feedback.outcome = Outcome::Bred;
        }
    }

    /// Brings newcomers into the world. Those with no parent count as placed, not born.
    pub(super) fn deliver(&mut self, newcomers: impl IntoIterator<Item = Newcomer>) {
        for Newcomer { species, square, traits, energy, life, goal, bred_at, memory } in newcomers {
            let id = self.store.take_id();
            let kind = &self.scenario.species[usize::from(species)];
            let capacity = capacity(&traits, &kind.numbers);
            let body = Body {
                id,
                species,
                position: square.centre,
                velocity: Point::ZERO,
                radius: square.radius,
                energy: energy.min(capacity),
                capacity,
                health: 1.0,
                concealment: concealment(&traits, Point::ZERO),
                signal: 0,
                stance: if traits.speed > 0.0 { Stance::Idle } else { Stance::Fixed },
            };
            if kind.is_plant() {
                self.store.add_plant(body, life);
            } else {
                self.store.add_animal(
                    body,
                    life,
                    Animal { traits, goal, bred_at, feedback: Feedback::default() },
                    Mind { memory, ..Mind::default() },
                );
            }
            match life.parent {
                Some(parent) => self.record(Event::Born { id, species, parent, at: square.centre }),
                None => self.censuses[usize::from(species)].count_placed(),
            }
        }
    }
}

struct Parent<'a> {
    body: &'a Body,
    life: &'a Life,
    species: &'a Species,
    random: Random,
}

impl Parent<'_> {
    fn child(&mut self, square: Square, traits: Traits) -> Newcomer {
        let life = Life {
            age: 0,
            longevity: longevity(&mut self.random),
            parent: Some(self.body.id),
            generation: self.life.generation.saturating_add(1),
        };
        let energy = self.species.numbers.breed_cost * self.body.capacity;
        Newcomer {
            species: self.body.species,
            square,
            traits,
            energy,
            life,
            goal: None,
            bred_at: None,
            memory: Table::new(),
        }
    }

    fn newborn_radius(&self, traits: &Traits) -> f64 {
        traits.radius * if self.species.numbers.maturity > 0.0 { NEWBORN_SIZE } else { 1.0 }
    }

    /// A seed falls once, and takes only where there is light and room to grow up.
    fn seed(mut self, room: &Room) -> Option<Newcomer> {
        let numbers = &self.species.numbers;
        let distance = self.body.radius + numbers.radius + numbers.seed_range * self.random.fraction().sqrt();
        let centre = self.body.position + self.random.direction() * distance;
        let takes = light(centre, numbers, &room.grids[Layer::Plants as usize]) >= numbers.light_need
            && room.is_vacant(Square { centre, radius: numbers.radius }, None);
        let traits = Traits::of(numbers);
        takes.then(|| self.child(Square { centre, radius: self.newborn_radius(&traits) }, traits))
    }

    /// A child takes the first free place of the eight round its parent.
    fn bear(mut self, own: Traits, room: &Room) -> Option<Newcomer> {
        let (body, numbers) = (self.body, &self.species.numbers);
        let dying = body.health <= 0.0 || self.life.is_spent(numbers) || body.energy <= 0.0;
        let traits = inherit(own, numbers, &mut self.random);
        let radius = self.newborn_radius(&traits);
        let diagonals = Corner::ALL.map(Corner::outwards);
        let mut sides = [diagonals, diagonals.map(|diagonal| (diagonal + diagonal.rightwards()) * 0.5)].concat();
        self.random.shuffle(&mut sides);
        // It leaves room to grow up in where it can.
        let mut places = [traits.radius, radius].into_iter().flat_map(|room_needed| {
            sides.iter().map(move |&side| Square { centre: body.position + side * (body.radius + room_needed), radius })
        });
        let square = places.find(|&square| {
            !dying && room.is_vacant(square, None) && room.terrain.in_view(body.position, square.centre)
        })?;
        Some(self.child(square, traits))
    }
}
