//! A ready-made arena for a script or a creature that is opened on its own.

use std::path::Path;

use serde_json::{Value, json};

use crate::files::file_error;
use crate::tooling::{
    Bundle, Files, Folder, Origin, declarations, declared_species, is_creature_file, is_for_a_world, is_script_name,
    read_lone_script, script_stem,
};
use crate::words::clipped;
use crate::{Behaviours, Creature, Error, Kind, Scenario, Simulation, Table};

pub(crate) fn open_to_watch(origin: &Origin, behaviours: &Behaviours) -> Result<Simulation, Error> {
    crate::files::through_zip(&origin.name, |name| {
        if is_script_name(&name.to_string_lossy()) {
            return Simulation::new(&arena(name)?.with_all(&origin.settings)?, behaviours);
        } else if is_creature_file(name) {
            return Simulation::new(&trial_of(&Creature::load(name)?)?.with_all(&origin.settings)?, behaviours);
        }
        Origin { name: name.to_owned(), ..origin.clone() }.open(behaviours)
    })
}

const NO_DIET: &str = r#"It eats plants, unless it returns { diet = "carnivore", think = think }."#;

/// Clover, rabbits and foxes, none of which takes the `name` of the one on trial.
fn wildlife(name: &str, description: &str) -> Value {
    let wild =
        |usual: &str| if crate::words::same_key(name, usual) { format!("wild {usual}") } else { usual.to_owned() };
    json!({
        "name": name, "world": { "width": 1100, "height": 750 }, "rocks": { "count": 6 },
        "description": description,
        "species": {
            wild("clover"): { "kind": "plant", "count": 220 },
            wild("rabbit"): { "kind": "herbivore", "count": 20 },
            wild("fox"): { "kind": "carnivore", "count": 3 },
        },
    })
}

fn starting_count(is_carnivore: bool) -> u32 {
    if is_carnivore { 3 } else { 20 }
}

pub(crate) fn trial_of(creature: &Creature) -> Result<Scenario, Error> {
    let (name, count) = (clipped(creature.name(), 90), starting_count(creature.species().kind == Kind::Carnivore));
    let mut json = wildlife(&name, &format!("{name} is on trial among wild rabbits and foxes."));
    if creature.depends_on_ground() {
        let ring = |kind: &str, inset: u32| json!({ "type": kind, "x": 600 + inset, "y": 300 + inset, "width": 420 - 2 * inset, "height": 380 - 2 * inset, "ragged": 0.3 });
        let wood = json!({ "type": "forest", "x": 60, "y": 60, "width": 300, "height": 240, "ragged": 0.3 });
        json["ground"] =
            json!({ "areas": [wood, ring("sand", 0), ring("mud", 25), ring("shallows", 50), ring("water", 90)] });
    }
    Ok(Scenario::generated(&name, &json)?.with_creature(creature, count)?.0)
}

/// The wildlife, with the script's own species among them, or with it as the world's script.
fn arena(path: &Path) -> Result<Scenario, Error> {
    let script = read_lone_script(path)?;
    let file = script.files[0].name.clone();
    let name = clipped(script_stem(&file).map(str::trim).filter(|stem| !stem.is_empty()).unwrap_or("yours"), 40);

    let about = format!("{file} is on trial among wild rabbits and foxes. Change it under Script, or in any editor.");
    let mut json = wildlife(&name, &about);
    match declarations(script.clone()) {
        Err(_) if is_for_a_world(script.clone()) => json["script"] = json!(file),
        declared => {
            let declared = declared?;
            json["species"][&*name] = species(&script, &declared).map_err(|cause| file_error(path, cause))?;
            if declared.get("diet").is_none() {
                json["description"] = json!(format!("{about} {NO_DIET}"));
            }
        }
    }
    let source = path.display().to_string();
    Scenario::read(source, &format!("{json:#}\n"), Files::new(Folder::beside(path)))
}

/// The scenario with `files` applied, if they change what a lone script or a species' `from` declares. Other changes to
/// the species are kept.
pub(crate) fn redeclared(scenario: &Scenario, files: &Files) -> Result<Option<Scenario>, Error> {
    let path = Path::new(&scenario.source.name);
    let is_lone_script =
        |behaviour: &str| is_script_name(behaviour) && path.file_name().is_some_and(|file| file == behaviour);
    let (changed, mut settings) = (Scenario { files: files.clone(), ..scenario.clone() }, Vec::new());
    for own in scenario.species.iter().filter(|species| is_lone_script(&species.behaviour)) {
        let body = |scenario: &Scenario| {
            let Some(script) = scenario.files.bundle(&own.behaviour) else { return Ok(Value::Null) };
            species(&script, &declarations(script.clone())?).map_err(|cause| file_error(path, cause))
        };
        let (old, new) = (body(scenario).unwrap_or_default(), body(&changed)?);
        let keys = [&old, &new].into_iter().flat_map(Value::as_object).flat_map(|body| body.keys());
        let differing = keys.filter(|&key| old[key] != new[key]);
        settings.extend(differing.map(|key| (format!("species.{}.{key}", own.name), new[key].to_string())));
    }
    let sources = scenario.spec.species.iter().filter_map(|(name, it)| Some((name, it.from.as_deref()?.trim())));
    for (name, from) in sources.filter(|(_, from)| is_script_name(from)) {
        let declared = |scenario: &Scenario| scenario.files.bundle(from).map(declarations).transpose();
        if declared(scenario).ok() != Some(declared(&changed)?) {
            settings.push((format!("species.{name}.from"), json!(from).to_string()));
        }
    }
    (!settings.is_empty()).then(|| changed.with_all(&settings)).transpose()
}

/// An entrant has what its points buy. A script that declares no diet is a herbivore's.
fn species(script: &Bundle, declared: &Table) -> Result<Value, String> {
    let mut species = declared_species(declared)?;
    species["count"] = json!(starting_count(species["kind"] == "carnivore"));
    species["behaviour"] = json!(script.files[0].name);
    species["colour"] = species.get("colour").cloned().unwrap_or(json!("#8fbcf5"));
    Ok(species)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tried(file: &str, text: &str) -> Result<Simulation, Error> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(file), text).unwrap();
        open_to_watch(&Origin { name: folder.path().join(file), settings: Vec::new() }, &Behaviours::new())
    }

    #[test]
    fn a_script_gets_a_species_of_the_kind_that_it_declares() {
        let cases = [
            ("mouse", "return function(me) end", Kind::Herbivore),
            ("fox", "return function(me) if false then me:attack(me) end end", Kind::Herbivore),
            ("lynx", "return { diet = 'carnivore', think = function(me) end }", Kind::Carnivore),
        ];
        for (name, text, kind) in cases {
            let world = tried(&format!("{name}.luau"), text).unwrap();
            let own = world.scenario().species.iter().find(|species| species.is_scripted()).unwrap();
            assert_eq!((own.name.as_str(), own.kind, world.censuses().count()), (name, kind, 4));
        }
    }

    #[test]
    fn a_changed_declaration_gives_the_body_that_opening_the_script_afresh_would() {
        let script = |declared: &str| format!("return {{ think = function() end, {declared} }}");
        let opened = |declared: &str| tried("fast.runner.luau", &script(declared)).unwrap().scenario().clone();
        let digest = |scenario: &Scenario| Simulation::new(scenario, &Behaviours::new()).unwrap().digest();
        let first = opened("diet = 'herbivore', points = { speed = 10 }, sprite = 'beetle'");
        let change = |scenario: &Scenario, declared: &str| {
            let mut files = scenario.files.clone();
            files.texts.values_mut().for_each(|text| *text = script(declared).into());
            redeclared(scenario, &files)
        };
        for declared in ["diet = 'herbivore', points = { speed = 90 }", "diet = 'carnivore'", ""] {
            assert_eq!(digest(&change(&first, declared).unwrap().unwrap()), digest(&opened(declared)), "{declared}");
        }
        assert!(change(&first, "sprite = 'beetle', diet = 'herbivore', points = { speed = 10 }").unwrap().is_none());
        assert!(change(&first, "diet = 'herbivore', points = { speed = 101 }").is_err());

        let tuned = first.with("species.fast.runner.sight", 77).unwrap();
        let faster = change(&tuned, "diet = 'herbivore', points = { speed = 100 }").unwrap().unwrap();
        let own = serde_json::json!(faster.spec.species["fast.runner"]);
        assert_eq!([own["speed"].as_f64(), own["sight"].as_f64()], [Some(3.4), Some(77.0)]);
        assert!(change(&Scenario::built_in("flock").unwrap(), "diet = 'carnivore'").unwrap().is_none());
    }

    #[test]
    fn a_worlds_script_runs_the_arena_and_a_broken_one_is_located() {
        let mut world = tried("rain.luau", "return { step = function(world) world:stop() end }").unwrap();
        world.step();
        assert!(world.has_stopped());
        assert!(tried("bad.luau", "\nreturn +").unwrap_err().to_string().starts_with("bad.luau:2:"));
    }
}
