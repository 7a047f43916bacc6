//! A journey as a save holds it, and as the digest takes it. No name here may change.

use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::state::{Journey, Phase, Weighing};
use crate::geometry::Point;
use crate::hash::{HashState, StateHasher};
use crate::navigation::Nudge;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredJourney {
    phase: StoredPhase,
    asked: Point,
    goal: Point,
    bends: Vec<Point>,
    allowance: f64,
    rehearsed: Point,
    progress: StoredProgress,
    search_pause: u8,
    has_arrived: bool,
    trail: Option<[u32; 2]>,
    nudge: Option<StoredNudge>,
    redraws: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weighing: Option<StoredWeighing>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum StoredWeighing {
    Done = 0,
    Drifted = 1,
    AmongPlants = 2,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum StoredPhase {
    Unset = 0,
    Going = 1,
    Waiting = 2,
    WalledOff = 3,
    Overgrown = 4,
}

#[derive(Serialize, Deserialize)]
struct StoredProgress {
    mark: Point,
    best: f64,
    anchor: Point,
    wasted: f64,
    ticks: u8,
    stalls: u8,
    begun: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredNudge {
    heading: Point,
    rank: u64,
    goal: Option<Point>,
    step_right: bool,
    ticks_left: u8,
}

impl Default for StoredJourney {
    fn default() -> Self {
        (&Journey::default()).into()
    }
}

impl From<&Journey> for StoredJourney {
    fn from(journey: &Journey) -> Self {
        let Journey { asked, goal, allowance, rehearsed, search_pause, has_arrived, trail, redraws, .. } = *journey;
        let phase = match journey.phase {
            Phase::Unset => StoredPhase::Unset,
            Phase::Going => StoredPhase::Going,
            Phase::Waiting => StoredPhase::Waiting,
            Phase::WalledOff => StoredPhase::WalledOff,
            Phase::Overgrown => StoredPhase::Overgrown,
        };
        let Progress { mark, best, anchor, wasted, ticks, stalls, begun } = journey.progress;
        let progress = StoredProgress { mark, best, anchor, wasted, ticks, stalls, begun };
        let nudge = journey.nudge.as_deref().map(|&Nudge { heading, rank, goal, step_right, ticks_left }| {
            StoredNudge { heading, rank, goal, step_right, ticks_left }
        });
        let bends = journey.bends.clone();
        let weighing = match journey.weighing {
            Weighing::Due => None,
            Weighing::Done => Some(StoredWeighing::Done),
            Weighing::Drifted => Some(StoredWeighing::Drifted),
            Weighing::AmongPlants => Some(StoredWeighing::AmongPlants),
        };
        Self {
            weighing,
            phase,
            asked,
            goal,
            bends,
            allowance,
            rehearsed,
            progress,
            search_pause,
            has_arrived,
            trail,
            nudge,
            redraws,
        }
    }
}

impl From<StoredJourney> for Journey {
    fn from(stored: StoredJourney) -> Self {
        let StoredJourney {
            asked, goal, bends, allowance, rehearsed, search_pause, has_arrived, trail, redraws, ..
        } = stored;
        let phase = match stored.phase {
            StoredPhase::Unset => Phase::Unset,
            StoredPhase::Going => Phase::Going,
            StoredPhase::Waiting => Phase::Waiting,
            StoredPhase::WalledOff => Phase::WalledOff,
            StoredPhase::Overgrown => Phase::Overgrown,
        };
        let StoredProgress { mark, best, anchor, wasted, ticks, stalls, begun } = stored.progress;
        let progress = Progress { mark, best, anchor, wasted, ticks, stalls, begun };
        let nudge = stored.nudge.map(|StoredNudge { heading, rank, goal, step_right, ticks_left }| {
            Box::new(Nudge { heading, rank, goal, step_right, ticks_left })
        });
        let weighing = match stored.weighing {
            None => Weighing::Due,
            Some(StoredWeighing::Done) => Weighing::Done,
            Some(StoredWeighing::Drifted) => Weighing::Drifted,
            Some(StoredWeighing::AmongPlants) => Weighing::AmongPlants,
        };
        Self {
            weighing,
            phase,
            asked,
            goal,
            bends,
            allowance,
            rehearsed,
            progress,
            search_pause,
            has_arrived,
            trail,
            nudge,
            redraws,
        }
    }
}

impl HashState for Journey {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let StoredJourney {
            phase,
            asked,
            goal,
            bends,
            allowance,
            rehearsed,
            progress,
            search_pause,
            has_arrived,
            trail,
            nudge,
            redraws,
            weighing,
        } = self.into();
        weighing.into_iter().for_each(|weighing| hasher.add(("weighing", weighing as u8)));
        let StoredProgress { mark, best, anchor, wasted, ticks, stalls, begun } = progress;
        hasher.add((phase as u8, asked, goal, &bends[..]));
        hasher.add((allowance, rehearsed, search_pause, has_arrived, redraws));
        hasher.add(((mark, best, anchor, wasted), ticks, stalls, begun));
        hasher.add(trail.map(<(u32, u32)>::from));
        hasher.add(nudge.map(|StoredNudge { heading, rank, goal, step_right, ticks_left }| {
            (heading, rank, goal, step_right, ticks_left)
        }));
    }
}
