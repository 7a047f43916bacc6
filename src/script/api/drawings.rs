//! The arguments of the calls that draw, for both animals and the world.

use super::points::read_with_next;
use crate::behaviour::{Drawing, Figure};
use crate::script::arguments::Arguments;

pub(super) fn line(args: Arguments) -> Result<Drawing, String> {
    let (from, next) = read_with_next(args, 2)?;
    let (to, next) = read_with_next(args, next)?;
    coloured(Figure::Line(from, to), args, next)
}

pub(super) fn circle(args: Arguments) -> Result<Drawing, String> {
    let (centre, next) = read_with_next(args, 2)?;
    coloured(Figure::Circle(centre, args.number(next)?), args, next + 1)
}

pub(super) fn text(args: Arguments) -> Result<Drawing, String> {
    let (at, next) = read_with_next(args, 2)?;
    coloured(Figure::text(at, &args.text(next)?), args, next + 1)
}

fn coloured(figure: Figure, args: Arguments, at: usize) -> Result<Drawing, String> {
    figure.in_colour(args.optional(at, |at| args.text(at))?.as_deref().unwrap_or("white"))
}
