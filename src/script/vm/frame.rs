//! The innermost call of a running machine, where values are made and steps are charged.

use std::ffi::{CStr, c_int};
use std::mem;

use mlua_sys as ffi;

use super::line::{Line, file_in};
use super::meter::Meter;
use super::watchdog::STEPS_PER_CHECK;

#[derive(Clone, Copy)]
pub struct StackFrame<'f> {
    state: *mut ffi::lua_State,
    pub(super) meter: &'f Meter,
}

impl StackFrame<'_> {
    /// # Safety
    /// `state` must be a machine's, and stay inside one callback from Luau for as long as the frame lives.
    #[inline]
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: a machine's user data is its meter, which outlives its state.
        Self { state, meter: unsafe { &*(*ffi::lua_callbacks(state)).userdata.cast() } }
    }

    /// A live state in a protected call, whose innermost call is this frame's: safe code runs in a
    /// call further in only as a `Native`, which can reach no frame but its own.
    #[inline]
    pub(super) fn state(self) -> *mut ffi::lua_State {
        self.meter.expect_ready();
        self.state
    }

    /// How many values the frame holds, which is the position of the last.
    #[inline]
    pub(super) fn top(self) -> c_int {
        // SAFETY: the state is live.
        unsafe { ffi::lua_gettop(self.state()) }
    }

    /// Raises an error unless a value from `other` can be used here.
    #[inline]
    pub(super) fn expect_same(self, other: StackFrame) {
        if self.state != other.state {
            self.raise("a value of another machine was used");
        }
    }

    #[cold]
    pub(super) fn raise(self, cause: &str) -> ! {
        // SAFETY: the call is protected, and the error is pushed first.
        unsafe {
            ffi::lua_pushlstring_(self.state(), cause.as_ptr().cast(), cause.len());
            ffi::lua_error(self.state)
        }
    }

    /// This run's limit on steps.
    pub fn budget(self) -> u32 {
        self.meter.budget.get()
    }

    /// Counts work. Once the budget is spent this keeps failing, so `pcall` cannot carry on.
    #[inline]
    pub fn spend(self, steps: usize) {
        let left = self.meter.steps_left.get().saturating_sub_unsigned(steps as u64);
        self.meter.steps_left.set(left);
        if left < self.meter.next_check.get() {
            self.check_limits();
        }
    }

    #[cold]
    fn check_limits(self) {
        let Meter { steps_left, next_check, watchdog, .. } = self.meter;
        if steps_left.get() >= 0 {
            next_check.set((steps_left.get() - STEPS_PER_CHECK).max(0));
            watchdog.check();
            if !watchdog.has_fired() {
                return;
            }
            steps_left.set(-1);
        }
        self.note_line();
        self.raise("the script's budget is spent");
    }

    /// Takes the script's present line as that of the run's failure, unless it has one.
    #[cold]
    pub(super) fn note_line(self) {
        self.meter.failed_at.set(self.meter.failed_at.get().or_else(|| self.line()));
    }

    /// The line being run by the innermost function of the script or its modules.
    pub fn line(self) -> Option<Line> {
        // SAFETY: the record holds only numbers and raw pointers.
        let mut record: ffi::lua_Debug = unsafe { mem::zeroed() };
        let mut level = 0;
        // SAFETY: any level may be asked for, and these options push nothing.
        while unsafe { ffi::lua_getinfo(self.state(), level, c"sl".as_ptr(), &raw mut record) } != 0 {
            // SAFETY: the option `s` has set it to a C string.
            let chunk = unsafe { CStr::from_ptr(record.source) };
            if let Some(file) = file_in(chunk) {
                return usize::try_from(record.currentline).ok().map(|number| Line { file, number });
            }
            level += 1;
        }
        None
    }
}
