//! The page round the window.

use std::path::PathBuf;
use std::time::Duration;

use macroquad::conf::Conf;

use super::post::{Incoming, Outgoing, fail, next_letter, next_parcel};
use super::transfer;
use crate::Error;
use crate::viewer::platform::egui_bridge::EguiBridge;

/// The most of the one thread that frames take from a world that wants it all.
const USUAL_SHARE: f64 = 0.5;
const HURRIED_SHARE: f64 = 0.04;

pub(crate) struct Shell {
    scale: f32,
    is_touched: bool,
    is_typing: bool,
    given: Option<Result<PathBuf, Error>>,
}

impl Shell {
    pub fn run<Content: 'static>(
        configuration: Conf,
        content: Content,
        frames: impl AsyncFnOnce(Content) -> Result<(), Error> + 'static,
    ) -> Result<Option<Content>, Error> {
        macroquad::Window::from_config(configuration, async { frames(content).await.unwrap_or_else(|it| fail(&it)) });
        Ok(None)
    }

    pub fn new() -> Self {
        Self { scale: 1.0, is_touched: false, is_typing: false, given: None }
    }

    pub fn given_file(&mut self) -> Option<Result<PathBuf, Error>> {
        self.given.take()
    }

    /// Takes what macroquad has no word for.
    pub fn pass_on_input(&mut self, egui: &mut EguiBridge) {
        while let Some(letter) = next_letter() {
            match letter {
                Incoming::Scale { scale } => self.scale = scale,
                Incoming::Zoom { factor } => egui.zoom(factor),
                Incoming::Pointer { is_finger } => self.is_touched = is_finger,
                Incoming::Files { paths } => {
                    let files = paths.into_iter().map(|path| (path, next_parcel().unwrap_or_default()));
                    self.given = Some(transfer::receive(files.collect()));
                }
            }
        }
    }

    pub fn display_scale(&self) -> f32 {
        self.scale
    }

    pub fn set_typing(&mut self, is_typing: bool) {
        if std::mem::replace(&mut self.is_typing, is_typing) != is_typing {
            Outgoing::Typing { is_typing }.send();
        }
    }

    pub fn is_touched(&self) -> bool {
        self.is_touched
    }

    pub async fn next_frame(&mut self, least_time: Duration, is_hurrying: bool) {
        let share = if is_hurrying { HURRIED_SHARE } else { USUAL_SHARE };
        Outgoing::Rest { time: least_time.as_secs_f64() * 1000.0, share }.send();
        macroquad::window::next_frame().await;
    }
}
