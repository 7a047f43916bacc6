//! The web back end. The program runs in a worker, and exchanges `messages` with the scripts in `web/`.

mod address;
#[expect(unsafe_code, reason = "it exports a function to the page")]
mod background;
mod creature_store;
mod fonts;
mod input;
#[expect(unsafe_code, reason = "it declares what the page provides")]
mod messages;
mod painter;
mod swipe;
mod transfer;
#[expect(unsafe_code, reason = "it exports a function to the page")]
mod window;
mod work_store;
mod worker;

use std::cell::Cell;

pub(crate) use address::Address;
pub(crate) use creature_store::CreatureStore;
pub(crate) use fonts::SystemFonts;
use messages::Outgoing;
pub(crate) use messages::{fail, report_panics};
pub(crate) use transfer::{Stamp, choose_files, opening, peeking, save_screenshot, saving, stamp};
pub(crate) use window::Window;
pub(crate) use work_store::WorkStore;
pub(crate) use worker::{Worker, in_slices, spawn};

use crate::tooling::Origin;
use crate::{Creature, Error, Scenario, Simulation};

/// Has the page show the tick and digest of a world that is paused, or neither.
pub(crate) fn report_paused(paused: Option<&Simulation>) {
    thread_local!(static WAS_PAUSED: Cell<bool> = const { Cell::new(false) });
    match (WAS_PAUSED.replace(paused.is_some()), paused) {
        (_, Some(world)) => {
            Outgoing::Paused { tick: &world.tick().to_string(), digest: &crate::experiment::digest_text(world) }.send()
        }
        (true, None) => Outgoing::Playing.send(),
        (false, None) => {}
    }
}

/// Updates the URL for the open world.
pub(crate) fn report_opened(origin: &Origin) {
    let name = origin.name.to_str().filter(|name| Scenario::built_in_names().any(|known| known == *name));
    Outgoing::Opened { scenario: name }.send();
}

/// Has the page offer a link to `scenario`, and a file of this `name`, under a `note` that may be empty.
pub(crate) fn share(scenario: &Scenario, name: &str, note: &str) -> Result<(), Error> {
    scenario.packed().map(|world| Outgoing::Share { title: scenario.name(), world: &world, name, note }.send())
}

/// Has the page offer a link to `creature`.
pub(crate) fn share_creature(creature: &Creature) -> Result<(), Error> {
    // The page takes links of 16,000 characters, with its own address.
    let ((code, kept), all) = (creature.packed(15_500)?, creature.species().individuals.len());
    let note =
        (kept < all).then(|| format!("The link has room for {kept} of its {all} individuals. A file holds them all."));
    Outgoing::ShareCreature { title: creature.name(), creature: &code, note: &note.unwrap_or_default() }.send();
    Ok(())
}
