use std::sync::Arc;

use crate::Error;
use crate::behaviour::Drawing;
use crate::field::Field;
use crate::geometry::{Point, Rect};
use crate::ground::{Ground, Patch};
use crate::measure::Measures;
use crate::organism::{Body, Id, Identity, Organism, Table};
use crate::random::StreamKey;
use crate::scenario::{Placed, Scenario};

/// What [`WorldAccess`](super::WorldAccess) needs of the simulation. Arguments have been validated.
pub(crate) trait WorldContext {
    fn scenario(&self) -> &Scenario;
    fn tick(&self) -> u64;
    fn params(&self) -> &Arc<Table>;
    fn memory(&mut self) -> &mut Table;
    fn fields(&self) -> &[Field];
    fn fields_mut(&mut self) -> &mut [Field];
    fn measures(&mut self) -> &mut Measures;
    fn population(&self, species: u16) -> u64;
    fn living_count(&self) -> usize;
    /// In order of id.
    fn living(&self, species: Option<u16>) -> Vec<Id>;
    /// One that was removed in this turn can still be read.
    fn organism(&self, id: Id) -> Option<Organism<'_>>;
    /// As `organism`, but faster.
    fn body(&self, id: Id) -> Option<(Identity, Body)>;
    fn is_alive(&self, id: Id) -> bool;
    /// Visits the living whose centres, or an image of them, are in `area` or on its edge, in no set order.
    fn centres_in(&self, area: Rect, species: Option<u16>, visit: &mut dyn FnMut(Id, Point));

    /// A new key for each call.
    fn next_tie_break(&self) -> StreamKey;
    fn count_in(&self, area: Rect, species: Option<u16>) -> usize;
    /// An adult that takes the next of its species' individuals.
    fn next_placed(&self, species: u16, at: Point) -> Placed;
    fn spawn(&mut self, placed: &Placed) -> Option<Id>;
    /// This and the calls down to `unlink` ignore an id that is not alive.
    fn remove(&mut self, id: Id, cause: &str);
    fn feed(&mut self, id: Id, amount: f64);
    fn set_down(&mut self, id: Id, to: Point) -> bool;
    fn organism_memory(&mut self, id: Id) -> Option<&mut Table>;
    fn shown(&mut self, id: Id) -> Option<&mut Table>;
    fn tint(&mut self, id: Id, colour: Option<[u8; 3]>);
    fn link(&mut self, ends: [Id; 2], name: &str);
    fn unlink(&mut self, ends: [Id; 2], name: Option<&str>);
    fn link_count(&self) -> usize;
    fn log(&mut self, name: &str, organism: Option<Id>, amount: Option<f64>) -> Result<(), String>;
    fn set(&mut self, path: &str, value: String) -> Result<(), Error>;
    fn ground(&self) -> Option<&Ground>;
    /// Paints whole cells. On an error nothing has changed.
    fn paint(&mut self, patches: &[Patch]) -> Result<(), Error>;
    fn draw(&mut self, drawing: Drawing) -> Result<(), String>;
    fn print(&mut self, line: &str);
    fn row(&mut self, table: &str, values: Table);
    fn random(&mut self) -> f64;
    fn stop(&mut self);
}
