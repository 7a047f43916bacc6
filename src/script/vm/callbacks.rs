//! What Luau calls while a machine runs.

use std::ffi::{c_char, c_int};
use std::slice;

use mlua_sys as ffi;

use super::atoms::Atom;
use super::call::{Call, CallResult};
use super::frame::StackFrame;
use super::line::Line;
use super::registry::LuaRef;

pub(super) type Work<'w> = &'w mut dyn FnMut(StackFrame) -> CallResult;
pub(super) type OnLine<'o> = &'o dyn Fn(StackFrame, Line);

pub(super) fn on_error(call: &mut Call) -> CallResult {
    call.frame().note_line();
    LuaRef::spare(call.frame()).set(call.frame(), call.argument(1));
    call.returns_arguments()
}

pub(super) fn do_work(call: &mut Call) -> CallResult {
    let work = call.frame().meter.work.take().ok_or("there is no work")?;
    // SAFETY: `Machine::protect` holds the work for as long as it is set, and it can be taken only once.
    (unsafe { &mut *work.cast::<Work>() })(call.frame())
}

/// Luau calls this at each call, return and loop iteration, and while it matches a pattern.
pub(super) unsafe extern "C-unwind" fn count_step(state: *mut ffi::lua_State, collector_phase: c_int) {
    if collector_phase < 0 {
        // SAFETY: scripts run only inside `Machine::protect`, and the frame does not leave this callback.
        unsafe { StackFrame::new(state) }.spend(1);
    }
}

pub(super) unsafe extern "C-unwind" fn atom_of(_: *mut ffi::lua_State, text: *const c_char, length: usize) -> i16 {
    // SAFETY: Luau passes a string's own bytes.
    Atom::number_of(unsafe { slice::from_raw_parts(text.cast(), length) })
}

/// Luau calls this before each instruction of a traced run.
pub(super) unsafe extern "C-unwind" fn trace_instruction(state: *mut ffi::lua_State, record: *mut ffi::lua_Debug) {
    // SAFETY: Luau has filled in the record's line, and lets a hook push above the function's registers.
    let (frame, place) = unsafe { (StackFrame::new(state), ((*record).currentline, ffi::lua_stackdepth(state))) };
    // A call may lead to the line of the same number in another file.
    if frame.meter.last_line.replace(place) != place
        && let (Some(on_line), Some(line)) = (frame.meter.on_line.get(), frame.line())
    {
        // SAFETY: `Machine::trace_as` holds it for as long as it is set. It was made outside any frame.
        frame.meter.guarded(|| (unsafe { *on_line.cast::<OnLine>() })(frame, line));
    }
}
