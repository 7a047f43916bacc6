//! Changes from outside, applied between ticks: the window's edits and the scenario's timed events.

use std::sync::Arc;

use super::births::capacity;
use super::deaths::Death;
use super::room::Bookings;
use super::store::Mind;
use super::{Cause, Event, Simulation, heredity, minds, niches};
use crate::Error;
use crate::behaviour::{Animal, Body, Id, Layer, Traits};
use crate::geometry::{Point, Rect, Square};

use crate::random::Purpose;
use crate::scenario::spec::{MOST_OBSTACLES, TrailsSpec};
use crate::scenario::{Happening, Placed, Problems, Scenario, Source, build_trails};
use crate::words::{quoted, same_key};

/// Places tried for an animal that a new wall has covered.
const RESETTLE_TRIES: u32 = 400;

/// One change. The same edits before the same ticks give the same history.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    /// Plants under it are removed, and animals are set down beside it.
    AddWall(Rect),
    /// Clears an area of all terrain.
    EraseWalls(Rect),
    /// Takes away this one rectangle, and leaves whole any that overlap it.
    RemoveWall(Rect),
    /// Places an adult. `species` is its position in the scenario's sorted species.
    Place {
        species: u16,
        at: Point,
    },
    Remove(Id),
    /// Dotted paths and values, as for `--set`. Only the seed, the rules and a species' own keys
    /// can change while a world runs; living animals follow the change.
    Set(Vec<(String, String)>),
    Trails(TrailsSpec),
    /// New source for the script that the scenario calls `name`. Memories are kept.
    Script {
        name: String,
        source: Arc<str>,
    },
}

impl Simulation {
    /// Makes the change, or says why not and changes nothing.
    pub(crate) fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        match edit {
            Edit::AddWall(wall) => self.add_wall(*wall),
            Edit::EraseWalls(area) => self.erase_walls(*area),
            Edit::RemoveWall(wall) => {
                self.set_walls(self.terrain.obstacles().iter().copied().filter(|other| other != wall).collect())
            }
            &Edit::Place { species, at } if usize::from(species) < self.scenario.species.len() => {
                self.place(Placed { species, at, goal: None }).map_err(Error::new)
            }
            Edit::Place { .. } => Err(Error::new("there is no such species")),
            Edit::Remove(id) => self.remove(*id),
            Edit::Set(settings) => self.set(settings),
            Edit::Trails(spec) => self.set_trails(spec),
            Edit::Script { name, source } => {
                let mut scenario = self.scenario.clone();
                scenario.files.texts.insert(name.clone(), Arc::clone(source));
                self.adopt(scenario)?;
                self.faults.clear();
                Ok(())
            }
        }
    }

    pub(super) fn follow_timeline(&mut self) {
        let (timeline, now) = (Arc::clone(&self.scenario.timeline), self.tick + 1);
        let due = &timeline
            [timeline.partition_point(|&(tick, _)| tick < now)..timeline.partition_point(|&(tick, _)| tick <= now)];
        for &(_, happening) in due {
            // A wall beyond the limit on rectangles is the only failure, and is left unbuilt.
            let happened = match happening {
                Happening::AddWall(wall) => self.add_wall(wall).is_ok(),
                Happening::RemoveWall(area) => self.erase_walls(area).is_ok(),
                Happening::Introduce { species, count, area } => {
                    self.introduce(species, count, area);
                    true
                }
                Happening::Drought { .. } => true,
            };
            if happened {
                self.record(Event::Timed(happening));
            }
        }
    }

    fn set_walls(&mut self, walls: Vec<Rect>) -> Result<(), Error> {
        if walls.len() > MOST_OBSTACLES {
            return Err(Error::new(format!(
                "the terrain would have more than the limit of {MOST_OBSTACLES} rectangles"
            )));
        }
        self.terrain = Arc::new(self.terrain.with_obstacles(walls)?);
        self.store.animals_mut::<Mind>().iter_mut().for_each(|mind| mind.journey.forget_way());
        Ok(())
    }

    fn erase_walls(&mut self, area: Rect) -> Result<(), Error> {
        self.set_walls(self.terrain.obstacles().iter().flat_map(|wall| wall.without(area)).collect())
    }

    fn add_wall(&mut self, wall: Rect) -> Result<(), Error> {
        self.set_walls([self.terrain.obstacles(), &[wall]].concat())?;
        let mut bookings = Bookings::default();
        let mut deaths = Vec::new();
        for layer in Layer::ALL {
            let is_covered = |(_, body): &(usize, Body)| wall.padded(body.radius).covers(body.position);
            let mut covered: Vec<(usize, Body)> =
                self.store.bodies(layer).iter().copied().enumerate().filter(is_covered).collect();
            covered.sort_unstable_by_key(|(_, body)| body.id);
            // Places are all found before anyone moves, while the grid still matches.
            let places: Vec<_> = covered
                .iter()
                .map(|(_, body)| {
                    (layer == Layer::Animals).then(|| self.place_beside_wall(body, &mut bookings)).flatten()
                })
                .collect();
            for ((slot, _), place) in covered.into_iter().zip(places) {
                match place {
                    Some(place) => self.store.column_mut::<Body>(layer)[slot].position = place,
                    None => deaths.push(Death { layer, slot, cause: Cause::Removed }),
                }
            }
        }
        self.bury(deaths);
        self.store.touch(Layer::Animals);
        self.store.refresh(self.tick);
        Ok(())
    }

    fn place_beside_wall(&self, body: &Body, bookings: &mut Bookings) -> Option<Point> {
        let nearest = self.terrain.nearest_free(body.position, body.radius)?;
        let mut random = self.key(Purpose::Placement).of(body.id.get()).stream();
        let mut places = (0..RESETTLE_TRIES).map(|tries| Square {
            centre: nearest + random.direction() * (f64::from(tries) * body.radius / 4.0),
            radius: body.radius,
        });
        self.with_room(0.0, |room| {
            places.find(|&square| room.is_vacant(square, Some(body)) && bookings.try_book(square))
        })
        .map(|square| square.centre)
    }

    fn remove(&mut self, id: Id) -> Result<(), Error> {
        let (layer, slot) = self.store.find(id).ok_or_else(|| Error::new(format!("there is no organism {id}")))?;
        self.bury(vec![Death { layer, slot, cause: Cause::Removed }]);
        self.store.refresh(self.tick);
        Ok(())
    }

    fn set_trails(&mut self, spec: &TrailsSpec) -> Result<(), Error> {
        let mut problems = Problems::default();
        let trails = build_trails(spec, Some(&self.terrain), &mut problems);
        problems.check(&Source { name: self.scenario.name().to_owned(), ..Source::default() })?;
        (self.trails, self.trails_spec) = (Arc::new(trails), Arc::new(spec.clone()));
        self.store.animals_mut::<Mind>().iter_mut().for_each(|mind| mind.journey.forget_trail());
        Ok(())
    }

    fn set(&mut self, settings: &[(String, String)]) -> Result<(), Error> {
        let changed = self.scenario.with_all(settings)?;
        let is_live = |path: &str| {
            ["seed", "name", "description", "rules", "species", "events"]
                .into_iter()
                .any(|key| same_key(path.split('.').next().unwrap_or(path), key))
        };
        let start = |scenario: &Scenario| {
            scenario
                .species
                .iter()
                .map(|species| (species.name.clone(), species.kind, species.count, species.area))
                .collect::<Vec<_>>()
        };
        if let Some((path, _)) = settings
            .iter()
            .find(|(path, _)| !is_live(path))
            .or(settings.last().filter(|_| start(&changed) != start(&self.scenario)))
        {
            return Err(Error::new(format!(
                "{} decides how a world starts, so it cannot be set in one that has begun",
                quoted(path)
            )));
        }
        self.adopt(changed)
    }

    /// Goes on under a scenario with the same species.
    fn adopt(&mut self, scenario: Scenario) -> Result<(), Error> {
        let mut problems = Problems::default();
        let minds = minds(&scenario, &self.behaviours, &mut problems);
        problems.check(&scenario.source)?;
        let (old, new) = (&self.scenario.species, &scenario.species);
        let refill = |body: &mut Body, traits: &Traits| {
            let capacity = capacity(traits, &new[usize::from(body.species)].numbers);
            (body.energy, body.capacity) = (body.energy * (capacity / body.capacity), capacity);
        };
        for plant in self.store.column_mut::<Body>(Layer::Plants).iter_mut() {
            refill(plant, &Traits::of(&new[usize::from(plant.species)].numbers));
        }
        let (mut bodies, mut animals, mut thoughts) =
            (self.store.animals_mut::<Body>(), self.store.animals_mut::<Animal>(), self.store.animals_mut::<Mind>());
        for ((body, animal), mind) in bodies.iter_mut().zip(animals.iter_mut()).zip(thoughts.iter_mut()) {
            let (old, new) = (&old[usize::from(body.species)], &new[usize::from(body.species)]);
            animal.traits = heredity::follow(animal.traits, &old.numbers, &new.numbers);
            refill(body, &animal.traits);
            if old.navigation != new.navigation {
                mind.journey.forget_way();
            }
        }
        drop((bodies, animals, thoughts));
        (self.minds, self.niches, self.scenario) = (minds, niches(&scenario), scenario);
        Ok(())
    }
}
