//! `terrarium [SCENARIO]`: the window, or a short run in the terminal if none can be opened.

use std::time::{Duration, Instant};

use super::args::show_warnings;
use super::console::{say, warn};
use super::reporter::Reporter;
use super::signals::{catch_stops, is_stopped};
use super::summary;
use crate::tooling::Origin;
use crate::{Behaviours, Error, Simulation};

const TERMINAL_TICKS: u64 = 2000;
const TERMINAL_TIME: Duration = Duration::from_secs(10);
const TICKS_PER_LINE: u64 = 200;

pub(super) fn watch(origin: &Origin, behaviours: &Behaviours) -> Result<(), Error> {
    let world = crate::experiment::open_to_watch(origin, behaviours)?;
    show_warnings(&origin.name, &world.scenario().warnings);
    #[cfg(feature = "viewer")]
    let Some(world) = crate::viewer::open(world, origin.clone())? else { return Ok(()) };
    let reason =
        if cfg!(feature = "viewer") { "There is no display to open a window on" } else { "This build has no window" };
    warn(format_args!("{reason}, so here is a short run in the terminal; `terrarium record` makes pictures."));
    crate::experiment::thread_pool(0)?.install(|| in_terminal(world))
}

fn in_terminal(mut world: Simulation) -> Result<(), Error> {
    catch_stops();
    let (started, mut reporter) = (Instant::now(), Reporter::default());
    for done in (0..TERMINAL_TICKS).take_while(|_| started.elapsed() < TERMINAL_TIME && !is_stopped()) {
        if world.has_stopped() {
            break;
        }
        if done.is_multiple_of(TICKS_PER_LINE) {
            let counts: Vec<String> =
                world.censuses().map(|(name, census)| format!("{:>6} {name}", census.population())).collect();
            say(format_args!("tick {:>5}{}", world.tick(), counts.join(" ")))?;
        }
        let stepped = world.try_step();
        reporter.on_tick(&world).iter().for_each(warn);
        stepped?;
    }
    say(format_args!("\n{}", summary::readable(&world)))
}
