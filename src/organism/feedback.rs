//! What came of the last tick. An ordinary refusal is a value here, never an error.

use serde::{Deserialize, Serialize};

use super::Id;
use crate::hash::{HashState, StateHasher};

/// The status of the last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MoveStatus {
    /// No move was asked for.
    #[default]
    Idle,
    /// It is on its way.
    UnderWay,
    /// It stands on its target, or within reach of the organism that it went after.
    Arrived,
    /// Something took more than half of its step. It goes on trying while the move is asked for.
    Blocked(Blocker),
    /// It has got no nearer for some 30 ticks, or in `corners` mode the rule has no answer.
    Stuck,
    /// The terrain, or the plants in sight, leave no way for a body of its size.
    Unreachable,
}

impl MoveStatus {
    /// The word for it in scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::UnderWay => "under_way",
            Self::Arrived => "arrived",
            Self::Blocked(_) => "blocked",
            Self::Stuck => "stuck",
            Self::Unreachable => "unreachable",
        }
    }
}

/// What blocked the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blocker {
    /// A wall, a rock or the world's edge.
    Terrain,
    /// A plant or an animal.
    Organism(Id),
}

/// What came of the last action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// No action was asked for.
    #[default]
    None,
    /// It took a bite, or grazed.
    Ate,
    /// Its attack hit.
    Attacked,
    /// It defended itself.
    Defended,
    /// Its child was born.
    Bred,
    /// The action was not carried out.
    Refused(Refusal),
    /// Its behaviour failed, and it lost its turn.
    Faulted,
    /// It offered energy to another, who got as much of it as there was room for.
    Gave,
    /// It took from a field.
    Took,
}

impl Outcome {
    /// The word for it in scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Ate => "ate",
            Self::Attacked => "attacked",
            Self::Defended => "defended",
            Self::Bred => "bred",
            Self::Refused(_) => "refused",
            Self::Faulted => "faulted",
            Self::Gave => "gave",
            Self::Took => "took",
        }
    }
}

/// Why an action was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// The gap to the target is wider than the species' `reach`.
    OutOfReach,
    /// The species does not eat that.
    NotFood,
    /// An animal must be killed before it is eaten.
    StillAlive,
    /// The food is down to its roots or bones, or the field's cell is empty.
    NothingLeft,
    /// The eater has no room for more.
    Full,
    /// Only a living animal can be attacked or given to. An agent cannot.
    NotAnAnimal,
    /// It has not reached the species' `maturity`.
    TooYoung,
    /// It bred less than the species' `breed_interval` ago.
    TooSoon,
    /// It has less than the species' `breed_energy`.
    TooHungry,
    /// There is no free ground beside it for a child.
    NoRoom,
    /// The scenario has turned the life cycle off, or it is an agent.
    NoLifeCycle,
    /// A mate must be a living adult of its own species.
    NotAMate,
}

impl Refusal {
    /// The word for it in scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::OutOfReach => "out_of_reach",
            Self::NotFood => "not_food",
            Self::StillAlive => "still_alive",
            Self::NothingLeft => "nothing_left",
            Self::Full => "full",
            Self::NotAnAnimal => "not_an_animal",
            Self::TooYoung => "too_young",
            Self::TooSoon => "too_soon",
            Self::TooHungry => "too_hungry",
            Self::NoRoom => "no_room",
            Self::NoLifeCycle => "no_life_cycle",
            Self::NotAMate => "not_a_mate",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Feedback {
    pub movement: MoveStatus,
    pub target_adjusted: bool,
    /// The organism that the last move went after.
    pub pursued: Option<Id>,
    pub outcome: Outcome,
    pub attacker: Option<Id>,
}

impl HashState for Feedback {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { movement, target_adjusted, pursued, outcome, attacker } = *self;
        let blocker = if let MoveStatus::Blocked(Blocker::Organism(id)) = movement { Some(id) } else { None };
        let refusal = if let Outcome::Refused(refusal) = outcome { Some(refusal.name()) } else { None };
        hasher.add((movement.name(), blocker, target_adjusted, pursued));
        hasher.add((outcome.name(), refusal, attacker));
    }
}
