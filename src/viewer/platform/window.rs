//! The system's window. Macroquad keeps unsynchronised statics, so it is used only in this folder, on one thread.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use macroquad::miniquad;

use super::canvas::{self, Canvas, QUADS_A_CALL};
use super::egui_bridge::EguiBridge;
use crate::picture::{Image, Picture};
use crate::{Error, ErrorKind};

const TITLE: &str = "Terrarium";
const SIZE: [f32; 2] = [1280.0, 760.0];
#[cfg(target_os = "linux")]
const LEAST_SIZE: [f32; 2] = [800.0, 500.0];

pub(crate) struct Window {
    canvas: Canvas,
    egui: EguiBridge,
    is_full_screen: bool,
    frame_started: Instant,
    /// What the last frame was laid out for.
    size: (f32, f32),
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::X11Window>,
    /// Windows tells no one of a drop, but keeps the last.
    #[cfg(windows)]
    last_drop: Option<PathBuf>,
}

impl Window {
    /// Opens the window, and returns when `frames` does. With no display, it gives `content` back.
    pub fn run<Content: 'static>(
        content: Content,
        frames: impl AsyncFnOnce(Self, Content) -> Result<(), Error> + 'static,
    ) -> Result<Option<Content>, Error> {
        let (opened, outcome) = (Arc::new(AtomicBool::new(false)), Rc::new(Cell::new(Ok(Some(content)))));
        let whole_life = {
            let (opened, outcome) = (Arc::clone(&opened), Rc::clone(&outcome));
            async move {
                opened.store(true, Relaxed);
                if let Ok(Some(content)) = outcome.replace(Ok(None)) {
                    outcome.set(async { frames(Self::new()?, content).await }.await.map(|()| None));
                }
            }
        };
        // Macroquad's only way of saying that there is no display is to panic.
        let (usual_hook, is_open, window_thread) =
            (panic::take_hook(), Arc::clone(&opened), std::thread::current().id());
        panic::set_hook(Box::new(move |panic| {
            if is_open.load(Relaxed) || std::thread::current().id() != window_thread {
                usual_hook(panic);
            }
        }));
        let ended =
            panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(configuration(), whole_life)));
        match (opened.swap(true, Relaxed), ended) {
            (true, Err(panic)) => panic::resume_unwind(panic),
            _ => outcome.replace(Ok(None)),
        }
    }

    fn new() -> Result<Self, Error> {
        let canvas = Canvas::new().map_err(|cause| {
            Error::new(ErrorKind::System, format!("the graphics driver refused the window's shader: {cause}"))
        })?;
        let egui = EguiBridge::new();
        macroquad::input::prevent_quit();
        // X11 takes a window's size in pixels, whatever the display's scale.
        if cfg!(target_os = "linux") && miniquad::window::dpi_scale() > 1.0 {
            let [width, height] = SIZE.map(|side| (side * miniquad::window::dpi_scale()) as u32);
            miniquad::window::set_window_size(width, height);
        }
        Ok(Self {
            canvas,
            egui,
            is_full_screen: false,
            frame_started: Instant::now(),
            size: Default::default(),
            #[cfg(target_os = "linux")]
            x11: super::x11::X11Window::find(
                &first_title(),
                TITLE,
                LEAST_SIZE.map(|side| (side * miniquad::window::dpi_scale()) as i32),
            ),
            #[cfg(windows)]
            last_drop: None,
        })
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.context()
    }

    pub fn is_asked_to_close(&self) -> bool {
        macroquad::input::is_quit_requested()
    }

    pub fn dropped_file(&mut self) -> Option<PathBuf> {
        let told = macroquad::input::get_dropped_files().into_iter().find_map(|file| file.path);
        let found = cfg_select! {
            target_os = "linux" => self.x11.as_mut().and_then(|x11| x11.dropped_file()),
            windows => miniquad::window::dropped_file_path(0)
                .filter(|path| self.last_drop.replace(path.clone()).as_ref() != Some(path)),
            _ => None,
        };
        told.or(found)
    }

    /// Takes the input since the last frame, and says whether there was any or the size has changed.
    pub fn is_stirred(&mut self) -> bool {
        let size = miniquad::window::screen_size();
        self.egui.take_input() | (std::mem::replace(&mut self.size, size) != size)
    }

    /// Pixels to a point, as the system has it.
    pub fn display_scale(&self) -> f32 {
        miniquad::window::dpi_scale()
    }

    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        if std::mem::replace(&mut self.is_full_screen, is_full_screen) != is_full_screen {
            miniquad::window::set_fullscreen(is_full_screen);
        }
    }

    /// Gives `lay_out` the input that has been taken, then draws its picture with its panels over them.
    pub fn draw(&mut self, mut lay_out: impl FnMut(&egui::Context) -> Picture) {
        let mut picture = Picture::default();
        self.egui.run(|context| picture = lay_out(context));
        self.canvas.draw(&picture);
        self.egui.draw();
    }

    /// Keeps what has been drawn in this frame, for [`Self::draw_as_kept`].
    pub fn keep(&mut self) {
        self.canvas.keep();
    }

    /// The system wants a picture for every frame, but nothing need be laid out for it. Says whether one had been kept.
    pub fn draw_as_kept(&self) -> bool {
        self.canvas.draw_as_kept()
    }

    /// What has been drawn in this frame, panels included.
    pub fn screenshot(&self) -> Image {
        canvas::screenshot()
    }

    /// Shows this frame, once it has taken at least `least_time`.
    pub async fn next_frame(&mut self, least_time: Duration) {
        std::thread::sleep(least_time.saturating_sub(self.frame_started.elapsed()));
        macroquad::window::next_frame().await;
        self.frame_started = Instant::now();
    }
}

/// On X11 the window is found by it, and then given its own.
fn first_title() -> String {
    let is_x11 = cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_some();
    if is_x11 { format!("{TITLE} ({})", std::process::id()) } else { TITLE.to_owned() }
}

fn configuration() -> macroquad::conf::Conf {
    let mut window = miniquad::conf::Conf {
        window_title: first_title(),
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
