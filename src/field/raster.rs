/// The values that a field starts with, as a file gives them.
#[derive(Debug, PartialEq)]
pub(crate) struct Raster {
    pub columns: usize,
    /// Row by row from the top left. A cell with no data is NaN.
    pub values: Vec<f64>,
    /// The lowest and highest values. If no cell has data, the first is above the second.
    pub range: [f64; 2],
    /// How many cells have no data.
    pub gaps: usize,
}

impl Raster {
    pub fn new(columns: usize, values: Vec<f64>) -> Self {
        let range =
            values.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], &it| [low.min(it), high.max(it)]);
        Self { columns, range, gaps: values.iter().filter(|value| value.is_nan()).count(), values }
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    /// With 0 where there is no data.
    pub(super) fn filled(&self) -> Vec<f64> {
        // Adding zero turns -0 into 0.
        self.values.iter().map(|&value| if value.is_nan() { 0.0 } else { value + 0.0 }).collect()
    }
}
