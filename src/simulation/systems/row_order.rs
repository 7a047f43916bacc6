//! Keeping hecs's rows roughly in the snapshot's order, so that going from one to the other is quick.
//!
//! No result depends on it.

use hecs::{Archetype, Entity, World};

use crate::organism::{Animal, Body, Layer, Passive, Plant, Slot, Snapshot};

const CHECK_INTERVAL: u64 = 32;
/// A smaller archetype fits in the CPU cache in any order.
const MIN_ROWS: u32 = 4096;
/// An archetype is sorted once this share of its rows are over `STRAY_DISTANCE` spacings from the row before.
const MAX_STRAYS: f64 = 0.4;
const STRAY_DISTANCE: f64 = 8.0;

/// Moves an entity to another archetype for a moment.
struct Detached;

pub(crate) fn is_time_to_sort(ticks_completed: u64) -> bool {
    ticks_completed.is_multiple_of(CHECK_INTERVAL)
}

/// Every entity keeps its handle and its components.
pub(crate) fn sort_rows(ecs: &mut World, snapshot: &Snapshot) {
    let scattered = ecs.archetypes().filter(|archetype| {
        archetype.len() >= MIN_ROWS && !archetype.has::<Passive>() && is_scattered(archetype, snapshot)
    });
    for mut rows in scattered.map(|archetype| wanted_rows(archetype, snapshot)).collect::<Vec<_>>() {
        // Each cycle of the permutation is passed through the last row.
        let last = rows.len() - 1;
        for start in 0..last {
            if rows[start].0 != start {
                swap_with_last(ecs, &mut rows, start);
            }
            while let row = rows[last].0
                && row != last
            {
                swap_with_last(ecs, &mut rows, row);
            }
        }
    }
}

fn layer_of(archetype: &Archetype) -> Layer {
    match (archetype.has::<Plant>(), archetype.has::<Animal>()) {
        (true, _) => Layer::Plants,
        (_, true) => Layer::Animals,
        _ => Layer::Carcasses,
    }
}

fn is_scattered(archetype: &Archetype, snapshot: &Snapshot) -> bool {
    let (layer, bodies) = (layer_of(archetype), archetype.get::<&Body>().expect("everyone has a body"));
    // An archetype may hold only a few of its layer, who are then further apart.
    let far = STRAY_DISTANCE * snapshot.grid(layer).spacing() * snapshot.count(layer) as f64 / bodies.len() as f64;
    let strays = bodies.windows(2).filter(|pair| !pair[0].position.is_within(far, pair[1].position)).count();
    strays as f64 > MAX_STRAYS * bodies.len() as f64
}

/// For each row of `archetype`, the row that it should be in, and its entity.
fn wanted_rows(archetype: &Archetype, snapshot: &Snapshot) -> Vec<(usize, Entity)> {
    let (layer, slots) = (layer_of(archetype), archetype.get::<&Slot>().expect("everyone has a slot"));
    let mut rows: Vec<_> = slots.iter().map(|slot| (0, snapshot.entity(snapshot.at(layer, slot.0).handle()))).collect();
    let mut order: Vec<u32> = (0..archetype.len()).collect();
    order.sort_unstable_by_key(|&row| slots[row as usize].0);
    order.into_iter().enumerate().for_each(|(wanted, row)| rows[row as usize].0 = wanted);
    rows
}

/// hecs fills a gap with its last row, and adds a row at the end.
fn swap_with_last(ecs: &mut World, rows: &mut [(usize, Entity)], row: usize) {
    let entity = rows[row].1;
    ecs.insert_one(entity, Detached).expect("it is in the archetype");
    ecs.remove_one::<Detached>(entity).expect("it has just been added");
    rows.swap(row, rows.len() - 1);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rect;
    use crate::organism::{Energy, Id, Identity};
    use crate::random::Random;

    #[test]
    fn scattered_rows_are_put_in_order_and_each_entity_keeps_its_values() {
        let (mut ecs, mut snapshot, mut random) = (World::new(), Snapshot::default(), Random::for_test(1));
        let plants: Vec<(Entity, Id)> = (1..=5000)
            .filter_map(Id::new)
            .map(|id| {
                let body = Body { position: random.point_in(Rect::new(0.0, 0.0, 4000.0, 4000.0)), radius: 1.0 };
                (ecs.spawn((Plant, Identity { id, species: 0 }, body, Energy::default(), Slot::default())), id)
            })
            .collect();
        snapshot.refresh(&mut ecs);
        sort_rows(&mut ecs, &snapshot);
        assert!(ecs.query_mut::<&Slot>().into_iter().map(|slot| slot.0).eq(0..5000));
        assert!(plants.iter().all(|&(entity, id)| { ecs.get::<&Identity>(entity).unwrap().id } == id));
        assert!(ecs.archetypes().all(|archetype| archetype.len() < MIN_ROWS || !is_scattered(archetype, &snapshot)));
    }
}
