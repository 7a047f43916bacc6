//! The plants that have blocked a walker. Remembering them gets it out of a trap that is wider than its sight.

use thin_vec::ThinVec;

use crate::geometry::{Point, Rect};

const MAX_REMEMBERED: usize = 256;

/// Regions, the latest last.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PlantMemory(ThinVec<Rect>);

impl From<Vec<Rect>> for PlantMemory {
    fn from(regions: Vec<Rect>) -> Self {
        Self(regions.into())
    }
}

impl PlantMemory {
    pub fn regions(&self) -> &[Rect] {
        &self.0
    }

    pub fn is_sound(&self, world: Rect) -> bool {
        let is_sound = |region: &Rect| {
            world.admits(region.centre()) && region.area() > 0.0 && region.width().max(region.height()) < 1e7
        };
        self.regions().len() <= MAX_REMEMBERED && self.regions().iter().all(is_sound)
    }

    /// Replaces the remembered regions that are in sight by those `seen`.
    pub fn update(&mut self, seen: &[Rect], is_in_sight: impl Fn(Point) -> bool) {
        let kept = self.regions().iter().filter(|region| !is_in_sight(region.centre()) && !seen.contains(region));
        let mut regions: Vec<Rect> = kept.chain(seen).copied().collect();
        regions.drain(..regions.len().saturating_sub(MAX_REMEMBERED));
        *self = regions.into();
    }

    /// For when the remembered plants allow no path, since some may have died.
    pub fn forget_oldest(&mut self) {
        self.0.drain(..self.0.len().div_ceil(8));
    }
}
