//! The window as a part of a page. The page sends the input, asks for each frame, and draws it.

use std::cell::RefCell;
use std::path::PathBuf;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use egui::{CursorIcon, Order, OutputCommand, Pos2, RawInput, Rect, vec2};

use super::input::InputQueue;
use super::messages::{Incoming, Outgoing, fail, next_message, next_payload};
use super::painter::Painter;
use super::{creature_store, transfer, work_store};
use crate::Error;
use crate::clock::Instant;
use crate::picture::{Image, Picture};

/// The share of the one thread that frames may take from a busy world.
const USUAL_SHARE: f64 = 0.5;
const HURRIED_SHARE: f64 = 0.04;

thread_local! {
    static FRAMES: RefCell<Option<Pin<Box<dyn Future<Output = ()>>>>> = const { RefCell::new(None) };
}

/// Runs the window's loop as far as its next frame.
#[unsafe(no_mangle)]
extern "C" fn terrarium_frame() {
    let context = &mut Context::from_waker(Waker::noop());
    FRAMES.with_borrow_mut(|frames| frames.take_if(|frames| frames.as_mut().poll(context).is_ready()));
}

/// Its methods are those of the desktop's window.
#[derive(Default)]
pub(crate) struct Window {
    context: egui::Context,
    input: InputQueue,
    painter: Painter,
    opened: Option<Instant>,
    /// In pixels.
    size: [u32; 2],
    scale: f32,
    /// What the panels left for the world, in the last frame.
    middle: Option<Rect>,
    cursor: CursorIcon,
    is_touched: bool,
    is_typing: bool,
    is_full_screen: bool,
    given: Option<Result<PathBuf, Error>>,
    wants_screenshot: bool,
    screenshot: Option<Image>,
}

impl Window {
    /// Returns at once.
    pub fn run<Content: 'static>(
        content: Content,
        frames: impl AsyncFnOnce(Self, Content) -> Result<(), Error> + 'static,
    ) -> Result<Option<Content>, Error> {
        let window = Self::default();
        // A slow tick may come between a press and its release.
        window.context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        FRAMES.set(Some(Box::pin(async { frames(window, content).await.unwrap_or_else(|it| fail(&it)) })));
        Ok(None)
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    pub fn is_asked_to_close(&self) -> bool {
        false
    }

    pub fn given_file(&mut self) -> Option<Result<PathBuf, Error>> {
        self.given.take()
    }

    pub fn poll_input(&mut self) -> bool {
        let mut has_messages = false;
        while let Some(message) = next_message() {
            has_messages = true;
            match message {
                Incoming::Resize { width, height, scale } => (self.size, self.scale) = ([width, height], scale),
                Incoming::Pointer { is_finger } => self.is_touched = is_finger,
                Incoming::Files { paths } => {
                    let files = paths.into_iter().map(|path| (path, next_payload().unwrap_or_default()));
                    self.given = Some(transfer::receive(files.collect()));
                }
                Incoming::Kept { items } => work_store::receive(items),
                Incoming::Creatures { items } => creature_store::receive(items),
                Incoming::Screenshot { width, height } => {
                    let bytes = next_payload().unwrap_or_default();
                    let pixels = bytes.as_chunks().0.chunks(width).rev().flatten().copied().collect();
                    self.screenshot = Some(Image { width, height, pixels });
                }
                Incoming::Input(input) => self.input.push(input),
            }
        }
        has_messages || self.input.is_pending()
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

    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        if std::mem::replace(&mut self.is_full_screen, is_full_screen) != is_full_screen {
            Outgoing::FullScreen.send();
        }
    }

    /// Only a frame that has caught up with the input is sent.
    pub fn draw(&mut self, mut lay_out: impl FnMut(&egui::Context) -> Picture) {
        let (pixels_per_point, [width, height]) = (self.context.pixels_per_point(), self.size);
        let is_on_a_panel = |place| {
            let is_covered = self.context.layer_id_at(place).is_some_and(|layer| layer.order != Order::Background);
            !is_covered && self.middle.is_some_and(|middle| !middle.contains(place))
        };
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32) / pixels_per_point)),
            time: Some(self.opened.get_or_insert_with(Instant::now).elapsed().as_secs_f64()),
            events: self.input.take(self.is_typing, pixels_per_point, is_on_a_panel),
            modifiers: self.input.modifiers,
            ..Default::default()
        };
        let mut picture = Picture::default();
        let output = self
            .context
            .run(input, |context| (picture, self.middle) = (lay_out(context), Some(context.available_rect())));
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                Outgoing::Copy { text }.send();
            }
        }
        self.set_cursor(output.platform_output.cursor_icon);
        self.painter.textures.append(output.textures_delta);
        if !self.input.is_pending() {
            self.painter.paint(&self.context, &picture, output.shapes, self.size);
        }
    }

    fn set_cursor(&mut self, icon: CursorIcon) {
        let cursor = match icon {
            CursorIcon::PointingHand => "pointer",
            CursorIcon::Text => "text",
            CursorIcon::Crosshair => "crosshair",
            CursorIcon::ResizeHorizontal => "ew-resize",
            CursorIcon::ResizeVertical => "ns-resize",
            _ => "default",
        };
        if std::mem::replace(&mut self.cursor, icon) != icon {
            Outgoing::Cursor { cursor }.send();
        }
    }

    /// The page keeps the last frame by itself.
    pub fn cache_frame(&mut self) {}

    pub fn draw_cached(&self) -> bool {
        true
    }

    pub fn start_screenshot(&mut self) {
        self.wants_screenshot = true;
    }

    pub fn finished_screenshot(&mut self) -> Option<Image> {
        self.screenshot.take()
    }

    pub async fn next_frame(&mut self, min_time: Duration, is_seeking: bool) {
        let is_pending = self.input.is_pending();
        if !is_pending && std::mem::take(&mut self.wants_screenshot) {
            Outgoing::Screenshot.send();
        }
        let share = if is_seeking { HURRIED_SHARE } else { USUAL_SHARE };
        Outgoing::Pacing { time: min_time.as_secs_f64() * 1000.0, share, is_pending }.send();
        let mut has_waited = false;
        std::future::poll_fn(
            |_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending },
        )
        .await;
    }
}
