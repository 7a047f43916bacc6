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

use crate::simulation::Origin;
use crate::{Error, Simulation};
use app::App;
use input::{Action, Command};
use platform::{Shelf, Window};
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
pub(crate) fn open(world: Simulation, origin: Origin) -> Result<Option<Simulation>, Error> {
    Window::run(world, async |window, world| {
        let shelf = Shelf::usual();
        let abandoned = shelf.abandoned();
        show(window, App::new(Session::start(world, origin, shelf)?, abandoned)).await
    })
}

async fn show(mut window: Window, mut app: App) -> Result<(), Error> {
    theme::install(window.context());
    while !app.has_quit()? {
        if window.is_asked_to_close() {
            app.actions.push(Command::Quit.into());
        }
        app.actions.extend(window.dropped_file().map(Action::Open));
        app.listen(window.is_stirred());
        if app.calm_for() < STILL_AFTER || !window.draw_as_kept() {
            draw(&mut window, &mut app);
        }
        let (_, least) = FRAME_TIMES.into_iter().find(|&(calm, _)| app.calm_for() >= calm).unwrap_or_default();
        window.next_frame(least).await;
    }
    Ok(())
}

fn draw(window: &mut Window, app: &mut App) {
    let display_scale = window.display_scale();
    window.draw(|context| app.show(context, display_scale));
    window.set_full_screen(app.wishes.full_screen);
    if std::mem::take(&mut app.wishes.screenshot) {
        app.keep_screenshot(&window.screenshot());
    }
    if app.calm_for() >= STILL_AFTER {
        window.keep();
    }
}
