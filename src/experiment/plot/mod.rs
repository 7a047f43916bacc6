//! Charts and plots as plain data, and their drawing as SVG.

mod axis;
mod chart;
mod colours;
mod draw;
mod figure;
#[cfg(feature = "cli")]
mod of_run;

#[cfg(feature = "viewer")]
pub(crate) use chart::{Chart, Line, Places};
#[cfg(all(feature = "cli", feature = "luau"))]
pub(super) use colours::named_colours;
#[cfg(any(feature = "viewer", feature = "luau"))]
pub(crate) use colours::told_apart;
#[cfg(feature = "cli")]
pub(crate) use of_run::RunPlot;
#[cfg(feature = "cli")]
pub(super) use {
    colours::PALETTE,
    figure::{Across, Curve, Marks, Panel, Plot},
};
