//! The arguments of the calls that draw, which animals and the world share.

use super::convert::place;
use crate::behaviour::{Drawing, Figure};
use crate::script::arguments::Arguments;

pub(super) fn line(given: Arguments) -> Result<Drawing, String> {
    coloured(Figure::Line(place(given, 2)?, place(given, 3)?), given)
}

pub(super) fn circle(given: Arguments) -> Result<Drawing, String> {
    coloured(Figure::Circle(place(given, 2)?, given.number(3)?), given)
}

pub(super) fn text(given: Arguments) -> Result<Drawing, String> {
    coloured(Figure::text(place(given, 2)?, &given.words(3)?), given)
}

fn coloured(figure: Figure, given: Arguments) -> Result<Drawing, String> {
    figure.in_colour(given.optional(4, |at| given.words(at))?.as_deref().unwrap_or("white"))
}
