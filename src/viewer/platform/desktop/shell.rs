//! The native window: opening it, its title and size, and dropped files.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use macroquad::conf::Conf;
use macroquad::miniquad;

use crate::Error;

const TITLE: &str = "Terrarium";
const SIZE: [f32; 2] = [1280.0, 760.0];
#[cfg(target_os = "linux")]
const MIN_SIZE: [f32; 2] = [800.0, 500.0];

pub(super) struct Shell {
    frame_started: Instant,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::X11Window>,
}

impl Shell {
    pub fn run<Content: 'static>(
        configuration: Conf,
        content: Content,
        frames: impl AsyncFnOnce(Content) -> Result<(), Error> + 'static,
    ) -> Result<Option<Content>, Error> {
        let (opened, outcome) = (Arc::new(AtomicBool::new(false)), Rc::new(Cell::new(Ok(Some(content)))));
        let whole_life = {
            let (opened, outcome) = (Arc::clone(&opened), Rc::clone(&outcome));
            async move {
                opened.store(true, Relaxed);
                if let Ok(Some(content)) = outcome.replace(Ok(None)) {
                    outcome.set(frames(content).await.map(|()| None));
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
        let configuration = Conf { miniquad_conf: window(), ..configuration };
        let ended = panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(configuration, whole_life)));
        match (opened.swap(true, Relaxed), ended) {
            (true, Err(panic)) => panic::resume_unwind(panic),
            _ => outcome.replace(Ok(None)),
        }
    }

    pub fn new() -> Self {
        // X11 takes a window's size in pixels, whatever the display's scale.
        if cfg!(target_os = "linux") && miniquad::window::dpi_scale() > 1.0 {
            let [width, height] = SIZE.map(|side| (side * miniquad::window::dpi_scale()) as u32);
            miniquad::window::set_window_size(width, height);
        }
        #[cfg(windows)]
        super::win32::take_over_drops();
        Self {
            frame_started: Instant::now(),
            #[cfg(target_os = "linux")]
            x11: super::x11::X11Window::find(
                &first_title(),
                TITLE,
                MIN_SIZE.map(|side| (side * miniquad::window::dpi_scale()) as i32),
            ),
        }
    }

    pub fn given_file(&mut self) -> Option<Result<PathBuf, Error>> {
        let told = macroquad::input::get_dropped_files().into_iter().find_map(|file| file.path);
        let found = cfg_select! {
            target_os = "linux" => self.x11.as_mut().and_then(|x11| x11.dropped_file()),
            windows => super::win32::dropped_file(),
            _ => None,
        };
        told.or(found).map(Ok)
    }

    pub async fn next_frame(&mut self, min_time: Duration) {
        std::thread::sleep(min_time.saturating_sub(self.frame_started.elapsed()));
        macroquad::window::next_frame().await;
        self.frame_started = Instant::now();
    }
}

/// On X11, a unique title to find the window by.
fn first_title() -> String {
    let is_x11 = cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_some();
    if is_x11 { format!("{TITLE} ({})", std::process::id()) } else { TITLE.to_owned() }
}

fn window() -> miniquad::conf::Conf {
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
    window
}

fn icon() -> miniquad::conf::Icon {
    fn bytes<const COUNT: usize>() -> [u8; COUNT] {
        let portrait = crate::picture::Skin::ICON.portrait((COUNT / 4).isqrt());
        std::array::from_fn(|at| portrait.pixels[at / 4][at % 4])
    }
    miniquad::conf::Icon { small: bytes(), medium: bytes(), big: bytes() }
}
