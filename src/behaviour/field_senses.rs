//! What an animal knows of the fields. In each of these, an unknown name is a fault.

use super::Senses;
use crate::field::{Field, field_named};
use crate::geometry::Point;

impl<'a> Senses<'a> {
    #[inline]
    fn field(&self, name: &str) -> Option<&'a Field> {
        let fields = self.environment().fields;
        self.or_fault(field_named(fields, name)).map(|at| &fields[at])
    }

    /// The value of the cell under its centre.
    #[inline]
    pub fn sense(&self, field: &str) -> f64 {
        self.field(field).map_or(0.0, |field| field.value_under(self.position()))
    }

    /// The value of the cell at `point`, unless that is out of its sight, behind a wall or outside the world.
    pub fn sense_at(&self, field: &str, point: Point) -> Option<f64> {
        self.field(field)?.value_at(point).filter(|_| self.can_see(point))
    }

    /// The uphill direction at the cell under it, whose length is the rise per unit. Zero where the field is flat.
    pub fn gradient(&self, field: &str) -> Point {
        self.field(field).map_or(Point::ZERO, |field| field.gradient(self.position(), self.environment().terrain))
    }

    /// The name of the richest field under it that its species eats, unless all are bare here.
    #[inline]
    pub fn pasture(&self) -> Option<&'a str> {
        let fields = self.own_species().grazes.iter().map(|&at| &self.environment().fields[at]);
        let here = fields
            .map(|field| (field.available(field.cell_at(self.position())), field))
            .filter(|&(value, _)| value > 0.0);
        here.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, field)| field.name())
    }
}
