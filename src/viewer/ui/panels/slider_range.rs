use std::ops::RangeInclusive;

use crate::tooling::{Key, Shape};

/// A slider reaches this many times its default.
const SLIDER_REACH: f64 = 4.0;

pub(super) struct SliderRange<'a> {
    pub tip: &'a str,
    pub slider: RangeInclusive<f64>,
    /// Whether dragging moves in whole steps. A fraction can still be typed unless `is_whole`.
    pub slides_whole: bool,
    limits: [f64; 2],
    is_whole: bool,
}

impl<'a> SliderRange<'a> {
    /// `end` is where the slider stops unless `held` is larger, in place of a multiple of the `default`.
    pub fn for_key(key: &'a Key, default: f64, end: Option<f64>, held: f64) -> Self {
        let shape = if let Shape::NumberOr { number, .. } = &key.shape { number } else { &key.shape };
        let (min, max, is_whole) =
            if let Shape::Number { min, max, whole } = *shape { (min, max, whole) } else { (0.0, 0.0, false) };
        let end = end.unwrap_or(if max <= 1.0 { max } else { SLIDER_REACH * default }).max(1.5 * held);
        let slider = min..=end.clamp(min, max);
        Self { tip: &key.description, slider, limits: [min, max], slides_whole: is_whole, is_whole }
    }

    /// A param has no schema, so its slider reaches the next power of ten above every value that it has had.
    pub fn for_param(min: f64, max: f64, held: f64) -> Self {
        let size = Some(max.max(-min)).filter(|&size| size > 0.0).unwrap_or(0.1);
        let reach = 10_f64.powf(size.clamp(1e-6, 1e30).log10().floor() + 1.0);
        Self {
            tip: "One of the params that scripts read.",
            slider: if min < 0.0 { -reach } else { 0.0 }..=reach,
            limits: [f64::MIN, f64::MAX],
            // A param that has only been 0 or 1 may well be a fraction.
            slides_whole: size > 1.0 && [min, max, held].iter().all(|value| value.fract() == 0.0),
            is_whole: false,
        }
    }

    pub fn allowed(&self, wanted: f64) -> f64 {
        if self.is_whole { wanted.round() } else { wanted }.clamp(self.limits[0], self.limits[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_held_to_its_schema_and_a_param_takes_what_is_typed() {
        let budget = crate::scenario::SCENARIO.key("rules").unwrap().shape.key("script_budget").unwrap();
        let (key, param) = (SliderRange::for_key(budget, 500.0, None, 500.0), SliderRange::for_param(0.0, 70.0, 70.0));
        assert_eq!([-5.0, 250.6, 1e9].map(|typed| key.allowed(typed)), [100.0, 251.0, 1e8]);
        assert_eq!([-5.0, 2.5, 1e9].map(|typed| param.allowed(typed)), [-5.0, 2.5, 1e9]);
        assert_eq!((key.slider, param.slider), (100.0..=2000.0, 0.0..=100.0));
        assert_eq!(SliderRange::for_param(-3.0, 0.5, 0.5).slider, -10.0..=10.0);
        assert_eq!([0.0, 0.02].map(|value| SliderRange::for_param(value, value, value).slider), [0.0..=1.0, 0.0..=0.1]);
        assert_eq!([70.0, 2.5, 1.0].map(|it| SliderRange::for_param(it, it, it).slides_whole), [true, false, false]);
    }
}
