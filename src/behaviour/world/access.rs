//! All that the world's script may read and do.

use super::{Spawn, WorldContext};
use crate::Error;
use crate::behaviour::{Drawing, Figure};
use crate::field::{Field, field_named};
use crate::geometry::Point;
use crate::measure::{MeasureKey, Reading, ValueSource};
use crate::organism::{Id, Organism, Table, species_named};
use crate::scenario::limits::{MAX_AGE, MAX_AMOUNT};
use crate::scenario::{Placed, check_name};

/// What a world's [script](crate::WorldScript) can read and change between two ticks. Each call takes effect at once.
///
/// A call fails, and changes nothing, if it is given an unknown name or a number that makes no sense.
pub struct WorldAccess<'a> {
    pub(super) context: &'a mut dyn WorldContext,
}

impl<'a> WorldAccess<'a> {
    pub(crate) fn new(context: &'a mut dyn WorldContext) -> Self {
        Self { context }
    }

    pub(crate) fn context(&self) -> &dyn WorldContext {
        self.context
    }

    pub(crate) fn living_count(&self) -> usize {
        self.context.living_count()
    }

    pub(crate) fn reborrow(&mut self) -> WorldAccess<'_> {
        WorldAccess { context: self.context }
    }

    pub(crate) fn species_named(&self, name: &str) -> Result<u16, Error> {
        species_named(&self.context.scenario().species, name).map(|at| at as u16).map_err(Error::refused)
    }

    /// Ticks completed so far.
    pub fn tick(&self) -> u64 {
        self.context.tick()
    }

    /// From 1 at noon to 0 at midnight. It is 1 in a world without days.
    pub fn daylight(&self) -> f64 {
        self.context.scenario().sky(self.tick()).daylight
    }

    /// From 0 at midsummer up to 1, through the year. It is 0 in a world without years.
    pub fn season(&self) -> f64 {
        self.context.scenario().sky(self.tick()).season
    }

    /// The world's width and height.
    pub fn world_size(&self) -> Point {
        self.context.scenario().terrain.bounds().max
    }

    /// Whether the world's opposite edges are joined.
    pub fn wraps(&self) -> bool {
        self.context.scenario().terrain.wraps()
    }

    /// The scenario's `params`.
    pub fn params(&self) -> &Table {
        self.context.params()
    }

    /// What the script remembers from tick to tick, up to 16 MB. It is saved with the world.
    pub fn memory_mut(&mut self) -> &mut Table {
        self.context.memory()
    }

    /// A number from 0 up to 1, from the world's own stream for this tick.
    pub fn random(&mut self) -> f64 {
        self.context.random()
    }

    /// The living, in order of id.
    pub fn organisms(&self) -> Vec<Organism<'_>> {
        self.living(None)
    }

    /// The living of one species, in order of id.
    pub fn organisms_of(&self, species: &str) -> Result<Vec<Organism<'_>>, Error> {
        Ok(self.living(Some(self.species_named(species)?)))
    }

    fn living(&self, species: Option<u16>) -> Vec<Organism<'_>> {
        self.context.living(species).into_iter().filter_map(|id| self.context.organism(id)).collect()
    }

    /// The living organism with this id.
    pub fn find(&self, id: Id) -> Option<Organism<'_>> {
        self.context.organism(id).filter(|_| self.context.is_alive(id))
    }

    /// How many of a species are alive.
    pub fn population(&self, species: &str) -> Result<u64, Error> {
        Ok(self.context.population(self.species_named(species)?))
    }

    /// Places one organism, and gives its id unless there is no room for it at that point.
    pub fn spawn(&mut self, species: &str, at: Point, chosen: Spawn) -> Result<Option<Id>, Error> {
        let (index, scenario) = (self.species_named(species)?, self.context.scenario());
        let (species, Spawn { age, memory, genes }) = (&scenario.species[usize::from(index)], chosen);
        if species.is_plant() && !memory.is_empty() {
            return Err(Error::refused("a plant has no memory"));
        }
        memory.check(scenario.rules().memory_limit).map_err(Error::refused)?;
        let mut placed = Placed {
            age: age.map(|age| age.min(MAX_AGE)),
            memory,
            ..self.context.next_placed(index, finite("spawn", at)?)
        };
        genes
            .iter()
            .try_for_each(|(name, value)| placed.individual.set_gene(species, name, *value))
            .map_err(Error::refused)?;
        Ok(self.context.spawn(&placed))
    }

    /// Takes an organism away, if it is alive, and leaves no carcass. Its species' deaths count `cause`.
    pub fn remove(&mut self, id: Id, cause: &str) -> Result<(), Error> {
        check_name("a cause's", cause).map(|()| self.context.remove(id, cause)).map_err(Error::refused)
    }

    /// Adds energy, in the scenario's units, up to what the organism holds. A negative amount takes some, down to none.
    /// An agent has no energy, so feeding one is an error.
    pub fn feed(&mut self, id: Id, amount: f64) -> Result<(), Error> {
        let species = self.context.body(id).map(|(it, _)| &self.context.scenario().species[usize::from(it.species)]);
        if species.is_some_and(|species| !species.has_life_cycle()) {
            return Err(Error::refused("an agent has no energy to feed; keep a number in its memory"));
        }
        signed("feed", amount).map(|amount| self.context.feed(id, amount))
    }

    /// Changes a value of the scenario, as [`Edit::set`](crate::Edit::set) does.
    pub fn set(&mut self, path: &str, value: impl ToString) -> Result<(), Error> {
        self.context.set(path, value.to_string())
    }

    /// The value of a field's cell. Outside the world it is 0.
    pub fn sense(&self, field: &str, at: Point) -> Result<f64, Error> {
        Ok(self.field(field)?.value_at(finite("sense", at)?).unwrap_or(0.0))
    }

    /// Adds to a field's cell. A negative amount takes from it, down to its `min`. In a wall or outside the world it is lost.
    pub fn deposit(&mut self, field: &str, at: Point, amount: f64) -> Result<(), Error> {
        let (field, at, amount) = (self.field_named(field)?, finite("deposit", at)?, signed("deposit", amount)?);
        let field = &mut self.context.fields_mut()[field];
        field.add(field.value_at(at).map(|_| (field.cell_at(at), amount)));
        Ok(())
    }

    /// Makes a field's cell hold this amount, unless it is in a wall or outside the world.
    pub fn put(&mut self, field: &str, at: Point, amount: f64) -> Result<(), Error> {
        let (field, at) = (self.field_named(field)?, finite("put", at)?);
        let field = &mut self.context.fields_mut()[field];
        let min = field.rules().min;
        if !(min..=MAX_AMOUNT).contains(&amount) {
            return Err(Error::refused(format!(
                "put was given {amount}; the amount must be from {min} to {MAX_AMOUNT:e}"
            )));
        } else if field.value_at(at).is_some() {
            // Adding zero turns -0 into 0.
            field.set_cell(field.cell_at(at), amount + 0.0);
        }
        Ok(())
    }

    /// The side of a field's cells.
    pub fn cell_size(&self, field: &str) -> Result<f64, Error> {
        self.field(field).map(Field::cell_size)
    }

    /// The centre of each of a field's cells that is in no wall, row by row.
    pub fn cells(&self, field: &str) -> Result<Vec<Point>, Error> {
        Ok(self.field(field)?.centres().collect())
    }

    pub(crate) fn field_named(&self, name: &str) -> Result<usize, Error> {
        field_named(self.context.fields(), name).map_err(Error::refused)
    }

    /// Gives the measure `name` a number or flag for this tick.
    pub fn record(&mut self, name: &str, value: impl Into<f64>) -> Result<(), Error> {
        let (key, sum) = (MeasureKey { source: ValueSource::World, name: name.into() }, value.into() + 0.0);
        key.check(sum, self.context.scenario()).map_err(Error::refused)?;
        self.context.measures().enter(key, Reading::new(sum, 1)).map_err(Error::refused)
    }

    /// Draws a line for one tick, in a colour written as in a scenario. A turn holds up to 100,000 drawings.
    pub fn draw_line(&mut self, from: Point, to: Point, colour: &str) -> Result<(), Error> {
        self.draw(Figure::Line(from, to).in_colour(colour))
    }

    /// Draws a ring for one tick.
    pub fn draw_circle(&mut self, centre: Point, radius: f64, colour: &str) -> Result<(), Error> {
        self.draw(Figure::Circle(centre, radius).in_colour(colour))
    }

    /// Writes up to 80 characters for one tick.
    pub fn draw_text(&mut self, at: Point, text: &str, colour: &str) -> Result<(), Error> {
        self.draw(Figure::text(at, text).in_colour(colour))
    }

    pub(crate) fn draw(&mut self, drawing: Result<Drawing, String>) -> Result<(), Error> {
        drawing.and_then(|drawing| self.context.draw(drawing)).map_err(Error::refused)
    }

    /// Prints a line as an [event](crate::Event::WorldPrinted), within the limits of [`Senses::print`](crate::Senses::print).
    pub fn print(&mut self, line: &str) {
        self.context.print(line);
    }

    /// Ends the run after this tick. See [`Simulation::has_stopped`](crate::Simulation::has_stopped).
    pub fn stop(&mut self) {
        self.context.stop();
    }
}

pub(super) fn finite(call: &str, point: Point) -> Result<Point, Error> {
    let refusal = || Error::refused(format!("{call} was given {}, {}; both must be finite", point.x, point.y));
    point.is_finite().then_some(point).ok_or_else(refusal)
}

fn signed(call: &str, amount: f64) -> Result<f64, Error> {
    let refusal =
        || Error::refused(format!("{call} was given {amount}; the amount must be within {MAX_AMOUNT:e} of 0"));
    (amount.abs() <= MAX_AMOUNT).then_some(amount).ok_or_else(refusal)
}

impl std::fmt::Debug for WorldAccess<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "the world after tick {}", self.tick())
    }
}
