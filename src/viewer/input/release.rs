//! A creature that is waiting for the user to say where it goes.

use crate::{Creature, Kind, Point, Rect};

pub(crate) struct PendingRelease {
    pub creature: Creature,
    pub count: u32,
}

impl PendingRelease {
    pub const MAX_COUNT: u32 = 1000;

    pub fn new(creature: Creature) -> Self {
        Self { count: if creature.species().kind == Kind::Carnivore { 3 } else { 10 }, creature }
    }

    /// A square around `centre`, large enough for `count` bodies among those already there.
    pub fn area(&self, centre: Point) -> Rect {
        Rect::around(centre, self.creature.traits().radius * (4.0 + 3.0 * f64::from(self.count).sqrt()))
    }
}
