//! A Luau virtual machine that counts its steps and its memory.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};
use std::ptr;
use std::rc::Rc;

use mlua::ffi;

use super::me::Turn;
use super::stack::{Item, Stack, native};

/// What Luau calls every script. The file's own name is put in when a failure is shown.
pub(super) const CHUNK: &CStr = c"=script";
/// Garbage is left until there is this much, which still fits a processor's cache.
const GARBAGE: usize = 512 << 10;
const ALIGNMENT: usize = 16;

/// Why a script stopped.
#[derive(Debug)]
pub(super) struct Failure {
    pub line: Option<usize>,
    pub cause: String,
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self { line: None, cause }
    }
}

/// What one call may use.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub steps: u32,
    /// Beyond what the machine held when it [settled](Machine::settle).
    pub bytes: usize,
}

/// The state that Luau's callbacks share.
#[derive(Default)]
pub(super) struct Meter {
    /// Negative once they are spent.
    steps_left: Cell<i64>,
    bytes: Cell<usize>,
    most_bytes: Cell<usize>,
    out_of_room: Cell<bool>,
    failed_at: Cell<Option<usize>>,
    turn: Cell<*const c_void>,
}

impl<'a> Stack<'a> {
    /// Counts work. Once the budget is spent this keeps failing, so `pcall` cannot carry on.
    #[inline]
    pub fn spend(self, steps: usize) {
        let meter = self.meter();
        meter.steps_left.set(meter.steps_left.get().saturating_sub_unsigned(steps as u64));
        if meter.steps_left.get() < 0 {
            self.note_line();
            self.raise("the script's budget is spent");
        }
    }

    #[cold]
    fn note_line(self) {
        let failed_at = &self.meter().failed_at;
        failed_at.set(failed_at.get().or_else(|| self.line_in(CHUNK)));
    }

    /// The animal that is thinking.
    #[inline]
    pub fn turn(self) -> Result<&'a Turn<'a>, String> {
        // SAFETY: `Machine::run` sets this to null or to a turn that outlives the call.
        unsafe { self.meter().turn.get().cast::<Turn>().as_ref() }.ok_or_else(|| {
            "this needs an animal, so it works only inside the function that the script returns".to_owned()
        })
    }
}

pub(super) struct Machine {
    state: *mut ffi::lua_State,
    meter: Rc<Meter>,
    settled_bytes: usize,
    collect_at: usize,
}

// SAFETY: a Luau state is tied to no thread, and nothing outside the machine shares it or the meter.
unsafe impl Send for Machine {}

type Work<'w> = &'w mut dyn FnMut(Stack) -> Result<(), String>;

impl Machine {
    pub fn new() -> Result<Self, Failure> {
        let meter = Rc::new(Meter { most_bytes: usize::MAX.into(), ..Meter::default() });
        let shared = Rc::as_ptr(&meter).cast_mut().cast();
        // SAFETY: the meter outlives the state. The two functions stay at positions 1 and 2 for `run`.
        unsafe {
            let state = ffi::lua_newstate(allocate, shared);
            if state.is_null() {
                return Err("there is no memory left to start Luau".to_owned().into());
            }
            ffi::lua_gc(state, ffi::LUA_GCSTOP, 0);
            (*ffi::lua_callbacks(state)).userdata = shared;
            (*ffi::lua_callbacks(state)).interrupt = Some(count_step);
            let on_error = native!(|stack| {
                stack.note_line();
                Ok(1)
            });
            ffi::lua_pushcfunction(state, on_error);
            ffi::lua_pushcfunction(state, do_work);
            Ok(Self { state, meter, settled_bytes: 0, collect_at: usize::MAX })
        }
    }

    /// Runs `work` in a protected call. Nothing is collected during it, so that neither weak tables
    /// nor the step count can show when the collector ran.
    pub fn run<Answer>(
        &mut self,
        allowance: Allowance,
        turn: Option<&Turn>,
        work: impl FnOnce(Stack) -> Result<Answer, String>,
    ) -> Result<Answer, Failure> {
        if self.meter.bytes.get() > self.collect_at {
            self.collect();
        }
        let meter = &*self.meter;
        meter.steps_left.set(allowance.steps.into());
        meter.most_bytes.set(self.settled_bytes.saturating_add(allowance.bytes));
        meter.out_of_room.set(false);
        meter.failed_at.set(None);
        meter.turn.set(turn.map_or(ptr::null(), |turn| ptr::from_ref(turn).cast()));
        let (mut work, mut answer) = (Some(work), None);
        let error = self.protect(&mut |stack| {
            answer = work.take().map(|work| work(stack)).transpose()?;
            Ok(())
        });
        meter.turn.set(ptr::null());
        meter.most_bytes.set(usize::MAX);
        let cause = match answer {
            _ if meter.out_of_room.get() => {
                format!("the script needs more than its {} MB of working memory", allowance.bytes >> 20)
            }
            _ if meter.steps_left.get() < 0 => {
                format!("the script ran past its budget of {} steps; is a loop endless?", allowance.steps)
            }
            Some(answer) => return Ok(answer),
            None => error.unwrap_or_default(),
        };
        Err(Failure { line: meter.failed_at.get(), cause })
    }

    /// The error, if there is one.
    fn protect(&self, mut work: Work) -> Option<String> {
        // SAFETY: nothing here allocates outside the protected call, and `work` outlives it.
        unsafe {
            ffi::lua_pushvalue(self.state, 2);
            ffi::lua_pushlightuserdata(self.state, (&raw mut work).cast());
            if ffi::lua_pcall(self.state, 1, 0, 1) == ffi::LUA_OK {
                return None;
            }
            let error = match Stack::new(self.state).item(-1) {
                Item::Text(text) => String::from_utf8_lossy(text).into_owned(),
                Item::Number(number) => number.to_string(),
                _ => "error was called with something that is not text".to_owned(),
            };
            ffi::lua_pop(self.state, 1);
            Some(error)
        }
    }

    /// Whether the last call was refused memory, even if the script caught the error.
    pub fn ran_out_of_room(&self) -> bool {
        self.meter.out_of_room.get()
    }

    /// Takes what the machine holds now as the base of later allowances.
    pub fn settle(&mut self) {
        self.collect();
        self.settled_bytes = self.meter.bytes.get();
    }

    fn collect(&mut self) {
        self.protect(&mut |_| {
            // SAFETY: between calls nothing borrows from the machine.
            unsafe { ffi::lua_gc(self.state, ffi::LUA_GCCOLLECT, 0) };
            Ok(())
        });
        // SAFETY: the state is live. A collection restarts the collector, so it is stopped again.
        unsafe { ffi::lua_gc(self.state, ffi::LUA_GCSTOP, 0) };
        self.collect_at = self.meter.bytes.get() + GARBAGE;
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: the state is live, and is not used again.
        unsafe { ffi::lua_close(self.state) }
    }
}

unsafe extern "C-unwind" fn do_work(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: only `protect` calls this, with its work as the argument.
    let (stack, work) = unsafe { (Stack::new(state), &mut *ffi::lua_tolightuserdata(state, 1).cast::<Work>()) };
    stack.pop(1);
    work(stack).map_or_else(|cause| stack.raise(&cause), |()| 0)
}

/// Luau calls this at each call, return and turn of a loop, and while it matches a pattern.
unsafe extern "C-unwind" fn count_step(state: *mut ffi::lua_State, collector_phase: c_int) {
    if collector_phase < 0 {
        // SAFETY: scripts run only inside `protect`.
        unsafe { Stack::new(state) }.spend(1);
    }
}

unsafe extern "C" fn allocate(meter: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: Luau passes back the meter that it was given.
    let meter = unsafe { &*meter.cast::<Meter>() };
    let old = if block.is_null() { 0 } else { old };
    let bytes = (meter.bytes.get() - old).saturating_add(new);
    if new > old && bytes > meter.most_bytes.get().min(isize::MAX as usize / 2) {
        meter.out_of_room.set(true);
        meter.steps_left.set(-1);
        return ptr::null_mut();
    }
    // SAFETY: `block` came from here with the size `old`, and `new` is far below `isize::MAX`.
    let moved = unsafe {
        let layout = |size| Layout::from_size_align_unchecked(size, ALIGNMENT);
        match (old, new) {
            (0, 0) => ptr::null_mut(),
            (0, _) => alloc::alloc(layout(new)),
            (_, 0) => {
                alloc::dealloc(block.cast(), layout(old));
                ptr::null_mut()
            }
            _ => alloc::realloc(block.cast(), layout(old), new),
        }
    };
    if new == 0 || !moved.is_null() {
        meter.bytes.set(bytes);
    }
    moved.cast()
}
