//! What a machine and Luau's callbacks share: chiefly the count of steps and of memory.

use std::alloc::{self, Layout};
use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::line::Line;
use super::userdata_pool::UserdataPool;
use super::watchdog::Watchdog;

/// As `malloc` aligns.
const ALIGNMENT: usize = 2 * size_of::<usize>();

/// What a run of a machine is for, such as an animal's thinking.
pub trait Role: 'static {
    /// What Rust functions may use during that run.
    type Context<'t>;
}

#[derive(Clone, Copy, Default)]
pub(super) enum VmStatus {
    #[default]
    Ready,
    /// Another machine is running inside this one's run.
    Suspended,
    /// A panic has left Luau in the middle of a call.
    Broken,
}

#[derive(Default)]
pub(super) struct Meter {
    /// A unique id.
    pub machine: u64,
    pub budget: Cell<u32>,
    /// Negative once they are spent.
    pub steps_left: Cell<i64>,
    /// With fewer steps left than this, which is never negative, the watchdog checks the time.
    pub next_check: Cell<i64>,
    pub watchdog: Watchdog,
    pub bytes: Cell<usize>,
    pub max_bytes: Cell<usize>,
    pub out_of_memory: Cell<bool>,
    pub failed_at: Cell<Option<Line>>,
    /// How many entries of the registry have been handed out.
    pub ref_count: Cell<c_int>,
    /// Whether this run has made its scratch table.
    pub has_scratch: Cell<bool>,
    /// The address of the template's metatable, once there is a template.
    pub template_metatable: Cell<Option<usize>>,
    /// The address of the metatable of lazy tables, once there is one.
    pub lazy_metatable: Cell<Option<usize>>,
    pub frozen_buffers: RefCell<FxHashSet<usize>>,
    pub pool: UserdataPool,
    pub status: Cell<VmStatus>,
    /// The role of the run in progress, and its turn.
    pub turn: Cell<Option<(TypeId, *const c_void)>>,
    /// The current run's line hook, and the line and depth of the last instruction.
    pub on_line: Cell<Option<*const c_void>>,
    pub last_line: Cell<(c_int, c_int)>,
    /// The work of a run that is about to begin.
    pub work: Cell<Option<*mut c_void>>,
}

impl Meter {
    pub fn new() -> Self {
        static MACHINES: AtomicU64 = AtomicU64::new(0);
        Self { machine: MACHINES.fetch_add(1, Ordering::Relaxed), max_bytes: usize::MAX.into(), ..Self::default() }
    }

    /// Runs a callback from Luau. Luau's errors unwind as panics do, and catching one would abort, so a panic cannot be
    /// caught here. It passes through Luau, which is not used again.
    #[inline]
    pub fn guarded<Output>(&self, callback: impl FnOnce() -> Output) -> Output {
        struct Guard<'m>(&'m Meter);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.status.set(VmStatus::Broken);
                }
            }
        }
        let guard = Guard(self);
        let output = callback();
        std::mem::forget(guard);
        // The callback may have caught a panic from further in, and then must not return to Luau.
        self.expect_ready();
        output
    }

    /// Calls `read` with the current run's turn, if it has this role.
    #[inline(always)]
    pub fn with_turn<Of: Role, Output>(&self, read: impl FnOnce(&Of::Context<'_>) -> Output) -> Option<Output> {
        let (_, turn) = self.turn.get().filter(|(role, _)| *role == TypeId::of::<Of>())?;
        // SAFETY: `Machine::run_as` borrows a turn of this role until the run ends. `read` must work
        // for any lifetime, so it can neither keep the turn nor put anything short-lived into it.
        Some(read(unsafe { &*turn.cast::<Of::Context<'_>>() }))
    }

    #[inline(always)]
    pub fn expect_ready(&self) {
        if !matches!(self.status.get(), VmStatus::Ready) {
            refuse();
        }
    }
}

#[cold]
fn refuse() -> ! {
    panic!("a Luau machine was used after a panic, or inside another's run")
}

/// Luau's allocator.
///
/// # Safety
/// `meter` must be a live [`Meter`], and `block` null or from here with the size `old`.
pub(super) unsafe extern "C" fn allocate(
    meter: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: the caller gives a live meter.
    let meter = unsafe { &*meter.cast::<Meter>() };
    let old = if block.is_null() { 0 } else { old };
    let bytes = (meter.bytes.get() - old).saturating_add(new);
    if new > old && bytes > meter.max_bytes.get().min(isize::MAX as usize / 2) {
        meter.out_of_memory.set(true);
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
