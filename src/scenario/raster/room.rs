use crate::field::MAX_CELLS;

/// How many more cells the fields may have.
#[derive(Clone, Copy)]
pub(super) struct Room(pub u64);

impl Room {
    /// The number of cells, unless there are too many.
    pub fn check(self, columns: u64, rows: u64) -> Result<usize, String> {
        let cells = columns.checked_mul(rows).filter(|&cells| cells <= self.0).map(|cells| cells as usize);
        let advice = "crop the raster or resample it";
        cells.ok_or_else(|| {
            format!("{columns} by {rows} cells would pass the limit of {MAX_CELLS} for all fields together; {advice}")
        })
    }
}
