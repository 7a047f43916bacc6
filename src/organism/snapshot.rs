//! Everyone as they stood when the tick began, stored in the order of the grids.
//!
//! Sight and steering read this and not the entities, so that neighbours in the world are neighbours in memory. A
//! body's *slot* is its index here. Slots change between ticks, so no result may depend on them.

use std::ops::Range;
use std::sync::OnceLock;

use hecs::{Entity, World};

use super::listing::Listing;
use super::solid_bodies::SolidBodies;
use super::{
    Animal, Appearance, Body, Carcass, Energy, Handle, Id, Identity, Layer, Marker, Metabolism, Motion, Passive, Plant,
    Species,
};
use crate::geometry::{Entry, Point, Rect, Square, SquareGrid, Topology, fast_max, resize_for_rewriting};
use crate::navigation::{Occupant, Stance};
use crate::prefetch::prefetch;

/// This many animals stay in the cache from one tick to the next.
const FITS_IN_CACHE: usize = 1024;

/// An organism's place in the snapshot of its layer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot(pub u32);

/// A layer and a slot in one number.
#[derive(Clone, Copy)]
pub(crate) struct PackedSlot(pub u32);

#[derive(Clone, Debug, PartialEq)]
struct Row {
    entity: Entity,
    id: Id,
    energy: Energy,
}

/// What is stored only for animals. The other layers use the constants below.
#[derive(Clone, Copy, Debug, PartialEq)]
struct AnimalRow {
    health: f64,
    concealment: f32,
    signal: u8,
}

const PLANT_ROW: AnimalRow = AnimalRow { health: 1.0, concealment: 0.0, signal: 0 };
const CARCASS_ROW: AnimalRow = AnimalRow { health: 0.0, ..PLANT_ROW };

/// Each list is by [`Layer`].
#[derive(Default)]
pub(crate) struct Snapshot {
    grids: [SquareGrid<Occupant>; Layer::ALL.len()],
    rows: [Vec<Row>; Layer::ALL.len()],
    animal_rows: Vec<AnimalRow>,
    velocities: Vec<Point>,
    longest_step: f64,
    has_fixed_animals: bool,
    has_hidden_animals: bool,
    /// The species that most animals are of, if there is one, and a grid of all the other animals. A search for foxes
    /// then skips the rabbits.
    majority: Option<u16>,
    minorities: SquareGrid<Occupant>,
    solid: Option<SolidBodies>,
    /// Each is made on first use, and lasts until its layer is rebuilt.
    listings: [OnceLock<Listing>; Layer::ALL.len()],
    topology: Topology,
    is_current: [bool; Layer::ALL.len()],
}

impl Snapshot {
    /// Empty until it is refreshed.
    pub fn new(species: &[Species], topology: Topology) -> Self {
        Self { solid: SolidBodies::of(species, &topology), topology, ..Self::default() }
    }

    /// An upper bound.
    pub const BYTES_PER_BODY: usize = size_of::<(Entry<Occupant>, Row, AnimalRow, Point)>() + 24;

    #[inline]
    pub fn grids(&self) -> &[SquareGrid<Occupant>; Layer::ALL.len()] {
        &self.grids
    }

    #[inline]
    pub fn grid(&self, layer: Layer) -> &SquareGrid<Occupant> {
        &self.grids[layer as usize]
    }

    #[inline(always)]
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// What is added to a body's position to give that of its `entry` in the solid grids: zero, unless that is a ghost.
    #[inline(always)]
    pub fn shift_of(&self, entry: &Entry<Occupant>) -> Point {
        if self.topology.wraps() { entry.square.centre - self.occupant(entry.tag).position() } else { Point::ZERO }
    }

    /// The bodies that collide: those that never walk, and then the animals.
    #[inline]
    pub fn solid_grids(&self) -> &[SquareGrid<Occupant>] {
        self.solid.as_ref().map_or(&self.grids[..Layer::Carcasses as usize], |solid| &solid.grids)
    }

    /// Prefetches the plants and animals round the animals in `slots`.
    pub fn prefetch_near(&self, slots: Range<usize>) {
        if self.count(Layer::Animals) <= FITS_IN_CACHE {
            return;
        }
        let spacing = self.grid(Layer::Animals).spacing();
        let animals = &self.grid(Layer::Animals).entries()[slots];
        for row in animals.chunk_by(|a, b| a.square.centre.is_within(8.0 * spacing, b.square.centre)) {
            let area = Rect::between(row[0].square.centre, row[row.len() - 1].square.centre).padded(1.5 * spacing);
            for layer in [Layer::Plants, Layer::Animals] {
                let (grid, rows) = (self.grid(layer), &self.rows[layer as usize]);
                grid.runs_near(area, |places| {
                    // A few animals in a dense forest will look at little of it.
                    if places.len() <= 16 * row.len() {
                        grid.prefetch(places.clone());
                        prefetch(&rows[places]);
                    }
                });
            }
        }
    }

    /// Each animal's last step, by slot.
    #[inline]
    pub fn velocities(&self) -> &[Point] {
        &self.velocities
    }

    /// The longest of those steps along either axis.
    #[inline]
    pub fn longest_step(&self) -> f64 {
        self.longest_step
    }

    /// Whether any animal has camouflage.
    #[inline]
    pub fn has_hidden_animals(&self) -> bool {
        self.has_hidden_animals
    }

    /// Whether any animal has no speed, and so is a static obstacle.
    pub fn has_fixed_animals(&self) -> bool {
        self.has_fixed_animals
    }

    #[inline]
    pub fn count(&self, layer: Layer) -> usize {
        self.rows[layer as usize].len()
    }

    pub fn living_count(&self) -> usize {
        Layer::LIVING.into_iter().map(|layer| self.count(layer)).sum()
    }

    #[inline(always)]
    pub fn at(&self, layer: Layer, slot: u32) -> BodyRef<'_> {
        self.body_of(&self.grids[layer as usize].entries()[slot as usize])
    }

    /// `entry` may be from any of the grids.
    #[inline(always)]
    pub fn body_of<'a>(&'a self, entry: &'a Entry<Occupant>) -> BodyRef<'a> {
        BodyRef { entry, snapshot: self }
    }

    #[inline(always)]
    pub fn occupant(&self, occupant: Occupant) -> BodyRef<'_> {
        self.body_of(&self.grids[usize::from(occupant.layer)].entries()[occupant.slot as usize])
    }

    #[inline(always)]
    pub fn locate(&self, PackedSlot(both): PackedSlot) -> BodyRef<'_> {
        self.body_of(&self.grids[both as usize & 3].entries()[both as usize >> 2])
    }

    /// `None` if the handle's slot is out of date.
    #[inline]
    pub fn get(&self, Handle { id, layer, slot }: Handle) -> Option<BodyRef<'_>> {
        ((slot as usize) < self.count(layer)).then(|| self.at(layer, slot)).filter(|body| body.id() == id)
    }

    /// The entity of a handle from this tick.
    #[inline]
    pub fn entity(&self, handle: Handle) -> Entity {
        self.rows[handle.layer as usize][handle.slot as usize].entity
    }

    pub fn listing(&self, layer: Layer) -> &Listing {
        let bodies = (0..self.count(layer) as u32).map(|slot| self.at(layer, slot));
        self.listings[layer as usize].get_or_init(|| Listing::of(bodies.map(|body| (body.identity(), body.entity()))))
    }

    /// The body of an entity that is in this layer, if the layer has been listed.
    #[inline]
    pub fn listed(&self, layer: Layer, entity: Entity) -> Option<BodyRef<'_>> {
        self.listings[layer as usize].get().map(|listing| self.at(layer, listing.slot_of(entity)))
    }

    /// The smallest grid that holds every animal of the `wanted` species.
    #[inline]
    pub fn animals_among(&self, wanted: &[bool]) -> &SquareGrid<Occupant> {
        match self.majority {
            Some(majority) if wanted.get(usize::from(majority)) == Some(&false) => &self.minorities,
            _ => self.grid(Layer::Animals),
        }
    }

    /// Call when anything visible in a layer has changed.
    pub fn invalidate(&mut self, layer: Layer) {
        self.is_current[layer as usize] = false;
    }

    /// Avoids rebuilding a whole layer for one bite.
    pub fn update_energy(&mut self, handle: Handle, energy: Energy) {
        self.rows[handle.layer as usize][handle.slot as usize].energy = energy;
    }

    /// Rebuilds the invalidated layers. Between ticks, all are current.
    pub fn refresh(&mut self, entities: &mut World) {
        let has_changed = self.is_current.map(|is_current| !is_current);
        self.refresh_layer::<Plant>(entities);
        self.refresh_layer::<Animal>(entities);
        self.refresh_layer::<Carcass>(entities);
        self.refresh_layer::<Passive>(entities);
        if let Some(solid) = self.solid.as_mut().filter(|_| has_changed.contains(&true)) {
            solid.refresh(&self.grids, &has_changed, &self.topology, entities);
        }
    }

    fn refresh_layer<Of: Marker>(&mut self, entities: &mut World) {
        type OfAnimals<'a> = Option<(&'a Appearance, Option<&'a Motion>, Option<&'a Metabolism>)>;
        let layer = Of::LAYER as usize;
        if std::mem::replace(&mut self.is_current[layer], true) {
            return;
        }
        self.listings[layer].take();
        // In the order of the query below.
        let archetypes = entities.archetypes().filter(|archetype| archetype.has::<Of>());
        let bodies = Vec::from_iter(archetypes.filter_map(|archetype| archetype.get::<&Body>()));
        let squares = bodies.iter().flat_map(|bodies| bodies.iter()).map(|body| body.square());
        let count = bodies.iter().map(|bodies| bodies.len()).sum();
        let Self { grids, rows, animal_rows, velocities, longest_step, has_fixed_animals, has_hidden_animals, .. } =
            self;
        resize_for_rewriting(
            &mut rows[layer],
            count,
            Row { entity: Entity::DANGLING, id: Id::FIRST, energy: Energy::default() },
        );
        if Of::LAYER == Layer::Animals {
            resize_for_rewriting(animal_rows, count, PLANT_ROW);
            resize_for_rewriting(velocities, count, Point::ZERO);
            (*longest_step, *has_fixed_animals, *has_hidden_animals) = (0.0, false, false);
        }
        let mut query = entities.query::<(Entity, &Identity, &Energy, &mut Slot, OfAnimals)>().with::<&Of>();
        let mut organisms = query.iter();
        grids[layer].rebuild(squares, |slot| {
            let (entity, identity, &energy, own_slot, animal) = organisms.next().expect("each square has its row");
            (rows[layer][slot as usize], *own_slot) = (Row { entity, id: identity.id, energy }, Slot(slot));
            let stance = animal.map_or(Stance::Fixed, |(&Appearance { concealment, signal }, motion, metabolism)| {
                let motion = motion.unwrap_or(&Motion::FIXED);
                let (velocity, stance) = (motion.velocity(), motion.stance);
                let health = metabolism.map_or(1.0, |metabolism| metabolism.health);
                animal_rows[slot as usize] = AnimalRow { health, concealment, signal };
                velocities[slot as usize] = velocity;
                *longest_step = fast_max(*longest_step, velocity.max_norm());
                *has_fixed_animals |= stance == Stance::Fixed;
                *has_hidden_animals |= concealment != 0.0;
                stance
            });
            Occupant { layer: layer as u8, slot, group: identity.species, stance }
        });
        if Of::LAYER == Layer::Animals {
            self.index_minorities();
        }
    }

    fn index_minorities(&mut self) {
        let animals = self.grids[Layer::Animals as usize].entries();
        // A wrong guess only slows searches, so a few samples will do.
        let samples: Vec<u16> = animals.iter().step_by(animals.len() / 16 + 1).map(|animal| animal.tag.group).collect();
        let is_majority = |species: &u16| 2 * samples.iter().filter(|&other| other == species).count() > samples.len();
        self.majority = samples.iter().copied().find(is_majority);
        let others = animals.iter().filter(|animal| self.majority.is_some_and(|majority| animal.tag.group != majority));
        self.minorities.refill(&Vec::from_iter(others.copied()));
    }
}

/// All that others can know of a plant, an animal or a carcass.
#[derive(Clone, Copy)]
pub(crate) struct BodyRef<'a> {
    entry: &'a Entry<Occupant>,
    snapshot: &'a Snapshot,
}

impl<'a> BodyRef<'a> {
    #[inline(always)]
    pub fn entry(self) -> &'a Entry<Occupant> {
        self.entry
    }

    #[inline(always)]
    fn rows(self) -> &'a Row {
        &self.snapshot.rows[usize::from(self.entry.tag.layer)][self.entry.tag.slot as usize]
    }

    #[inline(always)]
    fn animal(self) -> &'a AnimalRow {
        match self.entry.tag.layer {
            layer if layer == Layer::Animals as u8 => &self.snapshot.animal_rows[self.entry.tag.slot as usize],
            layer if layer == Layer::Carcasses as u8 => &CARCASS_ROW,
            _ => &PLANT_ROW,
        }
    }

    #[inline]
    pub fn id(self) -> Id {
        self.rows().id
    }

    #[inline]
    pub fn entity(self) -> Entity {
        self.rows().entity
    }

    #[inline]
    pub fn identity(self) -> Identity {
        Identity { id: self.id(), species: self.entry.tag.group }
    }

    /// An index into the scenario's sorted species.
    #[inline]
    pub fn species(self) -> usize {
        self.entry.tag.group.into()
    }

    #[inline]
    pub fn layer(self) -> Layer {
        Layer::ALL[usize::from(self.entry.tag.layer)]
    }

    #[inline]
    pub fn handle(self) -> Handle {
        Handle { id: self.id(), layer: self.layer(), slot: self.entry.tag.slot }
    }

    #[inline]
    pub fn packed_slot(self) -> PackedSlot {
        PackedSlot(self.entry.tag.slot << 2 | u32::from(self.entry.tag.layer))
    }

    #[inline]
    pub fn square(self) -> Square {
        self.entry.square
    }

    #[inline]
    pub fn position(self) -> Point {
        self.entry.square.centre
    }

    #[inline]
    pub fn radius(self) -> f64 {
        self.entry.square.radius
    }

    #[inline]
    pub fn energy(self) -> Energy {
        self.rows().energy
    }

    #[inline]
    pub fn velocity(self) -> Point {
        if self.layer() == Layer::Animals {
            self.snapshot.velocities[self.entry.tag.slot as usize]
        } else {
            Point::ZERO
        }
    }

    #[inline]
    pub fn health(self) -> f64 {
        self.animal().health
    }

    #[inline]
    pub fn concealment(self) -> f32 {
        if self.snapshot.has_hidden_animals { self.animal().concealment } else { 0.0 }
    }

    #[inline]
    pub fn signal(self) -> u8 {
        self.animal().signal
    }
}
