//! The window. Each part uses only those above it.
//!
//! | Part | Job |
//! |---|---|
//! | [`platform`] | Files, the clock, threads, fonts and the system's window |
//! | [`theme`] | Colours, sizes and small widgets |
//! | [`session`] | Runs the world, with its past, and hands over frames of plain data |
//! | [`input`] | Keys, the pointer and tools, and the actions that they ask for |
//! | [`overlay`] | Lines and labels over the world |
//! | [`lab`] | The route lab |
//! | [`editor`] | The script editor |
//! | [`ui`] | Bars, panels, cards and dialogs, each given only the state that it needs |
//! | [`app`] | Owns the state, puts each frame together, and carries out actions |

mod app;
mod editor;
mod input;
mod lab;
mod overlay;
mod platform;
mod session;
mod theme;
mod ui;

use std::time::Duration;

use crate::{Error, Simulation};
use app::{App, Start};
use input::{Action, Command};
use platform::Window;
use session::Session;

/// Once nothing has happened for so long, tips have appeared and animations are over, and drawing stops.
const STILL_AFTER: Duration = Duration::from_millis(1500);
/// The least time for a frame, once nothing has happened for so long. Waiting for an event
/// instead would miss files that change.
const FRAME_TIMES: [(Duration, Duration); 3] = [
    (Duration::from_secs(5), Duration::from_millis(300)),
    (Duration::from_millis(700), Duration::from_millis(80)),
    (Duration::ZERO, Duration::from_millis(8)),
];

/// Shows `world` until the user closes the window. Gives it back if there is no display to show it on.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn open(world: Simulation, origin: crate::simulation::Origin) -> Result<Option<Simulation>, Error> {
    Window::run(world, async |window, world| {
        let shelf = platform::Shelf::usual();
        let start = Start { abandoned: shelf.abandoned(), until: None, is_embedded: false };
        show(window, App::new(Session::start(world, origin, shelf, None)?, start)).await
    })
}

/// Shows what the page's address asks for, or else has the page say why not.
#[cfg(target_family = "wasm")]
pub(crate) fn open_in_page(behaviours: &crate::Behaviours) {
    let open = |address: platform::Address| {
        let start = Start { abandoned: address.abandoned(), until: address.until()?, is_embedded: address.is_embedded };
        let (scenario, origin) = address.scenario()?;
        let world = Simulation::new(&scenario, behaviours)?;
        let app = App::new(Session::start(world, origin, address.shelf(), address.unsaved_drafts())?, start);
        Window::run(app, show).map(drop)
    };
    open(platform::Address::take()).unwrap_or_else(|error| platform::fail(&error));
}

async fn show(mut window: Window, mut app: App) -> Result<(), Error> {
    theme::install(window.context());
    while !app.has_quit()? {
        if window.is_asked_to_close() {
            app.actions.push(Command::Quit.into());
        }
        let is_stirred = window.is_stirred();
        let given = window.given_file().map(|file| file.map_or_else(|it| Action::Refuse(it.to_string()), Action::Open));
        app.actions.extend(given);
        app.listen(is_stirred);
        if app.calm_for() < STILL_AFTER || !window.draw_as_kept() {
            draw(&mut window, &mut app);
        }
        let (_, least) = FRAME_TIMES.into_iter().find(|&(calm, _)| app.calm_for() >= calm).unwrap_or_default();
        window.next_frame(least, app.is_hurrying()).await;
    }
    Ok(())
}

fn draw(window: &mut Window, app: &mut App) {
    let display_scale = window.display_scale();
    theme::set_touched(window.context(), window.is_touched());
    window.draw(|context| app.show(context, display_scale));
    window.set_typing(theme::is_typing(window.context()));
    window.set_full_screen(app.wishes.full_screen);
    if std::mem::take(&mut app.wishes.screenshot) {
        window.start_screenshot();
    }
    window.finished_screenshot().inspect(|image| app.keep_screenshot(image));
    if app.calm_for() >= STILL_AFTER {
        window.keep();
    }
}
