//! Colour scales for numbers and categories.

use super::draw_list::{Rgb, gradient};
use super::legend::{LegendEntry, LegendKey};
use crate::words::number;

/// From low to high. It grows steadily lighter, and keeps clear of the ground's green.
const RAMP: [Rgb; 4] = [[72, 96, 236], [196, 84, 200], [255, 140, 72], [255, 240, 120]];
const CATEGORIES: [Rgb; 8] = [
    [96, 176, 255],
    [255, 138, 56],
    [255, 232, 96],
    [232, 112, 224],
    [96, 232, 208],
    [232, 64, 72],
    [250, 250, 244],
    [140, 104, 240],
];
/// For missing values, and categories beyond the last colour.
pub(super) const NEUTRAL: Rgb = [140, 144, 146];

/// It only grows, so colours are stable from tick to tick.
#[derive(Default)]
pub(super) struct ColourScale {
    range: Option<[f64; 2]>,
    categories: Vec<String>,
}

fn ramp(share: f64) -> Rgb {
    gradient(&RAMP, share)
}

impl ColourScale {
    pub const MAX_CATEGORIES: usize = CATEGORIES.len();

    pub fn add_number(&mut self, value: f64) {
        let [min, max] = self.range.unwrap_or([value; 2]);
        self.range = Some([min.min(value), max.max(value)]);
    }

    pub fn add_category(&mut self, category: &str) {
        if self.categories.len() < CATEGORIES.len() && self.categories.iter().all(|held| held != category) {
            self.categories.push(category.to_owned());
        }
    }

    pub fn of_number(&self, value: f64) -> Rgb {
        let span = self.range.filter(|[min, max]| min < max);
        // Halves, so that the widest range does not overflow.
        ramp(span.map_or(0.5, |[min, max]| (value / 2.0 - min / 2.0) / (max / 2.0 - min / 2.0)))
    }

    pub fn of_category(&self, category: &str) -> Rgb {
        self.categories.iter().position(|held| held == category).map_or(NEUTRAL, |index| CATEGORIES[index])
    }

    pub fn legend(&self, name: &str) -> Vec<LegendEntry> {
        let range = self.range.map(|ends| LegendKey::ramp(ends.map(number), ramp));
        let categories = (!self.categories.is_empty())
            .then(|| LegendKey::Categories(self.categories.iter().cloned().zip(CATEGORIES).collect()));
        range.into_iter().chain(categories).map(|key| LegendEntry { name: name.to_owned(), key }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_span_the_ramp_and_categories_keep_their_colours() {
        let mut scale = ColourScale::default();
        [3.0, f64::MIN, f64::MAX].into_iter().for_each(|value| scale.add_number(value));
        assert_eq!([f64::MIN, f64::MAX].map(|value| scale.of_number(value)), [RAMP[0], RAMP[3]]);
        (0..20).for_each(|category| scale.add_category(&(category / 2).to_string()));
        assert_eq!(
            ["0", "7", "8"].map(|category| scale.of_category(category)),
            [CATEGORIES[0], CATEGORIES[7], NEUTRAL]
        );
    }
}
