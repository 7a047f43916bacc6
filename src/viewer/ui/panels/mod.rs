//! The side panel and its tabs.

mod charts;
mod feed;
mod inspector;
mod knob;
mod tuning;

use egui::Ui;

use super::app::App;
use super::session::Frame;
use super::theme;
pub(super) use charts::Charts;
pub(super) use tuning::Tuning;

const WIDTH: f32 = 316.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tab {
    Charts,
    Feed,
    Inspect,
    Tune,
    Lab,
}

impl App {
    pub(super) fn side_panel(&mut self, context: &egui::Context, frame: &Frame) {
        if !self.show_panel {
            return;
        }
        egui::SidePanel::right("side").frame(theme::panel()).resizable(false).exact_width(WIDTH).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for tab in [Tab::Charts, Tab::Feed, Tab::Inspect, Tab::Tune, Tab::Lab] {
                    if ui
                        .add_sized([57.0, 24.0], egui::SelectableLabel::new(self.tab == tab, format!("{tab:?}")))
                        .clicked()
                    {
                        self.show_tab(tab);
                    }
                }
            });
            ui.separator();
            egui::ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
                match self.tab {
                    Tab::Charts => self.charts_panel(ui, frame),
                    Tab::Feed => self.feed(ui, frame),
                    Tab::Inspect => self.inspector(ui, frame),
                    Tab::Tune => self.tuning_panel(ui, frame),
                    Tab::Lab => self.lab.panel(ui, frame),
                }
            });
        });
    }

    /// Chooses the species that is charted, tuned and added.
    fn species_picker(&mut self, ui: &mut Ui, frame: &Frame) {
        let Some(species) = frame.scenario.species.get(self.species) else { return };
        ui.horizontal(|ui| {
            ui.add(self.textures.portrait(ui.ctx(), species, 24.0));
            egui::ComboBox::from_id_salt("species")
                .width(ui.available_width() - 12.0)
                .truncate()
                .selected_text(&species.name)
                .show_ui(ui, |ui| {
                    for (index, species) in theme::in_food_order(&frame.scenario) {
                        ui.selectable_value(&mut self.species, index, &species.name);
                    }
                });
        });
    }
}
