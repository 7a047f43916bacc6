//! A journey as a save holds it, and as the digest takes it. No name here may change.

use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::state::{Journey, Phase, Weighing};
use super::turn::Turn;
use crate::geometry::{Point, Rect};
use crate::hash::{HashState, StateHasher};

/// The first release also wrote `nudge` and `redraws`, a few ticks' worth of making way, which are passed over.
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
    #[serde(default, skip_serializing_if = "is_zero")]
    hindrance: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    turn: Option<Box<Turn>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hedges: Vec<Rect>,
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

fn is_zero(count: &u8) -> bool {
    *count == 0
}

impl Default for StoredJourney {
    fn default() -> Self {
        (&Journey::default()).into()
    }
}

impl From<&Journey> for StoredJourney {
    fn from(journey: &Journey) -> Self {
        let Journey { asked, goal, allowance, rehearsed, search_pause, has_arrived, trail, hindrance, .. } = *journey;
        let phase = match journey.phase {
            Phase::Unset => StoredPhase::Unset,
            Phase::Going => StoredPhase::Going,
            Phase::Waiting => StoredPhase::Waiting,
            Phase::WalledOff => StoredPhase::WalledOff,
            Phase::Overgrown => StoredPhase::Overgrown,
        };
        let Progress { mark, best, anchor, wasted, ticks, stalls, begun } = journey.progress;
        let progress = StoredProgress { mark, best, anchor, wasted, ticks, stalls, begun };
        let bends = journey.bends.to_vec();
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
            turn: journey.turn.clone(),
            hedges: journey.hedges.regions().to_vec(),
            hindrance,
        }
    }
}

impl From<StoredJourney> for Journey {
    fn from(stored: StoredJourney) -> Self {
        let StoredJourney {
            asked, goal, bends, allowance, rehearsed, search_pause, has_arrived, trail, hindrance, ..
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
            bends: bends.into(),
            allowance,
            rehearsed,
            progress,
            search_pause,
            has_arrived,
            trail,
            turn: stored.turn,
            hedges: stored.hedges.into(),
            hindrance,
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
            turn,
            hedges,
            hindrance,
            weighing,
        } = self.into();
        weighing.into_iter().for_each(|weighing| hasher.add(("weighing", weighing as u8)));
        let StoredProgress { mark, best, anchor, wasted, ticks, stalls, begun } = progress;
        hasher.add((phase as u8, asked, goal, &bends[..]));
        hasher.add((allowance, rehearsed, search_pause, has_arrived, hindrance));
        hasher.add(((mark, best, anchor, wasted), ticks, stalls, begun));
        hasher.add(trail.map(<(u32, u32)>::from));
        hasher.add((turn.as_deref(), &hedges[..]));
    }
}
