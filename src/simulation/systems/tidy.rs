//! Keeping hecs's rows roughly in the snapshot's order, so that going from one to the other is quick.
//!
//! No result depends on it.

use hecs::{Archetype, Entity, World};

use crate::organism::{Animal, Body, Layer, Plant, Slot, Snapshot};

const TICKS_BETWEEN_LOOKS: u64 = 32;
/// A smaller table fits in a processor's cache in any order.
const WORTH_TIDYING: u32 = 4096;
/// A table is tidied once this share of its rows stand further from the one before than so many neighbours.
const MAX_STRAYS: f64 = 0.4;
const STRAY_DISTANCE: f64 = 8.0;

/// Takes an entity out of its table for a moment.
struct Lifted;

pub(crate) fn is_time_to_tidy(ticks_completed: u64) -> bool {
    ticks_completed.is_multiple_of(TICKS_BETWEEN_LOOKS)
}

/// Every entity keeps its handle and its components.
pub(crate) fn tidy(ecs: &mut World, snapshot: &Snapshot) {
    let untidy = ecs.archetypes().filter(|table| table.len() >= WORTH_TIDYING && is_untidy(table, snapshot));
    for mut rows in untidy.map(|table| wanted_rows(table, snapshot)).collect::<Vec<_>>() {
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

fn layer_of(table: &Archetype) -> Layer {
    match (table.has::<Plant>(), table.has::<Animal>()) {
        (true, _) => Layer::Plants,
        (_, true) => Layer::Animals,
        _ => Layer::Carcasses,
    }
}

fn is_untidy(table: &Archetype, snapshot: &Snapshot) -> bool {
    let (layer, bodies) = (layer_of(table), table.get::<&Body>().expect("everyone has a body"));
    // A table may hold only a few of its layer, who are then further apart.
    let far = STRAY_DISTANCE * snapshot.grid(layer).spacing() * snapshot.count(layer) as f64 / bodies.len() as f64;
    let strays = bodies.windows(2).filter(|pair| !pair[0].position.is_within(far, pair[1].position)).count();
    strays as f64 > MAX_STRAYS * bodies.len() as f64
}

/// For each row of `table`, the row that it should be in, and its entity.
fn wanted_rows(table: &Archetype, snapshot: &Snapshot) -> Vec<(usize, Entity)> {
    let (layer, slots) = (layer_of(table), table.get::<&Slot>().expect("everyone has a slot"));
    let mut rows: Vec<_> = slots.iter().map(|slot| (0, snapshot.entity(snapshot.at(layer, slot.0).handle()))).collect();
    let mut order: Vec<u32> = (0..table.len()).collect();
    order.sort_unstable_by_key(|&row| slots[row as usize].0);
    order.into_iter().enumerate().for_each(|(wanted, row)| rows[row as usize].0 = wanted);
    rows
}

/// hecs fills a gap with its last row, and adds a row at the end.
fn swap_with_last(ecs: &mut World, rows: &mut [(usize, Entity)], row: usize) {
    let entity = rows[row].1;
    ecs.insert_one(entity, Lifted).expect("it is in the table");
    ecs.remove_one::<Lifted>(entity).expect("it has just been lifted");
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
        tidy(&mut ecs, &snapshot);
        assert!(ecs.query_mut::<&Slot>().into_iter().map(|slot| slot.0).eq(0..5000));
        assert!(plants.iter().all(|&(entity, id)| { ecs.get::<&Identity>(entity).unwrap().id } == id));
        assert!(ecs.archetypes().all(|table| table.len() < WORTH_TIDYING || !is_untidy(table, &snapshot)));
    }
}
