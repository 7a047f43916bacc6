//! What the world's script may do with single organisms: find them, move them, and write to them.

use smallvec::SmallVec;

use super::WorldAccess;
use super::access::finite;
use crate::Error;
use crate::behaviour::effect::{Effect, check_room_for_a_link, checked_link_name};
use crate::geometry::{Point, Rect, TOLERANCE};
use crate::organism::{Id, Table, Value};

use crate::scenario::parse_colour;

/// These methods ignore an id that is not alive.
impl WorldAccess<'_> {
    pub(crate) fn optional_species(&self, name: Option<&str>) -> Result<Option<u16>, Error> {
        name.map(|name| self.species_named(name)).transpose()
    }

    /// The living, or those of one species, in a new random order.
    pub fn shuffled(&mut self, species: Option<&str>) -> Result<Vec<Id>, Error> {
        let mut ids = self.context.living(self.optional_species(species)?);
        self.random_shuffle(&mut ids);
        Ok(ids)
    }

    /// The living, or those of one species, whose centres are within `distance` of a point. The nearest come first,
    /// and ties are in random order. Walls and sight do not matter.
    pub fn near(&self, at: Point, distance: f64, species: Option<&str>) -> Result<Vec<Id>, Error> {
        if distance.is_nan() || distance < 0.0 {
            return Err(Error::refused(format!("near needs a distance from 0 up, not {distance}")));
        }
        let (scenario, range) = (self.context.scenario(), distance + TOLERANCE);
        let (topology, mut found) = (scenario.terrain.topology(), SmallVec::<[_; 16]>::new());
        let at = topology.wrap(finite("near", at)?);

        self.context.centres_in(Rect::around(at, range), self.optional_species(species)?, &mut |id, centre| {
            let distance_squared = at.distance_squared(topology.nearest_image(centre, at));
            if distance_squared <= range * range {
                found.push((distance_squared.to_bits(), 0, id));
            }
        });
        if found.len() > 1 {
            let tie_break = self.context.next_tie_break();
            found.iter_mut().for_each(|(_, priority, id)| *priority = tie_break.of(id.get()).priority());
            found.sort_unstable();
        }
        Ok(found.iter().map(|&(.., id)| id).collect())
    }

    /// As [`Self::near`], round an organism, which is itself left out.
    pub fn near_organism(&self, id: Id, distance: f64, species: Option<&str>) -> Result<Vec<Id>, Error> {
        let Some((_, body)) = self.context.body(id) else { return Ok(Vec::new()) };
        let mut found = self.near(body.position, distance, species)?;
        found.retain(|&other| other != id);
        Ok(found)
    }

    /// The living, or those of one species, whose centres are in `area` or on its edge, in order of id.
    pub fn within(&self, area: Rect, species: Option<&str>) -> Result<Vec<Id>, Error> {
        let (area, mut found) = (Rect::between(finite("within", area.min)?, finite("within", area.max)?), Vec::new());
        self.context.centres_in(area.padded(TOLERANCE), self.optional_species(species)?, &mut |id, _| found.push(id));
        found.sort_unstable();
        Ok(found)
    }

    /// How many [`Self::within`] would give. It is quicker.
    pub fn count_within(&self, area: Rect, species: Option<&str>) -> Result<usize, Error> {
        let area = Rect::between(finite("count_within", area.min)?, finite("count_within", area.max)?);
        Ok(self.context.count_in(area.padded(TOLERANCE), self.optional_species(species)?))
    }

    /// A living organism's centre and its species' name. It is quicker than [`Self::find`].
    pub fn locate(&self, id: Id) -> Option<(Point, &str)> {
        let (identity, body) = self.context.body(id).filter(|_| self.context.is_alive(id))?;
        Some((body.position, &self.context.scenario().species[usize::from(identity.species)].name))
    }

    /// The step that leads from one point to another. In a world that wraps, it takes the shorter way.
    pub fn offset(&self, from: Point, to: Point) -> Point {
        let topology = self.context.scenario().terrain.topology();
        let from = topology.wrap(from);
        topology.nearest_image(to, from) - from
    }

    /// Moves an organism to a point, and returns whether there was room. If not, nothing has changed.
    pub fn move_organism(&mut self, id: Id, to: Point) -> Result<bool, Error> {
        finite("move", to).map(|to| self.context.set_down(id, to))
    }

    /// The memory of an animal or an agent. If it is over its limit when the turn ends, the script has failed.
    pub fn organism_memory_mut(&mut self, id: Id) -> Option<&mut Table> {
        self.context.organism_memory(id)
    }

    /// As [`Intent::show`](crate::Intent::show), but at once.
    pub fn show(&mut self, id: Id, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        self.set_shown(id, name, Some(value.into()))
    }

    /// Stops an organism showing the value of this name.
    pub fn hide(&mut self, id: Id, name: &str) -> Result<(), Error> {
        self.set_shown(id, name, None)
    }

    pub(crate) fn set_shown(&mut self, id: Id, name: &str, value: Option<Value>) -> Result<(), Error> {
        let effect = Effect::show(name, value).map_err(Error::refused)?;
        let Some(shown) = self.context.shown(id) else { return Ok(()) };
        effect.check_has_room_in(shown, &[]).map(|()| effect.change_shown(shown)).map_err(Error::refused)
    }

    /// Sets an organism's colour, written as in a scenario. `None` restores its species' colour.
    pub fn tint(&mut self, id: Id, colour: Option<&str>) -> Result<(), Error> {
        colour.map(parse_colour).transpose().map(|colour| self.context.tint(id, colour)).map_err(Error::refused)
    }

    /// Logs an [event](crate::Event::WorldLogged). A turn holds up to 1,000,000.
    pub fn log(&mut self, name: &str, organism: Option<Id>, amount: Option<f64>) -> Result<(), Error> {
        Effect::log(name, None, amount).and_then(|_| self.context.log(name, organism, amount)).map_err(Error::refused)
    }

    /// Makes a link, as [`Intent::link`](crate::Intent::link) does, but at once.
    pub fn link(&mut self, one: Id, other: Id, name: Option<&str>) -> Result<(), Error> {
        if one == other {
            return Err(Error::refused("an organism cannot be linked to itself"));
        }
        let name = check_room_for_a_link(self.context.link_count()).and(checked_link_name(name));
        name.map(|name| self.context.link([one, other], name)).map_err(Error::refused)
    }

    /// Removes the link of this name between two organisms, or with no name every one.
    pub fn unlink(&mut self, one: Id, other: Id, name: Option<&str>) {
        self.context.unlink([one, other], name);
    }

    /// Those that an organism has a link with, or a link of this name, in order of id.
    pub fn linked(&self, id: Id, name: Option<&str>) -> Vec<Id> {
        self.context.organism(id).map_or_else(Vec::new, |organism| organism.linked(name))
    }
}
