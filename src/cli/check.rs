//! `terrarium check`

use super::arguments::Start;
use super::console::say;
use crate::{Behaviours, Error};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  terrarium check my-world/scenario.json")]
pub(super) struct Arguments {
    #[command(flatten)]
    start: Start,
}

pub(super) fn check(arguments: &Arguments, behaviours: &Behaviours) -> Result<(), Error> {
    let simulation = arguments.start.origin().open(behaviours)?;
    let (size, obstacles) = (simulation.terrain().bounds().max, simulation.terrain().obstacles().len());
    let (species, organisms) =
        (simulation.censuses().count(), simulation.censuses().map(|(_, census)| census.population()).sum::<u64>());
    let name = arguments.start.scenario.display();
    say(format_args!(
        "{name} is valid. World: {} by {}; obstacles: {obstacles}; species: {species}; organisms: {organisms}.",
        size.x, size.y
    ))
}
