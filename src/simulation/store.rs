//! The hecs world and the grids that index it.
//!
//! Each [`Layer`] is one archetype, so a phase takes whole columns as slices, and an organism's
//! *slot* is its row. Slots depend on history and change between ticks: nothing that is kept, and
//! no result, may depend on them.

use hecs::{Archetype, ArchetypeColumn, ArchetypeColumnMut, Component, Entity, World};

use super::components::{Decision, Mind};
use crate::geometry::{Entry, SquareGrid};
use crate::navigation::{Occupant, Stance};
use crate::organism::{Animal, Body, Id, Layer, Life};

/// A smaller layer fits in a processor's cache in any order.
const WORTH_TIDYING: usize = 4096;

#[derive(Clone, Copy)]
struct Plant;

#[derive(Clone, Copy)]
struct Carcass;

pub(super) struct Store {
    world: World,
    pub next_id: Id,
    pub grids: [SquareGrid<Occupant>; 3],
    /// Whether the grid of animals holds any that cannot move.
    pub has_fixed_animals: bool,
    /// Which grids no longer match their layer.
    stale: [bool; 3],
}

impl Store {
    pub fn new() -> Self {
        let mut world = World::new();
        world.reserve::<(Body, Life, Plant)>(1);
        world.reserve::<(Body, Life, Animal, Mind, Decision)>(1);
        world.reserve::<(Body, Life, Carcass)>(1);
        Self { world, next_id: Id::FIRST, grids: Default::default(), has_fixed_animals: false, stale: [false; 3] }
    }

    fn archetype(&self, layer: Layer) -> &Archetype {
        let holds_layer = |archetype: &&Archetype| match layer {
            Layer::Plants => archetype.has::<Plant>(),
            Layer::Animals => archetype.has::<Animal>(),
            Layer::Carcasses => archetype.has::<Carcass>(),
        };
        self.world.archetypes().find(holds_layer).expect("`new` makes every layer's archetype")
    }

    pub fn column<Part: Component>(&self, layer: Layer) -> ArchetypeColumn<'_, Part> {
        self.archetype(layer).get::<&Part>().expect("the layer has this component")
    }

    pub fn column_mut<Part: Component>(&self, layer: Layer) -> ArchetypeColumnMut<'_, Part> {
        self.archetype(layer).get::<&mut Part>().expect("the layer has this component")
    }

    pub fn bodies(&self, layer: Layer) -> ArchetypeColumn<'_, Body> {
        self.column(layer)
    }

    /// A column that only animals have.
    pub fn animals<Part: Component>(&self) -> ArchetypeColumn<'_, Part> {
        self.column(Layer::Animals)
    }

    pub fn animals_mut<Part: Component>(&self) -> ArchetypeColumnMut<'_, Part> {
        self.column_mut(Layer::Animals)
    }

    pub fn count(&self, layer: Layer) -> usize {
        self.archetype(layer).len() as usize
    }

    pub fn living(&self) -> usize {
        self.count(Layer::Plants) + self.count(Layer::Animals)
    }

    /// A generous estimate of the memory that a clone takes.
    pub fn bytes(&self) -> usize {
        // Lists are rounded up to as much as twice their length.
        let body = 2 * (size_of::<Body>() + size_of::<Life>()) + 96;
        let animal = 2 * (size_of::<Animal>() + size_of::<Mind>() + size_of::<Decision>());
        let minds = self.animals::<Mind>();
        let held = |mind: &Mind| {
            let printed = mind.notes.iter().flat_map(|notes| &notes.printed).map(|(_, line)| line.len() + 48);
            4 * mind.memory.bytes(1).unwrap_or(0) + 16 * mind.journey.planned_points().count() + printed.sum::<usize>()
        };
        let bodies: usize = Layer::ALL.into_iter().map(|layer| self.count(layer)).sum();
        16_384 + bodies * body + minds.iter().map(|mind| animal + held(mind)).sum::<usize>()
    }

    pub fn find(&self, id: Id) -> Option<(Layer, usize)> {
        Layer::ALL
            .into_iter()
            .find_map(|layer| Some((layer, self.bodies(layer).iter().position(|body| body.id == id)?)))
    }

    pub fn take_id(&mut self) -> Id {
        let next = self.next_id.next();
        std::mem::replace(&mut self.next_id, next)
    }

    pub fn add_plant(&mut self, body: Body, life: Life) {
        self.world.spawn((body, life, Plant));
        self.touch(Layer::Plants);
    }

    pub fn add_animal(&mut self, body: Body, life: Life, animal: Animal, mind: Mind) {
        self.world.spawn((body, life, animal, mind, Decision { waypoint: body.position, ..Decision::default() }));
        self.touch(Layer::Animals);
    }

    pub fn add_carcass(&mut self, body: Body, life: Life) {
        self.world.spawn((body, life, Carcass));
        self.touch(Layer::Carcasses);
    }

    /// Removes the rows at `slots`, which moves others.
    pub fn remove(&mut self, layer: Layer, mut slots: Vec<usize>) {
        if slots.is_empty() {
            return;
        }
        slots.sort_unstable();
        let doomed = match layer {
            Layer::Plants => self.entities_at::<Plant>(&slots),
            Layer::Animals => self.entities_at::<Animal>(&slots),
            Layer::Carcasses => self.entities_at::<Carcass>(&slots),
        };
        for entity in doomed {
            self.world.despawn(entity).expect("each slot is listed once");
        }
        self.touch(layer);
    }

    fn entities_at<Marker: Component>(&mut self, sorted_slots: &[usize]) -> Vec<Entity> {
        let mut rows = self.world.query_mut::<Entity>().with::<&Marker>().into_iter();
        let gaps = sorted_slots.iter().scan(0, |next, &slot| Some(slot - std::mem::replace(next, slot + 1)));
        gaps.filter_map(|gap| rows.nth(gap)).collect()
    }

    /// Notes that a layer's bodies have moved or changed size.
    pub fn touch(&mut self, layer: Layer) {
        self.stale[layer as usize] = true;
    }

    /// Brings the grids up to date. Between ticks they always are.
    pub fn refresh(&mut self) {
        for layer in Layer::ALL {
            if std::mem::take(&mut self.stale[layer as usize]) {
                self.index(layer);
            }
        }
    }

    /// Puts each big layer's rows in the order of its grid, so that neighbours in the world are neighbours in memory.
    pub fn tidy(&mut self) {
        self.refresh();
        for layer in Layer::ALL {
            if self.count(layer) >= WORTH_TIDYING {
                self.tidy_layer(layer);
            }
        }
    }

    fn index(&mut self, layer: Layer) {
        let mut grid = std::mem::take(&mut self.grids[layer as usize]);
        let entry = |(slot, body): (usize, &Body)| Entry {
            square: body.square(),
            tag: Occupant { layer: layer as u8, slot: slot as u32, group: body.species, stance: body.stance },
        };
        let entries: Vec<_> = self.bodies(layer).iter().enumerate().map(entry).collect();
        if layer == Layer::Animals {
            self.has_fixed_animals = entries.iter().any(|entry| entry.tag.stance == Stance::Fixed);
        }
        grid.rebuild(&entries);
        self.grids[layer as usize] = grid;
    }

    fn tidy_layer(&mut self, layer: Layer) {
        let tags = self.grids[layer as usize].tags_mut();
        let mut sources: Vec<u32> = tags.zip(0..).map(|(tag, row)| std::mem::replace(&mut tag.slot, row)).collect();
        // The swaps that bring each row to its place, cycle by cycle, with no second copy of the layer.
        let mut swaps = Vec::with_capacity(sources.len());
        for start in 0..sources.len() as u32 {
            let mut row = start;
            loop {
                let source = std::mem::replace(&mut sources[row as usize], row);
                if source == start || source == row {
                    break;
                }
                swaps.push([row, source]);
                row = source;
            }
        }
        self.swap_rows::<Body>(layer, &swaps);
        self.swap_rows::<Life>(layer, &swaps);
        if layer == Layer::Animals {
            self.swap_rows::<Animal>(layer, &swaps);
            self.swap_rows::<Mind>(layer, &swaps);
            self.swap_rows::<Decision>(layer, &swaps);
        }
    }

    fn swap_rows<Part: Component>(&self, layer: Layer, swaps: &[[u32; 2]]) {
        let mut column = self.column_mut::<Part>(layer);
        swaps.iter().for_each(|&[a, b]| column.swap(a as usize, b as usize));
    }
}

impl Clone for Store {
    fn clone(&self) -> Self {
        let mut copy = Self {
            next_id: self.next_id,
            grids: self.grids.clone(),
            has_fixed_animals: self.has_fixed_animals,
            stale: self.stale,
            ..Self::new()
        };
        for (body, life, plant) in &mut self.world.query::<(&Body, &Life, &Plant)>() {
            copy.world.spawn((*body, *life, *plant));
        }
        for (body, life, animal, mind, decision) in &mut self.world.query::<(&Body, &Life, &Animal, &Mind, &Decision)>()
        {
            copy.world.spawn((*body, *life, *animal, mind.clone(), *decision));
        }
        for (body, life, carcass) in &mut self.world.query::<(&Body, &Life, &Carcass)>() {
            copy.world.spawn((*body, *life, *carcass));
        }
        copy
    }
}
