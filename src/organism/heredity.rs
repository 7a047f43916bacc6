//! How a child differs from its parent.

use super::{BEST_CAMOUFLAGE, FASTEST, LARGEST_RADIUS, LONGEST_SIGHT, Numbers, STRONGEST, Traits};
use crate::navigation::SMALLEST_RADIUS;
use crate::random::Random;

/// A lineage's radius stays within this factor of its species'.
const SIZE_RANGE: f64 = 4.0;

/// Each trait strays by a share of itself, except camouflage, which is a share already and may start at 0.
pub(crate) fn inherit(parent: Traits, numbers: &Numbers, random: &mut Random) -> Traits {
    if numbers.mutation == 0.0 {
        return parent;
    }
    let [radius, speed, sight, strength, _] =
        parent.values().map(|value| value * (1.0 + numbers.mutation * random.bell()));
    let camouflage = parent.camouflage + numbers.mutation * random.bell();
    within_limits(Traits { radius, speed, sight, strength, camouflage }, numbers)
}

/// Carries a change in a species' numbers over to a living animal, keeping how it differs from them.
pub(crate) fn follow(traits: Traits, old: &Numbers, new: &Numbers) -> Traits {
    let (own, before, after) = (traits.values(), Traits::of(old).values(), Traits::of(new).values());
    let values = std::array::from_fn(|at| match (own[at], before[at], after[at]) {
        (own, before, after) if before == after => own,
        (own, before, after) if own == before || before == 0.0 => after,
        (own, before, after) => own * after / before,
    });
    within_limits(Traits::from_values(values), new)
}

pub(crate) fn within_limits(traits: Traits, numbers: &Numbers) -> Traits {
    Traits {
        radius: traits.radius.clamp(
            (numbers.radius / SIZE_RANGE).max(SMALLEST_RADIUS),
            (numbers.radius * SIZE_RANGE).min(LARGEST_RADIUS),
        ),
        speed: traits.speed.clamp(0.0, FASTEST),
        sight: traits.sight.clamp(0.0, LONGEST_SIGHT),
        strength: traits.strength.clamp(0.0, STRONGEST),
        camouflage: traits.camouflage.clamp(0.0, BEST_CAMOUFLAGE),
    }
}
