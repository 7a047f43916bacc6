//! What the window does with creatures.

use std::path::PathBuf;

use super::App;
use crate::experiment::trial_of;
use crate::tooling::is_script_name;
use crate::viewer::input::{Command, CreatureAction, PendingRelease, Tool, UiAction};
use crate::viewer::session::Frame;
use crate::viewer::ui::cards::messages::Toast;
use crate::viewer::ui::dialogs::{CreatureCard, Dialog, FileUse, lacking};
use crate::viewer::ui::panels::Tab;
use crate::words::file_stem;
use crate::{Creature, Edit, Error, Scenario};

impl App {
    pub(super) fn act_on_creature(&mut self, action: CreatureAction) -> Result<(), Error> {
        match action {
            CreatureAction::Show(creature) => self.show_card(creature, None),
            CreatureAction::Keep(creature, replacing) => self.collection.keep(&creature, replacing.as_ref())?,
            CreatureAction::ThrowAway(id) => {
                let text = "It cannot be brought back, unless you have saved it as a file.";
                self.dialogs.confirm(text, "Throw it away", CreatureAction::Discard(id).into());
            }
            CreatureAction::Discard(id) => {
                self.execute(Command::Creatures.into());
                self.collection.throw_away(&id)?;
            }
            CreatureAction::BeginRelease(creature) => {
                self.toolbox.release = Some(PendingRelease::new(creature.clone()));
                self.note_needs();
                // The lab would take the click.
                if self.side_panel.tab == Tab::Lab {
                    self.side_panel.open_tab(Tab::Charts, &mut self.toolbox.tool);
                }
                self.toolbox.tool = Tool::Select;
                self.collection.keep(&creature, None)?;
            }
            // A second click must not release it twice.
            CreatureAction::Release(_) if self.session.is_answering() && self.release_name.is_some() => {}
            CreatureAction::Release(area) => {
                let Some(PendingRelease { creature, count }) = &self.toolbox.release else { return Ok(()) };
                let name = self.session.frame.scenario.free_name(creature.name()).to_string();
                let label = format!("Released {name}");
                self.release_name = Some(name);
                self.execute(UiAction::change(label, vec![Edit::release(creature, *count, area)]));
            }
            CreatureAction::Try(creature) => {
                self.execute(UiAction::Begin(Box::new(trial_of(&creature)?), file_stem(creature.name()).into()));
                self.collection.keep(&creature, None)?;
            }
            CreatureAction::Save(text, name) => {
                self.choose_file(FileUse::SaveCreature(text), format!("{}.creature.json", file_stem(&name)))
            }
            #[cfg(target_family = "wasm")]
            CreatureAction::Link(creature) => crate::viewer::platform::share_creature(&creature)?,
            CreatureAction::Enter(creature) => {
                self.dialogs.enter_in_league(creature.clone());
                self.collection.keep(&creature, None)?;
            }
        }
        Ok(())
    }

    pub(super) fn receive(&mut self, path: PathBuf, creature: Option<Creature>) {
        match creature {
            Some(creature) => self.show_card(creature, Some(path).filter(|it| is_script_name(&it.to_string_lossy()))),
            None => self.execute(UiAction::OpenAsWorld(path)),
        }
    }

    /// Keeps it, and opens its card for renaming.
    pub(super) fn collect(&mut self, creature: Creature) {
        self.toast = Some(match self.collection.keep(&creature, None) {
            Ok(()) => Toast::done(format!("Kept {} under Creatures", creature.name())),
            Err(error) => Toast::refused(error.to_string()),
        });
        self.show_card(creature, None);
    }

    fn show_card(&mut self, creature: Creature, script_path: Option<PathBuf>) {
        self.collection.refresh();
        let card = CreatureCard::new(creature, script_path, &self.session.frame.scenario);
        self.dialogs.raise(Dialog::Creature(Box::new(card)));
    }

    /// Call when the creature that is to be released, or the world, has changed.
    pub(super) fn note_needs(&mut self) {
        let world = &self.session.frame.scenario;
        self.release_lacks = self.toolbox.release.as_ref().and_then(|release| lacking(&release.creature, world));
    }

    /// Call with each new frame of the same world.
    pub(super) fn follow_species(&mut self, before: &Scenario, frame: &Frame) {
        self.toolbox.follow(before, &frame.scenario);
        if frame.scenario.species.len() != before.species.len() {
            // The tree and the marked line hold a species' index, which may have moved.
            self.tree.forget_species();
            self.execute(UiAction::ShowLine(None));
            self.note_needs();
        }
        let has = |world: &Scenario, name: &str| world.species.iter().any(|species| *species.name == *name);
        if let Some(name) = self.release_name.take_if(|name| has(&frame.scenario, name) && !has(before, name)) {
            self.toast = Some(Toast::done(format!("Released as {name}. Undo takes it back.")));
            self.toolbox.release = None;
        }
    }
}
