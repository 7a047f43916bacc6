use std::ops::Range;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{Align2, Event, Id, Key, Modifiers, RichText, TextBuffer, TextEdit, Ui, pos2, vec2};

use super::completion::{Completion, Names, complete};
use super::highlight::{coloured, find, font};
use super::indenting::Indenting;
use crate::viewer::theme::{self, FAINT, RED};
use crate::words::clipped;

const GUTTER: i8 = 36;
const MAX_SHOWN: usize = 9;

pub(super) struct ScriptBuffer<'a> {
    pub name: &'a str,
    pub text: &'a mut String,
    /// The lines that have a mistake, from 1.
    pub marked: Vec<usize>,
    pub is_for_a_world: bool,
    pub names: Names<'a>,
}

struct CompletionPopup {
    /// The bytes that an entry replaces.
    typed: Range<usize>,
    entries: Vec<Completion>,
    chosen: usize,
}

#[derive(Default)]
pub(super) struct CodeView {
    /// `None` while the search field is hidden.
    query: Option<String>,
    wants_search: bool,
    /// The index of the next match.
    next_found: usize,
    /// The line to move the cursor to. 0 only takes focus.
    pub wanted_line: Option<usize>,
    popup: Option<CompletionPopup>,
    /// Cached with its query, since lexing a long script on every frame is slow.
    coloured: Option<((String, usize), LayoutJob)>,
}

impl CodeView {
    pub fn search(&mut self) {
        self.query.get_or_insert_default();
        self.wants_search = true;
    }

    /// Returns whether the text changed.
    pub fn show(&mut self, ui: &mut Ui, script: ScriptBuffer, height: f32) -> bool {
        let (id, top) = (Id::new(("script", script.name)), ui.cursor().top());
        let mut shown = self.search_row(ui, script.text);
        if let Some(line) = self.wanted_line.take() {
            let start = script.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            shown = (line > 0).then_some(start..start);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let completed = self.take_keys(ui, script.text);
        if let Some(place) = completed.map(|end| end..end).or(shown.clone()) {
            select(ui, id, script.text, place);
        }
        let height = height - (ui.cursor().top() - top);
        let scroll =
            egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).max_height(height).drag_to_scroll(false);
        let well = egui::Frame::new().fill(theme::WELL).corner_radius(6);
        let output = well.show(ui, |ui| {
            scroll.show(ui, |ui| {
                let marks = ui.painter().add(egui::Shape::Noop);
                let output = self.text_field(ui, id, script.text, height);
                number_lines(ui, &output, &script.marked, marks);
                if let Some(place) = shown {
                    let at = output.galley.pos_from_ccursor(cursor_at(script.text, place.start));
                    ui.scroll_to_rect(at.translate(output.galley_pos.to_vec2()), Some(egui::Align::Center));
                }
                output
            })
        });
        let output = output.inner.inner;
        self.update_popup(ui, &output, &script);
        output.response.changed() || completed.is_some()
    }

    fn text_field(&mut self, ui: &mut Ui, id: Id, text: &mut String, height: f32) -> TextEditOutput {
        let query = (self.query.clone().unwrap_or_default(), self.next_found);
        let mut lay_out = |ui: &Ui, text: &str, width: f32| {
            self.coloured.take_if(|(old_query, job)| *old_query != query || job.text != text);
            let (_, job) = self.coloured.get_or_insert_with(|| {
                let found = find(text, &query.0);
                (query.clone(), coloured(text, &found, found.get(query.1.wrapping_sub(1) % found.len().max(1))))
            });
            let mut job = job.clone();
            job.wrap.max_width = width;
            ui.fonts(|fonts| fonts.layout_job(job))
        };
        let margin = egui::Margin { left: GUTTER, right: 10, top: 6, bottom: 6 };
        let rows = (height - 14.0) / ui.fonts(|fonts| fonts.row_height(&font()));
        let mut buffer = Indenting(text);
        let field = TextEdit::multiline(&mut buffer).id(id).code_editor().font(font()).frame(false).margin(margin);
        field.desired_width(f32::INFINITY).desired_rows(rows as usize).layouter(&mut lay_out).show(ui)
    }

    /// Returns the match to jump to, if the search advanced.
    fn search_row(&mut self, ui: &mut Ui, text: &str) -> Option<Range<usize>> {
        let query = self.query.as_mut()?;
        let (mut moves_on, mut closes) = (false, false);
        ui.horizontal(|ui| {
            let field = ui.add(TextEdit::singleline(query).hint_text("Find").desired_width(160.0));
            let left_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
            (moves_on, closes) = (field.changed() || left_by(Key::Enter), left_by(Key::Escape));
            if std::mem::take(&mut self.wants_search) || moves_on {
                field.request_focus();
            }
            self.next_found = if field.changed() { 0 } else { self.next_found };
            moves_on |= ui.button("Next").on_hover_text("Enter").clicked();
            closes |= ui.button("Close").on_hover_text("Escape").clicked();
            ui.label(theme::faint(format!("{} found", find(text, query).len())));
        });
        let found = find(text, query);
        if closes {
            (self.query, self.wanted_line) = (None, Some(0));
        }
        let place = found.get(self.next_found % found.len().max(1)).filter(|_| moves_on)?;
        self.next_found += 1;
        Some(place.clone())
    }

    /// Handles the popup's keys. Returns the new cursor position after a completion.
    fn take_keys(&mut self, ui: &Ui, text: &mut String) -> Option<usize> {
        let popup = self.popup.as_mut().filter(|it| text.get(it.typed.clone()).is_some())?;
        let key = ui.input_mut(|input| {
            // Anything typed before it in this frame has made the list stale.
            let is_typed = |event: &Event| matches!(event, Event::Text(_) | Event::Key { pressed: true, .. });
            let first = input.events.iter().position(is_typed)?;
            let Event::Key { key, modifiers: Modifiers::NONE, .. } = input.events[first] else { return None };
            let is_ours = matches!(key, Key::ArrowUp | Key::ArrowDown | Key::Enter | Key::Tab | Key::Escape);
            is_ours.then(|| input.events.remove(first)).map(|_| key)
        })?;
        let count = popup.entries.len();
        match key {
            Key::ArrowUp => popup.chosen = (popup.chosen + count - 1) % count,
            Key::ArrowDown => popup.chosen = (popup.chosen + 1) % count,
            Key::Escape => self.popup = None,
            _ => return self.popup.take().map(|popup| popup.put_into(text)),
        }
        None
    }

    fn update_popup(&mut self, ui: &Ui, output: &TextEditOutput, script: &ScriptBuffer) {
        let cursor = output.cursor_range.filter(|range| range.is_empty() && output.response.has_focus());
        let Some(cursor) = cursor.map(|range| range.primary.ccursor) else { return self.popup = None };
        let end = script.text.byte_index_from_char_index(cursor.index);
        if output.response.changed() {
            let line = script.text[..end].rsplit('\n').next().unwrap_or_default();
            let (length, entries) = complete(line, script.is_for_a_world, &script.names);
            self.popup = Some(CompletionPopup { typed: end - length..end, entries, chosen: 0 });
        }
        self.popup.take_if(|popup| popup.typed.end != end || popup.entries.is_empty());
        let Some(popup) = &self.popup else { return };
        // Escape then closes the list, and does not leave the editor.
        let keys = egui::EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(output.response.id, keys));
        let below = output.galley.pos_from_ccursor(cursor).left_bottom() + output.galley_pos.to_vec2();
        let area = egui::Area::new(Id::new("completions")).order(egui::Order::Foreground).interactable(false);
        area.fixed_pos(below + vec2(-12.0, 4.0)).fade_in(false).show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| popup.show(ui));
        });
    }
}

impl CompletionPopup {
    fn put_into(self, text: &mut String) -> usize {
        let name = &self.entries[self.chosen].name;
        text.replace_range(self.typed.clone(), name);
        self.typed.start + name.len()
    }

    fn show(&self, ui: &mut Ui) {
        ui.set_width(340.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let first = (self.chosen + 1).saturating_sub(MAX_SHOWN);
        for (at, entry) in self.entries.iter().enumerate().skip(first).take(MAX_SHOWN) {
            let fill = if at == self.chosen { theme::GREEN } else { egui::Color32::TRANSPARENT };
            let text = RichText::new(clipped(&format!("{}{}", entry.name, entry.form), 42)).font(font());
            ui.add(egui::Label::new(text.background_color(fill)).truncate());
        }
        ui.separator();
        ui.label(self.entries[self.chosen].meaning);
        ui.label(
            theme::faint(format!("{} of {}. Tab or Enter takes it.", self.chosen + 1, self.entries.len())).small(),
        );
    }
}

fn cursor_at(text: &str, byte: usize) -> CCursor {
    CCursor::new(text[..byte].chars().count())
}

fn select(ui: &Ui, id: Id, text: &str, place: Range<usize>) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(cursor_at(text, place.start), cursor_at(text, place.end))));
    state.store(ui.ctx(), id);
}

/// `marks` is a shape reserved behind the text, for the highlights of marked lines.
fn number_lines(ui: &Ui, output: &TextEditOutput, marked: &[usize], marks: egui::layers::ShapeIdx) {
    let (mut line, mut begins, mut bands) = (1, true, Vec::new());
    for row in &output.galley.rows {
        let band = egui::Rect::from_x_y_ranges(
            ui.max_rect().x_range(),
            row.rect.translate(output.galley_pos.to_vec2()).y_range(),
        );
        let is_marked = marked.contains(&line);
        bands.extend(is_marked.then(|| egui::Shape::rect_filled(band, 0.0, RED.gamma_multiply(0.22))));
        if begins && ui.is_rect_visible(band) {
            let colour = if is_marked { RED } else { FAINT.gamma_multiply(0.7) };
            ui.painter().text(pos2(output.galley_pos.x - 9.0, band.top()), Align2::RIGHT_TOP, line, font(), colour);
        }
        (line, begins) = (line + usize::from(row.ends_with_newline), row.ends_with_newline);
    }
    ui.painter().set(marks, bands);
}
