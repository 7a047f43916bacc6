//! How a child differs from its parent.

use super::{MAX_CAMOUFLAGE, MAX_RADIUS, MAX_SIGHT, MAX_SPEED, MAX_STRENGTH, Numbers, Species, Traits};
use crate::navigation::MIN_RADIUS;
use crate::random::Random;

/// A lineage's radius stays within this factor of its species'.
const SIZE_RANGE: f64 = 4.0;

/// Each trait mutates in proportion to its value, except camouflage, which may start at 0.
pub(crate) fn inherit(parent: Traits, species: &Species, random: &mut Random) -> Traits {
    if species.numbers.mutation == 0.0 {
        return parent;
    }
    let (values, rates) = (parent.values(), species.mutations);
    let [radius, speed, sight, strength, _] =
        std::array::from_fn(|at| values[at] * (1.0 + rates[at] * random.bounded_normal()));
    let camouflage = parent.camouflage + Traits::from_values(rates).camouflage * random.bounded_normal();
    within_limits(Traits { radius, speed, sight, strength, camouflage }, &species.numbers)
}

/// Each trait comes from a random parent.
pub(crate) fn crossover(one: Traits, other: Traits, random: &mut Random) -> Traits {
    Traits::from_values(std::array::from_fn(|at| if random.fraction() < 0.5 { one } else { other }.values()[at]))
}

/// Applies a change in a species' numbers to a living animal, keeping its ratio to them.
pub(crate) fn rescale(traits: Traits, old: &Numbers, new: &Numbers) -> Traits {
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
        radius: traits
            .radius
            .clamp((numbers.radius / SIZE_RANGE).max(MIN_RADIUS), (numbers.radius * SIZE_RANGE).min(MAX_RADIUS)),
        speed: traits.speed.clamp(0.0, MAX_SPEED),
        sight: traits.sight.clamp(0.0, MAX_SIGHT),
        strength: traits.strength.clamp(0.0, MAX_STRENGTH),
        camouflage: traits.camouflage.clamp(0.0, MAX_CAMOUFLAGE),
    }
}
