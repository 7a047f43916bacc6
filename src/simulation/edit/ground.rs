//! Changing the ground under a living world.

use std::sync::Arc;

use super::displace::displace;
use crate::Error;
use crate::geometry::Rect;
use crate::ground::Patch;
use crate::navigation::Journey;
use crate::organism::{Body, Layer};
use crate::simulation::world::World;

/// To the very edges of the patch.
pub(super) fn paint(world: &mut World, patch: Patch) -> Result<(), Error> {
    let mut ground = world.land.clone().ensure_ground().as_ref().clone();
    ground.cut_for(&[patch]).map_err(Error::refused)?;
    if let Some(changed) = ground.paint(patch) {
        world.land.ground = Some(Arc::new(ground));
        follow_ground(world, changed);
    }
    Ok(())
}

/// Call when the ground in `area`, or what it is to any species, has changed.
pub(crate) fn follow_ground(world: &mut World, area: Rect) {
    world.land.refit(&world.setup.scenario.species);
    for (body, journey) in world.entities.ecs.query_mut::<(&Body, &mut Journey)>() {
        journey.forget_way_near(body.position, area.padded(2.0 * body.radius));
    }
    displace(world, area, |world, body| {
        body.layer() != Layer::Carcasses
            && !world.land.bears(&world.setup.scenario.species[body.species()], body.square())
    });
    world.journal.ground_changed(area);
}
