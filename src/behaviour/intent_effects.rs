//! The wishes that go beside a movement and an action. One that makes no sense is a fault.

use super::{Effect, Figure, Intent, Seen};
use crate::geometry::Point;
use crate::organism::Value;
use crate::scenario::parse_colour;

impl Intent {
    fn beside(mut self, effect: Result<Effect, String>) -> Self {
        match effect.and_then(|effect| effect.add_to(self.effects.get_or_insert_default())) {
            Err(cause) if self.fault.is_none() => Self::fault(cause),
            _ => self,
        }
    }

    /// Shows a number, a flag or up to 80 characters, which others read from the next tick until it is changed.
    /// An animal shows up to 16 values at a time.
    pub fn show(self, name: &str, value: impl Into<Value>) -> Self {
        self.beside(Effect::show(name, Some(value.into())))
    }

    /// Stops showing the value of this name.
    pub fn hide(self, name: &str) -> Self {
        self.beside(Effect::show(name, None))
    }

    /// Wears a colour, written as in a scenario, until it is changed. Only the picture shows it.
    pub fn tint(self, colour: &str) -> Self {
        self.beside(parse_colour(colour).map(|colour| Effect::Tint(Some(colour))))
    }

    /// Wears its species' colour again.
    pub fn clear_tint(self) -> Self {
        self.beside(Ok(Effect::Tint(None)))
    }

    /// Draws a line for one tick. A turn holds up to 32 drawings.
    pub fn draw_line(self, from: Point, to: Point, colour: &str) -> Self {
        self.beside(Figure::Line(from, to).in_colour(colour).map(Effect::Draw))
    }

    /// Draws a ring for one tick.
    pub fn draw_circle(self, centre: Point, radius: f64, colour: &str) -> Self {
        self.beside(Figure::Circle(centre, radius).in_colour(colour).map(Effect::Draw))
    }

    /// Writes up to 80 characters for one tick.
    pub fn draw_text(self, at: Point, text: &str, colour: &str) -> Self {
        self.beside(Figure::text(at, text).in_colour(colour).map(Effect::Draw))
    }

    /// Dies as this tick ends, after the rest of its turn. Its species' deaths count `cause`.
    pub fn die(self, cause: &str) -> Self {
        self.beside(Effect::die(cause))
    }

    /// Burns energy, in the scenario's units: at most all that it has. It needs the life cycle.
    pub fn spend(self, amount: f64) -> Self {
        self.beside(Effect::spend(amount))
    }

    /// Adds to the cell of a field in which it began the tick.
    pub fn deposit(self, field: &str, amount: f64) -> Self {
        self.beside(Effect::deposit(field, amount))
    }

    /// Gives a number or flag for this tick to the measures `SPECIES.NAME.sum` and `SPECIES.NAME.mean`.
    pub fn record(self, name: &str, value: impl Into<f64>) -> Self {
        self.beside(Ok(Effect::Record(name.into(), value.into())))
    }

    /// Adds to the measure `SPECIES.NAME`, a running total.
    pub fn count(self, name: &str, amount: impl Into<f64>) -> Self {
        self.beside(Ok(Effect::Count(name.into(), amount.into())))
    }

    /// Tells of something as an [event](crate::Event::Logged).
    pub fn log(self, name: &str, other: Option<&Seen>, amount: Option<f64>) -> Self {
        self.beside(Effect::log(name, other.map(|other| other.body.handle()), amount))
    }
}
