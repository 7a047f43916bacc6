//! Reading animals' senses, and deciding for them, from outside the world.

use super::api::Simulation;
use super::parallel;
use super::systems::{Given, GivenIntents};
use super::world::{OwnParts, senses_of};
use crate::Error;
use crate::behaviour::{Intent, Senses, perceive};
use crate::organism::{ACTIONS, Id, Memory, SENSES};

impl Simulation {
    /// Runs one tick, as [`Self::step`] does, in which these animals follow the given intents and their behaviours are
    /// not called. That ends any intent that they had kept. The others think as usual.
    ///
    /// ```
    /// use terrarium::{Behaviours, Filter, Intent, Scenario, Simulation};
    ///
    /// let mut world = Simulation::new(&Scenario::built_in("meadow")?, &Behaviours::new())?;
    /// let rabbit = world.columns(Some("rabbit"))?.ids()[0];
    /// let intent = world.with_senses(rabbit, |senses| match senses.nearest(Filter::Food) {
    ///     Some(food) => Intent::new().move_after(&food).eat(&food),
    ///     None => Intent::new(),
    /// });
    /// world.step_with(intent.map(|intent| (rabbit, intent)))?;
    /// # Ok::<(), terrarium::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an id is given twice or is not a living animal's, in which case nothing has changed. Or if the world has
    /// failed. An intent that makes no sense is a [fault](Self::faults), as it is from a behaviour.
    pub fn step_with(&mut self, intents: impl IntoIterator<Item = (Id, Intent)>) -> Result<(), Error> {
        self.step_with_actions([], intents)
    }

    /// As [`Self::step_with`], with some animals given the [`ACTIONS`] of the built-in behaviour `brain`. Each does what
    /// it would if its brain had given them, whatever its own behaviour is. An action is clamped to between -1 and 1.
    ///
    /// ```
    /// use terrarium::{Behaviours, Scenario, Simulation};
    ///
    /// let mut world = Simulation::new(&Scenario::built_in("meadow")?, &Behaviours::new())?;
    /// let rabbits = world.columns(Some("rabbit"))?.ids();
    /// // Each turns towards its food, and bites.
    /// let actions = world.brain_senses(&rabbits).into_iter().flatten().map(|senses| [senses[1], 0.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
    /// world.step_with_actions(rabbits.into_iter().zip(actions), [])?;
    /// # Ok::<(), terrarium::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::step_with`], and if an action is not finite, in which case nothing has changed.
    pub fn step_with_actions(
        &mut self,
        actions: impl IntoIterator<Item = (Id, [f32; ACTIONS.len()])>,
        intents: impl IntoIterator<Item = (Id, Intent)>,
    ) -> Result<(), Error> {
        let actions = actions.into_iter().map(|(id, actions)| match actions.iter().position(|it| !it.is_finite()) {
            Some(at) => Err(Error::refused(format!("the action {} of animal {id} is {}", ACTIONS[at], actions[at]))),
            None => Ok((id, Given::Actions(actions.map(|action| action.clamp(-1.0, 1.0))))),
        });
        let intents = intents.into_iter().map(|(id, intent)| {
            let intent = if intent.targets(id) { Intent::fault("an animal cannot be its own target") } else { intent };
            Ok((id, Given::Intent(intent)))
        });
        let decisions = actions.chain(intents);
        let mut given = GivenIntents::with_capacity_and_hasher(decisions.size_hint().0, Default::default());
        for decision in decisions {
            let (id, decision) = decision?;
            self.world.entities.animal(id)?;
            if given.insert(id, decision).is_some() {
                return Err(Error::refused(format!("animal {id} was given two intents")));
            }
        }
        self.run_tick(&given);
        self.check_has_not_failed()
    }

    /// Calls `read` with what an animal senses as the world stands, unless no living animal has this id. Nothing
    /// that `read` does with them changes the world.
    pub fn with_senses<Output>(&self, id: Id, read: impl FnOnce(&Senses) -> Output) -> Option<Output> {
        self.world.with_senses(id, read)
    }

    /// For each id, the [`SENSES`] that the built-in behaviour `brain` would have now, or `None` if it is not a living
    /// animal's.
    pub fn brain_senses(&self, ids: &[Id]) -> Vec<Option<[f32; SENSES.len()]>> {
        let (environment, ecs) = (self.world.environment(), &self.world.entities.ecs);
        let pieces = parallel::each(ids.chunks(parallel::CHUNK), |ids, found: &mut Vec<_>| {
            let (own, memories) = (ecs.view::<OwnParts>(), ecs.view::<&Memory>());
            found.extend(ids.iter().map(|&id| {
                let body = environment.find(id)?;
                let senses = senses_of(body, own.get(body.entity())?, &environment);
                Some(perceive(&senses, &memories.get(body.entity())?.0))
            }));
        });
        pieces.concat()
    }
}
