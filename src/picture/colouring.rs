//! Colours for the values of a gene, or of something that animals show.

use super::draw_list::{Rgb, mix};
use super::legend::{Entry, Key};
use crate::words::number;

/// From low to high. It grows steadily lighter, and keeps clear of the ground's green.
const RAMP: [Rgb; 4] = [[72, 96, 236], [196, 84, 200], [255, 140, 72], [255, 240, 120]];
const KINDS: [Rgb; 8] = [
    [96, 176, 255],
    [255, 138, 56],
    [255, 232, 96],
    [232, 112, 224],
    [96, 232, 208],
    [232, 64, 72],
    [250, 250, 244],
    [140, 104, 240],
];
/// For an animal without the value, and for kinds past the last colour.
pub(super) const NEUTRAL: Rgb = [140, 144, 146];

/// The values met so far. It only grows, so that a colour keeps its meaning from tick to tick.
#[derive(Default)]
pub(super) struct Palette {
    range: Option<[f64; 2]>,
    kinds: Vec<String>,
}

fn ramp(share: f64) -> Rgb {
    let place = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let stop = (place as usize).min(RAMP.len() - 2);
    mix(RAMP[stop], RAMP[stop + 1], place - stop as f64)
}

impl Palette {
    pub const MAX_KINDS: usize = KINDS.len();

    pub fn admit_number(&mut self, value: f64) {
        let [min, max] = self.range.unwrap_or([value; 2]);
        self.range = Some([min.min(value), max.max(value)]);
    }

    pub fn admit_kind(&mut self, kind: &str) {
        if self.kinds.len() < KINDS.len() && self.kinds.iter().all(|held| held != kind) {
            self.kinds.push(kind.to_owned());
        }
    }

    pub fn of_number(&self, value: f64) -> Rgb {
        let span = self.range.filter(|[min, max]| min < max);
        // Halves, so that the widest range does not overflow.
        ramp(span.map_or(0.5, |[min, max]| (value / 2.0 - min / 2.0) / (max / 2.0 - min / 2.0)))
    }

    pub fn of_kind(&self, kind: &str) -> Rgb {
        self.kinds.iter().position(|held| held == kind).map_or(NEUTRAL, |index| KINDS[index])
    }

    /// What the colours mean, under the value's `name`.
    pub fn legend(&self, name: &str) -> Vec<Entry> {
        let range = self.range.map(|ends| Key::ramp(ends.map(number), ramp));
        let kinds = (!self.kinds.is_empty()).then(|| Key::Kinds(self.kinds.iter().cloned().zip(KINDS).collect()));
        range.into_iter().chain(kinds).map(|key| Entry { name: name.to_owned(), key }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_span_the_ramp_and_kinds_keep_their_colours() {
        let mut palette = Palette::default();
        [3.0, f64::MIN, f64::MAX].into_iter().for_each(|value| palette.admit_number(value));
        assert_eq!([f64::MIN, f64::MAX].map(|value| palette.of_number(value)), [RAMP[0], RAMP[3]]);
        (0..20).for_each(|kind| palette.admit_kind(&(kind / 2).to_string()));
        assert_eq!(["0", "7", "8"].map(|kind| palette.of_kind(kind)), [KINDS[0], KINDS[7], NEUTRAL]);
    }
}
