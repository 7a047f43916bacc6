//! A thin layer over Luau's C interface, which costs a fraction of mlua's for each field and method.
//!
//! A [`Stack`] exists only inside a protected call, where the collector is stopped. So any method
//! may raise a Luau error, which unwinds like a panic, and text stays put until the call ends.
//! Callers keep to C's rules: positions are of values that exist, tables are tables, and more than
//! a dozen pushes need [`Stack::reserve`].

use std::ffi::{CStr, c_int};
use std::marker::PhantomData;

use mlua::ffi;

use super::machine::Meter;

/// How many values a native function returns, or the error that it raises.
pub(super) type Answer = Result<c_int, String>;
pub(super) type Native = ffi::lua_CFunction;

/// Makes a `fn(Stack) -> Answer` callable from Luau.
macro_rules! native {
    ($function:expr) => {{
        unsafe extern "C-unwind" fn entry(state: *mut mlua::ffi::lua_State) -> std::ffi::c_int {
            let function: fn($crate::script::stack::Stack) -> $crate::script::stack::Answer = $function;
            // SAFETY: Luau calls this only from a machine's protected call.
            let stack = unsafe { $crate::script::stack::Stack::new(state) };
            function(stack).unwrap_or_else(|cause| stack.raise(&cause))
        }
        entry as $crate::script::stack::Native
    }};
}
pub(super) use native;

/// Positions that name tables outside the stack.
pub(super) const GLOBALS: c_int = ffi::LUA_GLOBALSINDEX;
const REGISTRY: c_int = ffi::LUA_REGISTRYINDEX;

/// What is at a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item<'a> {
    Nil,
    Flag(bool),
    Number(f64),
    Text(&'a [u8]),
    Vector(f32, f32),
    /// A number that scripts can hold but not read or forge.
    Handle,
    Table,
    Function,
    Other,
}

impl Item<'_> {
    /// What an error calls it.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Flag(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::Text(_) => "text",
            Self::Vector(..) => "a vector",
            Self::Handle => "an organism",
            Self::Table => "a table",
            Self::Function => "a function",
            Self::Other => "`me` or its trails",
        }
    }
}

/// A value that is kept for as long as its machine.
#[derive(Clone, Copy)]
pub(super) struct Kept(c_int);

/// The values of the running function: 1 is the first argument, and -1 the last value pushed.
#[derive(Clone, Copy)]
pub(super) struct Stack<'a> {
    state: *mut ffi::lua_State,
    call: PhantomData<&'a Meter>,
}

// SAFETY, for every block below: `state` is live and in a protected call, as `new` demands.
impl<'a> Stack<'a> {
    /// # Safety
    /// `state` must be a machine's, and in a protected call for all of `'a`.
    pub unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self { state, call: PhantomData }
    }

    #[inline]
    pub fn meter(self) -> &'a Meter {
        unsafe { &*(*ffi::lua_callbacks(self.state)).userdata.cast() }
    }

    pub fn raise(self, cause: &str) -> ! {
        self.reserve(1);
        self.push_text(cause.as_bytes());
        unsafe { ffi::lua_error(self.state) }
    }

    #[inline]
    pub fn top(self) -> c_int {
        unsafe { ffi::lua_gettop(self.state) }
    }

    #[inline]
    pub fn pop(self, count: c_int) {
        unsafe { ffi::lua_pop(self.state, count) }
    }

    pub fn reserve(self, count: c_int) {
        unsafe { ffi::lua_rawcheckstack(self.state, count) }
    }

    /// A missing argument is `Nil`.
    #[inline]
    pub fn item(self, at: c_int) -> Item<'a> {
        unsafe {
            match ffi::lua_type(self.state, at) {
                ffi::LUA_TNONE | ffi::LUA_TNIL => Item::Nil,
                ffi::LUA_TBOOLEAN => Item::Flag(ffi::lua_toboolean(self.state, at) != 0),
                ffi::LUA_TNUMBER => Item::Number(ffi::lua_tonumber(self.state, at)),
                ffi::LUA_TSTRING => Item::Text(self.text(at)),
                ffi::LUA_TVECTOR => {
                    let parts = ffi::lua_tovector(self.state, at);
                    Item::Vector(*parts, *parts.add(1))
                }
                ffi::LUA_TLIGHTUSERDATA => Item::Handle,
                ffi::LUA_TTABLE => Item::Table,
                ffi::LUA_TFUNCTION => Item::Function,
                _ => Item::Other,
            }
        }
    }

    /// Empty if it is not text. A number turns into text in its place.
    #[inline]
    pub fn text(self, at: c_int) -> &'a [u8] {
        let mut length = 0;
        let start = unsafe { ffi::lua_tolstring(self.state, at, &raw mut length) };
        if start.is_null() { b"" } else { unsafe { std::slice::from_raw_parts(start.cast(), length) } }
    }

    #[inline]
    pub fn handle(self, at: c_int) -> Option<usize> {
        unsafe { ffi::lua_tolightuserdata(self.state, at) }.addr().checked_sub(1)
    }

    /// A number, or text that reads as one.
    #[inline]
    pub fn coerce_number(self, at: c_int) -> Option<f64> {
        let mut is_number = 0;
        let number = unsafe { ffi::lua_tonumberx(self.state, at, &raw mut is_number) };
        (is_number != 0).then_some(number)
    }

    /// A table's or function's identity.
    pub fn address(self, at: c_int) -> usize {
        unsafe { ffi::lua_topointer(self.state, at).addr() }
    }

    /// The length of a list or text.
    pub fn length(self, at: c_int) -> usize {
        unsafe { ffi::lua_objlen(self.state, at) }
    }

    /// The method's name, in a `__namecall`.
    #[inline]
    pub fn method_name(self) -> &'a [u8] {
        let name = unsafe { ffi::lua_namecallatom(self.state, std::ptr::null_mut()) };
        if name.is_null() { b"" } else { unsafe { CStr::from_ptr(name) }.to_bytes() }
    }

    #[inline]
    pub fn push_nil(self) {
        unsafe { ffi::lua_pushnil(self.state) }
    }

    #[inline]
    pub fn push_flag(self, flag: bool) {
        unsafe { ffi::lua_pushboolean(self.state, flag.into()) }
    }

    #[inline]
    pub fn push_number(self, number: f64) {
        unsafe { ffi::lua_pushnumber(self.state, number) }
    }

    #[inline]
    pub fn push_text(self, text: &[u8]) {
        unsafe { ffi::lua_pushlstring_(self.state, text.as_ptr().cast(), text.len()) }
    }

    /// All handles share one metatable.
    #[inline]
    pub fn push_handle(self, handle: usize) {
        unsafe { ffi::lua_pushlightuserdata(self.state, std::ptr::without_provenance_mut(handle + 1)) }
    }

    /// A value with nothing in it, to carry a metatable.
    pub fn push_object(self) {
        unsafe { ffi::lua_newuserdata(self.state, 0) };
    }

    #[inline]
    pub fn push_table(self, listed: usize, named: usize) {
        unsafe { ffi::lua_createtable(self.state, listed as c_int, named as c_int) }
    }

    #[inline]
    pub fn push_copy(self, at: c_int) {
        unsafe { ffi::lua_pushvalue(self.state, at) }
    }

    /// `name` appears in errors about its arguments.
    pub fn push_native(self, name: &'static CStr, function: Native) {
        unsafe { ffi::lua_pushcfunctiond(self.state, function, name.as_ptr()) }
    }

    /// Replaces the function on top by `wrapper`, which may push it or run it.
    pub fn wrap(self, name: &'static CStr, wrapper: Native) {
        unsafe { ffi::lua_pushcclosured(self.state, wrapper, name.as_ptr(), 1) }
    }

    pub fn push_wrapped(self) {
        self.push_copy(ffi::lua_upvalueindex(1));
    }

    /// Runs the wrapped built-in on this call's arguments, and returns the number of its results.
    pub fn run_wrapped(self) -> c_int {
        unsafe { ffi::lua_tocfunction(self.state, ffi::lua_upvalueindex(1)).map_or(0, |wrapped| wrapped(self.state)) }
    }

    /// Pushes the function that is a compiled file's top level.
    pub fn push_chunk(self, name: &CStr, bytecode: &[u8]) {
        if unsafe { ffi::luau_load(self.state, name.as_ptr(), bytecode.as_ptr().cast(), bytecode.len(), 0) } != 0 {
            unsafe { ffi::lua_error(self.state) }
        }
    }

    /// Calls the function below the last `arguments` values, and leaves `results` in their place.
    #[inline]
    pub fn call(self, arguments: c_int, results: c_int) {
        unsafe { ffi::lua_call(self.state, arguments, results) }
    }

    /// Pops a value into a position.
    pub fn replace(self, at: c_int) {
        unsafe { ffi::lua_replace(self.state, at) }
    }

    #[inline]
    pub fn are_same(self, one: c_int, other: c_int) -> bool {
        unsafe { ffi::lua_rawequal(self.state, one, other) != 0 }
    }

    /// Pops a value, and keeps it.
    pub fn keep(self) -> Kept {
        let kept = Kept(unsafe { ffi::lua_ref(self.state, -1) });
        self.pop(1);
        kept
    }

    #[inline]
    pub fn push_kept(self, kept: Kept) {
        self.get_listed(REGISTRY, kept.0);
    }

    /// Pops a value into the place of one that was kept, which must not have been nil.
    #[inline]
    pub fn set_kept(self, kept: Kept) {
        self.set_listed(REGISTRY, kept.0);
    }

    /// Pushes a table's field. Like all access here, it ignores metatables.
    #[inline]
    pub fn get(self, table: c_int, name: &CStr) {
        unsafe { ffi::lua_rawgetfield(self.state, table, name.as_ptr()) };
    }

    #[inline]
    pub fn get_listed(self, table: c_int, place: c_int) {
        unsafe { ffi::lua_rawgeti_(self.state, table, place) };
    }

    /// Pops a value into a table's field.
    #[inline]
    pub fn set(self, table: c_int, name: &CStr) {
        unsafe { ffi::lua_rawsetfield(self.state, table, name.as_ptr()) }
    }

    #[inline]
    pub fn set_listed(self, table: c_int, place: c_int) {
        unsafe { ffi::lua_rawseti_(self.state, table, place) }
    }

    /// Pops a value, and the key below it, into a table.
    #[inline]
    pub fn set_keyed(self, table: c_int) {
        unsafe { ffi::lua_rawset(self.state, table) }
    }

    /// Calls `visit` with each key at -2 and its value at -1, in no set order. `table` counts from 1.
    #[inline]
    pub fn each_entry(self, table: c_int, mut visit: impl FnMut() -> Result<(), String>) -> Result<(), String> {
        self.reserve(6);
        let mut next = 0;
        loop {
            next = unsafe { ffi::lua_rawiter(self.state, table, next) };
            if next < 0 {
                return Ok(());
            }
            visit()?;
            self.pop(2);
        }
    }

    pub fn freeze(self, table: c_int) {
        unsafe { ffi::lua_setreadonly(self.state, table, 1) }
    }

    /// Pushes a value's metatable, if it has one.
    #[inline]
    pub fn push_metatable(self, at: c_int) -> bool {
        unsafe { ffi::lua_getmetatable(self.state, at) != 0 }
    }

    /// Pops a table, and makes it a value's metatable.
    pub fn set_metatable(self, at: c_int) {
        unsafe { ffi::lua_setmetatable(self.state, at) };
    }

    pub fn has_metamethod(self, at: c_int, name: &CStr) -> bool {
        let found = unsafe { ffi::luaL_getmetafield_(self.state, at, name.as_ptr()) } != 0;
        self.pop(found.into());
        found
    }

    /// Pushes the value of an outer local that a function uses, counted from 1, and returns its name.
    #[inline]
    pub fn push_upvalue(self, function: c_int, number: c_int) -> Option<&'a CStr> {
        let name = unsafe { ffi::lua_getupvalue(self.state, function, number) };
        (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) })
    }

    /// Pops a value into an outer local that a function uses.
    pub fn set_upvalue(self, function: c_int, number: c_int) {
        unsafe { ffi::lua_setupvalue(self.state, function, number) };
    }

    /// The line being run by the innermost function of the chunk with this name.
    pub fn line_in(self, chunk: &CStr) -> Option<usize> {
        let mut frame: ffi::lua_Debug = unsafe { std::mem::zeroed() };
        let mut level = 0;
        while unsafe { ffi::lua_getinfo(self.state, level, c"sl".as_ptr(), &raw mut frame) } != 0 {
            if unsafe { CStr::from_ptr(frame.source) } == chunk {
                return usize::try_from(frame.currentline).ok();
            }
            level += 1;
        }
        None
    }

    /// Opens the libraries that reach nothing outside the machine, and lets scripts cache their functions.
    pub fn open_libraries(self) {
        use ffi::{luaopen_base, luaopen_bit32, luaopen_math, luaopen_string, luaopen_table, luaopen_vector};
        for open in [luaopen_base, luaopen_math, luaopen_string, luaopen_table, luaopen_bit32, luaopen_vector] {
            self.push_native(c"open", open);
            self.push_text(b"");
            self.call(1, 0);
        }
        unsafe { ffi::lua_setsafeenv(self.state, GLOBALS, 1) }
    }
}
