//! The built-in entrants of the window's league.

use std::path::Path;

use crate::Creature;
use crate::files::with_plain_line_ends;
use crate::tooling::Bundle;

macro_rules! script {
    ($name:literal) => {
        (concat!($name, ".luau"), include_str!(concat!("../../../assets/rivals/", $name, ".luau")))
    };
}

/// Each diet's, from the easiest to the hardest. A script's first line says how it plays.
const LADDER: [(&str, (&str, &str)); 7] = [
    ("easy", script!("dawdler")),
    ("fair", script!("nibbler")),
    ("good", script!("forager")),
    ("hard", script!("veteran")),
    ("easy", script!("prowler")),
    ("fair", script!("chaser")),
    ("hard", script!("tracker")),
];

pub(crate) struct Rival {
    pub level: &'static str,
    pub summary: &'static str,
    pub creature: Creature,
}

/// Empty in a build without Luau.
pub(crate) fn ladder() -> Vec<Rival> {
    let rival = |(level, (file, text)): (_, (_, &'static str))| {
        let creature = Creature::of_script(&Bundle::alone(file, &with_plain_line_ends(text)), Path::new(file)).ok()?;
        Some(Rival { level, summary: text.lines().next()?.trim_start_matches(['-', ' ']), creature })
    };
    LADDER.into_iter().filter_map(rival).collect()
}

#[cfg(all(test, feature = "luau"))]
mod tests {
    use super::*;
    use crate::experiment::tournament::{Entrants, Tournament};
    use crate::{Behaviours, Simulation};

    #[test]
    fn every_rival_is_within_the_budget_and_plays_without_a_fault() {
        let rivals = ladder();
        let tournament = Tournament::new(Entrants::of_creatures(rivals.iter().map(|it| &it.creature)), 1).unwrap();
        assert_eq!(tournament.entrants.playing.iter().filter(|it| it.note.is_none()).count(), LADDER.len());
        let mut world = Simulation::new(&tournament.scenario(2).unwrap(), &Behaviours::new()).unwrap();
        (0..600).for_each(|_| world.step());
        assert_eq!(world.faults(), [""; 0]);
    }
}
