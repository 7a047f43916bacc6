use egui::Ui;

use crate::Scenario;
use crate::viewer::theme;
use crate::viewer::ui::textures::Textures;

pub(super) fn show(ui: &mut Ui, scenario: &Scenario, chosen: &mut usize, textures: &mut Textures) {
    let Some(species) = scenario.species.get(*chosen) else { return };
    ui.horizontal(|ui| {
        ui.add(textures.portrait(ui.ctx(), species, 24.0));
        egui::ComboBox::from_id_salt("species")
            .width(ui.available_width() - 12.0)
            .truncate()
            .selected_text(&species.name)
            .show_ui(ui, |ui| {
                for (index, species) in theme::in_food_order(scenario) {
                    ui.selectable_value(chosen, index, &species.name);
                }
            });
    });
}
