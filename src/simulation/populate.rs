//! Placing adults: those that a scenario lists, its counts, and later introductions.

use super::Simulation;
use super::bookings::Bookings;
use super::newcomer::{Newcomer, longevity};
use super::room::Room;
use crate::geometry::{Point, Rect, Square};
use crate::organism::{Life, Species, Table, Traits};
use crate::random::{Purpose, Random};
use crate::scenario::limits::MOST_ORGANISMS;
use crate::scenario::{Placed, Problems, key_path};
use crate::words::quoted;

/// Random tries for one body before the ground counts as full.
const TRIES: usize = 3000;

impl Simulation {
    pub(super) fn populate(&mut self, problems: &mut Problems) {
        let mut random = self.key(Purpose::Placement).stream();
        let placed = self.with_room(0.0, |room| {
            let mut bookings = Bookings::default();
            let mut placed = self.place_listed(room, &mut bookings, problems);
            self.check_counts_could_fit(problems);
            if problems.is_empty() {
                self.place_counted(room, &mut bookings, &mut random, &mut placed, problems);
            }
            placed
        });
        if problems.is_empty() {
            // Listed organisms take the first ids, in order; the rest are already shuffled.
            self.settle(placed, self.scenario.placed.len(), &mut random);
            self.store.tidy();
        }
    }

    fn species_of(&self, index: u16) -> &Species {
        &self.scenario.species[usize::from(index)]
    }

    fn place_listed(&self, room: &Room, bookings: &mut Bookings, problems: &mut Problems) -> Vec<Placed> {
        for (index, placed) in self.scenario.placed.iter().enumerate() {
            let square = Square { centre: placed.at, radius: self.species_of(placed.species).numbers.radius };
            if let Some(cause) = obstruction(square, room)
                .or_else(|| (!bookings.try_book(square)).then_some("overlaps an earlier organism"))
            {
                let Point { x, y } = placed.at;
                problems.add(
                    key_path!("organisms", index, "at"),
                    format!("a body of radius {} at {x}, {y} {cause}", square.radius),
                );
            }
        }
        self.scenario.placed.to_vec()
    }

    /// Refuses at once what no arrangement could hold.
    fn check_counts_could_fit(&self, problems: &mut Problems) {
        let world = self.terrain.bounds();
        let ground =
            |species: &Species| f64::from(species.count) * Rect::around(Point::ZERO, species.numbers.radius).area();
        let area = |species: &Species| species.area.map_or(world, |area| area.clipped_to(world)).area();
        let all = self.scenario.species.iter();
        let too_many = all.clone().find(|species| ground(species) > area(species));
        let biggest = all
            .clone()
            .max_by(|a, b| ground(a).total_cmp(&ground(b)))
            .filter(|_| all.map(ground).sum::<f64>() > world.area());
        if let Some(species) = too_many.or(biggest) {
            problems.add(key_path!("species", species.name, "count"), no_room(species, "cannot fit"));
        }
    }

    fn place_counted(
        &self,
        room: &Room,
        bookings: &mut Bookings,
        random: &mut Random,
        placed: &mut Vec<Placed>,
        problems: &mut Problems,
    ) {
        let all = &self.scenario.species;
        let mut queue: Vec<u16> = (0..)
            .zip(all.iter())
            .flat_map(|(index, species)| std::iter::repeat_n(index, species.count as usize))
            .collect();
        // Shuffled so that no species has first pick, but the big go first, while there is room for them.
        random.shuffle(&mut queue);
        queue.sort_by_key(|&index| std::cmp::Reverse(all[usize::from(index)].numbers.radius.to_bits()));
        for index in queue {
            let species = self.species_of(index);
            let Some(at) = find_place(species, species.area, room, bookings, random) else {
                let fitted =
                    placed[self.scenario.placed.len()..].iter().filter(|placed| placed.species == index).count();
                return problems.add(
                    key_path!("species", species.name, "count"),
                    no_room(species, &format!("do not fit; there was room for {fitted}")),
                );
            };
            placed.push(Placed { species: index, at, goal: None });
        }
    }

    /// Places as many of `count` as fit.
    pub(super) fn introduce(&mut self, index: u16, count: u32, area: Option<Rect>) {
        let mut random = self.key(Purpose::Placement).of(self.store.next_id.get()).stream();
        let count = (count as usize).min((MOST_ORGANISMS as usize).saturating_sub(self.store.living()));
        let placed: Vec<Placed> = self.with_room(0.0, |room| {
            let (species, mut bookings) = (self.species_of(index), Bookings::default());
            let places =
                std::iter::from_fn(|| find_place(species, area.or(species.area), room, &mut bookings, &mut random));
            places.take(count).map(|at| Placed { species: index, at, goal: None }).collect()
        });
        self.settle(placed, 0, &mut random);
    }

    /// Places one adult, or says why it does not fit.
    pub(super) fn place(&mut self, placed: Placed) -> Result<(), String> {
        let square = Square { centre: placed.at, radius: self.species_of(placed.species).numbers.radius };
        if let Some(cause) = self.with_room(0.0, |room| obstruction(square, room)) {
            return Err(format!("there is no room here: the body {cause}"));
        }
        self.settle([placed], 1, &mut self.key(Purpose::Placement).of(self.store.next_id.get()).stream());
        Ok(())
    }

    /// Their ages vary, so that the founders do not all die together. So does the time since they last
    /// bred, except for the first `listed`, which a user placed one by one.
    fn settle(&mut self, placed: impl IntoIterator<Item = Placed>, listed: usize, random: &mut Random) {
        let (all, life_cycle) = (self.scenario.species.clone(), self.scenario.rules().life_cycle);
        self.deliver(placed.into_iter().enumerate().map(|(index, Placed { species, at, goal })| {
            let numbers = &all[usize::from(species)].numbers;
            let age =
                numbers.maturity.ceil() + random.fraction() * (0.5 * numbers.lifespan - numbers.maturity).max(0.0);
            Newcomer {
                species,
                square: Square { centre: at, radius: numbers.radius },
                traits: Traits::of(numbers),
                energy: numbers.energy * if life_cycle { numbers.start_energy } else { 1.0 },
                life: Life { age: age as u64, longevity: longevity(random), parent: None, generation: 0 },
                goal,
                bred_at: (index >= listed).then(|| (age - random.fraction() * numbers.breed_interval) as u64),
                memory: Table::new(),
            }
        }));
        self.store.refresh();
    }
}

fn obstruction(square: Square, room: &Room) -> Option<&'static str> {
    if !room.terrain.room_for(square.radius).admits(square.centre) {
        Some("reaches outside the world")
    } else if !room.terrain.fits(square.centre, square.radius) {
        Some("is in a wall")
    } else {
        (!room.is_vacant(square, None)).then_some("overlaps another organism")
    }
}

fn find_place(
    species: &Species,
    area: Option<Rect>,
    room: &Room,
    bookings: &mut Bookings,
    random: &mut Random,
) -> Option<Point> {
    let (radius, world) = (species.numbers.radius, room.terrain.room_for(species.numbers.radius));
    if area.is_some_and(|area| !area.overlaps(room.terrain.bounds())) {
        return None;
    }
    let area = area.map_or(world, |area| area.clipped_to(world));
    let mut squares = (0..TRIES).map(|_| Square { centre: random.point_in(area), radius });
    squares.find(|&square| room.is_vacant(square, None) && bookings.try_book(square)).map(|square| square.centre)
}

fn no_room(species: &Species, verdict: &str) -> String {
    let (count, name, radius) = (species.count, quoted(&species.name), species.numbers.radius);
    let ground = if species.area.is_some() { "its area" } else { "the world" };
    format!("{count} of {name}, of radius {radius}, {verdict}; lower the count or the radius, or enlarge {ground}")
}
