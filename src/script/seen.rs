//! An organism in sight. A script holds only its place in this tick's snapshot, so seeing
//! allocates nothing, and two sightings of one organism are equal.

use super::arguments::Arguments;
use super::members::{Class, Push, field_name, members, read_only};
use super::stack::{Answer, Stack, native};
use crate::behaviour::Seen;

pub(super) const CLASS: Class = Class {
    name: "an organism",
    fields: FIELDS,
    methods: &[],
    get: native!(|stack| CLASS.field(stack, field(stack, field_name(stack), itself(stack)?)?)),
    set: native!(read_only),
    call: native!(|stack| CLASS.method(stack, None)),
    show: native!(
        |stack| itself(stack).and_then(|seen| format!("{} {}", seen.species(), seen.id()).as_str().push(stack))
    ),
};

members! {
    FIELDS, fn field(stack, seen: Seen<'a>) {
        "x" => seen.position().x,
        "y" => seen.position().y,
        "id" => seen.id(),
        "distance" => seen.distance(),
        "energy" => seen.energy(),
        "is_animal" => seen.is_animal(),
        "is_carcass" => seen.is_carcass(),
        "species" => seen.species(),
        "kind" => seen.kind().name(),
        "position" => seen.position(),
        "velocity" => seen.velocity(),
        "radius" => seen.radius(),
        "health" => seen.health(),
        "signal" => seen.signal(),
    }
}

#[inline(always)]
fn itself(stack: Stack) -> Result<Seen, String> {
    Arguments::of(stack, b"a field").seen(1)
}

impl Push for Seen<'_> {
    #[inline]
    fn push(self, stack: Stack) -> Answer {
        stack.push_handle(self.handle());
        Ok(1)
    }
}

/// No handle outlives its turn, since memory refuses them and all else is sealed.
#[inline(always)]
pub(super) fn from_handle(stack: Stack, handle: usize) -> Result<Seen, String> {
    Ok(Seen::from_handle(stack.turn()?.senses, handle))
}
