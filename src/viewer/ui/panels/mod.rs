mod axis;
mod brain;
mod charts;
pub(crate) mod console;
mod controls;
mod debugger;
pub(crate) mod feed;
pub(crate) mod inspector;
mod lines;
mod measures;
mod pending;
mod plot;
pub(crate) mod scoreboard;
mod slider_range;
pub(crate) mod species;
mod species_picker;
pub(crate) mod tools;
mod tuning;

use egui::{RichText, Ui};

use crate::viewer::input::Tool;
use crate::viewer::theme;
pub(crate) use charts::Charts;
pub(crate) use controls::Controls;
pub(crate) use debugger::Debugger;
pub(crate) use lines::{TreePanel, shares};
pub(crate) use tuning::Tuning;

const WIDTH: f32 = 316.0;
/// At most this share of the window too, so that the world stays the largest thing in it.
const EDITOR_WIDTH: (f32, f32) = (600.0, 0.44);
/// The share of an upright window that the panel takes under the world, and that the editor does.
const HEIGHTS: (f32, f32) = (0.34, 0.55);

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

impl Tab {
    /// A first visit shows only the tabs that are for watching.
    const FOR_WATCHING: [Self; 3] = [Self::Charts, Self::Feed, Self::Inspect];
    const FOR_CHANGING: [Self; 4] = [Self::Make, Self::Tune, Self::Script, Self::Lab];
}

pub(crate) struct SidePanel {
    pub tab: Tab,
    pub is_shown: bool,
    /// It then has the charts, and no other tab.
    pub is_embedded: bool,
    pub shows_all_tabs: bool,
}

impl SidePanel {
    pub fn new(is_embedded: bool) -> Self {
        Self { tab: Tab::Charts, is_shown: true, is_embedded, shows_all_tabs: false }
    }

    /// Also switches to a tool that suits the tab.
    pub fn open_tab(&mut self, tab: Tab, tool: &mut Tool) {
        if self.is_embedded {
            return;
        }
        (self.tab, self.is_shown) = (tab, true);
        self.shows_all_tabs |= Tab::FOR_CHANGING.contains(&tab);
        if tab == Tab::Lab {
            *tool = Tool::Lab;
        } else if tab != Tab::Make || *tool == Tool::Lab {
            *tool = Tool::Select;
        }
    }

    pub fn show(&mut self, context: &egui::Context, tool: &mut Tool, contents: impl FnOnce(&mut Ui, Tab)) {
        if !self.is_shown {
            return;
        }
        let (is_editor, room) = (self.tab == Tab::Script, context.screen_rect().size());
        if theme::is_upright(context) {
            let share = if is_editor { HEIGHTS.1 } else { HEIGHTS.0 };
            let height = if theme::has_keyboard(context) { context.available_rect().height() } else { room.y * share };
            let panel = egui::TopBottomPanel::bottom("under").frame(theme::panel()).exact_height(height);
            panel.show(context, |ui| self.fill(ui, 0.0, tool, contents));
        } else {
            let width = if is_editor { EDITOR_WIDTH.0.min(EDITOR_WIDTH.1 * room.x).max(WIDTH) } else { WIDTH };
            let panel = egui::SidePanel::right("side").frame(theme::panel()).resizable(false).exact_width(width);
            // From the right, so that a tab stays under the pointer as the panel widens.
            panel.show(context, |ui| self.fill(ui, width - WIDTH, tool, contents));
        }
    }

    fn fill(&mut self, ui: &mut Ui, indent: f32, tool: &mut Tool, contents: impl FnOnce(&mut Ui, Tab)) {
        let tab = self.tab;
        if !self.is_embedded {
            ui.horizontal(|ui| self.tabs(ui, indent, tool));
            ui.separator();
        }
        if tab == Tab::Script {
            return contents(ui, tab);
        }
        egui::ScrollArea::vertical().id_salt(tab).auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            contents(ui, tab);
            theme::scroll_to_focus(ui);
        });
    }

    fn tabs(&mut self, ui: &mut Ui, indent: f32, tool: &mut Tool) {
        ui.add_space(indent);
        let padding = if theme::is_upright(ui.ctx()) { 8.0 } else { 4.5 };
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, padding);
        let more: &[Tab] = if self.shows_all_tabs { &Tab::FOR_CHANGING } else { &[] };
        for &tab in Tab::FOR_WATCHING.iter().chain(more) {
            if ui.selectable_label(self.tab == tab, RichText::new(format!("{tab:?}")).size(13.0)).clicked() {
                self.open_tab(tab, tool);
            }
        }
        if more.is_empty() {
            let button = ui.selectable_label(false, theme::faint("Edit the world…").size(13.0));
            if button.on_hover_text("Shows the tabs for brushes, sliders, scripts and routes").clicked() {
                self.open_tab(Tab::Make, tool);
            }
        }
    }
}
