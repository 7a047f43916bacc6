//! Writing a world whole to one file: three lines of JSON, which `version_1` describes.

use std::io::{self, Write};
use std::sync::Arc;

use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::Xxh3;

use super::rows::SaveRow;
use super::{registry, version_1 as v1};
use crate::ground::StoredGround;
use crate::organism::{Handle, Layer, Snapshot};
use crate::simulation::entities::{Entities, STILL_THERE};
use crate::simulation::world::World;

pub(crate) fn write_save(world: &World, attachments: v1::Attachments, file: &mut impl Write) -> io::Result<()> {
    let World { setup, land, tick, entities, fields, measures, script, journal } = world;
    let saved = v1::World {
        tick: *tick,
        next_id: entities.next_id,
        name: setup.scenario.name().to_owned(),
        scenario: serde_json::json!(setup.scenario.spec),
        files: setup.scenario.files.texts.clone(),
        size: land.terrain.bounds().max.into(),
        walls: land.terrain.obstacles().to_vec(),
        trails: Arc::clone(&land.trails_spec),
        censuses: journal.censuses.clone(),
        plants: Rows(entities, &[Layer::Plants]),
        carcasses: Rows(entities, &[Layer::Carcasses]),
        animals: Rows(entities, &[Layer::Animals, Layer::Passive]),
        fields: fields.iter().map(|field| Arc::clone(field.shared_values())).collect(),
        measures: measures.0.iter().map(v1::Measure::from).collect(),
        memory: script.memory.clone(),
        stopped: script.has_stopped,
        ground: land.ground.as_ref().map(|ground| StoredGround::of(ground, &setup.scenario.ground_types)),
        evolution: journal.evolution.stored(),
        attachments,
    };
    writeln!(file, "{}", serde_json::json!(v1::Header { terrarium_save: v1::VERSION }))?;
    let mut hashing = io::BufWriter::new(Hashing(&mut *file, Xxh3::new()));
    serde_json::to_writer(&mut hashing, &saved)?;
    let checksum = hashing.into_inner().map_err(io::IntoInnerError::into_error)?.1.digest();
    writeln!(file, "\n{}", serde_json::json!(v1::Trailer { checksum: format!("{checksum:016x}") }))
}

/// Some layers' organisms in order of id, each converted only as it is written.
struct Rows<'a>(&'a Entities, &'a [Layer]);

fn handles_by_id(snapshot: &Snapshot, layers: &[Layer]) -> Vec<Handle> {
    let all_of = |&layer| (0..snapshot.count(layer) as u32).map(move |slot| snapshot.at(layer, slot).handle());
    let mut handles: Vec<Handle> = layers.iter().flat_map(all_of).collect();
    handles.sort_unstable_by_key(|handle| handle.id);
    handles
}

impl Serialize for Rows<'_> {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        let &Self(Entities { ecs, snapshot, .. }, layers) = self;
        let rows = handles_by_id(snapshot, layers).into_iter().map(|handle| {
            let mut row = SaveRow::blank(handle.layer);
            registry::save(ecs.entity(snapshot.entity(handle)).expect(STILL_THERE), &mut row);
            row
        });
        match layers[0] {
            Layer::Animals => out.collect_seq(rows.map(|row| (row.body, row.life, row.animal, row.mind))),
            _ => out.collect_seq(rows.map(|row| (row.body, row.life))),
        }
    }
}

struct Hashing<Inner>(Inner, Xxh3);

impl<Inner: Write> Write for Hashing<Inner> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
