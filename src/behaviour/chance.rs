//! Normal draws, shuffles and weighted choices from an animal's or the world's random stream, for Rust and Luau.

use super::{Senses, WorldAccess};
use crate::Error;
use crate::random::{shuffling_swaps, standard_normal};

pub(crate) fn normal(mean: f64, sd: f64, fraction: impl FnMut() -> f64) -> Result<f64, String> {
    if !(mean.is_finite() && sd.is_finite() && sd >= 0.0) {
        return Err(format!("random.normal needs a finite mean and a deviation from 0 up, not {mean} and {sd}"));
    }
    Ok(mean + sd * standard_normal(fraction))
}

/// The index that `fraction` picks in a list of this `length`.
pub(crate) fn choice(length: usize, weights: Option<&[f64]>, fraction: f64) -> Result<usize, String> {
    let refuse = |wanted: String| Err(format!("random.choice needs {wanted}"));
    if length == 0 {
        return refuse("a list with something in it".to_owned());
    }
    let Some(weights) = weights else { return Ok((fraction * length as f64) as usize) };
    let total: f64 = weights.iter().sum();
    if weights.len() != length {
        return refuse(format!("as many weights as entries, not {} for {length}", weights.len()));
    } else if let Some(weight) = weights.iter().find(|weight| !(0.0..=f64::MAX).contains(*weight)) {
        return refuse(format!("finite weights from 0 up, not {weight}"));
    } else if total == 0.0 || !total.is_finite() {
        return refuse(format!("weights with a finite sum above 0, not {total}"));
    }
    // The last share is exactly 1, so an index is always found.
    let mut sum = 0.0;
    let is_passed = |weight: &&f64| {
        sum += *weight;
        sum / total <= fraction
    };
    Ok(weights.iter().take_while(is_passed).count())
}

impl Senses<'_> {
    /// A normal draw from the stream of [`Self::random`]. A negative deviation `sd` is a fault.
    pub fn random_normal(&self, mean: f64, sd: f64) -> f64 {
        self.or_fault(normal(mean, sd, || self.random())).unwrap_or(mean)
    }

    /// Puts `list` in a random order, from the same stream.
    pub fn random_shuffle<Entry>(&self, list: &mut [Entry]) {
        shuffling_swaps(list.len(), || self.random()).for_each(|(one, other)| list.swap(one, other));
    }

    /// One of `list`, in proportion to the `weights` if there are any. An empty list is a fault, and so are weights that
    /// are negative, all 0, or not one for each entry.
    pub fn random_choice<'l, Entry>(&self, list: &'l [Entry], weights: Option<&[f64]>) -> Option<&'l Entry> {
        self.or_fault(choice(list.len(), weights, self.random())).map(|at| &list[at])
    }
}

impl WorldAccess<'_> {
    /// A normal draw from the stream of [`Self::random`]. A negative deviation `sd` is an error.
    pub fn random_normal(&mut self, mean: f64, sd: f64) -> Result<f64, Error> {
        normal(mean, sd, || self.random()).map_err(Error::refused)
    }

    /// Puts `list` in a random order, from the same stream.
    pub fn random_shuffle<Entry>(&mut self, list: &mut [Entry]) {
        shuffling_swaps(list.len(), || self.random()).for_each(|(one, other)| list.swap(one, other));
    }

    /// As [`Senses::random_choice`], with an error in place of a fault.
    pub fn random_choice<'l, Entry>(&mut self, list: &'l [Entry], weights: Option<&[f64]>) -> Result<&'l Entry, Error> {
        choice(list.len(), weights, self.random()).map(|at| &list[at]).map_err(Error::refused)
    }
}
