use egui::{Color32, CornerRadius, FontId, Frame, Margin, RichText, Stroke, TextStyle, Ui, vec2};

use crate::Scenario;
use crate::sort::sort_by_key;
use crate::tooling::Species;
pub(super) use crate::words::number;

const PANEL: Color32 = Color32::from_rgb(30, 37, 34);
pub(super) const WELL: Color32 = Color32::from_rgb(21, 27, 25);
pub(super) const RAISED: Color32 = Color32::from_rgb(48, 58, 53);
pub(super) const TEXT: Color32 = Color32::from_rgb(228, 233, 222);
pub(super) const FAINT: Color32 = Color32::from_rgb(152, 166, 154);
pub(super) const GREEN: Color32 = Color32::from_rgb(62, 116, 78);
pub(super) const GOLD: Color32 = Color32::from_rgb(255, 214, 92);
pub(super) const RED: Color32 = Color32::from_rgb(255, 122, 105);
pub(super) const BLUE: Color32 = Color32::from_rgb(112, 208, 255);
pub(super) const VIOLET: Color32 = Color32::from_rgb(226, 160, 255);

/// Phone layout applies up to this width, in points.
const NARROW: f32 = 600.0;

/// The minimum brightness that is legible on a panel.
const DARKEST: f32 = 0.3;

pub(super) fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(19.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        colour(&mut style.visuals);
    });
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

fn colour(visuals: &mut egui::Visuals) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
    visuals.window_stroke = Stroke::new(1.0, RAISED);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.selection = egui::style::Selection { bg_fill: GREEN, stroke: Stroke::new(0.0, Color32::WHITE) };
    visuals.slider_trailing_fill = true;
    visuals.hyperlink_color = BLUE;
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = RAISED;
    let hovered = Color32::from_rgb(68, 83, 74);
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, hovered),
        (&mut widgets.open, hovered),
        (&mut widgets.active, GREEN),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
        widget.corner_radius = CornerRadius::same(5);
    }
}

pub(super) fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn channels(colour: Color32) -> [u8; 3] {
    [colour.r(), colour.g(), colour.b()]
}

pub(super) fn ink(species: &Species) -> Color32 {
    legible(species.colour)
}

/// The colour as it is, unless it would be lost on a dark panel.
pub(super) fn legible([red, green, blue]: [u8; 3]) -> Color32 {
    let brightness = (0.3 * f32::from(red) + 0.6 * f32::from(green) + 0.1 * f32::from(blue)) / 255.0;
    Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, (DARKEST - brightness).max(0.0) / (1.0 - DARKEST))
}

/// Each species with its index: plants, then herbivores, then carnivores.
pub(super) fn in_food_order(scenario: &Scenario) -> impl Iterator<Item = (usize, &Species)> {
    let mut species: Vec<_> = scenario.species.iter().enumerate().collect();
    sort_by_key(&mut species, |(_, species)| species.kind as usize);
    species.into_iter()
}

pub(super) fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(10, 7))
}

pub(super) fn card() -> Frame {
    panel().fill(PANEL.gamma_multiply(0.94)).corner_radius(8)
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(FAINT).extra_letter_spacing(1.0));
}

pub(super) fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

/// A two-column table of names and values, filled through [`fact`].
pub(super) fn facts(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id).num_columns(2).min_col_width(84.0).min_row_height(16.0).spacing([8.0, 4.0]).show(ui, rows);
}

pub(super) fn fact(ui: &mut Ui, name: &str, value: impl Into<egui::WidgetText>) {
    ui.label(faint(name));
    ui.add(egui::Label::new(value).wrap());
    ui.end_row();
}

pub(super) fn gauge(ui: &mut Ui, name: &str, share: f64, text: String, colour: Color32) {
    ui.label(faint(name));
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width() - 6.0, 17.0), egui::Sense::hover());
    ui.painter().rect_filled(area, 4.0, WELL);
    ui.painter().rect_filled(area.with_max_x(area.left() + area.width() * share.clamp(0.0, 1.0) as f32), 4.0, colour);
    ui.painter().text(
        area.left_center() + vec2(6.0, 0.0),
        egui::Align2::LEFT_CENTER,
        text,
        FontId::proportional(12.0),
        TEXT,
    );
    ui.end_row();
}

/// A bar of this `size`, filled from the left to `share` of its width.
pub(super) fn bar(ui: &mut Ui, size: egui::Vec2, share: f64, colour: Color32) {
    let (area, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    ui.painter().rect_filled(area, 3.0, WELL);
    ui.painter().rect_filled(area.with_max_x(area.left() + area.width() * share as f32), 3.0, colour);
}

/// A label that always takes at least `height`, so that the layout does not jump as its text changes.
pub(super) fn steady_label(ui: &mut Ui, height: f32, text: RichText) {
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        ui.set_min_height(height);
        ui.label(text);
    });
}

/// Whether a text field has focus.
pub(super) fn is_typing(context: &egui::Context) -> bool {
    context.memory(|memory| memory.focused()).is_some_and(|id| egui::TextEdit::load_state(context, id).is_some())
}

pub(super) fn set_touched(context: &egui::Context, is_touched: bool) {
    context.data_mut(|data| data.insert_temp(egui::Id::new("touched"), is_touched));
}

/// Whether the pointer was last a finger, which has no second button.
pub(super) fn is_touched(context: &egui::Context) -> bool {
    context.data(|data| data.get_temp(egui::Id::new("touched"))).unwrap_or(false)
}

/// Whether the window is in portrait orientation.
pub(super) fn is_upright(context: &egui::Context) -> bool {
    context.screen_rect().width() < 0.9 * (context.screen_rect().height() + keyboard_height(context))
}

pub(super) fn is_narrow(context: &egui::Context) -> bool {
    context.screen_rect().width() <= NARROW
}

/// The height of the on-screen keyboard, in points.
pub(super) fn set_keyboard_height(context: &egui::Context, height: f32) {
    context.data_mut(|data| data.insert_temp(egui::Id::new("keyboard"), height));
}

fn keyboard_height(context: &egui::Context) -> f32 {
    context.data(|data| data.get_temp(egui::Id::new("keyboard"))).unwrap_or(0.0)
}

pub(super) fn has_keyboard(context: &egui::Context) -> bool {
    keyboard_height(context) > 0.0
}

/// A field that shows `current`, and gives another name once that has been typed and not cancelled with Escape.
pub(super) fn name_field(ui: &mut Ui, id: impl std::hash::Hash, current: &str) -> Option<String> {
    let id = ui.id().with(id);
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let field = ui.add(egui::TextEdit::singleline(&mut text).id(id).desired_width(ui.available_width() - 12.0));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let is_done = field.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    Some(text.trim().to_owned()).filter(|text| is_done && text != current && !text.is_empty())
}

pub(super) fn mark_focus(context: &egui::Context) {
    let focused = context.memory(|memory| memory.focused()).filter(|_| !is_typing(context));
    if let Some(widget) = focused.and_then(|id| context.read_response(id)) {
        let painter = context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("focus")));
        painter.rect_stroke(widget.interact_rect, 5.0, Stroke::new(1.5, GOLD), egui::StrokeKind::Outside);
    }
}

/// Call last inside a scrolling area, so that it follows the keyboard.
pub(super) fn scroll_to_focus(ui: &Ui) {
    let (focused, has_keys) = (ui.memory(|memory| memory.focused()), ui.input(|input| !input.keys_down.is_empty()));
    let key = ui.id().with("scrolled to");
    let state = (focused, has_keyboard(ui.ctx()));
    let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(key), state)) != state;
    let widget = focused.filter(|_| is_new || has_keys).and_then(|id| ui.ctx().read_response(id));
    if let Some(widget) = widget.filter(|it| it.layer_id == ui.layer_id() && ui.min_rect().contains_rect(it.rect)) {
        ui.scroll_to_rect(widget.rect, None);
    }
}

/// A [`number`] with a k or M suffix.
pub(super) fn brief(value: f64) -> String {
    match value.abs() {
        1e9.. => format!("{value:.1e}"),
        1e6.. => format!("{}M", number(value / 1e6)),
        1e4.. => format!("{}k", number(value / 1e3)),
        _ => number(value + 0.0),
    }
}

/// With thousands separators.
pub(super) fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

pub(super) fn words(key: &str) -> String {
    key.replace('_', " ")
}

/// As in "3 days ago".
pub(super) fn ago(age: std::time::Duration) -> String {
    let units =
        [("day", 86_400), ("hour", 3600), ("minute", 60)].map(|(unit, seconds)| (unit, age.as_secs() / seconds));
    match units.into_iter().find(|&(_, count)| count > 0) {
        Some((unit, 1)) => format!("1 {unit} ago"),
        Some((unit, count)) => format!("{count} {unit}s ago"),
        None => "a moment ago".to_owned(),
    }
}
