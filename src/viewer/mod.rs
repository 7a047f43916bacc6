//! The window. Macroquad keeps unsynchronised statics, so it is used only here, on one thread.
//!
//! [`session`] runs the world on another thread, [`app`] lays out each frame, and
//! [`commands`] lists what keys and buttons do.

mod app;
mod bars;
mod canvas;
mod chooser;
mod commands;
mod dialogs;
mod fonts;
mod gallery;
mod gui;
mod hud;
mod job;
mod lab;
mod obey;
mod panels;
mod pen;
mod reasoning;
mod session;
mod textures;
mod theme;
mod tools;
mod view;
mod world;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use macroquad::miniquad;

use crate::simulation::Origin;
use crate::{Error, ErrorKind, Simulation};
use app::App;
use canvas::{Canvas, QUADS_A_CALL};
use commands::Command;

use session::Session;

const SIZE: [f32; 2] = [1280.0, 760.0];
/// The least time for a frame, once nothing has happened for so long. Waiting for an event
/// instead would miss files that change.
const FRAME_TIMES: [(Duration, Duration); 3] = [
    (Duration::from_secs(5), Duration::from_millis(300)),
    (Duration::from_millis(700), Duration::from_millis(80)),
    (Duration::ZERO, Duration::from_millis(8)),
];

/// Shows `world` until the user closes the window. Gives `false` if there is no display to show it on.
pub(crate) fn open(world: Simulation, origin: Origin) -> Result<bool, Error> {
    let session = Session::start(world, origin)?;
    let (opened, outcome) = (Arc::new(AtomicBool::new(false)), Rc::new(RefCell::new(Ok(()))));
    let frames = {
        let (opened, outcome) = (Arc::clone(&opened), Rc::clone(&outcome));
        async move {
            opened.store(true, Relaxed);
            let result = show(App::new(session)).await;
            *outcome.borrow_mut() = result;
        }
    };
    // Macroquad's only way of saying that there is no display is to panic.
    let (usual_hook, is_open, window_thread) = (panic::take_hook(), Arc::clone(&opened), std::thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        if is_open.load(Relaxed) || std::thread::current().id() != window_thread {
            usual_hook(panic);
        }
    }));
    let ended = panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(configuration(), frames)));
    match (opened.swap(true, Relaxed), ended) {
        (false, _) => Ok(false),
        (true, Ok(())) => outcome.replace(Ok(())).map(|()| true),
        (true, Err(panic)) => panic::resume_unwind(panic),
    }
}

fn configuration() -> macroquad::conf::Conf {
    let mut window = miniquad::conf::Conf {
        window_title: "Terrarium".to_owned(),
        window_width: SIZE[0] as i32,
        window_height: SIZE[1] as i32,
        high_dpi: true,
        icon: Some(icon()),
        ..Default::default()
    };
    window.platform.linux_wm_class = "terrarium";
    if std::env::var_os("DISPLAY").is_none() && std::env::var_os("WAYLAND_DISPLAY").is_some() {
        window.platform.linux_backend = miniquad::conf::LinuxBackend::WaylandOnly;
    }
    macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: 4 * QUADS_A_CALL,
        draw_call_index_capacity: 6 * QUADS_A_CALL,
        ..Default::default()
    }
}

fn icon() -> miniquad::conf::Icon {
    fn bytes<const COUNT: usize>() -> [u8; COUNT] {
        let portrait = crate::picture::Look::EMBLEM.portrait((COUNT / 4).isqrt());
        std::array::from_fn(|at| portrait.pixels[at / 4][at % 4])
    }
    miniquad::conf::Icon { small: bytes(), medium: bytes(), big: bytes() }
}

async fn show(mut app: App) -> Result<(), Error> {
    let mut canvas = Canvas::new().map_err(|cause| {
        Error::new(ErrorKind::System, format!("the graphics driver refused the window's shader: {cause}"))
    })?;
    let mut gui = gui::Gui::new();
    macroquad::input::prevent_quit();
    // X11 takes a window's size in pixels, whatever the display's scale.
    if cfg!(target_os = "linux") && miniquad::window::dpi_scale() > 1.0 {
        let [width, height] = SIZE.map(|side| (side * miniquad::window::dpi_scale()) as u32);
        miniquad::window::set_window_size(width, height);
    }
    while !app.has_quit() {
        let started = Instant::now();
        if macroquad::input::is_quit_requested() {
            app.buttons.pressed.push(Command::Quit);
        }
        if let Some(file) = macroquad::input::get_dropped_files().into_iter().find_map(|file| file.path) {
            app.open(file);
        }
        let was_full_screen = app.full_screen;
        gui.run(|context| app.show(context, miniquad::window::dpi_scale()));
        if app.full_screen != was_full_screen {
            miniquad::window::set_fullscreen(app.full_screen);
        }
        canvas.draw(&app.quads);
        gui.draw();
        if std::mem::take(&mut app.wants_screenshot) {
            app.keep_screenshot(&canvas::screenshot());
        }
        let (_, least) = FRAME_TIMES.into_iter().find(|&(calm, _)| app.last_stir.elapsed() >= calm).unwrap_or_default();
        std::thread::sleep(least.saturating_sub(started.elapsed()));
        macroquad::window::next_frame().await;
    }
    if app.session.has_crashed() {
        Err(Error::new(ErrorKind::System, "the simulation stopped on an internal error"))
    } else {
        Ok(())
    }
}
