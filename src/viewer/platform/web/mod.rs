//! A web page. The program runs in a worker, and `web/` has the scripts on the other side of `post`.

mod address;
#[expect(unsafe_code, reason = "it exports a function to the page")]
mod background;
mod fonts;
mod input;
mod job;
mod painter;
#[expect(unsafe_code, reason = "it declares what the page provides")]
mod post;
mod shelf;
mod swipe;
mod transfer;
#[expect(unsafe_code, reason = "it exports a function to the page")]
mod window;
mod worker;

use std::cell::Cell;

pub(crate) use address::Address;
pub(crate) use fonts::SystemFonts;
pub(crate) use job::Job;
use post::Outgoing;
pub(crate) use post::fail;
pub(crate) use shelf::{Abandoned, Shelf};
pub(crate) use transfer::{Stamp, choose_files, opening, save_screenshot, saving, stamp};
pub(crate) use window::Window;
pub(crate) use worker::{Worker, in_slices};

use crate::{Error, Scenario, Simulation};

/// Has the page show the tick and digest of a world that is paused, or neither.
pub(crate) fn tell_standing(paused: Option<&Simulation>) {
    thread_local!(static WAS_PAUSED: Cell<bool> = const { Cell::new(false) });
    match (WAS_PAUSED.replace(paused.is_some()), paused) {
        (_, Some(world)) => Outgoing::Paused { tick: &world.tick().to_string(), digest: &world.digest_text() }.send(),
        (true, None) => Outgoing::Playing.send(),
        (false, None) => {}
    }
}

/// Has the page offer a link to `scenario`, and a file of this `name`.
pub(crate) fn share(scenario: &Scenario, name: &str) -> Result<(), Error> {
    scenario.packed().map(|world| Outgoing::Share { title: scenario.name(), world: &world, name }.send())
}
