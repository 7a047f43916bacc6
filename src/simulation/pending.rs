//! What the phases of a tick leave to be done at its end, once no one is reading the rows.

use super::Cause;
use crate::organism::Layer;

pub(super) struct Death {
    pub layer: Layer,
    pub slot: usize,
    pub cause: Cause,
}

/// A body that is due another size.
pub(super) struct Growth {
    pub layer: Layer,
    pub slot: usize,
    pub radius: f64,
}

#[derive(Default)]
pub(super) struct Pending {
    pub deaths: Vec<Death>,
    pub growth: Vec<Growth>,
    /// The slots of plants that drop a seed.
    pub seeders: Vec<usize>,
    /// How far an animal may now be from where the grid has it.
    pub longest_step: f64,
}

impl Pending {
    pub fn merge(&mut self, pieces: Vec<Self>) {
        for mut piece in pieces {
            self.deaths.append(&mut piece.deaths);
            self.growth.append(&mut piece.growth);
            self.seeders.append(&mut piece.seeders);
            self.longest_step = self.longest_step.max(piece.longest_step);
        }
    }
}
