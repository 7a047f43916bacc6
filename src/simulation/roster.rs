//! Who is alive, and where, during a turn of the world's script.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use hecs::Entity;

use super::birth::FreeSpace;
use super::entities::Entities;
use super::moved_bodies::{MovedBodies, Place};
use super::world::World;
use crate::geometry::{Point, Rect, Square};
use crate::organism::{Id, Identity, Layer, Snapshot, Species};

type BySpecies = BTreeMap<u16, Vec<(Id, Entity)>>;

/// Rebuilding the snapshot for each change would cost a pass over everyone. So until the turn ends, the removed stay in
/// it, the moved stay where they were, and the spawned may be missing.
pub(super) struct Roster {
    /// For each layer: each species' organisms as the turn began, in order of id. They are listed on first use.
    earlier: [OnceCell<BySpecies>; Layer::ALL.len()],
    first_new: Id,
    count_at_first: usize,
    /// In order of id.
    spawned: Vec<(Identity, Entity)>,
    removed: Vec<(Id, (Entity, Layer))>,
    moved: MovedBodies,
    /// The largest radius among the solid bodies that have been spawned or moved.
    widest_solid: f64,
}

impl Roster {
    pub fn new(entities: &Entities) -> Self {
        Self {
            earlier: Default::default(),
            first_new: entities.next_id,
            count_at_first: entities.snapshot.living_count(),
            spawned: Vec::new(),
            removed: Vec::new(),
            moved: MovedBodies::default(),
            widest_solid: 0.0,
        }
    }

    pub fn count_with_removed(&self) -> usize {
        self.count_at_first + self.spawned.len()
    }

    pub fn count(&self) -> usize {
        self.count_with_removed() - self.removed.len()
    }

    pub fn is_removed(&self, entity: Entity) -> bool {
        self.moved.is_gone(entity)
    }

    pub fn add(&mut self, place: Place, species: &Species) {
        self.spawned.push((place.identity, place.entity));
        self.set_down(place, species);
    }

    pub fn set_down(&mut self, place: Place, species: &Species) {
        self.widest_solid = self.widest_solid.max(if species.is_solid { place.square.radius } else { 0.0 });
        self.moved.set_down(place);
    }

    pub fn remove(&mut self, id: Id, organism: (Entity, Layer)) {
        self.removed.push((id, organism));
        self.moved.remove(organism.0);
    }

    /// Despawns the removed, and brings the snapshot up to date.
    pub fn finish(self, entities: &mut Entities) {
        self.removed.into_iter().for_each(|(id, organism)| entities.despawn(id, organism));
        entities.refresh_snapshot();
    }

    fn earlier(&self, layer: Layer, snapshot: &Snapshot) -> &BySpecies {
        self.earlier[layer as usize].get_or_init(|| {
            let mut lists = BySpecies::new();
            let all = (0..snapshot.count(layer) as u32).map(|slot| snapshot.at(layer, slot));
            for body in all.filter(|body| body.id() < self.first_new) {
                lists.entry(body.identity().species).or_default().push((body.id(), body.entity()));
            }
            lists.values_mut().for_each(|list| list.sort_unstable_by_key(|&(id, _)| id));
            lists
        })
    }

    /// In order of id: all, or those of one species, which is in that layer.
    pub fn living(&self, only: Option<(u16, Layer)>, snapshot: &Snapshot) -> Vec<Id> {
        let lists: Vec<_> = match only {
            Some((species, layer)) => self.earlier(layer, snapshot).get(&species).into_iter().collect(),
            None => Layer::LIVING.into_iter().flat_map(|layer| self.earlier(layer, snapshot).values()).collect(),
        };
        let spawned = self.spawned.iter().filter(|(it, _)| only.is_none_or(|(species, _)| it.species == species));
        let all = lists.into_iter().flatten().copied().chain(spawned.map(|&(it, entity)| (it.id, entity)));
        let mut ids = Vec::from_iter(all.filter(|&(_, entity)| !self.is_removed(entity)).map(|(id, _)| id));
        // This sort merges runs that are already in order.
        ids.sort();
        ids
    }

    /// Visits once each the living, of all species or of one, whose centres have an image in `area` or on its edge.
    pub fn centres_in(&self, area: Rect, only: Option<u16>, world: &World, mut visit: impl FnMut(Id, Point)) {
        let (snapshot, bounds) = (&world.entities.snapshot, world.land.terrain.bounds());
        let layer = only.map(|species| world.setup.scenario.species[usize::from(species)].layer());

        for piece in snapshot.topology().pieces(area) {
            let Rect { min, max } = piece;
            let is_wanted = |species: u16, Point { x, y }| {
                (min.x <= x) & (x <= max.x) & (min.y <= y) & (y <= max.y) & only.is_none_or(|only| only == species)
            };

            let piece = piece.clipped_to(bounds);
            for own in Layer::LIVING.into_iter().filter(|&own| layer.is_none_or(|layer| layer == own)) {
                snapshot.grid(own).near(piece, |entry| {
                    let body = snapshot.body_of(entry);
                    if is_wanted(entry.tag.group, entry.square.centre) && self.moved.is_unmoved(body.entity()) {
                        visit(body.id(), entry.square.centre);
                    }
                });
            }
            self.moved.near(piece, self.spacing(bounds), |place| {
                if is_wanted(place.identity.species, place.square.centre) {
                    visit(place.identity.id, place.square.centre);
                }
            });
        }
    }

    fn spacing(&self, world: Rect) -> f64 {
        (world.area() / self.count().max(1) as f64).sqrt()
    }

    /// Whether one of `species` fits in `square`, which is in the world, if the organism `except` is not there.
    pub fn has_room(&self, species: &Species, square: Square, except: Option<Entity>, world: &World) -> bool {
        let (snapshot, bounds) = (&world.entities.snapshot, world.land.terrain.bounds());
        let mut has_room = FreeSpace::between_ticks(&world.land, snapshot).has_room_without(species, square, |body| {
            let entity = snapshot.occupant(body).entity();
            except == Some(entity) || !self.moved.is_unmoved(entity)
        });
        let topology = snapshot.topology();
        for piece in topology.pieces(square.region(self.widest_solid)).filter(|_| species.is_solid) {
            self.moved.near(piece.clipped_to(bounds), self.spacing(bounds), |other| {
                let image =
                    Square { centre: topology.nearest_image(other.square.centre, square.centre), ..other.square };
                has_room &= except == Some(other.entity)
                    || !image.overlaps(square)
                    || !world.setup.scenario.species[usize::from(other.identity.species)].is_solid;
            });
        }
        has_room
    }
}
