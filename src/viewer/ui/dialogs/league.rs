//! Choosing who plays in a league, and following it.

use egui::{Button, RichText, Ui, vec2};

use super::creatures::summary;
use crate::experiment::tournament::{Division, MAX_ENTRANTS, MatchResult, Rival, ladder};
use crate::picture::Skin;
use crate::sort::sort_by;
use crate::tooling::{BUDGET, DIETS};
use crate::viewer::collection::KeptCreature;
use crate::viewer::input::UiAction;
use crate::viewer::league::League;
use crate::viewer::theme::{self, GOLD, RED, faint, number};
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;
use crate::{Behaviours, Creature, Error};

const BAR_WIDTH: f32 = 150.0;

#[derive(Default)]
pub(super) struct LeagueDialog {
    /// Read when they are first shown.
    rivals: Option<Vec<Rival>>,
    entered: Vec<Creature>,
    league: Option<League>,
    refusal: Option<Error>,
}

impl LeagueDialog {
    /// Goes back to choosing, with `creature` and the ladder of its diet entered.
    pub fn enter(&mut self, creature: Creature) {
        let (kind, rivals) = (creature.species().kind, self.rivals.get_or_insert_with(ladder));
        let has_rivals =
            rivals.iter().any(|it| it.creature.species().kind == kind && self.entered.contains(&it.creature));
        let own_diet = rivals.iter().map(|rival| &rival.creature).filter(|rival| rival.species().kind == kind);
        self.entered.extend(own_diet.filter(|_| !has_rivals).cloned());
        self.entered.retain(|entered| *entered != creature);
        self.entered.insert(0, creature);
        self.league = None;
    }

    pub fn is_working(&self) -> bool {
        self.league.as_ref().is_some_and(League::is_playing)
    }

    /// Returns the action that opens a match, if one was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        kept: &[KeptCreature],
        behaviours: &Behaviours,
        textures: &mut Textures,
        is_new: bool,
    ) -> Option<UiAction> {
        let Some(league) = &self.league else {
            self.choose(ui, kept, behaviours, textures, is_new);
            return None;
        };
        let is_left = progress(ui, league);
        let watched = standings(ui, league, textures).map(|index| match league.tournament().scenario(index) {
            Ok(scenario) => UiAction::Begin(Box::new(scenario), format!("match-{}", index + 1).into()),
            Err(error) => UiAction::Refuse(error.to_string()),
        });
        self.league.take_if(|_| is_left);
        watched
    }

    fn choose(
        &mut self,
        ui: &mut Ui,
        kept: &[KeptCreature],
        behaviours: &Behaviours,
        textures: &mut Textures,
        is_new: bool,
    ) {
        let (rivals, entered) = (self.rivals.get_or_insert_with(ladder), &mut self.entered);
        let own = Vec::from_iter(
            kept.iter().filter_map(|item| item.creature.as_ref().ok()).filter(|it| DIETS.contains(&it.species().kind)),
        );
        let all = || own.iter().copied().chain(rivals.iter().map(|rival| &rival.creature));
        let playing = Vec::from_iter(all().filter(|creature| entered.contains(creature)).take(MAX_ENTRANTS).cloned());
        ui.label(faint(format!(
            "Everyone plays in one arena with its own mind, and with a body of at most {BUDGET} points. \
             The largest mean population wins."
        )));
        ui.horizontal(|ui| {
            let play = Button::new("Play").selected(true).min_size(vec2(90.0, 28.0));
            let play = ui.add_enabled(!playing.is_empty(), play);
            if is_new && play.enabled() {
                play.request_focus();
            } else if play.clicked() {
                (self.league, self.refusal) = match League::start(playing.clone(), behaviours.clone()) {
                    Ok(league) => (Some(league), None),
                    Err(error) => (None, Some(error)),
                };
            }
            ui.label(faint(format!("{} entered", playing.len())));
        });
        self.refusal.iter().for_each(|error| _ = ui.colored_label(RED, error.to_string()));

        theme::section(ui, "Your creatures");
        if own.is_empty() {
            ui.label(faint("Keep an animal, or open a script, and it can play here."));
        }
        for creature in own.iter().take(MAX_ENTRANTS) {
            let (price, about) = (creature.price(), summary(creature));
            let about = format!("{about}, {} points", number(price.map_or(0.0, |price| price.total())));
            entry(ui, creature, faint(about), entered, textures);
            if let Some(excess) = price.and_then(|price| price.excess()).filter(|_| entered.contains(creature)) {
                ui.label(RichText::new(excess).color(GOLD).small());
            }
        }
        for diet in DIETS {
            theme::section(ui, &format!("Rival {}s", diet.name()));
            for Rival { level, summary, creature } in rivals.iter().filter(|it| it.creature.species().kind == diet) {
                entry(ui, creature, faint(format!("{level}. {summary}")), entered, textures);
            }
        }
    }
}

fn entry(ui: &mut Ui, creature: &Creature, about: RichText, entered: &mut Vec<Creature>, textures: &mut Textures) {
    ui.horizontal(|ui| {
        if ui.is_rect_visible(ui.available_rect_before_wrap()) {
            ui.add(textures.portrait_of(ui.ctx(), Skin::of(creature.species()), 26.0));
        }
        let mut is_entered = entered.contains(creature);
        if ui.checkbox(&mut is_entered, clipped(creature.name(), 24)).changed() {
            entered.retain(|other| other != creature);
            entered.extend(is_entered.then(|| creature.clone()));
        }
        ui.add(egui::Label::new(about).truncate());
    });
}

/// Returns whether the user has left these results.
fn progress(ui: &mut Ui, league: &League) -> bool {
    let (results, matches) = (league.results(), league.matches());
    let row = ui.horizontal(|ui| {
        let is_clicked = ui.button(if results.end.is_none() { "Stop" } else { "Choose entrants" }).clicked();
        let text = match results.end {
            None => format!("Playing match {} of {matches}", (results.played.len() + 1).min(matches)),
            Some(_) => format!("{} of {matches} matches played", results.played.len()),
        };
        ui.add(egui::ProgressBar::new(league.progress()).fill(theme::GREEN).text(text));
        is_clicked
    });
    if let Some(Err(error)) = &results.end {
        ui.colored_label(RED, format!("The league could not go on: {error}"));
    }
    if row.inner {
        league.stop();
    }
    row.inner && results.end.is_some()
}

/// Returns the match that was clicked.
fn standings(ui: &mut Ui, league: &League, textures: &mut Textures) -> Option<usize> {
    let (results, mut watched) = (league.results(), None);
    let divisions = league.tournament().divisions(&results.played);
    if divisions.is_empty() {
        ui.label(faint("The standings begin after two matches."));
    }
    for own in &divisions {
        theme::section(ui, &format!("{}s", own.diet.name()));
        egui::Grid::new(own.diet)
            .min_col_width(0.0)
            .spacing([10.0, 3.0])
            .show(ui, |ui| division(ui, league, own, textures));
    }
    if !results.played.is_empty() {
        theme::section(ui, "Click a match to watch it");
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let clicked = results.played.iter().filter(|played| match_button(ui, league, played));
            clicked.for_each(|played| watched = Some(played.index));
        });
        ui.label(faint("A match has its winner's colour. ").small());
    }
    watched
}

fn division(ui: &mut Ui, league: &League, Division { standings, .. }: &Division, textures: &mut Textures) {
    let best = standings.iter().map(|standing| standing.score).fold(1e-9, f64::max);
    let bar_width = if theme::is_narrow(ui.ctx()) { 0.2 * BAR_WIDTH } else { BAR_WIDTH };
    ["", "", "", "score", "", "survived", ""].into_iter().for_each(|heading| _ = ui.label(faint(heading).small()));
    ui.end_row();
    let mut by_score = Vec::from_iter(standings);
    sort_by(&mut by_score, |one, other| other.score.total_cmp(&one.score));
    for (place, standing) in (1..).zip(by_score) {
        let mut entrants = league.tournament().entrants.playing.iter().zip(&league.creatures);
        let Some((entrant, creature)) = entrants.find(|(entrant, _)| entrant.name == standing.name) else { continue };
        ui.label(place.to_string());
        ui.add(textures.portrait_of(ui.ctx(), Skin::of(creature.species()).with_colour(entrant.colour), 26.0));
        ui.label(RichText::new(clipped(standing.name, 20)).color(theme::legible(entrant.colour)));
        let margin = Some(standing.high - standing.score).filter(|_| !theme::is_narrow(ui.ctx()));
        let margin = margin.map(|margin| format!(" ± {margin:.1}")).unwrap_or_default();
        ui.label(format!("{:.1}{margin}", standing.score)).on_hover_text("Its mean population, with 95% confidence");
        theme::bar(ui, vec2(bar_width, 10.0), standing.score / best, theme::legible(entrant.colour));
        ui.label(format!("{} of {}", standing.survived, standing.matches));
        ui.colored_label(
            RED,
            if standing.faults > 0 { format!("{} faults", theme::count(standing.faults)) } else { String::new() },
        );
        ui.end_row();
    }
}

/// Returns whether it was clicked.
fn match_button(ui: &mut Ui, league: &League, MatchResult { index, outcome }: &MatchResult) -> bool {
    let (tournament, score) = (league.tournament(), |name: &String| outcome.species[name].mean);
    let winner =
        tournament.entrants.playing.iter().max_by(|one, other| score(&one.name).total_cmp(&score(&other.name)));
    let Some(winner) = winner else { return false };
    let label = format!("{} {}", index + 1, tournament.condition(*index).name);
    let button = Button::new(RichText::new(label).color(theme::legible(winner.colour))).min_size(vec2(108.0, 0.0));
    ui.add(button).on_hover_text(format!("{} led, with {:.1}", winner.name, score(&winner.name))).clicked()
}
