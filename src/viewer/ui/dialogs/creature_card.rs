//! One creature: what it is, its script, and what can be done with it.

use std::path::PathBuf;

use egui::text::LayoutJob;
use egui::{Button, RichText, Ui};

use super::creatures::summary;
use crate::picture::Skin;
use crate::tooling::{BUDGET, Price, Traits};
use crate::viewer::editor::coloured;
use crate::viewer::input::{CreatureAction, UiAction};
use crate::viewer::theme::{self, GOLD, RED, fact, facts, faint, number};
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;
use crate::{Creature, Scenario};

pub(crate) struct CreatureCard {
    creature: Creature,
    /// The script that it was read from. The arena opens this file, so that changes to it are reloaded.
    script_path: Option<PathBuf>,
    price: Option<Price>,
    lacks: Option<String>,
    /// Its script and modules, by name.
    scripts: Vec<(String, LayoutJob)>,
    shown_script: usize,
}

/// Says what `world` lacks for this creature, if anything.
pub(crate) fn lacking(creature: &Creature, world: &Scenario) -> Option<String> {
    let needs = creature.needs(world).join(" and ");
    (!needs.is_empty()).then(|| format!("Its mind uses {}, which this world lacks.", clipped(&needs, 300)))
}

fn scripts_of(creature: &Creature) -> Vec<(String, LayoutJob)> {
    creature
        .script()
        .into_iter()
        .flat_map(|script| script.files)
        .map(|file| (file.name, coloured(&file.text)))
        .collect()
}

impl CreatureCard {
    pub fn new(creature: Creature, script_path: Option<PathBuf>, world: &Scenario) -> Self {
        Self {
            price: creature.price(),
            lacks: lacking(&creature, world),
            scripts: scripts_of(&creature),
            shown_script: 0,
            creature,
            script_path,
        }
    }

    pub fn creature(&self) -> &Creature {
        &self.creature
    }

    /// `kept_as` is its id in the collection. Returns whether to close the card.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        kept_as: Option<String>,
        textures: &mut Textures,
        is_new: bool,
        actions: &mut Vec<UiAction>,
    ) -> bool {
        ui.horizontal_top(|ui| {
            egui::Frame::new().fill(theme::WELL).corner_radius(8).inner_margin(6).show(ui, |ui| {
                ui.add(textures.portrait_of(ui.ctx(), Skin::of(self.creature.species()), 84.0));
            });
            ui.vertical(|ui| {
                self.name(ui, kept_as.is_some(), actions);
                ui.label(summary(&self.creature));
                ui.label(faint(clipped(self.creature.description(), 300)));
            });
        });
        self.lacks.iter().for_each(|lacks| _ = ui.colored_label(RED, lacks));
        ui.add_space(4.0);
        let chosen = ui.horizontal_wrapped(|ui| self.buttons(ui, kept_as, is_new)).inner;
        ui.add_space(4.0);
        facts(ui, "creature", |ui| self.facts(ui));
        self.price
            .and_then(|price| price.excess())
            .into_iter()
            .for_each(|excess| _ = ui.colored_label(GOLD, format!("In the league: {excess}")));
        self.script(ui);
        let stays_open = matches!(chosen, None | Some(UiAction::Creature(CreatureAction::Keep(..))));
        actions.extend(chosen);
        !stays_open
    }

    fn name(&mut self, ui: &mut Ui, is_kept: bool, actions: &mut Vec<UiAction>) {
        let Some(name) = theme::name_field(ui, "creature", self.creature.name()) else { return };
        match self.creature.renamed(&name) {
            Ok(renamed) => {
                self.scripts = scripts_of(&renamed);
                let earlier = std::mem::replace(&mut self.creature, renamed.clone());
                actions.extend(is_kept.then(|| CreatureAction::Keep(renamed, Some(earlier)).into()));
            }
            Err(error) => actions.push(UiAction::Refuse(error.to_string())),
        }
    }

    fn buttons(&self, ui: &mut Ui, kept_as: Option<String>, mut wants_focus: bool) -> Option<UiAction> {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let (creature, mut chosen) = (|| self.creature.clone(), None);
        let mut offer = |button: Button, action: &dyn Fn() -> UiAction| {
            let button = ui.add(button);
            if std::mem::take(&mut wants_focus) {
                button.request_focus();
            } else if button.clicked() {
                chosen = Some(action());
            }
        };
        offer(Button::new("Release it…").selected(true), &|| CreatureAction::BeginRelease(creature()).into());
        offer(Button::new("Try it in an arena"), &|| match self.script_path.clone() {
            Some(path) => UiAction::OpenAsWorld(path),
            None => CreatureAction::Try(creature()).into(),
        });
        if self.price.is_some() {
            offer(Button::new("Enter the league…"), &|| CreatureAction::Enter(creature()).into());
        }
        #[cfg(target_family = "wasm")]
        offer(Button::new("Send a link…"), &|| CreatureAction::Link(creature()).into());
        offer(Button::new("Save as a file…"), &|| {
            CreatureAction::Save(self.creature.to_json().into(), self.creature.name().to_owned()).into()
        });
        match kept_as {
            Some(id) => offer(Button::new(RichText::new("Throw away").color(RED)), &|| {
                CreatureAction::ThrowAway(id.clone()).into()
            }),
            None => offer(Button::new("Keep"), &|| CreatureAction::Keep(creature(), None).into()),
        }
        chosen
    }

    fn facts(&self, ui: &mut Ui) {
        let species = self.creature.species();
        let listed = |parts: &mut dyn Iterator<Item = (&str, f64)>| {
            Vec::from_iter(parts.map(|(name, value)| format!("{name}\u{a0}{}", number(value)))).join(",  ")
        };
        let traits = Traits::NAMES.into_iter().zip(self.creature.traits().values());
        fact(ui, "body", listed(&mut traits.filter(|&(_, value)| value > 0.0)));
        let neurons =
            species.brain.as_ref().map(|brain| Vec::from_iter(brain.layers.iter().map(u16::to_string)).join(", "));
        match (neurons, self.scripts.first()) {
            (Some(neurons), None) => fact(ui, "mind", format!("a neural network with layers of {neurons}")),
            (Some(neurons), Some(_)) => {
                fact(ui, "mind", format!("a script, and a neural network with layers of {neurons}"))
            }
            (None, Some(_)) => fact(ui, "mind", "a script, which runs in a sandbox"),
            (None, None) if species.behaviour.is_empty() => {}
            (None, None) => fact(ui, "mind", format!("the ready-made behaviour {}", clipped(&species.behaviour, 40))),
        }
        if !species.genes.is_empty() {
            fact(
                ui,
                "genes",
                clipped(&Vec::from_iter(species.genes.iter().map(|gene| &*gene.name)).join(", "), 200).into_owned(),
            );
        }
        if let Some(price) = self.price {
            fact(
                ui,
                "points",
                format!("{} of {BUDGET}:  {}", price.total(), listed(&mut price.parts())).trim_end_matches([':', ' ']),
            );
        }
    }

    fn script(&mut self, ui: &mut Ui) {
        if self.scripts.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (index, (name, _)) in self.scripts.iter().enumerate() {
                ui.selectable_value(&mut self.shown_script, index, clipped(name, 40));
            }
        });
        theme::panel().fill(theme::WELL).corner_radius(6).show(ui, |ui| {
            let scroll =
                egui::ScrollArea::both().id_salt(self.shown_script).max_height(250.0).auto_shrink([false, true]);
            scroll.show(ui, |ui| ui.add(egui::Label::new(self.scripts[self.shown_script].1.clone()).extend()));
        });
    }
}
