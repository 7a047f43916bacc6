//! Reading a save, and refusing one that is damaged.

use std::path::Path;
use std::sync::Arc;

use hecs::EntityBuilder;
use xxhash_rust::xxh3::xxh3_64;

use super::registry;
use super::rows::SaveRow;
use super::version_1::{self as v1, Attachments, Header, MeasureSource, Trailer, VERSION};
use crate::behaviour::Behaviours;
use crate::files::{first_bytes, is_file, read_bytes};
use crate::geometry::Square;
use crate::measure::Measures;
use crate::navigation::{Journey, Terrain};
use crate::organism::{Brain, Genes, Identity, Layer, MAX_GENE_VALUE, Species, Traits, heredity};
use crate::scenario::limits::MAX_LINK_COST;
use crate::scenario::{Files, Folder, Problems, Scenario, ScenarioText, build_trails};
use crate::simulation::entities::Entities;
use crate::simulation::observe::Evolution;
use crate::simulation::setup::Setup;
use crate::simulation::world::{ScriptState, World};
use crate::words::{clipped, quoted, too_new};
use crate::{Error, ErrorKind};

const MAGIC: &str = r#"{"terrarium_save":"#;
const MAX_SAVE_BYTES: u64 = 16 << 30;
/// No real count is larger, and none this small can overflow.
const MAX_COUNT: u64 = 1 << 53;

/// Whether the file starts as a save does, or as one cut short. Anything else is taken for a scenario.
pub(crate) fn is_save(path: &Path) -> bool {
    // Enough for a byte order mark and UTF-16.
    let start = first_bytes(path, 2 * (1 + MAGIC.len() as u64)).unwrap_or_default();
    let start = encoding_rs::UTF_8.decode(&start).0;
    start.len() > 3 && (start.starts_with(MAGIC) || MAGIC.starts_with(&*start))
}

pub(crate) fn load(path: &Path, behaviours: &Behaviours) -> Result<(World, Attachments), Error> {
    if is_file(path) && !is_save(path) {
        return Err(Error::in_file(ErrorKind::Damaged, path, "this is not a Terrarium save"));
    }
    from_bytes(&read_bytes(path, MAX_SAVE_BYTES)?, path, behaviours)
}

pub(crate) fn from_bytes(bytes: &[u8], path: &Path, behaviours: &Behaviours) -> Result<(World, Attachments), Error> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::in_file(ErrorKind::Damaged, path, format!("the save is damaged: {}", clipped(&cause.to_string(), 300)))
    };
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let mut lines = text.as_bytes().trim_ascii_end().splitn(3, |&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut line = || lines.next().ok_or_else(|| damaged(&"it is cut short"));
    let Header { terrarium_save: version } = serde_json::from_slice(line()?).map_err(|cause| damaged(&cause))?;
    if version > VERSION {
        return Err(Error::in_file(ErrorKind::TooNew, path, too_new("save", version, VERSION)));
    }
    let (world, trailer) = (line()?, line()?);
    if serde_json::from_slice::<Trailer>(trailer).map_err(|_| damaged(&"it is cut short"))?.checksum
        != format!("{:016x}", xxh3_64(world))
    {
        return Err(damaged(&"its checksum does not match"));
    }
    let mut saved: v1::World = serde_json::from_slice(world).map_err(|cause| damaged(&cause))?;
    let attachments = std::mem::take(&mut saved.attachments);
    let files = Files::holding(Folder::Embedded, saved.files.clone());
    let mut scenario = Scenario::read(path.display().to_string(), &saved.scenario.to_string(), files)?;
    // An excerpt of the save's one long line would help no one.
    scenario.source = ScenarioText { name: scenario.source.name, ..ScenarioText::default() };
    Arc::make_mut(&mut scenario.spec).name = Some(saved.name.clone());
    let mut problems = Problems::default();
    let mut world = World::empty(Setup::new(scenario, behaviours, &mut problems));
    world.lay_trails(Arc::new(build_trails(&saved.trails, None, &mut problems)));
    problems.check(&world.setup.scenario.source)?;
    restore(&mut world, saved).and_then(|()| check_samples(&attachments, &world)).map_err(|cause| damaged(&cause))?;
    // Only a later setting can name a file that the save does not hold.
    world.setup.scenario.files.folder = Folder::beside(path);
    Ok((world, attachments))
}

fn check_samples(Attachments { samples, measures, .. }: &Attachments, world: &World) -> Result<(), String> {
    let species = world.journal.censuses.len();
    let is_valid = |sample: &v1::Sample| {
        (sample.censuses.len(), sample.traits.len(), sample.measures.len()) == (species, species, measures.len())
            && sample.censuses.iter().all(|census| census.is_below(MAX_COUNT))
    };
    let ticks = samples.iter().map(|sample| sample.tick).chain([world.tick]);
    ensure(samples.iter().all(is_valid) && ticks.is_sorted_by(|one, next| one < next), "the charts' history")
}

/// The checksum catches accidents. These checks keep a file that was altered on purpose from causing a panic.
fn restore(world: &mut World, saved: v1::World) -> Result<(), String> {
    let terrain = Terrain::new(saved.size[0], saved.size[1], saved.walls)
        .and_then(|terrain| terrain.with_wrap(world.land.terrain.wraps()))
        .map_err(|error| error.to_string())?;
    ensure(!terrain.wraps() || terrain.bounds() == world.land.terrain.bounds(), "the world's size")?;
    let are_counts = saved.censuses.iter().all(|census| census.is_below(MAX_COUNT));
    ensure(saved.censuses.len() == world.journal.censuses.len() && are_counts, "a census")?;
    ensure(saved.tick < MAX_COUNT && saved.next_id.get() < MAX_COUNT, "the tick or next id")?;
    let mut costs = saved.trails.links.iter().filter_map(|link| link.cost);
    ensure(costs.all(|cost| (0.0..=MAX_LINK_COST).contains(&cost)), "a trail's cost")?;
    (world.tick, world.journal.censuses) = (saved.tick, saved.censuses);
    world.land.terrain = Arc::new(terrain);
    world.land.rewrite_trails(saved.trails);

    let scenario = &world.setup.scenario;
    let ground = saved.ground.map(|stored| stored.restored(saved.size.into(), &scenario.ground_types));
    world.land.ground = ground.map(|ground| ground.map(Arc::new).ok_or("the ground makes no sense")).transpose()?;
    scenario.check_even_ground(world.land.ground.as_deref())?;
    world.land.update_cost_maps(&scenario.species);
    ensure(saved.fields.len() == scenario.fields.len(), "the number of fields")?;
    for (field, values) in world.fields.iter_mut().zip(saved.fields) {
        *field = field.restored(&world.land.terrain, values).ok_or("a field makes no sense")?;
    }
    let is_of_a_species = |measure: &v1::Measure| match measure.source {
        MeasureSource::Recorded(species) | MeasureSource::Counted(species) => {
            usize::from(species) < scenario.species.len()
        }
        MeasureSource::World => true,
    };
    ensure(saved.measures.iter().all(|measure| is_of_a_species(measure) && measure.sum.abs() < 1e100), "a measure")?;
    world.measures = Measures(saved.measures.into_iter().map(Into::into).collect());
    world.script = ScriptState { memory: saved.memory, has_stopped: saved.stopped };

    let plants = saved.plants.into_iter().map(|(body, life)| SaveRow::new(Layer::Plants, body, life));
    let carcasses = saved.carcasses.into_iter().map(|(body, life)| SaveRow::new(Layer::Carcasses, body, life));
    let animals = saved.animals.into_iter().map(|(body, life, animal, mind)| SaveRow {
        layer: scenario
            .species
            .get(usize::from(body.species))
            .filter(|it| it.is_passive())
            .map_or(Layer::Animals, Species::layer),
        body,
        life,
        animal,
        mind,
    });
    let (mut ecs, mut builder) = (hecs::World::new(), EntityBuilder::new());
    for mut row in plants.chain(carcasses).chain(animals) {
        ensure(row.body.id < saved.next_id && is_valid(&row, world), "an organism")?;
        registry::load(&mut row, &mut builder)?;
        if let Some(key) = row.body.optional.keys().next() {
            return Err(format!("an organism has {}, which needs a newer Terrarium", quoted(key)));
        }
        ecs.spawn(builder.build());
    }
    let mut ids = Vec::from_iter(ecs.query_mut::<&Identity>().into_iter().map(|identity| identity.id));
    ids.sort_unstable();
    ensure(ids.is_sorted_by(|one, next| one < next), "an organism's id")?;
    for (identity, &traits, journey) in ecs.query_mut::<(&Identity, &Traits, Option<&Journey>)>() {
        let numbers = &world.setup.scenario.species[usize::from(identity.species)].numbers;
        ensure(journey.is_none_or(|it| it.is_sound(&world.land.terrain, &world.land.trails)), "an animal's route")?;
        ensure(heredity::within_limits(traits, numbers) == traits, "an animal's trait")?;
    }
    for (identity, genes, animal) in ecs.query_mut::<(&Identity, Option<&Genes>, Option<&Traits>)>() {
        let genes = genes.map_or(&[][..], |genes| &genes.0);
        let expected = animal.map_or(0, |_| scenario.species[usize::from(identity.species)].genes.len());
        ensure(genes.len() == expected && genes.iter().all(|gene| gene.abs() <= MAX_GENE_VALUE), "an animal's gene")?;
    }
    for (identity, brain, animal) in ecs.query_mut::<(&Identity, Option<&Brain>, Option<&Traits>)>() {
        let design = animal.and(scenario.species[usize::from(identity.species)].brain.as_ref());
        ensure(brain.map(Brain::layers) == design.map(|design| &*design.layers), "an animal's brain")?;
    }
    let evolution = match saved.evolution {
        Some(stored) => Evolution::restored(stored, &mut ecs, scenario),
        None => Evolution::inferred(saved.tick, &mut ecs),
    };
    world.journal.evolution = evolution.ok_or("the family tree makes no sense")?;
    world.entities = Entities::new(ecs, saved.next_id, scenario);
    ensure(world.entities.are_links_sound(), "a link")
}

fn ensure(holds: bool, what: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{what} makes no sense")) }
}

fn is_valid(SaveRow { layer, body, .. }: &SaveRow, world: &World) -> bool {
    let Some(species) = world.setup.scenario.species.get(usize::from(body.species)) else { return false };
    let (terrain, footprint) =
        (&world.land.terrain, species.footprint(Square { centre: body.position, radius: body.radius }));
    species.is_plant() == (*layer == Layer::Plants)
        && if species.has_life_cycle() {
            body.capacity > 0.0
        } else {
            body.capacity == 0.0 && *layer != Layer::Carcasses
        }
        && body.capacity.max(body.energy.abs()).max(body.velocity.max_norm()) < 1e30
        && (0.0..=1.0).contains(&body.health)
        && body.radius >= 1e-3
        && terrain.room_for(footprint.radius).padded(1e-5).admits(body.position)
        && terrain.topology().wrap(body.position) == body.position
}
