//! A script that is opened by itself, and so is tried in a ready arena.

use crate::simulation::Origin;
use crate::{Behaviours, Error, Simulation};

/// As [`Origin::open`], but a script will do too.
pub(crate) fn open_to_watch(origin: &Origin, behaviours: &Behaviours) -> Result<Simulation, Error> {
    #[cfg(feature = "luau")]
    if crate::organism::is_script_name(&origin.name.to_string_lossy()) {
        return Simulation::new(&arena::round(&origin.name)?.with_all(&origin.settings)?, behaviours);
    }
    origin.open(behaviours)
}

#[cfg(feature = "luau")]
mod arena {
    use std::path::Path;

    use serde_json::{Value, json};

    use crate::experiment::points::{Build, looks};
    use crate::files::file_error;
    use crate::organism::{Table, script_stem};
    use crate::scenario::{Bundle, Files, Folder, luau_tokens, read_lone_script};
    use crate::script::{declarations, is_for_a_world};
    use crate::words::clipped;
    use crate::{Error, Scenario};

    /// Clover, rabbits and foxes, with the script's own species among them, or with it as the world's script.
    pub(super) fn round(path: &Path) -> Result<Scenario, Error> {
        let script = read_lone_script(path)?;
        let file = script.files[0].name.clone();
        let name = clipped(script_stem(&file).map(str::trim).filter(|stem| !stem.is_empty()).unwrap_or("yours"), 40);
        let wild =
            |usual: &str| if crate::words::same_key(&name, usual) { format!("wild {usual}") } else { usual.to_owned() };
        let mut json = json!({
            "name": name, "world": { "width": 1100, "height": 750 }, "rocks": { "count": 6 },
            "description": format!("{file} is on trial among wild rabbits and foxes. Change it under Script, or in any editor."),
            "species": {
                wild("clover"): { "kind": "plant", "count": 220 },
                wild("rabbit"): { "kind": "herbivore", "count": 20 },
                wild("fox"): { "kind": "carnivore", "count": 3 },
            },
        });
        match declarations(script.clone()) {
            Err(_) if is_for_a_world(script.clone()) => json["script"] = json!(file),
            declared => {
                json["species"][&*name] = species(&script, &declared?).map_err(|cause| file_error(path, cause))?
            }
        }
        let source = path.display().to_string();
        Scenario::read(source, &format!("{json:#}\n"), Files::new(Folder::beside(path)))
    }

    /// An entrant has what its points buy. Any other script is a herbivore's, unless it attacks and never flees.
    fn species(script: &Bundle, declared: &Table) -> Result<Value, String> {
        let calls = |method: &str| {
            script.files.iter().any(|file| luau_tokens::words(&file.text).windows(2).any(|pair| pair == [":", method]))
        };
        let mut species = match declared.get("diet") {
            Some(_) => Build::declared(declared)?.species(),
            None => json!({ "kind": if calls("attack") && !calls("flee") { "carnivore" } else { "herbivore" } }),
        };
        species["count"] = json!(if species["kind"] == "carnivore" { 3 } else { 20 });
        species["behaviour"] = json!(script.files[0].name);
        species["colour"] = json!("#8fbcf5");
        looks(declared)?.into_iter().for_each(|(key, value)| species[key] = value.into());
        Ok(species)
    }
}

#[cfg(test)]
#[cfg(feature = "luau")]
mod tests {
    use super::*;
    use crate::Kind;

    fn tried(file: &str, text: &str) -> Result<Simulation, Error> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(file), text).unwrap();
        open_to_watch(&Origin { name: folder.path().join(file), settings: Vec::new() }, &Behaviours::new())
    }

    #[test]
    fn a_script_gets_a_species_of_the_kind_that_it_declares_or_acts_like() {
        let cases = [
            ("mouse", "return function(me) end", Kind::Herbivore),
            ("fox", "return function(me) if false then me:attack(me) end end", Kind::Carnivore),
            ("lynx", "return { diet = 'carnivore', think = function(me) end }", Kind::Carnivore),
        ];
        for (name, text, kind) in cases {
            let world = tried(&format!("{name}.luau"), text).unwrap();
            let own = world.scenario().species.iter().find(|species| species.is_scripted()).unwrap();
            assert_eq!((own.name.as_str(), own.kind, world.censuses().count()), (name, kind, 4));
        }
    }

    #[test]
    fn a_worlds_script_runs_the_arena_and_a_broken_one_is_located() {
        let mut world = tried("rain.luau", "return { step = function(world) world:stop() end }").unwrap();
        world.step();
        assert!(world.has_stopped());
        assert!(tried("bad.luau", "\nreturn +").unwrap_err().to_string().starts_with("bad.luau:2:"));
    }
}
