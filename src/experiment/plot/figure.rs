//! A plot as plain data.

use crate::experiment::Spread;

/// Colours that stay apart on white, for colour-blind readers too.
pub(crate) const PALETTE: [[u8; 3]; 6] = [
    [0x1f, 0x6f, 0xb8],
    [0xd9, 0x5f, 0x0e],
    [0x12, 0x96, 0x74],
    [0xb8, 0x4f, 0x9c],
    [0xc9, 0xa0, 0x12],
    [0x45, 0x4b, 0x54],
];

/// Panels with one horizontal axis and one legend.
pub(crate) struct Plot {
    pub title: String,
    pub caption: String,
    pub legend_title: String,
    pub columns: usize,
    pub across: Across,
    pub panels: Vec<Panel>,
}

/// The horizontal axis, with its title.
pub(crate) enum Across {
    Numbers(String),
    /// The names stand at 0, 1, 2 and so on.
    Names(String, Vec<String>),
}

pub(crate) struct Panel {
    pub title: String,
    /// What the vertical axis shows.
    pub measure: String,
    pub from_zero: bool,
    pub curves: Vec<Curve>,
}

pub(crate) struct Curve {
    /// A curve with no label is left out of the legend.
    pub label: String,
    pub colour: [u8; 3],
    /// From left to right. An empty spread leaves a gap.
    pub points: Vec<(f64, Spread)>,
}
