//! Starting a world from a document. Neither a lack of room nor a failing `setup` prevents it.

use super::edited::Document;
use super::fit::fitted;
use super::founders::Founders;
use crate::Error;
use crate::behaviour::Behaviours;
use crate::scenario::{Scenario, Setting};
use crate::simulation::api::Simulation;
use crate::words::clipped;

/// A world that has just begun or been opened, and its document.
pub(crate) struct Start {
    pub world: Simulation,
    pub document: Document,
    /// The document's scenario with only those who found room. As a file, it gives this world.
    pub scenario: Scenario,
    /// Why the `setup` of the world's script failed. The world can then be shown and edited, but must not be run.
    pub failure: Option<Error>,
}

impl Start {
    /// `settings` are those that `world` was opened with.
    pub fn opened(world: Simulation, settings: &[Setting]) -> Self {
        let document = Document::of(&world, settings);
        Self { scenario: document.scenario.clone(), world, document, failure: None }
    }

    /// # Errors
    /// If a script does not compile, or a behaviour is unknown.
    pub fn new(wanted: &Scenario, behaviours: &Behaviours) -> Result<Self, Error> {
        let start = Self::before_setup(wanted, behaviours)?;
        let mut world = start.world.set_up();
        Ok(Self { failure: world.world.journal.failure.take(), world, ..start })
    }

    /// For when only the scenario is wanted, since a `setup` may take very long.
    pub fn before_setup(wanted: &Scenario, behaviours: &Behaviours) -> Result<Self, Error> {
        let (world, scenario, found_room) = match Simulation::populated(wanted, behaviours) {
            Ok(world) => (world, wanted.clone(), vec![true; wanted.placed.len()]),
            Err(_) => {
                let (scenario, found_room) = fitted(wanted, behaviours)?;
                (Simulation::populated(&scenario, behaviours)?, scenario, found_room)
            }
        };
        let document = Document { scenario: wanted.clone(), founders: Founders::at_start(&scenario, &found_room) };
        Ok(Self { world, document, scenario, failure: None })
    }

    /// A message about those who found no room, if any.
    pub fn shortfall(&self) -> Option<String> {
        let [wanted, started] = [&self.document.scenario, &self.scenario].map(Scenario::starting_counts);
        let all = self.scenario.species.iter().zip(wanted.into_iter().zip(started));
        let short = all.filter(|(_, (wanted, started))| started < wanted);
        let each = short.map(|(species, (wanted, started))| format!("{started} of the {wanted} {}", species.name));
        let each = Vec::from_iter(each).join(", ");
        (!each.is_empty()).then(|| format!("There is room for only {}", clipped(&each, 200)))
    }
}
