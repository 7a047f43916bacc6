use super::{ground, trails, walls};
use crate::geometry::Rect;
use crate::scenario::TimedEvent;
use crate::simulation::birth;
use crate::simulation::world::World;

/// Runs this tick's timed events. Consecutive ones of a kind are batched, since each change costs a pass over the
/// world.
pub(crate) fn run_timed_events(world: &mut World) {
    let due: Vec<TimedEvent> = world.setup.scenario.timed_events_at(world.tick + 1).collect();
    for run in due.chunk_by(|one, next| std::mem::discriminant(one) == std::mem::discriminant(next)) {
        let (mut new_walls, mut openings, mut groups, mut patches) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for &event in run {
            match event {
                TimedEvent::AddWall(wall) => new_walls.push(wall),
                TimedEvent::RemoveWall(area) => openings.push(area),
                TimedEvent::Introduce { species, count, area } => groups.push((species, count, area)),
                TimedEvent::Ground(patch) => patches.push(patch),
                TimedEvent::Drought { .. } => {}
            }
        }
        add_walls(world, &new_walls);
        if let Err(error) = walls::remove_walls(world, &openings) {
            world.journal.warn(format!("the wall was not removed: {error}"));
        }
        birth::introduce(world, groups.into_iter());
        if let Err(error) = ground::paint(world, &patches) {
            world.journal.warn(format!("the ground did not change: {error}"));
        }
    }
}

fn add_walls(world: &mut World, mut left: &[Rect]) {
    while let [wall, rest @ ..] = &left[walls::add_isolated_walls(world, left.iter().copied())..] {
        let cut = trails::cut_by(&world.land, &[*wall]).map(|part| format!("the new wall cuts {part}"));
        let failure = walls::add_walls(world, &[*wall]).err().map(|error| format!("the wall was not built: {error}"));
        failure.or(cut).into_iter().for_each(|text| world.journal.warn(text));
        left = rest;
    }
}
