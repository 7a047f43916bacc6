//! Changing the ground under a living world.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::displace::displace;
use crate::Error;
use crate::geometry::Rect;
use crate::ground::{Ground, Patch};
use crate::navigation::Journey;
use crate::organism::{Body, Layer};
use crate::simulation::world::World;

/// Along each side of the world.
const DISTRICTS: f64 = 8.0;

/// Where the ground has changed, as a box for each district. One box round two far changes would cross every way.
pub(crate) struct Repainted {
    world: Rect,
    boxes: BTreeMap<[u8; 2], Rect>,
}

impl Repainted {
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
            let district = [centre.x / size.x, centre.y / size.y].map(|share| (share * DISTRICTS) as u8);
            self.boxes.entry(district).and_modify(|held| *held = held.union(area)).or_insert(area);
        }
    }
}

/// To the very edges of each patch. Those who live there feel only what is left after the last.
pub(super) fn paint(world: &mut World, patches: &[Patch]) -> Result<(), Error> {
    if patches.is_empty() {
        return Ok(());
    }
    let mut ground = world.land.clone().ensure_ground().as_ref().clone();
    ground.cut_for(patches).map_err(Error::refused)?;
    let changed = Repainted::new(world).with(patches.iter().filter_map(|&patch| ground.paint(patch)));
    lay(world, ground, &changed)
}

/// Takes `ground` for the world's own, unless nothing has `changed`.
pub(super) fn lay(world: &mut World, ground: Ground, changed: &Repainted) -> Result<(), Error> {
    if !changed.boxes.is_empty() {
        ground.check_in_place_of(world.land.ground.as_deref()).map_err(Error::refused)?;
        world.land.ground = Some(Arc::new(ground));
        follow_ground(world, changed);
    }
    Ok(())
}

/// Call when the ground, or what it is to any species, may have changed.
pub(crate) fn follow_ground(world: &mut World, changed: &Repainted) {
    let boxes = Vec::from_iter(changed.boxes.values().copied());
    let Some(area) = boxes.iter().copied().reduce(Rect::union) else { return };
    world.land.refit(&world.setup.scenario.species);
    for (body, journey) in world.entities.ecs.query_mut::<(&Body, &mut Journey)>() {
        journey.on_ground_changed(body.square(), &boxes);
    }
    displace(world, area, |world, body| {
        body.layer() != Layer::Carcasses
            && !world.land.bears(&world.setup.scenario.species[body.species()], body.square())
    });
    world.journal.ground_changed(area);
}
