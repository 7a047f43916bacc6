//! Charts and plots as plain data, and their drawing as SVG.

mod axis;
mod chart;
mod colours;
mod draw;
mod figure;
mod of_run;

pub(crate) use chart::{Chart, Line, Places};
pub(super) use colours::named_colours;
pub(crate) use colours::told_apart;
pub(crate) use of_run::RunPlot;
pub(super) use {
    colours::PALETTE,
    figure::{Across, Curve, Marks, Panel, Plot},
};
