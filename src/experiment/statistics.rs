use statrs::distribution::{ContinuousCDF, StudentsT};

/// Running mean, range and variance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    pub count: usize,
    pub mean: f64,
    pub min: f64,
    pub max: f64,
    /// Welford's sum of squared deviations.
    squares: f64,
}

impl Stats {
    pub fn add(&mut self, value: f64) {
        (self.min, self.max) =
            if self.count == 0 { (value, value) } else { (self.min.min(value), self.max.max(value)) };
        self.count += 1;
        let difference = value - self.mean;
        self.mean += difference / self.count as f64;
        self.squares += difference * (value - self.mean);
    }

    /// The sample standard deviation.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }

    /// Half the width of Student's interval for the mean, at a `confidence` such as 0.95.
    pub fn margin(&self, confidence: f64) -> Option<f64> {
        Some(self.deviation()? * critical_t(confidence, self.count - 1) / (self.count as f64).sqrt())
    }
}

impl FromIterator<f64> for Stats {
    fn from_iter<Values: IntoIterator<Item = f64>>(values: Values) -> Self {
        let mut stats = Self::default();
        values.into_iter().for_each(|value| stats.add(value));
        stats
    }
}

/// The two-sided critical value of Student's t.
fn critical_t(confidence: f64, freedom: usize) -> f64 {
    StudentsT::new(0.0, 1.0, freedom as f64).expect("there are two values or more").inverse_cdf(0.5 + confidence / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_the_printed_tables() {
        let table = [
            (0.95, 1, 12.706),
            (0.95, 2, 4.303),
            (0.95, 9, 2.262),
            (0.99, 30, 2.750),
            (0.999, 1000, 3.300),
            (0.95, 9999, 1.960),
            (0.9999, 1, 6366.198),
        ];
        for (confidence, freedom, t) in table {
            assert!((critical_t(confidence, freedom) - t).abs() < 1e-3, "{confidence} with {freedom}");
        }
    }

    #[test]
    fn an_interval_takes_two_values_and_follows_their_deviation() {
        assert_eq!(Stats::from_iter([3.0]).margin(0.95), None);
        let stats = Stats::from_iter([4.0, 2.0, 6.0]);
        assert_eq!((stats.mean, stats.min, stats.max, stats.deviation()), (4.0, 2.0, 6.0, Some(2.0)));
        assert!((stats.margin(0.95).unwrap() - 4.968).abs() < 1e-3);
    }
}
