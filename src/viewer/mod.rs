//! The window. Each part uses only those above it.
//!
//! | Part | Job |
//! |---|---|
//! | [`platform`] | Files, the clock, threads, fonts and the system's window |
//! | [`theme`] | Colours, sizes and small widgets |
//! | [`session`] | Runs the world, with its past, and hands over frames of plain data |
//! | [`autosave`] | Keeps unsaved work |
//! | [`collection`], [`league`] | Keep creatures, and play them against each other |
//! | [`input`] | Keys, the pointer and tools, and the actions that they ask for |
//! | [`overlay`] | Lines and labels over the world |
//! | [`lab`] | The route lab |
//! | [`editor`] | The script editor |
//! | [`ui`] | Bars, panels, cards and dialogs, each given only the state that it needs |
//! | [`app`] | Owns the state, puts each frame together, and carries out actions |

mod app;
mod autosave;
mod collection;
mod editor;
mod input;
mod lab;
mod league;
mod overlay;
mod platform;
mod session;
mod theme;
mod ui;

use std::time::Duration;

use crate::Error;
use crate::tooling::Start;
use app::{App, Options};
use autosave::Autosave;
use input::{Command, UiAction};
use platform::{CreatureStore, Window};
use session::Session;

/// Drawing stops after this much idle time, when tooltips and animations are done.
const STILL_AFTER: Duration = Duration::from_millis(1500);
/// The minimum frame time after each idle time. Blocking on events would miss changed files.
const FRAME_TIMES: [(Duration, Duration); 3] = [
    (Duration::from_secs(5), Duration::from_millis(300)),
    (Duration::from_millis(700), Duration::from_millis(80)),
    (Duration::ZERO, Duration::from_millis(8)),
];

/// Shows `world` until the user closes the window. Gives it back if there is no display to show it on.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn open(
    world: crate::Simulation,
    origin: crate::tooling::Origin,
) -> Result<Option<crate::Simulation>, Error> {
    Window::run(world, async |window, world| {
        let session = Session::start(Start::opened(world, &origin.settings), origin, true)?;
        show(
            window,
            App::new(session, Autosave::new(platform::WorkStore::usual()), CreatureStore::usual(), Options::default()),
        )
        .await
    })
}

/// Opens the tab's work from before a reload, or else the world in the URL. The page shows any error.
#[cfg(target_family = "wasm")]
pub(crate) fn open_in_page(behaviours: &crate::Behaviours) {
    use platform::{Address, KeptWork, SaveStatus};

    platform::report_panics();
    let resume = |(work, status): (KeptWork, SaveStatus)| {
        let (scenario, origin) = work.restored()?;
        let session = Session::start(Start::new(&scenario, behaviours)?, origin, status != SaveStatus::Unsaved)?;
        Ok((session, work.drafts, status))
    };
    let open = |address: Address| {
        let (mut store, mut refusal) = (address.store(), None);
        let resumed = address.own_work().map(|own| own.and_then(resume)).transpose().unwrap_or_else(|error: Error| {
            store.move_on(None);
            refusal = Some(UiAction::Refuse(format!("This tab's work cannot be opened, but is still kept:\n{error}")));
            None
        });
        let (session, drafts, status) = match resumed {
            Some(resumed) => resumed,
            None => {
                let (scenario, origin) = address.scenario()?;
                let start = Start::opened(crate::Simulation::new(&scenario, behaviours)?, &[]);
                (Session::start(start, origin, true)?, Default::default(), SaveStatus::Unchanged)
            }
        };
        let options = Options { drafts, until: address.until()?, is_embedded: address.is_embedded };
        if status == SaveStatus::Saved {
            store.move_on(None);
        }
        let mut app = App::new(session, Autosave::new(store), CreatureStore::usual(), options);
        app.actions.extend(refusal);
        app.actions.extend(address.creature().map(|creature| match creature {
            Ok(creature) => input::CreatureAction::Show(creature).into(),
            Err(error) => UiAction::Refuse(format!("The creature in this link cannot be opened:\n{error}")),
        }));
        Window::run(app, show).map(drop)
    };
    open(Address::take()).unwrap_or_else(|error| platform::fail(&error));
}

async fn show(mut window: Window, mut app: App) -> Result<(), Error> {
    theme::install(window.context());
    while !app.has_quit()? {
        if window.is_asked_to_close() {
            app.actions.push(Command::Quit.into());
        }
        let has_input = window.poll_input();
        let given =
            window.given_file().map(|file| file.map_or_else(|it| UiAction::Refuse(it.to_string()), UiAction::Open));
        app.actions.extend(given);
        app.listen(has_input);
        if app.idle_time() < STILL_AFTER || !window.draw_cached() {
            draw(&mut window, &mut app);
        }
        let (_, min) = FRAME_TIMES.into_iter().find(|&(idle, _)| app.idle_time() >= idle).unwrap_or_default();
        window.next_frame(min, app.is_seeking()).await;
    }
    Ok(())
}

fn draw(window: &mut Window, app: &mut App) {
    let display_scale = window.display_scale();
    theme::set_touched(window.context(), window.is_touched());
    window.draw(|context| app.show(context, display_scale));
    window.set_typing(theme::is_typing(window.context()));
    window.set_full_screen(app.window.full_screen);
    if std::mem::take(&mut app.window.screenshot) {
        window.start_screenshot();
    }
    window.finished_screenshot().inspect(|image| app.keep_screenshot(image));
    if app.idle_time() >= STILL_AFTER {
        window.cache_frame();
    }
}
