//! One tick as plain data.

use std::sync::Arc;

use super::cell_values::CellValue;
use super::draw_list::Rgb;
use super::drawings::TextLabel;
use super::field_map::FieldMap;
use super::goals::Flag;
use super::ground::{GroundCache, GroundMap};
use super::image::Image;
use super::legend::LegendEntry;

use super::relief::Relief;
use super::sky::SkyLook;
use super::tracks::Footprint;
use super::view_options::Attribute;
use super::{atlas, sprites};
use crate::tooling::{Art, Drawing, Species, Sprite};
use crate::{Id, Kind, Outcome, Point, Rect, Terrain};

pub(super) const PARTICLE_TICKS: u64 = 24;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub ends: [Id; 2],
    pub colour: Rgb,
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub tick: u64,
    pub terrain: Arc<Terrain>,
    /// `None` is all grass.
    pub ground: Option<GroundMap>,
    /// The median body radius, which scales the detail.
    pub body_size: f64,
    /// Both in order of id.
    pub plants: Vec<Actor>,
    pub animals: Vec<Actor>,
    /// From the lowest layer up.
    pub fields: Vec<FieldMap>,
    /// If there is one, it is drawn in place of the grass.
    pub relief: Option<Relief>,
    pub labels: Vec<TextLabel>,
    pub attributes: Vec<Attribute>,
    /// What the animals' colours mean, if they are coloured by a value.
    pub colour_legend: Vec<LegendEntry>,
    /// The cells at the place that is being inspected.
    pub cells: Vec<CellValue>,
    pub has_links: bool,
    pub has_drawings: bool,
    /// Empty while they are hidden.
    pub(super) links: Vec<Link>,
    pub(super) strokes: Vec<Drawing>,
    pub(super) has_map: bool,
    /// Walls from the ground's map or image, sorted.
    pub(super) drawn_walls: Arc<[Rect]>,
    pub(super) ground_cache: Arc<GroundCache>,
    pub(super) atlas: Arc<Image>,
    pub(super) flags: Vec<Flag>,
    pub(super) prints: Vec<Footprint>,
    pub sky: SkyLook,
    /// From 0 to 1: how far the weather limits plants' growth.
    pub(super) dryness: f64,
    pub(super) trails: Vec<Trail>,
    /// By species.
    pub(super) skins: Vec<Skin>,
    pub(super) remains: Vec<Remains>,
    pub(super) particles: Vec<Particle>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Skin {
    pub(super) sprite: Sprite,
    pub(super) art: Option<Arc<Art>>,
    /// The species' own colour, in which its art is shown untinted.
    pub(super) natural: Rgb,
    pub(super) colour: Rgb,
    pub(super) hunts: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub id: Id,
    pub position: Point,
    pub radius: f64,
    pub waypoint: Option<Point>,
    pub species: usize,
    pub colour: Rgb,
    pub(super) step: Point,
    /// The drawn radius, which eases towards the real one.
    pub(super) size: f64,
    /// Unit vectors, now and in the scene before.
    pub(super) facing: Point,
    pub(super) last_facing: Point,
    pub(super) walk_phase: f64,
    /// From 0 to 1: an animal's health, or how much of a plant has not been eaten.
    pub(super) health: f64,
    pub(super) outcome: Outcome,
    pub(super) hurt: bool,
    /// From 0 to 1: how far its camouflage hides it.
    pub(super) hidden: f32,
    pub(super) signal: Option<usize>,
    /// Its length over its usual length. One that is faster than its species is longer and slimmer.
    pub(super) stretch: f64,
    pub is_marked: bool,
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

#[derive(Clone, Copy)]
pub(super) struct Particle {
    pub kind: ParticleKind,
    pub tick: u64,
    pub species: usize,
    pub position: Point,
    pub radius: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ParticleKind {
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

impl Actor {
    /// The position interpolated by `progress`, from 0 to 1.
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

    /// A covering field is drawn over earth, so that its gaps show.
    pub(super) fn is_bare_earth(&self) -> bool {
        self.ground.is_none() && self.relief.is_none() && self.shown_fields().any(|field| field.is_cover)
    }

    /// The land alone, without organisms, heat maps, drawings or weather.
    pub fn bare(&self) -> Self {
        Self {
            plants: Vec::new(),
            animals: Vec::new(),
            remains: Vec::new(),
            particles: Vec::new(),
            fields: Vec::new(),
            relief: self.relief.clone(),
            labels: Vec::new(),
            attributes: Vec::new(),
            colour_legend: Vec::new(),
            cells: Vec::new(),
            links: Vec::new(),
            strokes: Vec::new(),
            dryness: 0.0,
            sky: SkyLook::default(),
            terrain: Arc::clone(&self.terrain),
            trails: self.trails.clone(),
            skins: Vec::new(),
            ground: self.ground.clone(),
            drawn_walls: Arc::clone(&self.drawn_walls),
            ground_cache: Arc::default(),
            atlas: Arc::clone(&self.atlas),
            flags: Vec::new(),
            prints: Vec::new(),
            ..*self
        }
    }
}

impl Skin {
    #[cfg(not(target_family = "wasm"))]
    pub const ICON: Self =
        Self { sprite: Sprite::Fox, art: None, natural: [232, 111, 40], colour: [232, 111, 40], hunts: true };

    pub fn with_colour(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    pub fn with_sprite(self, sprite: Sprite) -> Self {
        Self { sprite, art: None, ..self }
    }

    pub fn of(species: &Species) -> Self {
        let (art, hunts) = (species.art.clone(), species.kind == Kind::Carnivore);
        Self { sprite: species.sprite, art, natural: species.colour, colour: species.colour, hunts }
    }

    /// The tintable layer, and the tint that makes it `colour`.
    pub(super) fn base(&self, pose: usize, colour: Rgb) -> (Rect, Rgb) {
        match &self.art {
            None => (sprites::base(self.sprite, pose), colour),
            Some(art) => {
                let ratio = |at: usize| (f64::from(colour[at]) + 40.0) / (f64::from(self.natural[at]) + 40.0);
                let max = (0..3).map(ratio).fold(1.0, f64::max);
                (atlas::place_of(art), [0, 1, 2].map(|at| (255.0 * ratio(at) / max) as u8))
            }
        }
    }

    /// The untinted layer.
    pub(super) fn details(&self) -> Option<Rect> {
        sprites::details(self.sprite).filter(|_| self.art.is_none())
    }
}
