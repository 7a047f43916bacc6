//! A species' numbers: each with its meaning, range and default, stated once.

use serde::Serialize;

use crate::hash::{HashState, StateHasher};
use crate::navigation::MAX_SIDE;

pub(crate) const MAX_CAMOUFLAGE: f64 = 0.95;
/// In units a tick.
pub(crate) const MAX_SPEED: f64 = 10_000.0;
pub(crate) const MAX_MUTATION: f64 = 0.3;
pub(crate) const MAX_SIGHT: f64 = 2.0 * MAX_SIDE;
pub(crate) const MAX_STRENGTH: f64 = 1e6;
pub(crate) const MAX_RADIUS: f64 = 100_000.0;

/// Passes the table to the macro `$user`. A row is `name: min, max => [Kind default, ..]`, which lists the kinds that
/// have the number, and then any of the attributes in `scenario/attributes.rs`.
macro_rules! with_numbers_table {
    ($user:ident) => {
        $user! {
            /// Half the side of an adult's square body, in units.
            radius: MIN_RADIUS, MAX_RADIUS => [Plant 6, Herbivore 5, Carnivore 7, Agent 0.5], "x-slider-order" = 1;
            /// The most units that it covers in a tick.
            speed: 0, MAX_SPEED => [Herbivore 2, Carnivore 2.35, Agent 1], "x-slider-order" = 2;
            /// How far it sees, in units.
            sight: 0, MAX_SIGHT => [Herbivore 90, Carnivore 130, Agent 10], "x-slider-order" = 3;
            /// The share of its sight that it keeps at midnight, in a world whose sky has days.
            night_sight: 0, 1 => [Herbivore 0.5, Carnivore 0.5, Agent 0.5];
            /// The health that an adult's attack takes.
            strength: 0, MAX_STRENGTH => [Herbivore 2, Carnivore 12], "x-slider-order" = 4;
            /// The share by which it shortens others' sight of it while still. Half of that holds while it moves.
            camouflage: 0, MAX_CAMOUFLAGE => [Herbivore 0, Carnivore 0];
            /// The standard deviation of the noise in a child's radius, speed, sight and strength, as a share of its parent's value, and in its camouflage, as an amount. One number sets all five.
            mutation: 0, MAX_MUTATION => [Herbivore 0, Carnivore 0], "x-slider-order" = 8;
            /// The widest gap across which it bites or strikes, in units.
            reach: 0, 1e4 => [Herbivore 3, Carnivore 4, Agent 0];
            /// The most energy that it holds.
            energy: 0.001, 1e9 => [Plant 30, Herbivore 100, Carnivore 240];
            /// The share of that energy that a placed organism starts with.
            start_energy: 0.001, 1 => [Plant 0.7, Herbivore 0.7, Carnivore 0.7];
            /// Energy burnt a tick at rest, at a radius of 5. This and the other costs of a body grow with its radius.
            metabolism: 0, 1e6 => [Herbivore 0.03, Carnivore 0.12], "x-upkeep" = true;
            /// Energy burnt a tick for each unit of its top speed, used or not.
            speed_cost: 0, 1e6 => [Herbivore 0.004, Carnivore 0.004], "x-upkeep" = true;
            /// Energy burnt by a step, times the square of the step's length.
            move_cost: 0, 1e6 => [Herbivore 0.012, Carnivore 0.01], "x-upkeep" = true;
            /// Energy burnt a tick for each unit of sight, whatever its radius.
            sight_cost: 0, 1e6 => [Herbivore 0.0001, Carnivore 0.0001], "x-upkeep" = true;
            /// Energy burnt a tick for each point of strength.
            strength_cost: 0, 1e6 => [Herbivore 0.0005, Carnivore 0.0005], "x-upkeep" = true;
            /// Energy burnt a tick at a camouflage of 1.
            camouflage_cost: 0, 1e6 => [Herbivore 0.03, Carnivore 0.03], "x-upkeep" = true;
            /// The most energy that it eats in a tick.
            bite: 0, 1e9 => [Herbivore 0.8, Carnivore 1.5];
            /// An unhurt adult's health.
            health: 0.001, 1e9 => [Herbivore 100, Carnivore 200];
            /// Health regained a tick.
            healing: 0, 1e9 => [Herbivore 0.2, Carnivore 0.2];
            /// Energy burnt for each point of health regained.
            healing_cost: 0, 1e6 => [Herbivore 0.1, Carnivore 0.1], "x-upkeep" = true;
            /// The share of an attack that defending turns aside.
            defence: 0, 1 => [Herbivore 0.6, Carnivore 0.6];
            /// Ticks from birth to adult size, given room.
            maturity: 0, 1e9 => [Plant 300, Herbivore 250, Carnivore 700];
            /// Ticks that it lives on average. Each organism's own span is within a quarter of this.
            lifespan: 1, 1e12 => [Plant 6000, Herbivore 4000, Carnivore 9000], "x-slider-order" = 7;
            /// The share of its energy store that it needs in order to breed.
            breed_energy: 0, 1 => [Herbivore 0.7, Carnivore 0.8];
            /// The share of a full store that passes from parent to child or seed.
            breed_cost: 0.001, 1 => [Plant 0.1, Herbivore 0.3, Carnivore 0.35];
            /// The fewest ticks between an animal's births, or the average between an ungrazed plant's seeds.
            breed_interval: 1, 1e12 => [Plant 250, Herbivore 250, Carnivore 1000], "x-slider-order" = 6;
            /// The energy in an adult's carcass.
            meat: 0, 1e9 => [Herbivore 70, Carnivore 120];
            /// Ticks that a carcass takes to rot away.
            rot: 1, 1e9 => [Herbivore 600, Carnivore 600];
            /// Energy gained a tick in full light.
            growth: 0, 1e6 => [Plant 0.05], "x-slider-order" = 5;
            /// How far it feels the shade of other plants, in units.
            shade: 0, 1e4 => [Plant 55];
            /// The share of full light that a seed needs to take root. Below half of this, a plant withers.
            light_need: 0, 1 => [Plant 0.55];
            /// The share of its energy store that is out of reach of grazers. At 0, grazing can kill it.
            roots: 0, 1 => [Plant 0.15];
            /// The furthest that its seeds fall beyond its edge, in units.
            seed_range: 0, MAX_SIDE => [Plant 100];
        }
    };
}
pub(crate) use with_numbers_table;

macro_rules! numbers {
    ($($(#[doc = $doc:literal])+ $name:ident: $min:expr, $max:expr => $defaults:tt $(, $key:tt = $value:expr)*;)+) => {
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
