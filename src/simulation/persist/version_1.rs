//! A version 1 save, key for key. These types are the format: no name may change, and a new key needs a default.
//!
//! The public types among them, such as `Point` and `Table`, keep their serde forms by the same promise.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::geometry::{Point, Rect};
use crate::ground::StoredGround;
use crate::measure::{MeasureKey, Reading, ValueSource};
use crate::navigation::{self, Compass, StoredJourney};
use crate::organism::{Id, MoveStatus, Outcome, Table};
use crate::scenario::spec::TrailsSpec;
use crate::simulation::observe::{Census, StoredEvolution};

pub(super) const VERSION: u64 = 1;

/// The first line.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub terrarium_save: u64,
}

/// The second line. The lists are generic so that they can be written a row at a time.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct World<Others = Vec<(Body, Life)>, Animals = Vec<(Body, Life, Animal, Mind)>> {
    pub tick: u64,
    pub next_id: Id,
    pub name: String,
    pub scenario: serde_json::Value,
    /// Pictures are in base64.
    pub files: BTreeMap<String, Arc<str>>,
    pub size: [f64; 2],
    pub walls: Vec<Rect>,
    pub trails: Arc<TrailsSpec>,
    pub censuses: Vec<Census>,
    /// Each in order of id.
    pub plants: Others,
    pub carcasses: Others,
    pub animals: Animals,
    /// Each field's cells row by row, in the order of the fields' names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Arc<Vec<f64>>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<Measure>,
    /// That of the world's script.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub memory: Table,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ground: Option<StoredGround>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evolution: Option<StoredEvolution>,
    #[serde(default, skip_serializing_if = "Attachments::is_empty")]
    pub attachments: Attachments,
}

/// The window's own data, which does not affect the simulation.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Attachments {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Start>,
    /// The names of the measures in `samples`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<String>,
    /// The charts' history, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<Sample>,
}

impl Attachments {
    fn is_empty(&self) -> bool {
        self.start.is_none() && self.samples.is_empty()
    }
}

/// What a restart begins from. Its files are the save's.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Start {
    pub scenario: serde_json::Value,
    /// Of each organism that it lists, the id in the saved world.
    pub ids: Vec<Option<Id>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub tick: u64,
    /// Both by species.
    pub censuses: Vec<Census>,
    pub traits: Vec<Option<[f64; 5]>>,
    pub measures: Vec<Option<f64>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Measure {
    pub source: MeasureSource,
    pub name: String,
    pub sum: f64,
    pub count: u64,
    /// What the world's script last recorded, if that was on an earlier tick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<f64>,
}

/// With a species' index.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum MeasureSource {
    Recorded(u16),
    Counted(u16),
    World,
}

impl From<(&MeasureKey, &Reading)> for Measure {
    fn from((MeasureKey { source, name }, &Reading { sum, count, last }): (&MeasureKey, &Reading)) -> Self {
        let source = match *source {
            ValueSource::Recorded(species) => MeasureSource::Recorded(species),
            ValueSource::Counted(species) => MeasureSource::Counted(species),
            ValueSource::World => MeasureSource::World,
        };
        Self { source, name: name.to_string(), sum, count, last: last.filter(|_| count == 0) }
    }
}

impl From<Measure> for (MeasureKey, Reading) {
    fn from(Measure { source, name, sum, count, last }: Measure) -> Self {
        let source = match source {
            MeasureSource::Recorded(species) => ValueSource::Recorded(species),
            MeasureSource::Counted(species) => ValueSource::Counted(species),
            MeasureSource::World => ValueSource::World,
        };
        let last = if source == ValueSource::World && count > 0 { Some(sum) } else { last };
        (MeasureKey { source, name: name.into() }, Reading { sum, count, last })
    }
}

/// The third line.
#[derive(Serialize, Deserialize)]
pub(super) struct Trailer {
    /// The XXH3 hash of the second line.
    pub checksum: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    pub id: Id,
    pub species: u16,
    pub position: Point,
    pub velocity: Point,
    pub radius: f64,
    pub energy: f64,
    pub capacity: f64,
    pub health: f64,
    pub concealment: f32,
    pub signal: u8,
    pub stance: Stance,
    /// Its optional components by key, apart from the two that have places of their own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub optional: BTreeMap<String, Box<RawValue>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Life {
    pub age: u64,
    pub longevity: f32,
    pub parent: Option<Id>,
    pub generation: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mate: Option<Id>,
    /// Absent for one that was placed, and in saves from release 0.1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub founder: Option<Id>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Animal {
    pub traits: Traits,
    pub goal: Option<Box<RawValue>>,
    pub bred_at: Option<u64>,
    pub feedback: Feedback,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lacks: Vec<Ability>,
    /// Its last step that was not zero, unless that is its velocity or it has taken none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_step: Option<Point>,
}

/// The optional components that have fixed fields in a row. An animal has each unless `lacks` lists it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ability {
    Locomotion,
    Metabolism,
    Breeding,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Traits {
    pub radius: f64,
    pub speed: f64,
    pub sight: f64,
    pub strength: f64,
    pub camouflage: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Feedback {
    pub movement: MoveStatus,
    pub target_adjusted: bool,
    pub pursued: Option<Id>,
    pub outcome: Outcome,
    pub attacker: Option<Id>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Mind {
    pub memory: Table,
    pub journey: StoredJourney,
    pub notes: Option<Box<RawValue>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Stance {
    Fixed,
    Idle,
    Moving(Direction),
    Arrived,
    Waiting,
}

/// Clockwise, as [`Compass::ALL`] is.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Direction {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl From<navigation::Stance> for Stance {
    fn from(stance: navigation::Stance) -> Self {
        use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        const CLOCKWISE: [Direction; 8] = [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast];
        match stance {
            navigation::Stance::Fixed => Self::Fixed,
            navigation::Stance::Idle => Self::Idle,
            navigation::Stance::Moving(way) => Self::Moving(CLOCKWISE[way as usize]),
            navigation::Stance::Arrived => Self::Arrived,
            navigation::Stance::Waiting => Self::Waiting,
        }
    }
}

impl From<Stance> for navigation::Stance {
    fn from(stance: Stance) -> Self {
        match stance {
            Stance::Fixed => Self::Fixed,
            Stance::Idle => Self::Idle,
            Stance::Moving(way) => Self::Moving(Compass::ALL[way as usize]),
            Stance::Arrived => Self::Arrived,
            Stance::Waiting => Self::Waiting,
        }
    }
}
