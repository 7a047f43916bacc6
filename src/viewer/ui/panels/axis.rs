//! How far a chart's axis reaches, and the numbers along it.

use egui_plot::GridMark;

/// A relative range below this counts as constant.
const LEVEL: f64 = 1e-6;
/// Sizes beyond these would overflow, or round a step to 0.
const SIZES: [f64; 2] = [1e-150, 1e150];

/// It always has at least two round tick marks.
#[derive(Clone, Copy)]
pub(super) struct ChartAxis {
    pub ends: [f64; 2],
    step: f64,
}

impl ChartAxis {
    /// One that covers `values`, with at most `steps` between its marks, which must be 2 or more.
    pub fn over(values: impl Iterator<Item = f64>, steps: f64) -> Self {
        let ends = values.filter(|value| value.abs() <= SIZES[1]).map(|value| (value, value));
        let (mut min, mut max) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let size = min.abs().max(max.abs());
        if size < SIZES[0] {
            (min, max) = (0.0, 1.0);
        } else if max - min <= LEVEL * size {
            (min, max) = (min - size / 10.0, max + size / 10.0);
        }
        let shortest = (max - min) / steps;
        let decade = 10_f64.powf(shortest.log10().floor());
        let step = decade * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * decade >= shortest).unwrap_or(10.0);
        if (max / step).floor() <= (min / step).ceil() {
            let (below, above) = ((min / step).floor() * step, (max / step).ceil() * step);
            let goes_down = above <= max || (below < min && min - below < above - max);
            (min, max) = if goes_down { (below, max) } else { (min, above) };
        }
        Self { ends: [min, max], step }
    }

    pub fn marks(self) -> Vec<GridMark> {
        let [first, last] = self.ends.map(|end| end / self.step);
        let marks = (first - LEVEL).ceil() as i64..=(last + LEVEL).floor() as i64;
        marks.map(|mark| GridMark { value: mark as f64 * self.step, step_size: self.step }).collect()
    }

    /// A short label, with enough digits to tell one mark from the next.
    pub fn label(self, value: f64) -> String {
        let size = self.ends[0].abs().max(self.ends[1].abs());
        let decimals = |unit: f64| (-(self.step / unit * (1.0 + LEVEL)).log10().floor()).max(0.0) as usize;
        match size {
            _ if value == 0.0 => "0".to_owned(),
            ..1e-4 | 1e9.. => format!("{value:.*e}", decimals(10_f64.powf(size.log10().floor()))),
            1e6.. if self.step >= 1e4 => format!("{:.*}M", decimals(1e6), value / 1e6),
            1e4.. if self.step >= 1e2 => format!("{:.*}k", decimals(1e3), value / 1e3),
            _ => format!("{value:.*}", decimals(1.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        let axis = ChartAxis::over(values.iter().copied(), 3.0);
        axis.marks().iter().map(|mark| axis.label(mark.value)).collect()
    }

    #[test]
    fn a_level_or_nearly_level_series_has_numbers_that_differ() {
        for values in [&[][..], &[0.0, 5e-324], &[f64::NAN, f64::MIN, f64::MAX]] {
            assert_eq!(labels(values), ["0", "0.5", "1.0"]);
        }
        assert_eq!(labels(&[2.0, 2.0 + 4e-16]), ["1.8", "2.0", "2.2"]);
        assert_eq!(labels(&[25_001.0, 25_003.0]), ["25001", "25002", "25003"]);
        assert_eq!(labels(&[0.0, 1_300_000.0]), ["0", "0.5M", "1.0M"]);
        assert_eq!(labels(&[0.0, 3e-9]), ["0", "1e-9", "2e-9", "3e-9"]);
    }
}
