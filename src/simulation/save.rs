//! Saves: a world whole in one file.
//!
//! A save is three lines of JSON: the format's version, the world, and a checksum of the world's
//! line. A key added to any saved type needs a default, so that older saves still open.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::components::{Mind, Notes};
use super::version_1::{self as v1, Header, Trailer};
use super::{Simulation, heredity};
use crate::behaviour::Behaviours;
use crate::files::{OutputFile, read_bytes};
use crate::navigation::Terrain;
use crate::organism::{Animal, Body, Feedback, Layer, Life, Traits};
use crate::scenario::limits::DEAREST_LINK;
use crate::scenario::{Files, Folder, Problems, Scenario, Source, build_trails};
use crate::words::{clipped, too_new};
use crate::{Error, ErrorKind};

const VERSION: u64 = 1;
const MAGIC: &[u8] = br#"{"terrarium_save":"#;
const LARGEST_SAVE: u64 = 16 << 30;
/// No real count is larger, and none this small can overflow.
const LARGEST_COUNT: u64 = 1 << 53;

fn stored_row(body: &Body, life: &Life) -> (v1::Body, v1::Life) {
    let Body { id, species, position, velocity, radius, energy, capacity, health, concealment, signal, stance } = *body;
    let (Life { age, longevity, parent, generation }, stance) = (*life, stance.into());
    (
        v1::Body { id, species, position, velocity, radius, energy, capacity, health, concealment, signal, stance },
        v1::Life { age, longevity, parent, generation },
    )
}

fn running_row((body, life): (v1::Body, v1::Life)) -> (Body, Life) {
    let v1::Body { id, species, position, velocity, radius, energy, capacity, health, concealment, signal, stance } =
        body;
    let (v1::Life { age, longevity, parent, generation }, stance) = (life, stance.into());
    (
        Body { id, species, position, velocity, radius, energy, capacity, health, concealment, signal, stance },
        Life { age, longevity, parent, generation },
    )
}

fn stored_animal(&Animal { traits, goal, bred_at, feedback }: &Animal, mind: &Mind) -> (v1::Animal, v1::Mind) {
    let Traits { radius, speed, sight, strength, camouflage } = traits;
    let Feedback { movement, target_adjusted, pursued, outcome, attacker } = feedback;
    let traits = v1::Traits { radius, speed, sight, strength, camouflage };
    let feedback = v1::Feedback { movement, target_adjusted, pursued, outcome, attacker };
    let notes = mind
        .notes
        .clone()
        .map(|notes| v1::Notes { remark: notes.remark.map(String::from), printed: notes.printed.into() });
    (
        v1::Animal { traits, goal, bred_at, feedback },
        v1::Mind { memory: mind.memory.clone(), journey: (&mind.journey).into(), notes },
    )
}

fn running_animal(v1::Animal { traits, goal, bred_at, feedback }: v1::Animal, mind: v1::Mind) -> (Animal, Mind) {
    let v1::Traits { radius, speed, sight, strength, camouflage } = traits;
    let v1::Feedback { movement, target_adjusted, pursued, outcome, attacker } = feedback;
    let traits = Traits { radius, speed, sight, strength, camouflage };
    let feedback = Feedback { movement, target_adjusted, pursued, outcome, attacker };
    let notes =
        mind.notes.map(|notes| Box::new(Notes { remark: notes.remark.map(Box::from), printed: notes.printed.into() }));
    (Animal { traits, goal, bred_at, feedback }, Mind { memory: mind.memory, journey: mind.journey.into(), notes })
}

/// Passes bytes on, and sums them.
struct Summing<Inner>(Inner, Xxh3);

impl<Inner: Write> Write for Summing<Inner> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Simulation {
    /// Writes the world to one file, with its scenario and scripts. The file is replaced whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.save_to(OutputFile::create(path.as_ref())?)
    }

    /// Resumes a save, which goes on tick for tick as if it had never stopped. `behaviours` must
    /// hold the Rust behaviours that it names.
    ///
    /// ```
    /// # use terrarium::{Behaviours, Scenario, Simulation};
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("meadow.save");
    /// let behaviours = Behaviours::new();
    /// let mut world = Simulation::new(&Scenario::built_in("meadow")?, &behaviours)?;
    /// world.step();
    /// world.save(&path)?;
    /// assert_eq!(Simulation::load(&path, &behaviours)?.digest(), world.digest());
    /// # Ok::<(), terrarium::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, is from a newer release or names an unknown behaviour.
    pub fn load(path: impl AsRef<Path>, behaviours: &Behaviours) -> Result<Self, Error> {
        let path = path.as_ref();
        if path.is_file() && !Self::is_save(path) {
            return Err(Error::in_file(ErrorKind::Damaged, path, "this is not a Terrarium save"));
        }
        Self::from_bytes(&read_bytes(path, LARGEST_SAVE)?, path, behaviours)
    }

    pub(crate) fn save_to(&self, mut file: OutputFile) -> Result<(), Error> {
        self.write(&mut file).map_err(|cause| file.error(cause))?;
        file.finish()
    }

    pub(super) fn write(&self, file: &mut impl Write) -> io::Result<()> {
        let (bodies, lives) = (
            Layer::ALL.map(|layer| self.store.bodies(layer)),
            Layer::ALL.map(|layer| self.store.column::<Life>(layer)),
        );
        let (animals, minds) = (self.store.animals::<Animal>(), self.store.animals::<Mind>());
        let rows = |layer: Layer| {
            let (bodies, lives) = (&bodies[layer as usize], &lives[layer as usize]);
            let mut slots: Vec<usize> = (0..bodies.len()).collect();
            slots.sort_unstable_by_key(|&slot| bodies[slot].id);
            slots.into_iter().map(|slot| (slot, stored_row(&bodies[slot], &lives[slot])))
        };
        let saved = v1::World {
            tick: self.tick,
            next_id: self.store.next_id,
            name: self.scenario.name().to_owned(),
            scenario: serde_json::json!(self.scenario.spec),
            files: self.scenario.files.texts.clone(),
            size: self.terrain.bounds().max.into(),
            walls: self.terrain.obstacles().to_vec(),
            trails: Arc::clone(&self.trails_spec),
            censuses: self.censuses.clone(),
            plants: rows(Layer::Plants).map(|(_, row)| row).collect(),
            carcasses: rows(Layer::Carcasses).map(|(_, row)| row).collect(),
            animals: rows(Layer::Animals)
                .map(|(slot, (body, life))| {
                    let (animal, mind) = stored_animal(&animals[slot], &minds[slot]);
                    (body, life, animal, mind)
                })
                .collect(),
        };
        writeln!(file, "{}", serde_json::json!(Header { terrarium_save: VERSION }))?;
        let mut summing = io::BufWriter::new(Summing(&mut *file, Xxh3::new()));
        serde_json::to_writer(&mut summing, &saved)?;
        let checksum = summing.into_inner().map_err(io::IntoInnerError::into_error)?.1.digest();
        writeln!(file, "\n{}", serde_json::json!(Trailer { checksum: format!("{checksum:016x}") }))
    }

    pub(super) fn from_bytes(bytes: &[u8], path: &Path, behaviours: &Behaviours) -> Result<Self, Error> {
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::in_file(
                ErrorKind::Damaged,
                path,
                format!("the save is damaged: {}", clipped(&cause.to_string(), 300)),
            )
        };
        let mut lines = bytes.trim_ascii_end().splitn(3, |&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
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
        let saved: v1::World = serde_json::from_slice(world).map_err(|cause| damaged(&cause))?;
        let files = Files { folder: Folder::Sealed, texts: saved.files.clone() };
        let mut scenario = Scenario::read(path.display().to_string(), &saved.scenario.to_string(), files)?;
        // An excerpt of the save's one long line would help no one.
        scenario.source = Source { name: scenario.source.name, ..Source::default() };
        Arc::make_mut(&mut scenario.spec).name = Some(saved.name.clone());
        let mut problems = Problems::default();
        let mut simulation = Self::empty(&scenario, behaviours, &mut problems);
        simulation.trails = Arc::new(build_trails(&saved.trails, None, &mut problems));
        problems.check(&scenario.source)?;
        simulation.restore(saved).map_err(|cause| damaged(&cause))?;
        // Only a later setting can name a file that the save does not hold.
        simulation.scenario.files.folder = Folder::beside(path);
        Ok(simulation)
    }

    /// The checksum catches accidents. These checks keep a file that was altered on purpose from causing a panic.
    fn restore(&mut self, saved: v1::World) -> Result<(), String> {
        let need = |holds: bool, what: &str| if holds { Ok(()) } else { Err(format!("{what} makes no sense")) };
        self.terrain =
            Arc::new(Terrain::new(saved.size[0], saved.size[1], saved.walls).map_err(|error| error.to_string())?);
        need(
            saved.censuses.len() == self.censuses.len()
                && saved.censuses.iter().all(|census| census.is_below(LARGEST_COUNT)),
            "a census",
        )?;
        need(saved.tick < LARGEST_COUNT && saved.next_id.get() < LARGEST_COUNT, "the tick or next id")?;
        need(
            saved.trails.links.iter().all(|link| link.cost.is_none_or(|cost| (0.0..=DEAREST_LINK).contains(&cost))),
            "a trail's cost",
        )?;
        (self.tick, self.store.next_id, self.trails_spec, self.censuses) =
            (saved.tick, saved.next_id, saved.trails, saved.censuses);
        for (body, life) in saved.plants.into_iter().map(running_row) {
            need(self.is_sound(&body, Layer::Plants), "a plant")?;
            self.store.add_plant(body, life);
        }
        for (body, life) in saved.carcasses.into_iter().map(running_row) {
            need(self.is_sound(&body, Layer::Carcasses), "a carcass")?;
            self.store.add_carcass(body, life);
        }
        for (body, life, animal, mind) in saved.animals {
            let ((body, life), (animal, mind)) = (running_row((body, life)), running_animal(animal, mind));
            need(
                self.is_sound(&body, Layer::Animals) && mind.journey.is_sound(&self.terrain, &self.trails),
                "an animal",
            )?;
            need(
                heredity::within_limits(animal.traits, &self.scenario.species[usize::from(body.species)].numbers)
                    == animal.traits,
                "an animal's trait",
            )?;
            self.store.add_animal(body, life, animal, mind);
        }
        self.store.tidy();
        Ok(())
    }

    fn is_sound(&self, body: &Body, layer: Layer) -> bool {
        let of_its_layer = self
            .scenario
            .species
            .get(usize::from(body.species))
            .is_some_and(|species| species.is_plant() == (layer == Layer::Plants));
        let amounts = body.capacity > 0.0
            && body.capacity.max(body.energy.abs()).max(body.velocity.max_norm()) < 1e30
            && (0.0..=1.0).contains(&body.health);
        of_its_layer
            && amounts
            && body.id < self.store.next_id
            && body.radius >= 1e-3
            && self.terrain.room_for(body.radius).padded(1e-5).admits(body.position)
    }

    /// Whether the file starts as a save does, or as one cut short. Anything else is taken for a scenario.
    pub(crate) fn is_save(path: &Path) -> bool {
        let mut start = Vec::new();
        let read = path.is_file()
            && std::fs::File::open(path).and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut start)).is_ok();
        read && start.len() > 3 && MAGIC.starts_with(&start)
    }
}
