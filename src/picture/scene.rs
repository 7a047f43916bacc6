//! One tick as plain data.

use std::sync::Arc;

use super::draw_list::Rgb;
use super::drawings::{Stroke, Tag};
use super::field_map::FieldMap;
use super::goals::Flag;
use super::ground::{GroundMap, Stills};
use super::image::Image;
use super::legend::Entry;
use super::lens::Attribute;
use super::tracks::Print;
use super::{atlas, sprites};
use crate::tooling::{Art, Species, Sprite};
use crate::{Id, Kind, Point, Rect, Terrain};

/// How long the mark of a birth or death lasts.
pub(super) const FLOURISH_TICKS: u64 = 24;

#[derive(Clone)]
pub(crate) struct Scene {
    pub tick: u64,
    pub terrain: Arc<Terrain>,
    /// With none, all is lawn.
    pub ground: Option<GroundMap>,
    /// A usual body's radius, which sets the grain of the ground and walls.
    pub body_size: f64,
    /// Both in order of id.
    pub plants: Vec<Figure>,
    pub animals: Vec<Figure>,
    /// From the lowest layer up.
    pub fields: Vec<FieldMap>,
    pub tags: Vec<Tag>,
    /// What the animals could be coloured by.
    pub attributes: Vec<Attribute>,
    /// What the animals' colours mean, if they are coloured by a value.
    pub colouring: Vec<Entry>,
    pub(super) strokes: Vec<(Stroke, Rgb)>,
    pub(super) has_map: bool,
    /// Those that the ground's marks or colours call for, in order.
    pub(super) drawn_walls: Arc<[Rect]>,
    pub(super) stills: Arc<Stills>,
    /// The one texture, with any pictures of the author's own.
    pub(super) atlas: Arc<Image>,
    pub(super) flags: Vec<Flag>,
    pub(super) prints: Vec<Print>,
    /// From 0 to 1: how short of their full growth the weather keeps plants.
    pub(super) dryness: f64,
    pub(super) trails: Vec<Trail>,
    /// By species.
    pub(super) looks: Vec<Look>,
    pub(super) remains: Vec<Remains>,
    pub(super) flourishes: Vec<Flourish>,
}

/// How a species is drawn.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub(super) sprite: Sprite,
    pub(super) art: Option<Arc<Art>>,
    /// The species' own colour, in which its art is shown untinted.
    pub(super) natural: Rgb,
    pub(super) colour: Rgb,
    pub(super) hunts: bool,
}

/// A living organism.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub id: Id,
    pub position: Point,
    pub radius: f64,
    pub waypoint: Option<Point>,
    pub species: usize,
    pub colour: Rgb,
    pub(super) step: Point,
    /// The radius as drawn, which catches up with the real one.
    pub(super) size: f64,
    /// Unit vectors, now and in the scene before.
    pub(super) facing: Point,
    pub(super) faced: Point,
    /// Frames of its walk so far.
    pub(super) paces: f64,
    /// From 0 to 1: an animal's health, or how much of a plant has not been eaten.
    pub(super) wholeness: f64,
    pub(super) act: Act,
    pub(super) hurt: bool,
    /// From 0 to 1: how far its camouflage hides it.
    pub(super) hidden: f32,
    pub(super) signal: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Act {
    Eating,
    Attacking,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Remains {
    pub id: Id,
    pub species: usize,
    pub position: Point,
    pub radius: f64,
    /// The share that is neither eaten nor rotten.
    pub left: f64,
}

/// The mark of a birth or a death.
#[derive(Clone, Copy)]
pub(super) struct Flourish {
    pub kind: FlourishKind,
    pub tick: u64,
    pub species: usize,
    pub position: Point,
    pub radius: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FlourishKind {
    Birth,
    Kill,
    Death,
}

#[derive(Clone, Copy)]
pub(super) struct Trail {
    pub from: Point,
    pub to: Point,
    pub one_way: bool,
}

impl Figure {
    /// Where it is when `progress` of the last tick, from 0 to 1, has been shown.
    pub fn shown_at(&self, progress: f64) -> Point {
        self.position - self.step * (1.0 - progress)
    }

    pub(super) fn is_walking(&self) -> bool {
        self.step.length() > self.radius / 100.0
    }
}

impl Scene {
    pub(super) fn shown_fields(&self) -> impl Iterator<Item = &FieldMap> {
        self.fields.iter().filter(|field| field.is_shown())
    }

    /// Where a field covers a lawn, its gaps would not show against the grass.
    pub(super) fn is_bare_earth(&self) -> bool {
        self.ground.is_none() && self.shown_fields().any(|field| field.is_cover)
    }

    /// The land alone.
    pub fn bare(&self) -> Self {
        Self {
            plants: Vec::new(),
            animals: Vec::new(),
            remains: Vec::new(),
            flourishes: Vec::new(),
            fields: Vec::new(),
            tags: Vec::new(),
            attributes: Vec::new(),
            colouring: Vec::new(),
            strokes: Vec::new(),
            dryness: 0.0,
            terrain: Arc::clone(&self.terrain),
            trails: self.trails.clone(),
            looks: Vec::new(),
            ground: self.ground.clone(),
            drawn_walls: Arc::clone(&self.drawn_walls),
            stills: Arc::default(),
            atlas: Arc::clone(&self.atlas),
            flags: Vec::new(),
            prints: Vec::new(),
            ..*self
        }
    }
}

impl Look {
    /// For the window's icon.
    #[cfg(not(target_family = "wasm"))]
    pub const EMBLEM: Self =
        Self { sprite: Sprite::Fox, art: None, natural: [232, 111, 40], colour: [232, 111, 40], hunts: true };

    pub fn in_colour(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    /// With a built-in sprite in place of its own.
    pub fn wearing(self, sprite: Sprite) -> Self {
        Self { sprite, art: None, ..self }
    }

    pub fn of(species: &Species) -> Self {
        let (art, hunts) = (species.art.clone(), species.kind == Kind::Carnivore);
        Self { sprite: species.sprite, art, natural: species.colour, colour: species.colour, hunts }
    }

    /// The drawing that takes a colour, and what to tint it with so that it looks `colour`.
    pub(super) fn coat(&self, pose: usize, colour: Rgb) -> (Rect, Rgb) {
        match &self.art {
            None => (sprites::coat(self.sprite, pose), colour),
            Some(art) => {
                let ratio = |at: usize| (f64::from(colour[at]) + 40.0) / (f64::from(self.natural[at]) + 40.0);
                let max = (0..3).map(ratio).fold(1.0, f64::max);
                (atlas::place_of(art), [0, 1, 2].map(|at| (255.0 * ratio(at) / max) as u8))
            }
        }
    }

    /// The drawing that keeps its own colours.
    pub(super) fn details(&self) -> Option<Rect> {
        self.art.is_none().then(|| sprites::details(self.sprite))
    }
}
