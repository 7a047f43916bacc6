//! Samples populations and measures over time, for `--csv`, plots, sweeps and the window.

use std::sync::Arc;

use crate::Simulation;
use crate::tooling::Sample;

#[derive(Clone, Copy)]
pub(crate) enum Retention {
    All,
    /// Keeps the newest n, for streaming output.
    Latest(usize),
    /// Above n samples, drops every other one and doubles the stride.
    Thinned(usize),
}

/// One species' population over every tick that was recorded, sampled or not.
#[derive(Clone, Copy, Default)]
pub(crate) struct PopulationTotal {
    pub sum: u64,
    pub last_tick_alive: Option<u64>,
}

/// Clones share their samples.
#[derive(Clone)]
pub(crate) struct Recorder {
    retention: Retention,
    /// Ticks between samples: as requested, and after thinning.
    min_stride: u64,
    stride: u64,
    first_tick: u64,
    last_tick: u64,
    samples: Vec<Arc<Sample>>,
    totals: Vec<PopulationTotal>,
    takes_measures: bool,
}

impl Recorder {
    /// Samples `start`, and from then on every `stride` ticks.
    pub fn new(start: &Simulation, stride: u64, retention: Retention) -> Self {
        Self::begin(start, stride, retention, true)
    }

    pub fn without_measures(start: &Simulation, stride: u64, retention: Retention) -> Self {
        Self::begin(start, stride, retention, false)
    }

    fn begin(start: &Simulation, stride: u64, retention: Retention, takes_measures: bool) -> Self {
        let (samples, totals) = (Vec::new(), vec![PopulationTotal::default(); start.censuses().count()]);
        let mut recorder = Self {
            retention,
            min_stride: stride,
            stride,
            first_tick: start.tick(),
            last_tick: start.tick(),
            samples,
            totals,
            takes_measures,
        };
        recorder.take(start);
        recorder
    }

    /// Call after every tick. Replayed ticks are ignored.
    pub fn record(&mut self, now: &Simulation) {
        if now.tick() > self.last_tick {
            self.take(now);
        }
    }

    fn take(&mut self, now: &Simulation) {
        self.last_tick = now.tick();
        for (total, (_, census)) in self.totals.iter_mut().zip(now.censuses()).filter(|(_, it)| it.1.population() > 0) {
            *total = PopulationTotal { sum: total.sum + census.population(), last_tick_alive: Some(now.tick()) };
        }
        if (now.tick() - self.first_tick).is_multiple_of(self.stride) {
            self.samples.push(Arc::new(self.sample(now)));
        }
        match self.retention {
            Retention::Latest(max) if self.samples.len() > max => drop(self.samples.remove(0)),
            Retention::Thinned(max) if self.samples.len() > max => {
                self.stride *= 2;
                self.samples.retain(|sample| (sample.tick - self.first_tick).is_multiple_of(self.stride));
            }
            _ => {}
        }
    }

    /// `now` may be in the past.
    pub fn sample(&self, now: &Simulation) -> Sample {
        now.sample(self.takes_measures, self.sample_by(now.tick()))
    }

    fn sample_by(&self, tick: u64) -> Option<&Sample> {
        self.samples[..self.samples.partition_point(|sample| sample.tick <= tick)].last().map(|sample| &**sample)
    }

    /// Makes sure that the samples reach the run's last tick.
    pub fn finish(&mut self, end: &Simulation) {
        if self.samples.last().is_none_or(|last| last.tick < end.tick()) {
            self.samples.push(Arc::new(self.sample(end)));
        }
    }

    /// For branching history. The [totals](Self::totals) are not rolled back.
    pub fn forget_after(&mut self, tick: u64) {
        self.samples.retain(|sample| sample.tick <= tick);
        self.last_tick = self.last_tick.min(tick);
        let Retention::Thinned(max) = self.retention else { return };
        while self.stride > self.min_stride && (tick - self.first_tick) / self.stride < max as u64 / 4 {
            self.stride /= 2;
        }
    }

    /// Oldest first, and never empty.
    pub fn samples(&self) -> &[Arc<Sample>] {
        &self.samples
    }

    /// By species.
    pub fn totals(&self) -> &[PopulationTotal] {
        &self.totals
    }

    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_kept(
        retention: Retention,
        stride: u64,
        steps: impl FnOnce(&mut Recorder, &dyn Fn(&mut Recorder, u64)),
    ) -> Vec<u64> {
        let empty = crate::Scenario::from_json(r#"{ "world": { "width": 9, "height": 9 } }"#).unwrap();
        let at = |tick| {
            let mut world = Simulation::new(&empty, &Default::default()).unwrap();
            (0..tick).for_each(|_| world.step());
            world
        };
        let mut recorder = Recorder::new(&at(5), stride, retention);
        steps(&mut recorder, &|recorder, end| (6..=end).for_each(|tick| recorder.record(&at(tick))));
        recorder.finish(&at(recorder.last_tick()));
        recorder.samples().iter().map(|sample| sample.tick).collect()
    }

    #[test]
    fn samples_count_from_the_first_tick_and_reach_the_last() {
        assert_eq!(ticks_kept(Retention::All, 10, |recorder, run_to| run_to(recorder, 31)), [5, 15, 25, 31]);
        assert_eq!(ticks_kept(Retention::Latest(2), 1, |recorder, run_to| run_to(recorder, 31)), [30, 31]);
        assert_eq!(ticks_kept(Retention::Thinned(4), 1, |recorder, run_to| run_to(recorder, 31)), [5, 13, 21, 29, 31]);
    }

    #[test]
    fn a_rewound_run_is_sampled_closely_again() {
        let kept = ticks_kept(Retention::Thinned(8), 1, |recorder, run_to| {
            run_to(recorder, 100);
            recorder.forget_after(6);
            run_to(recorder, 9);
        });
        assert_eq!(kept, [5, 7, 8, 9]);
    }
}
