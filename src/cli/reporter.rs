//! Formats a running world's faults, warnings and printed lines for stderr.

use super::console::warning;
use crate::tooling::FAULTS_KEPT;
use crate::{Event, Simulation};

#[derive(Default)]
pub(super) struct Reporter {
    shows_prints: bool,
    faults_shown: usize,
    /// The prefix for warnings when there are several runs.
    run: String,
}

impl Reporter {
    pub fn new(shows_prints: bool) -> Self {
        Self { shows_prints, ..Self::default() }
    }

    pub fn of_run(name: String) -> Self {
        Self { run: name + ", ", ..Self::default() }
    }

    pub fn on_tick(&mut self, world: &Simulation) -> Vec<String> {
        let mut lines = world.faults()[self.faults_shown..].to_vec();
        self.faults_shown = world.faults().len();
        if !lines.is_empty() && self.faults_shown == FAULTS_KEPT {
            lines.push(format!("That is {FAULTS_KEPT} different faults. Any others are only counted."));
        }
        lines.extend(world.events().iter().filter_map(|event| match event {
            Event::Warning { text } => Some(warning(format_args!("{}tick {}: {text}", self.run, world.tick()))),
            Event::Printed { id, species, line } if self.shows_prints => {
                Some(format!("tick {}, {species} {id}: {line}", world.tick()))
            }
            Event::WorldPrinted { line } if self.shows_prints => Some(format!("tick {}, world: {line}", world.tick())),
            _ => None,
        }));
        lines
    }
}
