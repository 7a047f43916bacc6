//! What the fields hold at one place.

use crate::{Point, Rect, Simulation};

/// One field's cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CellValue {
    pub field: String,
    pub column: usize,
    pub row: usize,
    pub area: Rect,
    pub value: f64,
}

/// For each field, the cell at a point of the world.
pub(crate) fn cell_values(world: &Simulation, at: Point) -> Vec<CellValue> {
    let values = world.fields().iter().map(|field| {
        let (cell, side) = (field.cell_at(at), field.cell_size());
        let (column, row) = (cell % field.columns(), cell / field.columns());
        let area = Rect::new(column as f64 * side, row as f64 * side, side, side).clipped_to(world.terrain().bounds());
        CellValue { field: field.name().to_owned(), column, row, area, value: field.values()[cell] }
    });
    values.collect()
}
