//! How many steps, how much memory and how much time a script may use.

use std::time::Duration;

use crate::scenario::spec::Rules;
use crate::script::vm::Limits;

/// How much a built-in may process for one step of the budget.
pub(super) const ENTRIES_PER_STEP: usize = 4;
pub(super) const BYTES_PER_STEP: usize = 32;

/// The watchdog allows this time for each `STEPS_PER_SLICE` of a turn's budget, rounded up. That is about a thousand
/// times what ordinary steps take.
const TIME_SLICE: Duration = Duration::from_secs(4);
const STEPS_PER_SLICE: u32 = 100_000;

/// What a script's top level may use. It runs once, so it may prepare more than a turn could.
pub const TOP_LEVEL: Limits = Limits { steps: 2_000_000, bytes: 32 << 20, time: Duration::from_secs(8) };

/// What one turn of the world's script may use. It grows with the world, so that a pass over all of it always fits.
pub fn world_limits(rules: &Rules, organisms: usize, cells: usize) -> Limits {
    let steps = 20 * u64::from(rules.script_budget) + 1000 * organisms as u64 + 50 * cells as u64;
    let steps = u32::try_from(steps).unwrap_or(u32::MAX);
    let bytes = (128 * u64::from(steps)).clamp(256 << 20, 1 << 30) as usize;
    Limits { steps, bytes, time: TIME_SLICE * steps.div_ceil(10 * STEPS_PER_SLICE) }
}

/// How much of its working memory a turn is given. A turn that fits in half, beside the garbage of
/// earlier turns, is sure to fit in the whole of a new machine's.
#[derive(Clone, Copy)]
pub enum HeapShare {
    Half,
    Whole,
}

impl HeapShare {
    #[inline]
    pub fn limits(self, rules: &Rules) -> Limits {
        // Enough for a small table at every step, and for a full memory however it is laid out.
        let needed = 128 * u64::from(rules.script_budget) + 32 * u64::from(rules.memory_limit);
        let whole = needed.clamp(16 << 20, 1 << 30) as usize;
        Limits {
            steps: rules.script_budget,
            bytes: if let Self::Half = self { whole / 2 } else { whole },
            time: TIME_SLICE * rules.script_budget.div_ceil(STEPS_PER_SLICE).max(1),
        }
    }
}
