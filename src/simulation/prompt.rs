//! Evaluating a line of Luau as an animal or as the world. It runs on copies, so no history changes.

use std::sync::Arc;

use super::api::Simulation;
use super::observe::{Event, has_line};
use super::world_script;
use crate::Error;
use crate::behaviour::Fault;
use crate::organism::Id;
use crate::scenario::Bundle;
use crate::scenario::luau_tokens::tokens;
use crate::script::{compile, compile_for_world};

/// What a line printed, followed by its values if it is an expression, and its error if it failed.
#[derive(Debug, Default)]
pub(crate) struct Evaluation {
    pub printed: Vec<String>,
    pub failure: Option<String>,
}

impl Simulation {
    /// Runs `code` as `animal`, or else as the world. The file-level locals of the matching script are in scope.
    pub(crate) fn evaluate(&self, animal: Option<Id>, code: &str) -> Evaluation {
        let evaluated = animal.map_or_else(|| self.evaluate_as_world(code), |id| self.evaluate_as_animal(id, code));
        evaluated
            .unwrap_or_else(|error| Evaluation { printed: Vec::new(), failure: Some(cause_in(&error.to_string())) })
    }

    fn evaluate_as_animal(&self, id: Id, code: &str) -> Result<Evaluation, Error> {
        self.world.entities.animal(id)?;
        let organism = self.organism(id).expect("it has just been found");
        let script = self.scenario().files.bundle(&organism.own_species.behaviour);
        let (behaviour, _) = compiled(script, code, |body| format!("return function(me) {body}\nend"), compile)?;
        let evaluation = self.with_senses(id, |senses| {
            let failure = behaviour.think(senses, &mut organism.memory()).fault.map(|fault| match *fault {
                Fault::LostTurn(cause) => cause,
                Fault::Halt(error) => error.to_string(),
            });
            Evaluation {
                printed: senses.take_printed(),
                failure: senses.take_fault().or(failure).map(|it| cause_in(&it)),
            }
        });
        Ok(evaluation.unwrap_or_default())
    }

    fn evaluate_as_world(&self, code: &str) -> Result<Evaluation, Error> {
        let script = self.scenario().spec.world_script().and_then(|name| self.scenario().files.bundle(name));
        let wrap = |body: &str| format!("return {{ step = function(world) {body}\nend }}");
        let mut world = self.clone().world;
        world.setup.world_script = Some(compiled(script, code, wrap, compile_for_world)?.0);
        world.journal.forget_last_tick();
        let failure = world_script::take_turn(&mut world, |script, world| script.step(world)).err();
        let printed = world.journal.events().iter().filter_map(|event| match event {
            Event::WorldPrinted { line } => Some(line.clone()),
            _ => None,
        });
        Ok(Evaluation { printed: printed.collect(), failure: failure.map(|error| cause_in(&error.to_string())) })
    }
}

/// Tries `code` as an expression and then as statements, first in place of the `script`'s last `return` and then alone.
fn compiled<Compiled>(
    script: Option<Bundle>,
    code: &str,
    wrap: impl Fn(&str) -> String,
    compile: fn(Bundle) -> Result<Compiled, Error>,
) -> Result<Compiled, Error> {
    let within = script.and_then(|mut script| {
        let text = Arc::clone(&script.files[0].text);
        let starts_a_line = |at: usize| at == 0 || text[..at].ends_with('\n');
        let (at, _) = tokens(&text).into_iter().rfind(|&(at, word)| word == "return" && starts_a_line(at))?;
        script.files[0].text = text[..at].into();
        Some(script)
    });
    let bases = within.into_iter().chain([Bundle::alone("prompt", "")]);
    let mut tries = bases.flat_map(|base| {
        [format!("print({code}\n)"), code.to_owned()].map(|body| {
            let mut script = base.clone();
            script.files[0].text = format!("{}{}", base.files[0].text, wrap(&body)).into();
            script
        })
    });
    let first = compile(tries.next().expect("there is always the prompt alone"));
    tries.fold(first, |outcome, script| outcome.or_else(|_| compile(script)))
}

/// The first line of an error, without its `file:line`, which may point into the wrapper code.
fn cause_in(error: &str) -> String {
    let line = error.lines().next().unwrap_or_default();
    line.split_once(": ").filter(|(place, _)| has_line(place)).map_or(line, |(_, cause)| cause).to_owned()
}
