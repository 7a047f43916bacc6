//! Every component, with how it is saved, copied and hashed.

use std::any::TypeId;

use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, EntityBuilder, EntityRef, World};

use super::rows::{SaveRow, Saved};
use crate::behaviour::Keeping;
use crate::hash::{HashState, StateHasher};
use crate::navigation::Journey;
use crate::organism::*;

/// A component that an entity carries and this does not list stops any save, copy or digest.
const COMPONENTS: &[Registration] = &[
    hashed::<Plant>(),
    hashed::<Animal>(),
    hashed::<Carcass>(),
    hashed::<Passive>(),
    hashed::<Identity>(),
    hashed::<Body>(),
    hashed::<Energy>(),
    hashed::<Life>(),
    hashed::<Ancestry>(),
    unhashed::<Slot>(),
    hashed::<Metabolism>(),
    hashed::<Motion>(),
    hashed::<Appearance>(),
    hashed::<Traits>(),
    hashed::<Breeding>(),
    hashed::<Feedback>(),
    hashed::<Memory>(),
    hashed::<Journey>(),
    unhashed::<Locomotion>(),
    hashed::<Goal>(),
    unhashed::<Notes>(),
    hashed::<Genes>(),
    hashed::<Brain>(),
    hashed::<Shown>(),
    unhashed::<Tint>(),
    hashed::<Taken>(),
    hashed::<Keeping>(),
    hashed::<Links>(),
    #[cfg(test)]
    hashed::<crate::simulation::tests::Badge>(),
];

struct Registration {
    type_id: TypeId,
    declare: fn(&mut ColumnBatchType),
    copy: fn(&Archetype, &ColumnBatchBuilder),
    bytes: fn(&Archetype) -> usize,
    hash: fn(&Archetype) -> u64,
    save: fn(EntityRef, &mut SaveRow),
    load: fn(&mut SaveRow, &mut EntityBuilder) -> Result<(), String>,
}

/// For a component that can affect the future.
const fn hashed<Part: Saved + HashState>() -> Registration {
    let hash = |archetype: &Archetype| {
        let (identities, parts, mut hasher) =
            (column::<Identity>(archetype), column::<Part>(archetype), StateHasher::default());
        let hashes = identities.iter().zip(parts.iter()).map(|(identity, part)| {
            hasher.add((Part::KEY, identity.id, part));
            hasher.finish()
        });
        hashes.fold(0, u64::wrapping_add)
    };
    Registration { hash, ..unhashed::<Part>() }
}

/// For a component that changes no history.
const fn unhashed<Part: Saved>() -> Registration {
    Registration {
        type_id: TypeId::of::<Part>(),
        declare: |columns| _ = columns.add::<Part>(),
        copy: |archetype, batch| {
            let mut copies = batch.writer::<Part>().expect("it has been declared");
            column::<Part>(archetype).iter().for_each(|part| _ = copies.push(part.clone()));
        },
        bytes: |archetype| column::<Part>(archetype).iter().map(|part| size_of::<Part>() + part.heap_bytes()).sum(),
        hash: |_| 0,
        save: |entity, row| entity.get::<&Part>().iter().for_each(|part| part.save(row)),
        load: |row, builder| Part::load(row).map(|part| part.into_iter().for_each(|part| _ = builder.add(part))),
    }
}

fn column<Part: Saved>(archetype: &Archetype) -> hecs::ArchetypeColumn<'_, Part> {
    archetype.get::<&Part>().expect("an archetype is asked only for its own components")
}

fn registration(type_id: TypeId) -> &'static Registration {
    COMPONENTS.iter().find(|known| known.type_id == type_id).expect("every component needs a line in the registry")
}

fn archetypes(ecs: &World) -> impl Iterator<Item = &Archetype> {
    ecs.archetypes().filter(|archetype| !archetype.is_empty())
}

fn columns(ecs: &World) -> impl Iterator<Item = (&Archetype, &Registration)> {
    archetypes(ecs).flat_map(|archetype| archetype.component_types().map(move |part| (archetype, registration(part))))
}

/// The same organisms, under other `Entity` handles.
pub(crate) fn copy(ecs: &World) -> World {
    let mut copy = World::new();
    for archetype in archetypes(ecs) {
        let (parts, mut declared) = (|| archetype.component_types().map(registration), ColumnBatchType::new());
        parts().for_each(|part| (part.declare)(&mut declared));
        let batch = declared.into_batch(archetype.len());
        parts().for_each(|part| (part.copy)(archetype, &batch));
        copy.spawn_column_batch(batch.build().expect("every column has been filled"));
    }
    copy
}

/// What all components take, with what they hold on the heap.
pub(crate) fn bytes(ecs: &World) -> usize {
    columns(ecs).map(|(archetype, part)| (part.bytes)(archetype)).sum()
}

/// The wrapping sum of a hash of each component's key, its organism's id and its values. As a sum,
/// it depends on no order, and a component that no one carries leaves no trace.
pub(super) fn hash(ecs: &World) -> u64 {
    columns(ecs).map(|(archetype, part)| (part.hash)(archetype)).fold(0, u64::wrapping_add)
}

pub(super) fn save(entity: EntityRef, row: &mut SaveRow) {
    entity.component_types().for_each(|part| (registration(part).save)(entity, row));
}

pub(super) fn load(row: &mut SaveRow, builder: &mut EntityBuilder) -> Result<(), String> {
    COMPONENTS.iter().try_for_each(|part| (part.load)(row, builder))
}
