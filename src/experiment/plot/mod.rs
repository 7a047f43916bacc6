//! Plots as plain data, and their drawing as SVG.

mod draw;
mod figure;
mod populations;

pub(super) use figure::{Across, Curve, PALETTE, Panel, Plot};
pub(crate) use populations::PopulationPlot;
