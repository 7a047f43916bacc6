//! The arguments of the calls that draw, which animals and the world share.

use super::points::read_before_more;
use crate::behaviour::{Drawing, Figure};
use crate::script::arguments::Arguments;

pub(super) fn line(given: Arguments) -> Result<Drawing, String> {
    let (from, next) = read_before_more(given, 2)?;
    let (to, next) = read_before_more(given, next)?;
    coloured(Figure::Line(from, to), given, next)
}

pub(super) fn circle(given: Arguments) -> Result<Drawing, String> {
    let (centre, next) = read_before_more(given, 2)?;
    coloured(Figure::Circle(centre, given.number(next)?), given, next + 1)
}

pub(super) fn text(given: Arguments) -> Result<Drawing, String> {
    let (at, next) = read_before_more(given, 2)?;
    coloured(Figure::text(at, &given.words(next)?), given, next + 1)
}

fn coloured(figure: Figure, given: Arguments, at: usize) -> Result<Drawing, String> {
    figure.in_colour(given.optional(at, |at| given.words(at))?.as_deref().unwrap_or("white"))
}
