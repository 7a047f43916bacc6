use crate::geometry::Point;

/// What an animal was seen to do on the last tick, for pictures and the inspector. No save holds it.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(1))]
pub(crate) struct Activity {
    /// Where it was walking straight to; its own position if nowhere.
    pub waypoint: Point,
    pub gait: Gait,
}

impl Activity {
    pub fn standing_at(position: Point) -> Self {
        Self { waypoint: position, gait: Gait::Standing }
    }
}

/// The kind of move that it asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Gait {
    #[default]
    Standing,
    Walking,
    Pursuing,
    Steering,
    Fleeing,
    OnTrails,
}

impl Gait {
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
