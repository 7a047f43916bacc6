//! Reading a call's arguments, with errors that say what was wanted.

use std::borrow::Cow;

use super::vm::{Call, LuaTable, LuaValue, StackFrame};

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
    pub fn frame(self) -> StackFrame<'a> {
        self.call.frame()
    }

    #[inline(always)]
    pub fn get(self, at: usize) -> LuaValue<'a> {
        self.call.argument(at)
    }

    #[inline]
    pub fn is_nil(self, at: usize) -> bool {
        matches!(self.get(at), LuaValue::Nil)
    }

    #[cold]
    pub fn refuse(self, wanted: &str, got: impl std::fmt::Display) -> String {
        format!("{} needs {wanted}, not {got}", self.function)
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

    /// A whole number from 0 to `max`.
    pub fn whole(self, at: usize, max: u64) -> Result<u64, String> {
        let number = self.number(at)?;
        if number.fract() == 0.0 && (0.0..=max as f64).contains(&number) {
            return Ok(number as u64);
        }
        let limit = if max == u64::MAX { "up".to_owned() } else { format!("to {max}") };
        Err(self.refuse(&format!("a whole number from 0 {limit}"), number))
    }

    pub fn table(self, at: usize) -> Result<LuaTable<'a>, String> {
        if let LuaValue::Table(table) = self.get(at) { Ok(table) } else { Err(self.mismatch("a table", at)) }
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

    pub fn optional_text(self, at: usize) -> Result<Option<Cow<'a, str>>, String> {
        self.optional(at, |at| self.text(at))
    }

    /// Text, or a number as text. No more is read than could be shown.
    pub fn text(self, at: usize) -> Result<Cow<'a, str>, String> {
        match self.get(at) {
            LuaValue::Text(text) => Ok(String::from_utf8_lossy(&text[..text.len().min(4096)])),
            LuaValue::Number(number) => Ok(number.to_string().into()),
            _ => Err(self.mismatch("text", at)),
        }
    }
}

/// A value's type, as errors name it.
pub(super) fn describe(value: LuaValue) -> &'static str {
    match value {
        LuaValue::Nil => "nil",
        LuaValue::Flag(_) => "a boolean",
        LuaValue::Number(_) => "a number",
        LuaValue::Text(_) => "text",
        LuaValue::Vector(_) => "a vector",
        LuaValue::Handle(_) => "an organism",
        LuaValue::Table(_) => "a table",
        LuaValue::Function(_) => "a function",
        LuaValue::Buffer(_) => "a buffer",
        LuaValue::Coroutine(_) => "a coroutine",
        LuaValue::Userdata(_) => "`me` or other userdata",
    }
}
