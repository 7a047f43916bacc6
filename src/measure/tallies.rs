use rustc_hash::FxHashMap;

use super::{MeasureKey, Total};
use crate::organism::Identity;

/// What animals have recorded and counted so far in this tick, each with the lowest id that did so.
#[derive(Default)]
pub(crate) struct Tallies(FxHashMap<MeasureKey, (Total, Identity)>);

impl Tallies {
    #[inline]
    pub fn add(&mut self, key: MeasureKey, value: f64, by: Identity) {
        self.total(key, by).add(value);
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, (total, first))| self.total(key, first).merge(total));
    }

    #[inline]
    fn total(&mut self, key: MeasureKey, by: Identity) -> &mut Total {
        let (total, first) = self.0.entry(key).or_insert((Total::default(), by));
        if by.id < first.id {
            *first = by;
        }
        total
    }

    /// Sorted by the lowest id that used each measure, and then by key.
    pub fn in_order(self) -> impl Iterator<Item = (MeasureKey, Total, Identity)> {
        let mut all: Vec<_> = self.0.into_iter().map(|(key, (total, first))| (key, total, first)).collect();
        all.sort_unstable_by(|a, b| (a.2.id, &a.0).cmp(&(b.2.id, &b.0)));
        all.into_iter()
    }
}
