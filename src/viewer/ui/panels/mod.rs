//! The side panel and its tabs.

mod charts;
pub(crate) mod console;
mod controls;
mod drafts;
pub(crate) mod feed;
pub(crate) mod inspector;
mod measures;
mod plot;
pub(crate) mod scoreboard;
mod slider_range;
pub(crate) mod species;
mod species_picker;
pub(crate) mod tools;
mod tuning;

use egui::Ui;

use crate::viewer::input::Tool;
use crate::viewer::theme;
pub(crate) use charts::Charts;
pub(crate) use controls::Controls;
pub(crate) use tuning::Tuning;

const WIDTH: f32 = 316.0;
/// At most this share of the window too, so that the world stays the largest thing in it.
const EDITOR_WIDTH: (f32, f32) = (600.0, 0.44);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tab {
    Charts,
    Feed,
    Inspect,
    Make,
    Tune,
    Script,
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
    /// Tools come and go with their tabs.
    pub fn turn_to(&mut self, tab: Tab, tool: &mut Tool) {
        (self.tab, self.is_shown) = (tab, true);
        if tab == Tab::Lab {
            *tool = Tool::Lab;
        } else if tab != Tab::Make || *tool == Tool::Lab {
            *tool = Tool::Select;
        }
    }

    /// The row of tabs, and below it what `contents` makes of the one that is open.
    pub fn show(&mut self, context: &egui::Context, tool: &mut Tool, contents: impl FnOnce(&mut Ui, Tab)) {
        if !self.is_shown {
            return;
        }
        let for_editor = EDITOR_WIDTH.0.min(EDITOR_WIDTH.1 * context.screen_rect().width()).max(WIDTH);
        let (tab, width) = (self.tab, if self.tab == Tab::Script { for_editor } else { WIDTH });
        egui::SidePanel::right("side").frame(theme::panel()).resizable(false).exact_width(width).show(context, |ui| {
            // From the right, so that a tab stays under the pointer as the panel widens.
            ui.horizontal(|ui| {
                ui.add_space(width - WIDTH);
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 4.5);
                for tab in [Tab::Charts, Tab::Feed, Tab::Inspect, Tab::Make, Tab::Tune, Tab::Script, Tab::Lab] {
                    if ui
                        .selectable_label(self.tab == tab, egui::RichText::new(format!("{tab:?}")).size(13.0))
                        .clicked()
                    {
                        self.turn_to(tab, tool);
                    }
                }
            });
            ui.separator();
            if tab == Tab::Script {
                return contents(ui, tab);
            }
            egui::ScrollArea::vertical().id_salt(tab).auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
                contents(ui, tab);
                theme::scroll_to_focus(ui);
            });
        });
    }
}
