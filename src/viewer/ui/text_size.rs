//! How large the text, and with it every panel, is drawn.

/// The points that the bars and the side panel need, with some world left between them.
const LEAST_ROOM: egui::Vec2 = egui::vec2(800.0, 500.0);
/// The same, with the panel under the world.
const LEAST_UPRIGHT_ROOM: egui::Vec2 = egui::vec2(380.0, 620.0);
/// Where the system lets a window become smaller than that.
const SMALLEST: f32 = 0.6;
const LARGEST: f32 = 2.0;
const STEP: f32 = 0.25;

/// Both are multiples of the usual size.
pub(crate) struct TextSize {
    chosen: f32,
    /// The most that the window has room for.
    largest: f32,
}

impl Default for TextSize {
    fn default() -> Self {
        Self { chosen: 1.0, largest: 1.0 }
    }
}

impl TextSize {
    /// A step larger, or the usual size again if there is no room for that.
    pub fn cycle(&mut self) {
        self.chosen = if self.chosen + STEP <= self.largest { self.chosen + STEP } else { 1.0 };
    }

    pub fn apply(&mut self, context: &egui::Context, display_scale: f32) {
        let least = if crate::viewer::theme::is_upright(context) { LEAST_UPRIGHT_ROOM } else { LEAST_ROOM };
        let room = context.screen_rect().size() * context.pixels_per_point() / display_scale / least;
        self.largest = room.min_elem().clamp(SMALLEST, LARGEST);
        context.set_pixels_per_point(display_scale * self.chosen.min(self.largest));
    }
}
