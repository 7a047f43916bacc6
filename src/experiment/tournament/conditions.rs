//! The kinds of arena. Each rewards other traits, so that no build is the best in all.

use serde_json::{Value, json};

use crate::words::{find_name, unknown};

pub(crate) struct Condition {
    pub name: &'static str,
    pub(super) description: &'static str,
    /// The keys of the arena's plant, for so many plots.
    pub(super) plant: fn(usize) -> Value,
    pub(super) wolves_per_plot: usize,
}

pub(super) static CONDITIONS: [Condition; 3] = [
    Condition {
        name: "lean",
        description: "Clover is everywhere, but grows back slowly.",
        plant: |plots| json!({ "kind": "plant", "count": 65 * plots, "growth": 0.02 }),
        wolves_per_plot: 0,
    },
    Condition {
        name: "patchy",
        description: "Clover is rich, but far between.",
        plant: |plots| {
            json!({ "kind": "plant", "count": 10 * plots, "energy": 300, "growth": 0.4, "radius": 9,
                "shade": 200, "light_need": 0.9, "seed_range": 300 })
        },
        wolves_per_plot: 0,
    },
    Condition {
        name: "dangerous",
        description: "There is clover enough, and wolves that are never full.",
        plant: |plots| json!({ "kind": "plant", "count": 65 * plots }),
        wolves_per_plot: 2,
    },
];

impl Condition {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let names = || CONDITIONS.iter().map(|condition| condition.name);
        find_name(name, names()).map(|at| &CONDITIONS[at]).ok_or_else(|| unknown("condition", name, names()))
    }
}
