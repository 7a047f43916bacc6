//! The parts of an animal that no behaviour sees.

use std::collections::VecDeque;

use crate::behaviour::Movement;
use crate::geometry::Point;
use crate::navigation::{Journey, Stance};
use crate::organism::Table;

/// What only the animal itself uses.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Mind {
    pub memory: Table,
    pub journey: Journey,
    pub notes: Option<Box<Notes>>,
}

/// Words for the inspector. They change no history.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Notes {
    pub remark: Option<Box<str>>,
    /// The latest lines, each with its tick.
    pub printed: VecDeque<(u64, String)>,
}

/// What an animal decided this tick. It is rewritten before it is read, so it is not saved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Decision {
    pub to: Point,
    /// Where it was walking straight to; its own position if nowhere.
    pub waypoint: Point,
    pub stance: Stance,
    pub signal: u8,
    /// A word for its movement, for the inspector.
    pub doing: Doing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Doing {
    #[default]
    Standing,
    Walking,
    Pursuing,
    Steering,
    Fleeing,
    OnTrails,
}

impl Doing {
    pub fn of(movement: &Movement) -> Self {
        match movement {
            Movement::Stand => Self::Standing,
            Movement::To(_) => Self::Walking,
            Movement::After(_) => Self::Pursuing,
            Movement::Steer(_) => Self::Steering,
            Movement::Flee(_) => Self::Fleeing,
            Movement::Trails(_) => Self::OnTrails,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Standing => "standing",
            Self::Walking => "walking to a point",
            Self::Pursuing => "going after",
            Self::Steering => "steering",
            Self::Fleeing => "fleeing",
            Self::OnTrails => "following trails",
        }
    }
}
