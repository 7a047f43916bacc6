//! The engine's values as scripts get them, and as they give them back.

use super::points;
use crate::behaviour::{Seen, Senses, Survey};
use crate::field::field_named;
use crate::geometry::Point;
use crate::navigation::Route;
use crate::organism::{self, Blocker, Id};
use crate::script::arguments::Arguments;
use crate::script::sandbox::list;
use crate::script::vm::{Call, CallResult, LuaHandle, LuaRef, LuaValue, Primitive, Push, new_table};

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
    LuaRef => |kept| kept;
    LuaHandle => |handle| handle;
    // Its slot in this tick's snapshot, so nothing is allocated, and two sightings of one organism are equal.
    Seen<'_> => |seen| LuaHandle(seen.packed_slot());
    Point => |point| points::push(point);
    Route => |route| new_table(0, 3, move |table| {
        table.set("length", route.length);
        table.set("ticks", route.ticks);
        table.set("cost", route.cost);
    });
    Blocker => |blocker| match blocker {
        Blocker::Terrain => LuaValue::Text(b"terrain"),
        Blocker::Organism(id) => LuaValue::Number(id.get() as f64),
    };
}

impl<Inner: ToLuau> ToLuau for Option<Inner> {
    #[inline]
    fn to_luau(self) -> impl Push {
        self.map(Inner::to_luau)
    }
}

pub(super) trait ToPrimitive {
    fn to_primitive(self) -> Primitive;
}

macro_rules! to_primitive {
    ($($type:ty => |$value:ident| $plain:expr;)*) => {
        $(impl ToPrimitive for $type {
            #[inline]
            fn to_primitive(self) -> Primitive {
                let $value = self;
                $plain
            }
        })*
    };
}

to_primitive! {
    bool => |flag| Primitive::Flag(flag);
    f64 => |number| Primitive::Number(number);
    u8 => |number| Primitive::Number(number.into());
    u64 => |number| Primitive::Number(number as f64);
    Id => |id| id.get().to_primitive();
    Option<Id> => |id| id.map_or(Primitive::Nil, Id::to_primitive);
}

pub(super) struct List<Entries>(pub Entries);

impl<Entries: IntoIterator<Item: ToLuau, IntoIter: ExactSizeIterator>> ToLuau for List<Entries> {
    #[inline]
    fn to_luau(self) -> impl Push {
        list(self.0.into_iter().map(ToLuau::to_luau))
    }
}

/// What a member gives: nothing, one value, either two or nil, or a survey's three.
pub(super) trait Reply {
    fn reply(self, call: &Call) -> CallResult;
}

impl<Only: ToLuau> Reply for Only {
    #[inline(always)]
    fn reply(self, call: &Call) -> CallResult {
        call.returns(self.to_luau())
    }
}

impl Reply for () {
    fn reply(self, call: &Call) -> CallResult {
        call.returns(())
    }
}

impl<First: ToLuau, Second: ToLuau> Reply for Option<(First, Second)> {
    fn reply(self, call: &Call) -> CallResult {
        match self {
            Some((first, second)) => call.returns((first.to_luau(), second.to_luau())),
            None => call.returns(LuaValue::Nil),
        }
    }
}

impl Reply for Survey {
    fn reply(self, call: &Call) -> CallResult {
        call.returns((self.count as f64, (self.offset.to_luau(), self.velocity.to_luau())))
    }
}

/// An argument that is an organism. No handle outlives its turn, since memory refuses them and all else is frozen.
#[inline(always)]
pub(super) fn organism<'a>(args: Arguments, at: usize, senses: &Senses<'a>) -> Result<Seen<'a>, String> {
    let LuaHandle(handle) = args.call.handle(at).ok_or_else(|| args.mismatch("an organism in sight", at))?;
    Ok(Seen::from_packed_slot(senses, handle))
}

/// As [`points::read`], but quicker for an organism in sight.
#[inline]
pub(super) fn point(args: Arguments, at: usize, senses: &Senses) -> Result<Point, String> {
    match args.call.handle(at) {
        Some(LuaHandle(handle)) => Ok(Seen::from_packed_slot(senses, handle).position()),
        None => points::read(args, at),
    }
}

/// An argument that names a field.
#[inline]
pub(super) fn field<'a>(args: Arguments, at: usize, senses: &Senses<'a>) -> Result<&'a str, String> {
    let fields = senses.environment().fields;
    Ok(&fields[field_named(fields, &args.text(at)?)?].rules().name)
}

/// A number, or a boolean as 1 or 0.
#[inline]
pub(super) fn measured(args: Arguments, at: usize) -> Result<f64, String> {
    args.finite(measured_value(args.get(at)).ok_or_else(|| args.mismatch("a number or a boolean", at))?)
}

#[inline]
pub(super) fn measured_value(value: LuaValue) -> Option<f64> {
    match value {
        LuaValue::Flag(flag) => Some(flag.into()),
        LuaValue::Number(number) => Some(number),
        _ => None,
    }
}

#[inline]
pub(super) fn shown_value(args: Arguments, at: usize) -> Result<Option<organism::Value>, String> {
    Ok(match args.get(at) {
        LuaValue::Nil if args.call.count() >= at => None,
        LuaValue::Flag(flag) => Some(flag.into()),
        LuaValue::Number(number) => Some(number.into()),
        LuaValue::Text(_) => Some(args.text(at)?.into_owned().into()),
        _ => return Err(args.mismatch("a name, and then a number, a boolean or text", at)),
    })
}
