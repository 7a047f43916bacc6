//! The current values of scripts' measures.

use std::collections::BTreeMap;

use super::{MeasureKey, ValueSource};
use crate::hash::{HashState, StateHasher};
use crate::organism::Species;
use crate::sort::CollectTree;
use crate::words::quoted;

const MAX_MEASURES: usize = 1000;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub sum: f64,
    /// How many values were added in this tick.
    pub count: u64,
    /// What the world's script last recorded. No script can read it, so it is not in the digest.
    pub last: Option<f64>,
}

impl Reading {
    pub fn new(sum: f64, count: u64) -> Self {
        Self { sum, count, last: None }
    }
}

/// A name is kept once it has been used, so that a run's measures are bounded.
#[derive(Clone, Default)]
pub(crate) struct Measures(pub BTreeMap<MeasureKey, Reading>);

impl Measures {
    /// Resets every reading, except for the sums of counts, which are running totals.
    pub fn begin_tick(&mut self) {
        for (key, reading) in &mut self.0 {
            (reading.sum, reading.count) =
                (if let ValueSource::Counted(_) = key.source { reading.sum } else { 0.0 }, 0);
        }
    }

    #[inline]
    pub fn check_has_room_for(&self, key: &MeasureKey) -> Result<(), String> {
        if self.0.len() < MAX_MEASURES || self.0.contains_key(key) {
            return Ok(());
        }
        Err(format!("the measure {} is past the limit of {MAX_MEASURES} names", quoted(&key.name)))
    }

    /// Adds the reading to a count, or replaces the value of any other measure.
    pub fn enter(&mut self, key: MeasureKey, reading: Reading) -> Result<(), String> {
        self.check_has_room_for(&key)?;
        let is_count = matches!(key.source, ValueSource::Counted(_));
        let last = (key.source == ValueSource::World).then_some(reading.sum);
        let held = self.0.entry(key).or_default();
        *held = Reading { sum: if is_count { held.sum + reading.sum } else { reading.sum }, last, ..reading };
        Ok(())
    }

    /// Gives each species a new index.
    pub fn renumber(&mut self, new: impl Fn(u16) -> u16) {
        let source = |source| match source {
            ValueSource::Recorded(species) => ValueSource::Recorded(new(species)),
            ValueSource::Counted(species) => ValueSource::Counted(new(species)),
            ValueSource::World => ValueSource::World,
        };
        let all = std::mem::take(&mut self.0).into_iter();
        self.0 = all.map(|(key, reading)| (MeasureKey { source: source(key.source), ..key }, reading)).collect_tree();
    }

    /// The last value of each measure that the world's script has recorded.
    pub fn last_of_world(&self) -> impl Iterator<Item = (&smol_str::SmolStr, f64)> {
        let own = self.0.range(MeasureKey { source: ValueSource::World, name: Default::default() }..);
        own.filter_map(|(key, reading)| Some((&key.name, reading.last?)))
    }

    /// Adds each to `values`, under the name that users know it by.
    pub fn list(&self, all: &[Species], values: &mut BTreeMap<String, f64>) {
        for (MeasureKey { source, name }, &Reading { sum, count, .. }) in &self.0 {
            let of = |species: u16, ending: &str| format!("{}.{name}{ending}", all[usize::from(species)].name);
            match *source {
                ValueSource::Recorded(species) => {
                    values.insert(of(species, ".sum"), sum);
                    values.extend((count > 0).then(|| (of(species, ".mean"), sum / count as f64)));
                }
                ValueSource::Counted(species) => _ = values.insert(of(species, ""), sum),
                ValueSource::World => values.extend((count > 0).then(|| (name.to_string(), sum))),
            }
        }
    }
}

/// The length is left out, so that a world with no measures adds nothing to the digest.
impl HashState for Measures {
    fn hash_state(&self, hasher: &mut StateHasher) {
        for (MeasureKey { source, name }, Reading { sum, count, .. }) in &self.0 {
            let (kind, species) = match *source {
                ValueSource::Recorded(species) => ("recorded", species),
                ValueSource::Counted(species) => ("counted", species),
                ValueSource::World => ("world", 0),
            };
            hasher.add((kind, species, name.as_str(), sum, count));
        }
    }
}
