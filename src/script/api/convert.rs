//! The engine's values as scripts get them, and as they give them back.

use super::points;
use crate::behaviour::{Seen, Senses};
use crate::field::field_named;
use crate::geometry::Point;
use crate::organism::{self, Blocker, Id};
use crate::script::arguments::Arguments;
use crate::script::sandbox::list;
use crate::script::vm::{Answer, Call, Handle, Kept, Plain, Push, Value};

pub(super) trait ToLuau {
    fn to_luau(self) -> impl Push;
}

macro_rules! to_luau {
    ($($type:ty => |$value:ident| $luau:expr;)*) => {
        $(impl ToLuau for $type {
            #[inline]
            fn to_luau(self) -> impl Push {
                let $value = self;
                $luau
            }
        })*
    };
}

to_luau! {
    bool => |flag| flag;
    f64 => |number| number;
    u8 => |number| f64::from(number);
    u64 => |number| number as f64;
    Id => |id| id.get() as f64;
    &str => |text| text;
    String => |text| text;
    Kept => |kept| kept;
    Handle => |handle| handle;
    // Only its place in this tick's snapshot, so seeing allocates nothing, and two sightings of one organism are equal.
    Seen<'_> => |seen| Handle(seen.handle());
    Point => |point| points::push(point);
    Blocker => |blocker| match blocker {
        Blocker::Terrain => Value::Text(b"terrain"),
        Blocker::Organism(id) => Value::Number(id.get() as f64),
    };
}

impl<Inner: ToLuau> ToLuau for Option<Inner> {
    #[inline]
    fn to_luau(self) -> impl Push {
        self.map(Inner::to_luau)
    }
}

/// What a getter gives.
pub(super) trait ToPlain {
    fn to_plain(self) -> Plain;
}

macro_rules! to_plain {
    ($($type:ty => |$value:ident| $plain:expr;)*) => {
        $(impl ToPlain for $type {
            #[inline]
            fn to_plain(self) -> Plain {
                let $value = self;
                $plain
            }
        })*
    };
}

to_plain! {
    bool => |flag| Plain::Flag(flag);
    f64 => |number| Plain::Number(number);
    u8 => |number| Plain::Number(number.into());
    u64 => |number| Plain::Number(number as f64);
    Id => |id| id.get().to_plain();
    Option<Id> => |id| id.map_or(Plain::Nil, Id::to_plain);
}

pub(super) struct List<Entries>(pub Entries);

impl<Entries: IntoIterator<Item: ToLuau, IntoIter: ExactSizeIterator>> ToLuau for List<Entries> {
    #[inline]
    fn to_luau(self) -> impl Push {
        list(self.0.into_iter().map(ToLuau::to_luau))
    }
}

/// What a member gives: nothing, one value, or either two or nil.
pub(super) trait Reply {
    fn reply(self, call: &Call) -> Answer;
}

impl<Only: ToLuau> Reply for Only {
    #[inline(always)]
    fn reply(self, call: &Call) -> Answer {
        call.answer(self.to_luau())
    }
}

impl Reply for () {
    fn reply(self, call: &Call) -> Answer {
        call.answer(())
    }
}

impl<First: ToLuau, Second: ToLuau> Reply for Option<(First, Second)> {
    fn reply(self, call: &Call) -> Answer {
        match self {
            Some((first, second)) => call.answer((first.to_luau(), second.to_luau())),
            None => call.answer(Value::Nil),
        }
    }
}

/// An argument that is an organism. No handle outlives its turn, since memory refuses them and all else is sealed.
#[inline(always)]
pub(super) fn organism<'a>(given: Arguments, at: usize, senses: &Senses<'a>) -> Result<Seen<'a>, String> {
    let Handle(handle) = given.call.handle(at).ok_or_else(|| given.mismatch("an organism in sight", at))?;
    Ok(Seen::from_handle(senses, handle))
}

/// As [`points::read`], but quicker for an organism in sight.
#[inline]
pub(super) fn point(given: Arguments, at: usize, senses: &Senses) -> Result<Point, String> {
    match given.call.handle(at) {
        Some(Handle(handle)) => Ok(Seen::from_handle(senses, handle).position()),
        None => points::read(given, at),
    }
}

/// An argument that names a field.
#[inline]
pub(super) fn field<'a>(given: Arguments, at: usize, senses: &Senses<'a>) -> Result<&'a str, String> {
    let fields = senses.environment().fields;
    Ok(&fields[field_named(fields, &given.words(at)?)?].rules().name)
}

/// A number, or a boolean as 1 or 0.
#[inline]
pub(super) fn measured(given: Arguments, at: usize) -> Result<f64, String> {
    match given.get(at) {
        Value::Flag(flag) => Ok(flag.into()),
        Value::Number(number) => given.finite(number),
        _ => Err(given.mismatch("a number or a boolean", at)),
    }
}

#[inline]
pub(super) fn shown_value(given: Arguments, at: usize) -> Result<Option<organism::Value>, String> {
    Ok(match given.get(at) {
        Value::Nil if given.call.count() >= at => None,
        Value::Flag(flag) => Some(flag.into()),
        Value::Number(number) => Some(number.into()),
        Value::Text(_) => Some(given.words(at)?.into_owned().into()),
        _ => return Err(given.mismatch("a name, and then a number, a boolean or text", at)),
    })
}
