use crate::viewer::theme;

/// The points that the bars and the side panel need, with some world left between them.
const MIN_ROOM: egui::Vec2 = egui::vec2(800.0, 500.0);
/// The same, with the panel under the world.
const MIN_UPRIGHT_ROOM: egui::Vec2 = egui::vec2(380.0, 620.0);
/// Where the system lets a window become smaller than that.
const SMALLEST: f32 = 0.6;
const LARGEST: f32 = 2.0;
const STEP: f32 = 0.25;

pub(crate) struct TextSize {
    /// A multiple of the usual size.
    chosen: f32,
    /// The largest size that fits the window.
    largest: f32,
    /// The window's size, as it last was with no keyboard over it, and as it was in the last frame.
    whole: egui::Vec2,
    last: egui::Vec2,
}

impl Default for TextSize {
    fn default() -> Self {
        Self { chosen: 1.0, largest: 1.0, whole: egui::Vec2::ZERO, last: egui::Vec2::ZERO }
    }
}

impl TextSize {
    /// Wraps round to the default size.
    pub fn cycle(&mut self) {
        self.chosen = if self.chosen + STEP <= self.largest { self.chosen + STEP } else { 1.0 };
    }

    pub fn apply(&mut self, context: &egui::Context, display_scale: f32) {
        let zoom = context.pixels_per_point() / display_scale;
        let size = (context.screen_rect().size() * zoom).round();
        // A keyboard that comes up must not shrink the text, or turn the layout on its side.
        let is_covered =
            (size.x - self.whole.x).abs() < 2.0 && size.y < 0.85 * self.whole.y && theme::is_touched(context);
        if std::mem::replace(&mut self.last, size) != size && !(is_covered && theme::is_typing(context)) {
            self.whole = size;
        }
        theme::set_keyboard_height(context, (self.whole.y - size.y) / zoom);
        let room = self.whole / if theme::is_upright(context) { MIN_UPRIGHT_ROOM } else { MIN_ROOM };
        self.largest = room.min_elem().clamp(SMALLEST, LARGEST);
        context.set_pixels_per_point(display_scale * self.chosen.min(self.largest));
    }
}
