//! Charts and plots as plain data, and their drawing as SVG.

mod chart;
mod colours;
mod draw;
mod figure;
#[cfg(feature = "cli")]
mod of_run;

#[cfg(feature = "cli")]
pub(crate) use of_run::RunPlot;
#[cfg(feature = "viewer")]
pub(crate) use {
    chart::{Chart, Line, Places},
    colours::told_apart,
};
#[cfg(feature = "cli")]
pub(super) use {
    colours::PALETTE,
    figure::{Across, Curve, Marks, Panel, Plot},
};
