//! The starting state and position of a child or seedling.

use super::FreeSpace;
use super::newcomer::{Newcomer, longevity};
use crate::geometry::{Corner, Square};
use crate::organism::heredity::inherit;
use crate::organism::{Ancestry, Body, Energy, Id, Identity, Life, NEWBORN_SIZE, Species, Table, Traits};
use crate::random::Random;
use crate::simulation::sunlight::Shade;

pub(crate) struct Parent<'a> {
    pub identity: Identity,
    pub body: Body,
    pub energy: Energy,
    pub life: &'a Life,
    pub ancestry: Option<&'a Ancestry>,
    pub mate: Option<Id>,
    pub species: &'a Species,
    pub random: Random,
}

impl Parent<'_> {
    fn child(&mut self, square: Square, traits: Traits) -> Newcomer {
        let life = Life { age: 0, longevity: longevity(0.0, &mut self.random) };
        // The parent pays this. It may have spent some since it asked, and a smaller child may hold less.
        let (numbers, Energy { amount, capacity }) = (&self.species.numbers, self.energy);
        let energy = (numbers.breed_cost * capacity).min(amount).min(traits.capacity(numbers));
        Newcomer {
            species: self.identity.species,
            square,
            traits,
            energy,
            life,
            goal: None,
            bred_at: None,
            memory: Table::new(),
            genes: None,
            brain: None,
            ancestry: Some((Ancestry::of_child(self.identity.id, self.ancestry, self.mate), self.life.age)),
        }
    }

    fn newborn_radius(&self, traits: &Traits) -> f64 {
        traits.radius * if self.species.numbers.maturity > 0.0 { NEWBORN_SIZE } else { 1.0 }
    }

    /// A seed falls once, and takes only where there is light and room to grow up.
    pub(in crate::simulation) fn seed(mut self, space: &FreeSpace, shade: &Shade) -> Option<Newcomer> {
        let numbers = &self.species.numbers;
        let distance = self.body.radius + numbers.radius + numbers.seed_range * self.random.fraction().sqrt();
        let centre = self.body.position + self.random.direction() * distance;
        let takes = shade.light_at(centre, self.identity.species.into()) >= numbers.light_need
            && space.takes_root(self.species, centre, &mut self.random)
            && space.has_room_for(self.species, Square { centre, radius: numbers.radius }, None);
        let traits = Traits::of(numbers);
        takes.then(|| self.child(Square { centre, radius: self.newborn_radius(&traits) }, traits))
    }

    /// A child takes the first free place of the eight round its parent.
    pub fn give_birth(mut self, inherited: Traits, is_killed: bool, space: &FreeSpace) -> Option<Newcomer> {
        let (body, numbers) = (self.body, &self.species.numbers);
        let dying = is_killed || self.life.is_too_old(numbers) || self.energy.amount <= 0.0;
        let traits = inherit(inherited, self.species, &mut self.random);
        let radius = self.newborn_radius(&traits);
        let diagonals = Corner::ALL.map(Corner::outwards);
        let mut sides = [diagonals, diagonals.map(|diagonal| (diagonal + diagonal.rightwards()) * 0.5)].concat();
        self.random.shuffle(&mut sides);
        // It leaves room to grow up in where it can.
        let mut places = [traits.radius, radius].into_iter().flat_map(|room_needed| {
            sides.iter().map(move |&side| Square { centre: body.position + side * (body.radius + room_needed), radius })
        });
        let square = places.find(|&square| {
            !dying
                && space.has_room_for(self.species, square, None)
                && space.land.terrain.in_view(body.position, square.centre)
        })?;
        Some(self.child(square, traits))
    }
}
