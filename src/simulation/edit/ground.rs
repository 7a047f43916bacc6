//! Changing the ground under a living world.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::displace::displace;
use crate::Error;
use crate::geometry::Rect;
use crate::ground::{Ground, Patch};
use crate::navigation::{GroundChange, Journey};
use crate::organism::{Body, Identity, Layer};
use crate::simulation::world::World;

/// Along each side of the world.
const TILES: f64 = 8.0;

/// Where the ground has changed, as a box per tile. A single box round distant changes would invalidate every route.
pub(crate) struct DirtyAreas {
    world: Rect,
    boxes: BTreeMap<[u8; 2], Rect>,
}

impl DirtyAreas {
    pub fn new(world: &World) -> Self {
        Self { world: world.land.terrain.bounds(), boxes: BTreeMap::new() }
    }

    pub fn with(mut self, areas: impl IntoIterator<Item = Rect>) -> Self {
        self.extend(areas);
        self
    }

    pub fn extend(&mut self, areas: impl IntoIterator<Item = Rect>) {
        for area in areas {
            let (centre, size) = (area.centre(), self.world.max);
            let tile = [centre.x / size.x, centre.y / size.y].map(|share| (share * TILES) as u8);
            self.boxes.entry(tile).and_modify(|held| *held = held.union(area)).or_insert(area);
        }
    }
}

/// Paints to each patch's exact edges. Organisms are affected only by the final result.
pub(super) fn paint(world: &mut World, patches: &[Patch]) -> Result<(), Error> {
    if patches.is_empty() {
        return Ok(());
    }
    let mut ground = world.land.clone().ensure_ground().as_ref().clone();
    ground.cut_for(patches).map_err(Error::refused)?;
    let changed = DirtyAreas::new(world).with(patches.iter().filter_map(|&patch| ground.paint(patch)));
    lay(world, ground, &changed)
}

/// Replaces the world's ground, unless nothing has `changed`.
pub(super) fn lay(world: &mut World, ground: Ground, changed: &DirtyAreas) -> Result<(), Error> {
    if !changed.boxes.is_empty() {
        ground.check_in_place_of(world.land.ground.as_deref()).map_err(Error::refused)?;
        world.setup.scenario.check_even_ground(Some(&ground)).map_err(Error::refused)?;
        world.land.ground = Some(Arc::new(ground));
        apply_ground_change(world, changed);
    }
    Ok(())
}

/// Call when the ground, a pace, a cost or a fertility may have changed.
pub(crate) fn apply_ground_change(world: &mut World, changed: &DirtyAreas) {
    let boxes = Vec::from_iter(changed.boxes.values().copied());
    let Some(area) = boxes.iter().copied().reduce(Rect::union) else { return };
    let before = Arc::clone(&world.land.cost_maps);
    world.land.update_cost_maps(&world.setup.scenario.species);
    let widest = world.entities.snapshot.grid(Layer::Animals).widest();
    let changes = Vec::from_iter(world.land.cost_maps.iter().map(|_| OnceCell::new()));
    for (identity, body, journey) in world.entities.ecs.query_mut::<(&Identity, &Body, &mut Journey)>() {
        let species = usize::from(identity.species);
        let change = || GroundChange::new(&before[species], &world.land.cost_maps[species], &boxes, widest);
        journey.on_ground_changed(body.square(), changes[species].get_or_init(change));
    }
    displace(world, area, |world, body| {
        body.layer() != Layer::Carcasses
            && !world.land.supports(&world.setup.scenario.species[body.species()], body.square())
    });
    world.journal.ground_changed(area);
}
