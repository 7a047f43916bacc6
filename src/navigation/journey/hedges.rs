//! A walker's memory of the plants that have held it up, which gets it out of a trap that is wider than its sight.

use thin_vec::ThinVec;

use crate::geometry::{Point, Rect};

const MAX_REMEMBERED: usize = 256;

/// Regions, the latest last.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Hedges(ThinVec<Rect>);

impl From<Vec<Rect>> for Hedges {
    fn from(regions: Vec<Rect>) -> Self {
        Self(regions.into())
    }
}

impl Hedges {
    pub fn regions(&self) -> &[Rect] {
        &self.0
    }

    pub fn are_sound(&self, world: Rect) -> bool {
        let is_sound = |region: &Rect| {
            world.admits(region.centre()) && region.area() > 0.0 && region.width().max(region.height()) < 1e7
        };
        self.regions().len() <= MAX_REMEMBERED && self.regions().iter().all(is_sound)
    }

    /// Takes what is `seen` in place of what it remembered wherever `is_in_sight`.
    pub fn update(&mut self, seen: &[Rect], is_in_sight: impl Fn(Point) -> bool) {
        let kept = self.regions().iter().filter(|region| !is_in_sight(region.centre()) && !seen.contains(region));
        let mut regions: Vec<Rect> = kept.chain(seen).copied().collect();
        regions.drain(..regions.len().saturating_sub(MAX_REMEMBERED));
        *self = regions.into();
    }

    /// Plants die, so one who remembers no way out comes to doubt its oldest memories.
    pub fn fade(&mut self) {
        self.0.drain(..self.0.len().div_ceil(8));
    }
}
