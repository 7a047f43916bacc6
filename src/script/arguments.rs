//! Reading a call's arguments, with errors that say what was wanted.

use std::borrow::Cow;
use std::ffi::c_int;

use super::seen;
use super::stack::{Item, Stack};
use crate::behaviour::{Filter, Seen, Senses};
use crate::geometry::Point;
use crate::organism::Kind;
use crate::words::{find_name, unknown};

const FILTERS: [(&str, Filter); 9] = [
    ("food", Filter::Food),
    ("threat", Filter::Threat),
    ("kin", Filter::Kin),
    ("any", Filter::Any),
    ("animal", Filter::Animal),
    ("carcass", Filter::Carcass),
    ("plant", Filter::Kind(Kind::Plant)),
    ("herbivore", Filter::Kind(Kind::Herbivore)),
    ("carnivore", Filter::Kind(Kind::Carnivore)),
];

/// Positions count from 1. In a method, 1 is what stands before the colon.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub stack: Stack<'a>,
    function: &'a [u8],
}

impl<'a> Arguments<'a> {
    #[inline]
    pub fn of(stack: Stack<'a>, function: &'a [u8]) -> Self {
        Self { stack, function }
    }

    #[cold]
    pub fn refuse(self, wanted: &str, given: impl std::fmt::Display) -> String {
        format!("{} needs {wanted}, not {given}", String::from_utf8_lossy(self.function))
    }

    #[cold]
    pub fn mismatch(self, wanted: &str, at: c_int) -> String {
        self.refuse(wanted, self.stack.item(at).describe())
    }

    #[inline]
    pub fn any_number(self, at: c_int) -> Result<f64, String> {
        self.stack.coerce_number(at).ok_or_else(|| self.mismatch("a number", at))
    }

    #[inline]
    pub fn number(self, at: c_int) -> Result<f64, String> {
        self.finite(self.any_number(at)?)
    }

    #[inline]
    fn finite(self, number: f64) -> Result<f64, String> {
        if number.is_finite() { Ok(number) } else { Err(self.refuse("finite numbers", number)) }
    }

    /// A whole number from 0 to `most`.
    pub fn whole(self, at: c_int, most: u64) -> Result<u64, String> {
        let number = self.number(at)?;
        if number.fract() == 0.0 && (0.0..=most as f64).contains(&number) {
            return Ok(number as u64);
        }
        let limit = if most == u64::MAX { "up".to_owned() } else { format!("to {most}") };
        Err(self.refuse(&format!("a whole number from 0 {limit}"), number))
    }

    /// Text, or a number as text. No more is read than could be shown.
    pub fn words(self, at: c_int) -> Result<Cow<'a, str>, String> {
        match self.stack.item(at) {
            Item::Text(text) => Ok(String::from_utf8_lossy(&text[..text.len().min(1024)])),
            Item::Number(number) => Ok(number.to_string().into()),
            _ => Err(self.mismatch("text", at)),
        }
    }

    #[inline(always)]
    pub fn seen(self, at: c_int) -> Result<Seen<'a>, String> {
        let handle = self.stack.handle(at).ok_or_else(|| self.mismatch("an organism in sight", at))?;
        seen::from_handle(self.stack, handle)
    }

    /// Two numbers, or one value with an x and a y.
    #[inline]
    pub fn point(self, at: c_int) -> Result<Point, String> {
        let stack = self.stack;
        let (x, y) = match stack.item(at) {
            Item::Number(_) if stack.top() == at => return Err(self.refuse("x and y, or a point", "one number")),
            Item::Number(x) => (x, self.any_number(at + 1)?),
            Item::Handle => return Ok(self.seen(at)?.position()),
            Item::Vector(x, y) => (x.into(), y.into()),
            Item::Table => {
                let part = |name, place| {
                    stack.get(at, name);
                    stack.get_listed(at, place);
                    let number = stack.coerce_number(-2).or_else(|| stack.coerce_number(-1));
                    stack.pop(2);
                    number.ok_or_else(|| self.refuse("a point", "a table without numbers as x and y"))
                };
                (part(c"x", 1)?, part(c"y", 2)?)
            }
            _ => return Err(self.mismatch("x and y, or a point", at)),
        };
        Ok(Point::new(self.finite(x)?, self.finite(y)?))
    }

    /// One of the filters' words, or a species' name. Nothing means `any`.
    #[inline]
    pub fn filter(self, at: c_int, senses: &Senses<'a>) -> Result<Filter<'a>, String> {
        let word = match self.stack.item(at) {
            Item::Nil => return Ok(Filter::Any),
            Item::Text(word) => word,
            _ => return Err(self.mismatch("a filter such as \"food\", or a species' name", at)),
        };
        let species = senses.all_species().iter().map(|species| (&*species.name, Filter::Species(&species.name)));
        let known = FILTERS.iter().copied().chain(species);
        if let Some((_, filter)) = known.clone().find(|(name, _)| name.as_bytes() == word) {
            return Ok(filter);
        }
        let (word, names) = (self.words(at)?, known.clone().map(|(name, _)| name));
        let loose = find_name(&word, names.clone()).and_then(|index| known.clone().nth(index));
        loose.map(|(_, filter)| filter).ok_or_else(|| unknown("filter or species", &word, names))
    }
}
