//! What the colours of a picture mean, as plain data for the window and for recordings.

use super::draw_list::Rgb;

/// A ramp is given as this many colours.
const STEPS: usize = 32;

#[derive(Clone)]
pub(crate) struct Entry {
    pub name: String,
    pub key: Key,
}

#[derive(Clone)]
pub(crate) enum Key {
    /// Colours at even steps between two values.
    Ramp {
        ends: [String; 2],
        colours: Vec<Rgb>,
    },
    Kinds(Vec<(String, Rgb)>),
}

impl Key {
    /// `colour` is given a share of the way, from 0 to 1.
    pub(super) fn ramp(ends: [String; 2], colour: impl Fn(f64) -> Rgb) -> Self {
        Self::Ramp { ends, colours: (0..STEPS).map(|step| colour(step as f64 / (STEPS - 1) as f64)).collect() }
    }
}
