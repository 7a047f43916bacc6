//! What scripts draw over the world. It lasts a tick, and changes no history.

use smol_str::SmolStr;

use crate::geometry::Point;
use crate::scenario::limits::MAX_COORDINATE;
use crate::scenario::parse_colour;
use crate::words::clipped;

/// In characters.
const MAX_TEXT_LENGTH: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    pub figure: Figure,
    pub colour: [u8; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    Line(Point, Point),
    /// A centre and a radius.
    Circle(Point, f64),
    /// Centred on the point.
    Text(Point, SmolStr),
}

impl Figure {
    pub fn text(at: Point, text: &str) -> Self {
        Self::Text(at, clipped(text, MAX_TEXT_LENGTH).into())
    }

    pub fn in_colour(self, colour: &str) -> Result<Drawing, String> {
        let (points, radius) = match self {
            Self::Line(from, to) => ([from, to], 0.0),
            Self::Circle(centre, radius) => ([centre; 2], radius),
            Self::Text(at, _) => ([at; 2], 0.0),
        };
        if let Some(Point { x, y }) =
            points.into_iter().find(|point| !point.is_finite() || point.max_norm() > MAX_COORDINATE)
        {
            return Err(format!("a drawing was given {x}, {y}; both must be within {MAX_COORDINATE} of 0"));
        }
        if !(0.0..=MAX_COORDINATE).contains(&radius) {
            return Err(format!("a circle's radius must be from 0 to {MAX_COORDINATE}, not {radius}"));
        }
        Ok(Drawing { figure: self, colour: parse_colour(colour)? })
    }
}
