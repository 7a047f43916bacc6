//! Writing the land as it now lies into a scenario, changing as few of its keys as will do.

use std::collections::HashSet;

use crate::Error;
use crate::geometry::Rect;
use crate::scenario::Scenario;
use crate::scenario::spec::{LinkSpec, Spec, TrailsSpec, WorldSpec};
use crate::simulation::land::Land;

/// Builds a scenario from `spec`, an edited copy of that of `scenario`, with this land.
pub(crate) fn with_land(scenario: &Scenario, mut spec: Spec, land: &Land) -> Result<Scenario, Error> {
    let size = land.terrain.bounds().max;
    let world = Some(WorldSpec { width: size.x, height: size.y, wrap: land.terrain.wraps() });
    let written = spec.ground.clone().unwrap_or_default();
    let redrawn = || land.ground.as_ref().map(|ground| written.clone().with_cells_of(ground, &scenario.ground_types));
    if land.ground.as_ref() != Land::of(scenario).ground.as_ref() {
        (spec.ground, spec.world) = (redrawn(), world);
    }
    spec.trails = open_trails(land).into();

    let (before, now) = (keys(scenario.terrain.obstacles()), keys(land.terrain.obstacles()));
    spec.obstacles.retain(|&area| now.contains(&key(area.into())));
    let new = land.terrain.obstacles().iter().filter(|&&obstacle| !before.contains(&key(obstacle)));
    spec.obstacles.extend(new.map(|&obstacle| crate::scenario::spec::Area::from(obstacle)));
    // Scattered rocks make way for listed organisms, so only trying tells whether they are still the same.
    if let Some(modest) = scenario.with_spec(spec.clone()).ok().filter(|it| keys(it.terrain.obstacles()) == now) {
        return Ok(modest);
    }

    (spec.world, spec.map, spec.rocks) = (world, None, None);
    spec.obstacles = land.terrain.obstacles().iter().map(|&obstacle| obstacle.into()).collect();
    // Rows, an image and generated land bring walls of their own, which are now listed.
    if written.generate.is_some() || scenario.ground.as_ref().is_some_and(|laid| !laid.walls.is_empty()) {
        spec.ground = redrawn();
    }
    scenario.with_spec(spec)
}

/// Rounded, so that it survives being written as a corner and a size.
fn key(Rect { min, max }: Rect) -> [i64; 4] {
    [min.x, min.y, max.x, max.y].map(|side| (side * 1e5).round() as i64)
}

fn keys(rects: &[Rect]) -> HashSet<[i64; 4]> {
    rects.iter().map(|&rect| key(rect)).collect()
}

fn open_trails(Land { terrain, trails_spec, .. }: &Land) -> TrailsSpec {
    let mut trails = TrailsSpec { nodes: trails_spec.nodes.clone(), links: Vec::new() };
    trails.nodes.retain(|_, point| terrain.fits(*point, 0.0));
    let is_open = |link: &&LinkSpec| trails.ends(link).is_some_and(|[from, to]| terrain.allows_link(from, to));
    TrailsSpec { links: trails_spec.links.iter().filter(is_open).cloned().collect(), ..trails }
}
