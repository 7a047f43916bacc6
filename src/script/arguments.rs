//! Reading a call's arguments, with errors that say what was wanted.

use std::borrow::Cow;

use super::vm::{Call, Frame, Table, Value};

/// Positions count from 1. In a method, 1 is what stands before the colon.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub call: &'a Call<'a>,
    function: &'a str,
}

impl<'a> Arguments<'a> {
    #[inline]
    pub fn of(call: &'a Call<'a>, function: &'a str) -> Self {
        Self { call, function }
    }

    #[inline]
    pub fn frame(self) -> Frame<'a> {
        self.call.frame()
    }

    #[inline(always)]
    pub fn get(self, at: usize) -> Value<'a> {
        self.call.argument(at)
    }

    #[inline]
    pub fn is_nil(self, at: usize) -> bool {
        matches!(self.get(at), Value::Nil)
    }

    #[cold]
    pub fn refuse(self, wanted: &str, given: impl std::fmt::Display) -> String {
        format!("{} needs {wanted}, not {given}", self.function)
    }

    #[cold]
    pub fn mismatch(self, wanted: &str, at: usize) -> String {
        self.refuse(wanted, describe(self.get(at)))
    }

    #[inline]
    pub fn any_number(self, at: usize) -> Result<f64, String> {
        self.call.number(at).ok_or_else(|| self.mismatch("a number", at))
    }

    #[inline]
    pub fn number(self, at: usize) -> Result<f64, String> {
        self.finite(self.any_number(at)?)
    }

    #[inline]
    pub fn finite(self, number: f64) -> Result<f64, String> {
        if number.is_finite() { Ok(number) } else { Err(self.refuse("finite numbers", number)) }
    }

    /// A whole number from 0 to `most`.
    pub fn whole(self, at: usize, max: u64) -> Result<u64, String> {
        let number = self.number(at)?;
        if number.fract() == 0.0 && (0.0..=max as f64).contains(&number) {
            return Ok(number as u64);
        }
        let limit = if max == u64::MAX { "up".to_owned() } else { format!("to {max}") };
        Err(self.refuse(&format!("a whole number from 0 {limit}"), number))
    }

    pub fn table(self, at: usize) -> Result<Table<'a>, String> {
        if let Value::Table(table) = self.get(at) { Ok(table) } else { Err(self.mismatch("a table", at)) }
    }

    /// What `read` makes of an argument, unless it is nil.
    #[inline]
    pub fn optional<Read>(
        self,
        at: usize,
        read: impl FnOnce(usize) -> Result<Read, String>,
    ) -> Result<Option<Read>, String> {
        (!self.is_nil(at)).then(|| read(at)).transpose()
    }

    /// Text, or a number as text. No more is read than could be shown.
    pub fn words(self, at: usize) -> Result<Cow<'a, str>, String> {
        match self.get(at) {
            Value::Text(text) => Ok(String::from_utf8_lossy(&text[..text.len().min(4096)])),
            Value::Number(number) => Ok(number.to_string().into()),
            _ => Err(self.mismatch("text", at)),
        }
    }
}

/// What an error calls a value.
pub(super) fn describe(value: Value) -> &'static str {
    match value {
        Value::Nil => "nil",
        Value::Flag(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::Text(_) => "text",
        Value::Vector(_) => "a vector",
        Value::Handle(_) => "an organism",
        Value::Table(_) => "a table",
        Value::Function(_) => "a function",
        Value::Buffer(_) => "a buffer",
        Value::Coroutine(_) => "a coroutine",
        Value::Object(_) => "`me` or other userdata",
    }
}
