mod axis;
mod chart;
mod colours;
mod draw;
mod figure;
mod of_run;

pub(crate) use chart::{Chart, Series, XValues};
pub(super) use colours::{PALETTE, named_colours};
pub(crate) use colours::{Rgb, colour_distance, distinct_colours};
pub(super) use figure::{Curve, Marks, Panel, Plot, XAxis};
pub(crate) use of_run::RunPlot;
