//! Under the editor: what the selected animal remembers, senses and prints, and a prompt.

use std::collections::VecDeque;

use egui::{Key, RichText, ScrollArea, TextEdit, Ui};

use super::inspector;
use crate::tooling::{AnimalInspection, Evaluation, Inspection};
use crate::viewer::input::UiAction;
use crate::viewer::session::{Frame, Request};
use crate::viewer::theme::{self, BLUE, RED, TEXT, faint, number};
use crate::words::clipped;

const STATE_HEIGHT: f32 = 98.0;
const ANSWERS_HEIGHT: f32 = 56.0;
const MAX_ANSWERS: usize = 50;

#[derive(Default)]
pub(crate) struct Debugger {
    code: String,
    /// Oldest first, each with what was typed.
    answers: VecDeque<(String, Evaluation)>,
    /// How many answers back the arrow keys have gone.
    recalled: usize,
    prefers_world: bool,
}

impl Debugger {
    pub fn answer(&mut self, code: String, evaluation: Evaluation) {
        self.answers.drain(..(self.answers.len() + 1).saturating_sub(MAX_ANSWERS));
        self.answers.push_back((code, evaluation));
    }

    /// It takes the foot of `ui`, and leaves the rest for the editor.
    pub fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<UiAction>) {
        let selected = frame.selected.as_ref().filter(|selected| selected.is_alive).map(|it| &it.inspection);
        let selected = selected.and_then(|inspection| Some((inspection, inspection.animal.as_ref()?)));
        let has_room = ui.available_height() > 4.0 * STATE_HEIGHT;
        let panel =
            egui::TopBottomPanel::bottom("debugger").frame(egui::Frame::NONE.inner_margin(egui::vec2(0.0, 4.0)));
        panel.show_inside(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if let Some((inspection, animal)) = selected.filter(|_| has_room) {
                state(ui, inspection, animal);
            }
            self.answers(ui);
            self.prompt(ui, frame, selected.map(|(inspection, _)| inspection), actions);
        });
    }

    fn answers(&self, ui: &mut Ui) {
        if self.answers.is_empty() {
            return;
        }
        ui.separator();
        list(ui, "answers", ANSWERS_HEIGHT, true, |ui| {
            for (code, Evaluation { printed, failure }) in &self.answers {
                let lines = printed
                    .iter()
                    .map(|line| (line.clone(), TEXT))
                    .chain(failure.as_ref().map(|it| (clipped(it, 110).into_owned(), RED)));
                for (line, colour) in [(format!("> {code}"), BLUE)].into_iter().chain(lines) {
                    ui.add(egui::Label::new(RichText::new(line).monospace().color(colour)).wrap());
                }
            }
        });
    }

    fn prompt(&mut self, ui: &mut Ui, frame: &Frame, selected: Option<&Inspection>, actions: &mut Vec<UiAction>) {
        ui.horizontal(|ui| {
            let animal = selected.filter(|_| !self.prefers_world);
            let who = animal.map(|it| format!("{} {}", clipped(&frame.scenario.species[it.species].name, 12), it.id));
            let button = egui::Button::new(format!("As {}", who.as_deref().unwrap_or("the world")));
            let button =
                ui.add_enabled(selected.is_some(), button).on_hover_text("Switch between the animal and the world");
            self.prefers_world ^= button.on_disabled_hover_text("Click an animal to run a line as that one").clicked();

            let example = if animal.is_some() { "me:nearest(\"food\")" } else { "#world:organisms()" };
            let field =
                TextEdit::singleline(&mut self.code).font(egui::TextStyle::Monospace).desired_width(f32::INFINITY);
            let field = ui.add(field.id_salt("prompt").hint_text(format!("Try a line, such as {example}")));
            let is_pressed = |key| ui.input(|input| input.key_pressed(key));
            if field.lost_focus() && is_pressed(Key::Enter) && !self.code.trim().is_empty() {
                actions.push(UiAction::Send(Request::Evaluate(animal.map(|it| it.id), std::mem::take(&mut self.code))));
                self.recalled = 0;
                field.request_focus();
            } else if field.has_focus() && (is_pressed(Key::ArrowUp) || is_pressed(Key::ArrowDown)) {
                self.recall(if is_pressed(Key::ArrowUp) { 1 } else { -1 });
            }
        });
    }

    fn recall(&mut self, further: isize) {
        self.recalled = self.recalled.saturating_add_signed(further).min(self.answers.len());
        self.code =
            self.answers.get(self.answers.len() - self.recalled).map(|(code, _)| code.clone()).unwrap_or_default();
    }
}

/// It has a fixed height, so that the code above holds still.
fn list(ui: &mut Ui, id: &str, height: f32, shows_newest: bool, rows: impl FnOnce(&mut Ui)) {
    let scroll = ScrollArea::vertical().id_salt(id).max_height(height).min_scrolled_height(height).auto_shrink(false);
    scroll.stick_to_bottom(shows_newest).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.style_mut().text_styles.insert(egui::TextStyle::Monospace, egui::FontId::monospace(11.5));
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 14.0);
        rows(ui);
    });
}

fn state(ui: &mut Ui, inspection: &Inspection, animal: &AnimalInspection) {
    ui.columns_const(|[memory, senses, printed]| {
        memory.label(faint("Memory").small());
        list(memory, "memory", STATE_HEIGHT, false, |ui| inspector::entries(ui, &inspection.memory));
        senses.label(faint("Senses").small());
        list(senses, "senses", STATE_HEIGHT, false, |ui| {
            sensed(inspection, animal)
                .into_iter()
                .for_each(|(name, value)| _ = ui.monospace(format!("{name} = {value}")))
        });
        printed.label(faint("Printed").small());
        list(printed, "printed", STATE_HEIGHT, true, |ui| {
            animal.printed.iter().for_each(|(tick, line)| _ = ui.monospace(format!("{tick}: {line}")))
        });
    });
}

/// The animal's senses, under the names that a script uses.
fn sensed(inspection: &Inspection, animal: &AnimalInspection) -> Vec<(&'static str, String)> {
    let nearest = animal.nearest.iter().map(|seen| match seen {
        Some((species, distance)) => format!("{} {distance:.0}", clipped(species, 10)),
        None => "nil".to_owned(),
    });
    let own = [
        ("energy", number(if inspection.capacity > 0.0 { inspection.energy / inspection.capacity } else { 1.0 })),
        ("health", number(animal.health)),
        ("can_breed", animal.can_breed.to_string()),
        ("movement", animal.movement.name().to_owned()),
        ("outcome", inspector::outcome(animal.outcome)),
        ("attacker", animal.attacker.map_or("nil".to_owned(), |id| id.to_string())),
        ("sight", number(animal.sight)),
        ("age", theme::count(inspection.age)),
    ];
    ["food", "threat", "kin"].into_iter().zip(nearest).chain(own).collect()
}
