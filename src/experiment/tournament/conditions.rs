//! The kinds of arena. Each rewards other traits, so that no build is the best in all.

use crate::words::{find_name, unknown};

pub(crate) struct Condition {
    pub name: &'static str,
    pub(super) description: &'static str,
    pub(super) plants_a_plot: usize,
    /// The share of full light that a seed needs. The higher it is, the further apart plants stand.
    pub(super) light_need: f64,
    /// A plant's gain a tick, and the most that it holds.
    pub(super) growth: f64,
    pub(super) store: f64,
    /// Wolves that never tire, starve or breed, so that the danger lasts.
    pub(super) wolves_a_plot: usize,
}

const USUAL: Condition =
    Condition { name: "", description: "", plants_a_plot: 65, light_need: 0.55, growth: 0.05, store: 30.0, wolves_a_plot: 0 };

pub(super) static CONDITIONS: [Condition; 3] = [
    Condition { name: "lean", description: "Food is scarce.", ..USUAL },
    Condition { name: "lush", description: "Food is rich.", ..USUAL },
    Condition { name: "dangerous", description: "Wolves hunt.", wolves_a_plot: 1, ..USUAL },
];

impl Condition {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let names = || CONDITIONS.iter().map(|condition| condition.name);
        find_name(name, names()).map(|at| &CONDITIONS[at]).ok_or_else(|| unknown("condition", name, names()))
    }
}
