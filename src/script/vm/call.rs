use std::cell::Cell;
use std::ffi::{CStr, CString, c_int};
use std::{mem, ptr};

use mlua_sys as ffi;

use super::atoms::Atom;
use super::frame::StackFrame;
use super::meter::Role;
use super::push::{LuaHandle, Push, PushAll};
use super::slot::StackSlot;
use super::value::LuaValue;

/// The error that a Rust function raises, if any. It passes its results to [`Call::returns`].
pub type CallResult = Result<(), String>;

/// One call of a Rust function. Arguments count from 1; in a method, 1 stands before the colon.
pub struct Call<'c> {
    frame: StackFrame<'c>,
    /// The frame's first `count` positions change only through `&mut self`.
    count: c_int,
    /// How many values at the top of the frame are its results.
    results: Cell<c_int>,
}

impl Call<'_> {
    #[inline]
    pub fn frame(&self) -> StackFrame<'_> {
        self.frame
    }

    /// How many arguments there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.count as usize
    }

    #[inline]
    fn slot(&self, at: usize) -> Option<StackSlot<'_>> {
        (1..=self.count()).contains(&at).then_some(StackSlot { frame: self.frame, at: at as c_int })
    }

    /// A missing one is nil.
    #[inline(always)]
    pub fn argument(&self, at: usize) -> LuaValue<'_> {
        if let Some(slot) = self.slot(at) { LuaValue::at(slot) } else { LuaValue::Nil }
    }

    /// An argument that is a number, or text that reads as one.
    #[inline]
    pub fn number(&self, at: usize) -> Option<f64> {
        self.slot(at)?.number()
    }

    #[inline]
    pub fn handle(&self, at: usize) -> Option<LuaHandle> {
        self.slot(at)?.handle()
    }

    /// An argument, as a name.
    #[inline]
    pub fn atom(&self, at: usize) -> Atom {
        let mut atom = Atom::NONE;
        if let Some(slot) = self.slot(at) {
            // SAFETY: the position holds a value, and Luau ignores any that is not text.
            unsafe { ffi::lua_tostringatom(self.frame.state(), slot.at, &raw mut atom.0) };
        }
        atom
    }

    /// The method that a `__namecall` stands for.
    #[inline]
    pub fn method(&self) -> Atom {
        let mut atom = Atom::NONE;
        // SAFETY: the state is live, and need not have called a method.
        unsafe { ffi::lua_namecallatom(self.frame.state(), &raw mut atom.0) };
        atom
    }

    pub fn method_name(&self) -> String {
        // SAFETY: it gives null or a C string, which is copied at once.
        unsafe {
            let name = ffi::lua_namecallatom(self.frame.state(), ptr::null_mut());
            if name.is_null() { String::new() } else { CStr::from_ptr(name).to_string_lossy().into_owned() }
        }
    }

    /// The function's [upvalue](Native::with_upvalue), or nil.
    pub fn upvalue(&self) -> impl Push {
        Upvalue(self.frame)
    }

    /// Calls `read` with the current run's turn, if it has this role.
    #[inline(always)]
    pub fn with_turn<Of: Role, Output>(&self, read: impl FnOnce(&Of::Context<'_>) -> Output) -> Option<Output> {
        self.frame.meter.with_turn::<Of, _>(read)
    }

    /// Sets the results. It is an error to do so twice, or while a value is borrowed.
    #[inline(always)]
    pub fn returns(&self, results: impl PushAll) -> CallResult {
        if self.frame.top() != self.count {
            self.frame.raise("results were set at a bad time");
        }
        // SAFETY: they are returned to Luau. Nothing is borrowed, so nothing below them is still to be taken off.
        self.results.set(unsafe { results.push_all(self.frame) });
        Ok(())
    }

    pub fn returns_arguments(&self) -> CallResult {
        self.returns(())?;
        self.results.set(self.count);
        Ok(())
    }

    /// A missing argument stays missing.
    pub fn replace_argument(&mut self, at: usize, value: impl Push) {
        if let Some(StackSlot { frame, at }) = self.slot(at) {
            // SAFETY: the position holds an argument, which no one has borrowed. Luau takes the value off.
            unsafe {
                value.push(frame);
                ffi::lua_replace(frame.state(), at);
            }
        }
    }

    /// Lets a C function take this call as its own. Its results become this call's results, and its last arguments.
    ///
    /// # Safety
    /// The function must need no upvalue or continuation, and must not yield.
    #[inline]
    pub(super) unsafe fn delegate_to(&mut self, function: ffi::lua_CFunction) -> usize {
        // SAFETY: nothing is borrowed from the frame, so the function may change it as it likes.
        self.results.set(unsafe { function(self.frame.state()) });
        self.count = self.frame.top();
        self.results.get() as usize
    }

    /// Runs `function` as the call that Luau has just made.
    ///
    /// # Safety
    /// `state` must be a machine's, and the caller a C function that it has called.
    #[inline(always)]
    pub(super) unsafe fn enter(state: *mut ffi::lua_State, function: impl FnOnce(&mut Call) -> CallResult) -> c_int {
        // SAFETY: the frame does not leave this callback.
        let frame = unsafe { StackFrame::new(state) };
        let mut call = Call { frame, count: frame.top(), results: Cell::new(0) };
        frame.meter.guarded(|| function(&mut call)).map_or_else(|cause| frame.raise(&cause), |()| call.results.get())
    }
}

struct Upvalue<'c>(StackFrame<'c>);

// SAFETY: it pushes one value.
unsafe impl Push for Upvalue<'_> {
    unsafe fn push(self, frame: StackFrame) {
        frame.expect_same(self.0);
        // SAFETY: a C function is running, and an upvalue that it lacks reads as nil.
        unsafe { ffi::lua_pushvalue(frame.state(), ffi::lua_upvalueindex(1)) }
    }
}

/// A copy of a function that captures nothing.
///
/// # Safety
/// A value of this type must have existed.
#[inline(always)]
pub(super) unsafe fn zero_sized<Function: Copy + Sync + 'static>() -> Function {
    const { assert!(size_of::<Function>() == 0, "a function for Luau must capture nothing") };
    // SAFETY: it has no bytes, and any thread may copy the value that existed.
    unsafe { mem::zeroed() }
}

/// A Rust function that Luau can call.
#[derive(Clone, Copy)]
pub struct Native(pub(super) ffi::lua_CFunction);

impl Native {
    pub const fn new<Function: Fn(&mut Call) -> CallResult + Copy + Sync + 'static>(_: Function) -> Self {
        unsafe extern "C-unwind" fn entry<Function>(state: *mut ffi::lua_State) -> c_int
        where
            Function: Fn(&mut Call) -> CallResult + Copy + Sync + 'static,
        {
            // SAFETY: only a machine calls this, and `new` was given such a function.
            unsafe { Call::enter(state, zero_sized::<Function>()) }
        }
        Self(entry::<Function>)
    }

    /// As a value. `name` appears in Luau's own errors.
    pub fn named(self, name: &str) -> impl Push {
        self.with_upvalue(name, ())
    }

    /// As a value with upvalues.
    pub fn with_upvalue(self, name: &str, held: impl PushAll) -> impl Push {
        Closure(self.0, CString::new(name).unwrap_or_default(), held)
    }
}

pub(super) struct Closure<Upvalue>(pub ffi::lua_CFunction, pub CString, pub Upvalue);

// SAFETY: the closure takes the place of its upvalues.
unsafe impl<Upvalue: PushAll> Push for Closure<Upvalue> {
    unsafe fn push(self, frame: StackFrame) {
        // SAFETY: Luau takes off the values that are pushed here, of which a closure may have 255, and copies the name.
        unsafe {
            let held = u8::try_from(self.2.push_all(frame)).unwrap_or_else(|_| frame.raise("too many upvalues"));
            ffi::lua_pushcclosured(frame.state(), self.0, self.1.as_ptr(), held.into());
        }
    }
}
