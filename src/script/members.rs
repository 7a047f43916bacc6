//! What `me`, its trails and the organisms in sight have in common: fields and methods by name.

use std::ffi::c_int;

use super::arguments::Arguments;
use super::stack::{Answer, Native, Stack};
use crate::geometry::Point;
use crate::organism::Id;
use crate::words::{closest, quoted};

/// Defines a list of names, and a function that pushes the value of the one that it is given.
/// That function answers `None` to any other name.
macro_rules! members {
    ($names:ident, fn $find:ident($stack:ident, $($argument:ident: $type:ty),*) { $($name:literal => $value:expr,)* }) => {
        const $names: &[&str] = &[$($name),*];

        #[inline]
        fn $find<'a>($stack: Stack<'a>, name: &[u8], $($argument: $type),*) -> Result<Option<std::ffi::c_int>, String> {
            $(if name == $name.as_bytes() {
                return $value.push($stack).map(Some);
            })*
            Ok(None)
        }
    };
}
pub(super) use members;

/// A Rust value that scripts can be given.
pub(super) trait Push {
    fn push(self, stack: Stack) -> Answer;
}

macro_rules! pushes {
    ($($type:ty => |$value:ident, $stack:ident| $push:expr;)*) => {
        $(impl Push for $type {
            #[inline]
            fn push(self, $stack: Stack) -> Answer {
                let $value = self;
                $push;
                Ok(1)
            }
        })*
    };
}

pushes! {
    bool => |flag, stack| stack.push_flag(flag);
    f64 => |number, stack| stack.push_number(number);
    u8 => |number, stack| stack.push_number(number.into());
    u64 => |number, stack| stack.push_number(number as f64);
    Id => |id, stack| stack.push_number(id.get() as f64);
    &str => |text, stack| stack.push_text(text.as_bytes());
    Point => |point, stack| {
        stack.push_table(0, 2);
        stack.push_number(point.x);
        stack.set(-2, c"x");
        stack.push_number(point.y);
        stack.set(-2, c"y");
    };
}

impl<Inner: Push> Push for Option<Inner> {
    #[inline]
    fn push(self, stack: Stack) -> Answer {
        match self {
            Some(inner) => inner.push(stack),
            None => {
                stack.push_nil();
                Ok(1)
            }
        }
    }
}

/// Values that are on the stack already.
impl Push for Answer {
    #[inline]
    fn push(self, _: Stack) -> Answer {
        self
    }
}

/// Pushes a list, at a step of the budget for each entry.
pub(super) fn push_list<Entry: Push>(
    stack: Stack,
    entries: impl AsRef<[Entry]> + IntoIterator<Item = Entry>,
) -> Answer {
    stack.spend(entries.as_ref().len());
    stack.push_table(entries.as_ref().len(), 0);
    for (place, entry) in (1..).zip(entries) {
        entry.push(stack)?;
        stack.set_listed(-2, place);
    }
    Ok(1)
}

/// The name of the field that is being read or set.
#[inline]
pub(super) fn field_name<'a>(stack: Stack<'a>) -> &'a [u8] {
    stack.text(2)
}

/// A kind of object that scripts are given.
pub(super) struct Class {
    /// What errors call it.
    pub name: &'static str,
    pub fields: &'static [&'static str],
    pub methods: &'static [&'static str],
    pub get: Native,
    pub set: Native,
    pub call: Native,
    pub show: Native,
}

impl Class {
    /// Makes the value on top one of this class.
    pub fn adopt(&self, stack: Stack) {
        stack.push_table(0, 5);
        for (name, function) in
            [(c"__index", self.get), (c"__newindex", self.set), (c"__namecall", self.call), (c"__tostring", self.show)]
        {
            stack.push_native(name, function);
            stack.set(-2, name);
        }
        stack.push_text(self.name.as_bytes());
        stack.set(-2, c"__metatable");
        stack.set_metatable(-2);
    }

    /// The number of values that a field gave, or why there is no such field.
    #[inline]
    pub fn field(&self, stack: Stack, found: Option<c_int>) -> Answer {
        found.ok_or_else(|| self.unknown("field", &Arguments::of(stack, b"a field").words(2).unwrap_or_default()))
    }

    /// The number of values that a method gave, or why there is no such method.
    #[inline]
    pub fn method(&self, stack: Stack, found: Option<c_int>) -> Answer {
        found.ok_or_else(|| self.unknown("method", &String::from_utf8_lossy(stack.method_name())))
    }

    #[cold]
    fn unknown(&self, what: &str, word: &str) -> String {
        let hint = match closest(word, self.fields.iter().chain(self.methods).copied()) {
            Some(name) if name == word && what == "field" => {
                format!("it is a method, so write a colon: `:{name}(...)`")
            }
            Some(name) if name == word => format!("it is a field, so write a dot and no brackets: `.{name}`"),
            Some(name) => format!("did you mean {}?", quoted(name)),
            None if what == "method" && !self.methods.is_empty() => {
                format!("its methods are {}", self.methods.join(", "))
            }
            None if self.fields.is_empty() => format!("its methods are {}", self.methods.join(", ")),
            None => format!("its fields are {}", self.fields.join(", ")),
        };
        format!("{} has no {what} {}; {hint}", self.name, quoted(word))
    }
}

/// The error for setting a field.
pub(super) fn read_only(stack: Stack) -> Answer {
    let name = Arguments::of(stack, b"a field").words(2)?;
    Err(format!(
        "the field {} cannot be set; act through methods such as me:move_to, and keep your own values in me.memory",
        quoted(&name)
    ))
}
