//! The side panel and its tabs.

mod charts;
mod controls;
mod drafts;
pub(crate) mod feed;
pub(crate) mod inspector;
mod measures;
mod plot;
pub(crate) mod scoreboard;
mod slider_range;
mod species_picker;
mod tuning;

use egui::Ui;

use crate::viewer::input::Tool;
use crate::viewer::theme;
pub(crate) use charts::Charts;
pub(crate) use controls::Controls;
pub(crate) use tuning::Tuning;

const WIDTH: f32 = 316.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tab {
    Charts,
    Feed,
    Inspect,
    Tune,
    Lab,
}

pub(crate) struct SidePanel {
    pub tab: Tab,
    pub is_shown: bool,
}

impl Default for SidePanel {
    fn default() -> Self {
        Self { tab: Tab::Charts, is_shown: true }
    }
}

impl SidePanel {
    /// The lab's tab and its tool come and go together.
    pub fn turn_to(&mut self, tab: Tab, tool: &mut Tool) {
        (self.tab, self.is_shown) = (tab, true);
        if tab == Tab::Lab {
            *tool = Tool::Lab;
        } else if *tool == Tool::Lab {
            *tool = Tool::Select;
        }
    }

    /// The row of tabs, and below it what `contents` makes of the one that is open.
    pub fn show(&mut self, context: &egui::Context, tool: &mut Tool, contents: impl FnOnce(&mut Ui, Tab)) {
        if !self.is_shown {
            return;
        }
        egui::SidePanel::right("side").frame(theme::panel()).resizable(false).exact_width(WIDTH).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for tab in [Tab::Charts, Tab::Feed, Tab::Inspect, Tab::Tune, Tab::Lab] {
                    let label = egui::SelectableLabel::new(self.tab == tab, format!("{tab:?}"));
                    if ui.add_sized([57.0, 24.0], label).clicked() {
                        self.turn_to(tab, tool);
                    }
                }
            });
            ui.separator();
            let scroll = egui::ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).drag_to_scroll(false);
            scroll.show(ui, |ui| contents(ui, self.tab));
        });
    }
}
