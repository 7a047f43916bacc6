//! The methods of `Intent` that add effects. An invalid argument is a fault.

use super::{Effect, Figure, Intent, Seen};
use crate::geometry::Point;
use crate::organism::Value;
use crate::scenario::parse_colour;

impl Intent {
    fn with_effect(mut self, effect: Result<Effect, String>) -> Self {
        match effect.and_then(|effect| effect.add_to(self.effects.get_or_insert_default())) {
            Err(cause) if self.fault.is_none() => Self::fault(cause),
            _ => self,
        }
    }

    /// Shows a number, a flag or up to 80 characters, which others read from the next tick until it is changed.
    /// An animal shows up to 16 values at a time.
    pub fn show(self, name: &str, value: impl Into<Value>) -> Self {
        self.with_effect(Effect::show(name, Some(value.into())))
    }

    /// Stops showing the value of this name.
    pub fn hide(self, name: &str) -> Self {
        self.with_effect(Effect::show(name, None))
    }

    /// Sets its colour, written as in a scenario, until it is changed. Other animals cannot see it.
    pub fn tint(self, colour: &str) -> Self {
        self.with_effect(parse_colour(colour).map(|colour| Effect::Tint(Some(colour))))
    }

    /// Restores its species' colour.
    pub fn clear_tint(self) -> Self {
        self.with_effect(Ok(Effect::Tint(None)))
    }

    /// Draws a line for one tick. A turn holds up to 32 drawings.
    pub fn draw_line(self, from: Point, to: Point, colour: &str) -> Self {
        self.with_effect(Figure::Line(from, to).in_colour(colour).map(Effect::Draw))
    }

    /// Draws a ring for one tick.
    pub fn draw_circle(self, centre: Point, radius: f64, colour: &str) -> Self {
        self.with_effect(Figure::Circle(centre, radius).in_colour(colour).map(Effect::Draw))
    }

    /// Writes up to 80 characters for one tick.
    pub fn draw_text(self, at: Point, text: &str, colour: &str) -> Self {
        self.with_effect(Figure::text(at, text).in_colour(colour).map(Effect::Draw))
    }

    /// Dies as this tick ends, after the rest of its turn. Its species' deaths count `cause`.
    pub fn die(self, cause: &str) -> Self {
        self.with_effect(Effect::die(cause))
    }

    /// Burns energy, in the scenario's units: at most all that it has. It needs the life cycle.
    pub fn spend(self, amount: f64) -> Self {
        self.with_effect(Effect::spend(amount))
    }

    /// Adds to the cell of a field in which it began the tick.
    pub fn deposit(self, field: &str, amount: f64) -> Self {
        self.with_effect(Effect::deposit(field, amount))
    }

    /// Gives a number or flag for this tick to the measures `SPECIES.NAME.sum` and `SPECIES.NAME.mean`.
    pub fn record(self, name: &str, value: impl Into<f64>) -> Self {
        self.with_effect(Ok(Effect::Record(name.into(), value.into())))
    }

    /// Adds to the measure `SPECIES.NAME`, a running total.
    pub fn count(self, name: &str, amount: impl Into<f64>) -> Self {
        self.with_effect(Ok(Effect::Count(name.into(), amount.into())))
    }

    /// Makes a link with a living organism as this tick ends. A link has no direction, and lasts until it is removed or
    /// one of the two dies. Two organisms can have one link of each name, and one with no name.
    pub fn link(self, other: &Seen, name: Option<&str>) -> Self {
        self.with_effect(Effect::link(other.body.handle(), name))
    }

    /// Removes its link of this name with `other`, or with no name every one. A link made in the same tick by `other` stays.
    pub fn unlink(self, other: &Seen, name: Option<&str>) -> Self {
        self.with_effect(Ok(Effect::Unlink(other.body.handle(), name.map(Into::into))))
    }

    /// Logs an [event](crate::Event::Logged).
    pub fn log(self, name: &str, other: Option<&Seen>, amount: Option<f64>) -> Self {
        self.with_effect(Effect::log(name, other.map(|other| other.body.handle()), amount))
    }
}
