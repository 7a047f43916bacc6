use crate::{Point, Rect};

/// Maps world units to the units of a screen or image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The point of the world in the middle of the viewport.
    pub centre: Point,
    /// Screen units to a world unit.
    pub zoom: f64,
    pub viewport: Rect,
}

impl Camera {
    /// The closest view that shows all of `area`.
    pub fn fitting(area: Rect, viewport: Rect) -> Self {
        Self {
            centre: area.centre(),
            zoom: (viewport.width() / area.width()).min(viewport.height() / area.height()),
            viewport,
        }
    }

    pub fn to_screen(self, point: Point) -> Point {
        (point - self.centre) * self.zoom + self.viewport.centre()
    }

    pub fn to_world(self, point: Point) -> Point {
        (point - self.viewport.centre()) / self.zoom + self.centre
    }

    pub fn rect_to_screen(self, rect: Rect) -> Rect {
        Rect { min: self.to_screen(rect.min), max: self.to_screen(rect.max) }
    }

    pub fn view(self) -> Rect {
        Rect { min: self.to_world(self.viewport.min), max: self.to_world(self.viewport.max) }
    }
}
