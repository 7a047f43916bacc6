//! A Luau virtual machine that counts its steps and its memory.

use std::any::TypeId;
use std::cell::Cell;
use std::ffi::c_int;
use std::rc::Rc;
use std::time::Duration;
use std::{ptr, slice};

use mlua_sys as ffi;

use super::call::Native;
use super::callbacks::{OnLine, Work, atom_of, count_step, do_work, on_error, trace_instruction};
use super::frame::StackFrame;
use super::libraries::{self, Wrapper};
use super::line::Line;
use super::meter::{Meter, Role, VmStatus, allocate};
use super::registry::LuaRef;
use super::watchdog::STEPS_PER_CHECK;

/// Garbage is left until there is this much, which still fits a processor's cache.
const GC_THRESHOLD: usize = 512 << 10;
/// The stack positions of two functions that stay below every run.
const ON_ERROR: c_int = 1;
const DO_WORK: c_int = 2;

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub steps: u32,
    /// Bytes above the machine's [baseline](Machine::set_baseline).
    pub bytes: usize,
    pub time: Duration,
}

impl Limits {
    pub const UNLIMITED: Self = Self { steps: u32::MAX, bytes: usize::MAX, time: Duration::MAX };
}

/// A run that failed.
#[derive(Debug, PartialEq)]
pub struct RunError {
    pub why: StopReason,
    /// The line that the script was running.
    pub line: Option<Line>,
}

#[derive(Debug, PartialEq)]
pub enum StopReason {
    /// It was refused more than this many bytes, even if the script caught the error.
    OutOfMemory(usize),
    OutOfSteps(u32),
    /// Unlike the others, this may not happen again.
    OutOfTime(Duration),
    /// `None` if what was raised is neither text nor a number.
    Error(Option<String>),
}

pub struct Machine {
    state: *mut ffi::lua_State,
    meter: Rc<Meter>,
    baseline_bytes: usize,
    collect_at: usize,
}

// SAFETY: a Luau state is tied to no thread, and nothing outside the machine shares it or the meter.
unsafe impl Send for Machine {}

impl Machine {
    /// A machine with Luau's libraries, in which the named built-ins are wrapped.
    pub fn new<'n>(wrappers: impl Iterator<Item = (&'n str, Wrapper)>) -> Result<Self, RunError> {
        let meter = Rc::new(Meter::new());
        let shared = Rc::as_ptr(&meter).cast_mut().cast();
        // SAFETY: the meter outlives the state. A new state has room for the two functions.
        let state = unsafe {
            let state = ffi::lua_newstate(allocate, shared);
            if state.is_null() {
                let why = StopReason::Error(Some("there is no memory left to start Luau".to_owned()));
                return Err(RunError { why, line: None });
            }
            ffi::lua_gc(state, ffi::LUA_GCSTOP, 0);
            let callbacks = &mut *ffi::lua_callbacks(state);
            callbacks.userdata = shared;
            callbacks.interrupt = Some(count_step);
            callbacks.useratom = Some(atom_of);
            callbacks.debugstep = Some(trace_instruction);
            ffi::lua_pushcfunction(state, Native::new(on_error).0);
            ffi::lua_pushcfunction(state, Native::new(do_work).0);
            state
        };
        let mut machine = Self { state, meter, baseline_bytes: 0, collect_at: usize::MAX };
        machine.run(Limits::UNLIMITED, |frame| {
            // Allocate the error's registry entry now, since memory may have run out when it is needed.
            LuaRef::spare(frame).set(frame, false);
            libraries::open(frame, wrappers)
        })?;
        Ok(machine)
    }

    /// As [`Self::run`], with a turn for Rust functions to use.
    #[inline]
    pub fn run_as<Of: Role, Output>(
        &mut self,
        turn: &Of::Context<'_>,
        limits: Limits,
        work: impl FnOnce(StackFrame) -> Result<Output, String>,
    ) -> Result<Output, RunError> {
        // A panic would leave this set, but in a machine that never runs again.
        self.meter.turn.set(Some((TypeId::of::<Of>(), ptr::from_ref(turn).cast())));
        let result = self.run(limits, work);
        self.meter.turn.set(None);
        result
    }

    /// As [`Self::run_as`], but slowly, telling `on_line` each time that the script comes to another line.
    pub fn trace_as<Of: Role, Output>(
        &mut self,
        turn: &Of::Context<'_>,
        limits: Limits,
        on_line: OnLine,
        work: impl FnOnce(StackFrame) -> Result<Output, String>,
    ) -> Result<Output, RunError> {
        self.meter.on_line.set(Some((&raw const on_line).cast()));
        self.meter.last_line.set((0, 0));
        // SAFETY: the state is live, and this only sets a flag.
        unsafe { ffi::lua_singlestep(self.state, 1) };
        let result = self.run_as::<Of, _>(turn, limits, work);
        // SAFETY: the same.
        unsafe { ffi::lua_singlestep(self.state, 0) };
        self.meter.on_line.set(None);
        result
    }

    /// Runs `work` in a protected call. Nothing is collected during it, so that neither weak tables
    /// nor the step count can show when the collector ran.
    #[inline]
    pub fn run<Output>(
        &mut self,
        limits: Limits,
        work: impl FnOnce(StackFrame) -> Result<Output, String>,
    ) -> Result<Output, RunError> {
        if self.meter.bytes.get() > self.collect_at {
            self.collect();
        }
        let meter = &*self.meter;
        meter.steps_left.set(limits.steps.into());
        meter.max_bytes.set(self.baseline_bytes.saturating_add(limits.bytes));
        meter.next_check.set((meter.steps_left.get() - STEPS_PER_CHECK).max(0));
        meter.watchdog.reset(limits.time);
        meter.budget.set(limits.steps);
        meter.has_scratch.set(false);
        meter.out_of_memory.set(false);
        meter.failed_at.set(None);
        let (mut work, mut output) = (Some(work), None);
        let error = self.protect(&mut |frame| {
            output = work.take().map(|work| work(frame)).transpose()?;
            Ok(())
        });
        meter.max_bytes.set(usize::MAX);
        let why = match output {
            _ if meter.watchdog.has_fired() => StopReason::OutOfTime(limits.time),
            _ if meter.out_of_memory.get() => StopReason::OutOfMemory(limits.bytes),
            _ if meter.steps_left.get() < 0 => StopReason::OutOfSteps(limits.steps),
            Some(output) => return Ok(output),
            None => StopReason::Error(error),
        };
        Err(RunError { why, line: meter.failed_at.get() })
    }

    /// The steps that the last run used.
    #[inline]
    pub fn steps_used(&self) -> u32 {
        self.meter.budget.get() - self.meter.steps_left.get().max(0) as u32
    }

    /// Runs `work` in a protected call, and returns its error if that is text or a number.
    fn protect(&self, mut work: Work) -> Option<String> {
        self.meter.expect_ready();
        let _running = Running::begin(&self.meter);
        self.meter.work.set(Some((&raw mut work).cast()));
        // SAFETY: the two functions are in their places, and nothing here allocates outside the protected call.
        let status = unsafe {
            ffi::lua_pushvalue(self.state, DO_WORK);
            ffi::lua_pcall(self.state, 0, 0, ON_ERROR)
        };
        self.meter.work.set(None);
        if status == ffi::LUA_OK {
            return None;
        }
        // SAFETY: the error is on top. It is read as its own type, and copied before it is taken off.
        unsafe {
            let error = match ffi::lua_type(self.state, -1) {
                ffi::LUA_TNUMBER => Some(ffi::lua_tonumber(self.state, -1).to_string()),
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(self.state, -1, &raw mut length);
                    Some(String::from_utf8_lossy(slice::from_raw_parts(start.cast(), length)).into_owned())
                }
                _ => None,
            };
            ffi::lua_pop(self.state, 1);
            error
        }
    }

    /// Collects garbage, and takes the memory still in use as the baseline for later limits.
    pub fn set_baseline(&mut self) {
        self.collect();
        self.baseline_bytes = self.meter.bytes.get();
    }

    fn collect(&mut self) {
        self.protect(&mut |frame| {
            // SAFETY: this run is the only one, and has borrowed no text.
            unsafe { ffi::lua_gc(frame.state(), ffi::LUA_GCCOLLECT, 0) };
            Ok(())
        });
        // SAFETY: the state is live. A collection restarts the collector, so it is stopped again.
        unsafe { ffi::lua_gc(self.state, ffi::LUA_GCSTOP, 0) };
        self.collect_at = self.meter.bytes.get() + GC_THRESHOLD;
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: the state is not used again. Closing frees its calls too, even those that a panic left.
        unsafe { ffi::lua_close(self.state) }
    }
}

thread_local! {
    static RUNNING: Cell<*const Meter> = const { Cell::new(ptr::null()) };
}

/// Suspends the machine inside whose run another begins. An error of the outer one would otherwise
/// be caught by the inner, and leave the outer in the middle of a call.
struct Running<'m> {
    outer: Option<(&'m Meter, VmStatus)>,
}

impl<'m> Running<'m> {
    #[inline]
    fn begin(meter: &'m Meter) -> Self {
        // SAFETY: runs on one thread nest, and the outer one holds its meter until it ends.
        let outer = unsafe { RUNNING.replace(meter).as_ref() };
        Self { outer: outer.map(|outer| (outer, outer.status.replace(VmStatus::Suspended))) }
    }
}

impl Drop for Running<'_> {
    #[inline]
    fn drop(&mut self) {
        RUNNING.set(self.outer.map_or(ptr::null(), |(outer, status)| {
            outer.status.set(status);
            outer
        }));
    }
}
