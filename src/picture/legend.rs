//! A legend as plain data.

use super::draw_list::Rgb;

/// A ramp is given as this many colours.
const STEPS: usize = 32;

#[derive(Clone)]
pub(crate) struct LegendEntry {
    pub name: String,
    pub key: LegendKey,
}

#[derive(Clone)]
pub(crate) enum LegendKey {
    /// Colours at even steps between two values.
    Ramp {
        ends: [String; 2],
        colours: Vec<Rgb>,
    },
    Categories(Vec<(String, Rgb)>),
}

impl LegendKey {
    pub(super) fn ramp(ends: [String; 2], colour: impl Fn(f64) -> Rgb) -> Self {
        Self::Ramp { ends, colours: (0..STEPS).map(|step| colour(step as f64 / (STEPS - 1) as f64)).collect() }
    }
}
