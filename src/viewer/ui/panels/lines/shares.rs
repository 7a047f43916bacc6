//! Each line's share of its species over time, as a stacked chart.

use egui::{CollapsingHeader, Mesh, Rect, Ui};

use super::time_plot::{TimePlot, colour_of, evolving, name_of, samples};
use crate::tooling::LineId;
use crate::viewer::input::{Command, UiAction};
use crate::viewer::session::Frame;
use crate::viewer::theme::{self, BLUE};
use crate::viewer::ui::buttons;
use crate::words::clipped;

const MAX_SPECIES: usize = 6;

/// It starts open unless the scenario has chosen its own charts.
pub(crate) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<UiAction>) {
    if evolving(frame).next().is_none() {
        return;
    }
    let is_open = frame.scenario.spec.charts.is_empty();
    CollapsingHeader::new("Lines").id_salt(("lines", is_open)).default_open(is_open).show_unindented(ui, |ui| {
        for (index, species) in evolving(frame).take(MAX_SPECIES) {
            ui.label(theme::faint(clipped(&species.name, 40)).small());
            if let Some(line) = chart(ui, frame, index) {
                actions.push(UiAction::ShowLine(Some((index, line))));
            }
        }
        let latest = frame.lines().story.iter().rfind(|&&(tick, _)| tick <= frame.scene.tick);
        let text = latest
            .map_or("A line gets a name and a colour once it has drifted from its origin and become common.", |it| {
                &it.1
            });
        theme::steady_label(ui, 44.0, egui::RichText::new(text).small().color(BLUE));
        buttons::plain(ui, actions, Command::Tree, "Tree of life");
    });
}

/// Returns the line that was clicked.
fn chart(ui: &mut Ui, frame: &Frame, species: usize) -> Option<LineId> {
    let plot = TimePlot::show(ui, ("shares", species), frame, 76.0, [false; 2]);
    let (mut mesh, mut hovered) = (Mesh::default(), None);
    for ([from, to], counts) in samples(frame, species) {
        let (total, mut top) = (counts.iter().map(|it| f64::from(it.1)).sum::<f64>(), 0.0);
        for (line, count) in counts {
            let band = Rect::from_two_pos(plot.at(from, top), plot.at(to, top + f64::from(count) / total));
            top += f64::from(count) / total;
            mesh.add_colored_rect(band, colour_of(frame, species, line));
            hovered = hovered.or(plot.response.hover_pos().filter(|&at| band.contains(at)).map(|_| (line, count, to)));
        }
    }
    plot.painter.add(mesh);
    plot.dim_the_future(frame);
    let (line, count, tick) = hovered?;
    let text = format!("{}: {count} at tick {}", name_of(frame, line), theme::count(tick as u64));
    plot.response.on_hover_text_at_pointer(text).clicked().then_some(line)
}
