//! Rasters: the files that give a field its first values.

mod ascii_grid;
mod csv_grid;
mod field_files;
mod geotiff;
mod grey_png;
mod room;

pub(super) use ascii_grid::is_ascii_grid;
pub(super) use field_files::{cell_for, read, read_all, sizing_field};
