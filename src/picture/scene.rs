//! One tick as plain data, and the pictures made from it.

use std::sync::Arc;

use super::draw_list::{DrawList, Rgb, UP, WHITE, tint};
use super::{BACKDROP, Camera, Image, Quad, creatures, land, sprites};
use crate::geometry::{Point, Rect};
use crate::navigation::Terrain;
use crate::organism::{Id, Kind, Species, Sprite};

/// How long the mark of a birth or death lasts.
pub(super) const FLOURISH_TICKS: u64 = 24;

#[derive(Clone)]
pub(crate) struct Scene {
    pub tick: u64,
    pub terrain: Arc<Terrain>,
    /// A usual body's radius, which sets the grain of the ground and walls.
    pub body_size: f64,
    /// Both in order of id.
    pub plants: Vec<Figure>,
    pub animals: Vec<Figure>,
    pub(super) has_map: bool,
    /// From 0 to 1: how short of their full growth the weather keeps plants.
    pub(super) dryness: f64,
    pub(super) trails: Vec<Trail>,
    /// By species.
    pub(super) looks: Vec<Look>,
    pub(super) remains: Vec<Remains>,
    pub(super) flourishes: Vec<Flourish>,
}

/// How a species is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    pub(super) sprite: Sprite,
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
    /// The list of things to draw, for a `camera` that maps to pixels.
    pub fn quads(&self, camera: Camera, progress: f64) -> Vec<Quad> {
        let mut list = DrawList::new(camera);
        land::draw(&mut list, self);
        creatures::draw(&mut list, self, progress);
        list.quads
    }

    /// A picture of `area` whose longer side has `size` pixels.
    pub fn image(&self, area: Rect, size: usize) -> Image {
        let pixels = |side: f64| ((side / area.width().max(area.height()) * size as f64) as usize).max(1);
        let mut image = Image::new(pixels(area.width()), pixels(area.height()), BACKDROP);
        image.draw(&self.quads(Camera::fitting(area, image.bounds()), 1.0));
        image
    }

    /// `image` above a row of every species and mark, so that a palette chosen from it suits later frames.
    pub fn with_swatches(&self, image: &Image) -> Image {
        let mut sample = image.clone();
        sample.pixels.extend_from_within(..image.width * (image.height / 4));
        sample.height += image.height / 4;
        let mut list = DrawList::new(Camera::fitting(sample.bounds(), sample.bounds()));
        let count = self.looks.len() + creatures::MARK_COLOURS.len();
        let half = (image.width as f64 / count as f64).min(image.height as f64 / 4.0) / 2.0;
        let mut places = (0..count).map(|place| Point::new((2 * place + 1) as f64 * half, image.height as f64 + half));
        self.looks.iter().zip(&mut places).for_each(|(look, at)| look.draw(&mut list, at, half));
        creatures::MARK_COLOURS
            .into_iter()
            .zip(places)
            .for_each(|(colour, at)| list.sprite(sprites::GLOW, at, UP, half / 2.0, tint(colour, 1.0)));
        sample.draw(&list.quads);
        sample
    }

    /// The land alone.
    pub fn bare(&self) -> Self {
        Self {
            plants: Vec::new(),
            animals: Vec::new(),
            remains: Vec::new(),
            flourishes: Vec::new(),
            dryness: 0.0,
            terrain: Arc::clone(&self.terrain),
            trails: self.trails.clone(),
            looks: Vec::new(),
            ..*self
        }
    }

    pub fn figure(&self, id: Id) -> Option<&Figure> {
        [&self.animals, &self.plants]
            .into_iter()
            .find_map(|figures| Some(&figures[figures.binary_search_by_key(&id, |figure| figure.id).ok()?]))
    }

    /// The organism drawn at `at`, or within `slack` units of it. Animals lie over plants.
    pub fn pick(&self, at: Point, slack: f64, progress: f64) -> Option<&Figure> {
        let gap = |figure: &Figure| (figure.shown_at(progress) - at).max_norm() - figure.radius;
        let animals = self.animals.iter().map(|figure| (gap(figure) - slack / 2.0, figure));
        let near = animals
            .chain(self.plants.iter().map(|figure| (gap(figure), figure)))
            .filter(|&(gap, _)| gap <= slack / 2.0);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, figure)| figure)
    }
}

impl Look {
    /// For the window's icon.
    pub const EMBLEM: Self = Self { sprite: Sprite::Fox, colour: [232, 111, 40], hunts: true };

    pub fn of(species: &Species) -> Self {
        Self { sprite: species.sprite, colour: species.colour, hunts: species.kind == Kind::Carnivore }
    }

    /// The species standing alone on a clear square of `size` pixels.
    pub fn portrait(self, size: usize) -> Image {
        let mut image = Image::new(size, size, [0; 4]);
        let mut list = DrawList::new(Camera::fitting(image.bounds(), image.bounds()));
        self.draw(&mut list, image.bounds().centre(), size as f64 / 2.0);
        image.draw(&list.quads);
        image
    }

    fn draw(self, list: &mut DrawList, at: Point, half: f64) {
        list.sprite(sprites::coat(self.sprite, 0), at, UP, half, tint(self.colour, 1.0));
        list.sprite(sprites::details(self.sprite), at, UP, half, tint(WHITE, 1.0));
    }
}
