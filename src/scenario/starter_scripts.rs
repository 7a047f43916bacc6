//! Scripts to start from: copies of the built-in behaviours, and a short one for each kind of animal and for the world.

use super::built_in;
use crate::files::with_plain_line_ends;
use crate::organism::Kind;
use crate::words::plain_key;

/// The built-in behaviour of this name in Luau, as one file.
pub(crate) fn copy_of(behaviour: &str) -> Option<String> {
    let text = |name: &str| built_in::file(&format!("{name}.luau")).map(with_plain_line_ends);
    let own = text(&plain_key(behaviour))?;
    let grazing = text("grazer")?.split_once("\n\n")?.1.replacen("return function(me", "local function graze(me", 1);
    Some(own.replacen("local graze = require(\"./grazer\")\n", &grazing, 1))
}

pub(crate) fn template(kind: Kind) -> String {
    with_plain_line_ends(match kind {
        Kind::Carnivore => include_str!("../../assets/minds/carnivore.luau"),
        _ => include_str!("../../assets/minds/herbivore.luau"),
    })
}

pub(crate) fn world_template() -> String {
    with_plain_line_ends(include_str!("../../assets/minds/world.luau"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Behaviours, Scenario, Simulation};

    #[test]
    fn a_copy_behaves_as_the_built_in_behaviour_does() {
        for (world, behaviour) in [("migration", "migrant"), ("race", "traveller"), ("gate", "traveller")] {
            let original = Scenario::built_in(world).unwrap();
            let mut copied = original.clone();
            copied.files.texts.insert("own.luau".into(), copy_of(behaviour).unwrap().into());
            let users = original.species.iter().filter(|species| species.behaviour == behaviour);
            let settings =
                Vec::from_iter(users.map(|it| (format!("species.{}.behaviour", it.name), "own.luau".into())));
            assert!(!settings.is_empty());
            let [in_rust, in_luau] = [original, copied.with_all(&settings).unwrap()].map(|scenario| {
                let mut world = Simulation::new(&scenario, &Behaviours::new()).unwrap();
                (0..900).for_each(|_| world.step());
                (Vec::from_iter(world.organisms().map(|organism| organism.position())), world.faults().to_vec())
            });
            assert!(in_rust == in_luau, "{world}: {:?}", in_luau.1);
        }
    }
}
