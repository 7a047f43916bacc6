//! The species of a scenario's `scoreboard`, ranked as a tournament ranks them.

use egui::{RichText, Ui, vec2};

use crate::Kind;
use crate::sort::sort_by;
use crate::tooling::{Species, species_named};
use crate::viewer::session::Frame;
use crate::viewer::theme;
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;

const BAR_WIDTH: f32 = 60.0;

struct ScoreRow<'a> {
    species: &'a Species,
    score: f64,
    alive: u64,
}

fn standings(frame: &Frame, kind: Kind) -> Vec<ScoreRow<'_>> {
    let all = &frame.scenario.species;
    let listed = frame.scenario.spec.scoreboard.iter().filter_map(|name| species_named(all, name).ok());
    let status = |index: usize| {
        let census = &frame.now.censuses[index];
        let score = (census.organism_ticks() as f64 + census.population() as f64) / (frame.now.tick as f64 + 1.0);
        ScoreRow { species: &all[index], score, alive: census.population() }
    };
    let mut standings: Vec<_> = listed.filter(|&index| all[index].kind == kind).map(status).collect();
    sort_by(&mut standings, |a, b| b.score.total_cmp(&a.score));
    standings
}

pub(crate) fn show(ui: &mut Ui, frame: &Frame, textures: &mut Textures) {
    if frame.scenario.spec.scoreboard.is_empty() {
        return;
    }
    egui::CollapsingHeader::new("Scoreboard").default_open(true).show_unindented(ui, |ui| {
        egui::Grid::new("scoreboard").min_col_width(0.0).spacing([6.0, 2.0]).show(ui, |ui| {
            for kind in Kind::ALL {
                division(ui, kind, &standings(frame, kind), textures);
            }
        });
        ui.label(theme::faint("The score is the mean population so far.").small());
    });
}

fn division(ui: &mut Ui, kind: Kind, standings: &[ScoreRow], textures: &mut Textures) {
    let Some(best) = standings.first().map(|first| first.score) else { return };
    for heading in ["", "", &format!("{}s", kind.name()), "score", "", "alive"] {
        ui.label(theme::faint(heading).small());
    }
    ui.end_row();
    for &ScoreRow { species, score, alive } in standings {
        let ink = if alive == 0 { theme::FAINT } else { theme::TEXT };
        ui.label(theme::faint((1 + standings.partition_point(|other| other.score > score)).to_string()));
        ui.add(textures.portrait(ui.ctx(), species, 20.0));
        ui.label(RichText::new(clipped(&species.name, 12)).color(ink)).on_hover_text(&species.name);
        ui.label(RichText::new(format!("{score:.1}")).color(ink));
        theme::bar(ui, vec2(BAR_WIDTH, 9.0), score / best.max(1e-9), theme::ink(species));
        ui.label(RichText::new(theme::count(alive)).color(ink));
        ui.end_row();
    }
}
