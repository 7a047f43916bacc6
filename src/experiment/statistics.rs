//! Summaries of a measure across seeds.

/// The mean and range of the values added so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    pub count: usize,
    pub mean: f64,
    pub least: f64,
    pub most: f64,
    /// The squared differences from the mean, summed as Welford does.
    squares: f64,
}

impl Spread {
    pub fn add(&mut self, value: f64) {
        (self.least, self.most) =
            if self.count == 0 { (value, value) } else { (self.least.min(value), self.most.max(value)) };
        self.count += 1;
        let difference = value - self.mean;
        self.mean += difference / self.count as f64;
        self.squares += difference * (value - self.mean);
    }

    /// The sample standard deviation, which takes two values.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }
}

impl FromIterator<f64> for Spread {
    fn from_iter<Values: IntoIterator<Item = f64>>(values: Values) -> Self {
        let mut spread = Self::default();
        values.into_iter().for_each(|value| spread.add(value));
        spread
    }
}
