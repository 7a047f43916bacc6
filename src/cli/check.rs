use std::collections::BTreeSet;

use super::args::ScenarioArgs;
use super::console::{say, warn, warning};
use super::reporter::Reporter;
use super::strict::Strict;
use crate::experiment::{censuses_of_animals, open_to_watch, thread_pool};
use crate::tooling::is_creature_file;
use crate::words::quoted;
use crate::{Behaviours, Creature, Error, Outcome, Refusal, Simulation};

/// Limits on the trial run, which finds scripts' runtime errors.
const TRIAL_TICKS: u64 = 20;
const TRIAL_ANIMAL_TICKS: u64 = 4000;

const EXAMPLES: &str = "\
Examples:
  terrarium check my-world/scenario.json
  terrarium check class/ada.luau";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    start: ScenarioArgs,
    #[command(flatten)]
    strict: Strict,
}

pub(super) fn check(&CheckArgs { ref start, strict }: &CheckArgs, behaviours: &Behaviours) -> Result<(), Error> {
    thread_pool(0)?.install(|| {
        if crate::tooling::is_script_name(&start.scenario.to_string_lossy()) {
            return check_script(&start.origin(), strict, behaviours);
        }
        if is_creature_file(&start.scenario) {
            return check_creature(&start.origin(), strict, behaviours);
        }
        let simulation = start.open(behaviours)?;
        let (size, obstacles) = (simulation.terrain().bounds().max, simulation.terrain().obstacles().len());
        let species = simulation.censuses().count();
        let organisms: u64 = simulation.censuses().map(|(_, census)| census.population()).sum();
        say(format_args!(
            "{} is valid. World: {} by {}; obstacles: {obstacles}; species: {species}; organisms: {organisms}.",
            start.scenario.display(),
            size.x,
            size.y
        ))?;
        let scenario = simulation.scenario();
        let has_scripts =
            scenario.spec.script.is_some() || scenario.species.iter().any(|species| species.is_scripted());
        if has_scripts { try_out(simulation, strict, str::to_owned) } else { Ok(()) }
    })
}

/// It is tried among the wildlife that the window would show it with.
fn check_creature(origin: &crate::tooling::Origin, strict: Strict, behaviours: &Behaviours) -> Result<(), Error> {
    let (creature, trial) = (Creature::load(&origin.name)?, open_to_watch(origin, behaviours)?);
    say(format_args!("{} is valid. It holds {}", origin.name.display(), super::creature::summary(&creature)))?;
    let needs = creature.needs(trial.scenario());
    if !needs.is_empty() {
        return say(format_args!("Its behaviour needs a world with {}.", needs.join(" and ")));
    }
    if creature.species().is_scripted() { try_out(trial, strict, str::to_owned) } else { Ok(()) }
}

/// A tournament's entrant is tried in the arena. Any other script needs a scenario for that.
fn check_script(origin: &crate::tooling::Origin, strict: Strict, behaviours: &Behaviours) -> Result<(), Error> {
    use crate::experiment::tournament::{Entrants, Tournament, declared_by};

    let (path, name) = (&origin.name, origin.name.display().to_string());
    if !origin.settings.is_empty() {
        return Err(Error::refused(format!("{name} is a script, and --set and --seed apply to a scenario")));
    }
    let bundle = crate::tooling::read_lone_script(path)?;
    let declared = match declared_by(path, &bundle) {
        Err(_) if crate::tooling::is_for_a_world(bundle.clone()) => {
            return say(format_args!(
                "{name} compiles as a world's script. To try it out too, check a scenario that uses it."
            ));
        }
        declared => declared?,
    };
    if declared.get("diet").or(declared.get("points")).is_none() {
        return say(format_args!("{name} compiles. To try it out too, check a scenario that uses it."));
    }
    let mut entrants = Entrants::read(std::slice::from_ref(path))?;
    if let Some(broken) = entrants.broken.pop() {
        return Err(broken.error);
    }
    say(format_args!("{name} is a valid entrant."))?;
    let tournament = Tournament::new(entrants, 1)?;
    try_out(Simulation::new(&tournament.scenario(0)?, behaviours)?, strict, |fault| tournament.entrants.locate(fault))
}

/// A fault is an error only with `strict`, since a real run would continue.
fn try_out(mut simulation: Simulation, strict: Strict, locate: impl Fn(&str) -> String) -> Result<(), Error> {
    simulation.printed_at_load().for_each(warn);
    let animals: u64 = censuses_of_animals(&simulation).map(|census| census.population()).sum();
    let ticks = (TRIAL_ANIMAL_TICKS / animals.max(1)).min(TRIAL_TICKS);
    if ticks == 0 {
        return say("Its scripts compile, but it has too many animals for a quick trial.");
    }
    let mut reporter = Reporter::default();
    let (first_tick, mut warned) = (simulation.tick(), BTreeSet::new());
    for tick in 1..=ticks {
        if simulation.has_stopped() {
            break;
        }
        let stepped = simulation.try_step();
        reporter.on_tick(&simulation).iter().for_each(|line| warn(locate(line)));
        stepped?;
        strict.check(&simulation).map_err(|error| error.reworded(|text| locate(&text)))?;
        let refused = simulation.organisms().filter(|it| it.outcome() == Outcome::Refused(Refusal::NoLifeCycle));
        for species in
            refused.filter(|it| simulation.scenario().species[it.species_index()].is_scripted()).map(|it| it.species())
        {
            if warned.insert(species.to_owned()) {
                let advice = "to spare a species only hunger, give it \"hunger\": false";
                warn(warning(format_args!(
                    "{} asks for an action that needs the life cycle, which is off; {advice}",
                    quoted(species)
                )));
            }
        }
        if !simulation.faults().is_empty() {
            return say(format_args!("But a script failed on tick {tick} of a trial."));
        }
    }
    say(format_args!("No script failed in a trial of {} ticks.", simulation.tick() - first_tick))
}
