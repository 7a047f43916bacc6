mod creature_card;
mod creatures;
#[cfg(not(target_family = "wasm"))]
mod file_chooser;
mod file_name;
mod gallery;
mod help;
mod kept_work;
mod league;
mod new_world;
mod question;

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;

pub(crate) use creature_card::{CreatureCard, lacking};
#[cfg(not(target_family = "wasm"))]
pub(crate) use file_chooser::FileChooser;
#[cfg(target_family = "wasm")]
pub(crate) use file_name::FileName as FileChooser;
pub(crate) use question::{Answer, Question};

use crate::experiment::plot::Chart;
use crate::viewer::collection::Collection;
use crate::viewer::input::UiAction;
use crate::viewer::platform::{IS_WEB, KeptItem, Recording, files};
use crate::viewer::session::{Contents, Request};
use crate::viewer::theme::{self, faint};
use crate::viewer::ui::textures::Textures;
use crate::words::quoted;
use crate::{Behaviours, Creature, Rect};
use gallery::Gallery;
use kept_work::Choice;
use league::LeagueDialog;
use new_world::NewWorld;

/// A GIF shows two ticks in each seven hundredths of a second.
const TICKS_PER_SECOND: f64 = 2.0 / 0.07;
const CLOSE_WIDTH: f32 = 64.0;

pub(crate) enum Dialog {
    Help,
    Gallery,
    NewWorld,
    KeptWork,
    /// With the page that is shown.
    Creatures(usize),
    Creature(Box<CreatureCard>),
    League,
    File(FileUse, FileChooser),
    Question(Question),
}

#[derive(Clone)]
pub(crate) enum FileUse {
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the browser has its own picker"))]
    Open,
    Save,
    SaveScenario(Contents),
    SaveKept(Arc<[u8]>),
    SaveCreature(Arc<str>),
    SaveChart(Box<Chart>, u64, &'static str),
    /// `size` is the longer side, in pixels.
    Record {
        area: Rect,
        seconds: u32,
        size: usize,
    },
}

/// What dialogs show.
pub(crate) struct Sources<'a> {
    pub kept: &'a [KeptItem],
    pub collection: &'a mut Collection,
    pub behaviours: &'a Behaviours,
    pub textures: &'a mut Textures,
}

#[derive(Default)]
pub(crate) struct Dialogs {
    current: Option<Dialog>,
    /// Whether it has yet to take the keyboard.
    is_new: bool,
    /// These are kept while they are closed, since their pictures take time to make.
    gallery: Gallery,
    new_world: NewWorld,
    /// A league keeps playing while its dialog is closed.
    league: LeagueDialog,
}

impl Dialogs {
    pub fn raise(&mut self, dialog: Dialog) {
        (self.current, self.is_new) = (Some(dialog), true);
    }

    pub fn ask(&mut self, title: &'static str, text: impl Into<String>, answers: Vec<Answer>) {
        self.raise(Dialog::Question(Question { title, text: text.into(), excerpts: Vec::new(), answers }));
    }

    pub fn confirm(&mut self, text: impl Into<String>, verb: &str, if_agreed: UiAction) {
        self.ask("Are you sure?", text, vec![Answer::losing(verb, if_agreed)]);
    }

    pub fn enter_in_league(&mut self, creature: Creature) {
        self.league.enter(creature);
        self.raise(Dialog::League);
    }

    pub fn is_shown(&self) -> bool {
        self.current.is_some()
    }

    pub fn is_working(&self) -> bool {
        self.gallery.is_working() || self.new_world.is_working() || self.league.is_working()
    }

    pub fn show(&mut self, context: &egui::Context, mut sources: Sources, actions: &mut Vec<UiAction>) {
        let Some(mut dialog) = self.current.take() else { return };
        let (title, width) = match &dialog {
            Dialog::Help => ("Keys and pointer", 860.0),
            Dialog::Gallery => ("Built-in scenarios", 900.0),
            Dialog::NewWorld => ("A new world", 740.0),
            Dialog::KeptWork => ("Kept work", 560.0),
            Dialog::Creatures(_) => ("Your creatures", 760.0),
            Dialog::Creature(_) => ("A creature", 720.0),
            Dialog::League => ("League", 720.0),
            Dialog::File(FileUse::SaveCreature(_), _) => ("Save the creature, to send it", 520.0),
            Dialog::File(FileUse::SaveKept(_), _) => ("Save kept work as a scenario", 520.0),
            Dialog::File(FileUse::Open, _) => ("Open a scenario, a save, a script or a creature", 520.0),
            Dialog::File(FileUse::Save, _) => ("Save the world, to go on exactly from here", 520.0),
            Dialog::File(FileUse::SaveScenario(_), _) => ("Save as a scenario, to share and start afresh", 520.0),
            Dialog::File(FileUse::SaveChart(..), _) => ("Save the chart, as .csv or .svg", 520.0),
            Dialog::File(FileUse::Record { .. }, _) => ("Record a GIF of what is in view, from now on", 520.0),
            Dialog::Question(question) => (question.title, 480.0),
        };
        let room = context.screen_rect().size() - egui::vec2(70.0, 110.0);
        let border = egui::Frame::window(&context.style()).inner_margin(16);
        let modal = egui::Modal::new(egui::Id::new(title)).frame(border).show(context, |ui| {
            ui.set_width(room.x.clamp(200.0, width));
            let heading = |ui: &mut Ui| {
                ui.set_max_width(ui.available_width() - CLOSE_WIDTH);
                ui.add(egui::Label::new(egui::RichText::new(title).heading()).wrap())
            };
            let closed =
                egui::Sides::new().show(ui, heading, |ui| ui.button("Close").on_hover_text("Escape").clicked()).1;
            ui.add_space(4.0);
            let is_new = !ui.is_sizing_pass() && std::mem::take(&mut self.is_new);
            let scroll = egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            let body = scroll.show(ui, |ui| {
                let is_done = self.body(ui, &mut dialog, is_new, &mut sources, actions);
                theme::scroll_to_focus(ui);
                is_done
            });
            body.inner || closed
        });
        if !(modal.inner || modal.should_close()) {
            self.current = Some(dialog);
        }
    }

    /// Returns whether to close the dialog.
    fn body(
        &mut self,
        ui: &mut Ui,
        dialog: &mut Dialog,
        is_new: bool,
        Sources { kept, collection, behaviours, textures }: &mut Sources,
        actions: &mut Vec<UiAction>,
    ) -> bool {
        match dialog {
            Dialog::Help => {
                help::show(ui);
                false
            }
            Dialog::Gallery => {
                self.gallery.show(ui, is_new).map(|name| actions.push(UiAction::Open(name.into()))).is_some()
            }
            Dialog::NewWorld => self.new_world.show(ui, is_new).map(|action| actions.push(action)).is_some(),
            Dialog::KeptWork => {
                // A page's list comes a moment after it is asked for.
                self.is_new |= is_new && kept.is_empty();
                let Some((choice, item)) = kept_work::show(ui, kept, is_new) else { return false };
                match choice {
                    Choice::Open => actions.push(UiAction::OpenKept(item.clone())),
                    Choice::Save => actions.push(UiAction::SaveKept(item.clone())),
                    Choice::ThrowAway => {
                        let text = format!("{} cannot be brought back afterwards.", quoted(item.title()));
                        self.confirm(text, "Throw it away", UiAction::ThrowAway(item.id.clone()));
                    }
                }
                true
            }
            Dialog::Creatures(page) => {
                self.is_new |= is_new && collection.items().is_empty();
                creatures::show(ui, collection.items(), page, textures, is_new)
                    .map(|action| actions.push(action))
                    .is_some()
            }
            Dialog::Creature(card) => card.show(ui, collection.id_of(card.creature()), textures, is_new, actions),
            Dialog::League => self
                .league
                .show(ui, collection.items(), behaviours, textures, is_new)
                .map(|action| actions.push(action))
                .is_some(),
            Dialog::File(file_use, chooser) => {
                let verb = file_use.choices(ui);
                chooser.show(ui, verb).map(|path| self.use_file(file_use.clone(), path, actions)).is_some()
            }
            Dialog::Question(question) => question.show(ui, is_new, actions),
        }
    }

    fn use_file(&mut self, file_use: FileUse, path: PathBuf, actions: &mut Vec<UiAction>) {
        let saving = |usual, request: &dyn Fn(PathBuf) -> Request| {
            let path = if path.extension().is_some() { path.clone() } else { path.with_extension(usual) };
            (UiAction::Send(request(path.clone())), path)
        };
        let (action, path) = match file_use {
            FileUse::Open => return actions.push(UiAction::Open(path)),
            FileUse::Save => saving("save", &Request::Save),
            FileUse::SaveScenario(contents) => saving("json", &|path| Request::SaveScenario(path, contents)),
            FileUse::SaveKept(bytes) => saving("json", &|path| Request::SaveKept(Arc::clone(&bytes), path)),
            FileUse::SaveCreature(text) => {
                saving("creature.json", &|path| Request::SaveCreature(Arc::clone(&text), path))
            }
            FileUse::SaveChart(chart, tick, ending) => {
                saving(ending, &|path| Request::SaveChart(chart.clone(), tick, path))
            }
            FileUse::Record { area, seconds, size } => {
                let ticks = (f64::from(seconds) * TICKS_PER_SECOND) as u64;
                saving("gif", &|path| {
                    Request::Record(Recording { path, area, size, ticks, progress: Default::default() })
                })
            }
        };
        if files::exists(&path) {
            self.confirm(format!("{} already exists.", path.display()), "Replace it", action);
        } else {
            actions.push(action);
        }
    }
}

impl FileUse {
    /// Shows any extra options, and returns the button's label.
    fn choices(&mut self, ui: &mut Ui) -> &'static str {
        match self {
            Self::Open => return "Open",
            Self::SaveScenario(contents) => {
                ui.radio_value(contents, Contents::Document, "The terrain and the numbers, as Restart begins");
                ui.radio_value(contents, Contents::Everyone, "Everyone where they stand now");
                let how = if IS_WEB {
                    "With scripts or pictures, it comes as a zip."
                } else {
                    "Its scripts are saved beside it."
                };
                ui.label(faint(how).small());
            }
            Self::Record { seconds, size, .. } => {
                ui.add(egui::Slider::new(seconds, 1..=20).text("seconds"));
                ui.horizontal(|ui| {
                    [480, 640, 960].into_iter().for_each(|side| _ = ui.selectable_value(size, side, side.to_string()));
                    ui.label("pixels");
                });
            }
            Self::Save | Self::SaveKept(_) | Self::SaveCreature(_) | Self::SaveChart(..) => {}
        }
        "Save"
    }
}
