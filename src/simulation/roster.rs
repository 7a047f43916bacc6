//! Who is alive, and where, during a turn of the world's script.

use hecs::Entity;

use super::birth::FreeSpace;
use super::entities::Entities;
use super::moved_bodies::{MovedBodies, Place};
use super::world::World;
use crate::geometry::{Point, Rect, Square};
use crate::organism::{Body, BodyRef, Id, Identity, Layer, Members, Slot, Snapshot, Species};

/// Rebuilding the snapshot for each change would cost a pass over everyone. So until the turn ends, the removed stay in
/// it, the moved stay where they were, and the spawned may be missing.
pub(super) struct Roster {
    first_new: Id,
    count_with_removed: usize,
    spawned: Members,
    removed: Vec<(Id, (Entity, Layer))>,
    moved: MovedBodies,
    /// By layer and slot: whether the snapshot's entry is out of date. Slots past the end are current.
    stale: [Vec<bool>; Layer::ALL.len()],
    /// The largest radius among the solid bodies that have been spawned or moved.
    widest_solid: f64,
}

/// An organism as it now stands.
#[derive(Clone, Copy)]
pub(super) struct Located {
    pub place: Place,
    pub layer: Layer,
    /// `None` if it has been spawned or moved in this turn.
    slot: Option<u32>,
}

/// A result of a search.
#[derive(Clone, Copy)]
pub(super) enum Found<'a> {
    Unmoved(BodyRef<'a>),
    Moved(&'a Place),
}

impl Found<'_> {
    #[inline]
    pub fn id_and_centre(self) -> (Id, Point) {
        match self {
            Self::Unmoved(body) => (body.id(), body.position()),
            Self::Moved(place) => (place.identity.id, place.square.centre),
        }
    }
}

impl Roster {
    pub fn new(entities: &Entities) -> Self {
        Self {
            first_new: entities.next_id,
            count_with_removed: entities.snapshot.living_count(),
            spawned: Members::default(),
            removed: Vec::new(),
            moved: MovedBodies::default(),
            stale: Default::default(),
            widest_solid: 0.0,
        }
    }

    pub fn count_with_removed(&self) -> usize {
        self.count_with_removed
    }

    pub fn count(&self) -> usize {
        self.count_with_removed() - self.removed.len()
    }

    pub fn is_removed(&self, entity: Entity) -> bool {
        self.moved.is_gone(entity)
    }

    pub fn add(&mut self, place: Place, species: &Species) {
        self.spawned.add(place.identity, place.entity);
        self.count_with_removed += 1;
        self.log(place, species);
    }

    /// `organism` has its new place.
    pub fn set_down(&mut self, organism: &Located, species: &Species) {
        self.mark_stale(organism);
        self.log(organism.place, species);
    }

    fn log(&mut self, place: Place, species: &Species) {
        self.widest_solid = self.widest_solid.max(if species.is_solid { place.square.radius } else { 0.0 });
        self.moved.set_down(place);
    }

    pub fn remove(&mut self, organism: &Located) {
        let Place { identity, entity, .. } = organism.place;
        self.mark_stale(organism);
        self.removed.push((identity.id, (entity, organism.layer)));
        self.moved.remove(entity);
    }

    fn mark_stale(&mut self, &Located { layer, slot, .. }: &Located) {
        if let Some(slot) = slot {
            let stale = &mut self.stale[layer as usize];
            stale.resize(stale.len().max(slot as usize + 1), false);
            stale[slot as usize] = true;
        }
    }

    /// Call if the snapshot may have been rebuilt, which reassigns slots.
    pub fn renumber(&mut self, snapshot: &Snapshot) {
        if self.moved.is_empty() {
            return;
        }
        self.stale = Layer::ALL.map(|layer| {
            let slots = 0..snapshot.count(layer) as u32;
            slots.map(|slot| !self.moved.is_unmoved(snapshot.at(layer, slot).entity())).collect()
        });
    }

    /// Despawns the removed, and brings the snapshot up to date.
    pub fn finish(self, entities: &mut Entities) {
        self.removed.into_iter().for_each(|(id, organism)| entities.despawn(id, organism));
        entities.refresh_snapshot();
    }

    /// One that was removed in this turn is still found.
    pub fn locate(&self, id: Id, entities: &Entities) -> Option<Located> {
        let (entity, layer) = entities.find(id)?;
        if let Some(&place) = self.moved.place_of(entity) {
            return Some(Located { place, layer, slot: None });
        }
        if self.moved.is_unmoved(entity)
            && let Some(body) = entities.snapshot.listed(layer, entity)
        {
            let place = Place { identity: body.identity(), entity, square: body.square() };
            return Some(Located { place, layer, slot: Some(body.handle().slot) });
        }
        let mut parts = entities.ecs.query_one::<(&Identity, &Body, &Slot)>(entity);
        let (&identity, body, &Slot(slot)) = parts.get().ok()?;
        Some(Located { place: Place { identity, entity, square: body.square() }, layer, slot: Some(slot) })
    }

    /// In order of id: all, or those of one species, which is in that layer.
    pub fn living(&self, only: Option<(u16, Layer)>, snapshot: &Snapshot) -> Vec<Id> {
        let (species, layers) =
            only.map_or((None, Layer::LIVING.to_vec()), |(species, layer)| (Some(species), vec![layer]));
        let earlier = layers.into_iter().flat_map(|layer| snapshot.listing(layer).members.of(species));

        let all = earlier.filter(|&&(id, _)| id < self.first_new).chain(self.spawned.of(species)).copied();
        let mut ids = Vec::from_iter(all.filter(|&(_, entity)| !self.is_removed(entity)).map(|(id, _)| id));
        // This sort merges runs that are already in order.
        ids.sort();
        ids
    }

    /// Visits once each the living, of all species or of one, whose centres have an image in `area` or on its edge. It
    /// visits some others too, with `false`, so that counting needs no branch.
    #[inline]
    pub fn centres_in(&self, area: Rect, only: Option<u16>, world: &World, mut visit: impl FnMut(Found, bool)) {
        let (snapshot, bounds) = (&world.entities.snapshot, world.land.terrain.bounds());
        let own = only.map(|species| [world.setup.scenario.species[usize::from(species)].layer()]);
        let layers = own.as_ref().map_or(&Layer::LIVING[..], |own| own);
        for piece in snapshot.topology().pieces(area) {
            let is_wanted =
                move |species: u16, centre: Point| piece.holds(centre) & (only.unwrap_or(species) == species);
            let piece = piece.clipped_to(bounds);
            for &layer in layers {
                let stale = &self.stale[layer as usize][..];
                snapshot.grid(layer).centres_in(
                    piece,
                    #[inline(always)]
                    |entry| {
                        let is_current = stale.get(entry.tag.slot as usize).is_none_or(|&is_stale| !is_stale);
                        visit(
                            Found::Unmoved(snapshot.body_of(entry)),
                            is_wanted(entry.tag.group, entry.square.centre) & is_current,
                        );
                    },
                );
            }
            self.moved.near(
                piece,
                || self.spacing(bounds),
                |place| visit(Found::Moved(place), is_wanted(place.identity.species, place.square.centre)),
            );
        }
    }

    fn spacing(&self, world: Rect) -> f64 {
        (world.area() / self.count().max(1) as f64).sqrt()
    }

    /// Whether one of `species` fits in `square`, which is in the world, if the organism `except` is not there.
    pub fn has_room(&self, species: &Species, square: Square, except: Option<Entity>, world: &World) -> bool {
        if !species.is_solid {
            return world.land.has_place_for(species, square);
        }
        let (snapshot, bounds) = (&world.entities.snapshot, world.land.terrain.bounds());
        let mut has_room = FreeSpace::between_ticks(&world.land, snapshot).has_room_without(species, square, |body| {
            let entity = snapshot.occupant(body).entity();
            except == Some(entity) || !self.moved.is_unmoved(entity)
        });
        let topology = snapshot.topology();
        for piece in topology.pieces(square.region(self.widest_solid)) {
            self.moved.near(
                piece.clipped_to(bounds),
                || self.spacing(bounds),
                |other| {
                    let image =
                        Square { centre: topology.nearest_image(other.square.centre, square.centre), ..other.square };
                    has_room &= except == Some(other.entity)
                        || !image.overlaps(square)
                        || !world.setup.scenario.species[usize::from(other.identity.species)].is_solid;
                },
            );
        }
        has_room
    }
}
