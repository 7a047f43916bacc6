//! The files of `scenarios/`, built into the library.

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../scenarios/", $name)))),*]
    };
}

/// In the order that lists and the gallery show them.
const FILES: &[(&str, &str)] = files! {
    "meadow.json" "drought.json" "island.json" "crossing.json" "gate.json" "evolution.json" "origins.json"
    "maze.json" "thicket.json" "migration.json" "race.json" "steppe.json"
};

/// The scenarios that need Luau, and their scripts.
const SCRIPTED_FILES: &[(&str, &str)] = if cfg!(feature = "luau") {
    files! {
        "savanna.json" "savanna.luau"
        "ford.json" "ford.luau"
        "flock.json" "flock.luau"
        "cautious.json" "cautious.luau" "cautious-lurker.luau"
        "alarm.json" "alarm.luau"
        "pack.json" "pack.luau" "pack-quarry.luau"
        "ambush.json" "ambush.luau"
        "ants.json" "ants.luau" "ants-world.luau"
        "epidemic.json" "epidemic.luau" "epidemic-world.luau"
        "hawks-and-doves.json" "hawks-and-doves.luau" "hawks-and-doves-world.luau"
        "moths.json" "moths.luau" "moths-bird.luau" "moths-world.luau"
        "wolves-and-sheep.json" "wolves-and-sheep-sheep.luau" "wolves-and-sheep-wolf.luau"
        "termites.json" "termites.luau" "termites-world.luau"
        "ducks.json" "ducks.luau" "ducks-world.luau"
        "segregation.json" "segregation.luau"
        "vicsek.json" "vicsek.luau" "vicsek-world.luau"
        "sugarscape.json" "sugarscape.luau"
        "forest-fire.json" "forest-fire.luau"
        "butterflies.json" "butterflies.luau" "butterflies-hills.asc"
        "stroll.luau" "grazer.luau" "hunter.luau" "migrant.luau" "traveller.luau"
    }
} else {
    &[]
};

fn all() -> impl Iterator<Item = &'static (&'static str, &'static str)> + Clone {
    FILES.iter().chain(SCRIPTED_FILES)
}

pub(super) fn names() -> impl Iterator<Item = &'static str> + Clone {
    all().filter_map(|(name, _)| name.strip_suffix(".json"))
}

pub(super) fn file(name: &str) -> Option<&'static str> {
    all().find(|(held, _)| *held == name).map(|(_, text)| *text)
}
