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
mod swipe;
mod transfer;
#[expect(unsafe_code, reason = "it exports a function to the page")]
mod window;
mod work_store;
mod worker;

use std::cell::Cell;

pub(crate) use address::Address;
pub(crate) use fonts::SystemFonts;
pub(crate) use job::Job;
use post::Outgoing;
pub(crate) use post::fail;
pub(crate) use transfer::{Stamp, choose_files, opening, save_screenshot, saving, stamp};
pub(crate) use window::Window;
pub(crate) use work_store::WorkStore;
pub(crate) use worker::{Worker, in_slices};

use crate::tooling::Origin;
use crate::{Error, Scenario, Simulation};

/// Has the page show the tick and digest of a world that is paused, or neither.
pub(crate) fn tell_standing(paused: Option<&Simulation>) {
    thread_local!(static WAS_PAUSED: Cell<bool> = const { Cell::new(false) });
    match (WAS_PAUSED.replace(paused.is_some()), paused) {
        (_, Some(world)) => {
            Outgoing::Paused { tick: &world.tick().to_string(), digest: &crate::experiment::digest_text(world) }.send()
        }
        (true, None) => Outgoing::Playing.send(),
        (false, None) => {}
    }
}

/// Has the address name the world that is open now, or none.
pub(crate) fn tell_opened(origin: &Origin) {
    let name = origin.name.to_str().filter(|name| Scenario::built_in_names().any(|known| known == *name));
    Outgoing::Opened { scenario: name }.send();
}

/// Has the page offer a link to `scenario`, and a file of this `name`, under a `note` that may be empty.
pub(crate) fn share(scenario: &Scenario, name: &str, note: &str) -> Result<(), Error> {
    scenario.packed().map(|world| Outgoing::Share { title: scenario.name(), world: &world, name, note }.send())
}
