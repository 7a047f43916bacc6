//! A journey's saved form, which the digest also uses. No field or variant may be renamed.

use serde::{Deserialize, Serialize};

use super::passage::Passage;
use super::progress::Progress;
use super::state::{Journey, JourneyPhase, PlanState};
use crate::geometry::{Point, Rect};
use crate::hash::{HashState, StateHasher};

/// The first release also wrote `nudge` and `redraws`, which are ignored.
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
    turn: Option<Box<Passage>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hedges: Vec<Rect>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weighing: Option<StoredPlanState>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum StoredPlanState {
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
    Gathering = 5,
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
            JourneyPhase::Unset => StoredPhase::Unset,
            JourneyPhase::Moving => StoredPhase::Going,
            JourneyPhase::Gathering => StoredPhase::Gathering,
            JourneyPhase::Waiting => StoredPhase::Waiting,
            JourneyPhase::WalledOff => StoredPhase::WalledOff,
            JourneyPhase::Overgrown => StoredPhase::Overgrown,
        };
        let Progress { mark, best, anchor, wasted, ticks, stalls, begun } = journey.progress;
        let progress = StoredProgress { mark, best, anchor, wasted, ticks, stalls, begun };
        let bends = journey.bends.to_vec();
        let weighing = match journey.plan {
            PlanState::Due => None,
            PlanState::Done => Some(StoredPlanState::Done),
            PlanState::Drifted => Some(StoredPlanState::Drifted),
            PlanState::AmongPlants => Some(StoredPlanState::AmongPlants),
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
            hedges: journey.known_plants.regions().to_vec(),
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
            StoredPhase::Unset => JourneyPhase::Unset,
            StoredPhase::Going => JourneyPhase::Moving,
            StoredPhase::Gathering => JourneyPhase::Gathering,
            StoredPhase::Waiting => JourneyPhase::Waiting,
            StoredPhase::WalledOff => JourneyPhase::WalledOff,
            StoredPhase::Overgrown => JourneyPhase::Overgrown,
        };
        let StoredProgress { mark, best, anchor, wasted, ticks, stalls, begun } = stored.progress;
        let progress = Progress { mark, best, anchor, wasted, ticks, stalls, begun };
        let plan = match stored.weighing {
            None => PlanState::Due,
            Some(StoredPlanState::Done) => PlanState::Done,
            Some(StoredPlanState::Drifted) => PlanState::Drifted,
            Some(StoredPlanState::AmongPlants) => PlanState::AmongPlants,
        };
        Self {
            plan,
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
            known_plants: stored.hedges.into(),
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
