//! Changing the trails under a living world, and keeping walls off them.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

use crate::Error;
use crate::geometry::{Point, Rect};
use crate::navigation::Journey;
use crate::scenario::spec::{LinkSpec, TrailsSpec};
use crate::scenario::{Problems, ScenarioText, build_trails};
use crate::simulation::land::Land;
use crate::simulation::world::World;
use crate::words::quoted;

/// Only what is new or has moved must be clear of walls. A timed event may have cut the rest, and that
/// is no reason to refuse a change elsewhere.
pub(super) fn set_trails(world: &mut World, spec: &TrailsSpec) -> Result<(), Error> {
    let (Land { terrain, trails_spec: old, .. }, mut problems) = (&world.land, Problems::default());
    let trails = build_trails(spec, None, &mut problems);
    problems.check(&ScenarioText { name: world.setup.scenario.name().to_owned(), ..ScenarioText::default() })?;

    let key = |ends: [Point; 2]| ends.map(|end| [end.x.to_bits(), end.y.to_bits()]);
    let old_lines: HashSet<_> = old.links.iter().filter_map(|link| old.ends(link).map(key)).collect();
    let buried = |name: &str, point| !terrain.fits(point, 0.0) && old.node(name) != Some(point);
    let cut = |[from, to]: [Point; 2]| !terrain.allows_link(from, to) && !old_lines.contains(&key([from, to]));
    let cut_links = spec.links.iter().filter(|link| spec.ends(link).is_some_and(cut));
    if let Some(part) = first_part(spec, buried, cut_links) {
        return Err(Error::refused(format!("{part} would be in a wall or outside the world")));
    }
    world.land.rewrite_trails(Arc::new(spec.clone()));
    world.lay_trails(Arc::new(trails));
    world.entities.ecs.query_mut::<&mut Journey>().into_iter().for_each(Journey::forget_trail);
    Ok(())
}

/// Names a node or link that is open now, and that `walls` would close.
pub(super) fn cut_by(land: &Land, walls: &[Rect]) -> Option<String> {
    let (terrain, area) = (&land.terrain, walls.iter().copied().reduce(Rect::union)?);
    // A wall may also close a link by abutting another along it.
    let walled = LazyCell::new(|| terrain.with_obstacles([terrain.obstacles(), walls].concat()).ok());
    let is_cut =
        |from, to| walled.as_ref().is_some_and(|it| !it.allows_link(from, to)) && terrain.allows_link(from, to);
    let cut_links = land.links_near(area).filter_map(|(link, [from, to])| is_cut(from, to).then_some(link));
    let buried = |_: &str, point| walls.iter().any(|wall| wall.covers(point)) && terrain.fits(point, 0.0);
    first_part(&land.trails_spec, buried, cut_links)
}

fn first_part<'a>(
    trails: &TrailsSpec,
    node: impl Fn(&str, Point) -> bool,
    mut links: impl Iterator<Item = &'a LinkSpec>,
) -> Option<String> {
    if let Some((name, _)) = trails.nodes.iter().find(|&(name, &point)| node(name, point)) {
        return Some(format!("the trails' node {}", quoted(name)));
    }
    let LinkSpec { from, to, .. } = links.next()?;
    Some(format!("the trail from {} to {}", quoted(from), quoted(to)))
}
