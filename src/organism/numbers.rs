//! A species' numbers: each with its meaning, range and default, stated once.

use serde::Serialize;

use crate::hash::{HashState, StateHasher};
use crate::navigation::MAX_SIDE;

/// The most camouflage that an animal can have.
pub(crate) const MAX_CAMOUFLAGE: f64 = 0.95;
/// The highest speed, in units a tick.
pub(crate) const MAX_SPEED: f64 = 10_000.0;
/// The furthest that a trait may stray in a generation.
pub(crate) const MAX_MUTATION: f64 = 0.3;
/// The longest sight, in units.
pub(crate) const MAX_SIGHT: f64 = 2.0 * MAX_SIDE;
/// The most health that a blow can take.
pub(crate) const MAX_STRENGTH: f64 = 1e6;
/// The largest radius, in units.
pub(crate) const MAX_RADIUS: f64 = 100_000.0;

/// Hands the table to the macro `$user`. A row is `name: min, most => [plant herbivore carnivore]`, with the
/// default for each kind, or `-` where it does not apply.
macro_rules! with_numbers_table {
    ($user:ident) => {
        $user! {
            /// Half the side of an adult's square body, in units.
            radius: MIN_RADIUS, MAX_RADIUS => [6 5 7];
            /// The most units that it covers in a tick.
            speed: 0, MAX_SPEED => [- 2 2.35];
            /// How far it sees, in units.
            sight: 0, MAX_SIGHT => [- 90 130];
            /// The health that an adult's blow takes.
            strength: 0, MAX_STRENGTH => [- 2 12];
            /// The share by which it shortens others' sight of it while still. Half of that holds while it moves.
            camouflage: 0, MAX_CAMOUFLAGE => [- 0 0];
            /// How far a child's radius, speed, sight, strength and camouflage stray from its parent's, as a standard deviation of their share. One number is for all five.
            mutation: 0, MAX_MUTATION => [- 0 0];
            /// The widest gap across which it bites or strikes, in units.
            reach: 0, 1e4 => [- 3 4];
            /// The most energy that it holds.
            energy: 0.001, 1e9 => [30 100 240];
            /// The share of that energy that a placed organism starts with.
            start_energy: 0.001, 1 => [0.7 0.7 0.7];
            /// Energy burnt a tick at rest, at a radius of 5. This and the other costs of a body grow with its radius.
            metabolism: 0, 1e6 => [- 0.03 0.12];
            /// Energy burnt a tick for each unit of its top speed, used or not.
            speed_cost: 0, 1e6 => [- 0.004 0.004];
            /// Energy burnt by a step, times the square of the step's length.
            move_cost: 0, 1e6 => [- 0.012 0.01];
            /// Energy burnt a tick for each unit of sight, whatever its radius.
            sight_cost: 0, 1e6 => [- 0.0001 0.0001];
            /// Energy burnt a tick for each point of strength.
            strength_cost: 0, 1e6 => [- 0.0005 0.0005];
            /// Energy burnt a tick at a camouflage of 1.
            camouflage_cost: 0, 1e6 => [- 0.03 0.03];
            /// The most energy that it eats in a tick.
            bite: 0, 1e9 => [- 0.8 1.5];
            /// An unhurt adult's health.
            health: 0.001, 1e9 => [- 100 200];
            /// Health regained a tick.
            healing: 0, 1e9 => [- 0.2 0.2];
            /// Energy burnt for each point of health regained.
            healing_cost: 0, 1e6 => [- 0.1 0.1];
            /// The share of a blow that defending turns aside.
            defence: 0, 1 => [- 0.6 0.6];
            /// Ticks from birth to adult size, given room.
            maturity: 0, 1e9 => [300 250 700];
            /// Ticks that it lives on average. Each organism's own span is within a quarter of this.
            lifespan: 1, 1e12 => [6000 4000 9000];
            /// The share of its energy store that it needs in order to breed.
            breed_energy: 0, 1 => [- 0.7 0.8];
            /// The share of a full store that passes from parent to child or seed.
            breed_cost: 0.001, 1 => [0.1 0.3 0.35];
            /// The least ticks between an animal's births, or the average between an ungrazed plant's seeds.
            breed_interval: 1, 1e12 => [250 250 1000];
            /// The energy in an adult's carcass.
            meat: 0, 1e9 => [- 70 120];
            /// Ticks that a carcass takes to rot away.
            rot: 1, 1e9 => [- 600 600];
            /// Energy gained a tick in full light.
            growth: 0, 1e6 => [0.05 - -];
            /// How far it feels the shade of other plants, in units.
            shade: 0, 1e4 => [55 - -];
            /// The share of full light that a seed needs to take root. Below half of this, a plant withers.
            light_need: 0, 1 => [0.55 - -];
            /// The share of its energy store that is out of reach of grazers. At 0, grazing can kill it.
            roots: 0, 1 => [0.15 - -];
            /// The furthest that its seeds fall beyond its edge, in units.
            seed_range: 0, MAX_SIDE => [100 - -];
        }
    };
}
pub(crate) use with_numbers_table;

macro_rules! numbers {
    ($($(#[doc = $doc:literal])+ $name:ident: $min:expr, $max:expr => $defaults:tt;)+) => {
        /// A species' numbers with the defaults filled in. Those that do not apply to its kind are 0.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        pub(crate) struct Numbers {
            $(pub $name: f64,)+
        }

        /// By key, in the order of the table.
        impl HashState for Numbers {
            fn hash_state(&self, hasher: &mut StateHasher) {
                $(hasher.add((stringify!($name), self.$name));)+
            }
        }
    };
}

with_numbers_table!(numbers);
