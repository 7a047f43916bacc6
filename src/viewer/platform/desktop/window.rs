//! The system's window. Macroquad keeps unsynchronised statics, so it is used only in this folder, on one thread.

use std::path::PathBuf;
use std::time::Duration;

use macroquad::miniquad;

use super::canvas::{self, Canvas, QUADS_PER_CALL};
use super::egui_bridge::EguiBridge;
use super::shell::Shell;
use crate::picture::{Image, Picture};
use crate::{Error, ErrorKind};

pub(crate) struct Window {
    canvas: Canvas,
    egui: EguiBridge,
    shell: Shell,
    is_full_screen: bool,
    /// What the last frame was laid out for.
    size: (f32, f32),
    screenshot: Option<Image>,
}

impl Window {
    /// Opens the window, and returns when `frames` does. With no display, it gives `content` back.
    pub fn run<Content: 'static>(
        content: Content,
        frames: impl AsyncFnOnce(Self, Content) -> Result<(), Error> + 'static,
    ) -> Result<Option<Content>, Error> {
        let configuration = macroquad::conf::Conf {
            draw_call_vertex_capacity: 4 * QUADS_PER_CALL,
            draw_call_index_capacity: 6 * QUADS_PER_CALL,
            ..Default::default()
        };
        Shell::run(configuration, content, async |content| frames(Self::new()?, content).await)
    }

    fn new() -> Result<Self, Error> {
        let canvas = Canvas::new().map_err(|cause| {
            Error::new(ErrorKind::System, format!("the graphics driver refused the window's shader: {cause}"))
        })?;
        let egui = EguiBridge::new();
        macroquad::input::prevent_quit();
        Ok(Self {
            canvas,
            egui,
            shell: Shell::new(),
            is_full_screen: false,
            size: Default::default(),
            screenshot: None,
        })
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.context()
    }

    pub fn is_asked_to_close(&self) -> bool {
        macroquad::input::is_quit_requested()
    }

    pub fn given_file(&mut self) -> Option<Result<PathBuf, Error>> {
        self.shell.given_file()
    }

    /// Returns whether there was input or a resize.
    pub fn poll_input(&mut self) -> bool {
        let size = miniquad::window::screen_size();
        self.egui.take_input() | (std::mem::replace(&mut self.size, size) != size)
    }

    /// Pixels to a point, as the system has it.
    pub fn display_scale(&self) -> f32 {
        miniquad::window::dpi_scale()
    }

    /// Only the web needs this, for on-screen keyboards.
    pub fn set_typing(&mut self, _is_typing: bool) {}

    /// Whether the pointer was last a finger.
    pub fn is_touched(&self) -> bool {
        false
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

    pub fn cache_frame(&mut self) {
        self.canvas.cache_frame();
    }

    /// Redraws the cached frame, if there is one, without any layout.
    pub fn draw_cached(&self) -> bool {
        self.canvas.draw_cached()
    }

    /// Captures what has been drawn in this frame, panels included.
    pub fn start_screenshot(&mut self) {
        self.screenshot = Some(canvas::screenshot());
    }

    /// Ready at once here, but only after a few frames on the web.
    pub fn finished_screenshot(&mut self) -> Option<Image> {
        self.screenshot.take()
    }

    /// Presents the frame after at least `min_time`. Only the web slows its frames during a seek.
    pub async fn next_frame(&mut self, min_time: Duration, _is_hurrying: bool) {
        self.shell.next_frame(min_time).await;
    }
}
