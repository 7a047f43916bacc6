//! What the world's script may do with the ground.

use super::WorldAccess;
use super::access::finite;
use crate::Error;
use crate::geometry::{Point, Rect};
use crate::ground::{Ground, Patch, type_named};
use crate::scenario::limits::MAX_COORDINATE;

impl WorldAccess<'_> {
    /// The name of the type of ground at a point, unless that is outside the world.
    pub fn ground_at(&self, at: Point) -> Option<&str> {
        let scenario = self.context.scenario();
        let at = scenario.terrain.topology().wrap(at);
        let kind =
            scenario.terrain.bounds().admits(at).then(|| self.context.ground().map_or(0, |it| it.kind_at(at)))?;
        Some(&scenario.ground_types[usize::from(kind)].name)
    }

    /// The side of the ground's cells.
    pub fn ground_cell(&self) -> f64 {
        self.context.ground().map_or_else(|| Ground::usual_cell(self.world_size()), Ground::cell)
    }

    /// Paints a type of ground in the cell at `centre`, and in those whose centres are within `radius` of it.
    /// Organisms that cannot live on it are moved or removed as the turn ends, as by
    /// [`Edit::paint_area`](crate::Edit::paint_area).
    pub fn paint(&mut self, ground: &str, centre: Point, radius: f64) -> Result<(), Error> {
        if !(0.0..=MAX_COORDINATE).contains(&radius) {
            return Err(Error::refused(format!(
                "paint was given a radius of {radius}; it must be from 0 to {MAX_COORDINATE}"
            )));
        }
        let (kind, centre, cell) = (self.ground_named(ground)?, finite("paint", centre)?, self.ground_cell());
        let centre = self.context.scenario().terrain.topology().wrap(centre);
        let [x, y] = [centre.x, centre.y].map(|place| (place / cell).floor() * cell);
        let disc = Patch { is_round: true, ..Patch::new(Rect::around(centre, radius), kind) };
        let shifts = self.context.scenario().terrain.topology().shifts(disc.area);
        let discs = shifts.map(|shift| Patch { area: disc.area.shifted(shift), ..disc });
        self.context.paint(&Vec::from_iter([Patch::new(Rect::new(x, y, cell, cell), kind)].into_iter().chain(discs)))
    }

    /// As [`Self::paint`], in the cells whose centres are in a rectangle.
    pub fn paint_area(&mut self, ground: &str, area: Rect) -> Result<(), Error> {
        let area = Rect::between(finite("paint_area", area.min)?, finite("paint_area", area.max)?);
        let (kind, pieces) = (self.ground_named(ground)?, self.context.scenario().terrain.topology().pieces(area));
        self.context.paint(&Vec::from_iter(pieces.map(|piece| Patch::new(piece, kind))))
    }

    fn ground_named(&self, name: &str) -> Result<u8, Error> {
        type_named(&self.context.scenario().ground_types, name).map_err(Error::refused)
    }
}
