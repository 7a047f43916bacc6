//! `terrarium check`

use std::path::PathBuf;

use super::arguments::Settings;
use super::console::say;
use crate::{Behaviours, Error, Simulation};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  terrarium check my-world/scenario.json")]
pub(super) struct Arguments {
    /// A file, a built-in scenario or a save
    scenario: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn check(arguments: &Arguments, behaviours: &Behaviours) -> Result<(), Error> {
    let simulation = Simulation::open(&arguments.scenario, &arguments.settings.pairs(), behaviours)?;
    let (size, walls) = (simulation.terrain().bounds().max, simulation.terrain().obstacles().len());
    let (species, organisms) =
        (simulation.censuses().count(), simulation.censuses().map(|(_, census)| census.population()).sum::<u64>());
    let name = arguments.scenario.display();
    say(format_args!(
        "{name} is valid. World: {} by {}; obstacles: {walls}; species: {species}; organisms: {organisms}.",
        size.x, size.y
    ))
}
