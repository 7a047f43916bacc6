use std::sync::Arc;

use crate::tooling::{Cover, Ground, GroundType};
use crate::{Point, Rect};

#[derive(Clone)]
pub(crate) struct GroundMap {
    pub ground: Arc<Ground>,
    pub types: Arc<[GroundType]>,
    /// The median body radius, which scales the detail.
    pub body_size: f64,
}

impl PartialEq for GroundMap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.ground, &other.ground) && self.types == other.types && self.body_size == other.body_size
    }
}

impl GroundMap {
    pub fn type_at(&self, point: Point) -> &GroundType {
        &self.types[usize::from(self.ground.kind_at(point))]
    }

    /// The type at a point, unless one that looks otherwise is within `margin`.
    pub fn uniform_type_at(&self, point: Point, margin: f64) -> Option<&GroundType> {
        let own = self.type_at(point);
        let is_alike = |cover: Cover| cover == own.cover || (cover.is_wet() && own.cover.is_wet());
        let Rect { min, max } = Rect::around(point, margin);
        let corners = [min, max, Point::new(min.x, max.y), Point::new(max.x, min.y)];
        corners.into_iter().all(|corner| is_alike(self.type_at(corner).cover)).then_some(own)
    }
}
